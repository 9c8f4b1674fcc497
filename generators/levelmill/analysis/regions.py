"""Connected components of a grid, with four neighbours to a cell."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from levelmill.model.geometry import RING, IntGrid, Mask, Point

Numbers: TypeAlias = NDArray[np.signedinteger[Any]]


def label_regions(mask: Mask, block: int | None = None) -> tuple[IntGrid, int]:
    """Numbers the joined regions of `mask` from 1 in reading order; other cells get 0.

    Run-length labelling: rows are cut into runs, and union-find joins those that touch.
    With `block`, no region crosses the lines of a grid of squares with that side.
    """
    width = mask.shape[1]
    begins_run = np.ones(mask.shape, bool)
    np.not_equal(mask[:, 1:], mask[:, :-1], out=begins_run[:, 1:])
    stacked = mask[:-1] & mask[1:]
    if block:
        begins_run[:, ::block] = True
        stacked[block - 1 :: block] = False
    starts = np.flatnonzero(begins_run)
    # Two runs that touch do so first where one of them starts.
    touching = np.flatnonzero(stacked & (begins_run[:-1] | begins_run[1:]))
    above, below = (starts.searchsorted(at, "right") - 1 for at in (touching, touching + width))
    root = union_find(len(starts), above, below)
    is_set = mask.ravel()[starts]
    is_first = is_set & (root == np.arange(len(root)))
    labels = np.cumsum(is_first, dtype=np.int32)[root] * is_set
    return labels.repeat(np.diff(starts, append=mask.size)).reshape(mask.shape), int(is_first.sum())


def largest_region(mask: Mask) -> Mask:
    """Of equal ones, the first in reading order."""
    regions, count = label_regions(mask)
    return regions == np.bincount(regions.ravel())[1:].argmax() + 1 if count > 1 else mask.copy()


def region_of(mask: Mask, cell: Point) -> Mask:
    """A flood fill from `cell`, which must be set."""
    regions, _ = label_regions(mask)
    joined: Mask = regions == regions[cell[1], cell[0]]
    return joined


def union_find(count: int, first: Numbers, second: Numbers) -> NDArray[np.intp]:
    """Union-find on whole arrays: the lowest node of each node's set, given the pairs that join."""
    root = np.arange(count)
    while len(first):
        np.minimum.at(root, np.maximum(first, second), np.minimum(first, second))
        while ((shortcut := root[root]) != root).any():
            root = shortcut
        first, second = root[first], root[second]
        apart = first != second
        first, second = first[apart], second[apart]
    return root


def can_block(passable: Mask, cell: Point) -> bool:
    """Whether the cell's open neighbours stay joined around it, so that blocking it cuts no way."""
    height, width = passable.shape
    ring = [
        0 <= (x := cell[0] + dx) < width and 0 <= (y := cell[1] + dy) < height and passable[y, x]
        for dx, dy in RING
    ]
    stretches = sum(
        bool(ring[side]) and not (ring[side - 1] and ring[side - 2]) for side in range(0, 8, 2)
    )
    return stretches <= 1
