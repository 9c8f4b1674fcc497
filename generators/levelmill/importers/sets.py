"""From a set's files to its pieces."""

from dataclasses import replace
from functools import lru_cache

from msgspec import structs

from levelmill.content.table.reader import sample
from levelmill.importers.declaration.reader import Declaration, read_declaration
from levelmill.importers.declaration.rules import ImportRules
from levelmill.importers.formats.godot import check_scenes
from levelmill.importers.room_files import find_room_files, read_room_file
from levelmill.importers.set_builder import ImportedSet, LoadedFile, build_set
from levelmill.model.errors import ContentError
from levelmill.model.files import ContentFile
from levelmill.model.pieces import PieceSet

BUILTIN_SET = sample("pieces/set.toml")

_MAX_WARNINGS_NAMED = 10
_read_declaration = lru_cache(maxsize=16)(read_declaration)  # by content, so an edit always shows


def read_piece_set(file: ContentFile) -> PieceSet:
    """Reads a set's TOML file, or one room file as a set of its own.

    It returns the same object until one of the files changes.
    """
    piece_set = examine_set(file).piece_set
    if not piece_set.pieces:
        advice = f"{file.name} has no usable room. `levelmill import` shows what it understood."
        raise ContentError("\n".join([advice, *piece_set.warnings[:_MAX_WARNINGS_NAMED]]))
    return piece_set


def examine_set(file: ContentFile) -> ImportedSet:
    declaration, loaded = load_set(file)
    # Sets compare by identity, so the blank one is compared field by field.
    inputs = vars(declaration.blank), declaration[1:], loaded
    cache = _cache_of(file)
    for known_inputs, imported in cache:
        if known_inputs == inputs:
            return imported
    imported = build_set(declaration, loaded)
    cache[:] = [(inputs, imported)]
    return imported


def load_set(file: ContentFile) -> tuple[Declaration, list[LoadedFile]]:
    """Each room file is read once, under the rules of the last source that names it."""
    if file.path.suffix.casefold() != ".toml":
        alone = LoadedFile(file, read_room_file(file), ImportRules())
        return Declaration(PieceSet(file.name, ()), ()), [alone]
    declaration = _read_declaration(file.name, file.read_text())
    try:
        loaded = _load_rooms(file, declaration)
    except ContentError as error:
        raise ContentError(f"{file.name}: {error}") from None
    return _with_builtin(declaration, loaded) if declaration.builtin else (declaration, loaded)


def _load_rooms(file: ContentFile, declaration: Declaration) -> list[LoadedFile]:
    found = {
        each.path: (each, source.rules)
        for source in declaration.sources
        for name in source.files
        for each in find_room_files(file, name)
    }
    check_scenes(each for each, _ in found.values())
    return [LoadedFile(each, read_room_file(each), rules) for each, rules in found.values()]


def _with_builtin(
    own: Declaration, loaded: list[LoadedFile]
) -> tuple[Declaration, list[LoadedFile]]:
    """The set's `skip`, [room] sections and requirements also hold for the built-in rooms."""
    builtin, rooms = load_set(BUILTIN_SET)
    skip = own.sources[0].rules.skip
    rooms = [each._replace(rules=structs.replace(each.rules, skip=skip)) for each in rooms]
    own_tags = {each.tag for each in own.blank.required}
    inherited = [each for each in builtin.blank.required if each.tag not in own_tags]
    blank = replace(own.blank, required=(*own.blank.required, *inherited))
    overrides = (*builtin.overrides, *own.overrides)
    return own._replace(blank=blank, overrides=overrides), [*loaded, *rooms]


@lru_cache(maxsize=16)
def _cache_of(file: ContentFile) -> list[tuple[object, ImportedSet]]:
    """What the file was last made from, and what came of it."""
    return []
