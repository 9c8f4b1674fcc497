"""The recursive backtracker, without recursion, and distances in the tree that it carves."""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelmill.model.geometry import Mask, Point
from levelmill.model.rng import Rng


class Carving(NamedTuple):
    """Each maze cell in the order that it was reached."""

    cells: NDArray[np.intp]  # rows of (x, y)
    came_from: NDArray[np.intp]  # the same; the first cell names itself
    depths: NDArray[np.intp]

    def farthest_pair(self) -> tuple[Point, Point]:
        """The deepest cell is one end of a longest way in any tree."""
        end, depths = int(self.depths.argmax()), self.depths
        # Two cells' ways part just above the shallowest cell that was reached between them.
        before = np.minimum.accumulate(depths[end:0:-1])[::-1]
        after = np.minimum.accumulate(depths[end + 1 :])
        parting = np.concatenate([before, [depths[end] + 1], after]) - 1
        other = int((depths - 2 * parting).argmax())
        (x1, y1), (x2, y2) = self.cells[[end, other]].tolist()
        return (x1, y1), (x2, y2)


def backtrack(free: Mask, rng: Rng) -> Carving:
    """Walks to a random unvisited neighbour among the `free` cells, and backs up at a dead end."""
    waiting = np.pad(free, 1)  # so that a step stays inside the array
    stride = waiting.shape[1]
    orders = list(itertools.permutations((-stride, 1, stride, -1)))
    order_at = rng.grid_below(len(orders), waiting.size).astype(np.uint8).tobytes()
    unvisited = bytearray(waiting.tobytes())
    candidates = np.flatnonzero(waiting)
    here = int(candidates[rng.below(len(candidates))])
    unvisited[here] = 0
    trail: list[int] = []
    cells, came_from, depths = [here], [here], [0]
    while True:
        for step in orders[order_at[here]]:
            if unvisited[here + step]:
                trail.append(here)
                came_from.append(here)
                here += step
                unvisited[here] = 0
                cells.append(here)
                depths.append(len(trail))
                break
        else:
            if not trail:
                break
            here = trail.pop()
    points = (np.divmod(np.fromiter(each, np.intp), stride)[::-1] for each in (cells, came_from))
    reached, sources = (np.stack(each, 1) - 1 for each in points)
    return Carving(reached, sources, np.fromiter(depths, np.intp))
