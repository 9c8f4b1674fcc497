"""Finds a room's connectors: the outline nearest to each door mark, or gaps in the outline."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from levelmill.analysis.morphology import shifted
from levelmill.analysis.regions import label_regions, largest_region
from levelmill.importers.conversion.marks import PickedMark, extent, snapped
from levelmill.importers.declaration import values
from levelmill.importers.declaration.rules import GapRule, property_of
from levelmill.importers.drawing import Drawing
from levelmill.importers.outline import (
    THICKEST_WALL,
    covers,
    jambs_of,
    moved_rect,
    without_holes,
)
from levelmill.model import limits
from levelmill.model.geometry import DIRECTIONS, OPPOSITE, STEP, Direction, Mask, Rect
from levelmill.model.pieces import Connector

WIDEST_DOORWAY = 8  # an opening of more cells is a missing wall
_SLACK = 0.25  # of a cell: a line that was drawn by hand overshoots a little
_FARTHEST_OUT = 3  # cells: a trigger that leads to the next room often lies beyond the opening


def door_rects(door: PickedMark) -> Iterator[tuple[Direction, Rect]]:
    """For each way that the door could face, the outermost row of cells that it lies on."""
    for side in [door.facing] if door.facing else DIRECTIONS:
        along = 0 if side in ("north", "south") else 1
        (first, last), (near, far) = extent(door.mark, along), extent(door.mark, 1 - along)
        if door.mark.shape == "line" and last - first < far - near:
            continue
        start, width = _span(door, first, last, near)
        if door.mark.shape in ("rectangle", "polygon"):
            near, depth = snapped(near, far)
            far = near + depth
        row = math.floor(near) if side in ("north", "west") else math.ceil(far) - 1
        yield side, Rect(start, row, width, 1) if along == 0 else Rect(row, start, 1, width)


def _span(door: PickedMark, first: float, last: float, depth: float) -> tuple[int, int]:
    if door.mark.shape == "line":
        start = math.floor(first + _SLACK)
        return start, max(math.ceil(last - _SLACK) - start, 1)
    given = property_of(door.mark.properties, "width")
    if door.rule:
        # A point on the side that two cells share means both. On a corner, it may be a cell's own.
        fitted = 2 if _is_whole(first) and not _is_whole(depth) else 1
        width = (door.rule.width or fitted) if door.mark.shape == "point" else last - first
        return snapped((first + last - width) / 2, (first + last + width) / 2)
    start, width = snapped(first, last)
    return start, values.whole("width", given, minimum=1) if given and width == 1 else width


def _is_whole(coordinate: float) -> bool:
    return abs(coordinate - round(coordinate)) < _SLACK / 2


def connector_at(door: PickedMark, occupied: Mask, walkable: Mask, reach: int) -> Connector | None:
    """`reach` is how far from the outline the mark may lie, unless only wall lies between."""
    near = range(-1, min(reach, max(occupied.shape)) + 1)
    far = range(-_FARTHEST_OUT, THICKEST_WALL + 1)
    choices = list(_choices(door, occupied, walkable, near)) or [
        (cost, connector)
        for cost, connector in _choices(door, occupied, walkable, far)
        if _is_reached(connector, cost[-1], walkable)
    ]
    if not choices:
        return None
    connector = min(choices, key=lambda choice: choice[0][:-1])[1]
    if door.rule and door.rule.width is None and door.mark.shape != "line":
        return _filling_its_opening(connector, occupied, walkable)
    return connector


def _choices(
    door: PickedMark, occupied: Mask, walkable: Mask, distances: Iterable[int]
) -> Iterator[tuple[tuple[int, ...], Connector]]:
    """Each with its cost, which ends with how far outward of the mark it lies."""
    for side, row_rect in door_rects(door):
        for distance in distances:
            rect = moved_rect(row_rect, side, distance)
            if covers(occupied, rect) and not occupied[moved_rect(rect, side).slices].any():
                is_blind = not walkable[moved_rect(rect, OPPOSITE[side]).slices].any()
                cost = abs(distance), -rect.area, is_blind, distance
                yield cost, Connector(rect, side, door.type, door.origin)


def _is_reached(connector: Connector, distance: int, walkable: Mask) -> bool:
    """From outside only through an opening, and from inside only through a wall or its doorway."""
    if distance < 0:
        return bool(walkable[connector.rect.slices].any())
    rows = (moved_rect(connector.rect, connector.facing, -depth) for depth in range(distance))
    return all(
        not walkable[row.slices].any()
        or not all(covers(walkable, jamb) for jamb in jambs_of(row, connector.facing))
        for row in rows
    )


def _filling_its_opening(connector: Connector, occupied: Mask, walkable: Mask) -> Connector:
    runs = runs_on(connector.facing, occupied, walkable)
    openings = [each for each in runs if each.overlaps(connector.rect)]
    if len(openings) == 1 and openings[0].area <= max(WIDEST_DOORWAY, connector.width):
        return connector._replace(rect=openings[0])
    return connector


def gap_connectors(
    drawing: Drawing, rule: GapRule, occupied: Mask, walkable: Mask, notes: list[str]
) -> Iterator[Connector]:
    sides = DIRECTIONS if rule.letters is None else _named_sides(drawing, rule.letters)
    filled = without_holes(occupied)  # the edge of a pit is no door
    runs = {
        side: [each for each in runs_on(side, filled, walkable) if each.area >= rule.least_width]
        for side in sides
    }
    regions, _ = label_regions(walkable)
    if rule.to_floor:
        runs = _leading_to_floor(runs, largest_region(walkable))
    gaps_into = Counter(regions[rect.y, rect.x] for each in runs.values() for rect in each)
    for side in sides:
        if not runs[side] and rule.letters:
            notes.append(f"Its name promises a door to the {side}, but that side has no gap.")
        # A niche that leads nowhere is no door, where its side has a gap that leads on.
        leading_on = [rect for rect in runs[side] if gaps_into[regions[rect.y, rect.x]] > 1]
        for rect in leading_on or runs[side]:
            yield Connector(rect, side, rule.type, f"in the {side} gap at {rect.x}, {rect.y}")


def _leading_to_floor(runs: dict[Direction, list[Rect]], main: Mask) -> dict[Direction, list[Rect]]:
    """Without the niches, and without the flanks of a doorway that juts out."""
    every = [rect for own in runs.values() for rect in own]

    def leads_in(rect: Rect, side: Direction) -> bool:
        is_flank = any(other.area > rect.area == 1 and other.overlaps(rect) for other in every)
        return bool(main[moved_rect(rect, side, -1).slices].any()) and not is_flank

    return {side: [each for each in own if leads_in(each, side)] for side, own in runs.items()}


def _named_sides(drawing: Drawing, letters: Mapping[str, Direction]) -> tuple[Direction, ...]:
    """From the nearest word that is made of the letters alone, as in hall_LR or LRB/2."""
    for name in (drawing.name, *reversed(drawing.ancestors)):
        for word in reversed(re.findall(r"[^\W\d_]+", name.upper())):
            if set(word) <= letters.keys() and len(set(word)) == len(word):
                return tuple(side for side in DIRECTIONS if side in map(letters.get, word))
    return ()


def runs_on(side: Direction, occupied: Mask, walkable: Mask) -> Iterator[Rect]:
    """The stretches of walkable cells that have nothing beyond them on that side."""
    dx, dy = STEP[side]
    is_open = walkable & ~shifted(occupied, dx, dy)
    lines = np.pad(is_open if dy else is_open.T, ((0, 0), (1, 1)))
    changes = np.argwhere(lines[:, 1:] != lines[:, :-1])
    limits.OBJECTS.check(len(changes) // 2, "its outline")
    ends = changes.tolist()
    for (line, first), (_, last) in zip(ends[::2], ends[1::2], strict=True):
        yield Rect(first, line, last - first, 1) if dy else Rect(line, first, 1, last - first)
