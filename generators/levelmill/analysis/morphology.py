"""Morphology on masks: erosion, dilation and opening by a square."""

import numpy as np

from levelmill.model.geometry import Mask, Rect


def square_fits(mask: Mask, side: int) -> Mask:
    """Erosion: the top left cells of every square of this side that lies wholly in `mask`."""
    height, width = mask.shape
    across = mask.copy()
    for shift in range(1, side):
        across[:, :-shift] &= mask[:, shift:]
    across[:, max(width - side + 1, 0) :] = False
    fits = across.copy()
    for shift in range(1, side):
        fits[:-shift] &= across[shift:]
    fits[max(height - side + 1, 0) :] = False
    return fits


def rect_fits(mask: Mask, width: int, height: int) -> Mask:
    """Erosion: the top left cells of every rectangle of this size that lies wholly in `mask`."""
    fits = np.zeros(mask.shape, bool)
    if height <= mask.shape[0] and width <= mask.shape[1]:
        gaps = np.pad(
            (~mask).cumsum(0, np.int32).cumsum(1, np.int32), (1, 0)
        )  # a summed-area table
        rows = gaps[height:] - gaps[:-height]
        fits[: len(rows), : rows.shape[1] - width] = rows[:, width:] == rows[:, :-width]
    return fits


def squares_at(corners: Mask, side: int) -> Mask:
    """Dilation: the cells covered by squares of this side with these top left cells."""
    across = corners.copy()
    for shift in range(1, side):
        across[:, shift:] |= corners[:, :-shift]
    covered = across.copy()
    for shift in range(1, side):
        covered[shift:] |= across[:-shift]
    return covered


def at_least_wide(mask: Mask, side: int) -> Mask:
    """Opening: `mask` without the parts that are too thin to hold a square of this side."""
    return squares_at(square_fits(mask, side), side)


def at_least_tall(mask: Mask, rows: int, columns: int = 1) -> Mask:
    """Opening: `mask` without the parts that are too small to hold a rectangle of this size."""
    lines = [(0, row) for row in range(rows)], [(column, 0) for column in range(columns)]
    for line in lines:
        mask = np.logical_and.reduce([shifted(mask, dx, dy) for dx, dy in line])
    for line in lines:
        mask = np.logical_or.reduce([shifted(mask, -dx, -dy) for dx, dy in line])
    return mask


def in_thin_runs(mask: Mask, columns: int) -> Mask:
    """The cells of each row's runs that are shorter than this. One may go on beyond the edge."""
    padded = np.pad(mask, ((0, 0), (columns, columns)), constant_values=True)
    return mask & ~at_least_tall(padded, 1, columns)[:, columns:-columns]


def pinches(mask: Mask) -> Mask:
    """The top left cell of each square of four in which two set cells meet at a corner alone."""
    top_left, top_right = mask[:-1, :-1], mask[:-1, 1:]
    crossed = (top_left != top_right) & (top_left == mask[1:, 1:]) & (top_right == mask[1:, :-1])
    return np.pad(crossed, (0, 1))


def rects_of(mask: Mask) -> list[Rect]:
    """Rectangles that cover the set cells once: each row's runs, joined with equal ones above."""
    ys, xs = np.nonzero(np.diff(mask, prepend=False, append=False))
    rects: list[Rect] = []
    ending_at: dict[tuple[int, int, int], int] = {}
    for y, (left, right) in zip(ys[::2].tolist(), xs.reshape(-1, 2).tolist(), strict=True):
        index = ending_at.pop((left, right, y), len(rects))
        if index == len(rects):
            rects.append(Rect(left, y, right - left, 0))
        rects[index] = rects[index]._replace(height=rects[index].height + 1)
        ending_at[left, right, y + 1] = index
    return rects


def shifted(mask: Mask, dx: int, dy: int) -> Mask:
    """For each cell, what `mask` holds at this offset from it; false beyond the edge."""
    height, width = mask.shape
    result = np.zeros(mask.shape, bool)
    result[max(-dy, 0) : max(height - dy, 0), max(-dx, 0) : max(width - dx, 0)] = mask[
        max(dy, 0) : max(height + dy, 0), max(dx, 0) : max(width + dx, 0)
    ]
    return result


def grown(mask: Mask, cells: int = 1) -> Mask:
    """`mask` and all within this many cells of it, corners included."""
    for dx, dy in ((1, 0), (0, 1)) * cells:
        mask = mask | shifted(mask, dx, dy) | shifted(mask, -dx, -dy)
    return mask
