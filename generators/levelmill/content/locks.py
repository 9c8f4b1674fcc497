"""The table of lock kinds: what opens each, where that lies, and what the lock does to its area."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from levelmill.content.table.columns import Column, Row
from levelmill.content.table.reader import read_and_warn, sample
from levelmill.model.files import ContentFile


@dataclass(frozen=True, kw_only=True)
class LockKind(Row):
    subjects = ("lock", "locks")

    kind: Annotated[str, Column(("lock", "name"), unique=True)]
    opener: Annotated[str, Column(("key", "object"))] = "key"
    least_count: Annotated[int, Column(("least", "count"), least=1, most=12)] = 1
    most_count: Annotated[int | None, Column(("most",), least=1, most=12)] = None
    consumes: Annotated[bool, Column(("used up", "consumed"))] = False
    by: Literal["touch", "use"] = "touch"
    slots: Annotated[tuple[str, ...], Column(("slot", "slot types"))] = ("floor",)
    area: str = ""
    area_depth: Annotated[int, Column(least=1, most=1000)] = 1
    roles: Annotated[tuple[Literal["progress", "treasure"], ...], Column(("role",))] = (
        "progress",
        "treasure",
    )
    weight: Annotated[float, Column(least=0, most=1e9)] = 1.0
    colors: Annotated[tuple[str, ...], Column(("colours", "colour", "color"))] = ()

    def faults(self) -> Iterator[tuple[str, str]]:
        yield from self.range_faults("count")
        if self.consumes and self.area:
            yield "area", "An area clears while its opener is held, so that can't be used up."
        if "object" in self.slots:
            yield "slots", "An opener can't replace furniture. Use floor, wall, table or container."


def read_lock_kinds(file: ContentFile | None = None) -> dict[str, LockKind]:
    """The user's table, or else the built-in one, by kind."""
    return {row.kind: row for row in read_and_warn(LockKind, file or sample("locks.csv"))}
