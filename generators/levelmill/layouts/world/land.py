"""A region's land. What nature puts there depends on a cell's place alone, so it has no seam."""

import numpy as np

from levelmill.analysis.morphology import grown, rect_fits
from levelmill.layouts.wilds.country import Country
from levelmill.layouts.wilds.exits import WayOut
from levelmill.layouts.wilds.params import CountryParams
from levelmill.layouts.world.grid import (
    CORE,
    MARGIN,
    SIDE,
    border_stream,
    sides_with_roads,
    window_of,
)
from levelmill.layouts.world.rivers import Drainage
from levelmill.model.generator import Job
from levelmill.model.geometry import Direction, IntGrid, Mask, Point, Rect
from levelmill.model.level import Level
from levelmill.model.rng import Rng
from levelmill.terrain.land import Land, biomes_of
from levelmill.terrain.masks import smoothed
from levelmill.terrain.noise import Field, noise

_WOODED, _GLADE_SCALE = 0.68, 22  # glades part the woods, which could else fill whole regions
_IN_WOODS, _DETOURS = 18, 26  # costs of a step
_STRAIGHT = 3  # cells from the border for which a road runs straight
_OFF_CORNER = 14
_DRY = 8  # cells on both sides of a border that decide where the road crosses it


class RegionLand(Country):
    def __init__(self, region: Point, params: CountryParams, job: Job, rng: Rng) -> None:
        """`job.rng` is the whole world's, and `rng` the region's own."""
        window = window_of(region)
        super().__init__(Level(window.width, window.height), params, job, (window.x, window.y))
        self.region, self.rng = region, rng
        self.inset = (self.inset - MARGIN).clip(0)
        self._glades = noise(job.rng.derive("glades"), window, _GLADE_SCALE, 2)
        drainage = Drainage(job.rng.derive("drainage"), window)
        blocks = np.array([not biome.walkable for biome in self.table])
        biomes = biomes_of(Land(self.height, self._moisture), self.table)
        # Before any filter, so that two regions see exactly the same along their border.
        self._wet: Mask = drainage.streams | drainage.lakes | blocks[biomes]
        self.waters.lakes = smoothed(drainage.lakes, 3)
        self.waters.streams = smoothed(drainage.streams | self.waters.lakes)
        self.settle(np.zeros_like(self._wet))

    def ways_out(self, lane: int) -> list[WayOut]:
        """Where roads cross its borders, on dry land if there is any."""
        sides = sides_with_roads(self.job.rng, self.region)
        ways = [self._way_out(side, lane) for side in sides]
        for way in ways:
            self.drain(way.flanked)
        return ways

    def drain(self, rect: Rect) -> None:
        cells = np.zeros_like(self.flooded)
        cells[rect.slices] = self.flooded[rect.slices]
        self.ground.paint(cells, self.base)
        self.level.walkable |= cells
        self.flooded &= ~cells

    def step_costs(self) -> IntGrid:
        """Roads wind from glade to glade."""
        has_wall = np.array([bool(biome.wall) for biome in self.table])
        woods = has_wall[self.biomes] & (self._glades < _WOODED)
        more = _IN_WOODS * woods + (_DETOURS * (1 - self._glades)).astype(np.int32)
        costs: IntGrid = (super().step_costs() + more * (self.inset > 0)).astype(np.int32)
        return costs

    def plant_biomes(self, free: Mask) -> None:
        open_ = smoothed(self._glades >= _WOODED) | grown(self.flooded)
        super().plant_biomes(free & self.level.walkable & ~open_)

    def _shares(self, values: Field) -> Field:
        """Noise is spread evenly over a world as it is."""
        return values.clip(0, 0.999)

    def _way_out(self, side: Direction, lane: int) -> WayOut:
        is_upright, is_far = side in ("north", "south"), side in ("east", "south")
        border = CORE.bottom if is_far else CORE.y
        strip = (self._wet if is_upright else self._wet.T)[border - _DRY : border + _DRY]
        is_dry = rect_fits(~strip, lane + 6, 2 * _DRY)[0]
        starts = range(MARGIN + _OFF_CORNER, MARGIN + SIDE - _OFF_CORNER - lane)
        rng = border_stream(self.job.rng, self.region, side)
        at = rng.choice([each for each in starts if is_dry[each - 3]] or starts)
        reach = _STRAIGHT + lane
        rects = (
            Rect(at, border - (_STRAIGHT if is_far else reach), lane, _STRAIGHT + reach),
            Rect(at, border - reach, lane, 2 * reach).grown(1),
        )
        return WayOut(
            side, *(r if is_upright else Rect(r.y, r.x, r.height, r.width) for r in rects)
        )
