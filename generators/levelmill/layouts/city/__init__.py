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

__all__ = [
    "MAX_DOOR_WIDTH",
    "MAX_WALL_HEIGHT",
    "NARROWEST_HOME",
    "CityParams",
    "ParameterError",
    "RecipeError",
    "city",
]

_MAX_ATTEMPTS = 12
_OBJECTS_ON_LOTS = MAX_OBJECTS * 4 // 5


@layout(version=1, gives=["doors", "buildings"])
def city(params: CityParams, job: Job) -> Level:
    """Streets, yards and buildings that can be entered, between forest and sea."""
    limits.check_size(params.width, params.height)
    buildings.check_walls_and_doors(params, job)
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
    buildings.try_interior(canvas.level, params, job)
    return canvas.level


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
    footprint = draw_footprint(
        lot.kind, lot.rect, lot.front, params.door_width, params.wall_width, rng
    )
    buildings.raise_building(
        canvas, lot.kind, footprint, buildings.address_of(lot), params, params.interior, rng
    )
    gate = yards.lay_yard(canvas, lot, footprint, rng)
    buildings.trim_building(canvas, lot.kind, footprint, rng)
    yards.plant_garden(canvas, lot, footprint, gate, rng)
