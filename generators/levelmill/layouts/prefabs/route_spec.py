"""What a designer asks of a dungeon's route, and the share of the rooms that each part gets."""

from dataclasses import dataclass
from math import isqrt
from typing import NamedTuple

from levelmill.layouts.prefabs.library import Prefab, PrefabLibrary
from levelmill.model.errors import GenerationError
from levelmill.model.geometry import Direction
from levelmill.model.pieces import SECRET
from levelmill.model.rng import Rng

EXIT_TAG = "exit"  # of the pieces that are drawn to hold the exit
_SHORTEST_ARM, _LONGEST_ARM = 3, 7


class Stop(NamedTuple):
    """A room that the designer named, and the prefabs that can be it."""

    name: str
    prefabs: tuple[Prefab, ...]
    is_stand_in: bool = False  # the set has no such room, so these also serve as ordinary ones

    @property
    def min_depth(self) -> int:
        return min(prefab.min_depth for prefab in self.prefabs)

    @property
    def max_depth(self) -> int:
        return max(prefab.max_depth for prefab in self.prefabs)

    def passable(self) -> "Stop":
        return self._replace(prefabs=tuple(each for each in self.prefabs if each.door_count > 1))


@dataclass(frozen=True)
class RouteSpec:
    cycles: int
    finale: tuple[Stop, ...]  # the last rooms of the route, door to door
    ends_in_finale: bool  # otherwise one more room holds the exit, if there is one to spare
    on_route: tuple[Stop, ...]
    off_route: tuple[Stop, ...]
    start_side: Direction | None
    exit_side: Direction | None
    outer_doors: tuple[bool, bool]  # at the start, and at the exit
    variety: bool
    themes: tuple[str, ...]
    lock_side: Direction | None  # from which the game's locked doors are used


class Cycle(NamedTuple):
    """A way around, between two rooms of the route. They are given by their index on it."""

    fork: int
    join: int
    rooms: int


class RoutePlan(NamedTuple):
    stops: list[Stop | None]  # for each room of the route; None where any will do
    finale: int  # the index of the first room that has no side door
    cycles: list[Cycle]


def plan_route(
    library: PrefabLibrary, spec: RouteSpec, rooms: int, rng: Rng, *, is_row: bool
) -> RoutePlan:
    """What is left over goes to the side rooms, unless it is a row."""
    finale, on_route = list(spec.finale), list(spec.on_route)
    unnamed = _unnamed_required(library, [*finale, *on_route, *spec.off_route])
    free = rooms - 1 - len(finale) - len(on_route) - len(spec.off_route) - len(unnamed)
    min_before = max([0, *(stop.min_depth - 1 - index for index, stop in enumerate(finale))])
    min_before = max([min_before, *(stop.min_depth for stop in on_route)])
    for stop in (each.passable() for each in unnamed if each.name != SECRET):
        is_needed = free < min_before - len(on_route)
        if stop.prefabs and stop.min_depth <= 2 and (rng.chance(0.5) or is_needed):
            on_route.append(stop)
    plain = max(min_before - len(on_route), 0)
    free -= plain
    if free < 0:
        raise GenerationError(
            f"'rooms' is {rooms}, but the rooms that the set and the route ask for take at least "
            f"{rooms - free}. Raise it, or name fewer rooms."
        ).final()
    if not spec.ends_in_finale and free > (2 if finale else 0):
        finale.append(_exit_room(library, spec))
        free -= 1

    def lacks(cycles: int) -> int:
        """Each takes two rooms of the route, of which the start can be one."""
        return max(2 * cycles - 1 - plain - len(on_route), 0)

    count = min(spec.cycles, free // _SHORTEST_ARM)
    while count and _SHORTEST_ARM * count + lacks(count) > free:
        count -= 1
    free, plain = free - _SHORTEST_ARM * count - lacks(count), plain + lacks(count)
    arms = [_SHORTEST_ARM] * count
    longest = 2 * isqrt(rooms) + 3 * count
    for _ in range(free):
        part = rng.below(3)
        if part == 0 and count and arms[index := rng.below(count)] < _LONGEST_ARM:
            arms[index] += 1
        elif is_row or (part == 1 and plain < longest):
            plain += 1
    before = _in_order(on_route, 1 + plain + len(on_route), rng)
    return RoutePlan([*before, *finale], len(before), _cycles(arms, len(before), rng))


def _unnamed_required(library: PrefabLibrary, named: list[Stop]) -> list[Stop]:
    """A stop for each room that the set requires, and that no named room is."""
    stops: list[Stop] = []
    for quota in library.required:
        own = set(quota.prefabs)
        met = sum(own.issuperset(stop.prefabs) for stop in (*named, *stops))
        met += own.issuperset(library.spawns)
        prefabs = tuple(prefab for prefab in quota.prefabs if prefab in library.rooms)
        stops += [Stop(quota.name.strip("'"), prefabs)] * (quota.min_count - met if prefabs else 0)
    return stops


def _exit_room(library: PrefabLibrary, spec: RouteSpec) -> Stop:
    stops = (*spec.finale, *spec.on_route, *spec.off_route)
    named = {prefab for stop in stops if not stop.is_stand_in for prefab in stop.prefabs}
    halls = [prefab for prefab in library.halls if prefab not in named] or library.rooms
    plain = [each for each in halls if each.piece.weight and each.piece.kind != SECRET] or halls
    prefabs = (
        [prefab for prefab in halls if EXIT_TAG in prefab.piece.tags]
        or [prefab for prefab in plain if prefab.piece.portals]
        or plain
    )
    return Stop(EXIT_TAG, tuple(prefabs), is_stand_in=True)


def _in_order(stops: list[Stop], length: int, rng: Rng) -> list[Stop | None]:
    """Each at a depth that it allows, if one is left. The first room is the start."""
    route: list[Stop | None] = [None] * length
    for stop in sorted(stops, key=lambda stop: (stop.max_depth, -stop.min_depth)):
        free = [index for index in range(1, length) if route[index] is None]
        allowed = [index for index in free if stop.min_depth <= index <= stop.max_depth]
        route[rng.choice([index for index in allowed if index > 1] or allowed or free)] = stop
    return route


def _cycles(arms: list[int], length: int, rng: Rng) -> list[Cycle]:
    """One after another, so that a single door leads on from each."""
    cycles = []
    for number, rooms in enumerate(arms):
        first, last = length * number // len(arms), length * (number + 1) // len(arms) - 1
        join = last - (last - first > 1 and rng.chance(0.4))
        span = rng.weighted([0, 1, 2], [1, 7, 3 if rooms > _SHORTEST_ARM else 0])
        cycles.append(Cycle(max(join - span, first), join, rooms))
    return cycles
