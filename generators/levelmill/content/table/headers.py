"""Finds a table in one sheet: its header, the column of each field, and its rows."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from levelmill.content.table.cells import is_blank, is_comment
from levelmill.content.table.columns import Field, header_key
from levelmill.content.table.sheets import Line, Sheet
from levelmill.content.table.units import is_unit
from levelmill.model.errors import nearest_name

SHEET_ROWS = 2**24  # a joined table numbers the rows of each sheet from a multiple of this

_MAX_TITLE_LINES = 50
_TRAILING_COMMENT = re.compile(r"(^|\s+)#\s.*", re.DOTALL)
_SUM_ROWS = ("total", "totals", "sum")
_NAME_WORDS = ("id", "ids", "key", "name", "names")
_TYPE_WORDS = re.compile(
    r"[(\[]?(units?|str(ing)?|text|u?int(eger)?\d*|long|float|double|number|bool(ean)?)(\[])?[)\]]?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Table:
    sheets: tuple[str, ...]  # what messages call them
    header: Line
    indices: dict[str, int]  # each field's column
    lines: list[Line]
    warnings: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.sheets[0]

    def text(self, line: Line, field: str) -> str:
        return cell_text(line, self.indices.get(field, len(line.cells)))

    def title(self, field: str) -> str:
        return self.header.cells[self.indices[field]] if field in self.indices else field

    def column(self, index: int) -> list[str]:
        """Its filled cells."""
        return [text for line in self.lines if not is_blank(text := cell_text(line, index))]

    def where(self, number: int) -> str:
        """Such as "loot.csv, row 4"."""
        sheet, row = divmod(number, SHEET_ROWS)
        return f"{self.sheets[sheet]}, row {row}"

    def row_name(self, number: int) -> str:
        """For a message that has named the file already."""
        return self.where(number) if len(self.sheets) > 1 else f"row {number}"


def cell_text(line: Line, index: int) -> str:
    return _TRAILING_COMMENT.sub("", line.cells[index]) if index < len(line.cells) else ""


class HeaderMatcher:
    """`subjects` may lead a header, as in `ItemWeight`. Columns headed `leaving` are not read."""

    def __init__(
        self, fields: Sequence[Field], subjects: Collection[str], leaving: Collection[str]
    ) -> None:
        self.fields, self._subjects, self._leaving = fields, subjects, leaving
        self._by_key = {header_key(header): field for field in fields for header in field.headers}
        self._by_key |= {header_key(field.name): field for field in fields}
        self._longest = max(map(len, self._by_key))

    def table_in(self, sheet: Sheet) -> Table | None:
        """The header is the first line that names the most fields."""
        header = max(sheet.lines[:_MAX_TITLE_LINES], key=self.score, default=None)
        if header is None or not (indices := self._indices(header)):
            return None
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
        while lines and self._is_row_of_units(lines[0], indices):
            header = _with_percent_signs(header, lines.pop(0))
        return Table((sheet.name,), header, indices, lines)

    def score(self, line: Line) -> tuple[int, int, bool]:
        return len(self._exact_indices(line)), len(self._indices(line)), not _is_note(line)

    def _exact_indices(self, line: Line) -> dict[str, int]:
        """A field's own name wins over an alias, which may then head a column of notes."""
        indices: dict[str, int] = {}
        for index, title in self._titles(line):
            field = self._by_key.get(key := header_key(title))
            if field and (field.name not in indices or key == header_key(field.name)):
                indices[field.name] = index
        return indices

    def _indices(self, line: Line) -> dict[str, int]:
        indices = self._exact_indices(line)
        for index, title in self._titles(line):
            if index not in indices.values() and (field := self._field_within(title)):
                indices.setdefault(field.name, index)
        by_key = {header_key(title): index for index, title in self._titles(line)}
        for field in self.fields:
            for key in map(header_key, field.column.fallbacks):
                if key in by_key:
                    indices.setdefault(field.name, by_key[key])
        return indices

    def _titles(self, line: Line) -> Iterator[tuple[int, str]]:
        return (each for each in enumerate(line.cells) if each[1] and each[1] not in self._leaving)

    def _field_within(self, title: str) -> Field | None:
        """The field that `WeightKg`, `ItemId`, `ItemWeight` or `Weights` stands for."""
        whole = header_key(title)
        for key in (whole, *map(whole.removeprefix, self._subjects)):
            for length in range(min(len(key), self._longest), 0, -1):
                field = self._by_key.get(key[:length])
                if field and _may_end(field, key[length:]):
                    return field
        return None

    def _is_row_of_units(self, line: Line, indices: dict[str, int]) -> bool:
        """Or of types, as sheets for game engines have. It has no number, and names nothing."""
        texts = {name: cell_text(line, index) for name, index in indices.items()}
        filled = [(f, texts[f.name]) for f in self.fields if not is_blank(texts.get(f.name, ""))]
        numbers = [text for field, text in filled if field.is_number]
        names = (text for field, text in filled if not field.is_number)
        return (
            bool(numbers or not filled)
            and not any(re.match(r"\W*\d", text) for text in numbers)
            and all(_TYPE_WORDS.fullmatch(text) for text in names)
        )


def header_faults(table: Table, fields: Sequence[Field]) -> list[str]:
    """Missing and doubled columns. Any other column is the designer's own."""
    faults = []
    titles = table.header.cells
    extra = [t for index, t in enumerate(titles) if t and index not in table.indices.values()]
    for field in fields:
        if field.name in table.indices:
            title = table.title(field.name)
            if sum(header_key(other) == header_key(title) for other in titles) > 1:
                faults.append(f"There are two columns '{title}'. Remove or rename one.")
        elif field.required:
            nearest = nearest_name(field.name, extra)
            hint = f" Is '{nearest}' meant to be it?" if nearest else ""
            faults.append(f"The column '{field.name}' is missing.{hint}")
    return [f"{table.where(table.header.number)}: {fault}" for fault in faults]


def _may_end(field: Field, ending: str) -> bool:
    if ending in ("", "s"):
        return True
    if field.column.chance:
        return ending.removeprefix("in") in ("pct", "percent")
    if field.is_number:
        return is_unit(ending.removeprefix("in"))
    return field.type is str and ending in _NAME_WORDS


def _with_percent_signs(header: Line, units: Line) -> Line:
    """The one unit that changes how a number is read."""
    marked = {index for index, unit in enumerate(units.cells) if re.search("(?i)%|pct|perc", unit)}
    titles = [f"{t} (%)" if index in marked else t for index, t in enumerate(header.cells)]
    return header._replace(cells=titles)


def _is_note(line: Line) -> bool:
    return is_comment(next(cell for cell in line.cells if cell))
