"""Where changes to the terrain must not go."""

import numpy as np

from levelmill.analysis.morphology import grown
from levelmill.model.geometry import Mask, Point
from levelmill.model.level import Level


def near_fixtures(level: Level, reach: int, *others: Point) -> Mask:
    """The cells around the start, the exit, doors, actors, objects, slots and `others`."""
    cells = np.zeros_like(level.walkable)
    doorways = [cell for door in level.doors for cell in door.cells]
    actors = [actor.cell for actor in level.actors]
    for x, y in (level.start, level.exit or level.start, *doorways, *actors, *others):
        cells[y, x] = True
    for rect in [thing.rect for thing in level.objects] + [slot.rect for slot in level.slots]:
        cells[rect.slices] = True
    return grown(cells, reach)
