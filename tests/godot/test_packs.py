import pytest

import levelmill
from levelmill.content.table.cells import NO, YES
from levelmill.packs import PackOrder, write_pack
from tests.support.godot import ROOT

PROJECT = ROOT / "godot_project"
WIDE = {"width": "8", "start": "1,2", "theme": "stone", "braid": "50%"}
CITY = {"width": 56, "height": 48}
RUN = {"acts": 1, "moves": "3", "shops": "0", "events": "1", "levels": ["depths"]}
LEVELS = {
    "maze": ("maze", 2, {}),
    "wide": ("maze", 7, WIDE),
    "accent": ("maze", "é", WIDE),
    "bare": ("house", 3, {"furnish.density": 0.25}),
    "manor": ("manor", 0, {}),
    "first_floor": ("depths", 0, {}),
    "second_floor": ("depths", 0, {"floor": 2}),
}


@pytest.fixture(scope="module")
def given(tmp_path_factory):
    folder = tmp_path_factory.mktemp("päcks here")
    levels = [
        PackOrder("maze", [0, 1, 2, "monday"]),
        PackOrder("maze", [7, "é"], WIDE),
        PackOrder("house", [1]),
        PackOrder("house", [3], {"furnish.density": "0.25"}),
        PackOrder(str(PROJECT / "levelmill" / "manor.toml"), [0]),
        PackOrder("depths", [0], floors=(1, 2)),
    ]
    others = [
        PackOrder("tasks", [0], {"count": 2, "city_params": CITY}),
        PackOrder("run", [0], RUN),
        PackOrder("crowd", [0]),
    ]
    write_pack(levels, folder / "levels.levelpack", project=PROJECT)
    write_pack(others, folder / "deeper" / "others.LEVELPACK", project=PROJECT)
    hashes = {
        name: levelmill.generate(*request, project=PROJECT).content_hash()
        for name, request in LEVELS.items()
    }
    return {"folder": str(folder), "hashes": hashes, "city": CITY, "run": RUN}


def test_with_no_python_the_same_calls_give_the_same_levels_from_packs(game, given, tmp_path):
    no_python = {"LEVELMILL_PYTHON": None, "PATH": str(tmp_path)}
    game.run("packs.gd", "with_no_python", given, env=no_python, fast=True)


def test_python_is_asked_first_unless_packs_are_always_used(game, given):
    game.run("packs.gd", "with_python", given)


def test_a_pack_reads_yes_and_no_as_python_does(game):
    words = [*YES, *NO, " Yes ", "NEIN", "SÍ", "maybe", "2", "", True, False]
    meanings = game.run("yes_and_no.gd", "meanings", {"words": words})
    assert meanings == [read_by_python(word) for word in words]


def read_by_python(word):
    try:
        return [levelmill.find_recipe("dungeon").checked({"loops": word}, None)["loops"]]
    except levelmill.ParameterError:
        return []


YARD = """
from levelmill import Job, Level, layout

@layout
def packed_yard(job: Job, side: int = 5) -> Level:
    job.warn("The yard is bare.")
    level = Level(side, side)
    level.add_room("yard", level.bounds)
    return level
"""


@pytest.fixture
def yard(game):
    path = game.folder / "levelmill" / "packed_yard.py"
    path.write_text(YARD, "utf-8")
    yield path
    path.unlink()


def test_a_pack_answers_after_a_parameter_is_added(game, yard, tmp_path):
    write_pack([PackOrder("packed_yard", [0])], tmp_path / "old/a.levelpack", project=game.folder)
    yard.write_text(YARD.replace("= 5", "= 5, trees: int = 2"), "utf-8")
    write_pack([PackOrder("packed_yard", [1])], tmp_path / "b.levelpack", project=game.folder)
    game.run("packs.gd", "with_a_newer_parameter", {"folder": str(tmp_path)})


def test_a_debug_build_prints_each_warning_once(game, yard, tmp_path):
    write_pack([PackOrder("packed_yard", [0, 1])], tmp_path / "a.levelpack", project=game.folder)
    assert game.run("packs.gd", "count_warnings", {"folder": str(tmp_path)}) == 1
