"""Values as they arrive from TOML, a text picture, or an editor's properties."""

import math
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import TypeVar

from levelmill.content.table.cells import CellError, entries_of, number_of, truth_of
from levelmill.model.errors import ContentError, shorten, unknown_name
from levelmill.model.project import folded

Choice = TypeVar("Choice", bound=str)

_MAX_WHOLE = 2**31 - 1


def wrong(key: str, expected: str, raw: object) -> ContentError:
    return ContentError(f"'{key}' must be {expected}, not {shorten(repr(raw))}.")


def text(key: str, raw: object) -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int):
        raise wrong(key, "text", raw)
    return str(raw).strip()


def texts(key: str, raw: object) -> tuple[str, ...]:
    """One text or a list of them. A comma may be part of a file's name, and so divides nothing."""
    return tuple(text(key, each) for each in (raw if isinstance(raw, list | tuple) else [raw]))


def entries(raw: object) -> Sequence[object]:
    """A list, which may be written as one text with commas."""
    if isinstance(raw, str):
        return entries_of(raw.strip())
    return raw if isinstance(raw, list | tuple) else [raw]


def number(key: str, raw: object) -> float:
    try:
        value = number_of(raw.strip(), ".") if isinstance(raw, str) else raw
    except CellError:
        value = None
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < math.inf:
        raise wrong(key, "a number that is at least 0", raw)
    if value > _MAX_WHOLE:
        raise wrong(key, f"at most {_MAX_WHOLE:,}", raw)
    return float(value)


def whole(key: str, raw: object, minimum: int = 0) -> int:
    value = number(key, raw)
    if not value.is_integer() or value < minimum:
        raise wrong(key, f"a whole number that is at least {minimum}", raw)
    return int(value)


def maximum(key: str, raw: object) -> int | None:
    """An upper limit. Editors whose fields can't be empty write -1 for none."""
    unlimited = str(raw).strip().casefold() in ("none", "any", "unlimited", "-1", "-1.0")
    return None if unlimited else whole(key, raw)


def truth(key: str, raw: object) -> bool:
    try:
        return truth_of(str(raw).strip())
    except CellError:
        raise wrong(key, "true or false", raw) from None


def choice(key: str, raw: object, choices: Sequence[Choice]) -> Choice:
    word = text(key, raw)
    for each in choices:
        if each == word.casefold():
            return each
    raise ContentError(unknown_name(key, word, choices))


def plain(name: str) -> str:
    """One spelling for `SpawnArea`, `spawn_area` and `Spawn area`."""
    return "".join(letter for letter in folded(name) if letter not in " _-")


def fits(name: str, patterns: Sequence[str]) -> bool:
    """Letter case is ignored, * stands for any text, and ? for one character."""
    return any(fnmatchcase(folded(name).strip(), folded(e).replace("[", "[[]")) for e in patterns)
