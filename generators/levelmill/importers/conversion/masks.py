"""Which cells a drawing takes up, and which of them can be walked on."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from levelmill.analysis.regions import label_regions
from levelmill.importers.conversion.doors import door_rects, runs_on, single_doors
from levelmill.importers.conversion.marks import PickedMark, extent, pick, rect_of
from levelmill.importers.conversion.tiles import USUALLY_SOLID, cells_picked, cells_under
from levelmill.importers.declaration.rules import GapRule, ImportRules, MarkRule
from levelmill.importers.drawing import Drawing, Mark
from levelmill.importers.outline import UnusableError, covers
from levelmill.model import limits
from levelmill.model.geometry import DIRECTIONS, Direction, Mask, Rect, bounds_of


class RoomMasks(NamedTuple):
    frame: Rect  # where the masks lie in the drawing
    occupied: Mask
    walkable: Mask


def masks_of(drawing: Drawing, rules: ImportRules, is_side_view: bool) -> RoomMasks:
    outlines = _outline_marks(drawing, rules)
    is_box = rules.outline == "bounds" or (rules.outline == "auto" and is_side_view)
    frame = _frame(drawing, outlines, is_box)
    solid = cells_picked(drawing, rules.solid or USUALLY_SOLID, frame)
    if outlines:
        occupied = np.logical_or.reduce([_inside(each, frame) for each in outlines])
    elif is_box:
        occupied = np.ones_like(solid)
    else:
        occupied = cells_under((layer.rows for layer in drawing.layers), frame)
        if rules.outline == "auto":
            has_gaps = any(isinstance(each, GapRule) for each in rules.doors)
            doors = door_marks(drawing, rules, frame)
            occupied = with_unpainted_floor(occupied, solid, doors, has_gaps)
    walkable = occupied & ~solid
    if rules.floor:
        walkable &= cells_picked(drawing, rules.floor, frame)
    if not occupied.any():
        raise UnusableError("its outline holds no cell.")
    crop = bounds_of(occupied)
    frame = crop._replace(x=frame.x + crop.x, y=frame.y + crop.y)
    return RoomMasks(frame, occupied[crop.slices], walkable[crop.slices])


def platforms_and_slopes(drawing: Drawing, rules: ImportRules, frame: Rect) -> tuple[Mask, Mask]:
    """The solid cells whose tiles collide one way only, and those that they fill only in part."""
    solid, two_way, full = (
        cells_picked(drawing, rules.solid or USUALLY_SOLID, frame, without)
        for without in ((), ("one_way",), ("one_way", "partial"))
    )
    return solid & ~two_way, two_way & ~full


def door_marks(drawing: Drawing, rules: ImportRules, frame: Rect) -> list[PickedMark]:
    mark_rules = [each for each in rules.doors if isinstance(each, MarkRule)]
    return [
        one for door in pick(drawing, "connector", mark_rules, frame) for one in single_doors(door)
    ]


def _outline_marks(drawing: Drawing, rules: ImportRules) -> list[Mark]:
    if not isinstance(rules.outline, MarkRule):
        return []
    marks = [each for each in drawing.marks if rules.outline.picks(each) and len(each.points) > 1]
    if not marks:
        raise UnusableError("it has no polygon or rectangle that fits [outline].")
    return marks


def _frame(drawing: Drawing, outlines: list[Mark], is_box: bool) -> Rect:
    if outlines:
        lows = [math.floor(min(extent(each, axis)[0] for each in outlines)) for axis in (0, 1)]
        highs = [math.ceil(max(extent(each, axis)[1] for each in outlines)) for axis in (0, 1)]
    elif is_box and drawing.bounds:
        return drawing.bounds
    else:
        cells = [layer.rows[:, :2] for layer in drawing.layers if layer.tiles]
        if not cells:
            raise UnusableError("it has no tiles.")
        lows = np.min([each.min(axis=0) for each in cells], axis=0).tolist()
        highs = (np.max([each.max(axis=0) for each in cells], axis=0) + 1).tolist()
        if drawing.bounds:  # LDtk's rules may paint beyond a level's edge
            lows = [max(low, 0) for low in lows]
            highs = [min(pair) for pair in zip(highs, drawing.bounds[2:], strict=True)]
    frame = Rect(lows[0], lows[1], max(highs[0] - lows[0], 0), max(highs[1] - lows[1], 0))
    limits.SIDE.check(max(frame.width, frame.height), "it")
    return frame


def _inside(outline: Mark, frame: Rect) -> Mask:
    """The cells whose middles lie inside, by the even-odd rule."""
    inside = np.zeros((frame.height, frame.width), bool)
    if outline.shape == "rectangle":
        rect = rect_of(outline)
        inside[rect._replace(x=rect.x - frame.x, y=rect.y - frame.y).slices] = True
        return inside
    xs, ys = np.arange(frame.x, frame.right) + 0.5, np.arange(frame.y, frame.bottom) + 0.5
    for (x1, y1), (x2, y2) in pairwise([*outline.points, outline.points[0]]):
        crossed = (y1 <= ys) != (y2 <= ys)
        if crossed.any():
            inside[crossed] ^= xs < (x1 + (ys[crossed, None] - y1) * (x2 - x1) / (y2 - y1))
    return inside


def with_unpainted_floor(
    painted: Mask, solid: Mask, doors: list[PickedMark], has_gaps: bool
) -> Mask:
    """Adds what the doors lead into. With no floor even then, the whole frame is the room."""
    rects = [row_rect for door in doors for row_rect in door_rects(door)]
    doorways = np.zeros_like(painted)
    for side, rect in rects + (_unpainted_gaps(painted, solid) if has_gaps else []):
        if all(covers(painted, jamb) for jamb in _jambs(rect, side)):
            doorways[rect.slices] = True
    # Region 1 is the outside, which reading order meets first.
    empty = label_regions(~np.pad(painted | doorways, 1))[0][1:-1, 1:-1] > 1
    floor = painted & ~solid
    unpainted = _joined_to(doorways, empty | floor) & empty
    if unpainted.sum() <= floor.sum():  # in a floor that is mostly painted, the rest are pits
        unpainted = _joined_to(doorways, empty) & empty
    occupied = painted | doorways | unpainted
    return occupied if (occupied & ~solid & ~doorways).any() else np.ones_like(painted)


def _joined_to(seeds: Mask, cells: Mask) -> Mask:
    regions, _ = label_regions(seeds | cells)
    return np.isin(regions, regions[seeds])


def _unpainted_gaps(painted: Mask, solid: Mask) -> list[tuple[Direction, Rect]]:
    """Where floor is painted up to the edge, an empty stretch is a notch in the outline."""
    box = np.ones_like(painted)
    if any(rect for side in DIRECTIONS for rect in runs_on(side, box, painted & ~solid)):
        return []
    return [(side, rect) for side in DIRECTIONS for rect in runs_on(side, box, ~painted)]


def _jambs(door: Rect, facing: Direction) -> tuple[Rect, Rect]:
    if facing in ("north", "south"):
        return Rect(door.x - 1, door.y, 1, 1), Rect(door.right, door.y, 1, 1)
    return Rect(door.x, door.y - 1, 1, 1), Rect(door.x, door.bottom, 1, 1)
