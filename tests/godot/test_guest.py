"""The guide to an existing game, followed in one with tall walls, wide doors and its own saves."""

import shutil
from pathlib import Path

from PIL import Image

import levelmill
from levelmill_bridge.setup.install import install
from tests.support.godot import SCRIPTS, GodotProject
from tests.support.manual import examples, files_to_save, save

GUIDE = "guides/existing-game"


def test_floors_join_a_game_in_under_30_lines_and_outlast_its_own_saves(godot, tmp_path):
    folder = Path(shutil.copytree(Path(__file__).with_name("guest"), tmp_path / "Keep"))
    Image.new("RGB", (64, 16), "tan").save(folder / "tiles.png")
    install(folder)
    (glue,) = examples(GUIDE, "gdscript")
    assert sum(bool(line.strip()) for line in glue.splitlines()) < 30
    save({"floor.gd": glue, **files_to_save(GUIDE)}, folder)
    (folder / "tests").mkdir()
    for script in (SCRIPTS / "case.gd", SCRIPTS / "runner.gd", folder / "playing.gd"):
        shutil.copy(script, folder / "tests")
    game = GodotProject(godot, folder)
    game.import_files()

    options = {"env": {"XDG_DATA_HOME": str(tmp_path)}, "fast": True, "seconds": 240}
    saved = game.run("playing.gd", "test_down_a_floor_and_back_up_and_then_a_save", **options)
    loaded = game.run("playing.gd", "test_a_loaded_game_goes_on_and_leads_out", **options)
    assert loaded == saved and saved["open"] and saved["keys"] == 0


def test_the_guides_recipe_brings_no_traps_or_puzzles_to_a_deep_floor(tmp_path):
    save(files_to_save(GUIDE), tmp_path)
    level = levelmill.generate_level("floors", 7, {"floor": 9, "stairs": False}, project=tmp_path)
    assert not [each.kind for each in level.objects if each.kind.startswith(("trap", "puzzle"))]
