"""The proof that a level can be played, made on its final cells.

From `start`, by the level's movement, the player reaches every goal, in whatever order they open
locked doors.
"""

import copy
from collections.abc import Callable, Sequence
from itertools import product

from msgspec.structs import replace

from levelmill.analysis.building import check_storeys, search_building
from levelmill.analysis.crossings import is_solid_chunk
from levelmill.analysis.goals import Goal, goals_of, named
from levelmill.analysis.side_view import search_side_view
from levelmill.analysis.walking import search_by_doors, search_walking
from levelmill.model.errors import UnplayableError
from levelmill.model.geometry import Point, is_set
from levelmill.model.level import Level
from levelmill.model.movement import ByDoors, Movement, SideView, Walking
from levelmill.model.records import LevelObject
from levelmill.model.stairs import landing_of, stairs_of
from levelmill.model.storeys import KEYS_ELSEWHERE, STOREY, is_storey

# Each raises `goals.out_of_reach` unless the player gets to all the goals.
SEARCHES: dict[type[Movement], Callable[[Level, list[Goal]], None]] = {
    Walking: search_walking,
    ByDoors: search_by_doors,
    SideView: search_side_view,
}


def prove(level: Level | Sequence[Level]) -> None:
    """Raises UnplayableError, naming what is out of reach and why, unless the level is playable.

    A list is all the storeys of a building. A storey alone is granted the keys that others give.
    """
    if not isinstance(level, Level):
        _prove_building(level)
    elif not is_solid_chunk(level):
        _check_records(level)
        level = _with_keys_granted(_with_stairs_shut(level))
        SEARCHES[type(level.movement)](level, goals_of(level))


def prove_keys_of(storeys: Sequence[Level]) -> None:
    """For storeys that have each been proved alone."""
    search_building([_with_stairs_shut(level) for level in storeys])


def _prove_building(storeys: Sequence[Level]) -> None:
    if len(storeys) == 1 and not is_storey(storeys[0]):
        prove(storeys[0])
        return
    check_storeys(storeys)
    for level in storeys:
        try:
            prove(level)
        except UnplayableError as error:
            raise error.within(f"Storey {level.data[STOREY]}") from None
    prove_keys_of(storeys)


def _with_keys_granted(level: Level) -> Level:
    if not (keys := level.data.get(KEYS_ELSEWHERE)):
        return level
    granted, giver = copy.copy(level), LevelObject(len(level.objects), "key", level.start)
    granted.objects = [*level.objects, replace(giver, gives=list(keys))]
    return granted


def _with_stairs_shut(level: Level) -> Level:
    """Whoever steps on stairs leaves, so no way may lead over them. They stand for the exit."""
    if not (stairs := stairs_of(level)):
        return level
    shut = copy.copy(level)
    shut.objects = [replace(t, blocks=True) if t in stairs else t for t in level.objects]
    if level.exit and any(each.rect.holds(level.exit) for each in stairs):
        shut.exit = None
    passable = shut.passable()
    for each in stairs:
        if not is_set(passable, cell := landing_of(each)):
            raise UnplayableError(
                f"The landing of {named(each)}, at {cell}, {_obstacle_at(shut, cell)}."
            )
    return shut


def _check_records(level: Level) -> None:
    passable = level.passable()
    for name, cell in (("start", level.start), ("exit", level.exit)):
        if cell is not None and not (level.bounds.holds(cell) and passable[cell[1], cell[0]]):
            raise UnplayableError(f"The {name} at {cell} {_obstacle_at(level, cell)}.")
    for door in level.doors:
        if not all(level.bounds.holds(cell) for cell in door.cells):
            raise UnplayableError(f"Door {door.id} lies outside the level.")
        if door.lock is not None and not 0 <= door.lock < len(level.locks):
            raise UnplayableError(f"Door {door.id} has lock {door.lock}, which does not exist.")
    covered_by: dict[Point, LevelObject] = {}
    width, height = level.size
    for thing in level.objects:
        (x, y), (across, down) = thing.cell, thing.size
        if not (0 <= x <= width - across and 0 <= y <= height - down):
            raise UnplayableError(f"Part of {named(thing)} lies outside the level.")
        for cell in product(range(x, x + across), range(y, y + down)) if thing.blocks else ():
            if (other := covered_by.setdefault(cell, thing)) is not thing:
                raise UnplayableError(f"Both {named(other)} and {named(thing)} block {cell}.")


def _obstacle_at(level: Level, cell: Point) -> str:
    if not level.bounds.holds(cell):
        return "lies outside the level"
    for thing in level.objects:
        if thing.blocks and thing.rect.holds(cell):
            return f"is covered by {named(thing)}"
    return "is not on a walkable cell"
