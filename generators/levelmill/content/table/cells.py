"""Turns the text of one cell into its field's value."""

import math
import re
from decimal import Decimal
from typing import Any

from levelmill.content.table.columns import Field, name_of
from levelmill.model.errors import shorten, unknown_name

# The add-on's request_matcher.gd has the same words.
YES = ("yes", "y", "true", "1", "x", "on", "✓", "✔", "ja", "wahr", "oui", "vrai", "sí", "예")
NO = ("no", "n", "false", "0", "off", "nein", "falsch", "non", "faux", "falso", "아니요")
_TRUTH = dict.fromkeys(YES, True) | dict.fromkeys(NO, False)
_BLANKS = ("", "-", "–", "—", "n/a")
NO_VALUE = ("none", "null", "unlimited", "∞")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|(REF|VALUE|DIV/0|NUM|NULL|SPILL)!|NAME\?)", re.IGNORECASE)
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?")
_PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ '’.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_ONE_GROUP = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_MONTH = r"(?:jan|fe[bv]|m[aä]r|a[pbv]r|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|d[eéi][cz])[^\W\d]*\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}([-./ ]+\d+)?|{_MONTH}[-./ ]+\d+|\d\d?[월月] ?\d\d?[일日]"
    r"|(\d{4}([-./])\d\d?\3\d\d?|\d\d?([-./])\d\d?\4(\d\d|\d{4}))([ T][\d:]+)?",
    re.IGNORECASE,
)


class CellError(Exception):
    """What is wrong with a cell. The table's reader adds where."""


def is_blank(text: str) -> bool:
    return text.casefold() in _BLANKS


def is_comment(text: str) -> bool:
    is_value = _SPREADSHEET_ERROR.fullmatch(text) or _COLOUR.fullmatch(text)
    return text.startswith(("#", "//", "```")) and not is_value


def refuse_date(text: str) -> None:
    """For a cell that should hold a number or a range."""
    if _DATE.fullmatch(text):
        raise CellError(
            f"'{text.removesuffix(' 00:00:00')}' is a date. Excel makes one of a range such as "
            "2-5. Format the column as Text and type the cell again, or write '2 to 5'."
        )


def value_of(field: Field, text: str, decimal_mark: str) -> Any:
    """`decimal_mark` is the one that the table's other numbers show, or "" if they show none."""
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise CellError(f"The cell holds the spreadsheet error {text}. Fix its formula.")
    if is_blank(text):
        if field.required:
            raise CellError("The cell is empty, and needs a value.")
        return field.default
    if field.optional and text.casefold() in NO_VALUE:
        return None
    if field.is_list:
        return tuple(_single(field, entry, ".") for entry in entries_of(text))
    return _single(field, text, decimal_mark)


def entries_of(text: str) -> list[str]:
    entries = (entry.strip(" \"'") for entry in re.split(r"[|;,\n]", text.strip("[]")))
    return [entry for entry in entries if entry]


def number_of(text: str, decimal_mark: str) -> float:
    digits = text.replace("−", "-").replace("．", ".")
    grouped = _GROUPED.fullmatch(digits)
    if _ONE_GROUP.fullmatch(digits):
        if not decimal_mark:
            whole = re.sub("[.,]", "", digits)
            raise CellError(
                f"'{text}' may be {whole} or a decimal, by country. Write {whole}, or {text}0."
            )
        grouped = None if decimal_mark in digits else grouped
    if grouped:
        digits = digits.replace(grouped[1], "")
    if not _PLAIN.fullmatch(digits) or not math.isfinite(number := float(digits.replace(",", "."))):
        raise CellError(f"'{shorten(text)}' is not a number.")
    return number + 0.0  # the sum turns -0.0 into 0.0


def truth_of(text: str) -> bool:
    if text.casefold() not in _TRUTH:
        raise CellError(f"'{shorten(text)}' is neither yes nor no.")
    return _TRUTH[text.casefold()]


def hundredth(percent: float) -> float:
    """In decimal, so that 1.1% is the very same float as 0.011."""
    return float(Decimal(repr(percent)).scaleb(-2))


def decimal_mark_of(numbers: list[str]) -> str:
    """The mark of the numbers that can be read in only one way, if they agree."""
    clear = (text for text in numbers if _PLAIN.fullmatch(text) and not _ONE_GROUP.fullmatch(text))
    marks = {mark for text in clear for mark in ".," if mark in text}
    return marks.pop() if len(marks) == 1 else ""


def _single(field: Field, text: str, decimal_mark: str) -> Any:
    if field.type is bool:
        return truth_of(text)
    if field.type is str:
        name = text if field.column.verbatim else name_of(text)
        if field.choices and name not in field.choices:
            raise CellError(unknown_name(field.name, text, field.choices))
        return name
    if field.type is float and text.endswith("%"):
        number = hundredth(number_of(text[:-1].strip(), decimal_mark))
    else:
        number = number_of(text, decimal_mark)
    low, high = field.column.least, field.column.most
    if field.type is int and not number.is_integer():
        raise CellError(f"'{text}' is not a whole number.")
    if low is not None and number < low:
        raise CellError(f"It is {text}, but must be at least {low}.")
    if high is not None and number > high:
        raise CellError(f"It is {text}, but must be at most {high}.")
    return field.type(number)
