"""Reads a column of chances. What 25 or 1 means depends on the header and on the other cells."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping

from levelmill.content.table.cells import CellError, hundredth, number_of
from levelmill.content.table.columns import Chance, header_key

_LIKELY_WEIGHT, _POSSIBLE_WEIGHT = 10, 20  # the greatest of a column of bare numbers


class ChanceColumn:
    """`texts` are the filled cells by row number. Weights are shares within equal `groups`."""

    def __init__(
        self,
        chance: Chance,
        header: str,
        texts: Mapping[int, str],
        groups: Mapping[int, Hashable],
        decimal_mark: str,
        row_name: Callable[[int], str],
    ) -> None:
        self._row_name = row_name
        self._chance, self._texts, self._groups, self._mark = chance, texts, groups, decimal_mark
        self._is_weight = header_key(header) in map(header_key, chance.weight_headers)
        self._says_percent = bool(re.search("%|percent|pct", header, re.IGNORECASE))
        self._above_one: int | None = None
        weights: defaultdict[Hashable, list[float]] = defaultdict(list)
        for row, text in texts.items():
            try:
                number = self._number(row)
            except CellError:
                continue  # reported when its own row is read
            weights[groups[row]].append(number)
            if 1 < number <= 100 and "%" not in text:
                self._above_one = self._above_one or row
        whole = math.fsum if chance.among else max
        self._wholes = {group: whole(numbers) for group, numbers in weights.items()}
        self._greatest = max(map(max, weights.values()), default=0)

    def ambiguity(self) -> tuple[int, str, bool] | None:
        """A row, a cause and whether it is an error, if these may be weights: 1, 5, 3."""
        is_marked = self._says_percent or any("%" in text for text in self._texts.values())
        if self._is_weight or is_marked or not self._chance.weight_headers:
            return None
        if self._above_one is None or self._greatest > _POSSIBLE_WEIGHT:
            return None
        text, is_error = self._texts[self._above_one], self._greatest <= _LIKELY_WEIGHT
        verb = "may be" if is_error else "is read as"
        cause = (
            f"'{text}' {verb} {text}%, or may be a relative weight. "
            "Write a % sign after each percentage, or name the column "
            f"'{self._chance.weight_headers[0]}'."
        )
        return self._above_one, cause, is_error

    def chance_at(self, row: int) -> float:
        text, number = self._texts[row], self._number(row)
        if self._is_weight:
            return number and number / self._wholes[self._groups[row]]
        if number > 100:
            weight = "".join(self._chance.weight_headers[:1])
            hint = f" If these are relative weights, name the column '{weight}'." if weight else ""
            raise CellError(f"A chance of {text} is over 100%.{hint}")
        if "%" in text or self._says_percent:
            return hundredth(number)
        if self._above_one is None:
            return number
        if 0 < number < 1:
            other = self._texts[self._above_one]
            raise CellError(
                f"'{text}' may be a fraction or a percentage, since "
                f"{self._row_name(self._above_one)} has '{other}'. "
                "Write a % sign after each percentage."
            )
        return hundredth(number)

    def _number(self, row: int) -> float:
        number = number_of(self._texts[row].removesuffix("%").strip(), self._mark)
        if number < 0:
            raise CellError(f"It is {self._texts[row]}, but must be at least 0.")
        return number
