"""The shape of a run map, and how its acts are written."""

import random
import re

import pytest

from levelmill import GenerationError, ParameterError, generate
from tests.support.manual import examples
from tests.support.run_checker import faults_in, is_possible

USUAL = {"moves": (5, 6), "shops": (1, 2), "events": (3, 4)}


def nodes_of(seed, params):
    return generate("run", seed, params).to_dict()["nodes"]


def small_settings(number):
    draw = random.Random(number)

    def span(least, most, stretch):
        low = draw.randint(least, most)
        return low, low + draw.randint(0, stretch)

    count = draw.choice([1, 2, 2, 3])
    least_nodes, most_nodes = draw.choice([(1, 2), (1, 3), (2, 2), (2, 3), (2, 3), (3, 3)])
    moves = {1: (1, 4, 1), 2: (1, 2, 1), 3: (1, 2, 0)}[count]
    return {
        "acts": [
            {"moves": span(*moves), "shops": span(0, 3, 2), "events": span(0, 6 // count, 2)}
            for _ in range(count)
        ],
        "least_nodes": least_nodes,
        "most_nodes": most_nodes,
        "shop_in_each_act": draw.random() < 0.5,
        "no_shops_in_a_row": draw.random() < 0.7,
    }


def test_the_default_map_has_three_acts_and_keeps_every_rule_on_every_route(seeds):
    for seed in seeds(5, 200):
        view = generate("run", seed).to_dict()
        assert (view["format"], view["type"]) == (1, "run_map")
        assert faults_in(view["nodes"], [USUAL] * 3) == [], seed


@pytest.mark.parametrize("sizes", [(1, 1), (1, 4), (2, 3), (3, 5), (6, 6)])
def test_both_rules_hold_on_every_route_at_any_width(sizes, seeds):
    act = {"moves": (3, 4), "shops": (sizes[0], sizes[0] + 3), "events": (1, 3)}
    settings = {"acts": [act] * 2, "shop_in_each_act": True}
    settings |= {"least_nodes": sizes[0], "most_nodes": sizes[1]}
    for seed in seeds(20, 500):
        assert faults_in(nodes_of(seed, settings), **settings) == [], seed


def test_settings_are_refused_exactly_when_brute_force_finds_no_map(seeds):
    outcomes = []
    for number in seeds(250, 1500):
        settings = small_settings(number)
        outcomes.append(is_possible(**settings))
        for seed in range(3):
            if outcomes[-1]:
                assert faults_in(nodes_of(seed, settings), **settings) == [], (seed, settings)
            else:
                with pytest.raises(GenerationError, match=r"[Aa]ct \d"):
                    generate("run", seed, settings)
    assert 0.25 < sum(outcomes) / len(outcomes) < 0.75


def test_shops_are_staggered_when_whole_columns_of_them_would_touch():
    acts = [
        {"moves": (m, m), "shops": (s, s), "events": (0, 0)} for m, s in [(3, 3), (2, 2), (3, 3)]
    ]
    settings = {"acts": acts, "least_nodes": 2, "most_nodes": 2, "shop_in_each_act": True}
    for seed in range(20):
        assert faults_in(nodes_of(seed, settings), **settings) == []


def test_every_count_in_a_range_comes_up():
    firsts = [[n for n in generate("run", s).nodes[1:] if n.act == 0] for s in range(30)]
    assert {act[-1].move for act in firsts} == {5, 6}
    assert {sum(n.kind == "shop" for n in act) for act in firsts} == {1, 2}
    assert {sum(n.kind == "event" for n in act) for act in firsts} == {3, 4}
    assert {n.kind for act in firsts for n in act if n.move == 1} == {"combat"}


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"moves": "5,2", "events": "6"}, "Act 2 needs 7 nodes"),
        ({"shops": "1", "shop_in_each_act": True}, "'shop_in_each_act' needs at least 2"),
        ({"moves": "4", "shops": "7", "events": "0"}, "holds at most 6"),
        ({"moves": "5,1,1", "shops": "2", "events": "0"}, "act 2 (moves 1, shops 2, events 0) and"),
        ({"moves": "3", "events": "7", "shop_in_each_act": True}, "too few nodes for events"),
    ],
)
def test_a_refusal_names_the_act_and_the_cause(params, reason):
    with pytest.raises(GenerationError, match=re.escape(reason)):
        generate("run", 0, params)


def test_every_way_to_write_acts_gives_the_same_map(tmp_path):
    (tmp_path / "short.toml").write_text(
        'extends = "run"\n[[params.acts]]\nmoves = [3, 4]\nshops = 1\n'
        '[[params.acts]]\n"Min Moves" = 7\nmost_moves = 8\nshops = "0..2"\n'
    )
    wanted = generate(tmp_path / "short.toml", 4).nodes
    for params in (
        {"acts": "2", "moves": "3-4, 7-8", "shops": "1;0 to 2"},
        {"acts": 2.0, "moves": "3–4,7–8,", "shops": "1,0-2"},
        {"acts": [{"moves": [3.0, 4.0], "shops": 1.0}, {"moves": "7-8", "least_shops": 0}]},
        {"acts": '[{"moves": "3-4", "most_shops": 1}, {"shops": [0, 2]}]', "moves": "7-8"},
    ):
        assert generate("run", 4, params).nodes == wanted, params
    assert generate(tmp_path / "short.toml", 5).nodes != wanted


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"acts": []}, "1 to 20"),
        ({"acts": 10**12}, "1 to 20"),
        ({"acts": True}, "a number or a list"),
        ({"acts": [4, 5]}, "Act 1: It must be a table"),
        ({"acts": [{}, {"move": 4}]}, "Act 2: Unknown key 'move'. Did you mean 'moves'?"),
        ({"acts": [{"shops": 1.5}]}, "whole number or a range"),
        ({"acts": [{"least_moves": 6, "most_moves": 4}]}, "least first"),
        ({"acts": [{"levels": []}]}, "one recipe or more"),
        ({"moves": "0-3"}, "from 1 to 50"),
        ({"moves": "3,4,5,6"}, "'acts' has only 3"),
        ({"least_nodes": 4}, "above 'most_nodes'"),
        ({"level_params": {"depth": {}}}, "Did you mean 'depths'?"),
    ],
)
def test_a_mistake_in_the_parameters_is_named(params, message):
    with pytest.raises(ParameterError, match=re.escape(message)):
        generate("run", 0, params)


def test_the_manuals_recipe_keeps_its_rules(tmp_path):
    (tmp_path / "mine.toml").write_text(examples("guides/dungeons#A run map", "toml")[0], "utf-8")
    acts = [{"moves": (3, 4), "events": (1, 1)}, {"moves": (6, 8), "events": (3, 4)}]
    nodes = generate(tmp_path / "mine.toml", 1).to_dict()["nodes"]
    assert faults_in(nodes, [{**act, "shops": (2, 3)} for act in acts], shop_in_each_act=True) == []
