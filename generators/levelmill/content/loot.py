"""The table of items, and the table of which item lies in which object."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from levelmill.content.objects import NEW_OBJECTS, read_objects
from levelmill.content.rooms import NEW_ROOMS, ROOM_HEADERS, known_room_kinds
from levelmill.content.table.columns import ANY, Chance, Column, Row
from levelmill.content.table.reader import advising, read_table, sample
from levelmill.model.errors import ContentError, shorten
from levelmill.model.files import ContentFile

NOTHING = "nothing"

_NEW_ITEMS = "To add an item, set 'items_table' to a table that has it."
_MAX_VALUE = 10**12


@dataclass(frozen=True, kw_only=True)
class ItemKind(Row):
    shared_headers = ("object", "container", "room", "chance", "count", "least_count", "most_count")

    name: Annotated[str, Column(("item", "kind", "item name"))]
    category: Annotated[str, Column(("type",))] = ""
    weight: Annotated[float, Column(("mass",), least=0, most=1e9)] = 0.0
    volume: Annotated[float, Column(("size",), least=0, most=1e9)] = 0.0
    least_value: Annotated[
        int,
        Column(
            ("value", "price", "cost", "worth", "value range", "least price", "least cost"),
            least=0,
            most=_MAX_VALUE,
        ),
    ] = 0
    most_value: Annotated[
        int | None, Column(("most price", "most cost"), least=0, most=_MAX_VALUE)
    ] = None

    def faults(self) -> Iterator[tuple[str, str]]:
        yield from self.range_faults("value")


@dataclass(frozen=True, kw_only=True)
class LootRow(Row):
    shared_headers = ("category", "weight", "volume", "value", "price", "least_value", "most_value")

    object: Annotated[
        tuple[str, ...],
        Column(("objects", "container", "object name", "container name"), refers="object"),
    ]
    room: Annotated[
        tuple[str, ...], Column(ROOM_HEADERS, refers="room", also=(ANY,), scope=True)
    ] = ()
    item: Annotated[
        tuple[str, ...], Column(("items", "item name", "loot"), refers="item", also=(NOTHING,))
    ]
    chance: Annotated[
        float, Column(("probability", "drop chance"), chance=Chance(among=("object", "room")))
    ] = 1
    least_count: Annotated[int, Column(("least", "count"), least=0, most=1000)] = 1
    most_count: Annotated[int | None, Column(("most",), least=0, most=1000)] = None

    def faults(self) -> Iterator[tuple[str, str]]:
        yield from self.range_faults("count")
        if not self.item:
            yield "item", f"The cell names no item. Write '{NOTHING}' if that is meant."


class LootFiles(NamedTuple):
    items: ContentFile | None
    loot: ContentFile | None


class Loot(NamedTuple):
    items: dict[str, ItemKind]
    rows: list[LootRow]
    warnings: list[str]


def read_loot(files: LootFiles, room_kinds: Collection[str], objects: Collection[str]) -> Loot:
    """`room_kinds` and `objects` are those that the level may have besides the built-in ones."""
    warnings: list[str] = []
    items = _read_items(files.items, warnings)
    names = {
        "room": known_room_kinds(room_kinds),
        "object": {*read_objects(), *objects},
        "item": (items if files.loot else _read_items(None, [])).keys(),
    }
    with advising(item=_NEW_ITEMS, object=NEW_OBJECTS, room=NEW_ROOMS):
        table = read_table(LootRow, files.loot or sample("loot.csv"), names)
    rows = [
        replace(row, item=kept)
        for row in table
        if (kept := tuple(name for name in row.item if name in items or name == NOTHING))
    ]
    warnings += table.warnings
    if files.loot or not files.items:
        return Loot(items, rows, warnings)
    used = {name for row in rows for name in row.item}
    unused = shorten(", ".join(name for name in items if name not in used))
    advice = (
        f"{files.items.name}: the built-in loot table puts none of these anywhere: {unused}. "
        "Also set 'loot_table' to a table of which item lies in which object."
    )
    if used.isdisjoint(items):
        raise ContentError(advice)
    return Loot(items, rows, [*warnings, advice] if unused else warnings)


def _read_items(file: ContentFile | None, warnings: list[str]) -> dict[str, ItemKind]:
    """A name may recur if its rows agree, so that one file can be both items and loot table."""
    table = read_table(ItemKind, file or sample("items.csv"))
    warnings += table.warnings
    rows = [row for row in table if row.name != NOTHING]
    items: dict[str, ItemKind] = {}
    faults = [
        f"{row.origin}: '{row.name}' differs from {first.origin}. Rename one, or make them agree."
        for row in rows
        if (first := items.setdefault(row.name, row)) != row
    ]
    if faults:
        raise ContentError("\n".join(faults))
    return items
