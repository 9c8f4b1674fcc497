"""Redraws the doorways that were sealed or opened, with the author's own tiles."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from levelmill.layouts.prefabs.art_stacks import (
    SheetKey,
    Stack,
    Tiles,
    bare_floor,
    doorway_of,
    most_common,
    plain_walls_of,
    sheets_of,
    single_doors,
    stacks_of,
    without_door_tiles,
)
from levelmill.model.geometry import Direction, Point, Rect, cells_of, is_set
from levelmill.model.pieces import Connector, Piece, PieceSet

_Kinds = NDArray[np.integer]

_OUTSIDE, _WALL, _FLOOR = range(3)
_DISTANCES = np.array([[0, 1, 8], [1, 0, 3], [8, 3, 0]])
# What lies beside a cell says more about its tile than what lies at its corners.
_SIDE_WEIGHT = 3
_DOOR_PICTURE_REACH = 2  # the cells by which an arch may be larger than its doorway


class Change(NamedTuple):
    """In the piece as it was drawn."""

    cells: Rect
    facing: Direction
    shut: bool


class _Walls(NamedTuple):
    stacks: list[Stack]
    surroundings: _Kinds


def repaired_sheets(
    piece: Piece, piece_set: PieceSet, changes: Sequence[Change]
) -> dict[SheetKey, Tiles]:
    """The piece's tiles with the changes drawn, in drawing order."""
    sheets = sheets_of(piece)
    patch: dict[Point, Stack] = {}
    seals = frozenset(change.cells for change in changes if change.shut)
    for door in unused_doors(piece, changes) if sheets else ():
        patch |= _painted_out(piece, piece_set, door)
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


def unused_doors(piece: Piece, changes: Sequence[Change]) -> list[Connector]:
    def is_open(cell: Point) -> bool:
        shut = next((change.shut for change in changes if change.cells.holds(cell)), None)
        return is_set(piece.walkable, cell) if shut is None else not shut

    return [door for door in single_doors(piece) if not any(map(is_open, door.rect.cells()))]


@lru_cache(maxsize=4096)
def _painted_out(piece: Piece, piece_set: PieceSet, door: Connector) -> dict[Point, Stack]:
    """Takes the picture of a door off the wall. A door that was drawn open gets a seal as well."""
    height, plain, stacks = piece_set.wall_height, plain_walls_of(piece_set), stacks_of(piece)
    doorway = doorway_of(piece, door, height)
    others = [each.rect.grown(1) for each in piece.connectors if each != door]
    near = (each for each in door.rect.grown(_DOOR_PICTURE_REACH).cells() if each not in doorway)
    patch = {}
    for cell in (*doorway, *(e for e in near if not any(rect.holds(e) for rect in others))):
        drawn, rest = stacks.get(cell, ()), without_door_tiles(piece, cell)
        if not is_set(piece.occupied & ~piece.walkable, cell):
            is_bare = drawn and not rest and is_set(piece.walkable, cell)
            new = _floor_near(piece, cell) if is_bare and piece_set.movement.walks else rest
        elif rest == drawn and (cell not in doorway or plain.has_only_wall(drawn)):
            continue
        elif wall := plain.wall_in(rest):
            new = wall
        else:
            models = _models(piece, piece_set, is_strict=True)
            wanted = _surroundings(_bare_kinds(piece, piece_set), height)[cell[::-1]]
            new, distance = _most_similar(models, wanted) if models else (drawn, 0)
            # With no wall like it elsewhere, an unknown tile may be just the wall that fits here.
            new = plain.bare(new) if rest != drawn or distance < _SIDE_WEIGHT else drawn
        if new != drawn:
            patch[cell] = new
    return patch


@lru_cache(maxsize=4096)
def _patch(
    piece: Piece, piece_set: PieceSet, change: Change, seals: frozenset[Rect]
) -> dict[Point, Stack]:
    """`seals` are all of the piece's, since two doorways may share a jamb."""
    if not change.shut:
        return {cell: _opened(piece, cell) for cell in change.cells.cells()}
    if not piece_set.movement.walks:
        walls = _filled(piece, piece_set, change)
    else:
        walls = _sealed(piece, piece_set, change, seals, is_strict=False)
        plain = plain_walls_of(piece_set)
        near = change.cells.grown(piece_set.wall_height)
        if plain.furniture(piece)[near.slices].any() or not all(
            map(plain.has_only_wall, walls.values())
        ):
            walls = _sealed(piece, piece_set, change, seals, is_strict=True) or walls
        walls = {cell: plain.bare(stack) for cell, stack in walls.items()}
    if piece_set.seal_tile is None:
        return walls
    topped, sheets = {}, sheets_of(piece)
    lowest = next((key for key, tiles in sheets.items() if len(tiles)), next(iter(sheets)))
    for cell in change.cells.cells():
        *under, (key, _) = walls.get(cell) or ((lowest, ()),)
        topped[cell] = (*under, (key, piece_set.seal_tile))
    return topped


def _opened(piece: Piece, cell: Point) -> Stack:
    """A scene tile that marks the door is the game's own door, and stays."""
    scenes = {each.layer for each in piece.door_tiles if each.cell == cell and each.is_scene}
    kept = (entry for entry in stacks_of(piece).get(cell, ()) if entry[0][0].name in scenes)
    return tuple((dict(_floor_near(piece, cell)) | dict(kept)).items())


def _floor_near(piece: Piece, cell: Point) -> Stack:
    """The commonest of the nearest floors, which is seldom a decorated one."""
    away = {(x, y): abs(x - cell[0]) + abs(y - cell[1]) for x, y in cells_of(piece.walkable)}
    reach = min(away.values(), default=0) + 1
    near = sorted((each for each in away if away[each] <= reach), key=away.__getitem__)
    return most_common(bare_floor(piece, each) for each in near)


def _filled(piece: Piece, piece_set: PieceSet, change: Change) -> dict[Point, Stack]:
    """From the side, a similar wall may be a ladder or half a tile. The most buried is whole."""
    models = [_walls_of(each, 1) for each in _similar_pieces(piece, piece_set)]
    stacks = [stack for each in models for stack in each.stacks]
    if not stacks:
        return {}
    cover = np.concatenate([(each.surroundings == _WALL).sum(axis=(1, 2)) for each in models])
    buried = most_common(stacks[index] for index in np.flatnonzero(cover == cover.max()))
    return dict.fromkeys(change.cells.cells(), buried)


def _sealed(
    piece: Piece, piece_set: PieceSet, change: Change, seals: Iterable[Rect], is_strict: bool
) -> dict[Point, Stack]:
    """Each cell gets the tiles of the wall whose surroundings are most like its own new ones.

    With `is_strict`, furniture counts as floor, and only plain wall is copied.
    """
    height, seal = piece_set.wall_height, change.cells
    kinds = _bare_kinds(piece, piece_set) if is_strict else _kinds_of(piece)
    drawn = _surroundings(kinds, height)
    for each in seals:
        kinds[each.slices] = _WALL
    wanted = _surroundings(kinds, height)
    models = _models(piece, piece_set, is_strict)
    if not models:
        return {}
    patch = {(x, y): _most_similar(models, wanted[y, x])[0] for x, y in seal.cells()}
    for x, y in _jambs(change, height):
        if (x, y) in stacks_of(piece) and Rect(0, 0, *piece.size).holds((x, y)):
            # A jamb that is just what its old surroundings called for becomes plain wall.
            was_usual = _most_similar(models, drawn[y, x]) == (stacks_of(piece)[x, y], 0)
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


def _most_similar(models: list[_Walls], wanted: _Kinds) -> tuple[Stack, int]:
    """The most similar wall's tiles, and its distance. On a tie, the first piece wins."""
    costs = [_costs(each.surroundings, wanted) for each in models]
    best = int(np.argmin([each.min() for each in costs]))
    indices = np.flatnonzero(costs[best] == costs[best].min())
    return most_common(models[best].stacks[index] for index in indices), int(costs[best].min())


def _costs(surroundings: _Kinds, wanted: _Kinds) -> _Kinds:
    weights = np.ones(wanted.shape, int)
    weights[:, 1] = weights[1] = _SIDE_WEIGHT
    costs: _Kinds = (_DISTANCES[surroundings, wanted] * weights).sum(axis=(-2, -1))
    return costs


def _models(piece: Piece, piece_set: PieceSet, is_strict: bool) -> list[_Walls]:
    models = (
        _plain_walls_in(each, piece_set) if is_strict else _walls_of(each, piece_set.wall_height)
        for each in _similar_pieces(piece, piece_set)
    )
    return [each for each in models if each.stacks]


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
    return _walls_among(stacks_of(piece), _kinds_of(piece), wall_height)


@lru_cache(maxsize=512)
def _plain_walls_in(piece: Piece, piece_set: PieceSet) -> _Walls:
    is_plain = plain_walls_of(piece_set).has_only_wall
    stacks = {cell: stack for cell, stack in stacks_of(piece).items() if is_plain(stack)}
    return _walls_among(stacks, _bare_kinds(piece, piece_set), piece_set.wall_height)


def _walls_among(stacks: dict[Point, Stack], kinds: _Kinds, wall_height: int) -> _Walls:
    cells = [cell for cell in cells_of(kinds == _WALL) if cell in stacks]
    xs, ys = np.array(cells, int).reshape(-1, 2).T
    return _Walls([stacks[cell] for cell in cells], _surroundings(kinds, wall_height)[ys, xs])


def _kinds_of(piece: Piece) -> _Kinds:
    return np.where(piece.walkable, _FLOOR, np.where(piece.occupied, _WALL, _OUTSIDE))


def _bare_kinds(piece: Piece, piece_set: PieceSet) -> _Kinds:
    return np.where(plain_walls_of(piece_set).furniture(piece), _FLOOR, _kinds_of(piece))


def _surroundings(kinds: _Kinds, wall_height: int) -> _Kinds:
    """For each cell, the three columns from the row above it to the foot of a tall wall."""
    return sliding_window_view(np.pad(kinds, ((1, wall_height), (1, 1))), (wall_height + 2, 3))
