"""Takes the unit off a column's numbers, and splits a range such as 10-20."""

import re
from collections import Counter
from collections.abc import Iterable

from levelmill.content.table.cells import CellError

# A list, since any other letter may be a typo (1O) or a factor (10k).
_UNITS = (
    "[$€£¥₩₽₹₺₴¢]|(?:us|r)[$]|eur|euros?|usd|gbp|chf|pln|zł|kč|kr|ft|руб|円|원|gold|gp|coins?|"
    "credits?|kg|g|lbs?|oz|l|ml|lit(?:er|re)s?|m[²³]?|sqm|cells?|tiles?|pcs|pieces?|s|sec|hp|[x×]"
)
_QUANTITY = re.compile(rf"(?:({_UNITS}) ?)?([-+−]?[\d.,][\d.,'’ ]*?) ?(?:({_UNITS})\.?)?", re.I)
_UNIT = re.compile(
    rf"{_UNITS}|%|pct|percent|kgs|kilos?|(?:kilo)?grams?|pounds?|[sc]p|silver|copper|secs|seconds?|"
    "m[23]|dm[3³]|each",
    re.IGNORECASE,
)
_RANGE = re.compile(r"(.*?\d[^\d.]*?)(?<![eE]) ?(?:[-–—~…]|\.{2,3}| to ) ?(\D{0,4}\d.*)")
_FRACTIONS = ("g", "ml", "oz")  # beside these, a bare number may mean the larger unit


def is_unit(text: str) -> bool:
    """As a header or a row of units gives it."""
    return bool(_UNIT.fullmatch(text))


def ends_of(text: str) -> list[str]:
    """Both ends of a range, or else the text alone."""
    ends = _RANGE.fullmatch(text)
    return [end.strip() for end in ends.groups()] if ends else [text]


def split_unit(text: str) -> tuple[str, str]:
    """The number and its unit, which may be ""."""
    quantity = _QUANTITY.fullmatch(text)
    if not quantity or (quantity[1] and quantity[3]):
        return text, ""
    return quantity[2], (quantity[1] or quantity[3] or "").casefold()


class ColumnUnit:
    """The unit that most of a column's cells have. Nothing is converted, so all must agree."""

    def __init__(self, texts: Iterable[str]) -> None:
        units = Counter(
            unit for text in texts for end in ends_of(text) if (unit := split_unit(end)[1])
        )
        self._unit = units.most_common(1)[0][0] if units else ""

    def numbers_in(self, text: str) -> list[str]:
        """One number, or the two of a range."""
        ends = [split_unit(end) for end in ends_of(text)]
        units = {unit for _, unit in ends if unit}
        is_unclear = not units and self._unit in _FRACTIONS and re.search("[1-9]", text)
        if is_unclear or units - {self._unit}:
            raise CellError(
                f"'{text}' is not in '{self._unit}', as other cells are. "
                "Use one unit throughout the column."
            )
        return [number for number, _ in ends]
