"""A house: rooms along corridors, or by binary space partition with a door in every cut."""

from collections.abc import Sequence
from contextlib import suppress

from levelmill.content.households import choose_household, kinds_of_household
from levelmill.content.rooms import CELLAR_PASSAGE, RoomKind, kinds_in, read_room_kinds
from levelmill.content.table.columns import name_of
from levelmill.layouts.house import builder
from levelmill.layouts.house.circulation import plan_circulation
from levelmill.layouts.house.corridors import divide_along_corridors
from levelmill.layouts.house.doors import add_extra_doors, connect_rooms
from levelmill.layouts.house.floor_plan import FloorPlan, FloorPlanError
from levelmill.layouts.house.kinds import choose_kinds
from levelmill.layouts.house.outline import Outline, draw_outline
from levelmill.layouts.house.params import THEMES, HouseParams
from levelmill.layouts.house.rooms import check_required_rooms_fit, divide_into_rooms
from levelmill.layouts.house.storey_kinds import above_ground
from levelmill.layouts.house.storeys import House, plan_storeys
from levelmill.model import limits
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job, layout
from levelmill.model.level import Level
from levelmill.model.storeys import KEY_STOREY, mark_storey

__all__ = ["HouseParams", "house"]

_MAX_ATTEMPTS = 300
_MAX_ROOMS_TRIED = 15_000  # over all attempts, so that a hopeless mansion is refused soon
_COMPACT_ATTEMPTS = 30
_MIN_GOOD_ROOMS = 4  # a plan with fewer has no space for both a bed and a kitchen
_PLANS_COMPARED = 4
_ROOMS_COMPARED = 30  # a larger house evens out by itself
# When the table's usual sizes give no plan, smaller and larger rooms are tried.
_SCALES = (1.0, 1.0, 1.0, 1.0, 0.85, 1.2, 1.0, 0.7, 1.5, 2.0)
_CORRIDOR_ATTEMPTS = 60
_TRIES_AN_OUTLINE = 10
_CORRIDOR_ROOMS_TRIED = 400
_CORRIDOR_SCALES = (0.9, 0.8, 1.0, 0.7)


@layout(version=1, gives=["rooms", "doors"])
def house(params: HouseParams, job: Job) -> Level:
    """Rooms that share walls, each with a purpose, behind one front door."""
    limits.check_size(params.width, params.height)
    level = Level(params.width, params.height)
    theme = job.rng.derive("theme").choice(THEMES) if params.theme == "any" else params.theme
    outline = draw_outline(params, job.rng.derive("outline"))
    table = read_room_kinds(params.rooms_table)
    job.possible.ids |= table.ids
    kinds = kinds_in(params.building, table)
    if household := choose_household(params.household, kinds, job.rng.derive("household")):
        level.data["household"], kinds = household, kinds_of_household(household, kinds)
    if len(params.all_storeys) > 1:
        _build_storey(level, job.once(lambda: plan_storeys(kinds, params, job)), theme, params, job)
    else:
        kinds = above_ground(kinds)
        check_required_rooms_fit(outline.wings, kinds)
        floor_plan = _best_with_corridors(outline, kinds, params, job) if params.corridors else None
        floor_plan = floor_plan or _best_floor_plan(outline, kinds, params, job)
        outline = outline.around(floor_plan.floors) if floor_plan.ways else outline
        _build_ground_floor(level, floor_plan, outline, theme, params, job)
    level.data.update(theme=theme, building=name_of(params.building))
    if params.rooms_table:  # so that later tables may name a kind that this seed lacks
        level.data["room_kinds"] = [kind.kind for kind in table]
    return level


def _build_ground_floor(
    level: Level, floor_plan: FloorPlan, outline: Outline, theme: str, params: HouseParams, job: Job
) -> None:
    if params.yard:
        builder.lay_yard(level, outline)
    builder.lay_floors(level, floor_plan, outline, job.rng.derive("floors"))
    job.stage("floors", level)
    builder.raise_walls(level, floor_plan, outline, theme)
    job.stage("walls", level)
    builder.hang_front_door(level, floor_plan, outline, params)
    builder.hang_inner_doors(level, floor_plan, params.door_width, job.rng.derive("doors"))
    if job.rng.derive("back door").chance(params.back_door):
        builder.hang_back_door(level, floor_plan, outline, params)
    if params.yard:
        builder.hang_gates(level, floor_plan, outline, params)


def _build_storey(level: Level, plan: House, theme: str, params: HouseParams, job: Job) -> None:
    storey, rng = params.storey, job.rng.derive("storey", params.storey)
    floor_plan, outline = plan.floor_plans[storey], plan.outline
    if storey:
        builder.lay_floors(level, floor_plan, outline, rng.derive("floors"))
        job.stage("floors", level)
        builder.raise_walls(level, floor_plan, outline, "stone" if storey < 0 else theme)
        job.stage("walls", level)
        builder.hang_inner_doors(level, floor_plan, params.door_width, rng, shuts_hall=storey < 0)
    else:
        _build_ground_floor(level, floor_plan, outline, theme, params, job)
    if storey < 0:
        for room in level.rooms[: floor_plan.ways]:
            room.kind = CELLAR_PASSAGE
        if rng.derive("lock").chance(params.locked_cellar):
            for door in (door for door in level.doors if floor_plan.entrance in door.rooms):
                door.data[KEY_STOREY] = params.storeys - 1
    for foot, stairway in plan.stairways.items():
        if storey in (foot, foot + 1):
            stairway.add_to(level, foot + (storey == foot), is_lower=storey == foot)
    mark_storey(level, storey, params.all_storeys, storey, 0)


def _best_with_corridors(
    outline: Outline, table: Sequence[RoomKind], params: HouseParams, job: Job
) -> FloorPlan | None:
    """None for a house that is too small for a corridor, which is then simply cut into rooms."""
    floor_plans: list[FloorPlan] = []
    rooms_tried = 0
    for attempt in range(_CORRIDOR_ATTEMPTS):
        rng, scale = (
            job.rng.derive("corridors", attempt),
            _CORRIDOR_SCALES[attempt % len(_CORRIDOR_SCALES)],
        )
        if params.shape == "any" and attempt and attempt % _TRIES_AN_OUTLINE == 0:
            outline = draw_outline(params, rng)  # some suit no plan
        if not (division := divide_along_corridors(outline, table, params, scale, rng)):
            continue
        rooms_tried += len(division.rooms)
        with suppress(FloorPlanError):
            floor_plan = plan_circulation(division, outline, table, params, rng)
            add_extra_doors(floor_plan, params.extra_doors, rng)
            floor_plans.append(floor_plan)
        if floor_plans and (not floor_plans[-1].faults or rooms_tried > _CORRIDOR_ROOMS_TRIED):
            break
    return max(floor_plans, key=lambda each: (-each.faults, each.score), default=None)


def _best_floor_plan(
    outline: Outline, table: Sequence[RoomKind], params: HouseParams, job: Job
) -> FloorPlan:
    """Generates a few floor plans that keep every rule, and takes the best scored."""
    floor_plans: list[FloorPlan] = []
    faults: list[FloorPlanError] = []
    rooms_tried = 0
    for attempt, rng in enumerate(job.attempts(_MAX_ATTEMPTS)):
        scale = _SCALES[attempt % len(_SCALES)]
        compact = attempt < _COMPACT_ATTEMPTS
        partition = divide_into_rooms(outline.wings, table, params, scale, compact, rng)
        rooms_tried += len(partition.leaves)
        try:
            floor_plan = connect_rooms(partition, outline, table, params, rng)
            choose_kinds(floor_plan, table, rng)
            add_extra_doors(floor_plan, params.extra_doors, rng)
            floor_plans.append(floor_plan)
        except FloorPlanError as fault:
            faults.append(fault)
        has_enough = len(floor_plans) >= _PLANS_COMPARED or (
            floor_plans and rooms_tried >= _ROOMS_COMPARED
        )
        if has_enough or rooms_tried > _MAX_ROOMS_TRIED:
            break
    if not floor_plans:
        closest = max(faults, key=lambda fault: (fault.stage, fault.share))
        error = GenerationError(closest.message + params.fitting_advice)
        error.share = closest.share
        raise error
    return max(
        floor_plans,
        key=lambda floor_plan: (min(len(floor_plan.floors), _MIN_GOOD_ROOMS), floor_plan.score),
    )
