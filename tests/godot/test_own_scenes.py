import pytest

from tests.support.godot import cases_in

SCRIPTS = ("own_scenes.gd", "stairs.gd")


@pytest.mark.parametrize(("script", "case"), [(s, case) for s in SCRIPTS for case in cases_in(s)])
def test_own_scenes(game, script, case):
    game.run(script, case, fast=True)
