"""Keeps a level to the transitions and widths that a skin's terrains have tiles for.

It asks of each cell what the autotiler will ask, and repairs by min-conflicts: beside a cell that
has no tile, the cell whose loss helps most goes back to the base ground. That only ever opens ways.
"""

from collections.abc import Sequence
from itertools import islice, permutations
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from levelmill.analysis.morphology import grown
from levelmill.analysis.regions import can_block
from levelmill.model.generator import Job
from levelmill.model.geometry import RING, Mask, Point, cells_of, moved
from levelmill.model.layer import Layer
from levelmill.model.level import Level
from levelmill.model.pieces import GROUND, WALLS
from levelmill.model.terrains import Terrain, Terrains

Indices: TypeAlias = NDArray[np.uint8]

WAYS = ("path", "road")
_CROSSINGS = ("road.bridge", "road.jetty", "path.ramp")
# What a repair gives up first.
PATCH, SOLID, WAY = range(3)
_NO_TERRAIN = Terrain()
_MIDDLE = 4
_IN_WINDOW = [(dy + 1) * 3 + dx + 1 for dx, dy in RING]
_DUAL_CORNERS = (4, 3, 0, 1)  # the cells under a dual grid's tile, clockwise from its lower right
_MAX_PATH_WIDTH = 4
_SQUARE = np.pad(np.ones((4, 4), bool), 2)
_JUNCTIONS = np.pad([[1, 1, 1, 1, 1], [1, 0, 1, 0, 0], [1, 1, 1, 1, 0], [0, 0, 1, 0, 0]], 2) > 0


class Tiling:
    def __init__(self, terrains: Terrains) -> None:
        self._terrains = terrains
        self._tiles = {look: frozenset(each.tiles) for look, each in terrains.items()}
        self._exempt: set[str] = set()
        self._known: dict[tuple[str, ...], bool] = {}

    def look_of(self, name: str) -> str:
        """`wall.brick` tries `wall`. It is empty if the skin has neither."""
        while name and name not in self._terrains:
            name = name.rpartition(".")[0]
        return name

    def path_width(self, name: str, asked: int, base: str, job: Job) -> int:
        """The nearest width at which the skin has tiles for a path's bends, forks and ends."""
        widths = sorted({asked, *range(1, _MAX_PATH_WIDTH + 1)}, key=lambda n: abs(n - asked))
        for width in widths:
            if self.can_draw(name, base, _JUNCTIONS.repeat(width, 0).repeat(width, 1)):
                return width
        self.exempt(name, base, job)
        return asked

    def can_draw(self, name: str, base: str, shape: Mask = _SQUARE) -> bool:
        return not self.misfits(shape.astype(np.uint8), [base, name]).any()

    def exempt(self, name: str, base: str, job: Job) -> None:
        """For what a level can't do without. Wearing it away would never end in a fit."""
        self._exempt.add(self.look_of(name))
        self._known.clear()
        job.warn(
            f"The skin has too few tiles for '{name}' on '{base}', so the nearest ones will stand "
            "in. The dock's Skin tab shows which are missing."
        )

    def misfits(self, cells: Indices, legend: Sequence[str]) -> Mask:
        """The cells for which no tile has the right edges."""
        looks = [self.look_of(name) for name in legend]
        windows = sliding_window_view(np.pad(cells, 1, "edge"), (3, 3)).reshape(*cells.shape, 9)
        is_mixed = (windows != cells[..., None]).any(axis=2)
        found = np.zeros(cells.shape, bool)
        found[is_mixed] = [
            not self.has_tile(tuple(looks[index] for index in window))
            for window in (windows[is_mixed].tolist() if self._terrains else ())
        ] or False
        return found

    def has_tile(self, window: tuple[str, ...]) -> bool:
        """For the middle of three rows of three looks."""
        if window not in self._known:
            self._known[window] = not self._exempt.isdisjoint(window) or self._find_tile(window)
        return self._known[window]

    def _find_tile(self, window: tuple[str, ...]) -> bool:
        look = window[_MIDDLE]
        if (terrain := self._terrains.get(look, _NO_TERRAIN)).dual_height is not None:
            corners = [window[index] for index in _DUAL_CORNERS]
            heights = [self._terrains.get(each, _NO_TERRAIN).dual_height for each in corners]
            if None in heights:  # those are drawn on another layer
                return True
            look = max(zip(heights, corners, strict=True))[1]
            terrain = self._terrains[look]
            edges = [terrain.edge_toward(each) for each in corners for _ in range(2)]
        else:
            ring = [terrain.edge_toward(window[index]) for index in _IN_WINDOW]
            edges = [
                min(ring[bit - 1], ring[bit], ring[(bit + 1) % 8]) if bit % 2 else ring[bit]
                for bit in range(8)
            ]
        if not terrain.tiles:
            return True
        bits = zip(terrain.tiles[0], edges, strict=True)
        wanted = "".join("-" if bit == "-" else chr(ord("0") + edge) for bit, edge in bits)
        return wanted in self._tiles[look]

    def between(self, name: str, other: str) -> str:
        """The look that must part these two, where `name` ends in a terrain that `other` lacks."""
        looks = self.look_of(name), self.look_of(other)
        first, second = (self._terrains.get(look, _NO_TERRAIN) for look in looks)
        if not (first.tiles and second.edges):
            return ""
        shown = first.edges[first.edge_toward(looks[1])]
        if shown in (first.edges[-1], second.edges[-1], second.edges[second.edge_toward(looks[0])]):
            return ""
        own = (look for look, each in self._terrains.items() if each.edges[-1:] == (shown,))
        return next((look for look in own if not look.startswith((*WAYS, "water", "wall"))), "")

    def repair(self, layer: Layer, fallback: Indices, ranks: Sequence[int], open_: Mask) -> None:
        """Cells go back to `fallback`, the lowest rank first. A way may widen on `open_`."""
        _Repair(self, layer, fallback, ranks, open_).run()


class _Repair:
    """Each cell widens a way at most once and goes back at most once, so it ends."""

    def __init__(
        self, tiling: Tiling, layer: Layer, fallback: Indices, ranks: Sequence[int], open_: Mask
    ) -> None:
        self._tiling, self._cells, self._fallback = tiling, layer.cells, fallback
        self._looks, self._ranks = [tiling.look_of(name) for name in layer.legend], ranks
        self._open = open_.copy()
        self._height, self._width = layer.cells.shape
        self._queue = cells_of(tiling.misfits(layer.cells, layer.legend))

    def run(self) -> None:
        for cell in self._queue:
            if self._fits(cell) or not (change := self._widening(cell) or self._loss(cell)):
                continue
            at, index = change
            lost, is_cut = self._cells.item(at[::-1]), not self._cuts_no_way(at)
            self._set(at, index)
            if is_cut and (detour := self._detour(at, lost)):
                self._set(detour, lost)

    def _set(self, cell: Point, index: int) -> None:
        self._cells[cell[::-1]], self._open[cell[::-1]] = index, False
        self._queue += self._around(cell)

    def _detour(self, gap: Point, way: int) -> Point | None:
        """The corner that joins two of the ways that met in the gap."""
        corners = [
            (x, y)
            for x, y in self._around(gap)
            if self._open[y, x]
            and self._rank((x, y)) < SOLID
            and self._rank((x, gap[1])) == self._rank((gap[0], y)) == WAY
        ]
        return max(corners, key=lambda at: self._gain(at, way), default=None)

    def _widening(self, cell: Point) -> tuple[Point, int] | None:
        own = self._cells.item(cell[::-1])
        spare = [at for at in self._around(cell) if self._open[at[::-1]] and self._rank(at) < SOLID]
        options = [(self._gain(at, own), at) for at in spare if self._ranks[own] == WAY]
        gain, best = max(options, default=(0, cell))
        return (best, own) if gain > 0 else None

    def _loss(self, cell: Point) -> tuple[Point, int] | None:
        options = [
            (-self._rank(at), self._cuts_no_way(at), self._gain(at, index), at, index)
            for at in self._around(cell)
            if (index := self._fallback.item(at[::-1])) != self._cells[at[::-1]]
        ]
        return max(options)[3:] if options else None

    def _gain(self, cell: Point, index: int) -> int:
        """How many more cells would have a tile."""
        around, own = self._around(cell), self._cells[cell[::-1]]
        before = sum(map(self._fits, around))
        self._cells[cell[::-1]] = index
        after = sum(map(self._fits, around))
        self._cells[cell[::-1]] = own
        return after - before

    def _cuts_no_way(self, cell: Point) -> bool:
        ways = np.array([self._ranks[index] == WAY for index in self._window(cell)])
        return not ways[_MIDDLE] or can_block(ways.reshape(3, 3), (1, 1))

    def _rank(self, cell: Point) -> int:
        return self._ranks[self._cells.item(cell[::-1])]

    def _fits(self, cell: Point) -> bool:
        return self._tiling.has_tile(tuple([self._looks[index] for index in self._window(cell)]))

    def _window(self, cell: Point) -> list[int]:
        x, y = cell
        if 0 < x < self._width - 1 and 0 < y < self._height - 1:
            inner: list[int] = self._cells[y - 1 : y + 2, x - 1 : x + 2].ravel().tolist()
            return inner
        columns = max(x - 1, 0), x, min(x + 1, self._width - 1)
        rows = max(y - 1, 0), y, min(y + 1, self._height - 1)
        return [self._cells.item(row, column) for row in rows for column in columns]

    def _around(self, cell: Point) -> list[Point]:
        x, y = cell
        columns = range(max(x - 1, 0), min(x + 2, self._width))
        return [(a, b) for b in range(max(y - 1, 0), min(y + 2, self._height)) for a in columns]


def base_of(level: Level) -> str:
    """The commonest ground that can be walked."""
    ground = level.layer(GROUND)
    return ground.legend[np.bincount(ground.cells[level.walkable], minlength=1).argmax()]


def fit_terrain(level: Level, job: Job, base: str = "") -> None:
    """Changes the layer `ground` until the parameter `terrains` has a tile for every cell.

    What does not fit becomes `base`, by default the commonest ground, and can then be walked.
    """
    if not job.terrains:
        return
    tiling, ground, base = Tiling(job.terrains), level.layer(GROUND), base or base_of(level)
    level.data["extend_edges"] = True
    is_walled = level.layers[WALLS].cells > 0 if WALLS in level.layers else False
    solid = ~level.walkable & ~np.asarray(is_walled) & (ground.cells > 0)
    fixed = _painted_rooms(level) & solid | (ground.cells == 0)
    ground.drop_unused_names()
    original = ground.cells.copy()
    solid_names = {ground.legend[index] for index in np.unique(ground.cells[solid]).tolist()}
    for index, name in enumerate(list(ground.legend)):
        if name in ("", base):
            continue
        if name.startswith(WAYS):
            if name not in _CROSSINGS:
                tiling.path_width(name, 1, base, job)  # which exempts it if no width will do
        elif name in solid_names:
            if not tiling.can_draw(name, base):
                tiling.exempt(name, base, job)
        elif not (tiling.look_of(name) and tiling.can_draw(name, base)):
            ground.paint(ground.cells == index, base)
    _line_borders(ground, tiling, solid_names, fixed)
    ground.paint([], base)
    ranks = [_rank_of(name, solid_names) for name in ground.legend]
    before = ground.cells.copy()
    for door in level.doors:  # so that the path to a door never falls short of it
        steps = [moved(cell, door.facing) for cell in door.cells]
        paved = (at for at in steps if level.bounds.holds(at) and ranks[before[at[::-1]]] == WAY)
        for x, y in islice(paved, 1):
            fixed[y, x] = True
    fallback = np.where(fixed, before, ground.legend.index(base)).astype(np.uint8)
    tiling.repair(ground, fallback, ranks, level.walkable)
    _open(level, solid & (ground.cells != original))


def fit_walls(level: Level, job: Job) -> None:
    """As `fit_terrain`, for the layer `walls`. Painted rooms and buildings keep theirs."""
    if not job.terrains:
        return
    tiling, walls = Tiling(job.terrains), level.layer(WALLS)
    walls.drop_unused_names()
    fixed = _painted_rooms(level)
    for rect in (rect for building in level.buildings for rect in building.rects):
        fixed[rect.slices] = True
    for index, name in enumerate(walls.legend):
        if name and not tiling.can_draw(name, ""):
            fixed |= walls.cells == index
    before = walls.cells.copy()
    tiling.repair(walls, before * fixed, [PATCH] * len(walls.legend), np.zeros_like(fixed))
    level.walkable |= walls.cells != before


def _painted_rooms(level: Level) -> Mask:
    cells = np.zeros_like(level.walkable)
    for placement in level.placements:
        cells[placement.rect.slices] = True
    return cells


def _line_borders(ground: Layer, tiling: Tiling, solid_names: set[str], fixed: Mask) -> None:
    """Lays sand between the sea and the grass, if the sea's tiles end only in sand."""
    for pair in permutations(list(ground.legend[1:]), 2):
        kept, lined = sorted(pair, key=lambda name: -_rank_of(name, solid_names))
        rank = _rank_of(lined, solid_names)
        can_give_way = rank == PATCH or rank < _rank_of(kept, solid_names)
        if can_give_way and (middle := tiling.between(*pair)):
            own, theirs = (ground.cells == ground.legend.index(each) for each in (kept, lined))
            ground.paint(grown(own, 2 if rank == PATCH else 1) & theirs & ~fixed, middle)


def _rank_of(name: str, solid_names: set[str]) -> int:
    return WAY if name.startswith(WAYS) else SOLID if name in solid_names else PATCH


def _open(level: Level, cells: Mask) -> None:
    """Each joins the room beside it."""
    level.walkable |= cells
    left = cells_of(cells) if level.rooms else []
    for x, y in (*left, *reversed(left)):
        sides = (level.room_id_at((x + dx, y + dy)) for dx, dy in RING[::2])
        level.room_at[y, x] = max(level.room_id_at((x, y)), *sides)
