"""Which cells are taken. A row is one bitmask, so an overlap test costs one AND a row.

A cell has two bits: the low one says that some room has it, the high one that it can't be shared.
"""

from levelmill.layouts.prefabs.variants import Variant, bit_rows
from levelmill.model.geometry import Mask, Rect


class Occupancy:
    def __init__(self, width: int, height: int, allowed: Mask | None = None) -> None:
        self.width, self.height = width, height
        self._outside = [0] * height if allowed is None else bit_rows(~allowed, ~allowed)
        self._rows = list(self._outside)
        self._history: list[tuple[int, list[int]]] = []

    def fits(self, variant: Variant, x: int, y: int) -> bool:
        return self._is_clear(self._rows, variant, x, y)

    def holds(self, variant: Variant, x: int, y: int) -> bool:
        """Whether it would fit if no piece were there."""
        return self._is_clear(self._outside, variant, x, y)

    def is_taken(self, x: int, y: int) -> bool:
        return not (0 <= x < self.width and 0 <= y < self.height) or bool(
            self._rows[y] >> 2 * x & 1
        )

    def add(self, variant: Variant, x: int, y: int) -> None:
        before = self._rows[y : y + variant.height]
        self._history.append((y, before))
        self._rows[y : y + variant.height] = [
            row | occupied_bits << 2 * x
            for row, occupied_bits in zip(before, variant.occupied_bits, strict=True)
        ]

    def reserve(self, rect: Rect) -> None:
        """Keeps later rooms off these cells, for as long as the present ones stay."""
        bits = ((1 << 2 * rect.width) - 1) << 2 * rect.x if rect.x >= 0 else 0
        rows = rect.slices[0]
        self._rows[rows] = [row | bits for row in self._rows[rows]]

    def remove_last(self) -> None:
        y, before = self._history.pop()
        self._rows[y : y + len(before)] = before

    def _is_clear(self, rows: list[int], variant: Variant, x: int, y: int) -> bool:
        if x < 0 or y < 0 or x + variant.width > self.width or y + variant.height > self.height:
            return False
        shift = 2 * x
        for row, blocking_bits in enumerate(variant.blocking_bits, y):
            if rows[row] >> shift & blocking_bits:
                return False
        return True
