"""The plan's rooms and corridors as numbered nodes, with the graph's bridges and core."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from levelmill.layouts.graph.templates import Candidates
from levelmill.model.geometry import OPPOSITE, Direction
from levelmill.model.search import bfs

Edge: TypeAlias = tuple[int, int]
# By two linked rooms' names, the ways in which the first one's door may lead.
Facings: TypeAlias = Mapping[tuple[str, str], tuple[Direction, ...]]

_MAX_LOAD = 12


@dataclass(frozen=True)
class Node:
    name: str  # empty for a corridor
    title: str  # for messages
    candidates: Candidates

    @property
    def is_corridor(self) -> bool:
        return not self.name


class RoomGraph:
    """Its edges must join all its nodes."""

    def __init__(self, nodes: list[Node], edges: list[Edge]) -> None:
        self.nodes, self.edges = nodes, edges
        self.neighbours: list[list[int]] = [[] for _ in nodes]
        for first, second in edges:
            self.neighbours[first].append(second)
            self.neighbours[second].append(first)
        self.beyond = self._bridges()
        self.in_loops = [
            [there for there in around if (here, there) not in self.beyond]
            for here, around in enumerate(self.neighbours)
        ]
        self.is_core = self._core()
        self.facings: dict[Edge, tuple[Direction, ...]] = {}  # of the doors that are limited

    def limit_facings(self, facings: Facings) -> None:
        number = {node.name: index for index, node in enumerate(self.nodes)}
        for (near, far), ways in facings.items():
            here, there = number[near], number[far]
            for other in self.neighbours[here]:
                is_between = self.nodes[other].is_corridor and there in self.neighbours[other]
                if other == there or is_between:
                    self.facings[here, other] = ways
                    self.facings[other, here] = tuple(OPPOSITE[way] for way in ways)

    def load(self, here: int, there: int) -> int:
        """How much space the branch behind this edge wants kept clear."""
        return min(self.beyond.get((here, there), 0), _MAX_LOAD)

    def reach(self, sources: Iterable[int], allows: Callable[[int], object]) -> dict[int, int]:
        """The steps to each node over allowed ones, nearest first."""
        return bfs(sources, lambda here: filter(allows, self.neighbours[here]))

    def _bridges(self) -> dict[Edge, int]:
        """For both ways over each edge that is in no loop, the count of nodes behind it."""
        depths, parents, order = {0: 0}, {0: 0}, [0]
        stack = [(0, iter(self.neighbours[0]))]
        while stack:
            here, onward = stack[-1]
            there = next((each for each in onward if each not in depths), None)
            if there is None:
                stack.pop()
            else:
                depths[there], parents[there] = depths[here] + 1, here
                order.append(there)
                stack.append((there, iter(self.neighbours[there])))
        highest, sizes, beyond = dict(depths), dict.fromkeys(depths, 1), {}
        for node in reversed(order[1:]):
            parent = parents[node]
            others = (highest[each] for each in self.neighbours[node] if each != parent)
            highest[node] = min(highest[node], min(others, default=depths[node]))
            sizes[parent] += sizes[node]
            if highest[node] == depths[node]:
                beyond[parent, node], beyond[node, parent] = sizes[node], len(order) - sizes[node]
        return beyond

    def _core(self) -> list[bool]:
        """The loops and the ways between them: the 2-core, left when dead ends are stripped."""
        degrees = [len(around) for around in self.neighbours]
        stripped = [node for node, degree in enumerate(degrees) if degree < 2]
        for node in stripped:
            for other in self.neighbours[node]:
                degrees[other] -= 1
                if degrees[other] == 1:
                    stripped.append(other)
        return [degree > 1 for degree in degrees]
