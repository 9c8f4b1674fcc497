"""A level drawn in characters, with a key."""

import itertools
import string
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from levelmill.model.geometry import Rect
from levelmill.model.level import Level
from levelmill.model.records import Room
from levelmill.preview.labels import (
    caption,
    describe_lock,
    encodable,
    in_drawing_order,
    lock_labels,
    look_up,
    readable,
)


class _Mark(NamedTuple):
    meaning: str
    fancy: str
    plain: str


_WALL = _Mark("wall", "██", "##")
_DOOR = _Mark("door", "░░", "++")
_LOCKED_DOOR = _Mark("locked door", "╬╬", "%%")
_START = _Mark("start", "@ ", "@ ")
_EXIT = _Mark("exit", "> ", "> ")
_TERRAIN = {
    "water": _Mark("water", "≈≈", "~~"),
    "grass": _Mark("grass", ", ", ", "),
    "road": _Mark("road", "· ", ". "),
    "sidewalk": _Mark("sidewalk", ": ", ": "),
}
_ALL_FANCY = "".join(mark.fancy for mark in (_WALL, _DOOR, _LOCKED_DOOR, *_TERRAIN.values()))


def draw_level_text(level: Level, encoding: str, columns: int | None) -> str:
    # Characters are twice as tall as wide, so two of them make a square cell.
    cell_width = 2 if columns is None or 2 * level.size[0] <= columns else 1
    canvas = _Canvas(level, cell_width, fancy=encodable(_ALL_FANCY, encoding) == _ALL_FANCY)
    _draw_terrain(canvas, level)
    _draw_things(canvas, level)
    _draw_doors_and_ends(canvas, level)
    if len(level.rooms) > 1:
        for room in level.rooms:
            _label(canvas, level, room, encoding)
    lines = [*canvas.rows(), "", caption(level), *canvas.key(columns or 100), *_lock_lines(level)]
    return encodable("\n".join(lines) + "\n", encoding)


class _Canvas:
    """The characters, and what each mark among them means."""

    def __init__(self, level: Level, cell_width: int, *, fancy: bool) -> None:
        self.cell_width, self._fancy = cell_width, fancy
        self.chars = np.full((level.size[1], level.size[0], cell_width), " ")
        self.meanings: dict[str, list[str]] = {}

    def glyphs(self, mark: _Mark) -> list[str]:
        """The mark's characters. From now on it is in the key."""
        glyphs = (mark.fancy if self._fancy else mark.plain)[: self.cell_width]
        self.explain(glyphs.strip(), mark.meaning)
        return list(glyphs)

    def explain(self, glyphs: str, meaning: str) -> None:
        if meaning not in self.meanings.setdefault(glyphs, []):
            self.meanings[glyphs].append(meaning)

    def put(self, rect: Rect, mark: _Mark) -> None:
        self.chars[rect.slices] = self.glyphs(mark)

    def rows(self) -> list[str]:
        return ["".join(row.ravel().tolist()).rstrip() for row in self.chars]

    def key(self, columns: int) -> list[str]:
        entries = (f"{glyphs} {', '.join(names)}" for glyphs, names in self.meanings.items())
        unbreakable = "   ".join(entry.replace(" ", "\0") for entry in entries)
        return [line.replace("\0", " ") for line in textwrap.wrap(unbreakable, max(columns, 20))]


def _draw_terrain(canvas: _Canvas, level: Level) -> None:
    marks = [None, _WALL, *_TERRAIN.values()]
    shown = np.zeros(level.walkable.shape, np.uint8)
    painted = np.full(level.walkable.shape, not level.layers)
    for layer in level.layers.values():
        of_name = np.array([marks.index(look_up(_TERRAIN, name)) for name in layer.legend])
        shown = np.where(layer.cells > 0, of_name[layer.cells], shown)
        painted |= layer.cells > 0
    shown[painted & ~level.walkable & (shown != marks.index(_TERRAIN["water"]))] = 1
    for index, mark in enumerate(marks):
        if mark and (cells := shown == index).any():
            canvas.chars[cells] = canvas.glyphs(mark)


def _draw_things(canvas: _Canvas, level: Level) -> None:
    hung = {thing.kind for thing in level.objects if thing.mount == "wall"}
    objects = _marks_for({thing.kind for thing in level.objects} - hung, "", canvas.cell_width)
    objects |= _marks_for(hung, "=", canvas.cell_width)  # so that a wall still reads as unbroken
    for thing in in_drawing_order(level.objects):
        canvas.put(thing.rect, objects[thing.kind])
    actors = _marks_for({actor.kind for actor in level.actors}, "&", canvas.cell_width)
    for actor in level.actors:
        canvas.put(Rect(*actor.cell, 1, 1), actors[actor.kind])


def _marks_for(kinds: set[str], prefix: str, width: int) -> dict[str, _Mark]:
    """Lower-case letters for each kind, from its own name while those are free."""
    marks, taken = {}, set()
    for kind in sorted(kinds):
        own = [letter for letter in kind.lower() if letter in string.ascii_lowercase] or ["o"]
        lead = (prefix or own[0])[: width - 1]
        lasts = itertools.chain(own[1:] if lead == own[0] else own, string.ascii_lowercase)
        options = [(lead + last) if lead or not prefix else prefix for last in lasts]
        code = next((option for option in options if option not in taken), options[0])
        taken.add(code)
        marks[kind] = _Mark(readable(kind), code, code)
    return marks


def _draw_doors_and_ends(canvas: _Canvas, level: Level) -> None:
    for door in level.doors:
        for cell in door.cells:
            canvas.put(Rect(*cell, 1, 1), _DOOR if door.lock is None else _LOCKED_DOOR)
    if level.exit is not None:
        canvas.put(Rect(*level.exit, 1, 1), _EXIT)
    canvas.put(Rect(*level.start, 1, 1), _START)


def _lock_lines(level: Level) -> Iterator[str]:
    for lock, label in lock_labels(level).items():
        needs = level.locks[lock].needs
        doors = ", ".join(str(door.cells[0]) for door in level.doors if door.lock == lock)
        keys = ", ".join(str(t.cell) for t in level.objects if not set(needs).isdisjoint(t.gives))
        yield f"{describe_lock(level.locks[lock], label)}: at {doors}; opened from {keys}"


def _label(canvas: _Canvas, level: Level, room: Room, encoding: str) -> None:
    """Writes the room's kind on free floor, or else its number, which the key explains."""
    name = readable(room.name or room.kind).upper()
    one_column_each = all(ord(letter) < 0x530 for letter in name)
    if one_column_each and encodable(name, encoding) == name and _write(canvas, level, room, name):
        return
    if _write(canvas, level, room, str(room.id)):
        canvas.explain(str(room.id), readable(room.name or room.kind))


def _write(canvas: _Canvas, level: Level, room: Room, label: str) -> bool:
    rows, columns = room.bounds.slices
    middle = (room.bounds.width * canvas.cell_width - len(label)) // 2
    for y in sorted(range(level.size[1])[rows], key=lambda y: abs(y - room.center[1])):
        chars = canvas.chars[y, columns].reshape(-1)
        inside = np.repeat(level.room_at[y, columns] == room.id, canvas.cell_width)
        free = (inside & np.isin(chars, list(" ,.:·"))).tobytes()
        wanted = b"\1" * len(label)
        starts = [free.find(wanted, max(middle, 0)), free.rfind(wanted, 0, middle + len(label))]
        if starts := [start for start in starts if start >= 0]:
            x = min(starts, key=lambda start: abs(start - middle))
            chars[x : x + len(label)] = list(label)
            return True
    return False
