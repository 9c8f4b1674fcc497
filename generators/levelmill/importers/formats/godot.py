"""Reads room scenes from the cache in which Godot described them, and says when that is stale.

The add-on's rooms/describe_command.gd writes these files, and hashes as `_digest` does. A reader of
several scenes calls `check_scenes` first.
"""

import codecs
import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import msgspec

from levelmill.importers.conversion.words import DOOR, says
from levelmill.importers.drawing import Drawing
from levelmill.model import limits
from levelmill.model.errors import ContentError, LevelmillError
from levelmill.model.files import ContentFile, read_bytes
from levelmill.model.project import CONTENT_FOLDER
from levelmill.model.sources import GODOT_ROOT

FORMAT = 1
CACHE_FOLDER = f"{CONTENT_FOLDER}/room_cache"
SCENE_SUFFIXES = (".tscn", ".scn")
UNPAINTED = "has no square or isometric tiles, and no collision shapes that enclose a floor."

_TEXT_SUFFIXES = (".tscn", ".tres", ".gd", ".cs", ".svg", ".import", ".gltf", ".obj")
_MAX_SCENES_NAMED = 5


class StaleRoomsError(LevelmillError):
    """Godot has not read these room scenes since they last changed."""

    code = "stale_rooms"

    def __init__(self, project: Path, scenes: Sequence[str]) -> None:
        super().__init__(project, scenes)
        self.project = project
        self.scenes = list(scenes)  # res:// paths

    def __str__(self) -> str:
        more = len(self.scenes) - _MAX_SCENES_NAMED
        named = ", ".join(self.scenes[:_MAX_SCENES_NAMED]) + (f" and {more} more" * (more > 0))
        return (
            f"Godot has yet to read these new or changed rooms: {named}. Run 'levelmill import' on "
            f"their set, or play the game from the editor; either brings {CACHE_FOLDER} up to date."
        )

    def saying(self, message: str) -> Self:
        """It stays as it is: its `args` must bring the scenes back from a worker process."""
        return self

    def details(self) -> dict[str, object]:
        return {"scenes": self.scenes}


class _Header(msgspec.Struct):
    format: int
    depends: dict[str, str]  # the digest of each res:// path, the scene's own among them
    fault: str = ""  # why Godot could not read it. A file that was missing has an empty digest


def check_scenes(files: Iterable[ContentFile]) -> None:
    """Raises one error for all the stale scenes, so that one run of Godot can read them all."""
    scenes = [locate(file) for file in files if file.path.suffix.lower() in SCENE_SUFFIXES]
    stale = [(project, scene) for project, scene in scenes if _fresh(project, scene) is None]
    if stale:
        first = stale[0][0]
        raise StaleRoomsError(first, [scene for project, scene in stale if project == first])


def forget_faults(project: Path, scenes: Iterable[str]) -> list[str]:
    """Removes the descriptions of those that Godot could not read, and gives their paths."""
    faulty = []
    for scene in scenes:
        description = _fresh(project, scene)
        if description and msgspec.json.decode(description, type=_Header).fault:
            _cache_file(project, scene).unlink()
            faulty.append(scene)
    return faulty


def description_of(file: ContentFile) -> bytes:
    """The JSON. It changes whenever the scene or anything that it depends on does."""
    project, scene = locate(file)
    description = _fresh(project, scene)
    if description is None:
        raise StaleRoomsError(project, [scene])
    return description


def sources_of(project: Path, scene: str) -> list[str]:
    """The files that the scene was described from. All paths are relative to the project."""
    description = _fresh(project, GODOT_ROOT + scene)
    depends = msgspec.json.decode(description, type=_Header).depends if description else {}
    return [path.removeprefix(GODOT_ROOT) for path in depends]


def locate(file: ContentFile) -> tuple[Path, str]:
    """The scene's project, and its res:// path there."""
    path = file.path.resolve()
    root = file.root.resolve() if file.root else None
    folders = [each for each in path.parents if not file.confined or each == root]
    project = next((each for each in folders if (each / "project.godot").is_file()), root)
    if project is None or project not in folders:
        raise ContentError(f"{file.name} lies in no Godot project, so Godot can't read it.")
    return project, GODOT_ROOT + path.relative_to(project).as_posix()


def _cache_file(project: Path, scene: str) -> Path:
    return project / CACHE_FOLDER / f"{scene.removeprefix(GODOT_ROOT)}.json"


def _fresh(project: Path, scene: str) -> bytes | None:
    source = project / scene.removeprefix(GODOT_ROOT)
    cached = _cache_file(project, scene)
    is_project = (project / "project.godot").is_file()
    # An exported game keeps its scenes in a pack, where they can't change. Its bundle has
    # empty files under their names, for patterns to find.
    packed = not is_project and not (source.exists() and source.stat().st_size)
    trusted = packed and cached.is_file()
    if not trusted:
        read_bytes(source, limits.CONTENT_BYTES)  # says so if it is missing or huge
    description = read_bytes(cached, limits.CONTENT_BYTES) if cached.is_file() else b""
    try:
        header = msgspec.json.decode(description, type=_Header)
    except msgspec.DecodeError:  # as after a merge conflict
        header = _Header(0, {})
    current = header.format == FORMAT and scene in header.depends
    if current and (trusted or all(_matches(project, *each) for each in header.depends.items())):
        return description
    if not is_project:
        raise ContentError(
            f"{source} lies in no Godot project, and {CACHE_FOLDER} has no current description."
        )
    return None


def _matches(project: Path, godot_path: str, digest: str) -> bool:
    path = project / godot_path.removeprefix(GODOT_ROOT)
    inside = path.is_relative_to(project) and ".." not in path.parts[len(project.parts) :]
    return inside and (_digest(path) if path.is_file() else "") == digest


def _digest(path: Path) -> str:
    data = read_bytes(path, limits.CONTENT_BYTES)
    if path.suffix.lower() in _TEXT_SUFFIXES:  # git may check text out with either line end
        data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r", b"")
    return hashlib.sha256(data).hexdigest()


class _Description(msgspec.Struct):
    rooms: list[Drawing]
    fault: str = ""


def read_scene(file: ContentFile) -> list[Drawing]:
    """The scene's rooms. Raises StaleRoomsError if Godot has not read it as it now is."""
    try:
        description = msgspec.json.decode(description_of(file), type=_Description)
    except msgspec.ValidationError as error:
        raise ContentError(
            f"The description of {file.name} is damaged: {error}. Delete it from {CACHE_FOLDER}."
        ) from None
    if description.fault or not description.rooms:
        raise ContentError(description.fault or f"{file.name} {UNPAINTED}")
    return list(map(_without_plugs, description.rooms))


def _without_plugs(room: Drawing) -> Drawing:
    """A layer that lies off the grid is a mark as well. If it is a door, its physics is no wall."""
    plugs = {e.name for e in room.marks if e.type == "TileMapLayer" and says(e.name, DOOR)}
    kept = tuple(each for each in room.layers if each.style or each.name not in plugs)
    return msgspec.structs.replace(room, layers=kept)
