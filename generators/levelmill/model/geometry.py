"""Points, rectangles and directions. Arrays are [y, x], points are (x, y), y grows downward."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Point: TypeAlias = tuple[int, int]
Mask: TypeAlias = NDArray[np.bool_]
IntGrid: TypeAlias = NDArray[np.int32]
Direction: TypeAlias = Literal["north", "east", "south", "west"]

DIRECTIONS: tuple[Direction, ...] = ("north", "east", "south", "west")
STEP: dict[Direction, Point] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
OPPOSITE: dict[Direction, Direction] = {
    "north": "south",
    "east": "west",
    "south": "north",
    "west": "east",
}
# The eight neighbours, clockwise from the east: sides at even indices, corners at odd ones.
RING: tuple[Point, ...] = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """One past the last column."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """One past the last row."""
        return self.y + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def center(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2

    @property
    def slices(self) -> tuple[slice, slice]:
        """Indexes a grid. What lies off the grid is left out, and never wraps around."""
        return (
            slice(max(self.y, 0), max(self.bottom, 0)),
            slice(max(self.x, 0), max(self.right, 0)),
        )

    def grown(self, cells: int) -> "Rect":
        return Rect(self.x - cells, self.y - cells, self.width + 2 * cells, self.height + 2 * cells)

    def within(self, bounds: "Rect") -> "Rect":
        """The part that lies in `bounds`, which it must overlap."""
        x, y = max(self.x, bounds.x), max(self.y, bounds.y)
        return Rect(x, y, min(self.right, bounds.right) - x, min(self.bottom, bounds.bottom) - y)

    def beside(self, side: Direction) -> "Rect":
        """The row or column of cells along the outside of this side."""
        dx, dy = STEP[side]
        if dx:
            return Rect(self.right if dx > 0 else self.x - 1, self.y, 1, self.height)
        return Rect(self.x, self.bottom if dy > 0 else self.y - 1, self.width, 1)

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.x < other.right
            and other.x < self.right
            and self.y < other.bottom
            and other.y < self.bottom
        )

    def cells(self) -> Iterator[Point]:
        return ((x, y) for y in range(self.y, self.bottom) for x in range(self.x, self.right))


def moved(point: Point, direction: Direction, cells: int = 1) -> Point:
    dx, dy = STEP[direction]
    return point[0] + dx * cells, point[1] + dy * cells


def bounds_around(rects: Sequence[Rect]) -> Rect:
    x, y = min(rect.x for rect in rects), min(rect.y for rect in rects)
    return Rect(x, y, max(r.right for r in rects) - x, max(r.bottom for r in rects) - y)


def cells_of(mask: Mask) -> list[Point]:
    """The set cells, in reading order."""
    ys, xs = np.nonzero(mask)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def bounds_of(mask: Mask) -> Rect:
    """The smallest rectangle around the set cells, of which there must be one."""
    columns, rows = np.flatnonzero(mask.any(axis=0)), np.flatnonzero(mask.any(axis=1))
    x, y = int(columns[0]), int(rows[0])
    return Rect(x, y, int(columns[-1]) - x + 1, int(rows[-1]) - y + 1)


def is_set(mask: Mask, cell: Point) -> bool:
    x, y = cell
    return 0 <= y < mask.shape[0] and 0 <= x < mask.shape[1] and bool(mask[y, x])
