"""A town by binary space partition: every cut is a street, and the leaves are divided into lots."""

from levelmill.layouts.city import buildings, greenery, outskirts, paving, yards
from levelmill.layouts.city.canvas import MOST_OBJECTS, Site
from levelmill.layouts.city.footprints import draw_footprint
from levelmill.layouts.city.lots import Lot, divide_into_lots
from levelmill.layouts.city.params import CityParams
from levelmill.layouts.city.people import add_people
from levelmill.layouts.city.streets import StreetPlan
from levelmill.model import limits
from levelmill.model.errors import GenerationError, ParameterError, RecipeError
from levelmill.model.generator import Job, layout
from levelmill.model.geometry import Rect
from levelmill.model.level import Level
from levelmill.model.rng import Rng

__all__ = ["CityParams", "city"]

_MOST_ATTEMPTS = 12
_OBJECTS_ON_LOTS = MOST_OBJECTS * 4 // 5


@layout(version=1, gives=["doors", "buildings"])
def city(params: CityParams, job: Job) -> Level:
    """Streets, yards and buildings that can be entered, between forest and sea."""
    limits.check_size(params.width, params.height)
    site = Site(Level(params.width, params.height))
    town, edges = outskirts.plan_edges(params, job.rng.derive("edges"))
    plan, lots = _survey(town, params, job)
    outskirts.lay_outskirts(site, town, edges, plan.main.rect, job.rng.derive("outskirts"))
    job.stage("outskirts", site.level)
    crossings = paving.pave_streets(site, plan)
    paving.mark_ways_out(site, plan.main)
    job.stage("streets", site.level)
    for number, lot in enumerate(lots):
        site.allowance = _OBJECTS_ON_LOTS // len(lots)
        _develop(site, lot, params, job.rng.derive("lot", number))
    job.stage("buildings", site.level)
    site.allowance = MOST_OBJECTS - len(site.level.objects)
    paving.light_main_street(site, plan.main, crossings)
    paving.park_cars(site, plan, job.rng.derive("cars"))
    outskirts.strew_beach(site, town, job.rng.derive("beach"))
    greenery.lay_beach_paths(site, plan.streets)
    greenery.scatter_dirt(site, job.rng.derive("dirt"))
    greenery.scatter_foliage(site, params.foliage, job.rng.derive("foliage"))
    add_people(site.level, crossings, params, job.rng.derive("people"))
    _try_interior(site.level, params, job)
    return site.level


def _survey(town: Rect, params: CityParams, job: Job) -> tuple[StreetPlan, list[Lot]]:
    """Where the side streets fall decides how many special buildings fit, so it tries a few."""
    faults = []
    for rng in job.attempts(_MOST_ATTEMPTS):
        plan = StreetPlan(town, params, rng)
        try:
            return plan, divide_into_lots(plan, params, rng)
        except GenerationError as fault:
            faults.append(fault)
    raise faults[0]


def _develop(site: Site, lot: Lot, params: CityParams, rng: Rng) -> None:
    if lot.kind in ("park", "green"):
        greenery.lay_park(site, lot, rng)
        return
    footprint = draw_footprint(lot, rng)
    buildings.raise_building(site, lot, footprint, params.interior, rng)
    gate = yards.lay_yard(site, lot, footprint, rng)
    buildings.trim_building(site, lot.kind, footprint, rng)
    yards.plant_garden(site, lot, footprint, gate, rng)


def _try_interior(level: Level, params: CityParams, job: Job) -> None:
    """So that a wrong recipe is named now, and not when the player opens a door."""
    if params.interior == "house" or not level.buildings:
        return
    try:
        job.generate(level.buildings[0].interior)
    except (ParameterError, RecipeError) as fault:
        raise ParameterError(f"'interior' can't make a building's inside. {fault}") from None
    # A game may keep some doors shut, so the town stands even if these fail.
    by_size = sorted(level.buildings, key=lambda each: -sum(rect.area for rect in each.rects))
    for building in {each.kind: each for each in by_size}.values():  # the smallest of each kind
        try:
            job.generate(building.interior)
        except (GenerationError, ParameterError) as fault:
            address = f"the {building.kind} at {building.data['address']}"
            job.warn(f"'interior' can't make the inside of {address}. {fault}")
            return
