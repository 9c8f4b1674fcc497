"""The files that a pack names, as the project where it now lies has them."""

import os
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from msgspec import structs

from levelmill.model.project import Project
from levelmill.model.sources import GODOT_ROOT
from levelmill.packs.index import PackOrder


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
