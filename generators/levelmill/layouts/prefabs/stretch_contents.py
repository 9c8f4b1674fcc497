"""Moves what a piece holds to its place in the stretched piece. Nothing changes its size.

Things that touch, such as a table and its chairs, move as one group. A group by a wall stays by it,
and one that would bar the way to a player as wide as a door is nudged aside.
"""

from dataclasses import replace
from typing import TypeAlias

import numpy as np

from levelmill.analysis.morphology import shifted, square_fits, squares_at
from levelmill.analysis.regions import label_regions
from levelmill.layouts.prefabs.clearance import landings, widest_part
from levelmill.layouts.prefabs.piece_geometry import PieceGeometry, passage_of
from levelmill.layouts.prefabs.stretch_axis import AxisStretch
from levelmill.model.geometry import STEP, Mask, Point, Rect, bounds_around, is_set
from levelmill.model.pieces import ANYWHERE, END_CAP, Piece, PieceObject, PieceSet, PieceSlot

Thing: TypeAlias = PieceObject | PieceSlot


def with_contents(
    bare: Piece,
    geometry: PieceGeometry,
    drawn: Piece,
    drawn_geometry: PieceGeometry,
    across: AxisStretch,
    down: AxisStretch,
    rules: PieceSet,
) -> Piece:
    mover = _Mover(drawn, drawn_geometry, across, down)
    room = _Room(bare, geometry, rules.min_door_width)
    things: list[Thing] = [*drawn.objects, *drawn.slots]
    frame = Rect(0, 0, *drawn.size)
    inside = [n for n, each in enumerate(things) if bounds_around([frame, each.rect]) == frame]
    on_floor = [n for n in inside if drawn.walkable[things[n].rect.slices].all()]
    placed = {n: mover.on_wall(things[n]) for n in inside if n not in on_floor}
    doorways, drawn_doorways = _doorways(bare, geometry), _doorways(drawn, drawn_geometry)
    for n in list(placed):  # a door that has moved must not take what hung beside it
        if doorways[placed[n].rect.slices].any() > drawn_doorways[things[n].rect.slices].any():
            del placed[n]
    grouped = [n for n in on_floor if isinstance(things[n], PieceSlot) or _blocks(things[n])]
    queue = _groups(things, grouped, drawn.walkable)
    # What stands free looks natural in more places, so it comes later and gives way.
    queue.sort(key=lambda group: mover.offset([things[n] for n in group])[1] == (0, 0))
    queue += [[n] for n in on_floor if n not in grouped]
    while queue:
        group = queue.pop(0)
        members = [things[n] for n in group]
        # Only for a chest is it worth moving things apart, to let a wide player up to it.
        wanted = [each for each in members if rules.min_door_width == 1 or each[0] == "chest"]
        if moved := room.add(members, *mover.offset(members), mover.is_reached(wanted)):
            placed |= zip(group, moved, strict=True)
        elif len(group) > 1:
            queue[:0] = [[n] for n in group]
    kept = [placed[n] for n in sorted(placed)]
    return replace(
        bare,
        objects=tuple(each for each in kept if isinstance(each, PieceObject)),
        slots=tuple(each for each in kept if isinstance(each, PieceSlot)),
        start=drawn.start and room.add_mark(mover.middle(drawn.start)),
        portals=tuple(
            room.add_mark(mover.middle(cell))
            for cell in drawn.portals
            if is_set(drawn_geometry.standing, cell)
        ),
        spawn_areas=tuple(map(mover.stretched, drawn.spawn_areas)),
        left_out=tuple(things[n] for n in inside if n not in placed),
    )


def _doorways(piece: Piece, geometry: PieceGeometry) -> Mask:
    mask = np.zeros_like(piece.occupied)
    for connector, passages in zip(piece.connectors, geometry.passages, strict=True):
        for x, y in passage_of(connector, passages) if connector.origin != ANYWHERE else ():
            mask[y, x] = True
    return mask


def _blocks(thing: Thing) -> bool:
    return isinstance(thing, PieceObject) and thing.blocks


def _cover(things: list[Thing], like: Mask) -> Mask:
    mask = np.zeros_like(like)
    for thing in things:
        mask[thing.rect.slices] = True
    return mask


def _beside(mask: Mask) -> Mask:
    near: Mask = np.logical_or.reduce([mask, *(shifted(mask, *step) for step in STEP.values())])
    return near


def _groups(things: list[Thing], indices: list[int], like: Mask) -> list[list[int]]:
    """The largest first."""
    labels, _ = label_regions(_cover([things[n] for n in indices], like))
    groups: dict[int, list[int]] = {}
    for index in indices:
        x, y, _, _ = things[index].rect
        groups.setdefault(int(labels[y, x]), []).append(index)
    return sorted(groups.values(), key=lambda group: -sum(things[n].rect.area for n in group))


class _Mover:
    """Where things belong in the stretched piece, if nothing is in the way."""

    def __init__(
        self, drawn: Piece, geometry: PieceGeometry, across: AxisStretch, down: AxisStretch
    ) -> None:
        self._drawn, self._axes = drawn, (across, down)
        self._in_reach = _beside(geometry.standing)

    def stretched(self, rect: Rect) -> Rect:
        (x, width), (y, height) = (self._axes[n].span(rect[n], rect[n + 2]) for n in (0, 1))
        return Rect(x, y, width, height)

    def middle(self, cell: Point) -> Point:
        return self._aligned(Rect(*cell, 1, 1), (0, 0))

    def is_reached(self, things: list[Thing]) -> bool:
        return any(self._in_reach[thing.rect.slices].any() for thing in things)

    def on_wall(self, thing: Thing) -> Thing:
        """On the wall's face, which is the part next to the floor."""
        x, y = self._aligned(thing.rect, STEP[thing.facing])
        return thing._replace(rect=thing.rect._replace(x=x, y=y))

    def offset(self, things: list[Thing]) -> tuple[Point, Point]:
        """How far the group moves, and the side on which it has a wall along each axis."""
        rect = bounds_around([thing.rect for thing in things])

        def by_wall(dx: int, dy: int) -> int:
            beside = rect._replace(x=rect.x + dx, y=rect.y + dy)
            return int(not self._drawn.walkable[beside.slices].all())

        side = by_wall(1, 0) - by_wall(-1, 0), by_wall(0, 1) - by_wall(0, -1)
        x, y = self._aligned(rect, side)
        return (x - rect.x, y - rect.y), side

    def _aligned(self, rect: Rect, side: Point) -> Point:
        """In what its cells have become. Half a cell is rounded outward, to keep symmetry."""
        wide, place = self.stretched(rect), []
        for axis in (0, 1):
            spare = wide[axis + 2] - rect[axis + 2]
            is_far = 2 * rect[axis] + rect[axis + 2] > self._drawn.size[axis]
            place.append(wide[axis] + (spare * (side[axis] + 1) + is_far) // 2)
        return place[0], place[1]


class _Room:
    """The stretched floor, as things are put on it."""

    def __init__(self, bare: Piece, geometry: PieceGeometry, width: int) -> None:
        self._width = 1 if bare.kind == END_CAP else width
        self._floor, self._free = bare.walkable, geometry.floor.copy()
        self._taken = np.zeros_like(self._free)
        self._to_reach: list[Mask] = []
        self._main = widest_part(self._free, self._width)
        # A fixed door needs all of its squares. A stretch of wall has no things near it.
        self._landings = [
            cell
            for connector, passages in zip(bare.connectors, geometry.passages, strict=True)
            if connector.origin != ANYWHERE
            for _, cell in landings(connector, passages, self._width)
            if is_set(self._main, cell)
        ]
        reach = range(-width - 1, width + 2)
        self._nudges = [(dx, dy) for dy in reach for dx in reach]

    def add(
        self, things: list[Thing], offset: Point, side: Point, is_reached: bool
    ) -> list[Thing] | None:
        """As near to `offset` as they fit, and along their wall rather than away from it."""

        def cost(nudge: Point) -> int:
            return sum(
                (step * (1 + 2 * abs(by))) ** 2 for step, by in zip(nudge, side, strict=True)
            )

        def moved_by(dx: int, dy: int) -> list[Thing]:
            dx, dy = dx + offset[0], dy + offset[1]
            return [
                each._replace(rect=each.rect._replace(x=each.rect.x + dx, y=each.rect.y + dy))
                for each in things
            ]

        if self._put(moved := moved_by(0, 0), is_reached):
            return moved
        tries = (moved_by(*nudge) for nudge in sorted(self._nudges, key=cost)[1:])
        return next((moved for moved in tries if self._put(moved, is_reached)), None)

    def add_mark(self, cell: Point) -> Point:
        """The nearest cell that the player can get onto, and that holds nothing."""
        reached = squares_at(self._main, self._width)
        ys, xs = np.nonzero(empty if (empty := reached & ~self._taken).any() else reached)
        nearest = np.argmin((xs - cell[0]) ** 2 + (ys - cell[1]) ** 2)
        self._taken[ys[nearest], xs[nearest]] = True
        return int(xs[nearest]), int(ys[nearest])

    def _put(self, things: list[Thing], is_reached: bool) -> bool:
        for thing in things:
            cells = thing.rect.slices
            is_rug = (
                isinstance(thing, PieceObject) and thing.mount == "flat" and thing.rect.area > 1
            )
            if self._floor[cells].sum() < thing.rect.area or (
                self._taken[cells].any() and not is_rug
            ):
                return False
        if solid := [thing for thing in things if _blocks(thing)]:
            cover = _cover(solid, self._free)
            to_reach = self._to_reach + [_beside(cover)] * is_reached
            if (main := self._main_without(cover, to_reach)) is None:
                return False
            self._free, self._main, self._to_reach = self._free & ~cover, main, to_reach
        self._taken |= _cover(things, self._free)
        return True

    def _main_without(self, cover: Mask, to_reach: list[Mask]) -> Mask | None:
        """Where the player can then go, if that is still to every door, and to `to_reach`."""
        free = self._free & ~cover
        fits = square_fits(free, self._width)
        if not all(fits[y, x] for x, y in self._landings):
            return None
        main = widest_part(free, self._width)
        reached = squares_at(main, self._width)
        is_joined = main.any() and all(main[y, x] for x, y in self._landings)
        return main if is_joined and all((each & reached).any() for each in to_reach) else None
