"""Where a person would put a furnishing. Each function offers spots that fit, the best first."""

import functools
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from levelmill.content.objects import Place
from levelmill.model.geometry import STEP, Direction
from levelmill.model.rng import Rng
from levelmill.steps.furnish import bitgrid
from levelmill.steps.furnish.bitgrid import STRIDE, partly_in, spread, wholly_in
from levelmill.steps.furnish.floor_state import FloorState
from levelmill.steps.furnish.stencils import Furnishing, Stencil

Spot: TypeAlias = tuple[Stencil, int]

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


class SpotQuery(NamedTuple):
    furnishing: Furnishing
    place: Place
    beside: int = 0  # the cells of the objects that it would stand beside
    alike: int = 0  # and of those like it, from which it would keep apart


def tidy_spots(state: FloorState, query: SpotQuery, rng: Rng) -> Iterator[Spot]:
    furnishing, place = query.furnishing, query.place
    stencil = furnishing.stencil("south")
    if stencil.is_hung and place != "wall_middle":
        return _hung(state, furnishing, rng)
    if stencil.is_hung or place == "wall_middle":
        return _at_wall_middle(state, furnishing, rng)
    if place == "middle":
        return _in_middle(state, furnishing)
    if place == "rows":
        return _in_rows(state, furnishing)
    if place == "entrance":
        return _at_entrance(state, furnishing, rng)
    if place == "anywhere":
        return _drawn(stencil, state.fits(stencil), rng)
    return _at_wall(state, query, rng)


def all_spots(state: FloorState, query: SpotQuery) -> Iterator[Spot]:
    """For a required furnishing in a tight room. Only its back to the wall is still asked of it."""
    needs_wall = query.place in ("wall", "wall_middle", "corner")
    for facing in _FACING_ORDERS[0]:
        for stencil in dict.fromkeys(
            query.furnishing.stencil(facing, flip) for flip in (False, True)
        ):
            among = _backed(state, stencil) if needs_wall else -1
            for at in bitgrid.set_bits(state.fits(stencil, among, tidy=False)):
                yield stencil, at


def _at_wall(state: FloorState, query: SpotQuery, rng: Rng) -> Iterator[Spot]:
    solid, beside, cornered = state.patch.solid, query.beside, query.place == "corner"
    near_alike, options = spread(spread(query.alike)), []
    for stencil in _turns(query.furnishing, rng):
        among = _backed(state, stencil) & ~(
            near_alike and partly_in(near_alike, stencil.box.offsets)
        )
        if found := state.fits(stencil, among):
            corners = found & partly_in(solid, stencil.sides.offsets)
            if beside:
                yield from _drawn(stencil, found & partly_in(beside, stencil.sides.offsets), rng)
            elif cornered:
                yield from _drawn(stencil, corners, rng)
            else:
                yield from _along(stencil, found, corners, rng)
                continue
            options.append((stencil, found, corners))
    for stencil, found, corners in options:
        if cornered:  # with the corners taken, the end of a row of furniture is the next best
            snug = found & partly_in(state.patch.floor & ~state.open, stencil.sides.offsets)
            yield from _drawn(stencil, snug & ~corners, rng)
        else:
            yield from _along(stencil, found, corners, rng)


def _along(stencil: Stencil, found: int, corners: int, rng: Rng) -> Iterator[Spot]:
    """In a corner or in the middle of a free stretch, either of which looks meant."""
    best = corners if corners and rng.chance(0.6) else bitgrid.innermost(found)
    yield from _drawn(stencil, best, rng)
    yield from _drawn(stencil, found & ~best, rng)


def _at_wall_middle(state: FloorState, furnishing: Furnishing, rng: Rng) -> Iterator[Spot]:
    ranked = []
    for stencil in _turns(furnishing, rng):
        if found := state.fits(stencil, _backed(state, stencil)):
            cost = _WORSE_FACING[stencil.facing] * (4 if stencil.is_hung else 1) + int(
                4 * rng.fraction()
            )
            along = abs(STEP[stencil.facing][0])
            for at in bitgrid.set_bits(found):
                ranked.append((cost + _off_centre(state, stencil, at)[along], at, stencil))
    ranked.sort(key=_rank)
    return ((stencil, at) for _, at, stencil in ranked)


def _in_middle(state: FloorState, furnishing: Furnishing) -> Iterator[Spot]:
    """At the room's centre if that is free, and else amid the widest free floor."""
    width, height = state.patch.size
    stencils = [furnishing.stencil("south"), furnishing.stencil("east")]
    if (stencils[0].width - stencils[0].height) * (width - height) < 0 and abs(width - height) > 1:
        stencils.reverse()
    for stencil in stencils:
        if found := _with_clearance(state, stencil):
            centre = (height - stencil.height) // 2 * STRIDE + (width - stencil.width) // 2
            if found >> max(centre, 0) & 1:
                yield stencil, max(centre, 0)
            best = bitgrid.set_bits(bitgrid.innermost(found))
            for at in sorted(best, key=lambda at: sum(_off_centre(state, stencil, at))):
                yield stencil, at


def _in_rows(state: FloorState, furnishing: Furnishing) -> Iterator[Spot]:
    """On a lattice that is centred in the room, from its middle outward."""
    stencil, (width, height) = furnishing.stencil("south"), state.patch.size
    lattice = bitgrid.bits_of(
        (x, y) for x in _lattice(width, stencil.width) for y in _lattice(height, stencil.height)
    )
    found = bitgrid.set_bits(lattice & _with_clearance(state, stencil))
    for at in sorted(found, key=lambda at: _off_centre(state, stencil, at)[::-1]):
        yield stencil, at


def _at_entrance(state: FloorState, furnishing: Furnishing, rng: Rng) -> Iterator[Spot]:
    if not (doors := state.patch.front_doors):
        return
    near = spread(spread(spread(doors)))
    for stencil in _turns(furnishing, rng, low_at_south=False):
        if stencil.is_flat:
            among = partly_in(doors, stencil.back.offsets)
        else:
            among = _backed(state, stencil) & partly_in(near, stencil.box.offsets)
        yield from _drawn(stencil, state.fits(stencil, among), rng)


def _hung(state: FloorState, furnishing: Furnishing, rng: Rng) -> Iterator[Spot]:
    """Amid bare wall. Only a window is worth having where it is seen edge-on."""
    stencil = furnishing.stencil("south")
    crowded = spread(state.below_hung)
    for _ in range(_WINDOW_GAP - 1 if stencil.below_windows.bits else 0):
        crowded = spread(crowded)
    for turned in _turns(furnishing, rng) if stencil.below_windows.bits else [stencil]:
        found = state.fits(turned, ~partly_in(crowded, turned.box.offsets))
        corners = partly_in(state.patch.solid, turned.sides.offsets)
        yield from _drawn(turned, bitgrid.innermost(found & ~corners), rng)


def _turns(furnishing: Furnishing, rng: Rng, *, low_at_south: bool = True) -> list[Stencil]:
    return _in_order(furnishing, int(rng.fraction() * 2 * len(_FACING_ORDERS)), low_at_south)


@functools.lru_cache(maxsize=4096)
def _in_order(furnishing: Furnishing, draw: int, low_at_south: bool) -> list[Stencil]:
    """Something tall at the south wall would show its back and hide the room."""
    order, mirrored = divmod(draw, 2)
    stencils = (furnishing.stencil(facing, bool(mirrored)) for facing in _FACING_ORDERS[order])
    return [s for s in stencils if not (low_at_south and s.facing == "north" and s.tall.bits)]


def _backed(state: FloorState, stencil: Stencil) -> int:
    return wholly_in(state.patch.solid, stencil.back.offsets)


def _with_clearance(state: FloorState, stencil: Stencil) -> int:
    if stencil.is_flat:
        inner = state.open & ~spread(state.patch.solid)
        return state.fits(stencil, wholly_in(inner, stencil.box.offsets))
    found = state.fits(stencil)
    return found and wholly_in(state.open & ~state.rugs, stencil.ring.offsets, found)


def _lattice(length: int, side: int) -> range:
    count = max((length - 1) // (side + _AISLE), 1)
    spare = length - count * side
    gap = max(spare // (count + 1), _AISLE)
    first = max(spare - gap * (count - 1), 0) // 2
    return range(first, first + count * (side + gap), side + gap)


def _off_centre(state: FloorState, stencil: Stencil, at: int) -> tuple[int, int]:
    """In half cells, across and down."""
    (y, x), (width, height) = divmod(at, STRIDE), state.patch.size
    return abs(2 * x + stencil.width - width), abs(2 * y + stencil.height - height)


def _drawn(stencil: Stencil, positions: int, rng: Rng) -> Iterator[Spot]:
    while positions:
        at = bitgrid.random_bit(positions, rng)
        positions ^= 1 << at
        yield stencil, at


def _rank(entry: tuple[int, int, Stencil]) -> int:
    return entry[0]
