"""Spells recipes and files by names and res:// paths, which mean the same on every machine."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from levelmill.model.errors import ContentError
from levelmill.model.files import ContentFile
from levelmill.model.project import Project
from levelmill.model.result import plain
from levelmill.model.sources import GODOT_ROOT
from levelmill.recipes.recipe import Recipe

_BUILT_IN = "built-in://"  # no request can name one of levelmill's own files


def res_path(path: Path, project: Project) -> str:
    """One outside the project begins with `res://..`."""
    try:
        relative = Path(os.path.relpath(path, project.root))
        if relative.parts[:1] == ("..",):  # the project may have been named through a link
            relative = Path(os.path.relpath(path.resolve(), project.root.resolve()))
    except ValueError:
        raise ContentError(f"{path} is on another drive. Move it into the project.") from None
    return GODOT_ROOT + relative.as_posix()


def stored(value: object, project: Project) -> Any:
    """A parameter's value as plain data. Paths inside it, as in `city_params`, count too."""
    if isinstance(value, ContentFile):
        return res_path(value.path, project) if value.root else _BUILT_IN + value.name
    if isinstance(value, Mapping):
        return {key: stored(each, project) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [stored(each, project) for each in value]
    if isinstance(value, str | os.PathLike):
        text = os.fspath(value)
        is_file = Path(text).is_absolute() and os.path.isfile(text)  # noqa: PTH113  (never raises)
        return res_path(Path(text), project) if is_file else text
    return plain(value)


def name_in_requests(recipe: Recipe, project: Project) -> str:
    file, root = recipe.file, project.root.resolve()
    if not (file and file.suffix.lower() == ".toml" and file.resolve().is_relative_to(root)):
        return recipe.name
    path = file.resolve().relative_to(root)
    if path.parts[0] == project.content.name:
        return path.relative_to(path.parts[0]).with_suffix("").as_posix()
    return f"{GODOT_ROOT}{path.as_posix()}"


def portable_name(recipe: Recipe, project: Project) -> str:
    """A name that also finds a recipe outside the project."""
    path = res_path(recipe.file, project) if recipe.file else ""
    return path if path.startswith(f"{GODOT_ROOT}../") else name_in_requests(recipe, project)
