"""The proof of a level that was edited by hand."""

from levelmill.model.geometry import Rect
from levelmill.model.level import Level
from levelmill.model.packing import pack
from levelmill_bridge.server.proofs import prove_edited


def two_rooms():
    level = Level(11, 5)
    level.add_room("hall", Rect(1, 1, 4, 3))
    level.add_room("vault", Rect(6, 1, 4, 3))
    level.add_door((0, 1), [(5, 1), (5, 2)])
    level.start, level.player_width = (1, 1), 2
    return level


def test_a_gap_that_is_too_narrow_for_the_player_marks_the_room_behind_it():
    level = two_rooms()
    assert prove_edited(pack(level), []) == {"fault": "", "marks": []}
    level.add_object("barrel", (5, 1), blocks=True)
    answer = prove_edited(pack(level), [])
    assert answer["fault"].startswith("A player 2 cells wide can't reach room 1 (vault)")
    assert {"rect": [6, 1, 4, 3], "label": "room 1 (vault)", "is_cause": False} in answer["marks"]
    assert prove_edited(pack(level), [0])["fault"] == "", "once the barrel is deleted"


def test_a_room_that_was_walled_up_whole_is_not_missed():
    level = two_rooms()
    level.walkable[:, :5], level.room_at[:, :5], level.start = False, -1, (7, 1)
    assert prove_edited(pack(level), [])["fault"] == ""
