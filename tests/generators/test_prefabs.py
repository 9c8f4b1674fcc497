from collections import Counter
from dataclasses import replace

import pytest

from levelmill.analysis.proof import prove
from levelmill.model.errors import ContentError, GenerationError, UnplayableError
from levelmill.model.pieces import Requirement
from levelmill.model.records import Lock
from tests.support.pieces_checker import check_fitting, neighbours_of, rooms_of
from tests.support.pieces_samples import (
    ALL_TURNS,
    citadel_of,
    dungeon_of,
    piece,
    random_set,
    set_of,
)

CROSS = "##N## #...# W...E #...# ##S##"
ROOM = piece("room", CROSS)
SPAWN = piece("spawn", CROSS, kind="spawn")


def checked(piece_set, rooms, seed=0, **options):
    view = dungeon_of(piece_set, rooms, seed, **options).to_dict()
    check_fitting(view, piece_set)
    assert len(rooms_of(view)) == rooms
    return view


def names_in(view):
    return Counter(placement["piece"] for placement in view["placements"])


@pytest.mark.parametrize("layout", ["dungeon", "citadel"])
def test_a_random_set_gives_a_sound_level_or_a_named_cause(layout, seeds):
    made, tried = 0, seeds(40, 1000)
    for seed in tried:
        piece_set = random_set(seed)
        try:
            if layout == "dungeon":
                checked(piece_set, 12, seed)
            else:
                check_fitting(citadel_of(piece_set, 50, 40, seed).to_dict(), piece_set)
            made += 1
        except (ContentError, GenerationError) as error:
            assert not isinstance(error, UnplayableError), f"seed {seed}: {error}"
    assert made > 0.7 * len(tried)


@pytest.mark.parametrize(("walls", "length"), [("share", 1), ("abut", 2)])
@pytest.mark.parametrize("picture", [CROSS, CROSS.lower()])
def test_a_door_covers_the_whole_passage_however_it_was_drawn(walls, length, picture):
    view = checked(set_of(piece("room", picture), walls=walls), 9)
    assert {(len(door["cells"]), door["kind"]) for door in view["doors"]} == {(length, "door")}


def test_unequal_connectors_mate_only_by_overlap():
    wide = piece("wide", "##### #...E #...E #...E #####", kind="spawn")
    narrow = piece("narrow", "#### W..# W..# ####")
    with pytest.raises(GenerationError, match="Nothing mates with the east connector DoorE"):
        dungeon_of(set_of(wide, narrow), 2)
    for least, widths in ((1, {1, 2}), (2, {2})):
        piece_set = set_of(wide, narrow, mating="overlap", least_overlap=least)
        doors = [checked(piece_set, 2, seed)["doors"][0] for seed in range(20)]
        assert {len(door["cells"]) for door in doors} == widths
        assert all((door["kind"] == "archway") == (len(door["cells"]) > 1) for door in doors)


def test_connectors_mate_only_with_their_own_type():
    view = checked(set_of(SPAWN, ROOM, piece("vault", CROSS, "iron", weight=100)), 15)
    assert "vault" not in names_in(view)


def test_a_piece_nestles_in_anothers_hole():
    ring = (
        "######### #.......# #.##s##.# #.#___#.# #.#___#.# #.#___#.# #.#####.# #.......# #########"
    )
    inner = piece("inner", "##N## #...# #...# #...# #####")
    view = checked(set_of(piece("ring", ring, kind="spawn"), inner), 2)
    assert view["size"] == [9, 9]


def test_a_pit_with_no_wall_round_it_keeps_its_brink():
    level = dungeon_of(set_of(piece("pit", "##N## #...# W._.E #...# ##S##")), 4)
    assert (level.room_at >= 0).sum() == 4 * 8


def test_pieces_take_every_way_that_they_may_lie():
    bent = piece("bent", "#N### #...E #...# W...# #####", turns=ALL_TURNS, mirror=True)
    view = checked(set_of(bent), 80)
    assert len({(each["turns"], each["mirror"]) for each in view["placements"]}) == 8


def test_weights_set_how_often_a_piece_appears():
    pieces = [piece(f"room{n}", CROSS) for n in range(8)]
    rare, never = piece("rare", CROSS, weight=0.2), piece("never", CROSS, weight=0)
    names = names_in(checked(set_of(SPAWN, *pieces, rare, never), 400))
    assert 0 < names["rare"] < names["room0"] / 2
    assert names["never"] == 0


def test_counts_and_depth_ranges_hold_in_spite_of_loops(seeds):
    piece_set = set_of(
        SPAWN,
        ROOM,
        piece("twins", CROSS, least_count=2, most_count=2, weight=0),
        piece("porch", CROSS, least_count=1, most_depth=1),
        piece("lair", CROSS, tags=("boss",)),
        piece("niche", "#N# #.# ###", kind="end_cap", turns=ALL_TURNS),
        piece("shrine", "#N# #.# ###", kind="end_cap", turns=ALL_TURNS, weight=0, least_count=2),
        required=(Requirement("boss", 1, 1, 6, 7),),
    )
    for seed in seeds(15, 300):
        checked(piece_set, 10 + seed % 30, seed)
        check_fitting(citadel_of(piece_set, 43, 43, seed).to_dict(), piece_set)


def test_required_rooms_may_take_up_the_whole_count(seeds):
    shop = piece("shop", CROSS, tags=("shop",), least_count=1, weight=0)
    boss = piece("boss", "#N# #.# ###", turns=ALL_TURNS, least_count=1, least_depth=3)
    piece_set = set_of(SPAWN, ROOM, shop, boss, required=(Requirement("shop"),))
    for seed in seeds(20, 300):
        checked(piece_set, 4, seed)


def test_a_required_room_with_a_rare_connector_gets_its_host():
    porch = piece("porch", CROSS, weight=0.0001)
    iron = porch.connectors[0]._replace(type="iron")
    porch = replace(porch, connectors=(iron, *porch.connectors[1:]))
    vault = piece("vault", "### #.# #S#", "iron", least_count=1)
    for seed in range(5):
        checked(set_of(SPAWN, ROOM, porch, vault), 15, seed)


def test_without_loops_a_dungeon_is_a_tree():
    assert len(checked(set_of(ROOM), 30, loops=False)["doors"]) == 29
    assert len(checked(set_of(ROOM), 30)["doors"]) > 29


def test_every_free_connector_with_space_gets_a_cap():
    cap = piece("cap", "#N# #.# ###", kind="end_cap", turns=ALL_TURNS)
    view = checked(set_of(SPAWN, cap), 1)
    assert [door["kind"] for door in view["doors"]] == ["archway"] * 4


def test_plugs_and_corridors_with_no_floor_but_their_connectors_are_used(seeds):
    plug = piece("plug", "#n# ###", kind="end_cap", turns=ALL_TURNS)
    stub = piece("stub", "#n# #s#", turns=ALL_TURNS)
    for seed in seeds(10, 300):
        view = checked(set_of(SPAWN, ROOM, plug, stub, walls="abut"), 30, seed)
        assert names_in(view)["plug"]
        assert names_in(view)["stub"]
        for room in view["rooms"]:
            assert view["room_at"][room["center"][1]][room["center"][0]] == room["id"]


def test_a_shallow_cap_leaves_its_doorway_at_full_width():
    hall = piece("hall", "#nn# #..# #..# #ss#")
    cap = piece("cap", "#### ##.# #ss#", kind="end_cap")
    level = dungeon_of(set_of(hall, cap, walls="abut"), 1)
    assert level.walkable[2:5, 1:3].all()
    prove(level)


def test_a_seal_is_as_tall_as_the_wall():
    tall = piece("tall", "##n## ##.## #...# #...# ##s##")
    level = dungeon_of(set_of(tall, walls="abut", wall_height=2), 2)
    assert level.walkable[:, 2].tolist() == [False] * 2 + [True] * 7 + [False]
    assert level.layers["walls"].name_at((2, 1)) == "wall.brick"
    assert len(level.doors[0].cells) == 3


@pytest.mark.parametrize("divider", ["#", "b"])
def test_a_piece_whose_floor_is_divided_uses_one_side(divider):
    split = piece("split", "#N##### #..|..# W..|..E #..|..# #S#####".replace("|", divider))
    for seed in range(5):
        view = checked(set_of(SPAWN, split, ROOM), 12, seed)
        assert names_in(view)["split"]


def test_side_view_rooms_are_proved_by_their_doors():
    ledges = piece("ledges", "####### w.....e #..#..# #######")
    piece_set = set_of(ledges, walls="abut", proof="doors")
    level = dungeon_of(piece_set, 6)
    check_fitting(level.to_dict(), piece_set)
    assert not level.walkable[level.exit[1] + 1, level.exit[0]]

    level.locks.append(Lock(0, "progress", ["key"]))
    level.doors[2].lock = 0
    with pytest.raises(UnplayableError, match=r"Door 2 .* stays locked"):
        prove(level)
    level.add_object("key", level.start, gives=["key"])
    prove(level)


def test_a_sealed_door_fails_the_proof_by_doors():
    level = dungeon_of(set_of(piece("flat", "##### w...e #####"), walls="abut", proof="doors"), 3)
    x, y = level.doors.pop().cells[0]
    level.walkable[y, x] = False
    with pytest.raises(UnplayableError, match="room 2"):
        prove(level)


def test_corridors_lead_somewhere(seeds):
    corridor = piece("corridor", "##### W...E #####", kind="corridor", turns=ALL_TURNS, weight=20)
    for seed in seeds(10, 200):
        view = checked(set_of(SPAWN, ROOM, corridor), 25, seed)
        corridors = [room["id"] for room in view["rooms"] if room["kind"] == "corridor"]
        assert {len(neighbours_of(view)[room]) for room in corridors} == {2}


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda view: view["placements"][1].update(rect=view["placements"][0]["rect"]), "overlap"),
        (lambda view: view["rooms"][2]["data"].update(depth=9), "false depth"),
        (lambda view: view["walkable"][0].__setitem__(slice(None), [1] * view["size"][0]), "open"),
        (lambda view: view.update(exit=view["start"]), "portal"),
    ],
)
def test_the_checker_catches_a_broken_level(damage, complaint):
    piece_set = set_of(piece("room", "##N## #P..# W...E #...# ##S##"), walls="abut")
    view = checked(piece_set, 5)
    damage(view)
    with pytest.raises(AssertionError, match=complaint):
        check_fitting(view, piece_set)
