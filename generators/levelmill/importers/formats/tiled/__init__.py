"""Reads a Tiled map, in XML or JSON, as one room."""

from collections.abc import Iterator

from msgspec.structs import replace

from levelmill.importers.drawing import Drawing
from levelmill.importers.formats.opener import Opener, errors_naming
from levelmill.importers.formats.tiled.cells import check_sizes
from levelmill.importers.formats.tiled.layers import tile_layers
from levelmill.importers.formats.tiled.objects import ObjectReader, scenery_layers
from levelmill.importers.formats.tiled.schema import Map, MapLayer
from levelmill.importers.formats.tiled.syntax import parse
from levelmill.importers.formats.tiled.tile_sets import TileSets
from levelmill.model import limits
from levelmill.model.errors import ContentError, shorten
from levelmill.model.files import ContentFile
from levelmill.model.geometry import Rect


def read_map(file: ContentFile, opener: Opener) -> list[Drawing]:
    with errors_naming(file, "a Tiled map"):
        tiled_map = parse(opener.text(file), Map)
        layers = list(_ungrouped(MapLayer(layers=tiled_map.layers), 0))
        _check(tiled_map, layers)
        warnings = [f"Image layer '{each.name}' is not drawn." for each in layers if each.image]
        cell_size = tiled_map.tilewidth, tiled_map.tileheight
        tile_sets = TileSets(file, tiled_map.tilesets, opener, warnings)
        objects = ObjectReader(file, opener, tile_sets, cell_size)
        painted = [
            each
            for layer in layers
            for each in (layer, *scenery_layers(layer, tile_sets, cell_size, warnings))
        ]
        drawing = Drawing(
            name=file.path.stem,
            origin=file.name,
            layers=tuple(
                part for each in painted for part in tile_layers(each, tile_sets, cell_size)
            ),
            marks=tuple(objects.mark(thing, each) for each in layers for thing in each.objects),
            properties=({"class": tiled_map.class_name} if tiled_map.class_name else {})
            | tiled_map.values,
            bounds=None if tiled_map.infinite else Rect(0, 0, tiled_map.width, tiled_map.height),
            warnings=tuple(f"{file.name}: {each}" for each in dict.fromkeys(warnings)),
        )
    return [drawing]


def _check(tiled_map: Map, layers: list[MapLayer]) -> None:
    if tiled_map.orientation != "orthogonal":
        raise ContentError(
            f"This map is {shorten(tiled_map.orientation)}, and rooms must be orthogonal."
        )
    if not tiled_map.infinite:
        limits.SIDE.check(max(tiled_map.width, tiled_map.height), "The map")
    check_sizes(layers)
    limits.OBJECTS.check(sum(len(layer.objects) for layer in layers), "The map")


def _ungrouped(group: MapLayer, depth: int) -> Iterator[MapLayer]:
    """A group's offset, opacity and visibility apply to all that it holds."""
    limits.NESTING.check(depth, "It")
    for own in group.layers:
        layer = replace(
            own,
            visible=group.visible and own.visible,
            opacity=group.opacity * own.opacity,
            offsetx=group.offsetx + own.offsetx,
            offsety=group.offsety + own.offsety,
        )
        yield from _ungrouped(layer, depth + 1) if layer.type == "group" else [layer]
