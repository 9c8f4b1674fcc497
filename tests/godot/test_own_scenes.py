import pytest

from tests.support.godot import cases_in

SCRIPTS = ("own_scenes.gd", "stairs.gd", "storeys.gd", "baked_floors.gd", "baked_art.gd")


@pytest.mark.parametrize(("script", "case"), [(s, case) for s in SCRIPTS for case in cases_in(s)])
def test_own_scenes(game, script, case, tmp_path):
    game.run(script, case, {"folder": tmp_path.as_posix()}, fast=True)


def test_quitting_in_the_middle_of_a_fades_travel_leaks_nothing(game):
    game.run("quitting.gd", "in_the_middle_of_journeys", fast=True, fresh=True)
