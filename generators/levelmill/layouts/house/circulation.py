"""Gives kinds and doors to rooms that lie along corridors, so that none is a way to another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from levelmill.content.rooms import RoomKind
from levelmill.layouts.algorithms.bsp import split
from levelmill.layouts.house.corridors import Division, towards
from levelmill.layouts.house.doors import wall_between
from levelmill.layouts.house.floor_plan import FailureStage, FloorPlan, FloorPlanError, Wall
from levelmill.layouts.house.kinds import choose_kinds
from levelmill.layouts.house.outline import Outline
from levelmill.layouts.house.params import HouseParams
from levelmill.layouts.house.scoring import KindScorer
from levelmill.model.geometry import Direction, Rect
from levelmill.model.pieces import CORRIDOR
from levelmill.model.rng import Rng

_SMALL = 30  # usual cells; a smaller kind of room is never walked through
_MAX_SPARE = 36  # cells beyond a kind's usual ones, past which a room looks bare
_ROOMS_A_BEDROOM = 4.5
_WRONG_PLACE, _DARK, _NO_HOST, _APART, _LONELY = 2.5, 9.0, 8.0, 5.0, 1.5


def plan_circulation(
    division: Division,
    outline: Outline,
    table: Sequence[RoomKind],
    params: HouseParams,
    rng: Rng,
    stairs: Sequence[Rect] = (),
) -> FloorPlan:
    floors = division.ways + division.rooms
    outline = outline.around(floors)
    if params.door_side not in outline.open_sides(floors[0]):
        raise FloorPlanError(FailureStage.DOORS, "No hall reaches the side of the front door.")
    walls = _walls_between(floors, outline, params)
    for rect in stairs:
        walls = [_clear_of(wall, rect) for wall in walls]
        walls = [wall for wall in walls if wall.length >= params.way_width]
    # While kinds are chosen, every wall counts as a doorway.
    plan = FloorPlan(floors, [outline.outer_sides(each) for each in floors], 0, walls, [], [])
    plan.ways = len(division.ways)
    table = _with_a_corridor(table)
    scorer = _CorridorScorer(plan, table, params)
    choose_kinds(plan, table, rng, scorer)
    _Doors(plan, walls, rng).hang()
    plan.faults += _faults_of(plan, table)
    if not stairs:  # otherwise the storeys part the private rooms from the public ones
        plan.faults += _lacks_bedrooms(plan) + _is_back_to_front(plan, params)
    return plan


def _with_a_corridor(table: Sequence[RoomKind]) -> list[RoomKind]:
    """The last row. It takes any size, and the floors of the table's own corridor or hall."""
    ways = sorted((k for k in table if k.passage == "prefer"), key=lambda k: k.kind != CORRIDOR)
    row = RoomKind(kind=CORRIDOR, origin=table[0].origin, least_area=1, least_side=1)
    row = replace(row, passage="prefer", floor=ways[0].floor if ways else row.floor)
    return [*(kind for kind in table if kind.kind != CORRIDOR), row]


def _walls_between(floors: list[Rect], outline: Outline, params: HouseParams) -> list[Wall]:
    owner = np.full(np.add(outline.built.shape, 2 * max(params.wall_height, params.wall_width)), -1)
    for room, floor in enumerate(floors):
        owner[floor.slices] = room
    walls = []
    for first, floor in enumerate(floors):
        east = owner[floor.y : floor.bottom, floor.right + params.wall_width]
        south = owner[floor.bottom + params.wall_height, floor.x : floor.right]
        for is_upright, beyond in ((True, east), (False, south)):
            for second in sorted(set(beyond.tolist()) - {-1}):
                if cells := wall_between(floor, floors[second], params, params.way_width):
                    walls.append(Wall(first, second, cells, is_upright))
    return walls


def _clear_of(wall: Wall, stairs: Rect) -> Wall:
    """Its longest stretch in which a door would not open onto the stairs."""
    cells, is_upright = wall.cells, wall.is_upright
    sides: tuple[Direction, ...] = ("east", "west") if is_upright else ("north", "south")
    if not any(stairs.beside(side).overlaps(cells) for side in sides):
        return wall
    at, length = (
        (stairs.y - cells.y, stairs.height) if is_upright else (stairs.x - cells.x, stairs.width)
    )
    before, _, after = split(cells, at, length, upright=not is_upright)
    return wall._replace(cells=max(before, after, key=lambda rect: rect.area))


def _may_lead_to(host: RoomKind, guest: RoomKind) -> bool:
    """A public room may lead to others, and any room to a closet of its own, such as a bath."""
    if guest.passage == "never" and guest.beside:
        return host.kind in guest.beside and host.passage != "never"
    is_public = host.passage == "prefer" or (host.passage == "fine" and host.usual >= _SMALL)
    return is_public and not is_private(guest) and host.kind not in guest.not_beside


def is_private(kind: RoomKind) -> bool:
    return kind.depth == "deep" and kind.passage == "avoid"


def _belong_together(one: RoomKind, other: RoomKind) -> bool:
    return one.beside == (other.kind,) and other.beside == (one.kind,)


class _CorridorScorer(KindScorer):
    """Here a neighbour is a room that a door could lead to, and depth is the distance inward."""

    worth_trying = 9.0

    def __init__(self, plan: FloorPlan, table: Sequence[RoomKind], params: HouseParams) -> None:
        inward = [-towards(floor, params.door_side) for floor in plan.floors]
        nearest, span = min(inward), max(max(inward) - min(inward), 1)
        self._inward = [2 * (each - nearest) / span - 1 for each in inward]
        beside = plan.neighbours()
        self._is_served = [min(others, default=plan.ways) < plan.ways for others in beside]
        self._hosts = [
            {n for n, host in enumerate(table) if _may_lead_to(host, kind)} for kind in table
        ]
        self._partners = [
            {n for n, other in enumerate(table) if _belong_together(kind, other)} for kind in table
        ]
        super().__init__(plan, table)
        halls = {n for n, kind in enumerate(table) if kind.passage == "prefer"}
        self._liked = [liked | halls if liked & halls else liked for liked in self._liked]
        if len(self.depths) < len(plan.floors):
            raise FloorPlanError(FailureStage.DOORS, "Two wings meet where no door fits.")

    def score(self, room: int, kind: int, kinds: Sequence[int]) -> float:
        score = self.options[room][kind]
        around = {kinds[other] for other in self.neighbours[room]}
        if not self._is_served[room] and self._hosts[kind].isdisjoint(around):
            score -= _NO_HOST
        if self._partners[kind] and self._partners[kind].isdisjoint(around):
            score -= _APART
        if self._liked[kind] and self._liked[kind].isdisjoint(around):
            score -= _APART if self._table[kind].passage == "never" else _LONELY
        return score

    def _traffic(self, room: int) -> int:
        return 2 * (room < self._floor_plan.ways)

    def _deepness(self, room: int) -> float:
        return _WRONG_PLACE * self._inward[room]

    def _options_of(self, room: int) -> dict[int, float]:
        corridor = len(self._table) - 1
        options = {n: score for n, score in super()._options_of(room).items() if n != corridor}
        if room < self._floor_plan.ways:
            halls = {n: score for n, score in options.items() if self._table[n].passage == "prefer"}
            return (room == 0 and (halls or options)) or {corridor: 0.0}
        is_dark = not self._floor_plan.outer_sides[room]
        for index in options:
            kind = self._table[index]
            options[index] -= _DARK * (is_dark and kind.daylight)
            options[index] -= _NO_HOST * (
                not self._is_served[room] and (kind.entrance or is_private(kind))
            )
            options[index] -= _NO_HOST * (kind.passage == "prefer" and not kind.least_count)
        return options


class _Doors:
    def __init__(self, plan: FloorPlan, walls: list[Wall], rng: Rng) -> None:
        self._plan, self._kinds, self._rng, self._walls = plan, plan.kinds, rng, walls
        self._beside: list[list[tuple[int, Wall]]] = [[] for _ in plan.floors]
        for wall in rng.shuffled(walls):
            self._beside[wall.first].append((wall.second, wall))
            self._beside[wall.second].append((wall.first, wall))
        self._hung: dict[Wall, None] = {}
        self._joined = [False for _ in plan.floors]

    def hang(self) -> None:
        self._join_the_ways()
        self._open_rooms_onto_them()
        self._join_the_rest()
        self._join_neighbours()
        self._plan.doorways = list(self._hung)
        self._plan.blank_walls = [wall for wall in self._walls if wall not in self._hung]

    def _open(self, room: int, wall: Wall) -> None:
        self._hung[wall], self._joined[room] = None, True

    def _join_the_ways(self) -> None:
        queue, self._joined[0] = [0], True
        for way in queue:
            for other, wall in self._beside[way]:
                if other < self._plan.ways and not self._joined[other]:
                    self._open(other, wall)
                    queue.append(other)

    def _open_rooms_onto_them(self) -> None:
        """A closet opens into the room that it belongs to, but one bathroom must be everyone's."""
        shared: set[str] = set()
        for room in range(self._plan.ways, len(self._kinds)):
            kind = self._kinds[room]
            ways = [
                each
                for each in self._beside[room]
                if each[0] < self._plan.ways and self._joined[each[0]]
            ]
            is_closet = kind.passage == "never" and (not kind.least_count or kind.kind in shared)
            if not ways or (is_closet and self._hosts_of(room, served=True)):
                continue
            shared.add(kind.kind)
            # Visitors' rooms open off the hall, and the others off a corridor.
            _, wall = (min if kind.depth == "front" else max)(ways, key=lambda each: each[0])
            self._open(room, wall)

    def _hosts_of(self, room: int, *, served: bool = False) -> list[Wall]:
        return [
            wall
            for other, wall in self._beside[room]
            if other >= self._plan.ways
            and _may_lead_to(self._kinds[other], self._kinds[room])
            and (
                any(way < self._plan.ways for way, _ in self._beside[other])
                if served
                else self._joined[other]
            )
        ]

    def _join_the_rest(self) -> None:
        waiting = [room for room, is_joined in enumerate(self._joined) if not is_joined]
        while waiting:
            for room in waiting:
                if hosts := self._hosts_of(room):
                    self._open(room, max(hosts, key=lambda wall: wall.length))
            if not any(self._joined[room] for room in waiting):
                self._join_through_any(waiting)
            waiting = [room for room in waiting if not self._joined[room]]

    def _join_through_any(self, waiting: list[int]) -> None:
        options = [
            (self._kinds[other].passage == "avoid", room, wall)
            for room in waiting
            for other, wall in self._beside[room]
            if self._joined[other] and self._kinds[other].passage != "never"
        ]
        if not options:
            raise FloorPlanError(FailureStage.DOORS, "A room lies behind rooms that lead nowhere.")
        self._open(*min(options)[1:])
        self._plan.faults += 1

    def _join_neighbours(self) -> None:
        """Doors between public rooms that like each other, which make the loops."""
        for wall in self._walls:
            one, other = self._kinds[wall.first], self._kinds[wall.second]
            is_liked = one.kind in other.beside or other.kind in one.beside
            are_public = all(k.passage == "fine" and k.usual >= _SMALL for k in (one, other))
            if is_liked and are_public and (_belong_together(one, other) or self._rng.chance(0.6)):
                self._hung[wall] = None


def _faults_of(plan: FloorPlan, table: Sequence[RoomKind]) -> int:
    """How many things a visitor would find odd. No rule of the table forbids them."""
    kinds, beyond = plan.kinds, plan.neighbours()
    rooms_of: dict[str, list[int]] = {}
    for room, kind in enumerate(kinds):
        rooms_of.setdefault(kind.kind, []).append(room)
    faults = sum(
        kind.daylight and not sides for kind, sides in zip(kinds, plan.outer_sides, strict=True)
    )
    rooms_and_floors = list(zip(kinds, plan.floors, strict=True))[plan.ways :]
    faults += any(floor.area > kind.usual + _MAX_SPARE for kind, floor in rooms_and_floors)
    for kind in table:
        rooms = rooms_of.get(kind.kind, [])
        faults += bool(kind.least_count) and not rooms and kind.required_from < 2 * len(kinds)
        if rooms and kind.least_count and (kind.passage == "never" or kind.entrance):
            faults += all(min(room, *beyond[room]) >= plan.ways for room in rooms)
        if rooms and any(_belong_together(kind, other) for other in table):
            partners = (kinds[other] for room in rooms for other in beyond[room])
            faults += not any(_belong_together(kind, other) for other in partners)
    return faults


def _lacks_bedrooms(plan: FloorPlan) -> bool:
    ways = sum(kind.passage == "prefer" for kind in plan.kinds)
    return sum(map(is_private, plan.kinds)) < max(ways, len(plan.kinds) // _ROOMS_A_BEDROOM)


def _is_back_to_front(plan: FloorPlan, params: HouseParams) -> bool:
    """Whether a private room lies as near the front as the public rooms do on average."""
    rooms = [
        (kind, towards(floor, params.door_side))
        for kind, floor in zip(plan.kinds, plan.floors, strict=True)
    ]
    public = [at for kind, at in rooms if kind.depth == "front"]
    private = [at for kind, at in rooms if is_private(kind)]
    return bool(public and private) and max(private) * len(public) > sum(public)
