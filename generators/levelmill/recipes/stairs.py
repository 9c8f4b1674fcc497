"""Says where the stairs of a floor or a storey lead.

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
from levelmill.model.storeys import STOREY, stairs_between_storeys
from levelmill.recipes.floors import FLOOR, LAST_FLOOR, STAIRS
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
    make: Callable[[Mapping[str, Any]], list[Level]],
) -> None:
    """`make` gives this recipe's and seed's storeys for some parameters, with stairs unlinked."""
    has_floor_stairs = recipe.takes_stairs and level.params[STAIRS.name]
    between_storeys = stairs_between_storeys(level) if recipe.has_storeys else []
    if not (has_floor_stairs or between_storeys):
        return
    shared = _shared_params(recipe, given, project)

    def ref_to(place: dict[str, int]) -> LevelRef:
        params = shared | place
        portable = {key: stored(params[key], project) for key in sorted(params)}
        return LevelRef(portable_name(recipe, project), level.seed, portable)

    for stairs in between_storeys:
        stairs.data["to"] = ref_to({STOREY: stairs.data[STOREY]})
    for stairs in stairs_of(level) if has_floor_stairs else ():
        if stairs.kind not in (UP, DOWN):
            continue
        floor, last = level.params[FLOOR.name], level.params[LAST_FLOOR.name]
        there, opposite = (floor - 1, DOWN) if stairs.kind == UP else (floor + 1, UP)
        stairs.data |= {"to": None, "arrival": None}
        if not 1 <= there <= (last or there):
            continue  # they lead out
        try:
            others = make(shared | {FLOOR.name: there})
        except GenerationError as error:
            raise error.within(f"The stairs of floor {floor} lead to floor {there}") from None
        ends = [(other, s) for other in others for s in stairs_of(other) if s.kind == opposite]
        if not ends:
            raise GenerationError(
                f"The stairs of floor {floor} lead to floor {there}, which has no '{opposite}'. "
                "Set 'stairs' for every floor, and let no step remove them."
            )
        other, end = ends[0]
        storey = {STOREY: other.data[STOREY]} if len(others) > 1 else {}
        to = ref_to({FLOOR.name: there} | storey)
        stairs.data |= {"to": to, "arrival": list(end.data[LANDING])}


def _shared_params(recipe: Recipe, given: Mapping[str, Any], project: Project) -> dict[str, Any]:
    """Without values that every floor has anyway, so that equal requests give equal levels."""
    usual = resolve(recipe, {}, project.find_file)
    varying = {*recipe.growth, *(key for section in recipe.floors for key in section.params)}
    return {
        key: value
        for key, value in recipe.checked(given, project.find_file).items()
        if (key in varying or value != usual[key]) and not (key == STOREY and recipe.has_storeys)
    }
