"""What has been placed in one room so far."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from levelmill.model.rng import Rng
from levelmill.steps.furnish.bitgrid import STRIDE
from levelmill.steps.furnish.catalogue import Rule
from levelmill.steps.furnish.room_geometry import Patch
from levelmill.steps.furnish.scoring import Wish, all_spots, tidy_spots
from levelmill.steps.furnish.shapes import Shape
from levelmill.steps.furnish.space import Space, empty_space

_SPOTS_TRIED = 4  # for each piece


class Placement(NamedTuple):
    shape: Shape
    at: int
    space: Space  # once it is placed


class Arrangement:
    """One patch's placements, in order. Dropping the last ones undoes them."""

    def __init__(self, patch: Patch, rng: Rng) -> None:
        self.patch, self._rng = patch, rng
        self.placed: list[Placement] = []
        self._empty = empty_space(patch)

    @property
    def space(self) -> Space:
        return self.placed[-1].space if self.placed else self._empty

    def count(self, rule: Rule) -> int:
        """What groups brought counts too, so a row adds no second stove to a counter run."""
        credit = rule.credit
        return sum([credit.get(placed.shape.group.name, 0) for placed in self.placed])

    def tidy_options(self, rule: Rule, most_bulk: int = STRIDE**2) -> Iterator[Placement]:
        row, space = rule.row, self.space
        friends = self._cells_of(row.beside) if row.beside else 0
        for piece in self._rng.shuffled(rule.pieces) if row.pick == "any" else rule.pieces:
            if piece.bulk <= most_bulk:
                place = row.place or piece.group.place
                is_ornament = piece.is_ornament and not row.beside
                twins = self._cells_of(row.object) if is_ornament and place == "corner" else 0
                spots = tidy_spots(space, Wish(piece, place, friends, twins), self._rng)
                ringed = place in ("middle", "rows") or piece.is_deep
                for shape, at in islice(spots, _SPOTS_TRIED):
                    if after := space.with_shape(shape, at, ringed=ringed):
                        yield Placement(shape, at, after)

    def all_options(self, rule: Rule) -> Iterator[Placement]:
        """Tidy ones first, and then every other, from the smallest piece up."""
        space = self.space
        yield from self.tidy_options(rule, min(piece.bulk for piece in rule.pieces))
        for piece in sorted(rule.pieces, key=lambda piece: piece.bulk):
            for shape, at in all_spots(space, Wish(piece, rule.row.place or piece.group.place)):
                if after := space.with_shape(shape, at):
                    yield Placement(shape, at, after)

    def add_extras(self, placement: Placement) -> None:
        """A group's optional members, where they fit."""
        y, x = divmod(placement.at, STRIDE)
        for chance, shape, (dx, dy) in placement.shape.extras:
            if 0 <= x + dx < STRIDE - 2 and y + dy >= 0 and self._rng.chance(chance):
                at, space = placement.at + dy * STRIDE + dx, self.space
                fits = space._replace(lanes=self.patch.lanes).fits(shape, 1 << at)
                if fits and (after := space.with_shape(shape, at)):
                    self.placed.append(Placement(shape, at, after))

    def _cells_of(self, kinds: tuple[str, ...]) -> int:
        cells = 0
        for shape, at, _ in self.placed:
            for kind, member_cells in shape.cells_by_kind:
                if kind in kinds:
                    cells |= member_cells << at
        return cells
