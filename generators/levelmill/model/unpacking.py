"""Makes results again from their packed bytes. Keys that it does not know are passed over."""

from typing import Any, get_type_hints

import msgspec
import numpy as np
from msgspec import UNSET, UnsetType

from levelmill.model.crowd import Crowd
from levelmill.model.errors import ContentError, GenerationError, ParameterError
from levelmill.model.level import Level, LevelFields
from levelmill.model.movement import movement_named
from levelmill.model.packing import damaged, unpack_wire
from levelmill.model.records import (
    Appearance,
    LevelRef,
)
from levelmill.model.result import DEFAULT_KEYED_BY, Result
from levelmill.model.run_map import RunMap, RunNode
from levelmill.model.stairs import stairs_of
from levelmill.model.stored_fields import ALWAYS_STORED
from levelmill.model.tasks import Task, TaskBoard


class _Header(msgspec.Struct):
    recipe: str
    seed: str
    version: int
    params: dict[str, Any]
    warnings: list[str]
    keyed_by: tuple[str, ...] = DEFAULT_KEYED_BY


class _PackedLayer(msgspec.Struct):
    legend: list[str]
    cells: bytes


_PackedFields = msgspec.defstruct(
    "_PackedFields",
    [
        (name, hint) if name in ALWAYS_STORED["Level"].split() else (name, hint | UnsetType, UNSET)
        for name, hint in get_type_hints(LevelFields).items()
    ],
    kw_only=True,
)


class _PackedGrids(msgspec.Struct):
    layers: dict[str, _PackedLayer]
    walkable: bytes
    room_at: bytes


class _PackedRunMap(msgspec.Struct):
    nodes: list[RunNode]
    texts: dict[str, str]


class _PackedCrowd(msgspec.Struct):
    actors: list[Appearance]
    combinations: int


class _PackedBoard(msgspec.Struct):
    city: LevelRef
    tasks: list[Task]


def unpack_result(packed: bytes, subject: str) -> Result:
    wire = unpack_wire(packed, subject)
    try:
        result = _result_from(wire)
        vars(result).update(msgspec.structs.asdict(msgspec.convert(wire, _Header)))
    except (msgspec.MsgspecError, ValueError, TypeError, GenerationError, ParameterError) as error:
        raise damaged(subject, str(error).rstrip(".")) from error
    return result


def unpack_level(packed: bytes, subject: str = "The saved level") -> Level:
    result = unpack_result(packed, subject)
    if not isinstance(result, Level):
        raise ContentError(f"{subject} is not a saved level, but a {result.type}.")
    return result


def _result_from(wire: dict[str, Any]) -> Result:
    match wire.get("type"):
        case Level.type:
            return _level_from(wire)
        case RunMap.type:
            return RunMap(*msgspec.structs.astuple(msgspec.convert(wire, _PackedRunMap)))
        case Crowd.type:
            return Crowd(*msgspec.structs.astuple(msgspec.convert(wire, _PackedCrowd)))
        case TaskBoard.type:
            return TaskBoard(*msgspec.structs.astuple(msgspec.convert(wire, _PackedBoard)))
    raise ValueError("its type is unknown")


def _level_from(wire: dict[str, Any]) -> Level:
    fields = msgspec.structs.asdict(msgspec.convert(wire, _PackedFields))
    saved = msgspec.convert(wire, _PackedGrids)
    level = Level(*fields["size"])
    shape = level.walkable.shape
    vars(level).update({name: value for name, value in fields.items() if value is not UNSET})
    movement_named(level.proof, level.movement_settings)  # refuses one that is unknown
    for name, layer in saved.layers.items():
        cells = np.frombuffer(layer.cells, np.uint8).reshape(shape).copy()
        if cells.max() >= len(layer.legend):
            raise ValueError("a layer's cells don't match its legend")
        level.layer(name).legend, level.layer(name).cells = layer.legend, cells
    level.walkable = np.frombuffer(saved.walkable, np.uint8).reshape(shape).astype(bool)
    level.room_at = np.frombuffer(saved.room_at, "<i4").reshape(shape).astype(np.int32)
    if level.room_at.max() >= len(level.rooms):
        raise ValueError("a cell is in a room that it does not have")
    for stairs in stairs_of(level):
        if "arrival" in stairs.data and stairs.data.get("to"):
            stairs.data["to"] = msgspec.convert(stairs.data["to"], LevelRef)
    return level
