"""`outside`, `decor` and `omit`, in every built-in layout of levels."""

from pathlib import Path

import pytest

from levelmill import (
    LAYOUTS,
    STEPS,
    Job,
    Level,
    NamedStep,
    ParameterError,
    Pins,
    Recipe,
    Rect,
    generate,
    layout,
    step,
)
from tests.support.checker import check_level
from tests.support.checker_furniture import Furnished
from tests.support.checker_play import grid_cells
from tests.support.checker_walls import check_hung_on_faces, names_at

ART = Path(__file__).parents[2] / "godot_project/addons/levelmill/runtime/default_skin/art"
SMALL = {
    "house": {"shape": "l"},
    "dungeon": {"rooms": 8},
    "station": {},
    "depths": {"floor": 3},
    "citadel": {"width": 37, "height": 37, "shape": "round"},
    "graph": {},
    "mission": {"rooms": 14},
    "city": {"width": 56, "height": 50},
    "maze": {"reward_size": 2},
    "cave": {},
}


def made(recipe, seed=0, **params):
    small = SMALL.get(recipe, {}) if isinstance(recipe, str) else {}
    view = generate(recipe, seed, small | params).to_dict()
    check_level(view)
    return view


def kinds(view):
    return {each["kind"] for each in view["objects"] + view["actors"]}


def gifts(view):
    return {gift for thing in view["objects"] for gift in thing["gives"]}


@pytest.mark.parametrize("recipe", SMALL)
def test_outside_fills_the_void_and_changes_nothing_else(recipe):
    name = "water" if recipe == "station" else "wall"
    plain, filled = made(recipe), made(recipe, outside=name)
    before, after = names_at(plain), names_at(filled)
    assert after == {cell: names or [name] for cell, names in before.items()}
    assert "outside" not in plain
    assert filled["outside"] == name
    assert filled["outside_layer"] == ("ground" if recipe in ("station", "cave") else "walls")
    for field in ("walkable", "room_at", "objects", "doors"):
        assert filled[field] == plain[field]


@pytest.mark.parametrize("recipe", ["dungeon", "station", "citadel", "mission", "graph", "city"])
def test_an_empty_decor_leaves_only_what_gives_holds_or_does_something(recipe, seeds):
    for seed in seeds(1, 34):
        view = made(recipe, seed, decor=[])
        assert all(thing["gives"] or thing["items"] or thing["data"] for thing in view["objects"])
        assert {need for lock in view["locks"] for need in lock["needs"]} <= gifts(view)
        floor = grid_cells(view["walkable"])
        assert all(floor[tuple(s["cell"])] for s in view["slots"] if s["type"] == "floor")
        assert not any(s["type"] == "table" for s in view["slots"])


def test_decor_keeps_the_kinds_that_it_lists():
    wanted = {"torch", "pillar"}
    usual = [(t["kind"], t["cell"]) for t in made("dungeon")["objects"] if t["kind"] in wanted]
    chosen = made("dungeon", decor=["Torch", "pillar"])["objects"]
    assert usual and [(thing["kind"], thing["cell"]) for thing in chosen] == usual


def test_a_house_without_decor_is_still_furnished(seeds):
    for seed in seeds(3, 200):
        view = made("house", seed, shape="rectangle", decor=["painting"])
        assert kinds(view).isdisjoint({"plant", "rug", "floor_lamp", "statue", "window"})
        assert kinds(view) >= {"stove", "toilet", "painting"}
        assert kinds(view) & {"bed", "single_bed"}
        Furnished(view).check_groups()
        Furnished(view).check_reach()


def test_a_group_goes_with_its_main_piece_and_outlives_the_others():
    seen = set().union(
        *(kinds(made("house", s, omit=["bed", "single_bed", "chair"])) for s in (0, 1))
    )
    assert "nightstand" not in seen
    assert seen & {"desk", "dining_table", "small_table"}


@pytest.mark.parametrize("recipe", sorted(SMALL.keys() - {"cave"}))
def test_any_half_of_a_levels_kinds_can_be_omitted(recipe, seeds):
    for seed in seeds(1, 24):
        usual = made(recipe, seed)
        omit = sorted(kinds(usual) - {"key", "small_key", "sacks"})[seed % 2 :: 2]
        view = made(recipe, seed, omit=omit)
        assert kinds(view).isdisjoint(omit)
        assert len(view["locks"]) == len(usual["locks"])


def test_keys_and_rewards_go_elsewhere(seeds):
    omit = ["chest", "key", "switch", "dining_table", "small_table", "desk", "altar"]
    for seed in seeds(3, 100):
        view = made("station" if seed % 2 else "mission", seed, omit=omit)
        assert view["locks"] and kinds(view).isdisjoint(omit)
        rewards = [thing for thing in view["objects"] if thing["data"].get("reward")]
        assert [thing["kind"] for thing in rewards] == ["crate"] * (seed % 2 * 2)
        assert all(thing["items"] for thing in rewards)


def test_switches_and_vents_hang_on_the_faces_of_painted_rooms_tall_walls():
    view = made("depths", 1, floor=5, wall_height=3, door_width=2, decor=[])
    assert "vent" in kinds(view)
    check_hung_on_faces(view)


def test_a_trap_or_a_puzzle_goes_as_a_whole():
    view = made("depths", omit=["trap.shooter", "puzzle", "enemy", "vent"])
    assert {kind for kind in kinds(view) if "." in kind} == {"trap.spikes"}
    assert not any("vent" in name for name in view["layers"]["walls"]["legend"])


@pytest.mark.parametrize(
    ("recipe", "params", "message"),
    [
        ("dungeon", {"omit": ["barel"]}, "'omit'.*'barel'. Did you mean 'barrel'"),
        ("house", {"decor": ["pianting"]}, "'decor'.*'pianting'. Did you mean 'painting'"),
        ("maze", {"decor": "none"}, "give an empty list"),
        ("station", {"omit": ["key"], "locks.kinds": ["key"]}, "'omit'.*one of 'key'"),
        ("graph", {"omit": ["key"]}, "can't leave out 'key'.*a lock needs"),
        ("maze", {"omit": ["chest", "crate", "barrel", "sacks"]}, "hold a reward.*'reward_size'"),
        ("depths", {"omit": ["stairs"], "stairs": True}, "another floor"),
    ],
)
def test_what_cannot_be_done_is_named(recipe, params, message):
    with pytest.raises(ParameterError, match=message):
        made(recipe, **params)


def test_one_list_of_built_in_kinds_serves_every_recipe():
    pictures = [*ART.glob("objects/*.png"), *ART.glob("town/*.png")]
    omit = sorted({picture.stem.partition("-")[0] for picture in pictures})
    assert len(omit) > 90
    assert not made("cave", omit=omit)["warnings"]
    assert not made("house", omit=[*omit, "chest"])["objects"]


def test_a_town_tells_its_interiors_only_the_kinds_that_they_know():
    recipe = Recipe("town", LAYOUTS["city"], [STEPS["scatter"]], {"scatter.name": "mushroom"})
    town = made(recipe, omit=["mushroom", "stove"], decor=[], **SMALL["city"])
    assert not town["objects"]
    inside = town["buildings"][0]["interior"]
    view = generate(inside["recipe"], inside["seed"], inside["params"]).to_dict()
    assert view["objects"] and kinds(view).isdisjoint({"stove", "plant", "window"})


@step
def shrines(level: Level) -> None:
    level.add_object("puddle", level.start, mount="flat")
    plinth = level.add_object("plinth", level.start)
    level.add_object("idol", level.start, data={"on": plinth.id})


def test_what_a_games_own_step_places_is_left_out_too():
    recipe = Recipe("shrines", LAYOUTS["cave"], [shrines])
    plinth, idol = made(recipe, omit=["puddle"])["objects"]
    assert (plinth["id"], idol["id"], idol["data"]) == (0, 1, {"on": 0})
    assert made(recipe, omit=["plinth"])["objects"][1]["data"] == {}
    [warning] = made(recipe, omit=["pudle"])["warnings"]
    assert "Did you mean 'puddle'" in warning


def test_a_games_own_parameters_of_these_names_keep_their_meaning():
    @layout
    def yard(job: Job, outside: int = 2, omit: str = "all", decor: float = 0.5) -> Level:
        level = Level(9, 9)
        level.add_room("yard", Rect(outside, outside, 4, 4))
        level.layer("ground").paint(level.walkable, "floor")
        level.start = level.add_object("all", (outside, outside)).cell
        return level

    view = made(Recipe("yard", yard), outside=3)
    assert kinds(view) == {"all"} and view["start"] == [3, 3] and "outside" not in view


@pytest.mark.parametrize("step_id", ["decor", "outside", "props"])
def test_a_step_with_such_an_id_keeps_its_table_of_values(step_id):
    steps = [NamedStep(step_id, STEPS["scatter"])]
    recipe = Recipe("strewn", LAYOUTS["cave"], steps, {step_id: {"count": 3}})
    assert len(made(recipe)["objects"]) == 3


def test_a_pinned_room_keeps_what_was_left_of_it():
    params = {"omit": ["chair", "resident"], "decor": []}
    before = generate("house", 0, params)
    pins = Pins().with_room(0).rolled("furnish")
    after = generate("house", 0, params, pins=pins)
    held = [[(t.kind, t.cell) for t in level.objects if t.room == 0] for level in (before, after)]
    assert held[0] == held[1] and before.objects != after.objects
    assert kinds(after.to_dict()).isdisjoint({"chair", "resident", "plant"})
