"""Our tile choice against Godot's own terrain painter, and with TileSets that it can't paint."""

import shutil

import pytest

from tests.support.godot import cases_in

OWN = "res://addons/levelmill/runtime/default_skin/tile_set.tres"
TOP_DOWN = "res://dandelion_docs/topdown_example.tscn"
ISOMETRIC = "res://dual_iso/iso.tres"


def looks(file, wall, floor, lower="floor", node="TileMap"):
    return {"file": file, "node": node, "wall": wall, "floor": floor, "lower": lower}


OWN_COMPLETE = {
    "corners and sides": looks(OWN, "0:4", ""),
    "sides": looks(OWN, "1:0", ""),
    "dirt on grass": looks(OWN, "0:16", "0:19", lower="wall"),
}
REAL_COMPLETE = {
    f"{node}, {name}": looks(TOP_DOWN, wall, floor, lower, node)
    for node in ("CornersTileMap", "SidesTileMap", "CornersAndSidesTileMap")
    for name, (wall, floor, lower) in {
        "grass in water": ("0:0", "0:1", "wall"),
        "water in grass": ("0:1", "0:0", "floor"),
        "dirt in grass": ("0:1", "0:2", "wall"),
    }.items()
} | {
    "alternatives": looks("res://dandelion_docs/alternative_tiles_example.tscn", "0:0", ""),
    "probability": looks("res://dandelion_docs/probability_example.tscn", "0:0", "0:1", "wall"),
    "animation": looks("res://dandelion_docs/animation_example.tscn", "0:0", ""),
}
REAL_OTHERS = {
    "animation, sides": looks("res://dandelion_docs/animation_example.tscn", "1:1", ""),
    "skeleton": looks("res://godot_skeleton/tileset.tres", "0:0", ""),
    "isometric": looks(ISOMETRIC, "0:0", "0:1", "wall"),
    "dirt by water": looks(TOP_DOWN, "0:0", "0:2", "wall", "CornersAndSidesTileMap"),
}


@pytest.fixture(scope="module")
def game_with_samples(samples, game):
    for kind in ("tilesets", "dual"):
        shutil.copytree(
            samples / kind, game.folder, dirs_exist_ok=True, copy_function=shutil.copyfile
        )
    for folder in [game.folder, *game.folder.iterdir()]:
        folder.chmod(folder.stat().st_mode | 0o200)
    game.import_files()
    return game


def assert_equals_the_painter(game, given, seeds):
    for seed in seeds(1, 5):
        outcome = game.run("terrains.gd", "compare_with_painter", {**given, "seed": seed})
        assert outcome["different"] == []
        assert (outcome["holes"], outcome["missing"], outcome["warnings"]) == (0, 0, 0)
        assert outcome["variants"] > 8


@pytest.mark.parametrize("case", cases_in("tile_sets.gd"))
def test_tile_sets(game, case):
    game.run("tile_sets.gd", case)


@pytest.mark.parametrize("name", OWN_COMPLETE)
def test_own_terrains_equal_godots_painter(game, name, seeds):
    assert_equals_the_painter(game, OWN_COMPLETE[name], seeds)


@pytest.mark.parametrize("name", REAL_COMPLETE)
def test_complete_terrains_equal_godots_painter(game_with_samples, name, seeds):
    assert_equals_the_painter(game_with_samples, REAL_COMPLETE[name], seeds)


@pytest.mark.parametrize("name", REAL_OTHERS)
def test_any_terrain_leaves_no_hole_and_reports_what_it_lacks(game_with_samples, name):
    given = {**REAL_OTHERS[name], "seed": 1}
    outcome = game_with_samples.run("terrains.gd", "compare_with_painter", given)
    assert outcome["holes"] == 0
    assert outcome["warnings"] == (outcome["missing"] > 0)
    assert outcome["missing"] > 0 or name != "skeleton"


def test_a_dual_grid_shows_each_cells_terrain_at_its_corners(game_with_samples):
    game_with_samples.run("terrains.gd", "check_dual_grid", REAL_OTHERS["isometric"])


def test_bare_dual_grid_atlases_get_the_tiles_that_their_author_gave_them(game_with_samples):
    game_with_samples.run("tile_sets.gd", "compare_with_the_authors_dual_grid")
