"""Better Terrain's choice of tile: each has rules for its neighbours, and the best score wins.

The add-on's rule_brush.gd is its twin.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from levelmill_bridge.tiles.description import BITS_OF_MODE, NO_TERRAIN, Rule, RuleTerrain

# Better Terrain's own figures. A decoration may break no rule.
_KEPT, _BROKEN, _BROKEN_DECORATION = 3, -10, -2000


class Rules:
    """One terrain's rules, toward the terrains of a skin's looks."""

    def __init__(self, terrain: RuleTerrain, own: int, neighbours: Sequence[int]) -> None:
        self.decorates = terrain.decorates
        self.bits = BITS_OF_MODE[int(terrain.corners)]
        self._rules = terrain.rules
        mentions: dict[int, list[tuple[int, int]]] = defaultdict(list, {own: []})
        for index, rule in enumerate(self._rules):
            for bit in self.bits:
                for accepted in rule.accepts[bit] or ():
                    mentions[accepted].append((index, bit))
        # A terrain that no rule names counts as empty. One that they treat as their own joins it.
        self.shown = [
            NO_TERRAIN if each not in mentions else own if mentions[each] == mentions[own] else each
            for each in neighbours
        ]
        self.edges = [*sorted(set(self.shown) - {own}), own]
        four = self.bits if terrain.corners else self.bits[::2]
        self.has_edges = any(
            0 < sum(own in (rule.accepts[bit] or ()) for bit in four) < len(four)
            for rule in self._rules
        )
        broken = _BROKEN_DECORATION if self.decorates else _BROKEN
        self._scores = np.array(
            [
                0
                if (accepts := rule.accepts[bit]) is None
                else _KEPT
                if edge in accepts
                else broken
                for rule in self._rules
                for bit in self.bits
                for edge in self.edges
            ]
        ).reshape(len(self._rules), len(self.bits), len(self.edges))

    def best_for(self, wanted: NDArray[np.intp]) -> tuple[list[Rule], bool]:
        """The rules that tie for the best score, and whether the first of them is broken."""
        scores = self._scores[:, np.arange(len(wanted)), wanted]
        totals = scores.sum(axis=1)
        best = np.flatnonzero(totals == totals.max())
        if self.decorates and totals.max() <= 0:
            return [], False
        return [self._rules[index] for index in best], bool(scores[best[0]].min() < 0)
