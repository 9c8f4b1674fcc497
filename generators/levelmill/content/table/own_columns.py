"""Tells a designer's own columns from a table's by their cells, where the headers mislead."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from levelmill.content.table.cells import NO, NO_VALUE, YES, entries_of
from levelmill.content.table.columns import Field, header_key, name_of
from levelmill.content.table.headers import Table
from levelmill.model.errors import nearest_name

_Names = Mapping[str, Collection[str]]


def by_their_cells(table: Table, fields: Sequence[Field], names: _Names) -> Table:
    """Drops a `Size` of "small" and "large", and takes a `Zimmer` of rooms for `room`."""
    indices, warnings = dict(table.indices), list(table.warnings)
    for field in fields:
        is_alias = header_key(table.title(field.name)) != header_key(field.name)
        if is_alias and not field.required and _is_foreign(table, field, names):
            del indices[field.name]
    for field in fields:
        if field.column.scope and field.name not in indices:
            unread = (i for i in range(len(table.header.cells)) if i not in indices.values())
            found = [i for i in unread if _holds_only(table.column(i), field, names)]
            if len(found) == 1:
                indices[field.name] = found[0]
                warnings.append(
                    f"{table.where(table.header.number)}: Read the column "
                    f"'{table.header.cells[found[0]]}' as '{field.name}', since it holds only such "
                    f"names. Rename it '{field.name}', or add that column if this one is your own."
                )
    return replace(table, indices=indices, warnings=tuple(warnings))


def _is_foreign(table: Table, field: Field, names: _Names) -> bool:
    texts = table.column(table.indices[field.name])
    return bool(texts) and not any(_may_be(text, field, names) for text in dict.fromkeys(texts))


def _may_be(text: str, field: Field, names: _Names) -> bool:
    """Generously, so that a slip is still a fault."""
    if text.startswith("#") or (field.optional and text.casefold() in NO_VALUE):
        return True
    if field.type is bool:
        return text.casefold() in YES + NO
    if field.type is not str:
        return bool(re.search(r"\d", text))
    known = field.choices or names.get(field.column.refers or "")
    options = [*(known or ()), *field.column.also]
    return not known or any(nearest_name(name_of(each), options) for each in entries_of(text))


def _holds_only(texts: list[str], field: Field, names: _Names) -> bool:
    entries = {name_of(each) for text in texts for each in entries_of(text)}
    entries -= set(field.column.also)
    return bool(entries) and entries <= set(names.get(field.column.refers or "", ()))
