"""What has been placed in one room so far."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from levelmill.model.rng import Rng
from levelmill.steps.furnish.bitgrid import STRIDE
from levelmill.steps.furnish.floor_state import FloorState, empty_floor
from levelmill.steps.furnish.room_geometry import Patch
from levelmill.steps.furnish.rules import Rule
from levelmill.steps.furnish.scoring import SpotQuery, all_spots, tidy_spots
from levelmill.steps.furnish.stencils import Stencil

_SPOTS_TRIED = 4  # for each furnishing


class PlacedGroup(NamedTuple):
    stencil: Stencil
    at: int
    state: FloorState  # once it is placed


class Arrangement:
    """One patch's placements, in order. Dropping the last ones undoes them."""

    def __init__(self, patch: Patch, rng: Rng) -> None:
        self.patch, self._rng = patch, rng
        self.placed: list[PlacedGroup] = []
        self._empty = empty_floor(patch)

    @property
    def state(self) -> FloorState:
        return self.placed[-1].state if self.placed else self._empty

    def count(self, rule: Rule) -> int:
        """What groups brought counts too, so a row adds no second stove to a counter run."""
        credit = rule.credit
        return sum([credit.get(placed.stencil.group.name, 0) for placed in self.placed])

    def tidy_options(self, rule: Rule, max_bulk: int = STRIDE**2) -> Iterator[PlacedGroup]:
        row, state = rule.row, self.state
        beside = self._cells_of(row.beside) if row.beside else 0
        options = self._rng.shuffled(rule.furnishings) if row.pick == "any" else rule.furnishings
        for furnishing in options:
            if furnishing.bulk <= max_bulk:
                place = row.place or furnishing.group.place
                is_ornament = furnishing.is_ornament and not row.beside
                alike = self._cells_of(row.object) if is_ornament and place == "corner" else 0
                spots = tidy_spots(state, SpotQuery(furnishing, place, beside, alike), self._rng)
                ringed = place in ("middle", "rows") or furnishing.is_deep
                for stencil, at in islice(spots, _SPOTS_TRIED):
                    if after := state.with_stencil(stencil, at, ringed=ringed):
                        yield PlacedGroup(stencil, at, after)

    def all_options(self, rule: Rule) -> Iterator[PlacedGroup]:
        """Tidy ones first, and then every other, from the smallest furnishing up."""
        state = self.state
        yield from self.tidy_options(rule, min(furnishing.bulk for furnishing in rule.furnishings))
        for furnishing in sorted(rule.furnishings, key=lambda furnishing: furnishing.bulk):
            query = SpotQuery(furnishing, rule.row.place or furnishing.group.place)
            for stencil, at in all_spots(state, query):
                if after := state.with_stencil(stencil, at):
                    yield PlacedGroup(stencil, at, after)

    def add_extras(self, placement: PlacedGroup) -> None:
        """A group's optional members, where they fit."""
        y, x = divmod(placement.at, STRIDE)
        for chance, stencil, (dx, dy) in placement.stencil.extras:
            if 0 <= x + dx < STRIDE - 2 and y + dy >= 0 and self._rng.chance(chance):
                at, state = placement.at + dy * STRIDE + dx, self.state
                fits = state._replace(lanes=self.patch.lanes).fits(stencil, 1 << at)
                if fits and (after := state.with_stencil(stencil, at)):
                    self.placed.append(PlacedGroup(stencil, at, after))

    def _cells_of(self, kinds: tuple[str, ...]) -> int:
        cells = 0
        for stencil, at, _ in self.placed:
            for kind, member_cells in stencil.cells_by_kind:
                if kind in kinds:
                    cells |= member_cells << at
        return cells
