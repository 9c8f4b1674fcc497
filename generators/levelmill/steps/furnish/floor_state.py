"""The rules of placing: where a footprint fits, and what is left of a room once it stands there.

A FloorState never changes, so a search backtracks by keeping the earlier one.
"""

from functools import reduce
from operator import or_
from typing import NamedTuple

from levelmill.steps.furnish.bitgrid import STRIDE, are_joined, spread, wholly_in
from levelmill.steps.furnish.footprints import Footprint
from levelmill.steps.furnish.room_geometry import Patch


class FloorState(NamedTuple):
    patch: Patch
    open: int  # floor that can be walked on
    vacant: int  # floor where something may yet stand
    lanes: int  # floor that looks better with nothing on it
    rugs: int = 0
    tall: int = 0
    below_hung: int = 0

    def fits(self, footprint: Footprint, among: int = -1, *, tidy: bool = True) -> int:
        """The positions at which the footprint overlaps nothing and has its fronts free."""
        if footprint.standing.bits:
            vacant = self.vacant & ~self.lanes if tidy else self.vacant
            among = wholly_in(vacant, footprint.standing.offsets, among)
            if footprint.tall.bits:
                among = wholly_in(~self.below_hung, footprint.tall.offsets, among)
        if among and footprint.clear.bits:
            among = wholly_in(self.open, footprint.clear.offsets, among)
        if among and footprint.flat.bits:
            among = wholly_in(self.open & ~self.rugs, footprint.flat.offsets, among)
        if among and footprint.below_hung.bits:
            patch = self.patch
            hooks = patch.hooks[footprint.facing] & patch.floor & ~self.below_hung & ~self.tall
            among = wholly_in(hooks, footprint.below_hung.offsets, among)
            among = wholly_in(
                patch.outer_hooks[footprint.facing], footprint.below_windows.offsets, among
            )
        return among

    def with_footprint(
        self, footprint: Footprint, at: int, *, ringed: bool = False
    ) -> "FloorState | None":
        """None if the footprint would shut off some floor. A ringed one keeps a way around it."""
        solid, flat = footprint.solid.bits << at, footprint.flat.bits << at
        still_open = self.open & ~solid
        if solid and not are_joined(spread(solid) & still_open, still_open):
            return None
        is_wide = self.patch.way_width > 1
        if is_wide and not self._keeps_wide_ways(still_open, footprint.clear.bits << at):
            return None
        return FloorState(
            self.patch,
            still_open,
            self.vacant & ~((footprint.standing.bits | footprint.clear.bits) << at),
            self.lanes | flat | (footprint.ring.bits << at if ringed else 0),
            self.rugs | flat,
            self.tall | footprint.tall.bits << at,
            self.below_hung | footprint.below_hung.bits << at,
        )

    def _keeps_wide_ways(self, still_open: int, fronts: int) -> bool:
        """Whether a wide player still gets everywhere that was kept free, and to `fronts`."""
        side = range(self.patch.way_width)
        square = tuple(y * STRIDE + x for y in side for x in side)
        before, after = (wholly_in(cells, square) for cells in (self.open, still_open))
        was_covered, covered = (reduce(or_, (at << by for by in square)) for at in (before, after))
        needed = fronts | was_covered & still_open & ~self.vacant
        return not needed & ~covered and are_joined(spread(before & ~after) & after, after)


def empty_floor(patch: Patch) -> FloorState:
    return FloorState(patch, patch.floor, patch.floor & ~patch.ways_in, patch.lanes)
