"""A terrain of the TileSet, and the two usual ways to make one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .canvas import Canvas
from .shapes import ALL_ROUND, BLOB_PATTERNS, Pattern, is_straight

# A picture and its weight among the others of its pattern.
Variant = tuple[Canvas, float]


@dataclass(frozen=True)
class Tile:
    picture: Canvas
    pattern: Pattern
    weight: float = 1


@dataclass(frozen=True)
class Terrain:
    name: str
    tiles: Sequence[Tile]
    background: str | None = None
    solid: bool = False
    sides_only: bool = False
    # For one that is not solid: its collision polygon, in pixels from the tile's middle.
    polygon: tuple[int, ...] = ()
    one_way: bool = False


def flat(name: str, variants: Sequence[Variant]) -> Terrain:
    """A floor that looks the same whatever lies beside it."""
    return Terrain(name, [Tile(picture, ALL_ROUND, weight) for picture, weight in variants])


def blob(draw: Callable[[Pattern, int], Canvas], middles: Sequence[Variant] = ()) -> list[Tile]:
    """All 47 patterns from `draw(pattern, variant)`; `middles` stand in for the all-round one."""
    tiles = [
        Tile(draw(pattern, variant), pattern)
        for pattern in BLOB_PATTERNS
        if not (middles and pattern == ALL_ROUND)
        for variant in range(3 if is_straight(pattern) else 1)
    ]
    return tiles + [Tile(picture, ALL_ROUND, weight) for picture, weight in middles]
