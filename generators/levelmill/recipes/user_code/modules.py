"""Loads the Python files in a game's levelmill/ folder, and again once any of them has changed.

They form a package of their own and never join `sys.path`, so that two games in one process, or a
file named like a library, can't disturb each other. They are compiled from their text each time,
which needs no .pyc and works the same in a bundled game.
"""

import builtins
import importlib
import linecache
import sys
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from levelmill.model.errors import LevelmillError
from levelmill.model.files import ContentFile
from levelmill.model.project import Project
from levelmill.model.sources import files_under, time_and_size

PACKAGE_PREFIX = "_levelmill_game"
# A module may have read one of these as it was loaded.
_DATA = (".csv", ".tsv", ".xlsx", ".json", ".txt", ".toml")
_NEVER_SHADOWED = sys.stdlib_module_names | {"levelmill", "numpy"}

_loaded: dict[Project, "Modules"] = {}
_lock = threading.Lock()


class Modules:
    """One state of a game's files. Each module is run when it is first asked for."""

    def __init__(self, package: str, folder: Path, texts: Mapping[Path, str], key: object) -> None:
        self.package, self.texts, self.key = package, texts, key
        self._folder = folder
        self._paths = {self._name_of(path): path for path in texts}
        parts = (name.split(".") for name in self._paths)
        self._packages = {".".join(each[:end]) for each in parts for end in range(1, len(each))}
        self._modules: dict[str, ModuleType] = {}
        self._lock = threading.RLock()

    def load(self, path: Path) -> ModuleType:
        with self._lock:
            return self._module(self._name_of(path))

    def _name_of(self, path: Path) -> str:
        parts = path.relative_to(self._folder).with_suffix("").parts
        dotless = (part.replace(".", "_") for part in parts if part != "__init__")
        return ".".join([self.package, *dotless])

    def _module(self, name: str) -> ModuleType:
        if name in self._modules:
            return self._modules[name]
        if not self._has(name):
            raise ModuleNotFoundError(f"No module named '{name.partition('.')[2]}'")
        above, _, last = name.rpartition(".")
        parent = self._module(above) if above else None
        if name not in self._modules:  # its package may have imported it
            self._run(name)
        if parent and not hasattr(parent, last):
            setattr(parent, last, self._modules[name])
        return self._modules[name]

    def _has(self, name: str) -> bool:
        return name in self._paths or name in self._packages

    def _run(self, name: str) -> None:
        module = self._modules[name] = sys.modules[name] = ModuleType(name)
        path = self._paths.get(name)
        is_package = path is None or path.stem == "__init__"
        module.__package__ = name if is_package else name.rpartition(".")[0]
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": self._import}
        if path is None:
            return
        module.__file__ = str(path)
        try:
            # An empty text may stand for one that could not be read, and this then says why.
            text = self.texts[path] or ContentFile(path.name, path).read_text()
            linecache.cache[str(path)] = (len(text), None, text.splitlines(True), str(path))
            exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
        except BaseException:
            del self._modules[name]
            importlib.invalidate_caches()  # the user may install what is missing, and try again
            raise

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """`import helpers` finds a file beside the importer, then one at the folder's top."""
        here, top = (globals or {}).get("__package__") or self.package, name.partition(".")[0]
        if level:
            base = here.rsplit(".", level - 1)[0]
        else:
            importer = (globals or {}).get("__name__")
            nearby = (each for each in (here, self.package) if f"{each}.{top}" != importer)
            base = next((each for each in nearby if self._has(f"{each}.{top}")), "")
            if not base or top in _NEVER_SHADOWED:
                return builtins.__import__(name, globals, locals, fromlist or ())
        with self._lock:
            module = self._module(f"{base}.{name}" if name else base)
            for member in fromlist or ():
                if self._has(inner := f"{module.__name__}.{member}"):
                    vars(module).setdefault(member, self._module(inner))
            return module if fromlist else self._module(f"{base}.{top}")


def modules_of(project: Project) -> Modules:
    files = list(files_under(project.content))
    scripts = (path for path in files if path.suffix.lower() == ".py" and project.allows(path))
    # By text, since two quick saves may leave a file's time and size as they were.
    texts = {path: _text_of(path) for path in scripts}
    key = texts, [(path, time_and_size(path)) for path in files if path.suffix.lower() in _DATA]
    if not texts:
        return Modules(PACKAGE_PREFIX, project.content, texts, key)
    with _lock:
        known = _loaded.get(project)
        if known is None or known.key != key:
            package = known.package if known else f"{PACKAGE_PREFIX}{len(_loaded)}"
            for name in [name for name in list(sys.modules) if name.split(".")[0] == package]:
                del sys.modules[name]
            _loaded[project] = Modules(package, project.content, texts, key)
        return _loaded[project]


def _text_of(path: Path) -> str:
    try:
        return ContentFile(path.name, path).read_text()
    except LevelmillError:
        return ""
