"""Turns what a user typed, wrote in TOML or sent from Godot into a parameter's value."""

import enum
import math
import numbers
import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from levelmill.content.table.cells import CellError, truth_of
from levelmill.model.errors import ParameterError, shorten, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.movement import SideView
from levelmill.model.rng import seed_text
from levelmill.model.sources import GODOT_ROOT, shown_path
from levelmill.recipes.parameters import Kind, Parameter

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_EXPECTED: dict[Kind, str] = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "text": "text",
    "choice": "one of its choices",
    "point": "two whole numbers, such as 3,4",
    "list": "a list of names",
    "file": "the path of a file",
    "seed": "a whole number or text",
    "data": "data of its declared type",
}


def value_of(
    parameter: Parameter, key: str, raw: object, find_file: Callable[[str], ContentFile]
) -> Any:
    """`key` is the parameter's name as the user wrote it."""
    raw = raw.value if isinstance(raw, enum.Enum) else raw
    if parameter.kind == "seed" and raw is not None:
        return seed_text(raw)  # any text is a seed, even "none" or one with spaces around it
    if parameter.optional and (raw is None or _is_word(raw, "", "none", "null")):
        return None
    try:
        if parameter.kind == "file":
            return raw if isinstance(raw, ContentFile) else _portable(find_file(_path(raw)))
        value = _read(parameter, key, raw)
        _check_range(parameter, key, value)
        return msgspec.convert(value, parameter.annotation)
    except (CellError, ValueError, TypeError, OverflowError, msgspec.MsgspecError) as error:
        detail = f" {error}." if isinstance(error, msgspec.MsgspecError) else ""
        raise ParameterError(
            f"'{key}' must be {_EXPECTED[parameter.kind]}, not {shorten(repr(raw))}.{detail}"
        ) from None


def _read(parameter: Parameter, key: str, raw: object) -> object:
    match parameter.kind:
        case "int":
            return _whole(raw)
        case "float":
            return _number(raw)
        case "bool":
            return truth_of(str(raw).strip())
        case "text":
            return _text(raw)
        case "choice":
            return _choice(parameter, key, _text(raw))
        case "point":
            x, y = _entries(raw)
            return _whole(x), _whole(y)
        case "list":
            names = [_text(getattr(entry, "value", entry)) for entry in _entries(raw)]
            return tuple(_choice(parameter, key, n) if parameter.choices else n for n in names)
    if isinstance(raw, SideView):
        return msgspec.to_builtins(raw)
    return msgspec.json.decode(raw) if isinstance(raw, str) else raw


def _number(raw: object) -> float:
    if isinstance(raw, str):
        text = raw.strip()
        digits = text.removesuffix("%").strip()
        if not _NUMBER.fullmatch(digits) or _THOUSANDS_OR_DECIMALS.fullmatch(digits):
            raise ValueError
        raw = float(digits.replace(",", ".")) / (100 if text.endswith("%") else 1)
    if isinstance(raw, bool) or not isinstance(raw, numbers.Real) or not math.isfinite(raw):
        raise ValueError
    return float(raw) + 0.0  # the sum turns -0.0 into 0.0


def _whole(raw: object) -> int:
    if isinstance(raw, str) and re.fullmatch(r"\s*[+-]?[1-9]\d{0,2}\.\d{3}\s*", raw):
        raise ValueError  # 1.000 is one or a thousand, by country
    number = _number(raw)
    if not number.is_integer() or abs(number) > 2**53:
        raise ValueError
    return int(number)


def _text(raw: object) -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int):
        raise TypeError
    return str(raw).encode().decode().strip()  # the round trip refuses lone surrogates


def _path(raw: object) -> str:
    return _text(os.fspath(raw) if isinstance(raw, os.PathLike) else raw)


def _portable(file: ContentFile) -> ContentFile:
    """A file's name goes into results and their warnings, so it is never an absolute path."""
    if not Path(file.name).anchor:
        return file
    path = shown_path(file.path, file.root)
    return replace(file, name=path if path.startswith(GODOT_ROOT) else file.path.name)


def _choice(parameter: Parameter, key: str, word: str) -> str:
    for choice in parameter.choices:
        if _is_word(word, choice.casefold()):
            return choice
    raise ParameterError(unknown_name(key, word, parameter.choices))


def _entries(raw: object) -> list[object]:
    if isinstance(raw, str):
        entries = (entry.strip(" \"'") for entry in re.split("[,;]", raw.strip().strip("[]()")))
        return [entry for entry in entries if entry]
    if isinstance(raw, list | tuple):
        return list(raw)
    raise TypeError


def _is_word(raw: object, *words: str) -> bool:
    return isinstance(raw, str) and raw.strip().casefold() in words


def _check_range(parameter: Parameter, key: str, value: object) -> None:
    least, most = parameter.least, parameter.most
    if not isinstance(value, int | float):
        return
    if (least is not None and value < least) or (most is not None and value > most):
        allowed = f"from {least} to {most}"
        if least is None or most is None:
            allowed = f"at least {least}" if most is None else f"at most {most}"
        raise ParameterError(f"'{key}' is {value}, but must be {allowed}.")
