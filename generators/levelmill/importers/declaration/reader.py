"""Reads a set's TOML file: which rooms it has, how they were drawn, and how they join."""

from dataclasses import replace
from typing import Any, NamedTuple

from levelmill.content.toml_text import located, parse_toml
from levelmill.importers.declaration import values
from levelmill.importers.declaration.rules import Corrections, ImportRules
from levelmill.importers.declaration.rules_toml import RULE_KEYS, read_rules
from levelmill.importers.declaration.sections import Section, section, sections
from levelmill.importers.declaration.settings import (
    READERS,
    Settings,
    contradiction,
    name_of,
    read_settings,
)
from levelmill.model.errors import ContentError, LevelmillError, ParameterError
from levelmill.model.geometry import Point
from levelmill.model.movement import SideView, side_view_of
from levelmill.model.pieces import PieceSet, Requirement

SET_FORMAT = 1
_KEYS = (
    *("format", "description", "rooms", "builtin", "source", "room", "required", "walls", "mating"),
    *("least_overlap", "proof", "movement", "wall_height", "seal_tile", *RULE_KEYS),
)


class RoomSource(NamedTuple):
    files: tuple[str, ...]  # which may hold * and ?
    rules: ImportRules


class Override(NamedTuple):
    """For the rooms whose names fit the pattern."""

    pattern: str
    settings: Settings
    corrections: Corrections


class Declaration(NamedTuple):
    blank: PieceSet  # with no pieces yet
    sources: tuple[RoomSource, ...]  # the first has the whole set's rules, and may have no files
    overrides: tuple[Override, ...] = ()
    builtin: bool = False


def read_declaration(name: str, text: str) -> Declaration:
    try:
        table = _checked(parse_toml(text, ContentError))
        declaration = Declaration(
            blank=_blank_set(name, table),
            sources=_sources(table),
            overrides=_overrides(table.get("room", {})),
            builtin=values.truth("builtin", table.get("builtin", False)),
        )
        if not declaration.builtin and not any(each.files for each in declaration.sources):
            raise ContentError('A set names its files, as in rooms = ["rooms/*.tmx"].')
    except LevelmillError as error:
        raise located(error, name, text) from None
    return declaration


def _checked(raw: Section) -> Section:
    if raw.get("format", SET_FORMAT) != SET_FORMAT:
        raise ContentError(
            f"'format' is {raw['format']!r}, and this levelmill reads {SET_FORMAT}. "
            "Update levelmill to open it."
        )
    if "layout" in raw or "extends" in raw:
        raise ContentError("This is a recipe, not a set of rooms.")
    return section("", raw, _KEYS)


def _blank_set(name: str, table: Section) -> PieceSet:
    given: dict[str, Any] = {}
    for key, choices in (
        ("walls", ("share", "abut")),
        ("mating", ("equal", "overlap")),
        ("proof", ("cells", "doors")),
    ):
        if key in table:
            given[key] = values.choice(key, table[key], choices)
    for key in ("least_overlap", "wall_height"):
        if key in table:
            given[key] = values.whole(key, table[key], minimum=1)
    if "movement" in table:
        given |= {"proof": "doors", "side_view": _side_view(table)}
    if "seal_tile" in table:
        given["seal_tile"] = _seal_tile(table["seal_tile"])
    required = sections("required", table.get("required", []), Requirement._fields)
    return replace(PieceSet(name, ()), required=tuple(map(_requirement, required)), **given)


def _side_view(table: Section) -> SideView:
    if table.get("proof") == "cells":
        raise ContentError("[movement] is for rooms that are seen from the side. Remove 'proof'.")
    try:
        return side_view_of(section("movement", table["movement"], SideView.__struct_fields__))
    except ParameterError as error:
        raise ContentError(f"[movement]: {error}") from None


def _seal_tile(raw: object) -> tuple[int, ...]:
    numbers = tuple(values.whole("seal_tile", each) for each in values.entries(raw))
    if len(numbers) not in (2, 3, 4):
        raise values.wrong("seal_tile", "[column, row] or [source, column, row, alternative]", raw)
    return (0, *numbers, 0) if len(numbers) == 2 else (*numbers, 0)[:4]


def _requirement(table: Section) -> Requirement:
    tag = name_of("tag", table.get("tag", ""))
    if not tag:
        raise ContentError('[[required]] needs the kind or tag of its rooms, as in tag = "boss".')
    settings = dict(read_settings(table))
    settings.setdefault("least_count", 0 if settings.get("most_count") == 0 else 1)
    if fault := contradiction(settings):
        raise ContentError(fault)
    return Requirement(tag, **settings)


def _sources(table: Section) -> tuple[RoomSource, ...]:
    rules = read_rules(table, ImportRules())
    sources = [RoomSource(values.texts("rooms", table.get("rooms", [])), rules)]
    for each in sections("source", table.get("source", []), ("rooms", *RULE_KEYS)):
        if not each.get("rooms"):
            raise ContentError('Each [[source]] names its files, as in rooms = ["caves.ldtk"].')
        sources.append(RoomSource(values.texts("rooms", each["rooms"]), read_rules(each, rules)))
    return tuple(sources)


def _overrides(raw: object) -> tuple[Override, ...]:
    if not isinstance(raw, dict) or not all(isinstance(each, dict) for each in raw.values()):
        raise ContentError(
            "'room' heads one room's settings, as in [room.\"hall\"]. Files are listed in rooms."
        )
    return tuple(_override(pattern, table) for pattern, table in raw.items())


def _override(pattern: str, raw: object) -> Override:
    table = section(f"room.{pattern}", raw, (*READERS, *Corrections._fields))
    cells = (_cells(key, table.get(key, [])) for key in Corrections._fields)
    return Override(pattern.strip(), read_settings(table), Corrections(*cells))


def _cells(key: str, raw: object) -> tuple[Point, ...]:
    def is_cell(each: object) -> bool:
        return isinstance(each, list) and [type(number) for number in each] == [int, int]

    if not isinstance(raw, list) or not all(map(is_cell, raw)):
        raise values.wrong(key, "a list of cells, as in [[3, 0], [4, 0]]", raw)
    return tuple((x, y) for x, y in raw)
