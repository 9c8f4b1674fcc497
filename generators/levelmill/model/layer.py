"""A grid of names."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from levelmill.model import limits
from levelmill.model.geometry import Mask, Point, Rect

Where: TypeAlias = Rect | Point | Mask


def index_of(where: Where) -> tuple[slice, slice] | Mask:
    """What indexes a [y, x] grid at a rectangle, a point or a mask."""
    if isinstance(where, np.ndarray) and where.ndim == 2:
        return where.astype(bool, copy=False)  # numpy would read ones and zeros as row numbers
    if isinstance(where, Rect):
        return where.slices
    x, y = where
    return Rect(x, y, 1, 1).slices


class Layer:
    """Each cell is an index into `legend`, whose first name, "", means empty.

    A dot refines a name: a skin that knows `wall` also draws `wall.brick`.
    """

    def __init__(self, width: int, height: int) -> None:
        self.legend: list[str] = [""]
        self.cells: NDArray[np.uint8] = np.zeros((height, width), np.uint8)

    def paint(self, where: Where | list[Point], name: str) -> None:
        if name not in self.legend:
            limits.LAYER_NAMES.check(len(self.legend), "The layer")
            self.legend.append(name)
        is_many = isinstance(where, list) and not (where and np.isscalar(where[0]))
        parts: list[Any] = where if isinstance(where, list) and is_many else [where]
        for part in parts:
            self.cells[index_of(part)] = self.legend.index(name)

    def name_at(self, cell: Point) -> str:
        return self.legend[int(self.cells[cell[1], cell[0]])]

    def mask_of(self, name: str) -> Mask:
        """The cells that have this name, or a refinement of it."""
        matches = [known == name or known.startswith(name + ".") for known in self.legend]
        return np.array(matches)[self.cells]

    def drop_unused_names(self) -> None:
        """So that nobody is asked for the look of a name that was painted over."""
        used = np.bincount(self.cells.ravel(), minlength=len(self.legend)) > 0
        used[0] = True
        if not used.all():
            self.legend = [name for name, kept in zip(self.legend, used, strict=True) if kept]
            self.cells = (np.cumsum(used) - 1).astype(np.uint8)[self.cells]
