"""The cells that objects take and need, and the search for a spot where one fits."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from levelmill.analysis.footing import footing_of, has_jumps
from levelmill.analysis.morphology import at_least_wide, grown, shifted
from levelmill.analysis.traps_and_puzzles import hurt_cells
from levelmill.analysis.width import can_walk_around
from levelmill.model.geometry import (
    DIRECTIONS,
    OPPOSITE,
    Direction,
    IntGrid,
    Mask,
    Rect,
    cells_of,
)
from levelmill.model.level import Level
from levelmill.model.props import Prop
from levelmill.model.records import LevelObject
from levelmill.model.stairs import LANDING, landing_of
from levelmill.steps.place.floor_masks import marked, reachable_floor

_REACH = 16  # the farthest that anything is moved
# What an untidy spot costs, in cells moved.
_OFF_THE_WALL, _FACING_A_WALL = 8, 5


class Spot(NamedTuple):
    rect: Rect
    side: Direction


class Floor:
    """It counts the claims on each cell, so that one object's can be taken back."""

    def __init__(self, level: Level) -> None:
        self.level, self.width = level, level.player_width
        self._ground = level.walkable & ~hurt_cells(level)
        self._doors = marked(level, (cell for door in level.doors for cell in door.cells))
        self._walls = np.full(level.walkable.shape, not level.layers)
        for layer in level.layers.values():
            self._walls |= layer.mask_of("wall") & ~layer.mask_of("wall.fence")
        self._walls &= ~level.walkable
        self._reach = reachable_floor(level)
        self._solid: IntGrid = np.zeros(level.walkable.shape, np.int32)
        self._taken = marked(level, (actor.cell for actor in level.actors)).astype(np.int32)
        self._needed = grown(self._doors, self.width).astype(np.int32)
        self.open = self._ground.copy()
        for thing in level.objects:
            self._claim(thing, 1)

    @contextmanager
    def lifting(self, thing: LevelObject) -> Iterator[None]:
        """Frees its cells while it is moved."""
        self._claim(thing, -1)
        if thing.blocks and self._reach[thing.rect.grown(1).slices].any():
            self._reach[thing.rect.slices] = True
        yield
        self._claim(thing, 1)

    def is_usable(self, thing: LevelObject) -> bool:
        return not thing.used_from or self.has_stand(thing.rect.beside(thing.used_from), thing.room)

    def has_stand(self, cells: Rect, room: int, without: Rect | None = None) -> bool:
        """Whether the player fits on one of these cells, with the cells of `without` shut."""
        window = cells.grown(self.width - 1).within(self.level.bounds)
        free = self.open[window.slices] & self._reach[window.slices]
        if without:
            free[_relative(without, window).slices] = False
        free = at_least_wide(free, self.width) & (self.level.room_at[window.slices] == room)
        return bool(free[_relative(cells, window).slices].any())

    def is_free(self, rect: Rect) -> bool:
        return bool(self.open[rect.slices].all()) and not self._taken[rect.slices].any()

    def cuts_no_way(self, rect: Rect) -> bool:
        widths = {1, self.width} if self.level.movement.walks else ()
        return all(can_walk_around(self.level, self.open, rect, width) for width in widths)

    def spots(self, thing: LevelObject, prop: Prop, spacing: int = 0) -> Iterator[Spot]:
        """For a lifted object, the best first."""
        side = prop.used_from or thing.facing
        front = thing.rect.beside(side)
        # With a wall right before it, what is turned on the spot would seem to face away.
        may_turn = thing.mount != "wall" and self.has_stand(front.beside(side), thing.room)
        is_right = prop.size in (None, thing.size) and self.has_stand(front, thing.room)
        if is_right and (may_turn or side == thing.facing):
            yield Spot(thing.rect, side)
        is_fixed = prop.used_from or thing.mount == "wall"
        sides = [side] if is_fixed else list(dict.fromkeys([side, *DIRECTIONS]))
        alike = [
            other.rect.grown(spacing)
            for other in (self.level.objects if spacing else ())
            if other.kind == thing.kind and other is not thing
        ]
        was_backed = bool(self._walls[thing.rect.grown(1).slices].any())
        for spot in self.nearest(thing, prop.size or thing.size, sides, likes_wall=was_backed):
            if not any(spot.rect.overlaps(other) for other in alike):
                yield spot

    def nearest(
        self,
        thing: LevelObject,
        size: tuple[int, int],
        sides: Sequence[Direction],
        *,
        likes_wall: bool,
    ) -> Iterator[Spot]:
        """The spots in its room with a free front, where it hinders nothing."""
        level, old = self.level, thing.rect
        window = old.grown(_REACH).within(level.bounds)
        at, box = window.slices, Rect(0, 0, *size)
        stand = self.open[at] & self._reach[at] & (level.room_at[at] == thing.room)
        is_upright = has_jumps(level) and thing.mount != "wall"  # only its base is on the floor
        free = self._walls[at] if thing.mount == "wall" else self.open[at] if is_upright else stand
        free = free & (self._taken[at] == 0)
        if _is_solid(thing):
            free &= self._needed[at] == 0
        free &= ~self._doors[at]
        for cell in [] if LANDING in thing.data else [level.start, level.exit or level.start]:
            end = Rect(*cell, 1, 1).grown(self.width - 1 if thing.blocks else 0)
            free[_relative(end, window).slices] = False
        ys, xs = np.indices(free.shape)
        moved_by = _gaps(xs + window.x, size[0], old.x, old.width)
        moved_by += _gaps(ys + window.y, size[1], old.y, old.height)
        fits, ranked = _all_of(free, box), []
        base = Rect(0, size[1] - 1, size[0], 1) if is_upright else box
        if is_upright:
            fits &= _all_of(stand & footing_of(level).spare[at], base)
        for rank, side in enumerate(sides):
            front = base.beside(side)
            cost = moved_by + _FACING_A_WALL * ~_all_of(stand, front.beside(side)) + rank
            if likes_wall and thing.mount != "wall":
                cost += _OFF_THE_WALL * ~_all_of(self._walls[at], box.beside(OPPOSITE[side]))
            found = cells_of(fits & _all_of(stand, front))
            ranked += [(cost.item(y, x), y, x, side) for x, y in found]
        for _, y, x, side in sorted(ranked):
            rect = Rect(window.x + x, window.y + y, *size)
            shut = rect if _is_solid(thing) else None
            if self.has_stand(rect.beside(side), thing.room, shut) and (
                not shut or self.cuts_no_way(rect)
            ):
                yield Spot(rect, side)

    def _claim(self, thing: LevelObject, count: int) -> None:
        cells = thing.rect.slices
        if _is_solid(thing):
            self._solid[cells] += count
            self.open[cells] = self._ground[cells] & (self._solid[cells] == 0)
        if thing.mount != "flat" or thing.gives or thing.data:
            self._taken[cells] += count
        if LANDING in thing.data:
            landing = Rect(*landing_of(thing), 1, 1)
            self._taken[landing.slices] += count
            self._needed[landing.grown(self.width - 1).slices] += count
        elif thing.used_from or thing.mount == "wall" or _holds(thing):
            front = thing.rect.beside(thing.used_from or thing.facing)
            self._needed[front.grown(self.width - 1).slices] += count


def _is_solid(thing: LevelObject) -> bool:
    """Stairs take whoever steps on them away, so no way may lead over them."""
    return thing.blocks or LANDING in thing.data


def _holds(thing: LevelObject) -> bool:
    return bool(thing.gives or thing.items or "capacity" in thing.data or "puzzle" in thing.data)


def _all_of(mask: Mask, offsets: Rect) -> Mask:
    """The cells from which every one of these offsets is set."""
    found: Mask = np.logical_and.reduce([shifted(mask, dx, dy) for dx, dy in offsets.cells()])
    return found


def _gaps(starts: IntGrid, length: int, old_start: int, old_length: int) -> IntGrid:
    """How far a span that begins at each of `starts` is from lying on the old one."""
    low, high = sorted([old_start, old_start + old_length - length])
    return np.maximum(np.maximum(low - starts, starts - high), 0)


def _relative(rect: Rect, window: Rect) -> Rect:
    return rect._replace(x=rect.x - window.x, y=rect.y - window.y)
