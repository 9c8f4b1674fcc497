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
    "fine_walls": 'doors = "Door*"',
    "picture_and_props": 'doors = "Door*"',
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


def color(name, x, y, width, height, rgb):
    edges = zip(("left", "top", "right", "bottom"), (x, y, x + width, y + height), strict=True)
    offsets = (f"offset_{edge} = {cell * 8}.0" for edge, cell in edges)
    return node(name, "ColorRect", *offsets, f"color = Color({rgb}, 1)")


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
    walls = [cell for cell, tile in shut.items() if tile == WALL]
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
    fine = {(2 * x + 1, y): WALL for x, y in walls}
    write_room(
        folder / "fine_walls.tscn",
        layer("Stones", fine, "scale = Vector2(0.5, 1)"),
        *door_nodes(),
        tiles=dict.fromkeys(shut, FLOOR),
    )
    write_scene(
        folder / "picture_and_props.tscn",
        top,
        color("Back", 0, 0, 7, 5, "0, 1, 0"),
        *(body(f"Side{number}", *side) for number, side in enumerate(sides)),
        layer("Rocks", {(1, 1): WALL}),
        *door_nodes(),
    )
    write_untiled_rooms(folder)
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


def write_untiled_rooms(folder):
    """Red walls around a green floor of 9x7 cells, whose only gap is in the north."""
    walls = (0, 0, 4, 1), (5, 0, 4, 1), (0, 6, 9, 1), (0, 0, 1, 7), (8, 0, 1, 7)
    script = 'script = ExtResource("barrel")'
    bodies = [body(f"Wall{n}", *wall, script) for n, wall in enumerate(walls)]
    bodies += [body("Barrel", 6, 4, 1, 1, script), body("Gate", 2, 4, 1, 1, script)]
    bodies += [body("Lift", 2, 2, 1, 1).replace("StaticBody2D", "AnimatableBody2D")]
    pictures = [color(f"WallArt{n}", *wall, "1, 0, 0") for n, wall in enumerate(walls)]
    cells = (4, 0), (8, 3), (4, 6), (0, 3)
    marks = [
        node(f"Way{n}", "Marker2D", f"position = Vector2({x * 8 + 3}, {y * 8 + 5})")
        for n, (x, y) in enumerate(cells)
    ]
    top, floor = node("Room", parent=""), color("Floor", 0, 0, 9, 7, "0, 1, 0")
    write_scene(folder / "untiled.tscn", top, floor, *pictures, *bodies, *marks, barrel="barrel.gd")
    write_scene(folder / "unseen.tscn", top, *bodies, *marks, barrel="barrel.gd")
    write_scene(folder / "scripted.tscn", top, node("Floor", "TileMapLayer"), *marks)
    for name in ("untiled", "unseen"):
        rules = f'rooms = "{name}.tscn"\nwalls = "abut"\ncell_size = 8\ndoors = "Way*"'
        (folder / f"{name}.toml").write_text(rules, "utf-8")
