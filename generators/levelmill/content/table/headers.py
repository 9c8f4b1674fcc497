"""Finds a table in a file: its sheet or delimiter, its header, and the place of each field."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from levelmill.content.table.cells import is_comment
from levelmill.content.table.columns import Field, header_key
from levelmill.content.table.sheets import Line, Sheet
from levelmill.model.errors import ContentError, nearest_name

_MOST_TITLE_LINES = 50
_REMARK = re.compile(r"(^|\s+)#\s.*", re.DOTALL)
_SUM_ROWS = ("total", "totals", "sum")
_MISSPELLING = 0.85  # how alike a header and a field must be, from 0 to 1


@dataclass(frozen=True)
class Grid:
    name: str
    header: Line
    places: dict[str, int]  # by field
    lines: list[Line]

    def text(self, line: Line, field: str) -> str:
        place = self.places.get(field, len(line.cells))
        return _REMARK.sub("", line.cells[place]) if place < len(line.cells) else ""

    def title(self, field: str) -> str:
        return self.header.cells[self.places[field]] if field in self.places else field


def find_grid(readings: Sequence[Sheet], fields: Sequence[Field], name: str) -> Grid:
    """The header is the first line that names the most fields."""
    by_key = _fields_by_key(fields)
    candidates = [
        (sheet, line, _places(line, by_key))
        for sheet in readings
        for line in sheet.lines[:_MOST_TITLE_LINES]
    ]
    best = max(candidates, key=lambda each: (len(each[2]), not _is_note(each[1])), default=None)
    if best is None or not best[2]:
        names = ", ".join(field.name for field in fields)
        raise ContentError(f"{name} has no header row. One row must name the columns: {names}.")
    sheet, header, places = best
    if sheet.fault:
        raise ContentError(sheet.fault)
    lines = [
        line
        for line in sheet.lines
        if line.number > header.number
        and not _is_note(line)
        and line.cells != header.cells
        and any(line.cells[place] for place in places.values() if place < len(line.cells))
    ]
    if len(lines) > 1 and header_key(lines[-1].cells[0]) in _SUM_ROWS:
        lines.pop()
    return Grid(sheet.name, header, places, lines)


def header_faults(grid: Grid, fields: Sequence[Field]) -> list[str]:
    """Missing, doubled and misspelt columns. Any other column is the designer's own."""
    faults = []
    titles = [title for title in grid.header.cells if title]
    known = {header_key(header) for field in fields for header in field.headers}
    extra = [title for title in titles if header_key(title) not in known]
    for field in fields:
        key = header_key(field.name)
        if field.name in grid.places:
            title = grid.title(field.name)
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
    return [f"{grid.name}, row {grid.header.number}: {fault}" for fault in faults]


def places_in(header: Line, fields: Sequence[Field]) -> dict[str, int]:
    return _places(header, _fields_by_key(fields))


def _fields_by_key(fields: Sequence[Field]) -> dict[str, str]:
    by_key = {header_key(header): field.name for field in fields for header in field.headers}
    return by_key | {header_key(field.name): field.name for field in fields}


def _is_note(line: Line) -> bool:
    return is_comment(next(cell for cell in line.cells if cell))


def _places(line: Line, by_key: dict[str, str]) -> dict[str, int]:
    """A field's own name wins over an alias, which may then head a column of notes."""
    places: dict[str, int] = {}
    keys = [header_key(cell) for cell in line.cells]
    for place, key in enumerate(keys):
        field = by_key.get(key)
        if field and (field not in places or key == header_key(field)):
            places[field] = place
    return places
