"""Depth-first search over the sets of opened doors, for every way that unlocking can end."""

from collections import Counter
from collections.abc import Iterator, Set
from typing import NamedTuple

from levelmill.model.errors import UnplayableError
from levelmill.model.geometry import IntGrid, Rect
from levelmill.model.level import Level
from levelmill.model.records import Door, LevelObject
from levelmill.model.search import bfs

_MAX_STATES = 50_000


class Ending(NamedTuple):
    """A state in which the player can open nothing more."""

    reached: frozenset[int]
    shut: list[Door]  # the locked doors that they stand before
    spent_on: list[Door]  # the doors that used up keys


class _Gate(NamedTuple):
    door: Door
    needs: Counter[str]
    consumes: bool


def regions_by(regions: IntGrid, rect: Rect) -> frozenset[int]:
    """The regions on `rect` or beside one of its sides."""
    x, y, width, height = rect
    wide = regions[y : y + height, max(x - 1, 0) : x + width + 1]
    tall = regions[max(y - 1, 0) : y + height + 1, x : x + width]
    return frozenset(wide.ravel().tolist() + tall.ravel().tolist()) - {0}


def regions_using(regions: IntGrid, thing: LevelObject) -> frozenset[int]:
    """The regions from which the player can use it."""
    if not thing.used_from:
        return regions_by(regions, thing.rect)
    return frozenset(regions[thing.rect.beside(thing.used_from).slices].ravel().tolist()) - {0}


def every_ending(level: Level, regions: IntGrid, vital: Set[int] = frozenset()) -> Iterator[Ending]:
    """Tries each order that can matter. In `regions`, each locked door's cell is its own region.

    To miss any of the `vital` regions is to fail, so endings that differ only in which is missed
    may be left out.
    """
    maze = _LockedMaze(level, regions)
    dead_ends = maze.dead_ends(vital) if maze.spendable else {}
    pending: list[frozenset[int]] = [frozenset()]
    seen = set(pending)
    while pending:
        opened = pending.pop()
        reached, facing = maze.explore(opened)
        held = maze.held(reached, opened)
        choices = [gate for gate in facing if gate.needs <= held]
        if not choices:
            spent_on = [gate.door for gate in maze.gates_of(opened) if gate.consumes]
            yield Ending(reached, [gate.door for gate in facing], spent_on)
        # A door whose keys nothing can use up is best opened at once, so its order can't matter.
        harmless = {gate.door.id for gate in choices if maze.spendable.isdisjoint(gate.needs)}
        for doors in [harmless] if harmless else _distinct(choices, dead_ends):
            if (state := opened | doors) not in seen:
                seen.add(state)
                pending.append(state)
        if len(seen) > _MAX_STATES:
            raise UnplayableError(
                f"The locks that use up keys can be opened in over {_MAX_STATES:,} ways, too many "
                "to prove. Use fewer of them within reach at one time."
            )


def locked_door(level: Level, ending: Ending, is_left_behind: bool = False) -> str:
    # A treasure room may be shut only because its key lies beyond a progress lock.
    door = min(ending.shut, key=lambda door: level.locks[door.lock or 0].role != "progress")
    needs = level.locks[door.lock or 0].needs
    rivals = (d for d in ending.spent_on if set(level.locks[d.lock or 0].needs) & set(needs))
    spent = ", ".join(str(rival.id) for rival in rivals)
    return f"Door {door.id} at {door.cells[0]} stays locked: it needs {', '.join(needs)}, " + (
        f"and keys ran out after opening door {spent}. Add a key, or remove a lock."
        if spent
        else "which the player can leave behind. Add a way back, or move that nearer the door."
        if is_left_behind
        else "which can't be had before it. Move that in front of the door."
    )


def _distinct(choices: list[_Gate], dead_ends: dict[int, int]) -> Iterator[set[int]]:
    """Dead ends that use up the same keys are all alike, so the first stands for the rest."""
    costs: list[Counter[str]] = []
    for gate in sorted(choices, key=lambda gate: dead_ends.get(gate.door.id, 0)):
        if gate.consumes and gate.door.id in dead_ends:
            if gate.needs in costs:
                continue
            costs.append(gate.needs)
        yield {gate.door.id}


class _LockedMaze:
    def __init__(self, level: Level, regions: IntGrid) -> None:
        self._start = int(regions[level.start[1], level.start[0]])
        self._gates: dict[int, _Gate] = {}
        self._door_of_region: dict[int, int] = {}
        self._beside: dict[int, set[int]] = {}
        for door in level.doors:
            if door.lock is not None:
                lock = level.locks[door.lock]
                self._gates[door.id] = _Gate(door, Counter(lock.needs), lock.consumes)
                self._join(door, regions)
        self._gifts = [
            (regions_using(regions, thing), thing.gives) for thing in level.objects if thing.gives
        ]
        self.spendable = {key for lock in level.locks if lock.consumes for key in lock.needs}

    def gates_of(self, doors: frozenset[int] | set[int]) -> list[_Gate]:
        return [self._gates[door] for door in sorted(doors)]

    def dead_ends(self, vital: Set[int]) -> dict[int, int]:
        """The doors that lead only to a vital region that gives nothing, ranked by nearness."""
        giving = {region for regions_beside, _ in self._gifts for region in regions_beside}
        ranks: dict[int, int] = {}
        for here in bfs([self._start], lambda region: sorted(self._beside.get(region, ()))):
            near = self._beside.get(here, set())
            doors = {self._door_of_region.get(region) for region in near}
            is_end = here in vital and here != self._start and here not in giving
            if is_end and len(doors) == 1 and (door := doors.pop()) is not None:
                cells = {region for region, own in self._door_of_region.items() if own == door}
                sides = set().union(*(self._beside[cell] for cell in cells)) - cells
                if len(sides) == 2 and cells.isdisjoint(giving):
                    ranks[door] = len(ranks)
        return ranks

    def explore(self, opened: frozenset[int]) -> tuple[frozenset[int], list[_Gate]]:
        """The regions in reach, and the shut doors at their edge."""
        doors = self._door_of_region
        shut = {region for region, door in doors.items() if door not in opened}
        reached = bfs([self._start], lambda region: self._beside.get(region, set()) - shut)
        edge = {
            doors[r]
            for here in reached
            for r in self._beside.get(here, set()) & shut
            if r not in reached
        }
        return frozenset(reached), self.gates_of(edge)

    def held(self, reached: frozenset[int], opened: frozenset[int]) -> Counter[str]:
        keys = Counter(
            key
            for regions_beside, gives in self._gifts
            if regions_beside & reached
            for key in gives
        )
        for gate in self.gates_of(opened):
            if gate.consumes:
                keys -= gate.needs
        return keys

    def _join(self, door: Door, regions: IntGrid) -> None:
        for x, y in door.cells:
            if region := int(regions[y, x]):
                self._door_of_region[region] = door.id
                for other in regions_by(regions, Rect(x, y, 1, 1)):
                    self._beside.setdefault(region, set()).add(other)
                    self._beside.setdefault(other, set()).add(region)
