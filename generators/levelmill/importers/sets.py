"""From a set's files to its pieces."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from msgspec import structs

from levelmill.content.table.reader import sample
from levelmill.importers.declaration.reader import Declaration, read_declaration
from levelmill.importers.declaration.rules import ImportRules
from levelmill.importers.drawing import Drawing
from levelmill.importers.formats.godot import StaleRoomsError, check_scenes
from levelmill.importers.jumping import with_terrain
from levelmill.importers.room_files import ENDINGS, find_room_files, read_room_file
from levelmill.importers.set_builder import ImportedSet, LoadedFile, build_set
from levelmill.importers.untiled import cell_size_for, on_grid
from levelmill.model.errors import ContentError, LevelmillError
from levelmill.model.files import ContentFile
from levelmill.model.movement import SideView
from levelmill.model.pieces import PieceSet

BUILTIN_SET = sample("pieces/set.toml")

_MAX_WARNINGS_NAMED = 10
_read_declaration = lru_cache(maxsize=16)(read_declaration)  # by content, so an edit always shows


def read_piece_set(file: ContentFile, *, is_side_view: bool = False) -> PieceSet:
    """Reads a set's TOML file, or one room file as a set of its own.

    It returns the same object until one of the files changes. With `is_side_view`, a set that
    states no movement gets the usual `SideView`.
    """
    piece_set, rooms = examine_set(file, is_side_view=is_side_view)
    if len(rooms) == 1 and isinstance(fault := rooms[0].art.fault, LevelmillError):
        raise fault.with_traceback(None)
    if not piece_set.pieces:
        advice = f"{file.name} has no usable room. `levelmill import` shows what it understood"
        advice += "." if file.path.suffix.casefold() == ".toml" else ", and can write a set for it."
        raise ContentError("\n".join([advice, *piece_set.warnings[:_MAX_WARNINGS_NAMED]]))
    return piece_set


def examine_set(file: ContentFile, *, is_side_view: bool = False) -> ImportedSet:
    declaration, loaded = load_set(file)
    if is_side_view and not declaration.blank.side_view:
        declaration = declaration._replace(blank=replace(declaration.blank, side_view=SideView()))
    # Sets compare by identity, so the blank one is compared field by field.
    inputs = vars(declaration.blank), declaration[1:], loaded
    known = _cache_of(file)
    for known_inputs, imported in known:
        if known_inputs == inputs:
            return imported
    imported = build_set(declaration, loaded)
    imported = with_terrain(imported) if declaration.blank.side_view else imported
    known[:] = [(inputs, imported)]
    return imported


def load_set(file: ContentFile) -> tuple[Declaration, list[LoadedFile]]:
    """Each room file is read once, under the rules of the last source that names it."""
    if file.path.is_dir():
        raise ContentError(
            f"{file.name} is a folder. `levelmill import {file.name} --write` makes a set of its "
            "rooms, as does the dock's Rooms tab."
        )
    if file.path.suffix.casefold() != ".toml":
        alone = LoadedFile(file, read_room_file(file), ImportRules())
        return Declaration(PieceSet(file.name, ()), ()), _on_one_grid([alone])
    return load_set_text(file, file.read_text())


def load_set_text(file: ContentFile, text: str) -> tuple[Declaration, list[LoadedFile]]:
    """The set that this text would be, were it in that file."""
    declaration = _read_declaration(file.name, text)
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
    return load_files(list(found.values()))


def load_files(files: Sequence[tuple[ContentFile, ImportRules]]) -> list[LoadedFile]:
    """A room file that is there and can't be read gives one room, which is then skipped."""
    check_scenes(file for file, _ in files)
    loaded = []
    for file, rules in files:
        try:
            contents = read_room_file(file)
        except LevelmillError as error:
            is_a_room = file.path.is_file() and file.path.suffix.casefold() in (*ENDINGS, ".json")
            if isinstance(error, StaleRoomsError) or not is_a_room:
                raise
            contents = (Drawing(file.path.stem, file.name, (), fault=error.message),)
        loaded.append(LoadedFile(file, contents, rules))
    return _on_one_grid(loaded)


def _on_one_grid(loaded: list[LoadedFile]) -> list[LoadedFile]:
    """Scenes without tiles have no cells until now."""
    drawings = [e for each in loaded if isinstance(each.contents, tuple) for e in each.contents]
    if not any(each.untiled for each in drawings):
        return loaded
    chosen = cache(lambda: cell_size_for(drawings))
    return [
        each
        if isinstance(each.contents, str)
        else each._replace(
            contents=tuple(on_grid(e, each.rules.cell_size or chosen()) for e in each.contents)
        )
        for each in loaded
    ]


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
