"""The main route from the start to the exit, and where each room lies along it."""

import numpy as np

from levelmill.analysis.distances import UNREACHED, walking_distances
from levelmill.analysis.spaces import Spaces, Way
from levelmill.analysis.walkthrough import walk_through
from levelmill.model.geometry import DIRECTIONS, IntGrid, Point, Rect, moved
from levelmill.model.level import Level
from levelmill.model.records import Role
from levelmill.model.stairs import stairs_of


def survey_route(level: Level) -> None:
    """Sets each room's depth, zone and `on_main_route`, and the level's walkthrough."""
    spaces = Spaces(level)
    depths = spaces.depths(spaces.start)
    zones = spaces.depths(spaces.start, doors_locked_for(level, "progress"))
    on_route = {spaces.start, *(way.far for way in main_route(spaces))}
    for room, space in zip(level.rooms, spaces.of_room, strict=True):
        room.depth, room.zone = depths.get(space, 0), zones.get(space, 0)
        room.on_main_route = space in on_route
    level.walkthrough = walk_through(spaces)


def main_route(spaces: Spaces) -> list[Way]:
    """The way to the exit through the fewest doors, none of which is a treasure room's."""
    if spaces.exit is None:
        return []
    return spaces.path(spaces.start, spaces.exit, doors_locked_for(spaces.level, "treasure")) or []


def doors_locked_for(level: Level, role: Role) -> set[int]:
    locks = {lock.id for lock in level.locks if lock.role == role}
    return {door.id for door in level.doors if door.lock in locks}


def route_cells(spaces: Spaces) -> list[Point]:
    """The main route step by step, through the middle of wide doors and with few turns."""
    level, ways = spaces.level, main_route(spaces)
    if level.exit is None:
        return []
    rooms = np.isin(spaces.grid, [spaces.start, *(way.far for way in ways)], kind="table")
    for stairs in stairs_of(level):
        rooms[stairs.rect.slices] &= stairs.rect.holds(level.exit)
    middles = [(way.door, spaces.landing(way)) for way in ways]
    for only_middles in (True, False):
        open_cells = rooms.copy()
        open_cells[level.start[1], level.start[0]] = True
        for door, (middle_x, middle_y) in middles:
            for x, y in door.cells:
                open_cells[y, x] = not only_middles or x == middle_x or y == middle_y
        steps = walking_distances(open_cells, level.exit)
        if steps[level.start[1], level.start[0]] != UNREACHED:
            return downhill(steps, level.start)
    return []


def downhill(steps: IntGrid, start: Point) -> list[Point]:
    """A shortest walk from `start` to where `steps` is 0, with few turns."""
    cells, heading, bounds = [start], DIRECTIONS[0], Rect(0, 0, *steps.shape[::-1])
    for left in reversed(range(steps[start[1], start[0]])):
        for direction in (heading, *DIRECTIONS):
            x, y = cell = moved(cells[-1], direction)
            if bounds.holds(cell) and steps[y, x] == left:
                cells.append(cell)
                heading = direction
                break
    return cells
