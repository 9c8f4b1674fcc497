"""Which doors lead to which: the proof's own search, on a few placed rooms at a time.

Answers are cached by the rooms' relative places, so a set is soon known by heart.
"""

import heapq
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count, islice, permutations
from typing import Literal, NamedTuple, TypeAlias

from levelmill.analysis.goals import Goal
from levelmill.analysis.side_view import navigator_of, survey
from levelmill.analysis.side_view.navigator import Zone
from levelmill.analysis.side_view.space import Foothold
from levelmill.layouts.prefabs.assembly import Assembly, Joint, Opening, PlacedRoom
from levelmill.layouts.prefabs.feasibility import named
from levelmill.layouts.prefabs.library import Prefab, PrefabLibrary
from levelmill.layouts.prefabs.painting import paint_cells
from levelmill.layouts.prefabs.variants import Port, Variant
from levelmill.model.geometry import Point, Rect, bounds_around, is_set, moved
from levelmill.model.level import Level
from levelmill.model.movement import SideView
from levelmill.model.pieces import FEATURES
from levelmill.model.records import OUTSIDE
from levelmill.model.search import bfs

_OPEN: frozenset[int] = frozenset()  # no door is shut
_NO_PLACE = ("air", "spring", "steep", "wall")


class Places(NamedTuple):
    """One cell of each foothold that the player gets to in a room, in the room's own frame."""

    sure: frozenset[Point]
    possible: frozenset[Point]


class Arrival(NamedTuple):
    """In the last room of a window."""

    places: Places
    floors: tuple[Point, ...] = ()  # the sure ones, the hardest to reach first


# What every place in a window must surely lead to: its last room, back to where the player began,
# or one floor of its last room.
Need: TypeAlias = Literal["nothing", "onward", "back", "end"]


class _Room(NamedTuple):
    prefab: Prefab
    variant: Variant
    x: int
    y: int


class _Window(NamedTuple):
    """Rooms cut out of an assembly. The player begins in the first."""

    library: PrefabLibrary
    movement: SideView
    rooms: tuple[_Room, ...]
    links: tuple[tuple[int, Port, int, Port, int, int], ...] = ()
    outer: tuple[tuple[int, Port], ...] = ()  # the doors to other rooms


class Crossings:
    def __init__(self, assembly: Assembly, movement: SideView) -> None:
        self._assembly, self._movement = assembly, movement

    def arrival(
        self, rooms: Sequence[PlacedRoom], places: Places, abilities: frozenset[str], need: Need
    ) -> Arrival | None:
        """From these places of the first room. None if the last is missed, or the need unmet."""
        return _arrival(self._window(rooms), places, abilities, need)

    def may_reach(self, opening: Opening, places: Places, abilities: frozenset[str]) -> bool:
        """Whether the best of players might get to this door."""
        return _may_reach(self._window([opening.room]), opening.port, places, abilities)

    def hardness_to(
        self, opening: Opening, places: Places, abilities: frozenset[str]
    ) -> float | None:
        """Of the hardest jump on the way to this door, or None if some place has no way there."""
        window = self._window([opening.room])
        return _hardness_to(window, opening.port, places, abilities)

    def floors_of(self, room: PlacedRoom) -> list[Point]:
        """The middle of each stretch to stand on."""
        level = _painted(self._window([room]))
        floors = (each.cells for each in navigator_of(level).footholds if each.kind == "floor")
        middles = (cells[len(cells) // 2] for cells in floors)
        return [cell for cell in middles if level.room_id_at(cell) == 0]

    def floor_under(self, room: PlacedRoom, cell: Point) -> Point | None:
        navigator = navigator_of(_painted(self._window([room])))
        column = ((cell[0], y) for y in range(cell[1], room.variant.height))
        found = ((each, navigator.at(each)) for each in column)
        return next((each for each, at in found if at and at.kind == "floor"), None)

    def _window(self, rooms: Sequence[PlacedRoom]) -> _Window:
        index = {room: number for number, room in enumerate(rooms)}
        left, top = min(room.x for room in rooms), min(room.y for room in rooms)
        links, outer = [], []
        # The rooms form a tree, so each but the first has the link by which it was joined.
        joined = {each.id for room in rooms for each in (room, *room.neighbours) if each.id}
        for (host, port, shift, lanes), guest in (
            self._assembly.links[n - 1] for n in sorted(joined)
        ):
            if host.room in index and guest in index:
                links.append((index[host.room], host.port, index[guest], port, shift, lanes))
            elif host.room in index:
                outer.append((index[host.room], host.port))
            elif guest in index:
                outer.append((index[guest], port))
        cut = tuple(_Room(each.prefab, each.variant, each.x - left, each.y - top) for each in rooms)
        return _Window(self._assembly.library, self._movement, cut, tuple(links), tuple(outer))


def _painted(window: _Window) -> Level:
    """What lies under a hole to another room counts as deadly, so that no way relies on it."""
    assembly = Assembly(window.library)
    rooms = assembly.rooms = [PlacedRoom(n, *room, 0) for n, room in enumerate(window.rooms)]
    for host, host_port, guest, *rest in window.links:
        assembly.link(Joint(Opening(rooms[host], host_port), *rest), rooms[guest])  # type: ignore[arg-type]
    assembly.outer_doors = [Opening(rooms[room], port) for room, port in window.outer]
    # With rock below, since a crack that kills here may have a floor in the whole level.
    level = paint_cells(assembly, assembly.bounds._replace(height=assembly.bounds.height + 1))
    level.movement = window.movement
    holes = (door for door in level.doors if (door.rooms[1], door.facing) == (OUTSIDE, "south"))
    below = (moved(cell, "south") for door in holes for cell in door.cells)
    level.layer(FEATURES).paint([at for at in below if not is_set(level.walkable, at)], "hazard")
    return level


class _Search:
    def __init__(self, window: _Window, places: Places, abilities: frozenset[str]) -> None:
        self.level, self._first, self._abilities = _painted(window), window.rooms[0], abilities
        navigator = self.navigator = navigator_of(self.level)
        self.sources = self.footholds(places.possible)
        self.possible = bfs(self.sources, lambda each: navigator.possible(each, abilities, _OPEN))

    def footholds(self, cells: Iterable[Point]) -> list[Foothold]:
        found = (
            self.navigator.at((self._first.x + x, self._first.y + y)) for x, y in sorted(cells)
        )
        return [each for each in found if each and each.kind != "air"]

    def all_reach(self, targets: Iterable[Foothold]) -> bool:
        """Plain moves settle most places, so the slow search runs only from the rest."""
        navigator, safe = self.navigator, set(targets)
        left = [each for each in self.possible if each.kind not in _NO_PLACE and each not in safe]

        def plainly(here: Foothold) -> bool:
            return not safe.isdisjoint(navigator.plain_links(here))

        def at_all(here: Foothold) -> bool:
            return bool(navigator.links_to(here, safe.__contains__, self._abilities, _OPEN))

        while left:
            found = [*filter(plainly, left)] or [*islice(filter(at_all, left), 1)]
            if not found:
                return False
            safe.update(found)
            left = [each for each in left if each not in safe]
        return bool(safe)

    def hardness(self, sources: list[Foothold]) -> dict[Foothold, float]:
        """Of the hardest plain jump on the easiest way to each foothold. Easy ones come first."""
        found: dict[Foothold, float] = {}
        order = count()
        heap = [(0.0, next(order), each) for each in sources]
        while heap:
            hardness, _, here = heapq.heappop(heap)
            if here not in found:
                found[here] = hardness
                for to, link in self.navigator.plain_links(here).items():
                    heapq.heappush(heap, (max(hardness, link.hardness), next(order), to))
        return found

    def zone_of(self, port: Port) -> Zone:
        return self.navigator.zone_in(*(Rect(*cell, 1, 1) for cell in _inside(port)))


@lru_cache(maxsize=4096)
def _arrival(
    window: _Window, places: Places, abilities: frozenset[str], need: Need
) -> Arrival | None:
    search, room, last = _Search(window, places, abilities), window.rooms[-1], len(window.rooms) - 1
    cells = {
        each: (own[len(own) // 2][0] - room.x, own[0][1] - room.y)
        for each in search.possible
        if each.kind not in _NO_PLACE
        if (own := [cell for cell in each.cells if search.level.room_id_at(cell) == last])
    }
    if not cells or need == "nothing":
        return Arrival(Places(frozenset(), frozenset(cells.values()))) if cells else None
    if not search.all_reach(search.sources if need == "back" else cells):
        return None
    sources = search.footholds(places.sure)
    reached = {
        **search.hardness(sources),
        **dict.fromkeys(search.navigator.closure(sources, abilities)),
    }
    sure = [each for each in reversed(reached) if each in cells]
    floors = [each for each in sure if each.kind == "floor"]
    if need == "end":
        ends = next(([each] for each in floors if search.all_reach([each])), [])
        joined = search.navigator.closure(ends, abilities)
        floors = [each for each in floors if each in joined]
    if not (sure if need == "onward" else floors):
        return None
    found = Places(frozenset(cells[each] for each in sure), frozenset(cells.values()))
    return Arrival(found, tuple(cells[each] for each in floors))


@lru_cache(maxsize=4096)
def _may_reach(window: _Window, port: Port, places: Places, abilities: frozenset[str]) -> bool:
    search = _Search(window, places, abilities)
    navigator, zone = search.navigator, search.zone_of(port)
    return not navigator.standing_in(zone).keys().isdisjoint(search.possible) or any(
        navigator.may_touch(each, zone, abilities, _OPEN) for each in search.possible
    )


@lru_cache(maxsize=4096)
def _hardness_to(
    window: _Window, port: Port, places: Places, abilities: frozenset[str]
) -> float | None:
    """The door stays shut, since what lies beyond it is not known yet."""
    search = _Search(window, places, abilities)
    navigator, zone = search.navigator, search.zone_of(port)
    near = [each for each in navigator.standing_in(zone) if each in search.possible]
    if not (near and search.all_reach(near)):
        near += [e for e in search.possible if navigator.passing(e, zone, abilities, _OPEN, False)]
        if not search.all_reach(near):
            return None
    # The places are the whole room by now, so the way is measured from its entrance.
    entries = [navigator.at(cell) for _, door in window.outer[:1] for cell in _inside(door)]
    hardness = search.hardness([*filter(None, entries)] or search.sources)
    return min(hardness.get(each, 1.0) for each in near)


def entered_by(port: Port) -> Arrival:
    """For a room that is trusted: the floor just within its entrance, in a side wall."""
    cells = frozenset(_inside(port)[-1:])
    return Arrival(Places(cells, cells))


def _inside(port: Port) -> list[Point]:
    """The cells just within a door."""
    clear = (lane for lane in range(port.profile.width) if port.profile.clear_lanes >> lane & 1)
    return [port.passage(lane)[-1] for lane in clear]


@lru_cache(maxsize=16)
def uncrossable(library: PrefabLibrary, movement: SideView) -> tuple[str, ...]:
    """Names each room with several doors, of which none leads to another."""
    faults = (_fault(library, movement, each) for each in library.rooms if each.door_count > 1)
    return tuple(filter(None, faults))


def _fault(library: PrefabLibrary, movement: SideView, prefab: Prefab) -> str:
    variant = prefab.variants[0]
    level = _painted(_Window(library, movement, (_Room(prefab, variant, 0, 0),)))
    fault = ""
    for first, second in permutations(variant.ports, 2):
        level.start, ends = _inside(first)[-1], _inside(second)
        level.exit = ends[-1]
        goal = bounds_around([Rect(*cell, 1, 1) for cell in ends])
        if first.rivals & second.bit:
            continue
        found = survey(level, [Goal(f"its {second.profile.facing} door", goal)])
        if not found.missed and not found.traps:
            return ""
        fault = fault or (
            f"No jump crosses {named(prefab.piece)}. From its {first.profile.facing} door, in the "
            f"room's own cells: {found.error}"
        )
    return fault
