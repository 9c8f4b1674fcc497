"""Makes pieces of a plan's own shapes, and corridors to go with them."""

import math

import numpy as np
from numpy.typing import NDArray

from levelmill.analysis.regions import label_regions
from levelmill.content.plans import PlanShape
from levelmill.content.table.columns import name_of
from levelmill.layouts.graph.free_doors import wall_stretches
from levelmill.model import limits
from levelmill.model.errors import ContentError
from levelmill.model.geometry import Mask, Point, Rect
from levelmill.model.layer import Layer
from levelmill.model.orientation import Orientation
from levelmill.model.pieces import CORRIDOR, GROUND, WALLS, Piece

PLAN = "the plan"  # the origin of its shapes
# Cells of floor, and a weight. The long ones are for loops that must go around other rooms.
_STRAIGHTS = ((2, 3.0), (3, 3.0), (5, 2.0), (8, 1.0), (14, 0.02), (22, 0.01))
_BENDS = ((1, 1, 1.0), (1, 4, 0.5), (4, 12, 0.01), (12, 18, 0.005))  # each arm, past the corner


class ShapeError(ContentError):
    """A mistake in one of a plan's shapes."""


def piece_of(name: str, shape: PlanShape, *, rotate: bool, mirror: bool) -> Piece:
    """Each of its connectors is a stretch of wall, anywhere along which a door may lie."""
    _check_numbers(name, shape)
    left, top = (min(values) for values in zip(*shape.outline, strict=True))
    corners = _true_corners([(x - left, y - top) for x, y in shape.outline])
    walls, floor = _cells(name, corners)
    allowed = np.zeros_like(walls) if shape.doors else walls.copy()
    for (x1, y1), (x2, y2) in shape.doors:
        stretch = _between((x1 - left, y1 - top), (x2 - left, y2 - top))
        if walls[stretch.slices].sum() != stretch.area:
            raise _fault(name, f"its door from {x1, y1} to {x2, y2} does not lie along a wall")
        allowed[stretch.slices] = True
    for corner in corners if shape.corner_gap else ():
        allowed[Rect(*corner, 1, 1).grown(shape.corner_gap - 1).slices] = False
    occupied = walls | floor
    stretches = wall_stretches(occupied, allowed, floor, shape.door_width, name_of(shape.door_type))
    if not stretches:
        raise _fault(
            name,
            f"no wall has room for a door {shape.door_width} wide and {shape.corner_gap} from the "
            "corners. Lower 'door_width' or 'corner_gap'",
        )
    layers = {GROUND: Layer(*walls.shape[::-1]), WALLS: Layer(*walls.shape[::-1])}
    layers[GROUND].paint(occupied, shape.floor)
    layers[WALLS].paint(walls, shape.wall)
    turns, mirrors = _distinct_ways(walls.astype(np.uint8) + allowed, rotate, mirror)
    kind, tags = name_of(shape.kind) or "room", tuple(map(name_of, shape.tags))
    return Piece(
        name,
        PLAN,
        occupied,
        floor,
        stretches,
        layers,
        kind,
        tags,
        shape.weight,
        turns=turns,
        mirror=mirrors,
    )


def corridor_shapes(like: PlanShape) -> dict[str, PlanShape]:
    """Straight and bent corridors, as wide as this shape's doors."""
    width, side = like.door_width, like.door_width + 1
    west = ((0, 1), (0, width))

    def corridor(outline: list[Point], door: tuple[Point, Point], weight: float) -> PlanShape:
        doors, names = (west, door), (like.floor, like.wall)
        return PlanShape(
            tuple(outline), width, 1, doors, like.door_type, CORRIDOR, (), weight, *names
        )

    shapes = {}
    for length, weight in _STRAIGHTS:
        x = length + 1
        outline = [(0, 0), (x, 0), (x, side), (0, side)]
        shapes[f"corridor {length}"] = corridor(outline, ((x, 1), (x, width)), weight)
    for across, down, weight in _BENDS:
        x, y = across + side, down + side
        outline = [(0, 0), (x, 0), (x, y), (across, y), (across, side), (0, side)]
        shapes[f"bend {across}-{down}"] = corridor(outline, ((across + 1, y), (x - 1, y)), weight)
    suffix = f", {width} wide {like.door_type}".rstrip()
    return {name + suffix: shape for name, shape in shapes.items()}


def _check_numbers(name: str, shape: PlanShape) -> None:
    if len(shape.outline) < 4:
        raise _fault(name, "its outline needs four corners or more")
    if shape.door_width < 1 or shape.corner_gap < 0 or not 0 <= shape.weight < math.inf:
        raise _fault(
            name, "'door_width' must be 1 or more, and 'corner_gap' and 'weight' 0 or more"
        )
    if not (shape.floor and shape.wall):
        raise _fault(name, "'floor' and 'wall' can't be empty")
    for start, end in zip(shape.outline, (*shape.outline[1:], shape.outline[0]), strict=True):
        if start[0] != end[0] and start[1] != end[1]:
            raise _fault(name, f"its wall from {start} to {end} is slanted. List corners in order")
    points = [*shape.outline, *(end for door in shape.doors for end in door)]
    extent = max(max(values) - min(values) + 1 for values in zip(*points, strict=True))
    limits.SIDE.check(max(extent, shape.corner_gap, shape.door_width), f"The shape '{name}'")


def _true_corners(points: list[Point]) -> list[Point]:
    """Leaves out a point that is repeated, or that lies on a straight wall."""
    points = [point for at, point in enumerate(points) if point != points[at - 1]] or points[:1]
    around = zip([points[-1], *points], points, [*points[1:], points[0]], strict=False)
    return [b for a, b, c in around if _turns(a, c) or not _between(a, c).holds(b)]


def _turns(before: Point, after: Point) -> bool:
    return before[0] != after[0] and before[1] != after[1]


def _cells(name: str, corners: list[Point]) -> tuple[Mask, Mask]:
    """Its walls, and its floor: the cells with an odd count of walls to their left."""
    if len(corners) < 4:
        raise _fault(name, "its outline encloses nothing")
    width, height = (max(values) + 1 for values in zip(*corners, strict=True))
    walls, crossings = np.zeros((height, width), bool), np.zeros((height, width), bool)
    length = 0
    for start, end in zip(corners, (*corners[1:], corners[0]), strict=True):
        wall = _between(start, end)
        walls[wall.slices] = True
        crossings[wall.y : wall.bottom - 1, wall.x] ^= True
        length += wall.area - 1
    if length != walls.sum():
        raise _fault(name, "its outline crosses or touches itself")
    floor = np.logical_xor.accumulate(crossings, axis=1) & ~walls
    if label_regions(floor)[1] != 1:
        raise _fault(name, "its walls must enclose one floor. Make it wider")
    return walls, floor


def _distinct_ways(
    marks: NDArray[np.uint8], rotate: bool, mirror: bool
) -> tuple[tuple[int, ...], bool]:
    """A square looks the same when it is turned, and a search need not try that."""

    def signature(way: Orientation) -> tuple[tuple[int, ...], bytes]:
        return way.grid(marks).shape, way.grid(marks).tobytes()

    names = {signature(Orientation(turns)): turns for turns in reversed(range(4 if rotate else 1))}
    return tuple(sorted(names.values())), mirror and signature(Orientation(0, True)) not in names


def _between(first: Point, second: Point) -> Rect:
    (left, right), (top, bottom) = (sorted(values) for values in zip(first, second, strict=True))
    return Rect(left, top, right - left + 1, bottom - top + 1)


def _fault(name: str, problem: str) -> ShapeError:
    return ShapeError(f"In the shape '{name}', {problem}.")
