"""Finds a room's containers for a reward or a stock, and adds one where it has none."""

from functools import cached_property

from levelmill.analysis.footing import has_jumps
from levelmill.analysis.morphology import shifted
from levelmill.model.geometry import Direction, Mask, Point, cells_of, is_set, moved
from levelmill.model.level import Level
from levelmill.model.props import Prop, Props, prop_of
from levelmill.model.records import LevelObject, Room
from levelmill.steps.place.floor_masks import (
    jump_landings,
    occupied,
    reachable_floor,
    safe_to_block,
    thresholds,
)
from levelmill.steps.place.props.floor import Floor

_SIDES: tuple[Direction, ...] = ("south", "east", "west", "north")  # the best seen first
_BACKED = 1000  # what a wall behind it is worth, in squared cells from the door


class Holders:
    """Each room gets at most one new one, so they never block a way together."""

    def __init__(self, level: Level, props: Props) -> None:
        self._level, self._props = level, props
        self.standing = reachable_floor(level)
        self.free = self.standing & ~occupied(level) & ~thresholds(level) & ~jump_landings(level)

    def is_in_reach(self, thing: LevelObject) -> bool:
        sides = [thing.used_from] if thing.used_from else _SIDES
        cells = [cell for side in sides for cell in thing.rect.beside(side).cells()]
        cells += thing.rect.cells() if has_jumps(self._level) else ()  # it may fill its ledge
        return any(
            is_set(self.standing, cell) and self._level.room_id_at(cell) == thing.room
            for cell in cells
        )

    def add(self, kind: str, room: Room) -> LevelObject | None:
        """In the room's slot for a reward, or else against a wall and far from its doors."""
        level, cells = self._level, self.free_in(room)
        if not cells:
            return None
        slots = {
            slot.cell: slot
            for slot in level.slots
            if (slot.room, slot.type, slot.used_by) == (room.id, "reward", "")
        }
        doors = [door.cells[0] for door in level.doors if room.id in door.rooms]

        def merit(cell: Point) -> tuple[bool, bool, int]:
            x, y = cell
            apart = min(((x - a) ** 2 + (y - b) ** 2 for a, b in doors), default=0)
            return cell in slots, self._can_block[y, x], apart + _BACKED * self._backed[y, x]

        x, y = cell = max(cells, key=merit)
        thing = level.add_object(kind, cell, blocks=bool(self._can_block[y, x]))
        sides = (side for side in _SIDES if is_set(self.standing, moved(cell, side)))
        thing.facing = next(sides, "south")
        if not self._has_place_for_art(thing):
            level.objects.pop()
            return None
        if cell in slots:
            slots[cell].used_by = kind
        self.free[y, x] = False
        return thing

    def _has_place_for_art(self, thing: LevelObject) -> bool:
        """`props` may give it a size and a side, to which it is fitted after the step."""
        if (prop := prop_of(self._props, thing.kind)) == Prop():
            return True
        floor = Floor(self._level)
        with floor.lifting(thing):
            return next(floor.spots(thing, prop), None) is not None

    def free_in(self, room: Room) -> list[Point]:
        at, (left, top) = room.bounds.slices, room.bounds[:2]
        own = self.free[at] & (self._level.room_at[at] == room.id)
        return [(left + x, top + y) for x, y in cells_of(own)]

    @cached_property
    def _can_block(self) -> Mask:
        return safe_to_block(self._level, (1, 1)) & self._level.movement.walks

    @cached_property
    def _backed(self) -> Mask:
        """With a wall behind it and floor before it or, in a side view, on the ground."""
        solid = ~self._level.walkable
        if not self._level.movement.walks:
            return shifted(solid, 0, 1)
        return shifted(solid, 0, -1) & shifted(self.standing, 0, 1)
