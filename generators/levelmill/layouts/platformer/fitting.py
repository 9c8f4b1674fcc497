"""Joins rooms into a route with side branches: a depth-first search that backtracks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from levelmill.layouts.platformer.course import Course, Role, Stop
from levelmill.layouts.platformer.crossings import Arrival, Crossings, Need, Places, entered_by
from levelmill.layouts.prefabs.assembly import Opening, PartialAssembly, PlacedRoom
from levelmill.layouts.prefabs.attaching import attach, fits_at
from levelmill.layouts.prefabs.library import Mate, Prefab
from levelmill.layouts.prefabs.variants import Variant
from levelmill.model.geometry import Direction, Point
from levelmill.model.movement import SideView
from levelmill.model.rng import Rng

_MIN_EFFORT, _EFFORT_A_ROOM = 400, 40  # in rooms tried
_TRIES_BEFORE_RETREAT = 60  # with no progress, after which more rooms are taken back at once
_LONG_BRANCH_CHANCE = 0.3
_CHALLENGES_IN_A_ROW = 4


@dataclass(eq=False)
class Node:
    """A placed room, and the state of the level once it is placed."""

    room: PlacedRoom
    stop: Stop
    arrival: Arrival
    parent: "Node | None" = None
    start: Point | None = None  # in the first room's frame
    side_rooms: int = 0  # so far
    challenges: int = 0  # on the route, since its last rest

    @property
    def is_aside(self) -> bool:
        return self.stop.role in ("passage", "reward")

    @property
    def on_route(self) -> "Node":
        return self.parent.on_route if self.parent and self.is_aside else self

    @property
    def abilities(self) -> frozenset[str]:
        """Those with which the player leaves it."""
        is_gate = self.stop.role == "gate"
        return self.stop.abilities | {self.stop.ability} if is_gate else self.stop.abilities


class Supply(Protocol):
    """Where rooms come from."""

    assembly: PartialAssembly
    keeps_promises: bool  # whether a room that `forks` has a door for it, which must be used

    def starts(self, stop: Stop) -> Iterator[tuple[Prefab, Variant]]: ...

    def exits(self, node: Node, is_aside: bool) -> Sequence[Opening]:
        """The doors to go on by, the best first."""

    def guests(self, opening: Opening, host: Node, stop: Stop) -> Iterator[Mate]: ...

    def misfit(self, node: Node) -> float | None:
        """How far a placed room is from what its stop asks: 0 will do at once, and None never."""


class Wishes(NamedTuple):
    rooms: int
    side_rooms: int
    abilities: tuple[str, ...]  # in the order in which they are gained


class Fitting:
    """One attempt. Unless `is_checked`, the rooms are trusted to lead from door to door."""

    def __init__(
        self, supply: Supply, course: Course, wishes: Wishes, movement: SideView, rng: Rng
    ) -> None:
        self.nodes: list[Node] = []
        self.deepest = 0
        self.stuck_at: Stop | None = None
        self.effort = 0
        self.is_checked = True
        self._supply, self._course, self._wishes, self._rng = supply, course, wishes, rng
        self._assembly, self._crossings = supply.assembly, Crossings(supply.assembly, movement)

    def run(self) -> bool:
        wanted = self._wishes.rooms
        stack, progress_at, retreat = [self._starts()], 0, 1
        while stack and self.effort < _MIN_EFFORT + _EFFORT_A_ROOM * wanted:
            if len(self.nodes) == len(stack):
                self.nodes.pop()
                self._assembly.remove_last()
            if (node := next(stack[-1], None)) is None:
                stack.pop()
                if self.effort - progress_at > _TRIES_BEFORE_RETREAT:
                    progress_at, retreat = self.effort, retreat + 1
                    self._take_back(stack, max(len(stack) - retreat, 1))
                continue
            self.nodes.append(node)
            if len(self.nodes) > self.deepest:
                self.deepest, self.stuck_at = len(self.nodes), None
                progress_at, retreat = self.effort, 1
            if len(self.nodes) < wanted:
                stack.append(self._successors(node))
            elif not self._assembly.unmet():
                return True
        return False

    def _take_back(self, stack: list[Iterator[Node]], kept: int) -> None:
        del stack[kept:]
        while len(self.nodes) > kept:
            self.nodes.pop()
            self._assembly.remove_last()

    def _starts(self) -> Iterator[Node]:
        """Like every iterator of nodes here, it leaves the room placed while it yields."""
        stop = self._stop("goal" if self._wishes.rooms == 1 else "start", None)
        for prefab, variant in self._supply.starts(stop):
            (x, y), start = self._course.origin, prefab.piece.start
            if not self._assembly.occupancy.fits(variant, x, y - variant.height // 2):
                continue
            for cell in [variant.point(start)] if start else [None] * 3:
                self.effort += 1
                room = self._assembly.add(prefab, variant, x, y - variant.height // 2, 0)
                node = Node(room, stop, Arrival(Places(frozenset(), frozenset())), start=cell)
                if self._begins(node) and self._supply.misfit(node) is not None:
                    yield node
                else:
                    self._assembly.remove_last()

    def _begins(self, node: Node) -> bool:
        """Puts the start on a floor: under its mark, or else early on the level's way."""
        if not self.is_checked:
            return True
        floors, mark = self._crossings.floors_of(node.room), node.start
        if mark:
            under = self._crossings.floor_under(node.room, mark)
            floors = [under] if under else floors
        if not floors:
            return False
        way = {"up": (0, -1), "down": (0, 1)}.get(self._course.way, (1, 0))
        floors.sort(key=lambda cell: cell[0] * way[0] + cell[1] * way[1])
        node.start = floors[self._rng.below(self._rng.between(1, len(floors)))]
        here = frozenset([node.start])
        need: Need = "end" if node.stop.role == "goal" else "onward"
        arrival = self._crossings.arrival([node.room], Places(here, here), frozenset(), need)
        node.arrival = arrival or node.arrival
        return arrival is not None

    def _successors(self, last: Node) -> Iterator[Node]:
        host, left = last.on_route, self._wishes.rooms - len(self.nodes)
        owed = len(self._wishes.abilities) - len(host.abilities)  # each takes three rooms
        if last.stop.role == "passage":
            yield from self._joined(last, self._aside("reward", last))
            return
        if last is host and host.stop.forks:
            spare = min(self._wishes.side_rooms - host.side_rooms, left - 3 * owed - 1)
            if spare > 1 and not host.stop.ability and self._rng.chance(_LONG_BRANCH_CHANCE):
                yield from self._joined(host, self._aside("passage", host))
            yield from self._joined(host, self._aside("reward", host))
            if self._supply.keeps_promises:
                return
        role: Role = "challenge"
        if last.stop.role == "reward" and last.stop.ability:
            role = "gate"
        elif left == 1:
            role = "goal"
        elif host.challenges >= _CHALLENGES_IN_A_ROW - self._rng.below(2):
            role = "rest"
        if role == "gate" or left > 3 * owed:
            yield from self._joined(host, self._stop(role, host))

    def _stop(self, role: Role, host: Node | None) -> Stop:
        wishes, placed = self._wishes, len(self.nodes)
        progress = placed / max(wishes.rooms - 1, 1)
        held = host.abilities if host else frozenset()
        stop = Stop(role, progress, self._course.difficulty_at(progress), abilities=held)
        if role == "gate":
            return stop._replace(ability=self.nodes[-1].stop.ability)
        if host is None or role == "goal":
            return stop
        left, owed = wishes.rooms - placed - 1, len(wishes.abilities) - len(held)
        if owed and (
            progress >= (len(held) + 0.6) / (len(wishes.abilities) + 1) or left <= 3 * owed
        ):
            return stop._replace(forks=True, ability=wishes.abilities[len(held)])
        side_rooms = self.nodes[-1].side_rooms
        # Evenly at random over the rooms that are left, and never two forks running.
        is_due = self._rng.chance(1.4 * (wishes.side_rooms - side_rooms) / max(left - 1, 1))
        is_due &= not host.stop.forks or left <= 2 * (wishes.side_rooms - side_rooms)
        has_room = side_rooms < wishes.side_rooms and left > 3 * owed + 1
        return stop._replace(forks=is_due and has_room)

    def _aside(self, role: Role, host: Node) -> Stop:
        harder = min(host.on_route.stop.difficulty + 0.3, 1.0)
        return host.stop._replace(role=role, difficulty=harder, forks=False, turns=False)

    def _joined(self, host: Node, stop: Stop) -> Iterator[Node]:
        """Those that suit the stop come as they are found, and the others after them."""
        if len(self.nodes) == self.deepest:
            self.stuck_at = self.stuck_at or stop
        is_branch = stop.role in ("passage", "reward") and not host.is_aside
        for opening in self._supply.exits(host, is_branch):
            stop = self._aimed(stop, opening)
            second_best: list[tuple[float, Mate]] = []
            for mate in self._supply.guests(opening, host, stop):
                if node := self._placed(opening, mate, host, stop):
                    if (misfit := self._supply.misfit(node)) == 0:
                        yield node
                        continue
                    self._assembly.remove_last()
                    second_best += [] if misfit is None else [(misfit, mate)]
                if len(second_best) == 3:
                    yield from self._best_first(second_best, opening, host, stop)
            yield from self._best_first(second_best, opening, host, stop)

    def _best_first(
        self, ranked: list[tuple[float, Mate]], opening: Opening, host: Node, stop: Stop
    ) -> Iterator[Node]:
        ranked.sort(key=lambda each: -each[0])
        while ranked:
            if node := self._placed(opening, ranked.pop()[1], host, stop):
                yield node

    def _aimed(self, stop: Stop, opening: Opening) -> Stop:
        facing, before = opening.port.profile.facing, self.nodes[-1].on_route.stop
        heading: Direction = facing if self._supply.keeps_promises else before.heading
        turns = self._course.is_past_edge(opening.room.x + opening.port.x, heading)
        if turns and not self._supply.keeps_promises:
            heading = "west" if heading == "east" else "east"
        return stop._replace(heading=heading, turns=turns)

    def _placed(self, opening: Opening, mate: Mate, host: Node, stop: Stop) -> Node | None:
        self.effort += 1
        if not (fit := next(fits_at(self._assembly, opening, [mate], loops=False), None)):
            return None
        node = Node(attach(self._assembly, fit), stop, entered_by(mate.port), host)
        node.side_rooms = self.nodes[-1].side_rooms + node.is_aside
        node.challenges = 0 if stop.role == "rest" else host.challenges + 1
        if arrival := self._arrival(node, host) if self.is_checked else node.arrival:
            node.arrival = arrival
            if stop.role != "gate" or self._is_gate(node):
                return node
        self._assembly.remove_last()
        return None

    def _arrival(self, node: Node, host: Node) -> Arrival | None:
        """None unless the player surely gets in, and nothing in the host strands them."""
        rooms, places, arrival = (
            [host.room, node.room],
            host.arrival.places,
            self._crossings.arrival,
        )
        need: Need = "back" if node.is_aside else "end" if node.stop.role == "goal" else "onward"
        if host.stop.role == "gate" and arrival(rooms, places, host.stop.abilities, "nothing"):
            return None
        # Whoever walked past the ability to its gate must be able to go back for it.
        with_branch = [*rooms, self.nodes[-1].room]
        if node.stop.role == "gate" and not arrival(with_branch, places, host.abilities, "onward"):
            return None
        return arrival(rooms, places, host.abilities, need)

    def _is_gate(self, node: Node) -> bool:
        """Whether it has a door that the ability leads to, and that nothing else does."""
        crossings, places = self._crossings, node.arrival.places
        return any(
            not crossings.may_reach(opening, places, node.stop.abilities)
            and crossings.hardness_to(opening, places, node.abilities) is not None
            for opening in self._assembly.openings([node.room])
        )
