"""Finds the table of items and the loot table, which may share a file or a sheet."""

import re
from typing import NamedTuple

from levelmill.content.loot import NOTHING, ItemKind, LootRow
from levelmill.content.table.cells import entries_of
from levelmill.content.table.columns import Row, header_key, name_of
from levelmill.content.table.headers import Table
from levelmill.content.table.reader import read_table, sample, unread_table
from levelmill.model.errors import ContentError
from levelmill.model.files import ContentFile

_MASS_UNITS = re.compile(r"(?i)\b(kgs?|g|lbs?|oz)\b")
_ITEM_DETAILS = {"category", "volume", "value", "leastvalue", "price", "mass"}


class LootFiles(NamedTuple):
    items: ContentFile | None
    loot: ContentFile | None


class LootSheets(NamedTuple):
    """None is the built-in table."""

    items: ContentFile | None
    loot: ContentFile | None
    is_one: bool = False  # one sheet holds both
    left_by_items: tuple[str, ...] = ()  # titles of columns that only the other table reads
    left_by_loot: tuple[str, ...] = ()


def find_sheets(files: LootFiles) -> LootSheets:
    """A sheet that has the columns of both tables is both, whichever parameter names it."""
    file = files.loot or files.items
    loot = file and _table_in(LootRow, file)
    items = file and _table_in(ItemKind, files.items or file)
    if not (file and loot and items):
        return LootSheets(*files)
    is_one = items.name == loot.name or (items.header, items.lines) == (loot.header, loot.lines)
    is_described = not items.indices.keys() <= {"name", "id", "weight"} or _has_details(loot)
    lists_items = is_one and (files.items is not None or is_described)
    weight = loot.title("weight")
    is_plain = "weight" in loot.indices and header_key(weight) == "weight"
    has_mass = "mass" in map(header_key, loot.header.cells)
    is_mass = is_plain and not has_mass and _is_mass(loot, lists_items, files)
    left_by_loot: tuple[str, ...] = (weight,) if is_mass else ()
    is_odds = is_one and is_plain and not is_mass and (has_mass or not files.items)
    if not files.loot:
        columns = unread_table(LootRow, file, left_by_loot).indices
        if not is_one or columns.keys().isdisjoint(("chance", "weight", "object")):
            return LootSheets(file, None)
    is_new = names_in(loot, "item") - {NOTHING, *built_in_items(), *names_in(loot, "object")}
    is_anywhere = "object" not in loot.indices
    has_items = (
        (is_described or is_anywhere or not is_one) if is_new else (is_anywhere and is_described)
    )
    own = files.items or (file if has_items else None)
    left_by_items: tuple[str, ...] = (weight,) if is_odds else ()
    if is_one:
        left_by_items += _titles_only_in(loot, items)
        left_by_loot += _titles_only_in(items, loot)
    return LootSheets(own, file, is_one and bool(own), left_by_items, left_by_loot)


def names_in(table: Table, field: str) -> set[str]:
    return {name_of(name) for line in table.lines for name in entries_of(table.text(line, field))}


def built_in_items() -> dict[str, ItemKind]:
    return {row.name: row for row in read_table(ItemKind, sample("items.csv"))}


def _is_mass(loot: Table, lists_items: bool, files: LootFiles) -> bool:
    """Whether `weight` is the item's own, and not how often its row comes up."""
    if not files.loot or _MASS_UNITS.search(loot.title("weight")):
        return True
    return "chance" in loot.indices and (lists_items or _has_details(loot))


def _titles_only_in(table: Table, other: Table) -> tuple[str, ...]:
    theirs = set(map(other.title, other.indices))
    return tuple(title for title in map(table.title, table.indices) if title not in theirs)


def _has_details(table: Table) -> bool:
    return not _ITEM_DETAILS.isdisjoint(map(header_key, table.header.cells))


def _table_in(row_type: type[Row], file: ContentFile) -> Table | None:
    try:
        return unread_table(row_type, file)
    except ContentError:
        return None  # reading it says why, if it is needed
