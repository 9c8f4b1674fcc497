"""Finds a table in a file: its sheet or delimiter, its header, and the column of each field."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from levelmill.content.table.cells import is_comment
from levelmill.content.table.columns import Field, header_key
from levelmill.content.table.sheets import Line, Sheet
from levelmill.model.errors import ContentError, nearest_name

_MAX_TITLE_LINES = 50
_TRAILING_COMMENT = re.compile(r"(^|\s+)#\s.*", re.DOTALL)
_SUM_ROWS = ("total", "totals", "sum")
_MISSPELLING = 0.85  # how alike a header and a field must be, from 0 to 1


@dataclass(frozen=True)
class Table:
    name: str
    header: Line
    indices: dict[str, int]  # each field's column
    lines: list[Line]

    def text(self, line: Line, field: str) -> str:
        index = self.indices.get(field, len(line.cells))
        return _TRAILING_COMMENT.sub("", line.cells[index]) if index < len(line.cells) else ""

    def title(self, field: str) -> str:
        return self.header.cells[self.indices[field]] if field in self.indices else field


def find_table(sheets: Sequence[Sheet], fields: Sequence[Field], name: str) -> Table:
    """The header is the first line that names the most fields."""
    by_key = _fields_by_key(fields)
    candidates = [
        (sheet, line, _column_indices(line, by_key))
        for sheet in sheets
        for line in sheet.lines[:_MAX_TITLE_LINES]
    ]
    best = max(candidates, key=lambda each: (len(each[2]), not _is_note(each[1])), default=None)
    if best is None or not best[2]:
        names = ", ".join(field.name for field in fields)
        raise ContentError(f"{name} has no header row. One row must name the columns: {names}.")
    sheet, header, indices = best
    if sheet.fault:
        raise ContentError(sheet.fault)
    lines = [
        line
        for line in sheet.lines
        if line.number > header.number
        and not _is_note(line)
        and line.cells != header.cells
        and any(line.cells[index] for index in indices.values() if index < len(line.cells))
    ]
    if len(lines) > 1 and header_key(lines[-1].cells[0]) in _SUM_ROWS:
        lines.pop()
    return Table(sheet.name, header, indices, lines)


def header_faults(table: Table, fields: Sequence[Field]) -> list[str]:
    """Missing, doubled and misspelt columns. Any other column is the designer's own."""
    faults = []
    titles = [title for title in table.header.cells if title]
    known = {header_key(header) for field in fields for header in field.headers}
    extra = [title for title in titles if header_key(title) not in known]
    for field in fields:
        key = header_key(field.name)
        if field.name in table.indices:
            title = table.title(field.name)
            if sum(header_key(other) == header_key(title) for other in titles) > 1:
                faults.append(f"There are two columns '{title}'. Remove or rename one.")
        elif field.required:
            nearest = nearest_name(field.name, extra)
            hint = f" Is '{nearest}' meant to be it?" if nearest else ""
            faults.append(f"The column '{field.name}' is missing.{hint}")
        elif not field.column.shorthand:
            faults += [
                f"Unknown column '{title}'. Did you mean '{field.name}'? If not, rename it."
                for title in extra
                if difflib.SequenceMatcher(None, header_key(title), key).ratio() >= _MISSPELLING
                or sorted(header_key(title)) == sorted(key)
            ]
    return [f"{table.name}, row {table.header.number}: {fault}" for fault in faults]


def _fields_by_key(fields: Sequence[Field]) -> dict[str, str]:
    by_key = {header_key(header): field.name for field in fields for header in field.headers}
    return by_key | {header_key(field.name): field.name for field in fields}


def _is_note(line: Line) -> bool:
    return is_comment(next(cell for cell in line.cells if cell))


def _column_indices(line: Line, by_key: dict[str, str]) -> dict[str, int]:
    """A field's own name wins over an alias, which may then head a column of notes."""
    indices: dict[str, int] = {}
    keys = [header_key(cell) for cell in line.cells]
    for index, key in enumerate(keys):
        field = by_key.get(key)
        if field and (field not in indices or key == header_key(field)):
            indices[field] = index
    return indices
