"""The valid looks that a parts table allows each role, and even draws from them."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence

from levelmill.content.combinations import Combinations, Rules
from levelmill.content.parts import ANYONE, SKIN, Part, choices_for, doubts_about, read_parts
from levelmill.content.table.reader import sample
from levelmill.model.files import ContentFile
from levelmill.model.records import Appearance
from levelmill.model.rng import Rng


class Looks:
    """One role's valid looks, numbered from 0."""

    def __init__(self, parts: Sequence[Part], role: str, table: str) -> None:
        self._choices = choices_for(role, parts)
        self._whose = f"'{role}'" if role != ANYONE else "ordinary people"
        self._table = table
        self._combinations = Combinations(_rules_of(self._choices), f"the looks of {table}")
        self.count = self._combinations.count

    def at(self, number: int) -> Appearance:
        chosen = zip(self._choices.items(), self._combinations.at(number), strict=True)
        parts = {slot: stock[option].part for (slot, stock), option in chosen}
        skin = parts.pop(SKIN)
        return Appearance(parts, skin)

    def shuffled(self, rng: Rng) -> Iterator[Appearance]:
        """Every look once, in an even order: a shuffle that notes only the places it moved."""
        moved: dict[int, int] = {}
        for place in range(self.count):
            other = place + rng.below(self.count - place)
            yield self.at(moved.get(other, other))
            moved[other] = moved.pop(place, place)

    def shortage(self) -> str:
        looks = f"{self.count:,} valid look{'s' * (self.count != 1)}"
        return f"{self._table} allows {looks} for {self._whose}"


class Catalogue:
    """A parts table. Each role's looks are counted when first asked for."""

    def __init__(self, file: ContentFile) -> None:
        self._name, self._parts = file.name, read_parts(file)
        self.roles = frozenset([ANYONE, *(role for part in self._parts for role in part.roles)])
        self.warnings = list(doubts_about(self._parts))
        self._looks: dict[str, Looks] = {}

    def looks_for(self, role: str) -> Looks:
        """A role that the table does not name dresses like anyone."""
        role = role if role in self.roles else ANYONE
        if role not in self._looks:
            self._looks[role] = Looks(self._parts, role, self._name)
        return self._looks[role]


def read_parts_table(file: ContentFile | None, warn: Callable[[str], None]) -> Catalogue:
    """The user's table, or else the built-in one."""
    table = file or sample("parts.csv")
    catalogue = _catalogue(table, table.read_bytes())
    for warning in catalogue.warnings:
        warn(warning)
    return catalogue


@functools.lru_cache(maxsize=4)
def _catalogue(file: ContentFile, _content: bytes) -> Catalogue:
    return Catalogue(file)


def _rules_of(choices: dict[str, list[Part]]) -> list[list[Rules]]:
    bits: dict[str, int] = {}

    def mask(tags: Iterable[str]) -> int:
        return sum(1 << bits.setdefault(tag, len(bits)) for tag in sorted(set(tags)))

    def rules(part: Part) -> Rules:
        # A tone is a tag too. Its space keeps it apart from the table's, which have none.
        own_tone = [f"tone {part.part}"] if part.slot == SKIN else []
        clashing = [f"tone {tone.part}" for tone in choices[SKIN] if not part.suits(tone.part)]
        has, bans = [*part.labels, *own_tone], [*part.excludes, *clashing]
        return Rules(mask(has), mask(part.requires), mask(bans))

    return [[rules(part) for part in stock] for stock in choices.values()]
