"""The things in a level. Each record's `id` is its index in its list."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from levelmill.model.art import SceneSource
from levelmill.model.geometry import Direction, Point, Rect

OUTSIDE = -1
OPENING = "opening"  # the kind of a door that the sky lies open over, so that no lock bars it
CHECKPOINT = "checkpoint"  # the kind of object

Role: TypeAlias = Literal["progress", "treasure"]
Position: TypeAlias = tuple[float, float]
Button: TypeAlias = Literal["", "jump", "dash", "down"]


class Room(Struct):
    id: int
    kind: str
    bounds: Rect
    center: Point  # a floor cell, even where the middle of `bounds` is none
    tags: list[str] = []
    data: dict[str, Any] = {}
    # These three are set by `survey_route`.
    depth: int = 0  # doors from the start
    zone: int = 0  # progress locks passed on the way here
    on_main_route: bool = False
    name: str = ""  # what a plan calls it


class Door(Struct):
    id: int
    rooms: tuple[int, int]  # OUTSIDE stands second
    cells: list[Point]  # the whole passage between the two floors
    lock: int | None = None
    kind: str = "door"
    facing: Direction = "south"  # the way through, from the first room to the second
    data: dict[str, Any] = {}


class Lock(Struct):
    id: int
    role: Role
    needs: list[str]
    consumes: bool = False  # each of its doors then uses up all that it needs
    kind: str = "key"  # a row of the table of lock kinds
    data: dict[str, Any] = {}


class Move(Struct):
    """One step of a walkthrough."""

    action: Literal["take", "open", "exit"]
    cell: Point  # where the player stands
    object: int | None = None
    door: int | None = None
    role: Role = "progress"


class SideMove(Struct):
    """One move in a side view. It begins and ends at rest.

    Positions are those of the middle of the feet, in cells.
    """

    kind: Literal["walk", "climb", "jump", "drop", "take", "open"]
    start: Position
    end: Position
    # Of a jump or a drop, with its run-up: ticks, the stick from -1 to 1, and the button held.
    inputs: list[tuple[int, float, Button]] = []
    path: list[Position] = []
    hardness: float = 0.0  # from 0 to 1, which is the limit of the jump
    needs: list[str] = []  # abilities
    grabs: bool = False  # whether it ends on a ladder
    object: int | None = None
    door: int | None = None


class Shape(Struct):
    """Collision that does not fill its cell. Its cells collide by their shapes alone."""

    points: list[Position]  # a polygon, in which the cell runs from (0, 0) to (1, 1)
    cells: list[Point]
    one_way: bool = False


class Item(Struct):
    name: str
    category: str = ""
    value: int = 0
    weight: float = 0.0
    volume: float = 0.0
    data: dict[str, Any] = {}


class LevelObject(Struct):
    id: int
    kind: str
    cell: Point  # top left
    size: Point = (1, 1)  # as placed
    facing: Direction = "south"
    room: int = OUTSIDE
    blocks: bool = False
    gives: list[str] = []
    items: list[Item] = []
    # A "wall" object hangs on wall cells, facing its room; a "flat" one lies under other things.
    mount: Literal["floor", "wall", "flat"] = "floor"
    data: dict[str, Any] = {}
    used_from: Direction | None = None  # if set, it is in reach only from the cells on this side

    @property
    def rect(self) -> Rect:
        return Rect(*self.cell, *self.size)


class Appearance(Struct):
    """A person's look: a part for each slot, and a skin tone."""

    parts: dict[str, str]
    skin: str


class Actor(Struct):
    id: int
    kind: str
    cell: Point
    room: int = OUTSIDE
    roam: list[Rect] = []  # it wanders over the passable cells of these; with none it stands still
    look: Appearance | None = None
    data: dict[str, Any] = {}


class Area(Struct):
    """A named part of the level. Areas may overlap rooms and each other."""

    id: int
    name: str
    rects: list[Rect]
    data: dict[str, Any] = {}


class LevelRef(Struct):
    """All that it takes to ask for another level, which is then the same every time."""

    recipe: str
    seed: str
    params: dict[str, Any] = {}


class Building(Struct):
    """A building seen from outside. Its inside is a level of its own."""

    id: int
    kind: str
    rects: list[Rect]  # overlapping, and together its footprint
    door: int  # the id of its front door
    theme: str
    interior: LevelRef
    data: dict[str, Any] = {}


class Slot(Struct):
    """A place that offers to take a gameplay object of some type."""

    id: int
    type: str
    cell: Point
    size: Point = (1, 1)
    facing: Direction = "south"
    room: int = OUTSIDE
    data: dict[str, Any] = {}
    used_by: str = ""  # the name of the request that took it
    host: int | None = None  # the object that offers it
    authored: bool = True  # false if levelmill found it; such a slot is kept only once it is used

    @property
    def rect(self) -> Rect:
        return Rect(*self.cell, *self.size)


class Placement(Struct):
    """Where a painted piece lies: mirrored left to right, then turned clockwise."""

    id: int
    room: int
    piece: str
    rect: Rect  # as placed
    turns: int = 0
    mirror: bool = False
    has_art: bool = False  # whether `Level.art` draws it, and not the skin
    scene: SceneSource | None = None
    data: dict[str, Any] = {}
