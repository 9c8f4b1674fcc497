"""Reads a Tiled map, in XML or JSON, as one room."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from levelmill.importers.drawing import Drawing, Mark, TileLayer
from levelmill.importers.formats.opener import Opener, errors_naming
from levelmill.importers.formats.tiled.cells import check_sizes, placed_gids
from levelmill.importers.formats.tiled.classes import Classes
from levelmill.importers.formats.tiled.colors import alpha_of, multiplied
from levelmill.importers.formats.tiled.isometric import ORIENTATIONS, IsometricMap
from levelmill.importers.formats.tiled.layers import BLEND_MODES, tile_layers
from levelmill.importers.formats.tiled.objects import ObjectReader
from levelmill.importers.formats.tiled.scenery import image_layer, object_layers
from levelmill.importers.formats.tiled.schema import Map, MapLayer
from levelmill.importers.formats.tiled.syntax import parse
from levelmill.importers.formats.tiled.tile_sets import TileSets
from levelmill.model import limits
from levelmill.model.affine import Box
from levelmill.model.art import RowOrder
from levelmill.model.errors import ContentError, shorten
from levelmill.model.files import ContentFile
from levelmill.model.geometry import Rect


def read_map(file: ContentFile, opener: Opener) -> list[Drawing]:
    with errors_naming(file, "a Tiled map"):
        tiled_map = parse(opener.text(file), Map)
        layers = list(_ungrouped(MapLayer(layers=tiled_map.layers), 0))
        _check(tiled_map, layers)
        warnings = [
            f"Layer '{each.name}' is drawn without its blend mode '{shorten(each.mode)}'. "
            "Godot has add and multiply."
            for each in layers
            if each.mode not in BLEND_MODES
        ]
        classes, class_name = Classes(file, opener), tiled_map.class_name
        tile_sets = TileSets(file, tiled_map.tilesets, opener, classes, warnings)
        painted, marks = _contents(file, tiled_map, layers, tile_sets)
        is_ragged = tiled_map.infinite or tiled_map.orientation == "staggered"
        drawing = Drawing(
            name=file.path.stem,
            origin=file.name,
            layers=tuple(painted),
            marks=tuple(marks),
            properties=({"class": class_name} if class_name else {})
            | classes.members(class_name, "map")
            | tiled_map.values,
            bounds=None if is_ragged else Rect(0, 0, tiled_map.width, tiled_map.height),
            cell_size=(tiled_map.tilewidth, tiled_map.tileheight),
            warnings=tuple(f"{file.name}: {each}" for each in dict.fromkeys(warnings)),
        )
    return [drawing]


def _contents(
    file: ContentFile, tiled_map: Map, layers: list[MapLayer], tile_sets: TileSets
) -> tuple[list[TileLayer], list[Mark]]:
    cell_size = tiled_map.tilewidth, tiled_map.tileheight
    reader = ObjectReader(file, tile_sets, cell_size)
    directions = "left" not in tiled_map.renderorder, "up" not in tiled_map.renderorder
    diamonds = IsometricMap(tiled_map, tile_sets) if tiled_map.orientation in ORIENTATIONS else None
    painted, marks = [], []
    for index, layer in enumerate(layers):
        objects = [reader.read(each, layer) for each in layer.objects]
        image = tile_sets.picture(file, layer.image) if layer.image and layer.visible else None
        if diamonds:
            objects = list(map(diamonds.placed, objects))
            marks += [each.mark for each in objects]
            painted += [
                *diamonds.tile_layers(layer, index),
                *diamonds.object_layers(layer, objects),
            ]
            painted += [diamonds.image_layer(layer, image)] if image else []
            continue
        marks += [each.mark for each in objects]
        painted += tile_layers(layer, tile_sets, cell_size, RowOrder(index, *directions))
        painted += object_layers(layer, objects, tile_sets, cell_size)
        if image:
            painted.append(image_layer(layer, image, _bounds(tiled_map, layers), cell_size))
    return painted, marks


def _bounds(tiled_map: Map, layers: list[MapLayer]) -> Box:
    """In pixels. An infinite map's are those of its tiles."""
    left, top, right, bottom = 0, 0, tiled_map.width, tiled_map.height
    if tiled_map.infinite and len(placed := np.concatenate(list(map(placed_gids, layers)))):
        left, top, _ = placed.min(axis=0).tolist()
        right, bottom, _ = (placed.max(axis=0) + 1).tolist()
    width, height = tiled_map.tilewidth, tiled_map.tileheight
    return left * width, top * height, (right - left) * width, (bottom - top) * height


def _check(tiled_map: Map, layers: list[MapLayer]) -> None:
    if tiled_map.orientation not in ("orthogonal", *ORIENTATIONS):
        raise ContentError(
            f"This map is {shorten(tiled_map.orientation)}, and not orthogonal or isometric."
        )
    if not tiled_map.infinite:
        limits.SIDE.check(max(tiled_map.width, tiled_map.height), "The map")
    check_sizes(layers)
    limits.OBJECTS.check(sum(len(layer.objects) for layer in layers), "The map")


def _ungrouped(group: MapLayer, depth: int) -> Iterator[MapLayer]:
    """A group's offset, opacity, tint and visibility apply to all that it holds."""
    limits.NESTING.check(depth, "It")
    for own in group.layers:
        layer = replace(
            own,
            visible=group.visible and own.visible,
            opacity=group.opacity * own.opacity * alpha_of(own.tintcolor),
            tintcolor=multiplied(group.tintcolor, own.tintcolor),
            offsetx=group.offsetx + own.offsetx,
            offsety=group.offsety + own.offsety,
        )
        yield from _ungrouped(layer, depth + 1) if layer.type == "group" else [layer]
