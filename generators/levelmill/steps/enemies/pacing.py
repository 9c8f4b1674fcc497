"""Tension along the walkthrough: it rises to each key and to the boss, and rests after each."""

from collections.abc import Collection
from itertools import pairwise

from levelmill.analysis.route import main_route
from levelmill.analysis.spaces import Spaces
from levelmill.analysis.walkthrough import spaces_entered
from levelmill.model.geometry import Point
from levelmill.model.level import Level
from levelmill.model.pieces import END_CAP, SECRET, SHOP
from levelmill.model.search import bfs
from levelmill.steps.choosing import rooms_named

TENSION = "tension"  # in a room's data: the share of its budget that it spends
_REST, _LOW, _ASIDE, _PEAK, _CLIMAX = 0.0, 0.3, 0.5, 1.0, 1.5
_LONGEST_RISE = 5  # rooms; a longer stretch rests on the way


def set_pace(level: Level, lairs: Collection[int]) -> dict[int, Point]:
    """Sets each room's tension. Gives, for each room that must be guarded, the cell to guard."""
    prizes = (t for t in level.objects if t.room >= 0 and (t.gives or t.data.get("reward")))
    posts = {thing.room: thing.cell for thing in reversed(list(prizes))}
    posts |= {room: level.rooms[room].center for room in sorted(lairs)}
    _set_tension(level, lairs, posts)
    return posts


def _set_tension(level: Level, lairs: Collection[int], guarded: Collection[int]) -> None:
    spaces = Spaces(level)
    walk = spaces_entered(spaces) if level.walkthrough else [way.far for way in main_route(spaces)]
    tour = list(dict.fromkeys([spaces.start, *walk]))
    needs = {need for lock in level.locks if lock.role == "progress" for need in lock.needs}
    keys = {thing.room for thing in level.objects if needs.intersection(thing.gives)}
    bosses = {spaces.of_room[room] for room in lairs}
    peaks = bosses | {spaces.of_room[room] for room in keys if room >= 0}
    ends = [0, *(index for index, space in enumerate(tour) if index and space in peaks)]
    posts = {spaces.of_room[room] for room in guarded}
    by_space = dict.fromkeys(tour, _REST)
    for first, last in pairwise(ends if bosses.intersection(tour) else [*ends, len(tour) - 1]):
        # The rest after a key waits for a room that has nothing to guard.
        rest = next((at for at in range(first + 1, last) if tour[at] not in posts), last)
        stretch = tour[(rest if first else 0) + 1 : last]
        if tour[last] in bosses:
            stretch = stretch[:-1]  # the calm before it
        by_space |= zip(stretch, _rising(len(stretch)), strict=True)
        by_space[tour[last]] = _PEAK if last else _REST
    calm = rooms_named(level, [SHOP, SECRET, END_CAP])
    ways = spaces.ways
    aside = bfs(tour, lambda space: (way.far for way in ways.get(space, ())))
    for room, space in zip(level.rooms, spaces.of_room, strict=True):
        tension = by_space.get(space, min(_ASIDE + 0.1 * aside.get(space, 0), _PEAK))
        if room.id in lairs:
            tension = _CLIMAX
        elif room.id in guarded:
            tension = max(tension, _ASIDE)
        elif room.id in calm:
            tension = _REST
        room.data[TENSION] = round(tension, 2)


def _rising(rooms: int) -> list[float]:
    if rooms > _LONGEST_RISE + 1:
        return [*_rising(rooms // 2), _REST, *_rising(rooms - rooms // 2 - 1)]
    return [_LOW + (_PEAK - _LOW) * (index + 0.5) / (rooms + 1) for index in range(rooms)]
