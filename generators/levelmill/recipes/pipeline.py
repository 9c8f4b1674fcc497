"""Runs one attempt at a result: the layout, each step, then the proof."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeAlias

from levelmill.analysis.crossings import free_start, is_solid_chunk
from levelmill.analysis.pockets import check_pockets
from levelmill.analysis.proof import prove
from levelmill.analysis.side_view import survey
from levelmill.analysis.traps_and_puzzles import prove_traps_and_puzzles
from levelmill.model import limits
from levelmill.model.errors import GenerationError, LimitError
from levelmill.model.generator import Job
from levelmill.model.level import Level
from levelmill.model.movement import SideView
from levelmill.model.pieces import END_CAP
from levelmill.model.pinning import cloned
from levelmill.model.records import LevelRef
from levelmill.model.result import Result
from levelmill.model.rng import counted
from levelmill.model.storeys import is_storey
from levelmill.model.warnings import listening
from levelmill.recipes.art_fitting import (
    check_kinds,
    check_sizes,
    drop_empty_holders,
    fill_outside,
    fit_layout,
    mark_holders,
    warn_of_dropped,
)
from levelmill.recipes.floors import STAIRS
from levelmill.recipes.pins import Pins
from levelmill.recipes.recipe import NamedStep, Recipe
from levelmill.recipes.replay import growth_of
from levelmill.recipes.resolving import params_for
from levelmill.recipes.retries import Attempt, Failure
from levelmill.recipes.user_code.global_rng import seeding_global_rng
from levelmill.recipes.user_code.positions import (
    check_positions,
    note_positions,
    watching_positions,
)
from levelmill.recipes.user_code.validation import validate_output
from levelmill.steps.locks.storeys import finish_storey
from levelmill.steps.place.props import fit_props, misspelt_props
from levelmill.steps.place.props.doors import fit_doors
from levelmill.steps.place.props.stairs import add_stairs

Progress: TypeAlias = Callable[[str, float], None]

_WORK_OF_A_TRY = 10
_SHARED = (
    "Very few layouts meet this request, and none of this seed's did, so it shares its level with "
    "other such seeds. Ask for less, or make the level larger."
)
_UNPAINTED = (
    "No cell is painted, so Godot will draw no floor and no walls. Paint names, as in "
    "level.layer('ground').paint(level.walkable, 'floor')."
)


@dataclass(frozen=True)
class Build:
    """A recipe with its values resolved, and who watches it being made."""

    recipe: Recipe
    values: Mapping[str, Any]
    pins: Pins
    progress: Progress
    stages: list[tuple[str, Result]] | None  # gets a copy after each stage, if they are wanted

    def record(self, stage: str, result: Result) -> None:
        if self.stages is not None:
            self.stages.append((stage, cloned(result)))

    def begin(self, stage: str, index: int) -> None:
        self.progress(stage, index / (len(self.recipe.steps) + 2))

    def hidden(self) -> "Build":
        """For work that is not shown. It reports no progress, but can still be cancelled."""
        name = self.recipe.layout.name
        return replace(self, stages=None, progress=lambda _stage, _done: self.progress(name, 0.0))


def tidy(level: Level) -> None:
    for layer in level.layers.values():
        layer.drop_unused_names()
    level.drop_spare_slots()


def try_attempt(build: Build, parent: Job, attempt: Attempt) -> Result | Failure:
    """One attempt, with no pins."""
    rng, blocks_drawn = counted(attempt.rng)
    nested: list[int] = []
    job = replace(job_for(attempt, parent), rng=rng, generate=partial(_nested, parent, nested))
    result, stage = None, 0
    try:
        result = run_layout(build, job)
        if isinstance(result, Level):
            widen_player(result, build, attempt)
            for stage, named in enumerate(build.recipe.named_steps, 1):
                build.begin(named.id, stage)
                with listening(job.warn):
                    run_step(
                        named, build, result, job_for_step(named, attempt.draws[stage - 1], job)
                    )
                build.record(named.id, result)
            stage += 1
            finish(result, build, job)
    except GenerationError as error:
        # With no random draw, every try would end alike. A building's plan was drawn earlier.
        if error.is_final or not (blocks_drawn() or parent.plan):
            raise
        rooms = len(result.rooms) if isinstance(result, Level) else 0
        work = blocks_drawn() + sum(nested) + error.work + work_of(result, stage)
        return Failure(error, stage, work, rooms)
    result.warnings = job.warnings
    return result


def job_for(attempt: Attempt, parent: Job) -> Job:
    warnings = [_SHARED] if attempt.is_reference else []
    return replace(parent, rng=attempt.rng, warnings=warnings, is_retry=not attempt.is_first)


def job_for_step(named: NamedStep, draw: int, parent: Job) -> Job:
    rng = parent.rng.derive("step", named.id, *parent.stream_key)
    return replace(parent, rng=rng.derive("draw", draw) if draw else rng)


def _nested(parent: Job, work: list[int], ref: LevelRef) -> Level:
    """Makes a level that a generator asks for, and counts that as the generator's work."""
    try:
        level = parent.generate(ref)
    except GenerationError as error:
        error.is_final = False  # another try may ask for something else
        raise
    work.append(work_of(level))
    return level


def work_of(result: Result | None, steps: int = 0) -> int:
    """In the unit of one block of random numbers, which a search takes about as long to use."""
    if not isinstance(result, Level):
        return _WORK_OF_A_TRY
    things = len(result.objects) + len(result.actors)
    passes = (1 + steps) * (2 + result.bounds.area // 500)
    return _WORK_OF_A_TRY + len(result.rooms) // 2 + things // 50 + passes


def widen_player(level: Level, build: Build, attempt: Attempt) -> None:
    """On a retry, the earlier steps too leave room for the player that a later step states."""
    if not attempt.is_first:
        steps = (named.id for named in build.recipe.named_steps if named.step.is_built_in)
        widths = (build.values.get(f"{step_id}.player_width", 1) for step_id in steps)
        level.player_width = max([level.player_width, *widths])


def run_layout(build: Build, parent: Job) -> Result:
    layout = build.recipe.layout
    build.begin(layout.name, 0)
    job = replace(parent, rng=parent.rng.derive("layout", layout.name))
    if build.stages is not None:
        build.stages.clear()  # those of a failed try
        job = replace(job, on_stage=lambda part, at: build.record(f"{layout.name}: {part}", at))
    with listening(job.warn), seeding_global_rng(layout, job), _naming_parameters(build, ""):
        result = layout.run(params_for(layout, "", build.values), job)
    if not layout.is_built_in:
        validate_output(layout, result, job)
        note_positions(layout, result)
    if isinstance(result, Level):
        if layout.is_world:
            free_start(result)
        art = build.recipe.art_params(build.values)
        check_sizes(result, layout, art, job)
        fit_layout(result, art, job)
        if build.recipe.takes_stairs and build.values[STAIRS.name]:
            add_stairs(result)
        dropped = fit_props(result, job.props, drops_ornaments=True)
        if not layout.is_built_in or build.values.get("pieces"):
            warn_of_dropped(result, dropped, job)
        mark_holders(result, job.props)
    if build.stages == [] and isinstance(result, Level):
        for part, partial_level in growth_of(result):
            job.stage(part, partial_level)
    build.record(layout.name, result)
    return result


def run_step(named: NamedStep, build: Build, level: Level, job: Job) -> None:
    if is_solid_chunk(level):
        return
    with watching_positions(named.step, level):
        try:
            with seeding_global_rng(named.step, job), _naming_parameters(build, named.id):
                named.step.run(level, params_for(named.step, f"{named.id}.", build.values), job)
        except GenerationError as error:
            raise error.within(f"step '{named.id}'") from None
        if not named.step.is_built_in:
            validate_output(named.step, level, job)
        job.omissions.apply(level)
    try:
        fit_props(level, job.props)
    except GenerationError as error:
        raise error.within(f"step '{named.id}'") from None


@contextmanager
def _naming_parameters(build: Build, step_id: str) -> Iterator[None]:
    """Adds to a limit's error the numbers of the layout and this step that were raised."""
    try:
        yield
    except LimitError as error:
        raised = [
            key
            for key, parameter in build.recipe.declared.items()
            if key.rpartition(".")[0] in ("", step_id)
            and {type(parameter.default), type(build.values[key])} <= {int, float}
            and build.values[key] > parameter.default
        ]
        if raised and not any(f"'{key}'" in error.message for key in raised):
            error.saying(f"{error} Lower {' or '.join(map(repr, raised))}.")
        raise error.within(f"step '{step_id}'") if step_id else error from None


def finish(level: Level, build: Build, job: Job) -> None:
    build.begin("proof", len(build.recipe.steps) + 1)
    limits.ROOMS.check(sum(room.kind != END_CAP for room in level.rooms), "The level")
    check_positions(level, job)
    if is_storey(level):
        finish_storey(level, job)
    check_pockets(level)
    fit_doors(level, job.props)
    for hint in misspelt_props(level, job.props, job.possible.objects):
        job.warn(hint)
    art = build.recipe.art_params(build.values)
    check_kinds(build.recipe, art, job)
    drop_empty_holders(level, job.props)
    if art.outside:
        fill_outside(level, art.outside)
    tidy(level)
    prove(level)
    prove_traps_and_puzzles(level)
    if isinstance(level.movement, SideView):
        level.route = survey(level).route
    if not (level.layers or level.art or level.placements):
        job.warn(_UNPAINTED)
