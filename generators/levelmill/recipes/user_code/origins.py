"""The places that can define generators: a game's Python files, and installed packages."""

import functools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Literal, TypeAlias

from levelmill.model.errors import LevelmillError, ScriptError
from levelmill.model.generator import EXPOSED, Generator, Layout, Step
from levelmill.model.project import CONTENT_FOLDER, Project
from levelmill.recipes.builtin import RECIPES
from levelmill.recipes.recipe import Recipe
from levelmill.recipes.user_code.modules import modules_of
from levelmill.recipes.user_code.tracebacks import INSTALLED_PACKAGES, locating_script_errors

Kind: TypeAlias = Literal["layout", "step", "recipe", "function"]

ENTRY_POINTS = "levelmill.generators"
_USES_LEVELMILL = re.compile(r"(?m)^\s*((from|import)\b.*\blevelmill\b|@(layout|step|expose)\b)")
_DECLARATION = re.compile(r"(?ms)^@(?:\w+\.)?(layout|step|expose)\b.*?^(?:async )?def (\w+)")
_RECIPE = re.compile(r"""(?m)^\w[^#\n]*\bRecipe\(\s*["']([^"'\n]+)["']""")
_TEST = re.compile(r"test_.*|.*_test|conftest")


@dataclass(frozen=True)
class Origin:
    label: str  # as messages name it
    load: Callable[[], object]
    root: Path
    path: Path | None = None
    # What its text seems to define. So a request runs no file that it does not need, and a file
    # that can't run still answers for its names.
    claims: tuple[tuple[Kind, str], ...] = ()

    def members(self) -> list[tuple[Kind, str, object]]:
        with locating_script_errors(self.root):
            loaded = self.load()
        values = list(vars(loaded).values()) if isinstance(loaded, ModuleType) else [loaded]
        return [(*named, value) for value in values if (named := _kind_and_name(value))]


def files_of(project: Project) -> list[Origin]:
    """Other files are helpers, which run only if they are imported."""
    modules = modules_of(project)
    return [
        Origin(
            f"{CONTENT_FOLDER}/{path.relative_to(project.content).as_posix()}",
            functools.partial(modules.load, path),
            project.root,
            path,
            tuple(_claims(text)),
        )
        for path, text in modules.texts.items()
        if (not text or _USES_LEVELMILL.search(text)) and not _TEST.fullmatch(path.stem)
    ]


def packages(root: Path) -> list[Origin]:
    return [Origin(label, load, root) for label, load in _entry_points()]


@functools.cache
def _entry_points() -> list[tuple[str, Callable[[], object]]]:
    from importlib.metadata import EntryPoint, entry_points  # slow, and seldom needed

    def load(point: EntryPoint) -> object:
        try:
            return point.load()
        except (ImportError, AttributeError) as fault:
            raise ScriptError(
                f"The installed entry point '{point.name} = {point.value}' can't be loaded: "
                f"{fault}. Reinstall or remove its package."
            ) from fault

    points = sorted(entry_points(group=ENTRY_POINTS), key=lambda point: (point.name, point.value))
    INSTALLED_PACKAGES.update({point.module.partition(".")[0] for point in points} - {"levelmill"})
    return [(point.value, functools.partial(load, point)) for point in points]


def fault_of(origin: Origin) -> LevelmillError | None:
    try:
        origin.members()
    except LevelmillError as error:
        return error
    return None


def _claims(text: str) -> Iterator[tuple[Kind, str]]:
    kinds: dict[str, Kind] = {"layout": "layout", "step": "step", "expose": "function"}
    yield from ((kinds[decorator], name) for decorator, name in _DECLARATION.findall(text))
    yield from (("recipe", name) for name in _RECIPE.findall(text))


def _kind_and_name(value: object) -> tuple[Kind, str] | None:
    """None too for what a module only borrows from levelmill or from a TOML file."""
    if isinstance(value, Layout | Step) and not value.is_built_in:
        return "layout" if isinstance(value, Layout) else "step", value.name
    if isinstance(value, Recipe):
        is_read = value.file is not None and value.file.stem == value.name.rpartition("/")[2]
        return None if is_read or RECIPES.get(value.name) is value else ("recipe", value.name)
    if not isinstance(value, Generator) and getattr(value, EXPOSED, None) is True:
        return "function", getattr(value, "__name__", "")
    return None
