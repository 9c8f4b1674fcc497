"""A game's own rooms, chosen for where their doors lead and for how hard the way there is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from levelmill.layouts.platformer.course import Course, Stop
from levelmill.layouts.platformer.crossings import Crossings
from levelmill.layouts.platformer.fitting import Node
from levelmill.layouts.prefabs.assembly import Opening, PartialAssembly
from levelmill.layouts.prefabs.attaching import weight_of
from levelmill.layouts.prefabs.library import Mate, Prefab, PrefabLibrary
from levelmill.layouts.prefabs.occupancy import Occupancy
from levelmill.layouts.prefabs.variants import Variant
from levelmill.model import limits
from levelmill.model.geometry import OPPOSITE, Direction
from levelmill.model.movement import SideView
from levelmill.model.pieces import CORRIDOR, PieceSet
from levelmill.model.rng import Rng

_MATES_A_PREFAB = 4
_REMEMBERED = 3  # rooms that are not soon used again
_ONWARD: dict[str, Direction] = {"up": "north", "down": "south"}


class PaintedRooms:
    keeps_promises = False

    def __init__(
        self, library: PrefabLibrary, movement: SideView, course: Course, rng: Rng
    ) -> None:
        self.assembly = PartialAssembly(library, Occupancy(limits.SIDE.max, limits.SIDE.max))
        self._crossings, self._course, self._rng = Crossings(self.assembly, movement), course, rng

    def starts(self, stop: Stop) -> Iterator[tuple[Prefab, Variant]]:
        spawns = self.assembly.library.spawns
        for prefab in self._by_weight(spawns, [weight_of(each) for each in spawns]):
            yield from ((prefab, variant) for variant in self._rng.shuffled(prefab.variants))

    def exits(self, node: Node, is_aside: bool) -> Sequence[Opening]:
        """A branch takes the door that would serve the route least, and leaves it one."""
        ranked = sorted(self._onward(node), key=lambda each: each[0] + 0.6 * self._rng.fraction())
        openings = [opening for _, _, opening in ranked]
        if is_aside:
            return [at for at in openings[:0:-1] if not at.port.rivals & openings[0].port.bit]
        return openings

    def guests(self, opening: Opening, host: Node, stop: Stop) -> Iterator[Mate]:
        assembly, library = self.assembly, self.assembly.library
        mates = library.mates(opening.port.profile)
        is_end = stop.role in ("goal", "reward")
        prefabs = [
            each
            for each in (*library.rooms, *library.caps * (stop.role == "reward"))
            if each in mates and (is_end or each.door_count > 1)
            if assembly.allows(each, opening.room.depth + 1)
        ]
        for prefab in self._by_weight(prefabs, [self._weight(each, stop) for each in prefabs]):
            widest_first = sorted(
                self._rng.shuffled(mates[prefab]), key=lambda mate: -min(mate.lanes.bit_count(), 3)
            )
            yield from widest_first[:_MATES_A_PREFAB]

    def misfit(self, node: Node) -> float | None:
        stop = node.stop
        if stop.role in ("goal", "reward") or (stop.role == "gate" and self._onward(node)):
            return 0
        if not (ways := self._onward(node)):
            return None
        if any(self.assembly.counts[quota] <= quota.min_count for quota in node.room.prefab.quotas):
            return 0
        wanted = 0.0 if stop.role in ("rest", "start") else stop.difficulty
        best = min(detour + abs(hardness - wanted) for detour, hardness, _ in ways)
        return 0.01 + best + 0.5 * (stop.forks and len(ways) < 2) + 0.25 * self._rng.fraction()

    def _onward(self, node: Node) -> list[tuple[float, float, Opening]]:
        """The doors that the player surely gets to: how far each is off course, and how hard."""
        found = []
        for opening in filter(self.assembly.has_space, self.assembly.openings([node.room])):
            hardness = self._crossings.hardness_to(opening, node.arrival.places, node.abilities)
            if hardness is not None:
                found.append((self._detour(node, opening), hardness, opening))
        return found

    def _detour(self, node: Node, opening: Opening) -> float:
        ahead = _ONWARD.get(self._course.way, node.stop.heading)
        facing = opening.port.profile.facing
        if facing in (ahead, OPPOSITE[ahead]):
            return 0 if facing == ahead else 2
        if self._course.way == "across":
            return 0.5
        depth = opening.port.y / opening.room.variant.height
        return 0.4 + (depth if ahead == "north" else 1 - depth)

    def _weight(self, prefab: Prefab, stop: Stop) -> float:
        """Required rooms come early, and dead ends and portals where a way ends."""
        if any(self.assembly.lacks(quota) for quota in prefab.quotas):
            return 1000.0 if stop.progress > 0.3 or stop.role == "reward" else 1.0
        weight = prefab.piece.weight
        if prefab in [room.prefab for room in self.assembly.rooms[-_REMEMBERED:]]:
            weight *= 0.1
        if stop.role in ("goal", "reward"):
            weight *= 0.05 if prefab.piece.kind == CORRIDOR else 5 if prefab.door_count == 1 else 1
        return weight * (100 if stop.role == "goal" and prefab.piece.portals else 1)

    def _by_weight(self, prefabs: Sequence[Prefab], weights: list[float]) -> Iterator[Prefab]:
        while any(weights):
            index = self._rng.weighted(range(len(prefabs)), weights)
            weights[index] = 0
            yield prefabs[index]


@lru_cache(maxsize=16)  # the same object each time, so that its library is compiled once
def upright(rules: PieceSet) -> PieceSet:
    return replace(rules, pieces=tuple(replace(each, turns=(0,)) for each in rules.pieces))
