"""Least-cost routes over a grid, by weighted A*."""

import heapq
from itertools import pairwise

import numpy as np

from levelmill.analysis.morphology import square_fits
from levelmill.model.geometry import IntGrid, Mask, Point, Rect

BLOCKED, FLAT = 0, 10  # costs of a step
_STRAIGHT, _DIAGONAL = 5, 7
_TO_START_CROSSING = 60 * _STRAIGHT
_MAX_SPAN = 16
_LARGE, _LARGE_PULL = 512 * 512, 2  # in a larger grid, searches pull this many times as hard


class Router:
    """Moves a square of `width` cells, whose position is its top left cell.

    It passes `crossings`, such as a river, only in a straight line along a row or a column.
    """

    def __init__(self, cost: IntGrid, crossings: Mask, width: int) -> None:
        self.width, self._stride = width, cost.shape[1] + 2
        worst = cost.copy()
        for _ in range(width - 1):
            worst[:-1] = np.maximum(worst[:-1], worst[1:])
            worst[:, :-1] = np.maximum(worst[:, :-1], worst[:, 1:])
        fits = square_fits(cost > BLOCKED, width)
        # Blocked cells all around spare the search a test for the edge.
        self._cost = np.pad(worst * fits, 1).astype(np.int32)
        self._crossing = np.pad(fits & ~square_fits(~crossings, width), 1)
        self._is_goal = np.zeros_like(self._crossing)
        inner = np.s_[1:-1, 1:-1]
        self.cost, self.crossing = self._cost[inner], self._crossing[inner]
        self.is_goal = self._is_goal[inner]  # where a route that may end early does so

    def square_at(self, position: Point) -> Rect:
        return Rect(*position, self.width, self.width)

    def positions_over(self, rect: Rect) -> tuple[slice, slice]:
        """Indexes the positions at which the square overlaps `rect`."""
        more = self.width - 1
        return Rect(rect.x - more, rect.y - more, rect.width + more, rect.height + more).slices

    def find(self, start: Point, goal: Point, *, pull: int, ends_early: bool) -> list[Point]:
        """Each position from `start` on, in steps of four directions; none if there is no way.

        `pull` is the cost that it expects of a step. More gives a quicker and straighter search.
        """
        pull *= _LARGE_PULL if self.cost.size > _LARGE else 1
        stride, cost = self._stride, self._cost.ravel().data
        crossing, is_goal = self._crossing.ravel().data, self._is_goal.ravel().data
        first, last = ((y + 1) * stride + x + 1 for x, y in (start, goal))
        goal_y, goal_x = divmod(last, stride)
        # A line of one cell has no room for diagonals, which would only make it zigzag.
        corners = [(dx, dy) for dx in (-1, 1) for dy in (-stride, stride) if self.width > 1]
        spent, came_from, done = {first: 0}, {first: first}, set()
        queue = [(0, first)]
        while queue:
            _, here = heapq.heappop(queue)
            if here in done:
                continue
            if here == last or (ends_early and is_goal[here]):
                return self._unwound(here, came_from)
            done.add(here)
            moves = []
            for step in (-stride, -1, 1, stride):
                there, price = here + step, 0
                if crossing[there]:
                    price, end = _TO_START_CROSSING, here + step * (_MAX_SPAN + self.width)
                    while crossing[there] and cost[there] and there != end:
                        price += cost[there] * _STRAIGHT
                        there += step
                if cost[there] and not crossing[there]:
                    moves.append((there, price + cost[there] * _STRAIGHT))
            for dx, dy in corners:
                there = here + dx + dy
                is_open = cost[there] and cost[here + dx] and cost[here + dy]
                if is_open and not (crossing[there] or crossing[here + dx] or crossing[here + dy]):
                    moves.append((there, cost[there] * _DIAGONAL))
            for there, price in moves:
                total = spent[here] + price
                if there not in done and total < spent.get(there, total + 1):
                    spent[there], came_from[there] = total, here
                    across, down = abs(there % stride - goal_x), abs(there // stride - goal_y)
                    shorter = across if across < down else down
                    ahead = _STRAIGHT * (across + down) - (2 * _STRAIGHT - _DIAGONAL) * shorter
                    heapq.heappush(queue, (total + pull * ahead, there))
        return []

    def _unwound(self, end: int, came_from: dict[int, int]) -> list[Point]:
        stops = [end]
        while came_from[stops[-1]] != stops[-1]:
            stops.append(came_from[stops[-1]])
        points = [(at % self._stride - 1, at // self._stride - 1) for at in reversed(stops)]
        route = points[:1]
        for (x, y), (to_x, to_y) in pairwise(points):
            while (x, y) != (to_x, to_y):
                if x != to_x:
                    x += 1 if to_x > x else -1
                else:
                    y += 1 if to_y > y else -1
                route.append((x, y))
        return route
