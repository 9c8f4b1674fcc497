import pytest

from tests.support.godot import cases_in

RECIPE = """layout = "cave"
steps = [
    { kind = "puzzles", id = "a", kinds = "levers" },
    { kind = "puzzles", id = "b", kinds = "five_braziers" },
    { kind = "traps", id = "c", kinds = "spikes", count = 1 },
    { kind = "traps", id = "d", kinds = "spike_field", count = 1 },
    { kind = "traps", id = "e", kinds = "darts", count = 1 },
    { kind = "traps", id = "f", kinds = "poison_darts", count = 1 },
    "enemies",
]
"""


@pytest.fixture(scope="module")
def recipe(game):
    path = game.folder / "levelmill" / "perils.toml"
    path.write_text(RECIPE, "utf-8")
    yield
    path.unlink()


@pytest.mark.usefixtures("recipe")
@pytest.mark.parametrize("case", cases_in("perils.gd"))
def test_perils(game, case):
    game.run("perils.gd", case, fast=True)
