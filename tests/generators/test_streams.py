"""A layout's `keyed_by` gives each chunk or storey its own steps' streams and pins."""

import pytest

from levelmill import (
    STEPS,
    Level,
    ParameterError,
    Pins,
    Recipe,
    RecipeError,
    generate,
    layout,
    load_level,
    save_level,
)
from levelmill.recipes.toml_saving import save_recipe

GAME = """
from levelmill import Level, layout

@layout(keyed_by=["chunk"], steps=["scatter"])
def meadow(chunk: tuple[int, int] = (0, 0)) -> Level:
    level = Level(20, 20)
    level.add_room("grass", level.bounds)
    return level
"""


def meadow(job, chunk: tuple[int, int] = (0, 0)) -> Level:
    level = Level(20, 20)
    level.add_room("grass", level.bounds)
    level.data["climate"] = job.rng.below(10**9)
    job.run_step("scatter", level, name="tree", role="actor")
    return level


KEYED = Recipe("meadow", layout(keyed_by=["chunk"])(meadow), [STEPS["scatter"]])
UNKEYED = Recipe("meadow", layout(meadow), [STEPS["scatter"]])


def at(chunk, recipe=KEYED, **options):
    return generate(recipe, 1, {"chunk": chunk}, **options)


def test_chunks_share_the_layouts_stream_but_not_the_steps():
    first, second = at((1, 0)), at((0, 1))
    assert first.data == second.data
    assert first.objects != second.objects
    assert first.actors != second.actors
    assert at("1, 0").content_hash() == first.content_hash()


def test_a_layout_that_gains_a_key_keeps_its_seeds_at_the_default():
    assert at((0, 0)).content_hash() == at((0, 0), UNKEYED).content_hash()


def test_pins_hold_only_in_their_chunk():
    pins = {"rolls": {"scatter": 1}, "at": {"chunk": [1, 0]}}
    assert at((1, 0), pins=pins).objects != at((1, 0)).objects
    assert at((2, 0), pins=pins).objects == at((2, 0)).objects
    with pytest.raises(ParameterError, match="Did you mean 'chunk'"):
        at((1, 0), pins={**pins, "at": {"chunck": [1, 0]}})


def test_saved_pins_stay_with_the_chunk_that_they_were_made_in(tmp_path):
    (tmp_path / "levelmill").mkdir()
    (tmp_path / "levelmill/meadow.py").write_text(GAME, "utf-8")
    save_recipe("mine", "meadow", {"chunk": (1, 0)}, Pins().rolled("scatter"), project=tmp_path)
    for chunk, is_rolled in (((1, 0), True), ((2, 0), False)):
        mine, plain = (at(chunk, name, project=tmp_path) for name in ("mine", "meadow"))
        assert (mine.objects != plain.objects) == is_rolled


def test_a_result_names_its_keys_unless_they_are_the_first_releases(tmp_path):
    assert "keyed_by" not in at((1, 0), UNKEYED).to_wire()
    save_level(at((1, 0)), tmp_path / "chunk.level")
    assert load_level(tmp_path / "chunk.level").to_wire()["keyed_by"] == ["floor", "chunk"]


def test_a_key_must_be_a_parameter():
    with pytest.raises(RecipeError, match="Did you mean 'chunk'"):
        layout(keyed_by="chunks")(meadow)
