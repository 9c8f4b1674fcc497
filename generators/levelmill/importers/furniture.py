"""Tells a room's walls from the solid things that stand on its floor."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from levelmill.importers.conversion.words import COLLISION, FURNITURE, WALL, says
from levelmill.importers.outline import rim_of
from levelmill.model.geometry import Mask
from levelmill.model.pieces import Piece

# A layer's name, and the x and y of each of its tiles in the piece.
NamedCells = tuple[str, NDArray[np.integer]]

_MIN_SHARE_OF_RIM = 0.1


def furniture_cells(piece: Piece, layers: Iterable[NamedCells], wall_height: int) -> Mask:
    """The solid cells in which a layer of furniture has a tile, and no layer of walls has."""
    solid = piece.occupied & ~piece.walkable
    rim = solid & rim_of(piece.occupied)
    wall = wall_band(piece, wall_height)
    painted: dict[str, Mask] = defaultdict(lambda: np.zeros_like(solid))
    for name, cells in layers:
        xs, ys = cells[((cells >= 0) & (cells < piece.size)).all(axis=1)].T
        painted[name][ys, xs] = True
    things, walls = np.zeros_like(solid), rim.copy()
    for name, mask in painted.items():
        is_floor = 2 * (mask & piece.walkable).sum() > piece.walkable.sum()
        on_rim = (mask & rim).sum() > _MIN_SHARE_OF_RIM * rim.sum()
        if is_floor or (says(name, COLLISION) and not says(name, FURNITURE)):
            continue
        if says(name, FURNITURE) and not (on_rim and says(name, WALL)):
            things |= mask
        elif on_rim or says(name, WALL):
            walls |= mask
        else:
            things |= mask & ~wall
    # In a layer that holds both floor and walls, a thing on the wall hangs there.
    return things & solid & ~walls


def wall_band(piece: Piece, wall_height: int) -> Mask:
    """The cells that lie no farther in than the piece's outer wall usually does."""
    sides = sorted(thicknesses(piece.occupied.T, piece.walkable.T))
    thickness = sides[len(sides) // 4] if sides else 1  # doorways and furniture add to the others
    band, rest = np.zeros_like(piece.occupied), piece.occupied.copy()
    for _ in range(thickness):
        band |= rim_of(rest)
        rest &= ~band
    top = rim_of(piece.occupied) & ~np.pad(piece.occupied, ((1, 0), (0, 0)))[:-1]
    for row in range(1, wall_height):
        band[row:] |= top[:-row]
    return band


def thicknesses(occupied: Mask, floor: Mask) -> list[int]:
    """For each column with wall above its floor, the cells of that wall."""
    rows = floor.argmax(axis=0) - occupied.argmax(axis=0)
    return [int(each) for each in rows if each > 0]
