"""The valid looks that a parts table allows each role, and uniform draws from them."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence

from levelmill.content.combinations import Combinations, TagRules
from levelmill.content.parts import ANYONE, SKIN, PartRow, choices_for, read_parts, warnings_about
from levelmill.content.table.reader import sample
from levelmill.model.files import ContentFile
from levelmill.model.records import Appearance
from levelmill.model.rng import Rng


class Looks:
    """One role's valid looks, numbered from 0."""

    def __init__(self, parts: Sequence[PartRow], role: str, table: str) -> None:
        self._choices = choices_for(role, parts)
        self._whose = f"'{role}'" if role != ANYONE else "ordinary people"
        self._table = table
        self._combinations = Combinations(_rules_of(self._choices), f"the looks of {table}")
        self.count = self._combinations.count if self._choices else 0

    def at(self, number: int) -> Appearance:
        chosen = zip(self._choices.items(), self._combinations.at(number), strict=True)
        parts = {slot: options[option].part for (slot, options), option in chosen}
        skin = parts.pop(SKIN, "")
        return Appearance(parts, skin)

    def shuffled(self, rng: Rng) -> Iterator[Appearance]:
        """Every look once, by a lazy Fisher-Yates shuffle that stores only the indices it moved."""
        moved: dict[int, int] = {}
        for index in range(self.count):
            other = index + rng.below(self.count - index)
            yield self.at(moved.get(other, other))
            moved[other] = moved.pop(index, index)

    def shortage(self) -> str:
        looks = f"{self.count:,} valid look{'s' * (self.count != 1)}"
        return f"{self._table} allows {looks} for {self._whose}"


class PartsTable:
    """A parts table. Each role's looks are counted when first asked for."""

    def __init__(self, file: ContentFile) -> None:
        self._name, self._parts = file.name, read_parts(file)
        self.roles = frozenset([ANYONE, *(role for part in self._parts for role in part.roles)])
        self.warnings = list(warnings_about(self._parts))
        slots = {part.slot for part in self._parts}
        self.has_whole_characters = len(slots) == 1 and SKIN not in slots
        self._looks: dict[str, Looks] = {}

    def looks_for(self, role: str) -> Looks:
        """A role that the table does not name dresses like anyone."""
        role = role if role in self.roles else ANYONE
        if role not in self._looks:
            self._looks[role] = Looks(self._parts, role, self._name)
        return self._looks[role]


def read_parts_table(file: ContentFile | None, warn: Callable[[str], None]) -> PartsTable:
    """The user's table, or else the built-in one."""
    table = file or sample("parts.csv")
    parts = _parts_table(table, table.read_bytes())
    for warning in parts.warnings:
        warn(warning)
    return parts


@functools.lru_cache(maxsize=4)
def _parts_table(file: ContentFile, _content: bytes) -> PartsTable:
    return PartsTable(file)


def _rules_of(choices: dict[str, list[PartRow]]) -> list[list[TagRules]]:
    bits: dict[str, int] = {}
    tones = choices.get(SKIN, [])

    def mask(tags: Iterable[str]) -> int:
        return sum(1 << bits.setdefault(tag, len(bits)) for tag in sorted(set(tags)))

    def rules(part: PartRow) -> TagRules:
        # A tone is a tag too. Its space keeps it apart from the table's, which have none.
        own_tone = [f"tone {part.part}"] if part.slot == SKIN else []
        clashing = [f"tone {tone.part}" for tone in tones if not part.suits(tone.part)]
        has, bans = [*part.labels, *own_tone], [*part.excludes, *clashing]
        return TagRules(mask(has), mask(part.requires), mask(bans))

    return [[rules(part) for part in options] for options in choices.values()]
