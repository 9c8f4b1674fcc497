import re

import pytest

from levelmill import LAYOUTS, STEPS, Job, LevelmillError, Recipe, UnplayableError, generate, prove
from levelmill.content.locks import read_lock_kinds
from levelmill.model.rng import Rng
from levelmill.recipes.recipe import NamedStep
from levelmill.steps.locks.applying import add_lock, opener
from levelmill.steps.locks.key_placement import hide
from tests.generators.test_proof import row_of_rooms
from tests.support.checker import check_level
from tests.support.locks_checker import Board, check_locks, check_no_dead_end, replay
from tests.support.pieces_samples import dungeon_of, piece, set_of


def recipe(layout, *steps):
    return Recipe("locked", LAYOUTS[layout], [STEPS[name] for name in (*steps, "locks", "signs")])


HOUSE, DUNGEON, CITADEL = recipe("house", "furnish", "loot"), recipe("dungeon"), recipe("citadel")
CASES = {  # with --full, 2,000 seeds in all
    "house": (HOUSE, {}, 2, 1, 300),
    "house with a yard and loops": (HOUSE, {"yard": 2, "extra_doors": 1, "width": 48}, 2, 1, 300),
    "dungeon with loops": (DUNGEON, {"rooms": 24}, 3, 2, 400),
    "dungeon without loops": (DUNGEON, {"rooms": 16, "loops": False}, 4, 2, 300),
    "small keys alone": (DUNGEON, {"rooms": 16, "locks.kinds": ["small_key"]}, 2, 3, 300),
    "citadel": (CITADEL, {"width": 49, "height": 37}, 3, 2, 400),
}


def locked(recipe, seed, chain, treasure, **params):
    return generate(recipe, seed, {"locks.chain": chain, "locks.treasure": treasure, **params})


def givers(level, lock):
    return [thing for thing in level.objects if set(thing.gives) & set(lock.needs)]


@pytest.mark.parametrize("case", CASES)
def test_no_order_of_opening_is_a_dead_end_and_no_lock_can_be_walked_around(case, seeds):
    recipe, params, chain, treasure, count = CASES[case]
    for seed in seeds(4, count):
        view = locked(recipe, seed, chain, treasure, **params).to_dict()
        check_locks(view, chain, treasure)
        if seed % 20 == 0:
            check_level(view)


def test_a_key_lies_off_the_main_route_wherever_a_side_room_comes_before_its_lock(seeds):
    for seed in seeds(12, 200):
        level = locked(DUNGEON, seed, 3, 0, rooms=9, **{"locks.kinds": "key"})
        for zone, lock in enumerate(level.locks):
            before = [room for room in level.rooms if room.zone <= zone and room.kind != "end_cap"]
            (key,) = givers(level, lock)
            assert level.rooms[key.room] in before
            assert level.rooms[key.room].on_main_route == all(r.on_main_route for r in before)


def test_a_house_keeps_its_front_door_open_and_gets_a_goal_far_inside(seeds):
    for seed in seeds(4, 100):
        level = locked(HOUSE, seed, 2, 1, yard=2)
        assert [door.lock for door in level.doors if door.kind == "door.front"] == [None]
        assert level.rooms[level.room_id_at(level.exit)].zone == 2


@pytest.mark.parametrize(
    ("kind", "opener_kind", "area"),
    [("power", "switch", "dark"), ("fire", "airlock", "fire"), ("seals", "seal", None)],
)
def test_each_kind_brings_its_openers_and_its_area(kind, opener_kind, area):
    level = locked(DUNGEON, 3, 2, 0, **{"locks.kinds": kind})
    for zone, lock in enumerate(level.locks):
        assert {door.kind for door in level.doors if door.lock == lock.id} == {
            f"door.locked.{kind}"
        }
        assert [thing.kind for thing in givers(level, lock)] == [opener_kind] * len(lock.needs)
        assert (len(lock.needs) > 1) == (kind == "seals")
        areas = [each for each in level.areas if each.data.get("lock") == lock.id]
        assert [each.name for each in areas] == [area] * bool(area)
        for each in areas:
            rooms = {level.room_id_at(cell) for rect in each.rects for cell in rect.cells()} - {-1}
            assert {level.rooms[room].zone for room in rooms} == {zone + 1}


def test_keys_stay_distinct_when_the_colours_run_out(tmp_path):
    (table := tmp_path / "kinds.csv").write_text("Lock;Key;Colors\nCard Reader;Key Card;Teal\n")
    level = locked(DUNGEON, 1, 3, 0, **{"locks.table": table})
    assert [lock.needs[0] for lock in level.locks] == [
        f"teal_key_card{n}" for n in ("", "_2", "_3")
    ]
    check_locks(level.to_dict(), 3, 0)


def test_a_second_locks_step_works_round_the_first(seeds):
    twice = Recipe("twice", LAYOUTS["dungeon"], [STEPS["locks"], NamedStep("more", STEPS["locks"])])
    for seed in seeds(4, 100):
        board = Board(locked(twice, seed, 2, 1).to_dict())
        assert len(board.view["locks"]) == 5
        check_no_dead_end(board)
        replay(board, board.view["walkthrough"])


def test_a_given_lock_can_go_on_given_doors_with_its_key_in_a_given_room():
    level, kind = row_of_rooms(3), read_lock_kinds()["key"]
    add_lock(level, kind, "progress", [level.doors[1]], ["brass_key"])
    hide(level, [opener(kind, "", "brass_key", [1])], Rng(0))
    assert [(thing.gives, thing.room) for thing in level.objects] == [(["brass_key"], 1)]
    prove(level)


def test_changing_the_furniture_or_the_kinds_moves_no_wall(seeds):
    for seed in seeds(4, 100):
        bare = locked(HOUSE, seed, 4, 3, **{"furnish.density": 0, "locks.kinds": "key"})
        full = locked(HOUSE, seed, 4, 3, **{"furnish.density": 1})
        assert (bare.walkable == full.walkable).all()


def key_behind_its_lock(level):
    (key,) = givers(level, level.locks[0])
    key.gives = []
    level.add_object("key", level.exit, gives=level.locks[0].needs)
    return "stays locked: it needs " + level.locks[0].needs[0]


def crate_in_a_doorway(level):
    for door in level.doors:
        for cell in door.cells if door.lock == 1 else ():
            level.add_object("crate", cell, blocks=True)
    return "blocked by the crate"


def key_used_up_too_soon(level):
    level.locks[1].needs, level.locks[0].consumes = level.locks[0].needs, True
    return "keys ran out"


@pytest.mark.parametrize("damage", [key_behind_its_lock, crate_in_a_doorway, key_used_up_too_soon])
@pytest.mark.parametrize("recipe", [HOUSE, DUNGEON, CITADEL], ids=lambda r: r.layout.name)
def test_the_proof_and_the_checker_both_catch_a_level_broken_on_purpose(recipe, damage, seeds):
    for seed in seeds(1, 20):
        level = locked(recipe, seed, 2, 0, **{"locks.kinds": "key"})
        with pytest.raises(UnplayableError, match=re.escape(damage(level))):
            prove(level)
        with pytest.raises(AssertionError):
            check_locks(level.to_dict(), 2, 0)


def test_the_checker_catches_a_way_round_and_a_wrong_walkthrough():
    level = locked(CITADEL, 1, 2, 0)
    view = level.to_dict()
    view["walkthrough"].pop(0)
    with pytest.raises(AssertionError, match="no key for"):
        check_locks(view, 2, 0)
    view = level.to_dict()
    doors = [door for door in view["doors"] if door["lock"] == 0]
    assert len(doors) > 1
    doors[0]["lock"] = None
    with pytest.raises(AssertionError, match="can be walked around"):
        check_locks(view, 2, 0)


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"locks.kinds": "powr"}, "Did you mean 'power'"),
        ({"locks.kinds": "fire"}, "no lock kind in use has the role 'treasure'"),
    ],
)
def test_kinds_that_cannot_work_are_refused(params, cause):
    with pytest.raises(LevelmillError, match=cause):
        generate(DUNGEON, 1, params)


def test_a_layout_without_doors_is_refused_before_it_runs():
    with pytest.raises(LevelmillError, match="step 'locks' needs"):
        recipe("cave")


def test_a_key_moves_on_from_a_full_room_and_the_last_one_is_named():
    level, kind = row_of_rooms(4), read_lock_kinds()["key"]
    lock = add_lock(level, kind, "progress", [level.doors[2]], ["brass_key"])
    for cell in level.rooms[1].bounds.grown(1).cells():
        level.add_object("cobweb", cell)
    with pytest.raises(LevelmillError, match=r"'key' is short of 1 slot.* in room 1 \(cell\)"):
        hide(level, [opener(kind, "", "brass_key", [1])], Rng(0))
    hide(level, [opener(kind, "", "brass_key", [1, 2])], Rng(0))
    assert [key.room for key in givers(level, lock)] == [2]


def test_many_small_treasure_locks_are_proved_and_one_lost_key_is_caught():
    level = locked(DUNGEON, 1, 0, 20, rooms=70, loops=False, **{"locks.kinds": "small_key"})
    givers(level, level.locks[0])[0].gives = []
    with pytest.raises(UnplayableError, match="keys ran out"):
        prove(level)


def test_a_lock_on_several_doors_never_uses_up_its_key():
    level = locked(CITADEL, 2, 3, 2, **{"locks.kinds": "small_key"})
    doors = [sum(door.lock == lock.id for door in level.doors) for lock in level.locks]
    assert [lock.consumes for lock in level.locks] == [count == 1 for count in doors]
    assert max(doors) > 1
    check_locks(level.to_dict(), 3, 2)


def test_side_view_rooms_are_locked_by_their_doors():
    ledge = piece("ledge", "######### w.......e #...#...# #########")
    level = dungeon_of(set_of(ledge, walls="abut", proof="doors"), 6)
    job = Job(Rng(0), "0", generate)
    STEPS["locks"].run(level, STEPS["locks"].params(chain=2, treasure=0), job)
    STEPS["signs"].run(level, STEPS["signs"].params(), job)
    prove(level)
    assert level.rooms[level.room_id_at(level.exit)].zone == 2
    assert level.walkthrough[-1].action == "exit"
    signs = [thing for thing in level.objects if thing.kind == "sign"]
    assert {sign.data["toward"] for sign in signs} == {
        "east" if level.exit > level.start else "west"
    }


def test_with_single_doors_each_locked_door_has_a_small_key_of_its_own(seeds):
    warned = 0
    for seed in seeds(8, 200):
        plain = locked(DUNGEON, seed, 2, 1, **{"locks.kinds": ["small_key"]})
        has_kept_key = not all(lock.consumes for lock in plain.locks)
        assert has_kept_key == any("single_doors" in text for text in plain.warnings)
        warned += has_kept_key
        settings = {"locks.kinds": ["small_key"], "locks.single_doors": True}
        level = locked(DUNGEON, seed, 2, 1, **settings)
        assert sum(door.lock is not None for door in level.doors) == 3
        assert sum(len(thing.gives) for thing in level.objects) == 3
        assert all(lock.consumes for lock in level.locks)
        assert not level.warnings
        check_locks(level.to_dict(), 2, 1)
    assert warned
