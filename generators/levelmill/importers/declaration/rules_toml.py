"""Reads the rules of a set, or of one of its sources, from TOML."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace

from levelmill.importers.declaration import values
from levelmill.importers.declaration.rules import (
    DoorRule,
    GapRule,
    ImportRules,
    MarkRule,
    MiddleRule,
    OutlineMode,
    PropertyRule,
    TileLists,
    TileRule,
)
from levelmill.importers.declaration.sections import Section, section, sections
from levelmill.importers.declaration.settings import READERS, name_of, read_settings
from levelmill.importers.drawing import MarkShape
from levelmill.model.errors import ContentError
from levelmill.model.geometry import DIRECTIONS, Direction
from levelmill.model.project import composed

_MARK_KEYS = ("name", "layer", "shape", "property")
_GAP_KEYS = ("gaps", "letters", "least_width", "to_floor")
_TILE_KEYS = ("layer", "values", "physics", "property", "name")
_DOOR_KEYS = (*_MARK_KEYS, *_GAP_KEYS, "values", "middle", "type", "width", "merge")


def read_rules(table: Section, inherited: ImportRules) -> ImportRules:
    """Each key in the table takes the place of the inherited one."""
    given = {key: read(key, table[key]) for key, read in _READERS.items() if key in table}
    return replace(inherited, **given, defaults={**inherited.defaults, **read_settings(table)})


def _doors(key: str, raw: object) -> tuple[DoorRule, ...]:
    return tuple(map(_door, sections(key, _long_form(raw, "name"), _DOOR_KEYS)))


def _door(table: Section) -> DoorRule:
    if middle := table.get("middle"):
        named = DIRECTIONS if middle is True else values.entries(middle)
        sides = tuple(values.choice("side", each, DIRECTIONS) for each in named)
        if mixed := [key for key in table if key not in ("middle", "width", "type")]:
            raise ContentError(f"'{mixed[0]}' and 'middle' each need a [[doors]] section.")
        width = values.whole("width", table.get("width", 1), minimum=1)
        return MiddleRule(sides, width, name_of("type", table.get("type", "")))
    if not values.truth("gaps", table.get("gaps", "letters" in table)):
        return _mark("doors", table)
    if mixed := [key for key in (*_MARK_KEYS, "values", "width", "merge") if key in table]:
        raise ContentError(
            f"'{mixed[0]}' is for marks, and this rule is for gaps. Give each a [[doors]] section."
        )
    return GapRule(
        letters=_letters(table["letters"]) if "letters" in table else None,
        least_width=values.whole("least_width", table.get("least_width", 1), minimum=1),
        type=name_of("type", table.get("type", "")),
        to_floor=values.truth("to_floor", table.get("to_floor", False)),
    )


def _letters(raw: object) -> dict[str, Direction]:
    if not isinstance(raw, dict) or not raw or any(len(letter) != 1 for letter in raw):
        raise values.wrong("letters", 'single letters with their sides, as in { L = "west" }', raw)
    return {key.upper(): values.choice("side", side, DIRECTIONS) for key, side in raw.items()}


def _marks(key: str, raw: object) -> tuple[MarkRule, ...]:
    known = (*_MARK_KEYS, "type") if key == "slots" else _MARK_KEYS
    return tuple(_mark(key, each) for each in sections(key, _long_form(raw, "name"), known))


def _mark(key: str, table: Section) -> MarkRule:
    shapes = values.entries(table.get("shape", []))
    rule = MarkRule(
        names=values.texts("name", table.get("name", [])),
        layers=values.texts("layer", table.get("layer", [])),
        shapes=tuple(values.choice("shape", shape, get_args(MarkShape)) for shape in shapes),
        properties=_wanted(table.get("property", [])),
        int_values=_int_values(table),
    )
    if rule == MarkRule():
        raise ContentError(f"[{key}] needs one of {', '.join(_MARK_KEYS)} to pick its marks by.")
    width = table.get("width", 1)
    return rule._replace(
        type=name_of("type", table.get("type", "")),
        width=None if str(width).casefold() == "auto" else values.whole("width", width, minimum=1),
        merges=values.truth("merge", table["merge"]) if "merge" in table else None,
    )


def _int_values(table: Section) -> tuple[int | str, ...]:
    texts = (values.text("values", each) for each in values.entries(table.get("values", [])))
    return tuple(int(each) if each.isdecimal() else each for each in texts)


def _tiles(key: str, raw: object) -> tuple[TileRule, ...]:
    return tuple(_tile(key, each) for each in sections(key, _long_form(raw, "layer"), _TILE_KEYS))


def _tile(key: str, table: Section) -> TileRule:
    rule = TileRule(
        layers=values.texts("layer", table.get("layer", [])),
        int_values=_int_values(table),
        physics=values.truth("physics", table["physics"]) if "physics" in table else None,
        properties=_wanted(table.get("property", [])),
        names=values.texts("name", table.get("name", [])),
    )
    if rule == TileRule():
        raise ContentError(f"[{key}] needs one of {', '.join(_TILE_KEYS)} to pick its tiles by.")
    return rule


def _tile_lists(key: str, raw: object) -> TileLists:
    table = section(key, raw, TileLists._fields)
    return TileLists(
        **{role: tuple(map(composed, values.texts(role, names))) for role, names in table.items()}
    )


def _wanted(raw: object) -> tuple[PropertyRule, ...]:
    if isinstance(raw, dict):
        return tuple(PropertyRule(name, value) for name, value in raw.items())
    return tuple(PropertyRule(name) for name in values.texts("property", raw))


def _outline(key: str, raw: object) -> OutlineMode | MarkRule:
    if isinstance(raw, dict):
        return _mark(key, section(key, raw, _MARK_KEYS))
    choices: tuple[OutlineMode, ...] = get_args(OutlineMode)
    return values.choice(key, raw, choices)


def _fields(key: str, raw: object) -> dict[str, str]:
    return {name: values.text(name, field) for name, field in section(key, raw, READERS).items()}


def _kinds(key: str, raw: object) -> dict[str, str]:
    kind = READERS["kind"]
    return {kind(key, word): kind(word, ours) for word, ours in section(key, raw).items()}


def _long_form(raw: object, key: str) -> object:
    """doors = "Door" is short for a [doors] section with name = "Door"."""
    is_names = isinstance(raw, list) and bool(raw) and all(isinstance(each, str) for each in raw)
    return {key: raw} if is_names or isinstance(raw, str) else raw


_READERS: dict[str, Callable[[str, object], Any]] = {
    **dict.fromkeys(("take", "skip", "backdrop"), values.texts),
    **dict.fromkeys(("solid", "floor", "ladders", "platforms", "hazards", "springs"), _tiles),
    **dict.fromkeys(("start", "portals", "spawn_areas", "slots", "hide"), _marks),
    "cell_size": lambda key, raw: values.whole(key, raw, minimum=1),
    "doors": _doors,
    "tiles": _tile_lists,
    "outline": _outline,
    "fields": _fields,
    "kinds": _kinds,
}
RULE_KEYS = (*_READERS, *READERS)
