"""Other people's rooms and maps, unedited."""

import shutil
from functools import partial

import pytest

from levelmill import generate
from levelmill.importers.room_files import read_room_file
from levelmill.importers.sets import read_piece_set
from levelmill.model.project import Project
from levelmill_bridge.rooms import with_fresh_rooms
from tests.support.checker import check_level
from tests.support.godot import ROOT

PIECES_IN = {"amazing_dungeon_ldtk": 44, "edgar": 3, "gdquest_walker": 10}
LEVELS_IN = {
    "SeparateLevelFiles": 3,
    "Test_file_for_API_showing_all_features": 4,
    "Typical_TopDown_example": 3,
    "multiWorldsTest": 13,
}


def drawings_of(path):
    return read_room_file(Project.at(path.parent).find_file(str(path)))


@pytest.fixture(scope="module")
def project(samples, tmp_path_factory):
    root = tmp_path_factory.mktemp("real") / "game"
    shutil.copytree(samples / "rooms", root, copy_function=shutil.copyfile)
    for each in (root, *root.iterdir()):
        each.chmod(0o755)
    shutil.copytree(ROOT / "tests" / "samples", root / "levelmill")
    (root / "project.godot").write_text("config_version=5\n", "utf-8")
    return Project(root)


def check_doors_join_all_rooms(view):
    reached = {0}
    for _ in view["rooms"]:
        reached |= {
            room for door in view["doors"] if reached & set(door["rooms"]) for room in door["rooms"]
        }
    assert reached == {room["id"] for room in view["rooms"]}
    assert all(view["walkable"][y][x] for door in view["doors"] for x, y in door["cells"])


@pytest.mark.parametrize("name", PIECES_IN)
def test_each_real_set_makes_dungeons_in_its_own_art(godot, project, seeds, name):
    piece_set = with_fresh_rooms(lambda: read_piece_set(project.find_file(f"{name}.toml")))
    assert len(piece_set.pieces) == PIECES_IN[name]
    check = check_level if piece_set.proof == "cells" else check_doors_join_all_rooms
    for seed in seeds(6, 200):
        rooms = (4, 12, 30)[seed % 3]
        level = generate(
            "dungeon", seed, {"pieces": f"{name}.toml", "rooms": rooms}, project=project
        )
        assert sum(room.kind != "end_cap" for room in level.rooms) == rooms
        assert level.art and all(placement.has_art for placement in level.placements)
        check(level.to_dict())


@pytest.mark.parametrize("doors", ["connectors", "free"])
@pytest.mark.parametrize("name", PIECES_IN)
def test_each_real_set_fits_a_mission_in_its_own_art(godot, project, seeds, name, doors):
    piece_set = with_fresh_rooms(lambda: read_piece_set(project.find_file(f"{name}.toml")))
    params = {"pieces": f"{name}.toml", "rooms": 14, "loops": 1, "doors": doors}
    if (name, doors) == ("edgar", "connectors"):  # its three rooms only make a row
        params |= {"structure": "tree", "gates": 0, "branches": 0}
    for seed in seeds(2, 10):
        level = generate("mission", seed, params, project=project)
        assert level.art and len(level.rooms) == 14
        (check_level if piece_set.proof == "cells" else check_doors_join_all_rooms)(level.to_dict())


@pytest.mark.parametrize("name", ["edgar", "gdquest_walker"])
def test_each_real_side_view_set_makes_platformers_in_its_own_art(godot, project, seeds, name):
    params = {"pieces": f"{name}.toml", "rooms": 5}
    for seed in seeds(1, 20):
        level = with_fresh_rooms(partial(generate, "platformer", seed, params, project=project))
        assert level.art and len(level.rooms) == 5
        assert any(move.kind == "jump" for move in level.route)


def test_every_real_tiled_map_is_read(samples):
    maps = {path.stem: drawings_of(path)[0] for path in (samples / "formats").rglob("*.tmx")}
    assert len(maps) == 15
    assert all(layer.style for each in maps.values() for layer in each.layers)
    assert len(maps["tiled_object_template"].marks) == 5
    assert [layer.name for layer in maps["tiled_group_layers"].layers] == [
        "tile-1",
        "tile-2",
        "tile-3",
    ]


def test_one_real_map_has_the_same_cells_in_every_encoding(samples):
    # tiled_xml.tmx holds another map.
    encodings = ["csv", "base64"] + [
        f"base64_{each}" for each in ("external", "gzip", "zlib", "zstandard")
    ]
    maps = [
        drawings_of(samples / "formats" / "tiled" / f"tiled_{each}.tmx")[0] for each in encodings
    ]
    (tiles,) = {each.layers[0].tiles for each in maps}
    assert tiles


@pytest.mark.parametrize("name", LEVELS_IN)
def test_every_real_ldtk_project_is_read(samples, name):
    levels = drawings_of(samples / "formats" / "ldtk" / f"{name}.ldtk")
    assert len(levels) == LEVELS_IN[name]
    assert any(layer.tiles for level in levels for layer in level.layers)
