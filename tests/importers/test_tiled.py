import pytest

from levelmill import ContentError, LevelmillError
from levelmill.importers.room_files import read_room_file
from levelmill.model.art import FLIP_H, FLIP_V, TRANSPOSE
from tests.importers.rooms import (
    HALL,
    PACKERS,
    TILE_SET,
    TSX,
    box,
    csv,
    gids,
    is_the_hall,
    packed,
    tmj,
    tmx,
)

GIDS = gids(HALL)


def base64_data(numbers, compression):
    text = packed(numbers, compression)
    return f'<data encoding="base64" compression="{compression}">\n {text}\n</data>'


def chunk(x, y, rows):
    return {"x": x, "y": y, "width": len(rows[0]), "height": len(rows), "data": gids(rows)}


ENCODINGS = {
    "csv.tmx": tmx(),
    "xml.tmx": tmx("<data>" + "".join(f'<tile gid="{gid}"/>' for gid in GIDS) + "</data>"),
    "utf-16.tmx": tmx().replace("\n", "\r\n").encode("utf-16"),
    "doctype.tmx": tmx().replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map'),
    "list.tmj": tmj(),
    "old.json": tmj(),
    "xml tile set.tmj": tmj(tilesets=[{"firstgid": 1, "source": "sets\\Tiles.tsx"}]),
    "json tile set.tmx": tmx(tile_set='<tileset firstgid="1" source="tiles.tsj"/>'),
    "chunks.tmj": tmj(
        objects=[box(-1, -2, 2, 1), box(-3, 0, 1, 1)],
        layer={"chunks": [chunk(-3, 0, HALL[2:]), chunk(-3, -2, HALL[:2])], "data": None},
        infinite=True,
    ),
    **{f"base64 {each}.tmx": tmx(base64_data(GIDS, each)) for each in PACKERS},
    **{
        f"base64 {each}.tmj": tmj(
            layer={"encoding": "base64", "compression": each, "data": packed(GIDS, each)}
        )
        for each in PACKERS
    },
}


@pytest.mark.parametrize("name", ENCODINGS)
def test_every_encoding_gives_the_same_room_and_art(folder, name):
    folder.write("sets/tiles.tsx", TSX.replace("tiles.png", "../tiles.png"))
    folder.write("tiles.tsj", TILE_SET)
    (piece,) = folder.read(name, ENCODINGS[name]).pieces
    assert is_the_hall(piece)
    (sheet,) = piece.sheets
    assert sheet.style.bank.image == "res://tiles.png"
    assert sheet.tiles.tolist() == [
        [at % 5, at // 5, 0, gid - 1, 0, 0] for at, gid in enumerate(GIDS)
    ]


def test_a_flipped_tile_keeps_its_flips_and_its_traits(folder):
    flipped = [2 | 1 << 31, 2 | 1 << 30, 1 | 1 << 29, 6 | 15 << 28, *GIDS[4:]]
    (piece,) = folder.read("a.tmx", tmx(csv(flipped))).pieces
    assert is_the_hall(piece)
    assert piece.sheets[0].tiles[:4, 3:].tolist() == [
        [1, 0, FLIP_H],
        [1, 0, FLIP_V],
        [0, 0, TRANSPOSE],
        [1, 1, FLIP_H | FLIP_V | TRANSPOSE],
    ]


def test_a_group_passes_on_its_offset_opacity_and_visibility(folder):
    layer = f'<layer name="top" width="1" height="1" opacity="0.5">{csv([1])}</layer>'
    groups = f"""<group opacity="0.5" offsetx="16"><group offsety="18">{layer}</group></group>
        <group visible="0">{layer}</group>"""
    _, top = folder.read("a.tmx", tmx(more=groups)).pieces[0].sheets
    assert (top.style.opacity, top.style.offset) == (0.25, (0, 2))
    assert top.tiles[:, :2].tolist() == [[1, 1]]


def test_an_object_inherits_from_its_template_and_a_tile_object_stands_on_its_place(folder):
    template = f"""<template>{TSX}<object type="connector" gid="1" width="16" height="16">
        <properties><property name="type" value="red"/></properties></object></template>"""
    folder.write("door.tx", template)
    objects = """<object id="1" template="door.tx" x="32" y="16" width="32" height="16"/>
        <object id="2" template="door.tx" x="0" y="48">
        <properties><property name="type" value="blue"/></properties></object>"""
    (piece,) = folder.read("a.tmx", tmx(objects=objects)).pieces
    assert is_the_hall(piece)
    assert [door.type for door in piece.connectors] == ["blue", "red"]


def test_a_tile_from_a_collection_of_images_stands_on_its_cell_s_corner(folder):
    tile = {"id": 7, "image": "tiles.png", "imagewidth": 64, "imageheight": 32}
    collection = {"firstgid": 9, "tilewidth": 64, "tileheight": 32, "tiles": [tile]}
    tiled_map = tmj(layer={"data": [16, *GIDS[1:]]})
    tiled_map["tilesets"].append(collection)
    _, large = folder.read("a.tmj", tiled_map).pieces[0].sheets
    assert (large.style.bank.tile_size, large.style.offset) == ((64, 32), (24, -8))
    assert large.tiles.tolist() == [[0] * 6]


def test_a_tile_object_is_drawn_unless_it_stands_for_an_actor(folder):
    barrel = box(1.25, 2, 1, 1, type="") | {"gid": 3}
    objects = [box(2, 0, 2, 1), barrel, barrel | {"name": "Player", "x": 48}]
    _, scenery = folder.read("a.tmj", tmj(objects=objects)).pieces[0].sheets
    assert (scenery.tiles.tolist(), scenery.style.offset) == ([[1, 1, 0, 2, 0, 0]], (4, 0))


def test_properties_keep_their_types(folder):
    properties = """<properties><property name="a" type="int" value="3"/>
        <property name="b" type="bool" value="false"/><property name="c">x\ny</property>
        <property name="d" type="class"><properties><property name="e" type="float" value="0.5"/>
        </properties></property></properties>"""
    (drawing,) = read_room_file(folder.file("a.tmx", tmx(more=properties)))
    assert drawing.properties == {"a": 3, "b": False, "c": "x\ny", "d": {"e": 0.5}}


REFUSED = {
    "hexagonal": (tmx().replace("orthogonal", "hexagonal"), "This map is hexagonal"),
    "cut short": (tmx()[:200], "is damaged"),
    "empty": ("", "is empty"),
    "lfs": ("version https://git-lfs.github.com/spec/v1\nsize 9", "Git LFS pointer"),
    "a tile set": (TSX, "is not a Tiled map"),
    "too few tiles": (tmx(csv(GIDS[1:])), "layer 'ground' is damaged"),
    "unknown tile": (tmx(tile_set=""), "in none of its tile sets"),
    "lost tile set": (tmx(tile_set='<tileset firstgid="1" source="b.tsx"/>'), "no file .*b.tsx"),
    "outside": (tmx(tile_set='<tileset firstgid="1" source="../b.tsx"/>'), "outside the game's"),
    "entities": ('<!DOCTYPE map [<!ENTITY a "b">]><map>&a;</map>', "XML entities"),
    "deep": (tmx(more="<group>" * 99 + "</group>" * 99), "32 levels of nesting"),
    "noise": (
        tmj(layer={"width": 300, "height": 300, "data": list(range(90_000))}),
        "different tiles a layer",
    ),
    "wide": (tmj(width=50_000), "2,048 cells a side"),
    "many layers": (
        tmx(more='<layer width="2048" height="2048"><data>1</data></layer>' * 5),
        "64 MiB",
    ),
    **{
        f"more {each} than stated": (tmx(base64_data([1] * 100_000, each)), "is damaged")
        for each in PACKERS
    },
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_damaged_huge_or_unsupported_map_is_refused_by_name(folder, fault):
    content, message = REFUSED[fault]
    with pytest.raises(LevelmillError, match=rf"^a\.tmx.*{message}"):
        folder.read("a.tmx", content)


def test_chunks_that_lie_far_apart_are_refused(folder):
    layer = {"chunks": [chunk(0, 0, HALL), chunk(900_000, 900_000, HALL)]}
    with pytest.raises(LevelmillError, match=r"a\.tmj is skipped: it is over the limit of 2,048"):
        folder.read("a.tmj", tmj(layer=layer, infinite=True))


def test_a_damaged_tile_set_is_named(folder):
    folder.write("b.tsx", TSX[:50])
    with pytest.raises(ContentError, match=r"a\.tmj: b\.tsx is damaged"):
        folder.read("a.tmj", tmj(tilesets=[{"firstgid": 1, "source": "b.tsx"}]))
