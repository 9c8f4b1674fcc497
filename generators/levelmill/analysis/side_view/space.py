"""The configuration space of a box: where the middle of its feet can be, and where it can rest.

Every obstacle is grown by the body. The space is then cut into level bands, within each of which
the free stretches are the same at every height. Line `n` lies between bands `n - 1` and `n`.
"""

import math
from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from levelmill.analysis.side_view.collision import Box, Collision
from levelmill.model.geometry import Point
from levelmill.model.physics import Physics

Span: TypeAlias = tuple[float, float]
Spans: TypeAlias = list[float]  # the left and right end of each, in order
Doors: TypeAlias = frozenset[int]

TINY = 1e-6
_FOOTING = 0.03  # the least that a body needs of a ledge, to take off from it or land on it
_HANG = 0.05  # feet on a ladder are so far above a row's line, to step off onto a floor there
_SLIDE = 0.25  # how far a body may slide as it lands on a slope
_SLIVER = 0.04
_FAR = 1e9


@dataclass(eq=False)
class Foothold:
    """A level stretch within which the body moves freely.

    "steep" and "wall" are only passed on the way, and "air" is a start that falls.
    """

    kind: Literal["floor", "slope", "ladder", "spring", "steep", "wall", "air"]
    y: float
    left: float
    right: float
    foot: float = 0.0  # how far a slope's low end, or a wall's, lies below `y`
    rises: int = 0  # the direction in which a slope does
    edges: tuple[int, ...] = ()  # the directions in which it can be walked off
    is_one_way: bool = False  # in part, at least
    inside: Doors = frozenset()  # it is there only while these are open
    upon: int | None = None  # or only while this door is shut
    sure: Span = (0.0, 0.0)  # the part that a move may count on
    surface: Span = (0.0, 0.0)  # that part of all that is joined to it by walking
    overhang: float = 0.0  # how far past an edge the body's middle can be
    walks: dict["Foothold", float] = field(default_factory=dict, repr=False)  # with the x of each
    climbs: dict["Foothold", float] = field(default_factory=dict, repr=False)

    @property
    def support(self) -> Span:
        """What is under the body, which may hang over its edges."""
        left = self.left + self.overhang * ((-1 in self.edges) + self.rises)
        return left, self.right - self.overhang * ((1 in self.edges) - self.rises)

    @property
    def cells(self) -> list[Point]:
        """Those that the body stands in."""
        left, right = self.support
        columns = range(math.ceil(left - 0.5), math.floor(right - 0.5) + 1)
        row = math.floor(self.y - 0.5)
        return [(x, row) for x in columns or [math.floor((self.left + self.right) / 2)]]

    def is_there(self, shut: Doors) -> bool:
        return self.inside.isdisjoint(shut) and (self.upon is None or self.upon in shut)


class Row(NamedTuple):
    """The footholds on one line, from the left."""

    footholds: list[Foothold]
    reach: list[float]  # how far right each of them, or one before it, goes
    has_ladder: bool

    def between(self, left: float, right: float) -> Iterator[Foothold]:
        for index in range(bisect_left(self.reach, left), len(self.reach)):
            foothold = self.footholds[index]
            if foothold.left > right:
                return
            if foothold.right >= left:
                yield foothold


class Bands(NamedTuple):
    """The space while certain doors are shut."""

    shut: Doors
    free: list[Spans]  # by band
    holes: list[Spans]  # by line: where the body falls through it
    ceilings: list[Spans]  # by line


def merged(spans: Iterable[Span]) -> Spans:
    ends: Spans = []
    for left, right in sorted(spans):
        if not ends or left > ends[-1] + TINY:
            ends += left, right
        elif right > ends[-1]:
            ends[-1] = right
    return ends


def pairs(spans: Spans) -> list[Span]:
    return list(zip(spans[::2], spans[1::2], strict=True))


def within(spans: Spans, left: float, right: float) -> list[Span]:
    """The whole spans that overlap this stretch."""
    found, index = [], bisect(spans, left) & ~1
    while index < len(spans) and spans[index] < right:
        found.append((spans[index], spans[index + 1]))
        index += 2
    return found


def cut_to(spans: Spans, left: float, right: float) -> list[Span]:
    parts = ((max(a, left), min(b, right)) for a, b in within(spans, left, right))
    return [(a, b) for a, b in parts if b - a > TINY]


def edges_of(boxes: Iterable[Box]) -> NDArray[np.float64]:
    """Rows of their left, right and bottom edges."""
    rows = [(box.left, box.right, box.bottom) for box in boxes]
    return np.array(rows, np.float64).reshape(-1, 3).T.copy()


def _columns(spans: Iterable[Span]) -> int:
    bits = 0
    for left, right in spans:
        if right > 0:
            bits |= (2 << int(right)) - (1 << int(left) if left > 0 else 1)
    return bits


def _without(spans: Spans, taken: list[Span]) -> Spans:
    gaps = [-_FAR, *merged(taken), _FAR]
    return [end for span in pairs(spans) for part in cut_to(gaps, *span) for end in part]


class Space:
    def __init__(self, collision: Collision, physics: Physics) -> None:
        self.collision, self.physics = collision, physics
        self._half, tall = physics.width / 2, physics.height
        self.middle = min(tall / 2, 0.5)  # above the feet: the point that says which cell it is in
        self.doors = [
            (door, self.grown(Box(x, x + 1, y, y + 1))) for door, (x, y) in collision.doors
        ]
        boxes = [self.grown(box) for box in collision.boxes]
        # Whoever steps on stairs leaves, so no way leads through them.
        boxes += [Box(r.x, r.right, r.y, r.bottom + self.middle) for r in collision.stairs]
        heights = {y for box in (*boxes, *(box for _, box in self.doors)) for y in box[2:]}
        heights.update(each[0] for each in (*collision.floors, *collision.treads))
        heights.update(y for box in collision.ladders for y in _rungs_of(box))
        top, bottom = round(tall, 6), round(collision.size[1] + tall, 6)
        rounded = {y: round(y, 6) for y in heights}
        self.lines = [
            -_FAR,
            top,
            *sorted({y for y in rounded.values() if top < y < bottom}),
            bottom,
        ]
        self._line_of = {y: max(self.band_at(at), 1) for y, at in rounded.items()}
        self._free = self._free_of(boxes)
        self._bands: dict[Doors, Bands] = {}
        self._walls: dict[tuple[Doors, int, float], Foothold] = {}
        self._tops: dict[int, list[Span]] = defaultdict(list)
        rows = self._footholds_by_line()
        self.footholds = [each for line in sorted(rows) for each in rows[line]]
        self.rows: list[Row | None] = [None] * len(self.lines)
        for line, row in rows.items():
            row.sort(key=lambda each: each.left)
            reach = list(accumulate((each.right for each in row), max))
            self.rows[line] = Row(row, reach, any(each.kind == "ladder" for each in row))
        self.rungs = [each for each in self.footholds if each.kind == "ladder"]
        self.rung_boxes = edges_of(self.grown(Box(*each.sure, 0, each.y)) for each in self.rungs)
        self._join_surfaces()
        self._join_ladders()
        self._bands[frozenset()] = self._open_bands()
        self.changes = self._changes()

    def grown(self, box: Box) -> Box:
        """Where the feet are while the body overlaps it."""
        half, tall = self._half, self.physics.height
        return Box(box.left - half, box.right + half, box.top, box.bottom + tall)

    def band_at(self, y: float) -> int:
        return bisect(self.lines, y) - 1

    def footholds_in(self, box: Box) -> Iterator[Foothold]:
        first, last = self.band_at(box.top), self.band_at(box.bottom + _HANG + TINY)
        for row in self.rows[first : last + 1]:
            for each in row.between(box.left, box.right) if row else ():
                if box.top <= each.y <= box.bottom:
                    yield each

    def bands(self, shut: Doors) -> Bands:
        if (bands := self._bands.get(shut)) is None:
            free, holes, ceilings = map(list, self._bands[frozenset()][1:])
            for door, (left, right, top, bottom) in self.doors:
                if door in shut:
                    last = self._line_of[bottom]
                    for band in range(self._line_of[top], last):
                        free[band] = _without(free[band], [(left, right)])
                        holes[band] = _without(holes[band], [(left, right)])
                    ceilings[last] = merged([*pairs(ceilings[last]), (left, right)])
            bands = self._bands[shut] = Bands(shut, free, holes, ceilings)
        return bands

    def wall_at(self, bands: Bands, band: int, x: float) -> Foothold:
        """The whole upright face at which a free span of this band ends."""
        if (wall := self._walls.get((bands.shut, band, x))) is None:
            first = last = band
            while x in bands.free[first - 1]:
                first -= 1
            while x in bands.free[last + 1]:
                last += 1
            y, foot = self.lines[first] + 2 * TINY, self.lines[last + 1] - self.lines[first]
            wall = Foothold("wall", y, x, x, foot - 2 * TINY)
            self._walls.update({(bands.shut, each, x): wall for each in range(first, last + 1)})
        return wall

    def _free_of(self, boxes: list[Box]) -> list[Spans]:
        blocked: list[list[Span]] = [[] for _ in self.lines]
        for left, right, top, bottom in boxes:
            for band in range(self._line_of[top], self._line_of[bottom]):
                blocked[band].append((left, right))
        sides = [(-_FAR, self._half), (self.collision.size[0] - self._half, _FAR)]
        return [[], *(merged(each + sides)[1:-1] for each in blocked[1:-1]), []]

    def _changes(self) -> list[int]:
        """For each line, a bit for each column in which a body that crosses it meets something."""
        changes = [0]
        for line, (above, below) in enumerate(pairwise(self._free), 1):
            ends = sorted(set(above).symmetric_difference(below))
            changes.append(_columns([*pairs(ends), *self._tops.get(line, ())]))
            if row := self.rows[line]:
                changes[line] |= _columns((each.left, each.right) for each in row.footholds)
        for _, box in self.doors:
            for y in (box.top, box.bottom):
                changes[self._line_of[y]] |= _columns([(box.left, box.right)])
        return changes

    def _open_bands(self) -> Bands:
        holes, ceilings = list(self._free), [list[float]() for _ in self.lines]
        for line, tops in self._tops.items():
            if any(within(holes[line], left + TINY, right - TINY) for left, right in tops):
                holes[line] = _without(holes[line], tops)
        undersides = defaultdict(list, {1: [(-_FAR, _FAR)]})
        for y, left, right in self.collision.ceilings:
            line = self._line_of[y + self.physics.height]
            undersides[line].append((left - self._half, right + self._half))
        for line, spans in undersides.items():
            ceilings[line] = merged(spans)
        return Bands(frozenset(), self._free, holes, ceilings)

    def _footholds_by_line(self) -> dict[int, list[Foothold]]:
        rows: dict[int, list[Foothold]] = defaultdict(list)
        half, tops = self._half, self._tops
        for y, left, right in self.collision.floors:
            tops[self._line_of[y]].append((left - half, right + half))
        springs = defaultdict(list)
        for x, y in sorted(self.collision.springs):
            first = self.band_at(y) + (not self.collision.is_full(x, y))
            for line in range(first, self.band_at(y + 1.5) + 1):
                springs[line].append((float(x), x + 1.0))
        for line, spans in tops.items():
            for span in pairs(merged(spans)):
                for left, right in cut_to(self._free[line - 1], *span):
                    edges = (-1,) * (left == span[0]) + (1,) * (right == span[1])
                    floor = Foothold("floor", self.lines[line], left, right, edges=edges)
                    if edges and right - left < _SLIVER:  # a corner that only rounding left bare
                        floor.kind = "steep"
                    floor.is_one_way = bool(within(self._free[line], left + TINY, right - TINY))
                    rows[line] += self._divided(floor, merged(springs.get(line, ())))
        for door, box in self.doors:
            line = self._line_of[box.top]
            taken = [(each.left, each.right) for each in rows[line]]
            for span in pairs(_without([box.left, box.right], taken)):
                for part in cut_to(self._free[line - 1], *span):
                    lid = Foothold("floor", self.lines[line], *part, upon=door)
                    rows[line] += self._divided(lid, [])
        for tread in self.collision.treads:
            line, rises = self._line_of[tread.y], 1 if tread.high > tread.low else -1
            # The body rests on a slope by its uphill corner.
            left, right = sorted((tread.high - rises * half, tread.low - rises * half))
            tops[line].append((left, right))
            for part in cut_to(self._free[line - 1], left, right):
                slope = Foothold("slope", self.lines[line], *part, tread.foot - tread.y, rises)
                slope.kind = "steep" if tread.is_steep else "slope"
                rows[line] += self._divided(slope, [])
        for ladder in self.collision.ladders:
            for y in _rungs_of(ladder):
                spans = cut_to(self._free[self.band_at(y - _HANG)], ladder.left, ladder.right)
                for span in spans:
                    rung = Foothold("ladder", y - _HANG, *span)
                    rows[self._line_of[y]] += self._divided(rung, [])
        return {line: row for line, row in rows.items() if row}

    def _divided(self, whole: Foothold, springs: Spans) -> list[Foothold]:
        """Cuts it where a door or a spring begins, and says what each part is sure of."""
        doors = [(door, box) for door, box in self.doors if box.top < whole.y < box.bottom]
        ends = [*springs, *(end for _, box in doors for end in box[:2])]
        cuts = sorted({end for end in ends if whole.left + TINY < end < whole.right - TINY})
        parts = []
        for left, right in pairwise([whole.left, *cuts, whole.right]):
            part, x = whole, (left + right) / 2
            if cuts:
                is_outer = {-1: left == whole.left, 1: right == whole.right}
                edges = tuple(side for side in whole.edges if is_outer[side])
                part = replace(whole, left=left, right=right, edges=edges, walks={}, climbs={})
            part.inside = frozenset(door for door, box in doors if box.left < x < box.right)
            part.kind = "spring" if bisect(springs, x) % 2 else part.kind
            inset = min(_FOOTING, (right - left) * 0.4)
            part.sure = part.surface = left + inset, right - inset
            part.overhang = self._half
            parts.append(part)
        return parts

    def _join_surfaces(self) -> None:
        """Joins what can be walked between: a box climbs no step, however low."""
        near = self.physics.pixel / 10
        walked = [each for each in self.footholds if each.kind in ("floor", "slope", "ladder")]
        for one in walked:
            for x in (one.left, one.right):
                around = Box(x - near, x + near, one.y - near, one.y + one.foot + near)
                for other in self.footholds_in(around):
                    if other is not one and _joins(one, other, x, near):
                        one.walks[other] = other.walks[one] = x
        seen: set[Foothold] = set()
        for one in walked:
            if one.walks and one not in seen and one.upon is None and not one.inside:
                surface = [one]
                seen.add(one)
                for each in surface:
                    joined = [o for o in each.walks if o.upon is None and not o.inside]
                    surface += [other for other in joined if other not in seen]
                    seen.update(joined)
                span = min(each.sure[0] for each in surface), max(each.sure[1] for each in surface)
                for each in surface:
                    slide = _SLIDE * (each.kind == "slope")
                    each.surface = span[0] + slide, span[1] - slide

    def _join_ladders(self) -> None:
        for ladder in self.collision.ladders:
            around = Box(ladder.left, ladder.right, ladder.top, ladder.bottom + 0.5)
            stops: dict[float, list[Foothold]] = defaultdict(list)
            for each in self.footholds_in(around):
                is_across = each.sure[0] < ladder.right and each.sure[1] > ladder.left
                if is_across and each.kind in ("floor", "ladder"):
                    stops[each.y].append(each)
            for upper, lower in pairwise(sorted(stops)):
                bands = range(self.band_at(upper - TINY), self.band_at(lower - TINY) + 1)
                for one, other in ((a, b) for a in stops[upper] for b in stops[lower]):
                    left = max(ladder.left, one.sure[0], other.sure[0])
                    spans = [(left, min(ladder.right, one.sure[1], other.sure[1]))]
                    for band in bands:
                        spans = [part for span in spans for part in cut_to(self._free[band], *span)]
                    if spans:
                        one.climbs[other] = other.climbs[one] = sum(spans[0]) / 2


def _joins(one: Foothold, other: Foothold, x: float, near: float) -> bool:
    """Whether the body walks from this end of one onto the other, which is no higher."""
    kinds, is_level = {one.kind, other.kind}, other.y - one.y <= near
    if not kinds <= {"floor", "slope"}:
        return kinds == {"ladder"}
    slope = one if one.kind == "slope" else other
    is_low_end = slope.rises and abs(x - (slope.left if slope.rises > 0 else slope.right)) <= near
    if is_level:  # a slope's low end lies in a notch beside a floor that is level with its high one
        return not is_low_end or kinds == {"slope"} or slope.foot <= near
    is_under = one.rises not in other.edges  # then the slope runs on below the floor
    return bool(is_low_end) and (is_under or abs(other.y - one.y - one.foot) <= near)


def _rungs_of(ladder: Box) -> range:
    return range(int(ladder.top) + 1, int(ladder.bottom) + 1)
