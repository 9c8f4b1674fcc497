"""Breadth-first search over any graph."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def bfs(sources: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]]) -> dict[Node, int]:
    """The distance to each node in reach, in the order of discovery. Seeds depend on that order."""
    distances = dict.fromkeys(sources, 0)
    queue = list(distances)
    for node in queue:
        for neighbour in neighbours(node):
            if neighbour not in distances:
                distances[neighbour] = distances[node] + 1
                queue.append(neighbour)
    return distances
