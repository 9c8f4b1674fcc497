"""The searches of the movements whose every move can be undone: walking, and going by doors.

Connected-component labelling splits the level at its locked doors, and `unlocking` then tries the
orders in which those can be opened.
"""

from typing import NamedTuple

import numpy as np

from levelmill.analysis.crossings import check_crossings, joined_beyond_borders
from levelmill.analysis.goals import Goal, cells_near, goals_of, named, out_of_reach
from levelmill.analysis.regions import label_regions, union_find
from levelmill.analysis.unlocking import Ending, every_ending, locked_door, regions_by
from levelmill.analysis.width import describe_bottleneck, narrowed
from levelmill.model.geometry import IntGrid, Mask
from levelmill.model.level import Level
from levelmill.model.pieces import END_CAP


class _Failure(NamedTuple):
    missed: list[int]  # indices into the goals
    reached: Mask
    ending: Ending


def search_walking(level: Level, goals: list[Goal]) -> None:
    regions = regions_between_locks(level, level.passable())
    check_crossings(level, regions)
    _check_reach(level, joined_beyond_borders(level, regions), goals)
    if level.player_width > 1:
        _check_width(level, goals)


def search_by_doors(level: Level, goals: list[Goal]) -> None:
    _check_reach(level, regions_between_locks(level, level.passable(), join_rooms=True), goals)


def _check_reach(level: Level, regions: IntGrid, goals: list[Goal]) -> None:
    if failure := first_failure(level, regions, goals):
        missed = [goals[each] for each in failure.missed]
        cause = _cause_of(level, failure.reached, failure.ending, cells_near(level, *missed))
        raise out_of_reach(missed, cause)


def _check_width(level: Level, goals: list[Goal]) -> None:
    eroded = narrowed(level)
    regions = joined_beyond_borders(level, regions_between_locks(eroded, eroded.walkable))
    # An end cap is a mere recess, which a wide player need not enter.
    pairs = zip(goals, goals_of(eroded), strict=True)
    kept = [pair for pair in pairs if not (pair[0].room and pair[0].room.kind == END_CAP)]
    if failure := first_failure(eroded, regions, [wide for _, wide in kept]):
        missed = [kept[each][0] for each in failure.missed]
        shut = [level.doors[door.id] for door in failure.ending.shut]
        cause = describe_bottleneck(
            level, failure.reached, shut, (cells_near(level, g) for g in missed)
        )
        raise out_of_reach(
            missed,
            cause or "No way there is wide enough. Lower 'player_width'.",
            who=f"A player {level.player_width} cells wide",
        )


def first_failure(level: Level, regions: IntGrid, goals: list[Goal]) -> _Failure | None:
    targets = [_regions_of(goal, level, regions) for goal in goals]
    vital = {min(found) for target in targets if len(found := target - {0}) == 1}
    for ending in every_ending(level, regions, vital):
        if missed := [n for n, target in enumerate(targets) if ending.reached.isdisjoint(target)]:
            return _Failure(missed, np.isin(regions, sorted(ending.reached)), ending)
    return None


def _regions_of(goal: Goal, level: Level, regions: IntGrid) -> frozenset[int]:
    if goal.from_beside:
        return regions_by(regions, goal.rect)
    window = goal.rect.slices
    inside = (
        regions[window][level.room_at[window] == goal.room.id] if goal.room else regions[window]
    )
    return frozenset(np.flatnonzero(np.bincount(inside.ravel())).tolist())


def regions_between_locks(level: Level, passable: Mask, *, join_rooms: bool = False) -> IntGrid:
    """Numbers the parts that can be walked freely. Each piece of a locked door is a part too."""
    locked = [door for door in level.doors if door.lock is not None]
    free = passable.copy()
    for door in locked:
        for x, y in door.cells:
            free[y, x] = False
    regions, count = label_regions(free)
    if join_rooms:
        regions = _joined_within_rooms(level, regions, count)
    for door in locked:
        for x, y in door.cells:
            if passable[y, x]:
                count += 1
                regions[y, x] = count
    return regions


def _joined_within_rooms(level: Level, regions: IntGrid, count: int) -> IntGrid:
    """Gives one number to all the parts that have floor in the same room."""
    on_floor = (level.room_at >= 0) & (regions > 0)
    rooms = level.room_at[on_floor] + count + 1
    joined = union_find(count + 1 + len(level.rooms), regions[on_floor], rooms)
    return joined.astype(np.int32)[regions]


def _cause_of(level: Level, reached: Mask, ending: Ending, missed: Mask) -> str:
    """`missed` has the cells of the goals. An obstacle comes first: it may be what hides a key."""
    parts, _ = label_regions(level.passable() & ~reached)
    behind_locks = {int(parts[y, x]) for door in ending.shut for x, y in door.cells}
    cut_off = set(parts[missed].tolist()) - behind_locks
    in_reach = reached.astype(np.int32)
    doorways = {cell for door in level.doors for cell in door.cells}
    for thing in sorted(level.objects, key=lambda thing: doorways.isdisjoint(thing.rect.cells())):
        if (
            thing.blocks
            and regions_by(in_reach, thing.rect)
            and regions_by(parts, thing.rect) & cut_off
        ):
            return f"The way is blocked by {named(thing)}. Move it, or let it not block."
    if ending.shut:
        return locked_door(level, ending)
    return f"No open way leads there from the start at {level.start}. Add a door or a passage."
