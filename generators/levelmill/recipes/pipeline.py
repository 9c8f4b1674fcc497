"""Makes one result: the layout, each step, then the proof."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, TypeAlias, cast

from levelmill.analysis.perils import prove_perils
from levelmill.analysis.pockets import check_pockets
from levelmill.analysis.proof import prove
from levelmill.model import limits
from levelmill.model.errors import ContentError, GenerationError, LimitError, ParameterError
from levelmill.model.generator import Job
from levelmill.model.level import Level
from levelmill.model.pieces import END_CAP
from levelmill.model.pinning import cloned
from levelmill.model.records import LevelRef
from levelmill.model.result import Result
from levelmill.model.rng import counted
from levelmill.model.warnings import listening
from levelmill.recipes.pins import Pins
from levelmill.recipes.recipe import NamedStep, Recipe
from levelmill.recipes.replay import growth_of
from levelmill.recipes.resolving import params_for
from levelmill.recipes.retries import Attempt, Failure, redraws, references, retry
from levelmill.recipes.rolling import Take, takes_of
from levelmill.recipes.user_code.global_rng import watching_chance
from levelmill.recipes.user_code.positions import (
    check_positions,
    note_positions,
    watching_positions,
)
from levelmill.recipes.user_code.validation import check_work

Progress: TypeAlias = Callable[[str, float], None]

_WORK_OF_A_TRY = 10
_ROUNDS_FOR_A_ROLL = 4
_LAYOUTS_TO_LEARN_FROM = 60
_UNKNOWN_KIND = re.compile("Unknown (room|object)")
_SHARED = (
    "Very few layouts meet this request, and none of this seed's did, so it shares its level with "
    "other such seeds. Ask for less, or make the level larger."
)
_UNPAINTED = (
    "No cell is painted, so Godot will draw no floor and no walls. Paint names, as in "
    "level.layer('ground').paint(level.walkable, 'floor')."
)


@dataclass(frozen=True)
class Order:
    recipe: Recipe
    values: Mapping[str, Any]
    pins: Pins
    progress: Progress
    stages: list[tuple[str, Result]] | None  # gets a copy after each stage, if they are wanted

    def record(self, stage: str, result: Result) -> None:
        if self.stages is not None:
            self.stages.append((stage, cloned(result)))

    def begin(self, stage: str, place: int) -> None:
        self.progress(stage, place / (len(self.recipe.steps) + 2))

    def unseen(self) -> "Order":
        """For work that is not shown. It reports no headway, but can still be cancelled."""
        name = self.recipe.layout.name
        return replace(self, stages=None, progress=lambda _stage, _done: self.progress(name, 0.0))


def make(order: Order, whole: Job) -> Result:
    """Uses the seed's own layout and steps if they work, and otherwise what `retry` finds."""
    try:
        return _make(order, whole)
    except (ContentError, ParameterError) as error:
        if order.recipe.layout.is_built_in or not _UNKNOWN_KIND.search(error.message):
            raise
    _learn_kinds(order.unseen(), whole)
    return _make(order, whole)


def _learn_kinds(order: Order, whole: Job) -> None:
    """A user's layout need not say what it can bring, so other layouts are asked."""
    for attempt in islice(references(0), _LAYOUTS_TO_LEARN_FROM):
        with suppress(GenerationError):
            level = _lay_out(order, _job_for(attempt, whole))
            if isinstance(level, Level):
                whole.possible.rooms.update(room.kind for room in level.rooms)
                whole.possible.tags.update(tag for room in level.rooms for tag in room.tags)
                whole.possible.objects.update(thing.kind for thing in level.objects)


def _make(order: Order, whole: Job) -> Result:
    if order.pins:
        return _make_with_pins(order, whole)
    attempt, result = retry(partial(_try, order, whole), whole.rng, len(order.recipe.steps))
    if attempt.is_reference and order.stages is not None:  # later tries replaced its stages
        _try(order, whole, attempt)
    return result


def tidy(level: Level) -> None:
    for layer in level.layers.values():
        layer.drop_unused_names()
    level.drop_spare_slots()


def _try(order: Order, whole: Job, attempt: Attempt) -> Result | Failure:
    """One attempt, with no pins."""
    rng, blocks_drawn = counted(attempt.rng)
    nested: list[int] = []
    job = replace(_job_for(attempt, whole), rng=rng, generate=partial(_nested, whole, nested))
    result, stage = None, 0
    try:
        result = _lay_out(order, job)
        if isinstance(result, Level):
            _widen(result, order, attempt)
            for stage, named in enumerate(order.recipe.named_steps, 1):
                order.begin(named.id, stage)
                with listening(job.warn):
                    _run_step(named, order, result, _job_of(named, attempt.draws[stage - 1], job))
                order.record(named.id, result)
            stage += 1
            _finish(result, order, job)
    except GenerationError as error:
        if error.is_final or not blocks_drawn():  # without chance, every try would end alike
            raise
        rooms = len(result.rooms) if isinstance(result, Level) else 0
        work = blocks_drawn() + sum(nested) + error.work + _work_of(result, stage)
        return Failure(error, stage, work, rooms)
    result.warnings = job.warnings
    return result


def _job_for(attempt: Attempt, whole: Job) -> Job:
    warnings = [_SHARED] if attempt.is_reference else []
    return replace(whole, rng=attempt.rng, warnings=warnings, is_retry=not attempt.is_first)


def _job_of(named: NamedStep, draw: int, whole: Job) -> Job:
    rng = whole.rng.derive("step", named.id, *whole.stream_key)
    return replace(whole, rng=rng.derive("draw", draw) if draw else rng)


def _nested(whole: Job, work: list[int], ref: LevelRef) -> Level:
    """Makes a level that a generator asks for, and counts that as the generator's work."""
    try:
        level = whole.generate(ref)
    except GenerationError as error:
        error.is_final = False  # another try may ask for something else
        raise
    work.append(_work_of(level))
    return level


def _work_of(result: Result | None, steps: int = 0) -> int:
    """In the unit of one block of random numbers, which a search takes about as long to use."""
    if not isinstance(result, Level):
        return _WORK_OF_A_TRY
    things = len(result.objects) + len(result.actors)
    passes = (1 + steps) * (2 + result.bounds.area // 500)
    return _WORK_OF_A_TRY + len(result.rooms) // 2 + things // 50 + passes


def _widen(level: Level, order: Order, attempt: Attempt) -> None:
    """On a retry, the earlier steps too leave room for the player that a later step states."""
    if not attempt.is_first:
        steps = (named.id for named in order.recipe.named_steps if named.step.is_built_in)
        widths = (order.values.get(f"{step_id}.player_width", 1) for step_id in steps)
        level.player_width = max([level.player_width, *widths])


def _lay_out(order: Order, whole: Job) -> Result:
    layout = order.recipe.layout
    order.begin(layout.name, 0)
    job = replace(whole, rng=whole.rng.derive("layout", layout.name))
    if order.stages is not None:
        order.stages.clear()  # those of a failed try
        job = replace(job, on_stage=lambda part, at: order.record(f"{layout.name}: {part}", at))
    with listening(job.warn), watching_chance(layout, job), _naming_parameters(order, ""):
        result = layout.run(params_for(layout, "", order.values), job)
    if not layout.is_built_in:
        check_work(layout, result, job)
        note_positions(layout, result)
    if order.stages == [] and isinstance(result, Level):
        for part, sketch in growth_of(result):
            job.stage(part, sketch)
    order.record(layout.name, result)
    return result


def _make_with_pins(order: Order, whole: Job) -> Result:
    settled = _settled(order, whole)
    job = _job_for(settled, whole)
    layout = _lay_out(order, job)
    if not isinstance(layout, Level):
        layout.warnings = job.warnings
        return layout
    *sources, wanted = takes_of(layout, order.pins, job.warn)
    worked: dict[Take, Attempt] = {}
    for source in sources:
        tries = _first_tries(source, settled, worked)
        worked[source] = _roll(source, order.unseen(), tries, replace(job, warnings=[]))
    _roll(wanted, order, _first_tries(wanted, settled, worked), job)
    wanted.level.warnings = job.warnings
    return wanted.level


def _settled(order: Order, whole: Job) -> Attempt:
    """The attempt that the seed has with no pins, so that no roll moves a wall."""
    unseen = order.unseen()

    def run(attempt: Attempt) -> Result | Failure:
        outcome = _try(unseen, whole, attempt)
        failed = isinstance(outcome, Failure) and outcome.stage and not outcome.is_rejection
        if failed and attempt.is_first:  # the designer's roll may be what cures it
            job = _job_for(attempt, whole)
            layout = cast(Level, _lay_out(unseen, job))
            take = takes_of(layout, order.pins, job.warn)[0]
            if not _try_take(take, unseen, attempt, job):
                return take.level
        return outcome

    return retry(run, whole.rng, len(order.recipe.steps))[0]


def _first_tries(take: Take, settled: Attempt, worked: Mapping[Take, Attempt]) -> list[Attempt]:
    """A take goes on from what the designer saw last, so that a new pin changes nothing."""
    if take.sources:
        return [worked[list(take.sources)[-1]]]
    if not any(settled.draws):
        return [settled]
    return [settled._replace(draws=(0,) * len(settled.draws), is_first=True), settled]


def _roll(take: Take, order: Order, first_tries: list[Attempt], whole: Job) -> Attempt:
    """The layout is settled, so if the rolls don't work as they are, steps draw again."""
    failures = []
    for attempt in first_tries:
        if not (failure := _try_take(take, order, attempt, whole)):
            return attempt
        failures.append(failure)
    error, stage, *_ = failures[-1]
    rolled = (index for index, name in enumerate(order.recipe.step_ids) if take.rolls.get(name))
    for attempt in redraws(first_tries[-1], stage, next(rolled, 0), _ROUNDS_FOR_A_ROLL):
        if not _try_take(take, order, attempt, whole):
            return attempt
    rooms = ", ".join(map(str, order.pins.pinned_rooms))
    cure = f"Roll again, or unpin a room ({rooms})." if rooms else "Roll again."
    raise error.saying(f"{error} {cure}")


def _try_take(take: Take, order: Order, attempt: Attempt, whole: Job) -> Failure | None:
    job = replace(whole, warnings=list(whole.warnings), is_retry=not attempt.is_first)
    take.restart()
    _widen(take.level, order, attempt)
    stage = 0
    try:
        for stage, named in enumerate(order.recipe.named_steps, 1):
            order.begin(named.id, stage)
            step = partial(_run_step, named, order)
            own = _job_of(named, attempt.draws[stage - 1], job)
            if attempt.is_first:  # stored pins depend on each take going on where the last stopped
                own = replace(own, rng=take.streams.setdefault(named.id, own.rng))
            take.run(named.id, step, own)
        stage += 1
        take.level = cloned(take.level)  # finishing changes it, and later takes read each step's
        _finish(take.level, order, job)
    except GenerationError as error:
        return Failure(error, stage)
    for step_id, outcome in take.history.items():
        order.record(step_id, outcome.level)
    whole.warnings[:] = job.warnings
    return None


def _run_step(named: NamedStep, order: Order, level: Level, job: Job) -> None:
    with watching_positions(named.step, level):
        try:
            with watching_chance(named.step, job), _naming_parameters(order, named.id):
                named.step.run(level, params_for(named.step, f"{named.id}.", order.values), job)
        except GenerationError as error:
            raise error.within(f"step '{named.id}'") from None
        if not named.step.is_built_in:
            check_work(named.step, level, job)


@contextmanager
def _naming_parameters(order: Order, step_id: str) -> Iterator[None]:
    """Adds to a limit's error the numbers of the layout and this step that were raised."""
    try:
        yield
    except LimitError as error:
        raised = [
            key
            for key, parameter in order.recipe.declared.items()
            if key.rpartition(".")[0] in ("", step_id)
            and {type(parameter.default), type(order.values[key])} <= {int, float}
            and order.values[key] > parameter.default
        ]
        if raised and not any(f"'{key}'" in error.message for key in raised):
            error.saying(f"{error} Lower {' or '.join(map(repr, raised))}.")
        raise error.within(f"step '{step_id}'") if step_id else error from None


def _finish(level: Level, order: Order, job: Job) -> None:
    order.begin("proof", len(order.recipe.steps) + 1)
    limits.ROOMS.check(sum(room.kind != END_CAP for room in level.rooms), "The level")
    check_positions(level, job)
    check_pockets(level)
    tidy(level)
    prove(level)
    prove_perils(level)
    if not (level.layers or level.art or level.placements):
        job.warn(_UNPAINTED)
