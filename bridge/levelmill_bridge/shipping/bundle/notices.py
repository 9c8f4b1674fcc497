"""Gathers the licences of what a bundle holds, which a game must pass on to its players."""

import ast
import importlib.metadata
import re
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

_LICENCE = re.compile(r"(?i)^(licen[sc]e|copying|notice)")
_KINDS = ("PYMODULE", "EXTENSION")


def write_notices(contents: Path, target: Path) -> None:
    """`contents` is PyInstaller's list of all that it packed."""
    packed = set(_packages_in(ast.literal_eval(contents.read_text("utf-8"))))
    owners = importlib.metadata.packages_distributions()
    names = {"levelmill", *(name for package in packed for name in owners.get(package, ()))}
    notices = [("Python", _pythons_licence())]
    for name in sorted(names, key=str.casefold):
        installed = importlib.metadata.distribution(name)
        files = (each for each in installed.files or () if each.parts[0].endswith("-info"))
        paths = (Path(each.locate()) for each in files if _LICENCE.match(each.name))
        texts = [path.read_text("utf-8", "replace") for path in paths if path.is_file()]
        stated = installed.metadata.get_all("License") or ["See the package's own pages."]
        notices.append((f"{name} {installed.version}", "\n\n".join(texts or stated)))
    target.write_text("\n\n".join(f"==== {name} ====\n\n{text}" for name, text in notices), "utf-8")


def _packages_in(entry: object) -> Iterator[str]:
    if isinstance(entry, tuple) and len(entry) == 3 and entry[2] in _KINDS:
        yield re.split(r"[./\\]", entry[0])[0]
    elif isinstance(entry, tuple | list):
        for each in entry:
            yield from _packages_in(each)


def _pythons_licence() -> str:
    paths = (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
    )
    texts = (path.read_text("utf-8", "replace") for path in paths if path.is_file())
    return next(texts, "The PSF License Agreement: https://docs.python.org/3/license.html")
