"""The table of the parts that people's looks are made of."""

import difflib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from levelmill.content.table.columns import Column, Row
from levelmill.content.table.reader import Rows, read_table
from levelmill.model.errors import ContentError, unknown_name
from levelmill.model.files import ContentFile

SKIN = "skin"  # the slot whose rows are the skin tones
ANYONE = "anyone"  # the role of ordinary people
_ANY_TONE = ("any", "all")
_MISSPELLING = 0.75  # how alike two slots must be, from 0 to 1


@dataclass(frozen=True, kw_only=True)
class PartRow(Row):
    subjects = ("part", "parts")

    slot: str
    part: Annotated[str, Column(("name", "part name"))]
    tones: Annotated[tuple[str, ...], Column(("tone", "skin", "skin tone", "skin tones"))] = ()
    tags: Annotated[tuple[str, ...], Column(("tag",))] = ()
    requires: Annotated[tuple[str, ...], Column(("require", "needs"))] = ()
    excludes: Annotated[tuple[str, ...], Column(("exclude", "not with"))] = ()
    roles: Annotated[tuple[str, ...], Column(("role",))] = (ANYONE,)

    @property
    def labels(self) -> frozenset[str]:
        """What other parts' rules can call this one."""
        return frozenset((self.part, *self.tags))

    def suits(self, tone: str) -> bool:
        return not self.tones or any(each in self.tones for each in (tone, *_ANY_TONE))


def read_parts(file: ContentFile) -> Rows[PartRow]:
    parts = read_table(PartRow, file)
    faults = [*_duplicates(parts), *_unknown_names(parts), *_rules_never_met(parts)]
    if not parts:
        faults.append(f"{file.name} has no parts. Add a row for each, with its slot.")
    if faults:
        raise ContentError("\n".join(faults))
    return parts


def choices_for(role: str, parts: Sequence[PartRow]) -> dict[str, list[PartRow]]:
    """For each slot, the parts that name the role, or else those that anyone wears."""
    slots: dict[str, list[PartRow]] = {}
    for part in parts:
        slots.setdefault(part.slot, []).append(part)
    choices = {
        slot: [part for part in options if role in part.roles]
        or [part for part in options if ANYONE in part.roles]
        for slot, options in slots.items()
    }
    # A slot that holds only other roles' parts, such as badges, is left out.
    return {slot: options for slot, options in choices.items() if options or slot == SKIN}


def warnings_about(parts: Rows[PartRow]) -> Iterator[str]:
    """Any word makes a slot, so a typo would put one part on everybody."""
    yield from parts.warnings
    sizes = Counter(part.slot for part in parts)
    slots = [SKIN, *(slot for slot, _ in sizes.most_common() if slot != SKIN)]
    for rank, slot in enumerate(slots):
        if meant := next((other for other in slots[:rank] if _is_typo(slot, other, sizes)), None):
            part = next(part for part in parts if part.slot == slot)
            others = "No other part has" if sizes[slot] == 1 else "Few parts have"
            yield _fault(part, "slot", f"{others} the slot '{slot}'. Did you mean '{meant}'?")


def _is_typo(slot: str, other: str, sizes: Counter[str]) -> bool:
    if sorted(slot) == sorted(other) and not any(map(str.isdigit, slot)):
        return True
    is_rare = sizes[slot] == 1 and (sizes[other] > 1 or other == SKIN)
    likeness = difflib.SequenceMatcher(None, slot, other).ratio()
    one_letter_off = len(slot) == len(other) and sum(map(str.__ne__, slot, other)) == 1
    return is_rare and (likeness >= _MISSPELLING or one_letter_off)


def _duplicates(parts: Sequence[PartRow]) -> Iterator[str]:
    first: dict[tuple[str, str], PartRow] = {}
    for part in parts:
        if (other := first.setdefault((part.slot, part.part), part)) is not part:
            yield _fault(part, "part", f"'{part.part}' is already in {other.origin}. Rename one.")


def _unknown_names(parts: Sequence[PartRow]) -> Iterator[str]:
    tones = {part.part for part in parts if part.slot == SKIN}
    labels = {label for part in parts for label in part.labels}
    for part in parts:
        for tone in part.tones:
            if tone not in tones and tone not in _ANY_TONE:
                yield _fault(part, "tones", unknown_name("tone", tone, tones))
        for column, names in (("requires", part.requires), ("excludes", part.excludes)):
            for name in names:
                if name not in labels:
                    yield _fault(part, column, unknown_name("tag or part", name, labels))


def _rules_never_met(parts: Sequence[PartRow]) -> Iterator[str]:
    slots_with: dict[str, set[str]] = {}
    for part in parts:
        for label in part.labels:
            slots_with.setdefault(label, set()).add(part.slot)
    for part in parts:
        for name in part.requires:
            if name in part.excludes:
                yield _fault(part, "requires", f"It both requires and excludes '{name}'.")
            elif slots_with.get(name) == {part.slot}:
                cause = f"Only a '{part.slot}' has '{name}', and a look holds one of each slot."
                yield _fault(part, "requires", cause)


def _fault(part: PartRow, column: str, cause: str) -> str:
    return f"{part.origin}, column '{column}': {cause}"
