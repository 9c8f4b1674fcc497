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
from levelmill.steps.furnish.footprints import Footprint, Furnishing

Spot: TypeAlias = tuple[Footprint, int]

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


def tidy_spots(space: FloorState, query: SpotQuery, rng: Rng) -> Iterator[Spot]:
    furnishing, place = query.furnishing, query.place
    footprint = furnishing.footprint("south")
    if footprint.is_hung and place != "wall_middle":
        return _hung(space, furnishing, rng)
    if footprint.is_hung or place == "wall_middle":
        return _at_wall_middle(space, furnishing, rng)
    if place == "middle":
        return _in_middle(space, furnishing)
    if place == "rows":
        return _in_rows(space, furnishing)
    if place == "entrance":
        return _at_entrance(space, furnishing, rng)
    if place == "anywhere":
        return _drawn(footprint, space.fits(footprint), rng)
    return _at_wall(space, query, rng)


def all_spots(space: FloorState, query: SpotQuery) -> Iterator[Spot]:
    """For a required furnishing in a tight room. Only its back to the wall is still asked of it."""
    needs_wall = query.place in ("wall", "wall_middle", "corner")
    for facing in _FACING_ORDERS[0]:
        for footprint in dict.fromkeys(
            query.furnishing.footprint(facing, flip) for flip in (False, True)
        ):
            among = _backed(space, footprint) if needs_wall else -1
            for at in bitgrid.set_bits(space.fits(footprint, among, tidy=False)):
                yield footprint, at


def _at_wall(space: FloorState, query: SpotQuery, rng: Rng) -> Iterator[Spot]:
    solid, beside, cornered = space.patch.solid, query.beside, query.place == "corner"
    near_alike, options = spread(spread(query.alike)), []
    for footprint in _turns(query.furnishing, rng):
        among = _backed(space, footprint) & ~(
            near_alike and partly_in(near_alike, footprint.box.offsets)
        )
        if found := space.fits(footprint, among):
            corners = found & partly_in(solid, footprint.sides.offsets)
            if beside:
                yield from _drawn(
                    footprint, found & partly_in(beside, footprint.sides.offsets), rng
                )
            elif cornered:
                yield from _drawn(footprint, corners, rng)
            else:
                yield from _along(footprint, found, corners, rng)
                continue
            options.append((footprint, found, corners))
    for footprint, found, corners in options:
        if cornered:  # with the corners taken, the end of a row of furniture is the next best
            snug = found & partly_in(space.patch.floor & ~space.open, footprint.sides.offsets)
            yield from _drawn(footprint, snug & ~corners, rng)
        else:
            yield from _along(footprint, found, corners, rng)


def _along(footprint: Footprint, found: int, corners: int, rng: Rng) -> Iterator[Spot]:
    """In a corner or in the middle of a free stretch, either of which looks meant."""
    best = corners if corners and rng.chance(0.6) else bitgrid.innermost(found)
    yield from _drawn(footprint, best, rng)
    yield from _drawn(footprint, found & ~best, rng)


def _at_wall_middle(space: FloorState, furnishing: Furnishing, rng: Rng) -> Iterator[Spot]:
    ranked = []
    for footprint in _turns(furnishing, rng):
        if found := space.fits(footprint, _backed(space, footprint)):
            cost = _WORSE_FACING[footprint.facing] * (4 if footprint.is_hung else 1) + int(
                4 * rng.fraction()
            )
            along = abs(STEP[footprint.facing][0])
            for at in bitgrid.set_bits(found):
                ranked.append((cost + _off_centre(space, footprint, at)[along], at, footprint))
    ranked.sort(key=_rank)
    return ((footprint, at) for _, at, footprint in ranked)


def _in_middle(space: FloorState, furnishing: Furnishing) -> Iterator[Spot]:
    """At the room's centre if that is free, and else amid the widest free floor."""
    width, height = space.patch.size
    footprints = [furnishing.footprint("south"), furnishing.footprint("east")]
    if (footprints[0].width - footprints[0].height) * (width - height) < 0 and abs(
        width - height
    ) > 1:
        footprints.reverse()
    for footprint in footprints:
        if found := _with_clearance(space, footprint):
            centre = (height - footprint.height) // 2 * STRIDE + (width - footprint.width) // 2
            if found >> max(centre, 0) & 1:
                yield footprint, max(centre, 0)
            best = bitgrid.set_bits(bitgrid.innermost(found))
            for at in sorted(best, key=lambda at: sum(_off_centre(space, footprint, at))):
                yield footprint, at


def _in_rows(space: FloorState, furnishing: Furnishing) -> Iterator[Spot]:
    """On a lattice that is centred in the room, from its middle outward."""
    footprint, (width, height) = furnishing.footprint("south"), space.patch.size
    lattice = bitgrid.bits_of(
        (x, y) for x in _lattice(width, footprint.width) for y in _lattice(height, footprint.height)
    )
    found = bitgrid.set_bits(lattice & _with_clearance(space, footprint))
    for at in sorted(found, key=lambda at: _off_centre(space, footprint, at)[::-1]):
        yield footprint, at


def _at_entrance(space: FloorState, furnishing: Furnishing, rng: Rng) -> Iterator[Spot]:
    if not (doors := space.patch.front_doors):
        return
    near = spread(spread(spread(doors)))
    for footprint in _turns(furnishing, rng, low_at_south=False):
        if footprint.is_flat:
            among = partly_in(doors, footprint.back.offsets)
        else:
            among = _backed(space, footprint) & partly_in(near, footprint.box.offsets)
        yield from _drawn(footprint, space.fits(footprint, among), rng)


def _hung(space: FloorState, furnishing: Furnishing, rng: Rng) -> Iterator[Spot]:
    """Amid bare wall. Only a window is worth having where it is seen edge-on."""
    footprint = furnishing.footprint("south")
    crowded = spread(space.below_hung)
    for _ in range(_WINDOW_GAP - 1 if footprint.below_windows.bits else 0):
        crowded = spread(crowded)
    for turned in _turns(furnishing, rng) if footprint.below_windows.bits else [footprint]:
        found = space.fits(turned, ~partly_in(crowded, turned.box.offsets))
        corners = partly_in(space.patch.solid, turned.sides.offsets)
        yield from _drawn(turned, bitgrid.innermost(found & ~corners), rng)


def _turns(furnishing: Furnishing, rng: Rng, *, low_at_south: bool = True) -> list[Footprint]:
    return _in_order(furnishing, int(rng.fraction() * 2 * len(_FACING_ORDERS)), low_at_south)


@functools.lru_cache(maxsize=4096)
def _in_order(furnishing: Furnishing, draw: int, low_at_south: bool) -> list[Footprint]:
    """Something tall at the south wall would show its back and hide the room."""
    order, mirrored = divmod(draw, 2)
    footprints = (furnishing.footprint(facing, bool(mirrored)) for facing in _FACING_ORDERS[order])
    return [s for s in footprints if not (low_at_south and s.facing == "north" and s.tall.bits)]


def _backed(space: FloorState, footprint: Footprint) -> int:
    return wholly_in(space.patch.solid, footprint.back.offsets)


def _with_clearance(space: FloorState, footprint: Footprint) -> int:
    if footprint.is_flat:
        inner = space.open & ~spread(space.patch.solid)
        return space.fits(footprint, wholly_in(inner, footprint.box.offsets))
    found = space.fits(footprint)
    return found and wholly_in(space.open & ~space.rugs, footprint.ring.offsets, found)


def _lattice(length: int, side: int) -> range:
    count = max((length - 1) // (side + _AISLE), 1)
    spare = length - count * side
    gap = max(spare // (count + 1), _AISLE)
    first = max(spare - gap * (count - 1), 0) // 2
    return range(first, first + count * (side + gap), side + gap)


def _off_centre(space: FloorState, footprint: Footprint, at: int) -> tuple[int, int]:
    """In half cells, across and down."""
    (y, x), (width, height) = divmod(at, STRIDE), space.patch.size
    return abs(2 * x + footprint.width - width), abs(2 * y + footprint.height - height)


def _drawn(footprint: Footprint, positions: int, rng: Rng) -> Iterator[Spot]:
    while positions:
        at = bitgrid.random_bit(positions, rng)
        positions ^= 1 << at
        yield footprint, at


def _rank(entry: tuple[int, int, Footprint]) -> int:
    return entry[0]
