"""A dungeon: painted rooms and corridors, grown from a spawn room to an exact count."""

from itertools import combinations
from typing import Annotated

from levelmill.layouts.prefabs.assembly import Plan
from levelmill.layouts.prefabs.errors import explain
from levelmill.layouts.prefabs.feasibility import (
    checked_kit,
    fewest_rooms,
    most_rooms,
    with_faults,
    without_least_counts,
)
from levelmill.layouts.prefabs.finishing import add_caps, join_neighbours
from levelmill.layouts.prefabs.growth import Growth
from levelmill.layouts.prefabs.library import Kit
from levelmill.layouts.prefabs.painting import bounds_of_plan, paint_level
from levelmill.layouts.prefabs.params import PieceParams
from levelmill.model import limits
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job, about, layout
from levelmill.model.level import Level

_FEWEST_FOR_BUILTIN_REQUIREMENTS = 5
# Small levels are the tight ones, and cheap to try again.
_ROOMS_IN_ALL_ATTEMPTS = 3000
_FEWEST_ATTEMPTS, _MOST_ATTEMPTS = 4, 120


class DungeonParams(PieceParams):
    rooms: Annotated[int, about("Rooms and corridors, exactly. End caps don't count.", 1)] = 20
    loops: Annotated[bool, about("Whether connectors that happen to meet become doors.")] = True


@layout(version=1, gives=["rooms", "doors"])
def dungeon(params: DungeonParams, job: Job) -> Level:
    """Painted rooms and corridors, joined door to door."""
    limits.ROOMS.check(params.rooms, "The parameter 'rooms'")
    job.possible.other_room_counts = False
    kit = checked_kit(params.piece_set(job), job)
    if params.pieces is None and params.rooms < _FEWEST_FOR_BUILTIN_REQUIREMENTS:
        kit = _with_what_fits(kit, params.rooms, job)
    plan = grow_dungeon(kit, params.rooms, job, loops=params.loops)
    return paint_level(plan, bounds_of_plan(plan))


def grow_dungeon(kit: Kit, rooms: int, job: Job, *, loops: bool = True) -> Plan:
    """The last quarter of the attempts let corridors end in nothing, rather than fail."""
    _check_count(kit, rooms)
    attempts = min(max(_ROOMS_IN_ALL_ATTEMPTS // rooms, _FEWEST_ATTEMPTS), _MOST_ATTEMPTS)
    failed: list[Plan] = []
    for attempt, rng in enumerate(job.attempts(attempts)):
        growth = Growth(kit, rooms, rng, loops=loops, tidy=attempt < attempts * 3 // 4)
        if growth.run():
            if loops:
                join_neighbours(growth.plan)
            add_caps(growth.plan, rng.derive("caps"))
            if not growth.plan.unmet():
                return growth.plan
        failed = [max([*failed, growth.plan], key=_progress)]
    placed = sum(room.part not in kit.caps for room in failed[0].rooms)
    problem = f"In {attempts} attempts, the best dungeon reached {placed} of {rooms} rooms."
    raise GenerationError(with_faults(explain(failed[0], problem, kit.rooms), kit))


def _with_what_fits(kit: Kit, rooms: int, job: Job) -> Kit:
    """Keeps as many of the built-in set's requirements as a tiny dungeon can: two at most."""
    required = kit.rules.required
    choices = (kept for count in (2, 1) for kept in combinations(required, count))
    kept = next((k for k in choices if fewest_rooms(without_least_counts(kit, k))[0] <= rooms), ())
    if dropped := ", ".join(each.tag for each in required if each not in kept):
        job.warn(f"'rooms' is {rooms}, too few for all required rooms. May be missing: {dropped}.")
    return without_least_counts(kit, kept)


def _progress(plan: Plan) -> tuple[int, int]:
    return len(plan.rooms), -len(plan.unmet())


def _check_count(kit: Kit, rooms: int) -> None:
    fewest, why = fewest_rooms(kit)
    if rooms < fewest:
        raise GenerationError(
            f"'rooms' is {rooms}, but the set {kit.rules.name} takes at least {fewest}: {why}."
        )
    most, why = most_rooms(kit)
    if rooms > most:
        problem = f"'rooms' is {rooms}, but the set {kit.rules.name} gives at most {most}: {why}."
        raise GenerationError(with_faults(problem, kit))
