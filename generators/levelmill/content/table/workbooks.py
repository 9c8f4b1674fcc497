"""Reads an .xlsx workbook's cells as the text that a CSV of it would hold."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from decimal import Decimal
from typing import Any, TypeAlias

import openpyxl
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from levelmill.model import limits
from levelmill.model.errors import ContentError, LevelmillError

_NumberedRows: TypeAlias = list[tuple[int, list[str]]]

_MAX_COLUMNS = 256  # formatting can stretch every row to 16,384 empty cells
_STRICT = b"http://purl.oclc.org/ooxml/"
_STRICT_NAMESPACE = re.compile(re.escape(_STRICT) + rb"(\w+)/")
_ORDINARY = rb"http://schemas.openxmlformats.org/\1/2006/"
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")


def sheets_of(data: bytes, name: str) -> list[tuple[str, _NumberedRows]]:
    """The title and numbered rows of each visible sheet."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than an entry's stated size.
            unpacked = sum(entry.file_size for entry in archive.infolist())
            limits.CONTENT_BYTES.check(unpacked, f"{name}, once decompressed,")
            if _STRICT in archive.read("_rels/.rels"):
                data = _from_strict(archive)
        with warnings.catch_warnings(action="ignore"):  # about styles and drop-down lists
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
                for computed in (True, False)
            )
            return [
                (sheet.title, _rows(sheet, formulas[sheet.title], name))
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            ]
    except LevelmillError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise
        raise ContentError(
            f"{name} is damaged, or is not an .xlsx workbook. Save it again as .xlsx or CSV."
        ) from error


def _from_strict(archive: zipfile.ZipFile) -> bytes:
    """openpyxl knows only the ordinary namespaces. The cells are written alike in both."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as ordinary:
        for entry in archive.namelist():
            ordinary.writestr(entry, _STRICT_NAMESPACE.sub(_ORDINARY, archive.read(entry)))
    return data.getvalue()


def _rows(values: Any, formulas: Any, name: str) -> _NumberedRows:
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs state a wrong size
    rows = []
    for number, (cells, sources) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        for cell, source in zip(cells, sources, strict=True):
            if source.data_type == "f" and cell.value is None and cell.data_type == "n":
                raise ContentError(
                    f"{name}, sheet '{values.title}', cell {source.coordinate}: the formula has "
                    "no saved result. Open the workbook in a spreadsheet program and save it."
                )
        if cells:
            rows.append((number, [_text(cell) for cell in cells[:_MAX_COLUMNS]]))
    _fill_merged(values, rows)
    return rows


def _fill_merged(sheet: Any, rows: _NumberedRows) -> None:
    """Only a merged range's first cell is saved. Text spreads down, and a number sideways too."""
    with sheet._get_source() as source:  # a read-only sheet has no list of its merged cells
        ranges = _MERGED.findall(source.read())
    numbers = [number for number, _ in rows]
    for text in ranges:
        left, top, right, bottom = (end or 1 for end in range_boundaries(text.decode()))
        covered = rows[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
        if covered and (value := "".join(covered[0][1][left - 1 : left])):
            last = min(right, _MAX_COLUMNS) if re.fullmatch(r"[-\d.%]+", value) else left
            for _, cells in covered:
                cells += [""] * (last - len(cells))
                cells[left - 1 : last] = [value] * (last - left + 1)


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float):
        # Excel writes a carriage return as _x000D_.
        return "" if value is None else re.sub("\r\n?", "\n", unescape(str(value)))
    number = Decimal(f"{value:.15g}")  # as many digits as Excel shows
    is_percent = "%" in re.sub(r'".*?"|\\.', "", cell.number_format or "")
    text = f"{number.scaleb(2) if is_percent else number:f}"
    # A fourth decimal keeps 1.234 from being taken for thousands.
    return text + ("0" if text[-4:-3] == "." else "") + ("%" if is_percent else "")
