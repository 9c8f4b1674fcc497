"""A level as a graph: the spaces that can be walked without a door, and the doors between them.

It is read from the cells, so a gap in a wall or a yard around a house counts as the way that it is.
"""

from collections.abc import Collection, Iterator
from itertools import permutations
from typing import NamedTuple

import numpy as np

from levelmill.analysis.regions import label_regions
from levelmill.model.geometry import DIRECTIONS, OPPOSITE, Point, moved
from levelmill.model.level import Level
from levelmill.model.movement import SideView
from levelmill.model.records import Door, LevelObject

NOWHERE = 0


class Way(NamedTuple):
    door: Door
    near: int
    far: int


class Spaces:
    def __init__(self, level: Level) -> None:
        self.level = level
        self._width, self._height = level.size
        self._by_rooms = not level.movement.walks  # then each room counts as one space
        if self._by_rooms:
            self.grid = level.room_at + 1
        else:
            free = level.passable()
            for door in level.doors:
                for x, y in door.cells:
                    free[y, x] = False
            self.grid, _ = label_regions(free)
        self.ways: dict[int, list[Way]] = {}
        self._landings: dict[int, dict[int, list[Point]]] = {}
        for door in level.doors:
            self._join(door)
        self.start = self.around(level.start)
        self.exit = None if level.exit is None else self.around(level.exit)
        self.of_room = self._main_spaces()

    def at(self, cell: Point) -> int:
        x, y = cell
        return self.grid.item(y, x) if 0 <= x < self._width and 0 <= y < self._height else NOWHERE

    def around(self, cell: Point) -> int:
        """The cell's space or, in a doorway, that of the door's first room."""
        if space := self.at(cell):
            return space
        for door in self.level.doors:
            if cell in door.cells:
                for space, landings in self._landings[door.id].items():
                    if self.level.room_id_at(landings[0]) == door.rooms[0]:
                        return space
        return NOWHERE

    def landing(self, way: Way) -> Point:
        """Where the player stands before the door, in the middle of its width."""
        cells = self._landings[way.door.id].get(way.near) or way.door.cells
        if self.level.proof == SideView.proof:  # on the floor
            return max(cells, key=lambda cell: cell[1])
        return cells[len(cells) // 2]

    def stands(self, thing: LevelObject) -> Iterator[tuple[int, Point]]:
        """The spaces and cells from which an object is reached: on it, before it, beside it."""
        own = list(thing.rect.cells())
        sides = sorted(DIRECTIONS, key=lambda d: (d != thing.facing, d == OPPOSITE[thing.facing]))
        if thing.mount == "wall" and self.at(moved(thing.cell, thing.facing)):
            sides = [thing.facing]  # not from the room behind its wall
        cells = [*own, *(moved(cell, side) for side in sides for cell in own)]
        for cell in thing.rect.beside(thing.used_from).cells() if thing.used_from else cells:
            if space := self.at(cell):
                yield space, cell

    def search(self, source: int, shut: Collection[int] = ()) -> dict[int, Way | None]:
        """Breadth first past all doors but `shut`. Unlike `bfs`, it keeps each space's way in."""
        came_by: dict[int, Way | None] = {source: None}
        queue = [source]
        for here in queue:
            for way in self.ways.get(here, ()):
                if way.far not in came_by and way.door.id not in shut:
                    came_by[way.far] = way
                    queue.append(way.far)
        return came_by

    def depths(self, source: int, counted: Collection[int] | None = None) -> dict[int, int]:
        """The fewest doors to each space in reach; with `counted`, of those doors alone."""
        depths = {source: 0}
        queue = [source]
        for here in queue:
            for way in self.ways.get(here, ()):
                depth = depths[here] + (counted is None or way.door.id in counted)
                if depth < depths.get(way.far, depth + 1):
                    depths[way.far] = depth
                    queue.append(way.far)
        return depths

    def path(self, source: int, target: int, shut: Collection[int] = ()) -> list[Way] | None:
        came_by = self.search(source, shut)
        if target not in came_by:
            return None
        path = []
        while way := came_by[target]:
            path.append(way)
            target = way.near
        return path[::-1]

    def _join(self, door: Door) -> None:
        landings = self._landings[door.id] = {}
        for x, y in sorted(door.cells):
            for cell in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
                if space := self.at(cell):
                    landings.setdefault(space, []).append(cell)
        joined = [room + 1 for room in door.rooms if room >= 0] if self._by_rooms else [*landings]
        for near, far in permutations(joined, 2):
            self.ways.setdefault(near, []).append(Way(door, near, far))

    def _main_spaces(self) -> list[int]:
        """For each room, a space of it that the player can get to."""
        in_reach = self.search(self.start)
        main = []
        for room in self.level.rooms:
            space = self.at(room.center)
            if space not in in_reach:
                window = room.bounds.slices
                sizes = np.bincount(self.grid[window][self.level.room_at[window] == room.id])
                found = [each for each in np.flatnonzero(sizes).tolist() if each in in_reach]
                space = max(found, key=sizes.__getitem__, default=NOWHERE)
            main.append(space)
        return main
