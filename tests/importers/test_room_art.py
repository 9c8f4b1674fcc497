"""What is drawn of a Tiled map or an LDtk level, and where."""

import numpy as np
import pytest
from PIL import Image

from levelmill import generate
from levelmill.model.art import TRANSPOSE
from levelmill.model.packing import pack
from levelmill.model.unpacking import unpack_level
from levelmill.preview.art_painter import ArtPainter
from tests.importers.rooms import (
    HALL,
    TILE_SET,
    TSX,
    box,
    entity,
    gids,
    is_the_hall,
    ldtk,
    ldtk_level,
    tmj,
    tmx,
)

DOORS = [box(2, 0, 2, 1), box(0, 2, 1, 1)]
SQUARE = ["##.##", "#...#", ".....", "#...#", "##.##"]
TALL = {"id": 0, "image": "tall.png", "imagewidth": 16, "imageheight": 32}
WALL_CLASS = {"name": "Wall", "members": [{"name": "solid", "type": "bool", "value": True}]}


@pytest.fixture(autouse=True)
def pictures(folder):
    """Each tile has a colour of its own."""
    tiles = np.arange(8, dtype=np.uint8).reshape(2, 4, 1).repeat(16, 0).repeat(16, 1)
    Image.fromarray(tiles * np.uint8([30, 20, 10]) + 10).save(folder.root / "tiles.png")
    Image.new("RGB", (16, 32), "red").save(folder.root / "tall.png")


def painted(folder, piece):
    return np.asarray(ArtPainter(folder.root).paint(piece, 16))[..., :3]


def red_box(folder, piece):
    ys, xs = np.nonzero((painted(folder, piece) == (255, 0, 0)).all(axis=2))
    return xs.min(), ys.min(), np.ptp(xs) + 1, np.ptp(ys) + 1


def with_tall_tile(tiled_map):
    tiled_map["tilesets"].append(
        {"firstgid": 9, "tilewidth": 16, "tileheight": 32, "tiles": [TALL]}
    )
    return tiled_map


def prop(x, y, gid=3, **more):
    return box(x, y, 1, 1, **{"type": "", **more}) | {"gid": gid}


def drawn_beyond_the_ground(piece):
    return sum(len(each.tiles) + len(each.sprites) for each in piece.sheets[1:])


def test_each_room_keeps_its_own_order_of_layers(folder):
    def room(*names):
        tiled_map = tmj(SQUARE, objects=[], layer={"name": names[0]})
        crate = {"name": names[1], "data": [0] * 12 + [3] + [0] * 12}
        return tiled_map | {"layers": [tiled_map["layers"][0], tiled_map["layers"][0] | crate]}

    folder.write("a.tmj", room("one", "two"))
    folder.write("b.tmj", room("two", "one"))
    folder.write("set.toml", "rooms = '*.tmj'\nleast_count = 1\n[doors]\ngaps = true")
    level = generate("dungeon", 1, {"pieces": "res://set.toml", "rooms": 6}, project=folder.root)
    assert [each.style.name for each in level.art] in (["one", "two", "one"], ["two", "one", "two"])


def test_a_turned_tall_tile_keeps_its_bottom_left_corner(folder):
    tiled_map = with_tall_tile(tmj())
    log = [0] * 11 + [9 | 1 << 29 | 1 << 31] + [0] * 8
    tiled_map["layers"].append(tiled_map["layers"][0] | {"data": log})
    (piece,) = folder.read("a.tmj", tiled_map).pieces
    assert piece.sheets[1].tiles[0, 5] & TRANSPOSE
    assert red_box(folder, piece) == (16, 32, 32, 16)


@pytest.mark.parametrize(
    ("fill", "wanted"), [("stretch", (16, 32, 16, 16)), ("preserve-aspect-fit", (20, 32, 8, 16))]
)
def test_a_tile_set_may_scale_its_tiles_to_the_grid(folder, fill, wanted):
    data = gids(HALL)
    data[11] = 9
    tiled_map = with_tall_tile(tmj(layer={"data": data}))
    tiled_map["tilesets"][1] |= {"tilerendersize": "grid", "fillmode": fill}
    assert red_box(folder, folder.read("a.tmj", tiled_map).pieces[0]) == wanted


def test_a_layer_keeps_its_tint_and_a_tile_its_animation(folder):
    frames = '<animation><frame tileid="5" duration="200"/><frame tileid="0" duration="50"/>'
    tile_set = TSX.replace("</tileset>", f'<tile id="0">{frames}</animation></tile></tileset>')
    text = tmx(tile_set=tile_set).replace('name="ground"', 'name="ground" tintcolor="#66102030"')
    (piece,) = folder.read("a.tmx", text).pieces
    walls, floor = piece.sheets
    assert is_the_hall(piece)
    assert (walls.style.tint, walls.style.opacity) == ("102030", 0.4)
    assert [(each.region[:2], each.milliseconds) for each in floor.style.bank.cutouts[0]] == [
        ((16, 16), 200),
        ((0, 0), 50),
    ]


@pytest.mark.parametrize(("order", "rows"), [("topdown", [2.2, 2.5]), ("index", [2.5, 2.2])])
def test_tile_objects_are_drawn_in_their_layers_order(folder, order, rows):
    tiled_map = tmj(objects=[*DOORS, prop(1.2, 2.5), prop(1.5, 2.2)])
    tiled_map["layers"][1]["draworder"] = order
    _, props = folder.read("a.tmj", tiled_map).pieces[0].sheets
    assert [each.position[1] for each in props.sprites] == rows


def test_many_free_props_make_one_layer(folder):
    props = [prop(1 + at % 11 / 7, 2 + at // 11 / 13) for at in range(120)]
    _, layer = folder.read("a.tmj", tmj(objects=DOORS + props)).pieces[0].sheets
    assert len(layer.sprites) == 120


@pytest.mark.parametrize("other", [prop(3, 2), prop(3, 2, name="vase")])
def test_a_tile_object_that_is_a_mark_or_an_actor_is_not_drawn(folder, other):
    marks = [prop(1, 2, lurks=True), prop(2, 2, type="start"), prop(2, 3, name="BigEnemy2")]
    folder.write("a.tmj", tmj(objects=[*DOORS, *marks, other]))
    rules = "rooms = 'a.tmj'\n[spawn_areas]\nproperty = 'lurks'"
    (piece,) = folder.read("set.toml", rules).pieces
    assert (len(piece.spawn_areas), drawn_beyond_the_ground(piece)) == (1, 1)
    assert drawn_beyond_the_ground(folder.read("a.tmj").pieces[0]) == 2
    (piece,) = folder.read("set.toml", "rooms = 'a.tmj'\n[hide]\nlayer = 'marks'").pieces
    assert drawn_beyond_the_ground(piece) == 0


def test_a_prop_goes_with_the_doorway_that_it_stands_in(folder):
    folder.write("a.tmj", tmj(SQUARE, objects=[prop(2, 1, name="arch"), prop(2, 3, name="vase")]))
    folder.write("set.toml", "rooms = 'a.tmj'\n[doors]\ngaps = true")
    level = generate("dungeon", 1, {"pieces": "res://set.toml", "rooms": 1}, project=folder.root)
    assert [each.cell for each in level.art[-1].sprites] == [(2, 2)]


def test_a_new_background_is_saved_with_a_level_and_keeps_its_hash(folder):
    folder.write("set.toml", "rooms = 'a.tmj'\n[doors]\ngaps = true")
    levels, tiled_map = [], tmj(SQUARE, objects=[])
    for added in ([], [{"type": "imagelayer", "image": "tall.png", "repeatx": True}]):
        folder.write("a.tmj", tiled_map | {"layers": added + tiled_map["layers"]})
        levels.append(generate("dungeon", 1, {"pieces": "res://set.toml"}, project=folder.root))
    assert levels[0].content_hash() == levels[1].content_hash()
    assert unpack_level(pack(levels[1])).art == levels[1].art != levels[0].art
    assert levels[1].art[0].files == {"res://tall.png"}


@pytest.mark.parametrize(("place", "folders"), [("", ["."]), ("tools/", ["../maps"])])
def test_a_class_gives_its_members_to_tiles_objects_and_maps(folder, place, folders):
    tile_set = TILE_SET | {"firstgid": 1, "image": "../tiles.png"}
    tile_set["tiles"] = [{"id": 1, "type": "Wall"}]
    doors = [box(2, 0, 2, 1), box(0, 2, 1, 1) | {"properties": {"type": "blue"}}]
    folder.write("maps/a.tmj", tmj(objects=doors, tilesets=[tile_set], **{"class": "Cave"}))
    types = [
        WALL_CLASS | {"useAs": ["tile"]},
        {"name": "connector", "members": [{"name": "type", "value": "red"}], "useAs": ["object"]},
        {"name": "Cave", "members": [{"name": "weight", "value": 3}], "useAs": ["map"]},
    ]
    folder.write(f"{place}game.tiled-project", {"folders": folders, "propertyTypes": types})
    (piece,) = folder.read("maps/a.tmj").pieces
    assert is_the_hall(piece)
    assert ([each.type for each in piece.connectors], piece.weight) == (["blue", "red"], 3)


def test_a_new_or_changed_tiled_project_is_noticed(folder):
    tile_sets = [TILE_SET | {"tiles": [{"id": 1, "type": "Wall"}]}]
    folder.write("a.tmj", tmj(["##..#", "##..#", "....#", "#####"], tilesets=tile_sets))
    assert folder.read("a.tmj").pieces[0].walkable[1, 1]
    for use in ("tile", "object"):
        folder.write("a.tiled-project", {"propertyTypes": [WALL_CLASS | {"useAs": [use]}]})
        assert folder.read("a.tmj").pieces[0].walkable[1, 1] == (use != "tile")


def test_a_list_property_is_read(folder):
    items = '<property name="tags" type="list"><item value="cave"/><item value="dark"/></property>'
    listed = [{"type": "string", "value": each} for each in ("cave", "dark")]
    files = {
        "a.tmx": tmx(more=f"<properties>{items}</properties>"),
        "a.tmj": tmj(properties=[{"name": "tags", "type": "list", "value": listed}]),
    }
    assert {folder.read(*each).pieces[0].tags for each in files.items()} == {("cave", "dark")}


def test_a_picture_that_godot_cannot_load_asks_for_a_png_and_takes_it(folder):
    folder.write("art.aseprite", b"\0")
    piece_set = folder.read("a.tmx", tmx().replace("tiles.png", "art.aseprite"))
    (warning,) = piece_set.warnings
    assert "'art.aseprite'" in warning and "PNG" in warning and not piece_set.pieces[0].sheets
    folder.write("art.aseprite.import", '[remap]\ntype="PortableCompressedTexture2D"\n')
    assert folder.read("a.tmx").pieces[0].sheets[0].style.bank.image == "res://art.aseprite"
    (folder.root / "art.aseprite.import").unlink()
    folder.write("art.png", (folder.root / "tiles.png").read_bytes())
    assert folder.read("a.tmx").pieces[0].sheets[0].style.bank.image == "res://art.png"


def test_tile_sets_need_not_state_their_sizes(folder):
    empty = '<tileset firstgid="50" tilewidth="0" tileheight="0"/>'
    old = TSX.replace(' columns="4"', "").replace(' width="64" height="32"', "")
    (stated,), (read,) = (folder.read("a.tmx", tmx(tile_set=s)).pieces for s in (TSX, old + empty))
    assert np.array_equal(stated.sheets[0].tiles, read.sheets[0].tiles)


def ldtk_with_tall_picture(level, **layer_definition):
    project = ldtk(level)
    project["defs"]["tilesets"].append({"uid": 7, "tileGridSize": 32, "relPath": "tall.png"})
    project["defs"]["layers"].append({"uid": 8, "__type": "Tiles", "gridSize": 16})
    project["defs"]["layers"][1] |= layer_definition
    return project


@pytest.mark.parametrize(
    ("pivot", "flips", "corner"),
    [
        ((0, 0), 0, (32, 32)),
        ((0.5, 1), 0, (24, 16)),
        ((1, 0.5), 0, (16, 24)),
        ((0, 0), 3, (16, 16)),
    ],
)
def test_a_large_ldtk_tile_lies_on_its_pivot(folder, pivot, flips, corner):
    Image.new("RGB", (32, 32), "red").save(folder.root / "tall.png")
    level = ldtk_level()
    layer = {"__identifier": "Trees", "__type": "Tiles", "__tilesetDefUid": 7, "layerDefUid": 8}
    layer |= {"gridTiles": [{"px": [32, 32], "src": [0, 0], "f": flips}], "autoLayerTiles": []}
    level["layerInstances"].insert(0, level["layerInstances"][1] | layer)
    project = ldtk_with_tall_picture(level, tilePivotX=pivot[0], tilePivotY=pivot[1])
    assert red_box(folder, folder.read("a.ldtk", project).pieces[0]) == (*corner, 32, 32)


def test_a_shifted_ldtk_tile_covers_the_tiles_before_it(folder):
    tiles = [{"px": [x, 16], "src": [source, 0]} for x, source in ((32, 0), (32, 16), (20, 32))]
    (piece,) = folder.read("a.ldtk", ldtk(ldtk_level(tiles=tiles))).pieces
    assert painted(folder, piece)[20, [34, 38], 0].tolist() == [70, 40]


@pytest.mark.parametrize(
    ("mode", "wanted", "count"),
    [
        ("FitInside", (36, 32, 8, 16), 1),
        ("Stretch", (16, 32, 48, 16), 1),
        ("Cover", (16, 32, 48, 16), 1),
        ("FullSizeUncropped", (32, 16, 16, 32), 1),
        ("FullSizeCropped", (32, 32, 16, 16), 1),
        ("Repeat", (16, 32, 48, 16), 3),
        ("NineSlice", (16, 32, 48, 16), 21),
    ],
)
def test_an_ldtk_entity_is_drawn_with_its_tile(folder, mode, wanted, count):
    level = ldtk_level()
    tile = {"__tile": {"tilesetUid": 7, "x": 0, "y": 0, "w": 16, "h": 32}, "defUid": 9}
    things = [entity(name, 1, 2, 3, pivot=(0.5, 1)) | tile for name in ("Table", "Player", "Slot")]
    level["layerInstances"][0]["entityInstances"] += things
    project = ldtk_with_tall_picture(level)
    project["defs"]["entities"] = [{"uid": 9, "tileRenderMode": mode, "nineSliceBorders": [4] * 4}]
    (piece,) = folder.read("a.ldtk", project).pieces
    assert (red_box(folder, piece), drawn_beyond_the_ground(piece)) == (wanted, count)


def test_an_ldtk_background_is_drawn_unless_the_skin_must_draw_the_walls(folder):
    place = {"topLeftPx": [16, 0], "scale": [2, 2], "cropRect": [0, 0, 16, 32]}
    background = {"bgRelPath": "tall.png", "__bgPos": place}
    one_tile = [{"px": [0, 0], "src": [0, 0]}]
    levels = [ldtk_level(str(len(tiles)), tiles=tiles) | background for tiles in (one_tile, [])]
    with_tiles, bare = folder.read("a.ldtk", ldtk(*levels)).pieces
    assert (red_box(folder, with_tiles), bare.sheets) == ((16, 0, 32, 64), ())
