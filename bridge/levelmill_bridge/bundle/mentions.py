"""The data files that a game's scripts, scenes and tables name, whole or in parts."""

import fnmatch
import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from levelmill.importers.godot_cache import CACHE_FOLDER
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
_MASK = re.compile(r"(?i)\bmasks?\b")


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
    files = list(project_files(root))
    own = [each for each in files if each.startswith(f"{CONTENT_FOLDER}/")]
    data = [each for each in files if each.lower().endswith(_DATA)]
    pictures = [each for each in files if each.lower().endswith(".png")]
    own_data = sorted({*own} & {*data})
    mentioned: set[str] = set()
    for source in files:
        name = source.lower()
        is_python = source in own and name.endswith(".py") and not is_test(source)
        is_read = is_python or name.endswith(_GAME_FILES + _OTHER_TEXT)
        if not is_read or name.startswith("addons/") or name == "export_presets.cfg":
            continue
        text = (root / source).read_text("utf-8", "replace")
        if is_python:
            candidates = sorted({*own, *data})
        else:
            # Nearly every picture that a game names is Godot's to draw, and no mask.
            masks = pictures if _MASK.search(text) and not name.endswith((".tscn", ".tres")) else []
            is_trusted = name.endswith(_GAME_FILES) or source in own
            candidates = (data if is_trusted else own_data) + masks
        pieces = (_CELL if name.endswith(_TABLES) else _QUOTED).finditer(text)
        literals = {piece[piece.lastindex or 0].strip() for piece in pieces}
        folders = {CONTENT_FOLDER, "", *([posixpath.dirname(source)] if source in own else [])}
        is_code = is_python or name.endswith(_SCRIPTS)
        lowered = {each.lower(): each for each in candidates}
        for literal in literals:
            if is_python or "." in literal or "/" in literal:
                for pattern in _patterns(literal.lower(), folders, is_code):
                    mentioned.update(lowered[each] for each in _fitting(pattern, lowered))
    return mentioned


def _patterns(literal: str, folders: set[str], is_code: bool) -> Iterator[str]:
    """The paths that a piece of text may become. Only code puts a path together."""
    path = literal.replace("\\", "/")
    if path.startswith(GODOT_ROOT):
        path, folders = path.removeprefix(GODOT_ROOT), {""}
    if not is_code:
        if "*" not in path:
            yield from (posixpath.normpath(posixpath.join(each.lower(), path)) for each in folders)
        return
    path = _PLACEHOLDER.sub("*", path)
    path = f"*{path}" if re.fullmatch(r"(_\w*)?\.\w+", path) else path
    for folder in folders:
        whole = posixpath.normpath(posixpath.join(folder.lower(), path))
        inner = whole.removeprefix(f"{CONTENT_FOLDER}/")
        if inner != whole and inner.strip("*/."):
            yield whole
            if "*" not in inner and ("/" in path or "." not in path):
                yield f"{whole}/**"
                yield from [f"{whole}*"] if "/" in path and not path.endswith("/") else []
        elif not whole.startswith("*"):
            yield from [whole] if "*" not in whole or "." in posixpath.basename(whole) else []


def _fitting(pattern: str, paths: dict[str, str]) -> list[str]:
    """A * stays within one folder, and a last ** does not."""
    if "*" not in pattern:
        return [pattern] if pattern in paths else []
    found = fnmatch.filter(paths, pattern.replace("[", "[[]"))
    depth = pattern.count("/")
    return [each for each in found if pattern.endswith("/**") or each.count("/") == depth]
