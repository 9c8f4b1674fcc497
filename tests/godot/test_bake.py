import shutil

import pytest
from click.testing import CliRunner

import levelmill
from levelmill_bridge.cli import commands
from levelmill_bridge.godot.bake.fitting import lacking_params
from levelmill_bridge.godot.bake.scene_file import is_baked, is_edited
from tests.support.godot import ROOT, SCRIPTS, GodotProject
from tests.support.room_scenes import (
    ROOM,
    layer,
    node,
    tiles_of,
    write_room,
    write_scene,
    write_tiles,
)

SKIN = ROOT / "godot_project" / "addons" / "levelmill" / "runtime" / "default_skin"
SMALL = {"width": 20, "height": 14}
NEW, STATION = "new.tscn", "res://station.tscn"
GAPS = 'rooms = ["room.tscn"]\n[doors]\ngaps = true\n'
THREE_ROOMS = {"pieces": "res://rooms/set.toml", "rooms": 3}
SMALL_TILES = """[gd_resource type="TileSet" format=3]
[sub_resource type="PlaceholderTexture2D" id="picture"]
size = Vector2(48, 16)
[sub_resource type="NavigationPolygon" id="square"]
vertices = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2, 3)])
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = SubResource("picture")
0:0/0 = 0
0:0/0/navigation_layer_0/polygon = SubResource("square")
1:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
2:0/0 = 0
[resource]
physics_layer_0/collision_layer = 4
navigation_layer_0/layers = 1
sources/0 = SubResource("atlas")
"""
BETTER_TILES = """[gd_resource type="TileSet" format=3]
[sub_resource type="GradientTexture2D" id="picture"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = SubResource("picture")
TILES
3:0/0/metadata/_better_terrain = {0: [0], 8: [0], "type": 0}
3:1/0/metadata/_better_terrain = {"type": 0}
[resource]
sources/0 = SubResource("atlas")
metadata/_better_terrain = {"terrains": [["Dirt", Color(1, 1, 1, 1), 0, [], {}]], "version": "0.2"}
"""
RELEASED = ROOT / "tests" / "released" / "0.1.0" / "game"
FIRST_RELEASE = (RELEASED / "command_line.tscn").read_text("utf-8")
PLAYS = """extends Node
func _init() -> void:
    var child: Node = Node.new()
    child.name = "MadeByScript"
    add_child(child)
func _enter_tree() -> void:
    FileAccess.open("res://played", FileAccess.WRITE).close()
"""


@pytest.fixture(scope="module")
def plain(godot, tmp_path_factory):
    """A project that was never opened, with a TileSet and no add-on."""
    folder = tmp_path_factory.mktemp("mon jeu é")
    shutil.copytree(
        SKIN / "art" / "tiles", folder / "art" / "tiles", ignore=shutil.ignore_patterns("*.import")
    )
    tiles = (SKIN / "tile_set.tres").read_text("utf-8")
    (folder / "tiles.tres").write_text(
        tiles.replace("addons/levelmill/runtime/default_skin/", ""), "utf-8"
    )
    (folder / "small.tres").write_text(SMALL_TILES, "utf-8")
    (folder / "project.godot").touch()
    (folder / "tests").mkdir()
    for script in ("runner.gd", "case.gd", "baked.gd", "baked_3d.gd"):
        shutil.copy(SCRIPTS / script, folder / "tests")
    return GodotProject(godot, folder)


def bake(
    project, recipe, tileset, *paints, output="res://out/baked.tscn", params=SMALL, force=False
):
    """In this process, so that Godot imports each project only once."""
    command = ["bake", recipe, "--seed", "3", "--project", str(project.folder), "-o", output]
    command += [f"--set={name}={value}" for name, value in params.items()]
    command += ["--tileset", tileset] if tileset else []
    command += [f"--paint={paint}" for paint in paints] + ["--force"] * force
    return CliRunner().invoke(commands, command, catch_exceptions=False)


def opened(project, baking):
    assert baking.exit_code == 0, baking.stderr
    return project.run("baked.gd", "read_scene", {"scene": "res://out/baked.tscn"})


def by_cell(level, value_of):
    return {f"{x},{y}": value_of(level.walkable[y, x]) for x, y in level.bounds.cells()}


def test_a_baked_cave_opens_without_the_add_on(plain):
    scene = opened(plain, bake(plain, "cave", "res://tiles.tres", "wall=WALL.hedge", "floor=0:16"))
    level = levelmill.generate("cave", 3, SMALL)
    cells = by_cell(level, lambda open_: [16, False] if open_ else [3, True])
    assert scene["layers"] == {"Ground": {"cells": cells, "tile_set": "res://tiles.tres"}}
    assert scene["start"] == list(level.start)
    assert "addons" not in (plain.folder / "out" / "baked.tscn").read_text("utf-8")


@pytest.mark.parametrize("stairway", ["flight", pytest.param("ladder", marks=pytest.mark.full)])
def test_a_house_baked_in_3d_is_walked_without_the_add_on(plain, stairway):
    params = {"storeys": 2, "stairway": stairway}
    command = ["bake", "townhouse", "--3d", "--seed=3", "--project", str(plain.folder)]
    command += [f"--set={name}={value}" for name, value in params.items()]
    baking = CliRunner().invoke(commands, [*command, "-o", "house.tscn"], catch_exceptions=False)
    assert baking.exit_code == 0, baking.stderr
    assert "addons" not in (plain.folder / "house.tscn").read_text("utf-8")
    storeys = [levelmill.generate("townhouse", 3, params | {"storey": n}) for n in (0, 1)]
    reached = plain.run("baked_3d.gd", "walk_to_every_room", {"scene": "house.tscn"}, fast=True)
    assert reached == sum(len(storey.rooms) for storey in storeys)


def test_options_for_tiles_are_refused_in_3d(plain):
    command = ["bake", "cave", "--3d", "--tileset=tiles.tres", "--project", str(plain.folder)]
    baking = CliRunner().invoke(commands, [*command, "-o", NEW], catch_exceptions=False)
    assert baking.exit_code != 0
    assert "are for 2D" in baking.stderr


def test_better_terrain_and_a_bare_atlas_bake_with_thin_walls_composed(plain):
    tiles = "".join(f"{x}:{y}/0 = 0\n" for x in range(4) for y in range(3))
    (plain.folder / "better.tres").write_text(BETTER_TILES.replace("TILES\n", tiles), "utf-8")
    baking = bake(plain, "maze", "res://better.tres", "floor=Dirt", "wall=auto:0:0,0:3x3")
    layers = opened(plain, baking)["layers"]
    walkable = levelmill.generate("maze", 3, SMALL).walkable
    assert "Warning" not in baking.stderr
    assert len(layers["Ground"]["cells"]) == walkable.size
    assert layers["Ground"]["tile_set"] == "res://better.tres"
    assert [solid for _, solid in layers["WallsThin"]["cells"].values()] == [True] * (
        ~walkable
    ).sum()


def test_an_unpainted_name_gets_a_placeholder_and_one_warning(plain):
    baking = bake(plain, "maze", "res://small.tres", "floor=0:0,0+0:2,0", "wal=0:1,0")
    layers = opened(plain, baking)["layers"]
    assert baking.stderr.count("placeholder") == baking.stderr.count("paints 'wall.hedge'") == 1
    assert "Did you mean 'wall'" in baking.stderr
    level = levelmill.generate("maze", 3, SMALL)
    assert len(layers["WallsUnmappedWallHedge"]["cells"]) == (~level.walkable).sum()
    assert len(layers["Ground"]["cells"]) == level.walkable.size


@pytest.fixture(scope="module")
def station(plain):
    """The floor tile has navigation, also under walls. The wall tile has no polygon."""
    paints = ("floor=0:0,0", "wall=0:2,0", "water=none")
    baking = bake(plain, "station", "res://small.tres", *paints, output=STATION, params={})
    assert (baking.exit_code, baking.stderr) == (0, f"Wrote {STATION}\n")
    return plain.run("baked.gd", "walk_scene", {"scene": STATION})


def test_walls_and_furniture_block_on_the_tile_sets_physics_layer(station):
    level = levelmill.generate("station", 3)
    passable = level.passable()
    assert (level.walkable & ~passable).any()
    solid = {(x, y) for x, y in level.bounds.cells() if not passable[y, x]}
    assert set(map(tuple, station["solid"])) == solid


def test_paths_go_around_walls_and_furniture(station):
    level = levelmill.generate("station", 3)
    passable = level.passable()
    assert [station["way"][0], station["way"][-1]] == [list(level.start), list(level.exit)]
    assert all(passable[y, x] for x, y in station["way"])


def test_the_scene_says_which_key_opens_which_door(station):
    level = levelmill.generate("station", 3)
    locked = [door for door in level.doors if door.lock is not None]
    needs = [[*min(door.cells), *level.locks[door.lock].needs] for door in locked]
    gives = [[*each.cell, *each.gives] for each in level.objects if each.gives]
    assert needs
    assert (station["needs"], station["gives"]) == (needs, gives)
    assert station["markers"] == len(level.doors + level.objects + level.actors)


def test_baking_leaves_nothing_of_the_add_on_in_the_project(plain, station):
    assert not (plain.folder / "addons").exists()
    assert "Levelmill" not in (plain.folder / ".godot/global_script_class_cache.cfg").read_text()


def test_a_baked_scene_may_be_baked_over_until_it_is_edited(plain, station):
    scene = (plain.folder / "station.tscn").read_bytes()
    on_windows = scene.replace(b"]", b' uid="uid://b1"]', 1).replace(b"\n", b"\r\n")
    assert is_baked(on_windows)
    assert not is_edited(on_windows)
    (plain.folder / "edited.tscn").write_bytes(edited := on_windows.replace(b"(", b"(1", 9))
    baking = bake(plain, "cave", "res://tiles.tres", output="edited.tscn")
    assert (baking.exit_code, "has changed since it was baked" in baking.stderr) == (2, True)
    assert (plain.folder / "edited.tscn").read_bytes() == edited
    assert bake(plain, "cave", "tiles.tres", output="edited.tscn", force=True).exit_code == 0
    forced = (plain.folder / "edited.tscn").read_bytes()
    assert b'"cave"' in forced
    assert b"uid://b1" in forced, "other scenes still find it"
    assert not is_edited(forced)


@pytest.mark.parametrize(
    ("scene", "is_edit"),
    [
        (FIRST_RELEASE, False),
        (FIRST_RELEASE + '[node name="Player" type="Node2D" parent="."]\n', True),
        (FIRST_RELEASE + 'script = ExtResource("1")\n', True),
        (FIRST_RELEASE + '[connection signal="ready" from="." to="." method="hide"]\n', True),
        (FIRST_RELEASE.replace("]", ' uid="uid://b1"]', 1), True),
    ],
    ids=["as baked", "a node", "a script", "a signal", "saved by the editor"],
)
def test_a_scene_of_the_first_release_is_levelmills_own_until_it_is_edited(scene, is_edit):
    assert (is_baked(scene.encode()), is_edited(scene.encode())) == (True, is_edit)


def test_a_skins_needs_give_way_to_a_request_and_to_a_recipe_that_meets_them(tmp_path):
    (tmp_path / "levelmill").mkdir()
    own = 'wall_height = 4\nomit = ["rug"]\nprops.chest.used_from = "south"'
    (tmp_path / "levelmill" / "own.toml").write_text(f'extends = "house"\n[params]\n{own}')
    needed = {"wall_height": 3, "door_width": 2, "outside": "wall", "omit": ["bath", "rug"]}
    needed |= {"props": {"chest": {"size": [2, 1]}}}
    assert lacking_params(needed, "house", {}, tmp_path) == needed
    assert lacking_params(needed, "run", {}, tmp_path) == {}
    assert lacking_params(needed, "own", {"Door-Width": "1"}, tmp_path) == {
        "outside": "wall",
        "omit": ["rug", "bath"],
        "props": {"chest": {"used_from": "south", "size": [2, 1]}},
    }


def test_a_scene_that_the_dock_baked_into_is_its_designers():
    assert not is_baked((RELEASED / "dock_house.tscn").read_bytes())


@pytest.mark.full
def test_a_baked_rooms_script_still_finds_its_unique_names(plain):
    write_tiles(rooms := plain.folder / "rooms")
    (rooms / "lit.gd").write_text("extends Node2D\n@onready var lamp: Node = %Lamp\n", "utf-8")
    write_scene(
        rooms / "room.tscn",
        node("Room", "Node2D", 'script = ExtResource("lit")', parent=""),
        layer("Tiles", tiles_of(ROOM)),
        node("Lamp", "Node2D", "unique_name_in_owner = true"),
        lit="lit.gd",
    )
    (rooms / "set.toml").write_text(GAPS, "utf-8")
    plain.import_files()
    baking = bake(plain, "dungeon", None, output="lit.tscn", params=THREE_ROOMS)
    assert baking.exit_code == 0, baking.stderr
    found = plain.run("baked.gd", "read_rooms", {"scene": "res://lit.tscn"})
    assert found == [{"has_own_lamp": True, "tiles": 0}] * 3


def test_a_strict_games_rooms_are_read_and_baked_and_none_of_the_game_plays(godot, tmp_path):
    game = GodotProject(godot, tmp_path)
    write_tiles(rooms := tmp_path / "rooms")
    (rooms / "plays.gd").write_text(PLAYS, "utf-8")
    write_scene(rooms / "lamp.tscn", node("Lamp", parent=""), node("Glow"))
    write_room(
        rooms / "room.tscn",
        node("Trap", "Node2D", 'script = ExtResource("plays")'),
        node("Lamp", 'instance=ExtResource("lamp")'),
        node("Glow", "", "position = Vector2(123, 4)", parent="Lamp"),
        '[editable path="Lamp"]',
        plays="plays.gd",
        lamp="lamp.tscn",
    )
    (rooms / "set.toml").write_text(GAPS, "utf-8")
    settings = ["[autoload]", 'Game="*res://rooms/plays.gd"', "[debug]", *game.strict_settings()]
    (tmp_path / "project.godot").write_text("\n".join(settings), "utf-8")
    baking = bake(game, "dungeon", None, params=THREE_ROOMS)
    assert (baking.exit_code, baking.stderr) == (0, "Wrote res://out/baked.tscn\n")
    assert not (tmp_path / "played").exists()
    scene = (tmp_path / "out" / "baked.tscn").read_text("utf-8")
    assert scene.count('name="Trap"') == scene.count("Vector2(123, 4)") == 3
    assert "MadeByScript" not in scene


@pytest.mark.parametrize(
    ("tileset", "paint", "output", "cause"),
    [
        ("res://tiles.tres", "wall=gras", NEW, "Did you mean 'grass'"),
        ("res://tiles.tres", "wall", NEW, "NAME=TERRAIN"),
        ("res://tile.tres", "wall=wall", NEW, "There is no file"),
        ("res://art/tiles/wall.png", "wall=wall", NEW, "as a TileSet"),
        ("res://tiles.tres", "wall=wall", "res://../away.tscn", "outside the project"),
        ("res://tiles.tres", "wall=wall", "res://tiles.tres", ".tscn"),
        ("res://tiles.tres", "wall=wall", "res://kept.tscn", "not a scene that levelmill wrote"),
        ("res://kept.tscn", "wall=wall", "KEPT.tscn", "is an input"),
    ],
)
def test_a_mistake_names_its_cause_and_loses_nothing(plain, tileset, paint, output, cause):
    kept = plain.folder / "kept.tscn"
    kept.write_bytes(scene := b'[gd_scene format=3]\n[node name="Kept" type="Node"]\n')
    baking = bake(plain, "cave", tileset, paint, output=output)
    assert (baking.exit_code, cause in baking.stderr) == (2, True), baking.stderr
    assert kept.read_bytes() == scene
    assert not (plain.folder / NEW).exists()


@pytest.mark.parametrize(
    "tileset",
    ["res://dual_iso/iso.tres", "res://dandelion_docs/topdown_example.tscn#SidesTileMap"],
)
@pytest.mark.full
def test_other_peoples_tile_sets_bake_whole_with_collision(plain, samples, tileset):
    name = tileset.split("/")[2]
    (plain.folder / name).mkdir()
    for file in (samples / "tilesets" / name).iterdir():
        shutil.copyfile(file, plain.folder / name / file.name)
    plain.import_files()
    scene = opened(plain, bake(plain, "cave", tileset, "wall=0:0", "floor=0:1"))
    level = levelmill.generate("cave", 3, SMALL)
    cells = scene["layers"]["Ground"]["cells"]
    if "dual" in tileset:
        assert len(cells) == (SMALL["width"] + 1) * (SMALL["height"] + 1)
    else:
        solid = {cell: facts[1] for cell, facts in cells.items()}
        assert solid == by_cell(level, lambda open_: not open_)
        assert scene["start"] == list(level.start)
