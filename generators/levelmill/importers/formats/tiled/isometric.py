"""Puts an isometric or staggered map's tiles and objects on the cells of a room.

Cell (x + 1, y) lies to the lower right of (x, y), and (x, y + 1) to its lower left.
"""

import math
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from levelmill.importers.drawing import Position, TileLayer, pack_tiles
from levelmill.importers.formats.pixels import exact
from levelmill.importers.formats.tiled.layers import style_of, tile_layers
from levelmill.importers.formats.tiled.objects import KnownObject
from levelmill.importers.formats.tiled.scenery import image_layer, sprite_of
from levelmill.importers.formats.tiled.schema import Chunk, Map, MapLayer
from levelmill.importers.formats.tiled.tile_sets import TileSets
from levelmill.model.art import RowOrder

ORIENTATIONS = ("isometric", "staggered")


class IsometricMap:
    def __init__(self, tiled_map: Map, tile_sets: TileSets) -> None:
        self._map, self._tile_sets = tiled_map, tile_sets
        self._cell_size = tiled_map.tilewidth, tiled_map.tileheight
        self._is_staggered = tiled_map.orientation == "staggered"
        self._shift = int(tiled_map.staggerindex == "even")

    def tile_layers(self, layer: MapLayer, index: int) -> Iterator[TileLayer]:
        """A layer's offset lifts it, and leaves its tiles in their cells."""
        flat = replace(layer, offsetx=0, offsety=0)
        parts = tile_layers(flat, self._tile_sets, self._cell_size)
        order = RowOrder(index) if len(parts) > 1 else None
        for part in parts:
            rows, style = part.rows, part.style
            if self._is_staggered:
                rows[:, :2] = self._unstaggered(rows[:, 0], rows[:, 1])
            if style:
                offset = style.offset[0] + layer.offsetx, style.offset[1] + layer.offsety
                style = replace(style, isometric=True, by_rows=True, offset=exact(offset))
            yield replace(part, tiles=pack_tiles(rows), style=style, order=order)

    def image_layer(self, layer: MapLayer, image: str) -> TileLayer:
        """Its offset is from the top left of the box around the map."""
        width, height = self._cell_size
        columns, rows = self._map.width, self._map.height
        if not self._is_staggered:
            size = (columns + rows) / 2, (columns + rows) / 2
        elif self._map.staggeraxis == "x":
            size = (columns + 1) / 2, rows + 0.5
        else:
            size = columns + 0.5, (rows + 1) / 2
        flat = image_layer(layer, image, (0, 0, size[0] * width, size[1] * height), self._cell_size)
        top_corner = (1 + self._shift) / 2 if self._is_staggered else rows / 2
        sprites = []
        for sprite in flat.sprites:
            across, down = sprite.position[0] - top_corner, sprite.position[1]
            sprites.append(replace(sprite, position=(down + across, down - across)))
        style = replace(style_of(layer, self._cell_size), isometric=True)
        return replace(flat, style=style, sprites=tuple(sprites))

    def placed(self, known: KnownObject) -> KnownObject:
        """With its mark on the room's cells. A tile object is the spot that it stands on."""
        thing, tile, mark, _ = known
        if tile:
            # Its foot is the lowest corner of a cell, so half a cell higher is that cell's middle.
            x, y = self._foot_of(known)
            corners = (x - 1, y - 1), (x, y)
            return known._replace(mark=replace(mark, shape="rectangle", points=corners))
        points, shape = mark.points, mark.shape
        if self._is_staggered and shape == "rectangle" and not thing.rotation:
            (left, top), (right, bottom) = points
            points, shape = ((left, top), (right, top), (right, bottom), (left, bottom)), "polygon"
        width, height = self._cell_size
        cells = tuple(self._to_cells(x * width, y * height) for x, y in points)
        return known._replace(mark=replace(mark, shape=shape, points=cells))

    def object_layers(self, layer: MapLayer, objects: list[KnownObject]) -> Iterator[TileLayer]:
        """Sprites draw them all. One that has a collision shape makes its cell solid."""
        sprites, marks, chunks = [], [], []
        if layer.draworder == "topdown":
            objects = sorted(objects, key=lambda each: sum(self._foot_of(each)))
        for known in objects:
            thing, tile, mark, has_template = known
            if not (tile and tile.bank and thing.visible):
                continue
            sprite = sprite_of(known, tile, tile.bank.tile_size, layer, self._cell_size)
            is_centred = tile.tile_set.objectalignment == "unspecified" and not self._is_staggered
            left = (thing.width or tile.bank.tile_size[0]) / 2 * is_centred
            transform = sprite.transform.moved(layer.offsetx - left, layer.offsety)
            x, y = self._foot_of(known, of_picture=True)
            cell = math.floor(mark.points[0][0] + 0.5), math.floor(mark.points[0][1] + 0.5)
            sprites.append(replace(sprite, position=(x, y), transform=transform, cell=cell))
            marks.append(mark)
            chunks += [] if has_template else [Chunk(*cell, 1, 1, [thing.gid])]
        standing = replace(layer, chunks=chunks, offsetx=0, offsety=0, visible=False)
        yield from tile_layers(standing, self._tile_sets, self._cell_size) if chunks else ()
        if sprites and layer.visible:
            style = replace(style_of(layer, self._cell_size), isometric=True)
            yield TileLayer(layer.name, style, b"", sprites=tuple(sprites), marks=tuple(marks))

    def _foot_of(self, known: KnownObject, of_picture: bool = False) -> Position:
        """On a staggered map, a picture is placed by its bottom left corner."""
        is_by_corner = self._is_staggered and not of_picture
        return self._to_cells(known.thing.x + known.thing.width / 2 * is_by_corner, known.thing.y)

    def _to_cells(self, x: float, y: float) -> Position:
        """An isometric map measures along the cells' sides, and a staggered one on the screen."""
        width, height = self._cell_size
        if not self._is_staggered:
            return round(x / height, 4), round(y / height, 4)
        across, down = x / width - (1 + self._shift) / 2, y / height
        return round(down + across, 4), round(down - across, 4)

    def _unstaggered(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        if self._map.staggeraxis == "x":
            across, down = x, 2 * y + (x + self._shift) % 2
        else:
            across, down = 2 * x + (y + self._shift) % 2, y
        across = across - self._shift
        return np.column_stack([(down + across) // 2, (down - across) // 2])
