"""A house by binary space partition: every leaf is a room, and every cut has a door."""

from collections.abc import Sequence

from levelmill.content.rooms import RoomKind, kinds_in, read_room_kinds
from levelmill.content.table.columns import name_of
from levelmill.layouts.house import builder
from levelmill.layouts.house.doors import add_extra_doors, connect_rooms
from levelmill.layouts.house.floor_plan import Plan, PlanError
from levelmill.layouts.house.kinds import choose_kinds
from levelmill.layouts.house.outline import Outline, draw_outline
from levelmill.layouts.house.params import THEMES, HouseParams
from levelmill.layouts.house.rooms import check_required_rooms_fit, divide_into_rooms
from levelmill.model import limits
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job, layout
from levelmill.model.level import Level

__all__ = ["HouseParams", "house"]

_MOST_ATTEMPTS = 300
_MOST_ROOMS_TRIED = 15_000  # over all attempts, so that a hopeless mansion is refused soon
_SNUG_ATTEMPTS = 30
_HOMELY_ROOMS = 4  # a plan with fewer has no space for both a bed and a kitchen
_PLANS_COMPARED = 4
_ROOMS_COMPARED = 30  # a larger house evens out by itself
# When the table's usual sizes give no plan, smaller and larger rooms are tried.
_SCALES = (1.0, 1.0, 1.0, 1.0, 0.85, 1.2, 1.0, 0.7, 1.5, 2.0)


@layout(version=1, gives=["rooms", "doors"])
def house(params: HouseParams, job: Job) -> Level:
    """Rooms that share walls, each with a purpose, behind one front door."""
    limits.check_size(params.width, params.height)
    level = Level(params.width, params.height)
    theme = job.rng.derive("theme").choice(THEMES) if params.theme == "any" else params.theme
    outline = draw_outline(params, job.rng.derive("outline"))
    table = read_room_kinds(params.rooms_table)
    plan = _best_plan(outline, kinds_in(params.building, table), params, job)
    if params.yard:
        builder.lay_yard(level, outline)
    builder.lay_floors(level, plan, job.rng.derive("floors"))
    job.stage("floors", level)
    builder.raise_walls(level, plan, outline, theme)
    job.stage("walls", level)
    builder.hang_front_door(level, plan, params.door_side)
    builder.hang_inner_doors(level, plan, job.rng.derive("doors"))
    if params.yard:
        builder.hang_gates(level, plan, outline, params.door_side)
    level.data.update(theme=theme, building=name_of(params.building))
    if params.rooms_table:  # so that later tables may name a kind that this seed lacks
        level.data["room_kinds"] = [kind.kind for kind in table]
    return level


def _best_plan(outline: Outline, table: Sequence[RoomKind], params: HouseParams, job: Job) -> Plan:
    """Sketches a few plans that keep every rule, and takes the most homely."""
    check_required_rooms_fit(outline.wings, table)
    plans: list[Plan] = []
    faults: list[PlanError] = []
    rooms_tried = 0
    for attempt, rng in enumerate(job.attempts(_MOST_ATTEMPTS)):
        scale = _SCALES[attempt % len(_SCALES)]
        snug = attempt < _SNUG_ATTEMPTS
        partition = divide_into_rooms(outline.wings, table, params, scale, snug, rng)
        rooms_tried += len(partition.leaves)
        try:
            plan = connect_rooms(partition, outline, table, params.door_side, rng)
            choose_kinds(plan, table, rng)
            add_extra_doors(plan, params.extra_doors, rng)
            plans.append(plan)
        except PlanError as fault:
            faults.append(fault)
        has_enough = len(plans) >= _PLANS_COMPARED or (plans and rooms_tried >= _ROOMS_COMPARED)
        if has_enough or rooms_tried > _MOST_ROOMS_TRIED:
            break
    if not plans:
        closest = max(faults, key=lambda fault: (fault.stage, fault.share))
        error = GenerationError(closest.message)
        error.share = closest.share
        raise error
    return max(plans, key=lambda plan: (min(len(plan.floors), _HOMELY_ROOMS), plan.charm))
