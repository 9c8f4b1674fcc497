"""Generates a mission graph: a main route, side branches, gates, and loops along the way."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from levelmill.content.plans import PlanLink, PlanRoom, RoomPlan
from levelmill.model.errors import GenerationError
from levelmill.model.pieces import CORRIDOR, END_CAP, SPAWN, PieceSet, Requirement
from levelmill.model.rng import Rng

START, GOAL = "start", "goal"
_SMALLEST_LOOP, _LARGEST_LOOP = 4, 8
_LONGEST_BRANCH = 3
_MAX_LINKS = 3  # of one room, so that nearly any piece will do


class MissionSpec(NamedTuple):
    rooms: int
    gates: int  # locks on the main route, each with its key at the end of a side branch
    detours: int  # places where the route parts and joins again
    short_cuts: int  # locked ways back, whose key lies on their far side
    branches: float  # the share of the spare rooms that lie in side branches


def draw_mission(spec: MissionSpec, keys: Iterator[str], rng: Rng) -> RoomPlan:
    """Loops lie one after another along the route, so the plan is always planar."""
    loops = spec.detours + spec.short_cuts
    min_rooms = 2 + 2 * spec.gates + _SMALLEST_LOOP * loops
    if spec.rooms < min_rooms:
        raise GenerationError(
            f"'rooms' is {spec.rooms}, but this mission takes at least {min_rooms}: a start, a "
            f"goal, 2 for each of {spec.gates} gates and {_SMALLEST_LOOP} for each of {loops} "
            "loops. Raise 'rooms', or lower 'gates' or 'loops'."
        )
    in_branches = round((spec.rooms - min_rooms) * spec.branches)
    sizes, halls = _loop_sizes(loops, spec.rooms - min_rooms - in_branches, rng)
    draft = _Draft(keys, rng)
    stretches: list[tuple[Callable[[int], None], int]] = [(draft.add_halls, 1)] * halls
    stretches += [(draft.add_detour, size) for size in sizes[: spec.detours]]
    stretches += [(draft.add_short_cut, size) for size in sizes[spec.detours :]]
    gates = [len(stretches) * (n + 1) // (spec.gates + 1) for n in range(spec.gates)]
    for index, (add, size) in enumerate([*rng.shuffled(stretches), (draft.add_halls, 0)]):
        for _ in range(gates.count(index)):
            draft.add_gate()
        add(size)
    return draft.finished(in_branches)


def with_required_rooms(
    plan: RoomPlan, piece_set: PieceSet, rng: Rng
) -> tuple[RoomPlan, list[str]]:
    """The deepest is the goal, and the others are dead ends. Also gives those left over."""
    wanted = [*piece_set.required]
    wanted += [
        Requirement(piece.name, piece.least_count, None, piece.least_depth, piece.most_depth)
        for piece in piece_set.pieces
        if piece.kind not in (SPAWN, CORRIDOR, END_CAP)
    ]
    special = {piece.kind for piece in piece_set.pieces} & {SPAWN, CORRIDOR, END_CAP}
    depths, ends = plan.depths(), Counter(name for link in plan.links for name in link.rooms)
    free = [GOAL, *rng.shuffled(n for n in depths if n not in (START, GOAL) and ends[n] == 1)]
    chosen, left_out = {}, []
    for tag, count, _, min_depth, max_depth in sorted(wanted, key=lambda each: -each.least_depth):
        for _ in range(0 if tag in special else count):
            fitting = (
                n
                for n in free
                if min_depth <= depths[n] and (max_depth is None or depths[n] <= max_depth)
            )
            if name := next(fitting, None):
                free.remove(name)
                chosen[name] = (tag,)
            else:
                left_out.append(tag)
    rooms = tuple(replace(room, pieces=chosen.get(room.name, ())) for room in plan.rooms)
    return replace(plan, rooms=rooms), left_out


def _loop_sizes(loops: int, spare: int, rng: Rng) -> tuple[list[int], int]:
    """Shares the spare rooms between the loops and plain halls."""
    sizes, halls = [_SMALLEST_LOOP] * loops, 0
    for _ in range(spare):
        loop = rng.below(loops + 1)
        if loop < loops and sizes[loop] < _LARGEST_LOOP:
            sizes[loop] += 1
        else:
            halls += 1
    return sizes, halls


class _Draft:
    def __init__(self, keys: Iterator[str], rng: Rng) -> None:
        self._keys, self._rng = keys, rng
        self._rooms = {START: PlanRoom(START, tags=("route",))}
        self._links: list[PlanLink] = []
        self._degrees, self._counts = {START: 0}, dict[str, int]()
        self._tail, self._lock = START, tuple[str, ...]()  # the lock awaits the route's next link
        self._zone = [START]
        self._gates: list[tuple[str, list[str]]] = []  # each key, and the rooms before its gate

    def add_halls(self, count: int) -> None:
        for _ in range(count):
            self._tail = self._add("route", self._tail, self._lock)
            self._lock = ()

    def add_gate(self) -> None:
        self.add_halls(1)
        self._lock = (next(self._keys),)
        self._gates.append((self._lock[0], self._zone))
        self._zone = []

    def add_detour(self, size: int) -> None:
        self.add_halls(1)
        other, aside = self._tail, self._rng.between((size - 1) // 2, size - 3)
        self.add_halls(size - 1 - aside)
        for _ in range(aside):
            other = self._add("detour", other)
        self._link(other, self._tail)

    def add_short_cut(self, size: int) -> None:
        self.add_halls(1)
        first, key = self._tail, next(self._keys)
        self.add_halls(size - 1)
        self._link(self._tail, first, (key,))
        self._rooms[self._tail] = replace(self._rooms[self._tail], keys=(key,))

    def finished(self, spare: int) -> RoomPlan:
        self._rooms[GOAL], self._degrees[GOAL] = PlanRoom(GOAL, tags=("route",)), 0
        self._link(self._tail, GOAL, self._lock)
        for key, zone in self._gates:
            more = self._rng.below(min(spare // 3 + 1, _LONGEST_BRANCH))
            spare -= more
            end = self._add_branch(zone, 1 + more)
            self._rooms[end] = replace(self._rooms[end], keys=(key,))
        while spare:
            length = self._rng.between(1, min(spare // 2 + 1, _LONGEST_BRANCH))
            spare -= length
            plain = [name for name, room in self._rooms.items() if name != GOAL and not room.keys]
            self._add_branch(plain, length)
        return RoomPlan(tuple(self._rooms.values()), tuple(self._links), start=START, exit=GOAL)

    def _add_branch(self, hosts: list[str], length: int) -> str:
        """On a room of the route while one has a wall to spare."""
        hosts = [name for name in hosts if self._degrees[name] < _MAX_LINKS]
        end = self._rng.choice([n for n in hosts if "side" not in self._rooms[n].tags] or hosts)
        for _ in range(length):
            end = self._add("side", end)
        return end

    def _add(self, role: str, host: str, lock: tuple[str, ...] = ()) -> str:
        self._counts[role] = self._counts.get(role, 0) + 1
        name = f"{role} {self._counts[role]}"
        self._rooms[name], self._degrees[name] = PlanRoom(name, tags=(role,)), 0
        self._zone.append(name)
        self._link(host, name, lock)
        return name

    def _link(self, first: str, second: str, lock: tuple[str, ...] = ()) -> None:
        self._links.append(PlanLink((first, second), lock))
        self._degrees[first] += 1
        self._degrees[second] += 1
