"""Paints patches of other ground, such as ponds or tall grass, without closing any way."""

import numpy as np

from levelmill.analysis.fixtures import near_fixtures
from levelmill.analysis.morphology import square_fits
from levelmill.analysis.regions import label_regions
from levelmill.model.generator import Job
from levelmill.model.geometry import Mask, Rect
from levelmill.model.level import Level
from levelmill.model.pieces import GROUND
from levelmill.terrain.masks import opened
from levelmill.terrain.tiling import PATCH, Tiling, base_of


def paint_patches(
    level: Level, job: Job, where: Mask, name: str, *, blocks: bool = False, least_width: int = 2
) -> None:
    """Paints the walkable cells of `where` on the layer `ground`, less what is too thin.

    Patches that block keep clear of all that stands in the level. One that would cut a way is left
    out.
    """
    ground, tiling = level.layer(GROUND), Tiling(job.terrains)
    cells = np.asarray(where, bool) & level.walkable
    if blocks:
        cells &= ~near_fixtures(level, level.player_width, *(room.center for room in level.rooms))
    cells = opened(cells, least_width)
    before, base = ground.cells.copy(), base_of(level)
    ground.paint(cells, name)
    if job.terrains:
        level.data["extend_edges"] = True
        if tiling.can_draw(name, base):
            tiling.repair(ground, before, [PATCH] * len(ground.legend), np.zeros_like(cells))
        else:
            tiling.exempt(name, base, job)
    if blocks:
        cells &= ground.cells == ground.legend.index(name)
        spared = cells & ~_block(level, cells)
        ground.cells[spared] = before[spared]


def _block(level: Level, cells: Mask) -> Mask:
    """Blocks each patch around which the player can still walk, and returns those."""
    patches, count = label_regions(cells)
    passable, blocked = level.passable(), np.zeros_like(cells)
    lane = level.player_width
    ys, xs = np.nonzero(cells)
    order = np.argsort(patches[ys, xs], kind="stable")
    for own in np.split(order, np.cumsum(np.bincount(patches[ys, xs]))[1:-1]) if count else ():
        left, top = int(xs[own].min()), int(ys[own].min())
        box = Rect(left, top, int(xs[own].max()) - left + 1, int(ys[own].max()) - top + 1)
        window = box.grown(2 * lane + 1).slices
        patch = patches[window] == patches[ys[own[0]], xs[own[0]]]
        if all(_parts_nothing(passable[window], patch, side) for side in {1, lane}):
            passable[window] &= ~patch
            blocked[window] |= patch
    level.walkable &= ~blocked
    level.room_at[blocked] = -1
    return blocked


def _parts_nothing(passable: Mask, patch: Mask, side: int) -> bool:
    """Whether what a square of this side could walk between stays joined."""
    before, _ = label_regions(square_fits(passable, side))
    after, count = label_regions(square_fits(passable & ~patch, side))
    return len(np.unique(before[after > 0])) == count
