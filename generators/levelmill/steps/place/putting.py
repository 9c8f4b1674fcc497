"""Puts an object into the slot that was chosen for it."""

from typing import Any

from levelmill.model.geometry import DIRECTIONS, Direction, moved
from levelmill.model.level import Level
from levelmill.model.records import Item, LevelObject, Slot
from levelmill.steps.place.slots import CONTAINER, OBJECT, TABLE


def put(level: Level, slot: Slot, kind: str, blocks: bool = False, **details: Any) -> LevelObject:
    """Gives the object that now stands for the thing, which in a container is the container.

    `details` are `gives`, `items` and `data`.
    """
    if slot.host is not None and slot.type in (CONTAINER, OBJECT):
        host, thing = level.objects[slot.host], LevelObject(slot.host, kind, slot.cell, **details)
        return _put_inside(host, thing) if slot.type == CONTAINER else _replace(host, thing)
    thing = level.add_object(kind, slot.cell, size=slot.size, facing=slot.facing, **details)
    thing.room = slot.room
    if slot.host is not None:
        thing.data["on"] = slot.host
    elif not level.walkable[slot.rect.slices].any():
        thing.mount = "floor" if slot.type == TABLE else "wall"
    elif blocks:
        thing.blocks = True
        thing.facing = slot.facing if slot.authored else _open_side(level, slot)
    return thing


def replace_wall(level: Level, thing: LevelObject) -> None:
    """Refines the wall's name by the object's kind, so a skin that lacks that draws the wall."""
    for layer in level.layers.values():
        for cell in thing.rect.cells():
            if (name := layer.name_at(cell)).split(".")[0] == "wall":
                layer.paint(cell, f"{name}.{thing.kind}")
                thing.data["replaces"] = name


def _put_inside(host: LevelObject, thing: LevelObject) -> LevelObject:
    host.gives += thing.gives
    host.data |= {key: value for key, value in thing.data.items() if key in ("reward", "lock")}
    host.items += thing.items or [Item(name, thing.kind) for name in thing.gives or [thing.kind]]
    # The proof knows no way to pick a lock.
    if (thing.gives or thing.items) and host.data.get("locked"):
        host.data |= {"locked": False, "lock_difficulty": 0}
    return host


def _replace(host: LevelObject, thing: LevelObject) -> LevelObject:
    """It takes the host's id and cells and blocks them too, so no way opens or closes."""
    host.data = {**thing.data, "replaces": host.kind}
    host.kind, host.gives, host.items = thing.kind, thing.gives, thing.items
    host.used_from = None
    return host


def _open_side(level: Level, slot: Slot) -> Direction:
    """South if it can be, since that is the side that is drawn."""
    for side in sorted(DIRECTIONS, key=lambda side: side != "south"):
        x, y = cell = moved(slot.cell, side)
        is_floor = level.bounds.holds(cell) and level.walkable[y, x]
        if is_floor and not any(t.blocks and t.rect.holds(cell) for t in level.objects):
            return side
    return slot.facing
