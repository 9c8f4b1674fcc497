"""Levels that are too large to show whole. The cases are in scripts/streaming.gd."""

import pytest

from tests.support.godot import cases_in


@pytest.mark.parametrize("case", cases_in("streaming.gd"))
def test_streaming(game, case):
    game.run("streaming.gd", case)
