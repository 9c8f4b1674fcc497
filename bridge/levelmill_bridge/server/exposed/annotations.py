"""Makes values what a function's annotations say: `[1, 2]` a Vector2, a list a numpy array."""

import types
import typing
from typing import Annotated, Any

import msgspec
import numpy as np

from levelmill.model.errors import shorten
from levelmill_bridge.server.exposed.wire import ROWS, TUPLES

_GODOT_TYPES = (*TUPLES.values(), *ROWS.values())
_UNIONS = (typing.Union, types.UnionType)


def as_annotated(value: Any, hint: Any) -> Any:
    """Raises a TypeError or ValueError if it can't be. A hint that is not understood is ignored."""
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if hint is Any or (value is None and type(None) in inner):
        return value
    if origin in _UNIONS:
        return _as_any_of(value, inner)
    if hint in _GODOT_TYPES:
        return _as_godot_type(value, hint)
    if np.ndarray in (hint, origin):
        dtype = next(iter(typing.get_args(inner[1])), None) if len(inner) == 2 else None
        is_exact = isinstance(dtype, type) and dtype in np.sctypeDict.values()
        return np.asanyarray(value, dtype if is_exact else None)
    if origin is Annotated and _holds_godot_types(inner[0]):
        return as_annotated(value, inner[0])
    if _holds_godot_types(hint) or Any in inner:
        return _as_container(value, origin, inner)
    if isinstance(value, np.ndarray):
        value = value.tobytes() if hint is bytes else value.tolist()
    try:
        return msgspec.convert(_int_if_wanted(value, hint), hint, dec_hook=lambda _, it: it)
    except msgspec.ValidationError as error:
        raise TypeError(str(error)) from None
    except TypeError:  # msgspec does not know the hint
        return value


def as_declared_result(value: Any, hint: Any) -> Any:
    """Only Godot's own types are enforced, so that `return x, y` can be a Vector2."""
    return as_annotated(value, hint) if _holds_godot_types(hint) and value is not None else value


def _holds_godot_types(hint: Any) -> bool:
    if hint in _GODOT_TYPES or np.ndarray in (hint, typing.get_origin(hint)):
        return True
    return any(map(_holds_godot_types, typing.get_args(hint)))


def _as_any_of(value: Any, hints: tuple[Any, ...]) -> Any:
    if type(value) in hints:
        return value
    for hint in hints[:-1]:
        try:
            return as_annotated(value, hint)
        except (TypeError, ValueError):
            if hints[-1] is type(None) and len(hints) == 2:
                raise
    return as_annotated(value, hints[-1])


def _as_godot_type(value: Any, kind: Any) -> Any:
    try:
        if kind in ROWS.values():
            return kind(value)
        parts = [float(part) for part in (None if isinstance(value, str) else value)]  # type: ignore[union-attr]
        if kind is TUPLES["Rect2i"] or kind.__name__.endswith("i"):
            return kind(*(msgspec.convert(_int_if_wanted(part, int), int) for part in parts))
        return kind(*parts)
    except (TypeError, ValueError, msgspec.ValidationError):
        raise TypeError(f"{shorten(repr(value), 60)} is no {kind.__name__}") from None


def _as_container(value: Any, origin: Any, inner: tuple[Any, ...]) -> Any:
    if len(inner) == 2 and origin is not tuple:
        if not isinstance(value, dict):
            raise TypeError(f"{shorten(repr(value), 60)} is no dictionary")
        return {as_annotated(key, inner[0]): as_annotated(value[key], inner[1]) for key in value}
    if origin is tuple and inner[-1] is not Ellipsis:
        return tuple(as_annotated(*pair) for pair in zip(value, inner, strict=True))
    items = [as_annotated(each, inner[0]) for each in value]
    return origin(items) if origin in (tuple, set, frozenset) else items


def _int_if_wanted(value: Any, hint: Any) -> Any:
    """GDScript's JSON and sliders give floats."""
    wanted = typing.get_args(hint)[0] if typing.get_origin(hint) is Annotated else hint
    return int(value) if wanted is int and type(value) is float and value.is_integer() else value
