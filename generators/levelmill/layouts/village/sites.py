"""What a village grows around, and the lanes from there to the level's edges."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from levelmill.analysis.morphology import grown, rect_fits
from levelmill.layouts.city.canvas import Canvas, Ornament
from levelmill.layouts.village.lanes import LANE, Lanes
from levelmill.layouts.village.params import VillageParams
from levelmill.layouts.wilds.country import Country
from levelmill.layouts.wilds.exits import WayOut, choose_way_out
from levelmill.layouts.wilds.waters import depth_from
from levelmill.model.errors import GenerationError
from levelmill.model.geometry import (
    DIRECTIONS,
    OPPOSITE,
    Direction,
    Mask,
    Point,
    Rect,
    is_set,
    moved,
)
from levelmill.model.rng import Rng

JETTY = "road.jetty"
_SITES = ("green", "crossroads", "crossing", "harbour")
_EXITS = {"green": (2, 3), "crossroads": (4, 4), "crossing": (2, 3), "harbour": (2, 3)}
_POND_CHANCE = 0.5
_ARM = 4  # cells for which a crossroads' lanes run straight
_JETTY_LENGTH = 5


class Site(NamedTuple):
    kind: str
    heart: Point
    ways_out: list[WayOut]
    water_side: Direction  # the sea's edge, or the one that the river comes from


def choose_site(country: Country, params: VillageParams, rng: Rng) -> Site:
    """Also lays its waters."""
    sides, (width, height) = params.exit_sides(), country.level.size
    kinds = [kind for kind in _SITES if kind != "harbour" or len(sides) < len(DIRECTIONS)]
    kind = rng.choice(kinds) if params.site == "any" else params.site
    water_side = rng.choice([side for side in DIRECTIONS if side not in sides] or DIRECTIONS)
    if not sides:
        along = [side for side in DIRECTIONS if side not in (water_side, OPPOSITE[water_side])]
        sides = [*rng.shuffled(along), OPPOSITE[water_side], water_side]
        sides = (rng.shuffled(sides) if kind == "green" else sides)[: rng.between(*_EXITS[kind])]
    heart = tuple(size // 2 + rng.between(-size // 7, size // 7) for size in (width, height))
    site = Site(kind, (heart[0], heart[1]), [], water_side)
    waters, kept_dry = country.waters, np.zeros_like(country.flooded)
    if kind == "harbour":
        waters.add_sea(water_side, (height if water_side in ("north", "south") else width) // 5)
    elif kind == "crossing":
        _add_river(country, site)
    free = ~grown(waters.cells | waters.beach, 2)
    lane = max(params.door_width, country.path_width(LANE, params.path_width))
    for side in sides:
        way = choose_way_out(side, free, lane, 3, 1, rng)
        site.ways_out.append(way)
        free[way.flanked.grown(2).slices], kept_dry[way.flanked.grown(3).slices] = False, True
    if kind in ("green", "crossroads"):
        kept_dry[Rect(*site.heart, 1, 1).grown(13).slices] = True
        if rng.chance(_POND_CHANCE):
            waters.add_lake(kept_dry)
    country.settle(kept_dry | (country.inset > min(width, height) // 5))
    return site


def _add_river(country: Country, site: Site) -> None:
    """From edge to edge, through the middle of the level."""
    size, side = country.level.size, site.water_side
    across: Direction = "west" if side in ("north", "south") else "north"
    offset, heart = depth_from(across, size), site.heart[across == "north"]
    valley = abs(offset - heart) <= max(size[across == "north"] // 5, 5)
    edges = [valley & (depth_from(each, size) == 0) for each in (side, OPPOSITE[side])]
    source, mouth = country.waters.highest(edges[0]), country.waters.lowest(edges[1])
    if not (source and mouth and country.waters.add_river(source, mouth, ~grown(valley, 3))):
        raise GenerationError("No river can cross the land. Make the level larger.")


def lay_heart(country: Country, canvas: Canvas, lanes: Lanes, site: Site, rng: Rng) -> Point:
    """Lays the first lanes, and returns the position that the village spreads from."""
    lay = {"green": _green, "crossroads": _crossroads, "crossing": _crossing, "harbour": _harbour}
    ends = lay[site.kind](country, canvas, lanes, site, rng)
    for way in site.ways_out:
        lanes.network.pave(way.paved(lanes.width), LANE)
        stub = way.positions()
        goal = ends.get(way.side) or lanes.network.nearest(stub[-1])
        lanes.join(stub, goal, ends_early=way.side not in ends)
    return lanes.network.nearest(ends.get("heart", site.heart))


def _green(
    country: Country, canvas: Canvas, lanes: Lanes, site: Site, rng: Rng
) -> dict[str, Point]:
    """A lawn with a well and a tree, inside a ring of lanes."""
    (x, y), lane = site.heart, lanes.breadth
    is_small = min(country.level.size) < 44
    across, down = (4, 3) if is_small else (rng.between(5, 7), rng.between(3, 4))
    lawn = Rect(x - across, y - down, 2 * across, 2 * down)
    lanes.block(Rect(lawn.x, lawn.y + 1, lawn.width, lawn.height - 2))
    lanes.block(Rect(lawn.x + 2, lawn.y, lawn.width - 4, lawn.height))
    stops = [(lawn.x - lane, y - 1), (x, lawn.y - lane), (lawn.right, y - 1), (x, lawn.bottom)]
    ring = [
        position
        for first, second in pairwise([*stops, stops[0]])
        for position in lanes.network.route(first, second, ends_early=False)
    ]
    lanes.lay(list(dict.fromkeys(ring)), "The Green")
    side = rng.choice((-1, 1))
    canvas.add(Ornament("well", Rect(x - 1 + side, y - 1, 2, 2)))
    canvas.stand("tree", (x - side * (across - 2), y))
    if across > 5:
        canvas.stand("bench", (x - 1 + side * 4, y - 1), 2)
    canvas.keep_clear(lawn)
    country.level.add_area("green", lawn)
    return {}


def _crossroads(
    country: Country, canvas: Canvas, lanes: Lanes, site: Site, rng: Rng
) -> dict[str, Point]:
    ends: dict[str, Point] = {}
    for side in DIRECTIONS[1:3]:
        arms = [moved(site.heart, side, steps) for steps in range(-_ARM, _ARM + 1)]
        lanes.lay(arms)
        ends |= {OPPOSITE[side]: arms[0], side: arms[-1]}
    x, y = (at + rng.choice((-3, lanes.breadth + 1)) for at in site.heart)
    well = Rect(x, y, 2, 2)
    canvas.add(Ornament("well", well))
    canvas.keep_clear(well.grown(1))
    lanes.block(well)
    country.level.add_area("crossroads", lanes.router.square_at(site.heart).grown(_ARM))
    return ends


def _crossing(
    country: Country, canvas: Canvas, lanes: Lanes, site: Site, rng: Rng
) -> dict[str, Point]:
    """The lanes of both banks meet at one bridge."""
    course = country.waters.rivers[0].course
    banks = [
        side for side in DIRECTIONS if side not in (site.water_side, OPPOSITE[site.water_side])
    ]

    def cost_of_bridge(at: Point) -> int:
        line = [moved(at, banks[0], steps) for steps in range(-2 * _ARM, 2 * _ARM + 1)]
        span = sum(not lanes.is_open(cell) for cell in line)
        return 5 * span + abs(at[0] - site.heart[0]) + abs(at[1] - site.heart[1])

    middle = min(course, key=cost_of_bridge)
    ends: dict[str, Point] = {"heart": middle}
    for side in banks:
        cells = [moved(middle, side, steps) for steps in range(_ARM + 1, 6 * _ARM)]
        ends[side] = next((cell for cell in cells if lanes.is_open(cell)), middle)
    lanes.join([ends[banks[0]]], ends[banks[1]])
    if not lanes.network.crossings:
        raise GenerationError("The river leaves no place for a bridge. Make the level larger.")
    lanes.names[-1] = "Bridge Street"
    country.level.add_area("crossing", lanes.network.crossings[0].rect)
    return ends


def _harbour(
    country: Country, canvas: Canvas, lanes: Lanes, site: Site, rng: Rng
) -> dict[str, Point]:
    """A lane runs over the beach and out on a jetty, where boats lie."""
    level, side, lane = country.level, site.water_side, lanes.breadth
    ashore = rect_fits(~country.flooded & ~country.waters.beach & (country.inset > 2), lane, lane)
    wet = rect_fits(country.waters.sea & (country.inset > 0), lane, lane)
    upright = side in ("north", "south")
    for shift in sorted(range(-12, 13), key=abs):
        start = moved(site.heart, "east" if upright else "south", shift)
        line = [moved(start, side, steps) for steps in range(-6, max(level.size))]
        afloat = next((index for index, at in enumerate(line) if is_set(wet, at)), 0)
        landward = [index for index in range(afloat) if is_set(ashore, line[index])]
        if len(landward) > 2 and all(is_set(wet, at) for at in line[afloat : afloat + 3]):
            break
    else:
        raise GenerationError("The shore has no place for a jetty. Make the level larger.")
    way = [at for at in line[landward[-3] : afloat + _JETTY_LENGTH] if level.bounds.holds(at)]
    while not is_set(wet, way[-1]):
        way.pop()
    dry = [at for at in way if not country.flooded[lanes.router.square_at(at).slices].any()]
    lanes.lay(dry, "Harbour Street")
    jetty = np.zeros_like(wet)
    for position in way[len(dry) :]:
        jetty[lanes.router.square_at(position).slices] = True
        lanes.network.clear(lanes.router.square_at(position))
    country.ground.paint(jetty, JETTY)
    _moor_boats(canvas, country.waters.sea & ~jetty, jetty, rng)
    level.add_area("harbour", lanes.router.square_at(dry[-1]).grown(_ARM))
    along = (each for each in DIRECTIONS if each not in (side, OPPOSITE[side]))
    return dict.fromkeys(("heart", *along), dry[0])


def _moor_boats(canvas: Canvas, sea: Mask, jetty: Mask, rng: Rng) -> None:
    berths = rect_fits(~grown(~sea & ~jetty) & sea & grown(jetty, 3), 2, 1)
    for _ in range(rng.between(2, 3)):
        if len(indices := np.flatnonzero(berths)):
            y, x = divmod(indices.item(rng.below(len(indices))), sea.shape[1])
            canvas.add(Ornament("rowboat", Rect(x, y, 2, 1)))
            berths[Rect(x - 2, y - 1, 5, 3).slices] = False
