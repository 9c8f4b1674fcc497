"""Converts an editor's pixel positions to cells."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from levelmill.model.geometry import Point

_FARTHEST = 2**24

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


def overhang(tile_size: Point, cell_size: Point) -> Point:
    """How far a tile that starts at its cell's top left lies from one that is centred on it."""
    return (tile_size[0] - cell_size[0]) // 2, (tile_size[1] - cell_size[1]) // 2
