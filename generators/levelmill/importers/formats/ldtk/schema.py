"""The parts of LDtk's JSON format that matter here."""

from typing import Any

from msgspec import Struct, field

from levelmill.importers.formats.pixels import Count, Pixels, Size, Whole


class LdtkField(Struct):
    name: str = field(name="__identifier")
    value: Any = field(name="__value", default=None)


class TileRect(Struct, rename="camel"):
    tileset_uid: int = -1
    x: Whole = 0
    y: Whole = 0
    w: Whole = 0
    h: Whole = 0


class Entity(Struct, rename="camel"):
    name: str = field(name="__identifier")
    px: tuple[Pixels, Pixels]  # of its pivot, without its layer's offset
    width: Pixels = 0
    height: Pixels = 0
    pivot: tuple[Pixels, Pixels] = field(name="__pivot", default=(0, 0))
    tags: list[str] = field(name="__tags", default_factory=list)
    field_instances: list[LdtkField] = []
    tile: TileRect | None = field(name="__tile", default=None)
    def_uid: int = 0


class PlacedTile(Struct):
    px: tuple[Whole, Whole]
    src: tuple[Count, Count]
    flips: Count = field(name="f", default=0)  # bit 0 is left to right, bit 1 top to bottom
    alpha: Pixels = field(name="a", default=1)


class LevelLayer(Struct, rename="camel"):
    name: str = field(name="__identifier")
    type: str = field(name="__type")
    grid_size: Size = field(name="__gridSize")
    columns: Count = field(name="__cWid")
    rows: Count = field(name="__cHei")
    opacity: Pixels = field(name="__opacity", default=1)
    offset_x: Whole = field(name="__pxTotalOffsetX", default=0)
    offset_y: Whole = field(name="__pxTotalOffsetY", default=0)
    tile_set_uid: int | None = field(name="__tilesetDefUid", default=None)
    layer_def_uid: int = 0
    visible: bool = True
    int_grid_csv: list[Count] = []
    auto_layer_tiles: list[PlacedTile] = []  # both from the bottom up
    grid_tiles: list[PlacedTile] = []
    entity_instances: list[Entity] = []


class BackgroundPlace(Struct, rename="camel"):
    top_left_px: tuple[Pixels, Pixels]
    scale: tuple[Pixels, Pixels]
    crop_rect: tuple[Pixels, Pixels, Pixels, Pixels]


class LdtkLevel(Struct, rename="camel"):
    identifier: str
    px_wid: Size
    px_hei: Size
    field_instances: list[LdtkField] = []
    layer_instances: list[LevelLayer] | None = None  # from the top down; None if saved apart
    external_rel_path: str | None = None
    bg_rel_path: str | None = None
    bg_pos: str | None = None
    bg_place: BackgroundPlace | None = field(name="__bgPos", default=None)


class World(Struct):
    identifier: str
    levels: list[LdtkLevel]


class GridValue(Struct):
    value: int
    identifier: str | None = None


class LayerDefinition(Struct, rename="camel"):
    uid: int
    type: str = field(name="__type")
    grid_size: Size
    int_grid_values: list[GridValue] = []
    tile_pivot_x: Pixels = 0
    tile_pivot_y: Pixels = 0


class EntityDefinition(Struct, rename="camel"):
    uid: int = 0
    tile_render_mode: str = "FitInside"
    tile_opacity: Pixels = 1
    nine_slice_borders: list[Count] = []  # top, right, bottom, left


class EnumTag(Struct, rename="camel"):
    enum_value_id: str
    tile_ids: list[Count]


class CustomData(Struct, rename="camel"):
    tile_id: Count
    data: str


class TileSet(Struct, rename="camel"):
    uid: int
    tile_grid_size: Size
    columns: Count = field(name="__cWid", default=1)
    rel_path: str | None = None
    spacing: Count = 0
    padding: Count = 0
    enum_tags: list[EnumTag] = []
    custom_data: list[CustomData] = []


class Definitions(Struct):
    layers: list[LayerDefinition] = []
    tilesets: list[TileSet] = []
    entities: list[EntityDefinition] = []


class LdtkProject(Struct, rename="camel"):
    defs: Definitions
    default_grid_size: Size = 16
    levels: list[LdtkLevel] = []  # empty when there are several worlds
    worlds: list[World] = []
