"""Guesses the set for some room files, by trying the rules that their names and shapes suggest."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

import tomlkit

from levelmill.importers.declaration.rules import ImportRules
from levelmill.importers.declaration.sections import Section
from levelmill.importers.drawing import Drawing
from levelmill.importers.formats.godot import SCENE_SUFFIXES, UNPAINTED
from levelmill.importers.guess.doors import guess_doors, guess_outline
from levelmill.importers.guess.settings import guess_kinds, guess_mating, guess_wall_height
from levelmill.importers.guess.trial import pieces_by, sample_of
from levelmill.importers.guess.walls import guess_walls, is_side_view
from levelmill.importers.room_files import LDTK, TEXT, TILED, find_room_files
from levelmill.importers.set_builder import LoadedFile, off_the_grid
from levelmill.importers.sets import load_files
from levelmill.model.errors import ContentError
from levelmill.model.files import ContentFile
from levelmill.model.pieces import PieceSet
from levelmill.model.project import godot_path

_EDITORS = (SCENE_SUFFIXES, (*TILED, ".json"), LDTK)
_TEXT_DOOR = re.compile(rb"#\++#|(?m:^\s*\+[.#@])")
_COMMENTS = {
    "skip": "no rooms, or on another grid",
    "walls": 'or "share", if two rooms have one wall between them',
    "proof": 'for rooms seen from the side; else "cells"',
    "cell_size": "in pixels, for the scenes that have no tiles",
    "to_floor": "but for those that lead nowhere",
    "door": "tiles that lie only here and there in the outer wall",
    "mating": "since their doors differ in width",
    "wall_height": "the rows of a wall that faces south",
    "backdrop": "it fills the map around the room",
    "gaps": "every opening in the outer wall",
    "middle": "no door was found there, so one is made",
}


def guess_set(places: Sequence[ContentFile]) -> str:
    """The TOML of a set for these room files, and those in and below these folders."""
    files = {file.path: file for place in places for file in _files_at(place)}
    found = load_files([(file, ImportRules()) for file in files.values()])
    return guess_for(found, [place for place in places if place.path.is_dir()])


def guess_for(found: Sequence[LoadedFile], folders: Sequence[ContentFile] = ()) -> str:
    """The files of `folders` are named by patterns, so that a new room needs no edit."""
    has_art = any(not _is_bare(each) for each in _drawings(found))
    strays = [each for each in found if _is_stray(each, has_art)]
    rooms = [each for each in found if not _is_stray(each, has_art)] or found
    groups = [_with_endings(rooms, endings) for endings in _EDITORS]
    groups = [group for group in groups if _drawings(group)]
    samples = [sample_of(_drawings(group)) for group in groups]
    tables = [guess_walls(sample) for sample in samples]
    from_side = sum(map(is_side_view, samples, tables)) * 2 >= max(len(samples), 1)
    blank = PieceSet("", (), walls="abut", proof="doors" if from_side else "cells")
    read = []
    for group, sample, table in zip(groups, samples, tables, strict=True):
        table |= guess_outline(sample, table, blank)
        table |= guess_doors(sample, table, blank)
        if not _has_doors(table) and _floors(sample, table, blank) == _floors(sample, {}, blank):
            table.clear()
        read += pieces_by(_drawings(group), table, blank)
    misfits = off_the_grid([each.piece for each in read])
    read = [each for each in read if each.piece not in misfits]
    head: Section = {"rooms": _patterns(rooms, folders)}
    if len(groups) > 1:
        others = [each for each in rooms if not any(each in group for group in groups)]
        head = {"rooms": _patterns(others, folders)} if others else {}
    head |= {"skip": _skipped(strays, rooms, folders) + [each.name for each in misfits]}
    # Rooms that work with no set at all keep that meaning.
    is_foreign = any(map(_has_doors, tables))
    head |= {"walls": "abut"} if is_foreign else {}
    head |= {"proof": "doors"} if from_side else {}
    head |= _cell_size(_drawings(rooms))
    head |= guess_mating(read)
    head |= {} if from_side else guess_wall_height(read)
    if len(groups) > 1:
        named = ({"rooms": _patterns(group, folders)} for group in groups)
        tables = [{"source": [a | b for a, b in zip(named, tables, strict=True)]}]
    return _toml({**head, **(tables[0] if tables else {}), **guess_kinds(read)})


def _has_doors(table: Section) -> bool:
    return "doors" in table or "door" in table.get("tiles", ())


def _floors(drawings: Sequence[Drawing], table: Section, blank: PieceSet) -> list[bytes]:
    return [each.piece.walkable.tobytes() for each in pieces_by(drawings, table, blank)]


def _files_at(place: ContentFile) -> list[ContentFile]:
    if not place.path.is_dir():
        return [place]
    files: list[ContentFile] = []
    for pattern in ("**", "**/*.json"):
        try:
            files += find_room_files(place, f"{godot_path(place).removesuffix('/.')}/{pattern}")
        except ContentError:
            continue
    files = [file for file in files if _may_be_room(file, place.path)]
    if not files:
        raise ContentError(
            f"There is no Godot scene, Tiled map, LDtk project or text picture in {place.name}."
        )
    return files


def _may_be_room(file: ContentFile, folder: Path) -> bool:
    """Add-ons and LDtk's backups hold no rooms, and nor do most text and JSON files."""
    if {"addons", "backups", "room_cache"} & (set(file.path.parts) - set(folder.resolve().parts)):
        return False
    suffix = file.path.suffix.casefold()
    if suffix not in (".json", *TEXT):
        return True
    data = file.read_bytes()
    return (
        (b'"orientation"' in data and b'"tilesets"' in data)
        if suffix == ".json"
        else (_TEXT_DOOR.search(data) is not None)
    )


def _is_stray(loaded: LoadedFile, others_have_art: bool) -> bool:
    """Such as the scene of a door, or the empty one that the rooms inherit."""
    contents = loaded.contents
    return isinstance(contents, tuple) and any(
        UNPAINTED in each.fault or (others_have_art and _is_bare(each)) for each in contents
    )


def _is_bare(drawing: Drawing) -> bool:
    return bool(drawing.untiled and drawing.scene and not drawing.scene.pictures)


def _cell_size(drawings: Sequence[Drawing]) -> Section:
    """Written down, so that a new room can't change it."""
    styles = [each.layers[0].style for each in drawings if each.untiled]
    return {"cell_size": styles[0].cell_size[0]} if styles and styles[0] else {}


def _with_endings(files: Sequence[LoadedFile], endings: Sequence[str]) -> list[LoadedFile]:
    return [each for each in files if each.file.path.suffix.casefold() in endings]


def _drawings(files: Sequence[LoadedFile]) -> list[Drawing]:
    painted = (each.contents for each in files if isinstance(each.contents, tuple))
    return [drawing for own in painted for drawing in own if not drawing.fault]


def _patterns(files: Sequence[LoadedFile], folders: Sequence[ContentFile]) -> list[str]:
    return list(dict.fromkeys(_pattern(each.file, folders) for each in files))


def _pattern(file: ContentFile, folders: Sequence[ContentFile]) -> str:
    path = godot_path(file)
    is_listed = any(file.path.resolve().is_relative_to(each.path.resolve()) for each in folders)
    if not is_listed or file.path.suffix.casefold() in (".json", *TEXT):
        return path
    return f"{path.rpartition('/')[0]}/*{PurePosixPath(path).suffix}"


def _skipped(
    strays: Sequence[LoadedFile], rooms: Sequence[LoadedFile], folders: Sequence[ContentFile]
) -> list[str]:
    patterns, names = _patterns(rooms, folders), {each.file.path.stem for each in rooms}
    found = (each.file for each in strays if _pattern(each.file, folders) in patterns)
    return [file.path.stem for file in found if file.path.stem not in names]


def _toml(table: Section) -> str:
    return "\n".join(_lines(table, "")).strip() + "\n"


def _lines(table: Section, parent: str) -> Iterator[str]:
    def is_section(key: str, value: object) -> bool:
        first = value[0] if isinstance(value, list) and value else value
        return isinstance(first, dict) and key not in ("property", "letters")

    for key, value in table.items():
        if value != [] and not is_section(key, value):
            comment = f"  # {_COMMENTS[key]}" if key in _COMMENTS else ""
            yield f"{tomlkit.key(key).as_string()} = {_written(value)}{comment}"
    for key, value in table.items():
        name = parent + tomlkit.key(key).as_string()
        parts = (value if isinstance(value, list) else [value]) if is_section(key, value) else []
        for part in parts:
            if key != "room":  # which only holds sections
                yield from ("", f"[[{name}]]" if len(parts) > 1 else f"[{name}]")
            yield from _lines(part, f"{name}.")


def _written(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_written(e)}" for key, e in value.items())
        return f"{{ {', '.join(pairs)} }}"
    item = tomlkit.item(value)
    if isinstance(item, tomlkit.items.Array):
        item.multiline(len(item.as_string()) > 80)
    return item.as_string()
