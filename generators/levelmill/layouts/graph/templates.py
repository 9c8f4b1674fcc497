"""A piece in one orientation, as the graph search sees it: what it covers, and its doors."""

import sys
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelmill.analysis.squares import rects_of
from levelmill.layouts.graph.free_doors import ANYWHERE
from levelmill.layouts.prefabs.attaching import weight_of
from levelmill.layouts.prefabs.library import Part
from levelmill.layouts.prefabs.variants import Port, Shape
from levelmill.model.geometry import OPPOSITE, Rect
from levelmill.model.pieces import CORRIDOR, Piece, PieceSet
from levelmill.model.rng import Rng

# A cell of the site counts the rooms that claim it, and above that those that can't share it.
CLAIMED, INNER = 1, 16


class Run(NamedTuple):
    """Places in a row at which a door can begin. A fixed connector is a run of one.

    Two rooms meet where a place of one lies on a place of the other, and `sort` equals `mate`.
    """

    sort: str
    mate: str
    x: int
    y: int
    places: int
    is_upright: bool  # whether they lie under each other
    width: int  # of the door
    port: Port
    lane: int  # the port's, at the first place

    @property
    def is_free(self) -> bool:
        return self.port.connector.origin == ANYWHERE


class Form:
    def __init__(self, part: Part, shape: Shape, rules: PieceSet, free_width: int) -> None:
        self.part, self.shape, self.piece = part, shape, part.piece
        self.width, self.height = shape.width, shape.height
        self.span = (self.width + self.height) // 2
        self.runs = [run for port in shape.ports for run in _runs(port, rules, free_width)]

    @cached_property
    def inner_rects(self) -> list[Rect]:
        return rects_of(self.shape.orientation.grid(self.shape.survey.inner))

    @cached_property
    def stamp(self) -> NDArray[np.uint8]:
        """What it adds to the site's cells."""
        return self._marked(CLAIMED, CLAIMED + INNER)

    @cached_property
    def probe(self) -> NDArray[np.uint8]:
        """The bits that the site's cells must lack."""
        return self._marked(0x100 - INNER, 0xFF)

    @cached_property
    def most_doors(self) -> int:
        """Two doors in one wall have a cell between them."""
        count, last_end = 0, dict[tuple[str, int], int]()
        doors = sorted(
            (start + run.width, start, run.port.profile.facing, run.x if run.is_upright else run.y)
            for run in self.runs
            for first in [run.y if run.is_upright else run.x]
            for start in range(first, first + run.places)
        )
        for end, start, facing, line in doors:
            if start > last_end.get((facing, line), -1):
                count, last_end[facing, line] = count + 1, end
        return count

    def _marked(self, rim: int, inner: int) -> NDArray[np.uint8]:
        survey = self.shape.survey
        marks = np.where(survey.inner, inner, survey.claimed * rim)
        return np.ascontiguousarray(self.shape.orientation.grid(marks), np.uint8)


def longest_side(forms: Iterable[Form]) -> int:
    return max((max(form.width, form.height) for form in forms), default=0)


def _runs(port: Port, rules: PieceSet, free_width: int) -> list[Run]:
    facing, door_type, length, _, clear, _ = port.profile
    if port.connector.origin == ANYWHERE:
        width = free_width
    elif rules.mating == "overlap":
        width = rules.least_overlap
    else:
        width, clear = length, (1 << length) - 1
    whole = (1 << width) - 1
    starts = np.array([[clear >> lane & whole == whole for lane in range(length)]])
    sort, mate = (sys.intern(f"{way} {width} {door_type}") for way in (facing, OPPOSITE[facing]))
    # Connectors that abut lie side by side, so the east and south ones count the cell before them.
    dx, dy = (rules.walls == "abut" and facing == way for way in ("east", "south"))
    return [
        Run(sort, mate, x + dx, y + dy, places, facing in ("east", "west"), width, port, lane)
        for lane, _, places, _ in rects_of(starts)
        for x, y in [port.cell(lane)]
    ]


class Pool:
    def __init__(self, pieces: list[list[Form]]) -> None:
        """`pieces` holds the forms of each piece."""
        self.pieces = pieces
        self.forms = [form for forms in pieces for form in forms]
        spans = sorted(forms[0].span for forms in pieces)
        self.span = spans[len(spans) // 2]
        self.longest = longest_side(self.forms)
        self.sorts = frozenset(run.sort for form in self.forms for run in form.runs)
        self.mates = frozenset(run.mate for form in self.forms for run in form.runs)

    def drawn(self, uses: Counter[Piece], rng: Rng) -> Iterator[Form]:
        """Every form once. Heavy pieces come sooner, and those that the level has already later."""
        left = [
            list(forms)
            for forms in self.pieces
            if (most := forms[0].piece.most_count) is None or uses[forms[0].piece] < most
        ]
        weights = [_weight(forms[0], uses) for forms in left]
        while left:
            sums = list(accumulate(weights))
            place = min(bisect_right(sums, rng.fraction() * sums[-1]), len(left) - 1)
            forms = left[place]
            yield forms.pop(rng.below(len(forms)))
            if not forms:
                del left[place], weights[place]


def _weight(form: Form, uses: Counter[Piece]) -> float:
    """Nobody minds meeting the same corridor again."""
    repeats = 0 if form.piece.kind == CORRIDOR else uses[form.piece]
    return weight_of(form.part) / (1 + repeats) ** 2
