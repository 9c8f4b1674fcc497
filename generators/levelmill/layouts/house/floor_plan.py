"""A house's rooms and doorways, before they become cells."""

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from levelmill.content.rooms import RoomKind
from levelmill.model.errors import GenerationError
from levelmill.model.geometry import Direction, Rect


class FailureStage(IntEnum):
    DOORS = auto()
    REQUIRED_KINDS = auto()
    OTHER_KINDS = auto()
    EXTRA_DOORS = auto()


class FloorPlanError(GenerationError):
    """This plan breaks a rule. If all do, the one that got furthest shows the real obstacle."""

    def __init__(self, stage: FailureStage, message: str) -> None:
        super().__init__(message)
        self.stage = stage


class Wall(NamedTuple):
    """A stretch with a room's floor on each side, so that it holds no corner or junction."""

    first: int  # the room to its north or west
    second: int
    cells: Rect
    is_upright: bool

    @property
    def length(self) -> int:
        return self.cells.height if self.is_upright else self.cells.width


@dataclass
class FloorPlan:
    floors: list[Rect]
    outer_sides: list[list[Direction]]
    entrance: int
    doorways: list[Wall]
    blank_walls: list[Wall]  # where a further door would fit
    kinds: list[RoomKind]
    score: float = 0.0  # how well the kinds suit their rooms, on average
    ways: int = 0  # so many of the first rooms are the hall and the corridors
    faults: int = 0  # what a visitor would find odd

    def neighbours(self) -> list[list[int]]:
        """For each room, those that its doors lead to."""
        beyond: list[list[int]] = [[] for _ in self.floors]
        for first, second, *_ in self.doorways:
            beyond[first].append(second)
            beyond[second].append(first)
        return beyond
