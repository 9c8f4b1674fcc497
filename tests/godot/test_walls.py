"""Levels that fit a skin's art. The cases are in scripts/walls.gd."""

import pytest

from tests.support.godot import cases_in

RECIPES = ["cave", "citadel", "city", "depths", "dungeon", "house", "maze", "mission", "station"]


@pytest.mark.parametrize("case", cases_in("walls.gd"))
def test_walls(game, case):
    game.run("walls.gd", case, {"recipes": RECIPES}, fast=True)
