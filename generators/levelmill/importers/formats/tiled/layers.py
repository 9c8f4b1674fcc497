"""Turns a Tiled tile layer into one layer for each picture that it uses."""

from collections.abc import Iterator

import numpy as np

from levelmill.importers.drawing import TileLayer, TileTraits, pack_tiles
from levelmill.importers.formats.pixels import overhang, split_offset
from levelmill.importers.formats.tiled.cells import placed_gids
from levelmill.importers.formats.tiled.schema import MapLayer
from levelmill.importers.formats.tiled.tile_sets import ID_BITS, KnownTile, TileSets
from levelmill.model.art import FLIP_H, FLIP_V, TRANSPOSE, SheetStyle
from levelmill.model.geometry import Point
from levelmill.model.limits import Limit

# Only noise has more, and looking each one up would take minutes.
_DIFFERENT_TILES = Limit(65_536, "different tiles a layer")
# Tiled, like Godot, swaps the axes first.
_FLAG_OF_BIT = {31: FLIP_H, 30: FLIP_V, 29: TRANSPOSE}


def tile_layers(layer: MapLayer, tile_sets: TileSets, cell_size: Point) -> Iterator[TileLayer]:
    placed = placed_gids(layer)
    placed = placed[placed[:, 2] & ID_BITS != 0]
    ids, id_of_row = np.unique(placed[:, 2] & ID_BITS, return_inverse=True)
    _DIFFERENT_TILES.check(len(ids), f"Layer '{layer.name}'")
    tiles = [tile_sets.find(each) for each in ids.tolist()]
    shift, offset = split_offset((layer.offsetx, layer.offsety), cell_size)
    rows = np.zeros((len(placed), 6), np.int32)
    rows[:, :2] = placed[:, :2] + shift
    rows[:, 3:5] = np.array([tile.atlas for tile in tiles]).reshape(-1, 2)[id_of_row]
    for bit, flag in _FLAG_OF_BIT.items():
        rows[:, 5] += (placed[:, 2] >> bit & 1) * flag
    for sheet in sorted({tile.sheet for tile in tiles}):
        members = [tile for tile in tiles if tile.sheet == sheet]
        is_member = np.array([tile.sheet == sheet for tile in tiles])
        yield TileLayer(
            layer.name,
            _style(layer, members[0], cell_size, offset),
            pack_tiles(rows[is_member[id_of_row]]),
            tuple(each for each in map(_traits, members) if each.physics or each.properties),
        )


def _style(layer: MapLayer, tile: KnownTile, cell_size: Point, offset: Point) -> SheetStyle | None:
    if tile.bank is None or not layer.visible:
        return None
    # Tiled stands a large tile on its cell's bottom left corner.
    right, up = overhang(tile.bank.tile_size, cell_size)
    nudge = tile.tile_set.tileoffset
    offset = offset[0] + round(nudge.x) + right, offset[1] + round(nudge.y) - up
    return SheetStyle(layer.name, tile.bank, cell_size, opacity=layer.opacity, offset=offset)


def _traits(tile: KnownTile) -> TileTraits:
    shapes = tile.details.objectgroup
    # In the game, a map's solid cells collide whole, whatever their shapes.
    return TileTraits((0, *tile.atlas, 0), bool(shapes and shapes.objects), tile.properties, "full")
