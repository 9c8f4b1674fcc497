"""Plans one region: its roads, its village and its places. Chunks are then cut from it."""

import copy
import math
from contextlib import suppress
from typing import NamedTuple

import msgspec
import numpy as np

from levelmill.analysis.goals import ENTRANCE
from levelmill.analysis.morphology import grown, rect_fits
from levelmill.analysis.proof import prove
from levelmill.analysis.regions import Numbers, region_of
from levelmill.layouts.city.canvas import Canvas
from levelmill.layouts.prefabs.standalone import Stamped, stamper_for
from levelmill.layouts.village.growth import add_walkers, build_plots, plant_yards, yards_around
from levelmill.layouts.village.lanes import LANE, Lanes
from levelmill.layouts.village.params import VillageParams
from levelmill.layouts.village.sites import Site, lay_heart
from levelmill.layouts.wilds import lead_into_caves
from levelmill.layouts.wilds.params import WildsParams
from levelmill.layouts.wilds.trails import pave_doorstep
from levelmill.layouts.world.grid import BLOCK, CORE, FIRST_VILLAGE, START
from levelmill.layouts.world.land import RegionLand
from levelmill.layouts.world.params import WorldParams
from levelmill.model.art_params import ArtParams
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job
from levelmill.model.geometry import Mask, Point, Rect, bounds_around, moved
from levelmill.model.level import Level
from levelmill.model.movement import Walking
from levelmill.model.rng import Rng
from levelmill.terrain.masks import near
from levelmill.terrain.paths import PATH
from levelmill.terrain.routing import FLAT, Router

_CAVE = "cave_mouth"
_TRIES = 4  # the later half with causeways
_HEART, _ISLAND, _VILLAGE = 10, 25, 30  # radii
_HEART_INSET, _PLOT_INSET = 20, 5
_SETBACK = 4  # the most cells from a door to its lane
_WADING, _EXTRA_PULL = 12 * FLAT, 38


class Region(NamedTuple):
    level: Level  # with the margin, of which nothing is shown
    ways: Mask  # all joined, from the roads at its borders to every door and entrance
    warnings: list[str]


def plan_region(region: Point, params: WorldParams, job: Job) -> Region:
    """A failed plan is made again here, where all the region's chunks get the same outcome.

    Its land and the roads at its borders never change, so its neighbours need not know.
    """
    rng = job.rng.derive("region", *region)
    for attempt in range(_TRIES):
        with suppress(GenerationError):
            planner = _Planner(region, params, job, rng.derive("attempt", attempt))
            return planner.plan(has_causeways=attempt >= _TRIES // 2, is_settled=True)
    return _Planner(region, params, job, rng).plan(has_causeways=True, is_settled=False)


class _Planner:
    def __init__(self, region: Point, params: WorldParams, job: Job, rng: Rng) -> None:
        self._params, self._job, self._rng, self._is_first = params, job, rng, region == (0, 0)
        shared = (*ArtParams.__struct_fields__, "path_width", "biomes", "scale", "interior")
        self._village = VillageParams(**{name: getattr(params, name) for name in shared})
        self._land = land = RegionLand(region, self._village, job, rng)
        self._level = land.level
        self._lane = max(params.door_width, land.path_width(LANE, params.path_width))
        self._ways_out = land.ways_out(self._lane)
        self._places: list[Stamped] = []

    def plan(self, *, has_causeways: bool, is_settled: bool) -> Region:
        level, land, params = self._level, self._land, self._params
        stubs = [way.positions() for way in self._ways_out]
        if self._is_first:
            stubs.append([self._local(START)])
            land.drain(Rect(*stubs[-1][0], self._lane, self._lane).grown(2))
        heart = self._choose_heart() if is_settled else None
        if has_causeways:
            self._raise_causeways([stub[-1] for stub in stubs], heart)
        ground, walkable = land.ground.cells.copy(), level.walkable.copy()
        canvas = Canvas(level, params.wall_height, params.wall_width)
        land.ground.cells[:], level.walkable[:] = ground, walkable  # a new canvas is all lawn
        lanes = Lanes(land, canvas)
        lanes.network.extra_pull = _EXTRA_PULL
        canvas.free &= land.inset > _PLOT_INSET
        wild = canvas.free.copy()
        self._lay_roads(canvas, lanes, stubs, heart)
        level.start = stubs[-1][-1]
        if is_settled:
            self._add_places(canvas, lanes, heart)
        if heart:
            self._add_village(canvas, lanes, heart)
        ways = self._ways(lanes)
        self._grow(canvas, lanes, (wild & ~canvas.free) | lanes.network.cells, heart)
        if level.buildings:
            add_walkers(level, lanes, self._village, self._rng.derive("people"))
        level.objects = [thing for thing in level.objects if _is_in_one_block(thing.rect)]
        return Region(level, self._proved(ways), self._job.warnings)

    def _local(self, cell: Point) -> Point:
        return cell[0] - self._land.area.x, cell[1] - self._land.area.y

    def _choose_heart(self) -> Point | None:
        land, rng = self._land, self._rng.derive("heart")
        if self._is_first and self._params.villages:
            land.drain(Rect(*self._local(FIRST_VILLAGE), 1, 1).grown(_HEART))
            return self._local(FIRST_VILLAGE)
        if not rng.chance(self._params.villages):
            return None
        free = ~land.flooded & (land.inset > _HEART_INSET - _HEART)
        ys, xs = (at + _HEART for at in np.nonzero(rect_fits(free, 2 * _HEART, 2 * _HEART)))
        # Near the middle of a block, which leaves the well whole.
        suits = (abs(xs % BLOCK - 7) < 4) & (abs(ys % BLOCK - 7) < 4)
        return _any_of(xs[suits], ys[suits], rng)

    def _raise_causeways(self, ends: list[Point], heart: Point | None) -> None:
        """Where water is too wide to bridge. Nothing blocks these, so the roads always join."""
        land = self._land
        if heart and self._is_first:  # an island, since the start must have its village
            for dy in range(1 - _ISLAND, _ISLAND):
                half = math.isqrt(_ISLAND * _ISLAND - dy * dy)
                land.drain(Rect(heart[0] - half, heart[1] + dy, 2 * half, 1))
        cost = ((FLAT + _WADING * land.flooded) * (land.inset > 0)).astype(np.int32)
        router = Router(cost, np.zeros_like(land.flooded), self._lane)
        for end in ends:
            for x, y in router.find(end, heart or ends[0], pull=2 * FLAT, ends_early=True):
                land.drain(router.square_at((x, y)).grown(1))
                router.is_goal[y, x] = True

    def _lay_roads(
        self, canvas: Canvas, lanes: Lanes, stubs: list[list[Point]], heart: Point | None
    ) -> None:
        if heart:
            rng = self._rng.derive("site")
            kind = "crossroads" if len(self._ways_out) > 2 and rng.chance(0.6) else "green"
            lay_heart(self._land, canvas, lanes, Site(kind, heart, self._ways_out, "north"), rng)
            stubs = stubs[len(self._ways_out) :]
        else:
            first, *stubs = self._rng.derive("roads").shuffled(stubs)
            lanes.lay(first)
        for stub in stubs:
            lanes.join(stub, lanes.network.nearest(stub[-1]))

    def _add_places(self, canvas: Canvas, lanes: Lanes, heart: Point | None) -> None:
        """A road that ends in the region leads to the first, if there is no village."""
        params, rng = self._params, self._rng.derive("places")
        art = WildsParams(
            wall_height=params.wall_height,
            wall_width=params.wall_width,
            door_width=params.door_width,
        )
        is_dead_end = len(self._ways_out) == 1 and not heart
        caves = int(rng.chance(params.caves) or bool(self._is_first and params.caves))
        others = max(rng.between(0, params.places), min(is_dead_end, params.places))
        free = np.ones_like(canvas.free)
        if heart:
            free[Rect(*heart, 1, 1).grown(_VILLAGE - 6).slices] = False
        for count, choice in ((caves, {"only": (_CAVE,)}), (others, {"without": (_CAVE,)})):
            if not count:
                continue
            stamper = stamper_for(msgspec.structs.replace(art, **choice).place_set(self._job))
            for design, *_ in stamper.deal(count, rng):
                if corner := self._site_for(design.size, free & canvas.free, rng):
                    place = stamper.stamp(self._level, design, corner)
                    self._join(place, canvas, lanes, is_road=is_dead_end and not self._places)
                    free[place.rect.grown(BLOCK).slices] = False
                    self._places.append(place)
        lead_into_caves(self._level, params.cave, rng.derive("caves"))
        for thing in self._level.objects:
            if thing.kind == _CAVE:
                # Only its lowest row, so that no chunk's border can part it from its threshold.
                (x, y), (across, down) = thing.cell, thing.size
                thing.cell, thing.size = (x, y + down - 1), (across, 1)
                self._level.add_area(ENTRANCE, thing.rect.beside("south"))

    def _site_for(self, size: Point, free: Mask, rng: Rng) -> Point | None:
        """Within one block if it can be, so that it keeps all its objects."""
        (width, height), gap = size, self._lane + 1
        ys, xs = (at + gap for at in np.nonzero(rect_fits(free, width + 2 * gap, height + 2 * gap)))
        suits = (xs % BLOCK <= max(BLOCK - width, 0)) & (ys % BLOCK <= max(BLOCK - height, 0))
        return _any_of(xs[suits], ys[suits], rng)

    def _join(self, place: Stamped, canvas: Canvas, lanes: Lanes, *, is_road: bool) -> None:
        network = lanes.network
        lanes.block(place.rect)
        step = pave_doorstep(network, place)
        if not (route := network.route(step, network.nearest(step))):
            raise GenerationError(f"No path can lead to the {place.room.kind}.")
        network.lay(route, LANE if is_road else PATH)
        canvas.keep_clear(place.rect.grown(1))
        canvas.free &= ~network.cells
        self._level.add_area(place.room.kind, place.rect)

    def _add_village(self, canvas: Canvas, lanes: Lanes, heart: Point) -> None:
        level, rng = self._level, self._rng.derive("village")
        homes = rng.between(7 if self._is_first else 3, 10)
        counts = {
            "guild": int(homes > 6),
            "shop": int(homes > 4),
            "home": homes,
            "field": homes // 3 + 1,
        }
        area = Rect(*heart, 1, 1).grown(_VILLAGE)
        build_plots(canvas, lanes, self._village, counts, heart, area, rng)
        if rects := [rect for building in level.buildings for rect in building.rects]:
            level.add_area("village", bounds_around(rects).grown(2))

    def _grow(self, canvas: Canvas, lanes: Lanes, settled: Mask, heart: Point | None) -> None:
        land, built = self._land, self._land.walls.cells > 0
        # Woods come close to a road, but keep off houses and places.
        yards = yards_around(settled & ~lanes.network.cells)
        land.plant_biomes(~near(yards, 2) & ~near(settled, 2))
        land.paint_biomes(~grown(settled))
        land.trim_walls(built)
        land.add_canopy()
        if heart:
            plant_yards(canvas, yards & ~land.ways(), self._rng.derive("foliage"))
        land.strew(~yards & ~grown(settled) & (land.inset > 0))

    def _ways(self, lanes: Lanes) -> Mask:
        level = self._level
        ways: Mask = lanes.network.cells | self._land.ways() | (level.room_at >= 0)
        for place in self._places:
            ways[place.approach.slices] = True
        for door in level.doors:
            ends = (moved(cell, door.facing, n) for cell in door.cells for n in (0, _SETBACK))
            ways[bounds_around([Rect(*end, 1, 1) for end in ends]).slices] = True
        return ways

    def _proved(self, ways: Mask) -> Mask:
        """The part of `ways` that is joined to the start, if it has every road and every goal."""
        view = copy.copy(self._level)
        view.walkable = np.zeros_like(ways)
        view.walkable[CORE.slices] = (ways & self._level.passable())[CORE.slices]
        view.rooms = []
        # A way out begins beyond the border, and ends inside it.
        lines = (way.line(depth) for way in self._ways_out for depth in range(way.depth))
        crossings = (Rect(*view.start, 1, 1), *(line for line in lines if CORE.overlaps(line)))
        view.movement = Walking(crossings=(crossings,))
        prove(view)
        return region_of(view.walkable, view.start)


def _any_of(xs: Numbers, ys: Numbers, rng: Rng) -> Point | None:
    if not len(xs):
        return None
    index = rng.below(len(xs))
    return int(xs[index]), int(ys[index])


def _is_in_one_block(rect: Rect) -> bool:
    return rect.x % BLOCK + rect.width <= BLOCK and rect.y % BLOCK + rect.height <= BLOCK
