"""Runs steps so that they roll again, while pinned rooms keep what they held.

Pins store no contents. Each names the rolls of the *revision* that the designer saw when pinning,
and that revision is made again, before the wanted one. After each step, the pinned rooms are copied
over from what it had at that step. So a pin works for any step, a user's own too.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias, cast

from levelmill.analysis.route import survey_route
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job, LayoutRejectedError, RunsSteps
from levelmill.model.level import Level
from levelmill.model.pinning import PinnedContents, cloned, same_contents, transplant
from levelmill.model.result import Result
from levelmill.model.rng import Rng, has_drawn
from levelmill.model.warnings import listening
from levelmill.recipes.pins import Pins, Rolls
from levelmill.recipes.pipeline import (
    Build,
    finish,
    job_for,
    job_for_step,
    run_layout,
    run_step,
    try_attempt,
    widen_player,
)
from levelmill.recipes.retries import Attempt, Failure, redraws, retry, retry_steps

RunStep: TypeAlias = Callable[[Level, Job], None]

_TRIES = 24
_REDRAW_ROUNDS = 4


class StepResult(NamedTuple):
    """What one step of a revision left."""

    level: Level
    rng: Rng  # the stream that it drew from
    inner: list[tuple[Level, Level]]  # before and after each step that it ran by `job.run_step`


class _WatchedContents(PinnedContents):
    """No pinned rooms. It tells whether a step would have cared."""

    was_read = False

    def __getattribute__(self, name: str) -> Any:
        if name in PinnedContents._fields:
            self.was_read = True
        return super().__getattribute__(name)


@dataclass(eq=False)
class Revision:
    """The level under one set of rolls, and the revisions that its pinned rooms come from."""

    layout: Level
    rolls: Rolls
    sources: "dict[Revision, frozenset[int]]" = field(default_factory=dict)
    streams: dict[str, Rng] = field(default_factory=dict)  # by step id; all revisions share them
    is_stable: bool = False  # as its pins are
    history: dict[str, StepResult] = field(default_factory=dict)  # by step id
    level: Level = field(init=False)

    def restart(self) -> None:
        self.level, self.history = cloned(self.layout), {}

    def stream(self, step_id: str, fresh: Rng) -> Rng:
        """Goes on where earlier revisions stopped, as pins that are not stable depend on."""
        if not self.is_stable:
            return self.streams.setdefault(step_id, fresh)
        return deepcopy(self.streams[step_id]) if step_id in self.streams else fresh

    def run(self, step_id: str, step: RunStep, job: Job) -> None:
        before = self.level
        roll = self.rolls.get(step_id, 0)
        job = replace(job, rng=job.rng.derive("roll", roll) if roll else job.rng)
        kept = _WatchedContents()
        self._try(step_id, before, step, replace(job, kept=kept))
        if len(self.level.locks) > len(before.locks) and self._first_changed(step_id):
            self._reroll_locks(step_id, before, step, job)
        elif kept.was_read or has_drawn(job.rng) or self.history[step_id].inner:
            self._keep_rooms(step_id, before, step, job)
        else:  # running it again would give the same
            sources: list[Revision] = []
            while source := self._first_changed(step_id, but=sources):
                sources.append(source)
                self._restore(step_id, before, [source])

    def _keep_rooms(self, step_id: str, before: Level, step: RunStep, job: Job) -> None:
        """Works around only those pins that it must, so that a new pin changes nothing."""
        kept = PinnedContents()
        sources: list[Revision] = []
        while source := self._first_changed(step_id, but=sources):
            sources.append(source)
            kept = kept.and_from(source.history[step_id].level, self.sources[source], before)
            self._try(step_id, before, step, replace(job, kept=kept), sources)
            self._restore(step_id, before, sources)

    def _reroll_locks(self, step_id: str, before: Level, step: RunStep, job: Job) -> None:
        """A key belongs with its lock, so locks roll as a whole or stay as a whole."""
        latest = list(self.sources)[-1]
        if self.rolls.get(step_id, 0) != latest.rolls.get(step_id, 0):
            for attempt in range(_TRIES):
                rng = job.rng.derive("round pins", attempt)
                self._try(step_id, before, step, replace(job, rng=rng))
                if not self._first_changed(step_id):
                    return
            rooms = sorted(room for each in self.sources.values() for room in each)
            job.warn(
                f"'{step_id}' stays as it was, since every roll of it would change a pinned room "
                f"({', '.join(map(str, rooms))}). Unpin those that hold its keys or rewards."
            )
        job = replace(job, rng=latest.history[step_id].rng)
        self._try(step_id, before, step, job)
        self._keep_rooms(step_id, before, step, job)

    def _try(
        self,
        step_id: str,
        before: Level,
        step: RunStep,
        job: Job,
        pinned: "Sequence[Revision]" = (),
    ) -> None:
        """The layout is fixed, so a step that rejects it draws again."""
        for rng in _retry_streams(job.rng):
            self.level = cloned(before)
            self.history[step_id] = StepResult(self.level, rng, [])
            runs_steps = job.runs_steps and partial(
                self._run_inner, step_id, pinned, job.runs_steps
            )
            try:
                with listening(job.warn):
                    return step(self.level, replace(job, rng=rng, runs_steps=runs_steps))
            except LayoutRejectedError as rejection:
                cause = rejection.message
        raise GenerationError(cause)

    def _run_inner(
        self,
        step_id: str,
        pinned: "Sequence[Revision]",
        run: RunsSteps,
        kind: str,
        level: Level,
        params: Mapping[str, Any],
        job: Job,
    ) -> None:
        """Tells a step inside a step what the same call put in the pinned rooms."""
        calls = self.history[step_id].inner
        index, kept = len(calls), PinnedContents()
        for source in pinned:
            for earlier, later in source.history[step_id].inner[index : index + 1]:
                kept = kept.and_from(later, self.sources[source], earlier)
        before = cloned(level)
        calls.append((before, before))  # its index comes before those of the calls within it
        run(kind, level, params, replace(job, kept=kept))
        calls[index] = before, cloned(level)

    def _first_changed(self, step_id: str, but: "Collection[Revision]" = ()) -> "Revision | None":
        for source, rooms in self.sources.items():
            pinned = source.history[step_id].level
            if source not in but and not same_contents(pinned, self.level, rooms):
                return source
        return None

    def _restore(self, step_id: str, before: Level, sources: "list[Revision]") -> None:
        for source in sources:
            transplant(source.history[step_id].level, self.level, self.sources[source])
        if self.level.walkthrough != before.walkthrough:  # it names objects that may have moved
            survey_route(self.level)


def make_with_pins(
    build: Build, parent: Job, found: tuple[Attempt, Result] | None = None
) -> Result:
    """`found` is the attempt that works with no pins, and its result, if that is known."""
    unpinned, plain = found or _unpinned_attempt(build, parent)
    job = job_for(unpinned, parent)
    layout = run_layout(build, job)
    if not isinstance(layout, Level):
        layout.warnings = job.warnings
        return layout
    *sources, wanted = _revisions_of(layout, len(cast(Level, plain).rooms), build.pins, job.warn)
    worked: dict[Revision, Attempt] = {}
    for source in sources:
        tries = _first_tries(source, unpinned, worked)
        worked[source] = _make_revision(source, build.hidden(), tries, replace(job, warnings=[]))
    _make_revision(wanted, build, _first_tries(wanted, unpinned, worked), job)
    wanted.level.warnings = job.warnings
    return wanted.level


def _unpinned_attempt(build: Build, parent: Job) -> tuple[Attempt, Result]:
    """The attempt that the seed has with no pins, so that no roll moves a wall."""
    hidden = build.hidden()

    def run(attempt: Attempt) -> Result | Failure:
        outcome = try_attempt(hidden, parent, attempt)
        failed = isinstance(outcome, Failure) and outcome.stage and not outcome.is_rejection
        if failed and attempt.is_first:  # the designer's roll may be what makes it work
            job = job_for(attempt, parent)
            layout = cast(Level, run_layout(hidden, job))
            rooms = max(len(layout.rooms), cast(Failure, outcome).rooms)
            revision = _revisions_of(layout, rooms, build.pins, job.warn)[0]
            if not _try_revision(revision, hidden, attempt, job):
                return revision.level
        return outcome

    search = retry_steps if build.recipe.layout.is_world else retry
    return search(run, parent.rng, len(build.recipe.steps))


def _first_tries(
    revision: Revision, unpinned: Attempt, worked: Mapping[Revision, Attempt]
) -> list[Attempt]:
    """A revision goes on from what the designer saw last, so that a new pin changes nothing."""
    if revision.sources:
        return [worked[list(revision.sources)[-1]]]
    if not any(unpinned.draws):
        return [unpinned]
    return [unpinned._replace(draws=(0,) * len(unpinned.draws), is_first=True), unpinned]


def _make_revision(
    revision: Revision, build: Build, first_tries: list[Attempt], parent: Job
) -> Attempt:
    """The layout is fixed, so if the rolls don't work as they are, steps draw again."""
    failures = []
    for attempt in first_tries:
        if not (failure := _try_revision(revision, build, attempt, parent)):
            return attempt
        failures.append(failure)
    error, stage, *_ = failures[-1]
    rolled = (index for index, name in enumerate(build.recipe.step_ids) if revision.rolls.get(name))
    for attempt in redraws(first_tries[-1], stage, next(rolled, 0), _REDRAW_ROUNDS):
        if not _try_revision(revision, build, attempt, parent):
            return attempt
    rooms = ", ".join(map(str, build.pins.pinned_rooms))
    advice = f"Roll again, or unpin a room ({rooms})." if rooms else "Roll again."
    raise error.saying(f"{error} {advice}")


def _try_revision(
    revision: Revision, build: Build, attempt: Attempt, parent: Job
) -> Failure | None:
    job = replace(parent, warnings=list(parent.warnings), is_retry=not attempt.is_first)
    revision.restart()
    widen_player(revision.level, build, attempt)
    stage = 0
    try:
        for stage, named in enumerate(build.recipe.named_steps, 1):
            build.begin(named.id, stage)
            step = partial(run_step, named, build)
            own = job_for_step(named, attempt.draws[stage - 1], job)
            if attempt.is_first:
                own = replace(own, rng=revision.stream(named.id, own.rng))
            revision.run(named.id, step, own)
        stage += 1
        # Finishing changes the level, and later revisions read each step's.
        revision.level = cloned(revision.level)
        finish(revision.level, build, job)
    except GenerationError as error:
        return Failure(error, stage)
    for step_id, outcome in revision.history.items():
        build.record(step_id, outcome.level)
    parent.warnings[:] = job.warnings
    return None


def _revisions_of(
    layout: Level, room_count: int, pins: Pins, warn: Callable[[str], None]
) -> list[Revision]:
    """Each comes after its sources, and the wanted one is last. A step may add to the rooms."""
    revisions: list[Revision] = []
    streams: dict[str, Rng] = {}
    held: dict[Revision, frozenset[int]] = {}
    current: Revision | None = None
    for pin in pins.rooms:
        if pin.release:
            held = {
                revision: rooms - {pin.room}
                for revision, rooms in held.items()
                if rooms - {pin.room}
            }
            current = None
        elif pin.room >= room_count:
            warn(f"Room {pin.room} is pinned, but this layout has no such room. Remove that pin.")
        elif not any(pin.room in rooms for rooms in held.values()):
            if not current or (current.rolls, current.is_stable) != (pin.rolls, pin.stable):
                current = Revision(layout, pin.rolls, dict(held), streams, pin.stable)
                revisions.append(current)
            held[current] = held.get(current, frozenset()) | {pin.room}
    needed = [Revision(layout, pins.rolls, held, streams)]
    for revision in reversed(revisions):
        if any(revision in later.sources for later in needed):
            needed.insert(0, revision)
    return needed


def _retry_streams(rng: Rng) -> Iterator[Rng]:
    yield rng
    yield from (rng.derive("again", attempt) for attempt in range(_TRIES))
