"""One result of a pack: what names it, how it is made, and what it refers to."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from levelmill.model.archive import CompressedPart
from levelmill.model.errors import ContentError
from levelmill.model.files import ContentFile
from levelmill.model.level import Level
from levelmill.model.packing import pack
from levelmill.model.project import Project
from levelmill.model.records import LevelRef
from levelmill.model.result import plain
from levelmill.model.sources import GODOT_ROOT, locating_file_errors
from levelmill.model.stairs import stairs_of
from levelmill.model.storeys import STOREY, storeys_of
from levelmill.model.tasks import TaskBoard
from levelmill.packs.index import PackedRecipe
from levelmill.recipes.floors import FLOOR
from levelmill.recipes.portable import name_in_requests, stored
from levelmill.recipes.registry import find_recipe
from levelmill.recipes.resolving import resolve
from levelmill.recipes.runner import Progress, generate


class RecipeSource:
    """A recipe, read once for all of its entries."""

    def __init__(self, asked: str, project: Project) -> None:
        self.recipe, self._project = find_recipe(asked, project), project
        self.name = name_in_requests(self.recipe, project)
        self.key = self.name.lower()
        self.files: set[str] = set()  # those that its parameters have named
        self.defaults = self._resolved({})

    def to_index(self) -> PackedRecipe:
        return PackedRecipe({**self.recipe.to_dict(), "file": ""}, self.defaults)

    def normalised(self, params: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
        """A group's `params` and `needs`, which are the same however a request spells them."""
        values = self._resolved(params)
        on_its_floor = self.defaults
        if self.recipe.has_floors:
            on_its_floor = self._resolved({FLOOR.name: values[FLOOR.name]})
            on_its_floor[FLOOR.name] = self.defaults[FLOOR.name]
        needs = [key for key, value in values.items() if value != on_its_floor[key]]
        differing = [key for key, value in values.items() if value != self.defaults[key]]
        return {key: values[key] for key in differing}, needs

    def other_storeys(self, ref: LevelRef) -> list[LevelRef]:
        values = self._resolved(ref.params) if self.recipe.has_storeys else {}
        others = [each for each in storeys_of(values) if each != values[STOREY]] if values else []
        return [LevelRef(ref.recipe, ref.seed, ref.params | {STOREY: each}) for each in others]

    def _resolved(self, params: Mapping[str, Any]) -> dict[str, Any]:
        with locating_file_errors(self._project.root):
            values = resolve(self.recipe, params, self._project.find_file)
        kept = {key: stored(value, self._project) for key, value in values.items()}
        named = (key for key, value in values.items() if isinstance(value, ContentFile))
        self.files.update(kept[key] for key in named)
        return kept


class Entry(NamedTuple):
    part: CompressedPart
    refs: list[LevelRef]
    warnings: list[str]
    implied: dict[str, Any]  # parameters that a request may give or leave out, for the same result
    art: set[str]
    floors: list[LevelRef]  # those of `refs` that its stairs lead to


def make_entry(ref: LevelRef, project: Project, progress: Progress | None = None) -> Entry:
    result = generate(ref.recipe, ref.seed, ref.params, project=project, progress=progress)
    content = {key: value for key, value in result.to_wire().items() if key != "params"}
    # The add-on names a board's city even where that is the default one, of the board's own seed.
    implied = {"city_seed": result.city.seed} if isinstance(result, TaskBoard) else {}
    art = _art_of(result) if isinstance(result, Level) else set()
    stairs = stairs_of(result) if isinstance(result, Level) else []
    refs_of_stairs = _refs_in(plain([each.data for each in stairs]))
    floors = [ref for ref in refs_of_stairs if FLOOR.name in ref.params]
    part = CompressedPart.of(pack(result))
    return Entry(part, list(_refs_in(content)), result.warnings, implied, art, floors)


def _art_of(level: Level) -> set[str]:
    paths = {path for sheet in level.art for path in sheet.files}
    paths |= {placement.scene.path for placement in level.placements if placement.scene}
    if outside := sorted(path for path in paths if path and not path.startswith(GODOT_ROOT)):
        raise ContentError(
            f"The rooms' picture {outside[0]} lies outside the project, where no exported game "
            "finds it. Move it into the project."
        )
    return {path.partition("::")[0] for path in paths if path}


def _refs_in(value: object) -> Iterator[LevelRef]:
    """Every LevelRef, wherever it is, so that those in a generator's own `data` count too."""
    if isinstance(value, dict) and _is_a_ref(value):
        yield msgspec.convert(value, LevelRef)
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            if isinstance(each, dict | list):
                yield from _refs_in(each)


def _is_a_ref(value: dict[str, Any]) -> bool:
    types = {"recipe": str, "seed": str, "params": dict}
    return len(value) == len(types) and all(type(value.get(key)) is types[key] for key in types)
