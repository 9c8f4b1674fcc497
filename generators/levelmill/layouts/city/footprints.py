"""A building's outline on its lot: a bar along the street, and perhaps a wing across it."""

from typing import NamedTuple

from levelmill.model.geometry import Direction, Rect
from levelmill.model.rng import Rng

WALL_HEIGHT = 2  # the southern rows of each rectangle show its wall, and the rest its roof
_FRONT_YARD = 2
# A roof is 3 or 5 cells from eave to eave, which puts its ridge along the middle of a cell.
_LOW, _TALL, _WING = 3 + WALL_HEIGHT, 5 + WALL_HEIGHT, 5
_JUT = 2
NARROWEST_HOME = 7
MAX_DOOR_WIDTH = NARROWEST_HOME - 2
MAX_WALL_HEIGHT = _LOW - 1  # rows of the lowest building behind a door in its north side
_MAX_ASIDE = 3  # so that a path to a street at the side is short
_SPECIAL_WIDTH = {"shop": 11, "guild": 13, "museum": 13}


class Footprint(NamedTuple):
    rects: list[Rect]
    bounds: Rect
    door: Rect
    facing: Direction

    @property
    def step(self) -> Rect:
        """The cells before the door."""
        return self.door._replace(y=self.door.y + (-1 if self.facing == "north" else 1))

    def moved(self, dx: int, dy: int) -> "Footprint":
        *rects, bounds, door = (
            Rect(x + dx, y + dy, *size) for x, y, *size in (*self.rects, self.bounds, self.door)
        )
        return Footprint(rects, bounds, door, self.facing)

    def walls(self) -> list[Rect]:
        """The lowest row of each stretch of wall that can be seen from the south."""
        bar, wing = self.rects[0], self.rects[-1]
        if wing.bottom == bar.bottom:
            return [Rect(bar.x, bar.bottom - 1, bar.width, 1)]
        stretches = (
            Rect(bar.x, bar.bottom - 1, wing.x - bar.x, 1),
            Rect(wing.x, wing.bottom - 1, wing.width, 1),
            Rect(wing.right, bar.bottom - 1, bar.right - wing.right, 1),
        )
        return [stretch for stretch in stretches if stretch.width]


def draw_footprint(
    kind: str, lot: Rect, street_side: Direction, door_width: int, wall_width: int, rng: Rng
) -> Footprint:
    """The door is to the south, in view, unless the lot's only street is to the north."""
    facing: Direction = "north" if street_side == "north" else "south"
    plot = _plot(lot, street_side, facing)
    front = door_width + 2 * wall_width  # the door needs a wall on each side
    front = front if front <= NARROWEST_HOME else door_width + 2
    shape = _home(plot, front, rng) if kind == "home" else _hall(kind, plot)
    if shape[-1].width < front:
        shape = [shape[0]._replace(y=0)]
    width, height = shape[0].width, shape[-1].height
    spare_x, spare_y = plot.width - width, plot.height - height
    aside = rng.between(0, min(spare_x, _MAX_ASIDE)) if kind == "home" else spare_x // 2
    x = plot.x + (spare_x - aside if street_side == "east" else aside)
    set_back = min(spare_y, rng.between(0, 1) if kind == "home" else 0)
    y = plot.y + (set_back if facing == "north" else spare_y - set_back)
    rects = [Rect(x + each.x, y + each.y, each.width, each.height) for each in shape]
    bounds = Rect(x, y, width, height)
    if facing == "north":
        foremost = min(rects, key=lambda rect: rect.y)
    else:
        foremost, y = max(rects, key=lambda rect: rect.bottom), bounds.bottom - 1
    door = Rect(foremost.center[0] - door_width // 2, y, door_width, 1)
    return Footprint(rects, bounds, door, facing)


def _plot(lot: Rect, street_side: Direction, facing: Direction) -> Rect:
    """The part of the lot that may be built on."""
    x, y, width, height = lot
    west, east = (_FRONT_YARD if street_side == side else 1 for side in ("west", "east"))
    north = _FRONT_YARD if facing == "north" else 1
    return Rect(x + west, y + north, width - west - east, height - _FRONT_YARD - 1)


def _home(plot: Rect, front: int, rng: Rng) -> list[Rect]:
    width = rng.between(NARROWEST_HOME, min(plot.width, 9))
    if rng.chance(0.3):
        return [Rect(0, 0, width, rng.choice((_LOW, _TALL, _TALL)))]
    depth = _TALL if plot.height >= _TALL + _JUT and rng.chance(0.7) else _LOW
    wing = _WING if width >= _WING + 3 or front > 3 else 3
    offsets = [0, width - wing, *([(width - wing) // 2] if width % 2 else [])]
    top = 0 if rng.chance(0.75) else _JUT
    return [Rect(0, top, width, depth), Rect(rng.choice(offsets), 0, wing, depth + _JUT)]


def _hall(kind: str, plot: Rect) -> list[Rect]:
    bar = Rect(0, 0, _SPECIAL_WIDTH[kind], _TALL)
    if kind == "shop" or plot.height < _TALL + _JUT:
        return [bar]
    return [bar, Rect((bar.width - _WING) // 2, 0, _WING, _TALL + _JUT)]
