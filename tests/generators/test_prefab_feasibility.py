import pytest

from levelmill.importers.sets import BUILTIN_SET, read_piece_set
from levelmill.layouts.prefabs.feasibility import diagnose
from levelmill.layouts.prefabs.library import library_for
from levelmill.model.errors import ContentError, GenerationError
from levelmill.model.pieces import Requirement
from tests.support.pieces_samples import ALL_TURNS, citadel_of, dungeon_of, piece, set_of

CROSS = "##N## #...# W...E #...# ##S##"
SPAWN, ROOM = piece("spawn", CROSS, kind="spawn"), piece("room", CROSS)


def said(level, *pieces, **rules):
    findings = diagnose(set_of(*pieces, **rules))
    return " ".join(finding.message for finding in findings if finding.level == level)


def test_the_built_in_set_has_no_fault_and_makes_loops():
    assert diagnose(read_piece_set(BUILTIN_SET)) == [
        ("note", "The set can make loops. Its rooms share a size module of 6 cells.")
    ]


def test_a_connector_that_nothing_mates_with_is_named_by_file_and_node():
    odd = piece("odd", "#NN# W..# ####")
    assert "north connector DoorN of 'odd' (odd.tscn), 2 wide" in said("warning", SPAWN, odd)


def test_a_missing_cap_is_named():
    cap = piece("cap", "#N# #.# ###", kind="end_cap")
    warnings = said("warning", SPAWN, ROOM, cap)
    assert "No end cap fits the east connector DoorE of 'spawn'" in warnings
    assert "south" not in warnings
    assert "no end caps" in said("note", SPAWN, ROOM)


def test_flawed_pieces_are_named():
    split = piece("split", "#N### W.#.E #####")
    assert "No way leads from the east connector DoorE of 'split'" in said("warning", SPAWN, split)
    assert "floor on its outline at (3, 2)" in said(
        "warning", SPAWN, piece("gap", "#N### W...E ###.#")
    )
    assert "'rock' (rock.tscn) is skipped" in said("warning", SPAWN, piece("rock", "#N# ###"))


def test_a_set_that_cannot_make_loops_is_told():
    line = piece("line", "##### W...E #####", turns=ALL_TURNS)
    assert "can't make loops" in said("note", line)
    assert "can make loops" in said("note", ROOM)


@pytest.mark.parametrize(
    ("boss", "required", "cause"),
    [
        (piece("b", CROSS, tags=("bos",)), Requirement("boss"), "Did you mean 'bos'"),
        (piece("b", CROSS, kind="boss", most_count=1), Requirement("boss", 2), "counts allow 1"),
        (piece("b", CROSS, "iron", kind="boss"), Requirement("boss"), "no chain of connectors"),
        (piece("b", CROSS, kind="boss", most_depth=2), Requirement("boss", 1, 1, 3), "from 3 to 2"),
    ],
)
def test_a_count_that_cannot_be_met_is_refused_before_any_search(boss, required, cause):
    assert cause in said("error", SPAWN, ROOM, boss, required=(required,))
    with pytest.raises(ContentError, match=cause):
        dungeon_of(set_of(SPAWN, ROOM, boss, required=(required,)), 10)


@pytest.mark.parametrize(
    ("other", "rooms", "cause"),
    [
        (piece("deep", CROSS, least_count=1, least_depth=6), 6, "at least 7: .* depth of 6"),
        (piece("many", CROSS, least_count=6), 6, "at least 7"),
        (piece("few", CROSS, most_count=3), 5, "at most 4: every piece has a most count"),
        (piece("leaf", "#N# #.# ###", turns=ALL_TURNS), 6, "at most 5: .* one connector"),
    ],
)
def test_too_few_or_too_many_rooms_are_refused_with_the_bound(other, rooms, cause):
    with pytest.raises(GenerationError, match=cause):
        dungeon_of(set_of(SPAWN, other), rooms)


@pytest.mark.parametrize("spawns", [(), (SPAWN,)])
@pytest.mark.parametrize("turns", [(0,), ALL_TURNS])
def test_a_required_room_that_cannot_be_joined_is_refused_by_its_connector(spawns, turns):
    boss = piece("b", "#NN# #..# ####", kind="boss", turns=turns)
    rooms = set_of(boss, ROOM, *spawns, required=(Requirement("boss"),))
    assert "north connector DoorN of 'b'" in said("error", *rooms.pieces, required=rooms.required)
    with pytest.raises(ContentError, match="DoorN of 'b'"):
        citadel_of(rooms, 21, 21)
    with pytest.raises(ContentError, match="DoorN of 'b'"):
        dungeon_of(rooms, 6)


def test_a_room_that_mates_with_nothing_never_stands_in_for_the_spawn_room():
    library = library_for(set_of(piece("odd", "#NN# #..# ####"), ROOM))
    assert [prefab.piece for prefab in library.spawns] == [ROOM]


def test_a_failed_search_names_its_blocker_and_draws_how_far_it_came():
    with pytest.raises(GenerationError) as failure:
        dungeon_of(set_of(SPAWN, piece("near", CROSS, most_depth=1)), 6)
    assert "reached 5 of 6 rooms" in str(failure.value)
    assert "the depth is outside" in str(failure.value)
    assert "\n?...+...+...?\n" in str(failure.value)


def test_a_citadel_too_small_for_a_required_room_says_so():
    hall = piece("hall", "###N#### " + "#......# " * 8 + "########", least_count=1)
    with pytest.raises(GenerationError, match=r"0 of the piece 'hall'.*blocked it most"):
        citadel_of(set_of(SPAWN, ROOM, hall), 9, 9)
