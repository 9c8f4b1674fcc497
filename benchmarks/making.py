"""The time to make each kind of level, at its usual size and at ten times that."""

import importlib.util
import os
import shutil
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

import levelmill
from benchmarks.report import Row, at_most, faster, median_of_bests, milliseconds, number, within
from levelmill import Rect
from levelmill_bridge.rooms import with_fresh_rooms

Params: TypeAlias = dict[str, Any]

_BUDGETS: tuple[tuple[str, str, Params, float | None], ...] = (
    ("house", "34×22, furnished", {"width": 34, "height": 22}, 20),
    ("house", "the same at density 1", {"width": 34, "height": 22, "furnish.density": 1}, 20),
    ("city", "128×128", {"width": 128, "height": 128}, 60),
    ("dungeon", "30 rooms", {"rooms": 30}, 30),
    ("citadel", "120×120", {"width": 120, "height": 120}, None),
    ("station", "24 rooms, 3 chained locks", {"rooms": 24, "locks.chain": 3}, 40),
    ("cave", "256×256", {"width": 256, "height": 256}, None),
    ("cavern", "90×60", {"width": 90, "height": 60}, 40),
    ("wilds", "96×64", {"width": 96, "height": 64}, None),
    ("village", "64×48", {"width": 64, "height": 48}, None),
    ("platformer", "12 rooms", {"rooms": 12}, 150),
    ("crowd", "400 people", {"count": 400}, None),
    ("run", "three acts", {}, 3),
)
# Sides grow by the root of ten, so that cells grow tenfold.
_SIZES: tuple[tuple[str, Params, Params], ...] = (
    ("house", {"width": 34, "height": 22}, {"width": 107, "height": 70}),
    ("townhouse", {}, {"width": 120, "height": 82}),
    ("city", {"width": 128, "height": 128}, {"width": 405, "height": 405}),
    ("maze", {"width": 50, "height": 50}, {"width": 158, "height": 158}),
    ("cave", {"width": 256, "height": 256}, {"width": 810, "height": 810}),
    ("cavern", {"width": 90, "height": 60}, {"width": 285, "height": 190}),
    ("wilds", {"width": 96, "height": 64}, {"width": 304, "height": 202}),
    ("village", {"width": 64, "height": 48}, {"width": 202, "height": 152}),
    ("dungeon", {"rooms": 100}, {"rooms": 1000}),
    ("citadel", {"width": 120, "height": 120}, {"width": 379, "height": 380}),
    ("station", {"rooms": 24}, {"rooms": 240}),
    ("depths", {"rooms": 12}, {"rooms": 120}),
    ("crypt", {"rooms": 24}, {"rooms": 240}),
    ("platformer", {"rooms": 12}, {"rooms": 120}),
    ("mission", {"rooms": 24}, {"rooms": 240}),
    ("crowd", {"count": 400}, {"count": 4000}),
    ("run", {"acts": 2}, {"acts": 20}),
    ("tasks", {"count": 8}, {"count": 80}),
)
_MOST_GROWTH = 13
_TINY_FLOOR = ["0:4", "1:4", "2:4", "3:4", "5:3", "6:3"]


def budgets() -> Iterator[Row]:
    for recipe, label, params, goal in _BUDGETS:
        [time] = median_of_bests(_maker(recipe, params), seeds=30)
        work = f"`{recipe}`, {label}"
        yield at_most(work, "", time, goal, " ms") if goal else Row(work, f"{number(time)} ms")
    townhouse, house = median_of_bests(_maker("townhouse", {}), _maker("house", {}), seeds=30)
    yield within("`townhouse` against `house`", townhouse, house, 2)
    for floor in (1, 9):
        makers = (_maker(recipe, {"rooms": 24, "floor": floor}) for recipe in ("crypt", "depths"))
        crypt, depths = median_of_bests(*makers, seeds=15)
        yield within(f"`crypt` against `depths`, 24 rooms, floor {floor}", crypt, depths, 2)
    yield _world_against_city()
    work = "`maze`, 250×250, against mazelib's backtracker"
    if importlib.util.find_spec("mazelib"):
        ours = _maker("maze", {"width": 250, "height": 250})
        time, theirs = median_of_bests(ours, _with_mazelib, seeds=2)
        yield faster(work, time, theirs, 15)
    else:
        yield Row(work, "not run: it needs `pip install mazelib`")


def from_an_example() -> Iterator[Row]:
    """With the sample of godot-constraint-solving too, if LEVELMILL_SAMPLES has a copy of it."""
    yield from _example_rows("its own sample", {}, None)
    tiny = Path(os.environ.get("LEVELMILL_SAMPLES", ""), "wfc/tiny_dungeon")
    if not tiny.is_dir():
        yield Row("`example`, Tiny Dungeon", "not run: it needs LEVELMILL_SAMPLES")
        return
    with TemporaryDirectory() as project:
        shutil.copytree(tiny, Path(project, tiny.name), copy_function=shutil.copyfile)
        Path(project, "project.godot").write_text("config_version=5\n", "utf-8")
        params = {"sample": f"res://{tiny.name}/sample.tscn", "walkable": _TINY_FLOOR}
        with_fresh_rooms(lambda: levelmill.generate("example", 0, params, project=project))
        yield from _example_rows("Tiny Dungeon", params, project)


def _example_rows(label: str, params: Params, project: str | None) -> Iterator[Row]:
    def time(width: int, height: int, seeds: int) -> float:
        sized = params | {"width": width, "height": height}
        make = partial(levelmill.generate, "example", params=sized, project=project)
        return mean(milliseconds(partial(make, seed)) for seed in range(seeds))

    small, large = time(64, 64, 12), time(202, 203, 3)
    yield at_most(f"`example`, {label}, 64×64", "", small, 700, " ms")
    yield within(f"`example`, {label}, 202×203 against 64×64", large, small, 15)


def _world_against_city() -> Row:
    """Each seed's 8×8 chunks are timed once, so that all their regions are planned meanwhile."""
    chunks, cities = [], []
    for seed in range(9):
        for x, y in Rect(40 * (seed % 3) - 4, 40 * (seed // 3) - 4, 8, 8).cells():
            chunks.append(milliseconds(partial(_maker("world", {"chunk": [x, y]}), seed)))
        city = _maker("city", {"width": 128, "height": 128})
        cities += [milliseconds(partial(city, 5 * seed + each)) for each in range(5)]
    return within(
        "`world`, a 32×32 chunk, against a 128×128 `city`", mean(chunks), mean(cities), 0.4
    )


def growth() -> Iterator[Row]:
    for recipe, usual, large in _SIZES:
        makers = _maker(recipe, usual), _maker(recipe, large)
        short, long = median_of_bests(*makers, seeds=5)
        little, much = (_peak_megabytes(maker) for maker in makers)
        sizes = ("×".join(f"{value:,}" for value in params.values()) for params in (usual, large))
        unit = f" (`{next(iter(usual))}`)" if len(usual) == 1 else ""
        yield Row(
            f"`{recipe}`, {' to '.join(sizes)}{unit}",
            f"{number(short)} to {number(long)} ms: **{long / short:.1f}×**; "
            f"{number(little)} to {number(much)} MB: **{much / little:.1f}×**",
            f"at most {_MOST_GROWTH}×",
            max(long / short, much / little) <= _MOST_GROWTH,
        )


def _maker(recipe: str, params: Params) -> Callable[[int], object]:
    return lambda seed: levelmill.generate(recipe, seed, params)


def _peak_megabytes(make: Callable[[int], object]) -> float:
    tracemalloc.start()
    make(0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def _with_mazelib(seed: int) -> None:
    maze = importlib.import_module("mazelib").Maze(seed)
    backtracker = importlib.import_module("mazelib.generate.BacktrackingGenerator")
    maze.generator = backtracker.BacktrackingGenerator(250, 250)
    maze.generate()
