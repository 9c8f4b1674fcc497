"""Locks whose keys lie on another storey.

Storeys are made in rising order, so a key is always sent to a later one. It only ever opens
treasure, which no other key lies behind, so the detour can strand nobody.
"""

from collections.abc import Sequence

from levelmill.analysis.route import doors_locked_for, survey_route
from levelmill.analysis.spaces import Spaces
from levelmill.content.locks import LockKind
from levelmill.model.generator import Job
from levelmill.model.level import Level
from levelmill.model.pieces import BOSS, CORRIDOR, END_CAP, SHOP
from levelmill.model.props import SECRET_DOOR
from levelmill.model.records import Room
from levelmill.model.rng import Rng
from levelmill.model.storeys import KEY_STOREY, STOREY, STOREYS, exit_by_stairs, note_keys_elsewhere
from levelmill.steps.locks.applying import add_lock, opener
from levelmill.steps.locks.key_placement import PendingObject, hide
from levelmill.steps.place.props import fit_props
from levelmill.steps.place.props.doors import lock_side, opens_to
from levelmill.steps.place.slots import FLOOR, TABLE

_SENT_ON = 0.6  # the chance, for a storey that has a key to send
_OPENER = "opener"  # in a lock's data: the kind of the object that another storey is to get
_PLAIN = LockKind(kind="key", slots=(FLOOR, TABLE))
_CELLAR_KEY, _CELLAR_COLOR = "cellar_key", "gold"
_WRONG_FOR_KEYS = {BOSS, CORRIDOR, END_CAP, SHOP, "bathroom", "landing", "hall"}


def send_a_key_on(level: Level, openers: Sequence[PendingObject], rng: Rng) -> list[PendingObject]:
    """The openers to hide here. The next storey may get the key of one treasure room."""
    there = level.data[STOREY] + 1
    if there not in level.data[STOREYS] or not rng.chance(_SENT_ON):
        return list(openers)
    for thing in openers:
        gift, is_carried = thing.details["gives"], thing.details["data"]["by"] == "touch"
        lock, *others = (lock for lock in level.locks if gift[0] in lock.needs)
        is_plain = lock.needs == gift and not (others or lock.consumes)
        has_area = any(area.data.get("lock") == lock.id for area in level.areas)
        if is_plain and is_carried and lock.role == "treasure" and not has_area:
            lock.data |= {KEY_STOREY: there, _OPENER: thing.request.name}
            note_keys_elsewhere(level)
            return [each for each in openers if each is not thing]
    return list(openers)


def finish_storey(level: Level, job: Job) -> None:
    """After the steps, so that keys can lie on furniture, and no step meets a key-less lock."""
    before = level.exit, len(level.locks)
    exit_by_stairs(level)
    _lock_marked_doors(level, job)
    _hide_keys_of_others(level, job)
    note_keys_elsewhere(level)
    if level.walkthrough and before != (level.exit, len(level.locks)):
        survey_route(level)


def _lock_marked_doors(level: Level, job: Job) -> None:
    """Where a step has locked one of them, or the game's art can't, all stay as they are."""
    marked = [door for door in level.doors if KEY_STOREY in door.data]
    storeys = [door.data.pop(KEY_STOREY) for door in marked]
    side = lock_side(job.props, [_PLAIN])
    can_lock = (door.lock is None and (not side or opens_to(level, door, side)) for door in marked)
    if marked and all(can_lock) and job.omissions.allows(_PLAIN.opener):
        lock = add_lock(level, _PLAIN, "treasure", marked, [_CELLAR_KEY], _CELLAR_COLOR)
        lock.data |= {KEY_STOREY: storeys[0], _OPENER: _PLAIN.opener}


def _hide_keys_of_others(level: Level, job: Job) -> None:
    here = level.data[STOREY]
    locks = (lock for each in job.storeys for lock in each.locks)
    if not (owed := [k for k in locks if k.data.get(KEY_STOREY) == here and _OPENER in k.data]):
        return
    rng = job.rng.derive("keys of storey", here)
    rooms = _rooms_for_keys(level, rng)
    keys = [
        opener(
            LockKind(kind=lock.kind, opener=lock.data[_OPENER], slots=_PLAIN.slots),
            lock.data.get("color", ""),
            lock.needs[0],
            rooms[index % len(rooms) :] + rooms[: index % len(rooms)],
        )
        for index, lock in enumerate(owed)
    ]
    hide(level, keys, rng, props=job.props)
    fit_props(level, job.props)


def _rooms_for_keys(level: Level, rng: Rng) -> list[int]:
    """Side rooms that come early are best, since the player must go back with the key."""
    spaces = Spaces(level)
    hidden = {door.id for door in level.doors if door.kind == SECRET_DOOR}
    reach = spaces.search(spaces.start, doors_locked_for(level, "treasure") | hidden)
    with_keys = {thing.room for thing in level.objects if thing.gives}

    def cost(room: Room) -> tuple[int, ...]:
        is_wrong = spaces.of_room[room.id] == spaces.start or room.kind in _WRONG_FOR_KEYS
        return is_wrong, room.id in with_keys, room.on_main_route, room.zone

    rooms = rng.shuffled(room for room in level.rooms if spaces.of_room[room.id] in reach)
    return [room.id for room in sorted(rooms, key=cost)]
