"""A kind of room that a user's layout makes on only some seeds may be named on all of them."""

import pytest

from levelmill import STEPS, ContentError, Level, ParameterError, Recipe, generate, layout


@layout(gives=["rooms"])
def hut(job) -> Level:
    level = Level(8, 8)
    level.add_room("shrine" if job.rng.chance(0.3) else "shrines_yard", level.bounds)
    return level


RECIPE = Recipe("hut", hut, [STEPS["furnish"], STEPS["scatter"]], {"scatter.count": 0})
SEED = next(n for n in range(20) if generate(RECIPE, n).rooms[0].kind != "shrine")


def test_a_parameter_may_name_it_but_not_misspell_it():
    assert generate(RECIPE, SEED, {"scatter.rooms": ["shrine"]}).rooms[0].kind == "shrines_yard"
    with pytest.raises(ParameterError, match="Did you mean 'shrine'"):
        generate(RECIPE, SEED, {"scatter.rooms": ["shrin"]})


def test_a_table_may_name_it_but_not_misspell_it(tmp_path):
    table = tmp_path / "furniture.csv"
    table.write_text("room,object\nshrine,chest\n", "utf-8")
    assert not generate(RECIPE, SEED, {"furnish.furniture_table": table}).objects
    table.write_text("room,object\nshrin,chest\n", "utf-8")
    with pytest.raises(ContentError, match="Did you mean 'shrine'"):
        generate(RECIPE, SEED, {"furnish.furniture_table": table})
