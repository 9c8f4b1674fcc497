"""Authors' own tiles and nodes, which travel with their rooms in place of a skin's."""

from dataclasses import dataclass

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from levelmill.model.geometry import Point

# In a tile's alternative, as in Godot: it is transposed first, then flipped.
FLIP_H, FLIP_V, TRANSPOSE = 4096, 8192, 16384


class TileBank(Struct, frozen=True):
    """Where tiles come from: a Godot TileSet, or a picture cut into a grid as source 0."""

    tile_size: Point  # in pixels
    tile_set: str = ""  # a res:// path, which may name a resource inside a scene
    image: str = ""  # a res:// path; an absolute one for a picture outside any project
    margin: int = 0
    spacing: int = 0


class SheetStyle(Struct, frozen=True):
    """What the tiles of one drawn layer share."""

    name: str
    bank: TileBank
    cell_size: Point  # in pixels; a tile may be larger than its cell
    z_index: int = 0
    y_sort: bool = False
    opacity: int | float = 1.0  # a map's 1 stays 1 when loaded, since the hash tells it from 1.0
    offset: Point = (0, 0)  # in pixels
    tint: str = "ffffff"
    y_sort_origin: int = 0
    has_physics: bool = False  # whether its TileSet's polygons are meant to stop bodies


@dataclass(frozen=True)
class PieceSheet:
    """One layer of a piece's tiles, with at most one tile a cell."""

    style: SheetStyle
    tiles: NDArray[np.int32]  # rows of x, y, source, atlas x, atlas y, alternative with its flags


class SceneSource(Struct, frozen=True):
    """The node that a piece was read from, whose other children come along."""

    path: str  # res://
    node: str  # a node path from the scene's root
    origin: tuple[float, float]  # the top left of the piece's cell (0, 0), in that node's pixels
    # Node paths from `node`.
    layers: tuple[str, ...] = ()  # emptied, since the level's art has their tiles
    hidden: tuple[str, ...] = ()  # such as the lines that mark doors


class ArtSheet(Struct):
    """One layer of a level's tiles."""

    style: SheetStyle
    chunks: list[tuple[int, int, str]]  # column, row, and tile_map_data in base64
