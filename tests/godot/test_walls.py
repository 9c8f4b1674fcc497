"""Levels that fit a skin's art. The cases are in scripts/walls.gd and outdoors.gd."""

import pytest

from tests.support.godot import cases_in

RECIPES = ["depths", "house", "cave", "citadel", "city", "dungeon", "maze", "mission", "station"]


@pytest.mark.parametrize("case", cases_in("walls.gd"))
def test_walls(game, case, seeds):
    recipes = RECIPES[: len(seeds(3, len(RECIPES)))]
    game.run("walls.gd", case, {"recipes": recipes}, fast=True)


@pytest.mark.parametrize("case", cases_in("outdoors.gd"))
def test_outdoors(game, case):
    game.run("outdoors.gd", case, fast=True)
