"""Node3D scenes are rooms: Godot reads their collision, and a 3D map places them."""

import pytest
from click.testing import CliRunner

from levelmill import generate, generate_storeys
from levelmill.importers.sets import examine_set
from levelmill.model.project import Project
from levelmill_bridge.cli import commands
from levelmill_bridge.rooms import with_fresh_rooms
from tests.support.building_checker import check_building
from tests.support.checker import check_level
from tests.support.godot import cases_in
from tests.support.room_scenes import node

SCRIPT = "rooms_3d.gd"
MARKER = "res://addons/levelmill/runtime/rooms/markers/marker_3d.gd"
OURS = 'script = ExtResource("marker")'
CAVE = ["##+##", "#...#", "#.#.+", "#...#", "##+##"]


def at(x, y, z):
    return f"position = Vector3({x}, {y}, {z})"


def box(name, place, size, parent="."):
    """A static body with a mesh. Each size is a resource of that name."""
    path, key = name if parent == "." else f"{parent}/{name}", "_".join(map(str, size))
    key = key.replace(".", "p")
    resources = [
        f'[sub_resource type="Box{kind}" id="{kind}{key}"]\nsize = Vector3{size}'
        for kind in ("Shape3D", "Mesh")
    ]
    return [
        *resources,
        node(name, "StaticBody3D", at(*place), parent=parent),
        node("Shape", "CollisionShape3D", f'shape = SubResource("Shape3D{key}")', parent=path),
        node("Mesh", "MeshInstance3D", f'mesh = SubResource("Mesh{key}")', parent=path),
    ]


def thin_walls(parent="."):
    """8 m square, on the floor's edge, with a doorway of 2 m to the north and to the east."""
    return [
        *box("Floor", (0, 0.9, 0), (8, 0.2, 8), parent),
        *box("South", (0, 2.5, 4), (8, 3, 0.2), parent),
        *box("West", (-4, 2.5, 0), (0.2, 3, 8), parent),
        *box("North1", (-2.5, 2.5, -4), (3, 3, 0.2), parent),
        *box("North2", (2.5, 2.5, -4), (3, 3, 0.2), parent),
        *box("East1", (4, 2.5, -2.5), (0.2, 3, 3), parent),
        *box("East2", (4, 2.5, 2.5), (0.2, 3, 3), parent),
    ]


def grid_map():
    """Cells of 2 m. Its doorways have no floor."""
    numbers = []
    for z, row in enumerate(CAVE):
        for x, letter in enumerate(row):
            for y in {"#": (0, 1, 2), ".": (0,), "+": ()}[letter]:
                numbers += [x | y << 16, z, 0]
    library = [
        'item/0/mesh = SubResource("Mesh2_2_2")',
        'item/0/shapes = [SubResource("Shape3D2_2_2"), Transform3D(1,0,0,0,1,0,0,0,1,0,0,0)]',
    ]
    doors = [(x, z) for z, row in enumerate(CAVE) for x, c in enumerate(row) if c == "+"]
    data = f'data = {{"cells": PackedInt32Array({", ".join(map(str, numbers))})}}'
    return [
        *box("", (0, 0, 0), (2, 2, 2))[:2],
        "\n".join(['[sub_resource type="MeshLibrary" id="kit"]', *library]),
        node("Grid", "GridMap", 'mesh_library = SubResource("kit")', data),
        *(
            node(f"Way{x}{z}", 'type="Marker3D" groups=["doors"]', at(2 * x + 1, 2, 2 * z + 1))
            for x, z in doors
        ),
    ]


def carved():
    def cut(name, size, *place):
        lines = "operation = 2", f"size = Vector3{size}", at(*place)
        return node(name, "CSGBox3D", *lines, parent="Shell")

    return [
        node("Shell", "CSGBox3D", "use_collision = true", "size = Vector3(12, 5, 8)"),
        cut("Inside", (11.5, 4.5, 7.5), 0, 0, 0),
        *(cut(f"Door{x + 6}", (1, 3, 2), x, -0.75, 0) for x in (-6, 6)),
        *(cut(f"DoorSide{z + 4}", (2, 3, 1), 2, -0.75, z) for z in (-4, 4)),
    ]


DOORS = [node("DoorNorth", "Marker3D", at(0, 1, -4)), node("Way", "Marker3D", OURS, at(4, 1, 0))]
ROOMS = {
    "boxes": [
        node("Folder", "Node"),
        *thin_walls("Folder"),
        *box("Blocker", (-2, 2.5, 1), (0.1, 3, 4)),
        *DOORS,
        *box("Plug", (0, 1.5, 0), (0.2, 3, 2), "Way"),
        node("PlayerStart", "Marker3D", at(0.5, 1, 0.5)),
        node("Lair", "Marker3D", OURS, 'role = "spawn_area"', "size = Vector2i(2, 2)", at(1, 1, 2)),
        node("Niche", "Marker3D", OURS, 'role = "slot"', 'type = "chest"', at(2.5, 1, -2.5)),
    ],
    "grid": grid_map(),
    "carved": carved(),
}
FAULTY = {
    "ghost": [node("Mesh", "MeshInstance3D"), *DOORS],
    "doorless": thin_walls(),
    "barred": [*thin_walls(), *box("Leaf", (0, 2.5, -4), (2, 3, 0.1)), DOORS[0]],
    "fine": ["metadata/cell_size = 0.5", *thin_walls(), *DOORS],
    "socketed": [*thin_walls(), node("Socket", "Marker3D", at(0, 1, -3.9))],
    "thick": [*grid_map()[:4], node("Socket", "Marker3D", at(5, 2, 0.5))],
}


def write_room(path, parts):
    resources = dict.fromkeys(part for part in parts if part.startswith("[sub"))
    own = [part for part in parts if not part.startswith("[")]
    header = [
        "[gd_scene format=3]",
        f'[ext_resource type="Script" path="{MARKER}" id="marker"]',
        '[ext_resource type="Script" path="res://rooms_3d/room.gd" id="room"]',
    ]
    root = node("Room", "Node3D", 'script = ExtResource("room")', *own, parent="")
    nodes = [part for part in parts if part.startswith("[node")]
    path.write_text("\n\n".join([*header, *resources, root, *nodes]) + "\n", "utf-8")


@pytest.fixture(scope="module")
def sets(game):
    (folder := game.folder / "rooms_3d").mkdir()
    script = "extends Node3D\nvar is_ready := false\nfunc _ready() -> void:\n\tis_ready = true\n"
    (folder / "room.gd").write_text(script, "utf-8")
    for name, parts in (ROOMS | FAULTY).items():
        write_room(folder / f"{name}.tscn", parts)
    listed = [f"{name}.tscn" for name in ROOMS]
    texts = {
        "good": f"rooms = {listed}\n",
        "hidden": f'rooms = {listed}\n[room.boxes]\nkind = "secret"\nleast_depth = 2\n',
        "secrets": 'layout = "dungeon"\n[[steps]]\nkind = "secrets"\n',
        "all": 'rooms = ["*.tscn"]\n[doors]\nname = "Socket"\nwidth = "auto"\n',
    }
    for name, text in texts.items():
        (folder / f"{name}.toml").write_text(text, "utf-8")
    file = Project.at(game.folder).find_file("res://rooms_3d/all.toml")
    return {room.name: room.outcome for room in with_fresh_rooms(lambda: examine_set(file)).rooms}


def picture_of(piece):
    return ["".join(".#"[not cell] for cell in row) for row in piece.walkable]


def test_the_floor_and_the_marks_are_read_from_meshes_a_grid_map_and_csg(sets):
    boxes, grid, csg = (sets[name] for name in ROOMS)
    assert picture_of(boxes) == [
        "###..###",
        *["#......#"] * 2,
        *["##......"] * 2,
        *["##.....#"] * 2,
        "########",
    ]
    assert (boxes.start, boxes.spawn_areas, boxes.turns) == ((4, 4), ((4, 5, 2, 2),), (0, 1, 2, 3))
    assert [(slot.type, slot.rect) for slot in boxes.slots] == [("chest", (6, 1, 1, 1))]
    doubled = ["".join(2 * c for c in row).replace("+", "#") for row in CAVE for _ in range(2)]
    assert [row[1:-1] for row in picture_of(grid)[1:-1]] == [row[1:-1] for row in doubled[1:-1]]
    assert [each.scene.in_3d.floor for each in (boxes, grid, csg)] == [1, 2, -2.25]
    assert [[door.width for door in each.connectors] for each in (boxes, grid, csg)] == [
        [2] * count for count in (2, 3, 4)
    ]
    for named_by_the_set in (sets["socketed"], sets["thick"]):
        assert [(door.facing, door.width) for door in named_by_the_set.connectors] == [("north", 2)]


def test_a_room_that_cant_be_used_is_told_why(sets):
    assert "no collision to read its floor from" in sets["ghost"].reason
    assert "it has no door. Put a LevelmillMarker3D" in sets["doorless"].reason
    assert "DoorNorth is blocked by Leaf/Shape" in sets["barred"].reason
    assert "0.5 m across, and the other rooms' 1 m" in sets["fine"].reason


def test_they_make_playable_levels_and_storeys_with_ladders(game, sets):
    params = {"pieces": "res://rooms_3d/good.toml"}
    check_level(generate("dungeon", 1, params, project=game.folder).to_dict())
    storeys = generate_storeys("dungeon", 1, params | {"storeys": 2}, project=game.folder)
    check_building([each.to_dict() for each in storeys])
    assert storeys[0].objects[-1].kind == "stairs.up.ladder" and not storeys[0].warnings


@pytest.mark.full
def test_a_baked_level_of_them_is_walked(game, sets):
    command = ["bake", "dungeon", "--seed=1", "--set=pieces=res://rooms_3d/good.toml"]
    command += ["--set=rooms=6", "--project", str(game.folder), "-o", "rooms.tscn"]
    baking = CliRunner().invoke(commands, command, catch_exceptions=False)
    assert baking.exit_code == 0, baking.stderr
    assert "addons" not in (game.folder / "rooms.tscn").read_text("utf-8")
    assert game.run("baked_3d.gd", "walk_to_every_room", {"scene": "rooms.tscn"}, fast=True) >= 6


@pytest.mark.parametrize("case", cases_in(SCRIPT))
def test_rooms_3d(game, sets, case):
    game.run(SCRIPT, case, fast=True)
