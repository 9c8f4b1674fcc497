"""What a side-view level's cells are to a body: solid, one-way, climbed, sprung or deadly."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from levelmill.model.geometry import Mask, Point, Rect, cells_of
from levelmill.model.level import Level
from levelmill.model.records import Position, Shape
from levelmill.model.stairs import stairs_of

PLATFORM, LADDER, SPRING = "platform", "ladder", "spring"
DEADLY = ("hazard", "spike", "lava", "acid")
SLOPES = {
    "slope.right": [(0.0, 1.0), (1.0, 0.0), (1.0, 1.0)],
    "slope.left": [(0.0, 0.0), (1.0, 1.0), (0.0, 1.0)],
}
_SLICES = 8  # a slope is taken for a staircase with so many treads to a cell
_STEEPEST = 1.02  # rise over run: a CharacterBody2D stands on 45 degrees, and a little more


class Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float


class Edge(NamedTuple):
    """A level piece of outline."""

    y: float
    left: float
    right: float


class Tread(NamedTuple):
    """A slice of a slope, which falls from `y` at its high end to `foot` at its low one."""

    y: float
    foot: float
    high: float
    low: float

    @property
    def is_steep(self) -> bool:
        return self.foot - self.y > _STEEPEST * abs(self.high - self.low)


class Collision(NamedTuple):
    """In cells. It can be hashed, so what follows from it can be cached."""

    size: Point
    boxes: tuple[Box, ...]  # all that is solid or deadly
    floors: tuple[Edge, ...]  # one-way ones too
    ceilings: tuple[Edge, ...]
    treads: tuple[Tread, ...]
    ladders: tuple[Box, ...]
    springs: frozenset[Point]
    stairs: tuple[Rect, ...]
    doors: tuple[tuple[int, Point], ...]  # each cell of a locked door, after its id
    full: bytes  # for each cell, whether it is solid throughout

    def is_full(self, x: float, y: float) -> bool:
        (width, height), column, row = self.size, math.floor(x), math.floor(y)
        if not 0 <= column < width:
            return True
        return row < 0 or (row < height and bool(self.full[row * width + column]))


def cells_named(level: Level, beginnings: str | tuple[str, ...]) -> Mask:
    """The cells that have a name with such a beginning, on any layer."""
    found = np.zeros(level.walkable.shape, bool)
    for layer in level.layers.values():
        for index, name in enumerate(layer.legend):
            if name.startswith(beginnings):
                found |= layer.cells == index
    return found


def deadly_cells(level: Level) -> Mask:
    deadly = cells_named(level, DEADLY)
    for thing in level.objects:
        for x, y in thing.data.get("hurts", ()) if thing.kind.startswith("trap.") else ():
            deadly[y, x] = True
    return deadly


def shapes_of(level: Level) -> list[Shape]:
    """The level's own, and those of the slopes that it only names."""
    shaped = {(x, y) for shape in level.shapes for x, y in shape.cells}
    named = (
        Shape(points, [cell for cell in cells_of(mask) if cell not in shaped])
        for name, points in SLOPES.items()
        if (mask := cells_named(level, name)).any()
    )
    return [*level.shapes, *named]


def collision_of(level: Level) -> Collision:
    stairs, deadly = stairs_of(level), deadly_cells(level)
    solid = ~np.asarray(level.walkable, bool)
    platforms, ladders = (cells_named(level, name) & ~solid for name in (PLATFORM, LADDER))
    parts = _Outline([], [], [], [])
    for shape in shapes_of(level):
        outline = _outline_of(shape.points, shape.one_way)
        for x, y in shape.cells:
            if level.bounds.holds((x, y)) and not deadly[y, x]:
                solid[y, x] = platforms[y, x] = False
                parts.add(outline, x, y)
    for thing in level.objects:
        if thing.blocks and thing not in stairs:
            solid[thing.rect.slices] = True
    solid &= ~deadly
    tops = platforms | _uncovered(solid) | _uncovered(ladders)
    undersides = _uncovered(solid[::-1])[::-1]
    return Collision(
        level.size,
        (*(Box(a, b, y, y + 1) for y, a, b in _runs(solid | deadly)), *parts.boxes),
        (*map(Edge._make, _runs(tops)), *parts.floors),
        (*(Edge(y + 1, a, b) for y, a, b in _runs(undersides)), *parts.ceilings),
        tuple(parts.treads),
        tuple(Box(x, x + 1, top, bottom) for x, top, bottom in _runs(ladders.T)),
        frozenset(cells_of(cells_named(level, SPRING))),
        tuple(each.rect for each in stairs),
        tuple((d.id, (x, y)) for d in level.doors if d.lock is not None for x, y in d.cells),
        solid.tobytes(),
    )


def _uncovered(mask: Mask) -> Mask:
    """The set cells that have no set cell above them."""
    found = mask.copy()
    found[1:] &= ~mask[:-1]
    return found


def _runs(mask: Mask) -> Iterator[tuple[int, int, int]]:
    """Each row's runs of set cells: the row, the first column, and one past the last."""
    changes = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    rows, columns = np.divmod(changes, mask.shape[1] + 1)
    return zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True)


class _Outline(NamedTuple):
    boxes: list[Box]
    floors: list[Edge]
    ceilings: list[Edge]
    treads: list[Tread]

    def add(self, other: "_Outline", x: int, y: int) -> None:
        self.boxes.extend(Box(a + x, b + x, c + y, d + y) for a, b, c, d in other.boxes)
        self.floors.extend(Edge(at + y, a + x, b + x) for at, a, b in other.floors)
        self.ceilings.extend(Edge(at + y, a + x, b + x) for at, a, b in other.ceilings)
        self.treads.extend(Tread(a + y, b + y, c + x, d + x) for a, b, c, d in other.treads)


def _outline_of(points: Sequence[Position], one_way: bool) -> _Outline:
    """Cuts a polygon into level slices, each of which is boxed in."""
    outline = _Outline([], [], [], [])
    sides = list(pairwise([*points, *points[:1]]))
    if sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in sides) < 0:
        sides = [(end, start) for start, end in sides]  # so that those that run right face up
    cuts = {y for _, y in points}
    for (x1, y1), (x2, y2) in sides:
        if y1 == y2 and x1 != x2:
            (outline.floors if x1 < x2 else outline.ceilings).append(Edge(y1, *sorted((x1, x2))))
        elif x1 != x2:
            first, last = math.floor(min(y1, y2) * _SLICES), math.ceil(max(y1, y2) * _SLICES)
            cuts.update(each / _SLICES for each in range(first + 1, last))
            if x1 < x2:  # a box stands on a peak
                y, x = min((y1, x1), (y2, x2))
                outline.floors.append(Edge(y, x, x))
    for top, bottom in pairwise(sorted(cuts)):
        crossings = []
        for (x1, y1), (x2, y2) in sides:
            if min(y1, y2) <= top and bottom <= max(y1, y2):
                high, low = (x1 + (x2 - x1) * (y - y1) / (y2 - y1) for y in (top, bottom))
                crossings.append((high + low, min(high, low), max(high, low)))
                if x1 < x2:
                    outline.treads.append(Tread(top, bottom, high, low))
        crossings.sort()
        for (_, left, _), (_, _, right) in zip(crossings[::2], crossings[1::2], strict=False):
            outline.boxes.append(Box(left, right, top, bottom))
    return outline._replace(boxes=[], ceilings=[]) if one_way else outline
