import numpy as np
import pytest

from levelmill import LAYOUTS, STEPS, GenerationError, Recipe, generate, generate_level
from levelmill.content.parts import read_parts
from levelmill.content.table.reader import sample

UNIFORMS = {p.part: p.roles[0] for p in read_parts(sample("parts.csv")) if "anyone" not in p.roles}
PEOPLED_CAVE = Recipe("peopled", LAYOUTS["cave"], [STEPS["residents"], STEPS["dress"]])


def check_dressed(level):
    assert level.actors
    assert len({repr(actor.look) for actor in level.actors}) == len(level.actors)
    for actor in level.actors:
        roles = {UNIFORMS[part] for part in actor.look.parts.values() if part in UNIFORMS}
        assert roles == {actor.kind} - {"resident", "walker"}


@pytest.mark.parametrize("recipe", ["house", PEOPLED_CAVE], ids=["house", "cave"])
def test_residents_stand_on_free_cells_and_roam_just_their_rooms(recipe, seeds):
    for seed in seeds(15, 500):
        level = generate_level(recipe, seed)
        check_dressed(level)
        cells = [actor.cell for actor in level.actors]
        assert len({*cells, level.start}) == len(cells) + 1
        for actor in level.actors:
            x, y = actor.cell
            assert level.passable()[y, x]
            assert level.room_at[y, x] == actor.room
            assert level.rooms[actor.room].kind != "bathroom"
            roamed = np.zeros_like(level.room_at)
            for rect in actor.roam:
                roamed[rect.slices] += 1
            assert np.array_equal(roamed, level.room_at == actor.room)


@pytest.mark.parametrize(
    ("building", "keeper"),
    [("shop", "shopkeeper"), ("museum", "curator"), ("guild", "guild_master")],
)
def test_a_special_building_has_one_keeper_in_its_first_room(building, keeper, seeds):
    for seed in seeds(5, 100):
        level = generate_level("house", seed, {"building": building})
        check_dressed(level)
        (found,) = (actor for actor in level.actors if actor.kind != "resident")
        assert (found.kind, found.room) == (keeper, level.room_id_at(level.start))


def test_a_count_is_exact_or_the_cause_is_named():
    level = generate_level("house", 1, {"residents.count": 5, "residents.rooms": "Kitchen"})
    assert [level.rooms[actor.room].kind for actor in level.actors] == ["kitchen"] * 5
    assert not generate_level("house", 1, {"residents.count": 0}).actors
    with pytest.raises(GenerationError, match=r"Only \d+ of 900 residents fit"):
        generate("house", 1, {"residents.count": 900})


def test_everyone_in_a_city_is_dressed_for_their_role():
    level = generate_level("city", 1)
    assert {"walker", "police"} <= {actor.kind for actor in level.actors}
    check_dressed(level)


def test_kinds_that_share_looks_have_no_twins_and_running_out_is_named(tmp_path):
    (tmp_path / "few.csv").write_text("slot,part\nskin,tan\nhat,a\nhat,b\nhat,c\nhat,d\n", "utf-8")
    steps = [STEPS[name] for name in ("residents", "scatter", "dress")]
    recipe = Recipe("few", LAYOUTS["cave"], steps)
    params = {"residents.count": 2, "scatter.role": "actor", "scatter.count": 2}
    params["dress.parts_table"] = str(tmp_path / "few.csv")
    for seed in range(5):
        hats = [actor.look.parts["hat"] for actor in generate_level(recipe, seed, params).actors]
        assert sorted(hats) == ["a", "b", "c", "d"]
    with pytest.raises(GenerationError, match="allows 4 valid looks"):
        generate(recipe, 0, {**params, "scatter.count": 3})
