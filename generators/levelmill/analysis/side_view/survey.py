"""Searches a side-view level with its keys and abilities.

A state is a foothold and a stage: what the player has taken, and which doors used up keys. Goals
must lie in states that sure moves lead to. From every state that any move might lead to, sure
moves must lead to the exit. Nobody has to take a thing, so a key can be left behind.
"""

import functools
import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple, TypeAlias

from levelmill.analysis.goals import Goal, goals_of, out_of_reach
from levelmill.analysis.morphology import rects_of
from levelmill.analysis.side_view.causes import Cause, Wanted, cause_of
from levelmill.analysis.side_view.motion import Abilities, Link
from levelmill.analysis.side_view.navigator import Zone, navigator_of
from levelmill.analysis.side_view.space import Doors, Foothold
from levelmill.analysis.unlocking import Ending
from levelmill.model.errors import UnplayableError
from levelmill.model.geometry import Point, Rect, bounds_around
from levelmill.model.level import Level
from levelmill.model.physics import ABILITIES
from levelmill.model.records import Door, LevelObject, Position, SideMove
from levelmill.model.search import bfs, strong_components
from levelmill.model.stairs import DOWN, stairs_of

_MAX_STATES = 200_000
_MAX_TRAPS_NAMED = 3
_MAX_CAUSES = 8
_WORK_OF_A_FOOTHOLD = 10  # so that a request that can't be met is given up soon


class Trap(NamedTuple):
    cell: Point
    cells: list[Point]  # all that the player can stand in there
    message: str
    cause: Cause


@dataclass(frozen=True, eq=False)
class _Stage:
    taken: frozenset[int]  # objects
    opened: Doors  # those that used up keys
    held: Counter[str]
    abilities: Abilities
    shut: Doors


_State: TypeAlias = tuple[Foothold, _Stage]


class _Edge(NamedTuple):
    link: Link | None  # or the player stays where they are
    used: LevelObject | Door | None = None  # what they take or open on the way
    x: float = 0.0  # where they stand to do so


def search_side_view(level: Level, goals: list[Goal]) -> None:
    if error := survey(level, goals).error:
        raise error


def survey(level: Level, goals: list[Goal] | None = None, exits: Sequence[Rect] = ()) -> "Survey":
    """What the player can reach, where they can be stranded, and the way to the exit.

    In a level that has no exit, getting into any of `exits` will do.
    """
    goals = goals_of(level) if goals is None else goals
    found = Survey(level, goals, exits, one_treasure=True)
    if found.is_partial and (found.missed or found.is_trapped):
        return Survey(level, goals, exits, one_treasure=False)
    return found


class Survey:
    """With `one_treasure`, the player holds the keys of only one treasure room at a time.

    That is enough where such rooms are dead ends, and saves trying every set of them.
    """

    def __init__(
        self, level: Level, goals: list[Goal], exits: Sequence[Rect], one_treasure: bool
    ) -> None:
        self._level, self.navigator = level, navigator_of(level)
        self._one_treasure, self.is_partial = one_treasure, False
        self._stage = functools.cache(self._new_stage)
        self._choices = functools.cache(self._find_choices)
        self._standing = functools.cache(self.navigator.standing_in)
        self._locked = [(d, level.locks[d.lock]) for d in level.doors if d.lock is not None]
        wanted = {need for _, lock in self._locked for need in lock.needs}
        wanted |= set(ABILITIES) - set(self.navigator.physics.abilities)
        givers = [thing for thing in level.objects if not wanted.isdisjoint(thing.gives)]
        self._givers = [(thing, self._zone_using(thing)) for thing in givers]
        self._door_zones = {
            door.id: self.navigator.zone_beside(bounds_around([Rect(*c, 1, 1) for c in door.cells]))
            for door, lock in self._locked
            if lock.consumes
        }
        self._exit_name, self._exit = self._way_out(exits)
        self._edges: dict[_State, dict[_State, _Edge]] = {}  # the sure ones
        self._came_from: dict[_State, _State] = {}
        self._endings: dict[_State, Link | None] = {}
        first = self.navigator.at(level.start)
        self._start = [(first, self._stage(frozenset(), frozenset()))] if first else []
        self._behind: dict[_State, list[_State]] = defaultdict(list)
        self._explore_surely()
        self._sure = dict.fromkeys(self._edges)
        self._explore_generously()
        self._safe = self._find_safe()
        self._goals = [goal for goal in goals if not self._is_on_stairs(goal)]
        self.missed, self._at_fault = self._find_missed() if first else ([], [])
        self._stranded = [s for s in self._edges if s not in self._safe and _is_place(s[0])]
        self.is_trapped = bool(self._stranded)

    @property
    def reached(self) -> list[Foothold]:
        """Where the player surely gets to."""
        return list(dict.fromkeys(foothold for foothold, _ in self._sure if foothold.kind != "air"))

    @property
    def possible(self) -> list[Foothold]:
        """Where they might get to."""
        found = dict.fromkeys(foothold for foothold, _ in self._edges)
        return [each for each in found if _is_place(each) and each.kind != "air"]

    @functools.cached_property
    def error(self) -> UnplayableError | None:
        if error := self._failure():
            error.level = self._level
            error.work = _WORK_OF_A_FOOTHOLD * len(self.navigator.footholds)
        return error

    def _failure(self) -> UnplayableError | None:
        if not self._start:
            return UnplayableError(
                f"The body does not fit at the start, {self._level.start}. Make room there."
            )
        if self.missed:
            return out_of_reach(self.missed, self._cause_of(self.missed[0]).text)
        if not self.is_trapped:
            return None
        if not self.traps:
            cause = self._cause(list(self._sure), Wanted(self._exit))
            return UnplayableError(f"The player has no way to {self._exit_name}. {cause.text}")
        more = len(self.traps) - _MAX_TRAPS_NAMED
        messages = [trap.message for trap in self.traps[:_MAX_TRAPS_NAMED]]
        return UnplayableError(" ".join(messages) + f" There are {more} more traps." * (more > 0))

    @functools.cached_property
    def causes(self) -> dict[str, Cause]:
        """Why the first few goals that are missed are, by their names."""
        return {goal.name: self._cause_of(goal) for goal in self.missed[:_MAX_CAUSES]}

    def _cause_of(self, goal: Goal) -> Cause:
        return self._cause(self._at_fault, Wanted(self._zone_of(goal)))

    @functools.cached_property
    def traps(self) -> list[Trap]:
        """The places that nothing leads on from, unless they are merely short of the exit."""
        components: dict[_State, _State] = {}
        members: dict[_State, list[_State]] = {}
        for state in self._stranded:
            self._spread(self._try_harder(state, lambda _: True))
        for state in self._stranded:
            strong_components(state, self._edges.__getitem__, components)
            members.setdefault(components[state], []).append(state)
        # Where the exit is out of reach, that is the fault of the places that are nearest to it.
        short = set[_State]()
        if self._start and self._start[0] not in self._safe:
            leap = self._cause(list(self._sure), Wanted(self._exit)).leap
            short |= {components[s] for s in self._stranded if not leap or leap[0] in s[0].cells}
        traps: dict[Foothold, Trap] = {}
        for root, states in members.items():
            is_last = all(components[to] == root for each in states for to in self._edges[each])
            if is_last and root not in short and not any(each in traps for each, _ in states):
                traps[states[0][0]] = self._trap_of(states)
        return list(traps.values())

    @functools.cached_property
    def route(self) -> list[SideMove]:
        """The easiest way from the start to the exit; empty if there is none."""
        ends = [state for state in self._endings if state in self._tree]
        if not ends or self._exit_name == "the start":
            return []
        end = min(ends, key=lambda state: self._tree[state][0] + _cost(self._endings[state]))
        x = self._standing(self._exit).get(end[0], 0.0)
        return self._moves_to(end, _Edge(self._endings[end], None, x))

    @functools.cached_property
    def landings(self) -> set[Point]:
        """Where the jumps to the exit, to each goal and on from there take off and land."""
        links: dict[int, Link] = {}
        seen: set[_State] = set()
        zones = [self._exit, *map(self._zone_of, self._goals)]
        for state, last in (w for z in zones if (w := next(self._ways_into(z, self._tree), None))):
            edges, here = [last], state
            while here not in seen and (before := self._tree[here][1]):
                seen.add(here)
                edges.append(self._edges[before][here])
                here = before
            while self._safe.get(state):
                ahead = self._edges[state]
                state = min(ahead, key=lambda to: self._safe.get(to, _MAX_STATES))
                edges.append(ahead[state])
            links |= {id(edge.link): edge.link for edge in edges if edge.link and edge.link.cone}
        cells = set()
        for link in links.values():
            move = self.navigator.move_of(link)
            for foothold, (x, _) in ((link.source, move.start), (link.target, move.end)):
                cells.add(min(foothold.cells, key=lambda cell: abs(cell[0] + 0.5 - x)))
        return cells

    def _new_stage(self, taken: frozenset[int], opened: Doors) -> _Stage:
        held = Counter(key for thing, _ in self._givers if thing.id in taken for key in thing.gives)
        abilities, gained = frozenset(ABILITIES).intersection(held), held.copy()
        for door, lock in self._locked:
            held -= Counter(lock.needs) if door.id in opened else Counter()
        shut = frozenset(
            door.id
            for door, lock in self._locked
            if (door.id not in opened if lock.consumes else not Counter(lock.needs) <= gained)
        )
        return _Stage(taken, opened, held, abilities, shut)

    def _zone_using(self, thing: LevelObject) -> Zone:
        if thing.used_from:
            return self.navigator.zone_in(thing.rect.beside(thing.used_from))
        return self.navigator.zone_beside(thing.rect)

    def _zone_of(self, goal: Goal) -> Zone:
        if goal.from_beside:
            return self.navigator.zone_beside(goal.rect)
        if goal.room is None:
            return self.navigator.zone_in(goal.rect)
        own = rects_of(self._level.room_at[goal.rect.slices] == goal.room.id)
        x, y = max(goal.rect.x, 0), max(goal.rect.y, 0)
        return self.navigator.zone_in(*(r._replace(x=r.x + x, y=r.y + y) for r in own))

    def _is_on_stairs(self, goal: Goal) -> bool:
        """Stairs stand for an exit that lies on them."""
        is_cell = goal.rect.area == 1 and not goal.from_beside and not goal.room
        return is_cell and any(each.rect.overlaps(goal.rect) for each in stairs_of(self._level))

    def _way_out(self, exits: Sequence[Rect]) -> tuple[str, Zone]:
        """With no exit, the player must be able to get back to the start."""
        level, stairs = self._level, stairs_of(self._level)
        if level.exit and not any(each.rect.holds(level.exit) for each in stairs):
            return "the exit", self.navigator.zone_in(Rect(*level.exit, 1, 1))
        if exits:
            return "the border", self.navigator.zone_in(*exits)
        if stairs:
            onward = [each for each in stairs if each.kind == DOWN] or stairs
            return "the stairs", tuple(box for each in onward for box in self._zone_using(each))
        return "the start", self.navigator.zone_in(Rect(*level.start, 1, 1))

    def _add(self, state: _State, ahead: dict[_State, _Edge]) -> list[_State]:
        """Adds sure edges from a state, and gives where they lead."""
        self._edges[state] |= ahead
        for each in ahead:
            self._behind[each].append(state)
        return list(ahead)

    def _spread(self, sources: Iterable[_State]) -> list[_State]:
        """Adds the new states that plain moves lead to from these, and gives them."""
        edges, new, queue = self._edges, [], list(sources)
        for state in queue:
            if state not in edges:
                (here, stage), edges[state] = state, {}
                links = self.navigator.plain_links(here, stage.shut)
                ahead = {(to, stage): _Edge(link) for to, link in links.items()}
                for used, zone, after in self._choices(stage):
                    if (x := self._standing(zone).get(here)) is not None:
                        ahead[here, after] = _Edge(None, used, x)
                queue += self._add(state, ahead)
                new.append(state)
                if len(edges) > _MAX_STATES + len(self.navigator.footholds):
                    raise UnplayableError(
                        "The keys and abilities can be gathered in too many ways to prove. "
                        "Use fewer of them within reach at one time."
                    )
        return new

    def _try_harder(self, state: _State, is_wanted: Callable[[_State], bool]) -> list[_State]:
        """Adds the other sure moves to wanted states: by hops, by abilities, and past things."""
        navigator, (here, stage) = self.navigator, state
        held, shut = stage.abilities, stage.shut
        links = navigator.links_to(here, lambda to: is_wanted((to, stage)), held, shut)
        ahead = {(to, stage): _Edge(link) for to, link in links.items()}
        for used, zone, after in self._choices(stage):
            standing = self._standing(zone)
            if not standing or all((each, stage) not in self._edges for each in standing):
                passing = navigator.passing(here, zone, held, shut)
                ahead |= {(to, after): _Edge(link, used) for to, link in passing.items()}
        return self._add(state, {to: e for to, e in ahead.items() if to not in self._edges[state]})

    def _is_new(self, state: _State) -> bool:
        return state not in self._edges

    def _is_all_seen(self) -> bool:
        """Whether nothing is left for a harder search to find, as in most generated levels."""
        if self._givers or not self._start:
            return False
        first, stage = self._start[0]
        return all((each, stage) in self._edges for each in self.navigator.joined_to(first))

    def _explore_surely(self) -> None:
        new = self._spread(self._start)
        while new and not self._is_all_seen():
            new = self._spread([to for each in new for to in self._try_harder(each, self._is_new)])

    def _explore_generously(self) -> None:
        navigator, queue = self.navigator, [] if self._is_all_seen() else list(self._edges)
        for state in queue:
            here, stage = state
            maybe: list[_State] = []

            def is_new(foothold: Foothold, stage: _Stage = stage) -> bool:
                return (foothold, stage) not in self._edges

            if navigator.has_nearby(here, is_new, stage.abilities):
                maybe += [
                    (to, stage) for to in navigator.possible(here, stage.abilities, stage.shut)
                ]
            for _, zone, after in self._choices(stage):
                is_new_there = (here, after) not in self._edges
                if is_new_there and navigator.may_touch(here, zone, stage.abilities, stage.shut):
                    maybe.append((here, after))
            new = self._spread(maybe)
            self._came_from.update(dict.fromkeys(new, state))
            queue += new

    def _find_choices(self, stage: _Stage) -> list[tuple[LevelObject | Door, Zone, _Stage]]:
        """What can be taken or opened next, from where, and the stage that it leads to."""
        choices: list[tuple[LevelObject | Door, Zone, _Stage]] = []
        held = {self._treasure_of(thing) for thing, _ in self._givers if thing.id in stage.taken}
        for thing, zone in self._givers:
            if thing.id in stage.taken or stage.abilities.issuperset(thing.gives):
                continue
            treasure = self._treasure_of(thing)
            if self._one_treasure and treasure is not None and held - {None, treasure}:
                self.is_partial = True
            else:
                choices.append((thing, zone, self._stage(stage.taken | {thing.id}, stage.opened)))
        for door, lock in self._locked:
            if lock.consumes and door.id in stage.shut and Counter(lock.needs) <= stage.held:
                after = self._stage(stage.taken, stage.opened | {door.id})
                choices.append((door, self._door_zones[door.id], after))
        return choices

    def _treasure_of(self, thing: LevelObject) -> int | None:
        """The treasure lock that it opens, if that is all it does."""
        locks = [lock for _, lock in self._locked if not set(lock.needs).isdisjoint(thing.gives)]
        is_plain = all(lock.role == "treasure" and not lock.consumes for lock in locks)
        return locks[0].id if locks and is_plain and len(thing.gives) == 1 else None

    def _find_safe(self) -> dict[_State, int]:
        """The states from which the exit is sure, each with its number of moves from there."""
        standing, navigator = self._standing(self._exit), self.navigator
        if self._exit_name == "the start" and self._start:
            first = self._start[0][0]
            links = navigator.plain_links(first) if first.kind == "air" else {}
            below = sorted(links, key=lambda to: (links[to].hardness, to.y))  # where it falls to
            standing = dict.fromkeys(below[:1] if first.kind == "air" else [first], 0.0)
        self._endings = {state: None for state in self._edges if state[0] in standing}
        safe = set(bfs(self._endings, self._behind.__getitem__))
        known = -1
        while known < len(safe):
            known = len(safe)
            # The last found are tried first, since a way out of one serves all that lead to it.
            for state in [each for each in reversed(self._edges) if each not in safe]:
                if state not in safe and _is_place(state[0]) and self._escapes(state, safe):
                    safe.update(bfs([state], lambda each: set(self._behind[each]) - safe))
        return bfs(self._endings, self._behind.__getitem__)

    def _escapes(self, state: _State, safe: set[_State]) -> bool:
        self._spread(self._try_harder(state, safe.__contains__))
        if not safe.isdisjoint(self._edges[state]):
            return True
        if self._exit_name == "the start":
            return False
        here, stage = state
        passing = self.navigator.passing(here, self._exit, stage.abilities, stage.shut, lands=False)
        self._endings.update((state, link) for link in passing.values())
        return bool(passing)

    def _ways_into(self, zone: Zone, states: Iterable[_State]) -> Iterator[tuple[_State, _Edge]]:
        standing = self._standing(zone)
        for state in states:
            if state[0] in standing:
                yield state, _Edge(None, None, standing[state[0]])
        for state in states:
            here, stage = state
            lands = zone != self._exit
            for link in self.navigator.passing(
                here, zone, stage.abilities, stage.shut, lands
            ).values():
                yield state, _Edge(link)

    def _find_missed(self) -> tuple[list[Goal], list[_State]]:
        """The goals that are missed, and the states that fall short of them.

        Keys that are used up must suffice whichever doors they are spent on.
        """
        spendings = list(dict.fromkeys(stage.opened for _, stage in self._sure))
        choices = [list(self._sure)]
        for opened in (each for each in spendings if not any(each < other for other in spendings)):
            states = [state for state in self._sure if state[1].opened <= opened]
            others = [zone for door, zone in self._door_zones.items() if door not in opened]
            if len(states) < len(self._sure) and any(
                next(self._ways_into(zone, [s for s in states if s[1].opened == opened]), None)
                for zone in others
            ):
                choices.append(states)
        for states in choices:
            reached = {foothold for foothold, _ in states}
            room_at = self._level.room_id_at
            rooms = {
                room_at(cell)
                for each in reached
                for cell in each.cells[:: len(each.cells) - 1 or 1]
            }
            missed = [
                goal
                for goal in self._goals
                if not (goal.room and goal.room.id in rooms)
                and reached.isdisjoint(self._standing(zone := self._zone_of(goal)))
                and not next(self._ways_into(zone, states), None)
            ]
            if missed:
                return missed, states
        return [], []

    def _cause(self, states: list[_State], wanted: Wanted) -> Cause:
        stage = max((stage for _, stage in states), key=lambda s: len(s.taken) + len(s.opened))
        doors = {door.id: door for door, _ in self._locked}
        ending = Ending(
            frozenset(), *([doors[d] for d in sorted(ids)] for ids in (stage.shut, stage.opened))
        )
        footholds = list(dict.fromkeys(foothold for foothold, _ in states))
        return cause_of(self._level, self.navigator, footholds, stage.abilities, ending, wanted)

    def _trap_of(self, states: list[_State]) -> Trap:
        before = bfs(states, lambda each: [*self._behind[each], self._came_from.get(each, each)])
        entry = next((each for each in before if each in self._safe), self._start[0])
        floors = [each for each, _ in states if each.kind != "ladder"] or [states[0][0]]
        lowest = max(floors, key=lambda each: each.y).cells
        cell = lowest[len(lowest) // 2]
        origin = min(entry[0].cells, key=lambda each: abs(each[0] - cell[0]))
        safe = frozenset(here for here, stage in self._safe if stage.taken <= states[0][1].taken)
        cause = self._cause(states, Wanted(self._exit, safe))
        message = (
            f"The player can be trapped at {cell}, coming from {origin}, with no way out to "
            f"{self._exit_name}. {cause.text}"
        )
        return Trap(
            cell, [each for foothold, _ in states for each in foothold.cells], message, cause
        )

    @functools.cached_property
    def _tree(self) -> dict[_State, tuple[float, _State | None]]:
        """Dijkstra's search from the start: each state's cost and the state before it, in order."""
        tree: dict[_State, tuple[float, _State | None]] = {}
        order, best = count(1), dict[_State, float]()
        heap: list[tuple[float, int, _State, _State | None]] = [
            (0.0, 0, s, None) for s in self._start
        ]
        while heap:
            cost, _, state, before = heapq.heappop(heap)
            if state not in tree:
                tree[state] = cost, before
                for ahead, edge in self._edges[state].items():
                    total = cost + _cost(edge.link)
                    if total < best.get(ahead, total + 1):
                        best[ahead] = total
                        heapq.heappush(heap, (total, next(order), ahead, state))
        return tree

    def _moves_to(self, state: _State, last: _Edge) -> list[SideMove]:
        steps = [(state[0], last)]
        while before := self._tree[state][1]:
            steps.append((before[0], self._edges[before][state]))
            state = before
        moves: list[SideMove] = []
        at = self.navigator.position_at(self._level.start)
        assert at
        for here, edge in reversed(steps):
            move = self.navigator.move_of(edge.link) if edge.link else None
            _go_along(moves, here, at, at := move.start if move else (edge.x, here.y))
            if move and move.start != move.end and move.kind == "climb":
                _go_along(moves, replace(here, kind="ladder"), at, at := move.end)
            elif move and move.inputs:
                moves.append(move)
                at = move.end
            if isinstance(edge.used, LevelObject):
                moves.append(SideMove("take", at, at, object=edge.used.id))
            elif edge.used:
                moves.append(SideMove("open", at, at, door=edge.used.id))
        for each in moves:  # a whole row is a float too, once the level has been saved
            each.start, each.end = ((float(x), float(y)) for x, y in (each.start, each.end))
        return moves


def _is_place(foothold: Foothold) -> bool:
    return foothold.kind not in ("steep", "wall")


def _cost(link: Link | None) -> float:
    if link is None or link.cone is None:
        return 0.001 if link and link.kind == "walk" else 0.1
    square = link.hardness * link.hardness
    return 1 + 40 * square * square


def _go_along(moves: list[SideMove], on: Foothold, start: Position, end: Position) -> None:
    """Adds a walk or a climb, or lengthens the last one. A climb keeps to rows and columns."""
    corner = [(start[0], end[1])] if on.kind == "ladder" else []
    for to in (*corner, end):
        to, last = (round(to[0], 4), round(to[1], 4)), moves[-1] if moves else None
        if (on.kind != "ladder" and last and last.kind == "walk") or (
            last and last.kind == "climb" and last.start[0] == to[0] and on.kind == "ladder"
        ):
            last.end = to
        elif abs(to[0] - start[0]) + abs(to[1] - start[1]) > 1e-4:
            moves.append(SideMove("climb" if on.kind == "ladder" else "walk", start, to))
        start = to
