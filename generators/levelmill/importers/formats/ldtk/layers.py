"""Turns an LDtk layer's IntGrid and tiles into layers with one tile a cell."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from levelmill.importers.drawing import TileLayer, TileTraits, pack_tiles
from levelmill.importers.formats.ldtk.schema import GridValue, LevelLayer, PlacedTile, TileSet
from levelmill.importers.formats.pixels import exact, split_offset
from levelmill.model import limits
from levelmill.model.affine import Vector, earlier_overlaps
from levelmill.model.art import FLIP_H, FLIP_V, SheetStyle, Sprite, sprite_of_tile
from levelmill.model.errors import ContentError
from levelmill.model.geometry import Rect

_MAX_SHEETS = 32  # of one layer; sprites are cheaper than more
_SPRITES = math.inf, math.inf  # as an offset: the sheet of sprites is the last of its height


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


class _Tile(NamedTuple):
    row: tuple[int, ...]  # as in a sheet
    offset: Vector
    alpha: float
    is_loose: bool  # off its layer's grid, or larger than its cells


class _Sheet(NamedTuple):
    """In drawing order."""

    height: int
    offset: Vector
    alpha: float


def tile_layers(
    layer: LevelLayer, tile_set: TileSet, style: SheetStyle, pivot: Vector, bounds: Rect
) -> Iterator[TileLayer]:
    """The lowest tile of each cell goes on one sheet, the one above it on the next, and so on."""
    tiles = [_tile(each, layer, tile_set, style, (0, 0)) for each in layer.auto_layer_tiles]
    tiles += [_tile(each, layer, tile_set, style, pivot) for each in layer.grid_tiles]
    traits = _traits(tile_set)
    drawn = [each for each in tiles if style.bank.image and layer.visible and _shows(each, bounds)]
    sheets = _stacked(drawn, style, loose_as_sprites=False)
    if len(sheets) > _MAX_SHEETS:
        sheets = _stacked(drawn, style, loose_as_sprites=True)
    for sheet, members in sorted(sheets.items()):
        if sheet.offset == _SPRITES:
            sprites = tuple(_sprite(each, style) for each in members)
            yield TileLayer(layer.name, style.for_sprites(), b"", sprites=sprites)
        else:
            own = replace(style, opacity=style.opacity * sheet.alpha, offset=sheet.offset)
            yield TileLayer(layer.name, own, pack_tiles([each.row for each in members]), traits)
    # These still give the room its shape.
    in_sheets = {each for sheet in sheets if sheet.offset != _SPRITES for each in sheets[sheet]}
    if rest := [each.row for each in tiles if each not in in_sheets]:
        yield TileLayer(layer.name, None, pack_tiles(rest), traits)


def _tile(
    tile: PlacedTile, layer: LevelLayer, tile_set: TileSet, style: SheetStyle, pivot: Vector
) -> _Tile:
    size, grid, cell = tile_set.tile_grid_size, layer.grid_size, style.cell_size[0]
    is_flipped = tile.flips & 1, tile.flips >> 1 & 1
    corner = tile.px[0] + layer.offset_x, tile.px[1] + layer.offset_y
    # A tile with a pivot belongs to the cell that it was painted in, and another to its middle's.
    extra = ((grid if any(pivot) else size) - cell) // 2
    position, _ = split_offset((corner[0] + extra, corner[1] + extra), style.cell_size)
    # A tile is flipped within its cell.
    x, y = (
        corner[axis] + abs(is_flipped[axis] - pivot[axis]) * (grid - size) - position[axis] * cell
        for axis in (0, 1)
    )
    column, row = ((each - tile_set.padding) // (size + tile_set.spacing) for each in tile.src)
    return _Tile(
        (*position, 0, column, row, FLIP_H * is_flipped[0] + FLIP_V * is_flipped[1]),
        exact((x + (size - cell) / 2, y + (size - cell) / 2)),
        tile.alpha,
        bool(size > grid or tile.px[0] % grid or tile.px[1] % grid),
    )


def _shows(tile: _Tile, bounds: Rect) -> bool:
    """Rules may paint beyond a level's edge, where LDtk shows nothing."""
    return tile.is_loose or any(tile.offset) or bounds.holds((tile.row[0], tile.row[1]))


def _stacked(
    tiles: list[_Tile], style: SheetStyle, loose_as_sprites: bool
) -> dict[_Sheet, list[_Tile]]:
    """Each tile goes on the lowest sheet that is drawn after all the tiles that it covers."""
    covered: list[set[int]] = [set()] * len(tiles)
    if any(each.is_loose for each in tiles):
        centers = (style.center_of(*each.row[:2]) for each in tiles)
        width, height = style.bank.tile_size
        covered = earlier_overlaps(
            [
                (x + each.offset[0], y + each.offset[1], width, height)
                for each, (x, y) in zip(tiles, centers, strict=True)
            ]
        )
    heights: Counter[tuple[int, ...]] = Counter()
    chosen: list[_Sheet] = []
    sheets: dict[_Sheet, list[_Tile]] = {}
    for tile, earlier in zip(tiles, covered, strict=True):
        is_sprite = loose_as_sprites and tile.is_loose
        kind = (_SPRITES, 1) if is_sprite else (tile.offset, tile.alpha)
        sheet = _Sheet(1 if is_sprite else heights[tile.row[:2]] + 1, *kind)
        if earlier and (under := max(chosen[index] for index in earlier)) >= sheet:
            level = sheet._replace(height=under.height)
            sheet = level if is_sprite or level > under else _Sheet(under.height + 1, *kind)
        if not is_sprite:
            heights[tile.row[:2]] = sheet.height
        chosen.append(sheet)
        sheets.setdefault(sheet, []).append(tile)
    return sheets


def _sprite(tile: _Tile, style: SheetStyle) -> Sprite:
    sprite = sprite_of_tile(replace(style, offset=tile.offset), tile.row)
    return replace(sprite, opacity=float(tile.alpha))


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
