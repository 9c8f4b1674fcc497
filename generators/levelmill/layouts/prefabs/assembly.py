"""Pieces on a board and the doors between them. A search adds rooms, and takes the last back."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from levelmill.layouts.prefabs.library import Kit, Part, Quota
from levelmill.layouts.prefabs.occupancy import Board
from levelmill.layouts.prefabs.variants import Port, Shape, common_lanes
from levelmill.model.geometry import OPPOSITE, STEP, Direction, Rect


@dataclass(eq=False, slots=True)
class Placed:
    id: int
    part: Part
    shape: Shape
    x: int
    y: int
    depth: int  # in doors from the first room, by the shortest way
    used: int = 0  # the bits of the ports that have a door
    ruled_out: int = 0  # the bits of the ports that can take no further door
    neighbours: list["Placed"] = field(default_factory=list)

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.shape.width, self.shape.height)


class Opening(NamedTuple):
    room: Placed
    port: Port

    @property
    def is_free(self) -> bool:
        return not self.room.ruled_out & self.port.bit


class Joint(NamedTuple):
    """A guest's port meeting a placed room's."""

    host: Opening
    port: Port
    shift: int  # from the host's first lane to the guest's
    lanes: int  # the host's


class Link(NamedTuple):
    joint: Joint
    guest: Placed


class Plan:
    def __init__(self, kit: Kit, board: Board) -> None:
        self.kit, self.board = kit, board
        self.rooms: list[Placed] = []
        self.links: list[Link] = []
        self.counts: Counter[Quota] = Counter()
        self._waiting: dict[tuple[int, int, Direction], list[Opening]] = {}

    def allows(self, part: Part, depth: int) -> bool:
        """Whether its depth range and most counts permit one more."""
        if not part.least_depth <= depth <= part.most_depth:
            return False
        return not part.quotas or all(self.counts[quota] < quota.most for quota in part.quotas)

    def add(self, part: Part, shape: Shape, x: int, y: int, depth: int) -> Placed:
        """The caller has made sure that it fits."""
        room = Placed(len(self.rooms), part, shape, x, y, depth)
        self.rooms.append(room)
        self.board.add(shape, x, y)
        for quota in part.quotas:
            self.counts[quota] += 1
        for key, port in self._awaited_by(room):
            self._waiting.setdefault(key, []).append(Opening(room, port))
        return room

    def link(self, joint: Joint, guest: Placed) -> None:
        host = joint.host.room
        self.links.append(Link(joint, guest))
        host.used |= joint.host.port.bit
        guest.used |= joint.port.bit
        host.ruled_out |= joint.host.port.rivals
        guest.ruled_out |= joint.port.rivals
        host.neighbours.append(guest)
        guest.neighbours.append(host)

    def remove_last(self) -> None:
        """Takes back the last room and its links, which must be the last ones made."""
        room = self.rooms.pop()
        self.board.remove_last()
        self.counts.subtract(room.part.quotas)
        for key, _ in self._awaited_by(room):
            self._waiting[key].pop()
        while self.links and self.links[-1].guest is room:
            host, port = self.links.pop().joint.host
            host.neighbours.pop()
            host.used &= ~port.bit
            host.ruled_out = sum(each.bit for each in host.shape.ports if each.rivals & host.used)

    def meetings(self, shape: Shape, x: int, y: int) -> list[Joint]:
        """Each free port of a placed room that the shape's would mate with, were it here."""
        joints = []
        for port in shape.ports:
            facing = port.profile.facing
            met: list[Opening] = []
            for cell_x, cell_y in self._keys_of(port):
                for host in self._waiting.get((x + cell_x, y + cell_y, facing), ()):
                    if host.is_free and host not in met:
                        met.append(host)
            for host in met:
                if facing in ("north", "south"):
                    shift = x + port.x - host.room.x - host.port.x
                else:
                    shift = y + port.y - host.room.y - host.port.y
                if lanes := common_lanes(host.port.profile, port.profile, shift, self.kit.rules):
                    joints.append(Joint(host, port, shift, lanes))
        return joints

    def openings(self, rooms: list[Placed]) -> list[Opening]:
        return [
            Opening(room, port)
            for room in rooms
            for port in room.shape.ports
            if not room.ruled_out & port.bit
        ]

    def has_space(self, opening: Opening) -> bool:
        """A quick test that spares trying pieces at a port with something right before it."""
        room, port = opening
        dx, dy = STEP[port.profile.facing]
        for lane, depth in enumerate(port.depths):
            x, y = port.cell(lane)
            if depth and not self.board.is_taken(room.x + x + dx, room.y + y + dy):
                return True
        return False

    def unmet(self) -> list[Quota]:
        return [quota for quota in self.kit.quotas if self.counts[quota] < quota.least]

    def _keys_of(self, port: Port) -> list[tuple[int, int]]:
        if self.kit.rules.mating == "equal":
            return [(port.x, port.y)]
        return [port.cell(lane) for lane, depth in enumerate(port.depths) if depth]

    def _awaited_by(self, room: Placed) -> Iterator[tuple[tuple[int, int, Direction], Port]]:
        """Where the cells of each port's mate would lie, and the way that it would face."""
        for port in room.shape.ports:
            dx, dy = self.kit.gap(port.profile)
            for x, y in self._keys_of(port):
                yield (room.x + x + dx, room.y + y + dy, OPPOSITE[port.profile.facing]), port
