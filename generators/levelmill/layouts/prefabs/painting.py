"""Turns a finished plan into a level."""

from functools import lru_cache
from typing import TypeAlias

from levelmill.layouts.prefabs.art import Doorway, add_art
from levelmill.layouts.prefabs.assembly import Link, Placed, Plan
from levelmill.layouts.prefabs.stamp import GROUND, WALLS, Print, Prints, add_contents
from levelmill.layouts.prefabs.start_and_exit import ANY_ENDS, Ends, place_start_and_exit
from levelmill.layouts.prefabs.variants import Port
from levelmill.model.geometry import Direction, Point, Rect, bounds_of, bounds_round, cells_of
from levelmill.model.level import Level
from levelmill.model.pieces import END_CAP
from levelmill.model.records import Placement, Room

Cells: TypeAlias = dict[Point, Direction]  # in a shape's frame, with the way that each faces

_prints_for = lru_cache(maxsize=16)(Prints)


def paint_level(plan: Plan, frame: Rect, ends: Ends = ANY_ENDS) -> Level:
    """`frame` is the part of the plan's board that becomes the level."""
    level = Level(frame.width, frame.height)
    level.proof = plan.kit.rules.proof
    prints = _prints_for(plan.kit)
    for name, legend in prints.legends.items():
        level.layer(name).legend = list(legend)
    printed = [prints.of(room.shape) for room in plan.rooms]
    for room, its_print in zip(plan.rooms, printed, strict=True):
        _lay_room(
            level, room, its_print, room.rect._replace(x=room.x - frame.x, y=room.y - frame.y)
        )
    dug: list[Cells] = [{} for _ in plan.rooms]
    for link in plan.links:
        _dig_door(level, link, dug)
    shut = [each.shut for each in printed]
    for room in plan.rooms:
        if room.shape.survey.is_all_connector:
            shut[room.id] = _seal_unused(level, room, printed[room.id])
    add_contents(level, printed)
    place_start_and_exit(level, printed, ends)
    _add_authors_art(level, plan, shut, dug)
    return level


def bounds_of_plan(plan: Plan) -> Rect:
    return bounds_round([room.rect for room in plan.rooms])


def _lay_room(level: Level, room: Placed, printed: Print, rect: Rect) -> None:
    """With every connector shut."""
    piece, window = room.part.piece, rect.slices
    for name, (cells, painted) in printed.layers.items():
        level.layers[name].cells[window][painted] = cells
    level.walkable[window] |= printed.floor
    level.room_at[window][printed.floor] = room.id
    x, y, width, height = printed.bounds
    bounds = Rect(rect.x + x, rect.y + y, width, height)
    center = rect.x + printed.center[0], rect.y + printed.center[1]
    data = {"piece": piece.name, "depth": room.depth}
    level.rooms.append(Room(room.id, piece.kind, bounds, center, list(piece.tags), data))
    level.placements.append(Placement(room.id, room.id, piece.name, rect, *room.shape.orientation))


def _dig_door(level: Level, link: Link, dug: list[Cells]) -> None:
    (host, host_port), guest_port, shift, lanes = link.joint
    cells: list[Point] = []
    for lane in range(host_port.profile.width):
        if lanes >> lane & 1:
            near = _dig_lane(level, host, host_port, lane, dug[host.id])
            far = _dig_lane(level, link.guest, guest_port, lane - shift, dug[link.guest.id])
            cells += dict.fromkeys([*reversed(near), *far])
    # The default door's picture fills one cell, and a cap is a mere recess.
    is_door = lanes.bit_count() == 1
    kind = "door" if is_door and link.guest.part.piece.kind != END_CAP else "archway"
    level.add_door((host.id, link.guest.id), cells, kind=kind, facing=host_port.profile.facing)


def _dig_lane(level: Level, room: Placed, port: Port, lane: int, dug: Cells) -> list[Point]:
    """The floor that the lane lands on runs on through it."""
    if port.profile.is_floor:
        return []
    left, top, _, _ = level.placements[room.id].rect
    *passage, (floor_x, floor_y) = port.passage(lane)
    ground = level.layers[GROUND].cells
    for x, y in passage:
        dug[x, y] = port.profile.facing
        for name, layer in level.layers.items():
            carried = ground[top + floor_y, left + floor_x] if name == GROUND else 0
            layer.cells[top + y, left + x] = carried
    return [(left + x, top + y) for x, y in passage]


def _seal_unused(level: Level, room: Placed, printed: Print) -> Cells:
    """For a piece that is all connector, and so was laid open."""
    rect = level.placements[room.id].rect
    shut = {
        port.cell(lane): port.profile.facing
        for port in room.shape.ports
        if not room.used & port.bit
        for lane in range(port.profile.width)
    }
    for x, y in shut:
        level.walkable[rect.y + y, rect.x + x], level.room_at[rect.y + y, rect.x + x] = False, -1
        level.layers[WALLS].paint((rect.x + x, rect.y + y), printed.wall)
    floor = level.room_at[rect.slices] == room.id
    x, y, width, height = bounds_of(floor)
    level.rooms[room.id].bounds = Rect(rect.x + x, rect.y + y, width, height)
    x, y = cells_of(floor)[int(floor.sum()) // 2]
    level.rooms[room.id].center = rect.x + x, rect.y + y
    return shut


def _add_authors_art(level: Level, plan: Plan, shut: list[Cells], dug: list[Cells]) -> None:
    placed = [(room.part.piece, level.placements[room.id]) for room in plan.rooms]
    sealed: list[Doorway] = []
    opened: list[Doorway] = []
    for (piece, placement), its_shut, its_dug in zip(placed, shut, dug, strict=True):
        if piece.sheets:
            sealed += _doorways(placement, _without(its_shut, its_dug))
            opened += _doorways(placement, _without(its_dug, its_shut))
    add_art(level, plan.kit.rules, placed, sealed, opened)


def _without(cells: Cells, others: Cells) -> Cells:
    return {cell: facing for cell, facing in cells.items() if cell not in others}


def _doorways(placement: Placement, cells: Cells) -> list[Doorway]:
    """Gathers the cells that face one way into rectangles."""
    left = dict(cells)
    doorways = []
    for (x, y), facing in sorted(cells.items()):
        if (x, y) in left:
            width = height = 1
            while left.get((x + width, y)) == facing:
                width += 1
            while all(left.get((x + step, y + height)) == facing for step in range(width)):
                height += 1
            for cell in Rect(x, y, width, height).cells():
                del left[cell]
            rect = Rect(placement.rect.x + x, placement.rect.y + y, width, height)
            doorways.append((placement.id, rect, facing))
    return doorways
