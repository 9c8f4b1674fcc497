"""One way to play a level, found greedily: what to take and what to open, in order."""

from collections import Counter
from typing import NamedTuple

from levelmill.analysis.spaces import Spaces, Way
from levelmill.model.geometry import Point
from levelmill.model.records import LevelObject, Lock, Move, Role

EARNED = "earned"  # in a lock's data: its keys lie along a tour of the level
SHORT_CUT = "short_cut"  # in a locked door's data: it leads back to known rooms


class _Unlock(NamedTuple):
    way: Way
    lock: Lock
    fetch: list[LevelObject]


def walk_through(spaces: Spaces) -> list[Move]:
    """Opens each treasure room as soon as it can, and ends at the exit.

    Where the level can't be finished it stops short, and leaves it to the proof to say why.
    """
    level, player = spaces.level, _Player(spaces)
    if any(lock.data.get(EARNED) for lock in level.locks):
        player.tour()
    while unlock := player.next_unlock():
        player.run(unlock)
    if level.exit is not None and spaces.exit in player.reach():
        player.moves.append(Move("exit", level.exit))
    return player.moves


def spaces_entered(spaces: Spaces) -> list[int]:
    """From the start's on, through the fewest doors from each move to the next."""
    level, entered = spaces.level, [spaces.start]
    shut = {door.id for door in level.doors if door.lock is not None}
    for move in level.walkthrough:
        entered += [
            way.far for way in spaces.path(entered[-1], spaces.around(move.cell), shut) or ()
        ]
        if move.door is not None:
            shut.discard(move.door)
    return entered


class _Player:
    def __init__(self, spaces: Spaces) -> None:
        level = spaces.level
        self.moves: list[Move] = []
        self._spaces = spaces
        self._here = spaces.start
        self._shut = {d.id: level.locks[d.lock] for d in level.doors if d.lock is not None}
        self._held: Counter[str] = Counter()
        wanted = [t for t in level.objects if t.gives or t.data.get("reward")]
        self._left = {thing.id: list(spaces.stands(thing)) for thing in wanted}
        self._to_exit = {} if spaces.exit is None else spaces.depths(spaces.exit)
        self._for_progress = {n for k in level.locks if k.role == "progress" for n in k.needs}

    def reach(self) -> dict[int, Way | None]:
        return self._spaces.search(self._here, self._shut)

    def tour(self) -> None:
        """Always does the nearest thing, and passes a gate only when nothing else is left."""
        needs = {need for lock in self._shut.values() for need in lock.needs}
        while True:
            reach, doors_to = self.reach(), {self._here: 0}
            for space, way_in in reach.items():
                doors_to[space] = doors_to[way_in.near] + 1 if way_in else 0
            things = [
                (doors_to[space], thing.id)
                for thing, space, _ in self._at_hand(reach)
                if needs.intersection(thing.gives) or thing.data.get("reward")
            ]
            unlocks = [
                ((self._is_gate(way), doors_to[space], *self._priority(way)), way)
                for space in reach
                for way in self._spaces.ways.get(space, ())
                if way.door.id in self._shut
                and Counter(self._shut[way.door.id].needs) <= self._held
            ]
            rank, way = min(unlocks, key=lambda pair: pair[0], default=((True, 0), None))
            if things and (False, things[0][0]) <= rank[:2]:
                self._take({things[0][1]}, "treasure")
            elif way:
                self._open(way)
            else:
                return

    def _is_gate(self, way: Way) -> bool:
        return self._shut[way.door.id].role == "progress" and not way.door.data.get(SHORT_CUT)

    def next_unlock(self) -> _Unlock | None:
        reach, ways_of = self.reach(), self._spaces.ways
        ways = [way for space in reach for way in ways_of.get(space, ()) if way.far not in reach]
        at_hand = self._at_hand(reach)
        for way in sorted(ways, key=self._priority):
            lock = self._shut[way.door.id]
            missing, fetch = Counter(lock.needs) - self._held, []
            for thing, _, _ in at_hand:
                if any(name in missing for name in thing.gives):
                    fetch.append(thing)
                    missing -= Counter(thing.gives)
            if not missing:
                return _Unlock(way, lock, fetch)
        return None

    def run(self, unlock: _Unlock) -> None:
        way, lock, fetch = unlock
        self._take({thing.id for thing in fetch}, lock.role)
        self._open(way)
        if lock.role == "treasure":
            objects = self._spaces.level.objects
            self._take({each for each in self._left if objects[each].data.get("reward")}, lock.role)

    def _open(self, way: Way) -> None:
        lock = self._shut.pop(way.door.id)
        self.moves.append(Move("open", self._spaces.landing(way), door=way.door.id, role=lock.role))
        if lock.consumes:
            self._held -= Counter(lock.needs)
        self._here = way.far

    def _priority(self, way: Way) -> tuple[bool, int]:
        is_treasure = self._shut[way.door.id].role == "treasure"
        return not is_treasure, 0 if is_treasure else self._to_exit.get(way.far, 0)

    def _at_hand(self, reach: dict[int, Way | None]) -> list[tuple[LevelObject, int, Point]]:
        """What is left to take in reach, nearest first."""
        rank = {space: index for index, space in enumerate(reach)}
        found = [
            (self._spaces.level.objects[thing], *stand)
            for thing, stands in self._left.items()
            if (stand := next((each for each in stands if each[0] in rank), None))
        ]
        return sorted(found, key=lambda each: rank[each[1]])

    def _take(self, things: set[int], role: Role) -> None:
        while things and (near := [e for e in self._at_hand(self.reach()) if e[0].id in things]):
            thing, self._here, cell = near[0]
            # Whoever skips the treasure moves must still get every key to the exit.
            is_vital = not self._for_progress.isdisjoint(thing.gives)
            self.moves.append(Move("take", cell, thing.id, role="progress" if is_vital else role))
            self._held.update(thing.gives)
            things.remove(thing.id)
            del self._left[thing.id]
