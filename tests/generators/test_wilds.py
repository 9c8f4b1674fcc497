from itertools import pairwise

import numpy as np
import pytest
from scipy import ndimage

from levelmill import LAYOUTS, STEPS, LevelmillError, LevelRef, Recipe, generate
from tests.support.checker import check_level
from tests.support.checker_walls import check_wall_height
from tests.support.outdoor_checker import (
    check_fits_grass_over_water,
    check_land,
    check_paths_join_places,
    grass_over_water,
    named,
    side_of,
    ways_of,
)

SMALL = {"width": 56, "height": 40}


def checked(seed, params):
    level = generate("wilds", seed, params)
    check_land(level)
    check_paths_join_places(level)
    assert not level.warnings
    return level


def test_paths_join_every_place_over_bridges_and_ramps(seeds):
    names, kinds = set(), set()
    for seed in seeds(5, 300):
        level = checked(seed, {})
        if seed < 2 or seed % 10 == 9:
            check_level(level.to_dict())
        assert len(level.placements) >= 3 and level.actors
        names |= {name for layer in level.layers.values() for name in layer.legend}
        kinds |= {room.kind for room in level.rooms} | {area.name for area in level.areas}
    assert names >= {"water.sea", "water.lake", "water.river", "road.bridge", "path.ramp"}
    assert kinds >= {"camp", "ruin", "cave_mouth", "meadow", "clearing"}


def test_rivers_run_downhill_to_other_water_or_off_the_level(seeds):
    for seed in seeds(3, 100):
        level = generate("wilds", seed, {**SMALL, "rivers": 1})
        [river] = level.data["rivers"]
        wet = named(level, "water", "road.bridge")
        assert all(wet[y, x] for x, y in river["course"])
        assert all(upper >= lower for upper, lower in pairwise(river["heights"]))
        assert river["heights"][0] > river["heights"][-1]
        x, y = river["course"][-1]
        assert named(level, "water.sea")[y, x] or not level.bounds.grown(-2).holds((x, y))


@pytest.mark.parametrize("exits", [["west", "east"], ["south"], ["north", "east", "south", "west"]])
def test_exits_lie_on_the_chosen_edges(exits, seeds):
    for seed in seeds(1, 40):
        level = checked(seed, {**SMALL, "exits": exits})
        assert [area.data["side"] for area in level.areas if area.name == "edge_exit"] == exits
        assert side_of(level, level.exit) == exits[-1]
        rim = np.pad(np.zeros(np.subtract(level.walkable.shape, 2), bool), 1, constant_values=True)
        assert ndimage.label(ways_of(level) & rim)[1] == len(exits)


def test_locks_and_loot_work_and_leave_the_exit_on_its_edge(seeds):
    steps = [STEPS[name] for name in ("loot", "locks", "enemies")]
    params = {**SMALL, "exits": "west,east", "locks.chain": 2, "locks.player_width": 2}
    for seed in seeds(2, 60):
        level = generate(Recipe("locked", LAYOUTS["wilds"], steps), seed, params)
        check_level(level.to_dict())
        assert [lock.role for lock in level.locks] == ["progress", "progress", "treasure"]
        assert side_of(level, level.exit) == "east"
        assert any(thing.items for thing in level.objects)


def test_a_cave_mouth_leads_to_a_cavern():
    level = generate("wilds", 1, {**SMALL, "only": "cave_mouth", "places": 2})
    refs = [LevelRef(**thing.data["to"]) for thing in level.objects if thing.kind == "cave_mouth"]
    assert len({ref.seed for ref in refs}) == 2
    assert generate(refs[0].recipe, refs[0].seed, refs[0].params).recipe == "cavern"


def test_biomes_come_from_a_designers_table(tmp_path):
    table = tmp_path / "desert.csv"
    table.write_text(
        "Biome;Min elevation;Walkable;Ground;Objects;Density\n"
        "Lava;90%;no;;;\nMesa;60%;;rock;;\nDesert;;;sand;Cactus;5%\n"
    )
    level = generate("wilds", 1, {"biomes": table, "cliffs": 0})
    check_paths_join_places(level)
    land = ~named(level, "water")
    assert 0.15 < named(level, "rock").sum() / land.sum() < 0.3
    assert named(level, "lava").any() and not (named(level, "lava") & level.walkable).any()
    assert "cactus" in {thing.kind for thing in level.objects}


def test_places_can_be_any_painted_rooms(tmp_path):
    rooms = tmp_path / "huts.txt"
    rooms.write_text("[hut]\nkind = hut\nleast_count = 2\n#####\n#...#\n#...+\n#####\n")
    level = checked(1, {**SMALL, "pieces": rooms})
    check_level(level.to_dict())
    assert {level.rooms[each.room].kind for each in level.placements} == {"hut"}


def test_it_keeps_to_the_tiles_that_a_set_has(seeds):
    for seed in seeds(3, 100):
        level = checked(seed, {**SMALL, "terrains": grass_over_water()})
        check_fits_grass_over_water(level)
        assert named(level, "water").sum() > 50


def test_it_fits_tall_walls_and_wide_doors(seeds):
    for seed in seeds(1, 40):
        level = checked(seed, {**SMALL, "wall_height": 3, "wall_width": 2, "door_width": 3})
        check_wall_height(level.to_dict())
        assert min(len(door.cells) for door in level.doors) >= 3


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"exits": "norht"}, "Did you mean 'north'"),
        ({"exits": "north", "coast": "north"}, "'coast' is north"),
        ({"only": "castle"}, "castle"),
        ({"terrains": {"grass": {"tiles": ["11111111"]}}}, "not in its 'edges'"),
    ],
)
def test_a_wrong_request_names_its_cause(params, cause):
    with pytest.raises(LevelmillError, match=cause):
        generate("wilds", 1, params)
