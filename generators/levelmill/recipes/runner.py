"""Runs a recipe: checks the request, has it made, and says where an error lies."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, cast

import msgspec

from levelmill.content.toml_text import spelling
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
from levelmill.model.rng import Rng, Seed, seed_text
from levelmill.model.sources import locating_file_errors
from levelmill.model.storeys import STOREY, storeys_of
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
from levelmill.recipes.storeys import checked_storeys, make_storeys
from levelmill.recipes.streams import streams_of
from levelmill.recipes.user_code.catalogue import Catalogue
from levelmill.recipes.user_code.tracebacks import locating_script_errors
from levelmill.recipes.values import value_of

__all__ = ["Progress", "Stage", "generate", "generate_level", "generate_stages", "generate_storeys"]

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
    return _generate(recipe, seed, params, Project.at(project), progress, pins, None)[0]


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
    return _as_level(generate(recipe, seed, params, project=project, progress=progress, pins=pins))


def generate_storeys(
    recipe: RecipeLike,
    seed: Seed = 0,
    params: Mapping[str, Any] | None = None,
    *,
    project: ProjectLike = None,
    progress: Progress | None = None,
    pins: PinsLike | None = None,
) -> list[Level]:
    """Every storey of a building, by rising `storey`. Any other level is a list of one."""
    at = Project.at(project)
    results = _generate(recipe, seed, params, at, progress, pins, None, every_storey=True)
    return [_as_level(result) for result in results]


def generate_whole(
    recipe: RecipeLike,
    seed: Seed = 0,
    params: Mapping[str, Any] | None = None,
    *,
    project: ProjectLike = None,
    progress: Progress | None = None,
    pins: PinsLike | None = None,
) -> list[Result]:
    """What previews and sweeps show: the one result, or every storey unless `params` names one."""
    at, names = Project.at(project), {spelling(str(name)) for name in params or ()}
    return _generate(
        recipe, seed, params, at, progress, pins, None, every_storey=STOREY not in names
    )


def _as_level(result: Result) -> Level:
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
    [result] = _generate(recipe, seed, params, Project.at(project), progress, pins, stages)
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
    *,
    every_storey: bool = False,
) -> list[Result]:
    with _explaining(project):
        chosen, given = find_recipe(recipe, project), {} if params is None else params
        progress = progress or _ignore_progress
        seed, values = seed_text(seed), resolve(chosen, given, project.find_file)
        results = _generate_alone(chosen, seed, values, project, progress, pins, stages)
        if len(results) > 1 and not every_storey:
            results = [results[storeys_of(values).index(values[STOREY])]]

        def make_floor(its_params: Mapping[str, Any]) -> list[Level]:
            its_values = resolve(chosen, its_params, project.find_file)
            report = partial(_report_stairs, progress)
            made = _generate_alone(chosen, seed, its_values, project, report, None, None)
            return cast(list[Level], made)

        for result in results:
            if isinstance(result, Level):
                link_stairs(result, chosen, given, project, make_floor)
    return results


def _generate_alone(
    chosen: Recipe,
    seed: str,
    values: Mapping[str, Any],
    project: Project,
    progress: Progress,
    pins: PinsLike | None,
    stages: list[tuple[str, Result]] | None,
) -> list[Result]:
    """One result, or all the storeys of a building. Without the floors that stairs lead to."""
    make = partial(_generate_resolved, chosen, seed, values, project, progress, pins, stages)
    storeys = checked_storeys(chosen, values)
    if chosen.takes_stairs:
        check_last_floor(values)
    has_neighbours = len(storeys) > 1 or (chosen.takes_stairs and values[STAIRS.name])
    if has_neighbours and pins is None and stages is None:
        return cached_floor(chosen, seed, storeys[0], make)
    return make()


def _generate_resolved(
    chosen: Recipe,
    seed: str,
    values: Mapping[str, Any],
    project: Project,
    progress: Progress,
    pins: PinsLike | None,
    stages: list[tuple[str, Result]] | None,
) -> list[Result]:
    with _explaining(project):
        art = chosen.art_params(values)
        check_props(art.props)
        pins = chosen.pins if pins is None else checked_pins(pins, chosen.step_ids)
        pins = msgspec.structs.replace(pins, at=chosen.checked(pins.at, project.find_file))
        job = Job(
            *(Rng(seed), seed, partial(_generate_within, project=project)),
            project=project,
            runs_steps=_run_step_within,
            props=art.props,
            terrains=art.terrains,
            omissions=omissions_of(art),
            one_sided_locks=locks_ahead(chosen, values, art.props),
        )
        parts = []
        for own in checked_storeys(chosen, values):
            keys = {name: own[name] for name in chosen.keyed_by}
            rng, labels = streams_of(chosen, seed, keys)
            its_pins = pins if pins.belong_to(seed, keys) else Pins()
            build = Build(chosen, own, its_pins, progress, stages if own == values else None)
            parts.append((build, replace(job, rng=rng, stream_key=labels)))
        try:
            with _explaining(project):  # here too, so that the seed leads the message
                results = _make(parts)
        except GenerationError as error:
            raise error.within(f"{chosen.name}, seed {seed}") from None
    keyed_by = [
        name
        for name in chosen.keyed_by
        if name != STOREY or len(parts) > 1 or not chosen.has_storeys
    ]
    for result, (build, _) in zip(results, parts, strict=True):
        result.recipe, result.seed, result.version = chosen.name, seed, chosen.version
        result.params = {key: shown(value) for key, value in build.values.items()}
        result.keyed_by = tuple(dict.fromkeys([*DEFAULT_KEYED_BY, *keyed_by]))
    return results


def _make(parts: list[tuple[Build, Job]]) -> list[Result]:
    """A kind that this seed's layout lacks is unknown only if the other layouts lack it too."""
    build, parent = parts[0]

    def make() -> list[Result]:
        return [*make_storeys(parts)] if len(parts) > 1 else [_make_with_retries(build, parent)]

    try:
        return make()
    except (UnknownNamesError, UnknownRoomError) as error:
        is_about_layout = isinstance(error, UnknownRoomError) or error.kinds & {"room", "object"}
        if build.recipe.layout.is_built_in or not is_about_layout:
            raise
    _learn_kinds(build.hidden(), parent)
    return make()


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


def _report_stairs(progress: Progress, _stage: str, _done: float) -> None:
    progress("stairs", 1.0)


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
