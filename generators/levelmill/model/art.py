"""Authors' own tiles and nodes, which travel with their rooms in place of a skin's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from levelmill.model.affine import Affine, Box, Vector
from levelmill.model.geometry import Point

# In a tile's alternative, as in Godot: it is transposed first, then flipped.
FLIP_H, FLIP_V, TRANSPOSE = 4096, 8192, 16384


class Frame(Struct, frozen=True):
    """A part of a picture, and how long an animation shows it."""

    image: str  # as in TileBank
    region: Box
    milliseconds: int = 0
    transparent: str = ""  # as in TileBank


class TileBank(Struct, frozen=True):
    """Where tiles come from: a Godot TileSet, or a picture cut into a grid as source 0."""

    tile_size: Point  # in pixels
    tile_set: str = ""  # a res:// path, which may name a resource inside a scene
    image: str = ""  # a res:// path; an absolute one for a picture outside any project
    margin: int = 0
    spacing: int = 0
    transparent: str = ""  # a colour of the picture that is not drawn, as rrggbb
    # In place of the grid, the frames of each source's one tile.
    cutouts: tuple[tuple[Frame, ...], ...] = ()
    pixels_per_cell: Point | None = None  # for tiles that are scaled


class SheetStyle(Struct, frozen=True):
    """What the tiles of one drawn layer share."""

    name: str
    bank: TileBank
    cell_size: Point  # in pixels; a tile may be larger than its cell
    z_index: int = 0
    y_sort: bool = False
    opacity: int | float = 1.0  # a map's 1 stays 1 when loaded, since the hash tells it from 1.0
    offset: tuple[int | float, int | float] = (0, 0)  # in pixels
    tint: str = "ffffff"
    y_sort_origin: int = 0
    has_physics: bool = False  # whether its TileSet's polygons are meant to stop bodies
    blend: str = ""  # "add" or "multiply"
    by_rows: bool = False  # its tiles overlap, and are sorted by y among themselves
    material: str = ""  # a res:// path, like a TileSet's
    properties: str = ""  # others of its TileMapLayer, such as light_mask, as the add-on wrote them
    node: str = ""  # the path of the room's node that it is drawn in, to lie over earlier nodes
    isometric: bool = False  # x runs to the lower right and y to the lower left, as in Tiled

    @property
    def scale(self) -> Vector:
        across, down = self.bank.pixels_per_cell or self.cell_size
        return self.cell_size[0] / across, self.cell_size[1] / down

    @property
    def grid(self) -> Affine:
        """From cells to pixels."""
        width, height = self.cell_size
        if self.isometric:
            return Affine(width / 2, height / 2, -width / 2, height / 2, width / 2, 0)
        return Affine().scaled(width, height)

    def center_of(self, x: int, y: int) -> Vector:
        """A cell's middle, in pixels."""
        return self.grid.point(x + 0.5, y + 0.5)

    def for_sprites(self) -> "SheetStyle":
        return replace(self, bank=TileBank(self.cell_size), offset=(0, 0), by_rows=False)


class Sprite(Struct, frozen=True):
    """A picture that is no tile of a layer: a prop, or an image layer."""

    frames: tuple[Frame, ...]  # each is scaled to the size of the first
    position: Vector  # in cells; it is sorted among actors by this
    transform: Affine  # from its frame's top left to pixels from its position
    opacity: float = 1.0
    cell: Point | None = None  # it goes when this cell is sealed, opened or changed
    repeat: tuple[bool, bool] = (False, False)  # where its region is larger than its picture

    @property
    def box(self) -> Box:
        """In pixels from its position."""
        return self.transform.box((0, 0, *self.frames[0].region[2:]))

    def moved(self, x: int, y: int) -> "Sprite":
        """By whole cells."""
        cell = self.cell and (self.cell[0] + x, self.cell[1] + y)
        return replace(self, position=(self.position[0] + x, self.position[1] + y), cell=cell)


class RowOrder(NamedTuple):
    """An editor draws the sheets of one layer together, row by row."""

    layer: int
    rightward: bool = True
    downward: bool = True


@dataclass(frozen=True)
class PieceSheet:
    """One layer of a piece's tiles, with at most one tile a cell."""

    style: SheetStyle
    tiles: NDArray[np.int32]  # rows of x, y, source, atlas x, atlas y, alternative with its flags
    sprites: tuple[Sprite, ...] = ()  # from the bottom up, in a sheet that has no tiles
    order: RowOrder | None = None  # where the layer's tiles may overlap

    @property
    def is_blank(self) -> bool:
        """A room that is made of nodes begins with such a sheet, for the size of its cells."""
        return not (len(self.tiles) or self.sprites)


Point3D: TypeAlias = tuple[float, float, float]  # in metres, from the room's own node


class Opening3D(Struct, frozen=True):
    """A gap in a 3D room's outline. Godot seals it wherever it leads nowhere."""

    middle: Point3D  # of its cells
    outward: Point
    width: int  # in cells
    # Node paths: those that show only while it is sealed, and only while it is not.
    plugs: tuple[str, ...]
    doors: tuple[str, ...]
    # The rest are empty unless it lies between two jambs.
    seal: tuple[Point3D, ...]  # the corner and the size of the box that fills it
    height: float  # up to its lintel
    jamb: str  # the node whose collision is beside it
    in_jamb: tuple[float, ...]  # a point in that


class Room3D(Struct, frozen=True):
    """What Godot needs to place a 3D room. Lengths are in metres."""

    cell_size: float
    floor: float  # its y
    height: float  # from the bottom of its collision to the top; in a set, the tallest room's
    openings: tuple[Opening3D, ...]


class SceneSource(Struct, frozen=True):
    """The node that a piece was read from, whose other children come along."""

    path: str  # res://
    node: str  # a node path from the scene's root
    origin: tuple[float, float]  # the top left of the piece's cell (0, 0), in that node's pixels
    # Node paths from `node`.
    layers: tuple[str, ...] = ()  # emptied, since the level's art has their tiles
    hidden: tuple[str, ...] = ()  # such as the lines that mark doors
    disabled: tuple[str, ...] = ()  # doors that are sealed, and walls' shapes that doors may cross
    lifts: tuple[tuple[str, float], ...] = ()  # each is y-sorted as if so many pixels lower
    pictures: tuple[str, ...] = ()  # these draw its walls or floor, and the level's art does not
    # In the piece's cells: a doorway's left, top, width and height, and the offset from there of
    # the part of those pictures that is copied over it.
    patches: tuple[tuple[float, float, float, float, float, float], ...] = ()
    in_3d: Room3D | None = None  # then `origin` is an x and a z


class ArtSheet(Struct):
    """One layer of a level's tiles."""

    style: SheetStyle
    chunks: list[tuple[int, int, str]]  # column, row, and tile_map_data in base64
    sprites: list[Sprite] = []
    placement: int | None = None  # the one room that it belongs to, if its style has a node

    @property
    def files(self) -> set[str]:
        """The pictures and resources that it is drawn with."""
        bank = self.style.bank
        animations = (*bank.cutouts, *(sprite.frames for sprite in self.sprites))
        pictures = {frame.image for frames in animations for frame in frames}
        return {bank.tile_set, bank.image, self.style.material, *pictures} - {""}


def flips_of(alternative: int) -> Affine:
    swap = Affine(0, 1, 1, 0) if alternative & TRANSPOSE else Affine()
    return swap.scaled(-1 if alternative & FLIP_H else 1, -1 if alternative & FLIP_V else 1)


def sprite_of_tile(style: SheetStyle, tile: Sequence[int]) -> Sprite:
    """What draws the same as a row of a sheet whose tiles come from a picture."""
    x, y, source, column, row, alternative = tile
    bank, (width, height) = style.bank, style.bank.tile_size
    left = bank.margin + column * (width + bank.spacing)
    top = bank.margin + row * (height + bank.spacing)
    still = Frame(bank.image, (left, top, width, height), transparent=bank.transparent)
    centred = Affine().moved(-width / 2, -height / 2).then(flips_of(alternative))
    return Sprite(
        bank.cutouts[source] if source < len(bank.cutouts) else (still,),
        (x + 0.5, y + 0.5),
        centred.scaled(*style.scale).moved(*style.offset),
        cell=(x, y),
    )
