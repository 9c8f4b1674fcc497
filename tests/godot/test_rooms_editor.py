"""The marker nodes, in the real editor."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image

from tests.support.godot import ROOT, SCRIPTS, GodotProject

# They share one start of the editor.
pytestmark = [pytest.mark.full, pytest.mark.xdist_group("markers")]

SETTINGS = """config_version=5
[editor_plugins]
enabled=PackedStringArray("res://addons/driver/plugin.cfg")
[rendering]
textures/canvas_textures/default_texture_filter=0
"""
PLUGIN = '[plugin]\nname="d"\ndescription=""\nauthor=""\nversion=""\nscript="rooms_editor.gd"\n'


@pytest.fixture(scope="module")
def driven(godot, tmp_path_factory):
    """The folder with the driver's report and its screenshots."""
    root, results = tmp_path_factory.mktemp("editor"), tmp_path_factory.mktemp("results")
    for folder in ("addons/levelmill", "demos/rooms", "demos/art"):
        shutil.copytree(ROOT / "godot_project" / folder, root / folder)
    (root / "addons/driver").mkdir()
    (root / "addons/driver/plugin.cfg").write_text(PLUGIN, "utf-8")
    shutil.copy(SCRIPTS / "rooms_editor.gd", root / "addons/driver")
    (root / "project.godot").write_text(SETTINGS, "utf-8")
    project = GodotProject(godot, root)
    project.import_files()
    own_settings = {"XDG_CONFIG_HOME": str(results)}
    output = project.launch("--editor", "--", results, screen=True, env=own_settings, seconds=400)
    assert "SCRIPT ERROR" not in output, output[-4000:]
    return results


@pytest.fixture(scope="module")
def report(driven):
    return json.loads((driven / "report.json").read_text("utf-8"))


def test_a_marker_snaps_to_the_middle_of_its_cell(report):
    assert report["snapped"] == [200, 88]


def test_well_placed_markers_have_no_warning(report):
    assert len(report["shipped"]) > 50
    assert {report["fine"], *report["shipped"]} == {""}


@pytest.mark.parametrize(
    ("node", "warning"),
    [
        ("North", "faces inward. Set Facing to north"),
        ("North2", "faces along the wall"),
        ("West", "not on the room's outline"),
        ("South", "leads into a wall"),
        ("Portal", "on a wall"),
        ("Enemies", "outside the room"),
        ("Slot", "no type"),
        (".", "Most Count is below"),
    ],
)
def test_a_misplaced_marker_says_what_is_wrong(report, node, warning):
    assert warning in report[node]


def test_markers_are_drawn_in_red_when_misplaced(driven):
    pixels = np.asarray(Image.open(driven / "room.png").convert("RGB"))
    for colour in ((0x5F, 0xE0, 0x8A), (0xFF, 0x45, 0x45)):
        assert (pixels == colour).all(axis=2).sum() > 500
