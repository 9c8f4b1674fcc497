"""The storeys of a building: their parameters, and the stairs that join them.

Each storey is a level. All have one size and frame, so stairs cover the same cells on both storeys.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from levelmill.model.generator import about
from levelmill.model.geometry import OPPOSITE, Direction, Point, Rect, moved
from levelmill.model.level import Level
from levelmill.model.records import LevelObject
from levelmill.model.stairs import DOWN, LANDING, UP, landing_of, stairs_of

STOREYS, STOREY, CELLAR = "storeys", "storey", "cellar"  # parameters
# In a storey's data, besides the first two of those.
ELEVATION, EXIT_STOREY, KEYS_ELSEWHERE = "elevation", "exit_storey", "keys_elsewhere"
KEY_STOREY = "key_storey"  # in a lock's data, or in that of a door which is yet to be locked
FLIGHT, LADDER, LIFT = "flight", "ladder", "lift"

Storeys: TypeAlias = Annotated[int, about("How many storeys, each of which is a level.", 1, 8)]
Storey: TypeAlias = Annotated[int, about("Which storey to make, from 0.")]
StairKind: TypeAlias = Annotated[
    Literal["flight", "ladder", "lift"], about("What joins two storeys.")
]
FlightLength: TypeAlias = Annotated[int, about("Cells from a flight's foot to its top.", 1, 12)]

NO_FLIGHT_FITS = (
    "No room has space for a {kind}, so a ladder joins the storeys. Make the rooms larger, lower "
    "'flight_length', or set 'stairway' to 'ladder'."
)


class StairShape(NamedTuple):
    kind: str
    length: int
    width: int

    def size(self, foot: Direction) -> Point:
        return (self.length, self.width) if foot in ("east", "west") else (self.width, self.length)


class Stairway(NamedTuple):
    """Stairs between two storeys."""

    kind: str
    rect: Rect
    foot: Direction  # the side on which the lower storey has its landing

    def side(self, *, is_lower: bool) -> Direction:
        return self.foot if is_lower or self.kind != FLIGHT else OPPOSITE[self.foot]

    def add_to(self, level: Level, to_storey: int, *, is_lower: bool) -> None:
        side = self.side(is_lower=is_lower)
        cells = list(self.rect.beside(side).cells())
        level.add_object(
            f"{UP if is_lower else DOWN}.{self.kind}",
            self.rect[:2],
            size=self.rect[2:],
            facing=side,
            mount="flat",
            data={STOREY: to_storey, LANDING: list(cells[(len(cells) - 1) // 2])},
        )


def stair_shapes(kind: str, flight_length: int, door_width: int) -> list[StairShape]:
    """The one that is asked for, then the ladder that stands in where it has no space."""
    square = max(door_width, 2)
    sizes = {FLIGHT: (flight_length, door_width), LADDER: (1, door_width), LIFT: (square, square)}
    return [StairShape(each, *sizes[each]) for each in dict.fromkeys([kind, LADDER])]


def storeys_of(values: Mapping[str, Any]) -> range:
    """By a request's values. A cellar is storey -1."""
    return range(-bool(values.get(CELLAR)), values[STOREYS])


def is_storey(level: Level) -> bool:
    return EXIT_STOREY in level.data


def mark_storey(
    level: Level, storey: int, storeys: Sequence[int], elevation: int, exit_storey: int
) -> None:
    """For a level that has its stairs. The building's start lies on storey 0."""
    level.data |= {STOREY: storey, STOREYS: list(storeys)}
    level.data |= {ELEVATION: elevation, EXIT_STOREY: exit_storey}
    if stairs := _stairs_toward(level, 0):
        level.start = landing_of(stairs)
    exit_by_stairs(level)


def exit_by_stairs(level: Level) -> None:
    """A building has one exit. That of each other storey lies on the stairs toward it."""
    if stairs := _stairs_toward(level, level.data[EXIT_STOREY]):
        level.exit = moved(landing_of(stairs), OPPOSITE[stairs.facing])


def stairs_between_storeys(level: Level) -> list[LevelObject]:
    return [stairs for stairs in stairs_of(level) if STOREY in stairs.data]


def note_keys_elsewhere(level: Level) -> None:
    """Lists what its locks need beyond what it gives, which its own proof then takes as held."""
    kept, spent = Counter[str](), Counter[str]()
    for lock in (level.locks[door.lock] for door in level.doors if door.lock is not None):
        if lock.consumes:
            spent += Counter(lock.needs)
        else:
            kept |= Counter(lock.needs)
    given = Counter(gift for thing in level.objects for gift in thing.gives)
    level.data[KEYS_ELSEWHERE] = sorted(((kept | spent) - given).elements())


def _stairs_toward(level: Level, goal: int) -> LevelObject | None:
    here = level.data[STOREY]
    onward = (
        s for s in stairs_between_storeys(level) if (s.data[STOREY] - here) * (goal - here) > 0
    )
    return next(onward, None)
