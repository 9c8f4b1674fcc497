"""Binary space partition: a house's rooms with walls between, or a city's lots with streets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from levelmill.model import limits
from levelmill.model.errors import LimitError
from levelmill.model.geometry import Rect
from levelmill.model.rng import Rng


class SplitRules(NamedTuple):
    min_side: int
    max_aspect: float = 2.0  # always met from 2 up, when the gaps are one cell wide
    max_area: int | None = None
    gaps: Sequence[int] = (1,)  # cells across a cut at each depth; the last serves all deeper ones
    extra_rows: int = 0  # further cells across a cut that runs from west to east
    extra_columns: int = 0  # and across one from north to south


class Cut(NamedTuple):
    gap: Rect
    depth: int
    first: range  # the leaves to its north or west
    second: range


@dataclass
class Partition:
    leaves: list[Rect] = field(default_factory=list)
    cuts: list[Cut] = field(default_factory=list)  # each after the cuts within its halves

    def divide(
        self, area: Rect, shares: Sequence[int], rules: SplitRules, rng: Rng, depth: int = 0
    ) -> range:
        """Adds leaves that fill `area`: about one for each share, and in proportion to it.

        Shares that are neighbours in the list end up near each other. The rules have the last word.
        """
        start = len(self.leaves)
        gap = rules.gaps[min(depth, len(rules.gaps) - 1)]
        if len(shares) < 2 and not _is_fit(area, rules):
            shares = [rng.between(2, 3), rng.between(2, 3)]
        longest = max(area.width - rules.extra_columns, area.height - rules.extra_rows)
        if len(shares) < 2 or longest < 2 * rules.min_side + gap:
            self.leaves.append(area)
            if len(self.leaves) > limits.ROOMS.max:
                raise LimitError(
                    f"The level would be over the limit of {limits.ROOMS.max:,} "
                    f"{limits.ROOMS.counts}. Lower 'width' and 'height'."
                )
        else:
            margin = max(len(shares) // 3, 1)
            middle = rng.between(margin, len(shares) - margin)
            halves = shares[:middle], shares[middle:]
            before, between, after = _cut(area, halves, gap, rules, rng)
            first = self.divide(before, halves[0], rules, rng, depth + 1)
            second = self.divide(after, halves[1], rules, rng, depth + 1)
            self.cuts.append(Cut(between, depth, first, second))
        return range(start, len(self.leaves))


def split(area: Rect, at: int, gap: int, *, upright: bool) -> tuple[Rect, Rect, Rect]:
    """The first `at` columns (if `upright`) or rows, the gap after them, and the rest."""
    x, y, width, height = area
    if upright:
        rest = Rect(x + at + gap, y, width - at - gap, height)
        return Rect(x, y, at, height), Rect(x + at, y, gap, height), rest
    rest = Rect(x, y + at + gap, width, height - at - gap)
    return Rect(x, y, width, at), Rect(x, y + at, width, gap), rest


def _is_fit(area: Rect, rules: SplitRules) -> bool:
    short, long = sorted((area.width, area.height))
    return long <= short * rules.max_aspect and area.area <= (rules.max_area or area.area)


def _cut(
    area: Rect, halves: tuple[Sequence[int], Sequence[int]], gap: int, rules: SplitRules, rng: Rng
) -> tuple[Rect, Rect, Rect]:
    """Cuts across the longer side, or across either of a near square's."""
    width, height = area.width - rules.extra_columns, area.height - rules.extra_rows
    upright = width * rng.between(90, 110) > height * 100
    if (width if upright else height) < 2 * rules.min_side + gap:
        upright = not upright
    length, breadth = (width, area.height) if upright else (height, area.width)
    at = _cut_position(length - gap, breadth, halves, rules)
    extra = rules.extra_columns if upright else rules.extra_rows
    return split(area, at, gap + extra, upright=upright)


def _cut_position(
    length: int, breadth: int, halves: tuple[Sequence[int], Sequence[int]], rules: SplitRules
) -> int:
    """How much of `length` the first half gets. A lone leaf is kept from being a sliver."""
    min_length = max(math.ceil(breadth / rules.max_aspect), rules.min_side)
    first, second = (min_length if len(half) == 1 else rules.min_side for half in halves)
    if first + second > length:
        first = second = rules.min_side
    fair = round(length * sum(halves[0]) / (sum(halves[0]) + sum(halves[1])))
    return min(max(fair, first), length - second)
