"""What the steps traps and puzzles share: their counts, and the slots that they choose among."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Annotated, TypeVar

import msgspec
import numpy as np

from levelmill.analysis.depths import depth_grid
from levelmill.content.perils import Peril
from levelmill.model.errors import GenerationError
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, Params, about
from levelmill.model.geometry import Mask, Point, moved
from levelmill.model.level import Level
from levelmill.model.records import Slot
from levelmill.steps.choosing import in_rank_order, random_ranks, rooms_named
from levelmill.steps.place.slots import floor_and_wall_masks, standing_in

P = TypeVar("P", bound=Peril)


class SiteParams(Params):
    table: Annotated[ContentFile | None, about("Your own table: CSV, TSV or .xlsx.")] = None
    kinds: Annotated[tuple[str, ...], about("The names or tags to use; empty for all.")] = ()
    count: Annotated[int, about("How many to place.", 0, 10_000)] = 1
    least_count: Annotated[
        Annotated[int, msgspec.Meta(ge=0)] | None,
        about("The fewest that will do where room is short; by default 'count'."),
    ] = None
    avoid: Annotated[tuple[str, ...], about("The room kinds or tags to keep out of.")] = ("shop",)


class SlotPicker:
    """A level's free slots, in random order.

    A large cave offers millions, so one becomes a record only when it is looked at.
    """

    def __init__(self, level: Level, avoid: Sequence[str], job: Job) -> None:
        level.drop_spare_slots()
        self._level, self._depths = level, depth_grid(level)
        shut = rooms_named(level, avoid) | job.kept.rooms
        own = [s for s in level.slots if not s.used_by and s.host is None and s.room not in shut]
        self._own_at = {slot.cell: slot for slot in own}
        self._masks = floor_and_wall_masks(level, standing_in(level), shut)
        self._slots = dict(enumerate(own))  # by index: the authors' own, then each mask's cells
        self._cells = [np.flatnonzero(mask.cells).astype(np.int32) for mask in self._masks]
        self._starts = list(accumulate(map(len, self._cells), initial=len(own)))
        self._ranks = random_ranks(self._starts[-1], job.rng)

    def suited(self, row: Peril, types: Sequence[str]) -> Iterator[Slot]:
        """Slots are judged as they are asked for, so one that was used meanwhile is left out."""
        for slot in map(self._slot, in_rank_order(self._ranks, self._of_types(types))):
            if slot.type in types and not slot.used_by and row.suits(self._depth_of(slot)):
                yield slot

    def at(self, cell: Point) -> Slot | None:
        if self._level.bounds.holds(cell):
            x, y = cell
            for number in reversed(range(len(self._masks))):
                if self._masks[number].cells[y, x]:
                    index = self._cells[number].searchsorted(np.int32(y * self._level.size[0] + x))
                    return self._slot(self._starts[number] + int(index))
        return self._own_at.get(cell)

    def mark_used(self, cells: Sequence[Point], name: str) -> None:
        for slot in filter(None, map(self.at, cells)):
            slot.used_by = name

    def record_used(self) -> None:
        """Adds the slots that were found and used to the level's own."""
        for index, slot in sorted(self._slots.items()):
            if slot.used_by and index >= self._starts[0]:
                slot.id = len(self._level.slots)
                self._level.slots.append(slot)

    def _of_types(self, types: Sequence[str]) -> Mask:
        is_wanted = [True, *(mask.type in types for mask in self._masks)]
        return np.repeat(is_wanted, np.diff(self._starts, prepend=0))

    def _slot(self, index: int) -> Slot:
        if index not in self._slots:
            number = bisect_right(self._starts, index) - 1
            flat = self._cells[number].item(index - self._starts[number])
            y, x = divmod(flat, self._level.size[0])
            self._slots[index] = self._masks[number].slot_at(self._level, (x, y))
        return self._slots[index]

    def _depth_of(self, slot: Slot) -> int:
        on_floor = self._level.walkable[slot.cell[1], slot.cell[0]]
        x, y = stand = slot.cell if on_floor else moved(slot.cell, slot.facing)
        return self._depths.item(y, x) if self._level.bounds.holds(stand) else -1


def place_rows(
    what: str,
    rows: list[P],
    params: SiteParams,
    job: Job,
    place_one: Callable[[P], bool],
    hint: str = "",
) -> None:
    """Draws rows by weight. One that finds no place is not drawn again. `hint` ends an error."""
    placed = sum("name" in thing.data for thing in job.kept.objects)  # their parts have none
    while rows and placed < params.count:
        row = job.rng.weighted(rows, [row.weight for row in rows])
        if place_one(row):
            placed += 1
        else:
            rows.remove(row)
    min_count = params.count if params.least_count is None else params.least_count
    if placed < min(min_count, params.count):
        raise GenerationError(
            f"Only {placed} of {params.count} {what} fit. Lower 'count', or set 'least_count' to "
            "make do with fewer; or allow more through 'kinds', 'avoid' and the table's depths "
            f"and slots. {hint}".rstrip()
        ).short(placed, min(min_count, params.count))
