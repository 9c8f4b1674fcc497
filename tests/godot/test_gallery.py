import re

import pytest
from PIL import Image

from tests.support.godot import cases_in

SCRIPTS = (
    "gallery_play.gd",
    "gallery_menu.gd",
    "gallery_town.gd",
    "gallery_side_view.gd",
    "gallery_3d.gd",
)


@pytest.mark.parametrize(("script", "case"), [(s, case) for s in SCRIPTS for case in cases_in(s)])
def test_gallery(game, script, case):
    game.run(script, case, fast=True)


def test_a_missing_python_is_explained_on_the_screen(game, tmp_path):
    env = {"LEVELMILL_PYTHON": str(tmp_path / "no-python"), "PATH": str(tmp_path)}
    assert "no-python" in game.run("gallery_menu.gd", "error_on_screen", env=env, fast=True)


def test_the_project_opens_in_the_editor_without_a_complaint(game):
    scene = "res://demos/gallery/gallery.tscn"
    output = game.launch("--headless", "--editor", scene, "--quit-after", "200")
    assert not re.search("ERROR|WARNING", output), output


@pytest.mark.full
def test_screenshots_show_every_recipe(game, tmp_path):
    folder = tmp_path / "new folder"
    game.launch("--", "--screenshots", folder, screen=True)
    samples = {path.stem for path in (game.folder / "levelmill").glob("*.toml")}
    for name in ("house", "maze", "cave", *samples):
        with Image.open(folder / f"{name}.png") as picture:
            middle = picture.crop((320, 180, 960, 540))
            assert len(middle.getcolors(640 * 360)) > 15, f"{name} shows no level"


def test_screenshots_fail_with_the_cause_when_there_is_no_screen(game, tmp_path):
    with pytest.raises(AssertionError, match="needs a screen"):
        game.launch("--headless", "--", "--screenshots", tmp_path)
