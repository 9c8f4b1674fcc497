"""The coarse grid of regions, and which of their borders a road crosses."""

from itertools import product

from levelmill.model.geometry import DIRECTIONS, Direction, Point, Rect, moved
from levelmill.model.rng import Rng

SIDE = 96
MARGIN = 16  # of its neighbours' land that a region is planned with, so that shapes run on
CORE = Rect(MARGIN, MARGIN, SIDE, SIDE)
BLOCK = 16  # no object lies across a multiple of this, so chunks of such sizes cut none
START, FIRST_VILLAGE = (6, 6), (21, 21)  # in the world's cells
_CORNER = -32  # of region (0, 0), which so lies around the start
_LOOP_CHANCE = 0.35


def window_of(region: Point) -> Rect:
    """Its cells in the world, with the margin."""
    x, y = (_CORNER + SIDE * index for index in region)
    return Rect(x, y, SIDE, SIDE).grown(MARGIN)


def regions_under(area: Rect) -> list[Point]:
    columns, rows = (
        range((first - _CORNER) // SIDE, (end - 1 - _CORNER) // SIDE + 1)
        for first, end in ((area.x, area.right), (area.y, area.bottom))
    )
    return [(x, y) for y, x in product(rows, columns)]


def border_stream(rng: Rng, region: Point, side: Direction) -> Rng:
    """The same from both sides."""
    first, second = sorted((region, moved(region, side)))
    return rng.derive("border", *first, *second)


def sides_with_roads(rng: Rng, region: Point) -> list[Direction]:
    """Each region has a road to one that is nearer the start, which makes a spanning tree."""
    return [
        side
        for side in DIRECTIONS
        if _parent(rng, region) == (beyond := moved(region, side))
        or _parent(rng, beyond) == region
        or border_stream(rng, region, side).derive("loop").chance(_LOOP_CHANCE)
    ]


def _parent(rng: Rng, region: Point) -> Point | None:
    x, y = region
    nearer = [(x - (1 if x > 0 else -1), y)] * bool(x) + [(x, y - (1 if y > 0 else -1))] * bool(y)
    return rng.derive("parent", x, y).choice(nearer) if nearer else None
