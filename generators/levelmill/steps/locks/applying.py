"""Puts a given lock on given doors, and says what opens it. `key_placement` then places that."""

from collections.abc import Collection, Sequence

import numpy as np

from levelmill.analysis.morphology import rects_of
from levelmill.content.locks import LockKind
from levelmill.model.level import Level
from levelmill.model.pieces import END_CAP, REWARD
from levelmill.model.records import Door, Item, Lock, Role
from levelmill.steps.locks.key_placement import PendingObject
from levelmill.steps.place.matching import SlotRequest
from levelmill.steps.place.slots import CONTAINER, FLOOR, TABLE


def add_lock(
    level: Level,
    kind: LockKind,
    role: Role,
    doors: Sequence[Door],
    needs: Sequence[str],
    color: str = "",
) -> Lock:
    lock = Lock(len(level.locks), role, list(needs), kind.consumes, kind.kind)
    lock.data = {"color": color} if color else {}
    level.locks.append(lock)
    for door in doors:
        door.lock, door.kind = lock.id, f"door.locked.{kind.kind}"
    return lock


def add_lock_area(level: Level, lock: Lock, name: str, rooms: Collection[int]) -> None:
    """Covers the rooms, their end caps, the doors between them and the lock's own."""
    inside = set(rooms)
    for door in level.doors:
        if not set(rooms).isdisjoint(door.rooms):
            inside.update(r for r in door.rooms if r >= 0 and level.rooms[r].kind == END_CAP)
    covered = np.isin(level.room_at, sorted(inside))
    for door in level.doors:
        if door.lock == lock.id or inside.issuperset(door.rooms):
            for x, y in door.cells:
                covered[y, x] = True
    level.add_area(name, *rects_of(covered), data={"lock": lock.id})


def opener(kind: LockKind, color: str, gift: str, rooms: Sequence[int]) -> PendingObject:
    """The object that gives one of the things that a lock needs."""
    request = SlotRequest(kind.opener, kind.slots, spare_types=(FLOOR, TABLE))
    look = {"color": color} if color else {}
    return PendingObject(request, rooms, {"gives": [gift], "data": {**look, "by": kind.by}})


def reward(lock: Lock, room: int, items: list[Item], holder: str) -> PendingObject:
    """Goes into a `holder`, such as a chest, that the room has already, or else into a new one."""
    request = SlotRequest(
        holder, (CONTAINER,), blocks=True, hosts=(holder,), spare_types=(REWARD, FLOOR)
    )
    return PendingObject(
        request, [room], {"items": items, "data": {"reward": True, "lock": lock.id}}
    )
