"""Makes one landscape of the built-in rooms: sky above, rock around, and things that grow."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from levelmill.analysis.jump_range import JumpRange
from levelmill.analysis.morphology import grown, rect_fits, shifted
from levelmill.layouts.platformer.set_pieces import CAVE, FORT, SURFACE
from levelmill.layouts.platformer.sketch import BRICK
from levelmill.layouts.prefabs.assembly import PlacedRoom
from levelmill.model.geometry import Mask, Rect, bounds_around, cells_of
from levelmill.model.level import Level
from levelmill.model.pieces import FEATURES, GROUND, WALLS, Piece
from levelmill.model.records import OPENING, Room
from levelmill.model.rng import Rng

MARGIN = 5  # the rows of rock or sky beyond the rooms
_ABYSS_CHANCE = {SURFACE: 0.75, CAVE: 0.25, FORT: 0.0}
_MAX_CAVE_ABYSS = 20  # cells deep
_CRUST = 2  # cells of a fort's brick or a cave's rock around its rooms
# By setting: the kinds that stand, and those that hang, each with its chance for a cell.
_STANDING = {
    SURFACE: {"tree": 0.09, "bush": 0.07, "flower": 0.09, "grass_tuft": 0.2, "rock": 0.03},
    CAVE: {"mushroom": 0.06, "crystal": 0.05, "rock": 0.04},
}
_HANGING = {CAVE: {"stalactite": 0.12, "vine": 0.07}}
_TORCH_SPACING, _CLOUD_CHANCE = 7, 0.006
ORNAMENTS = ("torch", "cloud", *(k for by in (_STANDING, _HANGING) for e in by.values() for k in e))


def shape_land(
    level: Level, placed: Sequence[PlacedRoom], pits: Mapping[Piece, list[Rect]], rng: Rng
) -> None:
    tops, bottoms = level.walkable.argmax(axis=0), level.walkable[::-1].argmax(axis=0)
    for room in (each for each in level.rooms if SURFACE in each.tags):
        columns = range(room.bounds.x, room.bounds.right)
        if all(level.room_at[tops[x], x] == room.id for x in columns):
            for x in columns:
                _open(level, room, Rect(x, 0, 1, int(tops[x])))
        else:  # another room lies over it
            room.tags = [CAVE]
    for door in level.doors:
        if all(SURFACE in level.rooms[each].tags for each in door.rooms):
            x, y = min(door.cells)
            _open(level, level.rooms[door.rooms[0]], Rect(x, 0, 1, y))
            door.kind = OPENING
    height = level.size[1]
    for room, each in zip(level.rooms, placed, strict=True):
        if rng.chance(_ABYSS_CHANCE[room.tags[0]]):
            left, top, _, _ = level.placements[room.id].rect
            for x, y, width, _ in map(each.variant.rect, pits[each.prefab.piece]):
                x, y = left + x, top + y
                is_near = SURFACE in room.tags or height - y < _MAX_CAVE_ABYSS
                if is_near and (height - 1 - bottoms[x - 1 : x + width + 1] <= y).all():
                    _open(level, room, Rect(x, y, width, height - y))
    _paint(level)


def _open(level: Level, room: Room, rect: Rect) -> None:
    level.walkable[rect.slices], level.room_at[rect.slices] = True, room.id
    level.layers[WALLS].paint(rect, "")
    features = level.layers[FEATURES]
    cells = features.cells[rect.slices]
    cells[np.array([name != "platform" for name in features.legend])[cells]] = 0
    room.bounds = bounds_around([room.bounds, rect])


def _paint(level: Level) -> None:
    walls, ground, features = map(level.layer, (WALLS, GROUND, FEATURES))
    blocks = walls.mask_of(BRICK)
    walls.paint(~level.walkable, "wall")
    for setting, wall in ((CAVE, "wall.cave"), (FORT, BRICK)):
        inside = _of_setting(level, setting)
        for door in level.doors:
            if any(setting in level.rooms[each].tags for each in door.rooms):
                inside[tuple(np.transpose(door.cells))[::-1]] = True
        for slope in ("slope.left", "slope.right"):
            features.paint(features.mask_of(slope) & inside, slope + wall.removeprefix("wall"))
        ground.paint(grown(inside, 1) & (inside | ~level.walkable), f"backdrop.{setting}")
        walls.paint(grown(inside, _CRUST) & ~level.walkable, wall)
    walls.paint(blocks, BRICK)
    for room, door in zip(level.rooms[1:], level.doors, strict=True):
        if room.data["piece"] == "well" and SURFACE in room.tags:  # no sky shows underground
            (left, _, width, _), top = room.bounds, max(door.cells)[1] + 1
            under = Rect(left, top, width, room.bounds.bottom - top)
            ground.paint(under, f"backdrop.{CAVE}")
    level.layers = {name: level.layer(name) for name in (GROUND, FEATURES, WALLS)}


def lower_skyline(level: Level, jump: JumpRange, *, has_springs: bool) -> None:
    """Turns the rock that lies over nothing into sky, but leaves cliffs that no jump gets onto."""
    is_open = level.walkable[0]
    if not is_open.any():
        return
    height = level.size[1]
    floors = level.walkable & (shifted(~level.walkable, 0, 1) | (level.layers[FEATURES].cells > 0))
    reach = jump.apex + 2 + has_springs * (jump.spring_height + 1)
    highest = np.where(is_open & floors.any(axis=0), floors.argmax(axis=0) - reach, height)
    hollow = np.where(~is_open & level.walkable.any(axis=0), level.walkable.argmax(axis=0), height)
    flight = 2 * jump.length + 4
    skyline = np.minimum(_cones(highest, flight, 0.5), _cones(hollow - _CRUST - 1, _CRUST, 1.0))
    rows = np.arange(height, dtype=np.int32)[:, None]
    sky = (rows < np.minimum(skyline, height - 2)) & ~is_open
    level.walkable |= sky
    for layer in level.layers.values():
        layer.paint(sky, "")


def _cones(tops: NDArray[np.integer], radius: int, slope: float) -> NDArray[np.float64]:
    """The outline of a flat-topped cone on each column. Rows count downward."""
    flat = sliding_window_view(np.pad(tops, radius, "edge"), 2 * radius + 1).min(axis=1)
    ramp = slope * np.arange(len(tops))
    from_west = np.minimum.accumulate(flat - ramp) + ramp
    from_east = np.minimum.accumulate((flat + ramp)[::-1])[::-1] - ramp
    return np.minimum(from_west, from_east)  # type: ignore[no-any-return]


def _of_setting(level: Level, setting: str) -> Mask:
    found: Mask = np.array([*(setting in room.tags for room in level.rooms), False])[level.room_at]
    return found


def add_ornaments(level: Level, rng: Rng) -> None:
    """They lie behind all else, so that they take no footing from later steps."""
    free = level.walkable & (level.layers[FEATURES].cells == 0) & (level.room_at >= 0)
    for x, y in (level.start, level.exit or level.start, *(each.cell for each in level.objects)):
        free[Rect(x, y, 1, 1).grown(1).slices] = False
    solid = ~level.walkable
    free &= ~(_of_setting(level, SURFACE) & (level.layers[GROUND].cells > 0))  # down a well
    on_floor, on_roof = free & shifted(solid, 0, 1), free & shifted(solid, 0, -1)
    roomy = shifted(rect_fits(free, 3, 4), -1, -3) & shifted(solid, -1, 1) & shifted(solid, 1, 1)
    for table, places in ((_STANDING, on_floor), (_HANGING, on_roof)):
        for setting, chances in table.items():
            kinds, weights = [*chances, ""], [*chances.values(), 1 - math.fsum(chances.values())]
            for x, y in cells_of(places & _of_setting(level, setting)):
                kind = rng.weighted(kinds, weights)
                if kind and free[y, x] and (kind != "tree" or roomy[y, x]):
                    level.add_object(kind, (x, y), mount="flat")
                    roomy[y, x : x + 3] &= kind != "tree"
    for x, y in cells_of(shifted(on_floor, 0, 2) & free & _of_setting(level, FORT)):
        if x % _TORCH_SPACING == 0:
            level.add_object("torch", (x, y), mount="flat")
    high = rect_fits(free, 5, 8) & _of_setting(level, SURFACE)
    sky = cells_of(
        high[: min(y for _, y in cells_of(on_floor & _of_setting(level, SURFACE)) or [(0, 0)])]
    )
    for _ in range(int(len(sky) * _CLOUD_CHANCE)):
        x, y = rng.choice(sky)
        if free[y + 1, x + 2]:
            level.add_object("cloud", (x + 2, y + 1), mount="flat")
            free[Rect(x + 2, y + 1, 1, 1).grown(4).slices] = False
