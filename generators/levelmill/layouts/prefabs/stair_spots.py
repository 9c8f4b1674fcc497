"""Where in a painted room the stairs to another storey can stand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from levelmill.analysis.morphology import grown, rect_fits, shifted
from levelmill.analysis.regions import region_of
from levelmill.analysis.width import can_walk_around
from levelmill.model.geometry import (
    DIRECTIONS,
    OPPOSITE,
    Direction,
    Mask,
    Point,
    Rect,
    bounds_around,
    cells_of,
    is_set,
)
from levelmill.model.level import Level
from levelmill.model.omissions import is_idle
from levelmill.model.pinning import remove_objects
from levelmill.model.records import LevelObject, Slot
from levelmill.model.stairs import ENEMY_DISTANCE, stairs_of
from levelmill.model.storeys import StairShape, Stairway

# What a spot costs. Only their sizes against each other matter.
_NO_WALL, _ORNAMENT, _SLOT, _TIGHT_LANDING, _LATER_ROOM = 2, 2, 1, 3, 8


class StairSpot(NamedTuple):
    cost: int
    stairway: Stairway


def stair_spots(
    level: Level, rooms: Sequence[int], shape: StairShape, ends: list[Point], *, is_lower: bool
) -> dict[Direction, StairSpot]:
    """The best for each way that they can face. They keep off `ends`, but displace ornaments."""
    best: dict[Direction, StairSpot] = {}
    free, stand = _floors(level, ends, shape.width) if rooms else (level.walkable, level.walkable)
    records: list[LevelObject | Slot] = [*level.objects, *level.slots]
    for rank, room in enumerate(rooms):
        window = level.rooms[room].bounds
        own = level.room_at[window.slices] == room
        for foot in (foot for foot in DIRECTIONS if foot not in best):
            box = Rect(0, 0, *shape.size(foot))
            side = Stairway(shape.kind, box, foot).side(is_lower=is_lower)
            landing = _landing(box, side)
            fits = rect_fits(free[window.slices] & own, *box[2:])
            fits &= shifted(rect_fits(stand[window.slices] & own, *landing[2:]), *landing[:2])
            rects = (box._replace(x=window.x + x, y=window.y + y) for x, y in cells_of(fits))
            things = [each for each in records if each.room == room]
            for cost, rect in sorted((_cost(level, things, rect, side), rect) for rect in rects):
                if _cuts_no_way(level, rect, side, shape.width):
                    best[foot] = StairSpot(
                        cost + _LATER_ROOM * rank, Stairway(shape.kind, rect, foot)
                    )
                    break
    return best


def add_stairs(level: Level, stairway: Stairway, to_storey: int, *, is_lower: bool) -> None:
    in_the_way = _displaced(level, stairway.rect, stairway.side(is_lower=is_lower))
    remove_objects(level, {thing.id for thing in in_the_way})
    stairway.add_to(level, to_storey, is_lower=is_lower)


def _floors(level: Level, ends: list[Point], width: int) -> tuple[Mask, Mask]:
    """The cells that stairs may cover, and those on which one may arrive."""
    stand = region_of(level.walkable, level.start)
    kept = np.zeros_like(stand)
    for x, y in [*ends, *(cell for door in level.doors for cell in door.cells)]:
        kept[y, x] = True
    for thing in level.objects:
        if not is_idle(thing):
            kept[thing.rect.slices], stand[thing.rect.slices] = True, False
    free = stand & ~grown(kept, width)
    for actor in level.actors:
        near = Rect(*actor.cell, 1, 1).grown(ENEMY_DISTANCE - 1).slices
        free[near] = stand[near] = False
    return free, stand


def _landing(rect: Rect, side: Direction) -> Rect:
    """A square, so that whoever fits on the stairs can stand before them."""
    rows = [rect.beside(side)]
    while len(rows) < rows[0].area:
        rows.append(rows[-1].beside(side))
    return bounds_around(rows)


def _displaced(level: Level, rect: Rect, side: Direction) -> list[LevelObject]:
    landing = _landing(rect, side)
    return [t for t in level.objects if t.rect.overlaps(rect) or t.rect.overlaps(landing)]


def _cost(level: Level, things: Sequence[LevelObject | Slot], rect: Rect, side: Direction) -> int:
    def is_open(cells: Rect) -> bool:
        return bool(level.walkable[cells.slices].any())

    landing, back = _landing(rect, side), rect.beside(OPPOSITE[side])
    flanks = (rect.beside(each) for each in DIRECTIONS if each not in (side, OPPOSITE[side]))
    covered = [t for t in things if t.rect.overlaps(rect) or t.rect.overlaps(landing)]
    return (
        _NO_WALL * (all(map(is_open, flanks)) + is_open(back))
        + _TIGHT_LANDING * (not is_open(landing.beside(side)))
        + sum(_ORNAMENT if isinstance(each, LevelObject) else _SLOT for each in covered)
    )


def _cuts_no_way(level: Level, rect: Rect, side: Direction, width: int) -> bool:
    """Also, its landing must join the rest of the room."""
    free = level.passable()
    for thing in _displaced(level, rect, side):
        free[thing.rect.slices] = level.walkable[thing.rect.slices]
    around = free.copy()
    for stairs in stairs_of(level):
        around[stairs.rect.slices] = False
    if not all(can_walk_around(level, around, rect, each) for each in {1, width}):
        return False
    return is_set(region_of(free, level.start), rect.beside(side)[:2])
