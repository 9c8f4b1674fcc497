"""Gathers what stands for a door in a drawing: its marks, its door tiles, or a side's middle."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from levelmill.analysis.morphology import rects_of
from levelmill.analysis.regions import label_regions, largest_region
from levelmill.importers.conversion.marks import PickedMark, is_below, middle_of, pick
from levelmill.importers.conversion.tiles import cells_picked
from levelmill.importers.declaration.rules import (
    ImportRules,
    MarkRule,
    MiddleRule,
    PropertyRule,
    TileRule,
)
from levelmill.importers.drawing import Drawing, Mark
from levelmill.importers.outline import THICKEST_WALL, covers, jambs_of, moved_rect
from levelmill.model import limits
from levelmill.model.geometry import Direction, Mask, Rect, bounds_of, cells_of
from levelmill.model.pieces import DoorTile

_FILLS_OPENING = MarkRule(width=None)
_SCENE_TILES = TileRule(properties=(PropertyRule("scene"),))
_EFFECT = re.compile("(Light|Particles|StreamPlayer)2D$")
_DOOR_REACH = 3  # cells: a node that lies farther from the one above it is no part of that door


def door_marks(
    drawing: Drawing, rules: ImportRules, frame: Rect, cells: Mask, floor: Mask | None = None
) -> list[PickedMark]:
    """Placed from the frame. `cells` and `floor` are the room's, as far as they are known."""
    mark_rules = [each for each in rules.doors if isinstance(each, MarkRule)]
    picked = list(pick(drawing, "connector", mark_rules, frame))
    if drawing.scene:
        picked = _one_node_a_door(picked, drawing, frame)
    doors = [one for door in picked for one in _stretches(door)]
    for rule in rules.doors:
        doors += _middles(rule, cells, floor) if isinstance(rule, MiddleRule) else ()
    for tiles, mark_rule in _tile_rules(drawing, rules):
        doors += _painted(drawing, tiles, mark_rule, frame)
    return doors


def door_tiles(drawing: Drawing, rules: ImportRules, frame: Rect) -> tuple[DoorTile, ...]:
    """The drawn tiles that mark doors."""
    picking = [tiles for tiles, _ in _tile_rules(drawing, rules)]
    grids = {layer.name for layer in drawing.layers if layer.is_int_grid}
    # The layer that draws an IntGrid shares its name, but not its meaning.
    layers = [each for each in drawing.layers if each.style and each.name not in grids]
    found = []
    for layer in layers if picking else ():
        alone = replace(drawing, layers=(layer,))
        scenes = cells_picked(alone, [_SCENE_TILES], frame)
        cells = cells_of(cells_picked(alone, picking, frame))
        found += [DoorTile(layer.name, (x, y), bool(scenes[y, x])) for x, y in cells]
    return tuple(found)


def _tile_rules(drawing: Drawing, rules: ImportRules) -> Iterator[tuple[TileRule, MarkRule]]:
    """A rule that picks no mark in a room picks its tiles."""
    for rule in rules.doors:
        if isinstance(rule, MarkRule) and not (rule.shapes or any(map(rule.picks, drawing.marks))):
            yield TileRule(rule.layers, rule.int_values, None, rule.properties, rule.names), rule
    if rules.tiles.door:
        yield TileRule(tiles=rules.tiles.door), _FILLS_OPENING


def added_doors(rules: ImportRules, frame: Rect) -> list[PickedMark]:
    return [
        _door_on(Rect(x - frame.x, y - frame.y, 1, 1), _FILLS_OPENING, f"added at {x}, {y}")
        for x, y in rules.corrections.add_doors
        if frame.grown(1).holds((x, y))
    ]


def _one_node_a_door(picked: list[PickedMark], drawing: Drawing, frame: Rect) -> list[PickedMark]:
    """A pattern such as Door* also fits the node that groups the doors, and each door's parts."""
    picked = [door for door in picked if not _EFFECT.search(door.mark.type)]
    doors = [door for door in picked if not _is_group(door, picked, drawing, frame)]
    paths = {door.origin for door in doors}
    return [door for door in doors if door.rule is None or not is_below(door.mark, paths)]


def _is_group(door: PickedMark, picked: list[PickedMark], drawing: Drawing, frame: Rect) -> bool:
    mark = door.mark
    if door.rule is None or mark.shape != "point":
        return False
    below = [each.mark for each in picked if is_below(each.mark, [mark.origin])]
    if any(math.dist(middle_of(each), mark.points[0]) > _DOOR_REACH for each in below):
        return True
    # One that is empty is known by never having been moved.
    width, height = next((each.style.cell_size for each in drawing.layers if each.style), (1, 1))
    x, y = drawing.scene.origin if drawing.scene else (0, 0)
    unmoved = math.dist((-x / width - frame.x, -y / height - frame.y), mark.points[0]) < 0.01
    return unmoved and mark.type == "Node2D"


def _stretches(door: PickedMark) -> list[PickedMark]:
    """Each stretch of a line is a door."""
    if door.mark.shape != "line" or len(door.mark.points) < 3:
        return [door]
    stretches = (ends for ends in pairwise(door.mark.points) if ends[0] != ends[1])
    return [door._replace(mark=replace(door.mark, points=ends)) for ends in stretches]


def _painted(
    drawing: Drawing, tiles: TileRule, rule: MarkRule, frame: Rect
) -> Iterator[PickedMark]:
    """Tiles that touch are one door, however tall its picture is."""
    around = frame.grown(1)
    regions, count = label_regions(cells_picked(drawing, [tiles], around))
    limits.OBJECTS.check(count, "its door layer")
    for number in range(1, count + 1):
        cells = regions == number
        whole = bounds_of(cells)
        for x, y, width, height in [whole] if 2 * cells.sum() > whole.area else rects_of(cells):
            origin = f"painted at {around.x + x}, {around.y + y}"
            yield _door_on(Rect(x - 1, y - 1, width, height), rule._replace(width=None), origin)


def _middles(rule: MiddleRule, cells: Mask, floor: Mask | None) -> Iterator[PickedMark]:
    """Where a side's middle leads to no floor, the door moves to the nearest place that does."""
    main = np.zeros_like(cells) if floor is None else largest_region(floor)
    for side in rule.sides if cells.any() else ():
        places = list(_places_on(side, cells, rule.width))
        leading_in = (each for each in places if _leads_in(each, side, cells, main))
        rect = next(leading_in, places[0]) if main.any() else places[0]
        door = _door_on(rect, MarkRule(type=rule.type), f"in the middle of the {side} side")
        yield door._replace(mark=replace(door.mark, properties={"facing": side}))


def _places_on(side: Direction, cells: Mask, width: int) -> Iterator[Rect]:
    """The outermost cells of each column or row, from the middle outward."""
    is_across = side in ("north", "south")
    lanes = cells.T if is_across else cells
    used = np.flatnonzero(lanes.any(axis=1)).tolist()
    middle = used[0] + max(used[-1] + 1 - used[0] - width, 0) // 2
    for lane in sorted(used, key=lambda each: abs(each - middle)):
        depth = int(np.flatnonzero(lanes[lane])[0 if side in ("north", "west") else -1])
        yield Rect(lane, depth, width, 1) if is_across else Rect(depth, lane, 1, width)


def _leads_in(rect: Rect, side: Direction, cells: Mask, floor: Mask) -> bool:
    is_straight = all(covers(cells, each) for each in (rect, *jambs_of(rect, side)))
    rows = (moved_rect(rect, side, -depth) for depth in range(1, THICKEST_WALL + 1))
    is_outermost = not cells[moved_rect(rect, side).slices].any()
    return is_straight and is_outermost and any(covers(floor, row) for row in rows)


def _door_on(rect: Rect, rule: MarkRule, origin: str) -> PickedMark:
    corners = (rect.x, rect.y), (rect.right, rect.bottom)
    return PickedMark(Mark("", "", "rectangle", corners, origin=origin), rule)
