"""Checks what a user's generator made, so that a mistake is named there and not in a later step."""

import operator
import re
from typing import Any, get_args, get_origin, get_type_hints

import msgspec
import numpy as np

from levelmill.model.errors import ScriptError, nearest_name, shorten
from levelmill.model.generator import Generator, Job
from levelmill.model.geometry import DIRECTIONS, Point
from levelmill.model.layer import Layer
from levelmill.model.level import Level, LevelFields
from levelmill.model.records import Actor, Item, LevelObject
from levelmill.model.result import Result, plain
from levelmill.recipes.user_code.tracebacks import at_definition, titled

# Released generators were never held to these lists' types, and must go on working.
_UNCHECKED = ("buildings", "slots", "placements", "art", "walkthrough")
_RECORDS: dict[str, type[msgspec.Struct]] = {
    name: get_args(hint)[0]
    for name, hint in get_type_hints(LevelFields).items()
    if get_origin(hint) is list
    and hasattr(get_args(hint)[0], "__struct_fields__")
    and name not in _UNCHECKED
}
_WANTED = {
    "facing": f"It must be one of {', '.join(DIRECTIONS)}",
    "mount": "It must be one of floor, wall, flat",
    "size": "It must be two whole numbers",
    "lock": "It must be the id of one of the level's locks",
    "items": "It must be a list such as [Item('gold', value=5)]",
    **dict.fromkeys(("gives", "needs", "tags"), "It must be a list of names"),
    **dict.fromkeys(("rects", "roam"), "It must be a list of Rects"),
}


class _OutputError(Exception):
    pass


def validate_output(generator: Generator, made: object, job: Job) -> None:
    """Also makes plain tuples of cells that came as lists or numpy's numbers."""
    try:
        if not isinstance(made, Result):
            raise _OutputError("must return the Level that it made")
        if isinstance(made, Level):
            _check_attributes(made)
            _check_grids(made)
            _check_records(made)
    except _OutputError as fault:
        stop = "" if str(fault).endswith("?") else "."
        error = ScriptError(f"{titled(generator)} {fault}{stop}")
        root = job.project.root if job.project else None
        raise at_definition(error, generator.function, root) from None


def _check_attributes(level: Level) -> None:
    """Python lets any name be set, and a misspelt one would be dropped in silence."""
    layers = [(layer, Layer, "a layer") for layer in level.layers.values()]
    for thing, kind, what in [(level, Level, "a level"), *layers]:
        known = vars(kind(1, 1))
        for name in vars(thing):
            if name in known or name.startswith("_"):
                continue
            if nearest := nearest_name(name, [*known, "movement"]):
                raise _OutputError(f"set '{name}', which {what} lacks. Did you mean '{nearest}'?")
            if type(thing) is kind:  # a subclass may well have more
                raise _OutputError(
                    f"set '{name}', which {what} lacks. Keep your own values in level.data"
                )


def _check_grids(level: Level) -> None:
    width, height = level.size
    for name, grid in (("walkable", level.walkable), ("room_at", level.room_at)):
        if np.shape(grid) != (height, width):
            raise _OutputError(
                f"gave '{name}' the shape {np.shape(grid)}. Grids are [y, x]: ({height}, {width})"
            )
    level.walkable = np.asarray(level.walkable, bool)
    level.room_at = np.asarray(level.room_at, np.int32)
    if level.room_at.max() >= len(level.rooms):
        raise _OutputError("put an id in 'room_at' that no room has. Use level.add_room")
    for name, layer in level.layers.items():
        if np.shape(layer.cells) != (height, width) or np.max(layer.cells) >= len(layer.legend):
            raise _OutputError(f"gave the layer '{name}' cells that don't fit it. Use its paint()")
        if not all(isinstance(each, str) for each in layer.legend):
            raise _OutputError(f"painted the layer '{name}' with something that is not a name")
        layer.cells = np.asarray(layer.cells, np.uint8)


def _check_records(level: Level) -> None:
    level.start = _cell(level, level.start, "'start'")
    level.exit = None if level.exit is None else _cell(level, level.exit, "'exit'")
    for door in level.doors:
        door.cells = [_cell(level, cell, f"door {door.id}") for cell in door.cells]
        if not all(-1 <= room < len(level.rooms) for room in _pair(door.rooms, "a door's rooms")):
            raise _OutputError(f"joined door {door.id} to a room that there is not: {door.rooms}")
    for thing in level.objects:
        thing.cell = _cell(level, thing.cell, f"the {thing.kind}")
    for actor in level.actors:
        actor.cell = _cell(level, actor.cell, f"the {actor.kind}")
    _plain(level.data, "data")
    for name, kind in _RECORDS.items():
        records = getattr(level, name)
        for index, (record, fields) in enumerate(zip(records, _plain(records, name), strict=True)):
            if not isinstance(record, kind):
                raise _OutputError(f"put {shorten(repr(record))} among the {name}")
            _check_fields(record, fields, f"{name}[{index}]")
            # So that a generator may simply remove or reorder things that nothing refers to.
            if isinstance(record, LevelObject | Actor):
                record.id = index
    for room in level.rooms:
        _cell(level, room.center, f"the middle of room {room.id}")


def _check_fields(record: msgspec.Struct, fields: dict[str, Any], where: str) -> None:
    """Godot's records are typed, so another type would fail there, far from its cause."""
    try:
        converted = msgspec.convert(fields, type(record), strict=False)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$.")
        field = re.split(r"\W", path)[0]
        raise _OutputError(
            f"set {where}.{field} to {shorten(repr(getattr(record, field, None)))}. "
            f"{_WANTED.get(field, cause)}"
        ) from None
    for field in record.__struct_fields__:
        if field not in ("data", "look", "items"):
            setattr(record, field, getattr(converted, field))
    if isinstance(record, LevelObject) and not all(isinstance(i, Item) for i in record.items):
        record.items = msgspec.convert(fields["items"], list[Item], strict=False)


def _plain(value: object, name: str) -> Any:
    try:
        return plain(value)
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        cause = str(error).rstrip(".")
        raise _OutputError(f"left something in '{name}' that can't be saved: {cause}") from None


def _cell(level: Level, given: Any, what: str) -> Point:
    cell = _pair(given, f"the cell of {what}")
    if not level.bounds.holds(cell):
        width, height = level.size
        raise _OutputError(f"put {what} at {cell}, outside the level's {width}x{height} cells")
    return cell


def _pair(given: Any, what: str) -> Point:
    try:
        first, second = given
        return operator.index(first), operator.index(second)
    except (TypeError, ValueError):
        raise _OutputError(
            f"gave {shorten(repr(given))} as {what}, not two whole numbers"
        ) from None
