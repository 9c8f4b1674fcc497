"""The rooms that a search has placed, and their doors. Any of them can be taken away again."""

from collections import Counter

import numpy as np

from levelmill.layouts.graph.doors import Doorway, Spot, doorways_between
from levelmill.layouts.graph.room_graph import Edge, Network
from levelmill.model import limits
from levelmill.model.pieces import Piece, PieceSet
from levelmill.model.rng import Rng


class Site:
    def __init__(self, network: Network, rules: PieceSet) -> None:
        self.network, self._rules = network, rules
        self.cells = np.zeros((limits.SIDE.most, limits.SIDE.most), np.uint8)
        self.spots: dict[int, Spot] = {}
        self.doors: dict[Edge, Doorway] = {}  # from the earlier room to the later
        self.frontier: dict[Edge, None] = {}  # from a placed room to one that is not, oldest first
        self.uses: Counter[Piece] = Counter()
        self.is_tight = False  # whether the search has found that space is short
        # By node, for weighing crowds: its middle, and how much it minds company.
        self.xs, self.ys, self.needs = np.zeros((3, len(network.nodes)), np.int64)

    def add(self, node: int, spot: Spot, rng: Rng) -> bool:
        """Unless it overlaps a room, or can't have a door to each of its placed neighbours."""
        form, most = spot.form, spot.form.piece.most_count
        cells = self.cells[spot.rect.slices]
        if (most is not None and self.uses[form.piece] >= most) or (cells & form.probe).any():
            return False
        hosts = [other for other in self.network.neighbours[node] if other in self.spots]
        for host in hosts:
            choices = doorways_between(self.spots[host], spot, self._rules, rng)
            door = next((d for d in choices if self._is_apart(d, host, node)), None)
            if door is None:
                for other in hosts:
                    self.doors.pop((other, node), None)
                return False
            self.doors[host, node] = door
        cells += form.stamp
        self.spots[node] = spot
        self.uses[form.piece] += 1
        self.xs[node], self.ys[node] = spot.rect.center
        self._update(node)
        return True

    def remove(self, node: int) -> None:
        spot = self.spots.pop(node)
        self.cells[spot.rect.slices] -= spot.form.stamp
        self.uses[spot.form.piece] -= 1
        for other in self.network.neighbours[node]:
            self.doors.pop((node, other), None)
            self.doors.pop((other, node), None)
        self._update(node)

    def _is_apart(self, door: Doorway, *rooms: int) -> bool:
        return not any(
            other.touches(door)
            for room in rooms
            for neighbour in self.network.neighbours[room]
            if (other := self.doors.get((room, neighbour)) or self.doors.get((neighbour, room)))
        )

    def _update(self, node: int) -> None:
        network, is_placed = self.network, node in self.spots
        need = 1
        for other in network.neighbours[node]:
            if other in self.spots:
                self.needs[other] += network.load(other, node) * (-1 if is_placed else 1)
                edge, is_open = (other, node), not is_placed
            else:
                need += network.load(node, other)
                edge, is_open = (node, other), is_placed
            if is_open:
                self.frontier[edge] = None
            else:
                del self.frontier[edge]
        self.needs[node] = need * is_placed
