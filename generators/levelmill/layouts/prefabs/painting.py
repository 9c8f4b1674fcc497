"""Turns a finished assembly into a level."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from levelmill.analysis.morphology import in_thin_runs
from levelmill.layouts.prefabs.art import DoorCells, add_art
from levelmill.layouts.prefabs.assembly import Assembly, Link, Opening, PlacedRoom
from levelmill.layouts.prefabs.clearance import under_thin_walls
from levelmill.layouts.prefabs.stamp import Stamp, StampCache, add_contents
from levelmill.layouts.prefabs.start_and_exit import ANY_ENDS, Ends, place_start_and_exit
from levelmill.layouts.prefabs.variants import Port
from levelmill.model.errors import GenerationError, listed
from levelmill.model.geometry import Direction, Point, Rect, bounds_of, cells_of
from levelmill.model.level import Level
from levelmill.model.pieces import END_CAP, FEATURES, GROUND, WALLS, PieceObject
from levelmill.model.records import OUTSIDE, Placement, Room, Shape
from levelmill.model.warnings import add_warnings

Cells: TypeAlias = dict[Point, Direction]  # in a variant's frame, with the way that each faces

_stamps_for = lru_cache(maxsize=16)(StampCache)


def paint_level(assembly: Assembly, frame: Rect, ends: Ends = ANY_ENDS) -> Level:
    """`frame` is the part of the assembly's grid that becomes the level."""
    level, stamps, shut, dug = _paint(assembly, frame)
    _check_walls(level, *assembly.library.rules.min_wall)
    add_warnings(_losses(assembly))
    add_contents(level, stamps)
    place_start_and_exit(level, stamps, ends)
    _add_authors_art(level, assembly, shut, dug)
    return level


def paint_cells(assembly: Assembly, frame: Rect) -> Level:
    """Only what a body meets: the rooms' cells, their doors and their objects."""
    level, stamps, _, _ = _paint(assembly, frame)
    add_contents(level, stamps)
    return level


def _paint(assembly: Assembly, frame: Rect) -> tuple[Level, list[Stamp], list[Cells], list[Cells]]:
    """With each room's stamp, the cells that were shut in it, and those that were dug."""
    level = Level(frame.width, frame.height)
    level.movement = assembly.library.rules.movement
    cache = _stamps_for(assembly.library)
    stamps = [cache.of(room.variant) for room in assembly.rooms]
    for name, legend in cache.legends.items():
        level.layer(name).legend = list(legend)
    for room, stamp in zip(assembly.rooms, stamps, strict=True):
        _lay_room(level, room, stamp, room.rect._replace(x=room.x - frame.x, y=room.y - frame.y))
    dug: list[Cells] = [{} for _ in assembly.rooms]
    for link in assembly.links:
        _dig_door(level, link, dug, assembly.library.rules.min_door_width)
    for opening in assembly.outer_doors:
        _dig_outer_door(level, opening, dug[opening.room.id])
    shut = [each.shut for each in stamps]
    for room in assembly.rooms:
        if room.variant.geometry.is_all_connector:
            shut[room.id] = _seal_unused(level, room, stamps[room.id])
    if assembly.library.rules.side_view:
        for placement, stamp in zip(level.placements, stamps, strict=True):
            _add_terrain(level, placement.rect, stamp, shut[placement.id], dug[placement.id])
    return level, stamps, shut, dug


def _add_terrain(level: Level, rect: Rect, stamp: Stamp, shut: Cells, dug: Cells) -> None:
    """A side-view room's pits and shapes. A doorway that was sealed or opened loses its own."""
    features, variant = level.layer(FEATURES), stamp.variant
    features.paint([(rect.x + x, rect.y + y) for x, y in _without(shut, dug)], "")
    for x, y in stamp.pits:
        level.walkable[rect.y + y, rect.x + x] = True
        features.paint((rect.x + x, rect.y + y), "hazard.pit")
    changed = shut.keys() ^ dug.keys()
    for shape in variant.piece.shapes:
        cells = (cell for cell in map(variant.point, shape.cells) if cell not in changed)
        points = [(1 - x if variant.orientation.mirror else x, y) for x, y in shape.points]
        level.shapes.append(
            Shape(points, [(rect.x + x, rect.y + y) for x, y in cells], shape.one_way)
        )


def _lay_room(level: Level, room: PlacedRoom, stamp: Stamp, rect: Rect) -> None:
    """With every connector shut."""
    piece, window = room.prefab.piece, rect.slices
    for name, (cells, painted) in stamp.layers.items():
        level.layers[name].cells[window][painted] = cells
    level.walkable[window] |= stamp.floor
    level.room_at[window][stamp.floor] = room.id
    x, y, width, height = stamp.bounds
    bounds = Rect(rect.x + x, rect.y + y, width, height)
    center = rect.x + stamp.center[0], rect.y + stamp.center[1]
    data = {"piece": piece.name, "depth": room.depth}
    level.rooms.append(Room(room.id, piece.kind, bounds, center, list(piece.tags), data))
    level.placements.append(Placement(room.id, room.id, piece.name, rect, *room.variant.placed_as))


def _dig_door(level: Level, link: Link, dug: list[Cells], door_width: int) -> None:
    (host, host_port), guest_port, shift, lanes = link.joint
    cells: list[Point] = []
    for lane in range(host_port.profile.width):
        if lanes >> lane & 1:
            near = _dig_lane(level, host, host_port, lane, dug[host.id])
            far = _dig_lane(level, link.guest, guest_port, lane - shift, dug[link.guest.id])
            cells += dict.fromkeys([*reversed(near), *far])
    # A door's picture fills `door_width` cells, and a cap is a mere recess.
    is_door = lanes.bit_count() == door_width
    kind = "door" if is_door and link.guest.prefab.piece.kind != END_CAP else "archway"
    level.add_door((host.id, link.guest.id), cells, kind=kind, facing=host_port.profile.facing)


def _dig_outer_door(level: Level, opening: Opening, dug: Cells) -> None:
    room, port = opening
    lanes = (lane for lane, depth in enumerate(port.depths) if depth)
    cells = [cell for lane in lanes for cell in reversed(_dig_lane(level, room, port, lane, dug))]
    level.add_door((room.id, OUTSIDE), cells, kind="door.front", facing=port.profile.facing)


def _dig_lane(level: Level, room: PlacedRoom, port: Port, lane: int, dug: Cells) -> list[Point]:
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
            if name != FEATURES:  # a ladder leads on through the door
                layer.cells[top + y, left + x] = carried
    return [(left + x, top + y) for x, y in passage]


def _seal_unused(level: Level, room: PlacedRoom, stamp: Stamp) -> Cells:
    """For a piece that is all connector, and so was laid open."""
    rect = level.placements[room.id].rect
    shut = {
        port.cell(lane): port.profile.facing
        for port in room.variant.ports
        if not room.used & port.bit
        for lane in range(port.profile.width)
    }
    for x, y in shut:
        level.walkable[rect.y + y, rect.x + x], level.room_at[rect.y + y, rect.x + x] = False, -1
        level.layers[WALLS].paint((rect.x + x, rect.y + y), stamp.wall)
    floor = level.room_at[rect.slices] == room.id
    x, y, width, height = bounds_of(floor)
    level.rooms[room.id].bounds = Rect(rect.x + x, rect.y + y, width, height)
    x, y = cells_of(floor)[int(floor.sum()) // 2]
    level.rooms[room.id].center = rect.x + x, rect.y + y
    return shut


def _check_walls(level: Level, width: int, height: int) -> None:
    """Each piece was measured alone, before any of it was sealed or shared."""
    thin = []
    if height > 1:
        solid = (level.layers[WALLS].cells > 0) & ~level.walkable
        thin.append(("wall_height", height, under_thin_walls(level.walkable, solid, height)))
    if width > 1:
        thin.append(("wall_width", width, in_thin_runs(~level.walkable, width)))
    for name, size, cells in thin:
        for cell in cells_of(cells)[:1]:
            near = (each for each in level.placements if each.rect.grown(1).holds(cell))
            raise GenerationError(
                f"A wall of {listed(each.piece for each in near)} is thinner than the '{name}' of "
                f"{size} once its doors are opened or sealed. Lower that, or redraw the room, or "
                "list it in 'without'."
            )


def _losses(assembly: Assembly) -> Iterator[str]:
    for piece in dict.fromkeys(room.variant.piece for room in assembly.rooms):
        for thing in piece.left_out:
            what = thing.kind if isinstance(thing, PieceObject) else f"{thing.type} slot"
            yield (
                f"The {what} at {thing.rect[:2]} of '{piece.name}' ({piece.origin}) is left out. "
                "Once the room is stretched for 'wall_height', 'wall_width' and 'door_width', it "
                "would bar a door, or the way of a player as wide as one. Give it more space."
            )


def _add_authors_art(level: Level, assembly: Assembly, shut: list[Cells], dug: list[Cells]) -> None:
    placed = [(room.prefab.piece, level.placements[room.id]) for room in assembly.rooms]
    sealed: list[DoorCells] = []
    opened: list[DoorCells] = []
    for (piece, placement), its_shut, its_dug in zip(placed, shut, dug, strict=True):
        if piece.sheets:
            its_sealed, its_opened = changed_doorways(placement, its_shut, its_dug)
            sealed += its_sealed
            opened += its_opened
    add_art(level, assembly.library.rules, placed, sealed, opened)


def changed_doorways(
    placement: Placement, shut: Cells, dug: Cells
) -> tuple[list[DoorCells], list[DoorCells]]:
    """Those that were drawn open and are sealed, and those that were drawn shut and are opened."""
    return _doorways(placement, _without(shut, dug)), _doorways(placement, _without(dug, shut))


def _without(cells: Cells, others: Cells) -> Cells:
    return {cell: facing for cell, facing in cells.items() if cell not in others}


def _doorways(placement: Placement, cells: Cells) -> list[DoorCells]:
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
