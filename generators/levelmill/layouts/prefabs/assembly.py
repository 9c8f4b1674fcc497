"""Placed prefabs and the doors between them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from levelmill.layouts.prefabs.library import Prefab, PrefabLibrary, Quota
from levelmill.layouts.prefabs.occupancy import Occupancy
from levelmill.layouts.prefabs.variants import Port, Variant, common_lanes
from levelmill.model.geometry import OPPOSITE, STEP, Direction, Rect, bounds_around


@dataclass(eq=False, slots=True)
class PlacedRoom:
    id: int
    prefab: Prefab
    variant: Variant
    x: int
    y: int
    depth: int  # in doors from the first room, by the shortest way
    used: int = 0  # the bits of the ports that have a door
    ruled_out: int = 0  # the bits of the ports that can take no further door
    neighbours: list["PlacedRoom"] = field(default_factory=list)
    zone: int = 0  # no loop joins two zones, so one locked door can part them

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.variant.width, self.variant.height)


class Opening(NamedTuple):
    """A port of a placed room."""

    room: PlacedRoom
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
    guest: PlacedRoom


class Assembly:
    """What every search ends with, and `paint_level` turns into a level."""

    def __init__(self, library: PrefabLibrary) -> None:
        self.library = library
        self.rooms: list[PlacedRoom] = []
        self.links: list[Link] = []
        self.outer_doors: list[Opening] = []

    @property
    def bounds(self) -> Rect:
        return bounds_around([room.rect for room in self.rooms])

    def link(self, joint: Joint, guest: PlacedRoom) -> None:
        host = joint.host.room
        self.links.append(Link(joint, guest))
        host.used |= joint.host.port.bit
        guest.used |= joint.port.bit
        host.ruled_out |= joint.host.port.rivals
        guest.ruled_out |= joint.port.rivals
        host.neighbours.append(guest)
        guest.neighbours.append(host)


class PartialAssembly(Assembly):
    """An assembly that a search adds rooms to, and backtracks by removing the last."""

    def __init__(self, library: PrefabLibrary, occupancy: Occupancy) -> None:
        super().__init__(library)
        self.occupancy = occupancy
        self.counts: Counter[Quota] = Counter()
        self.uses: Counter[Prefab] = Counter()
        self._waiting: dict[tuple[int, int, Direction], list[Opening]] = {}

    def allows(self, prefab: Prefab, depth: int) -> bool:
        """Whether its depth range and max counts permit one more."""
        if not prefab.min_depth <= depth <= prefab.max_depth:
            return False
        return not prefab.quotas or all(
            self.counts[quota] < quota.max_count for quota in prefab.quotas
        )

    def add(self, prefab: Prefab, variant: Variant, x: int, y: int, depth: int) -> PlacedRoom:
        """The caller has made sure that it fits."""
        room = PlacedRoom(len(self.rooms), prefab, variant, x, y, depth)
        self.rooms.append(room)
        self.occupancy.add(variant, x, y)
        self.uses[prefab] += 1
        for quota in prefab.quotas:
            self.counts[quota] += 1
        for key, port in self._awaited_by(room):
            self._waiting.setdefault(key, []).append(Opening(room, port))
        return room

    def remove_last(self) -> None:
        """Takes back the last room and its links, which must be the last ones made."""
        room = self.rooms.pop()
        self.occupancy.remove_last()
        self.uses[room.prefab] -= 1
        self.counts.subtract(room.prefab.quotas)
        for key, _ in self._awaited_by(room):
            self._waiting[key].pop()
        while self.links and self.links[-1].guest is room:
            host, port = self.links.pop().joint.host
            host.neighbours.pop()
            host.used &= ~port.bit
            host.ruled_out = sum(each.bit for each in host.variant.ports if each.rivals & host.used)

    def meetings(self, variant: Variant, x: int, y: int) -> list[Joint]:
        """Each free port of a placed room that the variant's would mate with, were it here."""
        joints = []
        for port in variant.ports:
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
                if lanes := common_lanes(
                    host.port.profile, port.profile, shift, self.library.rules
                ):
                    joints.append(Joint(host, port, shift, lanes))
        return joints

    def openings(self, rooms: list[PlacedRoom]) -> list[Opening]:
        return [
            Opening(room, port)
            for room in rooms
            for port in room.variant.ports
            if not room.ruled_out & port.bit
        ]

    def has_space(self, opening: Opening) -> bool:
        """A quick test that spares trying pieces at a port with something right before it."""
        room, port = opening
        dx, dy = STEP[port.profile.facing]
        for lane, depth in enumerate(port.depths):
            x, y = port.cell(lane)
            if depth and not self.occupancy.is_taken(room.x + x + dx, room.y + y + dy):
                return True
        return False

    def lacks(self, quota: Quota) -> int:
        return max(quota.min_count - self.counts[quota], 0)

    def unmet(self) -> list[Quota]:
        return [quota for quota in self.library.quotas if self.lacks(quota)]

    def _keys_of(self, port: Port) -> list[tuple[int, int]]:
        if self.library.rules.mating == "equal":
            return [(port.x, port.y)]
        return [port.cell(lane) for lane, depth in enumerate(port.depths) if depth]

    def _awaited_by(self, room: PlacedRoom) -> Iterator[tuple[tuple[int, int, Direction], Port]]:
        """Where the cells of each port's mate would lie, and the way that it would face."""
        for port in room.variant.ports:
            dx, dy = self.library.gap(port.profile)
            for x, y in self._keys_of(port):
                yield (room.x + x + dx, room.y + y + dy, OPPOSITE[port.profile.facing]), port
