"""Which cells of a drawing hold the tiles that a rule picks."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from levelmill.importers.declaration import values
from levelmill.importers.declaration.rules import PropertyRule, TileRule
from levelmill.importers.drawing import Drawing, TileLayer, TileTraits
from levelmill.model.art import FLIP_H
from levelmill.model.geometry import Mask, Rect

USUALLY_SOLID = (
    TileRule(physics=True),
    TileRule(properties=(PropertyRule("solid"),)),
    TileRule(layers=("wall", "walls", "solid", "collision", "collisions")),
    TileRule(int_values=("wall", "walls", "solid")),
)


def cells_picked(
    drawing: Drawing, rules: Sequence[TileRule], frame: Rect, without: Collection[str] = ()
) -> Mask:
    """`without` leaves out the tiles whose physics has one of these kinds of collision."""
    picked = (_rows(layer, rule, without) for rule in rules for layer in _layers(drawing, rule))
    return cells_under(picked, frame)


def cells_under(tiles: Iterable[NDArray[np.int32]], frame: Rect) -> Mask:
    mask = np.zeros((frame.height, frame.width), bool)
    for rows in tiles:
        cells = rows[:, :2] - frame[:2]
        inside = cells[((cells >= 0) & (cells < frame[2:])).all(axis=1)]
        mask[inside[:, 1], inside[:, 0]] = True
    return mask


def _layers(drawing: Drawing, rule: TileRule) -> list[TileLayer]:
    layers = [each for each in drawing.layers if values.fits(each.name, rule.layers or ["*"])]
    if rule.int_values:
        return [each for each in layers if each.is_int_grid]
    if rule.properties or rule.physics is not None:
        return layers
    # An IntGrid's auto-layer has its name, but paints the floor as well.
    grids = {each.name for each in layers if each.is_int_grid}
    return [each for each in layers if each.is_int_grid or each.name not in grids]


def _rows(layer: TileLayer, rule: TileRule, without: Collection[str]) -> NDArray[np.int32]:
    rows = layer.rows
    if rule == TileRule(rule.layers) and not without:
        return rows
    tiles = rows[:, 2:].astype(np.int64)
    tiles[:, 3] %= FLIP_H
    # One number for each tile, as sorting whole rows is many times slower.
    keys = tiles[:, 0] << 44 ^ tiles[:, 1] << 28 ^ tiles[:, 2] << 12 ^ tiles[:, 3]
    _, firsts, tile_of_row = np.unique(keys, return_index=True, return_inverse=True)
    known = {each.tile: each for each in layer.traits}
    used = (known.get(tile) or TileTraits(tile) for tile in map(tuple, tiles[firsts].tolist()))
    is_picked = [_picks(rule, t) and not (t.physics and t.collision in without) for t in used]
    return rows.compress(np.array(is_picked, bool)[tile_of_row], axis=0)


def _picks(rule: TileRule, traits: TileTraits) -> bool:
    names = [each for each in rule.int_values if isinstance(each, str)]
    has_value = traits.tile[0] in rule.int_values or values.fits(
        str(traits.properties.get("name", "")), names
    )
    return (
        (has_value or not rule.int_values)
        and rule.physics in (None, traits.physics)
        and all(wanted.is_in(traits.properties) for wanted in rule.properties)
    )
