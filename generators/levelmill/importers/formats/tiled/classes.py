"""The classes of a map's Tiled project, whose members are the defaults of properties."""

from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from levelmill.importers.formats.opener import Opener, errors_naming
from levelmill.importers.formats.tiled.schema import CustomType, TiledProject
from levelmill.importers.formats.tiled.syntax import parse
from levelmill.model.files import ContentFile

_PROJECTS = "*.tiled-project"


class Classes:
    def __init__(self, map_file: ContentFile, opener: Opener) -> None:
        self._map, self._opener = map_file, opener

    def members(self, name: str, use: Literal["map", "object", "tile"]) -> dict[str, Any]:
        found = self._types.get(name) if name else None
        members = found.members if found and use in found.use_as else []
        return {each.name: each.plain for each in members}

    @cached_property
    def _types(self) -> dict[str, CustomType]:
        """A map doesn't name its project. That lies above it, or aside and lists its folder."""
        path = self._map.path.resolve()
        root = self._map.root.resolve() if self._map.root else None
        folders = [each for each in path.parents if root and each.is_relative_to(root)]
        for folder in folders or [path.parent]:
            if projects := self._opener.files_in(folder, _PROJECTS):
                return _types_in([self._read(each) for each in projects])
        for aside in (each for folder in folders for each in sorted(folder.glob(f"*/{_PROJECTS}"))):
            if root and aside.resolve().is_relative_to(root):
                project = self._read(aside)
                if any((aside.parent / each).resolve() in path.parents for each in project.folders):
                    return _types_in([project])
        return {}

    def _read(self, path: Path) -> TiledProject:
        file = ContentFile(path.name, path)
        with errors_naming(file, "a Tiled project"):
            return parse(self._opener.text(file), TiledProject)


def _types_in(projects: list[TiledProject]) -> dict[str, CustomType]:
    return {each.name: each for project in projects for each in project.property_types}
