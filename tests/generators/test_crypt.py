from collections import Counter
from itertools import groupby, pairwise
from statistics import mean

import networkx as nx
import pytest

import levelmill
from levelmill import Level, Recipe, generate
from levelmill.model.geometry import Rect
from levelmill.model.records import Lock, Move, Placement
from levelmill.sweeps.measures import measure
from tests.support.checker import check_level
from tests.support.checker_perils import check_puzzles, check_traps
from tests.support.checker_props import check_props, check_stairs
from tests.support.checker_walls import check_door_width, check_wall_height, check_wall_width
from tests.support.locks_checker import check_locks

GOALS = {
    "empty_chest_share": 0,
    "boss_skippable": 0,
    "twin_doors": 0,
    "bare_dead_end_share": 0.1,
    "end_caps": 6,
    "repeated_piece_share": 0.25,
    "lattice_door_share": 0.5,
    "revisit_share": 0.2,
    "unguarded_key_share": 0.2,
    "near_key_share": 0.02,
}


@pytest.fixture(scope="module")
def crypts(request):
    count = 150 if request.config.getoption("--full") else 10
    return [generate("crypt", seed, {"rooms": 24}) for seed in range(count)]


def rooms_of(level, kind):
    return [room for room in level.rooms if room.kind == kind]


def graph_of(level, shut=()):
    graph = nx.Graph(door.rooms for door in level.doors if door.id not in shut)
    graph.add_nodes_from(range(len(level.rooms)))
    return graph


def threat(level):
    costs = Counter()
    for actor in level.actors:
        costs[actor.room] += actor.data.get("cost", 0)
    return costs


def tour(level):
    shut, rooms = {door.id for door in level.doors if door.lock is not None}, [0]
    for move in level.walkthrough:
        rooms += nx.shortest_path(graph_of(level, shut), rooms[-1], level.room_id_at(move.cell))[1:]
        shut.discard(move.door)
    return rooms


def test_the_crypt_meets_its_figures(crypts):
    taken = [measure(level) for level in crypts]
    means = {name: mean(each[name] for each in taken) for name in GOALS}
    assert {name: value for name, value in means.items() if value > GOALS[name]} == {}
    assert {each["rooms"] for each in taken} == {24}


@pytest.mark.full
def test_no_seed_in_a_thousand_fails_or_warns():
    assert not [seed for seed in range(1000) if generate("crypt", seed, {"rooms": 24}).warnings]


def test_a_crypt_is_sound(crypts):
    for view in (level.to_dict() for level in crypts[:3]):
        for check in (check_level, check_traps, check_puzzles):
            check(view)
        check_locks(view, 2, 1)


def test_the_player_sees_the_gate_goes_around_and_comes_back_by_a_short_cut(crypts):
    for level in crypts:
        order = [move.door for move in level.walkthrough if move.action == "open"]
        for lock in (lock for lock in level.locks if lock.role == "progress"):
            gate, short_cut = sorted(
                (door for door in level.doors if door.lock == lock.id),
                key=lambda door: "short_cut" in door.data,
            )
            [hub] = set(gate.rooms) & set(short_cut.rooms)
            shut = [door.id for door in level.doors if door.lock == lock.id]
            before = nx.node_connected_component(graph_of(level, shut), 0)
            assert {hub, *short_cut.rooms} <= before
            assert order.index(short_cut.id) < order.index(gate.id)


def test_the_boss_is_in_its_room_and_is_the_hardest_fight(crypts):
    for level in crypts:
        [lair] = rooms_of(level, "boss")
        [boss] = [actor for actor in level.actors if actor.data.get("boss")]
        assert (boss.room, boss.data["rank"]) == (lair.id, "elite")
        assert [actor for actor in level.actors if actor.kind == boss.kind] == [boss]
        assert threat(level).most_common(1)[0][0] == lair.id


def test_tension_rises_and_rests_along_the_walkthrough(crypts):
    for level in crypts:
        costs = [threat(level)[room] for room in dict.fromkeys(tour(level))]
        waves = [list(rooms) for is_fight, rooms in groupby(costs, bool) if is_fight]
        assert len(waves) >= 3
        assert sum(b - a for wave in waves for a, b in pairwise(wave)) > 0


def test_the_shop_has_a_keeper_a_stock_with_prices_and_no_enemy(crypts):
    for level in crypts:
        [shop] = rooms_of(level, "shop")
        [keeper] = [actor for actor in level.actors if actor.room == shop.id]
        assert (keeper.kind, bool(keeper.look)) == ("shopkeeper", True)
        stock = [item for t in level.objects if t.data.get("for_sale") for item in t.items]
        assert len({item.name for item in stock}) == 5
        assert all(item.data["price"] > item.value for item in stock)


def test_a_secret_room_has_a_door_of_its_own_kind_with_a_hint_before_it(crypts):
    for level in crypts:
        hints = {t.data["door"]: t for t in level.objects if t.kind == "scuff_marks"}
        assert len(hints) == len(rooms_of(level, "secret")) > 0
        for room in rooms_of(level, "secret"):
            [door] = [door for door in level.doors if room.id in door.rooms]
            assert door.kind == "door.secret"
            assert hints[door.id].room in set(door.rooms) - {room.id}
            assert any(thing.items for thing in level.objects if thing.room == room.id)


def test_any_dungeon_can_hide_its_secret_rooms_but_never_the_way_to_the_exit():
    hiding = Recipe("hiding", levelmill.LAYOUTS["dungeon"], [levelmill.STEPS["secrets"]])
    level = generate(hiding, 1, {"rooms": 8, "exit_in": "boss", "secrets.rooms": "secret,boss"})
    hidden = {level.rooms[door.rooms[1]].kind for door in level.doors if door.kind == "door.secret"}
    assert hidden == {"secret"}
    assert "(boss) keeps its plain door" in level.warnings[0]


def test_a_lair_without_an_elite_says_why():
    assert "(boss) is a lair but has no elite" in generate("depths", 6).warnings[0]
    level = generate("depths", 6, {"enemies.paced": True})
    assert not level.warnings
    assert [level.rooms[each.room].kind for each in level.actors if "boss" in each.data] == ["boss"]


@pytest.mark.parametrize("params", [{"floor": 5}, {"floor": 500}, {"rooms": 7}, {"rooms": 12}])
def test_every_floor_and_size_is_sound(params, seeds):
    for seed in seeds(1, 30):
        view = generate("crypt", seed, params).to_dict()
        check_level(view)
        check_locks(view, view["params"]["locks.chain"], view["params"]["locks.treasure"])


@pytest.mark.full
def test_it_fits_a_games_art():
    props = {"door": {"used_from": "south"}, "chest": {"used_from": "south", "size": [2, 1]}}
    params = {"wall_height": 3, "wall_width": 2, "door_width": 2, "outside": "wall", "decor": []}
    params |= {"props": props, "stairs": True, "last_floor": 1, "locks.player_width": 2}
    for seed in range(10):
        view = generate("crypt", seed, params).to_dict()
        for check in (check_wall_height, check_wall_width, check_door_width, check_stairs):
            check(view)
        check_level(view)
        check_props(view, {"chest": props["chest"]})
        assert "door.secret" in {door["kind"] for door in view["doors"]}
        assert "torch" not in {thing["kind"] for thing in view["objects"]}


def test_the_measures_count_each_fault():
    """Rooms 0 to 3 in a row, with the boss's room below room 1."""
    level = Level(25, 9)
    floors = [*(Rect(1 + 6 * n, 1, 5, 3) for n in range(4)), Rect(7, 5, 5, 3)]
    for floor, piece in zip(floors, ["a", "b", "b", "c", "d"], strict=True):
        room = level.add_room("boss" if piece == "d" else "room", floor)
        level.placements.append(Placement(room.id, room.id, piece, floor.grown(1)))
    for room in range(3):
        level.add_door((room, room + 1), [(6 + 6 * room, 2)], facing="east")
    level.add_door((1, 4), [(8, 4)])
    level.start, level.exit = (1, 2), (23, 2)
    level.locks, level.doors[1].lock = [Lock(0, "progress", ["key"])], 0
    level.add_object("key", (8, 6), gives=["key"])
    level.add_object("chest", (14, 1))
    level.walkthrough = [
        Move("take", (8, 6), 0),
        Move("open", (11, 2), door=1),
        Move("exit", level.exit),
    ]
    assert {name: measure(level)[name] for name in GOALS} == {
        "empty_chest_share": 1,
        "boss_skippable": 1,
        "twin_doors": 1,
        "bare_dead_end_share": 2 / 3,
        "end_caps": 0,
        "repeated_piece_share": 2 / 5,
        "lattice_door_share": 3 / 4,
        "revisit_share": 1 / 5,
        "unguarded_key_share": 1,
        "near_key_share": 1,
    }
