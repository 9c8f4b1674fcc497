"""With no set, rooms are read as their author meant them, and clicks correct the rest."""

import tomllib

import pytest

from levelmill import ContentError
from levelmill.importers.guess import guess_set
from levelmill.model.project import Project
from levelmill_bridge.server.room_sets import Click, describe_set
from tests.importers.rooms import (
    SHUT,
    TILE_SET,
    box,
    cells,
    doors,
    entity,
    ldtk,
    ldtk_level,
    painted,
    tmj,
)
from tests.importers.test_conventions import CROSS, DOOR_TILES, FLOOR, SIDES

OPEN = ["###.###", *SHUT[1:3], ".......", *SHUT[4:6], "###.###"]
RIM = [row.replace(".", " ") for row in SHUT]
BARE = [{"firstgid": 1, **TILE_SET, "tiles": []}]


def marks(names, **details):
    places = zip(names.split(), CROSS, strict=True)
    return [
        box(x + 0.5, y + 0.5, type="", name=name, **details) for name, (_, x, y, _, _) in places
    ]


def with_shapes(room, name):
    return room | {
        "layers": [*room["layers"], {"type": "objectgroup", "name": name, "objects": SIDES}]
    }


def on_a_backdrop():
    room = tmj([" " * 17] * 5 + [row.center(17) for row in OPEN] + [" " * 17] * 5, [])
    room["layers"].insert(0, room["layers"][0] | {"name": "void", "data": [3] * 17 * 17})
    return room


def floor_as_values():
    rows = [row.translate({ord("#"): ".", ord("."): "#"}) for row in SHUT]
    level = ldtk_level(rows=rows, entities=[entity("Door", x, y) for _, x, y, _, _ in CROSS])
    level["layerInstances"][1]["__identifier"] = "Layout"
    return ldtk(level)


DOORS = marks("door door door door")
ROOMS = {
    "names that end alike": tmj(SHUT, marks("east_door north_door south_door west_door")),
    "two words": tmj(SHUT, marks("Exit Door1 Entrance Door2")),
    "sides": tmj(SHUT, marks("Right Top Bottom Left")),
    "a property": tmj(SHUT, marks("a b c d", role="door")),
    "an exit that is no door": tmj(OPEN, [box(3.5, 3.5, type="", name="exit")]),
    "marks before their openings": tmj(
        OPEN,
        [
            box(3.5, 1.5, type="door"),
            box(3.5, 5.5, type="door"),
            box(1.5, 3.5, type="door"),
            box(5.5, 3.5, type="door"),
        ],
    ),
    "one door of four marked": tmj(OPEN, DOORS[:1]),
    "a layer of door tiles": painted(ground=SHUT, Doors=DOOR_TILES),
    "shut and unmarked": tmj(SHUT, []),
    "a layer named for walls": painted(DOORS, ground=FLOOR, StoneWalls=RIM) | {"tilesets": BARE},
    "a layer with any name": painted(DOORS, a=FLOOR, b=RIM, c=["", " t"]) | {"tilesets": BARE},
    "one layer and no collision": tmj(OPEN, [], tilesets=BARE),
    "a backdrop around it": on_a_backdrop(),
    "collision rectangles": with_shapes(tmj(FLOOR, DOORS), "Blockers"),
    "an IntGrid": ldtk(ldtk_level(rows=OPEN, entities=[])),
    "an IntGrid of floor": floor_as_values(),
}


def guessed(folder, *names):
    text = guess_set([folder.file(name) for name in names])
    return folder.read("levelmill/guess.toml", text), tomllib.loads(text)


@pytest.mark.parametrize("room", ROOMS)
def test_the_guess_finds_the_walls_and_all_the_doors(folder, room):
    name = "a.ldtk" if "defs" in ROOMS[room] else "a.tmj"
    folder.write(name, ROOMS[room])
    piece_set, _ = guessed(folder, name)
    (piece,) = piece_set.pieces
    assert (doors(piece), piece_set.proof) == (CROSS, "cells")
    assert cells(piece) in (SHUT, OPEN)


@pytest.mark.parametrize(
    ("layers", "height"),
    [
        ({"ground": [SHUT[0], "#fffff#", *SHUT[2:]]}, 2),
        ({"ground": [SHUT[0], "#fffff#", *SHUT[2:]], "props": ["", "", " ccccc"]}, 2),
        ({"ground": SHUT, "Tile Layer 2": ["", " ccccc"]}, 1),
        ({"ground": [SHUT[0], SHUT[0], *["##...##"] * 3, SHUT[0], SHUT[0]]}, 1),
    ],
)
def test_the_guess_measures_the_walls_without_the_furniture(folder, layers, height):
    folder.write("a.tmj", painted(DOORS, **layers))
    assert guessed(folder, "a.tmj")[0].wall_height == height


def test_the_guess_knows_a_room_seen_from_the_side(folder):
    rows = [
        "############",
        "#          #",
        "#  ####    #",
        "#          #",
        "#     ###  #",
        "            ",
    ]
    folder.write("a.tmj", tmj([*rows, rows[0]], []))
    assert guessed(folder, "a.tmj")[0].proof == "doors"


def test_a_nameless_tile_that_lies_only_here_and_there_in_the_wall_is_a_door(folder):
    rows = ["#c#####", *SHUT[1:4], "c.....c", SHUT[5], "####c##"]
    for name in "abc":
        folder.write(f"rooms/{name}.tmj", painted(ground=rows))
    piece = guessed(folder, "rooms")[0].pieces[0]
    assert [door[1:3] for door in doors(piece)] == [(6, 4), (1, 0), (4, 6), (0, 4)]


def test_a_room_that_lies_deep_in_rock_is_cut_out_of_it(folder):
    rows = ["#" * 21] * 7 + [f"#######{row}#######" for row in SHUT] + ["#" * 21] * 7
    folder.write("a.tmj", tmj(rows, [box(8.5, 10.5, type="door"), box(12.5, 10.5, type="door")]))
    (piece,) = guessed(folder, "a.tmj")[0].pieces
    assert (piece.size, [door[0] for door in doors(piece)]) == ((9, 9), ["east", "west"])


def test_an_opening_that_leads_nowhere_is_no_door(folder):
    folder.write("a.tmj", tmj([".##.##.", *OPEN[1:]], []))
    assert doors(guessed(folder, "a.tmj")[0].pieces[0]) == CROSS


def test_an_overworld_is_said_to_be_no_room(folder):
    folder.write("a.tmj", tmj(["." * 40] * 20 + ["." * 20 + "#" * 5 + "." * 15] * 20, []))
    folder.write("b.tmj", tmj(OPEN, []))
    said = [
        describe_set(f"res://{e}.tmj", "", None, Project(folder.root))["warnings"] for e in "ab"
    ]
    assert "looks like a whole level or overworld" in said[0][0]
    assert said[1] == []


def test_rooms_with_doors_on_one_side_only_get_one_on_the_other(folder):
    for name in ("a.tmj", "b.tmj"):
        folder.write(name, tmj(SHUT, [DOORS[1]]))
    assert doors(guessed(folder, "a.tmj", "b.tmj")[0].pieces[1]) == CROSS[1:3]


def test_a_room_on_another_grid_is_left_out_by_the_guess_and_named_otherwise(folder):
    for name, size in (("a", 16), ("b", 32), ("c", 16)):
        folder.write(f"{name}.tmj", tmj(OPEN, [], tilewidth=size, tileheight=size))
    assert [each.name for each in guessed(folder, "res://")[0].pieces] == ["a", "c"]
    (warning,) = folder.read("set.toml", 'rooms = "*.tmj"\ndoors.gaps = true').warnings
    assert warning.startswith("b.tmj has cells of 32x32 pixels")


def test_a_folder_of_several_editors_rooms_gets_one_set_that_takes_new_files(folder):
    room = ROOMS["sides"] | {"tilesets": [{"firstgid": 1, **TILE_SET, "image": "res://tiles.png"}]}
    folder.write("rooms/deep/start room.tmj", room)
    folder.write("rooms/b.ldtk", ldtk(ldtk_level(rows=OPEN, entities=[]), picture="../tiles.png"))
    folder.write("rooms/README.txt", "Rooms + doors")
    folder.write("rooms/stats.json", "{}")
    piece_set, _ = guessed(folder, "rooms")
    assert [(p.name, p.kind) for p in piece_set.pieces] == [
        ("start room", "spawn"),
        ("Hall", "room"),
    ]
    assert not piece_set.warnings
    folder.write("rooms/deep/new.tmj", room)
    assert len(folder.read("levelmill/guess.toml").pieces) == 3


@pytest.fixture
def tab(folder):
    """Asks as the dock's Rooms tab does, and gives the pieces of the set that is then saved."""

    def ask(*click, source="res://rooms", everywhere=False):
        project = Project(folder.root, confined=True)
        reply = describe_set(source, "a", Click(*click, everywhere) if click else None, project)
        return folder.read(reply["set"]).pieces

    room = painted([*DOORS, box(1.5, 0.5, type="hatch")], ground=[*SHUT[:4], "#.t.t.#", *SHUT[5:]])
    room["tilesets"][0]["image"] = "../tiles.png"
    folder.write("rooms/a.tmj", room)
    folder.write("rooms/b.tmj", room)
    return ask


@pytest.mark.parametrize(
    ("click", "everywhere", "walls", "door_counts"),
    [
        (("wall", (2, 4)), False, [25, 24], [4, 4]),
        (("wall", (2, 4)), True, [26, 26], [4, 4]),
        (("door", (3, 0)), False, [24, 24], [3, 4]),
        (("door", (0, 5)), False, [24, 24], [5, 4]),
    ],
)
def test_a_click_is_saved_and_a_second_takes_it_back(
    folder, tab, click, everywhere, walls, door_counts
):
    tab()
    path = folder.root / "levelmill/rooms.toml"
    path.write_bytes(mine := b"# mine\r\n" + path.read_bytes().replace(b"\n", b"\r\n"))
    pieces = tab(*click, everywhere=everywhere)
    assert ["".join(cells(each)).count("#") for each in pieces] == walls
    assert [len(each.connectors) for each in pieces] == door_counts
    tab(*click, everywhere=everywhere)
    assert path.read_bytes() == mine


def test_a_click_on_a_mark_makes_doors_of_all_like_it(tab):
    assert [len(each.connectors) for each in tab("door", (1, 0), everywhere=True)] == [5, 5]


def test_a_click_that_means_nothing_is_explained_and_another_file_is_never_replaced(folder, tab):
    folder.write("levelmill/rooms.toml", recipe := 'layout = "maze"')
    with pytest.raises(ContentError, match="must lie in the outer wall"):
        tab("door", (3, 3))
    assert (folder.root / "levelmill/rooms.toml").read_text() == recipe
    assert len(folder.read("levelmill/rooms2.toml").pieces) == 2
