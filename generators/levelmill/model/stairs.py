"""The objects that join a recipe's floors."""

from levelmill.model.geometry import Point
from levelmill.model.level import Level
from levelmill.model.records import LevelObject

UP, DOWN = "stairs.up", "stairs.down"
LANDING = "landing"  # in their data: where a player who comes by these stairs stands
ENEMY_DISTANCE = 3  # the least from a landing, so that nobody arrives within a blow


def stairs_of(level: Level) -> list[LevelObject]:
    return [t for t in level.objects if t.kind.startswith("stairs") and LANDING in t.data]


def landing_of(stairs: LevelObject) -> Point:
    x, y = stairs.data[LANDING]
    return x, y


def landings(level: Level) -> list[Point]:
    return [landing_of(stairs) for stairs in stairs_of(level)]
