import pytest
from hypothesis import given
from hypothesis import strategies as st

import levelmill
from levelmill.model import limits
from tests.support.checker import check_level
from tests.support.town_checker import Town, check_town

EDGES = ("mixed", "forest", "beach", "meadow")


def town(seed=1, **params):
    return levelmill.generate("city", seed, params).to_dict()


def test_every_town_keeps_every_rule(seeds):
    for seed in seeds(8, 200):
        view = town(seed)
        check_level(view)
        check_town(view)
        assert {each["kind"] for each in view["buildings"]} == {"home", "shop", "guild", "museum"}
        assert {"park", "beach", "forest"} <= {area["name"] for area in view["areas"]}


@given(st.integers(), st.integers(40, 130), st.integers(40, 130), st.sampled_from(EDGES))
def test_every_size_from_40_gives_a_town(seed, width, height, edges):
    view = town(str(seed), width=width, height=height, edges=edges, foliage=1)
    check_town(view)
    assert len(view["buildings"]) >= 2


@given(
    st.fixed_dictionaries(
        {
            "width": st.integers(20, 110),
            "height": st.integers(20, 110),
            "least_lot_side": st.integers(10, 24),
            "main_street_width": st.integers(2, 16),
            "street_width": st.integers(1, 16),
            "edges": st.sampled_from(EDGES),
            **dict.fromkeys(("guilds", "museums", "shops"), st.none() | st.integers(0, 2)),
            **dict.fromkeys(("walkers", "police"), st.integers(0, 30)),
        }
    )
)
def test_any_parameters_give_a_town_or_name_the_one_at_fault(params):
    try:
        view = town(**params)
    except levelmill.LevelmillError as error:
        assert error.code in ("parameter", "generation")
        assert any(f"'{name}' is {value}," in error.message for name, value in params.items())
    else:
        check_town(view)


def test_the_largest_town_stays_within_the_limits(request):
    side = 2048 if request.config.getoption("--full") else 300
    level = levelmill.generate("city", 1, {"width": side, "height": side, "foliage": 1})
    assert len(level.objects) < limits.OBJECTS.max
    assert len(level.buildings) > side * side / 400


@pytest.mark.parametrize("size", [(40, 600), (600, 40)])
def test_a_long_thin_town_is_built_up_all_along(size):
    view = town(width=size[0], height=size[1])
    check_town(view)
    assert len(view["buildings"]) > 50


def test_every_interior_can_be_made_and_has_several_rooms(seeds):
    for seed in seeds(1, 60):
        for building in town(seed)["buildings"]:
            request = building["interior"]
            inside = levelmill.generate(request["recipe"], request["seed"], request["params"])
            (front,) = (door for door in inside.doors if door.kind == "door.front")
            assert front.facing == request["params"]["door_side"]
            assert len(inside.rooms) >= 3


def test_a_seed_gives_one_town_whose_buildings_each_have_their_own_seed():
    view = town(5)
    assert view == town(5)
    interiors = [each["interior"]["seed"] for each in view["buildings"] + town(6)["buildings"]]
    assert len(set(interiors)) == len(interiors)


def test_foliage_and_people_never_move_a_building():
    bare, lush = town(foliage=0, walkers=0), town(foliage=1, police=9)
    assert bare["buildings"] == lush["buildings"]
    trees = [sum(each["kind"] == "tree" for each in view["objects"]) for view in (bare, lush)]
    assert trees[1] > trees[0] + 20


def test_buildings_are_plain_or_have_a_wing_and_mostly_face_south():
    view = town(width=128, height=128)
    shapes = {
        "plain" if not wing else "l" if x == wing[0][0] or x + w == sum(wing[0][::2]) else "t"
        for (x, _, w, _), *wing in (each["rects"] for each in view["buildings"])
    }
    assert shapes == {"plain", "l", "t"}
    assert sum(door["facing"] == "south" for door in view["doors"]) > len(view["doors"]) * 0.6


@pytest.mark.parametrize("edges", EDGES)
def test_the_edges_are_what_was_asked_for(edges):
    made = Town(town(edges=edges))
    border = [(x, y) for x in range(made.width) for y in (0, made.height - 1)]
    assert any(made.ground[cell] == "water" for cell in border) == (edges in ("mixed", "beach"))
    assert any(made.walls[cell] == "wall" for cell in border) == (edges in ("mixed", "forest"))


def test_interiors_come_from_the_named_recipe(tmp_path):
    (tmp_path / "levelmill").mkdir()
    (tmp_path / "levelmill/bare.toml").write_text('layout = "house"\n')
    level = levelmill.generate("city", 1, {"interior": "bare"}, project=tmp_path)
    assert {each.interior.recipe for each in level.buildings} == {"bare"}


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"shops": 40}, "'shops' is 40, but the main street has room for"),
        ({"height": 25}, "'height' is 25, but this town needs at least 36"),
        ({"interior": "huose"}, "'interior'.*Did you mean 'house'"),
        ({"interior": "maze"}, "'interior'.*building"),
        ({"width": 2049}, "2,048"),
    ],
)
def test_a_refusal_names_its_cause(params, words):
    with pytest.raises(levelmill.LevelmillError, match=words):
        town(**params)


def block_a_door(view):
    x, y = view["doors"][0]["cells"][0]
    view["objects"].append({"cell": [x - 1, y - 1], "size": [3, 3], "blocks": True})


def grass_over_the_paths(view):
    legend = view["layers"]["ground"]["legend"]
    legend[legend.index("dirt")] = "grass"


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (block_a_door, "out of reach"),
        (grass_over_the_paths, "no dirt path"),
        (
            lambda view: view["buildings"][0]["rects"].append(view["buildings"][0]["data"]["lot"]),
            "touches",
        ),
        (lambda view: view["buildings"][0].update(theme="straw"), "inside differs"),
        (lambda view: view["actors"][0]["roam"].pop(), "not joined"),
        (lambda view: view["params"].update(shops=9), "count of shops"),
        (lambda view: view.update(exit=view["start"]), "not at an end"),
    ],
)
def test_the_checker_notices_a_spoiled_town(spoil, words):
    view = town()
    spoil(view)
    with pytest.raises(AssertionError, match=words):
        check_town(view)
