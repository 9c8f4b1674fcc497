"""A plan: a level drawn as rooms and links, before it has any geometry."""

from typing import TypeAlias

from msgspec import Struct

from levelmill.model.geometry import Point
from levelmill.model.search import bfs

Names: TypeAlias = tuple[str, ...]


class _Described(Struct, frozen=True, omit_defaults=True, kw_only=True):
    description: str = ""  # the author's own note


class PlanShape(_Described, frozen=True):
    """A bare room. The cells along its outline are wall."""

    outline: tuple[Point, ...]  # its corners, in order
    door_width: int = 1
    corner_gap: int = 1  # from a door's cells to every corner
    doors: tuple[tuple[Point, Point], ...] = ()  # the only stretches of wall that take doors
    door_type: str = ""
    kind: str = "room"
    tags: Names = ()
    weight: float = 1.0
    floor: str = "floor.stone"
    wall: str = "wall.stone"


class PlanRoom(_Described, frozen=True):
    name: str
    shapes: Names = ()  # the plan's own
    pieces: Names = ()  # the names, kinds or tags of the set's pieces
    kind: str = ""  # by default, that of the shape or piece that it gets
    tags: Names = ()
    keys: Names = ()
    at: tuple[float, float] | None = None  # where the editor draws it, which no level depends on


class PlanLink(_Described, frozen=True):
    rooms: tuple[str, str]
    lock: Names = ()  # the keys that it needs, all together
    corridor: bool | Names | None = None  # or the shapes and pieces that the corridor may use

    @property
    def title(self) -> str:
        return f"the link from '{self.rooms[0]}' to '{self.rooms[1]}'"


class RoomPlan(_Described, frozen=True):
    rooms: tuple[PlanRoom, ...]
    links: tuple[PlanLink, ...] = ()
    shapes: dict[str, PlanShape] = {}
    rotate: bool = False  # these two hold for `shapes`; a set's pieces have their own rules
    mirror: bool = False
    corridors: bool = False
    start: str = ""  # by default, the first room
    exit: str = ""  # by default, the room behind most doors

    @property
    def start_name(self) -> str:
        return self.start or self.rooms[0].name

    def depths(self) -> dict[str, int]:
        """The fewest links from the start to each room that they lead to, nearest first."""
        neighbours: dict[str, list[str]] = {room.name: [] for room in self.rooms}
        for first, second in (link.rooms for link in self.links):
            neighbours[first].append(second)
            neighbours[second].append(first)
        return bfs([self.start_name], neighbours.__getitem__)

    def exit_name(self) -> str:
        return self.exit or next(reversed(self.depths()))
