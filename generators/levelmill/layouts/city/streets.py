"""Cuts the town into blocks. Every cut is a street, and starts from an earlier one."""

from typing import NamedTuple

from levelmill.layouts.algorithms.bsp import split
from levelmill.layouts.city.params import CityParams
from levelmill.model.geometry import Direction, Rect
from levelmill.model.rng import Rng

MAIN_SIDEWALK, SIDEWALK = 2, 1
MAIN_STREET_NAME = "Main Street"
STREET_NAMES = (
    *("Acorn", "Birch", "Cedar", "Chapel", "Cherry", "Elm", "Fern", "Garden", "Hazel", "Lark"),
    *("Linden", "Maple", "Market", "Meadow", "Mill", "Orchard", "Rose", "School", "Well", "Willow"),
)
_LONGEST_BLOCK = (40, 58)  # in tenths of a lot
_VARIED_BLOCK = (24, 75)
_SPARE_DEPTH = 5  # cells by which a row of lots may be deeper than the least
_SNAP = 7  # a street this near to being in line with another is put in line


class Street(NamedTuple):
    name: str
    rect: Rect  # with its sidewalks
    upright: bool  # it runs from north to south
    sidewalk: int
    ends: tuple[int, int]  # the width of the sidewalk that each end meets; 0 where there is none


class Block(NamedTuple):
    rect: Rect
    fronts: dict[Direction, Street]


def main_street_breadth(params: CityParams) -> int:
    return params.main_street_width + 2 * MAIN_SIDEWALK


class StreetNetwork:
    """The main street runs from west to east, so that its grand fronts face the viewer."""

    def __init__(self, town: Rect, params: CityParams, rng: Rng) -> None:
        self._lot, self._gap = params.least_lot_side, params.street_width + 2 * SIDEWALK
        self._rng, self._names = rng, rng.shuffled(STREET_NAMES)
        self._longest = self._lot * rng.between(*_LONGEST_BLOCK) // 10
        self._lines: set[tuple[bool, int]] = set()
        breadth = main_street_breadth(params)
        self._variety, self._whims = params.block_variety, rng.derive("variety")
        at = self._drifted(town.height - breadth, params.main_street_drift)
        north, gap, south = split(town, at, breadth, upright=False)
        across = Rect(0, gap.y, params.width, breadth)
        self.main = Street(MAIN_STREET_NAME, across, False, MAIN_SIDEWALK, (0, 0))
        self.streets = [self.main]
        self.blocks: list[Block] = []
        self._divide(Block(north, {"south": self.main}))
        if south.height >= self._lot:
            self._divide(Block(south, {"north": self.main}))

    def _drifted(self, depth: int, drift: float) -> int:
        """The north keeps a row of lots. Land to the south that is too narrow for one is green."""
        usual = self._main_at(depth)
        places = [usual, *range(self._lot, depth + 1)]
        reach = drift * max(abs(at - usual) for at in places)
        return self._whims.choice([at for at in places if abs(at - usual) <= reach])

    def _main_at(self, depth: int) -> int:
        """Near the middle, if each side is then one row of lots or has room for a back street."""
        room_for_two = 2 * self._lot + self._gap
        if depth >= 2 * room_for_two:
            minimum = max(room_for_two, depth * 2 // 5)
            return self._rng.between(minimum, depth - minimum)
        if depth >= room_for_two + self._lot:
            return depth - min(self._lot + _SPARE_DEPTH - 1, (depth - self._gap) // 3)
        return (depth + 1) // 2

    def _divide(self, block: Block) -> None:
        rect, fronts = block
        room_for_two = 2 * self._lot + self._gap
        rows_served = len(fronts.keys() & {"north", "south"})
        too_deep = rect.height >= max(room_for_two, (rows_served + 1) * self._lot)
        longest = self._longest
        if self._whims.chance(self._variety):
            longest = self._lot * self._whims.between(*_VARIED_BLOCK) // 10
        too_long = rect.width >= max(room_for_two, longest)
        can_cross = too_deep and bool(fronts.keys() & {"west", "east"})
        if can_cross and not (too_long and rows_served and rect.width > rect.height):
            self._cut(block, self._between_rows(block, rows_served), upright=False)
        elif rows_served and (too_long or (too_deep and rect.width >= room_for_two)):
            self._cut(block, self._near_middle(rect.x, rect.width, upright=True), upright=True)
        elif too_deep and not can_cross and rect.width >= self._lot + self._gap:
            self._cut(block, 0, upright=True)  # a narrow town gets a street down one side
        else:
            self.blocks.append(block)

    def _between_rows(self, block: Block, rows_served: int) -> int:
        depth, max_rows = block.rect.height - self._gap, rows_served + 2
        if depth > max_rows * (self._lot + _SPARE_DEPTH):
            return self._near_middle(block.rect.y, block.rect.height, upright=False)
        rows = min(depth // self._lot, max_rows)
        # Two rows stand back to back if they can, so that one of them faces south.
        is_paired = "north" in block.fronts and (rows > 2 or "south" not in block.fronts)
        return depth * (2 if is_paired else 1) // rows

    def _near_middle(self, start: int, length: int, *, upright: bool) -> int:
        room = length - self._gap
        if self._whims.chance(self._variety):
            return self._whims.between(self._lot, room - self._lot)
        minimum = max(self._lot, room // 3)
        at = self._rng.between(minimum, room - minimum)
        near = range(max(at - _SNAP, self._lot), min(at + _SNAP, room - self._lot) + 1)
        return next((each for each in near if (upright, start + each) in self._lines), at)

    def _cut(self, block: Block, at: int, *, upright: bool) -> None:
        first, gap, second = split(block.rect, at, self._gap, upright=upright)
        ends: tuple[Direction, ...] = ("north", "south") if upright else ("west", "east")
        start, end = (block.fronts[side].sidewalk if side in block.fronts else 0 for side in ends)
        street = Street(self._next_name(upright), gap, upright, SIDEWALK, (start, end))
        self.streets.append(street)
        self._lines.add((upright, gap.x if upright else gap.y))
        if first.area:
            self._divide(Block(first, block.fronts | {"east" if upright else "south": street}))
        if second.area:
            self._divide(Block(second, block.fronts | {"west" if upright else "north": street}))

    def _next_name(self, upright: bool) -> str:
        lap, index = divmod(len(self.streets) - 1, len(self._names))
        name = f"{self._names[index]} {'Lane' if upright else 'Road'}"
        return f"{name} {lap + 1}" if lap else name
