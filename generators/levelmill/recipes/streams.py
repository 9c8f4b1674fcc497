"""How a request's `keyed_by` parameters key its random streams. Seeds depend on every label."""

from collections.abc import Mapping
from typing import Any

import msgspec

from levelmill.model.rng import Rng
from levelmill.recipes.floors import FLOOR
from levelmill.recipes.parameters import shown
from levelmill.recipes.recipe import Recipe


def streams_of(recipe: Recipe, seed: str, keys: Mapping[str, Any]) -> tuple[Rng, tuple[str, ...]]:
    """The stream that all others derive from, and the further labels of the steps' streams.

    A floor has a layout of its own, so it keys both. A layout's key adds no label at its default,
    so that a layout can gain one and keep its seeds.
    """
    rng, labels = Rng(seed), list[str]()
    for name, value in sorted(keys.items()):
        if recipe.has_floors and name == FLOOR.name:
            rng = rng.derive(name, value)
        elif shown(value) != shown(recipe.declared[name].default):
            labels += [name, msgspec.json.encode(shown(value), order="sorted").decode()]
    return rng, tuple(labels)
