import runpy

import pytest

from levelmill import ParameterError, generate
from tests.support.checker import check_level
from tests.support.checker_perils import (
    check_enemies,
    check_puzzles,
    check_traps,
    enemies_in,
    puzzles_in,
    traps_in,
)
from tests.support.manual import examples

ALWAYS_THERE = {"spawn", "corridor", "end_cap", "boss", "shop", "secret"}


def room_kinds(view):
    return {room["kind"] for room in view["rooms"]} - ALWAYS_THERE


@pytest.mark.parametrize("floor", [1, 3, 5, 8, 12, 500])
def test_every_floor_of_the_depths_is_sound_and_uses_only_what_it_may(floor, seeds):
    for seed in seeds(2, 100):
        view = generate("depths", seed, {"floor": floor}).to_dict()
        for check in (check_level, check_enemies, check_traps, check_puzzles):
            check(view)
        params = view["params"]
        assert room_kinds(view) <= set(params["only"])
        treasures = [
            (item, params["puzzles.treasures" if thing in puzzles_in(view) else "locks.treasures"])
            for thing in view["objects"]
            if thing in puzzles_in(view) or thing["data"].get("reward")
            for item in thing["items"]
        ]
        assert treasures
        assert all({item["name"], item["category"]} & {*names} for item, names in treasures)
        assert {"vent", "sign"} <= {thing["kind"] for thing in view["objects"]}


def test_the_depths_grow_harder():
    def measures(floor):
        view = generate("depths", 1, {"floor": floor}).to_dict()
        cost = sum(enemy["data"]["cost"] for enemy in enemies_in(view))
        return cost, *map(len, (view["rooms"], view["locks"], traps_in(view), puzzles_in(view)))

    for first, middle, last in zip(measures(1), measures(6), measures(12), strict=True):
        assert 0 < first < middle < last


@pytest.mark.parametrize("layout", ["dungeon", "citadel"])
def test_pieces_are_kept_or_left_out_by_tag_kind_or_name(layout):
    assert room_kinds(generate(layout, 1, {"only": "Crypt, pillared hall"}).to_dict()) <= {
        "crypt",
        "hall",
    }
    rooms = generate(layout, 1, {"without": "shop, large"}).to_dict()["rooms"]
    assert not any(room["kind"] == "shop" or "large" in room["tags"] for room in rooms)
    with pytest.raises(ParameterError, match="Did you mean 'crypt'"):
        generate(layout, 1, {"only": "crpt"})


def test_the_manuals_examples_work(tmp_path):
    recipe, script = tmp_path / "mine.toml", tmp_path / "mine.py"
    recipe.write_text(
        examples("guides/recipes-and-tables#Make each floor harder", "toml")[0], "utf-8"
    )
    assert [generate(recipe, 1, {"floor": floor}).params["rooms"] for floor in (1, 5)] == [14, 22]
    recipe.write_text(examples("guides/locks-and-enemies", "toml")[-1], "utf-8")
    assert len(traps_in(generate(recipe).to_dict())) == 8
    script.write_text(examples("guides/python-generators#Recipes in Python", "python")[1], "utf-8")
    assert runpy.run_path(script)["level"].actors
