"""Which cells of a drawing hold the tiles that a rule picks."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import PurePosixPath

import numpy as np
from numpy.typing import NDArray

from levelmill.importers.declaration import values
from levelmill.importers.declaration.rules import PropertyRule, TileRule
from levelmill.importers.drawing import Drawing, Tile, TileLayer, TileTraits
from levelmill.model.art import FLIP_H
from levelmill.model.geometry import IntGrid, Mask, Rect
from levelmill.model.project import composed

USUALLY_SOLID = (
    TileRule(physics=True),
    TileRule(properties=(PropertyRule("solid"),)),
    TileRule(layers=("wall", "walls", "solid", "collision", "collisions", "colliders")),
    TileRule(int_values=("wall", "walls", "solid")),
)


_NAMING = ("name", "class", "scene")  # the properties that are a tile's name


def cells_picked(
    drawing: Drawing, rules: Sequence[TileRule], frame: Rect, without: Collection[str] = ()
) -> Mask:
    """`without` leaves out the tiles whose physics has one of these kinds of collision."""
    picked = (_rows(layer, rule, without) for rule in rules for layer in layers_of(drawing, rule))
    return cells_under(picked, frame)


def cells_under(tiles: Iterable[NDArray[np.int32]], frame: Rect) -> Mask:
    mask = np.zeros((frame.height, frame.width), bool)
    for rows in tiles:
        cells = rows[_are_inside(rows, frame), :2] - frame[:2]
        mask[cells[:, 1], cells[:, 0]] = True
    return mask


def top_tiles(layers: Sequence[TileLayer], frame: Rect) -> tuple[IntGrid, list[str]]:
    """For each cell, an index into the names: of its topmost tile, or 0 and "" for none."""
    grid, indices = np.zeros((frame.height, frame.width), np.int32), {"": 0}
    for layer in sorted(layers, key=lambda each: each.style is not None):
        rows = layer.rows[_are_inside(layer.rows, frame)]
        tiles, tile_of_row = distinct_tiles(rows)
        own = [indices.setdefault(tile_name(layer, tile), len(indices)) for tile in tiles]
        grid[rows[:, 1] - frame.y, rows[:, 0] - frame.x] = np.array(own, np.int32)[tile_of_row]
    return grid, list(indices)


def tile_name(layer: TileLayer, tile: Tile) -> str:
    """As in tiles.png:3,1 or Walls:2. A Godot source and alternative follow, unless both are 0."""
    source, column, row, alternative = tile
    if layer.is_int_grid:
        return f"{layer.name}:{source}"
    file = (layer.style.bank.image or layer.style.bank.tile_set) if layer.style else ""
    owner = PurePosixPath(file).name if file and "::" not in file else layer.name
    return f"{owner}:{column},{row}" + f":{source},{alternative}" * bool(source or alternative)


def names_of(traits: TileTraits) -> list[str]:
    return [str(traits.properties[key]) for key in _NAMING if traits.properties.get(key)]


def _are_inside(rows: NDArray[np.int32], frame: Rect) -> Mask:
    cells = rows[:, :2] - frame[:2]
    return np.asarray(((cells >= 0) & (cells < frame[2:])).all(axis=1))


def layers_of(drawing: Drawing, rule: TileRule) -> list[TileLayer]:
    layers = [
        each
        for each in drawing.layers
        if any(values.fits(name, rule.layers or ["*"]) for name in each.names)
    ]
    if rule.int_values:
        return [each for each in layers if each.is_int_grid]
    if rule != TileRule(rule.layers):
        return layers
    # An IntGrid's auto-layer has its name, but paints the floor as well.
    grids = {each.name for each in layers if each.is_int_grid}
    return [each for each in layers if each.is_int_grid or each.name not in grids]


def _rows(layer: TileLayer, rule: TileRule, without: Collection[str]) -> NDArray[np.int32]:
    rows = layer.rows
    if rule == TileRule(rule.layers) and not without:
        return rows
    tiles, tile_of_row = distinct_tiles(rows)
    known = {each.tile: each for each in layer.traits}
    is_picked = [
        picks(rule, layer, traits) and not (traits.physics and traits.collision in without)
        for traits in (known.get(tile) or TileTraits(tile) for tile in tiles)
    ]
    return rows.compress(np.array(is_picked, bool)[tile_of_row], axis=0)


def distinct_tiles(rows: NDArray[np.int32]) -> tuple[list[Tile], NDArray[np.intp]]:
    """The different tiles, and for each row the index of its own."""
    tiles = rows[:, 2:].astype(np.int64)
    tiles[:, 3] %= FLIP_H
    # One number for each tile, as sorting whole rows is many times slower.
    keys = tiles[:, 0] << 44 ^ tiles[:, 1] << 28 ^ tiles[:, 2] << 12 ^ tiles[:, 3]
    _, firsts, tile_of_row = np.unique(keys, return_index=True, return_inverse=True)
    return list(map(tuple, tiles[firsts].tolist())), tile_of_row


def picks(rule: TileRule, layer: TileLayer, traits: TileTraits) -> bool:
    names = [each for each in rule.int_values if isinstance(each, str)]
    has_value = traits.tile[0] in rule.int_values or values.fits(
        str(traits.properties.get("name", "")), names
    )
    return (
        (has_value or not rule.int_values)
        and rule.physics in (None, traits.physics)
        and all(wanted.is_in(traits.properties) for wanted in rule.properties)
        and (not rule.names or any(values.fits(name, rule.names) for name in names_of(traits)))
        and (not rule.tiles or composed(tile_name(layer, traits.tile)) in rule.tiles)
    )
