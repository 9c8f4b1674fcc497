"""Finds a set's room files and reads each with the reader for its ending."""

from pathlib import PurePosixPath
from typing import TypeAlias

from levelmill.importers.declaration import values
from levelmill.importers.drawing import Drawing
from levelmill.importers.formats.godot import SCENE_SUFFIXES, read_scene
from levelmill.importers.formats.opener import read_once
from levelmill.model.errors import ContentError
from levelmill.model.files import ContentFile
from levelmill.model.project import composed, file_beside

# A text file's text, or the rooms of any other.
Contents: TypeAlias = str | tuple[Drawing, ...]

TEXT, TILED, LDTK = (".txt",), (".tmx", ".tmj"), (".ldtk",)
ENDINGS = (*TEXT, *TILED, *LDTK, *SCENE_SUFFIXES)


def find_room_files(set_file: ContentFile, name: str) -> list[ContentFile]:
    """A folder stands for the room files in it. In a pattern, ** also looks in subfolders."""
    root, scheme, path = name.replace("\\", "/").rpartition("://")
    parts = PurePosixPath(path).parts
    fixed = next((at for at, part in enumerate(parts) if "*" in part or "?" in part), None)
    folder = root + scheme + PurePosixPath(*parts[:fixed]).as_posix()
    if fixed is None and not (file := file_beside(set_file, name)).path.is_dir():
        return [file]
    names = _fitting(set_file, folder, parts[fixed:] if fixed is not None else ("*",))
    endings = (*ENDINGS, ".json") if path.casefold().endswith(".json") else ENDINGS
    names = [each for each in names if each.casefold().endswith(endings)]
    if not names:
        raise ContentError(f"No room file fits '{name}'.")
    return [
        file_beside(set_file, each.removeprefix("./")) for each in sorted(set(names), key=_order)
    ]


def _order(name: str) -> tuple[str, str]:
    return composed(name), name


def _fitting(set_file: ContentFile, name: str, patterns: tuple[str, ...]) -> list[str]:
    path = file_beside(set_file, name).path
    if not patterns:
        return [name] if path.is_file() else []
    try:
        # Editors leave hidden copies beside the files that they have open.
        children = [each for each in path.iterdir() if not each.name.startswith((".", "~"))]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise ContentError(f"Can't read {path}: {error.strerror}.") from error
    if patterns[0] == "**":
        folders = [each.name for each in children if each.is_dir() and not each.is_symlink()]
        searches = [(name, patterns[1:] or ("*",)), *((f"{name}/{f}", patterns) for f in folders)]
    else:
        fitting = [each.name for each in children if values.fits(each.name, patterns[:1])]
        searches = [(f"{name}/{each}", patterns[1:]) for each in fitting]
    return [found for search in searches for found in _fitting(set_file, *search)]


def read_room_file(file: ContentFile) -> Contents:
    ending = file.path.suffix.casefold()
    if ending in TEXT:
        return file.read_text()
    if ending in SCENE_SUFFIXES:
        return tuple(read_scene(file))
    # Imported here, so that the server starts without them.
    from levelmill.importers.formats import ldtk, tiled

    if ending in (*TILED, ".json"):  # which older versions of Tiled saved
        return read_once(file, tiled.read_map)
    if ending in LDTK:
        return read_once(file, ldtk.read_project)
    raise ContentError(
        f"{file.name} is not a room file. Their names end in one of {', '.join(ENDINGS)}."
    )
