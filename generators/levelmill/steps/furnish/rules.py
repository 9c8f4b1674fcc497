"""The furniture tables in the form that placing uses, made once for each content of theirs."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass

from levelmill.content.furniture import (
    Furniture,
    FurnitureFiles,
    FurnitureRow,
    read_furniture,
    without_kinds,
)
from levelmill.content.rooms import known_room_kinds
from levelmill.model.generator import RowId
from levelmill.model.props import Prop, Props
from levelmill.steps.furnish.stencils import Furnishing


@dataclass(frozen=True, eq=False)
class Rule:
    row: FurnitureRow
    furnishings: list[Furnishing]
    credit: dict[str, int]  # by a placed furnishing's name, how many it counts as towards this row


class FurnitureRules:
    def __init__(self, furniture: Furniture, props: Props) -> None:
        self.furniture, self.props = furniture, props
        self.objects, self.warnings = furniture.objects, furniture.warnings
        self.furnishings = {
            name: Furnishing(group, props) for name, group in furniture.groups.items()
        }
        self._rules = [self._rule(row) for row in furniture.rows]
        self._rules_of: dict[str, list[Rule]] = {}
        self.room_kinds = {name for row in furniture.rows for name in row.room}

    def rules_for(self, room_kind: str) -> list[Rule]:
        if room_kind not in self._rules_of:
            self._rules_of[room_kind] = [r for r in self._rules if r.row.applies_to(room_kind)]
        return self._rules_of[room_kind]

    def _rule(self, row: FurnitureRow) -> Rule:
        credit = {
            name: 1 if name in row.object else count
            for name, furnishing in self.furnishings.items()
            if (count := sum(kind in row.object for kind in furnishing.kinds)) or name in row.object
        }
        return Rule(row, [self.furnishings[name] for name in row.object], credit)


def rules_of(
    files: FurnitureFiles,
    room_kinds: Iterable[str],
    props: Props,
    household: str,
    ids: Iterable[RowId],
) -> FurnitureRules:
    contents = tuple(file and file.read_bytes() for file in files)
    rooms = frozenset(known_room_kinds(room_kinds) if files.furniture else ())
    return _cached(files, contents, rooms, frozenset(props.items()), household, frozenset(ids))


@functools.lru_cache(maxsize=16)
def rules_without(rules: FurnitureRules, kinds: frozenset[str]) -> FurnitureRules:
    return FurnitureRules(without_kinds(rules.furniture, kinds), rules.props)


@functools.lru_cache(maxsize=16)  # by content, so an edit always shows
def _cached(
    files: FurnitureFiles,
    contents: object,
    room_kinds: frozenset[str],
    props: frozenset[tuple[str, Prop]],
    household: str,
    ids: frozenset[RowId],
) -> FurnitureRules:
    furniture = read_furniture(files, room_kinds, dict(props), household, ids)
    return FurnitureRules(furniture, dict(props))
