"""Every terrain, as one atlas each and as the text of the Godot TileSet that uses them."""

from collections.abc import Iterator, Sequence
from functools import cache

from . import caves, country, edges, floors, ground, house_walls, outdoor_walls
from .canvas import Canvas, grid
from .folders import SKIN, SKIN_ART
from .shapes import SIDES, Side
from .terrain import Terrain, Tile
from .town import fronts, land, roofs

ATLAS_COLUMNS = 8
# Godot's TileSet.TerrainMode for terrain sets 0 and 1: corners and sides, then sides only.
MODES = (0, 2)
WHOLE_CELL = (-8, -8, 8, -8, 8, 8, -8, 8)
FOLDER = f"{SKIN_ART}/tiles"
INDEX_PATH = f"{SKIN}/tile_set.tres"


@cache
def terrains() -> list[Terrain]:
    first = (house_walls, outdoor_walls, floors, ground, edges, land, fronts, roofs)
    later = (caves, country)  # stored scenes hold source ids, so new ones come last
    return [terrain for module in (*first, *later) for terrain in module.terrains()]


def sheets() -> dict[str, Canvas]:
    return atlases(terrains(), FOLDER)


def index_text() -> str:
    return resource_text(terrains(), FOLDER)


def atlases(listed: Sequence[Terrain], folder: str) -> dict[str, Canvas]:
    return {f"{folder}/{_slug(terrain)}.png": _atlas(terrain) for terrain in listed}


def resource_text(listed: Sequence[Terrain], folder: str) -> str:
    lines = ['[gd_resource type="TileSet" format=3]', ""]
    for terrain in listed:
        path = f"res://{folder}/{_slug(terrain)}.png"
        lines.append(f'[ext_resource type="Texture2D" path="{path}" id="{_slug(terrain)}"]')
    for terrain in listed:
        lines += ["", *_source(terrain, listed)]
    lines += ["", "[resource]", "physics_layer_0/collision_layer = 1", *_terrain_sets(listed)]
    for index, terrain in enumerate(listed):
        lines.append(f'sources/{index} = SubResource("{_slug(terrain)}")')
    return "\n".join(lines) + "\n"


def _slug(terrain: Terrain) -> str:
    return terrain.name.replace(".", "_")


def _atlas(terrain: Terrain) -> Canvas:
    pictures = [tile.picture for tile in terrain.tiles]
    return grid(
        [pictures[at : at + ATLAS_COLUMNS] for at in range(0, len(pictures), ATLAS_COLUMNS)]
    )


def _members(terrain_set: int, listed: Sequence[Terrain]) -> list[Terrain]:
    return [terrain for terrain in listed if terrain.sides_only == terrain_set]


def _source(terrain: Terrain, listed: Sequence[Terrain]) -> Iterator[str]:
    first = terrain.tiles[0].picture
    yield f'[sub_resource type="TileSetAtlasSource" id="{_slug(terrain)}"]'
    yield f'resource_name = "{terrain.name}"'
    yield f'texture = ExtResource("{_slug(terrain)}")'
    yield f"texture_region_size = Vector2i({first.width}, {first.height})"
    for index, tile in enumerate(terrain.tiles):
        row, column = divmod(index, ATLAS_COLUMNS)
        yield f"{column}:{row}/0 = 0"
        yield from (f"{column}:{row}/0/{line}" for line in _tile_data(terrain, tile, listed))


def _tile_data(terrain: Terrain, tile: Tile, listed: Sequence[Terrain]) -> Iterator[str]:
    names = [member.name for member in _members(terrain.sides_only, listed)]
    yield f"terrain_set = {int(terrain.sides_only)}"
    yield f"terrain = {names.index(terrain.name)}"
    if tile.weight != 1:
        yield f"probability = {tile.weight:g}"
    if polygon := WHOLE_CELL if terrain.solid else terrain.polygon:
        yield f"physics_layer_0/polygon_0/points = PackedVector2Array{polygon}"
    if terrain.one_way:
        yield "physics_layer_0/polygon_0/one_way = true"
    for side in SIDES if terrain.sides_only else Side:
        neighbour = terrain.name if side in tile.pattern else terrain.background
        if neighbour is not None:
            yield f"terrains_peering_bit/{side.name.lower()} = {names.index(neighbour)}"


def _terrain_sets(listed: Sequence[Terrain]) -> Iterator[str]:
    for terrain_set, mode in enumerate(MODES):
        yield f"terrain_set_{terrain_set}/mode = {mode}"
        for index, terrain in enumerate(_members(terrain_set, listed)):
            prefix = f"terrain_set_{terrain_set}/terrain_{index}"
            yield f'{prefix}/name = "{terrain.name}"'
            yield f"{prefix}/color = {_editor_colour(terrain)}"


def _editor_colour(terrain: Terrain) -> str:
    """The opposite of the terrain's own colour, so that its bits show in the TileSet editor."""
    picture = terrain.tiles[0].picture
    red, green, blue, _ = 1 - picture.pixels[picture.solid].mean(axis=0) / 255
    return f"Color({red:.2f}, {green:.2f}, {blue:.2f}, 1)"
