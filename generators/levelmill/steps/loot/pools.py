"""The loot tables in the form that drawing uses, made once for each content of theirs."""

import functools
import math
from collections.abc import Iterable
from typing import NamedTuple

from levelmill.content.households import is_for
from levelmill.content.loot import LootRow
from levelmill.content.loot_reader import Loot, read_loot
from levelmill.content.loot_sheets import LootFiles
from levelmill.content.objects import read_objects
from levelmill.content.rooms import known_room_kinds
from levelmill.content.table.columns import ANY
from levelmill.model.generator import RowId
from levelmill.model.rng import Rng

ROUNDING = 1e-9


class LootPool(NamedTuple):
    """Rows for the same objects and rooms. Each comes up as often as its chance says."""

    rows: list[LootRow]
    is_one_of: bool  # the chances add up to no more than 100%, as weights do

    def draw(self, rng: Rng) -> list[LootRow]:
        if not self.is_one_of:
            return [row for row in self.rows if row.chance == 1 or rng.chance(row.chance)]
        remaining = rng.fraction()
        for row in self.rows:
            remaining -= row.chance
            if remaining < 0:
                return [row]
        return []


class LootPools:
    def __init__(self, loot: Loot, household: str) -> None:
        self.items, self.warnings, self.source = loot.items, loot.warnings, loot.source
        self.named = loot.pools
        self.objects = {name for row in loot.rows for name in row.object}
        self.rows = loot.rows
        self.usual_capacity = {name: kind.capacity for name, kind in read_objects().items()}
        self._rows: dict[tuple[frozenset[str], frozenset[str]], list[LootRow]] = {}
        for row in (each for each in loot.rows if is_for(each.households, household)):
            rooms = frozenset(() if ANY in row.room else row.room)
            objects = frozenset(() if ANY in row.object else row.object)
            self._rows.setdefault((objects, rooms), []).append(row)
        self._pools: dict[tuple[str, str], list[LootPool]] = {}
        self._fills_any = any(not objects for objects, _ in self._rows)

    def fills(self, kind: str) -> bool:
        return self._fills_any or kind in self.objects

    def of(self, kind: str, room: str) -> list[LootPool]:
        """For a kind of container, or for a named pool."""
        if (kind, room) not in self._pools:
            self._pools[kind, room] = [
                LootPool(rows, math.fsum(row.chance for row in rows) <= 1 + ROUNDING)
                for (kinds, rooms), rows in self._rows.items()
                if (kind in kinds or not (kinds or kind in self.named))
                and (not rooms or room in rooms)
            ]
        return self._pools[kind, room]


def pools_of(
    files: LootFiles,
    room_kinds: Iterable[str],
    objects: Iterable[str],
    household: str,
    ids: Iterable[RowId],
) -> LootPools:
    contents = tuple(file and file.read_bytes() for file in files)
    if not any(files):
        return _cached(files, contents, frozenset(), frozenset(), household, frozenset())
    rooms = frozenset(known_room_kinds(room_kinds))
    kinds = frozenset([*read_objects(), *objects])
    return _cached(files, contents, rooms, kinds, household, frozenset(ids))


@functools.lru_cache(maxsize=16)  # by content, so an edit always shows
def _cached(
    files: LootFiles,
    contents: object,
    room_kinds: frozenset[str],
    objects: frozenset[str],
    household: str,
    ids: frozenset[RowId],
) -> LootPools:
    return LootPools(read_loot(files, room_kinds, objects, ids), household)
