"""Where a level's shape lets locks stand: cuts between start and exit, and leaf rooms."""

from functools import cached_property
from typing import NamedTuple

from levelmill.analysis.route import main_route
from levelmill.analysis.spaces import Spaces
from levelmill.model.geometry import Direction
from levelmill.model.pieces import END_CAP
from levelmill.model.records import Door, Room
from levelmill.steps.place.props.doors import opens_to, side_of
from levelmill.steps.route import lockable_doors

_LEAST_DEPTH = 0.6  # of another exit, as a share of the usual one's


class Leaf(NamedTuple):
    space: int
    room: Room
    doors: list[Door]


class LockSites:
    """Cut n is every door into the exit's side of the spaces that lie over n doors deep.

    Each cut thus closes every way around, lies within the one before, and shares no door with it.
    No level holds more such cuts than these, as the shortest route would have to cross them all.
    """

    def __init__(
        self, spaces: Spaces, side: Direction | None = None, *, from_either_side: bool = False
    ) -> None:
        """`side` is the one that locked doors are used from."""
        self.spaces, self.side, self.from_either_side = spaces, side, from_either_side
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

    def has_art_for(self, doors: list[Door]) -> bool:
        if not self.side:
            return True
        are_in_its_wall = all(opens_to(self.spaces.level, door, self.side) for door in doors)
        return are_in_its_wall and (self.from_either_side or not self.is_met_from_behind(doors))

    def is_met_from_behind(self, doors: list[Door]) -> bool:
        return bool(self.side) and any(self._met_from[door.id] != self.side for door in doors)

    @cached_property
    def _met_from(self) -> dict[int, Direction | None]:
        """By door, the side of it that lies nearer to the start."""
        farthest_first = sorted(self.depths, key=lambda space: -self.depths[space])
        ways = (way for space in farthest_first for way in self.spaces.ways.get(space, ()))
        return {way.door.id: side_of(way.door, self.spaces.landing(way)) for way in ways}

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


def with_exit_behind(sites: LockSites, chain: int) -> LockSites:
    """Few routes have enough doors in the one wall, so the exit may go to another deep portal."""

    def has_enough(each: LockSites) -> bool:
        return sum(map(each.has_art_for, each.cuts)) >= chain

    spaces, level = sites.spaces, sites.spaces.level
    is_planned = any(room.name for room in level.rooms)
    if has_enough(sites) or is_planned or level.locks:
        return sites
    passable, usual = level.passable(), spaces.exit
    portals = [(x, y) for x, y in level.data.get("portals", ()) if passable[y, x]]
    depths = {cell: sites.depths.get(spaces.at(cell), 0) for cell in portals}
    for cell in sorted(portals, key=lambda cell: -depths[cell]):
        if depths[cell] >= max(chain, _LEAST_DEPTH * len(sites.cuts)):
            spaces.exit = spaces.at(cell)
            other = LockSites(spaces, sites.side, from_either_side=sites.from_either_side)
            if has_enough(other):
                level.exit = cell
                return other
    spaces.exit = usual
    return sites
