"""Walking distances, in steps of four directions."""

import math

import numpy as np
from numpy.typing import NDArray

from levelmill.analysis.regions import label_regions
from levelmill.model.geometry import IntGrid, Mask, Point
from levelmill.model.search import bfs

UNREACHED = -1
_BLOCKED = -2
_WIDE_FRONT = 48  # from this many cells on, numpy is quicker than a loop
# Proving a pair the farthest can take a search from every cell. This many visits end the effort.
_MAX_VISITS = 3_000_000
_BLOCKS_A_LEVEL = 200


def walking_distances(passable: Mask, start: Point) -> IntGrid:
    """Steps from `start` to each cell, or UNREACHED, by a breadth-first flood fill."""
    height, width = passable.shape
    stride = width + 2
    padded = np.full((height + 2, stride), _BLOCKED, np.int32)
    padded[1:-1, 1:-1][passable] = UNREACHED
    flat = padded.ravel()
    steps = flat.data
    front = [(start[1] + 1) * stride + start[0] + 1]
    steps[front[0]] = 0
    while front:
        further, cells, front = steps[front[0]] + 1, front, []
        for here in cells:
            for there in (here - stride, here - 1, here + 1, here + stride):
                if steps[there] == UNREACHED:
                    steps[there] = further
                    front.append(there)
        if len(front) >= _WIDE_FRONT:
            front = _flood_while_wide(flat, np.array(front), stride)
    return np.maximum(padded[1:-1, 1:-1], UNREACHED)


def _flood_while_wide(steps: IntGrid, front: NDArray[np.intp], stride: int) -> list[int]:
    """Advances whole fronts at once, and returns the first that is too small for that to pay."""
    while len(front) >= _WIDE_FRONT:
        further, reached = steps[front[0]] + 1, []
        for offset in (-stride, -1, 1, stride):
            beside = front + offset
            reached.append(beside[steps[beside] == UNREACHED])
            steps[reached[-1]] = further
        front = np.concatenate(reached)
    cells: list[int] = front.tolist()
    return cells


def farthest_from(passable: Mask, start: Point, among: Mask) -> Point:
    """The cell of `among` that takes the longest walk; the first in reading order on a tie."""
    return _peak(np.where(among, walking_distances(passable, start), _BLOCKED))


def far_pair(passable: Mask, among: Mask) -> tuple[Point, Point]:
    """Two cells of `among` that lie far apart. A double-sweep BFS over blocks, which is quick."""
    block = math.isqrt(passable.size // _BLOCKS_A_LEVEL) + 1
    parts, count = label_regions(passable, block)
    neighbours = _neighbours_of(parts, count, block)
    candidates = parts[among]
    is_candidate = (np.bincount(candidates, minlength=count + 1) > 0).tolist()

    def farthest_part(source: int) -> int:
        reached = bfs([source], lambda part: sorted(neighbours[part]))
        return next(part for part in reversed(reached) if is_candidate[part])

    first = farthest_part(int(candidates[0]))
    cells = np.flatnonzero(among)
    ends = cells[candidates == first][0], cells[candidates == farthest_part(first)][-1]
    (y1, x1), (y2, x2) = (divmod(int(end), passable.shape[1]) for end in ends)
    return (x1, y1), (x2, y2)


def _neighbours_of(parts: IntGrid, count: int, block: int) -> list[set[int]]:
    neighbours: list[set[int]] = [set() for _ in range(count + 1)]
    for grid in (parts, parts.T):
        before, after = grid[block - 1 : -1 : block].ravel(), grid[block::block].ravel()
        joins = (before > 0) & (after > 0)
        joins[1:] &= (before[1:] != before[:-1]) | (after[1:] != after[:-1])
        for one, other in zip(before[joins].tolist(), after[joins].tolist(), strict=True):
            neighbours[one].add(other)
            neighbours[other].add(one)
    return neighbours


def farthest_pair(passable: Mask, among: Mask) -> tuple[Point, Point]:
    """The two cells of `among` that lie farthest apart, in one joined region with loops.

    The bounding-diameters algorithm: each search bounds every cell's eccentricity.
    """
    lower_bound = np.zeros(passable.shape, np.int32)
    upper_bound = np.where(among, passable.size, 0)
    source = _peak(among)
    best, longest = (source, source), 0
    for search in range(max(3, _MAX_VISITS // int(passable.sum()))):
        steps = walking_distances(passable, source)
        target = _peak(np.where(among, steps, _BLOCKED))
        reach = int(steps[target[1], target[0]])
        if reach > longest:
            best, longest = (source, target), reach
        lower_bound = np.maximum(lower_bound, np.maximum(steps, reach - steps))
        upper_bound = np.minimum(upper_bound, reach + steps)
        candidates = upper_bound > longest
        if not candidates.any():
            break
        # Searches from the rim lengthen the pair; those from the middle rule cells out.
        score = upper_bound if search % 2 == 0 else passable.size - lower_bound
        source = _peak(np.where(candidates, score, _BLOCKED))
    return best


def _peak(grid: IntGrid | Mask) -> Point:
    y, x = divmod(int(np.argmax(grid)), grid.shape[1])
    return x, y
