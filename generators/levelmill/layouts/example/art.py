"""Draws a solved grid in its author's tiles, by copying cells of the sample."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from typing import TypeAlias

import numpy as np
from msgspec.structs import replace

from levelmill.importers.drawing import TileLayer
from levelmill.layouts.example.rules import beside, distinct_rows
from levelmill.layouts.example.sample import UNKNOWN, Sample, Sheet
from levelmill.layouts.prefabs.art import sheet_of
from levelmill.layouts.prefabs.art_order import Part, Stack, in_editors_order
from levelmill.model.affine import Affine
from levelmill.model.art import ArtSheet, RowOrder, SheetStyle
from levelmill.model.geometry import IntGrid, Rect
from levelmill.model.rng import Rng

# By a layer's name: for each cell, the index of the one in the sample's grid that it copies.
Sources: TypeAlias = Callable[[str], IntGrid]

# An auto-layer's rules seldom look further. A nearer cell outweighs all that are further.
_AROUND = [step for step in Rect(-2, -2, 5, 5).cells() if any(step)]
_MATCH = np.array(
    [{1: 4096, 2: 512, 4: 32, 5: 4, 8: 1}[x * x + y * y] for x, y in _AROUND], np.int32
)
_PAIR, _PAIRS_COUNTED = 50, 6
_SLACK = 8  # so that plain areas vary


def art_for(tiles: IntGrid, sample: Sample, rng: Rng) -> list[ArtSheet]:
    if sample.layers:
        return art_of(sample, cache(lambda name: _alike_cells(tiles, sample, name, rng)))
    cells = _first_cells(tiles, sample)
    return art_of(sample, lambda _name: cells)


def art_of(sample: Sample, sources: Sources) -> list[ArtSheet]:
    stack = Stack()
    for sheet in sample.sheets:
        parts: list[Part] = []
        for order, group in groupby(_parts(sheet, sources, sample), key=lambda pair: pair[0]):
            layer = [part for _, part in group]
            parts += in_editors_order(layer, order, Affine()) if order else layer
        stack.add(parts)
    return [
        sheet_of(parts) for parts in stack.sheets if any(len(e.tiles) or e.sprites for e in parts)
    ]


def _first_cells(tiles: IntGrid, sample: Sample) -> IntGrid:
    """For each cell of the level, the index in the sample's grid of one with its tile."""
    numbers, firsts = np.unique(sample.grid, return_index=True)
    sources: IntGrid = firsts[numbers != UNKNOWN].astype(np.int32)[tiles]
    return sources


def _alike_cells(tiles: IntGrid, sample: Sample, name: str, rng: Rng) -> IntGrid:
    """As `_first_cells`, for the layers of one name that follow the rules' tiles.

    It takes a cell with the most alike surroundings, whose art the sample has beside that of the
    cells before it.
    """
    known = np.stack([beside(sample.grid, step).ravel() for step in _AROUND], axis=1)
    wanted = np.stack([beside(tiles, step).ravel() for step in _AROUND], axis=1)
    looks = _looks_of(sample, name)
    cells = [np.flatnonzero(sample.grid == tile) for tile in range(len(sample.tiles))]
    before = [beside(looks, step).ravel() for step in ((-1, 0), (0, -1))]
    looks = looks.ravel()

    @cache
    def likeness(tile: int, around: bytes) -> IntGrid:
        scores: IntGrid = (known[cells[tile]] == np.frombuffer(around, np.int32)) @ _MATCH
        return scores

    @cache
    def continuity(tile: int, side: int, look: int) -> IntGrid:
        counts = np.bincount(
            looks[(before[side] == look) & (looks != UNKNOWN)], minlength=looks.max() + 1
        )
        return (_PAIR * np.minimum(counts, _PAIRS_COUNTED)[looks[cells[tile]]]).astype(np.int32)

    sources: list[int] = []
    width = tiles.shape[1]
    for index, tile in enumerate(tiles.ravel().tolist()):
        scores = likeness(tile, wanted[index].tobytes())
        for side, back in enumerate((index % width and 1, index >= width and width)):
            if back:
                scores = scores + continuity(tile, side, looks.item(sources[-back]))
        best = np.flatnonzero(scores >= scores.max() - _SLACK)
        sources.append(cells[tile].item(best[rng.below(len(best))]))
    return np.array(sources, np.int32).reshape(tiles.shape)


def _looks_of(sample: Sample, name: str) -> IntGrid:
    """Numbers the cells of the sample's grid by the topmost tile of the layers with this name."""
    tiles = np.zeros((*sample.grid.shape, 4), np.int32)
    for sheet in sample.sheets:
        for layer in (e for e in sheet.drawing.layers if e.style and e.name == name):
            row_at = _rows_by_cell(layer, sheet, sample)
            tiles[row_at >= 0] = layer.rows[row_at[row_at >= 0], 2:] + 1
    numbers = distinct_rows(tiles.reshape(-1, 4))[1].reshape(sample.grid.shape)
    return np.where(sample.grid == UNKNOWN, UNKNOWN, numbers).astype(np.int32)


def _rows_by_cell(layer: TileLayer, sheet: Sheet, sample: Sample) -> IntGrid:
    """For each cell of the sample's grid, the index of the layer's tile there, or -1."""
    places = layer.rows[:, :2] - sheet.frame[:2]
    inside = np.flatnonzero(((places >= 0) & (places < sheet.frame[2:])).all(axis=1))
    row_at = np.full(sample.grid.shape, -1, np.int32)
    row_at[places[inside, 1] + sheet.top, places[inside, 0]] = inside
    return row_at


def _parts(
    sheet: Sheet, sources: Sources, sample: Sample
) -> Iterator[tuple[RowOrder | None, Part]]:
    # Physics that disagrees with the proof must stop no body. The level's cells do that instead.
    is_true = all(any(p.physics for p in tile.stack) != tile.is_floor for tile in sample.tiles)
    styles: list[SheetStyle] = []
    for layer in sheet.drawing.layers:
        if not layer.style:
            continue
        style = replace(layer.style, node="", has_physics=layer.style.has_physics and is_true)
        copied = _rows_by_cell(layer, sheet, sample).ravel()[sources(layer.name)]
        ys, xs = np.nonzero(copied >= 0)
        tiles = layer.rows[copied[ys, xs]]
        tiles[:, 0], tiles[:, 1] = xs, ys
        if len(tiles):
            yield layer.order, Part((style, styles.count(style)), tiles)
        styles.append(style)
