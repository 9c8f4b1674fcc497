"""Runs steps so that they roll again, while pinned rooms keep what they held.

Pins store no contents. Each names the rolls of the *take* that the designer saw when pinning, and
that take is made again, before the wanted one. After each step, the pinned rooms are copied over
from what it had at that step. So a pin works for any step, a user's own too.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from levelmill.analysis.route import survey_route
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job, LayoutRejectedError, RunsSteps
from levelmill.model.level import Level
from levelmill.model.pinning import Kept, cloned, hold_the_same, transplant
from levelmill.model.rng import Rng
from levelmill.model.warnings import listening
from levelmill.recipes.pins import Pins, Rolls

RunStep: TypeAlias = Callable[[Level, Job], None]

_TRIES = 24


class Outcome(NamedTuple):
    """What one step of a take left."""

    level: Level
    rng: Rng  # the stream that it drew from
    inner: list[tuple[Level, Level]]  # before and after each step that it ran by `job.run_step`


@dataclass(eq=False)
class Take:
    """The level under one set of rolls, and the earlier takes that its pinned rooms come from."""

    layout: Level
    rolls: Rolls
    sources: "dict[Take, frozenset[int]]" = field(default_factory=dict)
    streams: dict[str, Rng] = field(default_factory=dict)  # by step id; all takes share them
    history: dict[str, Outcome] = field(default_factory=dict)  # by step id
    level: Level = field(init=False)

    def restart(self) -> None:
        self.level, self.history = cloned(self.layout), {}

    def run(self, step_id: str, step: RunStep, job: Job) -> None:
        before = self.level
        roll = self.rolls.get(step_id, 0)
        job = replace(job, rng=job.rng.derive("roll", roll) if roll else job.rng)
        self._try(step_id, before, step, job)
        if len(self.level.locks) > len(before.locks) and self._first_changed(step_id):
            self._lock_round_the_pins(step_id, before, step, job)
        else:
            self._keep_rooms(step_id, before, step, job)

    def _keep_rooms(self, step_id: str, before: Level, step: RunStep, job: Job) -> None:
        """Steps round only those pins that it must, so that a new pin changes nothing."""
        kept = Kept()
        sources: list[Take] = []
        while source := self._first_changed(step_id, but=sources):
            sources.append(source)
            kept = kept.and_from(source.history[step_id].level, self.sources[source], before)
            self._try(step_id, before, step, replace(job, kept=kept), sources)
            self._restore(step_id, before, sources)

    def _lock_round_the_pins(self, step_id: str, before: Level, step: RunStep, job: Job) -> None:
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
        self, step_id: str, before: Level, step: RunStep, job: Job, pinned: "Sequence[Take]" = ()
    ) -> None:
        """The layout is settled, so a step that rejects it draws again."""
        for rng in _streams(job.rng):
            self.level = cloned(before)
            self.history[step_id] = Outcome(self.level, rng, [])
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
        pinned: "Sequence[Take]",
        run: RunsSteps,
        kind: str,
        level: Level,
        params: Mapping[str, Any],
        job: Job,
    ) -> None:
        """Tells a step inside a step what the same call put in the pinned rooms."""
        calls = self.history[step_id].inner
        index, kept = len(calls), Kept()
        for source in pinned:
            for earlier, later in source.history[step_id].inner[index : index + 1]:
                kept = kept.and_from(later, self.sources[source], earlier)
        before = cloned(level)
        calls.append((before, before))  # its place comes before those of the calls within it
        run(kind, level, params, replace(job, kept=kept))
        calls[index] = before, cloned(level)

    def _first_changed(self, step_id: str, but: "Collection[Take]" = ()) -> "Take | None":
        for source, rooms in self.sources.items():
            pinned = source.history[step_id].level
            if source not in but and not hold_the_same(pinned, self.level, rooms):
                return source
        return None

    def _restore(self, step_id: str, before: Level, sources: "list[Take]") -> None:
        for source in sources:
            transplant(source.history[step_id].level, self.level, self.sources[source])
        if self.level.walkthrough != before.walkthrough:  # it names objects that may have moved
            survey_route(self.level)


def takes_of(layout: Level, pins: Pins, warn: Callable[[str], None]) -> list[Take]:
    """Each comes after its sources, and the wanted one is last."""
    takes: list[Take] = []
    streams: dict[str, Rng] = {}
    held: dict[Take, frozenset[int]] = {}
    current: Take | None = None
    for pin in pins.rooms:
        if pin.release:
            held = {take: rooms - {pin.room} for take, rooms in held.items() if rooms - {pin.room}}
            current = None
        elif pin.room >= len(layout.rooms):
            warn(f"Room {pin.room} is pinned, but this layout has no such room. Remove that pin.")
        elif not any(pin.room in rooms for rooms in held.values()):
            if not current or current.rolls != pin.rolls:
                current = Take(layout, pin.rolls, dict(held), streams)
                takes.append(current)
            held[current] = held.get(current, frozenset()) | {pin.room}
    needed = [Take(layout, pins.rolls, held, streams)]
    for take in reversed(takes):
        if any(take in later.sources for later in needed):
            needed.insert(0, take)
    return needed


def _streams(rng: Rng) -> Iterator[Rng]:
    yield rng
    yield from (rng.derive("again", attempt) for attempt in range(_TRIES))
