"""The rules of placing: where a shape fits, and what is left of a room once it stands there.

A space never changes, so a search goes back by keeping the earlier one.
"""

from functools import reduce
from operator import or_
from typing import NamedTuple

from levelmill.steps.furnish.bitgrid import STRIDE, are_joined, spread, wholly_in
from levelmill.steps.furnish.room_geometry import Patch
from levelmill.steps.furnish.shapes import Shape


class Space(NamedTuple):
    patch: Patch
    open: int  # floor that can be walked on
    vacant: int  # floor where something may yet stand
    lanes: int  # floor that looks better with nothing on it
    rugs: int = 0
    tall: int = 0
    below_hung: int = 0

    def fits(self, shape: Shape, among: int = -1, *, tidy: bool = True) -> int:
        """The positions at which the shape overlaps nothing and has its fronts free."""
        if shape.standing.bits:
            vacant = self.vacant & ~self.lanes if tidy else self.vacant
            among = wholly_in(vacant, shape.standing.offsets, among)
            if shape.tall.bits:
                among = wholly_in(~self.below_hung, shape.tall.offsets, among)
        if among and shape.clear.bits:
            among = wholly_in(self.open, shape.clear.offsets, among)
        if among and shape.flat.bits:
            among = wholly_in(self.open & ~self.rugs, shape.flat.offsets, among)
        if among and shape.below_hung.bits:
            patch = self.patch
            hooks = patch.hooks[shape.facing] & patch.floor & ~self.below_hung & ~self.tall
            among = wholly_in(hooks, shape.below_hung.offsets, among)
            among = wholly_in(patch.outer_hooks[shape.facing], shape.below_windows.offsets, among)
        return among

    def with_shape(self, shape: Shape, at: int, *, ringed: bool = False) -> "Space | None":
        """None if the shape would shut off some floor. A ringed shape keeps a way round it."""
        solid, flat = shape.solid.bits << at, shape.flat.bits << at
        still_open = self.open & ~solid
        if solid and not are_joined(spread(solid) & still_open, still_open):
            return None
        is_wide = self.patch.way_width > 1
        if is_wide and not self._keeps_wide_ways(still_open, shape.clear.bits << at):
            return None
        return Space(
            self.patch,
            still_open,
            self.vacant & ~((shape.standing.bits | shape.clear.bits) << at),
            self.lanes | flat | (shape.ring.bits << at if ringed else 0),
            self.rugs | flat,
            self.tall | shape.tall.bits << at,
            self.below_hung | shape.below_hung.bits << at,
        )

    def _keeps_wide_ways(self, still_open: int, fronts: int) -> bool:
        """Whether a wide player still gets everywhere that was kept free, and to `fronts`."""
        side = range(self.patch.way_width)
        square = tuple(y * STRIDE + x for y in side for x in side)
        before, after = (wholly_in(cells, square) for cells in (self.open, still_open))
        was_covered, covered = (reduce(or_, (at << by for by in square)) for at in (before, after))
        needed = fronts | was_covered & still_open & ~self.vacant
        return not needed & ~covered and are_joined(spread(before & ~after) & after, after)


def empty_space(patch: Patch) -> Space:
    return Space(patch, patch.floor, patch.floor & ~patch.ways_in, patch.lanes)
