"""What comes once a village has lanes: houses, fields, gardens and people."""

from collections.abc import Mapping

from levelmill.analysis.morphology import grown, rects_of, shifted
from levelmill.analysis.regions import region_of
from levelmill.layouts.city import greenery
from levelmill.layouts.city.canvas import Canvas
from levelmill.layouts.village.fields import USES, add_field
from levelmill.layouts.village.houses import Builder
from levelmill.layouts.village.lanes import Lanes
from levelmill.layouts.village.params import VillageParams
from levelmill.model.geometry import Mask, Point, Rect, cells_of
from levelmill.model.level import Level
from levelmill.model.rng import Rng
from levelmill.terrain.masks import near

_FOLIAGE = 0.3
_ROAM = 9  # cells from where a walker starts


def build_plots(
    canvas: Canvas,
    lanes: Lanes,
    params: VillageParams,
    counts: Mapping[str, int],
    heart: Point,
    area: Rect,
    rng: Rng,
) -> dict[str, int]:
    """Returns how many of each kind fit within `area`.

    Halls and shops come first, so they stand in the middle. Some fields lie among the homes.
    """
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
    return made


def yards_around(settled: Mask) -> Mask:
    """Crowns rise over the cells to their north, so woods keep further off in the south."""
    return near(settled, 2) | shifted(grown(settled), 0, -2)


def plant_yards(canvas: Canvas, yards: Mask, rng: Rng) -> None:
    canvas.free &= canvas.level.walkable & yards
    greenery.scatter_foliage(canvas, _FOLIAGE, rng)


def add_walkers(level: Level, lanes: Lanes, params: VillageParams, rng: Rng) -> None:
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
