"""Keeps what overlaps in a room in its editor's order, once it is turned and joined to others."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from levelmill.layouts.prefabs.art_stacks import SheetKey, Tiles
from levelmill.model.affine import Affine, Box, earlier_overlaps
from levelmill.model.art import TRANSPOSE, RowOrder, SheetStyle, Sprite, sprite_of_tile


class Part(NamedTuple):
    """What one room adds to one of a level's sheets."""

    key: SheetKey
    tiles: Tiles
    sprites: tuple[Sprite, ...] = ()


class _Tile(NamedTuple):
    # Godot draws a layer's sheets in turn, and each at best row by row.
    part: int
    y: float
    x: float
    row: int


def in_editors_order(layer: Sequence[Part], order: RowOrder, turn: Affine) -> list[Part]:
    """Takes one layer's turned parts. A tile that Godot would draw too early becomes a sprite."""
    styles, rows = [each.key[0] for each in layer], [each.tiles.tolist() for each in layer]
    tiles = [
        _Tile(part, *styles[part].center_of(*tile[:2])[::-1], row)
        for part in range(len(layer))
        for row, tile in enumerate(rows[part])
    ]
    down, right = 1 if order.downward else -1, 1 if order.rightward else -1
    tiles.sort(
        key=lambda tile: (
            down * (tile.x * turn.yx + tile.y * turn.yy),
            right * (tile.x * turn.xx + tile.y * turn.xy),
        )
    )
    boxes = [_box_of(each, styles[each.part], rows[each.part][each.row][5]) for each in tiles]
    loose: dict[_Tile, Sprite] = {}
    by_rows: set[int] = set()
    for tile, earlier in zip(tiles, earlier_overlaps(boxes), strict=True):
        covered = [tiles[index] for index in earlier]
        if any(other > tile or other in loose for other in covered):
            loose[tile] = sprite_of_tile(styles[tile.part], rows[tile.part][tile.row])
        elif any(other.part == tile.part and other.x != tile.x for other in covered):
            by_rows.add(tile.part)
    parts = [
        Part(
            (replace(style, by_rows=style.by_rows or index in by_rows), number),
            np.delete(own, [each.row for each in loose if each.part == index], axis=0),
        )
        for index, ((style, number), own, _) in enumerate(layer)
    ]
    sprites = Part((styles[0].for_sprites(), 0), layer[0].tiles[:0], tuple(loose.values()))
    return [*parts, sprites] if loose else parts


def _box_of(tile: _Tile, style: SheetStyle, alternative: int) -> Box:
    size = style.bank.tile_size[:: -1 if alternative & TRANSPOSE else 1]
    width, height = size[0] * style.scale[0], size[1] * style.scale[1]
    if style.isometric and (width, height) == style.cell_size:
        width, height = width / 2, height / 2  # the corners around a flat diamond are empty
    return (
        tile.x + style.offset[0] - width / 2,
        tile.y + style.offset[1] - height / 2,
        width,
        height,
    )


class Stack:
    """A level's sheets from the bottom up. Rooms share a sheet if that keeps their own order."""

    def __init__(self) -> None:
        self.sheets: list[list[Part]] = []
        self._keys: list[SheetKey] = []

    def add(self, parts: Sequence[Part]) -> None:
        keys = list(self._keys)
        self._merge(keys, parts, [[] for _ in keys], is_strict=False)
        places = [keys.index(each.key) for each in parts]
        is_strict = places != sorted(set(places)) and any(
            places[lower] >= places[upper] and _may_overlap(parts[lower], parts[upper])
            for lower, upper in combinations(range(len(parts)), 2)
        )
        self._merge(self._keys, parts, self.sheets, is_strict)

    @staticmethod
    def _merge(
        keys: list[SheetKey], parts: Sequence[Part], sheets: list[list[Part]], is_strict: bool
    ) -> None:
        """Adds each new sheet just under the one that lies above it in its room."""
        above = len(keys)
        for part in reversed(parts):
            if is_strict and part.key in keys[:above]:
                above -= 1 + keys[:above][::-1].index(part.key)
            elif not is_strict and part.key in keys:
                above = keys.index(part.key)
            else:
                keys.insert(above, part.key)
                sheets.insert(above, [])
            sheets[above].append(part)


def _may_overlap(one: Part, other: Part) -> bool:
    if not all(len(each.tiles) or each.sprites for each in (one, other)):
        return False
    if not (_fills_its_cells(one) and _fills_its_cells(other)):
        return True
    own, others = (each.tiles[:, :2] @ np.array([1, 65536]) for each in (one, other))
    return bool(np.isin(own, others).any())


def _fills_its_cells(part: Part) -> bool:
    """Only Godot knows the sizes of a TileSet's tiles."""
    style = part.key[0]
    fits = style.bank.tile_size == style.cell_size and not any(style.offset)
    return fits and not (style.bank.tile_set or part.sprites)
