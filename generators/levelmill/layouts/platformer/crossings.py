"""Which doors lead to which: the proof's own search, on a few placed rooms at a time.

Answers are cached by the rooms' relative places, so a set is soon known by heart.
"""

import heapq
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count, permutations
from typing import NamedTuple

from levelmill.analysis.goals import Goal
from levelmill.analysis.side_view import Navigator, navigator_of, survey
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
from levelmill.model.search import bfs, strong_components

_NO_PLACE = ("air", "spring", "steep", "wall")


class Places(NamedTuple):
    """One cell of each foothold that the player gets to in a room, in the room's own frame."""

    sure: frozenset[Point]
    possible: frozenset[Point]


class Arrival(NamedTuple):
    """In one room of a window."""

    places: Places
    is_always_reached: bool  # surely, from every place in the window that the player might get to
    hardest: tuple[Point, ...]  # its sure floors, the hardest to reach first
    last: frozenset[Point]  # those of them that every place leads to


class Exploration(NamedTuple):
    rooms: tuple[Arrival, ...]
    returns: bool  # whether every place leads back to where the player began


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

    def explore(
        self, rooms: Sequence[PlacedRoom], places: Places, abilities: frozenset[str]
    ) -> Exploration:
        return _explore(self._window(rooms), places, abilities)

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
    level = paint_cells(assembly, assembly.bounds)
    level.movement = window.movement
    holes = (door for door in level.doors if (door.rooms[1], door.facing) == (OUTSIDE, "south"))
    below = (moved(cell, "south") for door in holes for cell in door.cells)
    level.layer(FEATURES).paint([at for at in below if not is_set(level.walkable, at)], "hazard")
    return level


class _Search:
    def __init__(self, window: _Window, places: Places, abilities: frozenset[str]) -> None:
        self.level = _painted(window)
        navigator = self.navigator = navigator_of(self.level)
        self._abilities, first = abilities, window.rooms[0]

        def footholds(cells: Iterable[Point]) -> list[Foothold]:
            found = (navigator.at((first.x + x, first.y + y)) for x, y in sorted(cells))
            return [each for each in found if each and each.kind != "air"]

        self.sources = footholds(places.possible)
        self.possible = list(bfs(self.sources, self._anywhere))
        self.sure = _easiest(navigator, footholds(places.sure), abilities)
        self._behind: dict[Foothold, list[Foothold]] = {each: [] for each in self.possible}
        for source in self.possible:
            for target in self.ahead(source):
                self._behind[target].append(source)

    def ahead(self, source: Foothold) -> Iterable[Foothold]:
        return self.navigator.links(source, self._abilities)

    def all_reach(self, targets: Iterable[Foothold]) -> bool:
        safe = bfs(targets, self._behind.__getitem__)
        return bool(safe) and all(each in safe or each.kind in _NO_PLACE for each in self.possible)

    def _anywhere(self, source: Foothold) -> list[Foothold]:
        return [*self.ahead(source), *self.navigator.possible(source, self._abilities, frozenset())]


def _easiest(
    navigator: Navigator, sources: list[Foothold], abilities: frozenset[str]
) -> dict[Foothold, float]:
    """For each foothold in reach, the hardest jump on the easiest way there, easiest first."""
    found: dict[Foothold, float] = {}
    order = count()
    heap = [(0.0, next(order), each) for each in sources]
    while heap:
        hardness, _, here = heapq.heappop(heap)
        if here not in found:
            found[here] = hardness
            for to, link in navigator.links(here, abilities).items():
                heapq.heappush(heap, (max(hardness, link.hardness), next(order), to))
    return found


@lru_cache(maxsize=4096)
def _explore(window: _Window, places: Places, abilities: frozenset[str]) -> Exploration:
    search = _Search(window, places, abilities)
    components: dict[Foothold, Foothold] = {}
    for each in (each for each in search.possible if each.kind not in _NO_PLACE):
        strong_components(each, search.ahead, components)
    # The first component to be completed has no way out.
    end = next(iter(components.values()), None)
    ends = [each for each, root in components.items() if root is end]
    ends = ends if search.all_reach(ends) else []
    arrivals = []
    for number, room in enumerate(window.rooms):
        cells = {
            each: (own[len(own) // 2][0] - room.x, own[0][1] - room.y)
            for each in search.possible
            if each.kind not in _NO_PLACE
            if (own := [cell for cell in each.cells if search.level.room_id_at(cell) == number])
        }
        sure = [each for each in search.sure if each in cells]
        arrivals.append(
            Arrival(
                Places(frozenset(cells[each] for each in sure), frozenset(cells.values())),
                bool(sure) and search.all_reach(cells),
                tuple(cells[each] for each in reversed(sure) if each.kind == "floor"),
                frozenset(cells[each] for each in ends if each in cells),
            )
        )
    return Exploration(tuple(arrivals), search.all_reach(search.sources))


@lru_cache(maxsize=4096)
def _hardness_to(
    window: _Window, port: Port, places: Places, abilities: frozenset[str]
) -> float | None:
    """The door stays shut, since what lies beyond it is not known yet."""
    search = _Search(window, places, abilities)
    navigator = search.navigator
    zone = navigator.zone_in(*(Rect(*cell, 1, 1) for cell in _inside(port)))
    near = [each for each in navigator.standing_in(zone) if each in search.possible]
    if not search.all_reach(near):
        near += [
            each
            for each in search.possible
            if navigator.passing(each, zone, abilities, frozenset(), lands=False)
        ]
    if not search.all_reach(near):
        return None
    # The sure places are the whole room by now, so the way is measured from its entrance.
    entries = (navigator.at(cell) for _, door in window.outer[:1] for cell in _inside(door))
    easiest = _easiest(navigator, [each for each in entries if each], abilities) or search.sure
    return min((easiest[each] for each in near if each in easiest), default=1.0)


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
