"""Autotiling: picks each tile by its neighbour bitmask, packed as TileMapLayer.tile_map_data.

The add-on's autotiler.gd gives the same bytes; a test holds the two together.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from levelmill.model import limits
from levelmill.model.geometry import RING, IntGrid, Point
from levelmill_bridge.tiles.brushes import (
    CORNER_COST,
    EMPTY,
    ROLLS,
    SIDE_COST,
    Brush,
    Pattern,
    pattern_of,
)
from levelmill_bridge.tiles.description import SkinError

_DATA_VERSION = bytes(2)
_NO_TILE = 2**64 - 1
_COMPOSED = 0xFFFE  # the source of the tiles that the add-on's tile_composer.gd makes
_MAX_BITMASK_TABLED = 1 << 16
_ROW = np.dtype([("x", "<u2"), ("y", "<u2"), ("tile", "<u8")])
# On a dual grid, the level cell under each of a tile's corners, by index in RING.
_DUAL_CORNERS = {1: (0, 0), 3: (-1, 0), 5: (-1, -1), 7: (0, -1)}

Numbers: TypeAlias = NDArray[np.integer[Any]]
_COMPASS = ("E", "SE", "S", "SW", "W", "NW", "N", "NE")
_MAX_PATTERNS_LISTED = 47


class Missing(msgspec.Struct):
    """A pattern that some cells wanted and no tile has."""

    terrain: str
    edges: list[str]  # the terrain toward E, SE, S ... NE; "" where the mode has no bit
    cells: int

    def __str__(self) -> str:
        joined = [
            way for way, edge in zip(_COMPASS, self.edges, strict=True) if edge == self.terrain
        ]
        others = sorted(set(self.edges) - {"", self.terrain})
        against = f", against {' and '.join(others)}" if others else ""
        return f"{' '.join(joined) or 'alone'}{against}: {self.cells} cell{'s' * (self.cells != 1)}"


def _missing_warnings(missing: list[Missing]) -> list[str]:
    """One warning for each incomplete terrain, with the most wanted pattern first."""
    by_terrain = defaultdict(list)
    for pattern in sorted(missing, key=lambda each: -each.cells):
        by_terrain[pattern.terrain].append(pattern)
    return [
        f"Terrain '{terrain}' is missing {len(patterns)} of the patterns that this level needs, so "
        "the nearest tile stands in. Each is listed by the sides and corners where the terrain "
        "goes on:\n" + "\n".join(f"  {each}" for each in patterns[:_MAX_PATTERNS_LISTED])
        for terrain, patterns in by_terrain.items()
    ]


class LayerCells(msgspec.Struct):
    """One TileMapLayer's worth of cells."""

    size: Point
    cells: bytes  # each an index into `brushes`
    brushes: list[int]
    seed: str
    chunk: int = 0  # cells along a chunk's side; 0 for a single chunk
    dual_grid: bool = False  # whether tiles sit on the cells' corners
    origin: Point = (0, 0)  # the level's cell at the top left, which may lie outside the level
    endless: bool = False  # whether every look runs on beyond these cells
    context: list[int] = []  # brushes that another layer draws: here they only shape edges
    composes: bool = (
        False  # whether cells that are too thin for a corner terrain get composed tiles
    )


class TiledLayer(msgspec.Struct):
    chunks: list[tuple[int, int, bytes]]  # column, row, tile_map_data
    missing: list[Missing]
    warnings: list[str]


def draw(sheet: LayerCells, brushes: Sequence[Brush]) -> TiledLayer:
    padded = _with_border(_brush_grid(sheet, brushes), brushes, sheet)
    owners = _dual_owners(padded, brushes) if sheet.dual_grid else padded[1:-1, 1:-1]
    rolls = _rolls(owners.shape, sheet.seed, sheet.origin).ravel()
    tiles = np.full(owners.size, _NO_TILE, "<u8")  # each the four u16 that follow a cell's x and y
    missing: list[Missing] = []
    for number in sorted(set(sheet.brushes) - set(sheet.context)):
        brush = brushes[number]
        cells = np.flatnonzero(owners == number) if brush.has_tiles else np.empty(0, np.intp)
        if brush.composes and sheet.composes and not sheet.dual_grid:
            is_thin, composed = _composed_tiles(brush, number, padded, cells)
            tiles[cells[is_thin]] = composed[is_thin]
            cells = cells[~is_thin]
        if len(cells):
            bitmasks = _bitmasks(brush, padded, owners.shape, sheet.dual_grid).take(cells)
            tiles[cells] = _variants(*_choose_patterns(brush, bitmasks, missing), rolls[cells])
    chunks = _chunks(tiles.reshape(owners.shape), sheet.chunk, sheet.origin)
    return TiledLayer(chunks, missing, _missing_warnings(missing))


def _brush_grid(sheet: LayerCells, brushes: Sequence[Brush]) -> IntGrid:
    width, height = sheet.size
    limits.SIDE.check(max(width, height), "The layer")
    cells = np.frombuffer(sheet.cells, np.uint8)
    whole = min(width, height) > 0 and len(cells) == width * height and sheet.chunk >= 0
    if not (whole and cells.max() < len(sheet.brushes)):
        raise SkinError("The layer's cells don't match its size and legend.")
    if not all(0 <= number < len(brushes) for number in sheet.brushes):
        raise SkinError("The layer asks for a look that the skin does not have.")
    return np.array(sheet.brushes, np.int32).take(cells).reshape(height, width)


def _with_border(grid: IntGrid, brushes: Sequence[Brush], sheet: LayerCells) -> IntGrid:
    """Adds the cells just beyond the level: empty, unless the look at the edge runs on."""
    empty = sheet.brushes[0]
    beyond = np.array(
        [n if sheet.endless or b.extend_edges else empty for n, b in enumerate(brushes)]
    )
    padded = np.pad(grid, 1, "edge")
    for border in (padded[0], padded[-1], padded[:, 0], padded[:, -1]):
        border[:] = beyond[border]
    return padded


def _shifted(padded: Numbers, step: Point, shape: tuple[int, ...]) -> Numbers:
    x, y = step[0] + 1, step[1] + 1
    return padded[y : y + shape[0], x : x + shape[1]]


def _dual_owners(padded: IntGrid, brushes: Sequence[Brush]) -> IntGrid:
    """Each tile belongs to the uppermost of the four cells that it overlaps."""
    shape = padded.shape[0] - 1, padded.shape[1] - 1
    count = len(brushes)
    rank = np.array(
        [(b.height + 1) * count + n if b.has_tiles else EMPTY for n, b in enumerate(brushes)]
    )
    corners = [rank[_shifted(padded, step, shape)] for step in _DUAL_CORNERS.values()]
    owners: IntGrid = (np.maximum.reduce(corners) % count).astype(np.int32)
    return owners


def _bitmasks(brush: Brush, padded: IntGrid, shape: tuple[int, ...], dual_grid: bool) -> Numbers:
    """Each cell's bitmask, in a base that has a digit for each terrain that an edge can show."""
    base = len(brush.edges)
    bitmasks = np.zeros(shape, np.min_scalar_type(base ** len(brush.bits)))
    if base < 2:
        return bitmasks
    edge_toward = np.array(brush.toward, np.min_scalar_type(base)).take(padded)
    if dual_grid:
        if brush.bits != tuple(_DUAL_CORNERS):
            raise SkinError(f"A dual grid needs corner terrains, and '{brush.label}' is not one.")
        edges = [_shifted(edge_toward, step, shape) for step in _DUAL_CORNERS.values()]
    else:
        ring = [_shifted(edge_toward, step, shape) for step in RING]
        matches_tiles = brush.rules and len(brush.bits) == len(RING)
        edges = [
            np.minimum(np.minimum(ring[bit - 1], ring[bit]), ring[(bit + 1) % 8])
            if bit % 2 and not matches_tiles
            else ring[bit]
            for bit in brush.bits
        ]
    for edge in edges:
        bitmasks *= base
        bitmasks += edge
    return bitmasks


def _composed_tiles(
    brush: Brush, number: int, padded: IntGrid, cells: NDArray[np.intp]
) -> tuple[NDArray[np.bool_], NDArray[np.uint64]]:
    """Which cells are one cell wide or have such a neighbour, and what each would ask for."""
    stride = padded.shape[1]
    middles = cells + 2 * (cells // (stride - 2)) + stride + 1
    edge_toward = np.array(brush.toward, np.uint16).take(padded)
    ring = np.stack([edge_toward.take(middles + y * stride + x) for x, y in RING])
    own = ring == len(brush.edges) - 1
    before, after = np.roll(own, 1, axis=0), np.roll(own, -1, axis=0)
    corners = (own & before & after)[1::2]
    is_thin = ~corners.any(axis=0) | (own & ~before & ~after)[::2].any(axis=0)
    if brush.has_lone_tile:
        is_thin &= own[::2].any(axis=0)
    own[1::2] = corners
    tiles = np.empty((len(cells), 4), "<u2")
    tiles[:] = _COMPOSED, 0, 0, number
    tiles[:, 1], tiles[:, 2] = np.packbits(own, axis=0, bitorder="little")[0], ring.min(axis=0)
    return is_thin, tiles.view("<u8").ravel()


def _choose_patterns(
    brush: Brush, bitmasks: Numbers, missing: list[Missing]
) -> tuple[list[Pattern], NDArray[np.intp]]:
    """Patterns, and each cell's. The search runs once for each different bitmask, not each cell."""
    if not brush.bits:
        return brush.patterns, np.zeros(len(bitmasks), np.intp)
    distinct, bitmask_of_cell, cells = _distinct(bitmasks.astype(np.intp))
    wanted = np.stack(np.unravel_index(distinct, [len(brush.edges)] * len(brush.bits)), axis=1)
    if brush.rules:
        best, is_wrong = zip(*map(brush.rules.best_for, wanted), strict=True)
        patterns = [pattern_of(rules, brush.rules.decorates) for rules in best]
        chosen, lacking = np.arange(len(wanted)), np.flatnonzero(is_wrong)
        if len(brush.bits) == len(RING):  # reported as Godot's peering bits would have it
            sides = np.minimum(wanted[:, ::2], np.roll(wanted[:, ::2], -1, axis=1))
            wanted[:, 1::2] = np.minimum(wanted[:, 1::2], sides)
    else:
        patterns = brush.patterns
        wrong = wanted[:, None, :] != np.array([pattern.bits for pattern in patterns])
        costs = wrong @ np.array([CORNER_COST if bit % 2 else SIDE_COST for bit in brush.bits])
        chosen = np.argmin(costs + [pattern.penalty for pattern in patterns], axis=1)
        lacking = np.flatnonzero(costs[np.arange(len(wanted)), chosen])
    counts: Counter[tuple[int, ...]] = Counter()
    for bitmask in lacking:
        counts[tuple(wanted[bitmask])] += int(cells[bitmask])
    for shown, count in sorted(counts.items()):
        edges = {bit: brush.edges[edge] for bit, edge in zip(brush.bits, shown, strict=True)}
        missing.append(Missing(brush.label, [edges.get(bit, "") for bit in range(8)], count))
    return patterns, chosen[bitmask_of_cell]


def _distinct(values: NDArray[np.intp]) -> tuple[Numbers, Numbers, Numbers]:
    """As np.unique with its inverse and counts, but with no sorting where the values are small."""
    if values.max() >= _MAX_BITMASK_TABLED:
        return np.unique(values, return_inverse=True, return_counts=True)
    counts = np.bincount(values)
    distinct = np.flatnonzero(counts)
    return distinct, (np.cumsum(counts > 0) - 1)[values], counts[distinct]


def _variants(
    patterns: list[Pattern], chosen: NDArray[np.intp], rolls: Numbers
) -> NDArray[np.uint64]:
    thresholds = [
        number * ROLLS + threshold
        for number, pattern in enumerate(patterns)
        for threshold in pattern.thresholds
    ]
    tiles = np.array([tile for pattern in patterns for tile in pattern.tiles])
    if len(tiles) > len(patterns):
        chosen = np.searchsorted(thresholds, chosen * ROLLS + rolls, "right")
    return tiles.astype("<u2").view("<u8").take(chosen)


def _coordinates(shape: tuple[int, ...], origin: Point) -> tuple[Numbers, Numbers]:
    """Each column's x and each row's y, wrapped to 16 bits as tile_map_data holds them."""
    ys, xs = np.indices(shape, sparse=True)
    return (xs + origin[0] % 2**16) % 2**16, (ys + origin[1] % 2**16) % 2**16


def _rolls(shape: tuple[int, ...], seed: str, origin: Point) -> NDArray[np.uint32]:
    """A roll from the seed and the cell alone, so that changing one cell moves no other variant."""
    salt = int.from_bytes(hashlib.sha256(seed.encode()).digest()[:4], "little")
    xs, ys = (each.astype(np.uint32) for each in _coordinates(shape, origin))
    mixed = (xs | ys << np.uint32(16)) ^ np.uint32(salt)
    for multiplier in (0x21F0AAAD, 0x735A2D97):
        mixed = (mixed ^ mixed >> np.uint32(15)) * np.uint32(multiplier)
    return mixed >> np.uint32(16)


def _chunks(tiles: NDArray[np.uint64], side: int, origin: Point) -> list[tuple[int, int, bytes]]:
    height, width = tiles.shape
    left, top = origin if side else (0, 0)
    side = side or max(width, height)
    rows = np.empty(tiles.shape, _ROW)
    rows["x"], rows["y"] = _coordinates(tiles.shape, origin)
    rows["tile"] = tiles
    cells, is_drawn = rows.view(f"V{_ROW.itemsize}"), tiles != _NO_TILE
    chunks = []
    for y in range(-(top % side), height, side):
        for x in range(-(left % side), width, side):
            block = np.s_[max(y, 0) : y + side, max(x, 0) : x + side]
            if data := cells[block][is_drawn[block]].tobytes():
                chunks.append(((x + left) // side, (y + top) // side, _DATA_VERSION + data))
    return chunks
