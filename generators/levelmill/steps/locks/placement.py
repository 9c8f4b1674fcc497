"""Chooses which cuts and leaf rooms get locks, and ranks the rooms for their keys."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from levelmill.model.errors import GenerationError
from levelmill.model.generator import LayoutRejectedError
from levelmill.model.geometry import OPPOSITE
from levelmill.model.level import Level
from levelmill.model.pieces import CORRIDOR, END_CAP
from levelmill.model.records import Door, Role
from levelmill.model.rng import Rng
from levelmill.steps.locks.key_placement import PendingObject
from levelmill.steps.locks.sites import Leaf, LockSites

# What a choice costs. Only their sizes against each other matter.
_NO_SIDE_ROOM, _EACH_DOOR, _UNEVEN, _JITTER, _FROM_BEHIND = 40, 3, 8, 6, 1000
_ON_ROUTE, _AT_START, _ZONE_BACK, _SHARED_ROOM, _PASSAGE, _DEAD_END = 1000, 30, 14, 16, 10, -6
_WRONG_FOR_TREASURE = {CORRIDOR, "boss", "shop"}


class Gate(NamedTuple):
    """The place of one lock."""

    role: Role
    doors: list[Door]
    zone: int  # the zone that the player stands in before it
    beyond: dict[int, int]  # the spaces that it opens, each with its depth past the lock from 1


class LockPlan:
    shares_keys = True  # whether the key to a zone may also open a treasure room

    def __init__(
        self, sites: LockSites, chain: int, treasure: int, single_doors: bool, rng: Rng
    ) -> None:
        self._sites, self._rng, self.single_doors = sites, rng, single_doors
        self._cuts = [index for index, doors in enumerate(sites.cuts) if self._may_lock(doors)]
        self._leaves = [leaf for leaf in sites.leaves if self._may_lock(leaf.doors)]
        self._check_fit(chain, treasure)
        cuts = self._choose_cuts(chain)
        self._zone = {space: bisect_left(cuts, band) for space, band in sites.band.items()}
        self.progress = [self._progress_gate(zone, cut) for zone, cut in enumerate(cuts)]
        self.treasure_rooms = self._choose_leaves(treasure)
        self.treasure = [
            Gate("treasure", leaf.doors, self._zone[leaf.space], {leaf.space: 1})
            for leaf in self.treasure_rooms
        ]
        self._dead_ends = {leaf.space for leaf in sites.leaves}
        self._keys_in: Counter[int] = Counter()
        self._before = [self._spaces_before(zone) for zone in range(chain + 1)]

    @property
    def room_zones(self) -> list[int]:
        return [self._zone.get(space, 0) for space in self._sites.spaces.of_room]

    def side_rooms(self, gate: Gate) -> int:
        """How many rooms off the main route the gate's own zone has for keys."""
        sides = (space for space in self._before[gate.zone] if space not in self._sites.on_route)
        return sum(self._zone[space] == gate.zone for space in sides)

    def rooms_for_key(self, gate: Gate) -> list[int]:
        """Every room before the gate, best first. The first is then counted as holding a key."""
        spaces = self._before[gate.zone]
        jitter = self._rng.grid_below(_JITTER, len(spaces)).tolist()
        costs = [
            self._key_cost(space, gate) + more for space, more in zip(spaces, jitter, strict=True)
        ]
        ranked = [space for _, space in sorted(zip(costs, spaces, strict=True))]
        self._keys_in.update(ranked[:1])
        return [room.id for space in ranked for room in self._sites.rooms_in[space]]

    def finished(self, openers: Sequence[PendingObject]) -> list[PendingObject]:
        """The openers to hide, once every gate has its lock."""
        return list(openers)

    def _cut_cost(self, cut: int) -> int:
        """Besides what every plan counts."""
        return 0

    def _may_lock(self, doors: list[Door]) -> bool:
        return (len(doors) == 1 or not self.single_doors) and self._sites.has_art_for(doors)

    def _check_fit(self, chain: int, treasure: int) -> None:
        alone = " alone, as 'locks.single_doors' asks" if self.single_doors else ""
        side = self._sites.side
        walled = f" in a {OPPOSITE[side]} wall, as 'props' asks" if side else ""
        if chain > len(self._cuts):
            raise LayoutRejectedError(
                f"'locks.chain' is {chain}, but the shortest route to the exit has "
                f"{len(self._cuts)} doors that can be locked{alone}{walled}. "
                "Lower 'locks.chain', or make the level larger."
            ).short(len(self._cuts), chain)
        if treasure > len(self._leaves):
            raise LayoutRejectedError(
                f"'locks.treasure' is {treasure}, but {len(self._leaves)} rooms off the main route "
                f"are dead ends{walled and ' with a door'}{walled}. Lower 'locks.treasure', or "
                "make the level larger or with fewer loops."
            ).short(len(self._leaves), treasure)

    def _key_cost(self, space: int, gate: Gate) -> int:
        sites = self._sites
        return (
            _ON_ROUTE * (space in sites.on_route)
            + _AT_START * (space == sites.spaces.start)
            + min(_ZONE_BACK * (gate.zone - self._zone[space]), _ON_ROUTE // 2)
            + min(_SHARED_ROOM * self._keys_in[space], _ON_ROUTE // 3)
            + _PASSAGE * (sites.rooms_in[space][0].kind == CORRIDOR)
            + _DEAD_END * (space in self._dead_ends)
        )

    def _choose_cuts(self, count: int) -> list[int]:
        """The cheapest cuts, by dynamic programming: few doors, even zones, side rooms for keys."""
        sites, total = self._sites, len(self._sites.cuts)
        rooms, sides = [0] * (total + 2), [0] * (total + 2)
        for space in sites.rooms_in:
            rooms[sites.band[space] + 1] += 1
            sides[sites.band[space] + 1] += space not in sites.on_route
        rooms, sides = list(accumulate(rooms)), list(accumulate(sides))
        share = max(rooms[-1], 1) / (count + 1)
        own = [_EACH_DOOR * len(doors) + self._rng.below(2 * _JITTER) for doors in sites.cuts]
        for cut, doors in enumerate(sites.cuts):
            own[cut] += _FROM_BEHIND * sites.is_met_from_behind(doors) + self._cut_cost(cut)

        def zone_cost(after: int, until: int) -> float:
            uneven = (rooms[until + 1] - rooms[after + 1]) / share - 1
            lacks_side = until < total and sides[until + 1] == sides[after + 1]
            return _UNEVEN * uneven * uneven + _NO_SIDE_ROOM * lacks_side

        best: dict[int, tuple[float, list[int]]] = {-1: (0.0, [])}  # by their last cut
        for made in range(count):
            best = {
                cut: min(
                    (cost + zone_cost(last, cut) + own[cut], [*chosen, cut])
                    for last, (cost, chosen) in best.items()
                    if last < cut
                )
                for cut in self._cuts[made : len(self._cuts) - count + made + 1]
            }
        return min((cost + zone_cost(last, total), cuts) for last, (cost, cuts) in best.items())[1]

    def _progress_gate(self, zone: int, cut: int) -> Gate:
        depths = self._sites.depths
        beyond = {space: depths[space] - cut for space in depths if self._zone[space] == zone + 1}
        return Gate("progress", self._sites.cuts[cut], zone, beyond)

    def _choose_leaves(self, count: int) -> list[Leaf]:
        """Spread over the zones, and leaving each a side room for its key."""
        sites = self._sites
        sides = Counter(
            self._zone[space] for space in sites.rooms_in if space not in sites.on_route
        )
        chosen_in: Counter[int] = Counter()
        rewarding = {slot.room for slot in sites.spaces.level.slots if slot.type == "reward"}

        def cost(leaf: Leaf) -> tuple[bool, bool, bool, int]:
            zone = self._zone[leaf.space]
            takes_last = sides[zone] - chosen_in[zone] < 2 and zone < len(self.progress)
            is_wrong = not _WRONG_FOR_TREASURE.isdisjoint([leaf.room.kind, *leaf.room.tags])
            crowding = chosen_in[zone] - 2 * (leaf.room.id in rewarding)
            return is_wrong, sites.is_met_from_behind(leaf.doors), takes_last, crowding

        left, chosen = self._rng.shuffled(self._leaves), []
        for _ in range(count):
            chosen.append(left.pop(min(range(len(left)), key=lambda each: cost(left[each]))))
            chosen_in[self._zone[chosen[-1].space]] += 1
        return sorted(chosen, key=lambda leaf: sites.depths[leaf.space])

    def _spaces_before(self, zone: int) -> list[int]:
        """Those with rooms that the player reaches from this zone, past earlier steps' locks."""
        spaces, level = self._sites.spaces, self._sites.spaces.level
        planned = {d.id for gate in [*self.progress[zone:], *self.treasure] for d in gate.doors}
        locked = {door.id: level.locks[door.lock] for door in level.doors if door.lock is not None}
        while True:
            reach = spaces.search(spaces.start, planned | locked.keys())
            givers = (thing for thing in level.objects if thing.gives) if locked else ()
            held = {
                gift
                for thing in givers
                if any(space in reach for space, _ in spaces.stands(thing))
                for gift in thing.gives
            }
            shut = {d: k for d, k in locked.items() if k.role != "progress" or set(k.needs) - held}
            if len(shut) == len(locked):
                return [space for space in reach if space in self._sites.rooms_in]
            locked = shut


def check_counts(level: Level, chain: int, treasure: int, *, rooms_vary: bool) -> None:
    """Each lock needs a room of its own behind it, so some counts fit no layout of this size."""
    rooms = sum(room.kind != END_CAP for room in level.rooms)
    if chain + treasure >= max(rooms, 1):
        error = GenerationError(
            f"'locks.chain' is {chain} and 'locks.treasure' is {treasure}, which takes at least "
            f"{chain + treasure + 1} rooms, but the level has {rooms}. Lower them, or add rooms."
        )
        raise error.short(rooms, chain + treasure + 1) if rooms_vary else error.final()
