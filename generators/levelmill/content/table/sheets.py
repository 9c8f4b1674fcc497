"""Turns a CSV, TSV or .xlsx file into rows of tidy text, numbered as a spreadsheet shows them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from levelmill.content.table.cells import is_comment
from levelmill.model.errors import ContentError
from levelmill.model.files import decode_text

_DELIMITERS = ",;\t|"
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_MERGE_MARKER = re.compile(r'(?m)^"?(<{7}|>{7})(?![<>])')
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")


class Line(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    name: str  # what messages call it
    lines: list[Line]  # none is empty
    fault: str = ""  # why parsing stopped early
    title: str = ""  # in a workbook


def candidate_sheets(data: bytes, name: str) -> list[Sheet]:
    """Each sheet of a workbook, or a text split in each way. The header tells which is meant."""
    if data.startswith(_OLD_EXCEL):
        raise ContentError(
            f"{name} is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV."
        )
    if data.startswith(_ZIP):
        from levelmill.content.table.workbooks import sheets_of  # openpyxl is slow to import

        return [
            Sheet(f"{name}, sheet '{title}'", [*filter(_is_filled, map(_tidy, rows))], "", title)
            for title, rows in sheets_of(data, name)
        ]
    text = decode_text(data, name)
    if marker := _MERGE_MARKER.search(text):
        row = text.count("\n", 0, marker.start()) + 1
        raise ContentError(
            f"{name}, row {row}: '{marker[1]}' is a conflict marker of an unfinished merge. Keep "
            "the rows that you want, and delete the lines with <<<<<<<, ======= and >>>>>>>."
        )
    return [_split(text, mark, name) for mark in _DELIMITERS if mark in text or mark == ","]


def _split(text: str, delimiter: str, name: str) -> Sheet:
    lines: list[Line] = []
    number = 0
    try:
        rows = csv.reader(_closed(text), delimiter=delimiter, skipinitialspace=True)
        for number, cells in enumerate(rows, 1):
            if cells and cells[-1].endswith("\n\0"):
                raise csv.Error("a quotation mark opens and never closes")
            if cells != ["\0"] and _is_filled(line := _tidy((number, cells))):
                lines.append(line)
        return Sheet(name, lines)
    except csv.Error as error:
        row = number if "never closes" in str(error) else number + 1
        return Sheet(name, lines, f"{name}, row {row}: {error}.")


def _closed(text: str) -> Iterator[str]:
    """The lines, then one that no text holds: a cell that swallows it has an open quote."""
    for line in io.StringIO(text.rstrip("\n") + "\n"):
        yield line.replace('"', "") if is_comment(line) and line.count('"') % 2 else line
    yield "\0"


def _tidy(row: tuple[int, list[str]]) -> Line:
    number, cells = row
    plain = (unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)) for cell in cells)
    return Line(number, [re.sub(r"[^\S\n]+", " ", cell).strip() for cell in plain])


def _is_filled(line: Line) -> bool:
    return any(line.cells)
