"""Chain decomposition: first the shortest loop, then the way to further loops, then branches."""

from collections import Counter
from typing import NamedTuple

from levelmill.layouts.graph.partial_layout import PartialLayout

# A chain's rank is its length for a loop. The lowest goes first.
_LONGEST_LOOP, _TOWARD_LOOPS, _BRANCH = 29, 30, 31
_EACH_URGENCY = -10
# In a larger plan branches keep pace with the way to further loops. Making space for one late
# would cut off all that had been built beyond it.
_MAX_NODES_WITH_LATE_BRANCHES = 250


class Chain(NamedTuple):
    anchors: tuple[int, ...]  # the placed rooms at its ends: two for a loop, one for a branch
    nodes: tuple[int, ...]


def next_chain(layout: PartialLayout, urgency: Counter[int]) -> Chain:
    """Among equals the oldest, so that a room gets all its neighbours before they get theirs."""
    graph = layout.graph
    branch = _BRANCH if len(graph.nodes) <= _MAX_NODES_WITH_LATE_BRANCHES else _TOWARD_LOOPS

    def rank(edge: tuple[int, int]) -> int:
        if edge in graph.beyond:
            usual = _TOWARD_LOOPS if graph.is_core[edge[1]] else branch
            return usual + _EACH_URGENCY * urgency.get(edge[1], 0)
        nodes = _way_back(layout, *edge).nodes
        return min(len(nodes), _LONGEST_LOOP) + _EACH_URGENCY * max(urgency[n] for n in nodes)

    anchor, node = edge = min(layout.frontier, key=rank)
    if edge not in graph.beyond:
        return _way_back(layout, anchor, node)
    onward = graph.neighbours[node] if graph.nodes[node].is_corridor else []
    return Chain((anchor,), (node, *(other for other in onward if other != anchor)))


def _way_back(layout: PartialLayout, anchor: int, first: int) -> Chain:
    """The shortest chain that begins with this link and ends at a placed room."""
    came_from, queue = {first: anchor}, [first]
    for here in queue:
        for there in layout.graph.in_loops[here]:
            if there in layout.placed and (here, there) != (first, anchor):
                path = [here]
                while path[-1] != first:
                    path.append(came_from[path[-1]])
                return Chain((anchor, there), tuple(reversed(path)))
            if there not in layout.placed and there not in came_from:
                came_from[there] = here
                queue.append(there)
    raise AssertionError("A link in a loop always has a way back.")
