"""Puts a scene that is made of bodies and pictures on a grid, so that it reads as tiles do.

It gets a blank sheet for the size of its cells, and hidden layers for its floor and outer wall.
"""

import math
import re
from collections.abc import Iterable, Sequence
from statistics import median_high
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from levelmill.analysis.regions import largest_region
from levelmill.importers.conversion import words
from levelmill.importers.conversion.marks import is_below
from levelmill.importers.conversion.shapes import cells_blocked, is_named_door, solid_shapes
from levelmill.importers.declaration.rules import ImportRules, TileRule
from levelmill.importers.drawing import (
    Drawing,
    Mark,
    Position,
    TileLayer,
    TileTraits,
    UntiledParts,
    pack_tiles,
)
from levelmill.importers.formats.godot import UNPAINTED
from levelmill.importers.outline import (
    THICKEST_WALL,
    beside,
    between,
    joined_to,
    rim_of,
    without_holes,
)
from levelmill.model import limits
from levelmill.model.art import SheetStyle, TileBank
from levelmill.model.geometry import Mask, Rect, bounds_around, bounds_of

_USUAL_SIDE = 40  # in cells; a room's longer side has between half as many and this
_BY_PHYSICS = ImportRules(solid=(TileRule(physics=True),))
_GROUND = re.compile("floor|ground")
_EXIT = re.compile("exit|entr")
_UNREAD = "Nothing is painted on {}, and what a script paints in the game is not read."
_NO_WALLS = "{}: No collision shapes enclose it, so the edge of its picture is taken for its wall."

_Box: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom


class _Plan(NamedTuple):
    frame: Rect
    occupied: Mask
    solid: Mask
    is_pictured: bool
    has_walls: bool = True


def cell_size_for(drawings: Sequence[Drawing]) -> int:
    """That of the scenes with tiles, or else one that suits most of the others."""
    styles = (layer.style for each in drawings if each.scene for layer in each.layers)
    tiled = [style.cell_size[0] for style in styles if style]
    sizes = tiled or list(filter(None, map(_own_cell_size, drawings)))
    return median_high(sizes) if sizes else 1


def on_grid(drawing: Drawing, cell_size: int) -> Drawing:
    """A scene with tiles keeps their grid, and is left as it is unless they are only props."""
    if drawing.untiled is None or drawing.is_isometric:
        return drawing
    placed = drawing if drawing.layers else _scaled(drawing, cell_size)
    plan = _plan_of(placed) if drawing.layers or _own_cell_size(drawing) else None
    if drawing.layers:
        if not (plan and plan.is_pictured and plan.has_walls and _has_only_props(drawing, plan)):
            return replace(drawing, untiled=None)
        size = next(each.style.cell_size for each in drawing.layers if each.style)
        return _with_layers(placed, plan, size)
    empty = " or ".join(drawing.untiled.empty_layers)
    unread = [_UNREAD.format(empty)] * bool(empty)
    if plan is None:
        return replace(drawing, fault=" ".join([drawing.origin, UNPAINTED, *unread]))
    notes = [f"{drawing.origin}: {each}" for each in unread if not plan.is_pictured]
    notes += [_NO_WALLS.format(drawing.origin)] * (not plan.has_walls)
    return _with_layers(replace(placed, warnings=tuple(notes)), plan, (cell_size, cell_size))


def _own_cell_size(drawing: Drawing) -> int:
    """A power of two, at which a door can be dug through its walls. 0 if it is no room."""
    if drawing.untiled is None or drawing.layers or not (box := _extent(drawing)):
        return 0
    fine = 2 ** max(math.ceil(_longer_side(box) / _USUAL_SIDE) - 1, 0).bit_length()
    for size in (fine, 2 * fine, 4 * fine):
        if not (plan := _plan_of(_scaled(drawing, size))):
            return 0 if size == fine else fine
        floor = bounds_of(plan.occupied & ~plan.solid)
        walls = floor.x, floor.y, plan.frame.width - floor.right, plan.frame.height - floor.bottom
        if max(walls) <= THICKEST_WALL:
            break
    return max(drawing.untiled.empty_layers.values(), default=0) or size


def _scaled(drawing: Drawing, size: int) -> Drawing:
    """From pixels to cells, with the room in the middle of a whole number of them."""
    assert drawing.scene and drawing.untiled
    box = _extent(drawing) or (0, 0, 0, 0)
    # Pictures had better overlap a little than leave a crack between two rooms.
    slack = 0.05 if _art_box(drawing) else 0.5
    left, top = (
        (low + high - math.floor((high - low) / size + slack) * size) / 2
        for low, high in (box[::2], box[1::2])
    )

    def cell(point: Position) -> Position:
        return (point[0] - left) / size, (point[1] - top) / size

    pictures = {path: (cell(a), cell(b)) for path, (a, b) in drawing.untiled.pictures.items()}
    return replace(
        drawing,
        marks=tuple(replace(e, points=tuple(map(cell, e.points))) for e in drawing.marks),
        scene=replace(drawing.scene, origin=(left, top)),
        untiled=replace(drawing.untiled, pictures=pictures),
    )


def _parts(drawing: Drawing) -> UntiledParts:
    assert drawing.untiled
    return drawing.untiled


def _with_all_bodies(drawing: Drawing) -> Drawing:
    bodies = set(_parts(drawing).bodies)
    marks = (replace(each, collides=each.origin in bodies) for each in drawing.marks)
    return replace(drawing, marks=tuple(marks))


def _walls(drawing: Drawing) -> list[Mark]:
    return solid_shapes(_with_all_bodies(drawing), _BY_PHYSICS)


def _doors(drawing: Drawing) -> list[Mark]:
    return [
        mark
        for mark in drawing.marks
        if is_named_door(mark) or mark.type == "connector" or words.says(mark.name, _EXIT)
    ]


def _scenery(drawing: Drawing) -> dict[str, _Box]:
    """The pictures that are no part of a door."""
    doors = {mark.origin for mark in _doors(drawing)}
    parts = doors | {mark.origin for mark in drawing.marks if is_below(mark, doors)}
    pictures = _parts(drawing).pictures.items()
    return {path: (*first, *last) for path, (first, last) in pictures if path not in parts}


def _extent(drawing: Drawing) -> _Box | None:
    return _art_box(drawing) or _box_around(p for each in _walls(drawing) for p in each.points)


def _art_box(drawing: Drawing) -> _Box | None:
    """What the room's pictures cover, if that is most of what its walls do."""
    boxes = list(_scenery(drawing).values())
    walls = _box_around(point for each in _walls(drawing) for point in each.points)
    largest = max(boxes, key=_area, default=None)
    if not walls or not largest:
        return largest
    if _area(largest) > 3 * _area(walls) and _doors_on(largest, drawing):
        return largest  # its bodies are only obstacles
    near = [each for each in boxes if _area(each) <= 3 * _area(walls)]  # so not the sky
    within = list(filter(_area, (_overlap(each, walls) for each in near)))
    if sum(map(_area, within)) < 0.4 * _area(walls):
        return None
    whole = [each for each in near if _area(_overlap(each, walls)) > 0.4 * _area(walls)]
    return _box_around(corner for each in within + whole for corner in (each[:2], each[2:]))


def _plan_of(drawing: Drawing) -> _Plan | None:
    """None if it is no room."""
    art, walls = _art_box(drawing), _walls(drawing)
    boxes = [art, _box_around(point for each in walls for point in each.points)]
    rects = [_cells_of(each) for each in boxes if each]
    if not rects or max(bounds_around(rects)[2:]) > limits.SIDE.max:
        return None
    whole = bounds_around(rects).grown(1)
    blocked = cells_blocked(walls, whole)
    if enclosed := _enclosed(blocked):
        return _cropped(whole, *enclosed, rects[0] if art else None)
    depths = _doors_on(art, drawing) if art else []
    if not depths or min(rects[0][2:]) < 2 * THICKEST_WALL:
        return None
    wall = min(max(math.ceil(max(depths) - 0.25), 1), THICKEST_WALL - 1)
    solid = np.pad(cells_blocked(walls, rects[0].grown(-wall)), wall, constant_values=True)
    return _Plan(rects[0], np.ones_like(solid), solid, is_pictured=True, has_walls=False)


def _enclosed(blocked: Mask) -> tuple[Mask, Mask] | None:
    """The occupied cells and the solid ones. Beyond the walls, these and their gaps run on."""
    if not (walls := blocked & beside(blocked)).any():
        return None
    box = bounds_of(walls)
    solid = blocked[box.slices]
    hull = without_holes(between(solid, 0) | between(solid, 1))
    if largest_region(hull & ~solid).sum() < box.area / 5 or solid[rim_of(hull)].mean() < 0.5:
        return None
    margins = (box.y, blocked.shape[0] - box.bottom), (box.x, blocked.shape[1] - box.right)
    return np.pad(hull, margins, "edge"), np.pad(solid, margins, "edge")


def _cropped(whole: Rect, occupied: Mask, solid: Mask, art: Rect | None) -> _Plan:
    """To its pictures, if any. A wall that lies beyond them becomes one cell thick."""
    box = art or whole.grown(-1)
    left, top = box.x - whole.x, box.y - whole.y
    right, bottom = left + box.width, top + box.height
    shut = (solid | ~occupied)[top:bottom, left:right]
    sides = shut[:, 0], shut[0], shut[:, -1], shut[-1]
    west, north, east, south = (int(art is not None and each.mean() < 0.5) for each in sides)
    left, top, right, bottom = left - west, top - north, right + east, bottom + south
    rows, columns = [0, *range(top + 1, bottom)], [0, *range(left + 1, right)]
    fold = np.logical_or.reduceat
    occupied, solid = (fold(fold(each, rows, 0), columns, 1) for each in (occupied, solid))
    frame = Rect(whole.x + left, whole.y + top, right - left, bottom - top)
    return _Plan(frame, occupied, solid, art is not None)


def _doors_on(box: _Box, drawing: Drawing) -> list[float]:
    """How far inside its edge each door ends that is near that, and small beside it."""
    left, top, right, bottom = box
    side = min(right - left, bottom - top)
    doors = filter(None, (_box_around(each.points) for each in _doors(drawing)))
    small = (each for each in doors if _longer_side(each) < side / 3)
    depths = (min(e[2] - left, e[3] - top, right - e[0], bottom - e[1]) for e in small)
    return [each for each in depths if abs(each) < side / 5]


def _has_only_props(drawing: Drawing, plan: _Plan) -> bool:
    cells = np.concatenate([each.rows[:, :2] for each in drawing.layers]).tolist()
    inside = (plan.occupied & ~plan.solid).sum()
    return bool(2 * len(set(map(tuple, cells))) < inside)


def _with_layers(drawing: Drawing, plan: _Plan, size: tuple[int, int]) -> Drawing:
    def hidden(name: str, cells: Mask, *traits: TileTraits) -> TileLayer:
        places = np.argwhere(cells)[:, ::-1] + plan.frame[:2]
        return TileLayer(name, None, pack_tiles(np.pad(places, ((0, 0), (0, 4)))), traits)

    assert drawing.scene
    outer = joined_to(rim_of(plan.occupied) & plan.solid, plan.solid)
    layers = (
        TileLayer("scene", SheetStyle("scene", TileBank(size), size), b""),
        hidden("floor", plan.occupied),
        hidden("walls", outer, TileTraits((0, 0, 0, 0), physics=True, collision="full")),
    )
    scenery = _scenery(drawing).items() if plan.is_pictured else ()
    pictures = tuple(path for path, box in scenery if not _is_furniture(path, box))
    marks = (_fitted(each, drawing, plan.frame) for each in _with_all_bodies(drawing).marks)
    return replace(
        drawing,
        layers=(*layers, *drawing.layers),
        marks=tuple(marks),
        scene=replace(drawing.scene, pictures=(*drawing.scene.pictures, *pictures)),
    )


def _is_furniture(path: str, box: _Box) -> bool:
    is_ground = words.says(path, words.WALL) or words.says(path, _GROUND)
    return not is_ground and (_longer_side(box) < 4 or words.says(path, words.FURNITURE))


def _fitted(mark: Mark, drawing: Drawing, frame: Rect) -> Mark:
    """A door is as large as its parts, and a trigger beyond the room is moved to its edge."""
    if mark.shape == "point" and is_named_door(mark):
        parts = (e for e in drawing.marks if e.shape == "rectangle" and is_below(e, [mark.origin]))
        box = _box_around(point for each in parts for point in each.points)
        if box and _longer_side(box) < min(frame[2:]) / 2:
            mark = replace(mark, shape="rectangle", points=(box[:2], box[2:]))
    if mark.collides or mark.shape != "rectangle":
        return mark
    first, last = np.add(frame[:2], 0.01), np.add((frame.right, frame.bottom), -0.01)
    low, high = np.array(mark.points)
    if is_named_door(mark):  # one that lies between two cells takes both
        low, high = np.minimum(low, np.floor(low + 0.45)), np.maximum(high, np.ceil(high - 0.45))
    return replace(mark, points=tuple(map(tuple, np.clip([low, high], first, last).tolist())))


def _box_around(points: Iterable[Position]) -> _Box | None:
    if not (listed := list(points)):
        return None
    xs, ys = zip(*listed, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _cells_of(box: _Box) -> Rect:
    left, top, right, bottom = (math.floor(each + 0.5) for each in box)
    return Rect(left, top, max(right - left, 1), max(bottom - top, 1))


def _overlap(one: _Box, other: _Box) -> _Box:
    return (
        max(one[0], other[0]),
        max(one[1], other[1]),
        min(one[2], other[2]),
        min(one[3], other[3]),
    )


def _area(box: _Box) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def _longer_side(box: _Box) -> float:
    return max(box[2] - box[0], box[3] - box[1])
