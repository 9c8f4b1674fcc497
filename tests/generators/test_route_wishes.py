"""The designer's say over a dungeon's route, with built-in rooms and with their own."""

import networkx as nx
import pytest

from levelmill import GenerationError, ParameterError, generate
from tests.support.checker import check_level

OWN = """
turns = all
[porch]
kind = spawn
##+##
+...+
#...#
##+##
[study]
tags = quiet
##+####
#.....#
+.....+
#.....#
####+##
[hall]
###+####
#......#
+......#
#......+
#......#
#+####+#
[yard]
##+###
+....#
#....#
#....+
###+##
[stall]
kind = shop
##+##
+...+
#...#
#####
[den]
kind = dragon
####+####
#.......#
+.......+
#.......#
#########
[closet]
#+#
#.#
#.#
###
"""


@pytest.fixture(params=["modular", "crypt", "own"])
def rooms(request, tmp_path):
    """The parameters for a set, and what it calls its boss's room and its library."""
    if request.param != "own":
        return {"room_set": request.param}, "boss", "library"
    (tmp_path / "own.txt").write_text(OWN)
    return {"pieces": tmp_path / "own.txt"}, "dragon", "quiet"


def make(seed, params, recipe="dungeon"):
    level = generate(recipe, seed, {"rooms": 16, **params})
    check_level(level.to_dict())
    return level, nx.Graph(door.rooms for door in level.doors if min(door.rooms) >= 0)


def named(level, name):
    return [room.id for room in level.rooms if name in (room.kind, *room.tags)]


def test_the_shop_lies_just_before_the_boss_and_the_exit_in_or_behind_that(rooms, seeds):
    params, boss, _ = rooms
    for seed in seeds(2, 50):
        for wish in ({"exit_behind": ["shop", boss]}, {"exit_behind": "shop", "exit_in": boss}):
            level, graph = make(seed, params | wish)
            [shop], [lair], last = named(level, "shop"), named(level, boss), level.exit
            assert (level.room_id_at(last) == lair) == ("exit_in" in wish)
            assert nx.shortest_path(graph, 0, lair)[-2] == shop
            for room in (shop, lair):
                rest = nx.restricted_view(graph, [room], [])
                assert level.room_id_at(last) not in nx.node_connected_component(rest, 0)


def test_a_room_lies_on_or_off_every_shortest_route(rooms, seeds):
    params, _, library = rooms
    for seed in seeds(2, 50):
        for on, off in ((library, "shop"), ("shop", library)):
            level, graph = make(seed, params | {"on_route": [on], "off_route": [off]})
            [route] = nx.all_shortest_paths(graph, 0, level.room_id_at(level.exit))
            assert {room in route for room in named(level, on)} == {True}
            assert {room in route for room in named(level, off)} == {False}


@pytest.mark.parametrize("sides", [("south", "north"), ("west", "north"), ("east", "east")])
def test_the_start_and_the_exit_lie_on_their_sides(rooms, sides, seeds):
    for seed in seeds(1, 50):
        level, _ = make(seed, rooms[0] | {"start_side": sides[0], "exit_side": sides[1]})
        for (x, y), side in zip((level.start, level.exit), sides, strict=True):
            across, down = x / level.size[0], y / level.size[1]
            assert {"north": down, "south": 1 - down, "west": across, "east": 1 - across}[
                side
            ] < 0.34


def test_doors_to_the_outside_lie_on_the_levels_edge(rooms, seeds):
    wish = {"outer_door": "both", "start_side": "south", "exit_side": "east"}
    for seed in seeds(2, 50):
        level, _ = make(seed, rooms[0] | wish)
        way_in, way_out = (door for door in level.doors if door.rooms[1] == -1)
        assert way_in.cells == [(level.start[0], level.size[1] - 1)]
        assert way_out.cells == [level.exit] == [(level.size[0] - 1, level.exit[1])]


def test_the_wishes_hold_after_the_steps_of_depths():
    props = {"door.locked": {"used_from": "south"}}
    level, _ = make(2, {"exit_in": "boss", "on_route": ["shop"], "props": props}, "depths")
    assert named(level, "boss") == [level.room_id_at(level.exit)]
    assert level.rooms[named(level, "shop")[0]].on_main_route


def test_a_crypt_of_own_rooms_has_cycles_and_a_stand_in_for_its_boss(tmp_path):
    (tmp_path / "own.txt").write_text(OWN)
    level, graph = make(1, {"pieces": tmp_path / "own.txt", "rooms": 20}, "crypt")
    assert len(nx.cycle_basis(graph)) == 2
    assert [actor.room for actor in level.actors if "boss" in actor.data] == named(level, "boss")
    assert level.warnings == ["No piece is of kind 'boss', so one of the largest rooms stands in."]


def test_cycles_that_cannot_close_are_named_in_a_warning(tmp_path):
    (tmp_path / "tube.txt").write_text("[tube]\n##+##\n#...#\n##+##\n")
    level, _ = make(1, {"pieces": tmp_path / "tube.txt", "rooms": 8, "cycles": 1})
    assert level.warnings[0].startswith("1 of the 1 cycles did not close.")


@pytest.mark.parametrize(
    ("params", "error", "cause"),
    [
        ({"exit_in": "bos"}, ParameterError, "'exit_in' names a room.*Did you mean 'boss'"),
        ({"on_route": "shop", "off_route": "Shop"}, ParameterError, "'off_route' has 'Shop'"),
        (
            {"on_route": "secret"},
            ParameterError,
            "'secret', but its pieces have only one connector",
        ),
        ({"themes": "smal"}, ParameterError, "In 'themes'.*Did you mean 'small'"),
        ({"rooms": 5, "on_route": "library,pool,forge"}, GenerationError, "take at least 7"),
    ],
)
def test_a_wish_that_cannot_be_met_names_its_cause(params, error, cause):
    with pytest.raises(error, match=cause):
        generate("dungeon", 1, params)
