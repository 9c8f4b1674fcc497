"""How hard a side-view level is, measured on the jumps of its easiest route."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from levelmill.analysis.side_view import navigator_of
from levelmill.analysis.side_view.collision import DEADLY, cells_named
from levelmill.model.geometry import Mask, Point
from levelmill.model.level import Level
from levelmill.model.records import Position, SideMove

_REACH, _DANGER, _PRECISION = 0.65, 0.15, 0.2  # their shares of a jump's difficulty
_ROOMY = 6  # the cells of a landing that takes no aim


class Difficulty(NamedTuple):
    jumps: int
    difficulty: float  # the mean of `by_room`
    hardest_jump: float
    difficulty_rise: float  # from the first half of the rooms to the second
    by_room: dict[int, float]  # each room's hardest jump, in the order of the route


def difficulty_of(level: Level, route: Sequence[SideMove]) -> Difficulty:
    """A jump scores up to 1: for its reach, for death below it, and for a narrow landing."""
    navigator, deadly = navigator_of(level), cells_named(level, DEADLY)
    jumps = [move for move in route if move.kind == "jump"]
    by_room: dict[int, float] = {}
    for move in jumps:
        landing = navigator.at(cell_at(move.end))
        width = len(landing.cells) if landing and landing.kind == "floor" else _ROOMY
        score = _REACH * move.hardness + _PRECISION * max(_ROOMY - width, 0) / (_ROOMY - 1)
        columns = dict(map(cell_at, move.path))
        score += _DANGER * any(_is_fatal(level, deadly, cell) for cell in columns.items())
        room = max(level.room_id_at(cell_at(each)) for each in (move.start, move.end))
        by_room[room] = max(by_room.get(room, 0.0), round(score, 2))
    scores = list(by_room.values())
    half = len(scores) // 2
    rise = _mean(scores[-half:]) - _mean(scores[:half]) if half else 0.0
    return Difficulty(len(jumps), _mean(scores), max(scores, default=0.0), round(rise, 2), by_room)


def cell_at(feet: Position) -> Point:
    return math.floor(feet[0]), math.floor(feet[1] - 0.5)


def _is_fatal(level: Level, deadly: Mask, cell: Point) -> bool:
    """Whether a fall from here ends in a hazard, or out of the level."""
    x, y = cell
    below = zip(deadly[y:, x].tolist(), level.walkable[y:, x].tolist(), strict=True)
    return next((kills for kills, is_open in below if kills or not is_open), True)


def _mean(scores: Sequence[float]) -> float:
    return round(math.fsum(scores) / max(len(scores), 1), 2)
