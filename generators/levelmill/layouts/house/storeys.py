"""A house of several storeys. They share the outline, the hall and the corridors."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from levelmill.content.rooms import RoomKind
from levelmill.layouts.algorithms.bsp import split
from levelmill.layouts.house.builder import outer_gap
from levelmill.layouts.house.circulation import plan_circulation
from levelmill.layouts.house.corridors import Planner
from levelmill.layouts.house.doors import add_extra_doors, wall_between
from levelmill.layouts.house.floor_plan import FloorPlan, FloorPlanError
from levelmill.layouts.house.outline import Outline, draw_smaller_outline
from levelmill.layouts.house.params import HouseParams
from levelmill.layouts.house.storey_kinds import kinds_on
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job
from levelmill.model.geometry import DIRECTIONS, OPPOSITE, Direction, Rect
from levelmill.model.rng import Rng
from levelmill.model.storeys import NO_FLIGHT_FITS, StairShape, Stairway, stair_shapes

_ATTEMPTS, _TRIES_AN_OUTLINE = 60, 6
_HOUSES_COMPARED, _FAILURES_BEFORE_MIXING = 6, 8
_ROOMS_TRIED = 500
_FEW_ROOMS = 3  # what so small a storey must have, such as a kitchen, no storey should lack
_SCALES = (1.0, 0.85, 1.15, 1.3, 0.7, 0.5)  # each storey tries these


class House(NamedTuple):
    outline: Outline
    floor_plans: dict[int, FloorPlan]  # by storey
    stairways: dict[int, Stairway]  # by the storey at their foot

    @property
    def faults(self) -> int:
        return sum(each.faults for each in self.floor_plans.values())


def plan_storeys(table: Sequence[RoomKind], params: HouseParams, job: Job) -> House:
    faults: list[FloorPlanError] = []
    shapes = stair_shapes(params.stairway, params.flight_length, params.door_width)
    for shape in shapes:
        houses: list[House] = []
        for house in _houses(shape, table, params, job.rng.derive("storeys"), faults):
            houses.append(house)
            rooms = sum(len(each.floors) for each in house.floor_plans.values())
            is_enough = len(houses) == _HOUSES_COMPARED or len(houses) * rooms > _ROOMS_TRIED
            if not house.faults or is_enough:
                break
        if houses:
            if shape != shapes[0]:
                job.warn(NO_FLIGHT_FITS.format(kind=params.stairway))
            return min(houses, key=lambda each: each.faults)
    if not faults:
        raise GenerationError(
            "The house has no space for a hall with stairs, and rooms beside it. Raise 'width' "
            "and 'height', or lower 'yard'." + params.fitting_advice
        )
    closest = max(faults, key=lambda fault: (fault.stage, fault.share))
    raise GenerationError(closest.message + params.fitting_advice)


def _houses(
    shape: StairShape,
    table: Sequence[RoomKind],
    params: HouseParams,
    parent: Rng,
    faults: list[FloorPlanError],
) -> Iterator[House]:
    """If a table has too few kinds to keep each on its storeys, later tries mix them."""
    lanes = min(len(params.all_storeys) - 1, 2)
    hall_width = max(lanes * shape.width + params.way_width, params.min_side)
    failures = 0
    for attempt in range(_ATTEMPTS):
        rng = parent.derive(attempt)
        outline = draw_smaller_outline(
            params, parent.derive("outline", attempt // _TRIES_AN_OUTLINE)
        )
        planner = Planner(outline, params, rng, hall_width)
        if not planner.lay_ways(table):
            continue
        if not (stairways := _stairways(planner.division.ways, shape, outline, params, rng)):
            continue
        plans, used = dict[int, FloorPlan](), Counter[str]()
        try:
            for storey in sorted(params.all_storeys, key=lambda each: (each < 0, each)):
                kinds = kinds_on(storey, table, used, params, failures >= _FAILURES_BEFORE_MIXING)
                stairs = [
                    stairways[foot].rect for foot in (storey - 1, storey) if foot in stairways
                ]
                plans[storey] = _best_plan(planner, kinds, stairs, params, rng.derive(storey))
                used.update(kind.kind for kind in plans[storey].kinds)
        except FloorPlanError as fault:
            faults.append(FloorPlanError(fault.stage, f"Storey {storey}: {fault}"))
            if (failures := failures + 1) == 2 * _FAILURES_BEFORE_MIXING:
                return
        else:
            yield House(outline, plans, stairways)


def _best_plan(
    planner: Planner, table: Sequence[RoomKind], stairs: list[Rect], params: HouseParams, rng: Rng
) -> FloorPlan:
    plans, faults = [], []
    for attempt, scale in enumerate(_SCALES):
        own = rng.derive(attempt)
        try:
            division = planner.sliced(table, scale, own)
            plan = plan_circulation(division, planner.outline, table, params, own, stairs)
            add_extra_doors(plan, params.extra_doors, own)
        except FloorPlanError as fault:
            faults.append(fault)
            continue
        plan.faults += _oddities(plan, table, params)
        plans.append(plan)
        if not plan.faults:
            break
    if not plans:
        raise max(faults, key=lambda fault: fault.stage)
    return max(plans, key=lambda each: (-each.faults, each.score))


def _oddities(plan: FloorPlan, table: Sequence[RoomKind], params: HouseParams) -> int:
    """Slivers, rows of storerooms and a missing kitchen, which come of having few kinds."""
    rooms = list(zip(plan.kinds, plan.floors, strict=True))[plan.ways :]
    commonest = max(table, key=lambda kind: kind.weight)
    spare = Counter(kind.kind for kind, _ in rooms if not kind.least_count and kind != commonest)
    slivers = (max(f[2:]) > (params.most_aspect + 0.5) * min(f[2:]) for _, f in rooms)
    vital = {kind.kind for kind in table if kind.least_count and kind.required_from <= _FEW_ROOMS}
    lacking = vital.difference(kind.kind for kind in plan.kinds)
    return spare.total() - len(spare) + 2 * sum(slivers) + 8 * len(lacking)


def _stairways(
    ways: list[Rect], shape: StairShape, outline: Outline, params: HouseParams, rng: Rng
) -> dict[int, Stairway]:
    """Along the hall's two long walls in turn, so that each begins near where the last ends."""
    hall, front = ways[0], params.door_side
    is_upright = hall.height >= hall.width
    length, width = (hall.height, hall.width) if is_upright else (hall.width, hall.height)
    feet = params.all_storeys[:-1]
    if width < min(len(feet), 2) * shape.width + params.way_width:
        return {}
    ends: tuple[Direction, Direction] = ("north", "south") if is_upright else ("west", "east")
    foot = front if front in ends else rng.choice(ends)
    pairs = (pair for way in ways[1:] for pair in ((hall, way), (way, hall)))
    openings = [wall for pair in pairs if (wall := wall_between(*pair, params, params.way_width))]
    openings.append(outer_gap(hall, front, outline, params.door_width))
    lanes = rng.shuffled([0, width - shape.width])
    # Two or three cells from the foot's end, or as near to that as the openings allow.
    wanted = rng.between(2, 3)
    starts = range(shape.width, length - shape.length - shape.width + 1)  # square landings
    for steps in sorted(starts, key=lambda each: abs(each - wanted)):
        at = steps if foot == ends[0] else length - shape.length - steps
        across = split(hall, at, shape.length, upright=not is_upright)[1]
        for order in (lanes, lanes[::-1]):
            rects = [split(across, lane, shape.width, upright=is_upright)[1] for lane in order]
            found = {
                each: Stairway(shape.kind, rects[each % 2], OPPOSITE[foot] if each % 2 else foot)
                for each in feet
            }
            around = (each.rect.beside(side) for each in found.values() for side in DIRECTIONS)
            if not any(cells.overlaps(wall) for cells in around for wall in openings):
                return found
    return {}
