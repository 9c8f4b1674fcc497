"""Locks whose keys are earned: each lies far from its doors, and if it can on a cycle.

A cycle leaves the route, and comes back to it in the room before a gate. Its last door gets the
gate's lock too. So the player sees both, goes around for the key, and returns by a short cut.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from levelmill.analysis.distances import walking_distances
from levelmill.analysis.morphology import grown
from levelmill.analysis.route import main_route
from levelmill.analysis.spaces import Way
from levelmill.analysis.walkthrough import EARNED, SHORT_CUT
from levelmill.model.geometry import Mask, Rect
from levelmill.model.pieces import BOSS, CORRIDOR, SECRET, SHOP, VAULT
from levelmill.model.records import Door
from levelmill.steps.choosing import rooms_named
from levelmill.steps.locks.key_placement import PendingObject
from levelmill.steps.locks.placement import Gate, LockPlan
from levelmill.steps.locks.sites import Leaf
from levelmill.steps.place.props.doors import opens_to, side_of

_KEY_DISTANCE = 17  # steps from any door that it opens
_MIN_FAR_CELLS = 6
# What a choice costs. Only their sizes against each other matter.
_CYCLE, _BOSS_DOOR, _PAST_THE_BOSS, _SECOND_DOOR = -200, -30, 300, 60
_TOO_NEAR, _WRONG_ROOM, _BACKTRACK, _SHARED_ROOM, _ASIDE, _OFF_MIDDLE = 1000, 200, 50, 25, 8, 3
_JITTER = 6
_WRONG_FOR_KEYS = {CORRIDOR, BOSS, SHOP, SECRET}


class _Cycle(NamedTuple):
    fork: int  # the space of the route that it leaves
    arm: list[int]  # its own spaces, in the order of walking
    back: Way  # from the last of them to the route


class EarnedLockPlan(LockPlan):
    shares_keys = False

    def finished(self, openers: Sequence[PendingObject]) -> list[PendingObject]:
        """Marks the locks and short cuts, and keeps each opener far from the doors that it fits."""
        level = self._sites.spaces.level
        for gate in (*self.progress, *self.treasure):
            level.locks[gate.doors[0].lock or 0].data[EARNED] = True
        for cycle in self._cycles.values():
            if cycle.back.door.lock is not None:
                cycle.back.door.data[SHORT_CUT] = True
        locked = [(door, level.locks[door.lock]) for door in level.doors if door.lock is not None]
        kept_apart = []
        for thing in openers:
            [gift] = thing.details["gives"]
            near = self._near([door for door, lock in locked if gift in lock.needs])
            roomy = self._roomy(near)
            rooms = sorted(thing.rooms, key=lambda room: room not in roomy)
            avoid = near if roomy.intersection(rooms) else None
            kept_apart.append(thing._replace(rooms=rooms, avoid=avoid))
        return kept_apart

    def side_rooms(self, gate: Gate) -> int:
        cycle = self._cycle_of(gate)
        return len(cycle.arm) // 2 if cycle else min(super().side_rooms(gate), 1)

    def rooms_for_key(self, gate: Gate) -> list[int]:
        sites, roomy = self._sites, self._roomy(self._near(gate.doors))

        def cost(space: int) -> int:
            rooms = sites.rooms_in[space]
            is_wrong = space == sites.spaces.start or self._is(space, _WRONG_FOR_KEYS)
            return (
                self._walk_cost(space, gate)
                + _TOO_NEAR * roomy.isdisjoint(room.id for room in rooms)
                + _WRONG_ROOM * is_wrong
                + _SHARED_ROOM * self._keys_in[space]
            )

        ranked = sorted(self._before[gate.zone], key=cost)
        self._keys_in.update(ranked[:1])
        return [room.id for space in ranked for room in sites.rooms_in[space]]

    def _walk_cost(self, space: int, gate: Gate) -> int:
        """Least where the player passes anyway, before they come to the gate."""
        if cycle := self._cycle_of(gate):
            if space not in cycle.arm:
                return _BACKTRACK
            return _OFF_MIDDLE * abs(2 * cycle.arm.index(space) - len(cycle.arm))
        (met, aside), (due, _) = self._on_tour(space), self._on_tour(next(iter(gate.beyond)))
        is_at_gate = any(space == cycle.back.far for cycle in self._cycles.values())
        if gate.role == "progress":  # a key on the way is no prize
            aside = abs(aside - 1) + 2 * (not aside) + 3 * (gate.zone - self._zone[space])
            due = len(self._tour)
        return _BACKTRACK * (met > due or is_at_gate) + _ASIDE * aside + self._rng.below(_JITTER)

    def _cut_cost(self, cut: int) -> int:
        doors = self._sites.cuts[cut]
        bosses = [n for n, way in enumerate(self._route) if self._is(way.far, {BOSS})]
        return (
            _CYCLE * (cut in self._found_cycles)
            + _SECOND_DOOR * (len(doors) > 1)
            + _BOSS_DOOR * (cut in bosses)
            + _PAST_THE_BOSS * (cut > max(bosses, default=cut))
        )

    def _progress_gate(self, zone: int, cut: int) -> Gate:
        gate, cycle = super()._progress_gate(zone, cut), self._found_cycles.get(cut)
        if not cycle or any(self._zone[space] != zone for space in (cycle.fork, *cycle.arm)):
            return gate
        self._cycles[zone] = cycle
        is_lockable = not self.single_doors and self._has_art(cycle.back)
        return gate._replace(doors=[*gate.doors, cycle.back.door]) if is_lockable else gate

    def _choose_leaves(self, count: int) -> list[Leaf]:
        """Rooms drawn for it, which the player passes late enough to have found a key."""
        level = self._sites.spaces.level
        rewarding = {slot.room for slot in level.slots if slot.type == "reward"}
        rewarding |= rooms_named(level, [VAULT])

        def cost(leaf: Leaf) -> tuple[bool, bool, int]:
            passed, aside = self._on_tour(leaf.space)
            return (
                self._is(leaf.space, _WRONG_FOR_KEYS),
                self._sites.is_met_from_behind(leaf.doors),
                aside + 3 * (passed < 3) + 2 * (leaf.room.id not in rewarding),
            )

        chosen = sorted(self._rng.shuffled(self._leaves), key=cost)[:count]
        return sorted(chosen, key=lambda leaf: self._sites.depths[leaf.space])

    def _cycle_of(self, gate: Gate) -> _Cycle | None:
        return self._cycles.get(gate.zone) if gate.role == "progress" else None

    @cached_property
    def _cycles(self) -> dict[int, _Cycle]:
        """Those in use, by zone."""
        return {}

    @cached_property
    def _route(self) -> list[Way]:
        return main_route(self._sites.spaces)

    @cached_property
    def _found_cycles(self) -> dict[int, _Cycle]:
        """By the cut that each ends before. Of several, the longest."""
        sites, found = self._sites, {}
        for cut, doors in enumerate(sites.cuts):
            for gate in (way for way in self._route if [way.door] == doors):
                cycles = filter(None, map(self._cycle_by, sites.spaces.ways[gate.near]))
                if cycle := max(cycles, key=self._merit, default=None):
                    found[cut] = cycle
        return found

    def _merit(self, cycle: _Cycle) -> tuple[bool, int]:
        return self._has_art(cycle.back), len(cycle.arm)

    def _cycle_by(self, way: Way) -> _Cycle | None:
        """The one that comes back to the route by this door."""
        sites = self._sites
        if way.far in sites.on_route or way.door.lock is not None:
            return None
        path = sites.spaces.path(way.far, sites.spaces.start, [way.door.id]) or []
        arm = list(takewhile(lambda each: each.near not in sites.on_route, path))
        if len(arm) < 2 or any(each.door.lock is not None for each in arm):
            return None
        back = Way(way.door, way.far, way.near)
        return _Cycle(arm[-1].far, [each.near for each in reversed(arm)], back)

    def _has_art(self, way: Way) -> bool:
        side, spaces = self._sites.side, self._sites.spaces
        if not side:
            return True
        is_from_front = side_of(way.door, spaces.landing(way)) == side
        return opens_to(spaces.level, way.door, side) and is_from_front

    @cached_property
    def _tour(self) -> dict[int, int]:
        """The place of each space on the way to the exit that goes around every cycle."""
        route = [self._sites.spaces.start, *(way.far for way in self._route)]
        for cycle in self._cycles.values():
            first, last = route.index(cycle.fork), route.index(cycle.back.far)
            route[first + 1 : last] = cycle.arm
        return {space: index for index, space in enumerate(route)}

    def _on_tour(self, space: int) -> tuple[int, int]:
        """The place at which the tour comes nearest to it, and the doors from there."""
        seen, ring, doors = {space}, [space], 0
        while ring and not (met := [self._tour[each] for each in ring if each in self._tour]):
            ways = self._sites.spaces.ways
            ring = [way.far for each in ring for way in ways.get(each, ()) if way.far not in seen]
            seen.update(ring)
            doors += 1
        return min(met, default=0), doors

    def _is(self, space: int, names: set[str]) -> bool:
        rooms = self._sites.rooms_in.get(space, ())
        return any(not names.isdisjoint([room.kind, *room.tags]) for room in rooms)

    def _near(self, doors: list[Door]) -> Mask:
        """The floor within a short walk of these doors, and the walls around that."""
        level = self._sites.spaces.level
        near = np.zeros_like(level.walkable)
        for door in doors:
            if door.id not in self._near_door:
                self._near_door[door.id] = _within_walk(level.walkable, door)
            window, cells = self._near_door[door.id]
            near[window.slices] |= cells
        return near

    @cached_property
    def _near_door(self) -> dict[int, tuple[Rect, Mask]]:
        return {}

    def _roomy(self, near: Mask) -> set[int]:
        """The rooms with some floor that is not near."""
        level = self._sites.spaces.level
        far = np.bincount(level.room_at[(level.room_at >= 0) & ~near])
        return set(np.flatnonzero(far >= _MIN_FAR_CELLS).tolist())


def _within_walk(walkable: Mask, door: Door) -> tuple[Rect, Mask]:
    (x, y), reach = door.cells[0], _KEY_DISTANCE + len(door.cells) - 1
    window = Rect(x, y, 1, 1).grown(reach)
    steps = walking_distances(walkable[window.slices], (min(x, reach), min(y, reach)))
    return window, grown((steps >= 0) & (steps < reach))
