"""Values between Python and GDScript. The add-on's runtime/python/values.gd is the other half.

What msgpack lacks travels as {"$": its type, "v": its value}.
"""

import dataclasses
import enum
import numbers
import os
from collections.abc import Callable, Mapping
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from levelmill.model import variants
from levelmill.model.geometry import Rect
from levelmill.model.level import Level
from levelmill.model.result import Result
from levelmill.model.variants import PackedRows

_VECTORS = ("Vector2", "Vector2i", "Vector3", "Vector3i", "Vector4", "Vector4i")
TUPLES: dict[str, Any] = {name: getattr(variants, name) for name in (*_VECTORS, "Color", "Rect2")}
TUPLES["Rect2i"] = Rect
ROWS = {kind.__name__: kind for kind in PackedRows.__subclasses__()}

_NAMES = {kind: name for name, kind in TUPLES.items()}
_DTYPES = ("uint8", "int32", "int64", "float32", "float64")  # those of Godot's packed arrays
_MAX_DEPTH = 28  # leaves room for the message around it


def from_wire(value: Any) -> Any:
    if isinstance(value, list):
        return [from_wire(each) for each in value]
    if not isinstance(value, dict):
        return value
    if "$" not in value:
        return {key: from_wire(each) for key, each in value.items()}
    kind, inner = value["$"], value["v"]
    if kind in TUPLES:
        return TUPLES[kind](*inner)
    if kind == "Dictionary":
        keys = (tuple(key) if isinstance(key, list) else key for key in from_wire(inner[::2]))
        return dict(zip(keys, from_wire(inner[1::2]), strict=True))
    if value["dtype"] not in _DTYPES:
        raise ValueError("an array has an unknown type of number")
    array = np.frombuffer(inner, value["dtype"]).reshape(value["shape"]).copy()
    return ROWS[kind](array) if kind in ROWS else array


def to_wire(value: Any, depth: int = 0) -> Any:
    def inner(each: object) -> Any:
        return to_wire(each, depth + 1)

    if depth > _MAX_DEPTH:
        raise ValueError(f"it is nested more than {_MAX_DEPTH} deep, or holds itself")
    if isinstance(value, enum.Enum):
        return inner(value.value)
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and not value.ndim):
        return inner(value.item())
    if value is None or isinstance(value, bool | float | bytes):
        return value
    if isinstance(value, str | os.PathLike):
        return str(value).encode("utf-8", "backslashreplace").decode()
    if isinstance(value, int):
        return _int64(value)
    if name := _NAMES.get(type(value)):
        return {"$": name, "v": [_int64(n) if name.endswith("i") else float(n) for n in value]}
    if isinstance(value, Result):
        return {"$": "Level", "v": value.to_wire()} if isinstance(value, Level) else value.to_dict()
    if hasattr(value, "__array_interface__"):  # a Pillow image too
        return _array(value if isinstance(value, np.ndarray) else np.asarray(value), inner)
    if (fields := _fields_of(value)) is not None:
        if all(type(key) is str and key != "$" for key in fields):
            return {key: inner(each) for key, each in fields.items()}
        pairs = (to_wire(each, depth + 2) for pair in fields.items() for each in pair)
        return {"$": "Dictionary", "v": list(pairs)}
    if isinstance(value, set | frozenset):  # sorted, since its own order differs from run to run
        return [inner(each) for each in _sorted(value)]
    if isinstance(value, list | tuple | range | type({}.keys()) | type({}.values())):
        return [inner(each) for each in value]
    if isinstance(value, bytearray | memoryview):
        return bytes(value)
    raise TypeError(f"Godot has nothing like a {type(value).__name__}")


def _sorted(values: Any) -> list[Any]:
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=repr)


def _int64(number: Any) -> int:
    if not isinstance(number, numbers.Integral) and not float(number).is_integer():
        raise ValueError(f"{number} is not a whole number")
    if not -(2**63) <= int(number) < 2**63:
        raise OverflowError("a number does not fit Godot's 64 bits")
    return int(number)


def _fields_of(value: Any) -> Mapping[Any, Any] | None:
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.asdict(value)
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return dict(value._asdict())
    return value if isinstance(value, Mapping) else None


def _array(array: NDArray[Any], inner: Callable[[object], Any]) -> Any:
    if array.dtype.kind not in "buif":
        return inner(array.tolist())
    if array.dtype == np.uint64 and array.size:
        _int64(array.max())
    kind = "Array"
    if isinstance(array, PackedRows) and array.shape[1:] == (array.columns,):
        kind = type(array).__name__ if array.dtype.kind == "f" else kind
    fitting = (each for each in _DTYPES if np.can_cast(array.dtype, each))
    dtype = "int64" if array.dtype == np.uint64 else next(fitting, "float64")
    dtype = dtype if kind == "Array" else "float32"
    return {"$": kind, "v": array.astype(dtype).tobytes(), "dtype": dtype, "shape": array.shape}
