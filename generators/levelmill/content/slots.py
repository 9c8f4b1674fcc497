"""The table of what `place` puts into slots."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from levelmill.content.table.columns import Column, Row
from levelmill.content.table.reader import read_and_warn, sample
from levelmill.model.files import ContentFile

MOST_COUNT = 10_000


@dataclass(frozen=True, kw_only=True)
class PlaceRow(Row):
    subjects = ("slot", "slots")

    name: Annotated[str, Column(("object", "kind"))]
    slots: Annotated[tuple[str, ...], Column(("slot", "slot types", "slot type"))] = ()
    replaces: tuple[str, ...] = ()
    least_count: Annotated[int, Column(("least", "count"), least=0, most=MOST_COUNT)] = 1
    most_count: Annotated[int | None, Column(("most",), least=0, most=MOST_COUNT)] = None
    priority: int = 0
    spacing: Annotated[int, Column(least=0, most=2048)] = 0
    least_depth: Annotated[int, Column(least=0, most=10_000)] = 0
    most_depth: Annotated[int | None, Column(least=0, most=10_000)] = None
    blocks: Annotated[bool, Column(("solid", "blocking"))] = False
    gives: tuple[str, ...] = ()
    rooms: Annotated[tuple[str, ...], Column(("room", "room kinds"))] = ()
    hosts: Annotated[tuple[str, ...], Column(("host", "furniture"))] = ()

    def faults(self) -> Iterator[tuple[str, str]]:
        yield from self.range_faults("count", "depth")
        if "object" in self.slots:
            yield "slots", "To replace an object, name its kind under 'replaces'."


def read_place_rows(file: ContentFile | None = None) -> tuple[PlaceRow, ...]:
    return read_and_warn(PlaceRow, file or sample("slots.csv"))
