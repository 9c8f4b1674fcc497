"""Where enemies may stand, parted into territories that each have a budget."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from levelmill.analysis.depths import depth_grid, has_rooms
from levelmill.analysis.footing import footing_of, has_jumps
from levelmill.analysis.morphology import at_least_tall
from levelmill.analysis.regions import label_regions, region_of
from levelmill.analysis.traps_and_puzzles import hurt_cells
from levelmill.model.geometry import Mask, Point, Rect, cells_of
from levelmill.model.level import Level
from levelmill.model.pieces import ENEMY_SPAWN
from levelmill.model.records import CHECKPOINT
from levelmill.model.stairs import ENEMY_DISTANCE, landings, stairs_of

SQUARE = 12  # the side of the squares that stand in for rooms
_FULL_FLOOR = 48  # open floor smaller than this gets only its share of a budget
_FULL_FOOTING = 12  # the same in a side view
_MIN_PATROL, _FROM_CHECKPOINTS = 2, 5  # cells
_MAX_FALL = 4  # from a spawn area in mid-air to its floor


class Territory(NamedTuple):
    label: str
    cells: list[Point]
    depth: int
    fullness: float  # the part of a whole budget that it gets
    room: int


class SpawnGrid:
    def __init__(
        self,
        level: Level,
        spacing: int,
        from_start: int,
        from_doors: int,
        whole: Sequence[int] = (),
    ) -> None:
        """In the `whole` rooms, enemies may stand outside the spawn areas too."""
        self._level, self._spacing = level, spacing
        self._depths = depth_grid(level)
        floor = (
            footing_of(level).floor
            if has_jumps(level)
            else region_of(level.passable(), level.start)
        )
        self._floor = floor & (self._depths >= 0)
        areas = _spawn_areas(level) | (np.isin(level.room_at, whole) if whole else False)
        self._free = self._floor & areas & ~hurt_cells(level)
        if has_jumps(level):
            self._free &= at_least_tall(footing_of(level).spare, 1, _MIN_PATROL)
            respawns = (thing.cell for thing in level.objects if thing.kind == CHECKPOINT)
            self._keep_away(respawns, _FROM_CHECKPOINTS)
        self._keep_away([level.start], from_start)
        self._keep_away([level.exit] if level.exit else [], 2)
        self._keep_away((cell for door in level.doors for cell in door.cells), from_doors)
        self._keep_away(landings(level), ENEMY_DISTANCE + 1)
        self._keep_away((cell for each in stairs_of(level) for cell in each.rect.cells()), 2)
        self.claim(actor.cell for actor in level.actors)
        for thing in level.objects:
            self._free[thing.rect.slices] &= thing.mount == "flat"
            self._keep_away([thing.cell] if thing.kind.startswith("puzzle.") else [], 2)

    def copy(self) -> "SpawnGrid":
        clone = copy.copy(self)
        clone._free = self._free.copy()
        return clone

    def squares(self) -> list[Point]:
        width, height = self._level.size
        return [(x, y) for y in range(0, height, SQUARE) for x in range(0, width, SQUARE)]

    def territories(self, squares: Iterable[Point] = ()) -> Iterator[Territory]:
        """Those of the rooms or, in a level with none, of these squares or of all."""
        has_areas = any(area.name == ENEMY_SPAWN for area in self._level.areas)
        full = _FULL_FOOTING if has_jumps(self._level) else _FULL_FLOOR
        by_rooms = has_rooms(self._level)
        parts = self._rooms() if by_rooms else self._patches(squares or self.squares())
        for label, window, floor in parts:
            free = floor & self._free[window.slices]
            if free.any():
                cells = [(window.x + x, window.y + y) for x, y in cells_of(free)]
                depth = int(self._depths[window.slices][floor].min())
                fullness = 1.0 if has_areas else min(1.0, int(floor.sum()) / full)
                yield Territory(label, cells, depth, fullness, self._level.room_id_at(cells[0]))

    def free_in(self, territory: Territory) -> list[Point]:
        return [(x, y) for x, y in territory.cells if self._free[y, x]]

    def claim(self, cells: Iterable[Point]) -> None:
        self._keep_away(cells, self._spacing + 1)

    def _keep_away(self, cells: Iterable[Point], distance: int) -> None:
        for x, y in cells:
            self._free[Rect(x, y, 1, 1).grown(distance - 1).slices] = False

    def _rooms(self) -> Iterator[tuple[str, Rect, Mask]]:
        for room in self._level.rooms:
            own = self._level.room_at[room.bounds.slices] == room.id
            yield f"room {room.id}", room.bounds, own & self._floor[room.bounds.slices]

    def _patches(self, squares: Iterable[Point]) -> Iterator[tuple[str, Rect, Mask]]:
        """The largest joined floor of each square, so that no wall runs through a pack."""
        for x, y in squares:
            window = Rect(x, y, SQUARE, SQUARE)
            parts, count = label_regions(self._floor[window.slices])
            if count:
                largest = 1 + np.argmax(np.bincount(parts.ravel())[1:])
                yield f"patch {x} {y}", window, parts == largest


def _spawn_areas(level: Level) -> Mask:
    """Everywhere, if the layout marks none."""
    rects = [rect for area in level.areas if area.name == ENEMY_SPAWN for rect in area.rects]
    inside = np.full(level.walkable.shape, not rects)
    for rect in rects:
        fallen = Rect(rect.x - 1, rect.y, rect.width + 2, rect.height + _MAX_FALL)
        inside[(fallen if has_jumps(level) else rect).slices] = True
    return inside
