"""Decides how often each row or column of a piece is repeated when the piece is stretched.

Rooms make loops because their walls and connectors lie on a common grid of modules. So a set with
such a grid stretches every module alike, and a room that needs more grows by whole modules.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

_SMALLEST_MODULE = 4
_MAX_DOORS_IN_A_MODULE = 2


class Span(NamedTuple):
    """Lines in a row, which must come to `size` lines or more."""

    start: int
    end: int
    size: int


class Side(NamedTuple):
    """What a piece has along one axis, and what it needs there."""

    length: int  # a shared wall counts only at the start
    doors: list[Span]  # the connectors that run along the axis
    entrances: list[int]  # the lines at which connectors meet the next room
    corners: list[int]  # the lines at which its outline turns
    walls: list[Span]
    gaps: list[Span]  # of floor
    has_floor: list[bool]  # for each line


class Module(NamedTuple):
    """The grid that a set's rooms share along one axis."""

    repeats: tuple[int, ...]  # for each of its lines
    doors: frozenset[tuple[int, int]]  # the lines at which connectors start and end


class AxisStretch(NamedTuple):
    edges: list[int]  # where each line starts once it is stretched, and last the new length
    doors: dict[Span, int]  # where each connector starts

    def span(self, start: int, length: int) -> tuple[int, int]:
        return self.edges[start], self.edges[start + length] - self.edges[start]


def common_module(rooms: Sequence[Side]) -> Module | None:
    size = math.gcd(*(room.length for room in rooms))
    if size < _SMALLEST_MODULE:
        return None
    doors = {_in_module(door, size) for room in rooms for door in room.doors}
    if len({door.start for door in doors if door.end - door.start < door.size}) > (
        _MAX_DOORS_IN_A_MODULE
    ) or any(door.end > size for door in doors):
        return None
    # The thinnest of the walls that the rooms begin with. A corner's column is never the thinnest.
    outer = sorted(wall for room in rooms for wall in room.walls if wall.start == 0)[:1]
    needs = [*doors, *(wall for wall in outer if wall.end <= size)]
    return Module(tuple(_satisfied([1] * size, needs)), frozenset(door[:2] for door in doors))


def stretch_freely(side: Side, needs: Iterable[Span]) -> AxisStretch:
    """Adds as few lines as will do."""
    edges = _edges(_satisfied([1] * len(side.has_floor), [*side.doors, *needs]))
    return AxisStretch(edges, {door: _centred(door, edges) for door in side.doors})


def stretch_on_grid(side: Side, needs: Iterable[Span], module: Module | None) -> AxisStretch:
    """Keeps its connectors on the set's grid, if it was drawn on it."""
    offset = _offset(side, module) if module else None
    if module is None or offset is None:
        return stretch_freely(side, needs)
    size, period = len(module.repeats), sum(module.repeats)
    usual = [module.repeats[(line + offset) % size] for line in range(side.length)]
    usual += [1] * (len(side.has_floor) - side.length)
    repeats = _satisfied(usual, [*side.doors, *needs])
    anchors = sorted({at for at in (*side.entrances, *side.corners) if (at + offset) % size == 0})
    for start, end in pairwise(anchors):
        lines = [line for line in range(start, end) if side.has_floor[line]] or [start]
        _spread(repeats, lines, (sum(usual[start:end]) - sum(repeats[start:end])) % period)
    edges, usual_edges = _edges(repeats), _edges(usual)
    origin = min(anchors or [door.start for door in side.doors] or [0])
    doors = {}
    for door in side.doors:
        on_grid = _centred(door, usual_edges) - usual_edges[origin] + edges[origin]
        modules = (_centred(door, edges) - on_grid + period // 2) // period
        doors[door] = on_grid + modules * period
    return AxisStretch(edges, doors)


def _offset(side: Side, module: Module) -> int | None:
    """The line of a module at which the piece starts. A corridor may start inside one."""
    size = len(module.repeats)
    for offset in range(size):
        doors = {_in_module(door, size, offset)[:2] for door in side.doors}
        is_whole = not offset and side.length % size == 0
        if doors <= module.doors and (
            is_whole or all((at + offset) % size == 0 for at in side.entrances)
        ):
            return offset
    return None


def _in_module(span: Span, size: int, offset: int = 0) -> Span:
    start = (span.start + offset) % size
    return Span(start, start + span.end - span.start, span.size)


def _satisfied(repeats: list[int], needs: Iterable[Span]) -> list[int]:
    """Short spans come first, since what they add counts for the longer ones around them."""
    repeats = list(repeats)
    for start, end, size in sorted(set(needs), key=lambda span: (span.end - span.start, span)):
        _spread(repeats, range(start, end), max(size - sum(repeats[start:end]), 0))
    return repeats


def _spread(repeats: list[int], lines: Sequence[int], count: int) -> None:
    """Evenly, and as symmetrically as the count allows."""
    each, rest = divmod(count, len(lines))
    favoured = [*lines[: rest // 2], *lines[len(lines) - rest // 2 :]]
    favoured += [lines[len(lines) // 2]] * (rest % 2)
    for line in lines:
        repeats[line] += each + favoured.count(line)


def _edges(repeats: list[int]) -> list[int]:
    return [0, *accumulate(repeats)]


def _centred(door: Span, edges: list[int]) -> int:
    return (edges[door.start] + edges[door.end] - door.size) // 2
