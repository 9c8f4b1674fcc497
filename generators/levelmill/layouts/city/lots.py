"""Divides blocks into lots that each front a street, and says what stands on them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from levelmill.layouts.algorithms.bsp import Partition, SplitRules, split
from levelmill.layouts.city.params import CityParams
from levelmill.layouts.city.streets import Block, Street, StreetNetwork
from levelmill.model.errors import GenerationError
from levelmill.model.geometry import OPPOSITE, Direction, Rect
from levelmill.model.rng import Rng

# The cells of main street that each takes, widest first.
_FRONTAGE = {"museum": 15, "guild": 15, "shop": 13, "park": 14}
_STREET_FOR_EACH = {"museum": 70, "guild": 60, "shop": 34}  # cells, where no count is given
_MAX_BY_SIZE = {"museum": 2, "guild": 3, "shop": 12}
_SPARE_DEPTH = 4
_GREEN_CHANCE = 0.12


class Lot(NamedTuple):
    kind: str  # a kind of building, "park" or "green"
    rect: Rect
    front: Direction
    street: Street


@dataclass
class _Row:
    """Land along one side of a street."""

    rect: Rect
    front: Direction
    block: Block
    reserved: list[str] = field(default_factory=list)


def divide_into_lots(network: StreetNetwork, params: CityParams, rng: Rng) -> list[Lot]:
    min_side = params.least_lot_side
    rows = [row for block in network.blocks for row in _rows_of(block, min_side)]
    _reserve([row for row in rows if row.block.fronts[row.front] is network.main], params)
    return [lot for row in rows for lot in _lots_of(row, min_side, rng)]


def _rows_of(block: Block, min_side: int) -> list[_Row]:
    """Peels a row off each side that has a street. What is left over stays green."""
    rows, rest = [], block.rect
    sides: tuple[Direction, ...] = ("south", "north", "east", "west")
    for side in sides:
        if side not in block.fronts or min(rest.width, rest.height) < min_side:
            continue
        upright, from_far_end = side in ("east", "west"), side in ("south", "east")
        room = rest.width if upright else rest.height
        shared = from_far_end and OPPOSITE[side] in block.fronts and room >= 2 * min_side
        depth = min((room + 1) // 2 if shared else room, min_side + _SPARE_DEPTH)
        if not shared and 2 * min_side <= room < depth + min_side:
            depth = room - min_side
        first, _, second = split(rest, room - depth if from_far_end else depth, 0, upright=upright)
        row, rest = (second, first) if from_far_end else (first, second)
        rows.append(_Row(row, side, block))
    return rows


def _reserve(rows: list[_Row], params: CityParams) -> None:
    """Special buildings go to the middle of town, facing south if they can. A park faces them."""
    for kind in _FRONTAGE:
        asked: int | None = 1 if kind == "park" else getattr(params, f"{kind}s")
        favoured = "north" if kind == "park" else "south"
        rows.sort(key=lambda r: (r.front != favoured, abs(2 * r.rect.center[0] - params.width)))
        count = _count_by_size(kind, params) if asked is None else asked
        for placed in range(count):
            row = next((row for row in rows if _has_room(row, kind, params.least_lot_side)), None)
            if row:
                row.reserved.append(kind)
            elif asked is not None and kind != "park":
                raise GenerationError(
                    f"'{kind}s' is {asked}, but the main street has room for {placed}. "
                    "Raise 'width', or lower 'guilds', 'museums', 'shops' or 'least_lot_side'."
                ).short(placed, asked)


def _count_by_size(kind: str, params: CityParams) -> int:
    length = params.width * 10 // max(params.least_lot_side, 10)
    return min(length // _STREET_FOR_EACH[kind], _MAX_BY_SIZE[kind])


def _has_room(row: _Row, kind: str, min_side: int) -> bool:
    return sum(max(_FRONTAGE[each], min_side) for each in (*row.reserved, kind)) <= row.rect.width


def _lots_of(row: _Row, min_side: int, rng: Rng) -> list[Lot]:
    street, rest, lots = row.block.fronts[row.front], row.rect, []
    widths = [max(_FRONTAGE[kind], min_side) for kind in row.reserved]
    spare = rest.width - sum(widths)
    from_east = "west" not in row.block.fronts  # so that they stand by the street corner
    for kind, width in zip(row.reserved, widths, strict=True):
        width += spare // len(widths) if spare < min_side else 0
        west, _, east = split(rest, rest.width - width if from_east else width, 0, upright=True)
        taken, rest = (east, west) if from_east else (west, east)
        lots.append(Lot(kind, taken, row.front, street))
    if min(rest.width, rest.height) >= min_side:
        lots += [_ordinary_lot(rect, row, rng) for rect in _side_by_side(rest, min_side, rng)]
    return lots


def _side_by_side(row: Rect, min_side: int, rng: Rng) -> list[Rect]:
    """A row is less than two lots deep, so the partition can only cut across it."""
    count = max(max(row.width, row.height) // (min_side + 1), 1)
    partition = Partition()
    shares = [rng.between(10, 12) for _ in range(count)]
    partition.divide(row, shares, SplitRules(min_side, gaps=(0,)), rng)
    return partition.leaves


def _ordinary_lot(rect: Rect, row: _Row, rng: Rng) -> Lot:
    """A lot would rather not front north, where its door is behind the roof."""
    front, (block, fronts) = row.front, row.block
    if front == "north" and "west" in fronts and rect.x == block.x:
        front = "west"
    elif front == "north" and "east" in fronts and rect.right == block.right:
        front = "east"
    is_green = front == "north" and len(fronts) > 1 and rng.chance(_GREEN_CHANCE)
    return Lot("green" if is_green else "home", rect, front, fronts[front])
