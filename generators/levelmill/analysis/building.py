"""The proof of a building: its stairs line up, and its keys work across the storeys.

The storeys' grids are laid one below the other, and the regions at the two ends of each stairway
are joined. The search over the orders of unlocking is then that of any level.
"""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from levelmill.analysis.goals import Goal, goals_of, named, out_of_reach
from levelmill.analysis.regions import union_find
from levelmill.analysis.walking import first_failure, regions_between_locks
from levelmill.analysis.width import narrowed
from levelmill.model.errors import ParameterError, UnplayableError
from levelmill.model.geometry import IntGrid, Rect
from levelmill.model.level import Level
from levelmill.model.pieces import END_CAP
from levelmill.model.records import Door, LevelObject
from levelmill.model.stairs import landing_of
from levelmill.model.storeys import STOREY, STOREYS, is_storey, stairs_between_storeys

_GAP = 16  # rows between two storeys, more than a wide player reaches beyond one


def check_storeys(storeys: Sequence[Level]) -> None:
    """That they are those of one building, each once."""
    if not storeys or not all(isinstance(each, Level) and is_storey(each) for each in storeys):
        raise ParameterError(
            "A list to prove holds the storeys of one building, and no other level."
        )
    given, wanted = sorted(each.data[STOREY] for each in storeys), storeys[0].data[STOREYS]
    if given != list(wanted):
        raise ParameterError(f"The building has the storeys {wanted}, but the list has {given}.")
    if len({each.size for each in storeys}) > 1:
        raise ParameterError("These storeys differ in size, so they are not of one building.")


def search_building(storeys: Sequence[Level]) -> None:
    """Each storey has its stairs shut, and is playable if it is granted the others' keys."""
    pairs = _stairways(storeys)
    for is_wide in {False, any(each.player_width > 1 for each in storeys)}:
        seen = [narrowed(each) for each in storeys] if is_wide else storeys
        stack = _Stack()
        for level, view in zip(storeys, seen, strict=True):
            stack.add(view, level.data[STOREY], level.doors, skips_caps=is_wide)
        if failure := first_failure(stack.level(), stack.regions(pairs), stack.goals):
            missed = [stack.goals[each] for each in failure.missed]
            raise out_of_reach(missed, stack.cause_of(failure.ending.shut))


def _stairways(storeys: Sequence[Level]) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """Both ends of each, as a storey and an object's id."""
    ends: dict[tuple[int, int, Rect], LevelObject] = {
        (level.data[STOREY], stairs.data[STOREY], stairs.rect): stairs
        for level in storeys
        for stairs in stairs_between_storeys(level)
    }
    for (here, there, rect), stairs in ends.items():
        if (there, here, rect) not in ends:
            raise UnplayableError(
                f"On storey {here}, {named(stairs)} leads to storey {there}, which has no stairs "
                "back on the same cells."
            )
    return [
        ((here, stairs.id), (there, ends[there, here, rect].id))
        for (here, there, rect), stairs in ends.items()
    ]


class _Stack:
    def __init__(self) -> None:
        self.goals: list[Goal] = []
        self._whole = Level(1, 1)
        self._regions: list[IntGrid] = []
        self._rooms: list[IntGrid] = []
        self._count = self._top = 0
        self._landings: dict[tuple[int, int], int] = {}  # their regions
        self._origins: list[tuple[int, Door]] = []  # by door

    def add(self, level: Level, storey: int, doors: list[Door], *, skips_caps: bool) -> None:
        whole, top = self._whole, self._top
        regions = regions_between_locks(level, level.passable())
        regions = np.where(regions, regions + self._count, 0).astype(np.int32)
        self._count = max(self._count, int(regions.max()))
        self._regions.append(np.pad(regions, ((0, _GAP), (0, 0))))
        self._rooms.append(np.pad(level.room_at, ((0, _GAP), (0, 0)), constant_values=-1))
        self._top += level.size[1] + _GAP
        if storey == 0:
            whole.start = level.start[0], level.start[1] + top
        for stairs in stairs_between_storeys(level):
            x, y = landing_of(stairs)
            self._landings[storey, stairs.id] = int(regions[y, x])
        for door, own in zip(level.doors, doors, strict=True):
            if door.lock is not None:
                cells, lock = [(x, y + top) for x, y in door.cells], len(whole.locks) + door.lock
                whole.doors.append(replace(door, id=len(whole.doors), cells=cells, lock=lock))
                self._origins.append((storey, own))
        whole.locks += level.locks
        givers = (thing for thing in level.objects if thing.gives)
        whole.objects += [replace(t, cell=(t.cell[0], t.cell[1] + top)) for t in givers]
        self.goals += [
            Goal(f"{name} on storey {storey}", rect._replace(y=rect.y + top), room, from_beside)
            for name, rect, room, from_beside in goals_of(level)
            if not (skips_caps and room and room.kind == END_CAP)
        ]

    def level(self) -> Level:
        """With only what the search reads."""
        self._whole.room_at = np.concatenate(self._rooms)
        return self._whole

    def regions(self, stairways: list[tuple[tuple[int, int], tuple[int, int]]]) -> IntGrid:
        ends = np.array([[self._landings[end] for end in pair] for pair in stairways], np.intp)
        joined = union_find(self._count + 1, *ends.reshape(-1, 2).T)
        return joined.astype(np.int32)[np.concatenate(self._regions)]

    def cause_of(self, shut: list[Door]) -> str:
        if not shut:
            return "No stairs lead there from storey 0."
        locks = self._whole.locks
        door = min(shut, key=lambda door: locks[door.lock or 0].role != "progress")
        storey, own = self._origins[door.id]
        return (
            f"Door {own.id} at {own.cells[0]} on storey {storey} stays locked: it needs "
            f"{', '.join(locks[door.lock or 0].needs)}, which no storey gives before it, or which "
            "other doors may use up. Add a key, or remove a lock."
        )
