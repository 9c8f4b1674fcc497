import re

import pytest
from click.testing import CliRunner
from PIL import Image

from levelmill.preview.piece_sheet import KEY
from levelmill_bridge.cli import commands
from tests.importers.rooms import HALL_TEXT, SHUT, box, entity, is_the_hall, ldtk, ldtk_level, tmj
from tests.support.manual import examples


@pytest.fixture
def run(folder, monkeypatch):
    monkeypatch.chdir(folder.root)

    def run_import(*arguments, exits=0):
        result = CliRunner().invoke(commands, ["import", *arguments], catch_exceptions=False)
        assert result.exit_code == exits, result.output
        return result

    return run_import


def test_import_lists_the_pieces_and_says_which_it_skipped(folder, run):
    folder.write("a.txt", HALL_TEXT + "[closed]\n###\n#.#\n###")
    result = run("a.txt")
    assert re.search(r"hall +room +5x4 +N1 E1 S1 W1", result.stdout)
    assert "1 usable, 1 skipped" in result.stdout
    assert "loops" in result.stdout
    assert "[closed] is skipped: it has no door" in result.stderr


def test_a_set_that_can_make_no_level_fails(folder, run):
    folder.write("a.txt", HALL_TEXT)
    folder.write("levelmill/set.toml", 'rooms = "../a.txt"\n[[required]]\ntag = "boss"')
    assert "'boss'" in run("set.toml", exits=2).stderr


def test_a_set_is_read_in_the_project_that_it_lies_in(folder, run):
    folder.write("game/project.godot", "")
    folder.write("game/a.txt", HALL_TEXT)
    folder.write("game/levelmill/set.toml", 'rooms = "res://a.txt"')
    assert "1 usable" in run("game/levelmill/set.toml").stdout
    assert "There is no file" in run("game/levelmill/set.toml", "--project", ".", exits=2).stderr


def test_spaces_drawn_as_floor_are_explained(folder, run):
    folder.write("a.txt", "##+##\n#   #\n#####")
    assert "Draw floor as `.`" in run("a.txt", exits=2).stderr


def test_that_no_room_has_a_door_is_said_once(folder, run):
    folder.write("a.txt", "[a]\n###\n#.#\n###\n[b]\n###\n#.#\n###")
    said = run("a.txt", exits=2).stderr
    assert said.count("skipped") == 1
    assert "2 rooms are skipped" in said


def test_a_corridor_with_one_door_is_an_end_cap(folder, run):
    folder.write("a.txt", HALL_TEXT + "[stub]\nkind = corridor\n#+#\n#.#\n###")
    assert re.search(r"stub +end_cap", run("a.txt").stdout)


def test_the_sheet_shows_marks_over_the_author_s_art(folder, run):
    folder.write("a.tmj", tmj(objects=[box(2, 0, 2, 1), box(0, 2, 1, 1), box(1, 1, type="portal")]))
    run("a.tmj", "-o", "sheet.png")
    with Image.open(folder.root / "sheet.png") as sheet:
        above_the_key = sheet.crop((0, 0, sheet.width, sheet.height - 90))
    colours = {colour for _, colour in above_the_key.getcolors(10**6)}
    assert {(0, 128, 128), KEY["portal point"], KEY["door, with its width"]} <= colours
    assert KEY["spawn area"] not in colours
    assert "ordinary .png" in run("a.tmj", "-o", "sheet.jpg", exits=2).stderr


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ldtk", ldtk(ldtk_level(entities=[entity("Exit", 2, 0, 2), entity("Exit", 0, 2)]))),
        ("a.tmj", tmj(objects=[box(2, 0, 2, 1, "", "Door 1"), box(0, 2, 1, 1, "", "Door 2")])),
        (
            "b.tmj",
            tmj(objects=[box(2, 0, 2, 1, "", role="door"), box(0, 2, 1, 1, "", role="door")]),
        ),
        ("c.tmj", tmj(objects=[])),
        ("hall_LT.tmj", tmj(objects=[])),
    ],
    ids=["entity", "name", "property", "gaps", "letters"],
)
def test_with_no_set_it_reads_by_a_guess_that_it_can_write(folder, run, name, content):
    folder.write(name, content)
    shown = run(name).stdout
    assert "1 usable" in shown
    assert not (folder.root / "levelmill").exists()
    run(name, "--write")
    assert is_the_hall(folder.read("levelmill/rooms.toml").pieces[0])
    assert shown.endswith((folder.root / "levelmill/rooms.toml").read_text("utf-8"))


def test_the_guess_knows_corridors_by_their_kind_or_their_name(folder, run):
    folder.write("a.ldtk", ldtk(ldtk_level(entities=[], room_type="Hallway")))
    folder.write("Long_Passage.tmj", tmj(objects=[]))
    for name in ("a.ldtk", "Long_Passage.tmj"):
        assert re.search(" corridor +5x4", run(name).stdout)


def test_a_set_that_is_there_is_never_replaced_unasked(folder, run):
    folder.write("world/Rooms/a.txt", HALL_TEXT)
    folder.write("mine.toml", "# mine")
    assert "so it was kept" in run("-o", "mine.toml", exits=2).stderr
    assert (folder.root / "mine.toml").read_text() == "# mine"
    run("-o", "mine.toml", "--force")
    assert "1 usable" in run("mine.toml").stdout


def test_a_set_that_finds_no_door_is_offered_a_guess(folder, run):
    folder.write("a.tmj", tmj(objects=[]))
    folder.write("set.toml", 'rooms = "a.tmj"')
    guess = run("set.toml", exits=2).stderr.partition("import that:")[2]
    assert is_the_hall(folder.read("levelmill/rooms.toml", guess).pieces[0])


def test_doors_off_the_outline_are_named_as_the_cause_and_their_rule_is_not_offered(folder, run):
    folder.write("a.tmj", tmj(SHUT, [box(3.5, 3.5, type="door")]))
    folder.write("set.toml", 'rooms = "a.tmj"\ndoors = "door*"')
    said = run("set.toml", exits=2).stderr
    assert "Doors were found, but they lie off the outline" in said
    assert "door*" not in said


def test_the_manual_s_examples_work(folder, run):
    (picture,) = examples("guides/your-rooms", "text")
    sets = examples("guides/your-rooms", "toml")
    sets += examples("reference/content-files#Sets of rooms", "toml")
    folder.write("levelmill/cellars.txt", picture)
    folder.write("rooms/castle.ldtk", ldtk(ldtk_level(room_type="Spawn")))
    folder.write("rooms/caves/hall_LT.tmj", tmj())
    assert sets
    for text in sets:
        folder.write("levelmill/rooms.toml", text)
        assert " 0 skipped" in run("rooms.toml").stdout
