"""Where the player starts, and where the exit portal stands."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelmill.analysis.distances import walking_distances
from levelmill.analysis.pockets import note_pockets
from levelmill.analysis.regions import label_regions
from levelmill.layouts.prefabs.stamp import Stamp
from levelmill.model.geometry import Mask
from levelmill.model.level import Level
from levelmill.model.pieces import END_CAP


class Ends(NamedTuple):
    """The rooms that they lie in."""

    start: int = 0
    exit: int | None = None


ANY_ENDS = Ends()


def place_start_and_exit(level: Level, stamps: list[Stamp], ends: Ends) -> None:
    """The exit is the farthest portal point, or with none the farthest floor cell of a room.

    In a room of its own that has no portal point, it lies in the middle.
    """
    if not level.movement.walks:
        note_pockets(level, _standing(level, stamps))
    _place(level, stamps, ends)
    _open_squeezes(level, stamps)


def _place(level: Level, stamps: list[Stamp], ends: Ends) -> None:
    first, (x, y) = level.placements[ends.start].rect, stamps[ends.start].start
    level.start = first.x + x, first.y + y
    reached = level.passable()
    if level.movement.walks:
        steps = walking_distances(reached, level.start)
        reached = steps >= 0
    else:
        reached &= _standing(level, stamps)
    portals = [
        [placement.rect.x + x, placement.rect.y + y]
        for placement, each in zip(level.placements, stamps, strict=True)
        for x, y in each.portals
        if reached[placement.rect.y + y, placement.rect.x + x]
    ]
    level.data["portals"] = portals
    candidates = np.zeros_like(level.walkable)
    for x, y in portals:
        candidates[y, x] = (x, y) != level.start
    allowed = ends.exit is None or level.room_at == ends.exit
    candidates &= allowed
    if ends.exit not in (None, ends.start) and not candidates.any():
        level.exit = level.rooms[ends.exit or 0].center
        return
    ys, xs = np.nonzero(
        candidates if candidates.any() else _standing(level, stamps, END_CAP) & allowed
    )
    best = np.argmax(steps[ys, xs]) if level.movement.walks else _deepest(level, xs, ys)
    level.exit = int(xs[best]), int(ys[best])


def _standing(level: Level, stamps: list[Stamp], but_in: str | None = None) -> Mask:
    floor = np.zeros_like(level.walkable)
    for placement, each in zip(level.placements, stamps, strict=True):
        if each.variant.piece.kind != but_in:
            floor[placement.rect.slices] |= each.roomy
    return floor & level.walkable


def _open_squeezes(level: Level, stamps: list[Stamp]) -> None:
    """Where the way leads between two slopes, the level's cells must show it too."""
    squeezes = [
        (placement.rect.x + x, placement.rect.y + y)
        for placement, each in zip(level.placements, stamps, strict=True)
        for x, y in map(each.variant.point, each.variant.geometry.squeezes)
    ]
    if not squeezes:
        return
    regions, _ = label_regions(level.walkable)
    vital = [level.start, level.exit or level.start, *(door.cells[0] for door in level.doors)]
    if len({regions[y, x] for x, y in vital}) > 1:
        for x, y in squeezes:
            level.walkable[y, x] = True


def _deepest(level: Level, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> int:
    """In a side view: in the room behind most doors, on solid ground, and far from the start."""
    depths = np.array([room.data["depth"] for room in level.rooms])[level.room_at[ys, xs]]
    grounded = ~level.walkable[ys + 1, xs]
    apart = abs(xs - level.start[0]) + abs(ys - level.start[1])
    return int(np.lexsort((apart, grounded, depths))[-1])
