"""Finds a place for every room, chain by chain, and mends wherever it gets stuck.

When a chain can't be placed, the search takes away some rooms round its ends and goes on, so a
failure costs only its own neighbourhood. The chain is then tried sooner, before what shut it in.
"""

from collections import Counter

from levelmill.layouts.graph.chain_order import Task, next_task
from levelmill.layouts.graph.chains import Chain
from levelmill.layouts.graph.doors import Spot
from levelmill.layouts.graph.partial_layout import Site
from levelmill.model.rng import Rng

_LONGEST_CHAIN = 16  # a longer loop is shortened room by room first, which costs far less
_FORMS_OF_A_LONE_ROOM, _FORMS_OF_A_CHAIN, _FEWEST_FORMS = 40, 24, 6
_MOST_NODES_AT_EASE = 100
_URGENT_FOLLOWERS = 12
_SETBACKS_AT_EASE, _SETBACKS_BETWEEN_COOLINGS = 8, 50


class Search:
    def __init__(self, site: Site, rng: Rng) -> None:
        self.site = site
        self.failures: Counter[Task] = Counter()
        self.most_placed = 0
        site.is_tight = len(site.network.nodes) > _MOST_NODES_AT_EASE
        self._network, self._rng = site.network, rng
        self._urgency: Counter[int] = Counter()  # how often a node found no place
        self._heat: Counter[int] = Counter()  # how often a chain failed at a placed one

    def run(self, patience: int) -> bool:
        """Gives up after so many setbacks in a row that bring it no further than before."""
        site, setbacks, last_gain = self.site, 0, 0
        while len(site.spots) < len(self._network.nodes):
            if not site.spots:
                self._place_first()
            elif not self._place(task := next_task(site, self._urgency)):
                self.failures[task] += 1
                setbacks += 1
                site.is_tight |= setbacks > _SETBACKS_AT_EASE
                if len(site.spots) > self.most_placed:
                    self.most_placed, last_gain = len(site.spots), setbacks
                if setbacks - last_gain >= patience:
                    return False
                self._hasten(task)
                self._make_way(self._rng.choice(task.anchors))
                if setbacks % _SETBACKS_BETWEEN_COOLINGS == 0:
                    self._urgency, self._heat = _halved(self._urgency), _halved(self._heat)
        return True

    def _place_first(self) -> None:
        """Where most loops meet, or else in the middle of the tree."""
        network, rng, middle = self._network, self._rng, len(self.site.cells) // 2

        def merit(node: int) -> tuple[int, int]:
            branches = (network.beyond.get((node, other), 0) for other in network.neighbours[node])
            return len(network.in_loops[node]), -max(branches, default=0)

        rooms = (node for node, each in enumerate(network.nodes) if not each.is_corridor)
        node = max(rng.shuffled(rooms), key=merit)
        form = next(network.nodes[node].pool.drawn(self.site.uses, rng))
        self.site.add(node, Spot(form, middle - form.width // 2, middle - form.height // 2), rng)

    def _place(self, task: Task) -> bool:
        is_reversed = len(task.anchors) > 1 and self._rng.chance(0.5)
        nodes = task.nodes[::-1] if is_reversed else task.nodes
        if len(nodes) > _LONGEST_CHAIN:
            nodes = nodes[: 1 + self._network.nodes[nodes[0]].is_corridor]
        more = 1 << min(self.failures[task] // 2, 2)
        if len(nodes) == 1:
            return Chain(self.site, nodes, _FORMS_OF_A_LONE_ROOM * more, self._rng).place()
        forms = max(_FORMS_OF_A_CHAIN // len(nodes), _FEWEST_FORMS) * more
        return any(Chain(self.site, nodes, n, self._rng).place() for n in (forms, 2 * forms))

    def _hasten(self, task: Task) -> None:
        """A branch inside a loop must be there whole before the loop closes round it."""
        urgency, first = self._urgency, task.nodes[0]
        urgency.update(task.nodes)
        if not self._network.is_core[first]:
            branch = self._network.reach(task.nodes, lambda node: node not in self.site.spots)
            for node in list(branch)[:_URGENT_FOLLOWERS]:
                urgency[node] = max(urgency[node], urgency[first])

    def _make_way(self, anchor: int) -> None:
        site, rng = self.site, self._rng
        self._heat[anchor] += 1
        count = _restart_length(self._heat[anchor]) + rng.below(2)
        x, y = site.spots[anchor].rect.center
        apart = (abs(site.xs - x) + abs(site.ys - y)).tolist()
        near = sorted(site.spots, key=apart.__getitem__)[: 2 * count + 3]
        span = self._network.nodes[anchor].pool.span
        for node in sorted(near, key=lambda node: apart[node] + rng.below(2 * span))[:count]:
            site.remove(node)
        self._drop_strays()

    def _drop_strays(self) -> None:
        """Keeps the largest part that still hangs together, and no corridor that leads nowhere."""
        site, network = self.site, self._network
        for node in dict.fromkeys(anchor for anchor, _ in site.frontier):
            if network.nodes[node].is_corridor:
                site.remove(node)
        parts, seen = [], set[int]()
        for node in site.spots:
            if node not in seen:
                parts.append(network.reach([node], site.spots.__contains__))
                seen.update(parts[-1])
        for part in sorted(parts, key=len)[:-1]:
            for node in part:
                site.remove(node)


def _halved(counts: Counter[int]) -> Counter[int]:
    return Counter({node: count // 2 for node, count in counts.items()})


def _restart_length(nth: int) -> int:
    """Luby's sequence, 1 1 2 1 1 2 4 ..., which spends as much on small mends as on large ones."""
    while nth + 1 != 1 << nth.bit_length():
        nth -= (1 << nth.bit_length() - 1) - 1
    return (nth + 1) // 2
