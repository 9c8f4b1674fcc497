"""Walls that are drawn as shapes: rectangles, polygons, lines and collision bodies."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from levelmill.importers.conversion import words
from levelmill.importers.conversion.marks import has_meaning, is_below, rect_of
from levelmill.importers.conversion.tiles import USUALLY_SOLID
from levelmill.importers.declaration.rules import ImportRules, MarkRule, TileRule
from levelmill.importers.drawing import Drawing, Mark, Position
from levelmill.importers.outline import beside, between
from levelmill.model.geometry import Mask, Rect

SHAPE_NODES = ("CollisionShape2D", "CollisionPolygon2D")
_USUAL_CLASSES = TileRule(names=("wall", "solid", "collision", "collider"))
_SAMPLES = (1 / 8, 3 / 8, 5 / 8, 7 / 8)  # across a cell


def solid_shapes(drawing: Drawing, rules: ImportRules) -> list[Mark]:
    """A mark that means something else, such as a door with a body, is never one."""
    usual = USUALLY_SOLID if drawing.scene else (*USUALLY_SOLID, _USUAL_CLASSES)
    picked = [
        mark
        for mark in drawing.marks
        if any(_picks(rule, mark, drawing) for rule in rules.solid or usual)
    ]
    if not picked:
        return []
    taken = [mark for mark in drawing.marks if has_meaning(mark, rules) or is_named_door(mark)]
    if drawing.scene:
        picked = _shape_nodes(drawing.marks, picked, {mark.origin for mark in taken})
    return [mark for mark in picked if len(mark.points) > 1 and mark not in taken]


def is_named_door(mark: Mark) -> bool:
    """By its own name, its class's or its scene's."""
    names = mark.name, mark.type, str(mark.properties.get("scene", ""))
    return any(words.says(e, words.DOOR) and not words.says(e, words.WALL) for e in names)


def _picks(rule: TileRule, mark: Mark, drawing: Drawing) -> bool:
    if rule.int_values or rule.tiles or rule.physics is False or mark.type == "TileMapLayer":
        return False
    if rule.physics and not mark.collides:
        return False
    if not MarkRule(rule.names, rule.layers, (), rule.properties).picks(mark):
        return False
    # In a scene, a node's parent may be a tile layer. The rule then means that layer's tiles.
    is_by_parent = drawing.scene is not None and rule == TileRule(rule.layers)
    return not (is_by_parent and any(mark.parent in layer.names for layer in drawing.layers))


def _shape_nodes(marks: Sequence[Mark], picked: Sequence[Mark], taken: set[str]) -> list[Mark]:
    """A node stands for the collision shapes below it, if it has any."""
    paths = {mark.origin for mark in picked}
    shapes = [
        mark
        for mark in marks
        if mark.type in SHAPE_NODES and (mark.origin in paths or is_below(mark, paths))
    ]
    bare = [
        mark
        for mark in picked
        if not any(f"{shape.origin}/".startswith(f"{mark.origin}/") for shape in shapes)
    ]
    return [mark for mark in (*shapes, *bare) if not is_below(mark, taken)]


def cells_blocked(shapes: Iterable[Mark], frame: Rect) -> Mask:
    """A wall that is thinner than a cell still takes one."""
    blocked = np.zeros((frame.height, frame.width), bool)
    for shape in shapes:
        if shape.shape == "line":
            blocked |= _along(shape.points, frame)
            continue
        inside = cells_inside(shape, frame)
        blocked |= inside
        if shape.shape == "polygon":
            samples = [_inside(shape.points, frame, (x, y)) for x in _SAMPLES for y in _SAMPLES]
            blocked |= np.logical_or.reduce(samples) & ~beside(inside)
    return blocked


def cells_inside(shape: Mark, frame: Rect) -> Mask:
    if shape.shape != "rectangle":
        return _inside(shape.points, frame, (0.5, 0.5))
    inside, rect = np.zeros((frame.height, frame.width), bool), rect_of(shape)
    inside[rect._replace(x=rect.x - frame.x, y=rect.y - frame.y).slices] = True
    return inside


def _inside(points: Sequence[Position], frame: Rect, sample: Position) -> Mask:
    """The cells in which this spot lies inside, by the even-odd rule."""
    inside = np.zeros((frame.height, frame.width), bool)
    xs = np.arange(frame.x, frame.right) + sample[0]
    ys = np.arange(frame.y, frame.bottom) + sample[1]
    for (x1, y1), (x2, y2) in pairwise([*points, points[0]]):
        crossed = (y1 <= ys) != (y2 <= ys)
        if crossed.any():
            inside[crossed] ^= xs < (x1 + (ys[crossed, None] - y1) * (x2 - x1) / (y2 - y1))
    return inside


def _along(points: Sequence[Position], frame: Rect) -> Mask:
    """A line between two cells takes the one that is farther from the room's middle."""
    crossed, size = np.zeros((frame.height, frame.width), bool), np.array(frame[2:])
    for first, last in pairwise(points):
        count = min(math.ceil(math.dist(first, last) * 4), 8 * int(size.max())) + 1
        spots = np.linspace(first, last, 2 * count + 1)[1::2] - frame[:2]
        cells = np.floor(spots + np.sign(spots - size / 2) / 64).astype(int)
        cells = cells[((cells >= 0) & (cells < size)).all(axis=1)]
        crossed[cells[:, 1], cells[:, 0]] = True
    # A ring of lines leaves its corners out.
    padded = np.pad(crossed, 1)
    across, down = padded[1:-1, :-2] | padded[1:-1, 2:], padded[:-2, 1:-1] | padded[2:, 1:-1]
    crossed |= across & down & ~(between(crossed, 0) & between(crossed, 1))
    return crossed
