"""Grows a dungeon that has places for locked doors whose art has one side only.

Few dungeons have enough of them by chance, and those are long and thin. So this one grows zone by
zone, and each zone has one way in, which leads the right way.
"""

from levelmill.layouts.prefabs.assembly import Opening, PartialAssembly, PlacedRoom
from levelmill.layouts.prefabs.attaching import PrefabSampler, attach, fits_at
from levelmill.layouts.prefabs.growth import GrowthSearch
from levelmill.layouts.prefabs.library import PrefabLibrary
from levelmill.model.geometry import OPPOSITE, STEP
from levelmill.model.pieces import END_CAP
from levelmill.model.props import OneSidedLocks
from levelmill.model.rng import Rng

_OPENINGS_TRIED = 12


class GatedGrowth(GrowthSearch):
    """A zone on the route has the id of its first room, and a treasure room the negative."""

    def __init__(
        self,
        library: PrefabLibrary,
        rooms: int,
        rng: Rng,
        locks: OneSidedLocks,
        *,
        loops: bool,
        tidy: bool,
    ) -> None:
        super().__init__(library, rooms, rng, loops=loops, tidy=tidy)
        self._locks, self._facing = locks, OPPOSITE[locks.side]
        self._onward = PrefabSampler(prefab for prefab in library.halls if prefab.door_count > 1)
        self._gates: list[int] = []  # the rooms right behind the locks on the route
        self._vaults: list[int] = []

    def run(self) -> bool:
        wanted = self._locks.chain, self._locks.treasure
        return super().run() and (len(self._gates), len(self._vaults)) == wanted

    def _step(self) -> bool:
        """The locks are spread evenly over the growth."""
        _, chain, treasure = self._locks
        count, gates, vaults = len(self.assembly.rooms), len(self._gates), len(self._vaults)
        has_spare = count + sum(each.missing for each in self._required) < self._target
        if vaults < treasure and count >= self._target * (2 * vaults + 1) // (2 * treasure + 2):
            dead_ends = [
                each.sampler
                for each in self._required
                if each.missing
                and not each.is_deepest
                and all(prefab.door_count == 1 for prefab in each.sampler.prefabs)
            ]
            if any(self._add_zone(each, -count) for each in dead_ends + [self._halls] * has_spare):
                self._vaults.append(count)
                return True
        is_due = gates < chain and count >= (self._target - 1) * (gates + 1) // (chain + 1)
        if is_due and has_spare and self._add_zone(self._onward, count):
            self._gates.append(count)
            return True
        return super()._step()

    def _add_zone(self, sampler: PrefabSampler, zone: int) -> bool:
        """As far back as there is space, so that the dungeon does not stretch out that way."""
        assembly, (dx, dy) = self.assembly, STEP[self._facing]

        def cost(opening: Opening) -> tuple[bool, int]:
            room, port = opening
            ahead = (room.x + port.x) * dx + (room.y + port.y) * dy
            return room.id == room.zone, ahead + self._rng.below(room.variant.width)

        openings = [
            opening
            for opening in (*self._frontier, *self._deferred)
            if opening.port.profile.facing == self._facing
            and opening.is_free
            and assembly.has_space(opening)
        ]
        for opening in sorted(openings, key=cost)[:_OPENINGS_TRIED]:
            mates = sampler.sample_all(assembly, opening, self._rng)
            for fit in fits_at(assembly, opening, mates, loops=False):
                room = attach(assembly, fit)
                if zone < 0 or any(map(assembly.has_space, assembly.openings([room]))):
                    room.zone = zone
                    return True
                assembly.remove_last()
        return False

    def _open(self, first: int) -> None:
        """Only the latest zone grows."""
        super()._open(first)
        for ids in (self._gates, self._vaults):
            ids[:] = [each for each in ids if each < len(self.assembly.rooms)]
        zone = max(self._gates, default=0)
        for openings in (self._frontier, self._deferred):
            openings[:] = [each for each in openings if each.room.zone == zone]


def exit_room(assembly: PartialAssembly) -> int | None:
    """The last zone's room that must lie deepest, such as a boss's. None if there are no zones."""

    def rank(room: PlacedRoom) -> tuple[int, ...]:
        has_portal = bool(room.variant.piece.portals)
        return room.zone, room.id > 0, has_portal, room.prefab.min_depth, room.depth

    rooms = [room for room in assembly.rooms if room.prefab.piece.kind != END_CAP]
    return max(rooms, key=rank).id if any(room.zone for room in rooms) else None
