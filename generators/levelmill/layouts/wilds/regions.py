"""Makes rooms of the land that water, cliffs and woods part, and doors of the ways between."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from levelmill.analysis.regions import label_regions
from levelmill.layouts.wilds.country import Country
from levelmill.model.geometry import OPPOSITE, Direction, IntGrid, Mask, Point, Rect, is_set
from levelmill.model.records import OUTSIDE, Room
from levelmill.terrain.paths import Crossing

COUNTRY = "country"  # the tag of these rooms
_MIN_AREA = 24


class Neck(NamedTuple):
    """A line across a way, with nothing to walk on at either end."""

    rect: Rect
    facing: Direction


def neck_of(crossing: Crossing, walkable: Mask) -> Neck | None:
    """The one nearest to the crossing's middle."""
    x, y, width, height = crossing.rect
    if crossing.is_upright:
        necks = [Neck(Rect(x, y + step, width, 1), "south") for step in range(height)]
    else:
        necks = [Neck(Rect(x + step, y, 1, height), "east") for step in range(width)]
    order = sorted(range(len(necks)), key=lambda index: abs(2 * index + 1 - len(necks)))
    return next((necks[index] for index in order if is_neck(necks[index], walkable)), None)


def is_neck(neck: Neck, walkable: Mask) -> bool:
    ends: tuple[Direction, ...] = ("north", "south")
    if neck.facing in ends:
        ends = ("west", "east")
    through = (neck.rect.beside(side) for side in (neck.facing, OPPOSITE[neck.facing]))
    return all(walkable[rect.slices].all() for rect in (neck.rect, *through)) and not any(
        is_set(walkable, neck.rect.beside(end)[:2]) for end in ends
    )


def add_regions(country: Country, necks: Sequence[Neck], gate: Neck | None) -> None:
    """A neck becomes a door if it parts two regions of some size. The `gate` always does."""
    level = country.level
    land = level.walkable & (level.room_at == OUTSIDE)
    for x, y in (cell for door in level.doors for cell in door.cells):
        land[y, x] = False
    kept = _spaced([gate, *necks] if gate else necks, land)
    while True:
        cut = land.copy()
        for neck in kept:
            cut[neck.rect.slices] = False
        regions, count = label_regions(cut)
        areas = np.bincount(regions.ravel())
        sides = {neck: _sides(neck, regions) for neck in kept}
        parting = [neck for neck, (near, far) in sides.items() if near != far]
        cramped = [n for n in parting if n != gate and min(areas[list(sides[n])]) < _MIN_AREA]
        if parting == kept and not cramped:
            break
        kept = [neck for neck in parting if neck not in cramped[:1]]
    first = len(level.rooms)
    _add_rooms(country, regions, count)
    for door in level.doors:
        beyond = Rect(*door.cells[-1], 1, 1).beside(door.facing)[:2]
        if level.bounds.holds(beyond):
            door.rooms = door.rooms[0], level.room_id_at(beyond)
        else:
            inside = Rect(*door.cells[-1], 1, 1).beside(OPPOSITE[door.facing])[:2]
            door.rooms = level.room_id_at(inside), OUTSIDE
    for neck, (near, far) in sides.items():
        rooms = first + near - 1, first + far - 1
        level.add_door(rooms, list(neck.rect.cells()), kind="archway", facing=neck.facing)


def _spaced(necks: Sequence[Neck], land: Mask) -> list[Neck]:
    free, kept = land.copy(), []
    for neck in necks:
        ahead = (neck.rect.beside(side) for side in (neck.facing, OPPOSITE[neck.facing]))
        if all(free[rect.slices].all() for rect in (neck.rect, *ahead)):
            kept.append(neck)
            free[neck.rect.grown(1).slices] = False
    return kept


def _sides(neck: Neck, regions: IntGrid) -> tuple[int, int]:
    near, far = (neck.rect.beside(side) for side in (OPPOSITE[neck.facing], neck.facing))
    return regions.item(near.y, near.x), regions.item(far.y, far.x)


def _add_rooms(country: Country, regions: IntGrid, count: int) -> None:
    """Each is named for its commonest biome."""
    level = country.level
    ys, xs = np.nonzero(regions)
    labels = regions[ys, xs]
    ends = np.cumsum(np.bincount(labels, minlength=count + 1))[1:-1]
    ways = country.ways()
    for own in np.split(np.argsort(labels, kind="stable"), ends):
        columns, rows = xs[own], ys[own]
        left, top = int(columns.min()), int(rows.min())
        bounds = Rect(left, top, int(columns.max()) - left + 1, int(rows.max()) - top + 1)
        biome = country.table[np.bincount(country.biomes[rows, columns]).argmax()]
        # On a path, where nothing will stand.
        gaps = abs(columns - bounds.center[0]) + abs(rows - bounds.center[1])
        nearest = (gaps + sum(level.size) * ~ways[rows, columns]).argmin()
        center: Point = int(columns[nearest]), int(rows[nearest])
        level.room_at[rows, columns] = len(level.rooms)
        level.rooms.append(Room(len(level.rooms), biome.name, bounds, center, [COUNTRY]))
