"""`levelmill check` proves side-view levels that were made by hand."""

import json
import os
import shutil
from pathlib import Path

import pytest

from levelmill.model.project import Project
from levelmill_bridge.server.checks import check_levels

TILES = {".": 0, "#": 1, "=": 2, "/": 3, "\\": 3 + 2**31, "H": 4}
SAMPLES = os.environ.get("LEVELMILL_SAMPLES")
needs_samples = pytest.mark.skipif(not SAMPLES, reason="LEVELMILL_SAMPLES is not set")
PIT = "........ S......E ###..### ###..### ###..### ###..### ########"


def tiled_map(path, picture, has_collision=True):
    rows = picture.split()
    box, slope = (
        {"width": 16, "height": 16},
        [{"x": 0, "y": 16}, {"x": 16, "y": 0}, {"x": 16, "y": 16}],
    )
    one_way = [{"name": "one_way", "type": "bool", "value": True}]
    tiles = [
        {"id": 0, "objectgroup": {"objects": [box]}},
        {"id": 1, "objectgroup": {"objects": [{"width": 16, "height": 4, "properties": one_way}]}},
        {"id": 2, "objectgroup": {"objects": [{"polygon": slope}]}},
        {"id": 3, "type": "Ladder"},
    ]
    objects = [
        {"name": {"S": "Player", "E": "Goal", "$": "Coin"}[char], "x": 16 * x + 8, "y": 16 * y + 8}
        for y, row in enumerate(rows)
        for x, char in enumerate(row)
        if char in "SE$"
    ]
    size = {"width": len(rows[0]), "height": len(rows)}
    data = [TILES.get(char, 0) for row in rows for char in row]
    tile_size = {"tilewidth": 16, "tileheight": 16}
    tile_set = {"firstgid": 1, "columns": 4, "image": "a.png", "tiles": tiles * has_collision}
    layers = [{"name": "Terrain", "data": data, **size}, {"name": "Things", "objects": objects}]
    whole = {"orientation": "orthogonal", "layers": layers, "tilesets": [tile_set | tile_size]}
    Path(path).write_text(json.dumps(whole | size | tile_size), "utf-8")
    return path


def test_a_trap_is_named_and_drawn(run):
    output = run("check", tiled_map("pit.tmj", PIT), "-o", "pit.png", exits=1).output
    assert "trapped at (4, 5)" in output
    assert "is 4 high, and the jump 3" in output
    assert Path("pit.png").read_bytes().startswith(b"\x89PNG")
    assert "pit: playable" in run("check", "pit.tmj", "--jump-height", "4").output


@pytest.mark.parametrize("row", ["###=.###", "###H.###"])
def test_one_way_tiles_and_ladders_are_read(run, row):
    rows = PIT.split()
    assert (
        "playable" in run("check", tiled_map("a.tmj", " ".join([*rows[:4], row, *rows[5:]]))).output
    )


def test_slopes_are_walked_flipped_or_not(run):
    hill = tiled_map("hill.tmj", "........ ...$.... .../\\... S./##\\.E ########")
    (level,) = json.loads(run("check", hill, "--jump-height", "0", "--json").stdout)["levels"]
    assert [move["kind"] for move in level["route"]] == ["walk"]


def test_figures_in_pixels_take_the_maps_tile_size(run):
    figures = ["--gravity", "980", "--jump-speed", "400", "--run-speed", "300", "--body", "12,14"]
    assert "a jump 4.9 high" in run("check", tiled_map("pit.tmj", PIT), *figures).output
    Path("jump.toml").write_text("[movement]\nabilities = ['double_jump']\n", "utf-8")
    assert "playable" in run("check", "pit.tmj", "--movement", "jump.toml").output


def test_what_is_guessed_is_said(run):
    bare = tiled_map("bare.tmj", PIT.replace("S", ".").replace("E", "."), has_collision=False)
    output = run("check", bare, exits=1).output
    assert all(each in output for each in ("taken to be 'Terrain'", "No start", "No exit"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--start", "40,1"], "lies outside"),
        (["--start", "here"], "not two numbers"),
        (["--level", "pot"], "Did you mean 'pit'"),
        (["--solid", "Rock"], "It has 'Terrain'"),
        (["--abilities", "dahs"], "Did you mean 'dash'"),
    ],
)
def test_wrong_options_are_named(run, options, words):
    assert words in run("check", tiled_map("pit.tmj", PIT), *options, exits=2).output


def test_the_dock_gets_what_the_command_prints(run, tmp_path):
    printed = json.loads(run("check", tiled_map("pit.tmj", PIT), "--json", exits=1).stdout)
    answer = check_levels("res://pit.tmj", {}, (None, None), True, Project.at(tmp_path))
    assert answer["levels"][0].pop("picture")
    answer["levels"][0].pop("level", None)
    assert json.loads(json.dumps(answer)) == printed


def test_a_failed_request_is_drawn(run):
    maze = 'layout = "maze"\n[params]\nwidth = 7\nheight = 7\n'
    Path("flat.toml").write_text(maze + '[[steps]]\nkind = "side_view"\njump_height = 0\n', "utf-8")
    assert (
        "maze.failed.png shows it" in run("generate", "flat.toml", "-o", "maze.png", exits=2).output
    )
    assert Path("maze.failed.png").exists()
    assert not Path("maze.png").exists()


@needs_samples
def test_each_level_of_a_real_ldtk_project_is_checked(run):
    (file,) = Path(SAMPLES, "sideview/ldtk_platformer").glob("*.ldtk")
    output = run("check", str(file), exits=1).output
    assert "the chest at (4, 9). The ledge at (8, 9) is 4 high" in output
    assert run("check", str(file), "--jump-height", "4").output.count("no trap") == 4


@needs_samples
@pytest.mark.full
def test_a_real_godot_scene_is_read_by_its_physics(run, project, godot):
    shutil.copytree(Path(SAMPLES, "sideview/godot_platformer"), project / "godot_platformer")
    scene = str(project / "godot_platformer/level.tscn")
    jump = ["--gravity", "2100", "--jump-speed", "725", "--run-speed", "300", "--body", "42.5,54.5"]
    ends = ["--start", "1,9", "--exit", "-8,-2"]
    assert "playable" in run("check", scene, *jump, *ends, "--abilities", "double_jump").output
    assert "can't reach the exit at (-8, -2)" in run("check", scene, *jump, *ends, exits=1).output
