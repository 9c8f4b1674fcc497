"""Where things may stand in a side-view level."""

import copy
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from msgspec.structs import replace

from levelmill.analysis.difficulty import cell_at
from levelmill.analysis.jump_range import jump_range
from levelmill.analysis.morphology import rect_fits, shifted
from levelmill.analysis.side_view import Navigator, navigator_of, survey
from levelmill.analysis.side_view.collision import DEADLY, cells_named
from levelmill.model.errors import UnplayableError
from levelmill.model.geometry import Mask, Point, Rect, is_set
from levelmill.model.level import Level
from levelmill.model.movement import SideView
from levelmill.model.records import SideMove

_MIN_STRETCH = 3  # all of a shorter one is a landing


class Footing(NamedTuple):
    floor: Mask  # the cells of level ground that the player surely gets to stand in
    landings: Mask  # those in which needed jumps begin and end
    route: list[SideMove]
    error: UnplayableError | None  # the proof's

    @property
    def spare(self) -> Mask:
        return self.floor & ~self.landings


_known: WeakKeyDictionary[Navigator, tuple[object, Footing]] = WeakKeyDictionary()


def has_jumps(level: Level) -> bool:
    return level.proof == SideView.proof


def footing_of(level: Level) -> Footing:
    """With every door open. Steps share one answer, until the cells or the level's ends change."""
    level = unlocked(level)
    navigator, key = navigator_of(level), (level.start, level.exit)
    if navigator not in _known or _known[navigator][0] != key:
        _known[navigator] = key, _find(level)
    return _known[navigator][1]


def unlocked(level: Level) -> Level:
    """A lock may be there before its key is."""
    opened = copy.copy(level)
    opened.doors = (
        [replace(door, lock=None) for door in level.doors] if level.locks else level.doors
    )
    return opened


def _find(level: Level) -> Footing:
    found = survey(level)
    floor, landings = np.zeros_like(level.walkable), np.zeros_like(level.walkable)
    for cells in (each.cells for each in found.reached if each.kind == "floor"):
        (left, y), (right, _) = cells[0], cells[-1]
        if level.bounds.holds((left, y)):
            floor[y, left : right + 1] = True
            landings[y, left : right + 1] |= len(cells) < _MIN_STRETCH
            for x, beyond in ((left, left - 1), (right, right + 1)):  # a brink is a take-off
                landings[y, x] |= is_set(level.walkable, (beyond, y))
    for x, y in filter(level.bounds.holds, found.landings):
        landings[y, x] = True
    return Footing(floor & level.passable(), landings, found.route, found.error)


def stretch_around(mask: Mask, cell: Point) -> Rect:
    """The run of set cells in this one's row."""
    (left, y), right = cell, cell[0]
    while is_set(mask, (left - 1, y)):
        left -= 1
    while is_set(mask, (right + 1, y)):
        right += 1
    return Rect(left, y, right - left + 1, 1)


def hurdle_sites(level: Level, size: Point) -> Mask:
    """The top left cells where a thing of this size leaves a take-off, a landing and headroom.

    No jump of the route passes there, and no actor stands near.
    """
    movement = level.movement
    assert isinstance(movement, SideView)
    footing, jump, (width, height) = footing_of(level), jump_range(movement), size
    side, above = jump.min_landing + 1, jump.apex + jump.body_height
    ground, spare = footing.floor.copy(), footing.spare
    flown = (cell_at(at) for move in footing.route for at in move.path)
    for x, y in filter(level.bounds.holds, flown):
        spare[y, x] = False
    for x, y in (actor.cell for actor in level.actors):
        ground[y, x] = False
    sites = shifted(rect_fits(ground, width + 2 * side, 1), -side, height - 1)
    sites &= shifted(rect_fits(spare, width + 2, 1), -1, height - 1)
    air = level.passable() & ~cells_named(level, DEADLY)
    sites &= shifted(rect_fits(air, width + 2 * side, above), -side, height - above)
    return sites & (height <= jump.height)
