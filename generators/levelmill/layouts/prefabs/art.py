"""Joins the placed prefabs' own tiles into the sheets that Godot shows."""

import base64
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from msgspec.structs import replace

from levelmill.layouts.prefabs.art_repair import Change, SheetKey, Tiles, repaired_sheets
from levelmill.model.art import FLIP_H, FLIP_V, TRANSPOSE, ArtSheet
from levelmill.model.geometry import DIRECTIONS, Direction, Mask, Rect
from levelmill.model.level import Level
from levelmill.model.orientation import Orientation
from levelmill.model.pieces import Piece, PieceSet
from levelmill.model.records import Placement

CHUNK = 32
_DATA_VERSION = bytes(2)

DoorCells = tuple[int, Rect, Direction]  # a placement's id, level cells, and the way that they face


def add_art(
    level: Level,
    piece_set: PieceSet,
    placed: Sequence[tuple[Piece, Placement]],
    sealed: Sequence[DoorCells],
    opened: Sequence[DoorCells],
) -> None:
    """Sets `level.art`, and each placement's `has_art` and `scene`."""
    for piece, placement in placed:
        placement.has_art, placement.scene = bool(piece.sheets), piece.scene
    if not any(piece.sheets for piece, _ in placed):
        return
    changes = _changes_as_drawn(placed, sealed, opened)
    taken = _taken_cells(level, placed)
    order: list[SheetKey] = []
    components: dict[SheetKey, list[Tiles]] = defaultdict(list)
    for piece, placement in placed:
        sheets = repaired_sheets(piece, piece_set, changes[placement.id])
        keys = [_turned_key(key, _orientation_of(placement)) for key in sheets]
        _merge_order(order, keys)
        for key, tiles in zip(keys, sheets.values(), strict=True):
            components[key].append(_placed_tiles(tiles, piece, placement, taken))
    sheets_of_level = (ArtSheet(key[0], _chunks(np.concatenate(components[key]))) for key in order)
    level.art = [sheet for sheet in sheets_of_level if sheet.chunks]


def turned_tiles(tiles: Tiles, orientation: Orientation, size: tuple[int, int]) -> Tiles:
    """Moves the tiles of a piece of this size, and turns each one's picture with it."""
    x, y, alternative = tiles[:, 0], tiles[:, 1], tiles[:, 5]
    across, down, transposed = (alternative & flag != 0 for flag in (FLIP_H, FLIP_V, TRANSPOSE))
    width, height = size
    if orientation.mirror:
        x, across = width - 1 - x, ~across
    for _ in range(orientation.turns):
        x, y, width, height = height - 1 - y, x, height, width
        across, down, transposed = ~down, across, ~transposed
    turned = tiles.copy()
    turned[:, 0], turned[:, 1] = x, y
    turned[:, 5] = alternative % FLIP_H + across * FLIP_H + down * FLIP_V + transposed * TRANSPOSE
    return turned


def _orientation_of(placement: Placement) -> Orientation:
    return Orientation(placement.turns, placement.mirror)


def _changes_as_drawn(
    placed: Sequence[tuple[Piece, Placement]],
    sealed: Sequence[DoorCells],
    opened: Sequence[DoorCells],
) -> dict[int, list[Change]]:
    placements = {placement.id: placement for _, placement in placed}
    changes: dict[int, list[Change]] = defaultdict(list)
    for shut, doorways in ((True, sealed), (False, opened)):
        for number, cells, facing in doorways:
            frame, way = placements[number].rect, _orientation_of(placements[number])
            # A mirrored orientation undoes itself.
            back = way if way.mirror else Orientation(-way.turns % 4)
            local = cells._replace(x=cells.x - frame.x, y=cells.y - frame.y)
            drawn = next(each for each in DIRECTIONS if way.facing(each) == facing)
            changes[number].append(Change(back.rect(local, frame[2:]), drawn, shut))
    return changes


def _taken_cells(level: Level, placed: Iterable[tuple[Piece, Placement]]) -> Mask:
    taken = np.zeros_like(level.walkable)
    for piece, placement in placed:
        taken[placement.rect.slices] |= _orientation_of(placement).grid(piece.occupied)
    return taken


def _turned_key(key: SheetKey, orientation: Orientation) -> SheetKey:
    style, number = key
    return replace(style, offset=orientation.rect(Rect(*style.offset, 0, 0), (0, 0))[:2]), number


def _merge_order(order: list[SheetKey], keys: Sequence[SheetKey]) -> None:
    """Adds each new sheet just under the one that lies above it in its piece."""
    above = len(order)
    for key in reversed(keys):
        if key not in order:
            order.insert(above, key)
        above = order.index(key)


def _placed_tiles(tiles: Tiles, piece: Piece, placement: Placement, taken: Mask) -> Tiles:
    """A tile beyond the piece's own cells stays, unless it would cover a neighbour."""
    own = _lookup(piece.occupied, tiles)
    moved = turned_tiles(tiles, _orientation_of(placement), piece.size)
    moved[:, :2] += placement.rect[:2]
    return moved if own.all() else moved[own | ~_lookup(taken, moved)]


def _lookup(mask: Mask, tiles: Tiles) -> Mask:
    x, y = tiles[:, 0], tiles[:, 1]
    inside = (x >= 0) & (y >= 0) & (x < mask.shape[1]) & (y < mask.shape[0])
    found: Mask = inside & mask[y * inside, x * inside]
    return found


def _chunks(tiles: Tiles) -> list[tuple[int, int, str]]:
    """Where pieces share a cell, the one that was placed first keeps its tile."""
    _, first = np.unique(tiles[:, 1].astype(np.int64) * 65536 + tiles[:, 0], return_index=True)
    tiles = tiles[first]
    tiles = tiles[np.lexsort((tiles[:, 0] // CHUNK, tiles[:, 1] // CHUNK))]
    borders = np.flatnonzero(np.diff(tiles[:, :2] // CHUNK, axis=0).any(axis=1)) + 1
    return [
        (
            int(block[0, 0]) // CHUNK,
            int(block[0, 1]) // CHUNK,
            base64.b64encode(_DATA_VERSION + block.astype("<u2").tobytes()).decode(),
        )
        for block in np.split(tiles, borders)
        if len(block)
    ]
