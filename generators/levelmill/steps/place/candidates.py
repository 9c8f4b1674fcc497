"""Which free slots suit which request, and which of them rule each other out."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from levelmill.analysis.spaces import Spaces
from levelmill.model.geometry import STEP, IntGrid, Mask
from levelmill.model.level import Level
from levelmill.model.records import OUTSIDE, Slot
from levelmill.steps.place.floor_masks import safe_to_block
from levelmill.steps.place.requests import SlotRequest
from levelmill.steps.place.slots import OBJECT

Allowed: TypeAlias = Callable[[SlotRequest, Slot], bool]


class SlotCandidates:
    """Sets of slots are bitmasks, in which bit n stands for `slots[n]`."""

    def __init__(
        self, level: Level, slots: list[Slot], requests: Sequence[SlotRequest], ok: Allowed | None
    ) -> None:
        self.slots = slots
        self._level, self._requests = level, requests
        rows = [
            (*s.cell, *s.size, *STEP[s.facing], s.room, -1 if s.host is None else s.host)
            for s in slots
        ]
        columns = np.array(rows, np.int32).reshape(-1, 8).T.copy()
        self._x, self._y, self._w, self._h, self._dx, self._dy, self._room, self._host = columns
        on_floor = level.passable()[self._y, self._x]
        # From here on, the offset of the cell where the player stands to use a slot.
        self._dx[on_floor] = self._dy[on_floor] = 0
        self._on_floor = _bits(on_floor)
        types = np.array([slot.type for slot in slots], object)
        self._replacing = _bits(types == OBJECT)
        names = {name for request in requests for name in request.all_types}
        self.of_type = {name: _bits(types == name) for name in names}
        self._depth = self._depths() if any(map(_limits_depth, requests)) else None
        self._safe = self._safe_to_block() if any(r.blocks for r in requests) else 0
        self.options = [self._suited(request, ok) for request in requests]

    def ruled_out(self, request: int, slot: int) -> list[int]:
        """What each request may no longer take once this one has this slot."""
        own, bit, width = self._requests[request], 1 << slot, self._level.player_width
        apart = self._apart(slot, 0, 0)
        lost = _bits(apart <= 0)
        if self._host[slot] >= 0:  # replacing furniture takes its top and its inside with it
            kin = _bits(self._host == self._host[slot])
            lost = lost & ~kin | (kin if bit & self._replacing else bit | kin & self._replacing)
        too_near = 0  # for something solid
        if own.blocks and bit & self._on_floor:
            lost |= _bits(self._apart(slot, self._dx, self._dy) < width)
            too_near = _bits(apart <= width) & self._on_floor
        elif self._safe:
            from_stand = self._apart(slot, -self._dx[slot], -self._dy[slot])
            too_near = _bits(from_stand < width) & self._on_floor
        gone = [lost | too_near if each.blocks else lost for each in self._requests]
        if own.spacing:
            gone[request] |= _bits(apart <= own.spacing)
        return gone

    def _apart(self, slot: int, dx: IntGrid | int, dy: IntGrid | int) -> IntGrid:
        """The Chebyshev distance from this slot to each slot, with that moved by the offset."""
        x, y = self._x + dx - self._x[slot], self._y + dy - self._y[slot]
        across = np.maximum(x - self._w[slot], -x - self._w)
        apart: IntGrid = np.maximum(across, np.maximum(y - self._h[slot], -y - self._h)) + 1
        return apart

    def _suited(self, request: SlotRequest, ok: Allowed | None) -> int:
        suited = 0
        for name in request.all_types:
            suited |= self.of_type[name]
        if request.blocks:
            suited &= self._safe | ~self._on_floor
        if request.rooms is not None:
            is_chosen = np.zeros(len(self._level.rooms) + 1, bool)
            is_chosen[[*request.rooms]] = True
            suited &= _bits(is_chosen[self._room])
        if self._depth is not None:
            suited &= _bits(self._depth >= request.least_depth)
            if request.most_depth is not None:
                suited &= _bits(self._depth <= request.most_depth)
        if request.hosts:
            hosts = [thing.id for thing in self._level.objects if thing.kind in request.hosts]
            suited &= _bits(np.isin(self._host, [-1, *hosts]))
        if ok:
            flags = _flags(suited, len(self.slots))
            for index in np.flatnonzero(flags).tolist():
                flags[index] = ok(request, self.slots[index])
            suited = _bits(flags)
        return suited

    def _depths(self) -> IntGrid:
        spaces = Spaces(self._level)
        depths = spaces.depths(spaces.start)
        homes = (
            spaces.at(slot.cell) if slot.room == OUTSIDE else spaces.of_room[slot.room]
            for slot in self.slots
        )
        return np.array([depths.get(space, 0) for space in homes], np.int32)

    def _safe_to_block(self) -> int:
        safe = np.zeros(len(self.slots), bool)
        for size in {slot.size for slot in self.slots}:
            is_of_size = (self._w == size[0]) & (self._h == size[1])
            safe |= is_of_size & safe_to_block(self._level, size)[self._y, self._x]
        return _bits(safe)


def _limits_depth(request: SlotRequest) -> bool:
    return request.least_depth > 0 or request.most_depth is not None


def _bits(flags: Mask) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _flags(bits: int, count: int) -> Mask:
    packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(bool)
