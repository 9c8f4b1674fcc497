"""Copies the placed pieces' objects, slots and spawn areas into their level."""

from copy import deepcopy

from levelmill.layouts.prefabs.stamp import Print
from levelmill.model import limits
from levelmill.model.geometry import Point, Rect
from levelmill.model.level import Level
from levelmill.model.pieces import ENEMY_SPAWN
from levelmill.model.records import OUTSIDE, LevelObject, Slot


def add_contents(level: Level, printed: list[Print]) -> None:
    """Whatever lay where a door has been dug is left out."""
    doorways = {cell for door in level.doors for cell in door.cells}
    blocked: set[Point] = set()
    for placement, each in zip(level.placements, printed, strict=True):
        left, top, room = placement.rect.x, placement.rect.y, placement.room
        for drawn, in_room in zip(each.objects, each.in_room, strict=True):
            kind, (x, y, width, height), facing, blocks, mount, data = drawn
            cells = _cells(left + x, top + y, width, height)
            if doorways.isdisjoint(cells) and (not blocks or blocked.isdisjoint(cells)):
                blocked.update(cells if blocks else ())
                thing = LevelObject(len(level.objects), kind, cells[0], (width, height), facing)
                thing.room, thing.blocks, thing.mount = room if in_room else OUTSIDE, blocks, mount
                thing.data = deepcopy(data) if data else {}
                level.objects.append(thing)
        for slot_type, (x, y, width, height), facing in each.slots:
            cells = _cells(left + x, top + y, width, height)
            if doorways.isdisjoint(cells):
                size = width, height
                level.slots.append(Slot(len(level.slots), slot_type, cells[0], size, facing, room))
        if each.spawn_areas:
            rects = (Rect(left + x, top + y, *size) for x, y, *size in each.spawn_areas)
            level.add_area(ENEMY_SPAWN, *rects, data={"room": room})
    limits.OBJECTS.check(len(level.objects), "The level")


def _cells(x: int, y: int, width: int, height: int) -> list[Point]:
    return [(x, y)] if width * height <= 1 else list(Rect(x, y, width, height).cells())
