"""What rooms hold: comparing it, and moving it between two levels that share a layout."""

import copy
import pickle
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec
import numpy as np

from levelmill.model.geometry import Mask
from levelmill.model.level import Level
from levelmill.model.records import Actor, Appearance, LevelObject, Slot
from levelmill.model.result import plain

T = TypeVar("T")
R = TypeVar("R", LevelObject, Actor, Slot)

_LINKS = ("on", "puzzle", "trap", "parts")  # the keys of an object's data that hold objects' ids
_SLOTS_ON_OBJECTS = ("table", "container")


class PinnedContents(NamedTuple):
    """The pinned rooms, and what the running step put there before they were pinned.

    That is put back after the step, whatever the step does. So only a step that promises an exact
    count need look here: it keeps out of `rooms`, and counts these as placed.
    """

    rooms: frozenset[int] = frozenset()
    objects: tuple[LevelObject, ...] = ()
    actors: tuple[Actor, ...] = ()
    slots: tuple[Slot, ...] = ()  # those that it used
    looks: tuple[Appearance, ...] = ()  # of everyone in these rooms

    def and_from(self, source: Level, rooms: Collection[int], before: Level) -> "PinnedContents":
        """With what the step added to `rooms` in `source`. It has yet to run on `before`."""
        used = {(slot.type, slot.cell) for slot in _within(before.slots, rooms) if slot.used_by}
        slots = _within(source.slots, rooms)
        return PinnedContents(
            self.rooms.union(rooms),
            (*self.objects, *_added(source.objects, before.objects, rooms)),
            (*self.actors, *_added(source.actors, before.actors, rooms)),
            (*self.slots, *(s for s in slots if s.used_by and (s.type, s.cell) not in used)),
            (*self.looks, *(actor.look for actor in _within(source.actors, rooms) if actor.look)),
        )


def cloned(value: T) -> T:
    try:
        clone: T = pickle.loads(pickle.dumps(value))  # many times quicker than deepcopy
    except (pickle.PickleError, AttributeError, TypeError):
        return copy.deepcopy(value)
    return clone


def same_contents(first: Level, second: Level, rooms: Collection[int]) -> bool:
    if any(_things(first, room) != _things(second, room) for room in rooms):
        return False
    cells = _cells_of(first, rooms)
    return _terrain(first, cells) == _terrain(second, cells)


def transplant(source: Level, level: Level, rooms: Collection[int]) -> None:
    """Makes the rooms of `level` hold what they hold in `source`."""
    cells = _cells_of(source, rooms) | _cells_of(level, rooms)
    level.walkable[cells] = source.walkable[cells]
    for name in {**level.layers, **source.layers}:
        level.layer(name).paint(cells, "")
        if layer := source.layers.get(name):
            for index in np.unique(layer.cells[cells]).tolist():
                level.layer(name).paint(cells & (layer.cells == index), layer.legend[index])
    objects, slots = _merged(source.objects, level.objects, rooms), _slots(source, level, rooms)
    ids: dict[bool, dict[int, int]] = {True: {}, False: {}}  # by whether they are the source's
    for index, thing in enumerate(objects):
        ids[thing.room in rooms][thing.id] = index
    level.objects = [_relinked(thing, ids[thing.room in rooms]) for thing in objects]
    level.actors, level.slots = _merged(source.actors, level.actors, rooms), slots
    for index, actor in enumerate(level.actors):
        actor.id = index
    for index, slot in enumerate(slots):
        slot.id = index
        slot.host = None if slot.host is None else ids[slot.room in rooms].get(slot.host)


def remove_objects(level: Level, gone: Collection[int]) -> None:
    """With the slots that they offer. The rest are numbered anew, and their links follow."""
    bare = {cell for index in gone for cell in level.objects[index].rect.cells()}
    kept = [thing for thing in level.objects if thing.id not in gone]
    ids = {thing.id: index for index, thing in enumerate(kept)}
    for thing in kept:
        if type(host := thing.data.get("on")) is int and host in gone:
            del thing.data["on"]
    level.objects = [_relinked(thing, ids) for thing in kept]
    level.slots = [
        slot
        for slot in level.slots
        if slot.host not in gone and not (slot.type in _SLOTS_ON_OBJECTS and slot.cell in bare)
    ]
    for index, slot in enumerate(level.slots):
        slot.id, slot.host = index, None if slot.host is None else ids[slot.host]
    level.walkthrough = [
        move if move.object is None else msgspec.structs.replace(move, object=ids[move.object])
        for move in level.walkthrough
        if move.object not in gone
    ]


def _within(records: Iterable[R], rooms: Collection[int]) -> list[R]:
    return [record for record in records if record.room in rooms]


def _added(after: Sequence[R], before: Sequence[R], rooms: Collection[int]) -> list[R]:
    return [
        record
        for room in sorted(rooms)
        for record in _within(after, [room])[len(_within(before, [room])) :]
    ]


def _merged(source: Sequence[R], own: Sequence[R], rooms: Collection[int]) -> list[R]:
    """The source's replace the rooms' own in turn, so what was there keeps its id."""
    waiting = {room: cloned(_within(source, [room])) for room in sorted(rooms)}
    merged = []
    for record in own:
        if record.room not in waiting:
            merged.append(record)
        elif waiting[record.room]:
            merged.append(waiting[record.room].pop(0))
    return merged + [record for rest in waiting.values() for record in rest]


def _slots(source: Level, level: Level, rooms: Collection[int]) -> list[Slot]:
    lasting = [slot for slot in source.slots if slot.authored or slot.used_by]
    level.drop_spare_slots()
    return _merged(lasting, level.slots, rooms)


def _relinked(thing: LevelObject, ids: dict[int, int]) -> LevelObject:
    def moved(link: Any) -> Any:
        if isinstance(link, list):
            return [moved(each) for each in link]
        return ids.get(link, link) if type(link) is int else link

    new = ids[thing.id]
    if not thing.gives and thing.data.keys().isdisjoint(_LINKS):  # nearly all, so kept short
        return thing if new == thing.id else msgspec.structs.replace(thing, id=new)
    data = {key: moved(value) if key in _LINKS else value for key, value in thing.data.items()}
    gives = [f"puzzle_{new}" if gift == f"puzzle_{thing.id}" else gift for gift in thing.gives]
    return msgspec.structs.replace(thing, id=new, data=data, gives=gives)


def _things(level: Level, room: int) -> object:
    """With ids counted within the room, since those of the level shift with other rooms."""
    objects = _within(level.objects, [room])
    ids = {thing.id: index for index, thing in enumerate(objects)}
    actors = [msgspec.structs.replace(actor, id=0) for actor in _within(level.actors, [room])]
    return plain([[_relinked(thing, ids) for thing in objects], actors])


def _cells_of(level: Level, rooms: Collection[int]) -> Mask:
    """The rooms' floors, and the stretches of wall that their objects replace."""
    cells = np.zeros_like(level.walkable)
    for room in rooms:
        cells |= level.room_at == room
    for thing in _within(level.objects, rooms):
        if "replaces" in thing.data:
            cells[thing.rect.slices] = True
    return cells


def _terrain(level: Level, cells: Mask) -> object:
    names = {
        name: [layer.legend[index] for index in layer.cells[cells].tolist()]
        for name, layer in level.layers.items()
        if layer.cells[cells].any()
    }
    return names, level.walkable[cells].tolist()
