"""Placed rooms are drawn in their authors' art."""

import json
import os
import shutil
import subprocess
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
from levelmill.preview.art_painter import ArtPainter
from levelmill_bridge.godot.bake.baking import bake
from levelmill_bridge.rooms import with_fresh_rooms
from tests.support import tiled_maps as maps
from tests.support.godot import ROOT, cases_in
from tests.support.room_conventions import CONVENTIONS, write_conventions
from tests.support.room_scenes import (
    FLIPPED,
    LARGE,
    ROOM,
    RUG,
    WALL,
    layer,
    node,
    tiles_of,
    write_room,
    write_scene,
    write_tiles,
)

SCRIPT = "rooms_drawing.gd"
WAYS = [Orientation(turns, mirror) for mirror in (False, True) for turns in range(4)]
PICTURE = 'texture = ExtResource("picture")'
SORTED = "y_sort_enabled = true"
WALLS = {cell: tile for cell, tile in tiles_of(ROOM).items() if tile == WALL}
GAPS = "[doors]\ngaps = true\n"
SCENES = ("plain", "fancy", "edited", "layered", "stacked", "storeys", "hung", "grove", "orchard")
MAPS = ("map", "upward", "modern", "wood", "diamonds")
RESOURCES = """[sub_resource type="Shader" id="swap"]
code = "shader_type canvas_item; void fragment() { COLOR.rgb = COLOR.gbr; }"

[sub_resource type="ShaderMaterial" id="swapped"]
shader = SubResource("swap")"""
SETS = {
    **{name: f'rooms = ["{name}.tscn"]\n' for name in SCENES},
    **{name: f'rooms = ["{name}.json"]\noutline = "bounds"\n' for name in MAPS},
    "all": 'rooms = ["*.tscn", "../authors/*.tscn"]\n',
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
    sprite = ("position = Vector2(13, 25)", PICTURE)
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
    write_layered_scenes(folder)
    write_overlapping_scenes(folder)
    write_maps(folder)
    authors = game.folder / "authors"
    write_tiles(authors)
    write_conventions(authors)
    for name, rules in CONVENTIONS.items():
        text = f'rooms = "{name}.tscn"\nwalls = "abut"\n{rules}'
        (authors / f"{name}.toml").write_text(text, "utf-8")
    game.import_files()
    shutil.copyfile(folder / "tiles.png", game.folder / "levelmill/ignored.png")
    set_of(folder, "all")  # one Godot reads them all, and the cases find no new file
    return folder


def sprite_at(name, x, y, parent="."):
    region = "region_enabled = true", "region_rect = Rect2(1, 1, 10, 6)"
    return node(name, "Sprite2D", f"position = Vector2({x}, {y})", PICTURE, *region, parent=parent)


def write_layered_scenes(folder):
    (folder / "keeper.gd").write_text("extends Node\n@export var count := 0\n", "utf-8")
    looks = "light_mask = 2", "occlusion_enabled = false", "visibility_layer = 3"
    shaded = 'material = SubResource("swapped")', "texture_filter = 1"
    write_scene(
        folder / "layered.tscn",
        RESOURCES,
        node("Room", parent=""),
        layer("Tiles", tiles_of(ROOM)),
        node("Pool", "Node2D", *shaded),
        layer(
            "Water", {(1, 1): RUG, (2, 1): RUG}, "use_parent_material = true", *looks, parent="Pool"
        ),
        layer("Bed", {(2, 1): FLIPPED}, "show_behind_parent = true", parent="Pool/Water"),
        layer("Glow", {(5, 3): RUG}, "modulate = Color(2, 1, 1, 1)"),
        sprite_at("Under", 24, 24),
        node("Upper", "Node2D", "position = Vector2(8, 0)", "modulate = Color(1, 0, 1, 1)"),
        layer("Roof", {(2, 2): RUG, (2, 3): RUG}, parent="Upper"),
        node("Props", "Node", 'script = ExtResource("keeper")', "count = 2"),
        sprite_at("Over", 32, 22, parent="Props"),
        picture="tiles.png",
        keeper="keeper.gd",
    )
    write_scene(
        folder / "stacked.tscn",
        node("Room", parent=""),
        layer("Floor", tiles_of(["." * 7] * 5), "y_sort_enabled = true", "y_sort_origin = 9"),
        layer("Tiles", tiles_of(ROOM)),
        layer("Sorted", {(1, 1): LARGE}, "y_sort_enabled = true", "y_sort_origin = 3"),
        sprite_at("Under", 36, 30),
        layer("Trim", {(2, 1): RUG, (4, 3): RUG, (5, 1): RUG}),
        picture="tiles.png",
    )


def write_overlapping_scenes(folder):
    low = SORTED, "y_sort_origin = 12"
    write_scene(
        folder / "storeys.tscn",
        node("Room", parent=""),
        node("Ground", "Node2D", SORTED),
        sprite_at("Shadow", 28, 14, parent="Ground"),
        layer("Floor", tiles_of(["." * 7] * 5), SORTED, parent="Ground"),
        node("Walls", "Node2D", SORTED),
        layer("Tiles", WALLS, *low, parent="Walls"),
        sprite_at("Behind", 10, 31, parent="Walls"),
        layer("High", {(1, 0): LARGE, (2, 0): RUG, (0, 3): RUG, (4, 2): RUG}, SORTED),
        node("Decorations"),
        sprite_at("Banner", 14, 6, parent="Decorations"),
        picture="tiles.png",
    )
    write_scene(
        folder / "hung.tscn",
        node("Room", parent=""),
        layer("Floor", tiles_of(["." * 7] * 5)),
        layer("Tiles", WALLS, SORTED),
        sprite_at("Crate", 44, 31),
        node("Props", "Node2D", "modulate = Color(1, 1, 0, 1)"),
        sprite_at("Torch", 12, 3, parent="Props"),
        sprite_at("Flame", 14, 4, parent="Props"),
        sprite_at("Rug", 28, 22, parent="Props"),
        picture="tiles.png",
    )
    trees = {(1, 1): LARGE, (2, 1): LARGE, (3, 1): RUG, (2, 2): FLIPPED, (1, 2): LARGE}
    write_scene(
        folder / "grove.tscn",
        node("Room", parent=""),
        layer("Tiles", tiles_of(ROOM)),
        layer("Trees", trees | {(5, 1): (0, 1, TRANSPOSE), (5, 2): RUG}),
    )
    write_scene(
        folder / "orchard.tscn",
        node("Room", "Node2D", SORTED, parent=""),
        layer("Tiles", tiles_of(ROOM), "z_index = -1"),
        layer("Trees", trees | {(5, 1): (0, 1, TRANSPOSE), (5, 2): RUG, (5, 0): RUG}, SORTED),
        layer("Vines", {(1, 1): (0, 1, TRANSPOSE), (3, 2): RUG, (4, 1): LARGE}, SORTED),
    )


def write_maps(folder):
    maps.write_pictures(folder)
    maps.write_fancy_map(folder / "map.json")
    maps.write_fancy_map(folder / "upward.json", renderorder="left-up")
    maps.write_map(
        folder / "wood.json",
        maps.tile_layer("trees", {(2, 4): maps.TREE}),
        maps.object_layer("props", maps.prop(maps.TREE, 40, 40, 8, 24, name="oak")),
        maps.tile_layer("signs", {(x, y): maps.WALL for x in (2, 5) for y in (2, 6)}),
    )
    maps.write_isometric_map(folder / "diamonds.json")
    # What Tiled 1.8 can't draw.
    maps.write_map(
        folder / "modern.json",
        maps.tile_layer("fitted", {(1, 2): 30, (2, 2): 30 | maps.DIAGONAL, (4, 4): 31}),
        maps.tile_layer("light", {(5, 2): maps.WALL}, mode="add"),
        maps.object_layer("dark", maps.prop(maps.ODD, 9, 50, 22, 18), mode="multiply", opacity=0.5),
    )
    modern = json.loads((folder / "modern.json").read_text("utf-8"))
    parts = [{"id": at, "image": "house.png", "x": at, "width": 8, "height": 4} for at in (0, 1)]
    fitted = {"firstgid": 30, "tilewidth": 8, "tileheight": 4, "tilerendersize": "grid"}
    modern["layers"][0]["repeatx"] = True
    modern["tilesets"].append(fitted | {"tiles": parts})
    (folder / "modern.json").write_text(json.dumps(modern), "utf-8")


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


def pictures_of(game, paths, folder, **given):
    """Of levels and of scenes, on black."""
    pictures = {path: str(folder / f"{place}.png") for place, path in enumerate(paths)}
    game.run(
        SCRIPT, "take_pictures", {"pictures": pictures, "size": (56, 40), **given}, screen=True
    )
    return [on_black(Image.open(picture)) for picture in pictures.values()]


def on_black(picture):
    black = Image.new("RGBA", picture.size, "black")
    return np.asarray(Image.alpha_composite(black, picture.convert("RGBA")))[..., :3].astype(int)


def levels_of(painted, name, ways, folder):
    piece_set = set_of(painted, name)
    levels = (level_of(piece_set, piece_set.pieces[0], way) for way in ways)
    return [saved(level, folder / f"{place}.level") for place, level in enumerate(levels)]


def is_like(picture, wanted):
    """But for the rounding of colours that are blended."""
    return np.abs(picture - wanted).max() <= 3


@pytest.mark.parametrize(
    ("name", "ways"),
    [(name, WAYS) for name in ("fancy", "layered", "grove", "orchard")]
    + [(name, WAYS[::4]) for name in ("stacked", "storeys", "hung")],
)
def test_a_scene_looks_as_in_godot_in_every_orientation(game, painted, name, ways, tmp_path):
    paths = levels_of(painted, name, ways, tmp_path)
    original, *shown = pictures_of(game, [f"res://painted/{name}.tscn", *paths], tmp_path)
    assert original.any(axis=2).all()
    for way, picture in zip(ways, shown, strict=True):
        assert np.array_equal(picture, way.grid(original)), way


def test_a_room_of_pictures_shows_floor_just_where_it_can_be_walked(game, painted, tmp_path):
    params = {"pieces": "res://authors/untiled.toml", "rooms": 3}
    level = generate("dungeon", 1, params, project=game.folder)
    size = level.walkable.shape[1] * 8, level.walkable.shape[0] * 8
    (picture,) = pictures_of(game, [saved(level, tmp_path / "a.level")], tmp_path, size=size)
    red, green = (picture[1::8, 1::8, channel] == 255 for channel in (0, 1))
    judged = np.ones_like(red)
    judged[Rect(*level.exit, 1, 1).grown(1).slices] = False  # it has a picture of its own
    for placement in level.placements:
        judged[placement.rect.y + 4, placement.rect.x + 6] = False  # the barrel has none
    assert np.array_equal((green & ~red)[judged], level.walkable[judged])


def test_an_actor_covers_a_torch_on_the_wall_behind_it_and_a_rug(game, painted, tmp_path):
    paths = levels_of(painted, "hung", WAYS[:1], tmp_path)
    (picture,) = pictures_of(game, paths, tmp_path, actors=[(1, 1), (3, 2)])
    assert (picture[0:12, 10:14] == (255, 0, 255)).all()
    assert (picture[8:20, 26:30] == (255, 0, 255)).all()


def test_a_picture_draws_the_same_imported_or_not(game, painted, tmp_path):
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


@pytest.mark.parametrize("name", ["map", "modern"])
def test_a_map_looks_as_on_the_import_sheet_in_every_orientation(game, painted, name, tmp_path):
    wanted = on_black(ArtPainter(game.folder).paint(set_of(painted, name).pieces[0], maps.CELL))
    shown = pictures_of(game, levels_of(painted, name, WAYS, tmp_path), tmp_path)
    assert [
        way for way, each in zip(WAYS, shown, strict=True) if not is_like(each, way.grid(wanted))
    ] == []


@pytest.mark.parametrize("layer_name", ["trees", "props"])
def test_a_layer_that_the_skin_sorts_hides_who_is_behind_it(game, painted, layer_name, tmp_path):
    """Its trees stand in row 4. A later layer has a sign on each crown, and a rug below."""
    paths, x = levels_of(painted, "wood", WAYS[:1], tmp_path), {"trees": 2, "props": 5}[layer_name]
    (plain,) = pictures_of(game, paths, tmp_path)
    actors = [(x, 3), (x, 5), (x, 6)]
    (picture,) = pictures_of(game, paths, tmp_path, sort=layer_name, actors=actors)
    in_front = np.zeros(plain.shape[:2], bool)
    in_front[5 * 8 - 8 : 6 * 8 + 4, x * 8 + 2 : x * 8 + 6] = True
    assert np.array_equal(picture, np.where(in_front[..., None], (255, 0, 255), plain))


def as_in_tiled(path, picture):
    """Tiled adds a margin for the layers' offsets."""
    if not shutil.which("tmxrasterizer"):
        pytest.skip("Tiled's tmxrasterizer is not installed.")
    command = ["tmxrasterizer", "--no-smoothing", path, picture]
    subprocess.run(command, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}, check=True)
    return on_black(Image.open(picture))


@pytest.mark.full
def test_an_isometric_map_looks_as_in_tiled(game, painted, tmp_path):
    wanted = as_in_tiled(painted / "diamonds.json", tmp_path / "tiled.png")
    paths, frame = levels_of(painted, "diamonds", WAYS[:1], tmp_path), (-24, 0, 64, 32)
    assert is_like(pictures_of(game, paths, tmp_path, frame=frame)[0], wanted[:32, :64])


@pytest.mark.full
@pytest.mark.parametrize("name", ["map", "upward"])
def test_a_map_looks_as_in_tiled_in_every_orientation(game, painted, name, tmp_path):
    whole = as_in_tiled(painted / f"{name}.json", tmp_path / "tiled.png")
    wanted = whole[: maps.HEIGHT * 8, : maps.WIDTH * 8]
    shown = pictures_of(game, levels_of(painted, name, WAYS, tmp_path), tmp_path)
    assert [
        way for way, each in zip(WAYS, shown, strict=True) if not is_like(each, way.grid(wanted))
    ] == []


@pytest.mark.full
def test_a_baked_level_looks_as_a_shown_one_with_no_tile_set(game, painted, tmp_path):
    paths, way = [], Orientation(2, True)
    for name in ("fancy", "layered", "stacked", "storeys", "grove", "map", "modern"):
        piece_set = set_of(painted, name)
        level = level_of(piece_set, piece_set.pieces[0], way)
        bake(level, game.folder, None, [], f"res://baked_{name}.tscn")
        paths += [saved(level, tmp_path / f"{name}.level"), f"res://baked_{name}.tscn"]
        assert "addons/" not in (game.folder / f"baked_{name}.tscn").read_text("utf-8")
    pictures = pictures_of(game, paths, tmp_path, size=(maps.WIDTH * 8, maps.HEIGHT * 8))
    for path, shown, baked in zip(paths[::2], pictures[::2], pictures[1::2], strict=True):
        assert np.array_equal(baked[: len(shown), : shown.shape[1]], shown), path


@pytest.mark.full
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


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "cell"), [("amazing_dungeon_ldtk", 16), ("edgar", 16), ("gdquest_walker", 60)]
)
def test_other_peoples_rooms_are_drawn_in_their_own_art(game, real_rooms, name, cell):
    shown = game.run(SCRIPT, "show_sample", {"set": f"res://sets/{name}.toml"})
    assert shown["cell"] == cell
    assert shown["tiles"] > 100
