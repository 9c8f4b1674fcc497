"""Leaves out the fields that were added after the first release, while they are at their default.

Players' saves are tied to a hash of a level's records, so a new field must not change what an old
level stores. Give the field a default, read it with the same default in GDScript, and never change
that. Nothing is to be listed here.
"""

import functools
from typing import Any, NamedTuple, get_args

import msgspec

from levelmill.model.result import plain

# The first release's fields. This table never changes.
ALWAYS_STORED = {
    "Level": (
        "size start exit proof rooms doors locks objects actors areas buildings slots placements "
        "art walkthrough player_width data"
    ),
    "Room": "id kind bounds center tags data depth zone on_main_route name",
    "Door": "id rooms cells lock kind facing data",
    "Lock": "id role needs consumes kind data",
    "Move": "action cell object door role",
    "Item": "name category value weight volume data",
    "LevelObject": "id kind cell size facing room blocks gives items mount data",
    "Actor": "id kind cell room roam look data",
    "Area": "id name rects data",
    "LevelRef": "recipe seed params",
    "Building": "id kind rects door theme interior data",
    "Slot": "id type cell size facing room data used_by host authored",
    "Placement": "id room piece rect turns mirror has_art scene data",
    "TileBank": "tile_size tile_set image margin spacing",
    "SheetStyle": (
        "name bank cell_size z_index y_sort opacity offset tint y_sort_origin has_physics"
    ),
    "SceneSource": "path node origin layers hidden",
}


class _Additions(NamedTuple):
    defaults: dict[str, Any]  # of the record's own new fields, as plain values
    nested: list[str]  # the fields that hold records with new fields


def stored(value: object) -> Any:
    """`plain(value)` for a record or a list of them, without new fields at their default."""
    shown = plain(value)
    _drop_defaults(value, shown)
    return shown


def stored_fields(level: object, defaults: dict[str, Any]) -> dict[str, Any]:
    """The fields named in `defaults`, as `level` stores them."""
    always = ALWAYS_STORED["Level"].split()
    values = {name: stored(getattr(level, name)) for name in defaults}
    return {
        name: value
        for name, value in values.items()
        if name in always or value != stored(defaults[name])
    }


def hashed(records: dict[str, Any]) -> dict[str, Any]:
    """A level's stored fields without what only says how it looks, or follows from the rest.

    So a player's progress outlasts a room's new shader or background, and a better proof.
    """
    sheets = [
        {"style": _first_fields("SheetStyle", sheet["style"]), "chunks": sheet["chunks"]}
        for sheet in records["art"]
        if sheet["chunks"]
    ]
    for sheet in sheets:
        sheet["style"]["bank"] = _first_fields("TileBank", sheet["style"]["bank"])
    placements = [
        each | {"scene": each["scene"] and _first_fields("SceneSource", each["scene"])}
        for each in records["placements"]
    ]
    kept = {name: value for name, value in records.items() if name not in ("route", "physics")}
    return {**kept, "art": sheets, "placements": placements}


def _first_fields(kind: str, shown: dict[str, Any]) -> dict[str, Any]:
    return {name: shown[name] for name in ALWAYS_STORED[kind].split()}


def _drop_defaults(value: object, shown: Any) -> None:
    if isinstance(value, msgspec.Struct):
        defaults, nested = _additions_to(type(value))
        for name in nested:
            _drop_defaults(getattr(value, name), shown.get(name))
        for name, default in defaults.items():
            if name in shown and shown[name] == default:
                del shown[name]
    elif isinstance(value, list | tuple) and value:
        kind: type = type(value[0])
        if any(_additions_to(kind)):
            for record, each in zip(value, shown, strict=True):
                _drop_defaults(record, each)


@functools.cache
def _additions_to(kind: type) -> _Additions:
    # A game's own subclass stores its own fields whole.
    ours = (each for each in kind.__mro__ if each.__module__.startswith("levelmill."))
    record = next(ours, object)
    additions = _Additions({}, [])
    if not issubclass(record, msgspec.Struct):
        return additions
    always = ALWAYS_STORED.get(record.__name__, "").split()
    for field in msgspec.structs.fields(record):
        if not field.required and field.name not in always:
            is_made = field.default is msgspec.NODEFAULT
            default = field.default_factory() if is_made else field.default
            additions.defaults[field.name] = stored(default)
        inner = [each for each in (field.type, *get_args(field.type)) if isinstance(each, type)]
        if any(each is record or any(_additions_to(each)) for each in inner):
            additions.nested.append(field.name)
    return additions
