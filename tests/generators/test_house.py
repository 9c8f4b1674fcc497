from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import levelmill
from levelmill.layouts.algorithms.bsp import Partition, SplitRules
from tests.support.checker_house import ROOMS_CSV, STEPS, House, check_house

any_seed = st.integers(-(2**63), 2**63 - 1)
sides = st.sampled_from(sorted(STEPS))
MAIN_ROOMS = {"shop": "shop_floor", "guild": "guild_hall", "museum": "gallery"}


def house(seed, **params):
    return levelmill.generate("house", seed, params).to_dict()


def table_with(folder, old, new):
    path = folder / "mine.csv"
    text = ROOMS_CSV.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def houses(seeds):
    return [house(seed) for seed in seeds(60, 1000)]


def test_every_default_house_keeps_every_rule(houses):
    for view in houses:
        assert view["size"] == [34, 22]
        check_house(view)


@given(any_seed, st.integers(6, 60), st.integers(6, 60), sides, st.integers(0, 3))
def test_any_size_side_and_yard_gives_a_house(seed, width, height, side, yard):
    size = [width + 2 * yard, height + 2 * yard]
    view = house(seed, width=size[0], height=size[1], door_side=side, yard=yard)
    assert view["size"] == size
    check_house(view)


@given(any_seed, st.integers(3, 6), st.floats(2, 5), st.integers(0, 5))
def test_room_limits_and_extra_doors_are_exact(seed, side, aspect, doors):
    params = {"least_room_side": side, "most_aspect": aspect, "extra_doors": doors}
    check_house(house(seed, width=44, height=32, **params))


@given(any_seed, st.sampled_from("lt"), st.integers(15, 50), st.integers(15, 50), sides)
def test_an_l_lacks_one_corner_and_a_t_two(seed, shape, width, height, side):
    view = house(seed, shape=shape, width=width, height=height, door_side=side)
    check_house(view)
    corners = {(x, y) for x in (0, width - 1) for y in (0, height - 1)}
    assert len(corners - House(view).built) == {"l": 1, "t": 2}[shape]


@st.composite
def footprints(draw):
    """Rectangles that all hold one cell, so they are joined."""
    reach = st.integers(0, 8)
    spans = draw(st.lists(st.tuples(reach, reach, reach, reach), min_size=1, max_size=3))
    return [[-left, -up, left + right + 1, up + down + 1] for left, up, right, down in spans]


@given(any_seed, footprints(), sides, st.integers(0, 1))
def test_any_joined_footprint_gives_a_house(seed, footprint, side, yard):
    check_house(house(seed, footprint=footprint, width=36, height=30, door_side=side, yard=yard))


def test_a_footprint_is_scaled_to_the_size():
    view = house(1, footprint=[[7, 7, 4, 1], [7, 7, 1, 2]], width=41, height=21)
    grid = {(x, y) for x in range(41) for y in range(21)}
    assert House(view).built == {(x, y) for x, y in grid if x <= 10 or y <= 10}


def test_the_front_door_never_opens_into_a_closed_court(seeds):
    ring = [[0, 0, 3, 1], [0, 2, 3, 1], [0, 0, 1, 3], [2, 0, 1, 3]]
    for seed in seeds(5, 100):
        check_house(house(seed, footprint=ring, width=36, height=30))


@pytest.mark.parametrize(("width", "height"), [(5, 5), (5, 9), (200, 8), (200, 200)])
def test_a_hut_and_a_palace_both_work(width, height, seeds):
    for seed in seeds(1, 5):
        check_house(house(seed, width=width, height=height))


def test_houses_read_as_planned(houses):
    areas, doors, kinds, through = Counter(), Counter(), Counter(), Counter()
    for view in houses:
        plan = House(view)
        doors.update({frozenset(plan.kinds[r] for r in d["rooms"]) for d in plan.inner_doors})
        for room, kind in enumerate(plan.kinds):
            kinds[kind] += 1
            areas[kind] += len(plan.floors[room])
            through[kind] += plan.door_counts[room] > 1
    mean = {kind: areas[kind] / kinds[kind] for kind in kinds}
    assert len(kinds) == 13
    assert mean["living_room"] > 1.5 * mean["bedroom"] > 2.2 * mean["bathroom"]
    assert doors[frozenset(["kitchen", "dining_room"])] > 0.75 * kinds["dining_room"]
    assert doors[frozenset(["kitchen", "bathroom"])] < 0.1 * kinds["bathroom"]
    assert through["bedroom"] < 0.25 * kinds["bedroom"]


@given(any_seed, st.sampled_from(sorted(MAIN_ROOMS)), footprints(), sides, st.integers(0, 14))
def test_each_building_has_its_own_rooms(seed, building, footprint, side, more):
    size = {"width": 16 + more, "height": 12 + more}
    if more > 9:
        size["footprint"] = footprint
    view = house(seed, building=building, door_side=side, **size)
    check_house(view)
    [front] = [door for door in view["doors"] if door["kind"] == "door.front"]
    assert view["rooms"][front["rooms"][0]]["kind"] == MAIN_ROOMS[building]
    assert view["data"]["building"] == building


def test_a_small_home_has_a_bed_and_a_kitchen(seeds):
    homes = [House(house(seed, width=16, height=12)).kinds for seed in seeds(20, 300)]
    assert sum({"bedroom", "kitchen"} <= set(kinds) for kinds in homes) >= 0.9 * len(homes)


def test_the_theme_varies_and_never_moves_a_wall(houses):
    assert {view["data"]["theme"] for view in houses} == {"wood", "brick", "stone"}
    for theme in ("wood", "brick", "stone"):
        view = house(0, theme=theme)
        assert f"wall.{theme}" in view["layers"]["walls"]["legend"]
        assert (view["walkable"], view["rooms"]) == (houses[0]["walkable"], houses[0]["rooms"])


def test_a_garden_has_a_gate_to_the_yard():
    views = [house(seed, width=40, height=28, yard=3) for seed in range(12)]
    gardens = [[r["id"] for r in view["rooms"] if r["kind"] == "garden"] for view in views]
    gates = [[d["rooms"][0] for d in view["doors"] if d["kind"] == "door.gate"] for view in views]
    assert any(gardens)
    assert gates == gardens


def test_a_users_counts_are_exact(tmp_path, seeds):
    table = table_with(tmp_path, "garage,30,54,100,5,0,1,1,40", "garage,30,54,100,5,2,1,2,")
    for seed in seeds(10, 300):
        view = house(seed, rooms_table=table)
        check_house(view, table)
        assert House(view).kinds.count("garage") == 2


def test_a_table_can_fix_every_room(tmp_path, seeds):
    table = tmp_path / "inn.csv"
    table.write_text(
        "Room,Min,Max,Min area,Max area\nTap Room,1,1,150,250\nCell,6,6,20,90\n", "utf-8"
    )
    for seed in seeds(10, 300):
        plan = House(house(seed, rooms_table=table))
        assert Counter(plan.kinds) == {"tap_room": 1, "cell": 6}
        assert 150 <= len(plan.floors[plan.kinds.index("tap_room")]) <= 250


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"yard": 9}, "'height' is 22.* at least 23 with a 'yard' of 9"),
        ({"building": "musem"}, "Unknown building 'musem'. Did you mean 'museum'"),
        pytest.param({"extra_doors": 40}, "'extra_doors' is 40", marks=pytest.mark.full),
        pytest.param(
            {"least_room_side": 8}, r"rooms.csv, row \d+.*'least_room_side'", marks=pytest.mark.full
        ),
        ({"footprint": [[0, 0, 2, 2], [2, 2, 2, 2]]}, "'footprint' must overlap"),
        ({"footprint": [[0, 0, 0, 2]]}, "'footprint'.*at least 1"),
        ({"width": 2048, "height": 2048}, "5,000 rooms. Lower 'width'"),
    ],
)
def test_an_impossible_house_names_its_cause(params, cause):
    with pytest.raises(levelmill.LevelmillError, match=cause):
        house(0, **params)


def test_an_impossible_row_is_named(tmp_path):
    table = table_with(tmp_path, "garage,30,54,100,5,0", "garage,900,950,999,5,1")
    with pytest.raises(levelmill.GenerationError, match=r"mine.csv, row 10: .*'garage'"):
        house(0, rooms_table=table)


@given(any_seed, st.integers(20, 90), st.integers(20, 90), st.integers(1, 60))
def test_lots_and_streets_cover_a_town_once(seed, width, height, lots):
    town, partition = levelmill.Rect(2, 3, width, height), Partition()
    partition.divide(town, [1] * lots, SplitRules(7, gaps=(5, 3)), levelmill.Rng(seed))
    parts = partition.leaves + [cut.gap for cut in partition.cuts]
    assert sorted(cell for part in parts for cell in part.cells()) == sorted(town.cells())
    assert all(min(lot.width, lot.height) >= 7 for lot in partition.leaves)
    assert all(min(cut.gap[2:]) == (3 if cut.depth else 5) for cut in partition.cuts)
