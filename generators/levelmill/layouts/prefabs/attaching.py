"""Samples a prefab for a free port, and attaches it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from levelmill.layouts.prefabs.assembly import Joint, Opening, PartialAssembly, PlacedRoom
from levelmill.layouts.prefabs.library import Mate, Prefab, PrefabLibrary
from levelmill.layouts.prefabs.variants import Profile
from levelmill.model.pieces import END_CAP
from levelmill.model.rng import Rng

_MAX_TRIES_PER_PREFAB = 64


class Fit(NamedTuple):
    mate: Mate
    x: int
    y: int
    joints: list[Joint]  # the opening's own first, then one for each further room that it meets

    @property
    def score(self) -> tuple[int, bool]:
        """The rooms that it joins, and on a tie whether it differs from them all."""
        hosts = [joint.host.room.prefab for joint in self.joints]
        return len(hosts), self.mate.prefab not in hosts


class PrefabSampler:
    """Prefabs to draw from by weight. One of weight 0 is drawn only when it is `wanted`."""

    def __init__(self, prefabs: Iterable[Prefab], *, wanted: bool = False) -> None:
        self.prefabs = [prefab for prefab in prefabs if wanted or prefab.piece.weight > 0]
        self._tables: dict[Profile, tuple[list[list[Mate]], list[float]]] = {}

    def sample(
        self, assembly: PartialAssembly, opening: Opening, count: int, rng: Rng
    ) -> Iterator[Mate]:
        """Up to `count` random prefabs and positions that the rules allow, fitting or not."""
        ways, sums = self._table(assembly.library, opening.port.profile)
        depth = opening.room.depth + 1
        for _ in range(4 * count if ways else 0):
            mates = ways[min(bisect_right(sums, rng.fraction() * sums[-1]), len(ways) - 1)]
            if assembly.allows(mates[0].prefab, depth):
                yield mates[int(rng.fraction() * len(mates))]
                if not (count := count - 1):
                    return

    def sample_all(self, assembly: PartialAssembly, opening: Opening, rng: Rng) -> Iterator[Mate]:
        """Each allowed prefab in turn, heavier ones sooner, in each of its positions."""
        ways = [
            mates
            for mates in self._table(assembly.library, opening.port.profile)[0]
            if assembly.allows(mates[0].prefab, opening.room.depth + 1)
        ]
        while ways:
            weights = [weight_of(mates[0].prefab) for mates in ways]
            mates = ways.pop(rng.weighted(range(len(ways)), weights))
            yield from rng.shuffled(mates)[:_MAX_TRIES_PER_PREFAB]

    def _table(
        self, library: PrefabLibrary, profile: Profile
    ) -> tuple[list[list[Mate]], list[float]]:
        if (table := self._tables.get(profile)) is None:
            mates = library.mates(profile)
            ways = [mates[prefab] for prefab in self.prefabs if prefab in mates]
            sums = list(accumulate(weight_of(each[0].prefab) for each in ways))
            table = self._tables[profile] = ways, sums
        return table


def weight_of(prefab: Prefab) -> float:
    return max(prefab.piece.weight, 1e-6)


def choose_spawn(library: PrefabLibrary, rng: Rng) -> Prefab:
    """By weight, among those that a least count asks for if there are any."""
    required = [p for p in library.spawns if p.piece.least_count and p not in library.rooms]
    prefabs = required or library.spawns
    return rng.weighted(prefabs, [weight_of(prefab) for prefab in prefabs])


def fits_at(
    assembly: PartialAssembly, opening: Opening, mates: Iterable[Mate], loops: bool
) -> Iterator[Fit]:
    """Those of `mates` that nothing is in the way of."""
    room, port = opening
    for mate in mates:
        x, y = room.x + port.x + mate.dx, room.y + port.y + mate.dy
        if assembly.occupancy.fits(mate.variant, x, y):
            joints = [Joint(opening, mate.port, mate.shift, mate.lanes)]
            ruled_out = mate.port.rivals
            for joint in assembly.meetings(mate.variant, x, y) if loops else ():
                is_new = all(joint.host.room is not other.host.room for other in joints)
                if is_new and not joint.port.bit & ruled_out and joint.host.room.zone == room.zone:
                    joints.append(joint)
                    ruled_out |= joint.port.rivals
            yield Fit(mate, x, y, joints)


def attach(assembly: PartialAssembly, fit: Fit) -> PlacedRoom:
    """Doors that would change a room's depth are left for `join_neighbours` to judge."""
    depth = fit.joints[0].host.room.depth + 1
    room = assembly.add(fit.mate.prefab, fit.mate.variant, fit.x, fit.y, depth)
    room.zone = fit.joints[0].host.room.zone
    if room.prefab.piece.kind == END_CAP:
        assembly.link(fit.joints[0], room)
        room.ruled_out = -1  # every bit: a cap leads nowhere
        return room
    for joint in fit.joints:
        if abs(joint.host.room.depth - depth) <= 1:
            assembly.link(joint, room)
    return room
