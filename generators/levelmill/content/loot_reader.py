"""Reads the table of items and the loot table, and checks them against each other."""

import graphlib
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from levelmill.content.loot import NOTHING, ItemKind, LootRow
from levelmill.content.loot_sheets import (
    LootFiles,
    LootSheets,
    built_in_items,
    find_sheets,
    names_in,
)
from levelmill.content.objects import NEW_OBJECTS, read_objects
from levelmill.content.rooms import NEW_ROOMS, known_room_kinds
from levelmill.content.table.columns import name_of
from levelmill.content.table.reader import advising, read_columns, sample, unread_table
from levelmill.model.errors import ContentError, shorten
from levelmill.model.files import ContentFile
from levelmill.model.generator import RowId

_NEW_ITEMS = "To add an item, set 'items_table' to a table that has it."
_MAX_POOL_DRAWS = 10_000  # from one row, through all the pools under it
_MAX_POOL_DEPTH = 32


class Loot(NamedTuple):
    items: dict[str, ItemKind]  # by what the rows call them
    rows: list[LootRow]  # each with its weight's share in its chance
    pools: frozenset[str]  # the names in `item` that stand for the rows of that `object`
    source: str  # the file of the rows, or "" for the built-in one
    warnings: list[str]


def read_loot(
    files: LootFiles, room_kinds: Collection[str], objects: Collection[str], ids: Collection[RowId]
) -> Loot:
    """`room_kinds` and `objects` are those that the level may have besides the built-in ones."""
    warnings: list[str] = []
    sheets, known = find_sheets(files), {*read_objects(), *objects}
    loot = sheets.loot or sample("loot.csv")
    cells = unread_table(LootRow, loot, sheets.left_by_loot)
    pools = names_in(cells, "object") & names_in(cells, "item")
    items, twins = _read_items(sheets, pools - known if sheets.is_one else (), warnings)
    if used := sorted(twins & names_in(cells, "item")):
        raise ContentError(f"{cells.name}: Several items are named '{used[0]}'. Write the id.")
    pools -= items.keys()
    names = {
        "room": known_room_kinds(room_kinds),
        "object": known | pools,
        "item": {*(items if sheets.loot else built_in_items()), *pools},
    }
    with advising(item="\n".join([_NEW_ITEMS, *warnings]), object=NEW_OBJECTS, room=NEW_ROOMS):
        table = read_columns(LootRow, loot, names, sheets.left_by_loot, ids)
    rows = [
        replace(row, item=kept, chance=row.chance * row.weight)
        for row in table
        if (kept := tuple(n for n in row.item if n in items or n in pools or n == NOTHING))
    ]
    warnings += table.warnings
    _check_pools(rows, pools)
    if sheets.items and not sheets.loot:
        warnings += _unused(sheets.items, items, rows)
    return Loot(items, rows, frozenset(pools), loot.name if sheets.loot else "", warnings)


def _read_items(
    sheets: LootSheets, pools: Collection[str], warnings: list[str]
) -> tuple[dict[str, ItemKind], set[str]]:
    """Each by its name and by its id, and the names that several items have.

    A name may recur if its rows agree, so that one file can be both items and loot table. An item
    keeps its id only where that is what it is called by, since levels hold what an item has.
    """
    if not sheets.items:
        return built_in_items(), set()
    table = read_columns(ItemKind, sheets.items, {}, sheets.left_by_items)
    warnings += table.warnings
    items: dict[str, ItemKind] = {}
    by_id: dict[str, ItemKind] = {}
    twins, faults = set(), []
    for row in table:
        if row.name == NOTHING or row.name in pools:
            continue
        first = items.setdefault(row.name, replace(row, id=""))
        if row.id:
            twins |= {row.name} if first != row else set()
            first = by_id.setdefault(name_of(row.id), row)
        if first != row:
            faults.append(
                f"{row.origin}: '{row.id or row.name}' differs from {first.origin}. "
                "Rename one, or make them agree."
            )
    if faults:
        raise ContentError("\n".join(faults))
    return by_id | {name: row for name, row in items.items() if name not in twins}, twins - {*by_id}


def _check_pools(rows: list[LootRow], pools: Collection[str]) -> None:
    rows_of = {pool: [row for row in rows if pool in row.object] for pool in sorted(pools)}
    inner = {
        pool: [name for row in own for name in row.item if name in pools]
        for pool, own in rows_of.items()
    }
    try:
        order = list(graphlib.TopologicalSorter(inner).static_order())
    except graphlib.CycleError as error:
        cycle = error.args[1][::-1]
        raise ContentError(
            f"{rows_of[cycle[0]][0].origin}: The pool '{cycle[0]}' leads back to itself: "
            f"{shorten(' > '.join(cycle))}. Remove one of those rows."
        ) from None
    draws: dict[str, int] = {}
    depths: dict[str, int] = {}
    for pool in order:
        counts = [_draws(row, draws) for row in rows_of[pool]]
        is_one_of = round(sum(row.chance for row in rows_of[pool]), 9) <= 1
        draws[pool] = max(counts, default=0) if is_one_of else sum(counts)
        depths[pool] = 1 + max((depths[name] for name in inner[pool]), default=0)
    for row in rows:
        depth = max(depths.get(name, 0) for name in row.item)
        if depth > _MAX_POOL_DEPTH or _draws(row, draws) > _MAX_POOL_DRAWS:
            raise ContentError(
                f"{row.origin}: Pools may nest {_MAX_POOL_DEPTH} deep, and give "
                f"{_MAX_POOL_DRAWS:,} items for one row. Lower their counts, or nest fewer."
            )


def _draws(row: LootRow, draws: Mapping[str, int]) -> int:
    return (row.most_count or row.least_count) * max(draws.get(name, 1) for name in row.item)


def _unused(file: ContentFile, items: Mapping[str, ItemKind], rows: list[LootRow]) -> list[str]:
    used = {items[name].name for row in rows for name in row.item if name in items}
    unused = dict.fromkeys(item.name for item in items.values() if item.name not in used)
    advice = (
        f"{file.name}: the built-in loot table puts none of these anywhere: "
        f"{shorten(', '.join(unused))}. Also set 'loot_table' to a table of which item lies in "
        "which object, or add a column 'chance'."
    )
    if not used:
        raise ContentError(advice)
    return [advice] if unused else []
