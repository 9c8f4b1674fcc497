"""The rules of placing: where a stencil fits, and what is left of a room once it stands there.

A FloorState never changes, so a search backtracks by keeping the earlier one.
"""

from functools import reduce
from operator import or_
from typing import NamedTuple

from levelmill.steps.furnish.bitgrid import STRIDE, are_joined, spread, wholly_in
from levelmill.steps.furnish.room_geometry import Patch
from levelmill.steps.furnish.stencils import Stencil


class FloorState(NamedTuple):
    patch: Patch
    open: int  # floor that can be walked on
    vacant: int  # floor where something may yet stand
    lanes: int  # floor that looks better with nothing on it
    rugs: int = 0
    tall: int = 0
    below_hung: int = 0

    def fits(self, stencil: Stencil, among: int = -1, *, tidy: bool = True) -> int:
        """The positions at which the stencil overlaps nothing and has its fronts free."""
        if not stencil.has_art:
            return 0
        if stencil.standing.bits:
            vacant = self.vacant & ~self.lanes if tidy else self.vacant
            among = wholly_in(vacant, stencil.standing.offsets, among)
            if stencil.tall.bits:
                among = wholly_in(~self.below_hung, stencil.tall.offsets, among)
        if among and stencil.clear.bits:
            among = wholly_in(self.open, stencil.clear.offsets, among)
        if among and stencil.flat.bits:
            among = wholly_in(self.open & ~self.rugs, stencil.flat.offsets, among)
        if among and stencil.below_hung.bits:
            patch = self.patch
            if tidy and patch.has_tall_walls and stencil.facing != "south":
                return 0
            hooks = patch.hooks[stencil.facing] & patch.floor & ~self.below_hung & ~self.tall
            among = wholly_in(hooks, stencil.below_hung.offsets, among)
            among = wholly_in(
                patch.outer_hooks[stencil.facing], stencil.below_windows.offsets, among
            )
        return among

    def with_stencil(
        self, stencil: Stencil, at: int, *, ringed: bool = False
    ) -> "FloorState | None":
        """None if the stencil would shut off some floor. A ringed one keeps a way around it."""
        solid, flat = stencil.solid.bits << at, stencil.flat.bits << at
        still_open = self.open & ~solid
        if solid and not are_joined(spread(solid) & still_open, still_open):
            return None
        is_wide = self.patch.way_width > 1
        if is_wide and not self._keeps_wide_ways(still_open, stencil.clear.bits << at):
            return None
        return FloorState(
            self.patch,
            still_open,
            self.vacant & ~((stencil.standing.bits | stencil.clear.bits) << at),
            self.lanes | flat | (stencil.ring.bits << at if ringed else 0),
            self.rugs | flat,
            self.tall | stencil.tall.bits << at,
            self.below_hung | stencil.below_hung.bits << at,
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
