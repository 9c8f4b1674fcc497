"""Where a level's shape lets locks stand: cuts between start and exit, and leaf rooms."""

from typing import NamedTuple

from levelmill.analysis.route import main_route
from levelmill.analysis.spaces import Spaces
from levelmill.model.pieces import END_CAP
from levelmill.model.records import Door, Room
from levelmill.steps.route import lockable_doors


class Leaf(NamedTuple):
    space: int
    room: Room
    doors: list[Door]


class LockSites:
    """Cut n is every door into the exit's side of the spaces that lie over n doors deep.

    Each cut thus closes every way around, lies within the one before, and shares no door with it.
    No level holds more such cuts than these, as the shortest route would have to cross them all.
    """

    def __init__(self, spaces: Spaces) -> None:
        self.spaces = spaces
        self._lockable = lockable_doors(spaces.level)
        self.depths = spaces.depths(spaces.start, self._lockable)
        self.rooms_in: dict[int, list[Room]] = {}
        for room, space in zip(spaces.level.rooms, spaces.of_room, strict=True):
            if room.kind != END_CAP and space in self.depths:
                self.rooms_in.setdefault(space, []).append(room)
        self.on_route = {spaces.start, *(way.far for way in main_route(spaces))}
        self.band = dict.fromkeys(self.depths, 0)  # how many cuts lie before each space
        count = 0 if spaces.exit is None else self.depths.get(spaces.exit, 0)
        self.cuts = [self._cut(depth) for depth in range(1, count + 1)]
        self.leaves = [leaf for space in self.rooms_in if (leaf := self._leaf(space))]

    def _cut(self, depth: int) -> list[Door]:
        beyond = [self.spaces.exit or 0]
        self.band[beyond[0]] = depth
        doors: dict[int, Door] = {}
        for space in beyond:
            for way in self.spaces.ways.get(space, ()):
                if self.depths[way.far] < depth:
                    doors[way.door.id] = way.door
                elif self.band[way.far] < depth:
                    self.band[way.far] = depth
                    beyond.append(way.far)
        return [doors[door] for door in sorted(doors)]

    def _leaf(self, space: int) -> Leaf | None:
        ways = [way for way in self.spaces.ways.get(space, ()) if not self._is_recess(way.far)]
        doors = {way.door.id: way.door for way in ways}
        is_leaf = len({way.far for way in ways}) == 1 and doors.keys() <= self._lockable
        if is_leaf and space not in self.on_route:
            return Leaf(space, self.rooms_in[space][0], list(doors.values()))
        return None

    def _is_recess(self, space: int) -> bool:
        """An end cap, or any other dead end that is no room."""
        is_bare = space not in self.rooms_in and space not in self.on_route
        return is_bare and len({way.far for way in self.spaces.ways[space]}) == 1
