import pytest

from tests.support.godot import cases_in

SCRIPTS = ("play_watching.gd", "play_keeping.gd", "secret_doors.gd")


@pytest.mark.parametrize(("script", "case"), [(s, case) for s in SCRIPTS for case in cases_in(s)])
def test_play(game, script, case):
    game.run(script, case, fast=True)
