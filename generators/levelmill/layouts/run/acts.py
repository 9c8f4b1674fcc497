"""Reads the acts, however they were written: in TOML, in GDScript or after --set."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from levelmill.content.table.columns import header_key
from levelmill.layouts.run.params import RunParams
from levelmill.model.errors import ParameterError, shorten, unknown_name

MAX_ACTS = 20


class Span(NamedTuple):
    min: int
    max: int

    def __str__(self) -> str:
        return str(self.min) if self.min == self.max else f"{self.min}-{self.max}"


class Act(NamedTuple):
    moves: Span
    shops: Span
    events: Span
    levels: tuple[str, ...]


_LIMITS = {"moves": Span(1, 50), "shops": Span(0, 50), "events": Span(0, 300)}
_KEYS = (*Act._fields, *(f"{end}_{name}" for name in _LIMITS for end in ("least", "most")))
_KEYS_BY_SPELLING = {header_key(key): key for key in _KEYS}
_RANGE = re.compile(r"\s*(\d{1,9})\s*(?:(?:[-–~]|\.\.|to)\s*(\d{1,9})\s*)?")


def read_acts(params: RunParams) -> tuple[Act, ...]:
    """What an act leaves out comes from the parameter of the same name."""
    entries = _entries(params.acts)
    usual = {name: _for_each_act(name, getattr(params, name), len(entries)) for name in _LIMITS}
    acts = []
    for index, entry in enumerate(entries):
        try:
            own = _with_known_keys(entry)
            moves, shops, events = (_span_in(own, name, usual[name][index]) for name in _LIMITS)
            acts.append(Act(moves, shops, events, _recipes(own.get("levels", params.levels))))
        except ParameterError as error:
            raise ParameterError(f"Act {index + 1}: {error}") from None
    return tuple(acts)


def _entries(acts: object) -> list[Any]:
    listed = [acts] if isinstance(acts, Mapping) else acts
    count = len(listed) if isinstance(listed, list | tuple) else _whole(listed)
    if count is None:
        raise ParameterError(f"'acts' must be a number or a list, not {shorten(repr(acts))}.")
    if not 1 <= count <= MAX_ACTS:
        raise ParameterError(f"'acts' asks for {count} acts, but a run has 1 to {MAX_ACTS}.")
    return list(listed) if isinstance(listed, list | tuple) else [{}] * count


def _for_each_act(name: str, text: str, count: int) -> list[Span]:
    """The last range serves every later act."""
    spans = [_span(name, part) for part in re.split("[,;]", text.strip(",; "))]
    if len(spans) > count:
        raise ParameterError(
            f"'{name}' has a range for each of {len(spans)} acts, but 'acts' has only {count}."
        )
    return spans + spans[-1:] * (count - len(spans))


def _with_known_keys(entry: object) -> dict[str, Any]:
    if not isinstance(entry, Mapping):
        raise ParameterError(
            f'It must be a table such as {{"moves": [4, 6]}}, not {shorten(repr(entry))}.'
        )
    for key in map(str, entry):
        if header_key(key) not in _KEYS_BY_SPELLING:
            raise ParameterError(unknown_name("key", key, _KEYS))
    return {_KEYS_BY_SPELLING[header_key(str(key))]: value for key, value in entry.items()}


def _span_in(own: Mapping[str, Any], name: str, usual: Span) -> Span:
    """One end alone, such as `least_moves`, pushes the other end along if it has to."""
    span = _span(name, own[name]) if name in own else usual
    if f"least_{name}" not in own and f"most_{name}" not in own:
        return span
    low, high = (
        _span(name, [own[key]] * 2).min if key in own else None
        for key in (f"least_{name}", f"most_{name}")
    )
    if low is None:
        low = span.min if high is None else min(span.min, high)
    return _span(name, [low, max(span.max, low) if high is None else high])


def _span(name: str, raw: object) -> Span:
    if isinstance(raw, str) and (match := _RANGE.fullmatch(raw)):
        raw = [match[1], match[2] or match[1]]
    ends = raw if isinstance(raw, list | tuple) and len(raw) == 2 else [raw, raw]
    low, high = map(_whole, ends)
    if low is None or high is None:
        raise ParameterError(
            f"'{name}' must be a whole number or a range such as 4-6, not {shorten(repr(raw))}."
        )
    if low > high:
        raise ParameterError(f"'{name}' is {low} to {high}. Write the least first.")
    limit = _LIMITS[name]
    if low < limit.min or high > limit.max:
        raise ParameterError(
            f"'{name}' is {Span(low, high)}, but must be from {limit.min} to {limit.max}."
        )
    return Span(low, high)


def _whole(raw: object) -> int | None:
    if isinstance(raw, str):
        return int(raw) if re.fullmatch(r"\s*\d{1,9}\s*", raw) else None
    if isinstance(raw, float):
        return int(raw) if raw.is_integer() else None  # Godot's JSON turns integers into floats
    return raw if isinstance(raw, int) and not isinstance(raw, bool) else None


def _recipes(raw: object) -> tuple[str, ...]:
    names = re.split("[,;]", raw) if isinstance(raw, str) else raw
    if not (
        isinstance(names, list | tuple)
        and names
        and all(isinstance(name, str) and name.strip() for name in names)
    ):
        raise ParameterError(f"'levels' must name one recipe or more, not {shorten(repr(raw))}.")
    return tuple(name.strip() for name in names)
