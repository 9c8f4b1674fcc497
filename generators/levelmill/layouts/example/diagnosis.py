"""Says why a sample or a constraint can't work, with a picture of the place in characters."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from levelmill.layouts.example.rules import Rules, as_mask, beside
from levelmill.layouts.example.sample import UNKNOWN, Sample, Sheet
from levelmill.layouts.example.solver import Allowed, Solver
from levelmill.model.errors import ContentError, GenerationError, ParameterError
from levelmill.model.geometry import DIRECTIONS, STEP, Direction, IntGrid, Point, Rect, cells_of

_REACH = (6, 3)  # of a picture, across and down
_ARROWS: dict[Direction, str] = {"north": "^", "east": ">", "south": "v", "west": "<"}
_STRIP = 64  # cells of the row and the column that tell which way a sample fails
_NOTICEABLE_PERCENT = 3
_KEY = "In the picture, '.' is floor and '#' is solid."


class DeadEnd(NamedTuple):
    """A tile or pattern that nothing may follow on one side."""

    sheet: Sheet
    cell: Point  # in the sample's grid
    side: Direction
    occurrences: int  # in the sample

    @property
    def painted_at(self) -> Point:
        """As its editor numbers it."""
        x, y = self.cell
        return x + self.sheet.frame.x, y - self.sheet.top + self.sheet.frame.y


def dead_ends(sample: Sample, rules: Rules) -> list[DeadEnd]:
    """The most telling first: along a line that the rules can't fill, and then the commonest."""
    found = []
    for side, masks in zip(DIRECTIONS, rules.neighbours, strict=True):
        reach = [rules.size - 1 if along > 0 else 0 for along in STEP[side]]
        for state in (state for state, mask in enumerate(masks) if not mask):
            x, y = cells_of(rules.grid == state)[0]
            sheet = next(each for each in sample.sheets if each.rect.holds((x, y)))
            count = int(rules.occurrences[state])
            found.append(DeadEnd(sheet, (x + reach[0], y + reach[1]), side, count))
    strips = [
        np.full(shape, sample.all_tiles, object)
        for shape in ((rules.size, _STRIP), (_STRIP, rules.size))
    ]
    across, down = (Solver(rules, strip).is_possible for strip in strips)
    order = ("east", "south", "west", "north")
    return sorted(
        found,
        key=lambda end: (
            across if STEP[end.side][0] else down,
            end.sheet.is_turned,
            -end.occurrences,
            order.index(end.side),
        ),
    )


def unfit(sample: Sample, rules: Rules, trouble: str) -> ContentError:
    """`trouble` goes on from "The sample"."""
    name = sample.sheets[0].drawing.origin
    advice = "Paint a larger sample, in which structures stand free and tiles meet in more ways"
    if rules.size > 1:
        advice += ", or lower 'pattern_size'"
    return ContentError(f"The sample {name} {trouble}. {why(sample, rules) or advice + '.'}")


def why(sample: Sample, rules: Rules) -> str:
    """The first dead end, with its picture; "" if there is none."""
    if not (ends := dead_ends(sample, rules)):
        return ""
    sheet, (x, y), side, _ = end = ends[0]
    label = sample.tiles[sample.grid[y, x]].label
    what = f"The tile '{label}'" if rules.size == 1 else f"The pattern that ends in '{label}'"
    is_forbidden = rules.size == 1 and beside(sample.grid, STEP[side])[y, x] != UNKNOWN
    cure = "Paint it once more, away from the sample's edge, or paint a margin around the sample."
    picture = _picture(sheet.rect, (x, y), lambda at: _mark(sample, sample.grid, at), side)
    return "\n".join(
        [
            f"{what} at {end.painted_at} of {sheet.drawing.origin} has no neighbour on its {side}"
            + (" that is not forbidden." if is_forbidden else f". {cure}"),
            picture,
            *([] if sample.is_text else [_KEY]),
        ]
    )


def unused(sample: Sample, possible: set[int]) -> str:
    """A warning, if a noticeable part of the sample can lie nowhere."""
    counts = np.bincount(sample.grid[sample.grid != UNKNOWN]).tolist()
    lost = [tile for tile in range(len(counts)) if tile not in possible]
    if 100 * sum(counts[tile] for tile in lost) < _NOTICEABLE_PERCENT * sum(counts):
        return ""
    return (
        f"{len(lost)} of the sample's tiles, such as "
        f"'{sample.tiles[max(lost, key=counts.__getitem__)].label}', fit nowhere. Paint their "
        "structures whole, with floor all around, or set 'infer_pairs'."
    )


def conflict(key: str, sample: Sample, allowed: Allowed, cell: Point) -> ParameterError:
    return ParameterError(
        f"'{key}' can't be kept: at {cell}, no tile of the sample fits both it and its "
        f"neighbours. Change it, or paint such a place in the sample.\n"
        + _picture_of_fixed(sample, allowed, cell)
    )


def walled_in(key: str, sample: Sample, allowed: Allowed, cell: Point) -> ParameterError:
    return ParameterError(
        f"'{key}' can't be kept: solid cells that are fixed cut the floor at {cell} off from the "
        f"rest. Leave a way to it.\n{_picture_of_fixed(sample, allowed, cell)}"
    )


def cut_off(sample: Sample, tiles: IntGrid, cell: Point) -> GenerationError:
    bounds = Rect(0, 0, *tiles.shape[::-1])
    return GenerationError(
        f"The sample's rules allow no way to the floor at {cell}, and no way to fill it. Paint a "
        "door or a gap in such a wall, or list more tiles in 'walkable'.\n"
        + _picture(bounds, cell, lambda at: _mark(sample, tiles, at))
    )


def _mark(sample: Sample, grid: IntGrid, cell: Point) -> str:
    number = grid.item(cell[1], cell[0])
    if number == UNKNOWN:
        return " "
    tile = sample.tiles[number]
    return tile.label if sample.is_text else "#."[tile.is_floor]


def _picture_of_fixed(sample: Sample, allowed: Allowed, cell: Point) -> str:
    floors = as_mask(sample.is_floor)

    def mark(at: Point) -> str:
        tiles: int = allowed[at[1], at[0]]
        if sample.is_text and tiles.bit_count() == 1:
            return sample.tiles[tiles.bit_length() - 1].label
        return "?" if bool(tiles & floors) == bool(tiles & ~floors) else "#."[bool(tiles & floors)]

    return _picture(Rect(0, 0, *allowed.shape[::-1]), cell, mark)


def _picture(
    bounds: Rect, cell: Point, mark: Callable[[Point], str], side: Direction | None = None
) -> str:
    """The cell is in brackets, with an arrow on that side."""
    (x, y), (across, down) = cell, _REACH
    window = Rect(x - across, y - down, 2 * across + 1, 2 * down + 1).within(bounds)
    marks = {at: f" {mark(at)} " for at in window.cells()} | {cell: f"[{mark(cell)}]"}
    if side:
        marks[x + STEP[side][0], y + STEP[side][1]] = f" {_ARROWS[side]} "
    around = window.grown(1)
    rows = (
        "".join(marks.get((column, row), "   ") for column in range(around.x, around.right))
        for row in range(around.y, around.bottom)
    )
    return "\n".join(row.rstrip() for row in rows).strip("\n")
