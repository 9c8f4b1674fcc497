from collections import Counter

import pytest

from levelmill import LAYOUTS, STEPS, ContentError, LimitError, ParameterError, Recipe, generate
from tests.generators.grids import floor_of, steps_from
from tests.support.checker import check_level
from tests.support.checker_perils import ENEMIES, check_enemies, enemies_in


def infested(layout, seed, *more_steps, **params):
    steps = [STEPS[name] for name in (*["furnish"] * (layout == "house"), "enemies", *more_steps)]
    values = {f"enemies.{name}": value for name, value in params.items()}
    return generate(Recipe("infested", LAYOUTS[layout], steps), seed, values).to_dict()


@pytest.mark.parametrize("layout", ["house", "dungeon", "citadel", "cave", "maze"])
def test_enemies_keep_their_distances_packs_and_budgets(layout, seeds):
    for seed in seeds(4, 200):
        distances = {"spacing": 1 + seed % 3, "door_distance": 1 + seed % 2, "start_distance": 9}
        view = infested(layout, seed, budget=3 + seed % 4, elite_chance=0.7, **distances)
        assert enemies_in(view)
        check_level(view)
        check_enemies(view)


def test_every_row_of_the_table_appears_and_elites_can_be_switched_off():
    found = [enemies_in(infested("cave", seed, budget=10)) for seed in range(4)]
    assert {each["kind"] for level in found for each in level} == {f"enemy.{n}" for n in ENEMIES}
    calm = enemies_in(infested("cave", 0, budget=10, elite_chance=0))
    assert {each["data"]["rank"] for each in calm} == {"common"}


def test_a_cave_grows_more_dangerous_with_the_walk_from_its_start():
    cost, floor = Counter(), Counter()
    for seed in range(5):
        view = infested("cave", seed)
        steps = steps_from(floor_of(view), [view["start"]])[0]
        floor.update((steps[floor_of(view)] > 40).tolist())
        for enemy in enemies_in(view):
            cost[bool(steps[enemy["cell"][1], enemy["cell"][0]] > 40)] += enemy["data"]["cost"]
    assert cost[True] / floor[True] > 1.5 * cost[False] / floor[False]


def test_kinds_choose_by_name_or_tag_and_a_misspelt_one_is_named():
    view = infested("cave", 1, kinds="Undead, bat", budget=6, elite_chance=0)
    assert {each["kind"][6:] for each in enemies_in(view)} == {"skeleton", "ghost", "bat"}
    with pytest.raises(ParameterError, match="Did you mean 'slime'"):
        infested("cave", 1, kinds="slme")


def test_a_users_table_sets_depths_and_pack_sizes(tmp_path):
    table = tmp_path / "foes.csv"
    table.write_text("Enemy;Cost;Pack size;Min depth;Max depth\nCave Rat;1;3;1;2\nOgre;2;;3;\n")
    found = enemies_in(infested("cave", 2, table=table))
    rats = [each["data"] for each in found if each["kind"] == "enemy.cave_rat"]
    assert {rat["depth"] for rat in rats} == {1, 2}
    assert set(Counter(rat["pack"] for rat in rats).values()) == {3}
    assert min(each["data"]["depth"] for each in found if each["kind"] == "enemy.ogre") == 3


def test_every_fault_of_a_table_is_named_with_its_row(tmp_path):
    table = tmp_path / "foes.csv"
    table.write_text("name,cost,elite,guards\nrat,0,,\nking,5,yes,rats\nbat,1,no,rat\n")
    with pytest.raises(ContentError, match=r"(?s)row 2.*at least 1.*row 3.*'rat'\?.*row 4.*elite"):
        infested("cave", 1, table=table)


def test_a_level_left_empty_says_why():
    view = infested("maze", 1, start_distance=999)
    assert not enemies_in(view)
    assert "No enemy was placed" in view["warnings"][0]


def test_dress_gives_looks_to_people_and_not_to_enemies():
    actors = infested("house", 3, "residents", "dress")["actors"]
    assert {(each["kind"] == "resident", each["look"] is not None) for each in actors} == {
        (True, True),
        (False, False),
    }


def test_the_boss_room_gets_an_elite_whatever_the_odds(seeds):
    for seed in seeds(3, 50):
        view = infested("dungeon", seed, budget=12, share=1e-9, elite_chance=1e-9, spacing=1)
        elites = [each for each in enemies_in(view) if each["data"]["rank"] == "elite"]
        assert [view["rooms"][elite["room"]]["kind"] for elite in elites] == ["boss"]


def test_a_cave_with_far_too_many_enemies_is_refused_before_they_are_placed():
    recipe = Recipe("infested", LAYOUTS["cave"], [STEPS["enemies"]])
    with pytest.raises(LimitError, match=r"about [\d,]+ enemies\. Lower the 'share'"):
        generate(recipe, 0, {"width": 2048, "height": 2048})
