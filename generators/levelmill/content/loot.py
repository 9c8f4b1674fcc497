"""The rows of the table of items, and of the table of which item lies in which object."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

from levelmill.content.rooms import ROOM_HEADERS, Households
from levelmill.content.table.columns import ANY, Chance, Column, Row

NOTHING = "nothing"

_MAX_VALUE = 10**12
_CHANCE_HEADERS = ("probability", "drop chance")
_RATE_HEADERS = ("drop rate", "spawn chance", "spawn rate", "likelihood", "odds", "prob")
_WEIGHT_HEADERS = ("relative weight", "drop weight", "spawn weight", "loot weight")
_POOL = ("object", "room")


@dataclass(frozen=True, kw_only=True)
class ItemKind(Row):
    subjects = ("item", "items")
    shared_headers = (
        *("object", "container", "room", "chance", "count", "least_count", "most_count"),
        *_CHANCE_HEADERS,
        *_RATE_HEADERS,
        *_WEIGHT_HEADERS,
    )

    name: Annotated[
        str,
        Column(("item", "kind", "item name"), fallbacks=("display name", "title", "id", "item id")),
    ]
    id: Annotated[str, Column(("item id",), verbatim=True, shorthand=True)] = field(
        default="", compare=False
    )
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
    subjects = ("loot", "drop", "drops")
    shared_headers = (
        *("name", "category", "type", "mass", "volume", "size"),
        *("value", "price", "cost", "least_value", "most_value"),
    )

    object: Annotated[
        tuple[str, ...],
        Column(
            ("objects", "container", "object name", "container name"),
            refers="object",
            also=(ANY,),
            scope=True,
            vital=True,
            fallbacks=("pool", "loot table", "table", "pool id", "loot table id", "table id"),
        ),
    ] = ()
    room: Annotated[
        tuple[str, ...], Column(ROOM_HEADERS, refers="room", also=(ANY,), scope=True)
    ] = ()
    item: Annotated[
        tuple[str, ...],
        Column(
            ("items", "item name", "loot"), refers="item", also=(NOTHING,), fallbacks=("id", "name")
        ),
    ]
    chance: Annotated[
        float, Column(_CHANCE_HEADERS, chance=Chance(among=_POOL), fallbacks=_RATE_HEADERS)
    ] = 1
    weight: Annotated[
        float, Column(chance=Chance(("weight", "weights", *_WEIGHT_HEADERS), _POOL), shorthand=True)
    ] = 1
    least_count: Annotated[int, Column(("least", "count"), least=0, most=1000)] = 1
    most_count: Annotated[int | None, Column(("most",), least=0, most=1000)] = None
    households: Households = ()

    def faults(self) -> Iterator[tuple[str, str]]:
        yield from self.range_faults("count")
        if not self.item:
            yield "item", f"The cell names no item. Write '{NOTHING}' if that is meant."
