"""Keeps the last few floors that stairs asked for, each with all of its storeys.

Linking a floor's stairs takes the floors above and below, and a storey takes its whole building.
With those kept, a player's walk through a dungeon makes each level once.
"""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from levelmill.importers.sets import read_piece_set
from levelmill.model.files import ContentFile
from levelmill.model.pinning import cloned
from levelmill.model.result import Result
from levelmill.recipes.recipe import Recipe

_TABLES = (".csv", ".tsv", ".xlsx")  # they name no other file

_kept: deque[tuple[object, list[Result]]] = deque(maxlen=4)


def cached_floor(
    recipe: Recipe, seed: str, values: Mapping[str, Any], make: Callable[[], list[Result]]
) -> list[Result]:
    """A recipe with a game's own code is always made anew, since that may read anything."""
    generators = [recipe.layout, *(named.step for named in recipe.named_steps)]
    files = [_contents(key, each) for key, each in values.items() if isinstance(each, ContentFile)]
    if None in files or not all(generator.is_built_in for generator in generators):
        return make()
    key = seed, recipe.name, generators, files, cloned((dict(values), recipe.pins, recipe.step_ids))
    for other, floor in tuple(_kept):  # a copy, since another thread may add one
        if other == key:
            return cloned(floor)
    floor = make()
    _kept.append((key, cloned(floor)))
    return floor


def _contents(parameter: str, file: ContentFile) -> object:
    """What changes whenever the file or one that it names does; None if that can't be told."""
    if parameter.rpartition(".")[2] == "pieces":
        return read_piece_set(file)
    return file.read_bytes() if file.path.suffix.lower() in _TABLES else None
