"""The tables of what a run meets: factions, their units, and events."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from levelmill.content.table.columns import Column, Row
from levelmill.content.table.reader import advising, read_and_warn, read_table, sample
from levelmill.model.files import ContentFile
from levelmill.model.warnings import add_warnings

_FACTIONS, _UNITS, _EVENTS = map(sample, ("factions.csv", "units.csv", "events.csv"))
_NEW_FACTIONS = "'factions_table' and 'units_table' must agree: replace both, or add the faction."


@dataclass(frozen=True, kw_only=True)
class Encounter(Row):
    """The columns that the three tables share. Acts are counted from 1."""

    title: Annotated[str, Column(("label", "display name"), verbatim=True)] = ""
    weight: Annotated[float, Column(least=0, most=1e9)] = 1.0
    least_act: Annotated[int, Column(("first act", "from act"), least=1)] = 1
    most_act: Annotated[int | None, Column(("last act", "to act"), least=1)] = None

    def faults(self) -> Iterator[tuple[str, str]]:
        if self.most_act is not None and self.most_act < self.least_act:
            yield "most_act", f"It is {self.most_act}, before the least act, {self.least_act}."

    def appears_in(self, act_number: int) -> bool:
        return self.weight > 0 and self.least_act <= act_number <= (self.most_act or act_number)


@dataclass(frozen=True, kw_only=True)
class Faction(Encounter):
    subjects = ("faction", "factions")

    name: Annotated[str, Column(("faction", "id"), unique=True)]
    description: Annotated[str, Column(("text",), verbatim=True)] = ""


@dataclass(frozen=True, kw_only=True)
class Unit(Encounter):
    subjects = ("unit", "units")

    name: Annotated[str, Column(("unit", "id"), unique=True)]
    factions: Annotated[tuple[str, ...], Column(("faction",), refers="faction")]
    strength: Annotated[int, Column(("cost", "power"), least=1, most=1_000_000)] = 1
    enemy: str = ""  # what stands for it in a level: a name or tag of the table of enemies


@dataclass(frozen=True, kw_only=True)
class EventKind(Encounter):
    subjects = ("event", "events")

    name: Annotated[str, Column(("event", "id"), unique=True)]
    description: Annotated[str, Column(("text",), verbatim=True)] = ""
    gold: Annotated[int, Column(least=-1e9, most=1e9)] = 0
    health: Annotated[int, Column(least=-1e9, most=1e9)] = 0


class Encounters(NamedTuple):
    factions: tuple[Faction, ...]
    units: tuple[Unit, ...]
    events: tuple[EventKind, ...]


def read_encounters(
    factions: ContentFile | None, units: ContentFile | None, events: ContentFile | None
) -> Encounters:
    """The user's tables, or else the built-in ones."""
    faction_rows = read_and_warn(Faction, factions or _FACTIONS)
    names = {"faction": [row.name for row in faction_rows]}
    with advising(faction=_NEW_FACTIONS):
        unit_rows = read_table(Unit, units or _UNITS, names, faction_rows.ids)
    add_warnings(unit_rows.warnings)
    event_rows = read_and_warn(EventKind, events or _EVENTS)
    return Encounters(faction_rows, unit_rows, event_rows)
