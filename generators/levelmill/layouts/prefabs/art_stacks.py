"""A prefab's tiles cell by cell, and which of them are plain wall or floor that may be copied."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from levelmill.importers.conversion.words import DOOR, FURNITURE, WALL, says
from levelmill.importers.furniture import furniture_cells, wall_band
from levelmill.importers.outline import moved_rect
from levelmill.model.art import SheetStyle
from levelmill.model.geometry import Mask, Point, cells_of, is_set
from levelmill.model.pieces import Connector, Piece, PieceSet

Tiles = NDArray[np.int32]  # as in PieceSheet
SheetKey = tuple[SheetStyle, int]  # the number tells a piece's sheets of one style apart
Tile = tuple[int, ...]  # source, atlas x, atlas y, alternative
Stack = tuple[tuple[SheetKey, Tile], ...]  # a cell's tiles, from the bottom up

_WIDEST_PAINTED_DOOR = 6  # a wider connector is a stretch of wall in which a door may lie
_PART_OF_FLOOR = re.compile("floor|ground|shadow|shade|light")


def sheets_of(piece: Piece) -> dict[SheetKey, Tiles]:
    styles = [sheet.style for sheet in piece.sheets]
    return {
        (sheet.style, styles[:index].count(sheet.style)): sheet.tiles
        for index, sheet in enumerate(piece.sheets)
    }


@lru_cache(maxsize=512)
def stacks_of(piece: Piece) -> dict[Point, Stack]:
    stacks: dict[Point, Stack] = defaultdict(tuple)
    for key, tiles in sheets_of(piece).items():
        for x, y, *tile in tiles.tolist():
            stacks[x, y] += ((key, tuple(tile)),)
    return dict(stacks)


def most_common(stacks: Iterable[Stack]) -> Stack:
    counts = Counter(stacks)
    return max(counts, key=counts.__getitem__, default=())


def doorway_of(piece: Piece, door: Connector, wall_height: int) -> list[Point]:
    """Its cells, and those behind it in the outer wall."""
    band, cells = _band(piece, wall_height), list(door.rect.cells())
    for depth in range(1, max(piece.size)):
        row = moved_rect(door.rect, door.facing, -depth)
        if not any(is_set(band, cell) for cell in row.cells()) or depth > 2 * wall_height:
            break
        cells += [cell for cell in row.cells() if is_set(band, cell)]
    return cells


def single_doors(piece: Piece) -> list[Connector]:
    """The connectors that may have a door painted on them, unlike a row of alternatives."""
    return [
        door
        for door in piece.connectors
        if door.width <= _WIDEST_PAINTED_DOOR
        and sum(door.rect.overlaps(other.rect) for other in piece.connectors) == 1
    ]


def without_door_tiles(piece: Piece, cell: Point) -> Stack:
    """Leaves out those that mark a door, and those of a layer that is named for doors."""
    marking = {each.layer for each in piece.door_tiles if each.cell == cell}
    return tuple(
        (key, tile)
        for key, tile in stacks_of(piece).get(cell, ())
        if key[0].name not in marking and not _is_for_doors(key[0].name)
    )


@lru_cache(maxsize=512)
def _is_for_doors(layer: str) -> bool:
    return says(layer, DOOR) and not says(layer, WALL)


def bare_floor(piece: Piece, cell: Point) -> Stack:
    """A floor cell's tiles, without a rug or a chair that lies on them."""
    return without_door_tiles(piece, cell)[:1] + tuple(
        (key, tile)
        for key, tile in without_door_tiles(piece, cell)[1:]
        if key[0].name not in _clutter_layers(piece)
    )


@lru_cache(maxsize=512)
def _clutter_layers(piece: Piece) -> set[str]:
    floor = cells_of(piece.walkable)
    stacks = (stacks_of(piece).get(cell, ()) for cell in floor)
    counts = Counter(name for stack in stacks for name in {key[0].name for key, _ in stack})
    return {
        name
        for name, count in counts.items()
        if not says(name, _PART_OF_FLOOR)
        and count * (1 if says(name, FURNITURE) else 3) < len(floor)
    }


@lru_cache(maxsize=512)
def _band(piece: Piece, wall_height: int) -> Mask:
    return wall_band(piece, wall_height)


class PlainWalls:
    """Which of a set's solid cells are wall with nothing on it."""

    def __init__(self, piece_set: PieceSet) -> None:
        self._pieces = [piece for piece in piece_set.pieces if piece.sheets]
        self._height = piece_set.wall_height

    @cached_property
    def _counts(self) -> Counter[Stack]:
        """Of the outer walls, away from any door."""
        counts: Counter[Stack] = Counter()
        for piece in self._pieces:
            doorways = (doorway_of(piece, door, self._height) for door in single_doors(piece))
            skipped = {cell for doorway in doorways for cell in doorway}
            walls = _band(piece, self._height) & ~piece.walkable & ~self._standing_things(piece)
            cells = (cell for cell in cells_of(walls) if cell not in skipped)
            counts.update(without_door_tiles(piece, cell) for cell in cells)
        del counts[()]
        return counts

    @cached_property
    def _tiles(self) -> set[tuple[SheetKey, Tile]]:
        return {entry for stack in self._counts for entry in stack}

    def _standing_things(self, piece: Piece) -> Mask:
        layers = ((sheet.style.name, sheet.tiles[:, :2]) for sheet in piece.sheets)
        return furniture_cells(piece, layers, self._height)

    def has_only_wall(self, stack: Stack) -> bool:
        return self._tiles.issuperset(stack)

    def wall_in(self, stack: Stack) -> Stack | None:
        """What is left without the tiles that no wall has, if that is a wall as others are."""
        rest = tuple(entry for entry in stack if entry in self._tiles)
        return rest if rest in self._counts else None

    def bare(self, stack: Stack) -> Stack:
        """Without a torch or a banner, which most such walls lack."""
        for size in range(1, len(stack)):
            is_hung = stack[size][0][0].name not in (key[0].name for key, _ in stack[:size])
            if is_hung and self._counts[stack[:size]] > self._counts[stack]:
                return stack[:size]
        return stack

    def furniture(self, piece: Piece) -> Mask:
        """Its solid cells behind the outer wall with tiles that no outer wall has."""
        things = self._standing_things(piece)
        for x, y in cells_of(piece.occupied & ~piece.walkable & ~_band(piece, self._height)):
            things[y, x] |= not self.has_only_wall(stacks_of(piece).get((x, y), ()))
        return things


plain_walls_of = lru_cache(maxsize=16)(PlainWalls)
