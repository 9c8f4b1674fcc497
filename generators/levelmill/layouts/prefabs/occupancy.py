"""Which cells are taken. A row is one integer, so an overlap test costs one AND a row.

A cell has two bits: the low one says that some piece has it, the high one that it can't be shared.
"""

from levelmill.layouts.prefabs.variants import Shape, bit_rows
from levelmill.model.geometry import Mask


class Board:
    def __init__(self, width: int, height: int, allowed: Mask | None = None) -> None:
        self.width, self.height = width, height
        self._outside = [0] * height if allowed is None else bit_rows(~allowed, ~allowed)
        self._rows = list(self._outside)
        self._history: list[tuple[int, list[int]]] = []

    def fits(self, shape: Shape, x: int, y: int) -> bool:
        return self._is_clear(self._rows, shape, x, y)

    def holds(self, shape: Shape, x: int, y: int) -> bool:
        """Whether it would fit if no piece were there."""
        return self._is_clear(self._outside, shape, x, y)

    def is_taken(self, x: int, y: int) -> bool:
        return not (0 <= x < self.width and 0 <= y < self.height) or bool(
            self._rows[y] >> 2 * x & 1
        )

    def add(self, shape: Shape, x: int, y: int) -> None:
        before = self._rows[y : y + shape.height]
        self._history.append((y, before))
        self._rows[y : y + shape.height] = [
            row | stamp << 2 * x for row, stamp in zip(before, shape.stamp, strict=True)
        ]

    def remove_last(self) -> None:
        y, before = self._history.pop()
        self._rows[y : y + len(before)] = before

    def _is_clear(self, rows: list[int], shape: Shape, x: int, y: int) -> bool:
        if x < 0 or y < 0 or x + shape.width > self.width or y + shape.height > self.height:
            return False
        shift = 2 * x
        for place, probe in enumerate(shape.probe, y):  # noqa: SIM110  (all() is slower)
            if rows[place] >> shift & probe:
                return False
        return True
