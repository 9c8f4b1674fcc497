"""Has Godot run the dock's baker, whether or not the project has the add-on."""

import re
import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from levelmill.model.level import Level
from levelmill.model.packing import pack
from levelmill_bridge.godot.bake.paints import Paint
from levelmill_bridge.godot.engine import (
    GodotError,
    addon_folder,
    run_headless,
    run_script,
    scratch_in,
)
from levelmill_bridge.tiles.description import SkinError

_MAX_OUTPUT_SHOWN = 2000


class BakeRequest(msgspec.Struct):
    name: str  # of the scene's root
    skin: str
    tile_set: str
    node: str  # that holds the TileSet, if `tile_set` is a scene
    paints: dict[str, Paint]
    hidden: list[str]  # names that get a marker and no look
    dual_grid: bool


class BakeResult(msgspec.Struct):
    error: str = ""
    needs_tiles: bool = False  # a room has no art, and the order no skin or TileSet
    warnings: list[str] = []
    unmapped: list[str] = []
    scene: str = ""
    params: dict[str, Any] = {}
    is_3d: bool = False


def read_skin(project: Path, order: BakeRequest) -> BakeResult:
    """Whether it is a 3D skin, or else what `LevelmillSkin.get_params` gives."""
    with scratch_in(project) as scratch:
        return _run(project, "params_command.gd", order, Path(scratch))


def run_baker(
    project: Path, level: Level, order: BakeRequest, other_storeys: Sequence[Level] | None = None
) -> BakeResult:
    """With `other_storeys`, even none, it bakes in 3D."""
    with scratch_in(project) as scratch:
        folder = Path(scratch)
        (folder / "level.level").write_bytes(pack(level))
        for index, storey in enumerate(other_storeys or []):
            (folder / f"storey_{index}.level").write_bytes(pack(storey))
        command = "command.gd" if other_storeys is None else "command_3d.gd"
        answer = _run(project, command, order, folder)
        if not answer.needs_tiles:
            answer.scene = (folder / "baked.tscn").read_text("utf-8")
    return answer


def _run(project: Path, command: str, order: BakeRequest, folder: Path) -> BakeResult:
    import_once(project)
    (folder / "order.json").write_bytes(msgspec.json.encode(order))
    _archive_addon(folder / "addon.zip")
    output = run_script(project, f"editor/bake/{command}", str(folder))
    if not (folder / "answer.json").is_file():
        raise GodotError(f"Godot could not bake. It said:\n{output[-_MAX_OUTPUT_SHOWN:]}")
    answer = msgspec.json.decode((folder / "answer.json").read_bytes(), type=BakeResult)
    if answer.error:
        errors = re.findall(r"(?m)^(?:SCRIPT )?ERROR.*", output)
        raise SkinError("\n".join([answer.error, *errors[:3]]))
    return answer


@cache  # it is most of a bake's time, and rooms, the skin and the scene all need it
def import_once(project: Path) -> None:
    """A texture that was never imported can't load, and takes the whole TileSet with it."""
    run_headless("--path", project, "--import")


def _archive_addon(path: Path) -> None:
    """A resource pack of the add-on's scripts and class names, which Godot lays over res://."""
    addon, classes = addon_folder(), []
    with zipfile.ZipFile(path, "w") as archive:
        for art in addon.glob("runtime/map3d/block_out/block_out.*"):
            if art.suffix in (".json", ".png"):
                archive.write(art, f"addons/levelmill/{art.relative_to(addon).as_posix()}")
        for script in addon.rglob("*.gd"):
            name = f"addons/levelmill/{script.relative_to(addon).as_posix()}"
            archive.writestr(name, text := script.read_text("utf-8"))
            if found := re.search(r"(?m)^class_name (\w+)\nextends (\w+)", text):
                facts = {"class": found[1], "base": found[2], "path": f"res://{name}"}
                flags = {"is_tool": text.startswith("@tool"), "is_abstract": False}
                classes.append({**facts, **flags, "language": "GDScript", "icon": ""})
        for data_folder in (".godot", "godot"):  # a project setting chooses
            listing = b"list=" + msgspec.json.encode(classes)
            archive.writestr(f"{data_folder}/global_script_class_cache.cfg", listing)
