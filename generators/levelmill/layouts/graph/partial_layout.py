"""The rooms that a search has placed, and their doors. Any of them can be removed again."""

from collections import Counter

import numpy as np

from levelmill.layouts.graph.doors import DoorFit, PlacedNode, doors_between
from levelmill.layouts.graph.room_graph import Edge, RoomGraph
from levelmill.model import limits
from levelmill.model.pieces import Piece, PieceSet
from levelmill.model.rng import Rng


class PartialLayout:
    def __init__(self, graph: RoomGraph, rules: PieceSet) -> None:
        self.graph, self._rules = graph, rules
        self.cells = np.zeros((limits.SIDE.max, limits.SIDE.max), np.uint8)
        self.placed: dict[int, PlacedNode] = {}
        self.doors: dict[Edge, DoorFit] = {}  # from the earlier room to the later
        self.frontier: dict[Edge, None] = {}  # from a placed room to one that is not, oldest first
        self.uses: Counter[Piece] = Counter()
        self.is_tight = False  # whether the search has found that space is short
        # By node, for the crowding score: its centre, and how much space it needs around it.
        self.xs, self.ys, self.needs = np.zeros((3, len(graph.nodes)), np.int64)

    def add(self, room: PlacedNode, rng: Rng) -> bool:
        """Unless it overlaps a room, or can't have a door to each of its placed neighbours."""
        node, template, max_count = room.id, room.template, room.template.piece.most_count
        cells = self.cells[room.rect.slices]
        if (max_count is not None and self.uses[template.piece] >= max_count) or (
            cells & template.blocking_bits
        ).any():
            return False
        hosts = [other for other in self.graph.neighbours[node] if other in self.placed]
        for host in hosts:
            choices = doors_between(self.placed[host], room, self._rules, rng)
            if ways := self.graph.facings.get((host, node)):
                choices = (each for each in choices if each.host.profile.facing in ways)
            door = next((d for d in choices if self._is_apart(d, host, node)), None)
            if door is None:
                for other in hosts:
                    self.doors.pop((other, node), None)
                return False
            self.doors[host, node] = door
        cells += template.occupied_bits
        self.placed[node] = room
        self.uses[template.piece] += 1
        self.xs[node], self.ys[node] = room.rect.center
        self._update(node)
        return True

    def remove(self, node: int) -> None:
        room = self.placed.pop(node)
        self.cells[room.rect.slices] -= room.template.occupied_bits
        self.uses[room.template.piece] -= 1
        for other in self.graph.neighbours[node]:
            self.doors.pop((node, other), None)
            self.doors.pop((other, node), None)
        self._update(node)

    def _is_apart(self, door: DoorFit, *rooms: int) -> bool:
        return not any(
            other.touches(door, self._rules.min_wall)
            for room in rooms
            for neighbour in self.graph.neighbours[room]
            if (other := self.doors.get((room, neighbour)) or self.doors.get((neighbour, room)))
        )

    def _update(self, node: int) -> None:
        graph, is_placed = self.graph, node in self.placed
        need = 1
        for other in graph.neighbours[node]:
            if other in self.placed:
                self.needs[other] += graph.load(other, node) * (-1 if is_placed else 1)
                edge, is_open = (other, node), not is_placed
            else:
                need += graph.load(node, other)
                edge, is_open = (node, other), is_placed
            if is_open:
                self.frontier[edge] = None
            else:
                del self.frontier[edge]
        self.needs[node] = need * is_placed
