"""The layouts, steps and recipes that come with levelmill.

Each is imported when it is first asked for, so that the server answers soon after it starts.
"""

import functools
import importlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from levelmill.model.generator import Layout, Step
from levelmill.recipes.recipe import Recipe

T = TypeVar("T")


class _LazyMapping(Mapping[str, T]):
    def __init__(self, loaders: Mapping[str, Callable[[], T]]) -> None:
        self._loaders = {name: functools.cache(make) for name, make in loaders.items()}

    def __getitem__(self, name: str) -> T:
        return self._loaders[name]()

    def __contains__(self, name: object) -> bool:
        return name in self._loaders

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)


def _member(module: str, name: str) -> Callable[[], Any]:
    return lambda: getattr(importlib.import_module(f"levelmill.{module}"), name)


def _plain(layout: str, *steps: str) -> Callable[[], Recipe]:
    return lambda: Recipe(layout, LAYOUTS[layout], [STEPS[step] for step in steps])


# Each is the function of that name in the module of that name.
_LAYOUTS = ("house", "city", "maze", "cave", "dungeon", "citadel", "crowd", "tasks", "run")
_FROM_SAMPLES = ("example",)
_OUTDOORS = ("wilds", "village", "world")
_SCENERY = ("furnish", "loot", "residents", "dress", "scatter")
_GAMEPLAY = ("place", "locks", "puzzles", "route", "traps", "enemies", "signs")
_EXPLORING = ("secrets", "shops", "rewards")
_SIDE_VIEW = ("side_view", "checkpoints", "coins")
_TERRAIN = ("chambers", "cave_features", "patches", "paths")
_FROM_PLANS = ("graph", "mission")

LAYOUTS: Mapping[str, Layout] = _LazyMapping(
    {n: _member(f"layouts.{n}", n) for n in (*_LAYOUTS, *_FROM_SAMPLES, *_OUTDOORS, "platformer")}
    | {n: _member("recipes.graphs", n) for n in _FROM_PLANS}
)
STEPS: Mapping[str, Step] = _LazyMapping(
    {
        n: _member(f"steps.{n}", n)
        for n in (*_SCENERY, *_GAMEPLAY, *_EXPLORING, *_TERRAIN, *_SIDE_VIEW)
    }
    | {"stamp": _member("recipes.stamping", "stamp")}
)
RECIPES: Mapping[str, Recipe] = _LazyMapping(
    {
        "townhouse": _member("recipes.townhouse", "TOWNHOUSE"),
        "crypt": _member("recipes.crypt", "CRYPT"),
        "cavern": _member("recipes.cavern", "CAVERN"),
        "wilds": _member("recipes.wilds", "WILDS"),
        "platformer": _member("recipes.platformer", "PLATFORMER"),
        "village": _plain("village", "dress"),
        "world": _plain("world", "dress"),
        "house": _plain("house", "furnish", "loot", "residents", "dress"),
        "city": _plain("city", "dress"),
        "maze": _plain("maze"),
        "cave": _plain("cave"),
        "example": _plain("example"),
        "dungeon": _plain("dungeon"),
        "citadel": _plain("citadel"),
        "graph": _plain("graph"),
        "mission": _plain("mission"),
        "station": _member("recipes.station", "STATION"),
        "depths": _member("recipes.depths", "DEPTHS"),
        "crowd": _plain("crowd"),
        "tasks": _plain("tasks"),
        "run": _plain("run"),
    }
)
