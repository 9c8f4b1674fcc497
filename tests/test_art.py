import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tools.art import tile_set
from tools.art.folders import BLOCK_OUT, DEMO_ART, SKIN, SKIN_ART
from tools.art.palette import PALETTE, SHADOW

pytestmark = pytest.mark.xdist_group("art")  # so that it is drawn once

ROOT = Path(__file__).parent.parent
PROJECT = ROOT / "godot_project"


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("art")
    subprocess.run([sys.executable, ROOT / "tools/draw_art.py", folder], check=True, timeout=120)
    return folder


def pictures(project):
    folders = (SKIN_ART, DEMO_ART, BLOCK_OUT)
    paths = [path for folder in folders for path in (project / folder).rglob("*.png")]
    return {path.relative_to(project): pixels(path) for path in [*paths, project / "icon.png"]}


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def test_the_committed_pictures_are_what_the_script_draws(drawn):
    fresh, committed = pictures(drawn), pictures(PROJECT)
    assert fresh.keys() == committed.keys()
    assert [name for name in fresh if not np.array_equal(fresh[name], committed[name])] == []


@pytest.mark.parametrize("name", [f"{SKIN}/tile_set.tres", f"{BLOCK_OUT}/block_out.json"])
def test_the_committed_text_is_what_the_script_writes(drawn, name):
    assert (PROJECT / name).read_bytes() == (drawn / name).read_bytes()


def test_every_colour_is_in_the_palette_or_is_the_shadow():
    for name, picture in pictures(PROJECT).items():
        colours = set(map(tuple, picture[picture[..., 3] > 0].tolist()))
        assert colours - PALETTE <= {SHADOW}, name


def test_walls_and_edges_have_a_tile_for_every_neighbourhood():
    for terrain in tile_set.terrains():
        shaped = terrain.solid or terrain.background
        expected = 16 if terrain.sides_only else 47 if shaped else 1
        assert len({tile.pattern for tile in terrain.tiles}) == expected, terrain.name


def test_no_ground_lets_the_background_show_through():
    for terrain in tile_set.terrains():
        if not terrain.name.startswith(("wall", "roof")):
            assert all(tile.picture.solid.all() for tile in terrain.tiles), terrain.name
