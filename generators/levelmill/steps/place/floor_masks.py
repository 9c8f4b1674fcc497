"""Where on a level's floor things may lie, and where they may block."""

from collections.abc import Iterable

import numpy as np

from levelmill.analysis.crossings import crossing_cells
from levelmill.analysis.footing import footing_of, has_jumps, hurdle_sites
from levelmill.analysis.morphology import grown, shifted, square_fits, squares_at
from levelmill.analysis.regions import label_regions
from levelmill.model.geometry import STEP, Mask, Point, Rect, is_set
from levelmill.model.level import Level
from levelmill.model.records import LevelObject, Slot
from levelmill.model.stairs import landings, stairs_of


def reachable_floor(level: Level) -> Mask:
    """The cells that the player can get onto once every door is open."""
    if has_jumps(level):
        return footing_of(level).floor.copy()
    passable, width = level.passable(), level.player_width
    if not level.movement.walks:
        return passable
    regions, _ = label_regions(square_fits(passable, width))
    x, y = level.start
    home = regions[Rect(x - width + 1, y - width + 1, width, width).slices].max(initial=0)
    return squares_at(regions == home, width) if home else passable


def without_unusable(level: Level, slots: list[Slot]) -> list[Slot]:
    """Leaves out the authors' slots that are out of reach, or that an object covers."""
    if not any(slot.authored for slot in slots):
        return slots
    standing, covered = reachable_floor(level), thresholds(level) | occupied(level)

    def is_usable(slot: Slot) -> bool:
        cells = list(slot.rect.cells())
        near = ((x + dx, y + dy) for dx, dy in [(0, 0), *STEP.values()] for x, y in cells)
        return not any(covered[y, x] for x, y in cells) and any(
            level.room_id_at(cell) == slot.room and is_set(standing, cell) for cell in near
        )

    return [slot for slot in slots if not slot.authored or is_usable(slot)]


def marked(level: Level, cells: Iterable[Point]) -> Mask:
    mask = np.zeros(level.walkable.shape, bool)
    for x, y in cells:
        mask[y, x] = True
    return mask


def cover(level: Level, things: Iterable[LevelObject | Slot]) -> Mask:
    mask = np.zeros(level.walkable.shape, bool)
    for thing in things:
        (x, y), (width, height) = thing.cell, thing.size
        mask[y : y + height, x : x + width] = True
    return mask


def occupied(level: Level) -> Mask:
    """The cells of actors and objects. A plain rug can be lain on, and does not count."""
    things = (t for t in level.objects if t.mount != "flat" or t.gives or t.data)
    return cover(level, things) | marked(level, (actor.cell for actor in level.actors))


def thresholds(level: Level) -> Mask:
    """Doorways, a chunk's crossings, the start, the exit, and stairs with their landings."""
    doorways = [cell for door in level.doors for cell in door.cells] + crossing_cells(level)
    ends = marked(level, [level.start, level.exit or level.start, *doorways, *landings(level)])
    return ends | cover(level, stairs_of(level))


def jump_landings(level: Level) -> Mask:
    """The cells that needed jumps begin and end in, where nothing may stand."""
    return footing_of(level).landings if has_jumps(level) else np.zeros_like(level.walkable)


def safe_to_block(level: Level, size: Point) -> Mask:
    """The top left cells where a solid thing of this size cuts no way and shuts nothing in.

    That stays true of several at once if the player's width of cells is left between them.
    """
    width = level.player_width
    clear = grown(thresholds(level), width) | grown(_fronts(level), width - 1)
    # The thing takes away each position of the player's top left cell that would overlap it.
    lost = Rect(1 - width, 1 - width, size[0] + width - 1, size[1] + width - 1)
    safe = (
        hurdle_sites(level, size)
        if has_jumps(level)
        else _stays_joined_around(square_fits(level.passable(), width), lost)
    )
    for dx, dy in Rect(0, 0, *size).cells():
        safe &= ~shifted(clear, dx, dy)
    return safe


def _fronts(level: Level) -> Mask:
    """The cells from which objects and taken slots are used."""
    used = cover(level, (t for t in level.objects if t.items or t.gives or "capacity" in t.data))
    faced: list[LevelObject | Slot] = [
        thing for thing in level.objects if thing.mount != "flat" or thing.used_from
    ]
    faced += [
        slot
        for slot in level.slots
        if slot.used_by and (slot.host is not None or not is_set(level.walkable, slot.cell))
    ]
    fronts = used.copy()
    for facing, (dx, dy) in STEP.items():
        facing_so = cover(level, (thing for thing in faced if thing.facing == facing))
        fronts |= facing_so | shifted(used | facing_so, -dx, -dy)
    return fronts


def _stays_joined_around(open_cells: Mask, lost: Rect) -> Mask:
    """Whether the open cells beside `lost`, as offset from each cell, are one stretch."""
    left, top, right, bottom = lost.x - 1, lost.y - 1, lost.right, lost.bottom
    ring = [(x, top) for x in range(left, right)] + [(right, y) for y in range(top, bottom)]
    ring += [(x, bottom) for x in range(right, left, -1)]
    ring += [(left, y) for y in range(bottom, top, -1)]
    is_open = [shifted(open_cells, dx, dy) for dx, dy in ring]
    stretches = np.zeros(open_cells.shape, np.uint8)
    for index, (x, y) in enumerate(ring):
        begins = is_open[index] & ~is_open[index - 1]
        is_corner = x in (left, right) and y in (top, bottom)  # alone, it leads nowhere
        stretches += begins & is_open[(index + 1) % len(ring)] if is_corner else begins
    safe: Mask = (stretches == 1) | np.logical_and.reduce(is_open)
    return safe
