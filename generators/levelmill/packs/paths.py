"""How a pack spells files: by res:// paths, which mean the same on every machine."""

import os
from collections.abc import Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from msgspec import structs

from levelmill.model.errors import ContentError
from levelmill.model.files import ContentFile
from levelmill.model.project import Project
from levelmill.model.result import plain
from levelmill.model.sources import GODOT_ROOT
from levelmill.packs.index import PackOrder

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


def is_shadowed(path: str, project: Project) -> bool:
    """Whether the path, without its res://, means a file in levelmill/ instead."""
    return project.find_file(path.removeprefix(GODOT_ROOT), project.content).path.exists()


def relocated(order: PackOrder, project: Project) -> PackOrder:
    """An order from a pack of 0.1, which kept absolute paths, for the project where it now lies."""
    params = {key: _relocated(value, project) for key, value in order.params.items()}
    return structs.replace(order, recipe=_relocated(order.recipe, project), params=params)


def _relocated(value: Any, project: Project) -> Any:
    if not isinstance(value, str):
        return value
    written = PureWindowsPath(value)
    if not (written.is_absolute() or PurePosixPath(value).is_absolute()):
        return value
    in_a_game = any(os.path.isfile(each / "project.godot") for each in Path(value).parents)  # noqa: PTH113
    if os.path.isfile(value) and not in_a_game:  # noqa: PTH113
        return value
    tails = ("/".join(written.parts[start:]) for start in range(1, len(written.parts)))
    found = (tail for tail in tails if os.path.isfile(project.root / tail))  # noqa: PTH113
    return next((GODOT_ROOT + tail for tail in found), value)
