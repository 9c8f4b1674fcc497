"""What to place next: the shortest loop, then the way to further loops, then branches."""

from collections import Counter
from typing import NamedTuple

from levelmill.layouts.graph.partial_layout import Site

# A task's rank is its length for a loop. The lowest goes first.
_LONGEST_LOOP, _TOWARD_LOOPS, _BRANCH = 29, 30, 31
_EACH_URGENCY = -10
# In a larger plan branches keep pace with the way to further loops. Making space for one late
# would cut off all that had been built beyond it.
_MOST_NODES_WITH_LATE_BRANCHES = 250


class Task(NamedTuple):
    anchors: tuple[int, ...]  # the placed rooms at its ends: two for a loop, one for a branch
    nodes: tuple[int, ...]


def next_task(site: Site, urgency: Counter[int]) -> Task:
    """Among equals the oldest, so that a room gets all its neighbours before they get theirs."""
    network = site.network
    branch = _BRANCH if len(network.nodes) <= _MOST_NODES_WITH_LATE_BRANCHES else _TOWARD_LOOPS

    def rank(edge: tuple[int, int]) -> int:
        if edge in network.beyond:
            usual = _TOWARD_LOOPS if network.is_core[edge[1]] else branch
            return usual + _EACH_URGENCY * urgency.get(edge[1], 0)
        nodes = _way_back(site, *edge).nodes
        return min(len(nodes), _LONGEST_LOOP) + _EACH_URGENCY * max(urgency[n] for n in nodes)

    anchor, node = edge = min(site.frontier, key=rank)
    if edge not in network.beyond:
        return _way_back(site, anchor, node)
    onward = network.neighbours[node] if network.nodes[node].is_corridor else []
    return Task((anchor,), (node, *(other for other in onward if other != anchor)))


def _way_back(site: Site, anchor: int, first: int) -> Task:
    """The shortest chain that begins with this link and ends at a placed room."""
    came_from, queue = {first: anchor}, [first]
    for here in queue:
        for there in site.network.in_loops[here]:
            if there in site.spots and (here, there) != (first, anchor):
                chain = [here]
                while chain[-1] != first:
                    chain.append(came_from[chain[-1]])
                return Task((anchor, there), tuple(reversed(chain)))
            if there not in site.spots and there not in came_from:
                came_from[there] = here
                queue.append(there)
    raise AssertionError("A link in a loop always has a way back.")
