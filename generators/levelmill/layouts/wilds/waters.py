"""The sea, lakes that fill hollows, and rivers that run down to them."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from levelmill.analysis.morphology import grown
from levelmill.analysis.regions import region_of
from levelmill.model.geometry import Direction, IntGrid, Mask, Point, Rect
from levelmill.model.rng import Rng
from levelmill.terrain.masks import near, opened, smoothed, without_specks
from levelmill.terrain.noise import Field, noise
from levelmill.terrain.routing import FLAT, Router

_MIN_ISLAND = 40
_CLIMBING, _MEANDERING, _MEANDER_SCALE = 70, 190, 12  # what a river's course pays for
_PULL, _FAR_PULL, _FAR = 24, 55, 130
_BROOK_LENGTH = 14  # from its spring, a river is narrower for this many cells
_LAKE_RADII = (4, 7)
_PROBES = 24


class River(NamedTuple):
    course: list[Point]  # from its source to its mouth
    heights: list[float]  # of its bed, which never rise


def depth_from(side: Direction, size: Point) -> IntGrid:
    """Each cell's distance from this edge."""
    width, height = size
    ys, xs = np.indices((height, width), np.int32)
    depths: IntGrid = {"north": ys, "east": width - 1 - xs, "south": height - 1 - ys, "west": xs}[
        side
    ]
    return depths


def edge_distances(size: Point) -> IntGrid:
    width, height = size
    xs, ys = np.arange(width, dtype=np.int32), np.arange(height, dtype=np.int32)
    return np.minimum(np.minimum(ys, ys[::-1])[:, None], np.minimum(xs, xs[::-1]))


class Waters:
    """Lowers `height` where there is water."""

    def __init__(self, height: Field, rng: Rng) -> None:
        self.height, self._rng = height, rng
        self._bounds = Rect(0, 0, *height.shape[::-1])
        self.sea, self.lakes, self.streams = (np.zeros(height.shape, bool) for _ in range(3))
        self.beach = np.zeros_like(self.sea)
        self.rivers: list[River] = []
        self._inset = edge_distances(self._bounds[2:])
        self._bends = noise(rng.derive("bends"), self._bounds, _MEANDER_SCALE, 2)

    @property
    def cells(self) -> Mask:
        return self.sea | self.lakes | self.streams

    def add_sea(self, side: Direction, depth: int) -> None:
        """It reaches further in where the land is low, and all the land slopes down to it."""
        inland = depth_from(side, self._bounds[2:])
        reach = 2 + depth * (0.15 + 1.1 * (1 - self.height)) + 3 * self._bends
        sea = smoothed(inland < reach, 3)
        self.sea = region_of(sea | (inland == 0), _first(inland == 0))
        self.sea = ~without_specks(~self.sea, _MIN_ISLAND)
        self.beach = smoothed(near(self.sea, 2) | near(self.sea, 4) & (self.height < 0.5))
        self.height *= np.clip((inland - depth / 2) / (2.5 * depth), 0.02, 1)
        self.height[self.sea] = 0

    def add_lake(self, dry: Mask) -> bool:
        """Floods the lowest of a few spots, and keeps off the cells that must stay `dry`."""
        radius = min(self._rng.between(*_LAKE_RADII), min(self._bounds[2:]) // 9)
        reach = 2 * radius
        taken = dry | self.beach | self.lakes | (self._inset < 3)
        spots = [self._any_cell(radius + 3) for _ in range(_PROBES)]
        spots = [at for at in spots if not taken[Rect(*at, 1, 1).grown(radius + 1).slices].any()]
        if not spots:
            return False
        x, y = min(spots, key=lambda at: self.height[at[::-1]])
        window = Rect(x, y, 1, 1).grown(reach + 2).slices
        ys, xs = np.ogrid[window[0].start : y + reach + 3, window[1].start : x + reach + 3]
        height = self.height[window]
        rise = (((xs - x) ** 2 + (ys - y) ** 2) / (radius * radius))[
            : len(height), : len(height[0])
        ]
        bowl = rise / 2 + height + self._bends[window] / 2
        surface = np.sort(bowl.ravel())[3 * radius * radius]
        lake = smoothed((bowl <= surface) & (rise < 4) & ~grown(taken[window], 2), 3)
        lake = without_specks(lake, radius * radius)
        if lake.any():
            self.lakes[window] |= lake
            height[lake] = height[lake].min()
        return bool(lake.any())

    def add_river(self, source: Point, mouth: Point, dry: Mask) -> bool:
        """By the lowest way. It ends at the sea or another river, and cuts through what rises."""
        bends = self._bends * self._bends
        cost = FLAT + _CLIMBING * self.height + _MEANDERING * bends + 40 * (9 - self._inset).clip(0)
        cost = np.where(self.lakes, FLAT, cost) * ~grown(dry)
        router = Router(cost.astype(np.int32), np.zeros_like(dry), 2)
        router.is_goal[:] = opened(self.sea | self.streams, 2)
        width, height = self._bounds[2:]
        start, goal = ((min(x, width - 2), min(y, height - 2)) for x, y in (source, mouth))
        is_far = abs(start[0] - goal[0]) + abs(start[1] - goal[1]) > _FAR
        course = router.find(start, goal, pull=_FAR_PULL if is_far else _PULL, ends_early=True)
        if len(course) < min(_BROOK_LENGTH, min(width, height) // 2):
            return False
        course = self._meandering(course, dry)
        is_spring = self._inset[source[::-1]] > 0
        bed = np.minimum.accumulate([self.height[y, x] for x, y in course])
        for index, (x, y) in enumerate(course):
            # Its spring is a pool, and the two sizes share a corner so that it only widens.
            is_brook = is_spring and 1 < index < _BROOK_LENGTH
            square = Rect(x, y, 2, 2) if is_brook else Rect(x - 1, y - 1, 3, 3)
            self.streams[square.slices] = True
            banks = self.height[square.grown(1).slices]
            np.minimum(banks, bed[index] + 0.02, out=banks)
        for (x, y), level in zip(course, bed.tolist(), strict=True):
            self.height[y, x] = level
        self.rivers.append(River(course, bed.tolist()))
        return True

    def highest(self, among: Mask) -> Point | None:
        return _first(self.height == self.height[among].max(), among) if among.any() else None

    def lowest(self, among: Mask) -> Point | None:
        return _first(self.height == self.height[among].min(), among) if among.any() else None

    def tidy(self) -> None:
        """Floods slivers of land between waters. Within the beach, a river is sea already."""
        land = without_specks(opened(~self.cells, 2), _MIN_ISLAND)
        self.streams |= ~land & ~self.cells
        self.sea |= self.streams & self.beach
        self.streams &= ~self.sea & ~self.lakes
        self.beach = (self.beach | grown(self.sea)) & ~self.cells

    def _meandering(self, course: list[Point], dry: Mask) -> list[Point]:
        """Swings it from side to side, since the cheapest way is often a straight one."""
        stops, side, index = [course[0]], self._rng.choice((-1, 1)), 0
        while (index := index + self._rng.between(6, 10)) < len(course) - 4:
            (x, y), (from_x, from_y), (to_x, to_y) = (course[index + n] for n in (0, -3, 3))
            side, swing = -side, self._rng.between(1, 3)
            bend = x + side * swing * (from_y - to_y) // 6, y + side * swing * (to_x - from_x) // 6
            is_clear = self._bounds.grown(-3).holds(bend)
            stops.append(bend if is_clear else (x, y))
        cells = [course[0]]
        for (x, y), (to_x, to_y) in pairwise([*stops, course[-1]]):
            across, down, right, below = abs(to_x - x), abs(to_y - y), 0, 0
            for _ in range(across + down):
                if (2 * right + 1) * down < (2 * below + 1) * across:
                    x, right = x + (1 if to_x > x else -1), right + 1
                else:
                    y, below = y + (1 if to_y > y else -1), below + 1
                cells.append((x, y))
        floods = any(dry[Rect(x - 1, y - 1, 3, 3).slices].any() for x, y in cells)
        return course if floods else list(dict.fromkeys(cells))

    def _any_cell(self, margin: int) -> Point:
        width, height = self._bounds[2:]
        x = self._rng.between(margin, width - 1 - margin)
        return x, self._rng.between(margin, height - 1 - margin)


def _first(mask: Mask, among: Mask | bool = True) -> Point:
    y, x = divmod(int(np.argmax(mask & among)), mask.shape[1])
    return x, y
