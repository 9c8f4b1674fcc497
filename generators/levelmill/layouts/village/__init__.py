"""A village that grows from its land: its heart, then lanes, houses along them, and fields."""

import math

from levelmill.analysis.morphology import grown
from levelmill.layouts.city import buildings
from levelmill.layouts.city.canvas import Canvas
from levelmill.layouts.village.growth import add_walkers, build_plots, plant_yards, yards_around
from levelmill.layouts.village.lanes import Lanes
from levelmill.layouts.village.params import VillageParams
from levelmill.layouts.village.sites import choose_site, lay_heart
from levelmill.layouts.wilds.country import Country
from levelmill.model import limits
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job, layout
from levelmill.model.geometry import Point, Rect
from levelmill.model.level import Level
from levelmill.model.rng import Rng
from levelmill.terrain.masks import near

__all__ = ["VillageParams", "village"]

# Where no count is given: the cells of land for each, and the most.
_BY_SIZE = {"guild": (4000, 2), "shop": (2400, 5), "home": (420, 60), "field": (950, 24)}
_MIN_SHARE = 0.5  # of the homes that a size should have
_BORDER = 2


@layout(version=1, gives=["doors", "buildings"])
def village(params: VillageParams, job: Job) -> Level:
    """Houses along winding lanes, around a green, a crossroads, a bridge or a harbour."""
    limits.check_size(params.width, params.height)
    buildings.check_walls_and_doors(params, job)
    level = Level(params.width, params.height)
    canvas = Canvas(level, params.wall_height, params.wall_width)
    country = Country(level, params, job)
    site = choose_site(country, params, job.rng.derive("site"))
    level.data["site"] = site.kind
    job.stage("land", level)
    lanes = Lanes(country, canvas)
    wild = canvas.free.copy()
    level.start = heart = lay_heart(country, canvas, lanes, site, job.rng.derive("heart"))
    for way in site.ways_out:
        level.add_area("town_exit", way.line(0), data={"side": way.side})
    level.exit = site.ways_out[-1].line(0)[:2]
    job.stage("lanes", level)
    _settle(canvas, lanes, params, heart, job.rng)
    job.stage("buildings", level)
    settled, built = (wild & ~canvas.free) | lanes.network.cells, country.walls.cells > 0
    yards = yards_around(settled)
    country.grow_woods(near(yards, 2), _BORDER, grown(settled))
    country.finish_ground(~grown(settled), built)
    country.add_canopy()
    plant_yards(canvas, yards & ~country.ways(), job.rng.derive("foliage"))
    country.strew(~yards)
    add_walkers(level, lanes, params, job.rng.derive("people"))
    buildings.try_interior(level, params, job)
    return level


def _settle(canvas: Canvas, lanes: Lanes, params: VillageParams, heart: Point, rng: Rng) -> None:
    level = canvas.level
    asked: dict[str, int | None] = {kind: getattr(params, f"{kind}s") for kind in _BY_SIZE}
    counts = {
        kind: min(level.bounds.area // cells, most) if (count := asked[kind]) is None else count
        for kind, (cells, most) in _BY_SIZE.items()
    }
    reach = Rect(*heart, 1, 1).grown(24 + 10 * math.isqrt(sum(counts.values())))
    left, top = max(reach.x, 0), max(reach.y, 0)
    right, bottom = min(reach.right, level.size[0]), min(reach.bottom, level.size[1])
    area = Rect(left, top, right - left, bottom - top)
    made = build_plots(canvas, lanes, params, counts, heart, area, rng)
    least = {"home": math.ceil(_MIN_SHARE * counts["home"]), "field": min(counts["field"], 1)}
    for kind, count in made.items():
        if count < (needed := asked[kind] or least.get(kind, 0)):
            raise GenerationError(
                f"The land has room for {count} of {needed} {kind}s. Lower '{kind}s', or make the "
                "level larger."
            ).short(count, needed)
