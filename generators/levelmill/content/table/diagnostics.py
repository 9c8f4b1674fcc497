"""What a table may mean other than it would be read. Each doubt is a fault or a warning."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from levelmill.content.table.cells import is_blank
from levelmill.content.table.columns import ANY, Field, header_key, name_of
from levelmill.content.table.headers import Grid
from levelmill.model.errors import shorten

_NOTES = re.compile(
    r".*(note|comment|remark|description)s?|desc|todo|status|author|id|no|nr|row|"
    r"notiz(en)?|kommentar|bemerkung|commentaire|notas?|uwagi|메모|비고"
)


class Doubt(NamedTuple):
    message: str
    stops: bool


def ignored_columns(
    grid: Grid,
    fields: Sequence[Field],
    names: Mapping[str, Collection[str]],
    shared: Collection[str],
) -> Iterator[Doubt]:
    """An unknown column may be an absent one by another name. `shared` headers have other uses."""
    absent = [f for f in fields if f.name not in grid.places and not f.column.shorthand]
    unknown = {
        title: cells
        for place, title in enumerate(grid.header.cells)
        if place not in grid.places.values()
        and (key := header_key(title))
        and not _NOTES.fullmatch(key)
        and key not in map(header_key, shared)
        and (
            cells := [cell for line in grid.lines for cell in line.cells[place : place + 1] if cell]
        )
    }
    if not absent or not unknown or any(field.required for field in absent):
        return
    where = f"{grid.name}, row {grid.header.number}"
    titles = ", ".join(f"'{shorten(title, 40)}'" for title in unknown)
    for field in absent:
        known = names.get(field.column.refers or "", ())
        holds_names = any(name_of(cell) in known for cells in unknown.values() for cell in cells)
        if field.column.vital or (field.column.scope and holds_names):
            yield Doubt(
                f"{where}: There is no column '{field.name}', and {titles} would be ignored. "
                f"Rename the right one '{field.name}', or add that column, filled with '{ANY}'.",
                stops=True,
            )
            return
    choices = ", ".join(field.name for field in absent)
    yield Doubt(
        f"{where}: Ignored the column{'s' * (len(unknown) > 1)} {titles}. To use one, rename it as "
        f"one of: {choices}. To mark it as your own, end its header with 'note'.",
        stops=False,
    )


def blanks_under_names(grid: Grid, field: Field) -> Iterator[Doubt]:
    """An empty cell means "any" to the reader, and "as above" to many a designer."""
    above, first, rows = "", "", []
    for line in grid.lines:
        if text := grid.text(line, field.name):
            above = "" if is_blank(text) or name_of(text) == ANY else text
        elif above:
            first = first or above
            rows.append(str(line.number))
    if rows:
        # A table that begins with an empty cell can't mean "as above" by it.
        stops = field.column.vital and bool(grid.text(grid.lines[0], field.name))
        others = f" Likewise in row {shorten(', '.join(rows[1:]))}." if rows[1:] else ""
        reading = "may mean" if stops else f"is read as '{ANY}', but may mean"
        yield Doubt(
            f"{grid.name}, row {rows[0]}, column '{grid.title(field.name)}': The empty cell "
            f"{reading} '{first}', as above. Write the name in each row, or '{ANY}'.{others}",
            stops,
        )
