"""Finds a table in a file: the delimiter that splits it, or the sheets that it spans."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from levelmill.content.table.columns import Field, Row, fields_of, header_key, header_words
from levelmill.content.table.headers import SHEET_ROWS, HeaderMatcher, Table, cell_text
from levelmill.content.table.sheets import Line, Sheet, candidate_sheets
from levelmill.model.errors import ContentError

# A sheet named after one of these is no part of another's table.
_NOUNS = ("event", "faction", "group", "item", "lock", "object", "part", "puzzle", "room", "slot")
_SUBJECTS = {"enemy", "enemies", "furniture", "loot"} | {
    noun + ending for noun in (*_NOUNS, "trap", "unit") for ending in ("", "s")
}


def find_table(row_type: type[Row], data: bytes, name: str, leaving: Collection[str]) -> Table:
    fields = fields_of(row_type)
    matcher = HeaderMatcher(fields, row_type.subjects, leaving)
    found = [
        (sheet, table)
        for sheet in candidate_sheets(data, name)
        if (table := matcher.table_in(sheet))
    ]
    if not found:
        names = ", ".join(field.name for field in fields if not field.column.shorthand)
        raise ContentError(f"{name} has no header row. One row must name the columns: {names}.")
    usable = [
        (sheet, table)
        for sheet, table in found
        if sheet.title and table.lines and _has_required(table, fields)
    ]
    named = [each for each in usable if _is_named(each[0], row_type.subjects)]
    unnamed = [each for each in usable if not _is_named(each[0], _SUBJECTS)]
    likely = named or [each for each in unnamed if len(each[1].indices) > 1] or found
    sheet, table = max(likely, key=lambda each: matcher.score(each[1].header))
    if sheet.fault:
        raise ContentError(sheet.fault)
    tables = [each[1] for each in found if each in named + unnamed or each[1] is table]
    return _joined(table, tables, fields) if tables[1:] else table


def _is_named(sheet: Sheet, subjects: Collection[str]) -> bool:
    """By its last such word, so that "Enemy loot" is loot."""
    words = [word for word in header_words(sheet.title) if word in {*_SUBJECTS, *subjects}]
    return bool(words) and words[-1] in subjects


def _has_required(table: Table, fields: Sequence[Field]) -> bool:
    return all(field.name in table.indices for field in fields if field.required)


def _joined(first: Table, candidates: list[Table], fields: Sequence[Field]) -> Table:
    """With the sheets that continue it, and a warning about those that only look as if they do."""
    tables, warnings = [], []
    seen = _row_keys(first, fields)
    for table in candidates:
        keys, cause = _row_keys(table, fields), ""
        if table is not first and not _is_alike(first, table, fields):
            cause = "its header differs from" if _has_same_subject(first, table, fields) else ""
        elif table is not first and 2 * len(keys & seen) > len(keys):
            cause = "it mostly repeats"
        else:
            tables.append(table)
            seen |= keys
        if cause:
            warnings.append(
                f"{table.name}: Left out, since {cause} {first.name}. Hide a sheet that is not "
                "to be read. Sheets with the same header and other rows are read as one."
            )
    return replace(_merged(tables) if tables[1:] else first, warnings=tuple(warnings))


def _has_same_subject(first: Table, other: Table, fields: Sequence[Field]) -> bool:
    required = [field.name for field in fields if field.required]
    return len(other.indices) > 1 and all(
        header_key(first.title(name)) == header_key(other.title(name)) for name in required
    )


def _row_keys(table: Table, fields: Sequence[Field]) -> set[tuple[str, ...]]:
    names = [field.name for field in fields if field.required or field.column.scope]
    return {tuple(table.text(line, name).casefold() for name in names) for line in table.lines}


def _is_alike(first: Table, other: Table, fields: Sequence[Field]) -> bool:
    """Most of the columns that are read agree, or most of all. Chances must be of one kind.

    Nearly every table has a name and a weight, so those alone say nothing.
    """
    shared = first.indices.keys() & other.indices.keys()
    chances = shared & {field.name for field in fields if field.column.chance}
    if any(first.title(name).casefold() != other.title(name).casefold() for name in chances):
        return False
    ours, theirs = ({*map(header_key, each.header.cells)} - {""} for each in (first, other))
    return 2 * len(ours & theirs) > len(ours | theirs) or (
        len(shared - {"weight"}) > 1 and 2 * len(shared) > len({*first.indices, *other.indices})
    )


def _merged(tables: list[Table]) -> Table:
    """One column for each field, and one for each title of the designer's own."""
    titles: dict[str, str] = {}
    sources = []
    for table in tables:
        own = enumerate(table.header.cells)
        source = table.indices | {
            f" {header_key(title)}": index
            for index, title in own
            if title and index not in table.indices.values()
        }
        for key, index in source.items():
            titles.setdefault(key, table.header.cells[index])
        sources.append(source)
    lines = [
        Line(
            sheet * SHEET_ROWS + line.number,
            [cell_text(line, source.get(key, len(line.cells))) for key in titles],
        )
        for sheet, (table, source) in enumerate(zip(tables, sources, strict=True))
        for line in table.lines
    ]
    header = Line(tables[0].header.number, list(titles.values()))
    indices = {key: index for index, key in enumerate(titles) if not key.startswith(" ")}
    return Table(tuple(table.name for table in tables), header, indices, lines)
