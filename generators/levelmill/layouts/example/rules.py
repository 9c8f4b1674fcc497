"""What is learnt from a sample: which states may lie side by side, and how likely each is.

A state is a tile, or a square of tiles that overlaps its neighbours. A set of states or of tiles is
a bitmask in one integer.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from levelmill.layouts.example.sample import UNKNOWN, Sample
from levelmill.model.geometry import IntGrid, Point, Rect
from levelmill.model.limits import Limit

K = TypeVar("K")
V = TypeVar("V")
Pair: TypeAlias = tuple[int, int]  # the western or northern one first

MIXED = -2  # in place of a tile or a kind, for a domain that has several
LONGEST_RUN = 40
# Where a choice looks: at the tiles that are decided, and whether those to come are floor.
BEHIND = ((-1, 0), (0, -1), (-1, -1), (1, -1), (-2, -1), (-1, -2), (1, -2), (2, -1))
AHEAD = ((1, 0), (0, 1), (1, 1), (-1, 1))

_STATES = Limit(4096, "different tiles or patterns")
_RUNS = 4  # of one tile across and down, and then of floor or solid. They carry the sample's scale
# Each match doubles the weight of a sample's cell so many times: behind, ahead, and the runs.
_MATCH_BITS = np.array([6, 6, 4, 4, 1, 1, 1, 1, 2, 2, 1, 1, 2, 2, 3, 3], np.int64)
_MAX_REMEMBERED = 200_000
_LEAN_REACH = 3
_TRAP_BITS = 16  # how much less likely a trap is
_MAX_EXTRA_STATES = 700
_FEW_TILES, _MANY_TILES = 8, 20
_SMALL_SAMPLE = 600
_MAX_UNIQUE_PERCENT = {False: 12, True: 70}  # of the cells, by whether there are few tiles


class Forbidden(NamedTuple):
    across: Collection[Pair] = ()
    down: Collection[Pair] = ()
    patterns: Collection[tuple[int, ...]] = ()  # of the size that was asked for, row by row


class Facts(NamedTuple):
    """Of a domain. The first four are the states that it supports on each side."""

    north: int
    east: int
    south: int
    west: int
    tile: int  # or MIXED
    kind: int  # 1 for floor, 0 for solid, or MIXED


class _Cells(NamedTuple):
    """The sample's cells that have a state of one domain, in the order of those."""

    states: list[int]
    firsts: NDArray[np.intp]  # the first row of each state
    lows: NDArray[np.int16]  # of each feature, for a match
    highs: NDArray[np.int16]
    caps: NDArray[np.int16]
    repeats: NDArray[np.int64]


class _Memo(dict[K, V], Generic[K, V]):
    """As functools.cache, but a hit is a plain look-up, which the solver's inner loop needs."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) > _MAX_REMEMBERED:
            self.clear()
        self[key] = value = self._compute(key)
        return value


def members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def as_flags(mask: int, count: int) -> NDArray[np.bool_]:
    data = np.frombuffer(mask.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(data, count=count, bitorder="little").astype(bool)


def as_mask(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class Rules:
    """A state's own tile is its last one, which is the one that a scan has yet to decide."""

    def __init__(
        self, sample: Sample, grid: IntGrid, size: int, forbidden: Forbidden, infers: bool
    ) -> None:
        self.size, self.tile_count = size, len(sample.tiles)
        self.patterns, self.grid = _patterns_of(grid, size, forbidden)
        self.count = len(self.patterns)
        _STATES.check(self.count, "The sample")
        self.all_states = (1 << self.count) - 1
        self.tiles: list[int] = self.patterns[:, -1, -1].tolist()
        self.kinds: list[int] = sample.is_floor[self.tiles].astype(int).tolist()
        self.occurrences = np.bincount(self.grid[self.grid != UNKNOWN], minlength=self.count)
        self.neighbours = self._neighbours(forbidden, infers)  # by direction, then by state
        self.facts = _Memo(self._facts)
        self.having = _Memo(self._having)
        self.odds = _Memo(self._odds)
        self._cells_in = _Memo(self._cells_of)
        self._supports = _Memo(self._supports_of_byte)
        self._floor = as_mask(np.array(self.kinds, bool))
        self._learn_contexts()
        self._traps = self._find_traps()

    def _neighbours(self, forbidden: Forbidden, infers: bool) -> list[list[int]]:
        sides = []
        for axis, banned in ((1, forbidden.across), (0, forbidden.down)):
            if self.size > 1:
                after, before = _overlaps(self.patterns, axis)
            else:
                pairs = _pairs_in(self.grid, axis)
                after, before = _linked(_inferred(pairs) if infers else pairs, banned, self.count)
            sides.append((after, before))
        (east, west), (south, north) = sides
        return [north, east, south, west]

    def _supports_of_byte(self, key: Pair) -> int:
        """All four sides in one integer."""
        joined = 0
        for state in members(key[1] << 8 * key[0]):
            for side, masks in enumerate(self.neighbours):
                joined |= masks[state] << side * self.count
        return joined

    def _facts(self, domain: int) -> Facts:
        if not domain:  # beyond the edge
            return Facts(0, 0, 0, 0, MIXED, MIXED)
        joined, supports, count, every = 0, self._supports, self.count, self.all_states
        for key in enumerate(domain.to_bytes(count // 8 + 1, "little")):
            if key[1]:
                joined |= supports[key]
        tile, floor = self.tiles[domain.bit_length() - 1], domain & self._floor
        is_one_tile = domain & self.having[self.size - 1, self.size - 1, 1 << tile] == domain
        return Facts(
            *(joined & every, joined >> count & every),
            *(joined >> 2 * count & every, joined >> 3 * count),
            tile if is_one_tile else MIXED,
            1 if floor == domain else MIXED if floor else 0,
        )

    def _having(self, key: tuple[int, int, int]) -> int:
        """The states with one of these tiles in this column and row."""
        x, y, tiles = key
        return as_mask(as_flags(tiles, self.tile_count)[self.patterns[:, y, x]])

    def _learn_contexts(self) -> None:
        """What lies around each cell of the sample. Cells that are alike in that share a row."""
        known = self.grid != UNKNOWN
        tiles = np.array([*self.tiles, UNKNOWN], np.int32)[self.grid]
        kinds = np.array([*self.kinds, UNKNOWN], np.int32)[self.grid]
        exact = [beside(tiles, step) for step in BEHIND] + [beside(kinds, step) for step in AHEAD]
        runs, ended = zip(*(_runs(e, axis) for e in (tiles, kinds) for axis in (1, 0)), strict=True)
        rows = np.stack([self.grid, *exact, *runs, *ended[::2]], axis=-1)[known].astype(np.int16)
        rows, _, self._repeats = distinct_rows(rows)
        self._states, self._features, self._ended = np.split(rows, [1, -_RUNS // 2], axis=1)
        # How much floor follows a state, from -1000 to 1000.
        square = Rect(0, 0, _LEAN_REACH, _LEAN_REACH).cells()
        after = np.stack([beside(kinds, step) for step in square], axis=-1)[known]
        leans = 2000 * (after == 1).sum(axis=1) // (after != UNKNOWN).sum(axis=1) - 1000
        totals = np.zeros(self.count, np.int64)
        np.add.at(totals, self.grid[known], leans)
        self.leans: list[int] = (totals // np.maximum(self.occurrences, 1)).tolist()

    def _find_traps(self) -> int:
        """The states that the commonest floor leads to, east or south, and that never lead back.

        Once begun, such a thing as a sea with one shore would cover the rest of the level.
        """
        if not self.count:
            return 0
        plain = 1 << int((self.occurrences * self.kinds).argmax())
        reached = []
        for side in range(len(self.neighbours)):
            states, before = plain, 0
            while states != before:
                states, before = states | self.facts[states][side], states
            reached.append(states)
        north, east, south, west = reached
        return east & ~west | south & ~north

    def _cells_of(self, domain: int) -> _Cells:
        rows = np.flatnonzero(as_flags(domain, self.count)[self._states[:, 0]])
        features, slack = self._features[rows], np.zeros((len(rows), len(_MATCH_BITS)), np.int16)
        slack[:, -_RUNS:] = features[:, -_RUNS:] // 4
        # A run across that is longer than any that ends here is taken for that, so it ends too.
        caps = np.full(len(_MATCH_BITS), np.iinfo(np.int16).max, np.int16)
        longest = self._ended[rows].max(axis=0)
        caps[-_RUNS::2] = np.where(longest > 0, longest, LONGEST_RUN)
        firsts = np.flatnonzero(np.diff(self._states[rows, 0], prepend=-1))
        lows, highs = features - slack, features + slack
        return _Cells(list(members(domain)), firsts, lows, highs, caps, self._repeats[rows])

    def _odds(self, context: tuple[int, ...]) -> list[Pair]:
        """A domain's states and weights: a kernel estimate from the sample's cells like this."""
        states, firsts, lows, highs, caps, repeats = self._cells_in[context[0]]
        features = np.minimum(np.array(context[1:], np.int16), caps)
        scores = ((lows <= features) & (features <= highs)) @ _MATCH_BITS
        weights = np.add.reduceat(repeats << scores, firsts).tolist()
        pairs = zip(states, weights, strict=True)
        weights = [w if self._traps >> state & 1 else w << _TRAP_BITS for state, w in pairs]
        most = max(weights)
        return [(s, (weight << 32) // most + 1) for s, weight in zip(states, weights, strict=True)]


def rules_for(sample: Sample, size: int, forbidden: Forbidden, infers: bool) -> list[Rules]:
    """The rules that were asked for, last. Before them come any stricter ones that suit the sample.

    Pairs alone would turn a sample of few tiles into noise. Larger patterns keep every pair too,
    but would only copy a sample of many tiles, in which few patterns repeat.
    """
    ladder = [Rules(sample, sample.grid, size, forbidden, infers)]
    if forbidden.patterns or infers or len(sample.tiles) > _MANY_TILES:
        return ladder
    has_few_tiles = len(sample.tiles) <= _FEW_TILES
    for larger in range(size + 1, 4):
        patterns, grid = _patterns_of(sample.grid, larger, forbidden)
        counts = np.bincount(grid[grid != UNKNOWN])
        is_varied = 100 * (counts == 1).sum() > _MAX_UNIQUE_PERCENT[has_few_tiles] * counts.sum()
        if not 0 < len(patterns) <= _MAX_EXTRA_STATES or is_varied:
            break
        if (size, larger) == (1, 3) and has_few_tiles and sample.grid.size <= _SMALL_SAMPLE:
            ladder.insert(0, _with_mirror_images(sample, larger, ladder[-1]))
        ladder.insert(0, Rules(sample, sample.grid, larger, forbidden, infers))
    return ladder


def _with_mirror_images(sample: Sample, size: int, pairs: Rules) -> Rules:
    """A small sample lacks some corners and junctions. Those that keep its pairs are added."""
    grid = np.pad(sample.grid, (0, 1), constant_values=UNKNOWN)
    images = np.concatenate([grid, grid[::-1], grid[:, ::-1], grid[::-1, ::-1]])
    every = list(product(range(pairs.count), repeat=2))
    _, east, south, _ = pairs.neighbours
    across, down = ({(a, b) for a, b in every if not side[a] >> b & 1} for side in (east, south))
    return Rules(sample, images, size, Forbidden(across, down), False)


def beside(grid: IntGrid, step: Point) -> IntGrid:
    """For each cell, what lies at this offset from it; UNKNOWN beyond the edge."""
    (height, width), (dx, dy) = grid.shape, step
    reach = max(abs(dx), abs(dy))
    padded = np.full((height + 2 * reach, width + 2 * reach), UNKNOWN, grid.dtype)
    padded[reach : reach + height, reach : reach + width] = grid
    return padded[reach + dy : reach + dy + height, reach + dx : reach + dx + width]


def distinct_rows(rows: NDArray[Any]) -> tuple[IntGrid, IntGrid, NDArray[np.int64]]:
    """As np.unique along an axis, and much quicker: the rows in order, their numbers and counts."""
    order = np.lexsort(rows.T[::-1])
    is_new = np.ones(len(rows), bool)
    is_new[1:] = (rows[order[1:]] != rows[order[:-1]]).any(axis=1)
    numbers = np.empty(len(rows), np.int32)
    numbers[order] = np.cumsum(is_new) - 1
    return rows[order[is_new]], numbers, np.bincount(numbers).astype(np.int64)


def _patterns_of(grid: IntGrid, size: int, forbidden: Forbidden) -> tuple[IntGrid, IntGrid]:
    """The different squares, and the number of the one that begins at each cell."""
    grid = np.pad(grid, [(0, max(size - side, 0)) for side in grid.shape], constant_values=UNKNOWN)
    squares = sliding_window_view(grid, (size, size))
    is_whole = np.asarray((squares != UNKNOWN).all(axis=(2, 3)))
    rows, numbers, _ = distinct_rows(squares[is_whole].reshape(-1, size * size))
    patterns = rows.reshape(-1, size, size)
    is_kept = np.ones(len(patterns), bool)
    if size > 1 and any(forbidden):
        is_kept[:] = [not _is_forbidden(pattern, forbidden) for pattern in patterns]
    states = np.full(is_whole.shape, UNKNOWN, np.int32)
    states[is_whole] = np.where(is_kept, np.cumsum(is_kept) - 1, UNKNOWN)[numbers]
    return patterns[is_kept], states


def _is_forbidden(pattern: IntGrid, forbidden: Forbidden) -> bool:
    return (
        tuple(pattern.ravel().tolist()) in forbidden.patterns
        or any(pair in forbidden.across for pair in _pairs_in(pattern, 1))
        or any(pair in forbidden.down for pair in _pairs_in(pattern, 0))
    )


def _pairs_in(grid: IntGrid, axis: int) -> set[Pair]:
    grid = grid if axis == 0 else grid.T
    pairs = zip(grid[:-1].ravel().tolist(), grid[1:].ravel().tolist(), strict=True)
    return {pair for pair in pairs if UNKNOWN not in pair}


def _inferred(pairs: set[Pair]) -> set[Pair]:
    """Tiles whose sides are joined by a chain of pairs all fit each other there."""
    groups: list[tuple[set[int], set[int]]] = []
    for first, second in sorted(pairs):
        joined = [each for each in groups if first in each[0] or second in each[1]]
        groups = [each for each in groups if each not in joined]
        groups.append(
            ({first}.union(*(e[0] for e in joined)), {second}.union(*(e[1] for e in joined)))
        )
    return {pair for firsts, seconds in groups for pair in product(firsts, seconds)}


def _linked(pairs: set[Pair], banned: Collection[Pair], count: int) -> tuple[list[int], list[int]]:
    after, before = [0] * count, [0] * count
    for first, second in pairs.difference(banned):
        after[first] |= 1 << second
        before[second] |= 1 << first
    return after, before


def _overlaps(patterns: IntGrid, axis: int) -> tuple[list[int], list[int]]:
    heads, tails = (
        [each.tobytes() for each in np.delete(patterns, line, axis + 1)] for line in (-1, 0)
    )
    return _sharing(heads, tails), _sharing(tails, heads)


def _sharing(offered: Sequence[bytes], wanted: Sequence[bytes]) -> list[int]:
    states: dict[bytes, int] = defaultdict(int)
    for state, part in enumerate(offered):
        states[part] |= 1 << state
    return [states[part] for part in wanted]


def _runs(grid: IntGrid, axis: int) -> tuple[IntGrid, IntGrid]:
    """The length of the run that leads up to each cell; and again, but 0 unless it ends there."""
    lines = grid if axis == 0 else grid.T
    before = beside(lines, (0, -1))
    places = np.arange(len(lines), dtype=np.int32)[:, None]
    firsts = np.maximum.accumulate(np.where(lines != before, places, 0))
    runs = np.clip(beside(places - firsts + 1, (0, -1)), 0, LONGEST_RUN)
    ended = runs * ((lines != before) & (before != UNKNOWN) & (lines != UNKNOWN))
    return (runs, ended) if axis == 0 else (runs.T, ended.T)
