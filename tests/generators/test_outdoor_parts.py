import hashlib

import numpy as np
import pytest
from scipy import ndimage

import levelmill
from levelmill import STEPS, LevelmillError, NamedStep, Recipe, Rect, Rng, generate
from levelmill.outdoors import fit_terrain, lay_paths, noise, stamp_room
from tests.support.checker import check_level
from tests.support.outdoor_checker import (
    check_fits_grass_over_water,
    grass_over_water,
    joined_to,
    named,
    ways_of,
)


def lawn(width=48, height=32):
    level = levelmill.Level(width, height)
    level.add_room("lawn", level.bounds)
    level.layer("ground").paint(level.bounds, "grass")
    level.start, level.exit = (1, 1), (width - 2, height - 2)
    return level


@levelmill.layout(gives=["rooms"])
def meadow(job: levelmill.Job) -> levelmill.Level:
    return lawn()


@pytest.mark.parametrize("corner", [0, -37, 5_000_000, -(2**40)])
def test_noise_is_the_same_from_any_window(corner):
    whole = noise(Rng(7), Rect(corner, -corner, 60, 40), 24, 4)
    part = noise(Rng(7), Rect(corner + 17, 9 - corner, 20, 11), 24, 4)
    assert (whole[9:20, 17:37] == part).all()
    assert max(abs(np.diff(whole, axis=axis)).max() for axis in (0, 1)) < 0.35
    assert whole.std() > 0.15


def test_noise_is_spread_evenly_and_never_changes():
    values = noise(Rng(7), Rect(-150, 3_000_000, 300, 300), 8)
    assert values.min() >= 0 and values.max() < 1
    for share in (0.1, 0.3, 0.5, 0.8):
        assert (values < share).mean() == pytest.approx(share, abs=0.03)
    assert (values != noise(Rng(8), Rect(-150, 3_000_000, 300, 300), 8)).mean() > 0.99
    assert hashlib.sha256(values.astype("<f8").tobytes()).hexdigest()[:12] == "cf43d5c60f2a"


@pytest.mark.parametrize("terrains", [{}, grass_over_water()])
def test_the_steps_make_a_meadow_with_ponds_places_and_paths(terrains, seeds):
    steps = [STEPS[name] for name in ("patches", "stamp", "paths", "scatter")]
    params = {"patches.name": "water", "stamp.count": 2, "scatter.on": "grass"}
    for seed in seeds(2, 60):
        level = generate(Recipe("mine", meadow, steps, params), seed, {"terrains": terrains})
        check_level(level.to_dict())
        assert named(level, "water").any() and not (named(level, "water") & level.walkable).any()
        network = ndimage.binary_dilation(joined_to(ways_of(level), level.start))
        assert network[level.exit[::-1]] and len(level.doors) == 2
        assert all(any(network[y, x] for x, y in door.cells) for door in level.doors)
        if terrains:
            check_fits_grass_over_water(level)


@pytest.mark.parametrize("layout", ["cave", "dungeon"])
def test_patches_close_no_way(layout, seeds):
    steps = [NamedStep("ponds", STEPS["patches"]), STEPS["paths"], STEPS["route"]]
    recipe = Recipe("wet", levelmill.LAYOUTS[layout], steps, {"ponds.name": "water"})
    for seed in seeds(2, 40):
        level = generate(recipe, seed, {"ponds.share": 0.3, "ponds.scale": 6})
        assert named(level, "water").any()
        assert ndimage.label(level.walkable)[1] == 1


@levelmill.layout
def ford(job: levelmill.Job, bridges: tuple[str, ...] = ("water",)) -> levelmill.Level:
    level = lawn()
    river = Rect(20, 0, 4, 32)
    level.layer("ground").paint(river, "water")
    level.walkable[river.slices], level.room_at[river.slices] = False, -1
    camp = stamp_room(level, job, name="camp", cell=(30, 4))
    lay_paths(level, job, [level.start, level.exit, camp.center], width=2, bridges=bridges)
    fit_terrain(level, job)
    return level


def test_a_generator_of_ones_own_stamps_a_room_and_bridges_a_river():
    level = generate(Recipe("ford", ford), 1)
    check_level(level.to_dict())
    assert level.placements[0].rect[:2] == (30, 4) and level.rooms[1].kind == "camp"
    assert named(level, "road.bridge").sum() == 2 * 4
    with pytest.raises(LevelmillError, match="No path can lead"):
        generate(Recipe("ford", ford), 1, {"bridges": []})


def test_sand_parts_the_grass_from_a_sea_whose_tiles_end_in_sand():
    blob = grass_over_water()["grass"]["tiles"]
    terrains = {
        "grass": {"edges": ["Grass"]},
        "sand": {"edges": ["Grass", "Sand"], "tiles": blob, "toward": {"": 1, "grass": 0}},
        "water": {"edges": ["Sand", "Water"], "tiles": blob, "toward": {"": 0, "water": 1}},
        "road": {},
        "path": {},
    }
    level = generate("wilds", 1, {"width": 56, "height": 40, "terrains": terrains})
    shore = ndimage.binary_dilation(named(level, "water")) & ~named(level, "water", "road", "path")
    assert named(level, "sand")[shore].mean() > 0.9


@pytest.mark.parametrize(
    ("step", "params", "cause"),
    [
        ("patches", {"on": "gras"}, "Did you mean 'grass'"),
        ("paths", {"between": "strat"}, "Did you mean 'start'"),
        ("stamp", {"count": 400}, "of 400 rooms fit"),
    ],
)
def test_a_wrong_request_names_its_cause(step, params, cause):
    with pytest.raises(LevelmillError, match=cause):
        generate(Recipe("mine", meadow, [STEPS[step]]), 1, {step: params})
