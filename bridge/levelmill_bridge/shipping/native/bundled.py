"""Lets an exported game run its bundle's Python inside Godot."""

import importlib.util
import re
import sys
from pathlib import Path

from levelmill_bridge.setup.install import PRIVATE_FOLDER
from levelmill_bridge.shipping.native.building import FOLDER, build
from levelmill_bridge.shipping.native.compiler import EmbedError

_HOST_SETTING = re.compile(rb'(?m)^python/host(\.\w+)?\s*=\s*"embedded"')
_PYTHON_LIBRARY = re.compile(r"libpython3\.\d+.*\.(so.*|dylib)|python3\d+t?\.dll|Python")
_PYC_HEADER = importlib.util.MAGIC_NUMBER + bytes(12)
_PACKAGE, _NAMESPACE = 1, 3  # PyInstaller's kinds of module


def is_wanted_by(project: Path) -> bool:
    settings = (project / "project.godot").read_bytes()
    return bool(_HOST_SETTING.search(settings)) or (project / PRIVATE_FOLDER / FOLDER).is_dir()


def add_to(server: Path) -> None:
    """`server` is the bundle's program."""
    inside, folder = server.with_name("_internal"), server.with_name(FOLDER)
    _extract_modules(server, inside)
    pythons = [path for path in inside.iterdir() if _PYTHON_LIBRARY.fullmatch(path.name)]
    if not pythons:
        raise EmbedError(f"The bundle has no Python library in {inside}.")
    # The bundle's own program finds these through LD_LIBRARY_PATH, which Godot does not have.
    helpers = sorted({*inside.glob("lib*.so*")} - {*pythons}) if sys.platform == "linux" else []
    import_path = [inside / "base_library.zip", *inside.glob("**/lib-dynload"), inside]
    folder.mkdir(exist_ok=True)
    # Python takes its import path from the file that is named after its program.
    lines = [f"{_from_beside(entry, server)}\n" for entry in import_path]
    (folder / "python._pth").write_text("".join(lines), "utf-8")
    libraries = [_from_beside(path, server) for path in (*helpers, pythons[0])]
    build(folder, libraries, Path("python"), server.parent)


def _from_beside(path: Path, server: Path) -> Path:
    return ".." / path.relative_to(server.parent)


def _extract_modules(server: Path, inside: Path) -> None:
    """PyInstaller keeps modules within its program, where a plain Python can't import them."""
    readers = importlib.import_module("PyInstaller.archive.readers")
    program = readers.CArchiveReader(str(server))
    modules = {"struct": program.extract("struct")}  # which its launcher needs, and keeps apart
    archive = program.open_embedded_archive(next(n for n in program.toc if n.endswith(".pyz")))
    for name, (kind, *_) in archive.toc.items():
        if kind != _NAMESPACE:
            modules[f"{name}.__init__" if kind == _PACKAGE else name] = archive.extract(name, True)
    for name, code in modules.items():
        path = inside / f"{name.replace('.', '/')}.pyc"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_PYC_HEADER + code)
