"""The slots that floors, walls and furniture offer."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from levelmill.analysis.footing import has_jumps
from levelmill.analysis.morphology import grown, shifted
from levelmill.model.geometry import (
    DIRECTIONS,
    STEP,
    Direction,
    Mask,
    Point,
    cells_of,
    is_set,
    moved,
)
from levelmill.model.level import Level
from levelmill.model.records import LevelObject, Slot
from levelmill.steps.place.floor_masks import (
    cover,
    jump_landings,
    occupied,
    reachable_floor,
    thresholds,
)

FLOOR, WALL, TABLE, CONTAINER, OBJECT = "floor", "wall", "table", "container", "object"
FOUND_TYPES = (FLOOR, WALL, TABLE, CONTAINER, OBJECT)
# A kind is a table if it is one of these or ends in one, as `dining_table` does.
TABLES = ("table", "desk", "counter", "nightstand", "dresser", "workbench")
_FACE: tuple[Direction, ...] = ("south",)  # of a tall wall; the rest is its top
_SIDES: tuple[Direction, ...] = ("east", "west")  # in a side view, the others are floor and roof


class SlotMask(NamedTuple):
    """Every cell that offers a slot of one type and facing."""

    type: str
    facing: Direction
    cells: Mask

    def slot_at(self, level: Level, cell: Point) -> Slot:
        stand = cell if self.type == FLOOR else moved(cell, self.facing)
        return _found(level, self.type, cell, self.facing, stand)


def add_slots(
    level: Level, rooms: Collection[int] | None = None, tables: Collection[str] = TABLES
) -> None:
    """Offers what is free now, in these rooms or in all. Unused slots of an earlier call go."""
    level.drop_spare_slots()
    standing = standing_in(level, rooms)
    for mask in floor_and_wall_masks(level, standing):
        for cell in cells_of(mask.cells):
            level.slots.append(mask.slot_at(level, cell))
    furniture = [thing for thing in level.objects if rooms is None or thing.room in rooms]
    _add_furniture_slots(level, furniture, standing, tables)


def standing_in(level: Level, rooms: Collection[int] | None = None) -> Mask:
    """Where the player may stand to use a slot, in these rooms or in all."""
    standing = reachable_floor(level)
    if rooms is not None:
        standing &= _floor_of(level, rooms)
    elif level.doors and not level.buildings:  # a town is played outside, a house is not
        standing &= level.room_at >= 0
    return standing


def floor_and_wall_masks(level: Level, standing: Mask, but: Collection[int] = ()) -> list[SlotMask]:
    """Free floor, and straight stretches of wall before it, in all rooms `but` these."""
    if but:
        standing = standing & ~_floor_of(level, but)
    taken = grown(thresholds(level), 1) | occupied(level) | cover(level, level.slots)
    solid = np.zeros_like(standing)
    for layer in level.layers.values():
        solid |= layer.mask_of("wall") & ~layer.mask_of("wall.fence")  # a fence carries nothing
    solid &= ~level.walkable
    masks = [SlotMask(FLOOR, "south", standing & ~taken & ~jump_landings(level))]
    for facing in _SIDES if has_jumps(level) else DIRECTIONS if level.wall_height == 1 else _FACE:
        dx, dy = STEP[facing]
        is_straight = shifted(solid, dy, dx) & shifted(solid, -dy, -dx)
        masks.append(
            SlotMask(WALL, facing, solid & ~taken & is_straight & shifted(standing, dx, dy))
        )
    return masks


def _floor_of(level: Level, rooms: Collection[int]) -> Mask:
    is_chosen = np.zeros(len(level.rooms) + 1, bool)
    is_chosen[[*rooms]] = True
    return is_chosen[level.room_at]


def _found(level: Level, slot_type: str, cell: Point, facing: Direction, stand: Point) -> Slot:
    room = level.room_at.item(stand[1], stand[0])
    return Slot(len(level.slots), slot_type, cell, (1, 1), facing, room, authored=False)


def _add_furniture_slots(
    level: Level, furniture: list[LevelObject], standing: Mask, tables: Collection[str]
) -> None:
    used = [slot for slot in level.slots if slot.used_by]
    hosts, placed = {slot.host for slot in used}, {slot.cell for slot in used}
    spoken_for = {(slot.type, slot.cell) for slot in used}
    declared = {(slot.type, slot.cell) for slot in level.slots if slot.authored}
    endings = tuple("_" + name for name in tables)
    for thing in furniture:
        types = [OBJECT] * (thing.blocks and not thing.gives)
        if thing.id in hosts or thing.cell in placed:
            types.clear()
        if ("_" + thing.kind).endswith(endings) or (TABLE, thing.cell) in declared:
            types.append(TABLE)
        if "capacity" in thing.data or thing.kind == "chest" or (CONTAINER, thing.cell) in declared:
            types.append(CONTAINER)
        for slot_type in types if thing.mount != "flat" and "on" not in thing.data else ():
            for cell, side in _open_sides(level, thing, standing):
                if (slot_type, cell) not in spoken_for:
                    spoken_for.add((slot_type, cell))
                    level.slots.append(_found(level, slot_type, cell, side, moved(cell, side)))
                    level.slots[-1].host = thing.id
                if slot_type != TABLE:  # only a table offers each of its cells
                    break


def _open_sides(
    level: Level, thing: LevelObject, standing: Mask
) -> Iterator[tuple[Point, Direction]]:
    """Its cells that the player can stand beside in its own room, and the side; front first."""
    cells = list(thing.rect.cells())
    for side in dict.fromkeys([thing.facing, *DIRECTIONS]):
        for cell in cells:
            stand = moved(cell, side)
            is_open = stand not in cells and is_set(standing, stand)
            if is_open and level.room_at[stand[1], stand[0]] == thing.room:
                yield cell, side
