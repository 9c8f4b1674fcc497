"""Chooses a piece for an opening, and joins it on."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from levelmill.layouts.prefabs.assembly import Joint, Opening, Placed, Plan
from levelmill.layouts.prefabs.library import Kit, Mate, Part
from levelmill.layouts.prefabs.variants import Profile
from levelmill.model.pieces import END_CAP
from levelmill.model.rng import Rng

_MOST_TRIES_OF_A_PART = 64


class Fit(NamedTuple):
    mate: Mate
    x: int
    y: int
    joints: list[Joint]  # the opening's own first, then one for each further room that it meets

    @property
    def merit(self) -> tuple[int, bool]:
        """The rooms that it joins, and on a tie whether it differs from them all."""
        return len(self.joints), all(j.host.room.part is not self.mate.part for j in self.joints)


class Pool:
    """Parts to draw from by weight. One of weight 0 is drawn only when it is `wanted`."""

    def __init__(self, kit: Kit, parts: Iterable[Part], *, wanted: bool = False) -> None:
        self.parts = [part for part in parts if wanted or part.piece.weight > 0]
        self._kit = kit
        self._tables: dict[Profile, tuple[list[list[Mate]], list[float]]] = {}

    def draws(self, plan: Plan, opening: Opening, count: int, rng: Rng) -> Iterator[Mate]:
        """Up to `count` random pieces and positions that the rules allow, fitting or not."""
        ways, sums = self._table(opening.port.profile)
        depth = opening.room.depth + 1
        for _ in range(4 * count if ways else 0):
            mates = ways[min(bisect_right(sums, rng.fraction() * sums[-1]), len(ways) - 1)]
            if plan.allows(mates[0].part, depth):
                yield mates[int(rng.fraction() * len(mates))]
                if not (count := count - 1):
                    return

    def everything(self, plan: Plan, opening: Opening, rng: Rng) -> Iterator[Mate]:
        """Each allowed part in turn, heavier ones sooner, in each of its positions."""
        ways = [
            mates
            for mates in self._table(opening.port.profile)[0]
            if plan.allows(mates[0].part, opening.room.depth + 1)
        ]
        while ways:
            weights = [weight_of(mates[0].part) for mates in ways]
            mates = ways.pop(rng.weighted(range(len(ways)), weights))
            yield from rng.shuffled(mates)[:_MOST_TRIES_OF_A_PART]

    def _table(self, profile: Profile) -> tuple[list[list[Mate]], list[float]]:
        if (table := self._tables.get(profile)) is None:
            mates = self._kit.mates(profile)
            ways = [mates[part] for part in self.parts if part in mates]
            sums = list(accumulate(weight_of(each[0].part) for each in ways))
            table = self._tables[profile] = ways, sums
        return table


def weight_of(part: Part) -> float:
    return max(part.piece.weight, 1e-6)


def choose_spawn(kit: Kit, rng: Rng) -> Part:
    """By weight, among those that a least count asks for if there are any."""
    owed = [part for part in kit.spawns if part.piece.least_count and part not in kit.rooms]
    parts: Sequence[Part] = owed or kit.spawns
    return rng.weighted(parts, [weight_of(part) for part in parts])


def fits_at(plan: Plan, opening: Opening, mates: Iterable[Mate], loops: bool) -> Iterator[Fit]:
    """Those of `mates` that nothing is in the way of."""
    room, port = opening
    for mate in mates:
        x, y = room.x + port.x + mate.dx, room.y + port.y + mate.dy
        if plan.board.fits(mate.shape, x, y):
            joints = [Joint(opening, mate.port, mate.shift, mate.lanes)]
            ruled_out = mate.port.rivals
            for joint in plan.meetings(mate.shape, x, y) if loops else ():
                is_new = all(joint.host.room is not other.host.room for other in joints)
                if is_new and not joint.port.bit & ruled_out:
                    joints.append(joint)
                    ruled_out |= joint.port.rivals
            yield Fit(mate, x, y, joints)


def attach(plan: Plan, fit: Fit) -> Placed:
    """Doors that would change a room's depth are left for `join_neighbours` to judge."""
    depth = fit.joints[0].host.room.depth + 1
    room = plan.add(fit.mate.part, fit.mate.shape, fit.x, fit.y, depth)
    if room.part.piece.kind == END_CAP:
        plan.link(fit.joints[0], room)
        room.ruled_out = -1  # every bit: a cap leads nowhere
        return room
    for joint in fit.joints:
        if abs(joint.host.room.depth - depth) <= 1:
            plan.link(joint, room)
    return room
