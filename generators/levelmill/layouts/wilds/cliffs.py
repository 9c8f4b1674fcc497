"""Terraces of high ground, and the cliffs around them."""

import numpy as np

from levelmill.analysis.morphology import grown, shifted
from levelmill.analysis.regions import label_regions
from levelmill.model.geometry import Mask
from levelmill.model.layer import Layer
from levelmill.terrain.masks import opened, smoothed, without_specks
from levelmill.terrain.noise import Field

CLIFF, RAMP = "wall.cliff", "path.ramp"
_MIN_TERRACE, _MIN_WIDTH = 90, 6
_LEDGE = 5  # cells from one terrace's edge to the next
_HIGHLAND = 0.46  # about the share of the land that many terraces would take
_CORNERS = {"north_east": (1, -1), "south_east": (1, 1), "south_west": (-1, 1)}
_CORNERS |= {"north_west": (-1, -1)}
_SIDES = {"north": (0, -1), "east": (1, 0), "west": (-1, 0), "south": (0, 1)}


def terraces_of(
    height: Field, count: int, lowland: Mask, kept_level: Mask, thickness: int
) -> list[Mask]:
    """From the lowest up. None reaches into `lowland`, and no cliff crosses `kept_level`."""
    terraces, allowed = [], ~lowland
    sites, _ = label_regions(grown(kept_level, thickness - 1))
    areas = np.bincount(sites.ravel())
    for number in range(count):
        high = smoothed(height >= 1 - (count - number) * _HIGHLAND / (count + 0.6), 4)
        # A site that is mostly high is taken in, and the terrace goes around the others.
        is_taken = 2 * np.bincount(sites[high], minlength=len(areas)) > areas
        high |= grown(is_taken[sites] & (sites > 0))
        while True:
            high = opened(~opened(~opened(high & allowed, _MIN_WIDTH), 4) & allowed, _MIN_WIDTH)
            high = without_specks(high, _MIN_TERRACE)
            crossed = sites[kept_level & grown(grown(~high) & high, thickness - 1)]
            if not crossed.size:
                break
            allowed &= ~np.isin(sites, crossed)
        if not high.any():
            break
        terraces.append(high)
        allowed = ~grown(~high, _LEDGE + thickness - 2)
    return terraces


def raise_cliffs(walls: Layer, terrace: Mask, rows: int, columns: int) -> Mask:
    """Names each cell of the rim for the way that it drops, with a face below it to the south.

    `rows` and `columns` are the thinnest wall that the art can show. Returns all their cells.
    """
    low = np.pad(~terrace, 1, "edge")

    def drops(dx: int, dy: int) -> Mask:
        return shifted(low, dx, dy)[1:-1, 1:-1] & terrace

    rim = grown(~terrace) & terrace
    face = shifted(drops(0, 1), 0, -1)
    for _ in range(rows - 1):
        face |= shifted(rim | face, 0, -1)
    for _ in range(columns - 1):
        face |= shifted(rim | face, -1, 0)
    walls.paint(face, CLIFF)
    for name, step in _CORNERS.items():
        walls.paint(drops(*step), f"{CLIFF}.{name}.inner")
    for name, step in _SIDES.items():
        walls.paint(drops(*step), f"{CLIFF}.{name}")
    for name, (dx, dy) in _CORNERS.items():
        walls.paint(drops(dx, 0) & drops(0, dy), f"{CLIFF}.{name}")
    return rim | face
