"""Makes side-view levels of maps that were made by hand, so that they can be checked."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from levelmill.analysis.morphology import rects_of
from levelmill.analysis.side_view import Navigator, navigator_of
from levelmill.importers.conversion import words
from levelmill.importers.conversion.marks import extent, is_below, middle_of
from levelmill.importers.conversion.masks import frame_of
from levelmill.importers.conversion.shapes import solid_shapes
from levelmill.importers.conversion.side_view import Terrain, lacks_polygons, terrain_of
from levelmill.importers.conversion.tiles import USUALLY_SOLID
from levelmill.importers.declaration.rules import ImportRules, TileRule
from levelmill.importers.drawing import Drawing, Mark
from levelmill.importers.formats.godot import StaleRoomsError, locate
from levelmill.importers.outline import UnusableError
from levelmill.importers.room_files import read_room_file
from levelmill.model.errors import ContentError, ParameterError, listed
from levelmill.model.files import ContentFile
from levelmill.model.geometry import Point, Rect, bounds_around
from levelmill.model.level import Level
from levelmill.model.movement import SideView
from levelmill.model.physics import ABILITIES
from levelmill.model.records import Item

_START = re.compile(r"player|\bhero\b|\bstart|^spawn( ?point)?$")
_EXIT = re.compile(r"\bexit|\bgoal|finish|\bflag\b|^end$|level ?end|end ?(of )?level|next ?level")
_WANTED = re.compile(
    r"\b(coin|chest|key|gem|item|pick ?up|treasure|collect[ia]ble|fruit|diamond|star|power ?up)s?\b"
)
_GROUND = re.compile(r"(?<!back)(?<!back )ground|terrain|floor|\bland|rock|block|wall")
_BEHIND = re.compile(r"back|\bbg\b|deco|parallax|shadow")
_MOVING = re.compile(r"moving ?platform|elevator")
_BESIDE = 2  # the cells of air around a map that states no size


class HandMade(NamedTuple):
    name: str
    origin: Point  # the map's cell in which the level has its (0, 0)
    level: Level
    exits: list[Rect]  # openings in its border, if it has no exit
    notes: list[str]


def read_drawings(file: ContentFile) -> Sequence[Drawing]:
    drawings = read_room_file(file)
    if isinstance(drawings, str):
        raise ContentError(f"{file.name} is not a Godot scene, a Tiled map or an LDtk project.")
    if any(map(lacks_polygons, drawings)):
        project, scene = locate(file)
        raise StaleRoomsError(project, [scene])
    return drawings


def level_of(
    drawing: Drawing,
    movement: SideView,
    rules: ImportRules,
    start: Point | None = None,
    exit: Point | None = None,
) -> HandMade:
    """`start` and `exit` are cells of the map. By default, its marks say where they are."""
    if drawing.fault or drawing.is_isometric:
        raise ContentError(drawing.fault or f"{drawing.origin} is isometric, and no side view.")
    notes = [each for each in drawing.warnings if "drawn" not in each and "picture" not in each]
    is_moving = (m.type == "AnimatableBody2D" or words.says(m.name, _MOVING) for m in drawing.marks)
    if moving := list(dict.fromkeys(m.name for m in compress(drawing.marks, is_moving))):
        notes.append(f"Moving platforms count only where they stand: {listed(moving)}.")
    start = start or next(_cells_marked(drawing, _START), None)
    exit = exit or next(_cells_marked(drawing, _EXIT), None)
    frame = _frame_of(drawing, movement, rules, [cell for cell in (start, exit) if cell])
    terrain = _guessed_terrain(drawing, rules, frame, notes)
    level = Level(frame.width, frame.height)
    level.recipe, level.movement = drawing.name, movement
    level.walkable, level.layers["terrain"], level.shapes = terrain
    navigator = navigator_of(level)
    exits = _openings(level) if drawing.bounds else []

    def fitted(what: str, cell: Point) -> Point:
        x, y = cell[0] - frame.x, cell[1] - frame.y
        if not level.bounds.holds((x, y)):
            raise ParameterError(f"The {what} at {cell} lies outside {drawing.origin}.")
        # A mark that stands on the ground may have its position in it.
        return next((c for c in ((x, y), (x, y - 1)) if level.walkable[c[::-1]]), (x, y))

    level.exit = exit and fitted("exit", exit)
    level.start = fitted("start", start) if start else _best_start(level, navigator, exits)
    if not start:
        x, y = level.start
        notes.append(f"No start is marked, so it is taken to be {x + frame.x, y + frame.y}.")
    if not exit:
        way = "an opening in the border" if exits else "the start"
        notes.append(f"No exit is marked, so a trap is a place with no way to {way}.")
    _add_things(level, drawing, frame)
    return HandMade(drawing.name, (frame.x, frame.y), level, [] if exit else exits, notes)


def _frame_of(drawing: Drawing, movement: SideView, rules: ImportRules, cells: list[Point]) -> Rect:
    """A map that states no size gets sky to jump in, and air to fall past its sides."""
    if drawing.bounds:
        return drawing.bounds
    rects = [Rect(*cell, 1, 1) for cell in cells]
    for mark in solid_shapes(drawing, rules):
        (left, right), (top, bottom) = extent(mark, 0), extent(mark, 1)
        x, y = math.floor(left), math.floor(top)
        rects.append(Rect(x, y, math.ceil(right) - x, math.ceil(bottom) - y))
    try:
        rects.append(frame_of(drawing, [], is_box=True))
    except UnusableError:
        if len(rects) == len(cells):
            raise ContentError(f"{drawing.origin} has no tiles and no collision.") from None
    x, y, width, height = bounds_around(rects)
    sky = math.ceil(2 * movement.jump_height + movement.physics.height) + 1
    return Rect(x - _BESIDE, y - sky, width + 2 * _BESIDE, height + sky)


def _guessed_terrain(
    drawing: Drawing, rules: ImportRules, frame: Rect, notes: list[str]
) -> Terrain:
    """Where nothing says what is solid, it goes by the layers' names."""
    names = list(dict.fromkeys(layer.name for layer in drawing.layers if layer.tiles))
    front = [name for name in names if not words.says(name, _BEHIND)]
    guesses: tuple[list[str], ...] = (
        [],
        [layer.name for layer in drawing.layers if layer.is_int_grid and layer.name in front],
        [name for name in front if words.says(name, _GROUND)],
        front if len(front) == 1 else [name for name in front if "platform" in name.casefold()],
    )
    for layers in guesses[:1] if rules.solid else guesses:
        solid = (*USUALLY_SOLID, TileRule(tuple(layers))) if layers else rules.solid
        terrain = terrain_of(drawing, replace(rules, solid=solid), frame)
        if not (terrain.walkable.all() and all(shape.one_way for shape in terrain.shapes)):
            if layers:
                notes.append(f"Nothing says what is solid, so it is taken to be {listed(layers)}.")
            return terrain
    raise ContentError(
        f"Nothing in {drawing.origin} is solid. Give its tiles collision, or name the solid layers "
        f"with --solid. It has {listed(names) or 'no tiles'}."
    )


def _marked(drawing: Drawing, pattern: re.Pattern[str]) -> list[Mark]:
    """In a scene, a node that only groups others is none of them, and nor are a thing's parts."""
    found = [
        mark
        for mark in drawing.marks
        if mark.points
        and any(words.says(str(name), pattern) for name in _names_of(mark))
        and not (drawing.scene and mark.type in ("Node2D", "Label") and _is_group(drawing, mark))
    ]
    paths = {mark.origin for mark in found}
    return [mark for mark in found if not (drawing.scene and is_below(mark, paths))]


def _names_of(mark: Mark) -> tuple[object, ...]:
    return mark.name, mark.type, mark.properties.get("scene", "")


def _is_group(drawing: Drawing, mark: Mark) -> bool:
    has_children = any(each.origin.startswith(f"{mark.origin}/") for each in drawing.marks)
    return mark.type == "Label" or (has_children and "scene" not in mark.properties)


def _cells_marked(drawing: Drawing, pattern: re.Pattern[str]) -> Iterator[Point]:
    sounds = ("AudioStreamPlayer2D", "Camera2D")
    return (_cell_of(mark) for mark in _marked(drawing, pattern) if mark.type not in sounds)


def _cell_of(mark: Mark) -> Point:
    """That of its lowest part, if it is tall."""
    x, y = middle_of(mark)
    return math.floor(x), math.floor(max(y, extent(mark, 1)[1] - 0.5))


def _add_things(level: Level, drawing: Drawing, frame: Rect) -> None:
    powers = {each: re.compile(rf"\b{each.replace('_', ' ?')}\b") for each in ABILITIES}
    marks = [(mark, [each]) for each, word in powers.items() for mark in _marked(drawing, word)]
    players = {mark.origin for mark in _marked(drawing, _START)}
    for mark, gives in [*marks, *((mark, []) for mark in _marked(drawing, _WANTED))]:
        x, y = _cell_of(mark)
        is_part = drawing.scene and is_below(mark, players)
        if frame.holds((x, y)) and not is_part:
            kind = words.spaced(mark.name or mark.type) or "item"
            level.add_object(kind, (x - frame.x, y - frame.y), items=[Item(kind)], gives=gives)


def _openings(level: Level) -> list[Rect]:
    """The gaps in a border that is mostly closed, through which a neighbouring level is reached."""
    rim = np.ones_like(level.walkable)
    rim[1:-1, 1:-1] = False
    is_closed = (rim & level.walkable).sum() < rim.sum() / 3
    return rects_of(rim & level.walkable) if is_closed else []


def _best_start(level: Level, navigator: Navigator, openings: list[Rect]) -> Point:
    """The opening, or else the leftmost floor, from which the most can be reached."""
    floors = sorted((f for f in navigator.footholds if f.kind == "floor"), key=lambda f: f.left)
    cells = [(r.x + r.width // 2, r.bottom - 1) for r in openings] or [f.cells[0] for f in floors]
    best, most, seen = (0, 0), 0, set[object]()
    for cell in filter(level.bounds.holds, cells):
        if navigator.at(cell) not in seen:
            seen.update(reached := navigator.reach(cell))
            if (size := sum(len(each.cells) for each in reached)) > most:
                best, most = cell, size
    return best
