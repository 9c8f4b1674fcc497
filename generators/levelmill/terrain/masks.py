"""Turns the ragged masks of thresholded noise into shapes that tiles can show."""

import numpy as np

from levelmill.analysis.morphology import at_least_tall, grown, shifted
from levelmill.analysis.regions import label_regions
from levelmill.model.geometry import STEP, Mask


def opened(mask: Mask, columns: int, rows: int | None = None) -> Mask:
    """Without the parts that are too thin for this rectangle. Shapes run on beyond the edge."""
    rows = rows or columns
    padded = np.pad(mask, ((rows, rows), (columns, columns)), "edge")
    return at_least_tall(padded, rows, columns)[rows:-rows, columns:-columns]


def smoothed(mask: Mask, width: int = 2) -> Mask:
    """A majority filter, then a closing and an opening, so that no shape or gap is thinner."""
    padded = np.pad(mask, 1, "edge").astype(np.uint8)
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    majority = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:] >= 5
    return opened(~opened(~majority, width), width)


def without_specks(mask: Mask, min_area: int) -> Mask:
    regions, _ = label_regions(mask)
    is_large: Mask = np.bincount(regions.ravel()) >= min_area
    return mask & is_large[regions]


def near(mask: Mask, cells: int) -> Mask:
    """`mask` and all within this many cells of it, with rounded corners."""
    mask = grown(mask, (cells + 1) // 2)
    for _ in range(cells // 2):
        mask = np.logical_or.reduce([mask, *(shifted(mask, *step) for step in STEP.values())])
    return mask
