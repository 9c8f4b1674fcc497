"""A dungeon: prefab rooms and corridors, grown from a spawn room to an exact count."""

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated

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
from levelmill.layouts.prefabs.params import PieceParams
from levelmill.layouts.prefabs.start_and_exit import Ends
from levelmill.model import limits
from levelmill.model.errors import GenerationError
from levelmill.model.generator import Job, about, layout
from levelmill.model.level import Level
from levelmill.model.rng import Rng

_MIN_FOR_BUILTIN_REQUIREMENTS = 5
# Small levels are the tight ones, and cheap to try again.
_ROOMS_IN_ALL_ATTEMPTS = 3000
_MIN_ATTEMPTS, _MAX_ATTEMPTS = 4, 120
_GATED_ATTEMPTS = 12


class DungeonParams(PieceParams):
    rooms: Annotated[int, about("Rooms and corridors, exactly. End caps don't count.", 1)] = 20
    loops: Annotated[bool, about("Whether connectors that happen to meet become doors.")] = True


@layout(version=1, gives=["rooms", "doors"])
def dungeon(params: DungeonParams, job: Job) -> Level:
    """Painted rooms and corridors, joined door to door."""
    limits.ROOMS.check(params.rooms, "The parameter 'rooms'")
    job.possible.other_room_counts = False
    library = checked_library(params.piece_set(job), job)
    if params.pieces is None and params.rooms < _MIN_FOR_BUILTIN_REQUIREMENTS:
        library = _with_what_fits(library, params.rooms, job)
    assembly = grow_dungeon(library, params.rooms, job, loops=params.loops)
    return paint_level(assembly, assembly.bounds, Ends(exit=exit_room(assembly)))


def grow_dungeon(
    library: PrefabLibrary, rooms: int, job: Job, *, loops: bool = True
) -> PartialAssembly:
    _check_count(library, rooms)
    attempts = min(max(_ROOMS_IN_ALL_ATTEMPTS // rooms, _MIN_ATTEMPTS), _MAX_ATTEMPTS)
    failed: list[PartialAssembly] = []
    for growth, rng in _searches(library, rooms, job, attempts, loops):
        if growth.run():
            if loops:
                join_neighbours(growth.assembly)
            add_caps(growth.assembly, rng.derive("caps"))
            if not growth.assembly.unmet():
                return growth.assembly
        failed = [max([*failed, growth.assembly], key=_progress)]
    placed = sum(room.prefab not in library.caps for room in failed[0].rooms)
    problem = f"In {attempts} attempts, the best dungeon reached {placed} of {rooms} rooms."
    raise GenerationError(with_faults(explain(failed[0], problem, library.rooms), library))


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
