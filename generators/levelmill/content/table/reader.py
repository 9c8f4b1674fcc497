"""Reads a designer's table into typed rows, or names all of its faults at once."""

import functools
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias, TypeVar, cast

from levelmill.content.table.columns import Row, fields_of
from levelmill.content.table.finding import find_table
from levelmill.content.table.headers import Table, header_faults
from levelmill.content.table.own_columns import by_their_cells
from levelmill.content.table.rows import RowParser
from levelmill.model.errors import ContentError, UnknownNamesError
from levelmill.model.files import ContentFile
from levelmill.model.generator import RowId
from levelmill.model.warnings import add_warnings

SAMPLES = Path(__file__).parents[1] / "samples"

R = TypeVar("R", bound=Row)
_Names: TypeAlias = tuple[tuple[str, frozenset[tuple[str, str]]], ...]


class Rows(tuple[R, ...]):
    """A table's rows. Whoever reads a user's table passes `warnings` on to `job.warn`."""

    warnings: tuple[str, ...] = ()
    ids: frozenset[RowId] = frozenset()  # if a column of ids stands beside its names


def sample(name: str) -> ContentFile:
    """A table that comes with levelmill."""
    return ContentFile(name, SAMPLES / name)


def read_table(
    row_type: type[R],
    file: ContentFile,
    names: Mapping[str, Collection[str]] | None = None,
    ids: Collection[RowId] = (),
) -> Rows[R]:
    """`names` holds what columns refer to in other tables, such as {"room": ["hall"]}.

    Those tables' `ids` may then stand for their names.
    """
    return read_columns(row_type, file, names or {}, (), ids)


def read_columns(
    row_type: type[R],
    file: ContentFile,
    names: Mapping[str, Collection[str]],
    leaving: tuple[str, ...],
    ids: Collection[RowId] = (),
) -> Rows[R]:
    """`read_table`, without the columns of these titles, which another table in the sheet has."""
    known = tuple((what, _spellings(what, each, ids)) for what, each in names.items())
    return cast(Rows[R], _read(cast(type, row_type), file.read_bytes(), file.name, known, leaving))


def unread_table(row_type: type[Row], file: ContentFile, leaving: tuple[str, ...] = ()) -> Table:
    """Its columns and cells as text, for a caller that must know them to read it."""
    return _find(cast(type, row_type), file.read_bytes(), file.name, leaving)


def read_and_warn(row_type: type[R], file: ContentFile) -> Rows[R]:
    """`read_table`, with the table's warnings passed on to the result that is being made."""
    rows = read_table(row_type, file)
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


def _spellings(
    what: str, names: Collection[str], ids: Collection[RowId]
) -> frozenset[tuple[str, str]]:
    """Each way to refer to something, with its name. A name wins over an id that is the same."""
    by_id = {each.id: each.name for each in sorted(ids) if each.what == what and each.name in names}
    return frozenset((by_id | {name: name for name in names}).items())


_find = functools.lru_cache(maxsize=32)(find_table)


@functools.lru_cache(maxsize=32)  # by content, so an edit always shows
def _read(
    row_type: type[Row], data: bytes, name: str, names: _Names, leaving: tuple[str, ...]
) -> Rows[Row]:
    fields, known = fields_of(row_type), {what: dict(pairs) for what, pairs in names}
    table = by_their_cells(_find(cast(type, row_type), data, name, leaving), fields, known)
    parser = RowParser(row_type, table, known)
    rows = Rows(parser.rows())
    if row_type.subjects and (key := next((f for f in fields if f.column.unique), None)):
        pairs = parser.ids(key.name).items()
        rows.ids = frozenset(RowId(row_type.subjects[0], *pair) for pair in pairs)
    id_headers = [f"{subject} id" for subject in row_type.subjects]
    diagnostics = list(parser.diagnostics((*row_type.shared_headers, *id_headers, *leaving)))
    rows.warnings = (*table.warnings, *(each.message for each in diagnostics if not each.is_error))
    faults = header_faults(table, fields) + [each.message for each in diagnostics if each.is_error]
    faults += parser.faults
    if not table.lines:
        faults.append(f"{table.name} has a header, but no rows under it.")
    if parser.unknown_kinds:
        raise UnknownNamesError("\n".join(faults), parser.unknown_kinds)
    if faults:
        raise ContentError("\n".join(faults))
    return rows
