"""Errors and warnings for a table that may mean something other than how it would be read."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from levelmill.content.table.cells import is_blank
from levelmill.content.table.columns import ANY, Field, header_key, name_of
from levelmill.content.table.headers import SHEET_ROWS, Table
from levelmill.model.errors import nearest_name, shorten

_NOTES = re.compile(
    r".*(note|comment|remark|description)s?|desc|todo|status|author|id|no|nr|row|"
    r"notiz(en)?|kommentar|bemerkung|commentaire|notas?|uwagi|메모|비고"
)


class Diagnostic(NamedTuple):
    message: str
    is_error: bool


def ignored_columns(
    table: Table, fields: Sequence[Field], shared: Collection[str]
) -> Iterator[Diagnostic]:
    """An unknown column may be an absent one by another name. `shared` headers have other uses."""
    absent = [f for f in fields if f.name not in table.indices and not f.column.shorthand]
    unknown = [
        title
        for index, title in enumerate(table.header.cells)
        if index not in table.indices.values()
        and (key := header_key(title))
        and not _NOTES.fullmatch(key)
        and key not in map(header_key, shared)
        and table.column(index)
    ]
    if not absent or not unknown or any(field.required for field in absent):
        return
    titles = ", ".join(f"'{shorten(title, 40)}'" for title in unknown)
    choices = [field.name for field in absent]
    hints = "".join(
        f" Is '{shorten(title, 40)}' meant to be '{nearest}'?"
        for title in unknown
        if (nearest := nearest_name(title, choices))
    )
    yield Diagnostic(
        f"{table.where(table.header.number)}: Ignored the column{'s' * (len(unknown) > 1)} "
        f"{titles}.{hints} To use one, rename it as one of: {', '.join(choices)}. To mark it as "
        "your own, end its header with 'note'.",
        is_error=False,
    )


def blanks_under_names(table: Table, field: Field) -> Iterator[Diagnostic]:
    """An empty cell means "any" to the reader, and "as above" to many a designer."""
    above, first, rows = "", "", []
    for line in table.lines:
        if text := table.text(line, field.name):
            above = "" if is_blank(text) or name_of(text) == ANY else text
        elif above:
            first = first or above
            rows.append(line.number)
    if rows:
        # A table that begins with an empty cell can't mean "as above" by it.
        is_error = field.column.vital and bool(table.text(table.lines[0], field.name))
        later = ", ".join(str(row % SHEET_ROWS) for row in rows[1:])
        others = f" Likewise in row {shorten(later)}." if later else ""
        reading = "may mean" if is_error else f"is read as '{ANY}', but may mean"
        yield Diagnostic(
            f"{table.where(rows[0])}, column '{table.title(field.name)}': The empty cell "
            f"{reading} '{first}', as above. Write the name in each row, or '{ANY}'.{others}",
            is_error,
        )
