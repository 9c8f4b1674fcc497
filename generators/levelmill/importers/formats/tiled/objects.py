"""Turns Tiled's objects into marks, or into scenery tiles."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from levelmill.importers.drawing import Mark, MarkShape, Position
from levelmill.importers.formats.opener import Opener, errors_naming
from levelmill.importers.formats.pixels import split_offset
from levelmill.importers.formats.tiled.schema import Chunk, MapLayer, MapObject, Template
from levelmill.importers.formats.tiled.syntax import parse, typed
from levelmill.importers.formats.tiled.tile_sets import KnownTile, TileSets
from levelmill.model.files import ContentFile
from levelmill.model.geometry import Point
from levelmill.model.project import file_beside


class ObjectReader:
    def __init__(
        self, file: ContentFile, opener: Opener, tile_sets: TileSets, cell_size: Point
    ) -> None:
        self._file, self._opener = file, opener
        self._tile_sets, self._cell_size = tile_sets, cell_size
        self._templates: dict[str, tuple[dict[str, Any], TileSets]] = {}

    def mark(self, record: dict[str, Any], layer: MapLayer) -> Mark:
        """An object inherits from its template, and that from its tile."""
        inherited, tile_sets = self._template(typed(record.get("template", ""), str))
        thing = typed(inherited | record, MapObject)
        tile = None
        if thing.gid:
            tile = (self._tile_sets if "gid" in record else tile_sets).find(thing.gid)
        from_tile = tile.details.values if tile else {}
        tile_class = (tile.details.type or tile.details.class_name) if tile else ""
        shape, points = _shape(thing, tile)
        return Mark(
            name=thing.name,
            type=thing.type or thing.class_name or tile_class,
            shape=shape,
            points=tuple(self._in_cells(point, thing, layer) for point in points),
            parent=layer.name,
            properties=from_tile | typed(inherited, MapObject).values | thing.values,
            origin=f"'{thing.name}' (object {thing.id})" if thing.name else f"object {thing.id}",
        )

    def _template(self, name: str) -> tuple[dict[str, Any], TileSets]:
        if name and name not in self._templates:
            file = file_beside(self._file, name)
            with errors_naming(file, "a Tiled template"):
                template = parse(self._opener.text(file), Template)
                entries = [template.tileset] if template.tileset else []
                self._templates[name] = template.object, TileSets(file, entries, self._opener, [])
        return self._templates.get(name, ({}, self._tile_sets))

    def _in_cells(self, point: Position, thing: MapObject, layer: MapLayer) -> Position:
        angle = math.radians(thing.rotation)
        cos, sin = math.cos(angle), math.sin(angle)
        x = layer.offsetx + thing.x + point[0] * cos - point[1] * sin
        y = layer.offsety + thing.y + point[0] * sin + point[1] * cos
        # Rounded, so that the last digit of a sine decides nothing.
        return round(x / self._cell_size[0], 4), round(y / self._cell_size[1], 4)


def _shape(thing: MapObject, tile: KnownTile | None) -> tuple[MarkShape, list[Position]]:
    """In pixels from the object's own position, which it turns about."""
    if thing.polygon or thing.polyline:
        points = [(each.x, each.y) for each in thing.polygon or thing.polyline]
        return "polygon" if thing.polygon else "line", points
    width, height, left, top = thing.width, thing.height, 0.0, 0.0
    if tile:
        width, height = width or tile.tile_set.tilewidth, height or tile.tile_set.tileheight
        left, top = top_left(tile, width, height)
    if not (width or height):
        return "point", [(0, 0)]
    return "rectangle", [(left, top), (left + width, top + height)]


def top_left(tile: KnownTile, width: float, height: float) -> Position:
    """From a tile object's position: its bottom left, unless its tile set says otherwise."""
    anchor = tile.tile_set.objectalignment.replace("unspecified", "bottomleft")
    left = 0 if "left" in anchor else -width if "right" in anchor else -width / 2
    top = 0 if "top" in anchor else -height if "bottom" in anchor else -height / 2
    return left, top


def scenery_layers(
    layer: MapLayer, tile_sets: TileSets, cell_size: Point, warnings: list[str]
) -> Iterator[MapLayer]:
    """Tile objects with no name and no class, as one tile layer for each offset from the grid."""
    heights: Counter[Point] = Counter()
    sheets: dict[tuple[int, Point], list[Chunk]] = {}
    for thing in (typed(each, MapObject) for each in layer.objects if "template" not in each):
        if not (thing.gid and thing.visible) or thing.name or thing.type or thing.class_name:
            continue
        tile = tile_sets.find(thing.gid)
        if tile.bank is None or tile.details.type or tile.details.class_name:
            continue
        width, height = tile.bank.tile_size
        if thing.rotation or (thing.width, thing.height) not in ((width, height), (0, 0)):
            warnings.append(f"Turned or resized tile objects of '{layer.name}' are not drawn.")
            continue
        left, top = top_left(tile, width, height)
        # The top left of a cell that it stands in, as a layer's tiles do.
        corner = thing.x + left, thing.y + top + height - cell_size[1]
        cell, offset = split_offset(corner, cell_size)
        heights[cell] += 1
        sheets.setdefault((heights[cell], offset), []).append(Chunk(*cell, 1, 1, [thing.gid]))
    for (_, (x, y)), chunks in sorted(sheets.items()):
        yield replace(layer, chunks=chunks, offsetx=layer.offsetx + x, offsety=layer.offsety + y)
