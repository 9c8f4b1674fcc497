"""Converts an editor's pixel positions to cells."""

import math
from typing import Annotated, TypeAlias

from msgspec import Meta

from levelmill.model.affine import Vector
from levelmill.model.geometry import Point

_FARTHEST = 2**24
_LARGEST_PROP = 3  # in cells

# Bounded, so that no number in a damaged file overflows an array or divides by zero.
Size: TypeAlias = Annotated[int, Meta(ge=1, le=_FARTHEST)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=_FARTHEST)]
Whole: TypeAlias = Annotated[int, Meta(ge=-_FARTHEST, le=_FARTHEST)]
Pixels: TypeAlias = Annotated[float, Meta(ge=-_FARTHEST, le=_FARTHEST)]


def split_offset(pixels: tuple[float, float], cell_size: Point) -> tuple[Point, Point]:
    """The nearest whole cells, and the pixels that are left over."""
    (x, y), (width, height) = map(round, pixels), cell_size
    columns, rows = (x + width // 2) // width, (y + height // 2) // height
    return (columns, rows), (x - columns * width, y - rows * height)


def exact(pixels: Vector) -> Vector:
    """Whole numbers as ints, since a level's hash tells 8 from 8.0."""
    x, y = (round(each) if each == round(each) else round(each, 4) for each in pixels)
    return x, y


def cell_of_prop(center: Vector, size: Vector, cell_size: Point) -> Point | None:
    """The cell under its middle, unless it is too large to belong to one. All are in pixels."""
    if any(size[axis] > _LARGEST_PROP * cell_size[axis] for axis in (0, 1)):
        return None
    return math.floor(center[0] / cell_size[0]), math.floor(center[1] / cell_size[1])
