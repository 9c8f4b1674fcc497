"""What has been placed in one room so far."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from levelmill.model.rng import Rng
from levelmill.steps.furnish.bitgrid import STRIDE
from levelmill.steps.furnish.floor_state import FloorState, empty_floor
from levelmill.steps.furnish.footprints import Footprint
from levelmill.steps.furnish.room_geometry import Patch
from levelmill.steps.furnish.rules import Rule
from levelmill.steps.furnish.scoring import SpotQuery, all_spots, tidy_spots

_SPOTS_TRIED = 4  # for each furnishing


class PlacedGroup(NamedTuple):
    footprint: Footprint
    at: int
    space: FloorState  # once it is placed


class Arrangement:
    """One patch's placements, in order. Dropping the last ones undoes them."""

    def __init__(self, patch: Patch, rng: Rng) -> None:
        self.patch, self._rng = patch, rng
        self.placed: list[PlacedGroup] = []
        self._empty = empty_floor(patch)

    @property
    def space(self) -> FloorState:
        return self.placed[-1].space if self.placed else self._empty

    def count(self, rule: Rule) -> int:
        """What groups brought counts too, so a row adds no second stove to a counter run."""
        credit = rule.credit
        return sum([credit.get(placed.footprint.group.name, 0) for placed in self.placed])

    def tidy_options(self, rule: Rule, max_bulk: int = STRIDE**2) -> Iterator[PlacedGroup]:
        row, space = rule.row, self.space
        beside = self._cells_of(row.beside) if row.beside else 0
        for furnishing in (
            self._rng.shuffled(rule.furnishings) if row.pick == "any" else rule.furnishings
        ):
            if furnishing.bulk <= max_bulk:
                place = row.place or furnishing.group.place
                is_ornament = furnishing.is_ornament and not row.beside
                alike = self._cells_of(row.object) if is_ornament and place == "corner" else 0
                spots = tidy_spots(space, SpotQuery(furnishing, place, beside, alike), self._rng)
                ringed = place in ("middle", "rows") or furnishing.is_deep
                for footprint, at in islice(spots, _SPOTS_TRIED):
                    if after := space.with_footprint(footprint, at, ringed=ringed):
                        yield PlacedGroup(footprint, at, after)

    def all_options(self, rule: Rule) -> Iterator[PlacedGroup]:
        """Tidy ones first, and then every other, from the smallest furnishing up."""
        space = self.space
        yield from self.tidy_options(rule, min(furnishing.bulk for furnishing in rule.furnishings))
        for furnishing in sorted(rule.furnishings, key=lambda furnishing: furnishing.bulk):
            for footprint, at in all_spots(
                space, SpotQuery(furnishing, rule.row.place or furnishing.group.place)
            ):
                if after := space.with_footprint(footprint, at):
                    yield PlacedGroup(footprint, at, after)

    def add_extras(self, placement: PlacedGroup) -> None:
        """A group's optional members, where they fit."""
        y, x = divmod(placement.at, STRIDE)
        for chance, footprint, (dx, dy) in placement.footprint.extras:
            if 0 <= x + dx < STRIDE - 2 and y + dy >= 0 and self._rng.chance(chance):
                at, space = placement.at + dy * STRIDE + dx, self.space
                fits = space._replace(lanes=self.patch.lanes).fits(footprint, 1 << at)
                if fits and (after := space.with_footprint(footprint, at)):
                    self.placed.append(PlacedGroup(footprint, at, after))

    def _cells_of(self, kinds: tuple[str, ...]) -> int:
        cells = 0
        for footprint, at, _ in self.placed:
            for kind, member_cells in footprint.cells_by_kind:
                if kind in kinds:
                    cells |= member_cells << at
        return cells
