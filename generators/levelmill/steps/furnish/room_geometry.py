"""Measures a level's rooms: their floors, walls and ways in, whatever their shape."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from levelmill.analysis.regions import region_of
from levelmill.model.geometry import STEP, Direction, Mask, Point, Rect
from levelmill.model.level import Level
from levelmill.model.records import OUTSIDE, Room
from levelmill.model.stairs import LANDING
from levelmill.model.storeys import ELEVATION, stairs_between_storeys
from levelmill.steps.furnish.bitgrid import STRIDE, spread

_MAX_SIDE = STRIDE - 2
# A wall cell serves one room, so that rooms never compete: the one that sees it best.
_HANGING_ORDER: tuple[Direction, ...] = ("south", "east", "west", "north")


@dataclass(frozen=True, slots=True)
class Patch:
    """A room, or a part of a large one. Every `int` is a set of cells."""

    origin: Point  # in the level, of the patch's cell (0, 0), which is margin
    size: Point  # without the margin
    floor: int
    solid: int
    ways_in: int  # floor that stays free, and so keeps the whole level joined
    lanes: int  # a second cell in from each door, which is better left free
    front_doors: int
    hooks: dict[Direction, int]  # floor below a wall on which something can face this way
    outer_hooks: dict[Direction, int]
    way_width: int  # of the ways that furniture must leave
    has_tall_walls: bool  # only their southern side is a face, and the rest is their top


class RoomGeometry:
    def __init__(self, level: Level, way_width: int = 1) -> None:
        passable = level.passable()
        reached = passable & region_of(passable, level.start)
        for stairs in stairs_between_storeys(level):  # not even a rug lies on them
            reached[stairs.rect.slices] = False
        doors, front_doors, kept, walls = _fixtures(level)
        hooks = _hooks(level, walls, doors)
        planes = np.stack([reached, ~level.walkable, doors, front_doors, kept, *hooks])
        self._planes = _padded(planes)
        self._planes[1] = _padded(planes[1], True)
        self._room_at, self._way_width = level.room_at, way_width
        self._has_tall_walls = level.wall_height > 1

    def patches(self, room: Room) -> list[Patch]:
        """A large room is divided, which keeps the time in proportion to its area."""
        x, y, width, height = room.bounds
        patches = (
            self._patch(room.id, Rect(left, top, right - left, bottom - top))
            for top, bottom in pairwise(_cuts(y, height))
            for left, right in pairwise(_cuts(x, width))
        )
        return [patch for patch in patches if patch.floor]

    def _patch(self, room: int, rect: Rect) -> Patch:
        x, y, width, height = rect
        cells = np.zeros((len(self._planes) + 1, height + 2, STRIDE), bool)
        cells[0, 1:-1, 1 : width + 1] = self._room_at[rect.slices] == room
        cells[1:, :, : width + 2] = self._planes[:, y : y + height + 2, x : x + width + 2]
        packed = np.packbits(cells.reshape(len(cells), -1), axis=1, bitorder="little")
        own, reached, solid, doors, front_doors, kept, *hooks = (
            int.from_bytes(plane, "little") for plane in packed
        )
        floor = own & reached
        lanes = doors << 2 | doors >> 2 | doors << 2 * STRIDE | doors >> 2 * STRIDE
        ways_in = floor & (spread(reached & ~floor) | kept)
        for _ in range(self._way_width - 1):  # a wide player stands inside before turning
            ways_in = floor & spread(ways_in)
        return Patch(
            origin=(x - 1, y - 1),
            size=(width, height),
            floor=floor,
            solid=solid,
            ways_in=ways_in,
            lanes=floor & lanes & spread(floor & spread(doors)),
            front_doors=front_doors,
            hooks=dict(zip(_HANGING_ORDER, hooks[::2], strict=True)),
            outer_hooks=dict(zip(_HANGING_ORDER, hooks[1::2], strict=True)),
            way_width=self._way_width,
            has_tall_walls=self._has_tall_walls,
        )


def _cuts(start: int, length: int) -> list[int]:
    parts = -(-length // _MAX_SIDE)
    return [start + length * part // parts for part in range(parts + 1)]


def _fixtures(level: Level) -> tuple[Mask, Mask, Mask, Mask]:
    """Doors, front doors, cells to keep free, and bare walls."""
    doors, front_doors, kept, walls = np.zeros((4, *level.walkable.shape), bool)
    for door in level.doors:
        for x, y in door.cells:
            doors[y, x] = True
            front_doors[y, x] = OUTSIDE in door.rooms
    for thing in level.objects:
        needs_room = (
            thing.blocks or thing.mount == "wall" or bool(thing.used_from) or LANDING in thing.data
        )
        kept[thing.rect.grown(int(needs_room)).slices] = True
    for layer in level.layers.values():
        walls |= layer.mask_of("wall") & ~layer.mask_of("wall.fence") & ~layer.mask_of("wall.hedge")
    walls = (walls | (not level.layers)) & ~level.walkable & ~kept
    for x, y in (level.start, level.exit or level.start, *(actor.cell for actor in level.actors)):
        kept[y, x] = True
    return doors, front_doors, kept, walls


def _hooks(level: Level, walls: Mask, doors: Mask) -> list[Mask]:
    """For each facing, the floor below a wall, and that below an outer wall."""
    in_room = level.room_at != OUTSIDE
    empty = np.full(in_room.shape, bool(level.layers))
    for layer in level.layers.values():
        empty &= layer.cells == 0
    outdoors = _padded((empty | level.walkable) & ~in_room & ~doors, True)
    outdoors &= level.data.get(ELEVATION, 0) >= 0  # earth lies around a cellar
    floors, hooks = _padded(in_room), []
    for facing in _HANGING_ORDER:
        dx, dy = STEP[facing]
        serving = walls & _neighbours(floors, dx, dy)
        walls = walls & ~serving
        is_outer = _neighbours(outdoors, -dx, -dy)
        for _ in range((level.wall_height if dy else level.wall_width) - 1):
            is_outer = is_outer | _neighbours(_padded(is_outer & ~level.walkable), -dx, -dy)
        for cells in (serving, serving & is_outer):
            hooks.append(_neighbours(_padded(cells), -dx, -dy))
    return hooks


def _padded(cells: Mask, margin: bool = False) -> Mask:
    *planes, height, width = cells.shape
    padded = np.full((*planes, height + 2, width + 2), margin)  # np.pad takes ten times as long
    padded[..., 1:-1, 1:-1] = cells
    return padded


def _neighbours(padded: Mask, dx: int, dy: int) -> Mask:
    height, width = padded.shape
    return padded[1 + dy : height - 1 + dy, 1 + dx : width - 1 + dx]
