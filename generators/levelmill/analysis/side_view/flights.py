"""The cautious search: the jumps and drops from a foothold that a real body is sure to make.

Height follows from the buttons alone, so it is simulated tick by tick, as a CharacterBody2D moves.
Cones of sideways motion are swept along it, band by band. They keep clear of walls and corners,
and meet only level floors and ceilings, so nothing rests on how an engine slides.
"""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import chain, islice
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from levelmill.analysis.side_view.collision import Box
from levelmill.analysis.side_view.cones import (
    Cone,
    advanced,
    clipped,
    narrowed,
    shares_within,
    widest,
)
from levelmill.analysis.side_view.motion import Abilities, Height, Link, Motion, hops_of
from levelmill.analysis.side_view.space import TINY, Bands, Foothold, Spans, merged, within
from levelmill.model.physics import DASH, DOUBLE_JUMP, WALL_JUMP

_Pieces: TypeAlias = list[tuple[Cone, float, float]]  # each with the ends of its way

_WALL_REACH = 1 / 16  # a wall jump needs a wall within so many cells
_DROP = 1 / 8  # how far the body is moved down, to pass a one-way floor

_MAX_FLIGHTS = 80  # that one take-off branches into, by bumps, springs and abilities

_LATEST = 4  # how far below its take-off a flight may still use an ability


_TakeOff: TypeAlias = tuple[Literal["jump", "drop"], list[Cone], Height]


class _Flight(Struct):
    cones: list[Cone]
    height: Height
    highest: float  # no move may count on more height than this
    unused: Abilities
    needs: Abilities = frozenset()
    ticks: int = 0
    via: Sequence[Box] = ()  # landings count only once one of these is passed
    wall: float = math.inf  # the height of the last wall jump
    springs: tuple[Foothold, ...] = ()


class Effort(IntEnum):
    """What a search tries. Each finds few moves that those before it do not."""

    PLAIN = 0  # full jumps and drops
    ABLE = 1  # those with abilities, used at the apex or level with the take-off
    HOPS = 2  # short hops, other run-ups, and jumps off ladders
    LATE = 3  # abilities that are used lower down, and after those run-ups


class Search:
    """The flights from one foothold. With `via`, only those that pass through one of its boxes."""

    def __init__(
        self,
        motion: Motion,
        bands: Bands,
        source: Foothold,
        abilities: Abilities,
        effort: Effort,
        via: Sequence[Box] = (),
        lands: bool = True,
    ) -> None:
        self._motion, self._space, self._bands = motion, motion.space, bands
        self._source, self._abilities, self._effort = source, abilities, effort
        self._lands, self._has_via = lands, bool(via)
        self._latest = source.y + _LATEST * (effort == Effort.LATE)
        self._tried: set[tuple[object, ...]] = set()
        self._kind: Literal["jump", "drop"] = "jump"
        self._pending: list[_Flight] = []
        self.links: dict[Foothold, Link] = {}
        for kind, cones, height in chain(self._drops(), self._jumps()):
            self._kind, highest = kind, self._highest(height.y, -height.speed)
            self._pending = [_Flight(cones, height, highest, abilities, via=via)]
            for flight in islice(self._pending, _MAX_FLIGHTS):  # the simplest come first
                if lands or not self.links:
                    self._fly(flight)

    def _drops(self) -> Iterator[_TakeOff]:
        motion, source, y = self._motion, self._source, self._source.y
        left, right = source.sure
        at_rest, falling = Cone(left, 0.0, right, 0.0, y), motion.launched(y, 0.0)
        if source.kind == "spring" or self._effort == Effort.HOPS:
            return
        if source.kind in ("ladder", "air") or not source.is_there(self._bands.shut):
            yield "drop", [at_rest], falling
            return
        fastest = motion.run_up_speed(right - left)
        speeds = min(2 * motion.clearance, fastest), fastest
        for side in source.edges:
            edge = source.right if side > 0 else source.left
            # The last tick on the floor ends past its edge.
            ends = [(edge + side * max(v / 2, motion.clearance), side * v) for v in speeds]
            (near, slow), (far, fast) = sorted(ends)
            yield "drop", [Cone(near, slow, far, fast, y)], falling._replace(slips=True)
        if motion.physics.drop_through and source.kind == "floor":
            below = self._space.band_at(y + _DROP)
            lowered = replace(at_rest, y=y + _DROP, press="down", hold=1)
            holes = self._split([(lowered, -math.inf, math.inf)], falling.top, below)
            yield "drop", [each[0] for each in holes], Height(y + _DROP, 0.0, 0, 0, below, below)

    def _jumps(self) -> Iterator[_TakeOff]:
        motion, source, physics, y = (
            self._motion,
            self._source,
            self._space.physics,
            self._source.y,
        )
        (left, right), is_thorough = source.sure, self._effort >= Effort.HOPS
        starts = [Cone(left, 0.0, right, 0.0, y)]
        if source.kind == "spring":
            yield "jump", starts, motion.launched(y, physics.spring_speed)
        if source.kind in ("spring", "air") or not source.is_there(self._bands.shut):
            return
        if source.kind == "ladder" and self._effort == Effort.PLAIN:
            return
        if source.kind == "slope":  # only its high end lies on the real slope
            x = (
                source.right if source.rises > 0 else source.left
            ) - source.rises * motion.clearance
            is_sample = math.floor(y * 2 - TINY) != math.floor((y + source.foot) * 2 - TINY)
            starts = [Cone(x, 0.0, x, 0.0, y)] * (is_sample or is_thorough)
        elif source.kind == "floor" and motion.air < motion.run:
            fastest = motion.run_up_speed(right - left)
            distance = motion.run_up(fastest)[1]
            to_right = Cone(min(left + distance, right), fastest, right, fastest, y)
            to_left = Cone(left, -fastest, max(right - distance, left), -fastest, y)
            others = [*starts, to_right, to_left] * is_thorough
            starts = [Cone(left, -fastest, right, fastest, y), *others]
        for release in (0, *hops_of(physics)) if self._effort == Effort.HOPS else (0,):
            hold = release - 1 if release else self._rising_ticks(physics.jump_speed)
            for start in starts[: 2 if release else None]:
                pressed = replace(start, press="jump", hold=hold)
                yield "jump", [pressed], motion.launched(y, physics.jump_speed, release)

    def _rising_ticks(self, speed: float) -> int:
        physics = self._space.physics
        return math.ceil(speed / physics.gravity * physics.ticks)

    def _highest(self, y: float, speed: float) -> float:
        rise = self._space.physics.rise(speed / self._motion.tick)
        return y - max(rise - self._motion.margin, 2 * TINY)

    def _fly(self, flight: _Flight) -> None:
        """Steps that meet nothing near the cones are taken as one."""
        motion, cones, height = self._motion, flight.cones, flight.height
        if not cones:
            return
        speed = max(motion.run, *(max(-each.left_speed, each.right_speed) for each in cones))
        left, right = min(each.left for each in cones), max(each.right for each in cones)
        waited, highest = 0, self._space.band_at(flight.highest)
        chance = (
            self._source.y if flight.unused - {WALL_JUMP} else math.inf
        )  # the next height for an ability
        walls: list[float] = []  # the next heights at which to look for a wall, the last first
        while True:
            for ticks, _, _, lines, is_apex, after, changes in motion.steps(height):
                has_chance = after.y >= chance - TINY and height.fallen == 2
                has_wall = walls and height.y >= walls[-1]
                far = speed * (waited + ticks) + 0.05
                first = int(left - far) if left > far else 0
                is_met = changes >> first & (2 << int(right + far) - first) - 1
                if not (is_met or has_chance or has_wall or flight.via):
                    waited, height = waited + ticks, after
                    continue
                pieces = self._with_limits(cones, height, highest)
                if waited:
                    pieces = self._advanced(pieces, waited, height.y)
                    flight.ticks, waited = flight.ticks + waited, 0
                if has_chance:
                    chance = max(chance + 2, after.y) if chance < self._latest else math.inf
                    self._use_abilities(flight, pieces, height)
                if has_wall:
                    walls.pop()
                    self._jump_off_walls(flight, pieces, height)
                for line in lines:
                    pieces = self._cross(flight, pieces, line, after)
                cones = [each[0] for each in self._advanced(pieces, ticks, after.y)]
                flight.ticks, height = flight.ticks + ticks, after
                if is_apex:
                    cones = self._past_platforms(cones, after)
                    if WALL_JUMP in flight.unused:
                        walls = [after.y + depth for depth in (4.0, 2.5, 1.5, 0.7, 0.0)]
                    if flight.unused - {WALL_JUMP}:
                        self._use_abilities(flight, self._with_limits(cones, after, highest), after)
                if flight.via:
                    self._pass(flight, cones, after)
                if not cones:
                    return
                cones = widest(cones) if len(cones) > 1 else cones
                left, right = cones[0].left, cones[-1].right

    def _with_limits(self, cones: list[Cone], height: Height, highest: int) -> _Pieces:
        """Above the band `highest`, the way must be as clear as it is there: that is the margin."""
        clearance, pieces = self._motion.clearance, []
        bands = self._bands.free[height.top : max(height.bottom, highest) + 1]
        for cone in cones:
            low, high = -math.inf, math.inf
            for spans in bands:
                index = bisect(spans, cone.left)
                if not index & 1:
                    break
                low = spans[index - 1] if spans[index - 1] > low else low
                high = spans[index] if spans[index] < high else high
            else:
                if kept := clipped(cone, low + clearance, high - clearance):
                    pieces.append((kept, low + clearance, high - clearance))
        return pieces

    def _advanced(self, pieces: _Pieces, ticks: int, y: float) -> _Pieces:
        top_speed, air, moved = self._motion.top_speed, self._motion.air, []
        for cone, low, high in pieces:
            if later := advanced(cone, ticks, y, low, high, top_speed, air):
                moved.append((later, low, high))
        return moved

    def _cross(self, flight: _Flight, pieces: _Pieces, line: int, after: Height) -> _Pieces:
        """Lands or bumps what meets the line, and gives the rest."""
        is_rising, row = after.speed < 0, self._space.rows[line]
        spans = self._bands.free[line - 1] if is_rising else self._bands.holes[line]
        clearance, run = self._motion.clearance, self._motion.run
        passed, met = [], []
        for piece in pieces:
            cone, low, high = piece
            index = bisect(spans, cone.left)
            if index & 1 and not (row and row.has_ladder):
                left, right = spans[index - 1] + clearance, spans[index] - clearance
                is_clear = left <= low or left <= cone.left - run
                if is_clear and (right >= high or right >= cone.right + run):
                    passed.append(
                        (cone, left if left > low else low, right if right < high else high)
                    )
                    continue
            met.append(piece)
        if not met:
            return passed
        if is_rising and not (after.slips or after.doubt):
            self._bump(flight, met, line, after)
        elif not is_rising and row and not flight.via:
            self._land(flight, met, line, after)
        return passed + self._parts_in(spans, met)

    def _past_platforms(self, cones: list[Cone], height: Height) -> list[Cone]:
        """At the apex, Godot lifts feet that are within a pixel of a one-way floor onto it."""
        space, tick = self._space, self._motion.tick
        apex = height.y - 3 * space.physics.gravity * tick * tick
        first = space.band_at(apex - 1.5 * space.physics.pixel - height.doubt)
        last = space.band_at(apex + height.doubt + TINY)
        for row in filter(None, space.rows[first + 1 : last + 1]):
            tops = ((each.left, each.right) for each in row.footholds if each.kind != "ladder")
            beside = [-math.inf, *merged(tops), math.inf]
            pieces = self._parts_in(beside, [(cone, -math.inf, math.inf) for cone in cones])
            cones = [each[0] for each in pieces]
        return cones

    def _split(self, pieces: _Pieces, top: int, bottom: int) -> _Pieces:
        for spans in self._bands.free[top : bottom + 1]:
            pieces = self._parts_in(spans, pieces)
        return pieces

    def _parts_in(self, spans: Spans, pieces: _Pieces) -> _Pieces:
        clearance, parts = self._motion.clearance, []
        for cone, low, high in pieces:
            for left, right in within(spans, cone.left, cone.right):
                left, right = left + clearance, right - clearance
                if part := clipped(cone, left, right):
                    parts.append(
                        (part, left if left > low else low, right if right < high else high)
                    )
        return parts

    def _bump(self, flight: _Flight, pieces: _Pieces, line: int, after: Height) -> None:
        motion, y, bumped = self._motion, self._space.lines[line], []
        for cone, low, high in pieces:
            for left, right in within(self._bands.ceilings[line], cone.left, cone.right):
                left, right = (
                    max(left + motion.clearance, low),
                    min(right - motion.clearance, high),
                )
                part = clipped(cone, left, right)
                if part := part and advanced(part, 1, y, left, right, motion.top_speed, motion.air):
                    bumped.append(part)
        if bumped:
            height = Height(y, 0.0, 0, 0, line, line, slips=after.y > y)
            self._pending.append(
                replace(flight, cones=bumped, height=height, ticks=flight.ticks + 1)
            )

    def _land(self, flight: _Flight, pieces: _Pieces, line: int, after: Height) -> None:
        motion, y, row = self._motion, self._space.lines[line], self._space.rows[line]
        if not row or y < flight.highest:
            return
        early = max(after.y - y, 0.0) / after.speed  # the share of the tick that is left by then
        for cone, low, high in pieces:
            moved = None
            for target in row.between(cone.left - motion.run, cone.right + motion.run):
                if target is self._source and not self._has_via:
                    continue
                if target.kind == "steep" or not target.is_there(self._bands.shut):
                    continue
                if target.kind == "ladder":
                    first, last = shares_within(cone.left, cone.right, *target.sure)
                    self._note(flight, target, cone, first, last)
                    continue
                moved = moved or advanced(cone, 1, y, low, high, motion.top_speed, motion.air)
                if moved is None:
                    continue
                left = moved.left - moved.left_speed * early
                right = moved.right - moved.right_speed * early
                # Godot takes a fall onto a one-way floor's very edge for a touch from the side.
                sure, inset = target.sure, 0.35 * after.speed * target.is_one_way
                least, most = (
                    sure[0] + inset * (-1 in target.edges),
                    sure[1] - inset * (1 in target.edges),
                )
                first, last = shares_within(left, right, least, most)
                least, most = shares_within(moved.left, moved.right, *target.surface)
                first, last = max(first, least), min(last, most)
                if first > last:
                    continue
                if target.kind != "spring":
                    self._note(flight, target, moved, *self._stopping(moved, first, last, target))
                elif after.y >= y and not (after.slips or after.doubt or target in flight.springs):
                    height = motion.launched(y, self._space.physics.spring_speed)
                    sprung = self._relaunched(flight, [narrowed(moved, first, last)], height)
                    sprung.springs, sprung.unused = (*flight.springs, target), self._abilities
                    if len(sprung.springs) < 2 or self._is_new((target,)):
                        self._pending.append(sprung)

    def _is_new(self, key: tuple[object, ...]) -> bool:
        is_new = key not in self._tried
        self._tried.add(key)
        return is_new

    def _stopping(self, cone: Cone, first: float, last: float, on: Foothold) -> tuple[float, float]:
        """Narrows a landing to the blends that can brake before the surface ends, by bisection."""
        stop_of, (left, right) = self._motion.stop_of, on.surface
        if self._motion.ground >= self._motion.run:
            return first, last
        for side, end in ((-1, left), (1, right)):
            good, bad = (first, last) if side > 0 else (last, first)
            if (stop_of(cone, bad) - end) * side > 0:
                if (stop_of(cone, good) - end) * side > 0:
                    return 1.0, 0.0
                for _ in range(5):
                    middle = (good + bad) / 2
                    is_past = (stop_of(cone, middle) - end) * side > 0
                    good, bad = (good, middle) if is_past else (middle, bad)
                first, last = (first, good) if side > 0 else (good, last)
        return first, last

    def _note(
        self, flight: _Flight, target: Foothold, cone: Cone, first: float, last: float
    ) -> None:
        if first > last:
            return
        motion, source = self._motion, self._source
        distance = max(target.sure[0] - source.sure[1], source.sure[0] - target.sure[1], 0.0)
        hardness = distance / (motion.run * (flight.ticks + 1))
        if self._kind == "jump" and not flight.springs:
            hardness = max(hardness, 0.1, 0.6 * min((source.y - target.y) / motion.apex, 1.0))
        hardness = min(hardness + 0.15 * len(flight.needs), 1.0)
        known = self.links.get(target)
        if not known or (len(flight.needs), hardness) < (len(known.needs), known.hardness):
            kind = "jump" if flight.needs or flight.springs else self._kind
            self.links[target] = Link(
                kind, source, target, hardness, flight.needs, cone, first, last
            )

    def _pass(self, flight: _Flight, cones: list[Cone], height: Height) -> None:
        """Goes on with the parts of the cones that are where the flight has to pass."""
        parts = [
            part
            for box in flight.via
            if box.top <= height.y <= box.bottom and flight.highest <= box.bottom
            for cone in cones
            if (part := clipped(cone, box.left, box.right))
        ]
        if parts and self._lands:
            self._pending.append(replace(flight, cones=parts, height=height, via=()))
        elif parts:
            left, right = parts[0].left, parts[0].right
            there = Foothold("air", height.y, left, right, sure=(left, right))
            self._note(flight, there, parts[0], 0.0, 1.0)
            cones.clear()

    def _changed(self, height: Height, speed: float) -> Height:
        """After a press in mid-air, which comes on time even if the flight did not."""
        doubt = height.doubt + abs(height.speed) * height.slips
        return height._replace(speed=-speed * self._motion.tick, fallen=0, slips=False, doubt=doubt)

    def _relaunched(self, flight: _Flight, cones: list[Cone], height: Height) -> _Flight:
        highest = self._highest(height.y, -height.speed)
        return replace(flight, cones=cones, height=height, highest=highest, ticks=flight.ticks + 1)

    def _using(self, ability: str, flight: _Flight) -> None:
        flight.needs |= {ability}
        # Wall jumps can be chained without end, so only the other abilities come before them.
        flight.unused = frozenset({ability}) if ability == WALL_JUMP else flight.unused - {ability}
        if flight.cones:
            self._pending.append(flight)

    def _use_abilities(self, flight: _Flight, pieces: _Pieces, height: Height) -> None:
        motion, physics = self._motion, self._space.physics
        if DOUBLE_JUMP in flight.unused:
            # Beside a wall, the same button might make a wall jump.
            inset = _WALL_REACH
            parts = [clipped(cone, low + inset, high - inset) for cone, low, high in pieces]
            again = self._changed(height, physics.double_jump_speed)
            boosted = [self._boosted(part) for part in parts if part]
            for cones in zip(*boosted, strict=True):
                kept = [cone for cone in cones if cone]
                self._using(DOUBLE_JUMP, self._relaunched(flight, kept, again))
        for side in (-1, 1) if DASH in flight.unused else ():
            shift = side * physics.dash_speed * physics.dash_ticks * motion.tick
            speed, dashed = side * motion.run, []
            for cone, low, high in pieces:
                left, right, ticks = cone.left + shift, cone.right + shift, physics.dash_ticks
                moved = Cone(left, speed, right, speed, cone.y, cone, ticks, press="dash", hold=1)
                dashed += [part] if (part := clipped(moved, low, high)) else []
            level = self._changed(height, 0.0)
            ticks = flight.ticks + round(abs(shift) / motion.run)
            self._using(DASH, replace(flight, cones=dashed, height=level, ticks=ticks))

    def _boosted(self, cone: Cone) -> list[Cone | None]:
        """The cone as the second jump begins.

        A body above its top speed can only slow down, which no blend could follow. So the edges of
        a boosted cone go on alone, beside the part that stays below that speed.
        """
        motion, physics = self._motion, self._space.physics
        boost, parts = physics.double_jump_boost, list[Cone | None]([cone])
        if boost > 1 and motion.air < motion.run * boost:
            most = motion.run / boost
            first, last = shares_within(cone.left_speed, cone.right_speed, -most, most)
            slow = narrowed(cone, first, last) if first <= last else None
            parts = [slow, narrowed(cone, 0.0, 0.0), narrowed(cone, 1.0, 1.0)]
        hold = self._rising_ticks(physics.double_jump_speed)
        return [
            part
            and Cone(
                *(part.left, part.left_speed * boost, part.right, part.right_speed * boost),
                *(part.y, part),
                press="jump",
                hold=hold,
            )
            for part in parts
        ]

    def _jump_off_walls(self, flight: _Flight, pieces: _Pieces, height: Height) -> None:
        motion, physics = self._motion, self._space.physics
        if height.y > flight.wall - 0.2:
            return
        for cone, low, high in pieces:
            for side, x, end in ((-1, cone.left, low), (1, cone.right, high)):
                wall = x + side * (physics.width / 2 + _WALL_REACH - 0.005)
                is_at_wall = abs(x - end) < 0.02 and self._space.collision.is_full(
                    wall, height.y - 0.1 - height.doubt - abs(height.speed) * height.slips
                )
                if is_at_wall and self._is_new((round(wall), math.floor(height.y), side)):
                    edge, speed = narrowed(cone, *[(side + 1) / 2] * 2), -side * motion.run
                    hold = self._rising_ticks(physics.wall_jump_speed)
                    pushed = Cone(x, speed, x, speed, cone.y, edge, press="jump", hold=hold)
                    again = self._changed(height, physics.wall_jump_speed)
                    jumped = self._relaunched(flight, [pushed], again)
                    jumped.wall = height.y
                    self._using(WALL_JUMP, jumped)
