"""Cones: families of sideways motions, each of which a player can really make.

A cone is its leftmost and its rightmost motion. Limits of speed and acceleration are convex, so
every blend of those two can be made as well. Obstacles narrow a cone to a range of its blends,
and its edges then steer apart again. Speeds are in cells a tick.
"""

import math
from collections.abc import Iterator

from msgspec import Struct

from levelmill.model.records import Button

_SLOP = 1e-9


class Cone(Struct, gc=False):  # many are made, and none is in a cycle
    left: float
    left_speed: float
    right: float
    right_speed: float
    y: float
    parent: "Cone | None" = None
    # Either the ticks since its parent, and the speeds that its edges steered towards,
    ticks: int = 0
    left_aim: float = 0.0
    right_aim: float = 0.0
    # or the range of its parent's blends that it keeps.
    first: float = 0.0
    last: float = 1.0
    press: Button = ""  # what the player presses here
    hold: int = 0  # for how many ticks


def blend(left: float, right: float, share: float) -> float:
    return left + (right - left) * share


def shares_within(left: float, right: float, low: float, high: float) -> tuple[float, float]:
    """The blends of `left` and `right` from `low` to `high`. The first is greater if none is."""
    if right - left < _SLOP:
        return (0.0, 1.0) if low - _SLOP <= left <= high + _SLOP else (1.0, 0.0)
    return max((low - left) / (right - left), 0.0), min((high - left) / (right - left), 1.0)


def narrowed(cone: Cone, first: float, last: float) -> Cone:
    x, width = cone.left, cone.right - cone.left
    speed, spread = cone.left_speed, cone.right_speed - cone.left_speed
    left, right = x + width * first, x + width * last
    speeds = speed + spread * first, speed + spread * last
    return Cone(left, speeds[0], right, speeds[1], cone.y, cone, 0, 0.0, 0.0, first, last)


def clipped(cone: Cone, low: float, high: float) -> Cone | None:
    if cone.left >= low - _SLOP and cone.right <= high + _SLOP:
        return cone
    first, last = shares_within(cone.left, cone.right, low, high)
    return narrowed(cone, first, last) if first <= last else None


def steered(speed: float, aim: float, ticks: int, acceleration: float) -> tuple[float, float]:
    """The distance and the speed after so many ticks of `move_toward`."""
    change = abs(aim - speed)
    if change <= acceleration:
        return aim * ticks, aim
    gaining = ticks if change >= acceleration * ticks else int(change / acceleration)
    gain = math.copysign(acceleration * gaining, aim - speed)
    distance = (speed * 2 + gain) * gaining / 2 + gain / 2 + aim * (ticks - gaining)
    return distance, aim if gaining < ticks else speed + gain


def advanced(
    cone: Cone, ticks: int, y: float, low: float, high: float, top_speed: float, acceleration: float
) -> Cone | None:
    """The cone so many ticks later, in all of which it keeps from `low` to `high`."""
    left, right = cone.left, cone.right
    left_aim, right_aim = (low - left) / ticks, (high - right) / ticks
    left_aim = left_aim if left_aim > -top_speed else -top_speed
    right_aim = right_aim if right_aim < top_speed else top_speed
    left_speed, right_speed = left_aim, right_aim
    if abs(left_aim - cone.left_speed) <= acceleration >= abs(right_aim - cone.right_speed):
        left, right = left + left_aim * ticks, right + right_aim * ticks
        return Cone(left, left_speed, right, right_speed, y, cone, ticks, left_aim, right_aim)
    to_left, left_speed = steered(cone.left_speed, left_aim, ticks, acceleration)
    to_right, right_speed = steered(cone.right_speed, right_aim, ticks, acceleration)
    left, right = left + to_left, right + to_right
    moved = Cone(left, left_speed, right, right_speed, y, cone, ticks, left_aim, right_aim)
    kept = clipped(moved, low, high)
    turns = kept and (kept.right_speed < 0 < right - high or kept.left_speed > 0 < low - left)
    if turns and ticks > 1:  # it may have been outside between the ends of the step
        half = advanced(cone, ticks // 2, (cone.y + y) / 2, low, high, top_speed, acceleration)
        return half and advanced(half, ticks - ticks // 2, y, low, high, top_speed, acceleration)
    return kept


def widest(cones: list[Cone]) -> list[Cone]:
    """Leaves out each cone that the others cover."""
    cones.sort(key=lambda cone: (cone.left, -cone.right))
    kept = cones[:1]
    for cone in cones[1:]:
        if cone.right > kept[-1].right + _SLOP:
            if len(kept) > 1 and cone.left <= kept[-2].right:
                kept.pop()
            kept.append(cone)
    return kept


def lineage(cone: Cone, share: float) -> list[tuple[Cone, float]]:
    """The cone's ancestors, from the first, each with the blend that leads to this one."""
    line: list[tuple[Cone, float]] = []
    each: Cone | None = cone
    while each:
        line.append((each, share))
        share, each = blend(each.first, each.last, share), each.parent
    return line[::-1]


def speeds_of(cone: Cone, share: float, acceleration: float) -> Iterator[float]:
    """A blend's speed in each tick since the cone's parent."""
    assert cone.parent
    left, right = cone.parent.left_speed, cone.parent.right_speed
    for _ in range(cone.ticks):
        left = min(max(cone.left_aim, left - acceleration), left + acceleration)
        right = min(max(cone.right_aim, right - acceleration), right + acceleration)
        yield blend(left, right, share)
