"""Rooms that a designer painted, as the layouts that fit them together see them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from levelmill.model.art import PieceSheet, SceneSource
from levelmill.model.geometry import Direction, Mask, Point, Rect
from levelmill.model.layer import Layer
from levelmill.model.movement import Movement, SideView, movement_named
from levelmill.model.records import Shape

SPAWN, END_CAP, CORRIDOR = "spawn", "end_cap", "corridor"
# Kinds or tags that steps look for by default.
BOSS, SHOP, SECRET, VAULT = "boss", "shop", "secret", "vault"
ENEMY_SPAWN = "enemy_spawn"  # what a level calls the area that a spawn area becomes
GROUND, WALLS = "ground", "walls"
FEATURES = "features"  # the layer of a side view's ladders, platforms and hazards
REWARD = "reward"  # the type of slot in which authors ask for a chest
ANYWHERE = "along a wall"  # the origin of a connector that takes a door anywhere along it


class Connector(NamedTuple):
    """A place on a piece's outline where another may join.

    Connectors may overlap, as alternatives. The author may have drawn the cells open or shut.
    """

    rect: Rect  # the piece's own outermost cells: one deep, and as long as the connector is wide
    facing: Direction  # out of the piece
    type: str = ""  # it mates only with the same type
    origin: str = ""  # the node, object or line that declared it, for messages
    nodes: tuple[str, ...] = ()  # the paths of the scene's nodes that are this door

    @property
    def width(self) -> int:
        return self.rect.width if self.facing in ("north", "south") else self.rect.height


class DoorTile(NamedTuple):
    """A tile that marks a door."""

    layer: str
    cell: Point
    is_scene: bool


class PieceSlot(NamedTuple):
    type: str
    rect: Rect
    facing: Direction = "south"


class PieceObject(NamedTuple):
    """Becomes an object of the level, which the skin draws."""

    kind: str
    rect: Rect
    facing: Direction = "south"
    blocks: bool = False
    mount: Literal["floor", "wall", "flat"] = "floor"
    data: dict[str, Any] | None = None


@dataclass(frozen=True, eq=False)
class Piece:
    """As it was drawn. Its grids are cropped to its occupied cells."""

    name: str  # unique in its set
    origin: str  # its file, and its level or node there, for messages
    occupied: Mask  # its own cells, walls included; others may nestle in the rest
    walkable: Mask
    connectors: tuple[Connector, ...]
    # Names for skins and previews. A piece with art has them too: `floor` and `wall` at least.
    layers: dict[str, Layer]
    kind: str = "room"  # the room's kind; SPAWN, END_CAP and CORRIDOR have a meaning
    tags: tuple[str, ...] = ()
    weight: float = 1.0
    least_count: int = 0
    most_count: int | None = None
    least_depth: int = 0  # in doors from the spawn room
    most_depth: int | None = None
    turns: tuple[int, ...] = (0,)  # the clockwise quarter turns that it may take
    mirror: bool = False  # whether it may be mirrored left to right, before it is turned
    start: Point | None = None
    spawn_areas: tuple[Rect, ...] = ()  # for enemies
    portals: tuple[Point, ...] = ()
    slots: tuple[PieceSlot, ...] = ()
    objects: tuple[PieceObject, ...] = ()
    sheets: tuple[PieceSheet, ...] = ()
    scene: SceneSource | None = None
    door_tiles: tuple[DoorTile, ...] = ()
    # In a side view, the solid cells that are not rock.
    platforms: Mask | None = None  # one-way: a body passes through
    slopes: Mask | None = None  # partly filled: a body passes their corners
    shapes: tuple[Shape, ...] = ()  # collision that does not fill its cell, for a `SideView`
    left_out: tuple[PieceObject | PieceSlot, ...] = ()  # as drawn: what stretching had no place for

    @property
    def size(self) -> Point:
        return self.occupied.shape[1], self.occupied.shape[0]


def wall_of(piece: Piece) -> str:
    """The name that most of the piece's outer wall has."""
    if WALLS not in piece.layers:
        return "wall"
    cells = piece.layers[WALLS].cells
    rim = np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]])
    commonest = Counter(rim[rim > 0].tolist()).most_common(1)
    return piece.layers[WALLS].legend[commonest[0][0]] if commonest else "wall"


class Requirement(NamedTuple):
    """How many rooms of a kind or tag a level has, whichever pieces supply them."""

    tag: str
    least_count: int = 1
    most_count: int | None = None
    least_depth: int = 0
    most_depth: int | None = None


@dataclass(frozen=True, eq=False)
class PieceSet:
    name: str
    pieces: tuple[Piece, ...]
    # "abut": two connectors lie side by side. "share": they lie on the same cells, as may walls.
    walls: Literal["abut", "share"] = "share"
    # "equal": connectors mate end to end at one width. "overlap": any common stretch will do.
    mating: Literal["equal", "overlap"] = "equal"
    least_overlap: int = 1
    # "doors" is for side-view rooms, where stepping from cell to cell says nothing.
    proof: Literal["cells", "doors"] = "cells"
    side_view: SideView | None = None  # if set, it outranks `proof`
    seals_pockets: bool = True  # in a side view; false leaves a door that rock cuts off usable
    wall_height: int = 1  # the rows of a wall that faces south, all of which a seal fills
    seal_tile: tuple[int, int, int, int] | None = None  # by default, the adjoining wall's
    required: tuple[Requirement, ...] = ()
    warnings: tuple[str, ...] = field(default=())  # such as the pieces that were skipped
    # A level's `wall_height`, `wall_width` and `door_width`, to which the pieces are stretched.
    min_wall_height: int = 1
    min_wall_width: int = 1
    min_door_width: int = 1

    @property
    def is_stretched(self) -> bool:
        return max(*self.min_wall, self.min_door_width) > 1

    @property
    def min_wall(self) -> Point:
        return self.min_wall_width, self.min_wall_height

    @property
    def movement(self) -> Movement:
        return self.side_view or movement_named(self.proof)
