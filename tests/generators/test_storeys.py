from collections import Counter
from itertools import cycle

import pytest
from click.testing import CliRunner

import levelmill
from levelmill import (
    GenerationError,
    ParameterError,
    Pins,
    UnplayableError,
    generate,
    generate_storeys,
    prove,
)
from levelmill.model.pinning import remove_objects
from levelmill.packs.building import write_pack
from levelmill.packs.index import PackOrder
from levelmill.packs.reading import Pack
from levelmill.recipes import floor_cache
from levelmill.sweeps import sweep
from levelmill_bridge.cli import generate as generate_command
from levelmill_bridge.server.proofs import prove_edited
from tests.support.building_checker import (
    by_storey,
    check_building,
    flights_of,
    keys_from_afar,
)
from tests.support.checker_play import grid_cells

HOME = {"storeys": 2, "cellar": True}
LOCKED_HOME = {**HOME, "locked_cellar": 1}
HOUSES = [
    {"storeys": 2},
    HOME,
    {"storeys": 3, "width": 26, "height": 20},
    {**HOME, "door_side": "east", "shape": "l"},
    {"storeys": 2, "wall_height": 3, "door_width": 2, "width": 50, "height": 40},
    {"storeys": 4, "stairway": "lift", "yard": 0, "door_side": "north"},
    {"storeys": 2, "width": 20, "height": 16, "stairway": "ladder"},
]
DUNGEONS = [
    {"storeys": 2},
    {"storeys": 3, "rooms": 14, "locks.chain": 1},
    {"storeys": 2, "stairway": "lift", "outer_door": "both"},
    {"storeys": 2, "wall_height": 2, "door_width": 2, "locks.player_width": 2},
    {"storeys": 3, "stairway": "ladder", "locks.kinds": ["small_key", "key"]},
]


@pytest.fixture
def game(tmp_path):
    (tmp_path / "project.godot").touch()
    (tmp_path / "levelmill").mkdir()
    return tmp_path


def views_of(recipe, seed, params, **more):
    return [level.to_dict() for level in generate_storeys(recipe, seed, params, **more)]


def kinds_of(view):
    return Counter(room["kind"] for room in view["rooms"])


def outline_of(view):
    cells = {cell for cell, room in grid_cells(view["room_at"]).items() if room >= 0}
    cells |= {cell for cell, name in grid_cells(view["layers"]["walls"]["cells"]).items() if name}
    return cells | {tuple(cell) for door in view["doors"] for cell in door["cells"]}


def test_a_house_keeps_its_outline_with_living_rooms_below_and_bedrooms_above(seeds):
    for seed, params in zip(seeds(7, 210), cycle(HOUSES)):
        views = views_of("townhouse", seed, params)
        check_building(views)
        assert not any(view["warnings"] for view in views)
        assert len({frozenset(outline_of(view)) for view in views}) == 1
        assert len({view["data"]["household"] for view in views}) == 1
        looks = [str(actor["look"]) for view in views for actor in view["actors"]]
        assert len(set(looks)) == len(looks) > 0
        for storey, view in by_storey(views).items():
            kinds, things = kinds_of(view), {thing["kind"] for thing in view["objects"]}
            has_front_door = any(door["kind"] == "door.front" for door in view["doors"])
            assert bool(kinds["living_room"]) == bool(kinds["kitchen"]) == (storey == 0)
            assert has_front_door == (storey == 0) and bool(kinds["bedroom"]) == (storey > 0)
            assert (kinds["bathroom"] or storey <= 0) and ("window" in things) == (storey >= 0)
            assert {each["room"] for each in flights_of(view)} == {0}


@pytest.mark.parametrize("recipe", ["station", "crypt"])
def test_a_dungeon_has_one_start_one_boss_and_one_exit_over_all_its_storeys(recipe, seeds):
    afar = set()
    for seed, params in zip(seeds(3, 60), cycle(DUNGEONS)):
        views = views_of(recipe, seed, params)
        check_building(views)
        afar |= keys_from_afar(views)
        counts = {
            kind: [kinds_of(view)[kind] for view in views] for kind in ("spawn", "boss", "shop")
        }
        others = [0] * (len(views) - 1)
        assert counts["spawn"] == [1, *others] and counts["boss"] == [*others, 1]
        assert sum(counts["shop"]) == 1
        assert views[1]["data"]["elevation"] == (-1 if recipe == "crypt" else 1)
        kept = [n for v in views for k in v["locks"] if not k["consumes"] for n in k["needs"]]
        own = [{n for k in v["locks"] if not k["consumes"] for n in k["needs"]} for v in views]
        assert sum(map(len, own)) == len(set(kept)), "no key fits two storeys"
    assert afar or recipe == "crypt"


def test_a_key_upstairs_opens_the_cellar_and_only_the_buildings_proof_misses_it():
    cellar, ground, top = storeys = generate_storeys("townhouse", 1, LOCKED_HOME)
    assert keys_from_afar([each.to_dict() for each in storeys]) == {(-1, 1)}
    for each in (cellar, ground, top, storeys, storeys[::-1]):
        prove(each)
    assert prove_edited(levelmill.model.packing.pack(cellar), [])["fault"] == ""
    key = next(thing for thing in top.objects if thing.gives)
    remove_objects(top, [key.id])
    prove(cellar)
    with pytest.raises(UnplayableError, match="on storey -1 stays locked: it needs cellar_key"):
        prove(storeys)
    with pytest.raises(AssertionError, match="can't reach"):
        check_building([each.to_dict() for each in storeys])
    with pytest.raises(ParameterError, match=r"has the storeys \[-1, 0, 1\], but the list"):
        prove([ground, top])


def test_the_proof_knows_that_a_key_spent_on_one_storey_is_missed_on_another():
    ground, top = storeys = generate_storeys("townhouse", 2, {"storeys": 2})
    for level in storeys:
        level.locks.append(levelmill.Lock(0, "treasure", ["small_key"], consumes=True))
        doors = Counter(room for door in level.doors for room in door.rooms)
        next(d for d in level.doors if min(d.rooms) >= 0 and 1 in map(doors.get, d.rooms)).lock = 0
        level.data["keys_elsewhere"] = ["small_key"]
    ground.add_object("small_key", ground.start, gives=["small_key"])
    with pytest.raises(UnplayableError, match="stays locked: it needs small_key"):
        prove(storeys)
    top.add_object("small_key", top.start, gives=["small_key"])
    prove(storeys)
    stairs = next(thing for thing in top.objects if thing.kind.startswith("stairs"))
    stairs.size = (1, 1)
    stairs.cell = top.exit
    with pytest.raises(UnplayableError, match="no stairs back on the same cells"):
        prove(storeys)


def test_a_storey_alone_still_misses_its_own_key():
    level = generate("station", 0, {"storeys": 2, "storey": 1, "rooms": 14})
    needs = next(lock.needs for lock in level.locks if lock.role == "progress")
    keys = [thing.id for thing in level.objects if needs[0] in thing.gives]
    assert "stays locked" in prove_edited(levelmill.model.packing.pack(level), keys)["fault"]


@pytest.mark.parametrize(("recipe", "params"), [("townhouse", HOME), ("station", DUNGEONS[1])])
def test_a_storey_is_the_same_whichever_is_asked_for_first_and_is_made_once(recipe, params):
    hashes = {s.params["storey"]: s.content_hash() for s in generate_storeys(recipe, 5, params)}
    floor_cache._kept.clear()
    top = generate(recipe, 5, {**params, "storey": max(hashes)})
    assert top.content_hash() == hashes[max(hashes)] and top.keyed_by == ("floor", "storey")
    stages, to = [], flights_of(top.to_dict())[0]["data"]["to"]
    below = generate(to["recipe"], to["seed"], to["params"], progress=lambda *s: stages.append(s))
    assert below.content_hash() == hashes[max(hashes) - 1] and not stages
    last = levelmill.generate_stages(recipe, 5, {**params, "storey": 1})[-1].result
    assert last.content_hash() == hashes[1]


def test_one_storey_is_the_level_that_it_was():
    plain = generate("townhouse", 3)
    [same] = generate_storeys("townhouse", 3, {"storeys": 1, "stairway": "lift"})
    assert same.content_hash() == plain.content_hash() and "storey" not in plain.data


def test_floors_have_their_stairs_at_the_ends_of_each_building():
    params = {"storeys": 2, "stairs": True, "last_floor": 2, "rooms": 14, "locks.chain": 1}
    first, last = views = views_of("crypt", 1, params)
    check_building(views)
    plain = [[t for t in v["objects"] if t["kind"] in ("stairs.up", "stairs.down")] for v in views]
    [[up], [down]] = plain
    assert (up["kind"], up["data"]["to"], down["kind"]) == ("stairs.up", None, "stairs.down")
    below = generate(*down["data"]["to"].values())
    assert (below.params["floor"], below.params["storey"]) == (2, 0)
    back = next(thing for thing in below.objects if thing.kind == "stairs.up").data
    assert generate(back["to"].recipe, back["to"].seed, back["to"].params).to_dict() == last
    assert back["arrival"] == down["data"]["landing"] and first["params"]["floor"] == 1


def test_pins_roll_one_storey_and_leave_the_others():
    before = generate_storeys("townhouse", 4, HOME)
    pins = Pins(at={"storey": 1}).with_room(3)
    same = generate_storeys("townhouse", 4, HOME, pins=pins)
    assert [s.content_hash() for s in same] == [s.content_hash() for s in before]
    rolled = generate_storeys("townhouse", 4, HOME, pins=pins.rolled("furnish"))
    check_building([each.to_dict() for each in rolled])
    is_same = [a.content_hash() == b.content_hash() for a, b in zip(before, rolled, strict=True)]
    kept = [[(t.kind, t.cell) for t in s[2].objects if t.room == 3] for s in (before, rolled)]
    assert is_same == [True, True, False] and kept[0] == kept[1]


OWN_ROOMS = "kind,count,depth,passage\nden,1,front,\ncell,2,deep,avoid\nstore,,,\n"
OWN = {
    "locked": 'extends = "townhouse"\n[params]\ncellar = true\n[[steps]]\nkind = "locks"',
    "plain": 'extends = "house"',
    "shop": 'extends = "house"\n[params]\nbuilding = "shop"\ncellar = true',
    "tabled": 'layout = "house"\n[params]\nrooms_table = "rooms.csv"\ncellar = true',
    "tower": 'layout = "dungeon"\n[params]\nrooms = 6\n[[steps]]\nkind = "enemies"',
}


@pytest.mark.parametrize("name", OWN)
def test_a_games_own_recipe_on_these_layouts_has_storeys(game, name, seeds):
    (game / "levelmill" / "rooms.csv").write_text(OWN_ROOMS)
    (game / "levelmill" / f"{name}.toml").write_text(OWN[name])
    for seed in seeds(1, 10):
        views = views_of(name, seed, {"storeys": 3}, project=game)
        check_building(views)
        assert flights_of(views[0])[0]["data"]["to"]["recipe"] == name
        kinds = [kinds_of(view) for view in views]
        if name == "tabled":
            assert kinds[1]["den"] == 1 and sum(each["cell"] for each in kinds[2:]) == 2
        if name == "shop":
            assert sum(a["kind"] == "shopkeeper" for view in views for a in view["actors"]) == 1


def test_an_edited_table_makes_the_building_anew(game):
    table, params = game / "levelmill" / "rooms.csv", {"storeys": 2, "rooms_table": "rooms.csv"}
    for kind in ("den", "nook"):
        table.write_text(OWN_ROOMS.replace("den", kind))
        made = generate("house", 1, params | {"rooms_table": str(table)}, project=game)
        assert kinds_of(made.to_dict())[kind] == 1


def test_a_ladder_stands_in_where_no_flight_fits():
    [ground, _] = generate_storeys("house", 1, {"storeys": 2, "width": 12, "height": 7})
    assert [t.kind for t in ground.objects if "stairs" in t.kind] == ["stairs.up.ladder"]
    assert "No room has space for a flight" in ground.warnings[0]


@pytest.mark.parametrize(
    ("params", "error", "cause"),
    [
        ({"storey": 1}, ParameterError, "'storeys' is 1, so the building has only storey 0"),
        ({"storeys": 2, "storey": -1}, ParameterError, "has storeys 0 to 1"),
        ({"storeys": 2, "omit": ["stairs"]}, ParameterError, "'omit' can't leave out 'stairs"),
        ({"storeys": 2, "width": 6, "height": 6}, GenerationError, "no space for a hall with"),
    ],
)
def test_what_cant_be_built_names_its_cause(params, error, cause):
    with pytest.raises(error, match=cause):
        generate("house", 1, params)


def test_a_pack_holds_every_storey_whatever_its_depth(game):
    path = game / "homes.levelpack"
    assert not write_pack([PackOrder("townhouse", [1], HOME, None, 0)], path, project=game)
    assert sorted(level.params["storey"] for level in Pack(path)) == [-1, 0, 1]


def test_a_sweep_and_a_drawing_take_the_whole_building_unless_a_storey_is_named():
    rules = ["rooms.bedroom >= 1", "rooms.kitchen >= 1"]
    assert sweep("townhouse", [1], HOME, require=rules).outcomes["ok"] == 1
    assert sweep("townhouse", [1], HOME | {"storey": 0}, require=rules).outcomes["unmet"] == 1
    asked = ["townhouse", "--set", "storeys=2"]
    whole, one = (
        CliRunner().invoke(generate_command.command, asked + more).output
        for more in ([], ["--set", "storey=1"])
    )
    assert "storey 0" in whole and "storey 1" in whole
    assert "storey 0" not in one and "storey 1" in one
