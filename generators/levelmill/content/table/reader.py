"""Reads a designer's table into typed rows, or names all of its faults at once."""

import functools
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias, TypeVar, cast

from levelmill.content.table.columns import Row, fields_of
from levelmill.content.table.headers import find_table, header_faults
from levelmill.content.table.rows import RowParser
from levelmill.content.table.sheets import candidate_sheets
from levelmill.model.errors import ContentError, UnknownNamesError
from levelmill.model.files import ContentFile
from levelmill.model.warnings import add_warnings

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
    add_warnings(rows.warnings)
    return rows


@contextmanager
def advising(**advice: str) -> Iterator[None]:
    """Ends a table's faults with where new names come from: `item="Set 'items_table'."`."""
    try:
        yield
    except UnknownNamesError as error:
        lines = [line for what, line in advice.items() if what in error.kinds]
        raise error.saying("\n".join([error.message, *lines])) from None


@functools.lru_cache(maxsize=32)  # by content, so an edit always shows
def _read(row_type: type, data: bytes, name: str, names: _Names) -> Rows[Row]:
    fields = fields_of(row_type)
    table = find_table(candidate_sheets(data, name), fields, name)
    parser = RowParser(row_type, table, dict(names))
    rows = Rows(parser.rows())
    diagnostics = list(parser.diagnostics())
    rows.warnings = tuple(each.message for each in diagnostics if not each.is_error)
    faults = header_faults(table, fields) + [each.message for each in diagnostics if each.is_error]
    faults += parser.faults
    if not table.lines:
        faults.append(f"{table.name} has a header, but no rows under it.")
    if parser.unknown_kinds:
        raise UnknownNamesError("\n".join(faults), parser.unknown_kinds)
    if faults:
        raise ContentError("\n".join(faults))
    return rows
