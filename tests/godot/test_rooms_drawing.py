"""Placed rooms are drawn in their authors' art."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from msgspec import structs
from PIL import Image

from levelmill import generate
from levelmill.importers.sets import read_piece_set
from levelmill.layouts.prefabs.art import add_art
from levelmill.model.art import FLIP_H, FLIP_V, TRANSPOSE, PieceSheet, TileBank
from levelmill.model.geometry import Rect
from levelmill.model.level import Level
from levelmill.model.orientation import Orientation
from levelmill.model.packing import pack
from levelmill.model.project import Project
from levelmill.model.records import Placement
from levelmill_bridge.godot.bake.baking import bake
from levelmill_bridge.rooms import with_fresh_rooms
from tests.support.godot import ROOT, cases_in
from tests.support.room_scenes import (
    FLIPPED,
    LARGE,
    ROOM,
    RUG,
    layer,
    node,
    tiles_of,
    write_room,
    write_scene,
    write_tiles,
)

SCRIPT = "rooms_drawing.gd"
WAYS = [Orientation(turns, mirror) for mirror in (False, True) for turns in range(4)]
GAPS = "[doors]\ngaps = true\n"
SETS = {
    "plain": 'rooms = ["plain.tscn"]\n',
    "fancy": 'rooms = ["fancy.tscn"]\n',
    "edited": 'rooms = ["edited.tscn"]\n',
    "side": 'rooms = ["plain.tscn"]\nproof = "doors"\n',
    "mixed": 'rooms = ["plain.tscn", "text.txt"]\n',
}


@pytest.fixture(scope="module")
def painted(game):
    folder = game.folder / "painted"
    write_tiles(folder)
    write_room(folder / "plain.tscn")
    hall = node("Room", "Node2D", 'metadata/kind = "hall"', parent="")
    write_scene(folder / "edited.tscn", hall, layer("Tiles", tiles_of(ROOM)))
    turned = {(1, 1): FLIPPED, (2, 3): (0, 1, TRANSPOSE | FLIP_V), (4, 1): LARGE}
    turned |= {(5, 3): (0, 0, 1 | TRANSPOSE), (3, 2): (2, 0, FLIP_H)}
    sprite = ("position = Vector2(13, 25)", 'texture = ExtResource("picture")')
    write_scene(
        folder / "fancy.tscn",
        node("Room", "Node2D", "visible = false", parent=""),
        layer("Tiles", tiles_of(ROOM)),
        layer("Turned", turned),
        layer("Shifted", {(3, 2): RUG}, "position = Vector2(10, 3)"),
        node(
            "Sprite", "Sprite2D", *sprite, "region_enabled = true", "region_rect = Rect2(1,1,6,4)"
        ),
        picture="tiles.png",
    )
    (folder / "text.txt").write_text("[cell]\n##+##\n#...#\n+...+\n#...#\n##+##\n", "utf-8")
    for name, text in SETS.items():
        (folder / f"{name}.toml").write_text(text + GAPS, "utf-8")
    game.import_files()
    return folder


def set_of(folder, name):
    file = Project(folder.parent).find_file(f"res://painted/{name}.toml")
    return with_fresh_rooms(lambda: read_piece_set(file))


def level_of(piece_set, piece, way):
    """The piece alone, just as it was drawn."""
    rect = way.rect(Rect(0, 0, *piece.size), piece.size)
    level = Level(rect.width, rect.height)
    level.add_room("room", way.grid(piece.walkable))
    level.layer("ground").paint(level.walkable, "floor")
    level.placements = [Placement(0, 0, piece.name, rect, *way)]
    add_art(level, piece_set, [(piece, level.placements[0])], [], [])
    return level


def from_picture(piece, path):
    style = structs.replace(piece.sheets[0].style, bank=TileBank((8, 8), image=path))
    return replace(piece, sheets=(PieceSheet(style, piece.sheets[0].tiles),), scene=None)


def saved(level, path):
    path.write_bytes(pack(level))
    return str(path)


def pictures_of(game, paths, folder, size=(56, 40)):
    pictures = {path: str(folder / f"{place}.png") for place, path in enumerate(paths)}
    game.run(SCRIPT, "take_pictures", {"pictures": pictures, "size": size}, screen=True)
    return [np.asarray(Image.open(picture)) for picture in pictures.values()]


def test_every_orientation_is_the_original_turned_pixel_for_pixel(game, painted, tmp_path):
    piece_set = set_of(painted, "fancy")
    levels = [level_of(piece_set, piece_set.pieces[0], way) for way in WAYS]
    paths = [saved(level, tmp_path / f"{place}.level") for place, level in enumerate(levels)]
    original, *shown = pictures_of(game, ["res://painted/fancy.tscn", *paths], tmp_path)
    assert original[..., 3].all()
    for way, picture in zip(WAYS, shown, strict=True):
        assert np.array_equal(picture, way.grid(original)), way


def test_a_picture_draws_the_same_imported_or_not(game, painted, tmp_path):
    shutil.copyfile(painted / "tiles.png", game.folder / "levelmill/ignored.png")
    piece_set, way = set_of(painted, "plain"), Orientation(1, True)
    paths = [
        saved(level_of(piece_set, from_picture(piece_set.pieces[0], image), way), tmp_path / name)
        for name, image in (
            ("imported.level", "res://painted/tiles.png"),
            ("ignored.level", "res://levelmill/ignored.png"),
        )
    ]
    original, *shown = pictures_of(game, ["res://painted/plain.tscn", *paths], tmp_path)
    assert all(np.array_equal(picture, way.grid(original)) for picture in shown)


@pytest.mark.full
def test_a_baked_level_keeps_the_art_and_nodes_with_no_tile_set(game, painted, tmp_path):
    piece_set, way = set_of(painted, "fancy"), Orientation(2, True)
    bake(level_of(piece_set, piece_set.pieces[0], way), game.folder, None, [], "res://fancy.tscn")
    shown = level_of(piece_set, piece_set.pieces[0], Orientation())
    paths = [saved(shown, tmp_path / "shown.level"), "res://fancy.tscn"]
    original, baked = pictures_of(game, paths, tmp_path)
    assert np.array_equal(baked, way.grid(original))


def test_a_baked_temple_needs_no_add_on(game):
    level = generate("painted_dungeon", 1, project=game.folder)
    bake(level, game.folder, None, [], "res://temple.tscn")
    text = (game.folder / "temple.tscn").read_text("utf-8")
    assert "addons/" not in text
    assert text.count("instance=ExtResource") > 10
    assert 'name="Collision"' in text


@pytest.mark.parametrize("case", cases_in(SCRIPT))
def test_in_a_map(game, painted, case, tmp_path):
    piece_set = set_of(painted, "plain")
    gone = from_picture(piece_set.pieces[0], "res://painted/gone.png")
    absent = saved(level_of(piece_set, gone, Orientation()), tmp_path / "absent.level")
    game.run(SCRIPT, case, {"absent": absent})


@pytest.fixture(scope="module")
def real_rooms(game, samples):
    shutil.copytree(
        samples / "rooms", game.folder, dirs_exist_ok=True, copy_function=shutil.copyfile
    )
    shutil.copytree(ROOT / "tests/samples", game.folder / "sets")
    game.import_files()


@pytest.mark.parametrize(
    ("name", "cell"), [("amazing_dungeon_ldtk", 16), ("edgar", 16), ("gdquest_walker", 60)]
)
def test_other_peoples_rooms_are_drawn_in_their_own_art(game, real_rooms, name, cell):
    shown = game.run(SCRIPT, "show_sample", {"set": f"res://sets/{name}.toml"})
    assert shown["cell"] == cell
    assert shown["tiles"] > 100
