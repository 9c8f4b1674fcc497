"""Lays CPython out as a small folder that needs no installing: the base of a desktop runtime."""

import posixpath
import sys
from pathlib import Path

from levelmill_bridge.godot.engine import addon_of_this_python
from levelmill_bridge.shipping.parts import notices
from levelmill_bridge.shipping.parts.binaries import linked_from, stripped, with_private_names
from levelmill_bridge.shipping.parts.bytecode import compiled
from levelmill_bridge.shipping.parts.cache import cached_files
from levelmill_bridge.shipping.parts.code import layout_key
from levelmill_bridge.shipping.parts.conda import LICENCES, python_prefix
from levelmill_bridge.shipping.parts.files import (
    Files,
    inside,
    matching,
    read_files,
    under,
    without,
    zipped,
)
from levelmill_bridge.shipping.parts.systems import PYTHON, System, this_system

# Windows itself ignores ucrtbase.dll. Wine 8 needs it, since its own lacks what numpy calls.
WINDOWS_LIBRARIES = ("python3*.dll", "vcruntime140*.dll", "msvcp140.dll", "ucrtbase.dll")

_UNUSED_MODULES = ("*/*", "*_test*", "*xx*", "_tkinter*", "_curses*", "readline*", "_remote*")
_UNUSED_PACKAGES = (
    *("test", "idlelib", "tkinter", "turtledemo", "curses", "ensurepip", "pydoc_data"),
    *("site-packages", "config-*", "__phello__"),
)
# Python reads these before it can load zlib.
_READ_FIRST = ("encodings/*", "importlib/__init__.pyc", "sitecustomize.pyc")


def interpreter(system: System) -> Files:
    """Its program, its libraries, the standard library and their licences, and no link."""
    if addon_of_this_python() and system == this_system():  # so that it needs no network
        added_by_pip = [system.site_packages, "bin", "Scripts", "share", "include", "etc"]
        return read_files(Path(sys.prefix), skipping=added_by_pip)
    return cached_files(f"python-{system.name}", layout_key(), lambda: _lay_out(system))


def _lay_out(system: System) -> Files:
    prefix = python_prefix(system)
    files = _binaries(system, prefix) | {system.stdlib_zip: _standard_library(system, prefix)}
    licences = inside(LICENCES, prefix)
    packages = sorted({posixpath.dirname(name) for name in licences})
    texts = (notices.notice(each, [*inside(each, licences).values()]) for each in packages)
    return files | {notices.FILE: "".join(texts).encode()}


def _binaries(system: System, prefix: Files) -> Files:
    modules = matching(inside(system.modules, prefix), "*.so", "*.pyd")
    files = under(system.modules, without(modules, *_UNUSED_MODULES))
    if system.os == "windows":
        files |= matching(prefix, system.program, *WINDOWS_LIBRARIES)
        libraries = matching(inside("Library/bin", prefix), "*.dll")
        return linked_from(files.values(), without(libraries, "api-ms-*")) | files
    files = {name: stripped(content) for name, content in files.items()}
    libraries = without(matching(prefix, "lib/lib*.so*", "lib/lib*.dylib"), "lib/libpython*")
    libraries = linked_from(files.values(), {n: stripped(data) for n, data in libraries.items()})
    files |= libraries
    if system.os == "linux":
        files = with_private_names(files, libraries)
    python = {system.program: f"bin/python{PYTHON}", system.libpython: system.libpython}
    return files | {name: stripped(prefix[source]) for name, source in python.items()}


def _standard_library(system: System, prefix: Files) -> bytes:
    sources = matching(inside(system.stdlib, prefix), "*.py")
    sources = without(sources, "turtle.py", *(f"{name}/*" for name in _UNUSED_PACKAGES))
    sources["sitecustomize.py"] = Path(__file__).with_name("startup.py").read_bytes()
    modules = compiled(sources)
    first = zipped(matching(modules, *_READ_FIRST), compress=False)
    return zipped(without(modules, *_READ_FIRST), onto=first)
