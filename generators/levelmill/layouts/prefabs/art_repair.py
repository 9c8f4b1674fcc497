"""Redraws the doorways that were sealed or opened, with the author's own tiles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from levelmill.model.art import SheetStyle
from levelmill.model.geometry import Direction, Point, Rect, cells_of
from levelmill.model.pieces import Piece, PieceSet

Tiles = NDArray[np.int32]  # as in PieceSheet
SheetKey = tuple[SheetStyle, int]  # the number tells a piece's sheets of one style apart
_Tile = tuple[int, ...]  # source, atlas x, atlas y, alternative
_Stack = tuple[tuple[SheetKey, _Tile], ...]  # a cell's tiles, from the bottom up
_Kinds = NDArray[np.integer]

_OUTSIDE, _WALL, _FLOOR = range(3)
_DISTANCES = np.array([[0, 1, 8], [1, 0, 3], [8, 3, 0]])
# What lies beside a cell says more about its tile than what lies at its corners.
_SIDE_WEIGHT = 3


class Change(NamedTuple):
    """In the piece as it was drawn."""

    cells: Rect
    facing: Direction
    shut: bool


class _Walls(NamedTuple):
    stacks: list[_Stack]
    surroundings: _Kinds


def repaired_sheets(
    piece: Piece, piece_set: PieceSet, changes: Sequence[Change]
) -> dict[SheetKey, Tiles]:
    """The piece's tiles with the changes drawn, in drawing order."""
    sheets = _sheets_of(piece)
    patch: dict[Point, _Stack] = {}
    seals = frozenset(change.cells for change in changes if change.shut)
    for change in changes if sheets else ():
        patch |= _patch(piece, piece_set, change, seals)
    if not patch:
        return sheets
    rows: dict[SheetKey, list[tuple[int, ...]]] = {key: [] for key in sheets}
    for cell, stack in patch.items():
        for key, tile in stack:
            rows.setdefault(key, []).append((*cell, *tile))
    repaired = {key: np.array(added, np.int32).reshape(-1, 6) for key, added in rows.items()}
    for key, tiles in sheets.items():
        covered = (tiles[:, None, :2] == np.array(list(patch))).all(axis=2).any(axis=1)
        repaired[key] = np.concatenate([tiles[~covered], repaired[key]])
    return repaired


@lru_cache(maxsize=4096)
def _patch(
    piece: Piece, piece_set: PieceSet, change: Change, seals: frozenset[Rect]
) -> dict[Point, _Stack]:
    """`seals` are all of the piece's, since two doorways may share a jamb."""
    if not change.shut:
        return {cell: _floor_near(piece, cell) for cell in change.cells.cells()}
    if not piece_set.movement.walks:
        walls = _filled(piece, piece_set, change)
    else:
        walls = _sealed(piece, piece_set, change, seals)
    if piece_set.seal_tile is None:
        return walls
    topped = {}
    for cell in change.cells.cells():
        *under, (key, _) = walls.get(cell) or ((next(iter(_sheets_of(piece))), ()),)
        topped[cell] = (*under, (key, piece_set.seal_tile))
    return topped


def _floor_near(piece: Piece, cell: Point) -> _Stack:
    """The commonest of the nearest floors, which is seldom a decorated one."""
    away = {(x, y): abs(x - cell[0]) + abs(y - cell[1]) for x, y in cells_of(piece.walkable)}
    reach = min(away.values(), default=0) + 1
    near = sorted((each for each in away if away[each] <= reach), key=away.__getitem__)
    return _most_common(_stacks(piece).get(each, ()) for each in near)


def _filled(piece: Piece, piece_set: PieceSet, change: Change) -> dict[Point, _Stack]:
    """From the side, a similar wall may be a ladder or half a tile. The most buried is whole."""
    models = [_walls_of(each, 1) for each in _similar_pieces(piece, piece_set)]
    stacks = [stack for each in models for stack in each.stacks]
    if not stacks:
        return {}
    cover = np.concatenate([(each.surroundings == _WALL).sum(axis=(1, 2)) for each in models])
    buried = _most_common(stacks[index] for index in np.flatnonzero(cover == cover.max()))
    return dict.fromkeys(change.cells.cells(), buried)


def _sealed(
    piece: Piece, piece_set: PieceSet, change: Change, seals: Iterable[Rect]
) -> dict[Point, _Stack]:
    """Each cell gets the tiles of the wall whose surroundings are most like its own new ones."""
    height, seal = piece_set.wall_height, change.cells
    kinds = _kinds_of(piece)
    drawn = _surroundings(kinds, height)
    for each in seals:
        kinds[each.slices] = _WALL
    wanted = _surroundings(kinds, height)
    models = [_walls_of(each, height) for each in _similar_pieces(piece, piece_set)]
    if not models:
        return {}
    patch = {(x, y): _most_similar(models, wanted[y, x])[0] for x, y in seal.cells()}
    for x, y in _jambs(change, height):
        if (x, y) in _stacks(piece) and Rect(0, 0, *piece.size).holds((x, y)):
            # A jamb that is just what its old surroundings called for becomes plain wall.
            was_usual = _most_similar(models, drawn[y, x]) == (_stacks(piece)[x, y], 0)
            stack, distance = _most_similar(models, wanted[y, x])
            if kinds[y, x] == _WALL and was_usual and distance < _costs(drawn[y, x], wanted[y, x]):
                patch[x, y] = stack
    return patch


def _jambs(change: Change, wall_height: int) -> list[Point]:
    """Above a gap in a side wall, they are as tall as a wall's face."""
    x, y, width, height = seal = change.cells
    if change.facing in ("north", "south"):
        sides = Rect(x - 1, y, 1, height), Rect(seal.right, y, 1, height)
    else:
        sides = Rect(x, y - wall_height, width, wall_height), Rect(x, seal.bottom, width, 1)
    return [cell for side in sides for cell in side.cells()]


def _most_similar(models: list[_Walls], wanted: _Kinds) -> tuple[_Stack, int]:
    """The most similar wall's tiles, and its distance. On a tie, the first piece wins."""
    costs = [_costs(each.surroundings, wanted) for each in models]
    best = int(np.argmin([each.min() for each in costs]))
    indices = np.flatnonzero(costs[best] == costs[best].min())
    return _most_common(models[best].stacks[index] for index in indices), int(costs[best].min())


def _costs(surroundings: _Kinds, wanted: _Kinds) -> _Kinds:
    weights = np.ones(wanted.shape, int)
    weights[:, 1] = weights[1] = _SIDE_WEIGHT
    costs: _Kinds = (_DISTANCES[surroundings, wanted] * weights).sum(axis=(-2, -1))
    return costs


@lru_cache(maxsize=512)
def _similar_pieces(piece: Piece, piece_set: PieceSet) -> list[Piece]:
    """The piece, then those with most of its walls' tiles. A corridor has no end wall to copy."""
    own = _walls_of(piece, piece_set.wall_height).stacks
    alike = [piece] if own else []
    for other in piece_set.pieces if own else ():
        known = set(_walls_of(other, piece_set.wall_height).stacks)
        if other is not piece and 2 * sum(stack in known for stack in own) > len(own):
            alike.append(other)
    return alike


@lru_cache(maxsize=512)
def _walls_of(piece: Piece, wall_height: int) -> _Walls:
    kinds, stacks = _kinds_of(piece), _stacks(piece)
    cells = [cell for cell in cells_of(kinds == _WALL) if cell in stacks]
    xs, ys = np.array(cells, int).reshape(-1, 2).T
    return _Walls([stacks[cell] for cell in cells], _surroundings(kinds, wall_height)[ys, xs])


def _kinds_of(piece: Piece) -> _Kinds:
    return np.where(piece.walkable, _FLOOR, np.where(piece.occupied, _WALL, _OUTSIDE))


def _surroundings(kinds: _Kinds, wall_height: int) -> _Kinds:
    """For each cell, the three columns from the row above it to the foot of a tall wall."""
    return sliding_window_view(np.pad(kinds, ((1, wall_height), (1, 1))), (wall_height + 2, 3))


def _most_common(stacks: Iterable[_Stack]) -> _Stack:
    counts = Counter(stacks)
    return max(counts, key=counts.__getitem__, default=())


def _sheets_of(piece: Piece) -> dict[SheetKey, Tiles]:
    styles = [sheet.style for sheet in piece.sheets]
    return {
        (sheet.style, styles[:index].count(sheet.style)): sheet.tiles
        for index, sheet in enumerate(piece.sheets)
    }


@lru_cache(maxsize=512)
def _stacks(piece: Piece) -> dict[Point, _Stack]:
    stacks: dict[Point, _Stack] = defaultdict(tuple)
    for key, tiles in _sheets_of(piece).items():
        for x, y, *tile in tiles.tolist():
            stacks[x, y] += ((key, tuple(tile)),)
    return dict(stacks)
