"""Keeps the start and the exit on their sides of a level, and the way out of their doors clear."""

from levelmill.layouts.prefabs.assembly import Opening, PartialAssembly, PlacedRoom
from levelmill.layouts.prefabs.variants import Port, Variant
from levelmill.model.geometry import OPPOSITE, Direction, Rect, is_set, moved
from levelmill.model.level import Level
from levelmill.model.records import OUTSIDE


def edge(rect: Rect, side: Direction) -> int:
    """How far it reaches toward this side. More is farther."""
    return {"north": -rect.y, "east": rect.right, "south": rect.bottom, "west": -rect.x}[side]


def is_in_outer_third(rect: Rect, bounds: Rect, side: Direction) -> bool:
    extent = edge(bounds, side) + edge(bounds, OPPOSITE[side])
    return 3 * (edge(bounds, side) + edge(rect, OPPOSITE[side])) <= extent


def fence(assembly: PartialAssembly, side: Direction) -> None:
    """No later room will lie farther out on this side than the present ones."""
    x, y, width, height = assembly.bounds.beside(side)
    grid = assembly.occupancy
    across = side in ("north", "south")
    grid.reserve(Rect(0, y, grid.width, height) if across else Rect(x, 0, width, grid.height))


def outer_ports(variant: Variant, side: Direction, ruled_out: int = 0) -> list[Port]:
    """Those that face this side, the outermost first."""
    ports = [
        port
        for port in variant.ports
        if port.profile.facing == side and not (port.bit & ruled_out or port.profile.is_floor)
    ]
    return sorted(ports, key=lambda port: -edge(Rect(port.x, port.y, 1, 1), side))


def add_outer_door(assembly: PartialAssembly, room: PlacedRoom, side: Direction) -> bool:
    """At a port with nothing between it and the level's edge. That stays so."""
    for port in outer_ports(room.variant, side, room.ruled_out):
        lanes = map(port.cell, range(port.profile.width))
        cells = [(room.x + x, room.y + y) for x, y in lanes]
        reach = edge(assembly.bounds, side) - edge(Rect(*cells[0], 1, 1), side)
        way = [moved(cell, side, step + 1) for cell in cells for step in range(reach)]
        if not any(assembly.occupancy.is_taken(*cell) for cell in way):
            for cell in way:
                assembly.occupancy.reserve(Rect(*cell, 1, 1))
            room.used |= port.bit
            room.ruled_out |= port.rivals
            assembly.outer_doors.append(Opening(room, port))
            return True
    return False


def move_ends_to_doors(level: Level, at_start: bool, at_exit: bool) -> None:
    """The player starts just inside the one door, and leaves by stepping into the other."""
    doors = [door for door in level.doors if door.rooms[1] == OUTSIDE]
    if at_start:
        free = level.passable() & (level.room_at >= 0)
        inside = (moved(cell, doors[0].facing, -1) for cell in doors[0].cells)
        cells = [cell for cell in inside if is_set(free, cell)]
        level.start = cells[len(cells) // 2] if cells else level.start
    if at_exit:
        door = doors[-1]
        cells = [cell for cell in door.cells if moved(cell, door.facing) not in door.cells]
        level.exit = cells[len(cells) // 2]
