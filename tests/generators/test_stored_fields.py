"""Fields that are added to levels and records leave stored hashes as they are."""

import msgspec

from levelmill import Level
from levelmill.model import records, unpacking
from levelmill.model.result import plain
from levelmill.model.stored_fields import stored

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
    assert stored([Holder(0, "chest", (1, 1), items=[Item("coin")])]) == [old]
    new = stored(Holder(0, "chest", (1, 1), items=[Item("coin", rarity=2)], sides=(0, 0)))
    assert (new["sides"], new["items"][0]["rarity"]) == ([0, 0], 2)


def test_a_games_own_subclass_keeps_all_its_fields():
    class Gem(records.Item):
        cut: str = "round"

    assert stored([Gem("ruby")]) == plain([Gem("ruby")])


def test_every_attribute_of_a_level_is_read_back():
    level = Level(1, 1)
    read = {*unpacking._PackedLevel.__struct_fields__, *level.header()}
    assert {name for name in vars(level) if not name.startswith("_")} <= read
