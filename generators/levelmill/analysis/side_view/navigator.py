"""The graph of a side-view level's footholds. Its edges are found as they are asked for."""

import functools
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import compress
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from levelmill.analysis.regions import label_regions
from levelmill.analysis.side_view.collision import Box, Collision, collision_of
from levelmill.analysis.side_view.envelope import Envelope, Range
from levelmill.analysis.side_view.flights import Effort, Search
from levelmill.analysis.side_view.motion import Abilities, Link, Motion
from levelmill.analysis.side_view.space import TINY, Doors, Foothold, Space, cut_to, edges_of
from levelmill.model.errors import ParameterError
from levelmill.model.geometry import Mask, Point, Rect
from levelmill.model.level import Level
from levelmill.model.movement import SideView
from levelmill.model.physics import ABILITIES, WALL_JUMP, Physics
from levelmill.model.records import Position, SideMove
from levelmill.model.search import bfs

Zone: TypeAlias = tuple[Box, ...]  # the places of the feet from which something is reached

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
        self.physics, self.motion = physics, Motion(self.space, margin)
        self.footholds = [each for each in self.space.footholds if each.kind != "steep"]
        self._own = frozenset(physics.abilities)
        self._boxes = edges_of(
            self.space.grown(Box(*each.sure, 0, each.y))
            if each.kind == "ladder"
            else Box(each.left, each.right, 0, each.y)
            for each in self.space.footholds
        )
        self._door_boxes = edges_of(_around(box) for _, box in self.space.doors)
        (width, height), full = collision.size, np.frombuffer(collision.full, bool)
        self._air, _ = label_regions(~full.reshape(height, width))
        self._regions = np.array([self._region_of(each) for each in self.space.footholds], np.int32)
        self._passed = np.flatnonzero([each.kind in _PASSED for each in self.space.footholds])
        self._all_in = functools.cache(self._footholds_in)
        self.at = functools.cache(self._at)
        self._range = functools.cache(functools.partial(Range, physics))
        self._nearby = functools.cache(self._find_nearby)
        self._doors_near = functools.cache(self._find_doors_near)
        self._envelope = functools.cache(self._find_envelope)
        self._onward = functools.cache(self._find_onward)
        self._search = functools.cache(self._find_links)
        self._zone_boxes = functools.cache(edges_of)

    def _at(self, cell: Point) -> Foothold | None:
        """Where a body in this cell is: on a foothold, or in the air above one."""
        (x, y), space = cell, self.space
        near = max(self.physics.width / 2, 0.5)
        for foothold in space.footholds_in(Box(x + 0.5, x + 0.5, y + 0.5, y + 1.5 - TINY)):
            if foothold.kind in ("floor", "slope") and foothold.upon is None:
                return foothold
        lowest = space.band_at(y + 1 - TINY)
        above, below = (
            range(lowest - 1, space.band_at(y), -1),
            range(lowest + 1, space.band_at(y + 2)),
        )
        for band in (lowest, *above, *below):
            free = space.bands(_OPEN).free[band]
            for left, right in cut_to(free, x + 0.5 - near, x + 0.5 + near):
                inset = min(self.motion.clearance, (right - left) / 2)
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
        middle, spare = self.space.middle, self.motion.clearance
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

    def plain_links(self, source: Foothold, shut: Doors = _OPEN) -> dict[Foothold, Link]:
        """The sure walks, climbs, drops and full jumps, which are most of the moves."""
        return self._search(source, _NONE, self._near(source, _NONE, shut), Effort.PLAIN, (), True)

    def links_to(
        self,
        source: Foothold,
        is_wanted: Callable[[Foothold], bool],
        abilities: Abilities,
        shut: Doors,
    ) -> dict[Foothold, Link]:
        """The sure moves to wanted footholds. It searches only while one might be in reach."""
        abilities |= self._own
        if all(each.kind in _PASSED for each in filter(is_wanted, self._nearby(source, abilities))):
            return {}
        shut = self._near(source, abilities, shut)
        wanted = {
            each
            for envelope in self._onward(source, abilities, shut)
            for each in envelope.landings
            if each.kind not in _PASSED and each is not source and is_wanted(each)
        }
        links: dict[Foothold, Link] = {}
        for found in self._searches(source, abilities, shut):
            links |= {to: link for to, link in found.items() if to in wanted and to not in links}
            if len(links) == len(wanted):
                break
        return links

    def joined_to(self, source: Foothold) -> list[Foothold]:
        """The footholds that open cells lead to, however far or high."""
        return self._all_in(self._region_of(source))

    def has_nearby(
        self, source: Foothold, is_wanted: Callable[[Foothold], bool], abilities: Abilities
    ) -> bool:
        """A quick test, which heeds no obstacle, for a wanted place that one move might end on."""
        held = abilities | self._own
        is_far = WALL_JUMP in held  # walls can lead anywhere
        nearby = self.joined_to(source) if is_far else self._nearby(source, held)
        return any(each.kind != "steep" for each in filter(is_wanted, nearby))

    def envelope(
        self, source: Foothold, abilities: Iterable[str] = (), shut: Doors = _OPEN
    ) -> Envelope:
        held = self._own.union(abilities)
        return self._envelope(source, held, self._near(source, held, shut))

    def may_touch(self, source: Foothold, zone: Zone, abilities: Abilities, shut: Doors) -> bool:
        """Whether one move might pass through the zone, by way of springs and walls too."""
        held = abilities | self._own
        if WALL_JUMP not in held and not self._is_near(source, zone, held):
            return False
        envelopes = self._onward(source, held, self._near(source, held, shut))
        return any(each.touches(box) for each in envelopes for box in zone)

    def passing(
        self, source: Foothold, zone: Zone, abilities: Abilities, shut: Doors, lands: bool = True
    ) -> dict[Foothold, Link]:
        """Sure moves that pass through the zone in mid-air. Unless `lands`, they end there."""
        held = abilities | self._own
        if not (self._is_near(source, zone, held) and self.may_touch(source, zone, held, shut)):
            return {}
        searches = self._searches(source, held, self._near(source, held, shut), zone, lands)
        return next(filter(None, searches), {})

    def move_of(self, link: Link) -> SideMove:
        if link.cone:
            return self.motion.move_of(link)
        source, target = link.source, link.target
        if link.kind == "climb":
            x = round(source.climbs[target], 4)
            return SideMove("climb", (x, source.y), (x, target.y))
        x = round(min(max(source.walks[target], target.sure[0]), target.sure[1]), 4)
        return SideMove(
            "climb" if source.kind == "ladder" else "walk", (x, target.y), (x, target.y)
        )

    def closure(
        self, sources: Iterable[Foothold], abilities: Iterable[str] = (), shut: Doors = _OPEN
    ) -> list[Foothold]:
        """Where a player surely gets to from these footholds."""
        found, new, held = dict[Foothold, int](), list(sources), frozenset(abilities)

        def is_new(foothold: Foothold) -> bool:
            return foothold not in found

        while new:
            near = bfs(new, lambda each: filter(is_new, self.plain_links(each, shut)))
            found |= near
            new = [to for each in near for to in self.links_to(each, is_new, held, shut)]
        return list(found)

    def reach(self, cell: Point, abilities: Iterable[str] = ()) -> list[Foothold]:
        """Where a player surely gets to from this cell, with every door open."""
        return self.closure(filter(None, [self.at(cell)]), abilities)

    def may_reach(self, cell: Point, abilities: Iterable[str] = ()) -> list[Foothold]:
        start = self.at(cell)
        found = bfs([start] if start else [], lambda each: self.possible(each, abilities, _OPEN))
        return [each for each in found if each.kind not in ("steep", "wall")]

    def possible(self, source: Foothold, abilities: Iterable[str], shut: Doors) -> list[Foothold]:
        """Where a player might get to with one move."""
        near = [each for each in (*source.walks, *source.climbs) if each.is_there(shut)]
        return [*near, *self.envelope(source, abilities, shut).landings]

    def _region_of(self, foothold: Foothold) -> int:
        """The number of the open cells that it lies among."""
        height, width = self._air.shape
        x, y = (foothold.left + foothold.right) / 2, foothold.y - self.space.middle
        return int(self._air[min(max(math.floor(y), 0), height - 1), min(math.floor(x), width - 1)])

    def _find_nearby(self, source: Foothold, abilities: Abilities) -> list[Foothold]:
        """The footholds that one move might end on, if nothing were in the way."""
        footholds, is_near = self.space.footholds, self._regions == self._region_of(source)
        found, pending = np.zeros_like(is_near), [source]
        for each in pending:
            new = is_near & ~found & self._in_range(each, abilities, self._boxes)
            found |= new
            if self._passed.size:
                pending += [footholds[index] for index in self._passed[new[self._passed]].tolist()]
        return [footholds[index] for index in np.flatnonzero(found).tolist()]

    def _footholds_in(self, region: int) -> list[Foothold]:
        return list(compress(self.space.footholds, self._regions == region))

    def _near(self, source: Foothold, abilities: Abilities, shut: Doors) -> Doors:
        """Leaves out the doors beyond one move, so that one answer serves many states."""
        return shut and shut & self._doors_near(source, abilities)

    def _in_range(self, source: Foothold, abilities: Abilities, boxes: NDArray[np.float64]) -> Mask:
        found = self._range(source.kind, abilities).holds(source, boxes)
        if WALL_JUMP in abilities:  # which is counted on only to go up
            far, (left, right, y) = 2 * self.physics.widest_gap(), boxes
            found |= (y < source.y) & (left < source.right + far) & (right > source.left - far)
        return found

    def _within_a_move(
        self, source: Foothold, abilities: Abilities, boxes: NDArray[np.float64]
    ) -> Mask:
        found = self._in_range(source, abilities, boxes)
        for each in self._nearby(source, abilities) if self._passed.size else ():
            if each.kind == "spring":
                found |= self._in_range(each, abilities, boxes)
        return found

    def _is_near(self, source: Foothold, zone: Zone, abilities: Abilities) -> bool:
        return bool(self._within_a_move(source, abilities, self._zone_boxes(zone)).any())

    def _find_doors_near(self, source: Foothold, abilities: Abilities) -> Doors:
        is_near = self._within_a_move(source, abilities, self._door_boxes) | (
            WALL_JUMP in abilities
        )
        return frozenset(door for door, _ in compress(self.space.doors, is_near))

    def _find_onward(self, source: Foothold, abilities: Abilities, shut: Doors) -> list[Envelope]:
        """Its envelope, and those of the springs and higher walls that one move can go on from."""

        def ahead(here: Foothold) -> list[Foothold]:
            limit = here.y if here.kind == "wall" else math.inf
            return [
                each
                for each in self._envelope(here, abilities, shut).landings
                if each.kind == "spring" or (each.kind == "wall" and each.y < limit)
            ]

        return [self._envelope(each, abilities, shut) for each in bfs([source], ahead)]

    def _find_envelope(self, source: Foothold, abilities: Abilities, shut: Doors) -> Envelope:
        limits = self._range(source.kind, abilities)
        return Envelope(self.space, self.space.bands(shut), source, limits)

    def _searches(
        self,
        source: Foothold,
        abilities: Abilities,
        shut: Doors,
        via: Zone = (),
        lands: bool = True,
    ) -> Iterator[dict[Foothold, Link]]:
        """The cheapest first. Abilities are tried one at a time, and then together."""
        singles = [frozenset({each}) for each in ABILITIES if each in abilities]
        tries = [
            (Effort.PLAIN, _NONE),
            *((Effort.ABLE, each) for each in singles),
            (Effort.HOPS, _NONE),
        ]
        tries += [(Effort.ABLE, abilities)] * (len(singles) > 1)
        tries += [(Effort.LATE, each) for each in singles if WALL_JUMP not in each]
        for effort, held in tries:
            yield self._search(source, held, self._near(source, held, shut), effort, via, lands)

    def _find_links(
        self,
        source: Foothold,
        abilities: Abilities,
        shut: Doors,
        effort: Effort,
        via: Zone,
        lands: bool,
    ) -> dict[Foothold, Link]:
        if source.kind in ("steep", "wall"):
            return {}
        bands = self.space.bands(shut)
        links = Search(self.motion, bands, source, abilities, effort, via, lands).links
        if effort == Effort.PLAIN and not via:
            links |= {to: Link("walk", source, to) for to in source.walks if to.is_there(shut)}
            links |= {to: Link("climb", source, to) for to in source.climbs if to.is_there(shut)}
        return links


def _around(box: Box) -> Box:
    return Box(box.left - _TOUCH, box.right + _TOUCH, box.top - _TOUCH, box.bottom + _TOUCH)


_navigator = functools.lru_cache(maxsize=4)(Navigator)
