"""What Tiled draws of an object layer or an image layer."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from levelmill.importers.drawing import TileLayer
from levelmill.importers.formats.pixels import cell_of_prop, split_offset
from levelmill.importers.formats.tiled.colors import rgb_of
from levelmill.importers.formats.tiled.layers import style_of, tile_layers
from levelmill.importers.formats.tiled.objects import KnownObject, top_left
from levelmill.importers.formats.tiled.schema import Chunk, MapLayer
from levelmill.importers.formats.tiled.tile_sets import FLAG_OF_BIT, KnownTile, TileSets
from levelmill.model.affine import Affine, Box, earlier_overlaps
from levelmill.model.art import TRANSPOSE, Frame, Sprite, flips_of
from levelmill.model.geometry import Point

_MAX_SHEETS = 8  # of one object layer; sprites are cheaper than more


def object_layers(
    layer: MapLayer, objects: list[KnownObject], tile_sets: TileSets, cell_size: Point
) -> list[TileLayer]:
    """Plain objects count as tiles of the cells that they stand in, even if sprites draw them."""
    if layer.draworder == "topdown":
        objects = sorted(objects, key=lambda each: each.thing.y)
    pictures = [
        (each, sprite_of(each, each.tile, each.tile.bank.tile_size, layer, cell_size))
        for each in objects
        if each.tile and each.tile.bank and each.thing.visible
    ]
    parts = list(_as_tiles(layer, [each for each, _ in pictures], tile_sets, cell_size))
    boxes = [_box_of(sprite, cell_size) for _, sprite in pictures]
    is_faded = any(sprite.opacity != 1 for _, sprite in pictures)
    if len(parts) > _MAX_SHEETS or is_faded or any(earlier_overlaps(boxes)):
        parts = [replace(each, style=None) for each in parts]
    else:
        pictures = [(each, sprite) for each, sprite in pictures if not _is_plain(each)]
    if pictures and layer.visible:
        sprites = tuple(sprite for _, sprite in pictures)
        marks = tuple(each.mark for each, _ in pictures)
        style = style_of(layer, cell_size)
        parts.append(TileLayer(layer.name, style, b"", sprites=sprites, marks=marks))
    return parts


def image_layer(layer: MapLayer, image: str, bounds: Box, cell_size: Point) -> TileLayer:
    """A picture that repeats, or is larger than the map, ends at its `bounds` in pixels."""
    x, y = layer.x + layer.offsetx, layer.y + layer.offsety
    left, width = _span(x, layer.imagewidth, layer.repeatx, *bounds[::2])
    top, height = _span(y, layer.imageheight, layer.repeaty, *bounds[1::2])
    region = left - x, top - y, width, height
    sprite = Sprite(
        (Frame(image, region, transparent=rgb_of(layer.transparentcolor)),),
        ((left + width / 2) / cell_size[0], (top + height) / cell_size[1]),
        Affine().moved(-width / 2, -height),
        repeat=(layer.repeatx, layer.repeaty),
    )
    sprites = (sprite,) if min(width, height) > 0 else ()
    return TileLayer(layer.name, style_of(layer, cell_size), b"", sprites=sprites)


def _span(start: float, size: int, repeats: bool, low: float, room: float) -> tuple[float, float]:
    """Its start and length on one axis. JSON before Tiled 1.11 doesn't state a picture's size."""
    if repeats:
        return low, room
    if 0 < size <= room:
        return start, size
    end = min(start + size, low + room) if size else low + room
    return max(start, low), end - max(start, low)


def sprite_of(
    known: KnownObject, tile: KnownTile, size: Point, layer: MapLayer, cell_size: Point
) -> Sprite:
    thing = known.thing
    width, height = thing.width or size[0], thing.height or size[1]
    flags = sum(flag for bit, flag in FLAG_OF_BIT.items() if thing.gid >> bit & 1)
    scale, (right, down) = tile.fitted(size, (width, height), bool(flags & TRANSPOSE))
    left, top = top_left(tile, width, height)
    _, _, first_width, first_height = tile.frames[0].region
    transform = (
        Affine(size[0] / first_width, 0, 0, size[1] / first_height, -size[0] / 2, -size[1] / 2)
        .scaled(*scale)
        .then(flips_of(flags))
        .moved(left + width / 2 + right, top + height / 2 + down)
        .rotated(thing.rotation)
    )
    x, y = layer.offsetx + thing.x, layer.offsety + thing.y
    center = transform.moved(x, y).point(first_width / 2, first_height / 2)
    position = x / cell_size[0], y / cell_size[1]
    cell = cell_of_prop(center, (width, height), cell_size)
    return Sprite(tile.frames, position, transform, float(thing.opacity), cell)


def _box_of(sprite: Sprite, cell_size: Point) -> Box:
    (x, y), (left, top, width, height) = sprite.position, sprite.box
    return round(x * cell_size[0] + left, 3), round(y * cell_size[1] + top, 3), width, height


def _is_plain(known: KnownObject) -> bool:
    """It is no more than a tile off the grid."""
    thing, tile, mark, has_template = known
    sizes = (0, 0), tile and tile.bank and tile.bank.tile_size
    is_changed = thing.rotation or (thing.width, thing.height) not in sizes
    return not (is_changed or has_template or mark.name or mark.type)


def _as_tiles(
    layer: MapLayer, objects: list[KnownObject], tile_sets: TileSets, cell_size: Point
) -> Iterator[TileLayer]:
    """The plain ones, as one tile layer for each offset from the grid."""
    heights: Counter[Point] = Counter()
    sheets: dict[tuple[int, Point], dict[Point, KnownObject]] = {}
    for known in filter(_is_plain, objects):
        thing, tile, _, _ = known
        assert tile and tile.bank
        width, height = tile.bank.tile_size
        left, top = top_left(tile, width, height)
        # The top left of a cell that it stands in, as a layer's tiles do.
        corner = thing.x + left, thing.y + top + height - cell_size[1]
        cell, offset = split_offset(corner, cell_size)
        heights[cell] += 1
        sheets.setdefault((heights[cell], offset), {})[cell] = known
    for (_, (x, y)), by_cell in sorted(sheets.items()):
        chunks = [Chunk(*cell, 1, 1, [known.thing.gid]) for cell, known in by_cell.items()]
        moved = replace(layer, chunks=chunks, offsetx=layer.offsetx + x, offsety=layer.offsety + y)
        shift, _ = split_offset((moved.offsetx, moved.offsety), cell_size)
        for part in tile_layers(moved, tile_sets, cell_size):
            cells = (part.rows[:, :2] - shift).tolist()
            yield replace(part, marks=tuple(by_cell[x, y].mark for x, y in cells))
