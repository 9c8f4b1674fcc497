"""The generous search: everywhere that a body could get to from a foothold, and a little more.

The body is let through every opening on its way up, and steers at once. Two things hold it back:
how high its jumps go, and how far it can have run by the time that it falls past each height.
Ceilings count, since a jump that is cut short is over sooner.
"""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from levelmill.analysis.side_view.collision import Box
from levelmill.analysis.side_view.space import TINY, Bands, Foothold, Space, Span, within
from levelmill.model.geometry import Mask
from levelmill.model.physics import DASH, DOUBLE_JUMP, WALL_JUMP, Physics

_SPARE_TICKS = 2  # of running, for the edges of ticks
_SPARE_PIXELS = 1.5  # of height, since a one-way floor lifts the feet that come near it

# A stretch of a band, the highest that its flights go, and the lowest apex of any of them.
_Front = tuple[float, float, float, float]


class Range:
    """How high and how far flights go in the open. Heights are counted from the take-off."""

    def __init__(self, physics: Physics, kind: str, abilities: frozenset[str]) -> None:
        self.physics, self.abilities = physics, abilities
        speed = {"spring": physics.spring_speed, "wall": physics.wall_jump_speed}.get(kind)
        first = 0.0 if kind in ("air", "steep") else physics.rise(speed or physics.jump_speed)
        second = [physics.rise(physics.double_jump_speed)] * (DOUBLE_JUMP in abilities)
        dash = [0.0] * (DASH in abilities)  # it may come before the second jump, or after it
        self.lift = _SPARE_PIXELS * physics.pixel
        self.rises = [first + self.lift, *dash, *second, *(dash if second else ())]
        self.height = first + sum(second)
        self._falls = 1 + len(second) + len(dash)
        self._rising = sum(map(physics.rise_time, (first, *second)))
        self._spare = physics.run_speed * (physics.coyote_time + _SPARE_TICKS / physics.ticks)
        self._spare += physics.dash_speed * physics.dash_ticks / physics.ticks * len(dash)
        if second and (excess := physics.run_speed * (physics.double_jump_boost - 1)):
            self._spare += excess * min(excess / (2 * physics.air_acceleration + TINY), 10.0)
        self.fall_time = functools.lru_cache(4096)(physics.fall_time)
        self.distance = functools.lru_cache(4096)(self._distance)

    def _distance(self, depth: float, apex: float) -> float:
        """By the time that a flight with this apex has fallen to this depth."""
        physics, falls = self.physics, self._falls
        if falls == 1:
            apex = min(apex, self.height)
            time = physics.rise_time(apex) + physics.fall_time(depth + apex)
        else:  # falls take longest when they are equal
            time = self._rising + falls * physics.fall_time((depth + self.height) / falls)
        return self._spare + physics.run_speed * time

    def holds(self, source: Foothold, boxes: NDArray[np.float64]) -> Mask:
        """For rows of left, right and bottom edges: whether each box is in range."""
        (left, right, bottom), physics = boxes, self.physics
        drop = bottom - (source.y - self.height - self.lift)
        each = np.maximum(drop, 0.0) / self._falls
        time = np.sqrt(2 / physics.gravity * each) + each / physics.max_fall_speed
        far = self._spare + physics.run_speed * (self._rising + self._falls * time)
        held: Mask = (drop >= 0) & (left - far <= source.right) & (right + far >= source.left)
        return held


class Envelope:
    def __init__(self, space: Space, bands: Bands, source: Foothold, limits: Range) -> None:
        self._space, self._bands, self._source, self._range = space, bands, source, limits
        self._peak = source.y - limits.height - limits.lift
        self.landings: dict[Foothold, None] = {}
        first, last = space.band_at(source.y - TINY), space.band_at(source.y + source.foot - TINY)
        last += limits.physics.drop_through and source.kind == "floor"
        seed = [(source.left - TINY, source.right + TINY)]
        self._spans: dict[int, list[Span]] = dict.fromkeys(range(first, last + 1), seed)
        highest = source.y
        for rise in limits.rises:
            self._fall(self._rise(rise, highest))
            highest -= rise
        self._catch_ladders()
        if WALL_JUMP in limits.abilities:
            self.landings.update(dict.fromkeys(self._walls()))

    def touches(self, box: Box) -> bool:
        bands = range(self._space.band_at(box.top), self._space.band_at(box.bottom) + 1)
        spans = (span for band in bands for span in self._spans.get(band, ()))
        return box.bottom >= self._peak and any(a <= box.right and box.left <= b for a, b in spans)

    def _rise(self, rise: float, highest: float) -> dict[int, list[_Front]]:
        """From anywhere reached so far. Gives the fronts that turn to fall in each band."""
        lines, free, source, seeds = self._space.lines, self._bands.free, self._source, self._spans
        turning: dict[int, list[_Front]] = {}
        fronts: list[_Front] = []
        band, first = max(seeds, default=0), min(seeds, default=0)
        while band > 0 and (fronts or band >= first):
            top, bottom = lines[band], lines[band + 1]
            if band in seeds:
                limit = max(top, highest) - rise
                fronts = _joined(fronts + [(a, b, limit, 0.0) for a, b in seeds[band]])
            far = self._range.distance(bottom - source.y, self._range.height)
            least, most = source.left - far, source.right + far
            fronts = _joined([
                (low if low > least else least, high if high < most else most, limit, 0.0)
                for left, right, limit, _ in fronts
                for low, high in within(free[band], left, right)
                if low < most and high > least
            ])  # fmt: skip
            turning[band] = [(a, b, top if top > y else y, bottom) for a, b, y, _ in fronts]
            fronts = [front for front in fronts if front[2] < top]
            band -= 1
        return turning

    def _fall(self, turning: dict[int, list[_Front]]) -> None:
        space, source, (shut, free, holes, _) = self._space, self._source, self._bands
        run, fall_time = self._range.physics.run_speed, self._range.fall_time
        self._spans, fronts = {}, list[_Front]()
        band, last = min(turning, default=0), max(turning, default=-1)
        while fronts or band <= last:
            top, bottom, spread = space.lines[band], space.lines[band + 1], turning.get(band, [])
            for left, right, highest, lowest in fronts:
                far = run * (fall_time(bottom - lowest) - fall_time(top - lowest))
                for low, high in within(free[band], left, right):
                    left, right = left - far, right + far
                    spread.append(
                        (
                            low if low > left else left,
                            high if high < right else right,
                            highest,
                            lowest,
                        )
                    )
            fronts, row, spans = [], space.rows[band + 1], []
            for left, right, highest, lowest in _joined(spread):
                far = self._range.distance(bottom - source.y, source.y + source.foot - highest)
                left = left if left > source.left - far else source.left - far
                right = right if right < source.right + far else source.right + far
                if left > right:
                    continue
                spans.append((left, right))
                for each in row.between(left + TINY, right - TINY) if row else ():
                    if not (each.inside or each.upon is not None) or each.is_there(shut):
                        self.landings[each] = None
                for low, high in within(holes[band + 1], left, right):
                    fronts.append(
                        (
                            low if low > left else left,
                            high if high < right else right,
                            highest,
                            lowest,
                        )
                    )
            self._spans[band] = spans
            band += 1

    def _catch_ladders(self) -> None:
        """Any part of the body catches one, even above the highest that the feet get."""
        space = self._space
        for index in np.flatnonzero(self._range.holds(self._source, space.rung_boxes)).tolist():
            rung = space.rungs[index]
            if rung in self.landings or not rung.is_there(self._bands.shut):
                continue
            if self.touches(space.grown(Box(rung.left, rung.right, rung.y - 0.9, rung.y))):
                self.landings[rung] = None

    def _walls(self) -> Sequence[Foothold]:
        return [
            self._space.wall_at(self._bands, band, end)
            for band, spans in self._spans.items()
            for left, right in spans
            for whole in within(self._bands.free[band], left, right)
            for end in whole
            if left - 0.1 <= end <= right + 0.1
        ]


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
