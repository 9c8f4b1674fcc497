"""Puts keys, switches and rewards into the rooms that were chosen for them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from levelmill.analysis.footing import footing_of, has_jumps, unlocked
from levelmill.analysis.morphology import grown
from levelmill.analysis.regions import region_of
from levelmill.analysis.side_view import navigator_of
from levelmill.model.geometry import Mask, cells_of, moved
from levelmill.model.level import Level
from levelmill.model.props import Props
from levelmill.model.records import OUTSIDE, Slot
from levelmill.model.rng import Rng
from levelmill.steps.place.floor_masks import marked
from levelmill.steps.place.matching import SlotRequest, SlotShortageError, fill_what_fits
from levelmill.steps.place.props import faces_right
from levelmill.steps.place.putting import put
from levelmill.steps.place.slots import CONTAINER, FLOOR, TABLE, add_slots


class PendingObject(NamedTuple):
    """Something to put into the first of `rooms` that has a place for it."""

    request: SlotRequest
    rooms: Sequence[int]
    details: dict[str, Any]  # fields of the object
    avoid: Mask | None = None  # cells on which it takes no slot


def hide(
    level: Level,
    things: Sequence[PendingObject],
    rng: Rng,
    zones: Sequence[int] = (),
    props: Props | None = None,
) -> None:
    """Each goes into its best room. If that is full it takes any floor there, then the next room.

    With each room's zone given, nothing hangs on a wall that has an earlier zone behind it.
    """
    placer = _KeyPlacer(level, rng, zones, props or {})
    if has_jumps(level):
        things = [_this_side_of_drops(level, thing) for thing in things]
    left = placer.in_first_rooms(things)
    while left := placer.in_first_rooms([_with_any_slot(thing) for thing in left]):
        left = [thing for thing in left if not placer.on_bare_floor(thing)]
        for thing in left:
            if len(thing.rooms) < 2:
                where = "".join(f" in room {r} ({level.rooms[r].kind})" for r in thing.rooms)
                raise SlotShortageError(
                    f"'{thing.request.name}' is short of 1 slot: the player can reach no free "
                    f"place for it{where}. Use less furniture or fewer locks."
                )
        left = [thing._replace(rooms=thing.rooms[1:]) for thing in left]


def _this_side_of_drops(level: Level, thing: PendingObject) -> PendingObject:
    """Whoever comes to a door without its key must be able to go back for it. Nothing blocks."""
    thing = thing._replace(request=replace(thing.request, blocks=False))
    gives, floor = set(thing.details.get("gives", ())), footing_of(level).floor
    for door in level.doors:
        near = [room for room in door.rooms if room in thing.rooms]
        if near and door.lock is not None and gives.intersection(level.locks[door.lock].needs):
            x, y = max(door.cells)
            cells = cells_of(floor & (level.room_at == near[0])) or door.cells
            start = min(cells, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))
            reached = navigator_of(unlocked(level)).reach(start)
            back = marked(
                level, filter(level.bounds.holds, (c for each in reached for c in each.cells))
            )
            rooms = set(level.room_at[back].tolist())
            far = ~grown(back, 1) | (floor & ~back)
            thing = thing._replace(
                rooms=[room for room in thing.rooms if room in rooms] or thing.rooms,
                avoid=far if thing.avoid is None else far | thing.avoid,
            )
    return thing


def _with_any_slot(thing: PendingObject) -> PendingObject:
    request = replace(thing.request, blocks=False, spare_types=(FLOOR, TABLE, CONTAINER))
    return thing._replace(request=request)


class _KeyPlacer:
    def __init__(self, level: Level, rng: Rng, zones: Sequence[int], props: Props) -> None:
        self._level, self._rng, self._zones, self._props = level, rng, zones, props

    def in_first_rooms(self, things: Sequence[PendingObject]) -> list[PendingObject]:
        """Gives back those that found no place."""
        if not things:
            return []
        add_slots(self._level, {room for thing in things for room in thing.rooms[:1]})
        requests = [replace(thing.request, rooms=tuple(thing.rooms[:1])) for thing in things]
        avoided = [
            (r, t.avoid) for r, t in zip(requests, things, strict=True) if t.avoid is not None
        ]

        def suits(request: SlotRequest, slot: Slot) -> bool:
            is_avoided = any(own is request and cells[slot.cell[::-1]] for own, cells in avoided)
            return not is_avoided and self._suits(request, slot)

        chosen = fill_what_fits(self._level, requests, self._rng, suits)
        for thing, slots in zip(things, chosen, strict=True):
            for slot in slots:
                put(self._level, slot, thing.request.name, thing.request.blocks, **thing.details)
        return [thing for thing, slots in zip(things, chosen, strict=True) if not slots]

    def on_bare_floor(self, thing: PendingObject) -> bool:
        """For a room so small that all of it is some door's threshold, and offers no slot."""
        level = self._level
        free = np.isin(level.room_at, thing.rooms[:1]) & region_of(level.passable(), level.start)
        if has_jumps(level):
            free &= footing_of(level).spare & ~(np.False_ if thing.avoid is None else thing.avoid)
        for other in level.objects:
            free[other.rect.slices] &= other.mount == "flat"
        cells = [cell for cell in cells_of(free) if cell not in (level.start, level.exit)]
        if cells:
            level.add_object(thing.request.name, self._rng.choice(cells), **thing.details)
        return bool(cells)

    def _suits(self, request: SlotRequest, slot: Slot) -> bool:
        if self._zones and slot.type != FLOOR:
            behind = self._level.room_id_at(moved(slot.cell, slot.facing, -1))
            if behind != OUTSIDE and self._zones[behind] < self._zones[slot.room]:
                return False
        return slot.size == (1, 1) and faces_right(self._props, request.name, slot)
