"""Turns a floor plan into cells, rooms and doors."""

import numpy as np

from levelmill.layouts.algorithms.bsp import split
from levelmill.layouts.house.floor_plan import FloorPlan, Wall
from levelmill.layouts.house.outline import Outline
from levelmill.layouts.house.params import HouseParams
from levelmill.model.geometry import OPPOSITE, STEP, Direction, Point, Rect, moved
from levelmill.model.level import Level
from levelmill.model.records import OUTSIDE
from levelmill.model.rng import Rng


def lay_yard(level: Level, outline: Outline) -> None:
    level.layer("ground").paint(~outline.built, "floor.grass")
    level.walkable |= ~outline.built


def lay_floors(level: Level, floor_plan: FloorPlan, outline: Outline, rng: Rng) -> None:
    """A floor runs on under its walls, and an indoor one wins over a garden's."""
    for floor, kind in zip(floor_plan.floors, floor_plan.kinds, strict=True):
        level.add_room(kind.kind, floor)
    names: dict[int, str] = {}  # corridors have the floor of the hall
    for room in sorted(level.rooms, key=lambda room: not floor_plan.kinds[room.id].outdoor):
        name = rng.choice(floor_plan.kinds[room.id].floor or ("wood",)).removeprefix("floor.")
        names[room.id] = name = names[0] if 0 < room.id < floor_plan.ways else name
        level.layer("ground").paint(outline.walled(room.bounds), f"floor.{name}")


def raise_walls(level: Level, floor_plan: FloorPlan, outline: Outline, theme: str) -> None:
    roofed = np.zeros_like(outline.built)
    for floor, kind in zip(floor_plan.floors, floor_plan.kinds, strict=True):
        if not kind.outdoor:
            x, y, width, height = floor.grown(1)
            rows, columns = outline.wall_height - 1, outline.wall_width - 1
            walled = Rect(x - columns, y - rows, width + 2 * columns, height + 2 * rows)
            roofed[walled.slices] = True
    solid = outline.built & ~level.walkable
    level.layer("walls").paint(solid & roofed, f"wall.{theme}")
    # A fence can't be several cells thick.
    boundary = "wall.fence" if outline.wall_height == outline.wall_width == 1 else "wall.hedge"
    level.layer("walls").paint(solid & ~roofed, boundary)


def hang_front_door(
    level: Level, floor_plan: FloorPlan, outline: Outline, params: HouseParams
) -> None:
    floor, side = floor_plan.floors[floor_plan.entrance], params.door_side
    gap = outer_gap(floor, side, outline, params.door_width)
    _open(level, (floor_plan.entrance, OUTSIDE), gap, "door.front", side)
    level.start, level.exit = _last_in(floor, gap.center, side), _last_in(gap, gap.center, side)
    _lay_path(level, gap, side)


def hang_back_door(
    level: Level, floor_plan: FloorPlan, outline: Outline, params: HouseParams
) -> None:
    """From a public room or a corridor, as far from the front as there is one."""
    away = OPPOSITE[params.door_side]
    options = [
        (side == away, room >= floor_plan.ways, room, side)
        for room, (floor, kind) in enumerate(zip(floor_plan.floors, floor_plan.kinds, strict=True))
        if kind.back_door or 0 < room < floor_plan.ways
        for side in outline.open_sides(floor)
        if side != params.door_side
    ]
    if options:
        *_, room, side = max(options)
        gap = outer_gap(floor_plan.floors[room], side, outline, params.door_width)
        _open(level, (room, OUTSIDE), gap, "door.back", side)
        _lay_path(level, gap, side)


def _lay_path(level: Level, gap: Rect, side: Direction) -> None:
    for cell in {_last_in(gap, cell, side): None for cell in gap.cells()}:
        while level.bounds.holds(cell := moved(cell, side)) and level.walkable[cell[1], cell[0]]:
            level.layer("ground").paint(cell, "floor.dirt")


def hang_inner_doors(
    level: Level, floor_plan: FloorPlan, width: int, rng: Rng, *, shuts_hall: bool = False
) -> None:
    for wall in floor_plan.doorways:
        rooms = wall.first, wall.second
        gap = _inner_gap(wall, [floor_plan.floors[room] for room in rooms], width, rng)
        kind = "door.gate" if all(floor_plan.kinds[room].outdoor for room in rooms) else "door"
        if max(rooms) < floor_plan.ways and not (shuts_hall and floor_plan.entrance in rooms):
            gap, kind = wall.cells, "archway"
        _open(level, rooms, gap, kind, "east" if wall.is_upright else "south")


def hang_gates(level: Level, floor_plan: FloorPlan, outline: Outline, params: HouseParams) -> None:
    """From each garden to the yard, on the front side if it has one."""
    for room, (floor, kind) in enumerate(zip(floor_plan.floors, floor_plan.kinds, strict=True)):
        if kind.outdoor and room != floor_plan.entrance and (sides := outline.open_sides(floor)):
            side = params.door_side if params.door_side in sides else sides[0]
            gap = outer_gap(floor, side, outline, params.door_width)
            _open(level, (room, OUTSIDE), gap, "door.gate", side)


def _inner_gap(wall: Wall, floors: list[Rect], width: int, rng: Rng) -> Rect:
    """One cell in from the end nearest the rooms' corners, which leaves long walls to furnish."""

    def from_corners(gap: Rect) -> int:
        if wall.is_upright:
            return sum(min(gap.y - floor.y, floor.bottom - gap.bottom) for floor in floors)
        return sum(min(gap.x - floor.x, floor.right - gap.right) for floor in floors)

    spare = wall.length - width
    ends = min(1, spare), max(spare - 1, 0)
    gaps = [_gap_in(wall.cells, at, width, upright=wall.is_upright) for at in ends]
    return min(rng.shuffled(gaps), key=from_corners)


def outer_gap(floor: Rect, side: Direction, outline: Outline, width: int) -> Rect:
    upright = side in ("east", "west")
    at = (floor.height if upright else floor.width) // 2 - width // 2
    return _gap_in(outline.outer_wall(floor, side), at, width, upright=upright)


def _gap_in(wall: Rect, at: int, width: int, *, upright: bool) -> Rect:
    return split(wall, at, width, upright=not upright)[1]


def _last_in(rect: Rect, cell: Point, side: Direction) -> Point:
    """The rectangle's cell on that side, in line with `cell`."""
    x, y = cell
    return {
        "north": (x, rect.y),
        "east": (rect.right - 1, y),
        "south": (x, rect.bottom - 1),
        "west": (rect.x, y),
    }[side]


def _open(level: Level, rooms: tuple[int, int], gap: Rect, kind: str, facing: Direction) -> None:
    """Its cells run from the first room outward, one lane after another."""
    dx, dy = STEP[facing]
    cells = sorted(gap.cells(), key=lambda cell: (cell[abs(dx)], cell[0] * dx + cell[1] * dy))
    level.add_door(rooms, cells, kind=kind, facing=facing)
    level.layer("walls").paint(gap, "")
