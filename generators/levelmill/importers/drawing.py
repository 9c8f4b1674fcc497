"""One painted room as its editor saved it, before any rule says what its marks and tiles mean.

The Tiled, LDtk and Godot readers all produce this. Positions are in cells, in the room's own
frame, and may be negative.
"""

from typing import Any, Literal, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

from levelmill.model.art import RowOrder, SceneSource, SheetStyle, Sprite
from levelmill.model.geometry import Point, Rect

Position: TypeAlias = tuple[float, float]  # (0.5, 0.5) is the middle of cell (0, 0)
MarkShape: TypeAlias = Literal["point", "rectangle", "line", "polygon"]
Tile: TypeAlias = tuple[int, int, int, int]  # source, atlas x, atlas y, alternative without flags


class Mark(Struct, frozen=True):
    """A node, object or entity.

    The types `connector` (with the properties width, facing and type), `spawn_area`, `portal`,
    `start` and `slot` (type, facing) need no declaration. A connector is a rectangle over its
    cells, a line along them, or a point in its first cell (the top or left one) with a width.
    """

    name: str
    type: str  # or class
    shape: MarkShape
    points: tuple[Position, ...]  # a rectangle has two: opposite corners
    parent: str = ""  # the name of its layer, or of its parent node
    properties: dict[str, Any] = {}
    origin: str = ""  # a node path or an object's id, for messages
    collides: bool = False  # a collision shape of a body that always stops the player


class Polygon(Struct, frozen=True):
    """A tile's collision, in which its cell runs from (0, 0) to (1, 1)."""

    points: tuple[Position, ...]
    one_way: bool = False


class TileTraits(Struct, frozen=True):
    """What a tile set says of one tile."""

    tile: Tile
    physics: bool = False
    properties: dict[str, Any] = {}  # or custom data
    # How its physics stops a body. A room cache may not say, and then it is not taken for rock.
    collision: Literal["full", "partial", "one_way"] = "one_way"
    polygons: tuple[Polygon, ...] | None = None  # of its physics, unless a room cache lacks them


class TileLayer(Struct, frozen=True):
    """At most one tile a cell: stacked tiles make several layers of one name.

    A layer with no style is not drawn, as it is hidden or has no picture. An IntGrid is such a
    layer, in which a tile's source is its value.
    """

    name: str
    style: SheetStyle | None
    tiles: bytes  # from pack_tiles
    traits: tuple[TileTraits, ...] = ()  # a tile that is left out has no physics and no properties
    is_int_grid: bool = False
    sprites: tuple[Sprite, ...] = ()  # from the bottom up, in a layer that has no tiles
    marks: tuple[Mark, ...] = ()  # the object that each tile or sprite is the picture of, if any
    order: RowOrder | None = None  # where its tiles may overlap
    alias: str = ""  # the name of its TileMap, if it has none of its own
    path: str = ""  # of its Godot node from the room's, unless that is its name
    is_overhang: bool = False  # it repeats large tiles in the other cells that their physics covers

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.alias) if self.alias else (self.name,)

    @property
    def rows(self) -> NDArray[np.int32]:
        """Rows of x, y, source, atlas x, atlas y, alternative with its flags."""
        return np.frombuffer(self.tiles, "<i4").astype(np.int32).reshape(-1, 6)


class UntiledParts(Struct, frozen=True):
    """What a scene may be a room by, where it has no tiles or few. The keys are node paths."""

    pictures: dict[str, tuple[Position, Position]]  # opposite corners of each that stays in place
    bodies: tuple[str, ...]  # the collision shapes that stay in place, with a script or without
    empty_layers: dict[str, int]  # the width of each one's tiles


class Drawing(Struct, frozen=True):
    name: str
    origin: str  # its file, and its level or node there, for messages
    layers: tuple[TileLayer, ...]  # from the bottom up
    marks: tuple[Mark, ...] = ()
    ancestors: tuple[str, ...] = ()  # the names of the nodes or the world above it, nearest last
    properties: dict[str, Any] = {}  # those with the names of Piece's fields need no declaration
    bounds: Rect | None = None  # the size that the editor states, if it states one
    scene: SceneSource | None = None  # its origin is that of this drawing's cell (0, 0)
    warnings: tuple[str, ...] = ()  # what the reader had to leave out
    fault: str = ""  # why it could not be read at all
    cell_size: Point | None = None  # in pixels, of a map. A scene's layers say it
    untiled: UntiledParts | None = None  # with no layers, all positions are in pixels as yet

    @property
    def is_isometric(self) -> bool:
        return any(layer.style and layer.style.isometric for layer in self.layers)


def pack_tiles(rows: ArrayLike) -> bytes:
    """Takes what `TileLayer.rows` gives."""
    return np.asarray(rows, "<i4").tobytes()
