import copy
import json
from collections import Counter

import pytest

import levelmill
from benchmarks import plans
from benchmarks.plans import L_AND_T, RECTANGLES, plan_of
from levelmill.importers.sets import BUILTIN_SET, read_piece_set
from levelmill.model.files import ContentFile
from tests.support.checker import check_level
from tests.support.pieces_checker import check_joints
from tests.support.plan_checker import check_plan

LOOPS_AND_BRANCHES = plans.maze(4, 4, 3)
GRAPHS = {
    "maze": LOOPS_AND_BRANCHES,
    "grid": plans.grid(3, 3),
    "triangles": plans.triangles(6),
    "ring": plans.ring(20),
    "tree": plans.binary_tree(15),
}


def made(plan, seed=0, **params):
    return levelmill.generate("graph", seed, {"plan_data": plan, **params}).to_dict()


@pytest.mark.parametrize("corridors", [False, True])
@pytest.mark.parametrize("rooms", [9, 17, 41])
def test_edgars_published_plans_are_taken_as_they_are(rooms, corridors, samples, seeds):
    path = samples / "graphs" / f"{rooms}-rooms.json"
    for seed in seeds(1, 20):
        view = levelmill.generate("graph", seed, {"plan": path, "corridors": corridors}).to_dict()
        check_plan(view, json.loads(path.read_text("utf-8")), corridors)


@pytest.mark.parametrize("corridors", [False, True])
@pytest.mark.parametrize("shapes", [RECTANGLES, L_AND_T], ids=["rectangles", "L and T"])
@pytest.mark.parametrize("graph", GRAPHS)
def test_a_level_has_exactly_its_plans_rooms_and_doors(graph, shapes, corridors, seeds):
    plan = plan_of(GRAPHS[graph], shapes)
    for seed in seeds(1, 15):
        check_plan(made(plan, seed, corridors=corridors), plan, corridors)


@pytest.mark.parametrize("corridors", [False, True])
@pytest.mark.parametrize("doors", ["connectors", "free"])
def test_the_pieces_of_dungeon_fit_a_plan(doors, corridors, seeds):
    plan = plan_of(LOOPS_AND_BRANCHES, {})
    for seed in seeds(2, 30):
        view = made(plan, seed, doors=doors, corridors=corridors)
        check_plan(view, plan, corridors)
        assert view["rooms"][0]["kind"] == "spawn"
        assert {room["kind"] for room in view["rooms"][1:]}.isdisjoint({"spawn", "boss", "secret"})
        if doors == "connectors":
            check_joints(view, read_piece_set(BUILTIN_SET))


def test_free_doors_let_a_piece_have_more_links_than_connectors():
    plan = plan_of([(0, 1), (1, 2), (1, 3)], {})
    plan["rooms"][1]["pieces"] = ["hoard"]
    with pytest.raises(levelmill.GenerationError, match="'hoard' has most, with 1"):
        made(plan)
    check_plan(made(plan, doors="free"), plan)


@pytest.mark.parametrize(
    "rules", ["walls = 'abut'", "mating = 'overlap'", "walls = 'abut'\nmating = 'overlap'"]
)
def test_a_users_set_is_joined_by_its_own_rules(rules, tmp_path, seeds):
    small = "[small]\n#+++#\n+...+\n+...+\n+...+\n#+++#\n"
    long = "[long]\n#+++##+++#\n+........+\n+........+\n+........+\n##########\n"
    (tmp_path / "rooms.txt").write_text(f"turns = all\n{small}\n{long}", "utf-8")
    path = tmp_path / "set.toml"
    path.write_text(f"rooms = ['rooms.txt']\n{rules}\n[room.long]\nmost_count = 3", "utf-8")
    plan = plan_of(plans.maze(3, 3, 2), {})
    for seed in seeds(3, 40):
        view = made(plan, seed, pieces=path)
        check_plan(view, plan)
        check_joints(view, read_piece_set(ContentFile(path.name, path)))
        assert sum(each["piece"] == "long" for each in view["placements"]) <= 3


def test_rooms_take_only_the_pieces_that_they_name_and_shapes_join_pieces():
    plan = plan_of([(0, 1), (1, 2)], {})
    plan["shapes"] = {"cell": {"outline": [[0, 0], [5, 0], [5, 5], [0, 5]]}}
    plan["rooms"][0] |= {"shapes": ["cell"], "kind": "Wine Cellar", "tags": ["damp"]}
    plan["rooms"][1]["pieces"] = ["Pillared Hall"]
    plan["rooms"][2]["pieces"] = ["boss"]
    view = made(plan)
    check_plan(view, plan)
    assert [room["kind"] for room in view["rooms"]] == ["wine_cellar", "hall", "boss"]
    assert view["rooms"][0]["tags"] == ["damp"]


def test_a_shapes_doors_keep_to_the_stretches_that_it_lists():
    box = {"outline": [[0, 0], [6, 0], [6, 4], [0, 4]], "doors": [[[0, 2]] * 2, [[6, 2]] * 2]}
    view = made(plan_of([(0, 1), (1, 2)], {"box": box}) | {"rotate": False})
    assert view["size"] == [19, 5]
    assert sorted(door["cells"] for door in view["doors"]) == [[[6, 2]], [[12, 2]]]


def test_corridors_go_round_a_room_that_no_three_rectangles_can_enclose():
    plan = plan_of(plans.wheel(3), RECTANGLES)
    check_plan(made(plan, corridors=True), plan, corridors=True)


def test_a_plan_of_one_room_is_a_level():
    plan = {"shapes": RECTANGLES, "rooms": [{"name": "only"}], "links": []}
    view = made(plan)
    check_plan(view, plan)
    assert view["start"] != view["exit"]


def test_two_hundred_rooms_with_ten_loops_are_laid_out(seeds):
    for seed in seeds(1, 5):
        plan = plan_of(plans.sprawl(200, 10, seed), RECTANGLES)
        assert (len(plan["rooms"]), len(plan["links"])) == (200, 209)
        check_plan(made(plan, seed), plan)


def test_seeds_give_different_layouts_and_every_room_every_shape():
    plan = plan_of(plans.maze(3, 3, 2), RECTANGLES | L_AND_T)
    levels = [levelmill.generate("graph", seed, {"plan_data": plan}) for seed in range(60)]
    ways = {tuple(door.facing for door in level.doors) for level in levels}
    assert len(ways) > 0.9 * len(levels)
    placements = [each for level in levels for each in level.placements]
    assert len({(each.room, each.piece) for each in placements}) == 9 * 5
    assert len({(each.piece, each.turns) for each in placements}) == 1 + 1 + 2 + 4 + 4
    assert min(Counter(each.piece for each in placements).values()) > len(placements) / 10


def test_a_seed_gives_one_level_wherever_the_editor_drew_its_rooms():
    plan = plan_of(LOOPS_AND_BRANCHES, RECTANGLES)
    first = levelmill.generate("graph", 3, {"plan_data": plan}).content_hash()
    made(plan, 4)
    plan["rooms"][2]["at"] = [40, 80.5]
    assert levelmill.generate("graph", 3, {"plan_data": plan}).content_hash() == first


@pytest.mark.parametrize("recipe", ["graph", "mission"])
def test_every_step_applies(recipe, seeds):
    steps = ["furnish", "loot", "residents", "dress", "scatter", "place", "locks", "puzzles"]
    steps += ["route", "traps", "enemies", "signs"]
    with_tests_of_their_own = "secrets shops rewards chambers cave_features patches paths stamp"
    with_tests_of_their_own += " checkpoints coins side_view"
    assert {*steps, *with_tests_of_their_own.split()} == set(levelmill.STEPS)
    params = {"plan_data": plan_of(plans.sprawl(20, 1), RECTANGLES)}
    if recipe == "mission":  # its painted rooms are furnished already
        steps, params = steps[1:], {}
    chosen = levelmill.Recipe("all", levelmill.LAYOUTS[recipe], [levelmill.STEPS[s] for s in steps])
    for seed in seeds(2, 20):
        view = levelmill.generate(chosen, seed, params).to_dict()
        check_level(view)
        assert view["actors"] and {"progress", "treasure"} == {k["role"] for k in view["locks"]}


def _relink(view, plan):
    plan["links"][0] = [plan["links"][0][0], plan["rooms"][-1]["name"]]


def _breach(view, plan):
    x, y = view["doors"][0]["cells"][0]
    across = view["doors"][0]["facing"] in ("north", "south")
    view["walkable"][y - (not across)][x - across] = 1


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (_relink, "doors differ"),
        (_breach, "whole passage|neither floor nor door"),
        (lambda view, plan: view["rooms"][1].update(name="other"), "rooms differ"),
        (lambda view, plan: plan["shapes"]["L"].update(door_width=2), "wrong width"),
        (lambda view, plan: plan["shapes"]["L"].update(corner_gap=5), "near a corner"),
        (lambda view, plan: plan.update(rotate=False), "none of its room's shapes"),
        (lambda view, plan: plan["rooms"][0].update(keys=["key"]), "lacks a key"),
    ],
)
def test_the_checker_rejects_a_level_that_departs_from_its_plan(spoil, fault):
    plan = copy.deepcopy(plan_of(plans.ring(6), L_AND_T))
    view = made(plan)
    spoil(view, plan)
    with pytest.raises(AssertionError, match=fault):
        check_plan(view, plan)
