"""Local repairs: a window is solved again with some cells forced, and kept if no floor is cut.

The rest of the window keeps its tiles where it can, and the rules hold throughout.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelmill.analysis.morphology import at_least_wide
from levelmill.analysis.regions import label_regions
from levelmill.layouts.example.rules import Rules, as_flags, as_mask, beside, members
from levelmill.layouts.example.sample import UNKNOWN, Sample
from levelmill.layouts.example.solver import Allowed, Feedback, Solver
from levelmill.model.geometry import STEP, IntGrid, Mask, Point, Rect, bounds_around, cells_of
from levelmill.model.rng import Rng

_MARGINS = (2, 2, 4, 4, 7, 7, 10, 10)  # of each round's windows
_MAX_ROUNDS = 24
_LINKS_A_ROUND = 2  # for each pair of regions
_RESTARTS = 3
_SMALL_POCKET = 6  # it is filled, as is one with fewer cells than twice its tunnel
_FILL_FROM_ROUND = 3
# How often propagation may visit a cell for each kind of repair, for each cell of the level.
_WORK, _WORK_ON_HALLS, _WORK_ON_RARE_TILES = 150, 40, 40
_MIN_CELLS = 1500  # a smaller level gets as much work
_HALL_MARGINS = (3, 4, 4, 6, 4, 6)
# Each try's margin, and how many of the rules it may use, from the strictest.
_TRIES_FOR_A_TILE = ((3, 1), (3, 1), (5, 1), (5, 2), (3, 2), (4, 3), (3, 4))
_TRIES_FOR_A_COUNT = [(margin, rungs) for rungs in (1, 2, 4, 4) for margin in (2, 2, 3, 4, 4, 7)]


class Quota(NamedTuple):
    name: str
    tiles: int
    min: int
    max: int

    def miss(self, count: int) -> int:
        return max(self.min - count, count - self.max, 0)


class _Link(NamedTuple):
    """A tunnel between two regions, with a cell of each at its ends."""

    regions: tuple[int, int]
    legs: list[Rect]


class Repairer:
    def __init__(
        self, tiles: IntGrid, allowed: Allowed, sample: Sample, ladder: Sequence[Rules], rng: Rng
    ) -> None:
        self.tiles = tiles
        self._allowed, self._ladder, self._rng = allowed, ladder, rng
        self._is_floor = sample.is_floor
        self._floor = as_mask(self._is_floor)
        self._solid = sample.all_tiles ^ self._floor
        self._floor_share = round(1000 * sample.floor_share)
        self._bounds = Rect(0, 0, *tiles.shape[::-1])
        self._cells, self._work = max(tiles.size, _MIN_CELLS), 0
        self._changed = np.zeros(tiles.shape, bool)  # in this round

    @property
    def floor(self) -> Mask:
        floor: Mask = self._is_floor[self.tiles]
        return floor

    def connect(self) -> Point | None:
        """Joins or fills regions until one is left. Returns a cell that stays cut off, if any."""
        failures, fewest, self._work = 0, self.tiles.size, _WORK * self._cells
        for number in range(_MAX_ROUNDS + 1):
            regions, count = label_regions(self.floor)
            if count <= 1:
                return None
            # Rounds get bolder only as they stop helping much.
            failures += 3 * count > 2 * fewest or number % 2 == 1
            fewest = count
            if number == _MAX_ROUNDS or self._work < 0 or failures > len(_MARGINS) + 4:
                break
            self._round(regions, count, failures)
        smallest = int(np.bincount(regions.ravel())[1:].argmin()) + 1
        return cells_of(regions == smallest)[0]

    def _round(self, regions: IntGrid, count: int, boldness: int) -> None:
        """Kruskal's algorithm over the shortest tunnels."""
        self._changed[:] = False
        margin = _MARGINS[min(boldness, len(_MARGINS) - 1)]
        ladder = self._ladder[: 1 + 2 * boldness // 3]
        sizes = np.bincount(regions.ravel()).tolist()
        main = max(range(1, count + 1), key=sizes.__getitem__)
        pockets = _cells_by_region(regions, sizes)
        root = list(range(count + 1))
        is_joined, is_filled, was_tried = set[int](), set[int](), set[int]()
        tries: Counter[tuple[int, int]] = Counter()

        def root_of(region: int) -> int:
            while root[region] != region:
                root[region] = region = root[root[region]]
            return region

        def fill(region: int) -> None:
            if region != main and region not in is_joined | was_tried:
                was_tried.add(region)
                if self._force(dict.fromkeys(pockets(region), self._solid), margin, ladder, 1):
                    is_filled.add(region)

        for (one, other), legs in self._links(regions, count, main, pockets, boldness):
            first, second = sorted((root_of(one), root_of(other)))
            if first == second or tries[first, second] >= _LINKS_A_ROUND:
                continue
            for region in (one, other):
                if sizes[region] < max(_SMALL_POCKET, 2 * (sum(leg.area for leg in legs) - 2)):
                    fill(region)
            if one in is_filled or other in is_filled:
                continue
            tries[first, second] += 1
            cells = (cell for leg in legs for cell in leg.cells())
            if self._force(dict.fromkeys(cells, self._floor), margin, ladder, 1):
                root[second] = first
                is_joined.update((one, other))
        for region in range(1, count + 1):
            if boldness >= _FILL_FROM_ROUND and sizes[region] <= _SMALL_POCKET << boldness:
                fill(region)

    def _links(
        self,
        regions: IntGrid,
        count: int,
        main: int,
        pockets: Callable[[int], list[Point]],
        boldness: int,
    ) -> Iterator[_Link]:
        """Straight ones, the shortest first, in an order that loosens as rounds fail."""
        found = np.concatenate([_gaps(regions, False), _gaps(regions.T, True)])
        lengths = found[:, 4] * found[:, 5]
        noise = self._rng.grid_below(64 * (1 + boldness * boldness // 2), len(found))
        # Each of a region's tunnels that is far longer than its shortest would be silly.
        shortest = np.full(count + 1, regions.size, np.int64)
        for end in (0, 1):
            np.minimum.at(shortest, found[:, end], lengths)
        order = np.argsort(64 * lengths + noise, kind="stable")
        for one, other, *rect in found[order].tolist():
            if rect[2] * rect[3] <= 8 + (2 + boldness) * max(shortest[one], shortest[other]):
                yield _Link((one, other), [Rect(*rect)])
        if boldness:
            for region in range(1, count + 1):
                if region != main:
                    yield self._bent_link(regions, region, self._rng.choice(pockets(region)))

    def _bent_link(self, regions: IntGrid, region: int, cell: Point) -> _Link:
        """To the nearest cell of another region, from the nearest cell of this one to that."""
        far = _nearest(regions, cell, lambda part: (part != region) & (part > 0))
        near = _nearest(regions, far, lambda part: part == region)
        corner = Rect(*self._rng.choice([(near[0], far[1]), (far[0], near[1])]), 1, 1)
        legs = [bounds_around([Rect(*end, 1, 1), corner]) for end in (near, far)]
        return _Link((region, regions.item(far[1], far[0])), legs)

    def split_halls(self, usual: Mask) -> None:
        """Puts something solid amid each overlong run. `usual` is the sample's floor."""
        self._work = _WORK_ON_HALLS * self._cells
        for margin in _HALL_MARGINS:
            self._changed[:] = False
            is_tried = np.zeros_like(self._changed)
            for is_turned, runs in enumerate(overlong_runs(halls_of(self.floor), halls_of(usual))):
                for line, first, length in self._rng.shuffled(runs.tolist()):
                    along = first + self._rng.between(length // 3, 2 * length // 3)
                    x, y = (line, along) if is_turned else (along, line)
                    if not is_tried[y, x]:
                        across = Rect(line - 3, first, 7, length)
                        near = across if is_turned else Rect(first, line - 3, length, 7)
                        is_tried[near.slices] = True
                        self._force({(x, y): self._solid}, margin, self._ladder[:1], 0)

    def add_rare_tiles(self, shares: Sequence[int], barred: int) -> None:
        """Tiles that the level has far too few of. `shares` are counts in the sample."""
        total, self._work = sum(shares), _WORK_ON_RARE_TILES * self._cells
        for tile in sorted(range(len(shares)), key=lambda tile: -shares[tile]):
            wanted = (shares[tile] * self.tiles.size + 2 * total) // (3 * total)
            if not barred >> tile & 1 and wanted:
                quota = Quota("", 1 << tile, wanted, self.tiles.size)
                self._meet(quota, [quota], _TRIES_FOR_A_TILE)

    def meet(self, quotas: Sequence[Quota]) -> tuple[Quota, int] | None:
        """Returns one that can't be met, with the count that was reached."""
        for quota in quotas:
            self._work = _WORK * self._cells
            if quota.miss(count := self._meet(quota, quotas, _TRIES_FOR_A_COUNT)):
                return quota, count
        return None

    def _meet(self, quota: Quota, quotas: Sequence[Quota], tries: Sequence[tuple[int, int]]) -> int:
        """Gives up once all `tries` have failed in a row. No other quota is missed by more."""
        flags = [as_flags(each.tiles, len(self._is_floor)) for each in quotas]
        counts = [int(each[self.tiles].sum()) for each in flags]
        own = quotas.index(quota)

        def helps(before: IntGrid, after: IntGrid) -> bool:
            changes = (int(each[after].sum()) - int(each[before].sum()) for each in flags)
            new = [count + change for count, change in zip(counts, changes, strict=True)]
            gains = [q.miss(a) - q.miss(b) for q, a, b in zip(quotas, counts, new, strict=True)]
            if is_better := gains[own] > 0 and min(gains) >= 0:
                counts[:] = new
            return is_better

        failures, sites, was_short = 0, list[Point](), None
        while quota.miss(counts[own]) and failures < len(tries) and self._work > 0:
            is_short = counts[own] < quota.min
            wanted = quota.tiles if is_short else (self._floor | self._solid) ^ quota.tiles
            if not sites or is_short != was_short:
                sites, was_short = self._sites(wanted, failures), is_short
            if not sites:
                break
            self._changed[:] = False
            margin, rungs = tries[failures]
            is_done = self._force({sites.pop(): wanted}, margin, self._ladder[:rungs], 0, helps)
            failures = 0 if is_done else failures + 1
        return counts[own]

    def _sites(self, wanted: int, failures: int) -> list[Point]:
        """Cells for these tiles. The last have the most neighbours that would suit them."""
        rules = self._ladder[-1]
        flags = as_flags(wanted, len(self._is_floor))
        fitting = np.zeros(self.tiles.shape, np.int32)
        supports = rules.facts[rules.having[rules.size - 1, rules.size - 1, wanted]]
        for step, support in zip(STEP.values(), supports, strict=False):
            suits = np.zeros(len(flags), bool)
            suits[[rules.tiles[state] for state in members(support)]] = True
            suits[UNKNOWN] = False
            fitting += suits[beside(self.tiles, step)]
        is_free = (self._allowed & wanted).astype(bool) & ~flags[self.tiles]
        ranks = 1024 * fitting + self._rng.grid_below(1536 + 512 * failures, *fitting.shape)
        cells = np.flatnonzero(is_free)
        best = cells[np.argsort(ranks.ravel()[cells], kind="stable")[-8 - fitting.size // 512 :]]
        return [(cell % self._bounds.width, cell // self._bounds.width) for cell in best.tolist()]

    def _force(
        self,
        forced: dict[Point, int],
        margin: int,
        ladder: Sequence[Rules],
        fewer_regions: int,
        accepts: Callable[[IntGrid, IntGrid], bool] = lambda _before, _after: True,
    ) -> bool:
        """Whether these cells now have one of their tiles."""
        if self._work < 0 or any(
            self._changed[y, x] or not self._allowed[y, x] & tiles
            for (x, y), tiles in forced.items()
        ):
            return False
        core = bounds_around([Rect(x, y, 1, 1) for x, y in forced])
        inner = core.grown(margin).within(self._bounds)
        for rules in ladder:
            outer = inner.grown(max(rules.size - 1, 1)).within(self._bounds)
            before = self.tiles[outer.slices]
            is_free = np.zeros(before.shape, bool)
            is_free[inner._replace(x=inner.x - outer.x, y=inner.y - outer.y).slices] = True
            after = self._solve(rules, outer, is_free, forced, core)
            if (
                after is not None
                and _joins(self._is_floor[before], self._is_floor[after], ~is_free) >= fewer_regions
                and accepts(before, after)
            ):
                self._changed[outer.slices] |= self._is_floor[before] != self._is_floor[after]
                before[:] = after
                return True
        return False

    def _solve(
        self, rules: Rules, window: Rect, is_free: Mask, forced: dict[Point, int], core: Rect
    ) -> IntGrid | None:
        present = 1 << self.tiles[window.slices].astype(object)
        allowed = np.where(is_free, self._allowed[window.slices], present)
        for (x, y), tiles in forced.items():
            allowed[y - window.y, x - window.x] &= tiles
        solver = Solver(rules, allowed)
        if not solver.is_possible:
            self._work -= window.area + solver.work
            return None
        left, top = core.x - window.x, core.y - window.y

        def nearness(cell: Point) -> int:
            across = max(left - cell[0], cell[0] - left - core.width + 1, 0)
            return -across - max(top - cell[1], cell[1] - top - core.height + 1, 0)

        solver.wish((x, y, present[y, x]) for x, y in sorted(cells_of(is_free), key=nearness))
        feedback = Feedback(rules, self._bounds.width, self._floor_share)
        solved = solver.solve(feedback, self._rng, _RESTARTS)
        self._work -= window.area + solver.work
        return solved


def _joins(before: Mask, after: Mask, rim: Mask) -> int:
    """How many fewer regions a window has; -1 if it now parts cells of its rim that it joined."""
    (old, old_count), (new, new_count) = label_regions(before), label_regions(after)
    ways = set(zip(old[rim].tolist(), new[rim].tolist(), strict=True))
    return old_count - new_count if len(ways) == len(dict(ways)) else -1


def halls_of(floor: Mask) -> Mask:
    """The floor that is no corridor."""
    return at_least_wide(floor, 3)


def overlong_runs(cells: Mask, usual: Mask) -> Iterator[NDArray[np.int64]]:
    """Across and then down, the runs of these cells that are much longer than any in `usual`."""
    for own, other in ((cells, usual), (cells.T, usual.T)):
        runs, longest = _runs(own), _runs(other)[:, 2].max(initial=0)
        yield runs[(4 * runs[:, 2] > 5 * longest + 4) & (longest > 0)]


def _runs(cells: Mask) -> NDArray[np.int64]:
    """The row, first column and length of each."""
    rows, columns = np.nonzero(np.diff(cells, prepend=False, append=False))
    return np.column_stack([rows[::2], columns[::2], columns[1::2] - columns[::2]]).astype(np.int64)


def _cells_by_region(regions: IntGrid, sizes: list[int]) -> Callable[[int], list[Point]]:
    order, ends = np.argsort(regions.ravel(), kind="stable"), np.cumsum(sizes).tolist()
    width = regions.shape[1]
    return lambda n: [(at % width, at // width) for at in order[ends[n - 1] : ends[n]].tolist()]


def _gaps(regions: IntGrid, is_turned: bool) -> NDArray[np.int64]:
    """Rows of two regions and the rectangle of a line from one to the other."""
    rows, columns = np.nonzero(regions)
    labels = regions[rows, columns]
    at = np.flatnonzero((rows[:-1] == rows[1:]) & (labels[:-1] != labels[1:]))
    place, size = [columns[at], rows[at]], [columns[at + 1] - columns[at] + 1, np.ones_like(at)]
    rect = [*place[::-1], *size[::-1]] if is_turned else [*place, *size]
    return np.column_stack([labels[at], labels[at + 1], *rect]).astype(np.int64)


def _nearest(regions: IntGrid, cell: Point, picks: Callable[[IntGrid], Mask]) -> Point:
    """There must be one."""
    reach = 4
    while True:
        window = Rect(*cell, 1, 1).grown(reach).within(Rect(0, 0, *regions.shape[::-1]))
        ys, xs = np.nonzero(picks(regions[window.slices]))
        if len(xs):
            xs, ys = xs + window.x, ys + window.y
            best = int((abs(xs - cell[0]) + abs(ys - cell[1])).argmin())
            return int(xs[best]), int(ys[best])
        reach *= 2
