"""Where a person would put a piece. Each function offers spots that fit, the best first."""

import functools
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from levelmill.content.objects import Place
from levelmill.model.geometry import STEP, Direction
from levelmill.model.rng import Rng
from levelmill.steps.furnish import bitgrid
from levelmill.steps.furnish.bitgrid import STRIDE, partly_in, spread, wholly_in
from levelmill.steps.furnish.shapes import Piece, Shape
from levelmill.steps.furnish.space import Space

Spot: TypeAlias = tuple[Shape, int]

# The view is from the south, so what faces south is seen best, and what faces north worst.
_FACING_ORDERS: tuple[tuple[Direction, ...], ...] = (
    ("south", "east", "west", "north"),
    ("south", "west", "east", "north"),
    ("south", "east", "west", "north"),
    ("south", "west", "east", "north"),
    ("east", "south", "west", "north"),
    ("west", "south", "east", "north"),
    ("east", "north", "west", "south"),
    ("north", "west", "east", "south"),
)
_WORSE_FACING: dict[Direction, int] = {"south": 0, "east": 3, "west": 3, "north": 8}
_AISLE = 2
_WINDOW_GAP = 2


class Wish(NamedTuple):
    piece: Piece
    place: Place
    friends: int = 0  # the cells of the objects that it would stand beside
    twins: int = 0  # and of those like it, from which it would keep apart


def tidy_spots(space: Space, wish: Wish, rng: Rng) -> Iterator[Spot]:
    piece, place = wish.piece, wish.place
    shape = piece.shape("south")
    if shape.is_hung and place != "wall_middle":
        return _hung(space, piece, rng)
    if shape.is_hung or place == "wall_middle":
        return _at_wall_middle(space, piece, rng)
    if place == "middle":
        return _in_middle(space, piece)
    if place == "rows":
        return _in_rows(space, piece)
    if place == "entrance":
        return _at_entrance(space, piece, rng)
    if place == "anywhere":
        return _drawn(shape, space.fits(shape), rng)
    return _at_wall(space, wish, rng)


def all_spots(space: Space, wish: Wish) -> Iterator[Spot]:
    """For a required piece in a tight room. Only its back to the wall is still asked of it."""
    needs_wall = wish.place in ("wall", "wall_middle", "corner")
    for facing in _FACING_ORDERS[0]:
        for shape in dict.fromkeys(wish.piece.shape(facing, flip) for flip in (False, True)):
            among = _backed(space, shape) if needs_wall else -1
            for at in bitgrid.places_of(space.fits(shape, among, tidy=False)):
                yield shape, at


def _at_wall(space: Space, wish: Wish, rng: Rng) -> Iterator[Spot]:
    solid, friends, cornered = space.patch.solid, wish.friends, wish.place == "corner"
    near_twins, options = spread(spread(wish.twins)), []
    for shape in _turns(wish.piece, rng):
        among = _backed(space, shape) & ~(near_twins and partly_in(near_twins, shape.box.offsets))
        if found := space.fits(shape, among):
            corners = found & partly_in(solid, shape.sides.offsets)
            if friends:
                yield from _drawn(shape, found & partly_in(friends, shape.sides.offsets), rng)
            elif cornered:
                yield from _drawn(shape, corners, rng)
            else:
                yield from _along(shape, found, corners, rng)
                continue
            options.append((shape, found, corners))
    for shape, found, corners in options:
        if cornered:  # with the corners taken, the end of a row of furniture is the next best
            snug = found & partly_in(space.patch.floor & ~space.open, shape.sides.offsets)
            yield from _drawn(shape, snug & ~corners, rng)
        else:
            yield from _along(shape, found, corners, rng)


def _along(shape: Shape, found: int, corners: int, rng: Rng) -> Iterator[Spot]:
    """In a corner or in the middle of a free stretch, either of which looks meant."""
    best = corners if corners and rng.chance(0.6) else bitgrid.innermost(found)
    yield from _drawn(shape, best, rng)
    yield from _drawn(shape, found & ~best, rng)


def _at_wall_middle(space: Space, piece: Piece, rng: Rng) -> Iterator[Spot]:
    ranked = []
    for shape in _turns(piece, rng):
        if found := space.fits(shape, _backed(space, shape)):
            cost = _WORSE_FACING[shape.facing] * (4 if shape.is_hung else 1) + int(
                4 * rng.fraction()
            )
            along = abs(STEP[shape.facing][0])
            for at in bitgrid.places_of(found):
                ranked.append((cost + _off_centre(space, shape, at)[along], at, shape))
    ranked.sort(key=_rank)
    return ((shape, at) for _, at, shape in ranked)


def _in_middle(space: Space, piece: Piece) -> Iterator[Spot]:
    """At the room's centre if that is free, and else amid the widest free floor."""
    width, height = space.patch.size
    shapes = [piece.shape("south"), piece.shape("east")]
    if (shapes[0].width - shapes[0].height) * (width - height) < 0 and abs(width - height) > 1:
        shapes.reverse()
    for shape in shapes:
        if found := _with_room_round(space, shape):
            centre = (height - shape.height) // 2 * STRIDE + (width - shape.width) // 2
            if found >> max(centre, 0) & 1:
                yield shape, max(centre, 0)
            best = bitgrid.places_of(bitgrid.innermost(found))
            for at in sorted(best, key=lambda at: sum(_off_centre(space, shape, at))):
                yield shape, at


def _in_rows(space: Space, piece: Piece) -> Iterator[Spot]:
    """On a lattice that is centred in the room, from its middle outward."""
    shape, (width, height) = piece.shape("south"), space.patch.size
    lattice = bitgrid.bits_of(
        (x, y) for x in _lattice(width, shape.width) for y in _lattice(height, shape.height)
    )
    found = bitgrid.places_of(lattice & _with_room_round(space, shape))
    for at in sorted(found, key=lambda at: _off_centre(space, shape, at)[::-1]):
        yield shape, at


def _at_entrance(space: Space, piece: Piece, rng: Rng) -> Iterator[Spot]:
    if not (doors := space.patch.front_doors):
        return
    near = spread(spread(spread(doors)))
    for shape in _turns(piece, rng, low_at_south=False):
        if shape.is_flat:
            among = partly_in(doors, shape.back.offsets)
        else:
            among = _backed(space, shape) & partly_in(near, shape.box.offsets)
        yield from _drawn(shape, space.fits(shape, among), rng)


def _hung(space: Space, piece: Piece, rng: Rng) -> Iterator[Spot]:
    """Amid bare wall. Only a window is worth having where it is seen edge-on."""
    shape = piece.shape("south")
    crowded = spread(space.below_hung)
    for _ in range(_WINDOW_GAP - 1 if shape.below_windows.bits else 0):
        crowded = spread(crowded)
    for turned in _turns(piece, rng) if shape.below_windows.bits else [shape]:
        found = space.fits(turned, ~partly_in(crowded, turned.box.offsets))
        corners = partly_in(space.patch.solid, turned.sides.offsets)
        yield from _drawn(turned, bitgrid.innermost(found & ~corners), rng)


def _turns(piece: Piece, rng: Rng, *, low_at_south: bool = True) -> list[Shape]:
    return _in_order(piece, int(rng.fraction() * 2 * len(_FACING_ORDERS)), low_at_south)


@functools.lru_cache(maxsize=4096)
def _in_order(piece: Piece, draw: int, low_at_south: bool) -> list[Shape]:
    """Something tall at the south wall would show its back and hide the room."""
    order, mirrored = divmod(draw, 2)
    shapes = (piece.shape(facing, bool(mirrored)) for facing in _FACING_ORDERS[order])
    return [s for s in shapes if not (low_at_south and s.facing == "north" and s.tall.bits)]


def _backed(space: Space, shape: Shape) -> int:
    return wholly_in(space.patch.solid, shape.back.offsets)


def _with_room_round(space: Space, shape: Shape) -> int:
    if shape.is_flat:
        inner = space.open & ~spread(space.patch.solid)
        return space.fits(shape, wholly_in(inner, shape.box.offsets))
    found = space.fits(shape)
    return found and wholly_in(space.open & ~space.rugs, shape.ring.offsets, found)


def _lattice(length: int, side: int) -> range:
    count = max((length - 1) // (side + _AISLE), 1)
    spare = length - count * side
    gap = max(spare // (count + 1), _AISLE)
    first = max(spare - gap * (count - 1), 0) // 2
    return range(first, first + count * (side + gap), side + gap)


def _off_centre(space: Space, shape: Shape, at: int) -> tuple[int, int]:
    """In half cells, across and down."""
    (y, x), (width, height) = divmod(at, STRIDE), space.patch.size
    return abs(2 * x + shape.width - width), abs(2 * y + shape.height - height)


def _drawn(shape: Shape, positions: int, rng: Rng) -> Iterator[Spot]:
    while positions:
        at = bitgrid.any_place(positions, rng)
        positions ^= 1 << at
        yield shape, at


def _rank(entry: tuple[int, int, Shape]) -> int:
    return entry[0]
