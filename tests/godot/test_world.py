"""Endless worlds. The cases are in scripts/world.gd."""

import shutil
from pathlib import Path

import pytest

from tests.support.godot import cases_in


@pytest.fixture(scope="module")
def game_with_a_world(game):
    source = Path(__file__).with_name("world_layouts.py")
    file = Path(shutil.copy(source, game.folder / "levelmill"))
    yield game
    file.unlink()


@pytest.mark.parametrize("case", cases_in("world.gd"))
def test_world(game_with_a_world, case):
    game_with_a_world.run("world.gd", case)


@pytest.mark.full
def test_the_gallerys_walk_enters_and_leaves_houses_and_caves(game):
    game.run("world_walk.gd", "test_houses_and_caves_are_entered_and_left")
