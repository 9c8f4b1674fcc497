"""A part of the site in which a set of positions is one integer, with a bit for each cell.

Moving a set is then a shift and intersecting two is an AND, so one operation weighs thousands of
positions. A bit that is shifted over the edge of a row lands where no form may lie.
"""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from levelmill.layouts.graph.templates import Form, Run
from levelmill.model.geometry import Point, Rect

Places: TypeAlias = dict[str, int]  # where doors can begin, by their sort


class Window:
    def __init__(self, cells: NDArray[np.uint8], rect: Rect) -> None:
        self._cells = cells[rect.slices]
        self.left, self.top = max(rect.x, 0), max(rect.y, 0)
        self._height, self._width = map(int, self._cells.shape)
        self._stride = (self._width + 7) // 8 * 8
        self._within: dict[Point, int] = {}
        self.look_again()

    def look_again(self) -> None:
        """After a room has been added or removed."""
        claimed = int.from_bytes(np.packbits(self._cells, 1, "little").tobytes(), "little")
        self._blocked = {(1, 1): claimed}
        self._free: dict[Form, int] = {}

    def point(self, bit: int) -> Point:
        y, x = divmod(bit, self._stride)
        return self.left + x, self.top + y

    def bit(self, x: int, y: int) -> int:
        return 1 << (y - self.top) * self._stride + x - self.left

    def free(self, form: Form) -> int:
        """The positions at which no room reaches into the form."""
        if (free := self._free.get(form)) is None:
            blocked = 0
            for x, y, width, height in form.inner_rects:
                blocked |= self._blocking(width, height) >> y * self._stride + x
            within = self._positions_within(form.width, form.height)
            free = self._free[form] = within ^ (within & blocked)
        return free

    def offer(self, places: Places, run: Run, positions: int) -> None:
        """Adds the run's places, for its form at each of these positions."""
        if positions:
            row = self._smeared(positions, run.places, run.is_upright)
            places[run.sort] = places.get(run.sort, 0) | row << run.y * self._stride + run.x

    def places_of(self, form: Form, x: int, y: int) -> Places:
        places: Places = {}
        position = self.bit(x, y)
        for run in form.runs:
            self.offer(places, run, position)
        return places

    def meeting(self, places: Places, runs: Iterable[Run]) -> int:
        """The positions of a form at which one of these runs of its meets one of the places."""
        positions = 0
        for run in runs:
            if mates := places.get(run.mate):
                last = (run.places - 1) * (self._stride if run.is_upright else 1)
                row = self._smeared(mates, run.places, run.is_upright)
                positions |= row >> run.y * self._stride + run.x + last
        return positions

    def _smeared(self, bits: int, count: int, downward: bool) -> int:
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
                blocked = self._smeared(self._blocked[1, 1], width, False) >> width - 1
            else:
                rows = self._smeared(self._blocking(width, 1), height, True)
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
    """The place of a set bit, counted from the lowest."""
    place = 0
    while (length := bits.bit_length()) > 1:
        half = length // 2
        low = bits & (1 << half) - 1
        if nth < (count := low.bit_count()):
            bits = low
        else:
            bits, nth, place = bits >> half, nth - count, place + half
    return place
