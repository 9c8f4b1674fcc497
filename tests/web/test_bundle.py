"""`levelmill bundle --target web`, and what its runtime makes under Node."""

import shutil

import pytest

import seed_catalogue
from levelmill_bridge.setup.probe import serving
from levelmill_bridge.shipping import web
from levelmill_bridge.shipping.bundle.building import bundle
from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.parts.systems import SYSTEMS

pytestmark = pytest.mark.xdist_group("web")

OWN_LAYOUT = """
{imports}
from levelmill import Level, layout

@layout
def own():
    level = Level(5, 5)
    level.add_room("hall", level.bounds)
    level.data["number"] = {number}
    return level
"""


def test_the_games_own_python_tables_and_masks_are_checked_in_pyodide(web_bundle):
    assert {"troubled", "stocked", "oval_keep", "cells", "house"} <= set(web_bundle.recipes)
    assert web_bundle.warnings == []


def test_a_player_downloads_at_most_14_megabytes_and_gets_the_licences(web_bundle):
    assert web_bundle.size <= 14e6
    notices = (web_bundle.folder / "LICENSES.txt").read_text("utf-8")
    assert all(f"==== {name} " in notices for name in ("Pyodide", "numpy", "levelmill"))


def test_pyodide_makes_the_whole_seed_catalogue(web_bundle):
    with serving(web.command_for(web_bundle.folder), 900) as ask:
        for name, entry in seed_catalogue.read().items():
            assert ask("call", {"function": "digests_of", "args": [name]})["value"] == entry.digests


@pytest.fixture
def game_with(tmp_path):
    def write(imports="", number="1"):
        (tmp_path / "project.godot").touch()
        (tmp_path / "levelmill").mkdir(exist_ok=True)
        text = OWN_LAYOUT.format(imports=imports, number=number)
        (tmp_path / "levelmill" / "own.py").write_text(text, "utf-8")
        return tmp_path

    return write


@pytest.mark.full
def test_a_recipe_that_differs_in_pyodide_is_refused_by_name(game_with, node):
    game = game_with("import numpy as np", "int((np.array([100_000]) * 100_000)[0])")
    with pytest.raises(BundleError, match=r"(?s)'own'.*another result.*32 bits"):
        bundle(game, SYSTEMS["web"])
    assert not (game / ".levelmill" / "bundles" / "web").exists()


@pytest.mark.full
def test_a_package_with_no_wasm_wheel_is_refused_by_name(game_with):
    with pytest.raises(BundleError, match=r"(?i)pillow\S* has no wheel .* on web"):
        bundle(game_with("from PIL import Image"), SYSTEMS["web"])


@pytest.mark.full
def test_the_games_own_packages_come_along(game_with, node):
    game = game_with("import networkx", "len(networkx.path_graph(7))")
    assert "own" in bundle(game, SYSTEMS["web"]).recipes


@pytest.mark.full
def test_without_node_the_bundle_is_built_and_said_to_be_unchecked(game_with, monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == "node" else which(name))
    made = bundle(game_with(), SYSTEMS["web"])
    assert made.recipes == []
    assert "unchecked" in made.warnings[0]
    assert (made.folder / web.GAME_ARCHIVE).is_file()
