"""Which cells a drawing takes up, and which of them can be walked on."""

import math
from typing import NamedTuple

import numpy as np

from levelmill.analysis.morphology import grown
from levelmill.importers.conversion.door_marks import added_doors, door_marks
from levelmill.importers.conversion.doors import door_rects, runs_on
from levelmill.importers.conversion.marks import PickedMark, extent
from levelmill.importers.conversion.shapes import cells_blocked, cells_inside, solid_shapes
from levelmill.importers.conversion.tiles import USUALLY_SOLID, cells_picked, cells_under, top_tiles
from levelmill.importers.declaration.rules import GapRule, ImportRules, MarkRule, TileRule
from levelmill.importers.declaration.values import fits
from levelmill.importers.drawing import Drawing, Mark
from levelmill.importers.outline import (
    UnusableError,
    covers,
    enclosed_floor,
    jambs_of,
    joined_to,
    rim_of,
    without_holes,
)
from levelmill.model import limits
from levelmill.model.geometry import DIRECTIONS, Direction, Mask, Rect, bounds_of
from levelmill.model.project import composed

NO_TILES = "it has no tiles."
_WALL_AROUND_FLOOR = 2


class RoomMasks(NamedTuple):
    frame: Rect  # where the masks lie in the drawing
    occupied: Mask
    walkable: Mask


def masks_of(drawing: Drawing, rules: ImportRules, is_side_view: bool) -> RoomMasks:
    outlines = _outline_marks(drawing, rules)
    is_box = rules.outline == "bounds" or (rules.outline == "auto" and is_side_view)
    frame = frame_of(drawing, outlines, is_box)
    if not frame.area:
        raise UnusableError("its outline holds no cell.")
    if outlines or is_box:
        solid = solid_cells(drawing, rules, frame)
        insides = [cells_inside(each, frame) for each in outlines]
        occupied = np.logical_or.reduce(insides) if outlines else np.ones_like(solid)
    else:
        frame, occupied, solid = painted_cells(drawing, rules, frame)
        if rules.outline == "auto":
            doors = [*door_marks(drawing, rules, frame, occupied), *added_doors(rules, frame)]
            has_gaps = any(isinstance(each, GapRule) for each in rules.doors)
            has_gaps |= any(door.rule and door.rule.width is None for door in doors)
            occupied = with_unpainted_floor(occupied, solid, doors, has_gaps)
    walkable = occupied & ~solid
    if rules.floor:
        walkable &= cells_picked(drawing, rules.floor, frame) | freed_cells(drawing, rules, frame)
    if rules.outline == "floor" and (floor := enclosed_floor(occupied, walkable)).any():
        occupied &= without_holes(grown(floor, _WALL_AROUND_FLOOR))
        walkable = floor
    if not occupied.any():
        raise UnusableError("its outline holds no cell.")
    crop = bounds_of(occupied)
    frame = crop._replace(x=frame.x + crop.x, y=frame.y + crop.y)
    return RoomMasks(frame, occupied[crop.slices], walkable[crop.slices])


def painted_cells(drawing: Drawing, rules: ImportRules, frame: Rect) -> tuple[Rect, Mask, Mask]:
    """A frame, its painted cells and its solid ones. Walls with no tiles count as painted."""
    painted = _tiled_cells(drawing, rules.backdrop, frame)
    solid = solid_cells(drawing, rules, frame)
    if not solid_shapes(drawing, rules) or _solid_tiles(drawing, rules, frame).any():
        if not any(layer.tiles for layer in drawing.layers):
            raise UnusableError(NO_TILES)
        return frame, painted, solid
    around = frame.grown(1)
    painted = np.pad(painted if painted.any() else ~painted, 1)
    solid = solid_cells(drawing, rules, around)
    is_bare = solid[rim_of(painted)].mean() < 0.5
    painted |= solid & grown(painted if is_bare else painted & ~solid)
    crop = bounds_of(painted)
    frame = crop._replace(x=around.x + crop.x, y=around.y + crop.y)
    return frame, painted[crop.slices], solid[crop.slices]


def _tiled_cells(drawing: Drawing, backdrop: tuple[str, ...], frame: Rect) -> Mask:
    """Within the room, a backdrop's tiles may serve as its floor."""
    painted = cells_under((layer.rows for layer in drawing.layers), frame)
    if not backdrop:
        return painted
    layers = [each for each in drawing.layers if not any(fits(n, backdrop) for n in each.names)]
    tiles, names = top_tiles(layers, frame)
    is_own = np.array([bool(name) and not fits(name, backdrop) for name in names])
    return painted & without_holes(is_own[tiles])


def solid_cells(drawing: Drawing, rules: ImportRules, frame: Rect) -> Mask:
    solid = _solid_tiles(drawing, rules, frame)
    blocked = cells_blocked(solid_shapes(drawing, rules), frame)
    if solid.any() and any(isinstance(each, GapRule) for each in rules.doors):
        # A body in a gap between tiles is there for the game to remove.
        blocked[[0, -1]] = blocked[:, [0, -1]] = False
    solid = (solid | blocked) & ~freed_cells(drawing, rules, frame)
    for x, y in filter(frame.holds, rules.corrections.add_walls):
        solid[y - frame.y, x - frame.x] = True
    return solid


def _solid_tiles(drawing: Drawing, rules: ImportRules, frame: Rect) -> Mask:
    listed = [TileRule(tiles=rules.tiles.solid)] if rules.tiles.solid else []
    return cells_picked(drawing, [*(rules.solid or USUALLY_SOLID), *listed], frame)


def freed_cells(drawing: Drawing, rules: ImportRules, frame: Rect) -> Mask:
    """A tile that is listed as floor counts only where nothing lies on it."""
    freed = np.zeros((frame.height, frame.width), bool)
    grids = [each for each in drawing.layers if each.is_int_grid]
    for layers in (grids, drawing.layers) if rules.tiles.floor else ():
        tiles, names = top_tiles(layers, frame)
        freed |= np.isin(list(map(composed, names)), rules.tiles.floor)[tiles]
    for x, y in filter(frame.holds, rules.corrections.remove_walls):
        freed[y - frame.y, x - frame.x] = True
    return freed


def platforms_and_slopes(drawing: Drawing, rules: ImportRules, frame: Rect) -> tuple[Mask, Mask]:
    """The solid cells whose tiles collide one way only, and those that they fill only in part."""
    solid, two_way, full = (
        cells_picked(drawing, rules.solid or USUALLY_SOLID, frame, without)
        for without in ((), ("one_way",), ("one_way", "partial"))
    )
    return solid & ~two_way, two_way & ~full


def _outline_marks(drawing: Drawing, rules: ImportRules) -> list[Mark]:
    if not isinstance(rules.outline, MarkRule):
        return []
    marks = [each for each in drawing.marks if rules.outline.picks(each) and len(each.points) > 1]
    if not marks:
        raise UnusableError("it has no polygon or rectangle that fits [outline].")
    return marks


def frame_of(drawing: Drawing, outlines: list[Mark], is_box: bool) -> Rect:
    if outlines:
        lows = [math.floor(min(extent(each, axis)[0] for each in outlines)) for axis in (0, 1)]
        highs = [math.ceil(max(extent(each, axis)[1] for each in outlines)) for axis in (0, 1)]
    elif is_box and drawing.bounds:
        return drawing.bounds
    else:
        cells = [layer.rows[:, :2] for layer in drawing.layers if layer.tiles]
        if not cells and drawing.bounds and drawing.marks:
            return drawing.bounds  # it may be painted as one picture
        if not cells:
            raise UnusableError(NO_TILES)
        lows = np.min([each.min(axis=0) for each in cells], axis=0).tolist()
        highs = (np.max([each.max(axis=0) for each in cells], axis=0) + 1).tolist()
        if drawing.bounds:  # LDtk's rules may paint beyond a level's edge
            lows = [max(low, 0) for low in lows]
            highs = [min(pair) for pair in zip(highs, drawing.bounds[2:], strict=True)]
    frame = Rect(lows[0], lows[1], max(highs[0] - lows[0], 0), max(highs[1] - lows[1], 0))
    limits.SIDE.check(max(frame.width, frame.height), "it")
    return frame


def with_unpainted_floor(
    painted: Mask, solid: Mask, doors: list[PickedMark], has_gaps: bool
) -> Mask:
    """Adds what the doors lead into. With no floor even then, the whole frame is the room."""
    rects = [row_rect for door in doors for row_rect in door_rects(door)]
    doorways = np.zeros_like(painted)
    for side, rect in rects + (_unpainted_gaps(painted, solid) if has_gaps else []):
        if all(covers(painted, jamb) for jamb in jambs_of(rect, side)):
            doorways[rect.slices] = True
    empty = without_holes(painted | doorways) & ~painted & ~doorways
    floor = painted & ~solid
    unpainted = joined_to(doorways, empty | floor) & empty
    if unpainted.sum() <= floor.sum():  # in a floor that is mostly painted, the rest are pits
        unpainted = joined_to(doorways, empty) & empty
    occupied = painted | doorways | unpainted
    return occupied if (occupied & ~solid & ~doorways).any() else np.ones_like(painted)


def _unpainted_gaps(painted: Mask, solid: Mask) -> list[tuple[Direction, Rect]]:
    """Where floor is painted up to the edge, an empty stretch is a notch in the outline."""
    box = np.ones_like(painted)
    if any(rect for side in DIRECTIONS for rect in runs_on(side, box, painted & ~solid)):
        return []
    return [(side, rect) for side in DIRECTIONS for rect in runs_on(side, box, ~painted)]
