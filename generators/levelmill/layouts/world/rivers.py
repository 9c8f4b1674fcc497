"""Rivers and lakes without end: on a jittered grid, each node drains to its lowest neighbour."""

import numpy as np
from numpy.typing import NDArray

from levelmill.analysis.morphology import squares_at
from levelmill.model.geometry import STEP, Mask, Point, Rect, bounds_around
from levelmill.model.rng import Rng
from levelmill.terrain.noise import noise

_SPACING, _JITTER = 64, 21
_CENTER = 20  # of node (0, 0), which is a hilltop so that the first village lies dry
_RELIEF_SCALE = 7  # in nodes
_SWING = 34  # hundredths of a stretch by which its middle may lie aside
_REACH = 40  # cells by which a river or a lake may stray from its nodes
_BROOK, _RIVER = 3, 4
_POND_CHANCE = 0.3
_SPRING, _POND, _LAKE = (3, 4), (4, 8), (9, 16)  # radii
_FINE = 256  # steps to a cell, so that curves are exact in integers


class Drainage:
    """`streams` and `lakes` depend on a cell's place alone, but for a rim as wide as a river."""

    def __init__(self, rng: Rng, area: Rect) -> None:
        self._rng, self._area = rng, area
        self.streams = np.zeros((area.height, area.width), bool)
        self.lakes = np.zeros_like(self.streams)
        self._shore = noise(rng.derive("shore"), area, 15, 2)
        left, top, right, bottom = (
            (at - _CENTER + _SPACING // 2) // _SPACING
            for at in (area.x, area.y, area.right, area.bottom)
        )
        nodes = Rect(left, top, right - left + 1, bottom - top + 1).grown(2)
        known = nodes.grown(3)
        heights = noise(rng.derive("relief"), known, _RELIEF_SCALE, 2).ravel().tolist()
        height = dict(zip(known.cells(), heights, strict=True)) | {(0, 0): 2.0}
        self._outlet = {
            node: min([node, *_around(node)], key=lambda each: (height[each], each))
            for node in known.grown(-1).cells()
        }
        self._places = {node: self._place_of(node) for node in nodes.grown(1).cells()}
        for node in nodes.cells():
            ends = [Rect(*self._places[each], 1, 1) for each in (node, self._outlet[node])]
            if node != (0, 0) and bounds_around(ends).grown(_REACH).overlaps(Rect(0, 0, *area[2:])):
                self._draw(node)

    def _place_of(self, node: Point) -> Point:
        rng = self._rng.derive("node", *node)
        x, y = (_CENTER + _SPACING * index + rng.between(-_JITTER, _JITTER) for index in node)
        return x - self._area.x, y - self._area.y

    def _inflows(self, node: Point) -> list[Point]:
        return [each for each in _around(node) if self._outlet[each] == node]

    def _draw(self, node: Point) -> None:
        """A river rises where another node drains to this one, and widens further down."""
        rng, at, outlet = self._rng.derive("water", *node), self._places[node], self._outlet[node]
        inflows = self._inflows(node)
        is_fed = any(map(self._inflows, inflows))
        if outlet == node:
            self._flood(at, rng.between(*(_LAKE if is_fed else _POND)))
        elif inflows:
            self._carve(_meander(at, self._places[outlet], rng), _RIVER if is_fed else _BROOK)
            if not is_fed:
                self._flood(at, rng.between(*_SPRING))
        elif rng.chance(_POND_CHANCE):
            self._flood(at, rng.between(*_POND))

    def _flood(self, at: Point, radius: int) -> None:
        ys, xs = np.ogrid[: self._area.height, : self._area.width]
        rise = ((xs - at[0]) ** 2 + (ys - at[1]) ** 2) / (radius * radius)
        self.lakes |= rise + self._shore < 1.4

    def _carve(self, course: NDArray[np.int64], width: int) -> None:
        corners = course - width // 2
        xs, ys = corners[((corners >= 0) & (corners < self._area[2:])).all(axis=1)].T
        marks: Mask = np.zeros_like(self.streams)
        marks[ys, xs] = True
        self.streams |= squares_at(marks, width)


def _around(node: Point) -> list[Point]:
    return [(node[0] + dx, node[1] + dy) for dx, dy in STEP.values()]


def _meander(start: Point, end: Point, rng: Rng) -> NDArray[np.int64]:
    """Midpoint displacement, then Chaikin's corner cutting until the points touch."""
    points = np.array([start, end], np.int64) * _FINE
    for _ in range(3):
        along = np.diff(points, axis=0)
        swings = rng.grid_below(2 * _SWING + 1, len(along), 1) - _SWING
        middles = points[:-1] + along // 2 + along[:, ::-1] * (-1, 1) * swings // 100
        points = np.insert(points, range(1, len(points)), middles, axis=0)
    for _ in range(5):
        first, second = points[:-1], points[1:]
        cuts = np.stack([3 * first + second, first + 3 * second], axis=1).reshape(-1, 2) // 4
        points = np.concatenate([points[:1], cuts, points[-1:]])
    return points // _FINE
