"""The generous search: everywhere that a body could get to from a foothold, and a little more.

The body is let through every opening on its way up, and steers at once. Two things hold it back:
how high its jumps go, and how far it can have run by the time that it falls past each height.
Ceilings count, since a jump that is cut short is over sooner.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from levelmill.analysis.side_view.collision import Box
from levelmill.analysis.side_view.space import TINY, Bands, Foothold, Space, Span, within
from levelmill.model.physics import DASH, DOUBLE_JUMP, WALL_JUMP, Physics

_SPARE_TICKS = 2  # of running, for the edges of ticks
_SPARE_PIXELS = 1.5  # of height, since a one-way floor lifts the feet that come near it


class Envelope(NamedTuple):
    landings: list[Foothold]
    spans: dict[int, list[Span]]  # by band
    bounds: Box

    def touches(self, space: Space, box: Box) -> bool:
        left, right, top, bottom = self.bounds
        if box.left > right or box.right < left or box.top > bottom or box.bottom < top:
            return False
        bands = range(space.band_at(box.top), space.band_at(box.bottom) + 1)
        spans = (span for band in bands for span in self.spans.get(band, ()))
        return any(left <= box.right and box.left <= right for left, right in spans)


# A stretch of a band, the highest that its flights go, and the lowest apex of any of them.
_Front = tuple[float, float, float, float]


def _joined(fronts: list[_Front]) -> list[_Front]:
    if len(fronts) < 2:
        return fronts
    fronts.sort()
    kept = fronts[:1]
    for front in fronts[1:]:
        left, right, highest, lowest = kept[-1]
        if front[0] > right:
            kept.append(front)
        else:
            kept[-1] = left, max(right, front[1]), min(highest, front[2]), max(lowest, front[3])
    return kept


def envelope_of(
    space: Space, bands: Bands, source: Foothold, abilities: frozenset[str], physics: Physics
) -> Envelope:
    speed = {"spring": physics.spring_speed, "wall": physics.wall_jump_speed}.get(source.kind)
    falls = source.kind in ("air", "steep")
    rises = [0.0 if falls else physics.rise(speed or physics.jump_speed)]
    rises += [physics.rise(physics.double_jump_speed)] * (DOUBLE_JUMP in abilities)
    rises[0] += _SPARE_PIXELS * physics.pixel
    spare = physics.run_speed * (physics.coyote_time + _SPARE_TICKS / physics.ticks)
    if DOUBLE_JUMP in abilities:
        spare += _boost_of(physics, rises[1], space)
    if DASH in abilities:
        spare += physics.dash_speed * physics.dash_ticks / physics.ticks
        rises += [0.0, 0.0] if DOUBLE_JUMP in abilities else [0.0]
        rises[1:3] = rises[2:0:-1]  # it may come before the second jump, or after it
    falls_begun = 1 + len(abilities & {DOUBLE_JUMP, DASH})
    rising, peak = sum(map(physics.rise_time, rises)), source.y - sum(rises)
    run, rise_time, fall_time = physics.run_speed, physics.rise_time, physics.fall_time

    def reach(y: float, apex: float) -> float:
        if falls_begun == 1:
            apex = max(apex, peak + _SPARE_PIXELS * physics.pixel)  # which gives no more time
            return spare + run * (rise_time(source.y + source.foot - apex) + fall_time(y - apex))
        return spare + run * (rising + falls_begun * fall_time((y - peak) / falls_begun))

    sweep = _Sweep(space, bands, source, physics, reach)
    first, last = space.band_at(source.y - TINY), space.band_at(source.y + source.foot - TINY)
    seeds = {band: [(source.left - TINY, source.right + TINY)] for band in range(first, last + 1)}
    if physics.drop_through and source.kind == "floor":
        seeds[first + 1] = [(source.left, source.right)]
    for rise in rises:
        sweep.fly(seeds, rise, source.y if seeds is not sweep.spans else peak)
        seeds = sweep.spans
    return sweep.envelope(peak, WALL_JUMP in abilities)


def _boost_of(physics: Physics, rise: float, space: Space) -> float:
    """The distance that the second jump's burst of speed adds, at most."""
    excess = physics.run_speed * (physics.double_jump_boost - 1)
    longest = physics.rise_time(rise) + physics.fall_time(space.lines[-1])
    return excess * min(excess / (2 * physics.air_acceleration + TINY), longest)


class _Sweep:
    def __init__(
        self,
        space: Space,
        bands: Bands,
        source: Foothold,
        physics: Physics,
        reach: Callable[[float, float], float],
    ) -> None:
        self._space, self._bands, self._source = space, bands, source
        self._physics, self._reach = physics, reach
        self._landings: dict[Foothold, None] = {}
        self.spans: dict[int, list[Span]] = {}

    def fly(self, seeds: dict[int, list[Span]], rise: float, highest: float) -> None:
        """One rise from anywhere in `seeds`, which lie no higher than `highest`, and the fall."""
        self._fall(self._rise(seeds, rise, highest))

    def _rise(
        self, seeds: dict[int, list[Span]], rise: float, highest: float
    ) -> dict[int, list[_Front]]:
        """Gives the fronts that turn to fall in each band."""
        lines, free, source = self._space.lines, self._bands.free, self._source
        turning: dict[int, list[_Front]] = {}
        fronts: list[_Front] = []
        band, first = max(seeds, default=0), min(seeds, default=0)
        while band > 0 and (fronts or band >= first):
            top, bottom = lines[band], lines[band + 1]
            limit = max(top, highest) - rise
            fronts += [(left, right, limit, 0.0) for left, right in seeds.get(band, ())]
            spread: list[_Front] = []
            for left, right, limit, _ in _joined(fronts):
                far = self._reach(bottom, limit)
                least, most = source.left - far, source.right + far
                for low, high in within(free[band], left, right):
                    spread.append((max(low, least), min(high, most), limit, 0.0))
            fronts = _joined([front for front in spread if front[0] <= front[1]])
            turning[band] = [(a, b, max(limit, top), bottom) for a, b, limit, _ in fronts]
            fronts = [front for front in fronts if front[2] < top]
            band -= 1
        return turning

    def _fall(self, turning: dict[int, list[_Front]]) -> None:
        space, source, physics = self._space, self._source, self._physics
        lines, free, holes, shut = (
            space.lines,
            self._bands.free,
            self._bands.holes,
            self._bands.shut,
        )
        run, fall_time, reach = physics.run_speed, physics.fall_time, self._reach
        spans: dict[int, list[Span]] = defaultdict(list)
        fronts: list[_Front] = []
        band, last = min(turning, default=0), max(turning, default=-1)
        while fronts or band <= last:
            top, bottom, spread = lines[band], lines[band + 1], turning.get(band, [])
            for left, right, highest, lowest in fronts:
                far = run * (fall_time(bottom - lowest) - fall_time(top - lowest))
                for low, high in within(free[band], left, right)[:1]:
                    spread.append((max(left - far, low), min(right + far, high), highest, lowest))
            fronts, row = [], space.rows[band + 1]
            kept = []
            for left, right, highest, lowest in spread:
                far = reach(bottom, highest)
                left, right = max(left, source.left - far), min(right, source.right + far)
                if left <= right:
                    kept.append((left, right, highest, lowest))
            for left, right, highest, lowest in _joined(kept):
                spans[band].append((left, right))
                for each in row.between(left + TINY, right - TINY) if row else ():
                    if each.is_there(shut):
                        self._landings[each] = None
                for low, high in within(holes[band + 1], left, right):
                    fronts.append((max(left, low), min(right, high), highest, lowest))
            band += 1
        self.spans = spans

    def envelope(self, peak: float, jumps_off_walls: bool) -> Envelope:
        space, spans = self._space, self.spans
        ends = [end for band in spans.values() for span in band for end in span] or [0.0]
        top, bottom = space.lines[min(spans, default=0)], space.lines[max(spans, default=0) + 1]
        found = Envelope([], spans, Box(min(ends), max(ends), max(top, peak), bottom))
        # A ladder is caught by any part of the body, even above the feet's highest.
        for ladder in space.collision.ladders:
            if found.touches(space, space.grown(ladder)):
                for rung in space.footholds_in(ladder):
                    if rung.kind == "ladder" and rung not in self._landings:
                        near = space.grown(Box(rung.left, rung.right, rung.y - 0.9, rung.y))
                        if rung.is_there(self._bands.shut) and found.touches(space, near):
                            self._landings[rung] = None
        found.landings.extend(self._landings)
        if jumps_off_walls:
            found.landings.extend(dict.fromkeys(self._walls()))
        return found

    def _walls(self) -> Sequence[Foothold]:
        free = self._bands.free
        return [
            self._space.wall_at(self._bands, band, end)
            for band, spans in self.spans.items()
            for left, right in spans
            for whole in within(free[band], left, right)
            for end in whole
            if left - 0.1 <= end <= right + 0.1
        ]
