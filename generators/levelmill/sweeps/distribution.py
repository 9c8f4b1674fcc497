"""One measure over many seeds, in memory that does not grow with them."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from levelmill.sweeps.trials import Trial

_DIGITS = 3  # values are counted by this many leading digits


class Bar(NamedTuple):
    low: float
    high: float  # the next bar's `low`
    seeds: int


@dataclass
class Distribution:
    minimum: float = math.inf
    maximum: float = -math.inf
    lowest: Trial | None = None  # the first trial with the minimum
    highest: Trial | None = None
    seeds: int = 0
    total: float = 0
    is_whole: bool = True
    _counts: Counter[float] = field(default_factory=Counter, repr=False)

    def add(self, value: float, trial: Trial) -> None:
        if value < self.minimum:
            self.minimum, self.lowest = value, trial
        if value > self.maximum:
            self.maximum, self.highest = value, trial
        self.seeds += 1
        self.total += value
        self.is_whole &= value % 1 == 0
        self._counts[float(f"{value:.{_DIGITS}g}")] += 1

    @property
    def mean(self) -> float:
        return self.total / self.seeds

    @property
    def varies(self) -> bool:
        return self.minimum < self.maximum

    def percentile(self, percent: float) -> float:
        """The smallest value that this share of the seeds stay within, right to three digits."""
        left = math.ceil(self.seeds * percent / 100)
        for value in sorted(self._counts):
            left -= self._counts[value]
            if left <= 0:
                return self._within(value)
        return self.maximum

    def bars(self, max_bars: int = 24) -> list[Bar]:
        """A histogram whose bars have a round width."""
        largest = max(abs(self.minimum), abs(self.maximum)) or 1
        # A bar narrower than the counted digits would leave false gaps.
        finest = math.floor(math.log10(largest)) + 1 - _DIGITS
        powers = count(max(finest, 0) if self.is_whole else finest)
        widths = (digit * 10.0**power for power in powers for digit in (1, 2, 5))
        width = next(each for each in widths if (self.maximum - self.minimum) / each < max_bars - 1)
        seeds: Counter[int] = Counter()
        for value, times in self._counts.items():
            seeds[math.floor(round(self._within(value) / width, 6))] += times
        indices = range(min(seeds), max(seeds) + 1)
        return [Bar(index * width, (index + 1) * width, seeds[index]) for index in indices]

    def _within(self, value: float) -> float:
        return min(max(value, self.minimum), self.maximum)


def format_number(value: float) -> str:
    """A measure as people read it."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.{_DIGITS}g}"
