import json
import random
from itertools import combinations, product

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import levelmill
from benchmarks import plans
from benchmarks.plans import RECTANGLES, plan_of
from levelmill.layouts.graph.planarity import is_planar, tangle_in

SQUARE = [[0, 0], [8, 0], [8, 8], [0, 8]]


def refusal(plan, **params):
    with pytest.raises(levelmill.LevelmillError) as caught:
        levelmill.generate("graph", 0, {"plan_data": plan, **params})
    return caught.value.message


def pair_of(first, second):
    plan = plan_of(
        [(0, 1)], {"a": {"outline": SQUARE, **first}, "b": {"outline": SQUARE, **second}}
    )
    plan["rooms"] = [{"name": "0", "shapes": ["a"]}, {"name": "1", "shapes": ["b"]}]
    return plan


def test_planarity_agrees_with_networkx(seeds):
    verdicts = set()
    for seed in seeds(400, 10_000):
        dice = random.Random(seed)
        nodes = dice.randint(5, 30)
        count = min(dice.randint(nodes, nodes * 2), nodes * (nodes - 1) // 2)
        edges = dice.sample(list(combinations(range(nodes), 2)), count)
        verdicts.add(expected := networkx.is_planar(networkx.Graph(edges)))
        assert is_planar(edges) == expected, edges
        if not expected and seed % 20 == 0:
            tangle = tangle_in(edges)
            assert not networkx.is_planar(networkx.Graph(tangle))
            assert all(networkx.is_planar(networkx.Graph(set(tangle) - {e})) for e in tangle)
    assert verdicts == {True, False}


def test_a_plan_that_is_not_planar_is_refused_with_the_rooms_whose_ways_cross():
    links = [*product((0, 1, 2), (3, 4, 5)), (5, 6), (6, 7), (7, 8), (8, 6)]
    message = refusal(plan_of(links, RECTANGLES))
    assert "isn't planar" in message
    assert all(f"'{room}'" in message for room in range(6))
    assert "'7'" not in message


def test_a_plan_that_is_not_connected_is_refused_with_the_rooms_apart():
    message = refusal(plan_of([(0, 1), (2, 3)], RECTANGLES))
    assert "isn't connected: no links lead from '0' to '2' and '3'" in message


def test_a_room_with_more_links_than_doors_is_refused():
    plan = plan_of([(0, room) for room in range(1, 10)], {"small": RECTANGLES["8x8"]})
    assert "room '0' has 9 links" in refusal(plan)
    assert "'small' has most, with 8" in refusal(plan)


@pytest.mark.parametrize(
    ("second", "told"),
    [({"door_width": 2}, "doors 2 wide"), ({"door_type": "iron"}, "of type 'iron'")],
)
def test_linked_rooms_that_share_no_door_type_are_refused(second, told):
    message = refusal(pair_of({}, second))
    assert "'0' and '1' are linked, but share no door type" in message
    assert told in message
    assert "No corridor has a door type in common" in refusal(pair_of({}, second), corridors=True)


def test_doors_that_can_never_face_each_other_are_refused():
    west = {"doors": [[[0, 1], [0, 7]]]}
    assert "that face west" in refusal(pair_of(west, west) | {"rotate": False})


def test_more_rooms_than_a_pieces_most_count_are_refused(tmp_path):
    path = tmp_path / "rooms.txt"
    path.write_text("[nook]\nmost_count = 1\n#+#\n+.+\n#+#\n", "utf-8")
    assert "'most_count' allows 1" in refusal(plan_of([(0, 1)], {}), pieces=path)


def test_a_failed_search_names_the_loop():
    middles = [[[x, y]] * 2 for x, y in ((4, 0), (8, 4), (4, 8), (0, 4))]
    plan = plan_of([*plans.ring(3), (2, 3), (3, 4)], {"box": {"outline": SQUARE, "doors": middles}})
    assert "The loop '0' - '1' - '2' - '0' would not close" in refusal(plan)


@pytest.mark.full
def test_a_failed_search_names_the_room():
    plan = pair_of({}, {"outline": [[0, 0], [40, 0], [40, 40], [0, 40]], "corner_gap": 18})
    plan["rooms"] += [{"name": name, "shapes": ["b"]} for name in "23"]
    plan["links"] += [["0", "2"], ["0", "3"]]
    assert "no space beside the room '0'" in refusal(plan)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"rooms": []}, "has no rooms"),
        ({"rooms": ["0", "1", "0"]}, "Two rooms are named '0'"),
        ({"rooms": ["0", {"name": "1", "shape": "a"}]}, "Did you mean 'shapes'?"),
        ({"rooms": ["0", {"name": "1", "shapes": "c"}]}, "room '1': Unknown shape 'c'"),
        ({"rooms": ["0", {"name": "1", "pieces": "bos"}]}, "Did you mean 'boss'?"),
        ({"links": [["0", "2"]]}, "Unknown room '2'"),
        ({"links": [["0", "0"]]}, "linked to itself"),
        ({"links": [["0", "1"], ["1", "0"]]}, "twice"),
        ({"links": [["0", "1", "0"]]}, "Link 1 must name two rooms"),
        ({"exit": "far"}, "In 'exit': Unknown room 'far'"),
    ],
)
def test_a_mistake_in_a_plan_is_named(change, told):
    assert told in refusal(pair_of({}, {}) | change)


@pytest.mark.parametrize(
    ("shape", "told"),
    [
        ({"outline": [[0, 0], [8, 8], [8, 0], [0, 8]]}, "slanted"),
        ({"outline": [[0, 0], [8, 0], [8, 4], [4, 4], [4, -4], [0, -4]]}, "crosses"),
        ({"outline": [[0, 0], [8, 0], [8, 1], [0, 1]]}, "one floor"),
        ({"outline": [[0, 0], [9000, 0], [9000, 9], [0, 9]]}, "2,048"),
        ({"door_width": 8}, "no wall has room for a door 8 wide"),
        ({"doors": [[[3, 3], [3, 4]]]}, "does not lie along a wall"),
        ({"door_width": "wide"}, "door_width"),
    ],
)
def test_a_mistake_in_a_shape_is_named(shape, told):
    message = refusal(pair_of({}, shape))
    assert "shape 'b'" in message
    assert told in message


def test_a_mistake_in_a_shape_names_its_file(tmp_path):
    file = tmp_path / "keep.json"
    file.write_text(json.dumps(pair_of({}, {"door_width": 8})), "utf-8")
    with pytest.raises(levelmill.LevelmillError, match=r"keep\.json: In the shape 'b'") as caught:
        levelmill.generate("graph", 0, {"plan": str(file)})
    assert caught.value.file.endswith("keep.json")


@given(st.lists(st.tuples(st.integers(-6, 6), st.integers(-6, 6)), min_size=2, max_size=4))
def test_any_outline_makes_a_level_or_is_refused(points):
    ends = zip(points, [*points[1:], points[0]], strict=True)
    outline = [corner for (x, y), (next_x, _) in ends for corner in ([x, y], [next_x, y])]
    try:
        level = levelmill.generate("graph", 0, {"plan_data": pair_of({}, {"outline": outline})})
    except levelmill.ContentError as error:
        assert "shape 'b'" in error.message
    else:
        assert len(level.doors) == 1


def test_a_plan_as_people_type_and_save_it_gives_the_same_level(tmp_path):
    clean = {"rooms": [{"name": "1"}, {"name": "café // bar", "keys": ["key"]}], "links": []}
    clean["links"] = [{"rooms": ["1", "café // bar"]}]
    typed = '{ // a note\r\n"rooms": [1, {"name": "café // bar", "keys": "Key",},],\r\n'
    typed += '/* more */ "links": [[1.0, "café // bar"]], "description": "mine"}'
    (tmp_path / "clean.json").write_text(json.dumps(clean), "utf-8")
    (tmp_path / "mön plan.json").write_bytes(typed.encode("utf-16"))
    first, second = (levelmill.generate("graph", 1, {"plan": path}) for path in tmp_path.iterdir())
    assert first.content_hash() == second.content_hash()


def test_broken_json_is_named_by_its_line(tmp_path):
    path = tmp_path / "plan.json"
    path.write_text('{\n/* two\nlines */\n"rooms": ["a" "b"]}', "utf-8")
    with pytest.raises(levelmill.ContentError, match=r"plan\.json, line 4"):
        levelmill.generate("graph", 0, {"plan": path})
