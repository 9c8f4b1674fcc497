"""Joins the placed prefabs' own tiles into the sheets that Godot shows."""

import base64
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest
from operator import itemgetter

import numpy as np
from msgspec.structs import replace

from levelmill.layouts.prefabs.art_order import Part, Stack, in_editors_order
from levelmill.layouts.prefabs.art_patches import patches_for
from levelmill.layouts.prefabs.art_repair import Change, repaired_sheets, unused_doors
from levelmill.layouts.prefabs.art_stacks import Tiles, sheets_of
from levelmill.model.affine import Affine
from levelmill.model.art import (
    FLIP_H,
    FLIP_V,
    TRANSPOSE,
    ArtSheet,
    RowOrder,
    SceneSource,
    SheetStyle,
    Sprite,
)
from levelmill.model.geometry import DIRECTIONS, Direction, Mask, Point, Rect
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
        is_bare = _is_of_nodes(piece) and not (piece.scene and piece.scene.pictures)
        placement.has_art, placement.scene = bool(piece.sheets) and not is_bare, piece.scene
    if not any(piece.sheets for piece, _ in placed):
        return
    changes = _changes_as_drawn(placed, sealed, opened)
    taken = _taken_cells(level, placed)
    stack, in_rooms = Stack(), []
    for piece, placement in placed:
        turned = _turned_parts(
            piece, piece_set, tuple(changes[placement.id]), _orientation_of(placement)
        )
        parts = [_placed_part(each, piece, placement, taken) for each in turned]
        placement.scene = _scene_with(changes[placement.id], piece)
        stack.add([each for each in parts if not each.key[0].node])
        in_rooms += [sheet_of([each], placement.id) for each in parts if each.key[0].node]
    sheets = *(sheet_of(parts) for parts in stack.sheets), *in_rooms
    level.art = [sheet for sheet in sheets if sheet.chunks or sheet.sprites] or [*sheets[:1]]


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


def _is_of_nodes(piece: Piece) -> bool:
    return bool(piece.sheets) and piece.sheets[0].is_blank


def _scene_with(changes: list[Change], piece: Piece) -> SceneSource | None:
    """With its unused doors disabled, and its doorways redrawn."""
    scene = piece.scene
    if scene and any(door.nodes for door in piece.connectors):
        nodes = (node for door in unused_doors(piece, changes) for node in door.nodes)
        scene = replace(scene, disabled=(*scene.disabled, *nodes))
    if scene and scene.pictures:
        scene = replace(scene, patches=patches_for(piece, changes))
    return scene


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


@lru_cache(maxsize=1024)
def _turned_parts(
    piece: Piece, piece_set: PieceSet, changes: tuple[Change, ...], orientation: Orientation
) -> list[Part]:
    """The piece's art with its doorways drawn, from the bottom up."""
    turn = _turn_of(orientation)
    doorways = {cell for change in changes for cell in change.cells.cells()}
    repaired = (
        sheets_of(piece) if _is_of_nodes(piece) else repaired_sheets(piece, piece_set, changes)
    )
    parts: list[tuple[RowOrder | None, Part]] = []
    # After its own sheets come those that a seal borrowed.
    for (key, tiles), own in zip_longest(repaired.items(), piece.sheets):
        kept = (each for each in own.sprites if each.cell not in doorways) if own else ()
        sprites = tuple(_turned_sprite(each, orientation, piece.size) for each in kept)
        tiles = turned_tiles(tiles, orientation, piece.size)
        part = Part((turned_style(key[0], orientation), key[1]), tiles, sprites)
        parts.append((own.order if own else None, part))
    ordered: list[Part] = []
    for order, members in groupby(parts, key=itemgetter(0)):
        layer = [part for _, part in members]
        ordered += in_editors_order(layer, order, turn) if order else layer
    return ordered


def _turn_of(orientation: Orientation) -> Affine:
    return Affine().scaled(-1 if orientation.mirror else 1, 1).rotated(90 * orientation.turns)


def turned_style(style: SheetStyle, orientation: Orientation) -> SheetStyle:
    x, y = style.offset
    x = 0 - x if orientation.mirror else x
    bank = style.bank
    for _ in range(orientation.turns):
        x, y = 0 - y, x
        bank = replace(bank, pixels_per_cell=bank.pixels_per_cell and bank.pixels_per_cell[::-1])
    return replace(style, offset=(x, y), bank=bank)


def _turned_sprite(sprite: Sprite, orientation: Orientation, size: Point) -> Sprite:
    turn = _turn_of(orientation)
    left, top, _, _ = turn.box((0, 0, *size))
    return replace(
        sprite,
        position=turn.moved(-left, -top).point(*sprite.position),
        transform=sprite.transform.then(turn),
        cell=sprite.cell and orientation.point(sprite.cell, size),
    )


def _placed_part(part: Part, piece: Piece, placement: Placement, taken: Mask) -> Part:
    """A tile beyond the piece's own cells stays, unless it would cover a neighbour."""
    own = _lookup(_orientation_of(placement).grid(piece.occupied), part.tiles)
    moved = part.tiles.copy()
    moved[:, :2] += placement.rect[:2]
    sprites = tuple(each.moved(*placement.rect[:2]) for each in part.sprites)
    return Part(part.key, moved if own.all() else moved[own | ~_lookup(taken, moved)], sprites)


def sheet_of(parts: Sequence[Part], placement: int | None = None) -> ArtSheet:
    chunks = _chunks(np.concatenate([each.tiles for each in parts]))
    sprites = [sprite for each in parts for sprite in each.sprites]
    return ArtSheet(parts[0].key[0], chunks, sprites, placement)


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
