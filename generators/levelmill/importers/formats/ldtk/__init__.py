"""Reads an LDtk project, each of whose levels is a room."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from levelmill.importers.drawing import Drawing, Mark, TileLayer
from levelmill.importers.formats.ldtk.layers import int_grid, tile_layers
from levelmill.importers.formats.ldtk.schema import (
    Entity,
    EntityDefinition,
    LdtkField,
    LdtkLevel,
    LdtkProject,
    LevelLayer,
    World,
)
from levelmill.importers.formats.ldtk.sprites import background, entity_sprites
from levelmill.importers.formats.opener import Opener, errors_naming
from levelmill.model import limits
from levelmill.model.art import SheetStyle, Sprite, TileBank
from levelmill.model.errors import ContentError, LevelmillError
from levelmill.model.files import ContentFile
from levelmill.model.geometry import Rect
from levelmill.model.project import file_beside

BACKGROUND = "Background"  # the name of the layer that a level's picture becomes


def read_project(file: ContentFile, opener: Opener) -> list[Drawing]:
    with errors_naming(file, "an LDtk project"):
        project = msgspec.json.decode(opener.text(file), type=LdtkProject, strict=False)
        worlds = [World("", project.levels), *project.worlds]
        limits.ROOMS.check(sum(len(world.levels) for world in worlds), "The project")
        reader = _LevelReader(file, opener, project)
        drawings = [reader.read(level, world) for world in worlds for level in world.levels]
        if reader.errors and len(reader.errors) == len(drawings):
            raise reader.errors[0]
        return drawings


class _LevelReader:
    def __init__(self, file: ContentFile, opener: Opener, project: LdtkProject) -> None:
        self._file, self._opener, self._cell = file, opener, _cell_size(project)
        self._layer_kinds = {each.uid: each for each in project.defs.layers}
        self._entity_kinds = {each.uid: each for each in project.defs.entities}
        self.errors: list[LevelmillError] = []
        self._tile_sets = {each.uid: each for each in project.defs.tilesets}

    def read(self, entry: LdtkLevel, world: World) -> Drawing:
        """A damaged level leaves the others usable."""
        try:
            return self._drawing(entry, world)
        except LevelmillError as error:
            self.errors.append(error)
            origin = f"{self._file.name}, level {entry.identifier}"
            return Drawing(entry.identifier, origin, (), fault=error.message)

    def _drawing(self, entry: LdtkLevel, world: World) -> Drawing:
        level = self._whole(entry)
        bounds = Rect(0, 0, -(-level.px_wid // self._cell), -(-level.px_hei // self._cell))
        limits.SIDE.check(max(bounds.width, bounds.height), f"Level {level.identifier}")
        layers = (level.layer_instances or [])[::-1]
        warnings: list[str] = []
        painted = [part for each in layers for part in self._layers(each, bounds, warnings)]
        return Drawing(
            name=level.identifier,
            origin=f"{self._file.name}, level {level.identifier}",
            layers=(*self._background(level, painted, warnings), *painted),
            marks=tuple(self._mark(one, each) for each in layers for one in each.entity_instances),
            ancestors=(world.identifier,) if world.identifier else (),
            properties=_values(level.field_instances),
            bounds=bounds,
            cell_size=(self._cell, self._cell),
            warnings=tuple(f"{self._file.name}: {each}" for each in dict.fromkeys(warnings)),
        )

    def _whole(self, level: LdtkLevel) -> LdtkLevel:
        if level.layer_instances is not None or not level.external_rel_path:
            return level
        file = file_beside(self._file, level.external_rel_path)
        with errors_naming(file, "an LDtk level"):
            return msgspec.json.decode(self._opener.text(file), type=LdtkLevel, strict=False)

    def _background(
        self, level: LdtkLevel, painted: list[TileLayer], warnings: list[str]
    ) -> Iterator[TileLayer]:
        """Not where an IntGrid's colours are all that shows the walls: the skin draws those."""
        has_tiles = any(each.style and each.tiles for each in painted)
        if not has_tiles and any(
            each.visible and each.opacity == 1 and any(each.int_grid_csv)
            for each in level.layer_instances or []
        ):
            return
        if level.bg_rel_path and level.bg_place:
            image = self._opener.picture(self._file, level.bg_rel_path, warnings)
            if image:
                sprite = background(level, level.bg_place, image, self._cell)
                yield TileLayer(BACKGROUND, self._style(BACKGROUND, 1), b"", sprites=(sprite,))

    def _layers(self, layer: LevelLayer, bounds: Rect, warnings: list[str]) -> Iterator[TileLayer]:
        kind = self._layer_kinds.get(layer.layer_def_uid)
        style = self._style(layer.name, layer.opacity)
        if layer.type == "IntGrid":
            yield int_grid(layer, kind.int_grid_values if kind else [], self._cell)
        if layer.visible and (pictures := list(self._pictures(layer, warnings))):
            sprites, marks = zip(*pictures, strict=True)
            yield TileLayer(layer.name, style, b"", sprites=sprites, marks=marks)
        if layer.tile_set_uid is None or not (layer.auto_layer_tiles or layer.grid_tiles):
            return
        if layer.tile_set_uid not in self._tile_sets:
            raise ContentError(f"Layer '{layer.name}' uses a tile set that the project lacks.")
        tile_set = self._tile_sets[layer.tile_set_uid]
        image = None
        if tile_set.rel_path:
            image = self._opener.picture(self._file, tile_set.rel_path, warnings)
        else:
            warnings.append(f"Layer '{layer.name}' is not drawn: its tile set has no picture file.")
        size = tile_set.tile_grid_size, tile_set.tile_grid_size
        bank = TileBank(size, "", image or "", tile_set.padding, tile_set.spacing)
        pivot = (kind.tile_pivot_x, kind.tile_pivot_y) if kind else (0, 0)
        yield from tile_layers(layer, tile_set, replace(style, bank=bank), pivot, bounds)

    def _style(self, name: str, opacity: float) -> SheetStyle:
        size = self._cell, self._cell
        return SheetStyle(name, TileBank(size), size, opacity=opacity)

    def _pictures(self, layer: LevelLayer, warnings: list[str]) -> Iterator[tuple[Sprite, Mark]]:
        """LDtk's own icons have no file, and are no art."""
        images: dict[str, str | None] = {}
        count = 0
        for entity in layer.entity_instances:
            tile_set = self._tile_sets.get(entity.tile.tileset_uid) if entity.tile else None
            if not (entity.tile and tile_set and (path := tile_set.rel_path)):
                continue
            if path not in images:
                images[path] = self._opener.picture(self._file, path, warnings)
            kind = self._entity_kinds.get(entity.def_uid, EntityDefinition())
            mark = self._mark(entity, layer)
            if image := images[path]:
                for sprite in entity_sprites(entity, entity.tile, kind, mark, image, self._cell):
                    limits.OBJECTS.check(count := count + 1, f"Layer '{layer.name}'")
                    yield sprite, mark

    def _mark(self, entity: Entity, layer: LevelLayer) -> Mark:
        left = (entity.px[0] + layer.offset_x - entity.pivot[0] * entity.width) / self._cell
        top = (entity.px[1] + layer.offset_y - entity.pivot[1] * entity.height) / self._cell
        far_corner = left + entity.width / self._cell, top + entity.height / self._cell
        return Mark(
            name=entity.name,
            type=entity.name,
            shape="rectangle",
            points=((left, top), far_corner),
            parent=layer.name,
            properties=dict.fromkeys(entity.tags, True) | _values(entity.field_instances),
            origin=f"{entity.name} at {round(left)}, {round(top)}",
        )


def _cell_size(project: LdtkProject) -> int:
    """Each layer has a grid of its own. The room's is the one that most of them have."""
    sizes = Counter(each.grid_size for each in project.defs.layers if each.type != "Entities")
    usual = project.default_grid_size
    return max(sizes, key=lambda size: (sizes[size], size == usual, size), default=usual)


def _values(fields: list[LdtkField]) -> dict[str, Any]:
    return {each.name: each.value for each in fields if each.value is not None}
