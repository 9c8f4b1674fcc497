"""Makes all the storeys of a building, since its layout and its proof span them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

from levelmill.analysis.proof import prove_keys_of
from levelmill.model.errors import GenerationError, ParameterError
from levelmill.model.generator import Job
from levelmill.model.level import Level
from levelmill.model.stairs import LANDING
from levelmill.model.storeys import STOREY, STOREYS, stairs_between_storeys, storeys_of
from levelmill.recipes.pins import Pins
from levelmill.recipes.pipeline import Build, Progress, try_attempt, work_of
from levelmill.recipes.recipe import Recipe
from levelmill.recipes.rerolling import make_with_pins
from levelmill.recipes.retries import Attempt, Failure, redraws, retry


def checked_storeys(recipe: Recipe, values: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """The values of each storey that a request makes."""
    if not recipe.has_storeys:
        return [values]
    storeys = storeys_of(values)
    if values[STOREY] not in storeys:
        known = f"storeys {storeys[0]} to {storeys[-1]}" if len(storeys) > 1 else "only storey 0"
        raise ParameterError(
            f"'{STOREY}' is {values[STOREY]}, but '{STOREYS}' is {values[STOREYS]}, so the "
            f"building has {known}."
        )
    return [{**values, STOREY: storey} for storey in storeys]


def make_storeys(parts: Sequence[tuple[Build, Job]]) -> list[Level]:
    """Pins are left out of the search for a layout, so that no roll moves a wall."""
    plain = [(replace(build, pins=Pins(), stages=None), job) for build, job in parts]
    build, job = parts[0]
    attempt, storeys = retry(partial(_try_building, plain), job.rng, len(build.recipe.steps))
    if not any(build.pins or build.stages is not None for build, _ in parts):
        return storeys
    if isinstance(outcome := _try_building(parts, attempt), Failure):
        raise outcome.error
    return outcome


def _try_building(parts: Sequence[tuple[Build, Job]], attempt: Attempt) -> list[Level] | Failure:
    made: list[Level] = []
    plan: list[Any] = []
    steps = len(parts[0][0].recipe.steps)
    for build, parent in parts:
        progress = partial(_report, build.progress, len(made), len(parts))
        job = replace(parent, storeys=tuple(made), plan=plan)
        outcome = _try_storey(replace(build, progress=progress), job, attempt)
        if isinstance(outcome, Failure):
            if outcome.stage:
                outcome.error.within(f"storey {build.values[STOREY]}")
            return outcome._replace(work=outcome.work + sum(work_of(s, steps) for s in made))
        made.append(outcome)
    try:
        prove_keys_of(made)
    except GenerationError as error:
        return Failure(error, steps + 1, sum(work_of(level, steps) for level in made))
    _note_arrivals(made)
    return made


def _try_storey(build: Build, job: Job, attempt: Attempt) -> Level | Failure:
    """Its steps draw again by themselves, or the chances of all storeys to fail would add up."""
    outcome, work = try_attempt(build, job, attempt), 0
    for again in redraws(attempt, outcome.stage, 0) if isinstance(outcome, Failure) else ():
        if not isinstance(outcome, Failure) or outcome.is_rejection or not outcome.stage:
            break
        work += outcome.work
        attempt, outcome = again, try_attempt(build, job, again)
    if isinstance(outcome, Failure):
        return outcome._replace(work=outcome.work + work)
    return cast(Level, make_with_pins(build, job, (attempt, outcome)) if build.pins else outcome)


def _note_arrivals(storeys: Sequence[Level]) -> None:
    stairs = [(level, each) for level in storeys for each in stairs_between_storeys(level)]
    landings = {(level.data[STOREY], each.rect): each.data[LANDING] for level, each in stairs}
    for _, each in stairs:
        each.data["arrival"] = list(landings[each.data[STOREY], each.rect])


def _report(progress: Progress, before: int, count: int, stage: str, done: float) -> None:
    progress(stage, (before + done) / count)
