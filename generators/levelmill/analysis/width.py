"""A level as a wide player meets it: a square that moves by its top left cell."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from levelmill.analysis.distances import walking_distances
from levelmill.analysis.morphology import square_fits, squares_at
from levelmill.analysis.regions import label_regions, region_of
from levelmill.model.errors import UnplayableError
from levelmill.model.geometry import STEP, IntGrid, Mask, Point, Rect
from levelmill.model.level import Level
from levelmill.model.records import Door
from levelmill.model.stairs import LANDING, landing_of, stairs_of

_ADVICE = "Widen it, or lower 'player_width'."


def narrowed(level: Level) -> Level:
    """A level that a player of one cell can play just if the wide player can play this one.

    Its walkable cells are the square's positions, and each thing covers those that touch it.
    """
    width = level.player_width
    eroded = Level(*level.size)
    eroded.walkable = square_fits(level.passable(), width)
    regions, _ = label_regions(eroded.walkable)
    sizes = np.bincount(regions.ravel())
    eroded.start = _best_position(level, "start", level.start, regions, sizes)
    sizes[regions[eroded.start[1], eroded.start[0]]] = regions.size
    eroded.exit = level.exit and _best_position(level, "exit", level.exit, regions, sizes)
    eroded.locks, eroded.buildings = level.locks, level.buildings
    eroded.doors = [replace(door, cells=_positions_in(door, eroded, width)) for door in level.doors]
    eroded.rooms = [replace(room, bounds=_touching(room.bounds, width)) for room in level.rooms]
    for dx, dy in Rect(0, 0, width, width).cells():
        seen = level.room_at[dy:, dx:]
        corner = eroded.room_at[: seen.shape[0], : seen.shape[1]]
        np.maximum(corner, seen, out=corner)
    for thing in level.objects:
        x, y, across, down = _touching(thing.rect, width)
        eroded.objects.append(replace(thing, cell=(x, y), size=(across, down), blocks=False))
    for wide, slim in zip(stairs_of(level), stairs_of(eroded), strict=True):
        position = _best_position(level, "landing", landing_of(wide), regions, sizes)
        slim.data = {**wide.data, LANDING: position}
    return eroded


def describe_bottleneck(
    level: Level, positions: Mask, shut: list[Door], goals: Iterable[Mask]
) -> str | None:
    """Names what stops the square, which got to `positions`, where a slim player would go on."""
    passable = level.passable()
    for x, y in (cell for door in shut for cell in door.cells):
        passable[y, x] = False
    passable = region_of(passable, level.start)
    covered = squares_at(positions, level.player_width) & passable
    for goal in goals:
        if len(ends := np.argwhere(goal & passable & ~covered)):
            steps = walking_distances(passable, (int(ends[0][1]), int(ends[0][0])))
            nearest = np.argmin(np.where(covered, steps, steps.size))
            y, x = divmod(int(nearest), level.size[0])
            onward = (
                cell
                for dx, dy in STEP.values()
                if level.bounds.holds(cell := (x + dx, y + dy))
                and steps[cell[1], cell[0]] == steps[y, x] - 1
            )
            narrow = next(onward)
            return f"{_named(level, narrow)}{_pieces_at(level, narrow)} is too narrow. {_ADVICE}"
    return None


def can_walk_around(level: Level, free: Mask, rect: Rect, width: int) -> bool:
    """Whether the room's floor near `rect` stays joined without it, so no way around is far."""
    window = rect.grown(width + 2)
    window = window._replace(x=max(window.x, 0), y=max(window.y, 0))
    floor = free[window.slices] & (level.room_at[window.slices] == level.room_at[rect.y, rect.x])
    before, parts = label_regions(square_fits(floor, width))
    floor[rect._replace(x=rect.x - window.x, y=rect.y - window.y).slices] = False
    after = square_fits(floor, width)
    return label_regions(after)[1] == parts == np.count_nonzero(np.bincount(before[after]))


def _named(level: Level, cell: Point) -> str:
    for door in level.doors:
        if cell in door.cells:
            return f"Door {door.id} at {cell}"
    around = Rect(*cell, 1, 1).grown(level.player_width - 1)
    for thing in level.objects:
        if thing.blocks and thing.rect.overlaps(around):
            return f"The gap at {cell}, beside the {thing.kind} (object {thing.id}),"
    return f"The passage at {cell}"


def _pieces_at(level: Level, cell: Point) -> str:
    """The user never gets this level, so its cells mean less to them than their pieces' names."""
    names = [f"'{each.piece}'" for each in level.placements if each.rect.grown(1).holds(cell)]
    return f" (pieces there: {', '.join(dict.fromkeys(names))})" if names else ""


def _touching(rect: Rect, width: int) -> Rect:
    more = width - 1
    return Rect(rect.x - more, rect.y - more, rect.width + more, rect.height + more)


def _positions_on(cell: Point, fits: Mask, width: int) -> list[Point]:
    return [
        (x, y)
        for x, y in _touching(Rect(*cell, 1, 1), width).cells()
        if min(x, y) >= 0 and fits[y, x]
    ]


def _positions_in(door: Door, eroded: Level, width: int) -> list[Point]:
    positions = {
        position for cell in door.cells for position in _positions_on(cell, eroded.walkable, width)
    }
    return sorted(positions) or door.cells


def _best_position(
    level: Level, name: str, cell: Point, regions: IntGrid, scores: np.ndarray
) -> Point:
    """Of the positions where the square covers the cell, the one whose region scores highest."""
    if positions := _positions_on(cell, regions > 0, level.player_width):
        return max(positions, key=lambda position: int(scores[regions[position[1], position[0]]]))
    raise UnplayableError(
        f"A player {level.player_width} cells wide does not fit on the {name}. "
        f"{_named(level, cell)} is too narrow. {_ADVICE}"
    )
