"""A village that grows from its land: its heart, then lanes, houses along them, and fields."""

import math

from levelmill.analysis.morphology import grown, rects_of, shifted
from levelmill.analysis.regions import region_of
from levelmill.layouts.city import buildings, greenery
from levelmill.layouts.city.canvas import Canvas
from levelmill.layouts.village.fields import USES, add_field
from levelmill.layouts.village.houses import Builder
from levelmill.layouts.village.lanes import Lanes
from levelmill.layouts.village.params import VillageParams
from levelmill.layouts.village.sites import choose_site, lay_heart
from levelmill.layouts.wilds.country import Country
from levelmill.model import limits
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job, layout
from levelmill.model.geometry import Point, Rect, cells_of
from levelmill.model.level import Level
from levelmill.model.rng import Rng
from levelmill.terrain.masks import near

__all__ = ["VillageParams", "village"]

# Where no count is given: the cells of land for each, and the most.
_BY_SIZE = {"guild": (4000, 2), "shop": (2400, 5), "home": (420, 60), "field": (950, 24)}
_MIN_SHARE = 0.5  # of the homes that a size should have
_BORDER, _FOLIAGE = 2, 0.3
_ROAM = 9  # cells from where a walker starts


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
    # Crowns rise over the cells to their north.
    yards = near(settled, 2) | shifted(grown(settled), 0, -2)
    country.grow_woods(near(yards, 2), _BORDER, grown(settled))
    country.finish_ground(~grown(settled), built)
    country.add_canopy()
    canvas.free &= level.walkable & yards & ~country.ways()
    greenery.scatter_foliage(canvas, _FOLIAGE, job.rng.derive("foliage"))
    country.strew(~yards)
    _add_walkers(level, lanes, params, job.rng.derive("people"))
    buildings.try_interior(level, params, job)
    return level


def _settle(canvas: Canvas, lanes: Lanes, params: VillageParams, heart: Point, rng: Rng) -> None:
    """Halls and shops come first, so they stand in the middle. Some fields lie among the homes."""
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
    builder, made = Builder(canvas, lanes, params, heart, area), dict.fromkeys(counts, 0)
    homes, fields = ["home"] * counts["home"], ["field"] * counts["field"]
    early, split = len(fields) // 2 or len(fields), len(homes) * 2 // 3
    queue = ["guild"] * counts["guild"] + ["shop"] * counts["shop"]
    queue += homes[:split] + fields[:early] + homes[split:] + fields[early:]
    first_use, full = rng.derive("uses").below(2), set()
    for number, kind in enumerate(queue):
        stream, use = rng.derive("plot", number), USES[(first_use + made["field"]) % len(USES)]
        if kind in full:
            continue
        if (
            add_field(canvas, lanes, use, heart, area, stream)
            if kind == "field"
            else builder.build(kind, stream)
        ):
            made[kind] += 1
        else:
            full.add(kind)
    least = {"home": math.ceil(_MIN_SHARE * counts["home"]), "field": min(counts["field"], 1)}
    for kind, count in made.items():
        if count < (needed := asked[kind] or least.get(kind, 0)):
            raise GenerationError(
                f"The land has room for {count} of {needed} {kind}s. Lower '{kind}s', or make the "
                "level larger."
            ).short(count, needed)


def _add_walkers(level: Level, lanes: Lanes, params: VillageParams, rng: Rng) -> None:
    """Each roams the lanes before a house."""
    count = len(level.buildings) * 2 // 3 + 1 if params.walkers is None else params.walkers
    paved, taken = lanes.network.cells & level.passable(), {level.start}
    homes = [level.doors[each.door].cells[0] for each in rng.shuffled(level.buildings)]
    for number in range(count):
        home = homes[number % len(homes)] if homes else level.start
        window = Rect(*home, 1, 1).grown(_ROAM).slices
        left, top, near_home = window[1].start, window[0].start, paved[window]
        cells = [(left + x, top + y) for x, y in cells_of(near_home)]
        x, y = rng.choice([cell for cell in cells if cell not in taken] or cells)
        taken.add((x, y))
        beat = rects_of(region_of(near_home, (x - left, y - top)))
        roam = [rect._replace(x=left + rect.x, y=top + rect.y) for rect in beat]
        level.add_actor("walker", (x, y), roam=roam)
