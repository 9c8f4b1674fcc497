"""What the player must reach, whatever the movement, and the message for a goal out of reach."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from levelmill.model.errors import UnplayableError
from levelmill.model.geometry import STEP, Mask, Rect
from levelmill.model.level import Level
from levelmill.model.movement import crossings_of
from levelmill.model.records import LevelObject, Room
from levelmill.model.stairs import landing_of, stairs_of

ENTRANCE = "entrance"  # in a chunk, the area before the way into another level
_MAX_GOALS_NAMED = 5


class Goal(NamedTuple):
    """Reaching any one cell of `rect` will do."""

    name: str
    rect: Rect
    room: Room | None = None  # if set, only this room's floor counts
    from_beside: bool = False  # a cell beside one of its sides counts too


def goals_of(level: Level) -> list[Goal]:
    """The exit, every room, every building's door, every object that is used, and every landing.

    In a chunk, every entrance too.
    """
    goals, stairs = [], stairs_of(level)
    if level.exit is not None:
        goals.append(Goal(f"the exit at {level.exit}", Rect(*level.exit, 1, 1)))
    goals += [Goal(f"room {room.id} ({room.kind})", room.bounds, room) for room in level.rooms]
    for building in level.buildings:
        x, y = level.doors[building.door].cells[0]
        name = f"the front door of building {building.id} ({building.kind}) at {x, y}"
        goals.append(Goal(name, Rect(x, y, 1, 1)))
    if crossings_of(level.movement) is not None:
        rects = (rect for area in level.areas if area.name == ENTRANCE for rect in area.rects)
        goals += [Goal(f"the entrance at {rect.x, rect.y}", rect) for rect in rects]
    for each in stairs:
        goals += [
            _goal_of(each),
            Goal(f"the landing of {named(each)}", Rect(*landing_of(each), 1, 1)),
        ]
    wanted = (thing for thing in level.objects if thing.items or thing.gives or thing.used_from)
    return goals + [_goal_of(thing) for thing in wanted if thing not in stairs]


def _goal_of(thing: LevelObject) -> Goal:
    if thing.used_from:
        name = f"the {thing.used_from} side of {named(thing)}"
        return Goal(name, thing.rect.beside(thing.used_from))
    return Goal(named(thing), thing.rect, from_beside=True)


def cells_near(level: Level, *goals: Goal) -> Mask:
    """The cells on these goals and beside them."""
    cells = np.zeros_like(level.walkable)
    for _, rect, room, _ in goals:
        for dx, dy in [(0, 0), *STEP.values()]:
            window = rect._replace(x=rect.x + dx, y=rect.y + dy).slices
            cells[window] |= room is None or level.room_at[window] == room.id
    return cells


def out_of_reach(goals: Sequence[Goal], cause: str, who: str = "The player") -> UnplayableError:
    more = len(goals) - _MAX_GOALS_NAMED
    names = "; ".join(goal.name for goal in goals[:_MAX_GOALS_NAMED])
    rest = f" and {more} more" if more > 0 else ""
    error = UnplayableError(f"{who} can't reach {names}{rest}. {cause}")
    error.missed = goals
    return error


def named(thing: LevelObject) -> str:
    return f"the {thing.kind} (object {thing.id}) at {thing.cell}"
