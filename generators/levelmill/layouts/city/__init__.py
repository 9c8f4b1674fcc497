"""A town by binary space partition: every cut is a street, and the leaves are divided into lots."""

from levelmill.layouts.city import buildings, greenery, outskirts, paving, yards
from levelmill.layouts.city.canvas import MAX_OBJECTS, Canvas
from levelmill.layouts.city.footprints import (
    MAX_DOOR_WIDTH,
    MAX_WALL_HEIGHT,
    NARROWEST_HOME,
    draw_footprint,
)
from levelmill.layouts.city.lots import Lot, divide_into_lots
from levelmill.layouts.city.params import CityParams
from levelmill.layouts.city.people import add_people
from levelmill.layouts.city.streets import StreetNetwork
from levelmill.model import limits
from levelmill.model.errors import GenerationError, ParameterError, RecipeError
from levelmill.model.generator import Job, layout
from levelmill.model.geometry import Rect
from levelmill.model.level import Level
from levelmill.model.rng import Rng

__all__ = ["CityParams", "city"]

_MAX_ATTEMPTS = 12
_OBJECTS_ON_LOTS = MAX_OBJECTS * 4 // 5


@layout(version=1, gives=["doors", "buildings"])
def city(params: CityParams, job: Job) -> Level:
    """Streets, yards and buildings that can be entered, between forest and sea."""
    limits.check_size(params.width, params.height)
    _check_walls_and_doors(params, job)
    canvas = Canvas(Level(params.width, params.height), params.wall_height, params.wall_width)
    town, edges = outskirts.choose_edges(params, job.rng.derive("edges"))
    network, lots = _divide_town(town, params, job)
    outskirts.lay_outskirts(canvas, town, edges, network.main.rect, job.rng.derive("outskirts"))
    job.stage("outskirts", canvas.level)
    crossings = paving.pave_streets(canvas, network)
    paving.mark_ways_out(canvas, network.main)
    job.stage("streets", canvas.level)
    for number, lot in enumerate(lots):
        canvas.allowance = _OBJECTS_ON_LOTS // len(lots)
        _develop(canvas, lot, params, job.rng.derive("lot", number))
    job.stage("buildings", canvas.level)
    canvas.allowance = MAX_OBJECTS - len(canvas.level.objects)
    paving.light_main_street(canvas, network.main, crossings)
    paving.park_cars(canvas, network, job.rng.derive("cars"))
    outskirts.strew_beach(canvas, town, job.rng.derive("beach"))
    greenery.lay_beach_paths(canvas, network.streets)
    greenery.scatter_dirt(canvas, job.rng.derive("dirt"))
    greenery.scatter_foliage(canvas, params.foliage, job.rng.derive("foliage"))
    add_people(canvas.level, crossings, params, job.rng.derive("people"))
    _try_interior(canvas.level, params, job)
    return canvas.level


def _check_walls_and_doors(params: CityParams, job: Job) -> None:
    if params.door_width > MAX_DOOR_WIDTH:
        raise ParameterError(
            f"'door_width' is {params.door_width}, but a town's limit is {MAX_DOOR_WIDTH}."
        )
    if params.wall_height > MAX_WALL_HEIGHT:
        job.warn(
            f"'wall_height' is {params.wall_height}, which holds indoors. Seen from outside, the "
            f"lowest buildings have {MAX_WALL_HEIGHT} rows."
        )
    if params.door_width + 2 * params.wall_width > NARROWEST_HOME:
        job.warn(
            f"'wall_width' is {params.wall_width}, which holds indoors. Seen from outside, the "
            "walls beside a building's door may be narrower."
        )


def _divide_town(town: Rect, params: CityParams, job: Job) -> tuple[StreetNetwork, list[Lot]]:
    """Where the side streets fall decides how many special buildings fit, so it tries a few."""
    faults = []
    for rng in job.attempts(_MAX_ATTEMPTS):
        network = StreetNetwork(town, params, rng)
        try:
            return network, divide_into_lots(network, params, rng)
        except GenerationError as fault:
            faults.append(fault)
    raise faults[0]


def _develop(canvas: Canvas, lot: Lot, params: CityParams, rng: Rng) -> None:
    if lot.kind in ("park", "green"):
        greenery.lay_park(canvas, lot, rng)
        return
    footprint = draw_footprint(lot, params.door_width, params.wall_width, rng)
    buildings.raise_building(canvas, lot, footprint, params, rng)
    gate = yards.lay_yard(canvas, lot, footprint, rng)
    buildings.trim_building(canvas, lot.kind, footprint, rng)
    yards.plant_garden(canvas, lot, footprint, gate, rng)


def _try_interior(level: Level, params: CityParams, job: Job) -> None:
    """So that a wrong recipe is named now, and not when the player opens a door."""
    if params.interior == "house" or not level.buildings:
        return
    job.possible.objects.update(params.omit, params.decor)  # the interior checks these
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
