"""A world without end. Regions are planned on a coarse grid, and each chunk is cut from them.

A cell belongs to one region, whose plan depends on no other's and on no chunk. So neither the order
of the requests nor `chunk_size` can change it.
"""

from dataclasses import dataclass, field
from functools import lru_cache

import msgspec
import numpy as np

from levelmill.analysis.crossings import mark_crossings, middle_of_largest
from levelmill.analysis.regions import region_of
from levelmill.content.biomes import Biome, read_biomes
from levelmill.layouts.city import buildings
from levelmill.layouts.wilds.regions import COUNTRY
from levelmill.layouts.world.cutting import Cut
from levelmill.layouts.world.grid import START, regions_under, window_of
from levelmill.layouts.world.params import WorldParams
from levelmill.layouts.world.planning import Region, plan_region
from levelmill.model.generator import Job, layout
from levelmill.model.geometry import Mask, Point, Rect
from levelmill.model.level import Level
from levelmill.model.pieces import GROUND, WALLS

__all__ = ["WorldParams", "world"]

_CACHED_REGIONS = 32


@dataclass(frozen=True)
class _World:
    """Equal for the requests that share their regions."""

    stream: str
    settings: bytes
    biomes: tuple[Biome, ...] = field(hash=False)
    params: WorldParams = field(compare=False)
    job: Job = field(compare=False)


@layout(version=1, gives=["rooms", "doors", "buildings"], keyed_by=["chunk"])
def world(params: WorldParams, job: Job) -> Level:
    """One chunk of an endless land, with rivers, roads, villages and cave mouths."""
    buildings.check_walls_and_doors(params, job)
    table = read_biomes(params.biomes)
    job.possible.objects.update(kind for row in table for kind in row.obstacles + row.ornaments)
    job.possible.rooms.add(COUNTRY)
    shared = msgspec.structs.replace(params, chunk=(0, 0), chunk_size=0, biomes=None)
    key = _World(job.rng.as_seed(), msgspec.json.encode(shared), table, params, job)
    size = params.chunk_size
    level = Level(size, size)
    area = Rect(size * params.chunk[0], size * params.chunk[1], size, size)
    level.data |= {"origin": [area.x, area.y], "extend_edges": True}
    for name in (GROUND, WALLS, "canopy"):
        level.layer(name)
    ways = np.zeros_like(level.walkable)
    for at in regions_under(area):
        region, window = _region(key, at), window_of(at)
        cut = Cut(region, level, (window.x - area.x, window.y - area.y))
        cut.copy_cells(ways)
        cut.copy_records()
        for warning in region.warnings:
            job.warn(warning)
    mark_crossings(level, ways)
    _place_start(level, ways, is_first=tuple(params.chunk) == (0, 0))
    buildings.try_interior(level, params, job)
    return level


@lru_cache(maxsize=_CACHED_REGIONS)
def _region(key: _World, at: Point) -> Region:
    """With a job of its own, so that nothing depends on which chunk asked first."""
    job = key.job
    own = Job(job.rng, job.seed, job.generate, project=job.project, terrains=job.terrains)
    return plan_region(at, key.params, own)


def _place_start(level: Level, ways: Mask, *, is_first: bool) -> None:
    """On a way if there is one. The land around it is the chunk's room, for steps to fill."""
    passable = level.passable()
    if not passable.any():
        return
    level.start = START if is_first else middle_of_largest(ways if ways.any() else passable)
    floor = region_of(passable, level.start)
    for door in level.doors:
        for x, y in door.cells:
            floor[y, x] = (x, y) == level.start
    level.add_room(COUNTRY, floor)
    for thing in level.objects:
        thing.room = level.room_id_at(thing.cell)
    for actor in level.actors:
        actor.room = level.room_id_at(actor.cell)
