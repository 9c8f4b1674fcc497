"""Why a place in a side-view level is out of reach, and what would cure it.

A far stronger jump shows the way that the level suggests. Its first move that the player's own
jump can't make is the cause.
"""

import heapq
import math
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from levelmill.analysis.goals import named
from levelmill.analysis.side_view.collision import LADDER, PLATFORM, cells_named, deadly_cells
from levelmill.analysis.side_view.envelope import Envelope, Range
from levelmill.analysis.side_view.motion import Abilities
from levelmill.analysis.side_view.navigator import Navigator, Zone
from levelmill.analysis.side_view.space import Doors, Foothold, within
from levelmill.analysis.unlocking import Ending, locked_door
from levelmill.model.geometry import Point, Rect, cells_of
from levelmill.model.level import Level
from levelmill.model.movement import SideView
from levelmill.model.physics import ABILITIES, DOUBLE_JUMP

_OPEN: Doors = frozenset()


class Wanted(NamedTuple):
    zone: Zone
    footholds: frozenset[Foothold] = frozenset()  # any of which will do as well


class Cause(NamedTuple):
    text: str
    leap: tuple[Point, Point] | None = None  # the move that can't be made


def cause_of(
    level: Level,
    navigator: Navigator,
    reached: list[Foothold],
    abilities: Abilities,
    ending: Ending,
    wanted: Wanted,
) -> Cause:
    """`ending` has the doors that are still shut, and those that used up keys."""
    shut = frozenset(door.id for door in ending.shut)
    search = _Search(navigator, reached, wanted)
    if shut and search.succeeds(abilities, _OPEN):
        facing = [door for door in ending.shut if search.faces(door.id, shut)]
        deciding = [door for door in facing if search.succeeds(abilities, shut - {door.id})]
        ending = ending._replace(shut=deciding or facing or ending.shut)
        return Cause(locked_door(level, ending, is_left_behind=bool(wanted.footholds)))
    if [each.kind for each in reached] == ["air"]:
        return Cause(f"The start at {level.start} is in the air, with no floor in reach. Move it.")
    leap = search.first_leap(navigator.physics.drop_through)
    if leap is None:
        return Cause(_closed_off(level, search))
    cause = _Leap(level, navigator, abilities, *leap).cause()
    for ability in ABILITIES:
        givers = [thing for thing in level.objects if ability in thing.gives]
        if givers and ability not in abilities and search.succeeds(abilities | {ability}, _OPEN):
            lack = "the player can leave behind" if wanted.footholds else "can't be had before it"
            return cause._replace(
                text=f"{cause.text} It needs {ability}, from {named(givers[0])}, which {lack}."
            )
    return cause


def _closed_off(level: Level, search: "_Search") -> str:
    if search.first_leap(drop_through=True):
        return (
            "The only way there is down through a one-way platform. Leave a gap in it, or set "
            "'drop_through' if the player can do that."
        )
    text = "No opening leads there that the body fits through unharmed. Add a door or a passage."
    for name in (PLATFORM, LADDER):
        solid = cells_of(cells_named(level, name) & (level.walkable == 0))
        if solid and not level.shapes:
            return f"{text} The {name} at {solid[0]} is solid, since its cell is not walkable."
    return text


class _Search:
    def __init__(self, navigator: Navigator, reached: list[Foothold], wanted: Wanted) -> None:
        self._navigator, self._reached, self._zone = navigator, reached, wanted.zone
        self._ends = wanted.footholds.union(navigator.standing_in(wanted.zone)) - set(reached)

    def succeeds(self, abilities: Abilities, shut: Doors) -> bool:
        navigator = self._navigator
        found = navigator.closure(self._reached, abilities, shut)
        return not self._ends.isdisjoint(found) or any(
            navigator.passing(each, self._zone, abilities, shut) for each in found
        )

    def faces(self, door: int, shut: Doors) -> bool:
        return any(
            self._navigator.plain_links(each, shut - {door}).keys() - self._reached
            for each in self._reached
        )

    def first_leap(self, drop_through: bool) -> tuple[Foothold, Foothold] | None:
        """Dijkstra's search, in which a move costs the square of what the jump lacks for it."""
        navigator, space, own = self._navigator, self._navigator.space, self._navigator.physics
        left, right, _, bottom = self._zone[0] if self._zone else (0.0, 0.0, 0.0, 0.0)
        x, apex = (left + right) / 2, navigator.motion.apex
        there = Foothold("air", bottom - space.middle, x, x, sure=(x, x))
        for height in (3 * apex + 6, space.lines[-1]):
            speed = math.sqrt(2 * own.gravity * height)
            run = max(2 * own.run_speed, height * own.gravity / speed)
            fast = replace(own, run_speed=run, drop_through=drop_through)
            strong = Range(replace(fast, jump_speed=speed), "floor", frozenset())
            order, done = count(), set[Foothold]()
            heap: list[tuple[float, int, Foothold, tuple[Foothold, Foothold] | None]]
            heap = [(0.0, next(order), each, None) for each in self._reached]
            while heap:
                cost, _, here, leap = heapq.heappop(heap)
                if here is there or here in self._ends:
                    return leap
                if here in done:
                    continue
                done.add(here)
                links = navigator.plain_links(here)
                envelope = Envelope(space, space.bands(_OPEN), here, strong)
                ahead = [each for each in envelope.landings if each.kind != "steep"]
                if not self._ends and any(envelope.touches(box) for box in self._zone):
                    ahead.append(there)
                low = Envelope(space, space.bands(_OPEN), here, Range(fast, here.kind, frozenset()))
                for to in dict.fromkeys([*links, *ahead]):
                    if to in links:
                        heapq.heappush(heap, (cost, next(order), to, leap))
                    elif to not in done:
                        lack = self._lack(here, to)
                        # A leap over a wall says less than one onto its top.
                        is_walled = to not in low.landings and here.y - to.y <= apex
                        lack += height * (is_walled and to is not there)
                        heapq.heappush(
                            heap, (cost + lack * lack, next(order), to, leap or (here, to))
                        )
        return None

    def _lack(self, source: Foothold, target: Foothold) -> float:
        """In cells, plus one. A move that fails within the jump's figures is likely walled off."""
        physics, apex = self._navigator.physics, self._navigator.motion.apex
        rise, gap = source.y - target.y, _gap(source, target) + physics.width
        lack = max(rise - apex, 0.0) + max(gap - physics.widest_gap(min(rise, apex)), 0.0)
        is_possible = target in self._navigator.envelope(source).landings
        return 1 + (lack if lack or is_possible else 1.5) + 0.02 * (gap + abs(rise))


def _gap(source: Foothold, target: Foothold) -> float:
    return max(target.left - source.right, source.left - target.right, 0.0)


def _cells(length: float) -> str:
    return f"{round(length, 1):g}" if abs(length - round(length)) > 0.1 else f"{round(length, 2):g}"


class _Leap:
    def __init__(
        self,
        level: Level,
        navigator: Navigator,
        abilities: Abilities,
        source: Foothold,
        target: Foothold,
    ) -> None:
        movement = level.movement
        assert isinstance(movement, SideView)
        self._movement, self._navigator = movement, navigator
        self._deadly = deadly_cells(level)
        self._source, self._target = source, target
        self._abilities = abilities.union(movement.abilities)
        self._to = min(
            target.cells, key=lambda c: max(source.left - c[0] - 0.5, c[0] + 0.5 - source.right)
        )
        self._from = min(source.cells, key=lambda cell: abs(cell[0] - self._to[0]))

    def cause(self) -> Cause:
        return Cause(self._text(), (self._from, self._to))

    def _text(self) -> str:
        movement, physics, source = self._movement, self._navigator.physics, self._source
        margin, apex, height = movement.margin, self._navigator.motion.apex, movement.jump_height
        rise, jump = source.y - self._target.y, "the jump"
        if source.kind == "spring":
            jump, height = "the spring", (apex := physics.rise(physics.spring_speed))
        if DOUBLE_JUMP in self._abilities:
            second = physics.rise(physics.double_jump_speed)
            jump, apex, height = "the double jump", apex + second, apex + second
        what = {"air": "place", "ladder": "ladder"}.get(self._target.kind, "ledge")
        spare = f", which leaves less than the margin of {margin:g}"
        if rise > apex - margin:
            return (
                f"The {what} at {self._to} is {_cells(rise)} high, and {jump} {_cells(height)}"
                f"{spare * (rise <= height)}. Lower it, or add a platform or a ladder below it."
            )
        (first, _), (last, _) = sorted((self._from, self._to))
        rows = sorted((self._from[1], self._to[1]))
        between = Rect(first, rows[0], last - first + 1, rows[1] - rows[0] + 1)
        if deadly := cells_of(self._deadly[between.slices]):
            x, y = deadly[0][0] + max(first, 0), deadly[0][1] + max(rows[0], 0)
            return (
                f"The deadly cells at {x, y} can't be jumped over, from {self._from} to "
                f"{self._to}. Remove some, or make room or add a platform above them."
            )
        gap = _gap(source, self._target) + physics.width * (
            self._target.kind in ("floor", "ladder")
        )
        widest = physics.widest_gap(rise)
        across = f"gap from {self._from} to {self._to}"
        if gap > widest - margin - 0.1 and not self._abilities:
            length = widest - physics.widest_gap() + movement.jump_length
            upward = f" when it lands {_cells(abs(rise))} {'higher' if rise > 0 else 'lower'}"
            return (
                f"The {across} is {_cells(gap)} wide, and {jump} {_cells(length)}"
                f"{upward * (abs(rise) > 0.1)}{spare * (gap <= length)}. "
                "Narrow it, or add a platform in it."
            )
        if gap > widest:
            return (
                f"The {across} is {_cells(gap)} wide, too wide even with "
                f"{' and '.join(sorted(self._abilities))}. Narrow it, or add a platform in it."
            )
        if ceiling := self._ceiling():
            above = f"ceiling at {ceiling}" if ceiling[1] >= 0 else "level's top"
            return (
                f"The {above} is too low to jump the {across}, which is "
                f"{_cells(gap)} wide. Raise it, or narrow the gap."
            )
        return (
            f"No sure jump leads from {self._from} to {self._to}: the way is too narrow or "
            "winding. Clear it, or add a platform."
        )

    def _ceiling(self) -> Point | None:
        """The lowest cell that hangs into the jump."""
        space, source, target = self._navigator.space, self._source, self._target
        left, right = sorted((min(source.right, target.right), max(source.left, target.left)))
        free, x = space.bands(_OPEN).free, (left + right) / 2
        first = space.band_at(min(source.y, target.y) - 0.01)
        last = space.band_at(source.y - self._navigator.motion.apex)
        for band in range(first, last - 1, -1) if _gap(source, target) else ():
            spans = within(free[band], left, right)
            if len(spans) != 1 or spans[0][0] > left or spans[0][1] < right:
                y = space.lines[band + 1] - space.physics.height - 0.5
                if spans:
                    half = space.physics.width / 2 + 0.5
                    x = spans[0][0] - half if spans[0][0] > left else spans[0][1] + half
                return (math.floor(x), math.floor(y)) if band < first else None
        return None
