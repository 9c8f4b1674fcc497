"""A dungeon: prefab rooms and corridors, grown from a spawn room to an exact count."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Annotated, TypeVar

import msgspec

from levelmill.content.table.columns import name_of
from levelmill.layouts.mission import GOAL, START
from levelmill.layouts.prefabs.assembly import PartialAssembly
from levelmill.layouts.prefabs.errors import explain
from levelmill.layouts.prefabs.feasibility import (
    checked_library,
    max_rooms,
    min_rooms,
    with_faults,
    without_min_counts,
)
from levelmill.layouts.prefabs.finishing import add_caps, join_neighbours
from levelmill.layouts.prefabs.gated_growth import GatedGrowth, exit_room
from levelmill.layouts.prefabs.growth import GrowthSearch
from levelmill.layouts.prefabs.library import PrefabLibrary
from levelmill.layouts.prefabs.painting import paint_level
from levelmill.layouts.prefabs.params import words_of
from levelmill.layouts.prefabs.route import RouteSearch
from levelmill.layouts.prefabs.route_params import RouteParams
from levelmill.layouts.prefabs.route_spec import RouteSpec
from levelmill.layouts.prefabs.sides import move_ends_to_doors
from levelmill.layouts.prefabs.start_and_exit import Ends
from levelmill.layouts.prefabs.storeys import (
    Grown,
    Stack,
    deal_unique_rooms,
    stack_storeys,
    without_rooms,
)
from levelmill.model import limits
from levelmill.model.errors import GenerationError, ParameterError
from levelmill.model.generator import Job, about, layout
from levelmill.model.geometry import Rect
from levelmill.model.level import Level
from levelmill.model.pieces import BOSS, PieceSet
from levelmill.model.rng import Rng
from levelmill.model.storeys import FLIGHT, FlightLength, StairKind, Storey, Storeys, stair_shapes

_MIN_FOR_BUILTIN_REQUIREMENTS = {"modular": 5, "crypt": 7}
# Small levels are the tight ones, and cheap to try again.
_ROOMS_IN_ALL_ATTEMPTS = 3000
_MIN_ATTEMPTS, _MAX_ATTEMPTS = 4, 120
_GATED_ATTEMPTS = 12
_MIN_ROUTE_ATTEMPTS = 36  # past those in which a route's lesser wishes give way
_NATURAL = "organic"  # the tag of rooms between which no door hangs

S = TypeVar("S", bound=GrowthSearch)


class DungeonParams(RouteParams):
    rooms: Annotated[int, about("Rooms and corridors, exactly. End caps don't count.", 1)] = 20
    loops: Annotated[bool, about("Whether connectors that happen to meet become doors.")] = True
    end_caps: Annotated[
        Annotated[int, msgspec.Meta(ge=0)] | None,
        about("The most end caps; by default, one wherever it fits."),
    ] = None
    storeys: Storeys = 1
    storey: Storey = 0
    descends: Annotated[bool, about("Whether each storey lies below the one before.")] = False
    stairway: StairKind = "flight"
    flight_length: FlightLength = 4


@layout(version=1, gives=["rooms", "doors"])
def dungeon(params: DungeonParams, job: Job) -> Level:
    """Painted rooms and corridors, joined door to door."""
    limits.ROOMS.check(params.rooms, "The parameter 'rooms'")
    job.possible.other_room_counts = False
    rules = params.piece_set(job)
    if params.storeys > 1:
        return job.once(lambda: _stacked(rules, params, job)).paint(params.storey)
    bounds, paint = _grown(_library(rules, params, job), params, job)
    return paint(bounds)


def _library(rules: PieceSet, params: DungeonParams, job: Job) -> PrefabLibrary:
    library = checked_library(rules, job)
    if params.pieces is None and params.rooms < _MIN_FOR_BUILTIN_REQUIREMENTS[params.room_set]:
        return _with_what_fits(library, params.rooms, job)
    return library


def _grown(library: PrefabLibrary, params: DungeonParams, job: Job) -> Grown:
    if spec := params.route_spec(library, job):
        return _routed(library, spec, params, job)
    assembly = grow_dungeon(library, params.rooms, job, loops=params.loops, caps=params.end_caps)
    return Grown(
        assembly.bounds, partial(paint_level, assembly, ends=Ends(exit=exit_room(assembly)))
    )


def _stacked(rules: PieceSet, params: DungeonParams, job: Job) -> Stack:
    if not rules.movement.walks:
        raise ParameterError(
            f"'storeys' needs top-down rooms, but those of {rules.name} are seen from the side."
        )
    params.route_spec(checked_library(rules, job), replace(job, warnings=[]))  # for its errors
    finale = {*map(name_of, [*params.exit_behind, params.exit_in])}
    dealt = deal_unique_rooms(rules, params.storeys, finale, job.rng.derive("unique rooms"))

    def grow(storey: int, rng: Rng) -> Grown:
        elsewhere = frozenset(name for name, its in dealt.items() if its != storey)
        own_rules, own_job = without_rooms(rules, elsewhere), replace(job, rng=rng)
        own = _on_storey(params, storey, own_rules)
        try:
            return _grown(_library(own_rules, own, own_job), own, own_job)
        except GenerationError as error:
            raise error.within(f"storey {storey}") from None

    shapes = stair_shapes(params.stairway, params.flight_length, params.door_width)
    if shapes[0].kind == FLIGHT and any(each.scene and each.scene.in_3d for each in rules.pieces):
        shapes = shapes[1:]  # no well can be cut into a 3D room's own floor
    return stack_storeys(grow, params.storeys, shapes, params.descends, job)


def _on_storey(params: DungeonParams, storey: int, rules: PieceSet) -> DungeonParams:
    """What is asked of the start holds on the first storey, and of the exit on the last."""
    is_first, is_last = storey == 0, storey == params.storeys - 1
    words = {word for piece in rules.pieces for word in words_of(piece)}
    outer_doors = {"start"} if is_first else {"exit"} if is_last else set()
    outer_doors &= {"start", "exit"} if params.outer_door == "both" else {params.outer_door}
    return msgspec.structs.replace(
        params,
        on_route=tuple(name for name in params.on_route if name_of(name) in words),
        off_route=tuple(name for name in params.off_route if name_of(name) in words),
        start_side=params.start_side if is_first else "any",
        exit_side=params.exit_side if is_last else "any",
        exit_in=params.exit_in if is_last else "",
        exit_behind=params.exit_behind if is_last else (),
        outer_door=min(outer_doors, default="none"),
    )


def grow_dungeon(
    library: PrefabLibrary, rooms: int, job: Job, *, loops: bool = True, caps: int | None = None
) -> PartialAssembly:
    _check_count(library, rooms)
    attempts = _attempts(rooms)
    searches = _searches(library, rooms, job, attempts, loops)
    return _first_success(searches, rooms, attempts, loops, caps).assembly


def _routed(library: PrefabLibrary, spec: RouteSpec, params: DungeonParams, job: Job) -> Grown:
    rooms, attempts = params.rooms, max(_attempts(params.rooms), _MIN_ROUTE_ATTEMPTS)
    _check_count(library, rooms)
    searches = (
        (RouteSearch(library, rooms, rng, spec, attempt, tidy=attempt < attempts * 3 // 4), rng)
        for attempt, rng in enumerate(job.attempts(attempts))
    )
    search = _first_success(searches, rooms, attempts, params.loops, params.end_caps)
    if search.open_cycles:
        job.warn(
            f"{search.open_cycles} of the {len(search.plan.cycles)} cycles did not close. Give the "
            "pieces more connectors, or let them turn, or lower 'cycles'."
        )
    return Grown(search.assembly.bounds, partial(_paint_route, search, spec))


def _paint_route(search: RouteSearch, spec: RouteSpec, frame: Rect) -> Level:
    last = search.route[-1].id
    level = paint_level(search.assembly, frame, Ends(exit=last))
    # As in a plan, the names also tell the steps to leave the exit where it is.
    level.rooms[last].name, level.rooms[0].name = GOAL, START
    for stop, room in zip(search.plan.stops, search.route, strict=True):
        if stop and stop.is_stand_in and stop.name == BOSS:
            level.rooms[room.id].kind = BOSS
    natural = {room.id for room in level.rooms if _NATURAL in room.tags}
    for door in level.doors:
        door.kind = "archway" if natural.issuperset(door.rooms) else door.kind
    move_ends_to_doors(level, *spec.outer_doors)
    return level


def _attempts(rooms: int) -> int:
    return min(max(_ROOMS_IN_ALL_ATTEMPTS // rooms, _MIN_ATTEMPTS), _MAX_ATTEMPTS)


def _first_success(
    searches: Iterator[tuple[S, Rng]], rooms: int, attempts: int, loops: bool, caps: int | None
) -> S:
    failed: list[S] = []
    for growth, rng in searches:
        if growth.run():
            if loops:
                join_neighbours(growth.assembly, growth.may_join)
            add_caps(growth.assembly, rng.derive("caps"), caps)
            if not growth.assembly.unmet():
                return growth
        failed = [max([*failed, growth], key=lambda each: _progress(each.assembly))]
    best, library = failed[0].assembly, failed[0].assembly.library
    placed = sum(room.prefab not in library.caps for room in best.rooms)
    problem = f"In {attempts} attempts, the best dungeon reached {placed} of {rooms} rooms."
    problem = f"{problem} {failed[0].fault}".rstrip()
    raise GenerationError(with_faults(explain(best, problem, library.rooms), library))


def _searches(
    library: PrefabLibrary, rooms: int, job: Job, attempts: int, loops: bool
) -> Iterator[tuple[GrowthSearch, Rng]]:
    """The last quarter of the attempts let corridors end in nothing, rather than fail.

    Where no dungeon has places for the locks, an ordinary one lets their step name the cause.
    """
    if (locks := job.one_sided_locks) and locks.chain + locks.treasure < rooms:
        for attempt in range(min(attempts, _GATED_ATTEMPTS)):
            rng = job.rng.derive("gated", attempt)
            yield GatedGrowth(library, rooms, rng, locks, loops=loops, tidy=True), rng
    for attempt, rng in enumerate(job.attempts(attempts)):
        yield GrowthSearch(library, rooms, rng, loops=loops, tidy=attempt < attempts * 3 // 4), rng


def _with_what_fits(library: PrefabLibrary, rooms: int, job: Job) -> PrefabLibrary:
    """Keeps as many of the built-in set's requirements as a tiny dungeon can: two at most."""
    required = library.rules.required
    choices = (kept for count in (2, 1) for kept in combinations(required, count))
    kept = next((k for k in choices if min_rooms(without_min_counts(library, k))[0] <= rooms), ())
    if dropped := ", ".join(each.tag for each in required if each not in kept):
        job.warn(f"'rooms' is {rooms}, too few for all required rooms. May be missing: {dropped}.")
    return without_min_counts(library, kept)


def _progress(assembly: PartialAssembly) -> tuple[int, int]:
    return len(assembly.rooms), -len(assembly.unmet())


def _check_count(library: PrefabLibrary, rooms: int) -> None:
    minimum, why = min_rooms(library)
    if rooms < minimum:
        raise GenerationError(
            f"'rooms' is {rooms}, but the set {library.rules.name} takes at least {minimum}: {why}."
        )
    maximum, why = max_rooms(library)
    if rooms > maximum:
        problem = (
            f"'rooms' is {rooms}, but the set {library.rules.name} gives at most {maximum}: {why}."
        )
        raise GenerationError(with_faults(problem, library))
