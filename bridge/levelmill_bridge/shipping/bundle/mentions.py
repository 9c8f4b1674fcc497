"""The data files that a game's scripts, scenes and tables name, whole or in parts."""

import fnmatch
import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from levelmill.importers.formats.godot import CACHE_FOLDER
from levelmill.importers.room_files import LDTK, TEXT, TILED
from levelmill.model.project import CONTENT_FOLDER
from levelmill.model.sources import GODOT_ROOT

SETS = (".toml", *TEXT, *TILED, *LDTK)

_DATA = (".csv", ".tsv", ".xlsx", ".json", *SETS)
_SCRIPTS = (".gd", ".cs")
_GAME_FILES = (*_SCRIPTS, ".tscn", ".tres")
_TABLES = (".csv", ".tsv")
_OTHER_TEXT = (".json", ".cfg", ".godot", ".toml", *_TABLES)
_QUOTED = re.compile(r""""([^"\n]{1,300})"|'([^'\n]{1,300})'""")
_CELL = re.compile(r'([^,;\t\n"]{1,300})')
_PLACEHOLDER = re.compile(r"%[-+\d.]*[sdf]|\{[^{}]*\}")
_MASK = re.compile(r"(?i)(?<![a-z])masks?(?![a-z])")
# Before a plain word, this shows that it is a folder's name.
_PATH_WORK = re.compile(r"(/|(path|join|listdir|file)\w*\(.*)\s*[rf]?$")
_OWN = f"{CONTENT_FOLDER}/"


def project_files(root: Path) -> Iterator[str]:
    """Without hidden files, environments, and the runtime of an export into the project."""
    for folder, folders, files in os.walk(root):
        here = Path(folder).relative_to(root)
        is_ours = here.as_posix() in ("addons/levelmill", CACHE_FOLDER)
        if is_ours or here.name == "levelmill_runtime" or "pyvenv.cfg" in files:
            folders.clear()
            continue
        folders[:] = sorted(each for each in folders if not is_private(each))
        yield from ((here / each).as_posix() for each in sorted(files) if not is_private(each))


def is_private(name: str) -> bool:
    return name.startswith((".", "~")) or name == "__pycache__"


def is_test(name: str) -> bool:
    return bool(re.fullmatch(r"test_.*\.py|.*_test\.py|conftest\.py", posixpath.basename(name)))


def mentioned_files(root: Path) -> set[str]:
    """A trial can't see these read: the game passes them, or only some seeds need them."""
    files = {each.lower(): each for each in project_files(root)}
    mentioned: set[str] = set()
    for name, source in files.items():
        is_own = name.startswith(_OWN)
        is_python = is_own and name.endswith(".py") and not is_test(name)
        is_read = is_python or name.endswith(_GAME_FILES + _OTHER_TEXT)
        if not is_read or name.startswith("addons/") or name == "export_presets.cfg":
            continue
        text = (root / source).read_text("utf-8", "replace")
        # Nearly every picture that a game names is Godot's to draw, and no mask.
        own_kinds = ("",) if is_python else (*_DATA, ".png") if _MASK.search(text) else _DATA
        for line, pattern in _patterns_in(name, text):
            kinds = (*_DATA, ".png") if _MASK.search(line) else _DATA
            other_kinds = kinds if is_own or name.endswith(_GAME_FILES) else ()
            mentioned.update(
                files[each]
                for each in _matching(pattern, files)
                if each.endswith(own_kinds if each.startswith(_OWN) else other_kinds)
            )
    return mentioned


def _patterns_in(name: str, text: str) -> Iterator[tuple[str, str]]:
    """Each path that the file's text may become, with its line."""
    folders = {CONTENT_FOLDER, "", posixpath.dirname(name) if name.startswith(_OWN) else ""}
    for line in text.lower().splitlines():
        if line.lstrip().startswith(("#", "//")):
            continue
        for literal in (_CELL if name.endswith(_TABLES) else _QUOTED).finditer(line):
            path = literal[literal.lastindex or 0].strip().replace("\\", "/")
            if not ("." in path or "/" in path or _PATH_WORK.search(line[: literal.start()][-80:])):
                continue
            bases = {""} if path.startswith(GODOT_ROOT) else folders
            path = path.removeprefix(GODOT_ROOT)
            if name.endswith((".py", *_SCRIPTS)):
                yield from ((line, each) for folder in bases for each in _globs_of(folder, path))
            elif "*" not in path:
                yield from ((line, _joined(folder, path)) for folder in bases)


def _globs_of(folder: str, literal: str) -> Iterator[str]:
    """Code may fill in a placeholder, put a name before an ending, or add to a path's start."""
    path = _PLACEHOLDER.sub("*", literal)
    whole = _joined(folder, f"*{path}" if re.fullmatch(r"(_\w*)?\.\w+", path) else path)
    fixed = whole.partition("*")[0]
    if re.search(r"\.\w+$", whole):
        yield from [whole] if fixed else []
    elif fixed.startswith(_OWN) and fixed != _OWN:
        yield from (whole, f"{whole}/**")
        yield from [f"{whole}*"] if "/" in path and not path.endswith("/") else []


def _joined(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path))


def _matching(pattern: str, paths: dict[str, str]) -> list[str]:
    """A * stays within one folder, and a last ** does not."""
    if "*" not in pattern:
        return [pattern] if pattern in paths else []
    found = fnmatch.filter(paths, pattern.replace("[", "[[]"))
    depth = pattern.count("/")
    return [each for each in found if pattern.endswith("/**") or each.count("/") == depth]
