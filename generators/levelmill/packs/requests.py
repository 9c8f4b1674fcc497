"""Where a pack may be written, and the dock's way to ask for one."""

from pathlib import Path
from typing import Any

import msgspec

from levelmill.model.errors import ContentError, ParameterError
from levelmill.model.project import Project
from levelmill.packs.building import write_pack
from levelmill.packs.index import EXTENSION, PackOrder
from levelmill.packs.paths import relocated
from levelmill.packs.reading import Pack
from levelmill.recipes.runner import Progress


def check_pack_path(path: Path, written: str, project: Project) -> None:
    if path.resolve().suffix.lower() != EXTENSION:
        raise ContentError(f"'{written}' must end in {EXTENSION}, or the game won't find it.")
    if path.resolve().is_relative_to(project.content.resolve()):
        raise ContentError(f"Godot ignores the folder of '{written}'. Put the pack in another.")


def orders_in(path: Path, project: Project) -> list[PackOrder]:
    """What the file was asked to hold. It raises if that is no pack, or can't be read."""
    if not (path.exists() and path.stat().st_size):
        return []
    return [relocated(order, project) for order in Pack(path).orders]


def pack_on_request(
    written: str, orders: list[dict[str, Any]], project: Project, progress: Progress
) -> list[str]:
    path = project.find_file(written, project.root).path
    check_pack_path(path, written, project)
    orders_in(path, project)  # so that no other file is replaced
    try:
        checked = [relocated(each, project) for each in msgspec.convert(orders, list[PackOrder])]
    except msgspec.ValidationError as error:
        raise ParameterError(f"An order for the pack is wrong: {error}.") from None
    return write_pack(checked, path, project=project, progress=progress)
