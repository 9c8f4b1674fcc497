"""Searches over any graph."""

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


def strong_components(
    source: Node, neighbours: Callable[[Node], Iterable[Node]], found: dict[Node, Node]
) -> None:
    """Adds each node in reach to `found`, with one node that stands for its strong component.

    It is the path-based algorithm, and goes no further than the nodes found already.
    """
    if source in found:
        return
    index, path, roots = {source: 0}, [source], [0]
    stack = [(source, iter(neighbours(source)))]
    while stack:
        node, ahead = stack[-1]
        for neighbour in ahead:
            if neighbour in found:
                continue
            if neighbour not in index:
                index[neighbour] = len(path)
                roots.append(len(path))
                path.append(neighbour)
                stack.append((neighbour, iter(neighbours(neighbour))))
                break
            while roots[-1] > index[neighbour]:
                roots.pop()
        else:
            stack.pop()
            if roots[-1] == index[node]:
                found.update(dict.fromkeys(path[index[node] :], node))
                del path[roots.pop() :]
