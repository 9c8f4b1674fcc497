"""What a drawing's tiles and marks are to a body that is seen from the side."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from levelmill.importers.conversion import words
from levelmill.importers.conversion.marks import extent, is_below, rect_of
from levelmill.importers.conversion.masks import freed_cells
from levelmill.importers.conversion.shapes import SHAPE_NODES, cells_blocked, solid_shapes
from levelmill.importers.conversion.tiles import (
    USUALLY_SOLID,
    cells_picked,
    cells_under,
    distinct_tiles,
    layers_of,
    names_of,
    picks,
)
from levelmill.importers.declaration.rules import ImportRules, MarkRule, TileRule
from levelmill.importers.drawing import Drawing, Mark, Polygon, Position, TileLayer, TileTraits
from levelmill.model.art import FLIP_H, FLIP_V, TRANSPOSE
from levelmill.model.errors import ContentError
from levelmill.model.geometry import Mask, Point, Rect
from levelmill.model.layer import Layer
from levelmill.model.records import Shape

LADDER, PLATFORM, HAZARD, SPRING = "ladder", "platform", "hazard", "spring"
_WORDS = {
    HAZARD: re.compile(r"hazard|spike|\blava|\bacid|\bkill|death|deadly"),
    SPRING: re.compile(r"\bsprings?\b|trampoline|\bbounce|jump ?pad"),
    LADDER: re.compile(r"ladder|climb"),
    PLATFORM: re.compile(r"one ?way|semi ?solid|(jump|pass|drop|fall) ?(through|thru)"),
}
_PLATFORMS = re.compile(r"^platforms?$")  # which some authors call all their ground
_CHARACTER = re.compile(r"player|\bhero\b|enem")
_LIQUID = re.compile(r"\bwater\b")
_SNAP = 0.02  # a corner that was drawn so near its cell's edge is on it
_NEARLY_FULL = 0.88  # a tile with rounded corners covers more of its cell than this

_Corners = tuple[Position, ...]


class Terrain(NamedTuple):
    walkable: Mask  # all but the cells that are solid throughout
    names: Layer  # of ladders, platforms, hazards and springs
    shapes: list[Shape]


def lacks_polygons(drawing: Drawing) -> bool:
    """Whether it comes from a room cache that does not say how its tiles collide."""
    traits = (each for layer in drawing.layers for each in layer.traits)
    return any(each.physics and each.polygons is None for each in traits)


def terrain_of(drawing: Drawing, rules: ImportRules, frame: Rect) -> Terrain:
    if lacks_polygons(drawing):
        raise ContentError(
            f"{drawing.origin} was read by an older levelmill, which kept no shapes of tiles. "
            "Delete levelmill/room_cache to have it read again."
        )
    builder = _Builder(drawing, rules, frame)
    for layer in drawing.layers:
        if not layer.is_overhang:
            builder.add_tiles(layer)
    builder.add_marks()
    return builder.terrain()


class _Builder:
    def __init__(self, drawing: Drawing, rules: ImportRules, frame: Rect) -> None:
        self._drawing, self._rules, self._frame = drawing, rules, frame
        listed = [TileRule(tiles=rules.tiles.solid)] if rules.tiles.solid else []
        self._solid_rules = [*(rules.solid or USUALLY_SOLID), *listed]
        self._declared = {
            HAZARD: rules.hazards,
            SPRING: rules.springs,
            LADDER: rules.ladders,
            PLATFORM: rules.platforms,
        }
        self._solid = np.zeros((frame.height, frame.width), bool)
        self._named = {name: self._solid.copy() for name in _WORDS}
        self._shapes: dict[tuple[_Corners, bool], list[Point]] = defaultdict(list)

    def add_tiles(self, layer: TileLayer) -> None:
        rows, known = layer.rows, {each.tile: each for each in layer.traits}
        tiles, tile_of_row = distinct_tiles(rows)
        for index, tile in enumerate(tiles):
            traits, own = known.get(tile) or TileTraits(tile), rows[tile_of_row == index]
            is_solid = self._is_picked(self._solid_rules, layer, traits)
            kind = self._kind_of_tile(layer, traits, is_solid)
            if kind and not (kind == PLATFORM and traits.polygons):
                self._named[kind] |= cells_under([own], self._frame)
            if traits.polygons and (kind == PLATFORM or (is_solid and kind in ("", SPRING))):
                self._add_polygons(layer, traits.polygons, own, kind == PLATFORM)
            elif is_solid and kind in ("", SPRING) and not _says(_LIQUID, names_of(traits)):
                self._solid |= cells_under([own], self._frame)

    def _is_picked(self, rules: Sequence[TileRule], layer: TileLayer, traits: TileTraits) -> bool:
        return any(
            picks(rule, layer, traits)
            and any(each is layer for each in layers_of(self._drawing, rule))
            for rule in rules
        )

    def _kind_of_tile(self, layer: TileLayer, traits: TileTraits, is_solid: bool) -> str:
        for kind, rules in self._declared.items():
            if self._is_picked(rules, layer, traits):
                return kind
        own = [*names_of(traits), *_labels(traits.properties)]
        is_art = not layer.is_int_grid and any(
            each.is_int_grid and each.name == layer.name for each in self._drawing.layers
        )
        names = own if is_art else [*own, *layer.names]
        is_platform = _says(_PLATFORMS, own) or (_says(_PLATFORMS, names) and not is_solid)
        has_physics = self._drawing.scene is not None  # which says what is one-way
        return self._kind_named(names) or PLATFORM * (is_platform and not has_physics)

    def _kind_named(self, names: Sequence[str]) -> str:
        kinds = (k for k, pattern in _WORDS.items() if _says(pattern, names))
        return next((kind for kind in kinds if not self._declared[kind]), "")

    def _add_polygons(
        self,
        layer: TileLayer,
        polygons: Sequence[Polygon],
        rows: NDArray[np.int32],
        is_one_way: bool,
    ) -> None:
        shift = 0.0, 0.0
        if self._drawing.scene and (style := layer.style):
            shift = style.offset[0] / style.cell_size[0], style.offset[1] / style.cell_size[1]
        flags = rows[:, 5] // FLIP_H * FLIP_H
        for flag in np.unique(flags).tolist():
            cells = (rows[flags == flag, :2] - self._frame[:2]).tolist()
            for polygon in polygons:
                corners = [_flipped(point, flag) for point in polygon.points]
                corners = [(x + shift[0], y + shift[1]) for x, y in corners]
                self._add_polygon(corners, cells, is_one_way or polygon.one_way)

    def _add_polygon(self, corners: list[Position], cells: list[Point], one_way: bool) -> None:
        corners = [(_snapped(x), _snapped(y)) for x, y in corners]
        parts = _tops_by_cell(corners) if one_way else _parts_by_cell(corners, self._frame)
        for (dx, dy), part in parts:
            is_flat = one_way and {(0.0, 0.0), (1.0, 0.0)} <= set(part)
            is_full = not one_way and _area(part) >= _NEARLY_FULL and _spans_cell(part)
            for x, y in cells:
                if not (0 <= x + dx < self._frame.width and 0 <= y + dy < self._frame.height):
                    continue
                if is_flat or is_full:
                    (self._named[PLATFORM] if is_flat else self._solid)[y + dy, x + dx] = True
                else:
                    self._shapes[part, one_way].append((x + dx, y + dy))

    def add_marks(self) -> None:
        marks, frame = self._drawing.marks, self._frame
        kinds = {mark.origin: self._kind_of_mark(mark) for mark in marks}
        solid = solid_shapes(self._drawing, self._rules)
        characters = {
            mark.origin
            for mark in marks
            if mark.type == "CharacterBody2D" or words.says(mark.name, _CHARACTER)
        }
        for mark in marks:
            is_shape = mark.type in SHAPE_NODES
            body = replace(mark, origin=mark.origin.rpartition("/")[0])
            if is_shape and is_below(body, characters):  # a player's LadderDetector is no ladder
                continue
            # In a scene, it is a node's collision shapes that say where it is.
            kind = kinds[mark.origin] or kinds.get(body.origin, "") * is_shape
            if len(mark.points) < 2 or (self._drawing.scene and not (is_shape or mark in solid)):
                continue
            corners = [(x - frame.x, y - frame.y) for x, y in _corners_of(mark)]
            if kind == PLATFORM:
                self._add_polygon(corners, [(0, 0)], one_way=True)
            elif kind:
                rect = rect_of(mark)
                self._named[kind][rect._replace(x=rect.x - frame.x, y=rect.y - frame.y).slices] = (
                    True
                )
            if kind in ("", SPRING) and mark in solid:
                if mark.shape == "line":
                    self._solid |= cells_blocked([mark], frame)
                else:
                    self._add_polygon(corners, [(0, 0)], one_way=False)

    def _kind_of_mark(self, mark: Mark) -> str:
        for kind, rules in self._declared.items():
            marking = (rule for rule in rules if not (rule.int_values or rule.physics is not None))
            if any(MarkRule(r.names, r.layers, (), r.properties).picks(mark) for r in marking):
                return kind
        names = [mark.name, mark.type, *_labels(mark.properties)]
        if self._drawing.scene:
            return self._kind_named([*names, str(mark.properties.get("scene", ""))])
        names.append(mark.parent)
        return self._kind_named(names) or PLATFORM * _says(_PLATFORMS, names)

    def terrain(self) -> Terrain:
        rules, frame = self._rules, self._frame
        freed = freed_cells(self._drawing, rules, frame)
        solid = self._solid & ~freed
        if rules.floor:
            solid |= ~(cells_picked(self._drawing, rules.floor, frame) | freed)
        for x, y in filter(frame.holds, rules.corrections.add_walls):
            solid[y - frame.y, x - frame.x] = True
        names = Layer(frame.width, frame.height)
        shapes = dict(self._shapes)
        # One cell has one name, so a platform under another name becomes a shape.
        covered = self._named[PLATFORM] & (self._named[LADDER] | self._named[SPRING])
        for cells in shapes.values():
            for x, y in cells:
                covered[y, x] = self._named[PLATFORM][y, x]
        if covered.any():
            shapes[((0.0, 0.0), (1.0, 0.0), (1.0, 0.5), (0.0, 0.5)), True] = [
                (x, y) for y, x in np.argwhere(covered).tolist()
            ]
        for kind in (PLATFORM, LADDER, SPRING, HAZARD):
            if (named := self._named[kind] & (~solid | (kind == SPRING))).any():
                names.paint(named, kind)
        open_cells = ~(solid | freed)
        kept = (
            Shape(list(corners), [cell for cell in cells if open_cells[cell[1], cell[0]]], one_way)
            for (corners, one_way), cells in shapes.items()
        )
        return Terrain(~solid, names, [shape for shape in kept if shape.cells])


def _says(pattern: re.Pattern[str], names: Sequence[str]) -> bool:
    return any(words.says(name, pattern) for name in names)


def _labels(properties: dict[str, object]) -> list[str]:
    """The names of its properties that are on, and the words of those that give its kind."""
    kinds = (properties.get(key) for key in ("type", "kind", "data"))
    on = (name for name, value in properties.items() if value is True)
    return [*on, *(each for each in kinds if isinstance(each, str))]


def _corners_of(mark: Mark) -> Sequence[Position]:
    if mark.shape != "rectangle":
        return mark.points
    (left, right), (top, bottom) = extent(mark, 0), extent(mark, 1)
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _flipped(point: Position, flags: int) -> Position:
    x, y = point[::-1] if flags & TRANSPOSE else point
    return 1 - x if flags & FLIP_H else x, 1 - y if flags & FLIP_V else y


def _snapped(value: float) -> float:
    return float(round(value)) if abs(value - round(value)) <= _SNAP else round(value, 4)


def _signed_area(corners: Sequence[Position]) -> float:
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise([*corners, *corners[:1]])) / 2


def _area(corners: Sequence[Position]) -> float:
    return abs(_signed_area(corners))


def _spans_cell(corners: _Corners) -> bool:
    """Whether it touches the middle of each side."""
    sides = list(pairwise([*corners, corners[0]]))
    return all(
        any(
            a[axis] == b[axis] == end and (a[1 - axis] - 0.5) * (b[1 - axis] - 0.5) <= 0
            for a, b in sides
        )
        for axis in (0, 1)
        for end in (0, 1)
    )


def _slices(
    corners: Sequence[Position], axis: int, limit: int
) -> Iterator[tuple[int, list[Position]]]:
    """Cuts a polygon at whole numbers, by Sutherland and Hodgman's clipping."""
    along = [corner[axis] for corner in corners] or [0.0]
    for index in range(max(math.floor(min(along)), -limit), min(math.ceil(max(along)), limit)):
        part = list(corners)
        for edge, side in ((index, 1), (index + 1, -1)):
            whole, part = part, []
            for a, b in pairwise([*whole, *whole[:1]]):
                before, after = (a[axis] - edge) * side, (b[axis] - edge) * side
                part += [a] * (before >= 0)
                if before * after < 0:
                    share = before / (before - after)
                    part.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        yield index, part


def _within(corners: Sequence[Position], x: int, y: int) -> _Corners:
    return tuple((round(a - x, 4) + 0.0, round(b - y, 4) + 0.0) for a, b in corners)


def _parts_by_cell(corners: Sequence[Position], frame: Rect) -> Iterator[tuple[Point, _Corners]]:
    for y, row in _slices(corners, 1, frame.height):
        for x, part in _slices(row, 0, frame.width):
            if _area(part) > 1e-4:
                yield (x, y), _within(part, x, y)


def _tops_by_cell(corners: Sequence[Position]) -> Iterator[tuple[Point, _Corners]]:
    """Only a one-way polygon's upper sides stop a body. Each is cut at columns, and given depth."""
    corners = corners if _signed_area(corners) >= 0 else corners[::-1]
    for (x1, y1), (x2, y2) in pairwise([*corners, corners[0]]):
        for x in range(math.floor(x1), math.ceil(x2)) if x1 < x2 else ():
            left, right = max(x1, x), min(x2, x + 1)
            a, b = (y1 + (y2 - y1) * (each - x1) / (x2 - x1) for each in (left, right))
            y, foot = math.floor(min(a, b)), max(a, b) + 0.25
            yield (x, y), _within([(left, a), (right, b), (right, foot), (left, foot)], x, y)
