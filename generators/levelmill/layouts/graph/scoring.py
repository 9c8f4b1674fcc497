"""Which of a room's positions leaves the best chances for the rooms to come."""

import numpy as np

from levelmill.layouts.graph.partial_layout import Site
from levelmill.layouts.graph.templates import Form
from levelmill.model.geometry import Point

_CROWDING, _STRAIN = 1000, 600  # what each costs; only their sizes against each other matter
_EASY_PERCENT = 65  # of a chain's full length, which it spans with no strain
_MOST_ROOMS_FORESEEN = 80
# How many positions are weighed. Few make varied, compact layouts, and many make safe ones.
_AT_EASE, _FOR_A_PASSAGE, _FOR_A_TRUNK = 2, 6, 12


class Taste:
    """Branches keep away from crowds, and loops stay near enough to close. All in integers."""

    def __init__(self, site: Site, node: int) -> None:
        network = site.network
        self._site = site
        self._span = network.nodes[node].pool.span
        waiting = [other for other in network.neighbours[node] if other not in site.spots]
        self._load = sum(network.load(node, other) for other in waiting)
        self._tethers = self._find_tethers(node) if network.in_loops[node] else []
        passage = _FOR_A_TRUNK if self._load > 1 else _FOR_A_PASSAGE
        self.choosiness = passage if self._tethers or (waiting and site.is_tight) else _AT_EASE

    def best(self, form: Form, points: list[Point]) -> Point:
        if len(points) == 1:
            return points[0]
        site, area = self._site, self._span**2
        middles = np.add(points, (form.width // 2, form.height // 2))
        apart = (middles[:, :1] - site.xs) ** 2 + (middles[:, 1:] - site.ys) ** 2
        weights = np.where(site.needs, site.needs + self._load, 0) * (_CROWDING * area)
        costs: list[int] = (weights // (apart + area // 2)).sum(axis=1).tolist()
        for place, (x, y) in enumerate(middles.tolist() if self._tethers else ()):
            for to_x, to_y, length in self._tethers:
                strain = max(abs(x - to_x) + abs(y - to_y) - length, 0)
                costs[place] += _STRAIN * strain * strain // area
        return points[costs.index(min(costs))]

    def _find_tethers(self, node: int) -> list[tuple[int, int, int]]:
        """The placed rooms that loops through this one must reach, and from how far they can."""
        site, network = self._site, self._site.network
        lengths, queue, tethers = {node: 0}, [node], []
        for here in queue:
            for there in network.in_loops[here]:
                if there not in lengths and not (here == node and there in site.spots):
                    step = (network.nodes[here].pool.span + network.nodes[there].pool.span) // 2
                    lengths[there] = lengths[here] + step
                    if there in site.spots:
                        length = lengths[there] * _EASY_PERCENT // 100
                        tethers.append((*site.spots[there].rect.center, length))
                    else:
                        queue.append(there)
            if tethers and len(queue) > _MOST_ROOMS_FORESEEN:
                break
        return tethers
