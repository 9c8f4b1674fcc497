"""A prefab's variant as the graph search sees it: what it covers, and where doors can be."""

import sys
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelmill.analysis.morphology import rects_of
from levelmill.layouts.prefabs.attaching import weight_of
from levelmill.layouts.prefabs.library import Prefab
from levelmill.layouts.prefabs.variants import Port, Variant
from levelmill.model.geometry import OPPOSITE, Rect
from levelmill.model.pieces import ANYWHERE, CORRIDOR, Piece, PieceSet
from levelmill.model.rng import Rng

# A cell of the layout counts the rooms that claim it, and above that those that can't share it.
CLAIMED, INNER = 1, 16


class DoorRun(NamedTuple):
    """Cells in a row at which a door can begin. A fixed connector is a run of one.

    Two rooms meet where a cell of one lies on a cell of the other, and `key` equals `mate_key`.
    """

    key: str
    mate_key: str
    x: int
    y: int
    length: int
    is_upright: bool  # whether they lie under each other
    width: int  # of the door
    port: Port
    lane: int  # the port's, at the first cell

    @property
    def is_free(self) -> bool:
        return self.port.connector.origin == ANYWHERE


class RoomTemplate:
    def __init__(self, prefab: Prefab, variant: Variant, rules: PieceSet, free_width: int) -> None:
        self.prefab, self.variant, self.piece = prefab, variant, prefab.piece
        self.width, self.height = variant.width, variant.height
        self.span = (self.width + self.height) // 2
        self.runs = [run for port in variant.ports for run in _runs(port, rules, free_width)]

    @cached_property
    def inner_rects(self) -> list[Rect]:
        return rects_of(self.variant.orientation.grid(self.variant.geometry.inner))

    @cached_property
    def occupied_bits(self) -> NDArray[np.uint8]:
        """What it adds to the layout's cells."""
        return self._marked(CLAIMED, CLAIMED + INNER)

    @cached_property
    def blocking_bits(self) -> NDArray[np.uint8]:
        """The bits that the layout's cells must lack."""
        return self._marked(0x100 - INNER, 0xFF)

    @cached_property
    def max_doors(self) -> int:
        """Two doors in one wall have a cell between them."""
        count, last_end = 0, dict[tuple[str, int], int]()
        doors = sorted(
            (start + run.width, start, run.port.profile.facing, run.x if run.is_upright else run.y)
            for run in self.runs
            for first in [run.y if run.is_upright else run.x]
            for start in range(first, first + run.length)
        )
        for end, start, facing, line in doors:
            if start > last_end.get((facing, line), -1):
                count, last_end[facing, line] = count + 1, end
        return count

    def _marked(self, rim: int, inner: int) -> NDArray[np.uint8]:
        geometry = self.variant.geometry
        marks = np.where(geometry.inner, inner, geometry.claimed * rim)
        return np.ascontiguousarray(self.variant.orientation.grid(marks), np.uint8)


def longest_side(templates: Iterable[RoomTemplate]) -> int:
    return max((max(template.width, template.height) for template in templates), default=0)


def _runs(port: Port, rules: PieceSet, free_width: int) -> list[DoorRun]:
    facing, door_type, length, _, clear, _ = port.profile
    if port.connector.origin == ANYWHERE:
        width = free_width
    elif rules.mating == "overlap":
        width = rules.least_overlap
    else:
        width, clear = length, (1 << length) - 1
    whole = (1 << width) - 1
    starts = np.array([[clear >> lane & whole == whole for lane in range(length)]])
    key, mate_key = (sys.intern(f"{way} {width} {door_type}") for way in (facing, OPPOSITE[facing]))
    # Connectors that abut lie side by side, so the east and south ones count the cell before them.
    dx, dy = (rules.walls == "abut" and facing == way for way in ("east", "south"))
    return [
        DoorRun(key, mate_key, x + dx, y + dy, count, facing in ("east", "west"), width, port, lane)
        for lane, _, count, _ in rects_of(starts)
        for x, y in [port.cell(lane)]
    ]


class Candidates:
    """The templates that one room may take."""

    def __init__(self, pieces: list[list[RoomTemplate]]) -> None:
        """`pieces` holds the templates of each piece."""
        self.pieces = pieces
        self.templates = [template for templates in pieces for template in templates]
        spans = sorted(templates[0].span for templates in pieces)
        self.span = spans[len(spans) // 2]
        self.longest = longest_side(self.templates)
        self.keys = frozenset(run.key for template in self.templates for run in template.runs)
        self.mate_keys = frozenset(
            run.mate_key for template in self.templates for run in template.runs
        )

    def drawn(self, uses: Counter[Piece], rng: Rng) -> Iterator[RoomTemplate]:
        """Each template once. Heavy pieces come sooner, and those already in the level later."""
        left = [
            list(templates)
            for templates in self.pieces
            if (max_count := templates[0].piece.most_count) is None
            or uses[templates[0].piece] < max_count
        ]
        weights = [_weight(templates[0], uses) for templates in left]
        while left:
            sums = list(accumulate(weights))
            index = min(bisect_right(sums, rng.fraction() * sums[-1]), len(left) - 1)
            templates = left[index]
            yield templates.pop(rng.below(len(templates)))
            if not templates:
                del left[index], weights[index]


def _weight(template: RoomTemplate, uses: Counter[Piece]) -> float:
    """Repeats are penalised, except for corridors."""
    repeats = 0 if template.piece.kind == CORRIDOR else uses[template.piece]
    return weight_of(template.prefab) / (1 + repeats) ** 2
