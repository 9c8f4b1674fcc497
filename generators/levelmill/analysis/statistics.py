"""A level's shape in numbers."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from levelmill.analysis.distances import walking_distances
from levelmill.analysis.regions import label_regions, union_find
from levelmill.analysis.route import main_route
from levelmill.analysis.spaces import Spaces
from levelmill.model.geometry import Mask
from levelmill.model.level import Level
from levelmill.model.pieces import END_CAP
from levelmill.model.records import OUTSIDE


class Branching(NamedTuple):
    loops: int
    dead_ends: int


def branching(level: Level) -> Branching:
    """Of the rooms where doors join them, and else of the cells, as in a maze or a cave."""
    rooms, inner = _room_graph(level)
    if not inner:
        return _of_cells(level.walkable)
    first, second = np.array(inner, np.int32).T
    groups = len(set(union_find(len(level.rooms), first, second)[sorted(rooms)].tolist()))
    return Branching(len(inner) - len(rooms) + groups, len(dead_ends(level)))


def dead_ends(level: Level) -> set[int]:
    """The ids of the rooms with one door. End caps and their doors don't count."""
    rooms, inner = _room_graph(level)
    ways = Counter(room for pair in inner for room in pair)
    ways.update(door.rooms[0] for door in level.doors if door.rooms[1] == OUTSIDE)
    return {room for room in rooms if ways[room] == 1}


def _room_graph(level: Level) -> tuple[set[int], list[tuple[int, int]]]:
    rooms = {room.id for room in level.rooms if room.kind != END_CAP}
    return rooms, [door.rooms for door in level.doors if rooms.issuperset(door.rooms)]


def route_length(level: Level) -> int:
    """Steps to the exit with every door open or, with none to walk to, to the farthest cell."""
    if not level.movement.walks:  # how the player crosses such a room is unknown
        spaces = Spaces(level)
        stops = [level.start, *map(spaces.landing, main_route(spaces)), level.exit or level.start]
        return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(stops))
    steps = walking_distances(level.passable(), level.start)
    exit_x, exit_y = level.exit or level.start
    # In a house the exit is the way in, which says nothing of the house.
    return int(steps[exit_y, exit_x] if steps[exit_y, exit_x] > 1 else steps.max())


def _of_cells(walkable: Mask) -> Branching:
    # Without its repeated rows and columns, a wide corridor is one cell wide.
    cells = np.pad(_without_repeats(_without_repeats(walkable).T), 1)
    across, down = cells[:, :-1] & cells[:, 1:], cells[:-1] & cells[1:]
    squares = across[:-1] & across[1:]
    euler = int(cells.sum()) - int(across.sum()) - int(down.sum()) + int(squares.sum())
    ways = sum(np.roll(cells, shift, axis).astype(np.uint8) for shift in (-1, 1) for axis in (0, 1))
    return Branching(label_regions(cells)[1] - euler, int((cells & (ways == 1)).sum()))


def _without_repeats(rows: Mask) -> Mask:
    changes = np.ones(len(rows), bool)
    changes[1:] = (rows[1:] != rows[:-1]).any(axis=1)
    return np.compress(changes, rows, axis=0)
