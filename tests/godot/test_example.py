"""Levels from a painted scene, in a game that has no skin."""

import base64
import struct

import pytest

from levelmill import generate
from tests.support import example_checker as checker
from tests.support import example_samples
from tests.support.example_samples import HUTS, RECIPES, USUAL
from tests.support.room_scenes import node, write_scene

FLIP_H = 4096
FLOOR, WALL, MIRRORED, SPARK = (0, 0, 0, 0), (0, 1, 0, 0), (0, 1, 0, FLIP_H), (1, 0, 0, 1)
RUG = (0, 2, 0, 0)
MARKS = checker.grid_of_text(HUTS)
GROUND = {cell: FLOOR if mark in ".T" else WALL for cell, mark in MARKS.items()}
GROUND |= {cell: MIRRORED for cell, mark in MARKS.items() if mark in "2!4"}
THINGS = {cell: SPARK for cell, mark in MARKS.items() if mark == "T"} | {(1, 7): RUG, (2, 7): RUG}
TILE_SET = """[gd_resource type="TileSet" format=3]
[ext_resource type="PackedScene" path="res://painted/spark.tscn" id="2"]
[sub_resource type="PlaceholderTexture2D" id="picture"]
size = Vector2(24, 8)
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = SubResource("picture")
texture_region_size = Vector2i(8, 8)
0:0/0 = 0
1:0/0 = 0
1:0/0/custom_data_0 = true
2:0/0 = 0
[sub_resource type="TileSetScenesCollectionSource" id="scenes"]
scenes/1/scene = ExtResource("2")
[resource]
tile_size = Vector2i(8, 8)
custom_data_layer_0/name = "is_wall"
custom_data_layer_0/type = 1
sources/0 = SubResource("atlas")
sources/1 = SubResource("scenes")
"""


def layer(name, tiles, *lines, parent="."):
    rows = b"".join(struct.pack("<hhHHHH", *cell, *tile) for cell, tile in tiles.items())
    data = f'tile_map_data = PackedByteArray("{base64.b64encode(bytes(2) + rows).decode()}")'
    return node(
        name, "TileMapLayer", data, 'tile_set = ExtResource("tiles")', *lines, parent=parent
    )


@pytest.fixture(scope="module")
def painted(game):
    """The TileSet has no physics. It needs no import."""
    example_samples.write_project(game.folder)
    folder = game.folder / "painted"
    folder.mkdir()
    (folder / "tiles.tres").write_text(TILE_SET, "utf-8")
    spark = '[gd_scene format=3]\n[node name="Spark" type="Node2D" groups=["sparks"]]\n'
    (folder / "spark.tscn").write_text(spark, "utf-8")
    write_scene(
        folder / "yard.tscn",
        node("Yard", parent=""),
        layer("Ground", GROUND),
        layer("Things", THINGS),
        layer("Forbidden", {(30, 0): RUG, (31, 0): RUG}, "visible = false"),
    )
    write_scene(folder / "half.tscn", layer("Half", {(5, 5): WALL, (19, 19): FLOOR}, parent=""))
    return game


def test_a_game_can_ask_for_all_that_a_recipe_can(painted):
    recipes = {name: USUAL | params for name, params in RECIPES.items()}
    hashes = painted.run("example.gd", "make_recipes", {"recipes": recipes})
    made = {name: generate(f"like_{name}", 1, project=painted.folder) for name in RECIPES}
    assert hashes == {name: level.content_hash() for name, level in made.items()}


def test_the_authors_tiles_are_drawn_and_bodies_stop_where_the_proof_did(painted):
    params = {"sample": "res://painted/yard.tscn", "fill": "res://painted/half.tscn"}
    shown = painted.run("example.gd", "show_without_a_skin", {"params": params})
    assert {path for path, _ in shown["layers"]} == {"res://painted/tiles.tres"}
    made = checker.stacked(checker.tiles_in(data) for _, data in shown["layers"])
    view = generate("example", 1, params, project=painted.folder).to_dict()
    sample = checker.stacked([GROUND, THINGS])
    checker.check_example(view, made, [sample], lambda stack: stack[0] == FLOOR)
    assert made[5, 5] == (WALL,)
    assert (MIRRORED,) in made.values()
    assert shown["sparks"] == sum(SPARK in stack for stack in made.values()) > 0
    assert (2, (FLOOR, RUG), (FLOOR, RUG)) not in checker.pairs(made)
