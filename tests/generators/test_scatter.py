import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from levelmill import LAYOUTS, STEPS, GenerationError, NamedStep, Recipe, generate
from tests.generators.grids import any_seed, count_regions, floor_of
from tests.support.checker import check_level

layouts = st.sampled_from(["cave", "house"])
roles = st.sampled_from(["pickup", "obstacle", "actor"])


def scattered(layout, seed, **settings):
    recipe = Recipe("strewn", LAYOUTS[layout], [STEPS["scatter"]])
    return generate(recipe, seed, {"scatter": settings}).to_dict()


@given(layouts, any_seed, roles, st.integers(0, 15), st.integers(0, 2))
def test_the_count_and_the_spacing_are_exact(layout, seed, role, count, spacing):
    view = scattered(layout, seed, name="thing", role=role, count=count, spacing=spacing)
    things = [t for t in view["actors" if role == "actor" else "objects"] if t["kind"] == "thing"]
    cells = [thing["cell"] for thing in things]
    reserved = [view["start"], view["exit"], *(c for door in view["doors"] for c in door["cells"])]
    assert len(cells) == count
    assert all(view["walkable"][y][x] and [x, y] not in reserved for x, y in cells)
    for (x1, y1), (x2, y2) in itertools.combinations(cells, 2):
        assert max(abs(x1 - x2), abs(y1 - y2)) > spacing
    assert all(thing.get("blocks", False) == (role == "obstacle") for thing in things)
    assert all(thing.get("gives", []) == ["thing"] * (role == "pickup") for thing in things)
    check_level(view)


@given(layouts, any_seed)
def test_crowded_obstacles_cut_off_no_floor(layout, seed):
    view = scattered(layout, seed, role="obstacle", count=80, spacing=0)
    free = floor_of(view)
    before = count_regions(free)
    for x, y in (thing["cell"] for thing in view["objects"] if thing["blocks"]):
        free[y, x] = False
    assert count_regions(free) == before


@given(any_seed)
def test_things_keep_to_the_room_kinds_asked_for(seed):
    view = scattered("house", seed, name="pan", count=2, rooms=["kitchen"])
    rooms = [view["room_at"][y][x] for x, y in (o["cell"] for o in view["objects"][-2:])]
    assert all(room >= 0 and view["rooms"][room]["kind"] == "kitchen" for room in rooms)


@given(any_seed)
def test_a_later_step_moves_no_wall_and_no_earlier_thing(seed):
    steps = [STEPS["scatter"], NamedStep("rocks", STEPS["scatter"])]
    params = {"rocks.role": "obstacle", "rocks.count": 40}
    both = generate(Recipe("two", LAYOUTS["cave"], steps, params), seed).to_dict()
    assert both["walkable"] == generate("cave", seed).to_dict()["walkable"]
    assert both["objects"][:5] == scattered("cave", seed)["objects"]
    check_level(both)


def test_what_does_not_fit_names_the_step_and_the_cure():
    with pytest.raises(GenerationError, match=r"step 'scatter': Only \d+ of 9999 .* 'count'"):
        scattered("maze", 1, count=9999)
    with pytest.raises(GenerationError, match=r"'rooms' \(this level has: cave\)"):
        scattered("cave", 1, rooms=["kitchen"])


def test_rooms_are_chosen_by_tag_as_well_as_by_kind():
    recipe = Recipe("strewn", LAYOUTS["mission"], [STEPS["scatter"], STEPS["residents"]])
    coins = {"name": "coin", "rooms": "side"}
    level = generate(recipe, 1, {"rooms": 16, "scatter": coins, "residents.rooms": "side"})
    things = [*(thing for thing in level.objects if thing.kind == "coin"), *level.actors]
    assert len(things) > 5
    assert all("side" in level.rooms[thing.room].tags for thing in things)


@pytest.mark.parametrize("role", ["obstacle", "pickup"])
def test_a_wide_player_gets_past_every_obstacle_and_to_every_pickup(role, seeds):
    recipe = Recipe("rocks", LAYOUTS["cave"], [STEPS["route"], STEPS["scatter"]])
    for seed in seeds(6, 300):
        settings = {"route.player_width": 2, "scatter": {"role": role, "count": 40}}
        level = generate(recipe, seed, settings)
        assert len(level.objects) == 40
        assert (level.walkable == generate("cave", seed).walkable).all()  # it took no other layout
        free = level.passable()
        places = free[:-1, :-1] & free[1:, :-1] & free[:-1, 1:] & free[1:, 1:]
        regions = np.pad(ndimage.label(places)[0], 1)
        start, end = ({*regions[y : y + 2, x : x + 2].flat} for x, y in (level.start, level.exit))
        assert start & end - {0}


def test_things_keep_to_the_ground_that_is_named():
    recipe = Recipe("grove", LAYOUTS["maze"], [STEPS["scatter"]])
    params = {"corridor_width": 2, "reward_size": 3, "scatter.name": "fern"}
    level = generate(recipe, 1, params | {"scatter.on": ["floor.mosaic"]})
    ferns = [thing.cell for thing in level.objects if thing.kind == "fern"]
    assert [level.layers["ground"].name_at(cell) for cell in ferns] == ["floor.mosaic"] * 5
    with pytest.raises(GenerationError, match=r"Did you mean 'floor\.mosaic'"):
        generate(recipe, 1, params | {"scatter.on": ["floor.mosiac"]})
