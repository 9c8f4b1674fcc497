"""Doors, walls and grids, in the ways that authors draw them."""

import unicodedata

import pytest

from levelmill import ContentError, generate
from tests.importers.rooms import (
    HALL_TEXT,
    SHUT,
    box,
    cells,
    doors,
    entity,
    ldtk,
    ldtk_level,
    line,
    painted,
    tmj,
)

FLOOR = ["." * 7] * 7
CROSS = [("east", 6, 3, 1, 1), ("north", 3, 0, 1, 1), ("south", 3, 6, 1, 1), ("west", 0, 3, 1, 1)]
DOORS = [box(x + 0.5, y + 0.5, type="door") for _, x, y, _, _ in CROSS]
DOOR_TILES = ["   D   ", "", "", "D     D", "", "", "   D   "]
CRATE = [*SHUT[:2], "#.#...#", *SHUT[3:]]


def piece_by(folder, rules, room, name="a.tmj"):
    folder.write(name, room)
    piece_set = folder.read("set.toml", f'rooms = "{name}"\n{rules}')
    assert not piece_set.warnings
    return piece_set.pieces[0]


@pytest.mark.parametrize(
    "rule",
    [
        'doors.layer = "Gates"',
        'doors = "door"',
        'doors.property = "opens"',
        "tiles.door = 'tiles.png:3,0'",
    ],
)
def test_tiles_mark_doors(folder, rule):
    assert doors(piece_by(folder, rule, painted(ground=SHUT, Gates=DOOR_TILES))) == CROSS


def test_a_door_s_tall_picture_is_one_door_as_wide_as_its_opening(folder):
    rows = ["##...##", "##...##", *SHUT[2:]]
    room = painted(ground=rows, Gates=["   D", "   D", "", "", "", "", "  DD"])
    found = doors(piece_by(folder, 'doors.layer = "Gates"', room))
    assert found == [("north", 2, 0, 3, 1), ("south", 2, 6, 2, 1)]


def test_an_int_grid_value_marks_doors(folder):
    level = ldtk_level(rows=SHUT, entities=[])
    for _, x, y, _, _ in CROSS:
        level["layerInstances"][1]["intGridCsv"][y * 7 + x] = 2
    piece = piece_by(folder, "doors.values = [2]\nsolid.values = [1]", ldtk(level), "a.ldtk")
    assert doors(piece) == CROSS


def cell_marks(*places):
    return [box(x + 0.5, y + 0.5, type="door") for x, y in places]


@pytest.mark.parametrize(
    ("north", "merge", "widths"),
    [
        ([box(3, 0, 2, 1, "door")], "", [2, 2]),
        (cell_marks((3, 0), (4, 0)), "", [2, 2]),
        (cell_marks((3, 0)), "", [1, 1, 1]),
        (cell_marks((3, 0)), "merge = true", [1, 2]),
        (cell_marks((3, 0), (4, 0)), "merge = false", [1, 1, 1, 1]),
    ],
)
def test_marks_that_touch_are_one_door_unless_they_meet_single_ones(folder, north, merge, widths):
    room = tmj(SHUT, north + cell_marks((3, 6), (4, 6)))
    piece = piece_by(folder, f'[doors]\nname = "door"\n{merge}', room)
    assert [each.width for each in piece.connectors] == widths


def test_a_mark_is_found_behind_a_thick_wall_and_beyond_an_opening(folder):
    rows = ["#######", "#######", "#######", "#.....#", "#.....#", "#.....#", "###.###"]
    piece = piece_by(folder, 'doors = "door"', tmj(rows, cell_marks((3, 2), (3, 8))))
    assert doors(piece) == [("north", 3, 0, 1, 1), ("south", 3, 6, 1, 1)]


def test_a_shut_room_gets_a_door_in_the_middle_of_each_side(folder):
    assert doors(piece_by(folder, "doors.middle = true", tmj(SHUT, []))) == CROSS


def solid(x, y, width, height):
    return box(x, y, width, height, type="")


def polygon(*points):
    return line(*points, shape="polygon", type="")


SIDES = [solid(0, 0, 7, 1), solid(0, 6, 7, 1), solid(0, 0, 1, 7), solid(6, 0, 1, 7)]
THIN = [solid(0, 0.7, 7, 0.3), solid(0, 6, 7, 0.2), solid(0, 0, 0.2, 7), solid(5.9, 0, 1.1, 7)]
RING = [(0, 0), (7, 0), (7, 7), (0, 7), (0, 0), (1, 1), (1, 6), (6, 6), (6, 1), (1, 1)]
COLLISION = {
    "rectangles": [*SIDES, solid(2, 2, 1, 1)],
    "thin and uneven": [*THIN, solid(2.2, 2.3, 0.5, 0.5)],
    "polygons": [polygon(*RING), polygon((2.1, 2.1), (2.6, 2.1), (2.1, 2.6))],
    "a line": [line((1, 1), (6, 1), (6, 6), (1, 6), (1, 1), type=""), solid(2, 2, 1, 1)],
}


@pytest.mark.parametrize("rule", ["", 'solid = "collision"'])
@pytest.mark.parametrize("shapes", COLLISION)
def test_cells_under_collision_shapes_are_solid(folder, shapes, rule):
    room = tmj(FLOOR, DOORS)
    room["layers"].append(
        {"type": "objectgroup", "name": "Collision", "objects": COLLISION[shapes]}
    )
    piece = piece_by(folder, f'doors = "door"\n{rule}', room)
    assert (cells(piece), doors(piece)) == (CRATE, CROSS)


def test_shapes_around_a_bare_floor_are_its_walls(folder):
    room = tmj([" " * 7, *[" ..... "] * 5, " " * 7], DOORS)
    room["layers"].append({"type": "objectgroup", "name": "walls", "objects": SIDES})
    piece = piece_by(folder, 'doors = "door"', room)
    assert (cells(piece), doors(piece)) == (SHUT, CROSS)


def test_an_ldtk_entity_can_be_solid_and_a_door_never_is(folder):
    things = [entity("Crate", 2, 2), entity("Door", 3, 6)]
    level = ldtk_level(rows=[*SHUT[:6], "###.###"], entities=things)
    piece = piece_by(folder, 'doors = "Door"\nsolid = ["Walls", "Things"]', ldtk(level), "a.ldtk")
    assert cells(piece) == [*CRATE[:6], "###.###"]


def test_open_trim_above_a_wall_is_no_door(folder):
    rows = ["tttt.tt", "####.##", *SHUT[2:]]
    piece = piece_by(folder, "doors.gaps = true", painted(ground=rows))
    assert (cells(piece)[0], doors(piece)) == ("####.##", [("north", 4, 0, 1, 1)])


def test_single_cells_and_tiles_can_be_corrected(folder):
    room = painted(DOORS, ground=[*SHUT[:4], "#...t.#", "#.c...#", SHUT[6]])
    rules = """doors = "door"
        tiles = { solid = ["tiles.png:2,0"], floor = ["tiles.png:0,1"] }
        [room.a]
        add_walls = [[2, 2]]
        remove_doors = [[0, 3]]
        add_doors = [[4, 0], [0, 1]]"""
    piece = piece_by(folder, rules, room)
    assert cells(piece) == [*CRATE[:4], "#...#.#", *SHUT[5:]]
    assert doors(piece) == [CROSS[0], ("north", 3, 0, 2, 1), CROSS[2], ("west", 0, 1, 1, 1)]


def test_an_isometric_map_has_the_same_cells_and_is_never_turned(folder):
    flat = [each | {"x": each["x"] / 2, "y": each["y"] / 2} for each in DOORS]
    room = tmj(CRATE, flat, orientation="isometric", tileheight=8)
    piece = piece_by(folder, 'doors = "door"\nturns = "all"', room)
    assert (cells(piece), doors(piece), piece.turns) == (CRATE, CROSS, (0,))
    assert piece.sheets[0].style.center_of(1, 0) == (16, 8)


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize("index", ["odd", "even"])
def test_a_staggered_map_has_the_cells_that_touch_on_the_screen(folder, axis, index):
    shift = int(index == "even")
    rows, marks = [[" "] * 16 for _ in range(16)], []
    for y, row in enumerate(CRATE):
        for x, cell in enumerate(row):
            across, down = x - y + 8 + shift, x + y  # in half tiles
            if axis == "y":
                rows[down][across // 2] = cell
            else:
                rows[down // 2][across] = cell
            if any(door[1:3] == (x, y) for door in CROSS):
                marks.append(box(0, 0, type="door") | {"x": across * 8 + 8, "y": down * 4 + 4})
    more = {"orientation": "staggered", "staggeraxis": axis, "staggerindex": index}
    piece = piece_by(folder, 'doors = "door"', tmj(rows, marks, tileheight=8, **more))
    assert (cells(piece), doors(piece)) == (CRATE, CROSS)


@pytest.mark.parametrize("pattern", ["salle_é.tmj", "salle_é*", "*.tmj"])
def test_decomposed_accents_in_file_names_change_nothing(folder, pattern):
    def level_with(form):
        for old in folder.root.glob("*.tmj"):
            old.unlink()
        room = tmj(SHUT, DOORS)
        room["tilesets"][0]["image"] = "pavé.png"
        folder.write(unicodedata.normalize(form, "salle_é.tmj"), room)
        text = f'rooms = "{pattern}"\ndoors = "door"\nroom."salle_é".kind = "hall"'
        assert not folder.read("set.toml", text).warnings
        return generate("dungeon", 1, {"pieces": "res://set.toml", "rooms": 2}, project=folder.root)

    (folder.root / "tiles.png").rename(folder.root / unicodedata.normalize("NFD", "pavé.png"))
    level = level_with("NFD")
    assert level.art and {room.kind for room in level.rooms} == {"hall"}
    assert level.content_hash() == level_with("NFC").content_hash()


def test_one_bad_room_never_stops_the_others(folder):
    levels = [ldtk_level("Good"), ldtk_level("Short"), ldtk_level("Apart")]
    levels[1]["layerInstances"][1]["intGridCsv"].pop()
    levels[2] |= {"layerInstances": None, "externalRelPath": "gone.ldtkl"}
    folder.write("rooms/a.ldtk", ldtk(*levels, picture="../tiles.png"))
    folder.write("rooms/b.tmx", "<<<<<<< HEAD")
    folder.write("rooms/c.tmj", tmj(orientation="hexagonal"))
    folder.write("rooms/d.txt", "[odd]\n#+#\n#?#\n###\n" + HALL_TEXT)
    read = folder.read("set.toml", 'rooms = "rooms"')
    assert [piece.name for piece in read.pieces] == ["Good", "hall"]
    causes = ["damaged", "gone.ldtkl", "b.tmx is damaged", "hexagonal", "line 3: '?' has no"]
    assert all(cause in said for cause, said in zip(causes, read.warnings, strict=True))
    assert not folder.read("set.toml", 'rooms = "rooms"\ntake = ["Good", "hall"]').warnings
    with pytest.raises(ContentError, match=r"b\.tmx is damaged"):
        folder.read("set.toml", 'rooms = "rooms/b.tmx"')
