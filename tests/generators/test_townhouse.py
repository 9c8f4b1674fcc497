from collections import Counter
from statistics import mean

import networkx as nx
import pytest

from levelmill import ParameterError, generate
from levelmill.sweeps.measures import measure
from tests.support.checker import check_level

NO_PASSAGE = {"bedroom", "garage", "laundry", "storeroom"}
AT_MOST = {
    "through_private_room": 0.05,
    "hidden_bedroom": 0.05,
    "kitchen_apart": 0.05,
    "more_halls_than_bedrooms": 0.15,
    "one_way_out": 0.30,
    "windowless_share": 0.02,
}


def judge(level):
    kinds = [room.kind for room in level.rooms]
    graph = nx.Graph(door.rooms for door in level.doors if -1 not in door.rooms)
    entrance, counts = level.room_id_at(level.start), Counter(kinds)

    def is_behind(room, shut):
        ways = nx.all_simple_paths(graph, entrance, room)
        en_suite = kinds[room] == "bathroom"
        return room != entrance and all(
            any(
                kinds[r] in shut and not (en_suite and r == way[-2] and kinds[r] == "bedroom")
                for r in way[:-1]
            )
            for way in ways
        )

    lived_in = [
        r for r in graph if kinds[r] in ("bedroom", "living_room", "kitchen", "dining_room")
    ]
    lit = {thing.room for thing in level.objects if thing.kind == "window"}
    joined = [{kinds[one], kinds[other]} for one, other in graph.edges]
    outer = [door for door in level.doors if door.kind in ("door.front", "door.back")]
    return {
        "through_private_room": any(is_behind(room, NO_PASSAGE) for room in graph),
        "hidden_bedroom": any(
            is_behind(r, {*NO_PASSAGE, "kitchen"}) for r in graph if kinds[r] == "bedroom"
        ),
        "kitchen_apart": bool(counts["dining_room"]) and {"kitchen", "dining_room"} not in joined,
        "more_halls_than_bedrooms": counts["hall"] + counts["corridor"] > counts["bedroom"],
        "one_way_out": nx.is_tree(graph) and len(outer) < 2,
        "windowless_share": mean(room not in lit for room in lived_in),
    }


def test_a_townhouse_makes_sense_to_live_in(seeds):
    judged, outlines = [], set()
    for seed in seeds(20, 1000):
        level = generate("townhouse", seed)
        if seed % 10 == 0:
            check_level(level.to_dict())
        kinds = [room.kind for room in level.rooms]
        assert {"hall", "living_room", "kitchen", "dining_room", "bedroom"} <= set(kinds)
        assert kinds[level.room_id_at(level.start)] == "hall"
        beside = [
            {kinds[room] for room in door.rooms} for door in level.doors if -1 not in door.rooms
        ]
        assert {"bathroom", "hall"} in beside or {"bathroom", "corridor"} in beside
        assert not level.warnings
        judged.append(judge(level))
        outlines.add((level.room_at >= 0).tobytes())
    for name, most in AT_MOST.items():
        assert mean(each[name] for each in judged) <= most, name
    assert len(outlines) == len(judged)


def test_a_sweep_measures_any_house_as_the_judge_does(seeds):
    found = Counter()
    for seed in seeds(10, 150):
        level = generate("house", seed)
        measures = {name: measure(level)[name] for name in AT_MOST}
        assert measures == judge(level)
        found.update(measures)
    assert found["through_private_room"] and found["one_way_out"]


@pytest.mark.parametrize("side", ["south", "west"])
def test_public_rooms_lie_in_front_of_private_ones(side, seeds):
    def inward(room):
        return -room.center[1] if side == "south" else room.center[0]

    gaps = []
    for seed in seeds(5, 60):
        rooms = generate("townhouse", seed, {"door_side": side}).rooms
        public = mean(inward(room) for room in rooms if room.kind in ("living_room", "dining_room"))
        gaps.append(mean(inward(room) for room in rooms if room.kind == "bedroom") - public)
    assert mean(gaps) > 4


def test_households_hold_different_things():
    def things(household):
        levels = [generate("townhouse", seed, {"household": household}) for seed in range(3)]
        found = Counter(thing.kind for level in levels for thing in level.objects)
        found.update(room.kind for level in levels for room in level.rooms)
        found["worth"] = sum(measure(level)["loot"] for level in levels)
        return found

    poor, scholar, family, wealthy = map(things, ("poor", "scholar", "family", "wealthy"))
    assert not (poor["safe"] or poor["piano"] or poor["study"] or poor["rug"] > 3)
    assert scholar["bookshelf"] > 2 * family["bookshelf"]
    assert family["television"] and not scholar["television"]
    assert poor["worth"] < family["worth"] < wealthy["worth"]
    with pytest.raises(ParameterError, match="Did you mean 'scholar'"):
        generate("townhouse", 1, {"household": "scolar"})


@pytest.mark.parametrize(
    "params",
    [
        {"wall_height": 3, "wall_width": 2, "door_width": 2, "width": 48, "height": 36},
        {"wall_height": 2, "door_width": 3, "yard": 0, "outside": "wall", "decor": []},
        {"width": 14, "height": 12},
        {"width": 24, "height": 40, "door_side": "north", "extra_doors": 1},
        {"width": 70, "height": 50, "shape": "t", "door_side": "east"},
        {"footprint": [[0, 0, 3, 9], [0, 0, 9, 3], [6, 0, 3, 9]], "width": 50, "height": 34},
        {"building": "museum"},
        {"building": "shop", "yard": 0},
    ],
)
def test_corridors_work_with_every_other_parameter(params, seeds):
    for seed in seeds(2, 40):
        level = generate("townhouse", seed, params)
        check_level(level.to_dict())
        assert not level.warnings
        for door in level.doors:
            lanes = {cell[door.facing in ("east", "west")] for cell in door.cells}
            assert len(lanes) >= params.get("door_width", 1)
