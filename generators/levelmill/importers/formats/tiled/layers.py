"""Turns a Tiled tile layer into one layer for each picture that it uses."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from levelmill.importers.drawing import Polygon, TileLayer, TileTraits, pack_tiles
from levelmill.importers.formats.pixels import exact, split_offset
from levelmill.importers.formats.tiled.cells import placed_gids
from levelmill.importers.formats.tiled.objects import in_pixels, shape_of
from levelmill.importers.formats.tiled.schema import MapLayer, MapObject
from levelmill.importers.formats.tiled.syntax import typed
from levelmill.importers.formats.tiled.tile_sets import FLAG_OF_BIT, ID_BITS, KnownTile, TileSets
from levelmill.model.art import TRANSPOSE, RowOrder, SheetStyle, TileBank
from levelmill.model.geometry import Point
from levelmill.model.limits import Limit

BLEND_MODES = {"normal": "", "add": "add", "multiply": "multiply"}
_ONE_WAY = ("one_way", "one_way_collision")
# Only noise has more, and looking each one up would take minutes.
_DIFFERENT_TILES = Limit(65_536, "different tiles a layer")


def tile_layers(
    layer: MapLayer, tile_sets: TileSets, cell_size: Point, order: RowOrder | None = None
) -> list[TileLayer]:
    parts = list(_parts(layer, tile_sets, cell_size))
    styles = [each.style for each in parts if each.style]
    may_overlap = len({each.offset for each in styles}) > 1 or any(
        max(each.bank.tile_size) * max(each.scale) > min(cell_size) for each in styles
    )
    return [replace(each, order=order) for each in parts] if may_overlap else parts


def style_of(layer: MapLayer, cell_size: Point) -> SheetStyle:
    """All that doesn't depend on its tiles."""
    return SheetStyle(
        layer.name,
        TileBank(cell_size),
        cell_size,
        opacity=layer.opacity,
        tint=layer.tintcolor,
        blend=BLEND_MODES.get(layer.mode, ""),
    )


def _parts(layer: MapLayer, tile_sets: TileSets, cell_size: Point) -> Iterator[TileLayer]:
    placed = placed_gids(layer)
    placed = placed[placed[:, 2] & ID_BITS != 0]
    ids, id_of_row = np.unique(placed[:, 2] & ID_BITS, return_inverse=True)
    _DIFFERENT_TILES.check(len(ids), f"Layer '{layer.name}'")
    tiles = [tile_sets.find(each) for each in ids.tolist()]
    shift, _ = split_offset((layer.offsetx, layer.offsety), cell_size)
    rows = np.zeros((len(placed), 6), np.int32)
    rows[:, :2] = placed[:, :2] + shift
    for bit, flag in FLAG_OF_BIT.items():
        rows[:, 5] += (placed[:, 2] >> bit & 1) * flag
    for sheet in sorted({(tile.sheet, tile.is_cutout) for tile in tiles}):
        is_member = np.array([(tile.sheet, tile.is_cutout) == sheet for tile in tiles])
        members = [tiles[index] for index in np.flatnonzero(is_member)]
        bank, places = _bank_of(members)
        own = rows[is_member[id_of_row]]
        member_of_row = (np.cumsum(is_member) - 1)[id_of_row[is_member[id_of_row]]]
        own[:, 2:5] = np.array(places)[member_of_row]
        traits = (
            _traits(*each, tile_sets, cell_size) for each in zip(members, places, strict=True)
        )
        known = tuple(each for each in traits if each.physics or each.properties)
        for style, part in _by_style(layer, members[0], bank, cell_size, own):
            yield TileLayer(layer.name, style, pack_tiles(part), known)


def _bank_of(tiles: list[KnownTile]) -> tuple[TileBank | None, list[tuple[int, int, int]]]:
    """With the source and atlas cell of each tile."""
    bank = tiles[0].bank
    if bank is None or not tiles[0].is_cutout:
        return bank, [(0, *tile.atlas) for tile in tiles]
    bank = replace(bank, cutouts=tuple(tile.frames for tile in tiles))
    return bank, [(source, 0, 0) for source in range(len(tiles))]


def _by_style(
    layer: MapLayer,
    tile: KnownTile,
    bank: TileBank | None,
    cell_size: Point,
    rows: NDArray[np.int32],
) -> list[tuple[SheetStyle | None, NDArray[np.int32]]]:
    """A tile that is not square lies elsewhere once it is transposed."""
    if bank is None or not layer.visible:
        return [(None, rows)]
    upright, transposed = (_style(layer, tile, bank, cell_size, each) for each in (False, True))
    is_transposed = (rows[:, 5] & TRANSPOSE != 0) & (upright != transposed)
    parts = (upright, rows[~is_transposed]), (transposed, rows[is_transposed])
    return [(style, part) for style, part in parts if len(part)]


def _style(
    layer: MapLayer, tile: KnownTile, bank: TileBank, cell_size: Point, is_transposed: bool
) -> SheetStyle:
    fills_cell = tile.tile_set.tilerendersize == "grid" and not layer.objects
    width, height = cell_size if fills_cell else bank.tile_size
    scale, (x, y) = tile.fitted(bank.tile_size, (width, height), is_transposed)
    if scale != (1, 1):
        across, down = scale[::-1] if is_transposed else scale
        pixels = max(round(cell_size[0] / across), 1), max(round(cell_size[1] / down), 1)
        bank = replace(bank, pixels_per_cell=pixels)
    _, (right, lower) = split_offset((layer.offsetx, layer.offsety), cell_size)
    # Tiled stands a large tile on its cell's bottom left corner.
    offset = right + x + (width - cell_size[0]) / 2, lower + y - (height - cell_size[1]) / 2
    return replace(style_of(layer, cell_size), bank=bank, offset=exact(offset))


def _traits(
    tile: KnownTile, place: tuple[int, int, int], tile_sets: TileSets, cell_size: Point
) -> TileTraits:
    shapes = tile.details.objectgroup.objects if tile.details.objectgroup else []
    polygons = (_polygon(typed(each, MapObject), tile, cell_size) for each in shapes)
    kept = tuple(each for each in polygons if len(each.points) > 1)
    # Seen from above, a map's solid cells collide whole, whatever their shapes.
    return TileTraits((*place, 0), bool(shapes), tile_sets.properties_of(tile), "full", kept)


def _polygon(thing: MapObject, tile: KnownTile, cell_size: Point) -> Polygon:
    shape, points = shape_of(thing, None)
    if shape == "rectangle":
        (left, top), (right, bottom) = points
        points = [(left, top), (right, top), (right, bottom), (left, bottom)]
    (width, height), nudge = cell_size, tile.tile_set.tileoffset
    tall = tile.bank.tile_size[1] if tile.bank else tile.tile_set.tileheight
    corners = (in_pixels(each, thing, (nudge.x, nudge.y + height - tall)) for each in points)
    # As the importers for Godot name it.
    is_one_way = shape == "line" or any(thing.values.get(key) is True for key in _ONE_WAY)
    return Polygon(
        tuple((round(x / width, 4), round(y / height, 4)) for x, y in corners), is_one_way
    )
