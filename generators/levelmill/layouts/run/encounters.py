"""Gives each node its army or event, and its texts."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from operator import attrgetter
from typing import TypeVar

from levelmill.content.encounters import Encounter, EventKind, Faction, Unit, read_encounters
from levelmill.layouts.run.acts import Act
from levelmill.layouts.run.levels import LevelRequests
from levelmill.layouts.run.params import RunParams
from levelmill.model.errors import ContentError
from levelmill.model.generator import Job
from levelmill.model.rng import Rng
from levelmill.model.run_map import Combat, Event, RunNode, Squad

_PLACES = {
    "start": ("Camp", "The fire is out, and the road is waiting."),
    "shop": ("Merchant", "A safe place to spend what you have won."),
    "end": ("Journey's end", "Every road leads here."),
}
_MAX_KINDS = 3
_STRENGTH = attrgetter("strength")
E = TypeVar("E", bound=Encounter)

_WEIGHT = attrgetter("weight")


def add_encounters(
    nodes: list[RunNode], acts: Sequence[Act], params: RunParams, job: Job
) -> dict[str, str]:
    """Returns the text of every translation key that it used."""
    builder = _EncounterBuilder(params, LevelRequests(params, acts, job), job)
    stem = job.rng.as_seed().lstrip("-")
    for node in nodes:
        node.seed = f"{stem}-{node.id}"
        if node.kind not in ("combat", "event"):
            builder.texts.describe_place(node)
    for index, act in enumerate(acts):
        own = [node for node in nodes if node.act == index]
        builder.add_fights(index + 1, [node for node in own if node.kind == "combat"])
        if act.events.max:
            builder.add_events(index + 1, [node for node in own if node.kind == "event"])
    return builder.texts.by_key


class _EncounterBuilder:
    """Fights and events have a stream each, so editing one's table never moves the other."""

    def __init__(self, params: RunParams, levels: LevelRequests, job: Job) -> None:
        self.texts = _Texts()
        self._params, self._levels = params, levels
        self._tables = read_encounters(
            params.factions_table, params.units_table, params.events_table
        )
        self._fights, self._events = job.rng.derive("fights"), job.rng.derive("events")
        self._events_met: set[str] = set()

    def add_fights(self, act_number: int, nodes: Sequence[RunNode]) -> None:
        """A column's factions differ where they can, so that choosing matters."""
        rosters: dict[str, list[Unit]] = {}
        for unit in self._tables.units:
            for name in unit.factions if unit.appears_in(act_number) else ():
                rosters.setdefault(name, []).append(unit)
        factions = [
            row
            for row in self._tables.factions
            if row.name in rosters and row.appears_in(act_number)
        ]
        if not factions:
            raise _lacks(act_number, "faction with a unit", "'factions_table' and 'units_table'")
        bag: list[Faction] = []
        move = 0
        for node in nodes:
            if node.move != move or not bag:
                bag, move = list(factions), node.move
            faction = _draw_from(bag, self._fights)
            node.combat = self._combat(node, faction, rosters[faction.name])
            self.texts.describe(node, "faction", faction)

    def add_events(self, act_number: int, nodes: Sequence[RunNode]) -> None:
        """No event comes again while the act has one that the map lacks."""
        events = [row for row in self._tables.events if row.appears_in(act_number)]
        if not events:
            raise _lacks(act_number, "event", "'events_table'")
        bag = [row for row in events if row.name not in self._events_met]
        for node in nodes:
            bag = bag or list(events)
            event = _draw_from(bag, self._events)
            self._events_met.add(event.name)
            node.event = Event(event.name, event.gold, event.health)
            self.texts.describe(node, "event", event)

    def _combat(self, node: RunNode, faction: Faction, units: Sequence[Unit]) -> Combat:
        params = self._params
        usual = params.strength + node.act * params.strength_per_act
        stray = round(usual * params.spread)
        budget = self._fights.between(usual - stray, usual + stray)
        army, enemies, strength = [], [], 0
        for unit, count in _build_army(units, budget, self._fights):
            army.append(Squad(unit.name, self.texts.name_unit(unit), count, unit.strength))
            strength += count * unit.strength
            if unit.enemy and unit.enemy not in enemies:
                enemies.append(unit.enemy)
        level = self._levels.request_for(node, enemies)
        return Combat(faction.name, army, strength, strength * params.pay, level)


def _lacks(act_number: int, what: str, tables: str) -> ContentError:
    return ContentError(
        f"Act {act_number} has no {what}. Check 'weight', 'least_act' and 'most_act' in {tables}."
    )


class _Texts:
    """Hands out translation keys, and gathers what each says in the tables' own language."""

    def __init__(self) -> None:
        self.by_key: dict[str, str] = {}

    def describe_place(self, node: RunNode) -> None:
        self._describe(node, f"run.{node.kind}", *_PLACES[node.kind])

    def describe(self, node: RunNode, table: str, row: Faction | EventKind) -> None:
        self._describe(node, f"run.{table}.{row.name}", _title(row), row.description)

    def name_unit(self, unit: Unit) -> str:
        key = f"run.unit.{unit.name}.name"
        self.by_key[key] = _title(unit)
        return key

    def _describe(self, node: RunNode, stem: str, name: str, description: str) -> None:
        node.name, node.description = f"{stem}.name", f"{stem}.description"
        self.by_key[node.name], self.by_key[node.description] = name, description


def _title(row: Faction | Unit | EventKind) -> str:
    return row.title or row.name.replace("_", " ").capitalize()


def _build_army(units: Sequence[Unit], strength: int, rng: Rng) -> list[tuple[Unit, int]]:
    """Units and their counts, strongest first. Only a lone unit may exceed the strength."""
    kinds: list[Unit] = []
    left = list(units)
    while len(kinds) < _MAX_KINDS and (left := [u for u in left if u.strength <= strength]):
        kinds.append(_draw_from(left, rng))
        strength -= kinds[-1].strength
    if not kinds:
        return [(min(units, key=_STRENGTH), 1)]
    *stronger, weakest = sorted(kinds, key=_STRENGTH, reverse=True)
    army = []
    for unit in stronger:
        affordable = strength // unit.strength
        more = rng.between(affordable // 2, affordable * 3 // 4) if affordable > 1 else 0
        strength -= more * unit.strength
        army.append((unit, 1 + more))
    return [*army, (weakest, 1 + strength // weakest.strength)]


def _draw_from(bag: list[E], rng: Rng) -> E:
    """Draws without replacement. Weights are above 0, so this is quicker than `Rng.weighted`."""
    if len(bag) == 1:
        return bag.pop()
    totals = list(accumulate(map(_WEIGHT, bag)))
    return bag.pop(bisect(totals, rng.fraction() * totals[-1], hi=len(bag) - 1))
