"""Whether a set makes loops, found by trying it."""

import numpy as np

from levelmill.layouts.prefabs.filling import Filling
from levelmill.layouts.prefabs.finishing import join_neighbours
from levelmill.layouts.prefabs.kit import Kit
from levelmill.model import limits
from levelmill.model.rng import Rng

_TRIALS = 3
_ROOMS_ACROSS = 8
_MOST_ROOMS = 200
_CANDIDATES = 16
_LEAST_LOOPS_A_ROOM = 0.1


def can_make_loops(kit: Kit) -> bool:
    """Fills a few small citadels, always with the same seeds."""
    if not kit.spawns:
        return False
    sides = sorted(max(part.piece.size) for part in [*kit.spawns, *kit.rooms])
    side = min(max(_ROOMS_ACROSS * sides[len(sides) // 2], 2 * sides[-1]), limits.SIDE.most)
    area = np.ones((side, side), bool)
    rooms = loops = 0
    for trial in range(_TRIALS):
        filling = Filling(kit, area, _CANDIDATES, Rng(trial), patience=1)
        filling.run(_MOST_ROOMS)
        join_neighbours(filling.plan)
        rooms += len(filling.plan.rooms)
        loops += max(len(filling.plan.links) - len(filling.plan.rooms), -1) + 1
    return loops > _LEAST_LOOPS_A_ROOM * rooms > 0
