"""The one retry path: what is tried next when a layout, a step or the proof fails.

Any fixed number of tries would be a lottery for a request that few layouts can meet. So when a
seed's own try fails, the verdict comes from *reference* layouts, which are the same for every seed.
If none of them works, the request is refused. If one does, the seed goes through its own next
layouts, and has that one to fall back on.

Tries are limited by counted work, never by time. Stored seeds depend on every number here.
"""

import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from levelmill.model.errors import GenerationError
from levelmill.model.generator import LayoutRejectedError
from levelmill.model.rng import Rng

T = TypeVar("T")

_REFERENCE_WORK = 12_000  # a few hundred levels of the default sizes
_MAX_REFERENCES = 300  # a request that 1 layout in 50 meets is missed once in 400
_OWN_FACTOR = 5  # the seed gets this many times the tries of the references
_REDRAW_WORK = 3000
_MIN_LAYOUTS, _MIN_IF_HOPELESS = 8, 2
_MAX_REJECTED_LAYOUTS, _MAX_REJECTED_ROOMS = 120, 5000
_REDRAWS, _REDRAWS_OF_ONE_STEP = 12, 4
_ROUNDS_FOR_A_CHUNK = 4
_FAR_SHORT = 0.5  # the share of a count below which more tries seldom help
_TRIES_FOR_A_SHARE = 80


class Attempt(NamedTuple):
    rng: Rng  # the layout's and the steps' streams derive from this
    draws: tuple[int, ...]  # for each step, 0 for its own stream, or which further one
    is_first: bool = False  # nothing has failed before it, though steps may have rejected layouts
    is_reference: bool = False


class Failure(NamedTuple):
    error: GenerationError
    stage: int  # 0 for the layout, then each step, then the proof
    work: int = 0
    rooms: int = 0

    @property
    def is_rejection(self) -> bool:
        return self.stage > 0 and isinstance(self.error, LayoutRejectedError)

    @property
    def closeness(self) -> tuple[int, float]:
        return self.stage, self.error.share


@dataclass
class _Search(Generic[T]):
    """Goes through attempts until one works, or enough work is spent."""

    run: Callable[[Attempt], T | Failure]
    failures: list[Failure] = field(default_factory=list)

    def first_success(
        self, attempts: Iterable[Attempt], is_over: Callable[[list[Failure]], bool]
    ) -> tuple[Attempt, T] | None:
        self.failures = []
        for attempt in attempts:
            outcome = self.run(attempt)
            if not isinstance(outcome, Failure):
                return attempt, outcome
            # Or each failure's frames would keep its level in memory.
            traceback.clear_frames(outcome.error.__traceback__)
            self.failures.append(outcome)
            if is_over(self.failures):
                break
        return None


def retry(run: Callable[[Attempt], T | Failure], rng: Rng, steps: int) -> tuple[Attempt, T]:
    """The attempt that works for this seed and what it made, or else the closest one's error."""
    search = _Search(run)
    own = _layouts(rng, steps)
    if found := search.first_success((a._replace(is_first=True) for a in own), _ends_first_tries):
        return found
    first, tried = search.failures[-1], len(search.failures)

    reference = search.first_success(references(steps), _ends_references)
    if not reference:
        raise _refusal(search.failures)

    if first.stage and not first.is_rejection:  # walls stay where chance alone was at fault
        again = redraws(_layout(rng, tried - 1, steps), first.stage, 0)
        if found := search.first_success(again, _ends_redraws):
            return found
    return search.first_success(own, _ends_own_layouts) or reference


def retry_steps(run: Callable[[Attempt], T | Failure], rng: Rng, steps: int) -> tuple[Attempt, T]:
    """For a chunk of a world. Another layout would not fit its neighbours, so only steps redraw."""
    own = _layout(rng, 0, steps)._replace(is_first=True)
    if not isinstance(outcome := run(own), Failure):
        return own, outcome
    again = redraws(own, outcome.stage, 0, _ROUNDS_FOR_A_CHUNK) if outcome.stage else iter(())
    attempts = (attempt._replace(is_first=True) for attempt in again)
    if found := _Search(run).first_success(attempts, _ends_redraws):
        return found
    raise outcome.error


def references(steps: int) -> Iterator[Attempt]:
    """The layouts that are the same for every seed."""
    return (attempt._replace(is_reference=True) for attempt in _layouts(Rng("reference"), steps))


def redraws(attempt: Attempt, stage: int, first_step: int, rounds: int = 1) -> Iterator[Attempt]:
    """The same layout with further streams: from the failed step on, then from `first_step` on."""
    failed = stage - 1 if stage <= len(attempt.draws) else first_step
    last = max(attempt.draws, default=0)
    for draw in range(1, rounds * _REDRAWS + 1) if attempt.draws else ():
        kept = failed if draw <= rounds * _REDRAWS_OF_ONE_STEP else min(failed, first_step)
        fresh = (last + draw,) * (len(attempt.draws) - kept)
        yield attempt._replace(draws=attempt.draws[:kept] + fresh, is_first=False)


def _layouts(rng: Rng, steps: int) -> Iterator[Attempt]:
    return (_layout(rng, number, steps) for number in count())


def _layout(rng: Rng, number: int, steps: int) -> Attempt:
    return Attempt(rng.derive("next layout", number) if number else rng, (0,) * steps)


def _ends_first_tries(failures: list[Failure]) -> bool:
    if not failures[-1].is_rejection or len(failures) >= _MAX_REJECTED_LAYOUTS:
        return True
    rooms = sum(failure.rooms for failure in failures)
    return rooms > _MAX_REJECTED_ROOMS and len(failures) >= _MIN_LAYOUTS


def _ends_references(failures: list[Failure]) -> bool:
    if len(failures) >= _MAX_REFERENCES:
        return True
    stage, share = max(failure.closeness for failure in failures)
    is_far_short = 0 < share < _FAR_SHORT
    if is_far_short and len(failures) >= _MIN_LAYOUTS + share * _TRIES_FOR_A_SHARE:
        return True
    # A layout that fails has searched by itself already.
    min_tries = _MIN_IF_HOPELESS if is_far_short or not stage else _MIN_LAYOUTS
    return _work(failures) > _REFERENCE_WORK and len(failures) >= min_tries


def _ends_redraws(failures: list[Failure]) -> bool:
    return failures[-1].is_rejection or _work(failures) > _REDRAW_WORK


def _ends_own_layouts(failures: list[Failure]) -> bool:
    if len(failures) >= _OWN_FACTOR * _MAX_REFERENCES:
        return True
    is_spent = _work(failures) > _OWN_FACTOR * _REFERENCE_WORK
    return is_spent and len(failures) >= _OWN_FACTOR * _MIN_LAYOUTS


def _work(failures: list[Failure]) -> int:
    return sum(failure.work for failure in failures)


def _refusal(failures: list[Failure]) -> GenerationError:
    error = max(failures, key=lambda failure: failure.closeness).error
    error.work = _work(failures)
    gap = "\n" if "\n" in error.message else " "
    return error.saying(f"{error}{gap}None of {len(failures)} layouts did better.")
