"""A window on the partial layout, in which a set of positions is a bitmask with a bit a cell.

Moving a set is then a shift and intersecting two is an AND, so one operation tests thousands of
positions. A bit that is shifted over the edge of a row lands where no template may lie.
"""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from levelmill.layouts.graph.templates import DoorRun, RoomTemplate
from levelmill.model.geometry import Point, Rect

DoorMasks: TypeAlias = dict[str, int]  # where doors can begin, by their key


class BitWindow:
    def __init__(self, cells: NDArray[np.uint8], rect: Rect) -> None:
        self._cells = cells[rect.slices]
        self.left, self.top = max(rect.x, 0), max(rect.y, 0)
        self._height, self._width = map(int, self._cells.shape)
        self._stride = (self._width + 7) // 8 * 8
        self._within: dict[Point, int] = {}
        self.refresh()

    def refresh(self) -> None:
        """After a room has been added or removed."""
        claimed = int.from_bytes(np.packbits(self._cells, 1, "little").tobytes(), "little")
        self._blocked = {(1, 1): claimed}
        self._free: dict[RoomTemplate, int] = {}

    def point(self, bit: int) -> Point:
        y, x = divmod(bit, self._stride)
        return self.left + x, self.top + y

    def bit(self, x: int, y: int) -> int:
        return 1 << (y - self.top) * self._stride + x - self.left

    def free(self, template: RoomTemplate) -> int:
        """The positions at which no room reaches into the template."""
        if (free := self._free.get(template)) is None:
            blocked = 0
            for x, y, width, height in template.inner_rects:
                blocked |= self._blocking(width, height) >> y * self._stride + x
            within = self._positions_within(template.width, template.height)
            free = self._free[template] = within ^ (within & blocked)
        return free

    def offer(self, doors: DoorMasks, run: DoorRun, positions: int) -> None:
        """Adds the run's door cells, for its template at each of these positions."""
        if positions:
            row = self._dilated(positions, run.length, run.is_upright)
            doors[run.key] = doors.get(run.key, 0) | row << run.y * self._stride + run.x

    def doors_of(self, runs: Iterable[DoorRun], x: int, y: int) -> DoorMasks:
        doors: DoorMasks = {}
        position = self.bit(x, y)
        for run in runs:
            self.offer(doors, run, position)
        return doors

    def meeting(self, doors: DoorMasks, runs: Iterable[DoorRun]) -> int:
        """The positions of a template at which one of these runs meets one of the doors."""
        positions = 0
        for run in runs:
            if mates := doors.get(run.mate_key):
                last = (run.length - 1) * (self._stride if run.is_upright else 1)
                row = self._dilated(mates, run.length, run.is_upright)
                positions |= row >> run.y * self._stride + run.x + last
        return positions

    def _dilated(self, bits: int, count: int, downward: bool) -> int:
        """Each bit becomes `count` of them in a row, by doubling."""
        step, done = self._stride if downward else 1, 1
        while done * 2 < count:
            bits |= bits << done * step
            done *= 2
        return bits | bits << (count - done) * step if done < count else bits

    def _blocking(self, width: int, height: int) -> int:
        """The positions at which a rectangle of this size covers a claimed cell."""
        if (blocked := self._blocked.get((width, height))) is None:
            if height == 1:
                blocked = self._dilated(self._blocked[1, 1], width, False) >> width - 1
            else:
                rows = self._dilated(self._blocking(width, 1), height, True)
                blocked = rows >> (height - 1) * self._stride
            self._blocked[width, height] = blocked
        return blocked

    def _positions_within(self, width: int, height: int) -> int:
        if (within := self._within.get((width, height))) is None:
            across, down = max(self._width - width, 0), max(self._height - height, 0)
            row = ((1 << across) - 1).to_bytes(self._stride // 8, "little")
            within = self._within[width, height] = int.from_bytes(row * down, "little")
        return within


def nth_bit(bits: int, nth: int) -> int:
    """The index of a set bit, counted from the lowest."""
    index = 0
    while (length := bits.bit_length()) > 1:
        half = length // 2
        low = bits & (1 << half) - 1
        if nth < (count := low.bit_count()):
            bits = low
        else:
            bits, nth, index = bits >> half, nth - count, index + half
    return index
