"""The graph of a side-view level's footholds. Its edges are found as they are asked for."""

import functools
import math
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from levelmill.analysis.side_view.collision import Box, Collision, collision_of
from levelmill.analysis.side_view.envelope import Envelope, envelope_of
from levelmill.analysis.side_view.flights import Abilities, Flights, Link, Search
from levelmill.analysis.side_view.space import TINY, Doors, Foothold, Space, cut_to
from levelmill.model.errors import ParameterError
from levelmill.model.geometry import Point, Rect
from levelmill.model.level import Level
from levelmill.model.movement import SideView
from levelmill.model.physics import Physics
from levelmill.model.records import Position, SideMove
from levelmill.model.search import bfs, strong_components

Zone: TypeAlias = tuple[Box, ...]  # the places of the feet from which something is reached
_Key: TypeAlias = tuple[Foothold, Abilities, Doors]

_NONE: frozenset[str] = frozenset()
_OPEN: Doors = frozenset()
_TOUCH = 0.1  # the body takes what is so near
_PASSED = ("spring", "steep", "wall")


def navigator_of(level: Level) -> "Navigator":
    if not isinstance(movement := level.movement, SideView):
        raise ParameterError(
            "This level is not seen from the side. Set its movement to a SideView."
        )
    return _navigator(collision_of(level), movement.physics, movement.margin)


class Navigator:
    """`abilities` are those gained so far. The movement's own always count."""

    def __init__(self, collision: Collision, physics: Physics, margin: float) -> None:
        self.space = Space(collision, physics)
        self.physics, self.flights = physics, Flights(self.space, margin)
        self.footholds = [each for each in self.space.footholds if each.kind != "steep"]
        self._own = frozenset(physics.abilities)
        self._doors = frozenset(door for door, _ in collision.doors)
        self._components: dict[Foothold, Foothold] = {}
        self.at = functools.cache(self._at)
        self._doors_near = functools.cache(self._find_doors_near)
        self._envelope = functools.cache(self._find_envelope)
        self._quick_links = functools.cache(self._find_quick_links)
        self._links = functools.cache(self._find_links)
        self._passing = functools.cache(self._find_passing)

    def _at(self, cell: Point) -> Foothold | None:
        """Where a body in this cell is: on a foothold, or in the air above one."""
        (x, y), space = cell, self.space
        near = max(self.physics.width / 2, 0.5)
        for foothold in space.footholds_in(Box(x + 0.5, x + 0.5, y + 0.5, y + 1.5 - TINY)):
            if foothold.kind in ("floor", "slope") and foothold.upon is None:
                return foothold
        lowest = space.band_at(y + 1 - TINY)
        bands = [*range(lowest, space.band_at(y), -1), *range(lowest + 1, space.band_at(y + 2))]
        for band in bands:
            free = space.bands(_OPEN).free[band]
            for left, right in cut_to(free, x + 0.5 - near, x + 0.5 + near):
                inset = min(self.flights.clearance, (right - left) / 2)
                at = min(max(x + 0.5, left + inset), right - inset)
                height = min(max(y + 1, space.lines[band] + 0.05), space.lines[band + 1])
                for foothold in space.footholds_in(Box(at, at, height - 0.1, height)):
                    if foothold.kind in ("floor", "ladder") and foothold.upon is None:
                        return foothold
                return Foothold("air", height, at, at, sure=(at, at))
        return None

    def position_at(self, cell: Point) -> Position | None:
        """Where the feet of a body in this cell are."""
        if (foothold := self.at(cell)) is None:
            return None
        return min(max(cell[0] + 0.5, foothold.sure[0]), foothold.sure[1]), foothold.y

    def zone_in(self, *rects: Rect) -> Zone:
        """Where the body is in one of these rectangles, as the exit asks."""
        middle, spare = self.space.middle, self.flights.clearance
        wide = max(self.physics.width - 1, 0) / 2 - spare
        low = max(middle, self.physics.height - middle) - spare
        return tuple(Box(r.x - wide, r.right + wide, r.y + middle, r.bottom + low) for r in rects)

    def zone_beside(self, rect: Rect) -> Zone:
        """Where the body touches one side of a thing. Its floor keeps it from those below."""
        left, right, top, bottom = self.space.grown(Box(rect.x, rect.right, rect.y, rect.bottom))
        wide = Box(left - _TOUCH, right + _TOUCH, top + _TOUCH, bottom - _TOUCH)
        tall = Box(left + _TOUCH, right - _TOUCH, top - _TOUCH, bottom + _TOUCH)
        under = Box(rect.x + 0.5, rect.right - 0.5, rect.bottom, rect.bottom + _TOUCH)
        if any(each.kind == "floor" for each in self.space.footholds_in(under)):
            return tuple(
                box._replace(bottom=rect.bottom + self.space.middle) for box in (wide, tall)
            )
        return wide, tall

    def standing_in(self, zone: Zone) -> dict[Foothold, float]:
        """The footholds within it, each with the x of a place there."""
        return {
            each: min(max((box.left + box.right) / 2, each.sure[0]), each.sure[1])
            for box in zone
            for each in self.space.footholds_in(box)
            if each.kind not in _PASSED and each.sure[0] <= box.right and box.left <= each.sure[1]
        }

    def links(
        self, source: Foothold, abilities: Iterable[str] = (), shut: Doors = _OPEN
    ) -> dict[Foothold, Link]:
        """The sure moves. One may be left out where others lead to the same place."""
        return self._links(*self._key(source, abilities, shut))

    def all_links(self, source: Foothold, abilities: Iterable[str] = ()) -> dict[Foothold, Link]:
        """With every short cut, and the easiest move to each place. It is several times slower."""
        return self._thorough_links(*self._key(source, abilities, _OPEN))

    def envelope(
        self, source: Foothold, abilities: Iterable[str] = (), shut: Doors = _OPEN
    ) -> Envelope:
        return self._envelope(*self._key(source, abilities, shut))

    def passing(
        self, source: Foothold, zone: Zone, abilities: Abilities, shut: Doors, lands: bool = True
    ) -> dict[Foothold, Link]:
        """The sure moves that pass through the zone in mid-air. Unless `lands`, they end there."""
        key = self._key(source, abilities, shut)
        envelopes = self._onward(key)
        if any(each.touches(self.space, box) for each in envelopes for box in zone):
            return self._passing(*key, zone, lands)
        return {}

    def move_of(self, link: Link) -> SideMove:
        if link.cone:
            return self.flights.move_of(link)
        source, target = link.source, link.target
        if link.kind == "climb":
            x = round(source.climbs[target], 4)
            return SideMove("climb", (x, source.y), (x, target.y))
        x = round(min(max(source.walks[target], target.sure[0]), target.sure[1]), 4)
        return SideMove(
            "climb" if source.kind == "ladder" else "walk", (x, target.y), (x, target.y)
        )

    def reach(self, cell: Point, abilities: Iterable[str] = ()) -> list[Foothold]:
        """Where a player surely gets to from this cell, with every door open."""
        start = self.at(cell)
        return list(bfs([start] if start else [], lambda each: self.links(each, abilities)))

    def may_reach(self, cell: Point, abilities: Iterable[str] = ()) -> list[Foothold]:
        start = self.at(cell)
        found = bfs([start] if start else [], lambda each: self.possible(each, abilities, _OPEN))
        return [each for each in found if each.kind not in ("steep", "wall")]

    def possible(self, source: Foothold, abilities: Iterable[str], shut: Doors) -> list[Foothold]:
        """Where a player might get to with one move."""
        near = [each for each in (*source.walks, *source.climbs) if each.is_there(shut)]
        return near + self.envelope(source, abilities, shut).landings

    def reaches(self, cell: Point, rect: Rect, abilities: Iterable[str] = ()) -> bool:
        """Whether a player in this cell surely gets into the rectangle, if only in mid-air."""
        zone, held = self.zone_in(rect), frozenset(abilities)
        reached, standing = self.reach(cell, held), self.standing_in(zone)
        return any(each in standing for each in reached) or any(
            self.passing(each, zone, held, _OPEN, lands=False) for each in reached
        )

    def _key(self, source: Foothold, abilities: Iterable[str], shut: Doors) -> _Key:
        """Doors that are out of its reach are left out, so that one answer serves many states."""
        held = self._own.union(abilities)
        return source, held, shut and shut & self._doors_near(source, held)

    def _find_doors_near(self, source: Foothold, abilities: Abilities) -> Doors:
        envelopes, space = self._onward((source, abilities, _OPEN)), self.space
        return source.inside.union(
            door
            for door, (left, right, top, bottom) in space.doors
            for each in envelopes
            if each.touches(space, Box(left - 0.1, right + 0.1, top - 0.1, bottom + 0.1))
        )

    def _onward(self, key: _Key) -> Sequence[Envelope]:
        """Its envelope, and those of the springs and higher walls that one move can go on from."""
        source, abilities, shut = key

        def ahead(here: Foothold) -> list[Foothold]:
            limit = here.y if here.kind == "wall" else math.inf
            return [
                each
                for each in self._envelope(here, abilities, shut).landings
                if each.kind == "spring" or (each.kind == "wall" and each.y < limit)
            ]

        return [self._envelope(each, abilities, shut) for each in bfs([source], ahead)]

    def _find_envelope(self, source: Foothold, abilities: Abilities, shut: Doors) -> Envelope:
        return envelope_of(self.space, self.space.bands(shut), source, abilities, self.physics)

    def _find_quick_links(self, source: Foothold, shut: Doors) -> dict[Foothold, Link]:
        if source.kind in ("steep", "wall"):
            return {}
        links = Search(self.flights, self.space.bands(shut), source, _NONE, is_quick=True).links
        links |= {to: Link("walk", source, to) for to in source.walks if to.is_there(shut)}
        return links | {to: Link("climb", source, to) for to in source.climbs if to.is_there(shut)}

    def _thorough_links(
        self, source: Foothold, abilities: Abilities, shut: Doors
    ) -> dict[Foothold, Link]:
        links = Search(
            self.flights, self.space.bands(shut), source, abilities, is_quick=False
        ).links
        quick = self._quick_links(*self._key(source, (), shut)[::2])
        return links | {to: link for to, link in quick.items() if not link.cone or to not in links}

    def _find_links(
        self, source: Foothold, abilities: Abilities, shut: Doors
    ) -> dict[Foothold, Link]:
        """Short hops and abilities are tried only where they might lead somewhere new."""
        quick = self._quick_links(*self._key(source, (), shut)[::2])
        if source.kind in ("steep", "wall"):
            return quick
        known = {self._component(each) for each in (source, *quick)}
        is_known = all(
            each.kind in _PASSED or self._components.get(each) in known
            for envelope in self._onward((source, abilities, shut))
            for each in envelope.landings
        )
        return quick if is_known else self._thorough_links(source, abilities, shut)

    def _component(self, source: Foothold) -> Foothold:
        """One of the footholds that quick moves join to it both ways, with every door shut."""

        def ahead(here: Foothold) -> Iterable[Foothold]:
            return self._quick_links(*self._key(here, (), self._doors)[::2])

        if source not in self._components:
            strong_components(source, ahead, self._components)
        return self._components[source]

    def _find_passing(
        self, source: Foothold, abilities: Abilities, shut: Doors, zone: Zone, lands: bool
    ) -> dict[Foothold, Link]:
        if source.kind in ("steep", "wall"):
            return {}
        bands = self.space.bands(shut)
        return Search(
            self.flights, bands, source, abilities, is_quick=False, via=zone, lands=lands
        ).links


_navigator = functools.lru_cache(maxsize=4)(Navigator)
