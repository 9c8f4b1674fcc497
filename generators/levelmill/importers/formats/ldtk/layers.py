"""Turns an LDtk layer's IntGrid and tiles into layers with one tile a cell."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
import numpy as np

from levelmill.importers.drawing import TileLayer, TileTraits, pack_tiles
from levelmill.importers.formats.ldtk.schema import GridValue, LevelLayer, TileSet
from levelmill.importers.formats.pixels import overhang, split_offset
from levelmill.model import limits
from levelmill.model.art import FLIP_H, FLIP_V, SheetStyle, TileBank
from levelmill.model.errors import ContentError
from levelmill.model.geometry import Point


def int_grid(layer: LevelLayer, known: list[GridValue], cell: int) -> TileLayer:
    """On a finer grid than the room's, a cell takes the highest value in it."""
    if len(layer.int_grid_csv) != layer.columns * layer.rows:
        raise ContentError(
            f"Layer '{layer.name}' is damaged: it doesn't hold {layer.columns}x{layer.rows} cells."
        )
    limits.SIDE.check(max(layer.columns, layer.rows) * layer.grid_size // cell, f"'{layer.name}'")
    grid = np.array(layer.int_grid_csv, np.int32).reshape(layer.rows, layer.columns)
    for axis in (0, 1) if grid.size else ():
        firsts = np.arange(0, grid.shape[axis] * layer.grid_size, cell) // layer.grid_size
        grid = np.maximum.reduceat(grid, firsts, axis)
    (right, down), _ = split_offset((layer.offset_x, layer.offset_y), (cell, cell))
    ys, xs = np.nonzero(grid)
    rows = np.zeros((len(xs), 6), np.int32)
    rows[:, :3] = np.column_stack([xs + right, ys + down, grid[ys, xs]])
    traits = (
        TileTraits((each.value, 0, 0, 0), properties={"name": each.identifier})
        for each in known
        if each.identifier
    )
    return TileLayer(layer.name, None, pack_tiles(rows), tuple(traits), is_int_grid=True)


def tile_layers(
    layer: LevelLayer, tile_set: TileSet, image: str | None, cell: int
) -> Iterator[TileLayer]:
    """The lowest tile of each cell goes on one sheet, the one above it on the next, and so on."""
    size, cell_size = (tile_set.tile_grid_size,) * 2, (cell, cell)
    stride, (extra, _) = tile_set.tile_grid_size + tile_set.spacing, overhang(size, cell_size)
    heights: dict[Point, int] = {}
    sheets: dict[tuple[int, Point, float], list[tuple[int, ...]]] = {}
    for tile in (*layer.auto_layer_tiles, *layer.grid_tiles):
        pixels = tile.px[0] + layer.offset_x + extra, tile.px[1] + layer.offset_y + extra
        position, offset = split_offset(pixels, cell_size)
        heights[position] = height = heights.get(position, 0) + 1
        column, row = ((each - tile_set.padding) // stride for each in tile.src)
        flags = FLIP_H * (tile.flips & 1) + FLIP_V * (tile.flips >> 1 & 1)
        sheets.setdefault((height, offset, tile.alpha), []).append(
            (*position, 0, column, row, flags)
        )
    bank = TileBank(size, "", image or "", tile_set.padding, tile_set.spacing)
    traits = _traits(tile_set)
    for (_, offset, alpha), rows in sorted(sheets.items()):
        style = SheetStyle(
            layer.name, bank, cell_size, opacity=layer.opacity * alpha, offset=offset
        )
        is_drawn = image and layer.visible
        yield TileLayer(layer.name, style if is_drawn else None, pack_tiles(rows), traits)


def _traits(tile_set: TileSet) -> tuple[TileTraits, ...]:
    """An enum tag is a property that is true."""
    properties = {each.tile_id: _custom_data(each.data) for each in tile_set.custom_data}
    for tag in tile_set.enum_tags:
        for tile_id in tag.tile_ids:
            properties.setdefault(tile_id, {})[tag.enum_value_id] = True
    columns = max(tile_set.columns, 1)
    return tuple(
        TileTraits((0, tile_id % columns, tile_id // columns, 0), properties=own)
        for tile_id, own in properties.items()
    )


def _custom_data(text: str) -> dict[str, Any]:
    """Free text, in which people write JSON or a word."""
    with suppress(msgspec.MsgspecError):
        return msgspec.json.decode(text, type=dict[str, Any])
    return {"data": text.strip()}
