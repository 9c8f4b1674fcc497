"""Finds slots for a puzzle's shrine and parts, all on one stretch of floor."""

from typing import NamedTuple

from levelmill.analysis.depths import has_rooms
from levelmill.analysis.distances import walking_distances
from levelmill.analysis.morphology import grown, shifted
from levelmill.analysis.traps_and_puzzles import hurt_cells
from levelmill.content.perils import Puzzle
from levelmill.model.geometry import Point, Rect, cells_of, is_set
from levelmill.model.level import Level
from levelmill.model.records import Slot
from levelmill.steps.place.floor_masks import safe_to_block
from levelmill.steps.place.slots import FLOOR
from levelmill.steps.slot_picker import SlotPicker

_REACH = 10  # the longest walk from a shrine to its parts
_CLEARANCE = 6  # where there are no rooms, the cells kept free of other puzzles


class PuzzleSlots(NamedTuple):
    shrine: Slot
    parts: list[Slot]
    blocks: bool


class PuzzlePlacer:
    """Prefers a tidy row of solid parts. In tight places they are scattered, and do not block."""

    def __init__(self, level: Level, sites: SlotPicker) -> None:
        self._level, self._sites, self._has_rooms = level, sites, has_rooms(level)
        hurt = hurt_cells(level)
        self._floor = level.passable() & ~grown(hurt, 1)
        self._can_block = safe_to_block(level, (1, 1)) & ~grown(hurt, level.player_width + 3)
        self._hidden = shifted(level.walkable & ~level.passable(), 0, 1)  # behind something tall
        for thing in level.objects:
            if thing.kind.startswith("puzzle."):
                self._keep_others_from(thing.cell)

    def arrange(self, row: Puzzle) -> PuzzleSlots | None:
        types = row.slots or (FLOOR,)
        for attempt in (self._in_a_row, self._scattered):
            for shrine in self._sites.suited(row, types):
                if self._is_free(shrine.cell, shrine, types) and (
                    found := attempt(shrine, row.parts, types)
                ):
                    cells = [slot.cell for slot in (shrine, *found.parts)]
                    self._sites.mark_used(cells, row.name)
                    for cell in cells:
                        self._keep_others_from(cell)
                    return found
        return None

    def _in_a_row(self, shrine: Slot, count: int, types: tuple[str, ...]) -> PuzzleSlots | None:
        """Below the shrine, or else in a column at its side."""
        gap, (x, y) = self._level.player_width + 1, shrine.cell
        if not self._can_block[y, x]:
            return None
        along = [gap * index - gap * (count - 1) // 2 for index in range(count)]
        for cells in (
            [(x + each, y + gap) for each in along],
            [(x + gap, y + each) for each in along],
            [(x - gap, y + each) for each in along],
        ):
            can_block = all(is_set(self._can_block, cell) for cell in cells)
            if can_block and all(self._is_free(cell, shrine, types) for cell in cells):
                (left, top), (right, bottom) = cells[0], cells[-1]
                near = Rect(left, top, right - left + 1, bottom - top + 1).grown(1)
                if self._level.walkable[near.slices].all():
                    return PuzzleSlots(shrine, self._slots_at(cells), blocks=True)
        return None

    def _scattered(self, shrine: Slot, count: int, types: tuple[str, ...]) -> PuzzleSlots | None:
        """Each part is the nearest to the one before that touches no other."""
        near = [cell for cell in self._within_reach(shrine) if self._is_free(cell, shrine, types)]
        chosen = [shrine.cell]
        while len(chosen) <= count:
            x, y = chosen[-1]
            near = [cell for cell in near if max(abs(cell[0] - x), abs(cell[1] - y)) > 1]
            if not near:
                return None
            chosen.append(min(near, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2))
        return PuzzleSlots(shrine, self._slots_at(chosen[1:]), blocks=False)

    def _slots_at(self, cells: list[Point]) -> list[Slot]:
        return list(filter(None, map(self._sites.at, cells)))

    def _within_reach(self, shrine: Slot) -> list[Point]:
        window = Rect(*shrine.cell, 1, 1).grown(_REACH).slices
        left, top = window[1].start, window[0].start
        floor = self._floor[window] & (self._level.room_at[window] == shrine.room)
        steps = walking_distances(floor, (shrine.cell[0] - left, shrine.cell[1] - top))
        return [(left + x, top + y) for x, y in cells_of((steps > 0) & (steps <= _REACH))]

    def _is_free(self, cell: Point, shrine: Slot, types: tuple[str, ...]) -> bool:
        slot = self._sites.at(cell)
        if slot is None or slot.used_by or slot.room != shrine.room or slot.size != (1, 1):
            return False
        x, y = cell
        return slot.type in types and bool(self._floor[y, x]) and not self._hidden[y, x]

    def _keep_others_from(self, cell: Point) -> None:
        if self._has_rooms:
            self._floor[self._level.room_at == self._level.room_id_at(cell)] = False
        else:
            self._floor[Rect(*cell, 1, 1).grown(_CLEARANCE).slices] = False
