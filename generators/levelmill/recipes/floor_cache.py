"""Keeps the last few floors that stairs asked for.

Linking a floor's stairs takes the floors above and below. With those kept, a player's walk down a
dungeon makes each floor once.
"""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from levelmill.model.files import ContentFile
from levelmill.model.pinning import cloned
from levelmill.model.result import Result
from levelmill.recipes.recipe import Recipe

_kept: deque[tuple[object, Result]] = deque(maxlen=4)


def cached_floor(
    recipe: Recipe, seed: str, values: Mapping[str, Any], make: Callable[[], Result]
) -> Result:
    """A recipe with a game's own code or files is always made anew, since those may change."""
    generators = [recipe.layout, *(named.step for named in recipe.named_steps)]
    has_files = any(isinstance(value, ContentFile) for value in values.values())
    if has_files or not all(generator.is_built_in for generator in generators):
        return make()
    key = seed, recipe.name, generators, cloned((dict(values), recipe.pins, recipe.step_ids))
    for other, floor in tuple(_kept):  # a copy, since another thread may add one
        if other == key:
            return cloned(floor)
    floor = make()
    _kept.append((key, cloned(floor)))
    return floor
