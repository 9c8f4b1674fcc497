"""A small game that ships packs alone, exported with "Export selected scenes"."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import msgpack
import pytest

import levelmill
from levelmill.packs import Pack, PackOrder, write_pack
from levelmill_bridge.setup.install import install
from tests.shipping.exports import complaints_in, export, play, prepare_preset
from tests.support.bad_files import archive, parts_of
from tests.support.godot import ROOT, GodotProject

pytestmark = pytest.mark.xdist_group("pack export")

SMALL = Path(__file__).parent / "small"
RELEASED_PACK = ROOT / "tests" / "samples" / "formats" / "1" / "levels.levelpack"
PRIVATE = ["playtest/alice.save", "playtest/bug.level", "levelmill/notes/scan.png", "art/draft.png"]
OWN = """
from pathlib import Path
from levelmill import Job, Level, layout
import sizes

@layout
def yard(job: Job) -> Level:
    side = int((Path(__file__).parent.parent / "side.txt").read_text()) + sizes.MORE
    level = Level(side, side)
    level.add_room("yard", level.bounds)
    return level
"""


def edit(path, old, new):
    """Keeps its date, as a checkout or an unzip may."""
    before, text = path.stat(), path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def hashes(asks, project):
    return [levelmill.generate(*ask, project=project).content_hash() for ask in asks]


def write_older_pack(path):
    """Of maze 1, as if from before `braid` was a parameter."""
    write_pack([PackOrder("maze", [1])], path)
    packed, *levels = parts_of(path)
    index = msgpack.unpackb(packed)
    maze = index["recipes"]["maze"]
    del maze["defaults"]["braid"]
    described = maze["description"]
    described["parameters"] = [each for each in described["parameters"] if each["name"] != "braid"]
    path.write_bytes(archive(b"PACK", [msgpack.packb(index), *levels]))


def refresh(folder, packs=("res://levels.levelpack",), **changes):
    """What an export asks of Python."""
    scratch = folder.parent / "order"
    scratch.mkdir(exist_ok=True)
    order = {"project": str(folder), "godot": "", "version": levelmill.__version__, "packs": packs}
    order |= {"systems": [], "embeds": False, "stage_seconds": 60} | changes
    (scratch / "order.json").write_text(json.dumps(order), "utf-8")
    command = [sys.executable, "-P", "-m", "levelmill_bridge.shipping.exporting", scratch]
    subprocess.run(command, check=False, timeout=120)
    return json.loads((scratch / "answer.json").read_bytes())


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(SMALL, tmp_path / "Mon jeu é"))


@pytest.fixture(scope="module")
def small(godot, tmp_path_factory):
    folder = Path(shutil.copytree(SMALL, tmp_path_factory.mktemp("small") / "Mon jeu é"))
    install(folder)
    for part in ("demos/rooms", "levelmill/room_cache/demos/rooms"):
        shutil.copytree(ROOT / "godot_project" / part, folder / part)
    (folder / "demos" / "art").mkdir()
    for name in ("demos/art/flame.png", "demos/art/temple.png"):
        for each in (name, f"{name}.import"):
            shutil.copy(ROOT / "godot_project" / each, folder / each)
    shutil.copy(ROOT / "godot_project/levelmill/painted_dungeon.toml", folder / "levelmill")
    shutil.copy(folder / "data" / "items.csv", folder / "levelmill")
    for name in (*PRIVATE, "story/one.level", "intro.level"):
        (folder / name).parent.mkdir(exist_ok=True)
        if name.endswith(".png"):
            shutil.copy(folder / "art" / "t.png", folder / name)
        else:
            levelmill.save_level(levelmill.generate("maze"), folder / name)
    return GodotProject(godot, folder)


@pytest.mark.full
def test_an_export_ships_todays_levels_with_their_art_and_nothing_private(
    small, template, tmp_path
):
    folder = small.folder
    tables = dict.fromkeys(["loot.items_table", "loot.loot_table"], folder / "levelmill/items.csv")
    recipes = ("crypt", "shop", "tiled", "painted_dungeon")
    orders = [*(PackOrder(name, [0]) for name in recipes), PackOrder("house", [0], tables)]
    write_pack(orders, folder / "levels.levelpack", project=folder)
    spellings = [
        "items.csv",
        "./Items.csv",
        "levelmill\\items.csv",
        "res://a/../levelmill/items.csv",
    ]
    asks = [[name, 0, {}] for name in recipes]
    packed = hashes(asks, folder)
    edit(folder / "levelmill" / "cellar.txt", "#..e..#", "#b.e.b#")
    edit(folder / "data" / "items.csv", "1200,1500", "12,15")
    wanted = hashes(asks, folder)
    assert wanted[0] != packed[0] and wanted[1] != packed[1]
    asks += [["house", 0, dict.fromkeys(tables, each)] for each in spellings]
    wanted += hashes([["house", 0, tables]], folder) * len(spellings)
    write_older_pack(tmp_path / ".local/share/godot/app_userdata/Small/downloaded.levelpack")
    asks += [["maze", 1, {"braid": 0}]]
    wanted += hashes(asks[-1:], folder)
    asks += [["house", 0, dict.fromkeys(tables, "res://items.csv")]]
    settings = (folder / "project.godot").read_bytes()

    output = export(small, template, tmp_path / "out" / "game")

    assert not complaints_in(output), output
    report = play(tmp_path / "out", asks, tmp_path)
    assert report["answers"] == [*wanted, "not_packed"]
    assert {"art/t.png", "intro.level", "story/one.level"} <= set(report["files"])
    assert not {*PRIVATE} & {*report["files"]}
    assert not [each for each in report["files"] if "/editor/" in each]
    shipped = (tmp_path / "out" / "game.pck").read_bytes()
    assert b"LevelmillExport" not in shipped
    for content in (shipped, *parts_of(folder / "levels.levelpack")):
        assert str(folder.parent).encode() not in content
    assert (folder / "project.godot").read_bytes() == settings


@pytest.mark.full
def test_a_pack_that_cannot_be_made_again_is_left_out_and_fails_the_export(
    small, template, tmp_path
):
    recipe, pack = small.folder / "levelmill" / "gone.toml", small.folder / "levels.levelpack"
    recipe.write_text('extends = "maze"', "utf-8")
    write_pack([PackOrder("gone", [0])], pack, project=small.folder)
    before = pack.read_bytes()
    recipe.unlink()
    prepare_preset(small, template)
    command = [small.godot, "--headless", "--path", small.folder, "--export-release", "Linux"]
    run = subprocess.run([*command, tmp_path / "game"], capture_output=True, timeout=180)
    assert run.returncode == 1
    assert b"levels.levelpack could not be made again" in run.stderr and b"'gone'" in run.stderr
    assert b"levels.levelpack" not in (tmp_path / "game.pck").read_bytes()
    assert pack.read_bytes() == before


@pytest.mark.full
def test_with_no_python_a_pack_is_shipped_and_the_export_says_it_may_be_stale(
    small, template, tmp_path
):
    shutil.copy(RELEASED_PACK, small.folder / "levels.levelpack")
    record = (small.folder / ".levelmill").rename(tmp_path / "away")
    try:
        no_python = {"LEVELMILL_PYTHON": None, "PATH": str(tmp_path)}
        output = export(small, template, tmp_path / "game", no_python)
    finally:
        record.rename(small.folder / ".levelmill")
    assert "levels.levelpack could not be checked" in output and "SCRIPT ERROR" not in output
    assert "levels.levelpack" in play(tmp_path, [], tmp_path)["files"]


def test_a_pack_follows_all_that_it_was_made_from_and_is_otherwise_left_alone(folder):
    own, pack = folder / "levelmill", folder / "levels.levelpack"
    (own / "yard.py").write_text(OWN, "utf-8")
    (own / "sizes.py").write_text("MORE = 1", "utf-8")
    (folder / "side.txt").write_text("5", "utf-8")
    asks = [["yard", 0], ["maze", 0], ["tiled", 0]]
    write_pack([PackOrder(name, [0]) for name, _ in asks], pack, project=folder)
    assert refresh(folder)["remade"] == []
    record = next((folder / ".levelmill" / "packs").iterdir())
    dates = [path.stat().st_mtime_ns for path in (pack, record)]
    assert refresh(folder)["remade"] == []
    assert [path.stat().st_mtime_ns for path in (pack, record)] == dates
    for change in (
        lambda: edit(folder / "side.txt", "5", "6"),
        lambda: edit(own / "sizes.py", "1", "2"),
        lambda: edit(folder / "art" / "room.tmx", "4,0,0,0,0,0,4", "4,0,5,0,0,0,4"),
        lambda: (folder / "art" / "t.png").unlink(),
        lambda: (own / "maze.toml").write_text('extends = "cave"', "utf-8"),
    ):
        change()
        assert refresh(folder)["remade"] == ["res://levels.levelpack"]
        assert [level.content_hash() for level in Pack(pack)] == hashes(asks, folder)


def test_a_released_pack_is_made_again_from_its_own_orders(folder):
    shutil.copy(RELEASED_PACK, folder)
    assert refresh(folder)["faults"] == {}
    old, new = Pack(RELEASED_PACK), Pack(folder / "levels.levelpack")
    assert new.orders == old.orders and new.count_by_recipe() == old.count_by_recipe()


def test_a_generator_that_hangs_or_another_version_is_a_fault(folder):
    (folder / "levelmill" / "yard.py").write_text(OWN.replace("import sizes", ""), "utf-8")
    write_pack([PackOrder("maze", [0])], folder / "levels.levelpack", project=folder)
    assert "The add-on is 99" in str(refresh(folder, version="99")["faults"])
    hangs = OWN.replace("import sizes", "").replace("yard", "maze")
    hangs = hangs.replace("    side =", "    __import__('time').sleep(100)\n    side =")
    (folder / "levelmill" / "yard.py").write_text(hangs, "utf-8")
    assert "may hang" in str(refresh(folder, stage_seconds=0.5)["faults"])


@pytest.mark.full
def test_a_tables_columns_do_not_ship_as_translations_but_the_games_own_do(
    godot, folder, template, tmp_path
):
    install(folder)
    for name in ("listed", "loaded"):
        (folder / "data" / f"{name}.csv").write_text("keys,en\nHELLO,Hello\n", "utf-8")
    script = 'extends Node\n# From listed.csv and loaded.csv.\nvar p := "res://data/loaded.%s.translation"'
    (folder / "words.gd").write_text(script, "utf-8")
    with (folder / "project.godot").open("a", encoding="utf-8") as settings:
        settings.write("\n[internationalization]\nlocale/translations=")
        settings.write('PackedStringArray("res://data/listed.en.translation")\n')
    edit(folder / "export_presets.cfg", '"scenes"', '"all_resources"')
    project = GodotProject(godot, folder)
    prepare_preset(project, template)
    project.launch("--headless", "--export-pack", "Linux", tmp_path / "game.zip")
    assert list(folder.glob("data/items.*.translation"))
    with zipfile.ZipFile(tmp_path / "game.zip") as shipped:
        found = {name for name in shipped.namelist() if name.endswith(".translation")}
    assert found == {"data/listed.en.translation", "data/loaded.en.translation"}
