import subprocess
import sys

import pytest

from levelmill import ContentError, generate
from levelmill.importers.sets import BUILTIN_SET, read_piece_set
from tests.importers.rooms import HALL_TEXT, TILE_SET, cells, tmj


def names(piece_set):
    return [piece.name for piece in piece_set.pieces]


def room(name, settings=""):
    return HALL_TEXT.replace("[hall]", f"[{name}]\n{settings}")


def test_a_set_declares_how_its_rooms_join(folder):
    folder.write("a.txt", HALL_TEXT)
    text = """rooms = "a.txt"
        Walls = "Abut"
        mating = "overlap"
        least-overlap = 2
        proof = "doors"
        wall_height = 2
        seal_tile = [3, 1]
        [[required]]
        tag = "Boss"
        least_depth = 3"""
    read = folder.read("set.toml", text)
    assert (read.walls, read.mating, read.proof) == ("abut", "overlap", "doors")
    assert (read.least_overlap, read.wall_height, read.seal_tile) == (2, 2, (0, 3, 1, 0))
    assert read.required == (("boss", 1, None, 3, None),)


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("'rooms/*.txt'", "abc"),
        ("'Rooms\\*'", "abc"),
        ("'rooms'", "abc"),
        ("'res://rooms/**/*.txt'", "abcd"),
        ("'res://*/deep/?.txt'", "d"),
        ("['rooms/c.txt', 'rooms/*']", "cab"),
    ],
)
def test_patterns_find_each_room_file_once_and_in_order(folder, pattern, found):
    for name in ("c", "a", "b", "deep/d", ".hidden"):
        folder.write(f"rooms/{name}.txt", room(name[-1]))
    folder.write("rooms/a.txt.import", "[remap]")
    assert names(folder.read("set.toml", f"rooms = {pattern}")) == list(found)


def test_the_nearest_declaration_of_a_setting_wins(folder):
    folder.write("a.txt", room("plain"))
    folder.write("b.txt", room("sourced") + room("own", "weight = 4") + room("x", "weight = 4"))
    text = """rooms = "*.txt"
        weight = 2
        [[source]]
        rooms = "b.txt"
        weight = 3
        [room.x]
        weight = 5"""
    assert [piece.weight for piece in folder.read("set.toml", text).pieces] == [2, 3, 4, 5]


def test_rooms_are_taken_and_skipped_by_name_and_a_misspelt_one_is_reported(folder):
    folder.write("a.txt", room("hall 1") + room("hall 2") + room("cellar"))
    read = folder.read("set.toml", 'rooms = "a.txt"\ntake = "Hall*"\nskip = ["* 2", "celar"]')
    assert names(read) == ["hall 1"]
    assert read.warnings == ("set.toml: Unknown room 'celar'. Did you mean 'cellar'?",)


def test_rooms_of_one_name_are_told_apart(folder):
    folder.write("a.txt", HALL_TEXT)
    folder.write("b.txt", HALL_TEXT * 2)
    assert len(set(names(folder.read("set.toml", 'rooms = "*.txt"')))) == 3


def test_a_set_adds_its_rooms_to_the_built_in_ones(folder):
    builtin = read_piece_set(BUILTIN_SET)
    folder.write("a.txt", room("my own", "least_count = 1"))
    read = folder.read("set.toml", 'rooms = "a.txt"\nbuiltin = true')
    assert (names(read), read.required) == (["my own", *names(builtin)], builtin.required)
    assert folder.read("set.toml") is read
    level = generate("dungeon", 1, {"pieces": str(folder.root / "set.toml")})
    assert "my own" in [placement.piece for placement in level.placements]


def test_a_change_to_any_file_of_a_set_shows_at_once(folder):
    folder.write("tiles.tsj", TILE_SET)
    folder.write("a.tmj", tmj(tilesets=[{"firstgid": 1, "source": "tiles.tsj"}]))
    first = folder.read("set.toml", 'rooms = ["*.tmj"]')
    assert folder.read("set.toml") is first
    folder.write("tiles.tsj", TILE_SET | {"tiles": [TILE_SET["tiles"][0] | {"id": 0}]})
    assert cells(folder.read("set.toml").pieces[0])[1][1:4] == "###"
    (folder.root / "tiles.png").unlink()
    assert not folder.read("set.toml").pieces[0].sheets
    folder.write("b.tmj", tmj())
    assert names(folder.read("set.toml")) == ["a", "b"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wals = 'abut'", "set.toml, line 2: Unknown key 'wals'. Did you mean 'walls'?"),
        ("walls = 'shared'", "line 2: Unknown walls 'shared'. Did you mean 'share'?"),
        ("walls = abut", "Text needs quotes"),
        ("weight = -1", "line 2: 'weight' must be a number that is at least 0"),
        ("[doors]\nnmae = 'Door'", r"line 3: Unknown \[doors\] key 'nmae'. Did you mean 'name'?"),
        ("[doors]\ntype = 'red'", r"\[doors\] needs one of name"),
        ("[doors]\ngaps = true\nname = 'Door'", "line 4: 'name' is for marks"),
        ("[solid]\nlayer = 'a'\nproof = 'doors'", "stands above the first"),
        ("[[required]]\nleast_count = 1", "needs the kind or tag"),
        ("[[source]]\nrooms = 'b.txt'", "There is no file .*b.txt. Did you mean 'a.txt'?"),
        ("[[source]]\nrooms = '*.tmx'", r"set.toml: No room file fits '\*.tmx'"),
        ("[[source]]\nrooms = 'tiles.png'", "tiles.png is not a room file"),
        ("[[source]]\nrooms = '../*.txt'", "outside the game's project"),
        ("skip = '*'", "set.toml has no usable room"),
        ("format = 2", "Update levelmill"),
    ],
)
def test_a_mistake_in_a_set_is_named(folder, text, message):
    folder.write("a.txt", HALL_TEXT)
    with pytest.raises(ContentError, match=message):
        folder.read("set.toml", f"rooms = 'a.txt'\n{text}")


def test_the_server_starts_without_the_editors_readers():
    code = "import sys, levelmill_bridge.server, levelmill.importers.sets; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "levelmill.importers.sets" in loaded
    assert not [name for name in loaded if name.endswith((".tiled", ".ldtk", ".zstd", ".etree"))]
