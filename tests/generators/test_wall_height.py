"""`wall_height`, `wall_width` and `door_width` in the layouts that use no painted rooms."""

from itertools import product

import pytest

from levelmill import LAYOUTS, STEPS, ParameterError, Recipe, generate
from tests.support.checker import check_level
from tests.support.checker_furniture import check_furnished
from tests.support.checker_house import House
from tests.support.checker_walls import (
    check_door_width,
    check_hung_on_faces,
    check_wall_height,
    check_wall_width,
)

FITS = list(product((1, 2, 3, 4), repeat=2))
HOUSES = [
    {},
    {"shape": "l", "width": 44, "height": 38, "yard": 2, "door_side": "east", "extra_doors": 1},
    {"shape": "t", "width": 44, "height": 36, "door_side": "north", "building": "shop"},
    {"width": 48, "height": 40, "yard": 1, "building": "home", "door_side": "south"},
    {"building": "museum", "door_side": "west"},
]


def fitted(recipe, seed, fit, **params):
    view = generate(recipe, seed, {"wall_height": fit[0], "door_width": fit[1], **params}).to_dict()
    check_level(view)
    check_wall_height(view)
    check_wall_width(view)
    check_door_width(view)
    return view


def in_turn(options, seed):
    return options[seed % len(options)]


def test_a_house_keeps_its_size_its_rules_and_its_furniture(seeds):
    for seed in seeds(16, 400):
        params, fit = in_turn(HOUSES, seed), in_turn(FITS, seed)
        view = fitted("house", seed, fit, **params)
        assert view["size"] == [params.get("width", 34), params.get("height", 22)]
        House(view).check_counts()
        check_furnished(view)
        assert view["actors"]
        if fit[0] > 1:
            check_hung_on_faces(view)


def test_a_plain_house_with_tall_walls_and_wide_doors_is_still_a_home(seeds):
    for seed in seeds(6, 200):
        view = fitted("house", seed, (3, 2))
        assert {"living_room", "kitchen", "bedroom", "bathroom"} <= {
            room["kind"] for room in view["rooms"]
        }
        assert "window" in {thing["kind"] for thing in view["objects"]}


def test_the_gameplay_steps_work_in_a_house_with_tall_walls(seeds):
    steps = ("furnish", "loot", "locks", "place", "puzzles", "signs", "traps", "enemies")
    recipe = Recipe("manor", LAYOUTS["house"], [STEPS[name] for name in steps])
    for seed in seeds(4, 208):
        fit = in_turn(FITS[::-1], seed)
        view = fitted(recipe, seed, fit, width=56, height=44, **{"furnish.density": 0.4})
        assert len(view["locks"]) == 2
        if fit[0] > 1:
            check_hung_on_faces(view)


def test_a_house_that_is_too_low_for_its_walls_says_so():
    with pytest.raises(ParameterError, match=r"'height' is 6.*at least 8.*'wall_height'"):
        generate("house", 0, {"height": 6, "wall_height": 4})


def test_a_maze_keeps_its_corridors(seeds):
    for seed in seeds(8, 200):
        rows, params = in_turn((1, 2, 3, 4), seed), {"reward_size": 2, "braid": seed % 3 / 3}
        view = fitted("maze", seed, (rows, 2), corridor_width=1 + seed % 3, **params)
        assert view["size"][1] == 10 * (1 + seed % 3 + rows) + 1
        [chest] = view["objects"]
        assert view["walkable"][chest["cell"][1]][chest["cell"][0]]


def test_a_cave_is_neither_closed_up_nor_dug_into_one_hall(seeds):
    for seed in seeds(6, 204):
        view = fitted("cave", seed, (in_turn((4, 3, 2, 1), seed), 1), least_width=1 + seed % 3)
        assert 0.2 < sum(map(sum, view["walkable"])) / (64 * 40) < 0.7


def test_a_town_passes_them_on_to_its_interiors(seeds):
    for seed in seeds(2, 208):
        fit = in_turn(FITS[::-1][::5] + FITS[1:13], seed)
        town = fitted("city", seed, fit, width=64, height=56)
        inside = in_turn(town["buildings"], seed)["interior"]
        view = generate(inside["recipe"], inside["seed"], inside["params"]).to_dict()
        assert (view["params"]["wall_height"], view["params"]["door_width"]) == fit
        check_wall_height(view)
        check_door_width(view)


def test_a_house_with_wide_walls_keeps_its_rules_and_its_windows(seeds):
    for seed in seeds(5, 120):
        params = in_turn(HOUSES, seed) | {"width": 60, "height": 44}
        view = fitted("house", seed, in_turn(FITS, seed // 2), wall_width=2 + seed % 5, **params)
        House(view).check_counts()
        check_furnished(view)
    view = fitted("house", 0, (1, 1), wall_width=3)
    assert "east" in {thing["facing"] for thing in view["objects"] if thing["kind"] == "window"}


def test_a_maze_and_a_cave_have_wide_walls(seeds):
    for seed in seeds(3, 60):
        columns, fit = 2 + seed % 5, (in_turn((1, 3, 6), seed), 1)
        view = fitted("maze", seed, fit, wall_width=columns, reward_size=2)
        assert view["size"][0] == 15 * (1 + columns) + 1
        view = fitted("cave", seed, fit, wall_width=columns)
        assert 0.2 < sum(map(sum, view["walkable"])) / (64 * 40) < 0.7


def test_a_town_has_wide_walls_inside_and_out(seeds):
    for seed in seeds(1, 20):
        town = fitted("city", seed, (1 + seed % 3, 1), wall_width=2 + seed % 2, edges="forest")
        inside = in_turn(town["buildings"], seed)["interior"]
        assert inside["params"]["wall_width"] == 2 + seed % 2
        check_wall_width(generate(inside["recipe"], inside["seed"], inside["params"]).to_dict())


@pytest.mark.parametrize(
    ("check", "name"),
    [
        (check_wall_height, "wall_height"),
        (check_wall_width, "wall_width"),
        (check_door_width, "door_width"),
    ],
)
def test_the_checker_refuses_one_more_than_was_asked(check, name):
    view = fitted("house", 0, (2, 2))
    view["params"][name] = 3
    with pytest.raises(AssertionError, match="too"):
        check(view)
