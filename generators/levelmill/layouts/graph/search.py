"""Places every room, chain by chain, with local repair wherever it gets stuck.

When a chain can't be placed, the search removes some rooms around its ends and goes on, so a
failure costs only its own neighbourhood. The chain is then tried sooner, before what shut it in.
"""

from collections import Counter

from levelmill.layouts.graph.chain_order import Chain, next_chain
from levelmill.layouts.graph.chains import ChainPlacer
from levelmill.layouts.graph.doors import PlacedNode
from levelmill.layouts.graph.partial_layout import PartialLayout
from levelmill.model.rng import Rng

_LONGEST_CHAIN = 16  # a longer loop is shortened room by room first, which costs far less
_TEMPLATES_PER_ROOM, _TEMPLATES_PER_CHAIN, _MIN_TEMPLATES = 40, 24, 6
_MAX_NODES_BEFORE_TIGHT = 100
_URGENT_FOLLOWERS = 12
_FAILURES_BEFORE_TIGHT, _FAILURES_BETWEEN_DECAYS = 8, 50


class Search:
    def __init__(self, layout: PartialLayout, rng: Rng) -> None:
        self.layout = layout
        self.failures: Counter[Chain] = Counter()
        self.max_placed = 0
        layout.is_tight = len(layout.graph.nodes) > _MAX_NODES_BEFORE_TIGHT
        self._graph, self._rng = layout.graph, rng
        self._urgency: Counter[int] = Counter()  # how often a node could not be placed
        self._anchor_failures: Counter[int] = Counter()  # how often a chain failed at a placed one

    def run(self, patience: int) -> bool:
        """Gives up after so many failures in a row that bring it no further than before."""
        layout, failure_count, last_gain = self.layout, 0, 0
        while len(layout.placed) < len(self._graph.nodes):
            if not layout.placed:
                self._place_first()
            elif not self._place(chain := next_chain(layout, self._urgency)):
                self.failures[chain] += 1
                failure_count += 1
                layout.is_tight |= failure_count > _FAILURES_BEFORE_TIGHT
                if len(layout.placed) > self.max_placed:
                    self.max_placed, last_gain = len(layout.placed), failure_count
                if failure_count - last_gain >= patience:
                    return False
                self._prioritise(chain)
                self._clear_around(self._rng.choice(chain.anchors))
                if failure_count % _FAILURES_BETWEEN_DECAYS == 0:
                    self._urgency, self._anchor_failures = (
                        _halved(self._urgency),
                        _halved(self._anchor_failures),
                    )
        return True

    def _place_first(self) -> None:
        """Where most loops meet, or else in the middle of the tree."""
        graph, rng, middle = self._graph, self._rng, len(self.layout.cells) // 2

        def score(node: int) -> tuple[int, int]:
            branches = (graph.beyond.get((node, other), 0) for other in graph.neighbours[node])
            return len(graph.in_loops[node]), -max(branches, default=0)

        rooms = (node for node, each in enumerate(graph.nodes) if not each.is_corridor)
        node = max(rng.shuffled(rooms), key=score)
        template = next(graph.nodes[node].candidates.drawn(self.layout.uses, rng))
        self.layout.add(
            PlacedNode(node, template, middle - template.width // 2, middle - template.height // 2),
            rng,
        )

    def _place(self, chain: Chain) -> bool:
        is_reversed = len(chain.anchors) > 1 and self._rng.chance(0.5)
        nodes = chain.nodes[::-1] if is_reversed else chain.nodes
        if len(nodes) > _LONGEST_CHAIN:
            nodes = nodes[: 1 + self._graph.nodes[nodes[0]].is_corridor]
        more = 1 << min(self.failures[chain] // 2, 2)
        if len(nodes) == 1:
            return ChainPlacer(self.layout, nodes, _TEMPLATES_PER_ROOM * more, self._rng).place()
        count = max(_TEMPLATES_PER_CHAIN // len(nodes), _MIN_TEMPLATES) * more
        return any(
            ChainPlacer(self.layout, nodes, n, self._rng).place() for n in (count, 2 * count)
        )

    def _prioritise(self, chain: Chain) -> None:
        """A branch inside a loop must be there whole before the loop closes around it."""
        urgency, first = self._urgency, chain.nodes[0]
        urgency.update(chain.nodes)
        if not self._graph.is_core[first]:
            branch = self._graph.reach(chain.nodes, lambda node: node not in self.layout.placed)
            for node in list(branch)[:_URGENT_FOLLOWERS]:
                urgency[node] = max(urgency[node], urgency[first])

    def _clear_around(self, anchor: int) -> None:
        layout, rng = self.layout, self._rng
        self._anchor_failures[anchor] += 1
        count = _restart_length(self._anchor_failures[anchor]) + rng.below(2)
        x, y = layout.placed[anchor].rect.center
        apart = (abs(layout.xs - x) + abs(layout.ys - y)).tolist()
        near = sorted(layout.placed, key=apart.__getitem__)[: 2 * count + 3]
        span = self._graph.nodes[anchor].candidates.span
        for node in sorted(near, key=lambda node: apart[node] + rng.below(2 * span))[:count]:
            layout.remove(node)
        self._drop_disconnected()

    def _drop_disconnected(self) -> None:
        """Keeps the largest connected component, and no corridor that leads nowhere."""
        layout, graph = self.layout, self._graph
        for node in dict.fromkeys(anchor for anchor, _ in layout.frontier):
            if graph.nodes[node].is_corridor:
                layout.remove(node)
        components, seen = [], set[int]()
        for node in layout.placed:
            if node not in seen:
                components.append(graph.reach([node], layout.placed.__contains__))
                seen.update(components[-1])
        for component in sorted(components, key=len)[:-1]:
            for node in component:
                layout.remove(node)


def _halved(counts: Counter[int]) -> Counter[int]:
    return Counter({node: count // 2 for node, count in counts.items()})


def _restart_length(nth: int) -> int:
    """Luby's sequence, 1 1 2 1 1 2 4 ..., which spends as much on small repairs as on large."""
    while nth + 1 != 1 << nth.bit_length():
        nth -= (1 << nth.bit_length() - 1) - 1
    return (nth + 1) // 2
