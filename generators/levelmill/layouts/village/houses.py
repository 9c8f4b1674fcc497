"""Builds each house as near to the village's heart as it can, with its door toward a lane.

Where no lane has a gap left, or only far out, a house gets a new lane, and others then line that.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from levelmill.analysis.morphology import rect_fits, shifted
from levelmill.layouts.city import buildings, yards
from levelmill.layouts.city.canvas import Canvas
from levelmill.layouts.city.footprints import Footprint, draw_footprint
from levelmill.layouts.village.lanes import Lanes
from levelmill.layouts.village.params import VillageParams
from levelmill.model.geometry import STEP, Direction, IntGrid, Mask, Point, Rect, bounds_around
from levelmill.model.rng import Rng
from levelmill.terrain.paths import PATH

_LOTS = {"home": ((10, 10), (10, 10), (11, 12)), "shop": ((13, 10),), "guild": ((15, 10),)}
_MAX_SETBACK = 3  # cells of path from the doorstep to the lane
# In cells of distance from the heart.
_TURNED_AWAY, _NEW_LANE, _WHIM = 11, 7, 5
_NOWHERE = 1 << 20
_TRIES = 3


class _Plot(NamedTuple):
    score: int
    footprint: Footprint
    needs_lane: bool


class Builder:
    def __init__(
        self, canvas: Canvas, lanes: Lanes, params: VillageParams, heart: Point, area: Rect
    ) -> None:
        """Houses stand within `area`."""
        self._canvas, self._lanes, self._params, self._area = canvas, lanes, params, area
        ys, xs = np.ogrid[area.y : area.bottom, area.x : area.right]
        across, down = abs(xs - heart[0]), abs(ys - heart[1])
        self._distances = (np.maximum(across, down) + np.minimum(across, down) // 2).astype(
            np.int32
        )
        self._numbers: Counter[tuple[int, Direction]] = Counter()

    def build(self, kind: str, rng: Rng) -> bool:
        for _ in range(_TRIES):
            for plot in sorted(self._plots(kind, rng), key=lambda each: each.score):
                if not plot.needs_lane or self._lay_lane_to(plot.footprint):
                    self._raise(kind, plot.footprint, rng)
                    return True
        return False

    def _plots(self, kind: str, rng: Rng) -> list[_Plot]:
        params, window = self._params, self._area.slices
        free, lot = self._canvas.free[window], Rect(0, 0, *rng.choice(_LOTS[kind]))
        lane = (self._lanes.lane_at[window] >= 0) & ~self._lanes.is_bridge[window]
        scores = self._distances + rng.grid_below(_WHIM, *free.shape)
        plots = []
        facings: tuple[Direction, ...] = ("south", "north") if kind == "home" else ("south",)
        for facing in facings:
            drawn = draw_footprint(kind, lot, facing, params.door_width, params.wall_width, rng)
            # From here on, its margin's top left is at 0, 0.
            shape = drawn.moved(1 - drawn.bounds.x, 1 - drawn.bounds.y)
            _, _, width, height = shape.bounds.grown(1)
            (x, y, _, _), dy = shape.step, STEP[facing][1]
            is_open, faces_lane = rect_fits(free, width, height), np.zeros_like(free)
            for steps in range(1, _MAX_SETBACK + 1):
                faces_lane |= is_open & shifted(lane, x, y + dy * steps)
                is_open &= shifted(free, x, y + dy * steps)
            options = [(faces_lane, False, _TURNED_AWAY * (facing == "north"))]
            if facing == "south":
                options.append(
                    (rect_fits(free, width, height + self._lanes.breadth), True, _NEW_LANE)
                )
            for fits, needs_lane, penalty in options:
                if fits.any():
                    score, corner = self._best(fits, scores, (width // 2, height // 2))
                    plots.append(_Plot(score + penalty, shape.moved(*corner), needs_lane))
        return plots

    def _best(self, fits: Mask, scores: IntGrid, middle: Point) -> tuple[int, Point]:
        ys, xs = np.nonzero(fits)
        own = scores[ys + middle[1], xs + middle[0]]
        index = own.argmin()
        return int(own[index]), (self._area.x + int(xs[index]), self._area.y + int(ys[index]))

    def _lay_lane_to(self, footprint: Footprint) -> bool:
        yard = footprint.bounds.grown(1)
        start = min(footprint.door.x, yard.right - self._lanes.breadth), yard.bottom
        if route := self._lanes.route_around(yard, start):
            self._lanes.lay(route)
        return bool(route)

    def _raise(self, kind: str, footprint: Footprint, rng: Rng) -> None:
        canvas, params, yard = self._canvas, self._params, footprint.bounds.grown(1)
        lane_at, path = self._lanes.lane_at, footprint.step
        width = max(min(path.width, self._lanes.width), self._lanes.track_width)
        while lane_at[path.y, path.x] < 0 and canvas.level.walkable[path.slices].all():
            paved = path._replace(width=width)
            if canvas.level.walkable[paved.slices].all():
                self._lanes.network.pave(paved, PATH)
            canvas.keep_clear(bounds_around([path, paved]))
            path = path.beside(footprint.facing)
        lane = int(lane_at[path.grown(self._lanes.breadth).slices].max())
        lane = lane_at.item(path.y, path.x) if lane_at[path.y, path.x] >= 0 else lane
        self._numbers[lane, footprint.facing] += 1
        number = 2 * self._numbers[lane, footprint.facing] - (footprint.facing == "south")
        address = buildings.Address(number, self._lanes.names[lane], yard)
        buildings.raise_building(canvas, kind, footprint, address, params, params.interior, rng)
        buildings.trim_building(canvas, kind, footprint, rng)
        for wall in footprint.walls():
            yards.plant_border(canvas, wall, rng)
        canvas.keep_clear(yard)
        self._lanes.block(yard)
