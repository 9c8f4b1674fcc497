import runpy

import pytest

import levelmill
from levelmill import GenerationError, generate, load_level, save_level
from levelmill.preview.level_picture import ROUTE, draw_level, lock_colour
from levelmill.preview.text import draw_text
from tests.support.locks_checker import check_locks
from tests.support.manual import examples


def station(seed, rooms=24, chain=3, treasure=2):
    params = {"rooms": rooms, "locks.chain": chain, "locks.treasure": treasure}
    return generate("station", seed, params)


@pytest.mark.parametrize(
    "counts", [(12, 2, 1), (24, 5, 3), (60, 8, 6), (8, 3, 2), (24, 0, 0), (24, 0, 4), (1, 0, 0)]
)
def test_every_count_is_exact_on_every_seed(counts, seeds):
    # The checker visits every set of opened doors, which takes seconds with 14 locks.
    for seed in seeds(1, 6) if counts[0] > 24 else seeds(2, 60):
        level = station(seed, *counts)
        assert sum(room.kind != "end_cap" for room in level.rooms) == counts[0]
        check_locks(level.to_dict(), *counts[1:])


def test_the_default_station_mixes_kinds(seeds):
    kinds = [{lock.kind for lock in generate("station", seed).locks} for seed in seeds(10, 100)]
    assert set().union(*kinds) == {"key", "small_key", "power", "fire", "seals"}
    assert sum(map(len, kinds)) > 3 * len(kinds)


def test_only_a_layout_that_cannot_hold_the_counts_is_replaced(seeds):
    outcomes = set()
    for seed in seeds(10, 100):
        own = station(seed, 12, 0, 0)
        holds = own.rooms[own.room_id_at(own.exit)].depth >= 4
        assert (station(seed, 12, 4, 0).walkable.tobytes() == own.walkable.tobytes()) == holds
        outcomes.add(holds)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ((12, 8, 4), "takes at least 13 rooms, but the level has 12"),
        ((6, 0, 5), r"'locks.treasure' is 5, but \d rooms.*None of \d+ layouts did better"),
    ],
)
def test_impossible_counts_are_refused_with_the_cause(counts, cause):
    with pytest.raises(GenerationError, match=cause):
        station(1, *counts)


def test_a_saved_station_keeps_its_locks_and_walkthrough(tmp_path):
    save_level(level := station(5), tmp_path / "station.level")
    loaded = load_level(tmp_path / "station.level")
    assert loaded.walkthrough == level.walkthrough != []
    assert loaded.to_dict() == level.to_dict() == station(5).to_dict()


def test_previews_show_the_locks_their_keys_and_the_route():
    level = station(5, 5, 2, 0)

    def pixels_of(colour, slack=0):
        counts = draw_level(level).convert("RGB").getcolors(1 << 24)
        return sum(n for n, own in counts if max(map(abs, map(int.__sub__, own, colour))) <= slack)

    colour = lock_colour(level.locks[0])
    assert f"lock 1 needs {level.locks[0].needs[0].replace('_', ' ')}" in draw_text(level)
    with_keys, with_route = pixels_of(colour), pixels_of(ROUTE, 40)
    level.walkthrough = []
    assert with_route > pixels_of(ROUTE, 40) + 500
    level.objects = [thing for thing in level.objects if not thing.gives]
    assert with_keys > pixels_of(colour) > 500


@pytest.mark.parametrize(
    ("index", "heading", "kind"), [(0, "Add a lock", "sign"), (1, "Fill slots", "vent")]
)
def test_the_manuals_examples_work(index, heading, kind, tmp_path):
    toml = examples("guides/locks-and-enemies", "toml")[index]
    [python] = examples(f"guides/python-generators#{heading}", "python")
    (recipe := tmp_path / "example.toml").write_text(toml, "utf-8")
    assert kind in {thing.kind for thing in generate(recipe, 7).objects}
    (script := tmp_path / "example.py").write_text(python, "utf-8")
    assert any(thing.gives for thing in runpy.run_path(script)["level"].objects)


def test_only_switches_hang_on_walls_even_where_rooms_are_tiny(tmp_path, seeds):
    pieces = tmp_path / "tiny.txt"
    pieces.write_text("[cell]\n##+##\n#...#\n+...+\n#...#\n##+##", "utf-8")
    params = {"pieces": pieces, "rooms": 16, "loops": False, "locks.chain": 2}
    for seed in seeds(6, 100):
        level = levelmill.generate("station", seed, params)
        things = [each for each in level.objects if each.items or each.gives]
        assert len(things) >= 4
        for thing in things:
            assert level.walkable[thing.cell[::-1]] or thing.kind in ("switch", "airlock")
