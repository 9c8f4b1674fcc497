"""Reads Tiled's objects, with what they inherit, and makes a mark of each."""

import math
from typing import Any, NamedTuple

from levelmill.importers.drawing import Mark, MarkShape, Position
from levelmill.importers.formats.opener import errors_naming
from levelmill.importers.formats.tiled.schema import MapLayer, MapObject, Template
from levelmill.importers.formats.tiled.syntax import parse, typed
from levelmill.importers.formats.tiled.tile_sets import KnownTile, TileSets
from levelmill.model.files import ContentFile
from levelmill.model.geometry import Point
from levelmill.model.project import file_beside


class KnownObject(NamedTuple):
    thing: MapObject
    tile: KnownTile | None
    mark: Mark
    has_template: bool


class ObjectReader:
    def __init__(self, file: ContentFile, tile_sets: TileSets, cell_size: Point) -> None:
        self._file, self._tile_sets, self._cell_size = file, tile_sets, cell_size
        self._templates: dict[str, tuple[dict[str, Any], TileSets]] = {}

    def read(self, record: dict[str, Any], layer: MapLayer) -> KnownObject:
        """An object inherits from its template, that from its tile, and that from the class."""
        inherited, tile_sets = self._template(typed(record.get("template", ""), str))
        thing = typed(inherited | record, MapObject)
        tile = None
        if thing.gid:
            tile = (self._tile_sets if "gid" in record else tile_sets).find(thing.gid)
        template = typed(inherited, MapObject)
        # JSON has an empty class even for an object that takes its template's.
        names = thing.type, thing.class_name, template.type, template.class_name
        class_name = next(filter(None, names), tile.class_name if tile else "")
        defaults = tile_sets.classes.members(class_name, "object")
        from_tile = tile.details.values if tile else {}
        shape, points = shape_of(thing, tile)
        mark = Mark(
            name=thing.name,
            type=class_name,
            shape=shape,
            points=tuple(self._in_cells(point, thing, layer) for point in points),
            parent=layer.name,
            properties=defaults | from_tile | template.values | thing.values,
            origin=f"'{thing.name}' (object {thing.id})" if thing.name else f"object {thing.id}",
        )
        return KnownObject(thing, tile, mark, "template" in record)

    def _template(self, name: str) -> tuple[dict[str, Any], TileSets]:
        if name and name not in self._templates:
            file, own = file_beside(self._file, name), self._tile_sets
            with errors_naming(file, "a Tiled template"):
                template = parse(own.opener.text(file), Template)
                entries = [template.tileset] if template.tileset else []
                tile_sets = TileSets(file, entries, own.opener, own.classes, own.warnings)
                self._templates[name] = template.object, tile_sets
        return self._templates.get(name, ({}, self._tile_sets))

    def _in_cells(self, point: Position, thing: MapObject, layer: MapLayer) -> Position:
        x, y = in_pixels(point, thing, (layer.offsetx, layer.offsety))
        # Rounded, so that the last digit of a sine decides nothing.
        return round(x / self._cell_size[0], 4), round(y / self._cell_size[1], 4)


def in_pixels(point: Position, thing: MapObject, origin: Position) -> Position:
    """Where a point of the object's shape lies, in pixels."""
    angle = math.radians(thing.rotation)
    cos, sin = math.cos(angle), math.sin(angle)
    x = origin[0] + thing.x + point[0] * cos - point[1] * sin
    return x, origin[1] + thing.y + point[0] * sin + point[1] * cos


def shape_of(thing: MapObject, tile: KnownTile | None) -> tuple[MarkShape, list[Position]]:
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
    right, bottom = left + width, top + height
    if thing.rotation % 90:
        return "polygon", [(left, top), (right, top), (right, bottom), (left, bottom)]
    return "rectangle", [(left, top), (right, bottom)]


def top_left(tile: KnownTile, width: float, height: float) -> Position:
    """From a tile object's position: its bottom left, unless its tile set says otherwise."""
    anchor = tile.tile_set.objectalignment.replace("unspecified", "bottomleft")
    left = 0 if "left" in anchor else -width if "right" in anchor else -width / 2
    top = 0 if "top" in anchor else -height if "bottom" in anchor else -height / 2
    return left, top
