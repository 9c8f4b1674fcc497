"""Open country: noise gives the land, water and cliffs part it, and paths join its places."""

from collections.abc import Sequence

import numpy as np

from levelmill.analysis.morphology import grown, shifted
from levelmill.layouts.prefabs.standalone import PLACE, Stamped, find_site, stamper_for
from levelmill.layouts.wilds.cliffs import RAMP, raise_cliffs, terraces_of
from levelmill.layouts.wilds.country import Country
from levelmill.layouts.wilds.exits import WayOut, choose_way_out
from levelmill.layouts.wilds.params import WildsParams
from levelmill.layouts.wilds.regions import COUNTRY, Neck, add_regions, is_neck, neck_of
from levelmill.layouts.wilds.trails import join_places, reach_cut_off_land
from levelmill.model import limits
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job, layout
from levelmill.model.geometry import DIRECTIONS, OPPOSITE, Direction, Mask, Point, Rect
from levelmill.model.level import Level
from levelmill.model.records import OUTSIDE, LevelRef
from levelmill.model.result import plain
from levelmill.model.rng import Rng
from levelmill.terrain.masks import near
from levelmill.terrain.paths import BRIDGE, PATH, PathNetwork

__all__ = ["WildsParams", "wilds"]

_COAST_CHANCE = 0.55
_CELLS_A_PLACE, _CELLS_A_LAKE, _CELLS_A_RIVER = 1200, 3000, 5000
_MAX_PLACES, _MAX_LAKES, _MAX_RIVERS = 200, 100, 12  # by size
_BORDER = 3
_GATE_DEPTH = 3  # cells from the edge to the door before the exit
_TRIES = 6


@layout(version=1, gives=["rooms", "doors"])
def wilds(params: WildsParams, job: Job) -> Level:
    """Open country with coasts, rivers, cliffs and woods, and paths between its places."""
    limits.check_size(params.width, params.height)
    level = Level(params.width, params.height)
    country = Country(level, params, job)
    job.possible.rooms.update(biome.name for biome in country.table)
    job.possible.tags.update((PLACE, COUNTRY))
    width = country.path_width(PATH, params.path_width)
    lane = max(params.door_width, width)  # of the narrowest way, of which `width` is path
    sides, coast = _choose_sides(params, job.rng.derive("sides"))
    if coast:
        extent = params.height if coast in ("north", "south") else params.width
        country.waters.add_sea(coast, extent // 7)
    ways_out = _choose_ways_out(country, sides, lane)
    kept_dry = _mask_of(level, [way.flanked.grown(lane + 1) for way in ways_out])
    _add_waters(country, params, coast, kept_dry)
    country.settle(kept_dry)
    job.stage("waters", level)
    places = _add_places(country, params, ways_out, kept_dry, lane)
    built = _mask_of(level, [place.rect for place in places])
    cliffs = _add_cliffs(country, params, kept_dry | grown(built, lane))
    job.stage("cliffs and places", level)
    flanks = _mask_of(level, [way.flanked for way in ways_out])
    grounds = near(built, lane + 1)
    country.grow_woods(
        grounds | grown(cliffs) | shifted(grown(cliffs), 0, -1), _BORDER, grown(built, lane)
    )
    country.plant_border(flanks)
    cost = country.step_costs() * ~(built | flanks)
    network = PathNetwork(level, cost, {BRIDGE: country.flooded, RAMP: cliffs}, lane, width)
    join_places(network, ways_out, places, job.rng.derive("loops"))
    _place_ends(level, ways_out, places)
    reach_cut_off_land(network, built)
    country.fell(grown(network.cells) & ~flanks)
    country.finish_ground(~built, built)
    job.stage("paths", level)
    _add_rooms(country, network, ways_out)
    country.add_canopy()
    country.strew(~grown(built | network.cells))
    lead_into_caves(level, params.cave, job.rng.derive("caves"))
    return level


def _choose_sides(params: WildsParams, rng: Rng) -> tuple[list[Direction], Direction | None]:
    """The edges with a way out, and the one that is sea."""
    sides = params.exit_sides()
    shores = [side for side in DIRECTIONS if side not in sides]
    coast = next((side for side in DIRECTIONS if side == params.coast), None)
    if params.coast == "any" and shores and rng.chance(_COAST_CHANCE):
        coast = rng.choice(shores)
    if not sides:
        dry = [side for side in DIRECTIONS if side != coast]
        first = rng.choice(dry)
        others = [side for side in dry if side != first]
        sides = [first, rng.weighted(others, [1 + 4 * (s == OPPOSITE[first]) for s in others])]
    return sides, coast


def _choose_ways_out(country: Country, sides: Sequence[Direction], lane: int) -> list[WayOut]:
    params, rng = country.params, country.rng.derive("ways out")
    free = ~grown(country.waters.sea | country.waters.beach)
    flank = max(2, params.wall_height, params.wall_width)
    depth = max(_GATE_DEPTH + 2, flank, lane + 2)
    ways_out = []
    for side in sides:
        ways_out.append(choose_way_out(side, free, lane, depth, flank, rng))
        free[ways_out[-1].flanked.grown(lane + 1).slices] = False
    return ways_out


def _add_waters(country: Country, params: WildsParams, coast: Direction | None, dry: Mask) -> None:
    level, waters, rng = country.level, country.waters, country.rng.derive("counts")
    area = level.bounds.area
    lakes = min(rng.between(area // _CELLS_A_LAKE // 2, area // _CELLS_A_LAKE + 1), _MAX_LAKES)
    rivers = min(1 + rng.below(area // _CELLS_A_RIVER + 1), _MAX_RIVERS)
    for name, asked, usual in (("lakes", params.lakes, lakes), ("rivers", params.rivers, rivers)):
        made = 0
        for _ in range(usual if asked is None else asked):
            tries = range(_TRIES)
            if name == "lakes":
                made += any(waters.add_lake(dry) for _ in tries)
            else:
                made += any(_add_river(country, dry, rng) for _ in tries)
        if asked is not None and made < asked:
            raise GenerationError(
                f"'{name}' is {asked}, but the land has room for {made}. Lower it, or make the "
                "level larger."
            ).short(made, asked)
    level.data["rivers"] = [
        {"course": plain(course), "heights": [round(each, 4) for each in heights]}
        for course, heights in waters.rivers
    ]
    if coast:
        level.data["coast"] = coast


def _add_river(country: Country, dry: Mask, rng: Rng) -> bool:
    """The first crosses the level from its highest edge. Others rise at springs, and join it."""
    waters, inset, (width, height) = country.waters, country.inset, country.level.size
    ys, xs = np.ogrid[:height, :width]
    is_cornered = (np.minimum(xs, width - 1 - xs) < 8) & (np.minimum(ys, height - 1 - ys) < 8)
    free = ~grown(dry, 2) & ~is_cornered
    rim = (inset == 0) & free
    reach = min(width, height) // (4 if waters.rivers else 2)
    sources = (inset > 6) & free if waters.rivers else rim
    sources = (
        sources & ~grown(waters.sea | waters.streams, min(reach, 24)) & ~grown(waters.lakes, 3)
    )
    if not (source := waters.highest(sources & rng.grid_chance(0.1, height, width))):
        return False
    gaps = abs(xs - source[0]) + abs(ys - source[1])
    mouth: Point | None
    if (joined := waters.sea | waters.streams).any():
        y, x = divmod(int(np.where(joined, gaps, width + height).argmin()), width)
        mouth = x, y
    else:
        is_across = abs(ys - source[1]) > height // 2
        if source[0] in (0, width - 1):
            is_across = abs(xs - source[0]) > width // 2
        mouth = waters.lowest(rim & is_across)
    return mouth is not None and waters.add_river(source, mouth, dry)


def _add_places(
    country: Country, params: WildsParams, ways_out: Sequence[WayOut], taken: Mask, lane: int
) -> list[Stamped]:
    level, rng = country.level, country.rng.derive("places")
    if params.places == 0:
        return []
    stamper = stamper_for(params.place_set(country.job))
    usual = min(max(level.bounds.area // _CELLS_A_PLACE, 3), _MAX_PLACES)
    wanted = max(usual, stamper.required_count) if params.places is None else params.places
    free = level.walkable & ~country.waters.beach & ~taken & (country.inset > 0)
    others, places = [way.lane.center for way in ways_out], []
    for designs in stamper.deal(wanted, rng):
        for design in designs[:_TRIES]:
            width, height = design.size
            if at := find_site(free, (width + 2 * lane, height + 2 * lane), others, rng):
                places.append(stamper.stamp(level, design, (at[0] + lane, at[1] + lane)))
                free[places[-1].rect.grown(1).slices] = False
                others.append(places[-1].rect.center)
                break
    needed = max(stamper.required_count, 1) if params.places is None else params.places
    if len(places) < needed:
        raise GenerationError(
            f"The land has room for {len(places)} of {needed} places. Lower 'places', make the "
            "level larger, or ask for less water."
        ).short(len(places), needed)
    return places


def _add_cliffs(country: Country, params: WildsParams, kept_level: Mask) -> Mask:
    """Rivers run in valleys between the terraces."""
    level, cliffs = country.level, np.zeros_like(kept_level)
    rows, columns = params.wall_height, params.wall_width
    thickness = max(rows, columns, 2)
    lowland = grown(country.flooded | country.waters.beach, thickness)
    terraces = terraces_of(country.height, params.cliffs, lowland, kept_level, thickness)
    for terrace in terraces:
        cliffs |= raise_cliffs(country.walls, terrace, rows, columns)
    level.walkable &= ~cliffs
    return cliffs


def _place_ends(level: Level, ways_out: Sequence[WayOut], places: Sequence[Stamped]) -> None:
    """From the first way out to the last. With only one, from the place that is farthest."""
    level.exit = x, y = ways_out[-1].line(0)[:2]
    level.start = ways_out[0].line(2)[:2]
    if len(ways_out) == 1 and places:
        doorsteps = (place.approach[:2] for place in places)
        level.start = max(doorsteps, key=lambda at: abs(at[0] - x) + abs(at[1] - y))


def _add_rooms(country: Country, network: PathNetwork, ways_out: Sequence[WayOut]) -> None:
    """A door before the exit gives a lock a place, even in land that nothing parts."""
    level, last = country.level, ways_out[-1]
    for way in ways_out:
        edge, data = way.line(0), {"side": way.side}
        level.add_door((OUTSIDE, OUTSIDE), list(edge.cells()), kind="archway", facing=way.side)
        level.add_area("edge_exit", edge, data=data)
    gate = Neck(last.line(last.depth - 2), last.side)
    necks = [neck_of(crossing, level.walkable) for crossing in network.crossings]
    has_gate = is_neck(gate, level.walkable) and not last.lane.holds(level.start)
    add_regions(country, [neck for neck in necks if neck], gate if has_gate else None)


def lead_into_caves(level: Level, recipe: str, rng: Rng) -> None:
    for thing in level.objects:
        if thing.kind == "cave_mouth" and recipe:
            thing.data["to"] = plain(LevelRef(recipe, rng.derive(*thing.cell).as_seed()))


def _mask_of(level: Level, rects: Sequence[Rect]) -> Mask:
    cells = np.zeros_like(level.walkable)
    for rect in rects:
        cells[rect.slices] = True
    return cells
