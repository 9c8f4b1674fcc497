"""Says where a floor's stairs lead.

The cell to arrive on is known only once that floor is made, so the floors above and below are made
too. Theirs are left unlinked, which is what ends the chain.
"""

from collections.abc import Callable, Mapping
from typing import Any

from levelmill.model.errors import GenerationError, ParameterError
from levelmill.model.level import Level
from levelmill.model.project import Project
from levelmill.model.records import LevelRef
from levelmill.model.stairs import DOWN, LANDING, UP, stairs_of
from levelmill.recipes.floors import FLOOR, LAST_FLOOR
from levelmill.recipes.portable import portable_name, stored
from levelmill.recipes.recipe import Recipe
from levelmill.recipes.resolving import resolve


def check_last_floor(values: Mapping[str, Any]) -> None:
    floor, last = values[FLOOR.name], values[LAST_FLOOR.name]
    if last is not None and floor > last:
        raise ParameterError(f"'floor' is {floor}, but 'last_floor' is {last}.")


def link_stairs(
    level: Level,
    recipe: Recipe,
    given: Mapping[str, Any],
    project: Project,
    make: Callable[[Mapping[str, Any]], Level],
) -> None:
    """`make` gives this recipe's and seed's level for some parameters, with its stairs unlinked."""
    floor, last = level.params[FLOOR.name], level.params[LAST_FLOOR.name]
    shared = _shared_params(recipe, given, project)
    for stairs in stairs_of(level):
        if stairs.kind not in (UP, DOWN):
            continue
        there, opposite = (floor - 1, DOWN) if stairs.kind == UP else (floor + 1, UP)
        stairs.data |= {"to": None, "arrival": None}
        if not 1 <= there <= (last or there):
            continue  # they lead out
        params = shared | {FLOOR.name: there}
        try:
            other = make(params)
        except GenerationError as error:
            raise error.within(f"The stairs of floor {floor} lead to floor {there}") from None
        arrivals = [each.data[LANDING] for each in stairs_of(other) if each.kind == opposite]
        if not arrivals:
            raise GenerationError(
                f"The stairs of floor {floor} lead to floor {there}, which has no '{opposite}'. "
                "Set 'stairs' for every floor, and let no step remove them."
            )
        portable = {key: stored(params[key], project) for key in sorted(params)}
        ref = LevelRef(portable_name(recipe, project), level.seed, portable)
        stairs.data |= {"to": ref, "arrival": list(arrivals[0])}


def _shared_params(recipe: Recipe, given: Mapping[str, Any], project: Project) -> dict[str, Any]:
    """Without values that every floor has anyway, so that equal requests give equal levels."""
    usual = resolve(recipe, {}, project.find_file)
    varying = {*recipe.growth, *(key for section in recipe.floors for key in section.params)}
    return {
        key: value
        for key, value in recipe.checked(given, project.find_file).items()
        if key in varying or value != usual[key]
    }
