"""Finds a cave's chambers and the necks between them, and makes them rooms and doors."""

from typing import Annotated, NamedTuple

import numpy as np

from levelmill.analysis.fixtures import near_fixtures
from levelmill.analysis.morphology import square_fits
from levelmill.analysis.regions import label_regions
from levelmill.model.errors import RecipeError
from levelmill.model.generator import WALKING, Job, LayoutRejectedError, Params, about, step
from levelmill.model.geometry import Direction, IntGrid, Mask, Rect
from levelmill.model.level import Level

CHAMBER = "chamber"

_WIDTH_SLACK = 2
_NECK_GAP = 3  # cells between any two necks, or fewer for small chambers
_CELLS_A_CHAMBER = 700  # of the whole level, rock included


class ChambersParams(Params):
    widest_neck: Annotated[int, about("Cells across the widest neck that is a door.", 1, 32)] = 5
    least_area: Annotated[int, about("Floor cells of the smallest chamber.", 4, 100_000)] = 50
    least_count: Annotated[
        int, about("The fewest chambers. A small level needs only one for 700 cells.", 1, 1000)
    ] = 5
    least_side: Annotated[
        int, about("A chamber has room for a square of this side; a tunnel has not.", 1, 32)
    ] = 5


class _Neck(NamedTuple):
    """A straight line of floor from rock to rock."""

    rect: Rect
    facing: Direction  # the way through


@step(version=1, needs=[WALKING], gives=["rooms", "doors"])
def chambers(level: Level, params: ChambersParams, job: Job) -> None:
    """Parts one open floor, such as a cave's, into chambers, with an archway at each neck."""
    if level.doors or level.placements or level.slots or len(level.rooms) > 1:
        raise RecipeError(
            "The step 'chambers' parts one open floor into rooms, but this level has rooms, doors "
            "or slots already. Put it first, after a layout such as 'cave'."
        )
    floor = level.walkable.copy()
    gap = max(min(_NECK_GAP, params.least_side - 2), 1)
    necks = _spaced(_narrow_places(floor, params.widest_neck), near_fixtures(level, 2), gap)
    necks = _between_chambers(floor, necks, params)
    regions, count = label_regions(_without(floor, necks))
    wanted = min(params.least_count, level.bounds.area // _CELLS_A_CHAMBER)
    if count < wanted:
        raise LayoutRejectedError(
            f"The floor has {count} of {wanted} chambers. Raise 'widest_neck', or lower "
            "'least_count' or 'least_area'."
        ).short(count, wanted)
    _make_rooms(level, regions, count, necks)


def _narrow_places(floor: Mask, widest: int) -> list[_Neck]:
    """Every short line with floor all along both sides, the shortest first."""
    found = []
    for grid, is_turned in ((floor, False), (floor.T, True)):
        padded = np.pad(grid, 1)
        lanes = np.cumsum(padded[:-2] & padded[2:] & padded[1:-1], axis=1)
        rows, ends = np.nonzero(np.diff(padded[1:-1], axis=1))
        rows, first, last = rows[::2], ends[::2], ends[1::2]
        is_through: Mask = lanes[rows, last] - lanes[rows, first] == last - first
        for row, start, end in np.column_stack([rows, first, last])[is_through].tolist():
            rect = (
                Rect(row, start, 1, end - start) if is_turned else Rect(start, row, end - start, 1)
            )
            found.append(_Neck(rect, "east" if is_turned else "south"))
    found.sort(key=lambda neck: neck.rect.area)
    # A cave that was made for a wide player has wide necks.
    widest = max(widest, found[0].rect.area + _WIDTH_SLACK) if found else widest
    return [neck for neck in found if neck.rect.area <= widest]


def _spaced(necks: list[_Neck], taken: Mask, gap: int) -> list[_Neck]:
    kept = []
    for neck in necks:
        if not taken[neck.rect.slices].any():
            kept.append(neck)
            taken[neck.rect.grown(gap).slices] = True
    return kept


def _without(floor: Mask, necks: list[_Neck]) -> Mask:
    cut = floor.copy()
    for neck in necks:
        cut[neck.rect.slices] = False
    return cut


def _sides(neck: _Neck, regions: IntGrid) -> tuple[int, int]:
    x, y = neck.rect.x, neck.rect.y
    dx, dy = (1, 0) if neck.facing == "east" else (0, 1)
    return regions.item(y - dy, x - dx), regions.item(y + dy, x + dx)


def _between_chambers(floor: Mask, necks: list[_Neck], params: ChambersParams) -> list[_Neck]:
    """Merges each part that is no chamber into a neighbour, over the widest necks first."""
    cut, least_area = _without(floor, necks), params.least_area
    regions, count = label_regions(cut)
    area = np.bincount(regions.ravel(), minlength=count + 1).tolist()
    is_open = (
        np.bincount(regions[square_fits(cut, params.least_side)], minlength=count + 1) > 0
    ).tolist()
    root = list(range(count + 1))

    def root_of(part: int) -> int:
        while root[part] != part:
            root[part] = root[root[part]]
            part = root[part]
        return part

    sides = [_sides(neck, regions) for neck in necks]
    for pair in reversed(sides):
        one, other = map(root_of, pair)
        if one != other and not all(is_open[p] and area[p] >= least_area for p in (one, other)):
            root[other] = one
            area[one] += area[other]
            is_open[one] |= is_open[other]
    return [n for n, (a, b) in zip(necks, sides, strict=True) if root_of(a) != root_of(b)]


def _make_rooms(level: Level, regions: IntGrid, count: int, necks: list[_Neck]) -> None:
    level.rooms = []
    level.room_at[:] = -1
    for region in range(1, count + 1):
        level.add_room(CHAMBER, regions == region)
    for neck in necks:
        before, after = _sides(neck, regions)
        cells = list(neck.rect.cells())
        level.add_door((before - 1, after - 1), cells, kind="archway", facing=neck.facing)
    for thing in level.objects:
        thing.room = level.room_id_at(thing.cell)
    for record in level.actors:
        record.room = level.room_id_at(record.cell)
