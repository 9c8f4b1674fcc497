"""Paths that wind between places, share their way where they can, and bridge what lies between."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from levelmill.analysis.morphology import grown, squares_at
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job
from levelmill.model.geometry import IntGrid, Mask, Point, Rect, bounds_around
from levelmill.model.level import Level
from levelmill.model.pieces import GROUND, WALLS
from levelmill.model.rng import Rng
from levelmill.terrain.noise import noise
from levelmill.terrain.routing import BLOCKED, FLAT, Router
from levelmill.terrain.tiling import Tiling, base_of, fit_terrain

PATH, BRIDGE, WATER = "path", "road.bridge", "water"
_CROSSING_COST = 120
_ROUGHNESS, _ROUGHNESS_SCALE = 50, 9
_ON_A_PATH, _BESIDE_A_PATH = 6, 25  # so that two paths merge, or else keep apart
_TOO_DEAR = 1000  # unless there is no other way
_PULL, _FAR_PULL, _FAR = 17, 30, 60


class Crossing(NamedTuple):
    """A bridge or a ramp."""

    rect: Rect
    is_upright: bool  # it runs from north to south


def rough_ground(rng: Rng, area: Rect) -> IntGrid:
    """The cost of a step on open land. It varies, so that the cheapest route winds."""
    bumps = noise(rng, area, _ROUGHNESS_SCALE, 1)
    return (FLAT + _ROUGHNESS * bumps * bumps).astype(np.int32)


def spanning_tree(points: Sequence[Point]) -> Iterator[tuple[int, int]]:
    """Prim's algorithm from the first point: each further index, with the one that it joins."""
    xs, ys = np.array(points, np.int64).T
    is_out, gaps = np.ones(len(points), bool), np.full(len(points), 2**62, np.int64)
    parents, newest = np.zeros(len(points), np.intp), 0
    for _ in range(len(points) - 1):
        is_out[newest] = False
        to_newest = (xs - xs[newest]) ** 2 + (ys - ys[newest]) ** 2
        parents[to_newest < gaps] = newest
        gaps = np.minimum(gaps, to_newest)
        newest = int(np.flatnonzero(is_out)[gaps[is_out].argmin()])
        yield newest, int(parents[newest])


class PathNetwork:
    """Lays paths into a level. A lane of `lane` cells is cleared, and `width` of them painted."""

    def __init__(
        self, level: Level, cost: IntGrid, barriers: Mapping[str, Mask], lane: int, width: int
    ) -> None:
        """`barriers` has the cells that each name of a crossing spans. The first name wins."""
        self.level, self._barriers, self.width = level, barriers, width
        crossed = np.logical_or.reduce([np.zeros_like(level.walkable), *barriers.values()])
        priced = np.where(crossed & (cost > BLOCKED), _CROSSING_COST, cost).astype(np.int32)
        self.router, self._crossed = Router(priced, crossed, lane), crossed
        self.cells = np.zeros_like(level.walkable)  # all that is cleared
        self.crossings: list[Crossing] = []
        self.extra_pull = 0  # for land whose steps cost more than usual

    def route(self, start: Point, goal: Point, *, ends_early: bool = True) -> list[Point]:
        """To `goal`, or only as far as the first path that it meets."""
        is_far = abs(start[0] - goal[0]) + abs(start[1] - goal[1]) > _FAR
        pull = (_FAR_PULL if is_far else _PULL) + self.extra_pull
        return self.router.find(start, goal, pull=pull, ends_early=ends_early)

    def nearest(self, position: Point) -> Point:
        """The position on a path that is nearest as the crow flies."""
        reach = _FAR
        while True:  # in ever larger windows, since a large level asks thousands of times
            rows, columns = window = Rect(*position, 1, 1).grown(reach).slices
            ys, xs = np.nonzero(self.router.is_goal[window])
            ys, xs = ys + rows.start, xs + columns.start
            gaps = abs(xs - position[0]) + abs(ys - position[1])
            if (gaps <= reach).any() or reach > sum(self.level.size):
                return int(xs[gaps.argmin()]), int(ys[gaps.argmin()])
            reach *= 2

    def lay(self, route: Sequence[Point], name: str, width: int | None = None) -> None:
        router, width = self.router, width or self.width
        if not route:
            return
        xs, ys = zip(*route, strict=True)
        box = Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
        box = box.grown(max(router.width, width))
        cost, (top, left) = router.cost[box.slices], (each.start for each in box.slices)
        marks = np.zeros(cost.shape, bool)
        marks[np.array(ys) - top, np.array(xs) - left] = True
        self.clear(box, squares_at(marks, router.width))
        self.pave(box, name, squares_at(marks, width))
        cost[grown(marks, router.width) & (cost > _ON_A_PATH)] += _BESIDE_A_PATH
        for is_crossing, run in groupby(route, lambda at: bool(router.crossing[at[1], at[0]])):
            positions = list(run)
            for x, y in positions if is_crossing else ():  # no second bridge right beside it
                around = Rect(x, y, 1, 1).grown(router.width + 1).slices
                is_spare = router.crossing[around] & (router.cost[around] > _ON_A_PATH)
                router.cost[around][is_spare] = _TOO_DEAR
            for x, y in positions:
                router.cost[y, x] = min(router.cost[y, x], _ON_A_PATH)
                router.is_goal[y, x] = not is_crossing
            if is_crossing:
                before = route[max(route.index(positions[0]) - 1, 0)]
                self._cross(positions, is_upright=before[0] == positions[0][0])

    def clear(self, rect: Rect, within: Mask | bool = True) -> None:
        self.level.walkable[rect.slices] |= within
        self.cells[rect.slices] |= within
        if WALLS in self.level.layers:
            self.level.layers[WALLS].cells[rect.slices][within] = 0

    def pave(self, rect: Rect, name: str, within: Mask | bool = True) -> None:
        """Crossings and roads keep their names. `within` picks cells of `rect`."""
        ground = self.level.layer(GROUND)
        window = ground.cells[rect.slices]
        before = window.copy()
        ground.paint(rect, name)
        np.copyto(window, before, where=np.logical_not(within))
        for index, known in enumerate(ground.legend):
            if known in self._barriers or known.startswith("road"):
                window[before == index] = index

    def _cross(self, positions: list[Point], *, is_upright: bool) -> None:
        swept = bounds_around([self.router.square_at(each) for each in positions])
        lines = np.flatnonzero(self._crossed[swept.slices].any(axis=int(is_upright)))
        start, length = int(lines[0]), int(lines[-1] - lines[0]) + 1
        if is_upright:
            rect = swept._replace(y=swept.y + start, height=length)
        else:
            rect = swept._replace(x=swept.x + start, width=length)
        name = next(name for name, cells in self._barriers.items() if cells[rect.slices].any())
        self.level.layer(GROUND).paint(rect, name)
        self.crossings.append(Crossing(rect, is_upright))


def lay_paths(
    level: Level,
    job: Job,
    points: Sequence[Point],
    name: str = PATH,
    width: int = 1,
    bridges: Sequence[str] = (WATER,),
) -> None:
    """Joins the points by paths on the layer `ground`, which go around walls and objects.

    They cross the ground named in `bridges` by a `road.bridge`, unless the level has locks, which
    that might get around. Where there is no space for `width`, a path is narrower.
    """
    passable, ground = level.passable(), level.layer(GROUND)
    points = [(int(x), int(y)) for x, y in points]
    for x, y in points:
        if not (level.bounds.holds((x, y)) and passable[y, x]):
            raise GenerationError(f"A path can't begin at {x, y}, where the player can't stand.")
    water = np.zeros_like(passable)
    for each in () if level.locks else bridges:
        water |= ground.mask_of(each) & ~level.walkable
    if WALLS in level.layers:
        water &= level.layers[WALLS].cells == 0
    for thing in level.objects:
        water[thing.rect.slices] = False
    for placement in level.placements:
        water[placement.rect.slices] = False
    width = Tiling(job.terrains).path_width(name, width, base_of(level), job)
    cost = rough_ground(job.rng.derive("rough ground"), level.bounds) + FLAT * grown(~passable)
    cost[[0, -1]] = cost[:, [0, -1]] = _TOO_DEAR
    cost = (cost * (passable | water)).astype(np.int32)
    trial = Level(*level.size)  # so that the routes can be widened into what is free
    network = PathNetwork(trial, cost, {BRIDGE: water}, 1, 1)
    routes = []
    for index, parent in spanning_tree(points) if points else ():
        if not (route := network.route(points[index], points[parent])):
            raise GenerationError(
                f"No path can lead from {points[index]} to {points[parent]}. Open a way, or name "
                "the ground between them in 'bridges'."
            )
        network.lay(route, name)
        routes += route
    paved, spans = np.zeros_like(water), np.zeros_like(water)
    for x, y in routes:
        paved[Rect(x, y, width, width).slices] = True
    for (x, y, across, down), is_upright in network.crossings:
        span = Rect(x, y, width, down) if is_upright else Rect(x, y, across, width)
        spans[span.slices] = True
        bank = (x, y - 1) if is_upright else (x - 1, y)
        level.room_at[span.slices][water[span.slices]] = level.room_id_at(bank)
    level.walkable |= spans & water
    for placement in level.placements:  # a painted room keeps its own floor
        paved[placement.rect.slices] &= level.room_at[placement.rect.slices] != placement.room
    ground.paint(paved & passable & ~ground.mask_of(BRIDGE), name)
    ground.paint(spans & (water | passable), BRIDGE)
    if not level.locks:
        fit_terrain(level, job)
