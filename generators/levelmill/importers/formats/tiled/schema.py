"""The parts of Tiled's JSON map format that matter here. XML is first put into the same form."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct, convert, field

from levelmill.importers.formats.pixels import Count, Pixels, Size, Whole

Gid: TypeAlias = Annotated[int, Meta(ge=0, lt=2**32)]


class Property(Struct):
    name: str = ""
    type: str = ""
    value: Any = None

    @property
    def plain(self) -> Any:
        """Each item of a list is a property without a name."""
        if self.type != "list":
            return self.value
        return [item.plain for item in convert(self.value or [], list[Property])]


class Described(Struct, kw_only=True):
    name: str = ""
    type: str = ""
    class_name: str = field(default="", name="class")  # Tiled 1.9 wrote this in place of `type`
    properties: list[Property] | dict[str, Any] = []  # a mapping before Tiled 1.2

    @property
    def values(self) -> dict[str, Any]:
        if isinstance(self.properties, dict):
            return self.properties
        return {each.name: each.plain for each in self.properties}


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
    opacity: Pixels = 1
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
    tintcolor: str = ""
    mode: str = "normal"
    draworder: str = "topdown"
    x: Pixels = 0  # where old files have an image layer's offset
    y: Pixels = 0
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
    imagewidth: Count = 0
    imageheight: Count = 0
    transparentcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False


class AnimationFrame(Struct):
    tileid: Count
    duration: Count


class SetTile(Described):
    id: Count = 0
    animation: Annotated[list[AnimationFrame], Meta(max_length=1024)] = []
    transparentcolor: str = ""
    objectgroup: MapLayer | None = None
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0


class TileSet(Struct):
    tilewidth: Count  # 0 in an empty collection of images
    tileheight: Count
    name: str = ""
    columns: Count = 0
    image: str = ""
    imagewidth: Count = 0
    margin: Count = 0
    spacing: Count = 0
    transparentcolor: str = ""
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tileoffset: Vector = field(default_factory=Vector)
    tiles: list[SetTile] = []


class SetReference(Struct):
    firstgid: Size = 1
    source: str = ""


class Template(Struct):
    object: dict[str, Any]
    tileset: dict[str, Any] | None = None


class CustomType(Struct, rename="camel"):
    name: str
    members: list[Property] = []
    use_as: list[str] = field(default_factory=lambda: ["map", "object", "tile"])


class TiledProject(Struct, rename="camel"):
    folders: list[str] = []
    property_types: list[CustomType] = []


class Map(Described, kw_only=True):
    tilewidth: Size
    tileheight: Size
    layers: list[MapLayer]
    orientation: str = "orthogonal"
    staggeraxis: str = "y"
    staggerindex: str = "odd"
    renderorder: str = "right-down"
    width: Count = 0
    height: Count = 0
    infinite: bool = False
    tilesets: list[dict[str, Any]] = []  # each a SetReference, and a TileSet if it has no source
