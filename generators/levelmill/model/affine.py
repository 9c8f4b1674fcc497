"""Transforms and boxes with fractions, for pictures that lie off the grid."""

import math
from collections import defaultdict
from itertools import product
from typing import NamedTuple, TypeAlias

Vector: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]  # left, top, width, height


class Affine(NamedTuple):
    """As Godot's Transform2D: the x axis, the y axis and the origin."""

    xx: float = 1
    xy: float = 0
    yx: float = 0
    yy: float = 1
    x: float = 0
    y: float = 0

    def point(self, x: float, y: float) -> Vector:
        return self.xx * x + self.yx * y + self.x, self.xy * x + self.yy * y + self.y

    def box(self, box: Box) -> Box:
        """The smallest that holds all of it."""
        left, top, width, height = box
        corners = product((left, left + width), (top, top + height))
        xs, ys = zip(*(self.point(*corner) for corner in corners), strict=True)
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    def then(self, outer: "Affine") -> "Affine":
        axes = Affine(*outer[:4])
        parts = *axes.point(*self[:2]), *axes.point(*self[2:4]), *outer.point(*self[4:])
        # Rounded, so that the last digit of a sine decides nothing. Adding 0.0 turns -0.0 into 0.0.
        return Affine(*(round(each, 6) + 0.0 for each in parts))

    def moved(self, x: float, y: float) -> "Affine":
        return Affine(*self[:4], round(self.x + x, 6), round(self.y + y, 6))

    def scaled(self, across: float, down: float) -> "Affine":
        return self.then(Affine(across, 0, 0, down))

    def rotated(self, degrees: float) -> "Affine":
        """Clockwise on the screen."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return self.then(Affine(cos, sin, -sin, cos))


def earlier_overlaps(boxes: list[Box]) -> list[set[int]]:
    """For each box, the indices of those before it that it overlaps. It uses a spatial hash."""
    side = max((max(box[2:]) for box in boxes), default=0) or 1
    buckets: dict[tuple[int, int], list[int]] = defaultdict(list)
    found = []
    for index, box in enumerate(boxes):
        left, top, width, height = box
        columns = range(int(left // side), int((left + width) // side) + 1)
        rows = range(int(top // side), int((top + height) // side) + 1)
        near = [buckets[key] for key in product(columns, rows)]
        found.append({other for each in near for other in each if _overlap(box, boxes[other])})
        for each in near:
            each.append(index)
    return found


def _overlap(one: Box, other: Box) -> bool:
    return (
        one[0] < other[0] + other[2]
        and other[0] < one[0] + one[2]
        and one[1] < other[1] + other[3]
        and other[1] < one[1] + one[3]
    )
