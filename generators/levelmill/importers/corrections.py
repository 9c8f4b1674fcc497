"""Writes into a set's TOML what a click on a room corrects, and keeps the rest as typed."""

import re
from collections.abc import MutableMapping
from typing import Any, TypeAlias

import tomlkit

from levelmill.content.toml_text import plain_marks, spelling
from levelmill.importers.conversion.door_marks import added_doors
from levelmill.importers.conversion.doors import connector_at
from levelmill.importers.conversion.marks import rect_of
from levelmill.importers.conversion.masks import masks_of
from levelmill.importers.conversion.tiles import top_tiles
from levelmill.importers.declaration.reader import Declaration
from levelmill.importers.declaration.rules import Corrections, ImportRules
from levelmill.importers.drawing import Drawing, Mark
from levelmill.importers.outline import THICKEST_WALL, moved_rect
from levelmill.importers.set_builder import ReadRoom
from levelmill.model.errors import ContentError
from levelmill.model.geometry import Point, Rect, bounds_around, is_set

_Table: TypeAlias = MutableMapping[str, Any]

_LARGEST_DOOR = 32  # in cells: a larger mark is an area that the door only lies in


class RoomCorrector:
    """Cells are counted from the top left of the room's piece."""

    def __init__(self, text: str, declaration: Declaration, room: ReadRoom) -> None:
        if not isinstance(room.art, Drawing) or room.piece is None:
            raise ContentError(f"'{room.name}' can only be corrected in its own file.")
        self._drawing, self._piece, self._room = room.art, room.piece, room
        self._declaration = declaration
        self._frame = masks_of(room.art, room.rules, not declaration.blank.movement.walks).frame
        try:
            self._document = tomlkit.parse(text)
        except tomlkit.exceptions.TOMLKitError:
            self._document = tomlkit.parse(plain_marks(text))

    @property
    def text(self) -> str:
        """Without the sections that are left empty."""
        rooms = self._document.get(_key(self._document, "room"), {})
        for table, key in (
            (rooms, self._room.name),
            (self._document, "room"),
            (self._document, "tiles"),
        ):
            if key in table and not table[key]:
                del table[key]
        return tomlkit.dumps(self._document).rstrip("\n") + "\n"

    def toggle_wall(self, cell: Point, everywhere: bool) -> None:
        """With `everywhere`, for that cell's tile in all rooms."""
        if not is_set(self._piece.occupied, cell):
            raise ContentError("That cell is no part of the room.")
        step = 1 if is_set(self._piece.walkable, cell) else -1
        entry: object
        if everywhere:
            wanted, opposite = ("solid", "floor")[::step]
            table, entry = self._section("tiles"), self._tile_at(cell)
        else:
            wanted, opposite = ("add_walls", "remove_walls")[::step]
            table, entry = self._own_section(), list(self._in_editor(cell))
        if not _remove(table, opposite, [entry]):
            _add(table, wanted, entry)

    def toggle_door(self, cell: Point, everywhere: bool) -> None:
        """With `everywhere`, a new door stands for all the marks or tiles like the one there."""
        for door in self._piece.connectors:
            behind = 1 - (self._declaration.blank.wall_height if door.facing == "north" else 1)
            if bounds_around([door.rect, moved_rect(door.rect, door.facing, behind)]).holds(cell):
                self._remove_door(door.rect, cell, everywhere)
                return
        added = ImportRules(corrections=Corrections(add_doors=(self._in_editor(cell),)))
        piece, reach = self._piece, self._declaration.blank.wall_height
        marks = added_doors(added, self._frame)
        doors = [connector_at(each, piece.occupied, piece.walkable, reach) for each in marks]
        if not doors or doors[0] is None:
            raise ContentError(
                f"A door must lie in the outer wall, {THICKEST_WALL} cells in at most."
            )
        spots = [list(self._in_editor(each)) for each in doors[0].rect.cells()]
        if _remove(self._own_section(), "remove_doors", spots):
            return
        if not everywhere:
            _add(self._own_section(), "add_doors", list(self._in_editor(doors[0].rect[:2])))
        elif mark := self._mark_at(cell):
            self._add_rule(re.sub(r"[\s_]*\d+$", "", mark.name or mark.type) + "*")
        else:
            _add(self._section("tiles"), "door", self._tile_at(cell))

    def _remove_door(self, rect: Rect, cell: Point, everywhere: bool) -> None:
        is_by_tile = everywhere and self._room.rules.tiles.door
        if is_by_tile and _remove(self._section("tiles"), "door", [self._tile_at(cell)]):
            return
        spots = [list(self._in_editor(each)) for each in rect.cells()]
        if not _remove(self._own_section(), "add_doors", spots):
            _add(self._own_section(), "remove_doors", spots[0])

    def _in_editor(self, cell: Point) -> Point:
        return cell[0] + self._frame.x, cell[1] + self._frame.y

    def _tile_at(self, cell: Point) -> str:
        """An IntGrid's value says more than the tile that a rule drew for it."""
        layers = self._drawing.layers
        for some in ([each for each in layers if each.is_int_grid], layers):
            grid, names = top_tiles(some, Rect(*self._in_editor(cell), 1, 1))
            if grid.any():
                return names[int(grid[0, 0])]
        raise ContentError("That cell has no tile, so it can only be changed in this room.")

    def _mark_at(self, cell: Point) -> Mark | None:
        named = (each for each in self._drawing.marks if (each.name or each.type) and each.points)
        small = [e for e in named if rect_of(e).area <= _LARGEST_DOOR and not e.collides]
        near = [each for each in small if rect_of(each).grown(1).holds(self._in_editor(cell))]
        here = (each for each in near if rect_of(each).holds(self._in_editor(cell)))
        return next(here, near[0] if near else None)

    def _add_rule(self, name: str) -> None:
        """To the table that gives this room its rules for doors."""
        table: _Table = self._document
        sources = self._document.get(_key(table, "source"), [])
        own = sources if isinstance(sources, list) else [sources]
        for each, source in zip(own, self._declaration.sources[1:], strict=True):
            if _key(each, "doors") in each and source.rules.doors is self._room.rules.doors:
                table = each
        old = table.pop(_key(table, "doors")).unwrap() if _key(table, "doors") in table else []
        rules = old if isinstance(old, list) else [old]
        tables = [each if isinstance(each, dict) else {"name": each} for each in rules]
        table["doors"] = [*tables, {"name": name, "width": "auto"}]

    def _section(self, name: str) -> _Table:
        is_parent = name == "room"
        key = _key(self._document, name)
        section: _Table = self._document.setdefault(key, tomlkit.table(is_super_table=is_parent))
        return section

    def _own_section(self) -> _Table:
        rooms = self._section("room")
        if self._room.name not in rooms:
            rooms[self._room.name] = tomlkit.table()
        section: _Table = rooms[self._room.name]
        return section


def _key(table: _Table, name: str) -> str:
    return next((key for key in table if spelling(key) == name), name)


def _entries(table: _Table, name: str) -> list[object]:
    found = table.get(_key(table, name), [])
    return list(found) if isinstance(found, list) else [found]


def _add(table: _Table, name: str, entry: object) -> None:
    if entry not in _entries(table, name):
        table[_key(table, name)] = [*_entries(table, name), entry]


def _remove(table: _Table, name: str, entries: list[Any]) -> bool:
    """Whether any of them was there."""
    old = _entries(table, name)
    kept = [each for each in old if each not in entries]
    if kept != old:
        table[_key(table, name)] = kept
    if old and not kept:
        del table[_key(table, name)]
    return kept != old
