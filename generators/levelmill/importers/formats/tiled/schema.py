"""The parts of Tiled's JSON map format that matter here. XML is first put into the same form."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct, field

from levelmill.importers.formats.pixels import Count, Pixels, Size, Whole

Gid: TypeAlias = Annotated[int, Meta(ge=0, lt=2**32)]


class Property(Struct):
    name: str
    value: Any = None


class Described(Struct, kw_only=True):
    name: str = ""
    type: str = ""
    class_name: str = field(default="", name="class")  # Tiled 1.9 wrote this in place of `type`
    properties: list[Property] | dict[str, Any] = []  # a mapping before Tiled 1.2

    @property
    def values(self) -> dict[str, Any]:
        if isinstance(self.properties, dict):
            return self.properties
        return {each.name: each.value for each in self.properties}


class Vector(Struct):
    x: Pixels = 0
    y: Pixels = 0


class MapObject(Described):
    id: int = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: Gid = 0
    visible: bool = True
    polyline: list[Vector] = []
    polygon: list[Vector] = []


class Chunk(Struct):
    x: Whole
    y: Whole
    width: Count
    height: Count
    data: list[Gid] | str


class MapLayer(Described):
    visible: bool = True
    opacity: Pixels = 1
    offsetx: Pixels = 0
    offsety: Pixels = 0
    width: Count = 0
    height: Count = 0
    encoding: str = "csv"
    compression: str = ""
    data: list[Gid] | str | None = None
    chunks: list[Chunk] = []
    objects: list[dict[str, Any]] = []  # typed once their templates are filled in
    layers: list["MapLayer"] = []
    image: str = ""


class SetTile(Described):
    id: Count = 0
    objectgroup: MapLayer | None = None
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0


class TileSet(Struct):
    tilewidth: Size
    tileheight: Size
    name: str = ""
    columns: Count = 0
    image: str = ""
    imagewidth: Count = 0
    margin: Count = 0
    spacing: Count = 0
    transparentcolor: str = ""
    objectalignment: str = "unspecified"
    tileoffset: Vector = field(default_factory=Vector)
    tiles: list[SetTile] = []


class SetReference(Struct):
    firstgid: Size = 1
    source: str = ""


class Template(Struct):
    object: dict[str, Any]
    tileset: dict[str, Any] | None = None


class Map(Described, kw_only=True):
    tilewidth: Size
    tileheight: Size
    layers: list[MapLayer]
    orientation: str = "orthogonal"
    width: Count = 0
    height: Count = 0
    infinite: bool = False
    tilesets: list[dict[str, Any]] = []  # each a SetReference, and a TileSet if it has no source
