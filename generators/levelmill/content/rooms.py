"""The table of room kinds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from levelmill.content.table.columns import ANY, Column, Row, name_of
from levelmill.content.table.reader import Rows, read_and_warn, sample
from levelmill.model.errors import ParameterError, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.geometry import Rect
from levelmill.model.level import Level

KEEPERS = {"shop": "shopkeeper", "museum": "curator", "guild": "guild_master"}
LANDING, CELLAR_PASSAGE = "landing", "cellar_passage"  # above and below a hall with stairs
NEW_ROOMS = "To add a room kind to a house, set 'rooms_table' to a table that has it."

ROOM_HEADERS = ("room", "rooms", "room kind", "room type", "room name", "location", "where")

Households = Annotated[tuple[str, ...], Column(shorthand=True)]

_MAX_CELLS = 2048 * 2048


@dataclass(frozen=True, kw_only=True)
class RoomKind(Row):
    subjects = ("room", "rooms")

    kind: Annotated[str, Column((*ROOM_HEADERS, "name", "type"), unique=True, fallbacks=("id",))]
    least_area: Annotated[int, Column(("least size",), least=1, most=_MAX_CELLS)] = 9
    usual_area: Annotated[
        int | None, Column(("usual size", "area", "size"), least=1, most=_MAX_CELLS)
    ] = None
    most_area: Annotated[int | None, Column(("most size",), least=9, most=_MAX_CELLS)] = None
    least_side: Annotated[int, Column(least=1, most=2048)] = 3
    least_count: Annotated[int, Column(("least",), least=0, most=5000)] = 0
    required_from: Annotated[int, Column(least=0)] = 1
    most_count: Annotated[int | None, Column(("most",), least=0)] = None
    most_per: Annotated[int | None, Column(least=1)] = None
    weight: Annotated[float, Column(("chance", "frequency"), least=0, most=1e9)] = 1.0
    passage: Literal["prefer", "fine", "avoid", "never"] = "fine"
    depth: Literal["front", "any", "deep"] = "any"
    entrance: bool = False
    outer_wall: bool = False
    outdoor: bool = False
    beside: Annotated[tuple[str, ...], Column(("next to", "near"), refers="kind")] = ()
    not_beside: Annotated[tuple[str, ...], Column(("not next to",), refers="kind")] = ()
    floor: Annotated[tuple[str, ...], Column(("floors",))] = ("wood",)
    buildings: Annotated[tuple[str, ...], Column(("building",))] = ()
    daylight: Annotated[bool, Column(shorthand=True)] = False
    back_door: Annotated[bool, Column(shorthand=True)] = False
    households: Households = ()
    wanted_by: Annotated[tuple[str, ...], Column(shorthand=True)] = ()
    storeys: Annotated[tuple[str, ...], Column(shorthand=True)] = ()
    count: Annotated[int | None, Column(least=0, most=5000, shorthand=True)] = field(
        default=None, compare=False
    )
    required: Annotated[bool, Column(("mandatory",), shorthand=True)] = field(
        default=False, compare=False
    )

    def __post_init__(self) -> None:
        least = max(self.least_count, self.count or 0, int(self.required))
        object.__setattr__(self, "least_count", least)
        if self.most_count is None:
            object.__setattr__(self, "most_count", self.count)

    def faults(self) -> Iterator[tuple[str, str]]:
        if self.most_area is not None and self.most_area < self.least_area:
            yield "most_area", f"It is {self.most_area}, below the least area, {self.least_area}."
        elif self.most_area is not None and self.most_area < self.smallest:
            side = self.least_side
            cause = f"a least side of {side} needs {side} x {side} = {self.smallest} cells"
            yield "most_area", f"It is {self.most_area}, but {cause}."
        elif self.usual_area and not self.holds(self.usual_area):
            yield "usual_area", "It must lie between the least and the most area."
        yield from self.range_faults("count")
        if self.entrance and self.passage == "never":
            yield "entrance", "An entrance is walked through, so its passage can't be 'never'."

    @property
    def smallest(self) -> int:
        return max(self.least_area, self.least_side**2)

    @cached_property
    def usual(self) -> int:
        most = self.most_area or max(2 * self.smallest, 72)
        return self.usual_area or (self.smallest + most) // 2

    def holds(self, area: int) -> bool:
        return self.least_area <= area <= (self.most_area or area)

    def fits(self, floor: Rect) -> bool:
        return self.holds(floor.area) and min(floor.width, floor.height) >= self.least_side

    def least_among(self, rooms: int) -> int:
        return self.least_count if rooms >= self.required_from else 0

    def most_among(self, rooms: int) -> int:
        if self.most_count is None:
            return rooms
        return self.most_count * (-(-rooms // self.most_per) if self.most_per else 1)


def read_room_kinds(file: ContentFile | None = None) -> Rows[RoomKind]:
    """The user's table, or else the built-in one."""
    return read_and_warn(RoomKind, file or sample("rooms.csv"))


def known_room_kinds(others: Iterable[str] = ()) -> set[str]:
    """The rooms that a table may name: those of the built-in layouts, and `others`."""
    built_in = (kind.kind for kind in read_room_kinds())
    return {"cave", LANDING, CELLAR_PASSAGE, *built_in, *map(name_of, others)}


def room_kinds_of(level: Level) -> set[str]:
    """Those that it has, and those that its layout says another seed could have."""
    return {*(room.kind for room in level.rooms), *level.data.get("room_kinds", ())}


def kinds_in(building: str, table: Sequence[RoomKind]) -> list[RoomKind]:
    """The rows for one building. A table that names no building serves them all."""
    named = {name for kind in table for name in kind.buildings} - {ANY}
    if named and name_of(building) not in named:
        raise ParameterError(
            f"{unknown_name('building', building, named)} "
            "The column 'buildings' of 'rooms_table' sets what 'building' may be."
        )
    wanted = {ANY, name_of(building)}
    return [kind for kind in table if not kind.buildings or wanted.intersection(kind.buildings)]
