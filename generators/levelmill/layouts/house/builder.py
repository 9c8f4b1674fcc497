"""Turns a floor plan into cells, rooms and doors."""

import numpy as np

from levelmill.layouts.house.floor_plan import FloorPlan
from levelmill.layouts.house.outline import Outline
from levelmill.model.geometry import Direction, Point, Rect, moved
from levelmill.model.level import Level
from levelmill.model.records import OUTSIDE
from levelmill.model.rng import Rng


def lay_yard(level: Level, outline: Outline) -> None:
    level.layer("ground").paint(~outline.built, "floor.grass")
    level.walkable |= ~outline.built


def lay_floors(level: Level, floor_plan: FloorPlan, rng: Rng) -> None:
    """A floor runs on under its walls, and an indoor one wins over a garden's."""
    for floor, kind in zip(floor_plan.floors, floor_plan.kinds, strict=True):
        level.add_room(kind.kind, floor)
    for room in sorted(level.rooms, key=lambda room: not floor_plan.kinds[room.id].outdoor):
        name = rng.choice(floor_plan.kinds[room.id].floor or ("wood",)).removeprefix("floor.")
        level.layer("ground").paint(room.bounds.grown(1), f"floor.{name}")


def raise_walls(level: Level, floor_plan: FloorPlan, outline: Outline, theme: str) -> None:
    roofed = np.zeros_like(outline.built)
    for floor, kind in zip(floor_plan.floors, floor_plan.kinds, strict=True):
        if not kind.outdoor:
            roofed[floor.grown(1).slices] = True
    solid = outline.built & ~level.walkable
    level.layer("walls").paint(solid & roofed, f"wall.{theme}")
    level.layer("walls").paint(solid & ~roofed, "wall.fence")


def hang_front_door(level: Level, floor_plan: FloorPlan, side: Direction) -> None:
    cell = _wall_on(floor_plan.floors[floor_plan.entrance], side).center
    _open(level, (floor_plan.entrance, OUTSIDE), cell, "door.front", side)
    level.start, level.exit = moved(cell, side, -1), cell
    while level.bounds.holds(cell := moved(cell, side)) and level.walkable[cell[1], cell[0]]:
        level.layer("ground").paint(cell, "floor.dirt")


def hang_inner_doors(level: Level, floor_plan: FloorPlan, rng: Rng) -> None:
    for first, second, wall in floor_plan.doorways:
        cell = _door_cell(wall, floor_plan.floors[first], floor_plan.floors[second], rng)
        kind = (
            "door.gate"
            if floor_plan.kinds[first].outdoor and floor_plan.kinds[second].outdoor
            else "door"
        )
        _open(level, (first, second), cell, kind, "east" if wall.width == 1 else "south")


def hang_gates(level: Level, floor_plan: FloorPlan, outline: Outline, front: Direction) -> None:
    """From each garden to the yard, on the front side if it has one."""
    for room, (floor, kind) in enumerate(zip(floor_plan.floors, floor_plan.kinds, strict=True)):
        if kind.outdoor and room != floor_plan.entrance and (sides := outline.open_sides(floor)):
            side = front if front in sides else sides[0]
            _open(level, (room, OUTSIDE), _wall_on(floor, side).center, "door.gate", side)


def _door_cell(wall: Rect, first: Rect, second: Rect, rng: Rng) -> Point:
    """One cell in from the end nearest the rooms' corners, which leaves long walls to furnish."""

    def from_corners(cell: Point) -> int:
        x, y = cell
        if wall.width == 1:
            return sum(min(y - floor.y, floor.bottom - 1 - y) for floor in (first, second))
        return sum(min(x - floor.x, floor.right - 1 - x) for floor in (first, second))

    cells = list(wall.cells())
    return min(rng.shuffled([cells[1], cells[-2]]), key=from_corners)


def _wall_on(floor: Rect, side: Direction) -> Rect:
    return {
        "north": Rect(floor.x, floor.y - 1, floor.width, 1),
        "east": Rect(floor.right, floor.y, 1, floor.height),
        "south": Rect(floor.x, floor.bottom, floor.width, 1),
        "west": Rect(floor.x - 1, floor.y, 1, floor.height),
    }[side]


def _open(level: Level, rooms: tuple[int, int], cell: Point, kind: str, facing: Direction) -> None:
    level.add_door(rooms, [cell], kind=kind, facing=facing)
    level.layer("walls").paint(cell, "")
