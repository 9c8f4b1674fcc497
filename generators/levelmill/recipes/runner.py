"""Runs a recipe: checks the request, has it made, and says where an error lies."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, cast

import msgspec

from levelmill.model import limits
from levelmill.model.errors import (
    GenerationError,
    ParameterError,
    RecipeError,
    UnknownNamesError,
    UnknownRoomError,
    unknown_name,
)
from levelmill.model.generator import Job
from levelmill.model.level import Level
from levelmill.model.pinning import PinnedContents, cloned
from levelmill.model.project import Project
from levelmill.model.props import check_props
from levelmill.model.records import LevelRef
from levelmill.model.result import DEFAULT_KEYED_BY, Result
from levelmill.model.rng import Seed, seed_text
from levelmill.model.sources import locating_file_errors
from levelmill.recipes.art_fitting import locks_ahead, omissions_of
from levelmill.recipes.floor_cache import cached_floor
from levelmill.recipes.floors import STAIRS
from levelmill.recipes.parameters import parameters_of, shown
from levelmill.recipes.pins import Pins, PinsLike, checked_pins
from levelmill.recipes.pipeline import Build, Progress, job_for, run_layout, tidy, try_attempt
from levelmill.recipes.recipe import Recipe
from levelmill.recipes.registry import ProjectLike, RecipeLike, find_recipe
from levelmill.recipes.rerolling import make_with_pins
from levelmill.recipes.resolving import resolve
from levelmill.recipes.retries import references, retry, retry_steps
from levelmill.recipes.stairs import check_last_floor, link_stairs
from levelmill.recipes.streams import streams_of
from levelmill.recipes.user_code.catalogue import Catalogue
from levelmill.recipes.user_code.tracebacks import locating_script_errors
from levelmill.recipes.values import value_of

__all__ = ["Progress", "Stage", "generate", "generate_level", "generate_stages"]

_LAYOUTS_TO_LEARN_FROM = 60

_depth = ContextVar("depth", default=0)


class Stage(NamedTuple):
    name: str  # the layout's name, a step's id, or either with a part of its work: "house: doors"
    result: Result


def generate(
    recipe: RecipeLike,
    seed: Seed = 0,
    params: Mapping[str, Any] | None = None,
    *,
    project: ProjectLike = None,
    progress: Progress | None = None,
    pins: PinsLike | None = None,
) -> Result:
    """Makes what the recipe makes, or raises a LevelmillError that names the cause.

    `progress` is told each stage's name and the share done before it. It may raise to cancel.
    `pins` replace those that the recipe has.
    """
    return _generate(recipe, seed, params, Project.at(project), progress, pins, None)


def generate_level(
    recipe: RecipeLike,
    seed: Seed = 0,
    params: Mapping[str, Any] | None = None,
    *,
    project: ProjectLike = None,
    progress: Progress | None = None,
    pins: PinsLike | None = None,
) -> Level:
    """`generate`, for callers that need a Level and no other kind of result."""
    result = generate(recipe, seed, params, project=project, progress=progress, pins=pins)
    if not isinstance(result, Level):
        raise RecipeError(f"Recipe '{result.recipe}' makes a {result.type}, not a level.")
    return result


def generate_stages(
    recipe: RecipeLike,
    seed: Seed = 0,
    params: Mapping[str, Any] | None = None,
    *,
    project: ProjectLike = None,
    progress: Progress | None = None,
    pins: PinsLike | None = None,
) -> list[Stage]:
    """The level as it was after each stage. The last is what `generate` gives, and alone proved."""
    stages: list[tuple[str, Result]] = []
    result = _generate(recipe, seed, params, Project.at(project), progress, pins, stages)
    for _, earlier in stages[:-1]:
        earlier.recipe, earlier.seed, earlier.version = result.recipe, result.seed, result.version
        earlier.params, earlier.keyed_by = cloned(result.params), result.keyed_by
        if isinstance(earlier, Level):
            tidy(earlier)
            if isinstance(result, Level) and earlier.bounds.holds(result.start):
                earlier.start = result.start  # which a layout chooses last
    return [*(Stage(*stage) for stage in stages[:-1]), Stage(stages[-1][0], result)]


def _generate(
    recipe: RecipeLike,
    seed: Seed,
    params: Mapping[str, Any] | None,
    project: Project,
    progress: Progress | None,
    pins: PinsLike | None,
    stages: list[tuple[str, Result]] | None,
) -> Result:
    with _explaining(project):
        chosen, given = find_recipe(recipe, project), {} if params is None else params
        progress = progress or _ignore_progress
        result = _generate_alone(chosen, seed, given, project, progress, pins, stages)
        if isinstance(result, Level) and chosen.takes_stairs and result.params[STAIRS.name]:

            def make_floor(its_params: Mapping[str, Any]) -> Level:
                made = _generate_alone(
                    chosen,
                    seed,
                    its_params,
                    project,
                    lambda *_: progress("stairs", 1.0),
                    None,
                    None,
                )
                return cast(Level, made)

            link_stairs(result, chosen, given, project, make_floor)
    return result


def _generate_alone(
    chosen: Recipe,
    seed: Seed,
    params: Mapping[str, Any],
    project: Project,
    progress: Progress,
    pins: PinsLike | None,
    stages: list[tuple[str, Result]] | None,
) -> Result:
    """Without the floors that its stairs lead to."""
    with _explaining(project):
        seed = seed_text(seed)
        values = resolve(chosen, params, project.find_file)
    make = partial(_generate_resolved, chosen, seed, values, project, progress, pins, stages)
    if chosen.takes_stairs:
        check_last_floor(values)
        if values[STAIRS.name] and pins is None and stages is None:
            return cached_floor(chosen, seed, values, make)
    return make()


def _generate_resolved(
    chosen: Recipe,
    seed: str,
    values: Mapping[str, Any],
    project: Project,
    progress: Progress,
    pins: PinsLike | None,
    stages: list[tuple[str, Result]] | None,
) -> Result:
    with _explaining(project):
        art = chosen.art_params(values)
        check_props(art.props)
        keys = {name: values[name] for name in chosen.keyed_by}
        pins = chosen.pins if pins is None else checked_pins(pins, chosen.step_ids)
        pins = msgspec.structs.replace(pins, at=chosen.checked(pins.at, project.find_file))
        pins = pins if pins.belong_to(seed, keys) else Pins()
        rng, labels = streams_of(chosen, seed, keys)
        within = partial(_generate_within, project=project)
        job = Job(
            *(rng, seed, within),
            project=project,
            runs_steps=_run_step_within,
            stream_key=labels,
            props=art.props,
            terrains=art.terrains,
            omissions=omissions_of(art),
            one_sided_locks=locks_ahead(chosen, values, art.props),
        )
        try:
            with _explaining(project):  # here too, so that the seed leads the message
                result = _make(Build(chosen, values, pins, progress, stages), job)
        except GenerationError as error:
            raise error.within(f"{chosen.name}, seed {seed}") from None
    result.recipe, result.seed, result.version = chosen.name, seed, chosen.version
    result.params = {key: shown(value) for key, value in values.items()}
    result.keyed_by = tuple(dict.fromkeys([*DEFAULT_KEYED_BY, *chosen.keyed_by]))
    return result


def _make(build: Build, parent: Job) -> Result:
    """A kind that this seed's layout lacks is unknown only if the other layouts lack it too."""
    try:
        return _make_with_retries(build, parent)
    except (UnknownNamesError, UnknownRoomError) as error:
        is_about_layout = isinstance(error, UnknownRoomError) or error.kinds & {"room", "object"}
        if build.recipe.layout.is_built_in or not is_about_layout:
            raise
    _learn_kinds(build.hidden(), parent)
    return _make_with_retries(build, parent)


def _learn_kinds(build: Build, parent: Job) -> None:
    """A user's layout need not say what it can bring, so other layouts are asked."""
    for attempt in islice(references(0), _LAYOUTS_TO_LEARN_FROM):
        with suppress(GenerationError):
            level = run_layout(build, job_for(attempt, parent))
            if isinstance(level, Level):
                parent.possible.rooms.update(room.kind for room in level.rooms)
                parent.possible.tags.update(tag for room in level.rooms for tag in room.tags)
                parent.possible.objects.update(thing.kind for thing in level.objects)


def _make_with_retries(build: Build, parent: Job) -> Result:
    """Uses the seed's own layout and steps if they work, and otherwise what `retry` finds."""
    if build.pins:
        return make_with_pins(build, parent)
    search = retry_steps if build.recipe.layout.is_world else retry
    attempt, result = search(
        partial(try_attempt, build, parent), parent.rng, len(build.recipe.steps)
    )
    if attempt.is_reference and build.stages is not None:  # later tries replaced its stages
        try_attempt(build, parent, attempt)
    return result


@contextmanager
def _explaining(project: Project) -> Iterator[None]:
    with locating_script_errors(project.root), locating_file_errors(project.root):
        yield


def _ignore_progress(_stage: str, _done: float) -> None:
    pass


def _run_step_within(kind: str, level: Level, params: Mapping[str, Any], job: Job) -> None:
    step = Catalogue(Project.at(job.project)).steps.get(kind)
    declared = {parameter.name: parameter for parameter in parameters_of(step.params)}
    values = {}
    for key, raw in params.items():
        if key not in declared:
            raise ParameterError(f"Step '{kind}': {unknown_name('parameter', key, declared)}")
        values[key] = value_of(declared[key], f"{kind}.{key}", raw, job.file)
    # Only an exact count needs to know of pinned rooms, which are put back after the outer step.
    is_exact = any(name.endswith("count") for name in declared)
    kept = job.kept if is_exact else PinnedContents()
    inner = replace(job, rng=job.rng.derive("run", step.name, *job.stream_key), kept=kept)
    step.run(level, step.params(**values), inner)


def _generate_within(ref: LevelRef, project: Project) -> Level:
    depth = _depth.get() + 1
    limits.NESTING.check(depth, f"The chain of recipes that ask for '{ref.recipe}'")
    entered = _depth.set(depth)
    try:
        return generate_level(ref.recipe, ref.seed, ref.params, project=project)
    finally:
        _depth.reset(entered)
