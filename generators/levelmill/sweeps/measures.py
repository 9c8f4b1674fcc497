"""The numbers that a sweep takes from a result, and that conditions name."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from numbers import Real
from typing import cast

from levelmill.analysis.statistics import branching, route_length
from levelmill.model.crowd import Crowd
from levelmill.model.level import Level
from levelmill.model.pieces import END_CAP
from levelmill.model.result import Result
from levelmill.model.run_map import RunMap
from levelmill.model.storeys import KEYS_ELSEWHERE, STOREY
from levelmill.model.tasks import TaskBoard
from levelmill.sweeps.dungeon_measures import DUNGEON_MEASURES, dungeon_measures
from levelmill.sweeps.home_measures import HOME_MEASURES, home_measures
from levelmill.sweeps.jump_measures import JUMP_MEASURES, jump_measures

TIME = "ms"
DESCRIPTIONS: dict[str, dict[str, str]] = {
    Level.type: {
        "rooms": "Rooms, without end caps",
        "loops": "Separate ways to walk in a circle",
        "dead_ends": "Rooms with one door, or ends of corridors",
        "route_length": "Steps to the exit, or to the farthest cell",
        "loot": "The value of all items",
        "items": "Items in objects",
        "objects": "Furniture, chests, traps and the like",
        "actors": "People and enemies",
        "buildings": "Buildings that can be entered",
        "doors": "Doors, those of end caps too",
        "locks": "Locks on doors",
        "width": "Cells across",
        "height": "Cells down",
        "cells": "Walkable cells",
        **DUNGEON_MEASURES,
        **HOME_MEASURES,
        **JUMP_MEASURES,
    },
    RunMap.type: {
        "nodes": "Nodes",
        "forks": "Nodes that offer a choice",
        "route_length": "Moves from the start to the end",
        "loot": "The rewards of all combats",
        "strength": "The strongest army's strength",
    },
    Crowd.type: {"actors": "People", "skins": "Different skin tones", "parts": "Different parts"},
    TaskBoard.type: {
        "tasks": "Tasks",
        "loot": "The rewards of all tasks",
        "difficulty": "The hardest task's difficulty",
    },
}
_SUMMED = (
    *("rooms", "loops", "dead_ends", "route_length", "loot", "items", "objects", "actors"),
    *("doors", "locks", "cells", "warnings"),
)
# After one of these and a dot comes a kind to count, or for `data` a key.
_FAMILIES = {
    Level.type: ("rooms", "objects", "actors", "items", "data"),
    RunMap.type: ("nodes",),
    Crowd.type: (),
    TaskBoard.type: ("tasks",),
}


def names_for(makes: str) -> list[str]:
    """The measures that every result of this type has, and its time."""
    return [*DESCRIPTIONS.get(makes, ()), "warnings", TIME]


def families_for(makes: str) -> tuple[str, ...]:
    return _FAMILIES.get(makes, ("data",))


def measure_name(name: str) -> str:
    """As a condition can write it: `Living Room` is `living_room`."""
    return re.sub(r"[^\w.]", "_", name.casefold())


def measure(result: Result) -> dict[str, float]:
    """Every measure of a result by name, with a count such as `rooms.kitchen` for each kind."""
    return {**dict(_measures(result)), "warnings": len(result.warnings)}


def measure_whole(results: Sequence[Result]) -> dict[str, float]:
    """Over a building's storeys, counts add up. Any other measure is that of storey 0."""
    if len(results) == 1:
        return measure(results[0])
    each = {level.data[STOREY]: measure(level) for level in cast(Sequence[Level], results)}
    names = dict.fromkeys(name for measures in each.values() for name in measures)
    totals = {
        name: sum(measures.get(name, 0) for measures in each.values())
        for name in names
        if name.partition(".")[0] in _SUMMED or name == f"data.{KEYS_ELSEWHERE}"
    }
    ways = each[0].get("rooms.hall", 0) + each[0].get("rooms.corridor", 0)
    is_short = each[0]["more_halls_than_bedrooms"] and ways > totals.get("rooms.bedroom", 0)
    return each[0] | totals | {"more_halls_than_bedrooms": int(is_short)}


def _measures(result: Result) -> Iterable[tuple[str, float]]:
    if isinstance(result, Level):
        return _of_level(result)
    if isinstance(result, RunMap):
        return _of_run(result)
    if isinstance(result, TaskBoard):
        return _of_board(result)
    if isinstance(result, Crowd):
        return _of_crowd(result)
    return _of_data(result.to_dict())


def _of_level(level: Level) -> Iterator[tuple[str, float]]:
    items = [item for thing in level.objects for item in thing.items]
    yield from _counts("rooms", [room.kind for room in level.rooms if room.kind != END_CAP])
    yield from branching(level)._asdict().items()
    yield "route_length", route_length(level)
    yield "loot", sum(item.value for item in items)
    yield from _counts("items", [item.name for item in items])
    yield from _counts("objects", [thing.kind for thing in level.objects])
    yield from _counts("actors", [actor.kind for actor in level.actors])
    yield "buildings", len(level.buildings)
    yield "doors", len(level.doors)
    yield "locks", len(level.locks)
    yield from zip(("width", "height"), level.size, strict=True)
    yield "cells", int(level.walkable.sum())
    yield from dungeon_measures(level)
    yield from home_measures(level)
    yield from jump_measures(level)
    yield from _of_data(level.data)


def _of_run(run: RunMap) -> Iterator[tuple[str, float]]:
    combats = [node.combat for node in run.nodes if node.combat]
    yield from _counts("nodes", [node.kind for node in run.nodes])
    yield "forks", sum(len(node.next) > 1 for node in run.nodes)
    yield "route_length", len(run.columns) - 1
    yield "loot", sum(combat.reward for combat in combats)
    yield "strength", max((combat.strength for combat in combats), default=0)


def _of_board(board: TaskBoard) -> Iterator[tuple[str, float]]:
    yield from _counts("tasks", [task.kind for task in board.tasks])
    yield "loot", sum(task.reward for task in board.tasks)
    yield "difficulty", max((task.difficulty for task in board.tasks), default=0)


def _of_crowd(crowd: Crowd) -> Iterator[tuple[str, float]]:
    yield "actors", len(crowd.actors)
    yield "skins", len({look.skin for look in crowd.actors})
    yield "parts", len({part for look in crowd.actors for part in look.parts.items()})


def _of_data(data: Mapping[str, object]) -> Iterator[tuple[str, float]]:
    for key, value in data.items():
        if isinstance(value, Real) and math.isfinite(value):
            yield measure_name(f"data.{key}"), int(float(value)) if value % 1 == 0 else float(value)
        elif isinstance(value, Sized) and not isinstance(value, str):
            yield measure_name(f"data.{key}"), len(value)


def _counts(family: str, kinds: list[str]) -> Iterable[tuple[str, float]]:
    """A dot refines a name, so an `enemy.bat` counts as an `enemy` too."""
    counts = Counter({family: len(kinds)})
    for kind, count in Counter(kinds).items():
        name = measure_name(kind)
        while name:
            counts[f"{family}.{name}"] += count
            name = name.rpartition(".")[0]
    return counts.items()
