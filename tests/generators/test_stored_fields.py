"""Fields that are added to levels and records leave stored hashes as they are."""

import msgspec

from levelmill import Crowd, Level
from levelmill.model import records
from levelmill.model.level import DEFAULTS
from levelmill.model.packing import pack
from levelmill.model.result import plain
from levelmill.model.stored_fields import stored
from levelmill.model.unpacking import unpack_level

MODULE = records.__name__
Item = msgspec.defstruct("Item", [("rarity", int, 0)], bases=(records.Item,), module=MODULE)
Holder = msgspec.defstruct(
    "LevelObject",
    [("items", list[Item], []), ("sides", tuple[int, int], (1, 2))],
    bases=(records.LevelObject,),
    module=MODULE,
)


def test_a_new_field_is_stored_only_where_it_is_not_at_its_default():
    old = plain(records.LevelObject(0, "chest", (1, 1), items=[records.Item("coin")]))
    del old["used_from"]
    assert stored([Holder(0, "chest", (1, 1), items=[Item("coin")])]) == [old]
    new = stored(Holder(0, "chest", (1, 1), items=[Item("coin", rarity=2)], sides=(0, 0)))
    assert (new["sides"], new["items"][0]["rarity"]) == ([0, 0], 2)


def test_a_games_own_subclass_keeps_all_its_fields():
    class Gem(records.Item):
        cut: str = "round"

    assert stored([Gem("ruby")]) == plain([Gem("ruby")])


def test_a_level_has_only_its_header_its_grids_and_its_listed_fields():
    level = Level(1, 1)
    listed = {*DEFAULTS, *vars(Crowd([], 0))}
    assert vars(level).keys() - listed == {"layers", "walkable", "room_at"}


def test_a_levels_later_field_is_hashed_and_read_back_only_when_it_is_set():
    level = Level(2, 2)
    released = level.content_hash()
    assert "movement_settings" not in level.to_wire()
    level.movement_settings = {"speed": 2}
    assert level.content_hash() != released
    assert unpack_level(pack(level)).movement_settings == {"speed": 2}
