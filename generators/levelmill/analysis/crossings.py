"""The local proof of a world: a chunk is entered at the crossings on its borders.

If the world's ways are joined, every chunk keeps each group of its crossings joined, and every goal
can be reached from a crossing, then the player reaches all goals from the world's start.
"""

import numpy as np

from levelmill.analysis.goals import goals_of
from levelmill.analysis.morphology import rects_of
from levelmill.analysis.regions import label_regions, largest_region
from levelmill.model.errors import UnplayableError
from levelmill.model.geometry import IntGrid, Mask, Point
from levelmill.model.level import Level
from levelmill.model.movement import Walking, crossings_of


def mark_crossings(chunk: Level, ways: Mask) -> None:
    """Has the proof enter the chunk wherever `ways` touch its borders, and keep those joined."""
    parts, _ = label_regions(np.asarray(ways, bool))
    parts[1:-1, 1:-1] = 0
    labels = np.unique(parts[parts > 0]).tolist()
    chunk.movement = Walking(tuple(tuple(rects_of(parts == label)) for label in labels))


def crossing_cells(level: Level) -> list[Point]:
    groups = crossings_of(level.movement) or ()
    return [cell for group in groups for rect in group for cell in rect.cells()]


def check_crossings(level: Level, regions: IntGrid) -> None:
    """`regions` numbers the parts that can be walked without a key."""
    for group in crossings_of(level.movement) or ():
        cells = [cell for rect in group for cell in rect.cells()]
        for x, y in cells:
            if not (level.bounds.holds((x, y)) and regions[y, x]):
                raise UnplayableError(
                    f"The crossing at {x, y} is blocked, which would cut a way into the next "
                    "chunk. Keep it clear."
                )
            if regions[y, x] != regions[cells[0][::-1]]:
                raise UnplayableError(
                    f"No open way joins the crossings at {cells[0]} and {x, y}, which would cut a "
                    "way through the world. Keep it clear of obstacles and locks."
                )


def joined_beyond_borders(level: Level, regions: IntGrid) -> IntGrid:
    """Gives the start's number to every region with a crossing."""
    rects = [rect for group in crossings_of(level.movement) or () for rect in group]
    if not (rects and (own := regions[level.start[1], level.start[0]])):
        return regions
    entered = np.concatenate([regions[rect.slices].ravel() for rect in rects])
    return np.where(np.isin(regions, entered[entered > 0]), own, regions)


def is_solid_chunk(level: Level) -> bool:
    """Such as the middle of a lake. Nobody enters it, so there is nothing to prove."""
    return crossings_of(level.movement) == () and not (level.passable().any() or goals_of(level))


def middle_of_largest(cells: Mask) -> Point:
    """Of the largest joined part, the cell that is nearest to the grid's middle."""
    ys, xs = np.nonzero(largest_region(cells))
    index = (abs(2 * xs - cells.shape[1]) + abs(2 * ys - cells.shape[0])).argmin()
    return int(xs[index]), int(ys[index])


def free_start(chunk: Level) -> None:
    """A world's layout need not look for a start in each chunk, since its cells are given."""
    passable, (x, y) = chunk.passable(), chunk.start
    if chunk.movement.walks and chunk.bounds.holds((x, y)) and not passable[y, x]:
        if passable.any():
            chunk.start = middle_of_largest(passable)
        elif crossings_of(chunk.movement) is None:
            chunk.movement = Walking(crossings=())
