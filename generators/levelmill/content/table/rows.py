"""Turns the lines of a table that has been found into typed rows, and notes their faults."""

from collections.abc import Collection, Iterator
from typing import Any

from levelmill.content.table.cells import (
    CellError,
    decimal_mark_of,
    entries_of,
    is_blank,
    refuse_date,
    value_of,
)
from levelmill.content.table.chances import ChanceColumn
from levelmill.content.table.columns import (
    ANY,
    Chance,
    Field,
    Row,
    fields_of,
    header_words,
    name_of,
)
from levelmill.content.table.diagnostics import Diagnostic, blanks_under_names, ignored_columns
from levelmill.content.table.headers import Table, cell_text
from levelmill.content.table.sheets import Line
from levelmill.content.table.units import ColumnUnit, ends_of, split_unit
from levelmill.model.errors import unknown_name

_MAX_FAULTS_NAMED = 200


class RowParser:
    def __init__(self, row_type: type[Row], table: Table, names: dict[str, dict[str, str]]) -> None:
        """`names` maps each way to refer to something to its name."""
        self.faults: list[str] = []
        self.unknown_kinds: set[str] = set()  # the `refers` of columns that held unknown names
        self._row_type, self._table, self._names = row_type, table, names
        fields = fields_of(row_type)
        self._fields = [field for field in fields if field.name in table.indices]
        self._declared = {field.name: field for field in fields}
        self._missing = [f for f in fields if f.required and f.name not in table.indices]
        self._first_row: dict[tuple[str, Any], int] = {}
        numbers = [f.name for f in self._fields if f.is_number]
        self._units = {field: ColumnUnit(self._texts(field).values()) for field in numbers}
        texts = (text for field in numbers for text in self._texts(field).values())
        ends = (end for text in texts for end in ends_of(text))
        self._mark = decimal_mark_of([split_unit(end.rstrip("% "))[0] for end in ends])
        self._chances = {
            field.name: self._chance_column(field.name, field.column.chance)
            for field in self._fields
            if field.column.chance
        }

    def rows(self) -> Iterator[Row]:
        for line in self._table.lines:
            if len(self.faults) >= _MAX_FAULTS_NAMED:
                self.faults.append(f"{self._table.where(line.number)}: stopped checking here.")
                return
            if line.cells[0] == "=======":
                where = self._table.where(line.number)
                self.faults.append(f"{where}: This is a conflict marker of an unfinished merge.")
                continue
            self._check_length(line)
            values: dict[str, Any] = {}
            is_complete = not self._missing
            for field in self._fields:
                try:
                    read = self._values(field, line)
                    is_empty = is_blank(self._table.text(line, field.name))
                    values = read | values if is_empty else values | read
                except CellError as error:
                    self._fault(line, field.name, str(error))
                    is_complete = False
            if is_complete:
                row = self._row_type(origin=self._table.where(line.number), **values)
                for name, cause in row.faults():
                    self._fault(line, name, cause)
                yield row

    def ids(self, field: str) -> dict[str, str]:
        """That field's name for each id, if a column of ids stands beside it."""
        titles = enumerate(map(header_words, self._table.header.cells))
        is_id = [["id"], *([subject, "id"] for subject in self._row_type.subjects)]
        index = next((index for index, words in titles if words in is_id), None)
        return {
            name_of(text): name_of(self._table.text(line, field))
            for line in self._table.lines
            if index is not None and not is_blank(text := cell_text(line, index))
        }

    def diagnostics(self, shared: Collection[str]) -> Iterator[Diagnostic]:
        yield from ignored_columns(self._table, list(self._declared.values()), shared)
        for field in self._fields:
            if field.column.scope:
                yield from blanks_under_names(self._table, field)
            if field.name in self._chances and (found := self._chances[field.name].ambiguity()):
                row, cause, is_error = found
                yield Diagnostic(self._located(row, field.name, cause), is_error)

    def _values(self, field: Field, line: Line) -> dict[str, Any]:
        """The field's value. A range such as 10-20 also fills the field for its upper end."""
        text = self._table.text(line, field.name)
        if field.is_number:
            refuse_date(text)
        if field.name not in self._units or field.name in self._chances or is_blank(text):
            return {field.name: self._value(field, line, text)}
        low, *high = self._units[field.name].numbers_in(text)
        upper = self._declared.get("most_" + field.name.removeprefix("least_"))
        if not high:
            return {field.name: self._value(field, line, low)}
        if upper is None or not is_blank(self._table.text(line, upper.name)):
            raise CellError(f"'{text}' is a range, where one number is needed.")
        return {
            field.name: self._value(field, line, low),
            upper.name: self._value(upper, line, high[0]),
        }

    def _value(self, field: Field, line: Line, text: str) -> Any:
        if field.name in self._chances and not is_blank(text):
            return self._chances[field.name].chance_at(line.number)
        value = value_of(field, text, self._mark)
        if field.column.unique:
            first = self._first_row.setdefault((field.name, value), line.number)
            if first != line.number:
                raise CellError(
                    f"'{text}' is already in {self._table.row_name(first)}. Remove or rename one."
                )
        if (what := field.column.refers) and value and not is_blank(text) and self._can_check(what):
            if not field.is_list:
                return self._referred(field, what, [value])[0]
            is_one = name_of(text) in self._known(what)  # a name may have a comma in it
            return self._referred(field, what, [name_of(text)] if is_one else value)
        return value

    def _referred(self, field: Field, what: str, entries: Collection[str]) -> tuple[str, ...]:
        known = self._known(what)
        if unknown := [e for e in entries if e not in known and e not in field.column.also]:
            self.unknown_kinds.add(what)
            options = {*known, *field.column.also}
            raise CellError(" ".join(unknown_name(what, name, options) for name in unknown))
        return tuple(known.get(entry, entry) for entry in entries)

    def _can_check(self, what: str) -> bool:
        return what in self._names or all(field.name != what for field in self._missing)

    def _known(self, what: str) -> dict[str, str]:
        if what not in self._names:
            names = map(name_of, self._texts(what).values())
            self._names[what] = self.ids(what) | {name: name for name in names}
        return self._names[what]

    def _check_length(self, line: Line) -> None:
        """An unquoted comma shifts every later cell, which must not pass for other values."""
        beyond = [cell for cell in line.cells[len(self._table.header.cells) :] if cell]
        if beyond and not beyond[0].startswith(("#", "//")):
            self.faults.append(
                f"{self._table.where(line.number)}: '{beyond[0]}' lies beyond the last "
                "column. Put quotes around a cell that holds a comma, or give the column a header."
            )

    def _chance_column(self, field: str, chance: Chance) -> ChanceColumn:
        table = self._table
        among = (chance.among,) if isinstance(chance.among, str) else chance.among
        groups = {
            line.number: tuple(self._names_in(line, name) for name in among) for line in table.lines
        }
        texts = self._texts(field)
        return ChanceColumn(chance, table.title(field), texts, groups, self._mark, table.row_name)

    def _names_in(self, line: Line, field: str) -> frozenset[str]:
        """Equal for every spelling of a list, and for "any" and an empty cell."""
        text = self._table.text(line, field)
        return frozenset(map(name_of, [] if is_blank(text) else entries_of(text))) - {ANY}

    def _texts(self, field: str) -> dict[int, str]:
        texts = {line.number: self._table.text(line, field) for line in self._table.lines}
        return {number: text for number, text in texts.items() if not is_blank(text)}

    def _fault(self, line: Line, field: str, cause: str) -> None:
        self.faults.append(self._located(line.number, field, cause))

    def _located(self, row: int, field: str, cause: str) -> str:
        table = self._table
        # Without a column of its own, an upper end came from a range.
        sources = (field, field.replace("most_", "least_"), field.removeprefix("most_"))
        title = table.title(next((each for each in sources if each in table.indices), field))
        return f"{table.where(row)}, column '{title}': {cause}"
