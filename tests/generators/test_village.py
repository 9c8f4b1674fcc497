import pytest

from levelmill import LevelmillError, generate
from tests.support.checker import check_level
from tests.support.checker_walls import check_wall_height
from tests.support.outdoor_checker import (
    check_fits_grass_over_water,
    check_houses_face_lanes,
    check_land,
    grass_over_water,
    named,
    twin_share,
    ways_of,
)

SMALL = {"width": 64, "height": 48}


def checked(seed, params):
    level = generate("village", seed, params)
    check_land(level)
    check_houses_face_lanes(level)
    return level


def test_no_village_has_a_twin(seeds):
    villages = [checked(seed, SMALL) for seed in seeds(16, 300)]
    assert twin_share(villages[:40]) <= 0.5
    assert {each.data["site"] for each in villages} == {
        "green",
        "crossroads",
        "crossing",
        "harbour",
    }
    for level in villages:
        assert len(level.buildings) >= 4 and not level.warnings
        assert len({each.data["address"] for each in level.buildings}) == len(level.buildings)
        assert any(area.name == "field" for area in level.areas)
        assert named(level, "wall.fence", "wall.hedge", layer="walls").any()
        assert all(actor.look and actor.roam for actor in level.actors)


@pytest.mark.parametrize(
    ("site", "name"),
    [("green", "grass"), ("crossroads", "road"), ("crossing", "road.bridge"), ("harbour", "water")],
)
def test_a_village_grows_around_its_site(site, name, seeds):
    for seed in seeds(1, 30):
        level = checked(seed, {**SMALL, "site": site})
        check_level(level.to_dict())
        [heart] = [area.rects[0] for area in level.areas if area.name == site]
        assert named(level, name)[heart.slices].any()
        assert ways_of(level)[heart.grown(1).slices].any()


def test_buildings_have_residents_and_things_for_a_task_board():
    level = generate("village", 7, {**SMALL, "homes": 3, "shops": 1, "guilds": 1, "fields": 0})
    assert sorted(each.kind for each in level.buildings) == ["guild", *["home"] * 3, "shop"]
    ref = level.buildings[0].interior
    assert generate(ref.recipe, ref.seed, ref.params).actors
    board = generate("tasks", 7, {"city": "village", "count": 3, "buildings": 2})
    assert len(board.tasks) == 3


def test_it_fits_a_games_art(seeds):
    for seed in seeds(2, 60):
        check_fits_grass_over_water(checked(seed, {**SMALL, "terrains": grass_over_water()}))
    for seed in seeds(1, 20):
        tall = checked(seed, {**SMALL, "wall_height": 3, "wall_width": 2, "door_width": 3})
        check_wall_height(tall.to_dict())


def test_a_harbour_needs_an_edge_for_its_sea():
    with pytest.raises(LevelmillError, match="A harbour needs an edge"):
        generate("village", 1, {"site": "harbour", "exits": "north,east,south,west"})


def test_a_citys_parameters_vary_its_main_street_and_blocks(seeds):
    def cities(**params):
        return [generate("city", seed, {**params, "foliage": 0}) for seed in seeds(8, 40)]

    usual, drifting, varied = cities(), cities(main_street_drift=1), cities(block_variety=1)
    rows = [[level.start[1] for level in each] for each in (usual, drifting)]
    assert max(rows[1]) - min(rows[1]) > 2 * (max(rows[0]) - min(rows[0]))
    assert max(twin_share(drifting), twin_share(varied)) < twin_share(usual)
    check_level(drifting[3].to_dict())
