"""Helpers on a piece's outline, shared by text pictures and drawings."""

import numpy as np

from levelmill.analysis.morphology import grown, shifted
from levelmill.analysis.regions import label_regions, largest_region
from levelmill.model.geometry import DIRECTIONS, OPPOSITE, STEP, Direction, Mask, Rect
from levelmill.model.layer import Layer
from levelmill.model.pieces import Piece

NO_DOOR = "it has no door."
DOORS_OFF_OUTLINE = "its doors were found, but they lie off its outline."
THICKEST_WALL = 4  # a door is dug through no more
_HALF_A_DOORWAY = 3


class UnusableError(Exception):
    """Why one piece can't be used. It is reported and skipped, and its set goes on without it."""


def moved_rect(rect: Rect, direction: Direction, cells: int = 1) -> Rect:
    dx, dy = STEP[direction]
    return rect._replace(x=rect.x + dx * cells, y=rect.y + dy * cells)


def covers(mask: Mask, rect: Rect) -> bool:
    return int(mask[rect.slices].sum()) == rect.area


def without_holes(occupied: Mask) -> Mask:
    # Region 1 is the outside, which reading order meets first.
    filled: Mask = label_regions(~np.pad(occupied, 1))[0][1:-1, 1:-1] != 1
    return filled


def beside(mask: Mask) -> Mask:
    """The cells that share a side with a set one."""
    touching: Mask = np.logical_or.reduce([shifted(mask, *step) for step in STEP.values()])
    return touching


def rim_of(occupied: Mask) -> Mask:
    """The cells that share a side with the outside."""
    return occupied & beside(~np.pad(without_holes(occupied), 1))[1:-1, 1:-1]


def between(mask: Mask, axis: int) -> Mask:
    """The cells from the first set one to the last, along this axis."""
    seen = np.logical_or.accumulate
    within: Mask = seen(mask, axis) & np.flip(seen(np.flip(mask, axis), axis), axis)
    return within


def joined_to(seeds: Mask, cells: Mask) -> Mask:
    """A flood fill from all the seeds."""
    regions, _ = label_regions(seeds | cells)
    return np.isin(regions, regions[seeds])


def enclosed_floor(occupied: Mask, walkable: Mask) -> Mask:
    """The largest stretch of floor that reaches the outline only through doorways, if at all."""
    floors = []
    for closing in range(_HALF_A_DOORWAY + 1):
        wide = walkable & ~grown(occupied & ~walkable, closing)
        outside = grown(joined_to(wide & rim_of(occupied), wide), closing)
        floors.append(largest_region(walkable & ~outside))
    return next(each for each in floors if 2 * each.sum() >= floors[-1].sum())


def jambs_of(door: Rect, facing: Direction) -> tuple[Rect, Rect]:
    if facing in ("north", "south"):
        return door.beside("west"), door.beside("east")
    return door.beside("north"), door.beside("south")


def outward_facings(rect: Rect, occupied: Mask, walkable: Mask) -> list[Direction]:
    """The sides of the outline that a door on these cells could be in; the likeliest ones only."""
    sides = [
        side
        for side in DIRECTIONS
        if (rect.height if side in ("north", "south") else rect.width) == 1
        and covers(occupied, rect)
        and not occupied[moved_rect(rect, side).slices].any()
    ]
    onto_floor = [side for side in sides if walkable[moved_rect(rect, OPPOSITE[side]).slices].any()]
    return onto_floor or sides


def floor_and_walls(
    occupied: Mask, walkable: Mask, wall: str = "wall", floor: str = "floor"
) -> dict[str, Layer]:
    """The ground goes on under the walls, where a door may be opened."""
    height, width = occupied.shape
    ground, walls = Layer(width, height), Layer(width, height)
    ground.paint(occupied, floor)
    walls.paint(occupied & ~walkable, wall)
    return {"ground": ground, "walls": walls}


def check_usable(piece: Piece) -> None:
    if not piece.connectors:
        raise UnusableError(NO_DOOR)
    if not piece.walkable.any():
        raise UnusableError("it has no floor: every cell is solid.")
