"""Wave function collapse in reading order, with arc consistency and local restarts."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from levelmill.layouts.example.rules import AHEAD, BEHIND, LONGEST_RUN, MIXED, Rules, members
from levelmill.model.geometry import IntGrid, Point
from levelmill.model.rng import Rng

Allowed: TypeAlias = NDArray[np.object_]  # for each cell, a bitmask of tiles
Wish: TypeAlias = tuple[int, int, int]  # x, y and a bitmask of tiles

_ONE = 1 << 16
_RATIOS = (16, 256)  # in 64ths: the limits of wanted to used, whose square bends a weight
_FROM_THE_EDGE = -1  # the length of such a run says nothing
# Feedback acts as if so many rows were right already, since one wall can fill a whole row.
_PRIOR_ROWS = 16
_QUARTER_OCTAVES = [(16, 19, 23, 27)[step % 4] << step // 4 for step in range(65)]
_LEAN_DIVISOR = 25_000
_RESTART_GAP = 4  # contradictions in one block of this side widen each other's restart
_MAX_RESTART_REACH = 14
_MAX_VISITS = 600  # for each cell
_FAILURES_BEFORE_LOOSENING = 2


class Feedback:
    """Bends each state's weight towards its share of the sample, and towards a share of floor."""

    def __init__(self, rules: Rules, width: int, floor_share: int, push: int = 0) -> None:
        """`floor_share` is in thousandths, and `push` is added to the shortfall."""
        self._prior = _PRIOR_ROWS * width
        total = max(int(rules.occurrences.sum()), 1)
        self._shares = [count * _ONE // total for count in rules.occurrences.tolist()]
        self._kinds, self._leans = rules.kinds, rules.leans
        self._floor_share, self._push = floor_share, push
        self._placed: list[int] = []
        self._used = [0] * rules.count
        self._floor = 0

    def add(self, state: int) -> None:
        self._placed.append(state)
        self._used[state] += 1
        self._floor += self._kinds[state]

    def rewind(self, count: int) -> None:
        for state in self._placed[count:]:
            self._used[state] -= 1
            self._floor -= self._kinds[state]
        del self._placed[count:]

    def draw(self, odds: list[tuple[int, int]], rng: Rng) -> int:
        done = len(self._placed)
        shortfall = (self._floor_share * done - 1000 * self._floor) // (done + self._prior)
        shortfall += self._push
        weights = []
        for state, weight in odds:
            share = self._shares[state]
            prior = _ONE + share * self._prior
            ratio = 64 * (share * done + prior) // (self._used[state] * _ONE + prior)
            ratio = min(max(ratio, _RATIOS[0]), _RATIOS[1])
            step = min(max(shortfall * self._leans[state] // _LEAN_DIVISOR + 32, 0), 64)
            weights.append(weight * ratio * ratio * _QUARTER_OCTAVES[step] >> 14)
        left = rng.below(sum(weights) + 1)
        for (state, _), weight in zip(odds, weights, strict=True):
            if (left := left - weight) <= 0:
                return state
        raise AssertionError


class Solver:
    """The wave is one list, row by row, with an empty domain beyond each edge."""

    def __init__(self, rules: Rules, allowed: Allowed, is_lenient: bool = False) -> None:
        """If it `is_lenient`, a place that fails again and again may have any tile."""
        self._rules, self._is_lenient = rules, is_lenient
        self._rows, self._columns = (int(side) - rules.size + 1 for side in allowed.shape)
        self._stride = stride = self._columns + 1
        self._cells = [y * stride + x for y in range(1, self._rows + 1) for x in range(1, stride)]
        self._wave = wave = [0] * ((self._rows + 2) * stride + 1)
        self.work = 0  # cells that propagation has visited
        self.stuck_at: Point = (0, 0)  # the last contradiction
        for cell in self._cells:
            wave[cell] = rules.all_states
        every = (1 << rules.tile_count) - 1
        for y, row in enumerate(allowed.tolist()):
            for x, tiles in enumerate(row):
                if tiles != every:
                    cell, states = self._states_with(x, y, tiles)
                    wave[cell] &= states
        empty = [cell for cell in self._cells if not wave[cell]]
        if empty:
            self._note_contradiction(empty[0])
        self.is_possible = not empty and self._propagate(self._cells.copy(), [])
        self._widest = wave.copy()

    def possible_tiles(self) -> set[int]:
        """Those that some cell may still have."""
        states = reduce(or_, set(self._wave))
        return set(self._rules.patterns[list(members(states))].ravel().tolist())

    def wish(self, wishes: Iterable[Wish]) -> None:
        """Grants each in turn, unless it contradicts those before it."""
        for wish in wishes:
            cell, states = self._states_with(*wish)
            if (domain := self._wave[cell] & states) and domain != self._wave[cell]:
                self._narrow(cell, domain)

    def solve(self, feedback: Feedback, rng: Rng, restarts: int) -> IntGrid | None:
        """The tiles, or None once the restarts are used up."""
        rules, wave, cells, stride = self._rules, self._wave, self._cells, self._stride
        behind, ahead = ([dy * stride + dx for dx, dy in steps] for steps in (BEHIND, AHEAD))
        facts = rules.facts
        tiles, kinds = [MIXED] * (len(wave) + stride), [MIXED] * len(wave)  # an index may wrap
        runs = [[_FROM_THE_EDGE] * len(wave) for _ in range(4)]
        lines = list(zip(runs, (tiles, tiles, kinds, kinds), (1, stride, 1, stride), strict=True))
        failures: dict[Point, int] = {}
        index = 0
        while index < len(cells):
            cell = cells[index]
            domain = wave[cell]
            if domain & (domain - 1):
                context = (
                    domain,
                    *[tiles[cell + step] for step in behind],
                    *[facts[wave[cell + step]].kind for step in ahead],
                    *[lengths[cell - step] for lengths, _, step in lines],
                )
                chosen = 1 << feedback.draw(rules.odds[context], rng)
                if not self._narrow(cell, chosen):
                    if not self._narrow(cell, domain ^ chosen):
                        if (restarts := restarts - 1) < 0 or self.work > _MAX_VISITS * len(cells):
                            return None
                        index = self._restart_around(index, failures)
                        feedback.rewind(index)
                    continue
            state = wave[cell].bit_length() - 1
            feedback.add(state)
            tiles[cell], kinds[cell] = rules.tiles[state], rules.kinds[state]
            for lengths, values, step in lines:
                if values[cell - step] in (values[cell], MIXED):
                    length = lengths[cell - step]
                    lengths[cell] = length + (0 < length < LONGEST_RUN)
                else:
                    lengths[cell] = 1
            index += 1
        return self._tiles()

    def _states_with(self, x: int, y: int, tiles: int) -> tuple[int, int]:
        """A cell of the wave that covers this one of the level, and its states with these tiles."""
        last = self._rules.size - 1
        column, row = min(x, last), min(y, last)
        return (y - row + 1) * self._stride + x - column + 1, self._rules.having[column, row, tiles]

    def _narrow(self, cell: int, domain: int) -> bool:
        """Leaves all as it was if that leads to a contradiction."""
        trail = [(cell, self._wave[cell])]
        self._wave[cell] = domain
        if self._propagate([cell], trail):
            return True
        for changed, before in reversed(trail):
            self._wave[changed] = before
        return False

    def _propagate(self, queue: list[int], trail: list[tuple[int, int]]) -> bool:
        """AC-3. `trail` gets each cell that changes, with its domain before."""
        wave, facts = self._wave, self._rules.facts
        steps = -self._stride, 1, self._stride, -1
        waiting = set(queue)
        for here in queue:
            waiting.discard(here)
            for step, support in zip(steps, facts[wave[here]], strict=False):
                before = wave[there := here + step]
                if (after := before & support) != before:
                    if not after:
                        self._note_contradiction(there)
                        self.work += len(queue)
                        return False
                    trail.append((there, before))
                    wave[there] = after
                    if there not in waiting:
                        waiting.add(there)
                        queue.append(there)
        self.work += len(queue)
        return True

    def _note_contradiction(self, cell: int) -> None:
        row, column = divmod(cell - 1, self._stride)
        self.stuck_at = column + self._rules.size // 2, row - 1 + self._rules.size // 2

    def _restart_around(self, index: int, failures: dict[Point, int]) -> int:
        """Undoes a block, a larger one each time, and returns the index of its first cell."""
        y, x = divmod(index, self._columns)
        place = x // _RESTART_GAP, y // _RESTART_GAP
        failures[place] = failures.get(place, 0) + 1
        reach = min(2 * failures[place], _MAX_RESTART_REACH)
        left, top = max(x - 2 * reach, 0), max(y - reach, 0)
        right, bottom = min(x + 2 * reach + 1, self._columns), min(y + 2 * reach + 1, self._rows)
        loosens = self._is_lenient and failures[place] > _FAILURES_BEFORE_LOOSENING
        around = []
        for row in range(top, bottom + 2):
            first, last = row * self._stride + left + 1, row * self._stride + right + 1
            if top < row <= bottom:
                if loosens:
                    self._widest[first:last] = [self._rules.all_states] * (last - first)
                self._wave[first:last] = self._widest[first:last]
            around += [cell for cell in range(first - 1, last + 1) if self._wave[cell]]
        self._propagate(around, [])  # it only loosens a wave that was consistent
        return top * self._columns + left

    def _tiles(self) -> IntGrid:
        size, patterns = self._rules.size, self._rules.patterns
        states = np.array([self._wave[cell].bit_length() - 1 for cell in self._cells], np.int32)
        states = states.reshape(self._rows, self._columns)
        tiles = np.empty((self._rows + size - 1, self._columns + size - 1), np.int32)
        for y in range(size):
            for x in range(size):
                tiles[y : y + self._rows, x : x + self._columns] = patterns[states, y, x]
        return tiles
