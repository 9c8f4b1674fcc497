"""What the next room should be: its part in the level, its difficulty and its direction."""

from typing import Literal, NamedTuple, TypeAlias

from levelmill.model import limits
from levelmill.model.geometry import Direction, Point

Way: TypeAlias = Literal["across", "up", "down"]
Role: TypeAlias = Literal["start", "challenge", "rest", "gate", "goal", "passage", "reward"]

_USABLE = limits.SIDE.max - 200  # cells, with a margin for the rooms that turn the route
_ROOMS_WIDE = 2.2  # of a level that climbs or descends


class Stop(NamedTuple):
    role: Role
    progress: float  # from 0 at the start to 1 at the exit
    difficulty: float
    heading: Direction = "east"
    turns: bool = False  # it should send the route back the other way
    forks: bool = False  # a side branch should leave it
    ability: str = ""  # that a gate needs, or that a reward or the fork's branch gives
    abilities: frozenset[str] = frozenset()  # those gained before it


class Course:
    """The route runs to and fro within one width, as an ox ploughs. A wide one never turns."""

    def __init__(self, way: Way, rooms: int, room_size: Point, difficulty: float) -> None:
        self.way, self._difficulty = way, difficulty
        length, height = rooms * room_size[0], rooms * room_size[1]
        self.steepness = min(_USABLE / height, 1.0)  # the share of rooms that may climb or descend
        if way == "across":
            tiers = -(-length // _USABLE)
            self.width = length // tiers if tiers > 1 else _USABLE
        else:
            self.width = min(int(_ROOMS_WIDE * room_size[0] / self.steepness**2), _USABLE)
        side = limits.SIDE.max
        self.origin = (side - self.width) // 2, {"up": side - 150, "down": 100}.get(way, side // 8)

    def difficulty_at(self, progress: float) -> float:
        first, last = max(self._difficulty - 0.4, 0.0), min(self._difficulty + 0.33, 1.0)
        return first + (last - first) * progress

    def is_past_edge(self, x: int, heading: Direction) -> bool:
        along = x - self.origin[0]
        return along > self.width if heading == "east" else along < min(self.width // 4, 40)
