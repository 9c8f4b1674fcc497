"""The heuristic that picks a room's position, to leave the best chances for later rooms."""

import numpy as np

from levelmill.layouts.graph.partial_layout import PartialLayout
from levelmill.layouts.graph.templates import RoomTemplate
from levelmill.model.geometry import Point

_CROWDING, _STRAIN = 1000, 600  # what each costs; only their sizes against each other matter
_EASY_PERCENT = 65  # of a chain's full length, which it spans with no strain
_MAX_LOOKAHEAD = 80
# How many positions are scored. Few make varied, compact layouts, and many make safe ones.
_FOR_A_LEAF, _FOR_A_PASSAGE, _FOR_A_TRUNK = 2, 6, 12


class PositionScorer:
    """Branches keep away from crowds, and loops stay near enough to close. All in integers."""

    def __init__(self, layout: PartialLayout, node: int) -> None:
        graph = layout.graph
        self._layout = layout
        self._span = graph.nodes[node].candidates.span
        waiting = [other for other in graph.neighbours[node] if other not in layout.placed]
        self._load = sum(graph.load(node, other) for other in waiting)
        self._tethers = self._find_tethers(node) if graph.in_loops[node] else []
        passage = _FOR_A_TRUNK if self._load > 1 else _FOR_A_PASSAGE
        self.sample_size = (
            passage if self._tethers or (waiting and layout.is_tight) else _FOR_A_LEAF
        )

    def best(self, template: RoomTemplate, points: list[Point]) -> Point:
        if len(points) == 1:
            return points[0]
        layout, area = self._layout, self._span**2
        middles = np.add(points, (template.width // 2, template.height // 2))
        apart = (middles[:, :1] - layout.xs) ** 2 + (middles[:, 1:] - layout.ys) ** 2
        weights = np.where(layout.needs, layout.needs + self._load, 0) * (_CROWDING * area)
        costs: list[int] = (weights // (apart + area // 2)).sum(axis=1).tolist()
        for index, (x, y) in enumerate(middles.tolist() if self._tethers else ()):
            for to_x, to_y, length in self._tethers:
                strain = max(abs(x - to_x) + abs(y - to_y) - length, 0)
                costs[index] += _STRAIN * strain * strain // area
        return points[costs.index(min(costs))]

    def _find_tethers(self, node: int) -> list[tuple[int, int, int]]:
        """The placed rooms that loops through this one must reach, and from how far they can."""
        layout, graph = self._layout, self._layout.graph
        lengths, queue, tethers = {node: 0}, [node], []
        for here in queue:
            for there in graph.in_loops[here]:
                if there not in lengths and not (here == node and there in layout.placed):
                    step = (
                        graph.nodes[here].candidates.span + graph.nodes[there].candidates.span
                    ) // 2
                    lengths[there] = lengths[here] + step
                    if there in layout.placed:
                        length = lengths[there] * _EASY_PERCENT // 100
                        tethers.append((*layout.placed[there].rect.center, length))
                    else:
                        queue.append(there)
            if tethers and len(queue) > _MAX_LOOKAHEAD:
                break
        return tethers
