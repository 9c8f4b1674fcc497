"""One room, drawn in each of the ways that authors draw theirs in Godot."""

from tests.support.room_scenes import (
    FLOOR,
    RUG,
    WALL,
    layer,
    node,
    tile_data,
    tiles_of,
    write_room,
    write_scene,
)

# Each is one shut room of 7x5 cells with a crate at (1, 1), and the rules that read it.
CONVENTIONS = {
    "scene_tiles": 'doors.layer = "Gates"',
    "bodies": 'doors = "Door*"',
    "empty_sibling": 'doors.layer = "Doors"',
    "old_layers": 'doors.layer = "Doors"',
    "tiled_doors": 'doors = "Door*"',
    "scaled_doors": 'doors = "Door*"',
    "diamond": 'doors = "Door*"',
    "stacked": 'doors = "Door*"',
}
SHUT = ("#######", "##....#", "#.....#", "#.....#", "#######")
DOOR_CELLS = ((3, 0), (6, 2), (3, 4), (0, 2))
SCENE_TILES = """[gd_resource type="TileSet" format=3]
[ext_resource type="PackedScene" path="res://{folder}/gate.tscn" id="1"]
[ext_resource type="PackedScene" path="res://{folder}/crate.tscn" id="2"]
[sub_resource type="TileSetScenesCollectionSource" id="scenes"]
scenes/1/scene = ExtResource("1")
scenes/2/scene = ExtResource("2")
[resource]
tile_size = Vector2i(8, 8)
sources/0 = SubResource("scenes")
"""


def body(name, x, y, width, height, *lines, parent="."):
    """In cells."""
    corners = (x, y, x + width, y, x + width, y + height, x, y + height)
    points = f"polygon = PackedVector2Array({', '.join(str(each * 8) for each in corners)})"
    path = name if parent == "." else f"{parent}/{name}" if parent else "."
    shape = node("Shape", "CollisionPolygon2D", points, parent=path)
    return node(name, "StaticBody2D", *lines, parent=parent) + "\n\n" + shape


def door_nodes(kind="Marker2D", middle=lambda x, y: (x * 8 + 4, y * 8 + 4)):
    places = (f"position = Vector2{middle(*cell)}" for cell in DOOR_CELLS)
    return node("Doors"), *(
        node(f"Door{n}", kind, at, parent="Doors") for n, at in enumerate(places)
    )


def old_tile_map(name, tiles, *lines):
    numbers = [n for (x, y), tile in tiles.items() for n in (y << 16 | x, tile[0] << 16, tile[1])]
    data = f"layer_0/tile_data = PackedInt32Array({', '.join(map(str, numbers))})"
    return node(name, "TileMap", 'tile_set = ExtResource("tiles")', "format = 2", data, *lines)


def write_conventions(folder):
    """`folder` holds the files of `write_tiles`."""
    top, shut = node("Room", parent=""), tiles_of(SHUT)
    (folder / "barrel.gd").write_text("extends StaticBody2D\n", "utf-8")
    (folder / "scenes.tres").write_text(SCENE_TILES.format(folder=folder.name), "utf-8")
    write_scene(folder / "gate.tscn", node("Gate", parent=""), body("Bars", -0.5, -0.5, 1, 1))
    write_scene(folder / "crate.tscn", body("Crate", -0.5, -0.5, 1, 1, parent=""))
    layers = [
        node(name, "TileMapLayer", tile_data(tiles), 'tile_set = ExtResource("scenes")')
        for name, tiles in (
            ("Gates", dict.fromkeys(DOOR_CELLS, (0, 0, 1))),
            ("Things", {(1, 1): (0, 0, 2)}),
        )
    ]
    write_room(
        folder / "scene_tiles.tscn", *layers, tiles=shut | {(1, 1): FLOOR}, scenes="scenes.tres"
    )
    sides = (0, 0, 7, 1), (0, 4, 7, 1), (0, 0, 1, 5), (6, 0, 1, 5)
    write_room(
        folder / "bodies.tscn",
        *(body(f"Side{number}", *side) for number, side in enumerate(sides)),
        body("Crate", 1.2, 1.2, 0.6, 0.6),
        body("Barrel", 4, 2, 1, 1, 'script = ExtResource("barrel")'),
        *door_nodes('instance=ExtResource("gate")'),
        tiles={(x, y): FLOOR for x in range(1, 6) for y in range(1, 4)},
        barrel="barrel.gd",
        gate="gate.tscn",
    )
    empty = old_tile_map("Props", {})
    write_scene(
        folder / "empty_sibling.tscn", top, old_tile_map("Ground", shut), empty, *door_nodes()
    )
    marks = old_tile_map("Doors", dict.fromkeys(DOOR_CELLS, RUG))
    write_scene(folder / "old_layers.tscn", top, old_tile_map("Ground", shut), marks)
    write_scene(
        folder / "plug.tscn",
        node("Plug", parent=""),
        layer("Art", {(0, 0): RUG}, "position = Vector2(-4, -4)"),
    )
    write_room(
        folder / "tiled_doors.tscn",
        *door_nodes('instance=ExtResource("plug")'),
        tiles=shut,
        plug="plug.tscn",
    )
    halves = {(x, y): WALL for x in (0, 1) for y in (0, 1)}
    small = (
        layer(
            f"Door{x}{y}",
            halves,
            "scale = Vector2(0.5, 0.5)",
            f"position = Vector2({x * 8}, {y * 8})",
        )
        for x, y in DOOR_CELLS
    )
    write_room(folder / "scaled_doors.tscn", *small, tiles=shut)
    square = (folder / "tiles.tres").read_text("utf-8")
    square = square.replace("-4, 0, 4, 0, 4, 4, -4, 4", "-4, 0, 0, -2, 4, 0, 0, 2")
    stacked = {((x - y) // 2, x + y): tile for (x, y), tile in shut.items()}
    for name, layout, tiles in (("diamond", 5, shut), ("stacked", 0, stacked)):
        shape = f"tile_shape = 1\ntile_layout = {layout}\ntile_size = Vector2i(8, 4)"
        (folder / f"{name}.tres").write_text(
            square.replace("tile_size = Vector2i(8, 8)", shape), "utf-8"
        )
        marks = door_nodes(middle=lambda x, y: ((x - y) * 4 + 4, (x + y) * 2 + 2))
        write_scene(
            folder / f"{name}.tscn", top, layer("Tiles", tiles), *marks, tiles=f"{name}.tres"
        )
