"""The files that requests read: which of them an error lies in, and whether any has changed."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from levelmill.model.errors import LevelmillError
from levelmill.model.files import ContentFile
from levelmill.model.reads import record

GODOT_ROOT = "res://"
_LINE = r"(?:[^:\n]{0,60}? (?:line|row)|: .*?\(at line) (\d+)"  # ours, or a parser's

_found: ContextVar[list[ContentFile] | None] = ContextVar("found", default=None)
_watched: dict[Path, tuple[int, int]] = {}
_changes: dict[Path, int] = {}


def note(file: ContentFile) -> ContentFile:
    record("found", file.path)
    if (found := _found.get()) is not None:
        found.append(file)
    if file.path not in _watched:
        _watched[file.path] = time_and_size(file.path)
    return file


@contextmanager
def locating_file_errors(root: Path) -> Iterator[None]:
    """Gives an error the file and line that its message begins with, as fields."""
    outer = _found.get()
    found = [] if outer is None else outer
    entered = _found.set(found)
    try:
        yield
    except LevelmillError as error:
        if not error.file:
            _locate(error, found, root)
        raise
    finally:
        _found.reset(entered)


def shown_path(path: Path, root: Path | None) -> str:
    """The res:// path, or the absolute one of a file that lies in no project."""
    path = path.resolve()
    if root and path.is_relative_to(root.resolve()):
        return GODOT_ROOT + path.relative_to(root.resolve()).as_posix()
    return path.as_posix()


def stamp_of(folder: Path) -> str:
    """Changes when a file in `folder` does, or any other that a request has named."""
    for path, known in list(_watched.items()):
        if (now := time_and_size(path)) != known:
            _watched[path] = now
            _changes[path] = _changes.get(path, 0) + (not path.is_relative_to(folder))
    listing = [(str(path), time_and_size(path)) for path in files_under(folder)]
    return hashlib.blake2b(ascii((listing, sum(_changes.values()))).encode()).hexdigest()[:16]


def files_under(folder: Path) -> Iterator[Path]:
    """In a fixed order, without caches, environments, and the drafts and locks of editors."""
    for parent, folders, names in os.walk(folder):
        if "pyvenv.cfg" in names:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__pycache__")))
        wanted = (name for name in names if not name.startswith((".", "~$", "#")))
        yield from (Path(parent, name) for name in sorted(wanted))


def time_and_size(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError:
        return 0, -1
    return status.st_mtime_ns, status.st_size


def _locate(error: LevelmillError, found: list[ContentFile], root: Path) -> None:
    """Of the files that the message names, the first with a line; or else the first."""
    mentions = []
    for file in dict.fromkeys(found):
        names = "|".join(map(re.escape, (file.name, file.path.name)))
        at = re.search(rf"(?<![\w./\\-])(?:{names})(?!\w)(?:{_LINE})?", error.message)
        if at and file.path.is_file():
            mentions.append((not at[1], at.start(), int(at[1] or 0), file.path))
    if mentions:
        *_, error.line, path = min(mentions)
        error.file = shown_path(path, root)
