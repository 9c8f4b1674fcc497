"""The packages that a game's own generators import, or that add generators to it."""

import ast
import importlib.metadata
import importlib.util
import posixpath
import sys
from pathlib import Path

from levelmill import LevelmillError
from levelmill.model.files import decode_text
from levelmill.model.sources import files_under
from levelmill.recipes.user_code.origins import ENTRY_POINTS
from levelmill_bridge.shipping.bundle.mentions import is_test
from levelmill_bridge.shipping.package_list import listed_packages
from levelmill_bridge.shipping.parts.files import Files, read_files, under, without
from levelmill_bridge.shipping.parts.packages import Packages, installed

_PROVIDED = sys.stdlib_module_names | {"levelmill", "levelmill_bridge"}


def packages_of(content: Path) -> Packages:
    scripts = [path.relative_to(content) for path in files_under(content)]
    scripts = [path for path in scripts if path.suffix.lower() == ".py"]
    own = {path.as_posix(): (content / path).read_bytes() for path in scripts}
    points = importlib.metadata.entry_points(group=ENTRY_POINTS)
    wanted = {
        *map(str, listed_packages(content)),
        *(each.dist.name for each in points if each.dist),
    }
    unread = {point.module.partition(".")[0] for point in points}
    for file, text in own.items():
        unread |= {name for name in _imports_in({file: text}) if not _is_helper(name, file, own)}
    loose: Files = {}
    seen = set(_PROVIDED)
    owners = importlib.metadata.packages_distributions() if unread - seen else {}
    while unread := unread - seen:
        seen.add(name := min(unread))
        packages = owners.get(name, [])
        wanted.update(packages)
        if not (packages and all(map(_holds_its_modules, packages))):
            loose |= (files := _module_files(name))
            unread |= _imports_in(files)
    return Packages(sorted(wanted), loose)


def _is_helper(name: str, importer: str, own: Files) -> bool:
    """Whether the game's own file answers that import: one beside it, or at the folder's top."""
    stems = {name, posixpath.join(posixpath.dirname(importer), name)}
    others = (file for file in own if file != importer)
    return any(
        file[:-3] == stem or file.startswith(f"{stem}/") for file in others for stem in stems
    )


def _holds_its_modules(name: str) -> bool:
    package = installed(name)
    return not (package and '"editable"' in (package.read_text("direct_url.json") or ""))


def _module_files(name: str) -> Files:
    """Nothing for a module that is not there: its recipes have failed, or can do without."""
    try:
        spec = importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return {}
    files: Files = {}
    for folder in (spec and spec.submodule_search_locations) or ():
        files |= without(under(name, read_files(Path(folder))), "*/.*", "*/tests/*")
    if spec and spec.has_location and spec.origin and not files:
        files[Path(spec.origin).name] = Path(spec.origin).read_bytes()
    return files if any(each.endswith((".py", ".so", ".pyd")) for each in files) else {}


def _imports_in(files: Files) -> set[str]:
    """The top-level names."""
    names = set()
    for name, content in files.items():
        if not name.lower().endswith(".py") or is_test(name):
            continue
        try:
            tree = ast.parse(decode_text(content, name))
        except (SyntaxError, ValueError, LevelmillError):  # its recipes have failed with the line
            continue
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return {name.partition(".")[0] for name in names}
