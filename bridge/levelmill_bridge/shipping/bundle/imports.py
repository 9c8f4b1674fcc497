"""The modules that a game's own generators need, which PyInstaller can't see by itself."""

import ast
import importlib.metadata
import importlib.util
from pathlib import Path
from typing import NamedTuple

from levelmill.model.files import ContentFile
from levelmill.recipes.user_code.origins import ENTRY_POINTS


class Imports(NamedTuple):
    modules: list[str]
    plugins: list[str]  # the installed packages that add generators


def imports_of(content: Path) -> Imports:
    names = {name for path in content.rglob("*.py") for name in _imported_by(path)}
    points = importlib.metadata.entry_points(group=ENTRY_POINTS)
    names |= {point.module for point in points}
    plugins = {point.dist.name for point in points if point.dist}
    return Imports(sorted(filter(_is_installed, names)), sorted(plugins))


def _imported_by(path: Path) -> set[str]:
    if path.name.startswith(("test_", ".")) or path.name == "conftest.py":
        return set()
    try:
        tree = ast.parse(ContentFile(path.name, path).read_text())
    except (SyntaxError, ValueError):  # its recipes have already failed with the line
        return set()
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names


def _is_installed(name: str) -> bool:
    """False for the game's own helper files, and for a name in a module that is no module."""
    try:
        return importlib.util.find_spec(name) is not None
    except (ImportError, AttributeError, ValueError):
        return False
