import csv
import runpy
import sys

import pytest

from levelmill import load_level
from tests.support.godot import ROOT, cases_in

PARTS = ("rules", "house", "town", "guild", "saving", "players", "screens")
SCRIPTS = [f"heist_{part}.gd" for part in PARTS]
SMALLEST_WINDOW = (1120, 640)


def categories():
    table = ROOT / "generators/levelmill/content/samples/items.csv"
    rows = csv.DictReader(table.read_text("utf-8").splitlines())
    return sorted({row["category"] for row in rows})


SLOW = ("heist_players.gd", "heist_saving.gd", "heist_screens.gd", "heist_town.gd")
CASES = [
    pytest.param(script, case, marks=[pytest.mark.full] * (script in SLOW))
    for script in SCRIPTS
    for case in cases_in(script)
]


@pytest.mark.parametrize(("script", "case"), CASES)
def test_heist(game, script, case, seeds):
    given = {"categories": categories(), "window": SMALLEST_WINDOW, "days": len(seeds(1, 60))}
    game.run(script, case, given, fast=True, seconds=600)


def test_heist_explains_a_missing_python_and_goes_on_once_it_is_there(game, tmp_path):
    env = {"LEVELMILL_PYTHON": str(tmp_path / "no-python"), "PATH": str(tmp_path)}
    given = {"python": sys.executable}
    assert "no-python" in game.run("heist_saving.gd", "error_on_screen", given, env=env, fast=True)


def test_closing_the_window_while_a_level_loads_logs_nothing(game, tmp_path):
    arguments = ("--headless", "--fixed-fps", "60", "--script", "res://tests/closing.gd")
    output = game.launch(*arguments, env={"LEVELMILL_DEMO_DATA": str(tmp_path)})
    assert output.splitlines()[2:] == ["Closed while loading: true"]
    assert not list(tmp_path.glob("*.save"))


def test_the_saved_guild_is_what_its_script_makes():
    data = ROOT / "godot_project/demos/heist/data"
    fresh = runpy.run_path(str(data / "guild.py"))["make_guild"]()
    assert load_level(data / "guild.level").content_hash() == fresh.content_hash()
