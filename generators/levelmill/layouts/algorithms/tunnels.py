"""Joins a mask's regions by straight tunnels: Kruskal's minimum spanning tree of the gaps."""

import numpy as np

from levelmill.analysis.regions import Numbers, label_regions
from levelmill.model.geometry import IntGrid, Mask


def join_regions(mask: Mask) -> Mask | None:
    """`mask` with tunnels one cell wide that leave fewer regions, or None if it has only one."""
    regions, count = label_regions(mask)
    if count <= 1:
        return None
    joined = mask.copy()
    gaps = np.hstack([_gaps_in_rows(regions, 0), _gaps_in_rows(np.ascontiguousarray(regions.T), 1)])
    if not gaps.size:
        _dig_around_a_corner(joined, regions)
    gaps = gaps[:, np.argsort(gaps[0], kind="stable")]
    _, shortest = np.unique(gaps[1] * (count + 1) + gaps[2], return_index=True)
    parents = list(range(count + 1))
    for length, one, other, turned, row, start in gaps[:, np.sort(shortest)].T.tolist():
        first, second = _find_root(parents, one), _find_root(parents, other)
        if first != second:
            parents[first] = second
            (joined.T if turned else joined)[row, start : start + length] = True
    return joined


def _gaps_in_rows(regions: IntGrid, turned: int) -> Numbers:
    """A column for each gap between two regions: length, both regions, `turned`, row, start."""
    cells = regions.ravel()
    changes = np.flatnonzero(cells[1:] != cells[:-1])
    last, end = changes[:-1], changes[1:]  # the cell before a run, and the run's own last
    before, after = cells[last], cells[end + 1]
    is_gap = (cells[end] == 0) & (before != after)
    last, end, before, after = last[is_gap], end[is_gap], before[is_gap], after[is_gap]
    row, column = np.divmod(last, regions.shape[1])
    gaps = np.array([end - last, before, after, np.full_like(row, turned), row, column + 1])
    in_one_row: Numbers = gaps[:, row == (end + 1) // regions.shape[1]]
    return in_one_row


def _dig_around_a_corner(mask: Mask, regions: IntGrid) -> None:
    """For regions that share no row and no column."""
    (y1, x1), (y2, x2) = (np.argwhere(regions == label)[0].tolist() for label in (1, 2))
    mask[y1, min(x1, x2) : max(x1, x2) + 1] = True
    mask[min(y1, y2) : max(y1, y2) + 1, x2] = True


def _find_root(parents: list[int], region: int) -> int:
    while parents[region] != region:
        parents[region] = parents[parents[region]]
        region = parents[region]
    return region
