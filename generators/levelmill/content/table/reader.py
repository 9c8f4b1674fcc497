"""Reads a designer's table into typed rows, or names all of its faults at once."""

import functools
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias, TypeVar, cast

from levelmill.content.mix_ups import mix_up
from levelmill.content.table.columns import Row, fields_of
from levelmill.content.table.headers import find_grid, header_faults
from levelmill.content.table.rows import Reader
from levelmill.content.table.sheets import readings_of
from levelmill.model.errors import ContentError
from levelmill.model.files import ContentFile
from levelmill.model.warnings import remark

SAMPLES = Path(__file__).parents[1] / "samples"

R = TypeVar("R", bound=Row)
_Names: TypeAlias = tuple[tuple[str, frozenset[str]], ...]


class Rows(tuple[R, ...]):
    """A table's rows. Whoever reads a user's table passes `warnings` on to `job.warn`."""

    warnings: tuple[str, ...] = ()


def sample(name: str) -> ContentFile:
    """A table that comes with levelmill."""
    return ContentFile(name, SAMPLES / name)


def read_table(
    row_type: type[R], file: ContentFile, names: Mapping[str, Collection[str]] | None = None
) -> Rows[R]:
    """`names` holds what columns refer to in other tables, such as {"room": ["hall"]}."""
    known = tuple((what, frozenset(each)) for what, each in (names or {}).items())
    return cast(Rows[R], _read(cast(type, row_type), file.read_bytes(), file.name, known))


def read_and_warn(
    row_type: type[R], file: ContentFile, names: Mapping[str, Collection[str]] | None = None
) -> Rows[R]:
    """`read_table`, with the table's warnings passed on to the result that is being made."""
    rows = read_table(row_type, file, names)
    remark(rows.warnings)
    return rows


@contextmanager
def advising(**advice: str) -> Iterator[None]:
    """Ends a table's faults with where new names come from: `item="Set 'items_table'."`."""
    try:
        yield
    except ContentError as error:
        lines = [line for what, line in advice.items() if f"Unknown {what} '" in error.message]
        raise ContentError("\n".join([error.message, *lines])) from None


@functools.lru_cache(maxsize=32)  # by content, so an edit always shows
def _read(row_type: type, data: bytes, name: str, names: _Names) -> Rows[Row]:
    fields = fields_of(row_type)
    grid = find_grid(readings_of(data, name), fields, name)
    if fault := mix_up(row_type, grid):
        raise ContentError(fault)
    reader = Reader(row_type, grid, dict(names))
    rows = Rows(reader.rows())
    doubts = list(reader.doubts())
    rows.warnings = tuple(doubt.message for doubt in doubts if not doubt.stops)
    faults = header_faults(grid, fields) + [doubt.message for doubt in doubts if doubt.stops]
    faults += reader.faults
    if not grid.lines:
        faults.append(f"{grid.name} has a header, but no rows under it.")
    if faults:
        raise ContentError("\n".join(faults))
    return rows
