"""The ways out: lanes that run straight to the level's edge."""

from typing import NamedTuple

import numpy as np

from levelmill.analysis.morphology import rect_fits
from levelmill.model.errors import GenerationError
from levelmill.model.geometry import OPPOSITE, Direction, Mask, Point, Rect, moved
from levelmill.model.rng import Rng


class WayOut(NamedTuple):
    side: Direction
    lane: Rect
    flanked: Rect  # the lane and the land on both sides of it

    @property
    def depth(self) -> int:
        return self.lane.height if self.side in ("north", "south") else self.lane.width

    def line(self, depth: int) -> Rect:
        """The cells across the lane, this far in from the edge."""
        outermost = self.lane.beside(self.side)
        return Rect(*moved(outermost[:2], OPPOSITE[self.side], depth + 1), *outermost[2:])

    def paved(self, width: int) -> Rect:
        """The part of the lane that a narrower path takes."""
        if self.side in ("north", "south"):
            return self.lane._replace(width=width)
        return self.lane._replace(height=width)

    def positions(self) -> list[Point]:
        """Of a square as wide as the lane, from the edge inward until it has left the lane."""
        side = max(self.line(0)[2:])
        back = side - 1 if self.side in ("east", "south") else 0
        return [self.line(depth + back)[:2] for depth in range(self.depth + 1)]


def choose_way_out(
    side: Direction, free: Mask, lane: int, depth: int, flank: int, rng: Rng
) -> WayOut:
    """Anywhere along the edge that is `free`, and away from its corners if that can be."""
    is_upright = side in ("north", "south")
    is_far = side in ("east", "south")
    inward = free if is_upright else free.T
    inward = inward[::-1] if is_far else inward
    (extent, length), breadth, reach = inward.shape, lane + 2 * flank, depth + lane + 1
    starts = np.flatnonzero(rect_fits(inward[:reach], breadth, reach)[0]).tolist()
    if not starts:
        raise GenerationError(
            f"The {side} edge has no dry land for a way out. Make the level larger, or ask for "
            "less water."
        )
    margin = length // 7
    at = rng.choice([n for n in starts if margin <= n <= length - breadth - margin] or starts)
    edge = extent - depth if is_far else 0
    rects = Rect(at + flank, edge, lane, depth), Rect(at, edge, breadth, depth)
    return WayOut(side, *(r if is_upright else Rect(r.y, r.x, r.height, r.width) for r in rects))
