"""A house's outline: a union of rectangles, scaled to the level and divided into wings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from typing import Literal

import numpy as np
from msgspec import structs

from levelmill.analysis.regions import label_regions
from levelmill.layouts.house.params import HouseParams
from levelmill.model.errors import ParameterError
from levelmill.model.geometry import DIRECTIONS, Direction, Mask, Rect
from levelmill.model.rng import Rng

_MAX_RECTANGLES = 16
_MAIN_WINGS_TRIED = 4
_SHAPES: tuple[Literal["rectangle", "l", "t"], ...] = ("rectangle", "rectangle", "l", "t")
_SPARE_FOR_WINGS = 8
_ROOMY_SIDE = 24


@dataclass(frozen=True)
class Outline:
    wings: list[Rect]  # floors, with a wall between neighbours
    built: Mask  # floors and walls
    wall_height: int = 1
    south_wall: int = 1  # rows of the outer wall on that side
    wall_width: int = 1
    east_wall: int = 1

    def walled(self, floor: Rect) -> Rect:
        """A floor with its walls, as they are where it lies on the outline."""
        x, y, width, height = floor
        rows = self.wall_height + height + self.south_wall
        columns = self.wall_width + width + self.east_wall
        return Rect(x - self.wall_width, y - self.wall_height, columns, rows)

    def around(self, floors: Sequence[Rect]) -> "Outline":
        """What is built if these are all the floors."""
        built = np.zeros_like(self.built)
        for floor in floors:
            built[self.walled(floor).slices] = True
        return replace(self, built=built)

    def outer_wall(self, floor: Rect, side: Direction) -> Rect:
        return {
            "north": Rect(floor.x, floor.y - self.wall_height, floor.width, self.wall_height),
            "east": Rect(floor.right, floor.y, self.east_wall, floor.height),
            "south": Rect(floor.x, floor.bottom, floor.width, self.south_wall),
            "west": Rect(floor.x - self.wall_width, floor.y, self.wall_width, floor.height),
        }[side]

    def outer_sides(self, floor: Rect, reach: int = 1) -> list[Direction]:
        """The sides of a room that have nothing built within `reach` cells beyond the wall."""
        left, top, right, bottom = floor.x, floor.y, floor.right, floor.bottom
        above, below = top - self.wall_height, bottom + self.south_wall
        west, east = left - self.wall_width, right + self.east_wall
        beyond = (
            self.built[max(above - reach, 0) : above, left:right],
            self.built[top:bottom, east : east + reach],
            self.built[below : below + reach, left:right],
            self.built[top:bottom, max(west - reach, 0) : west],
        )
        return [
            side
            for side, strip in zip(DIRECTIONS, beyond, strict=True)
            if not np.count_nonzero(strip)
        ]

    def open_sides(self, floor: Rect) -> list[Direction]:
        """The sides from which a straight path leads off the level."""
        return self.outer_sides(floor, max(self.built.shape))


def draw_outline(params: HouseParams, rng: Rng) -> Outline:
    rects = params.footprint or _shape(params, rng)
    if len(rects) > _MAX_RECTANGLES or any(min(r.width, r.height) < 1 for r in rects):
        raise ParameterError(
            f"'footprint' takes up to {_MAX_RECTANGLES} rectangles [x, y, width, height], "
            "each with a width and a height of at least 1."
        )
    xs, ys, blocks = _blocks(rects)
    if label_regions(blocks)[1] > 1:
        raise ParameterError("The rectangles of 'footprint' must overlap or share a side.")
    xs, ys = _scaled(xs, "width", params), _scaled(ys, "height", params)
    wings = _wings(blocks, xs, ys, params)
    if params.shape == "any" and not params.footprint and len(wings) == 1 and rng.chance(0.5):
        wings = [_squarer(wings[0], rng)]
    built = np.zeros((params.height, params.width), bool)
    walls = params.wall_height, params.south_wall, params.wall_width, params.east_wall
    return Outline(wings, built, *walls).around(wings)


def draw_smaller_outline(params: HouseParams, rng: Rng) -> Outline:
    """For several storeys. Where the seed chooses the shape, a wide house covers less ground."""
    across = (params.width - 2 * params.yard) // 4
    across = min(across, params.width - 2 * params.yard - _ROOMY_SIDE)
    if params.shape != "any" or params.footprint or params.storeys == 1 or across < 1:
        return draw_outline(params, rng)
    cut = rng.between(across // 2, across)
    narrow = draw_outline(structs.replace(params, width=params.width - cut), rng)
    wings = [wing._replace(x=wing.x + cut // 2) for wing in narrow.wings]
    whole = np.zeros((params.height, params.width), bool)
    return replace(narrow, wings=wings, built=whole).around(wings)


def _shape(params: HouseParams, rng: Rng) -> Sequence[Rect]:
    """In hundredths: a bar along one side, and a wing from its end or its middle."""
    spare_x, spare_y = (_spare(3, name, params) for name in ("width", "height"))
    shape = params.shape
    if shape == "any":
        shape = rng.choice(_SHAPES) if min(spare_x, spare_y) >= _SPARE_FOR_WINGS else "rectangle"
    if shape == "rectangle":
        return [Rect(0, 0, 100, 100)]
    depth, breadth = rng.between(50, 62), rng.between(42, 56)
    if params.shape == "any":  # a wing of two or three rooms
        breadth += 14
    offset = (100 - breadth) // 2 if shape == "t" else rng.choice([0, 100 - breadth])
    rects = [Rect(0, rng.choice([0, 100 - depth]), 100, depth), Rect(offset, 0, breadth, 100)]
    turned = rng.chance(0.5)
    if shape == "t" and min(spare_x, spare_y) < 0:
        turned = spare_y > spare_x
    return [Rect(r.y, r.x, r.height, r.width) for r in rects] if turned else rects


def _squarer(floor: Rect, rng: Rng) -> Rect:
    """Less of its longer side, down to a square, while there is space for rooms around a hall."""
    short, long = sorted((floor.width, floor.height))
    cut = rng.between(0, 3) + long - max(short + 4, _ROOMY_SIDE)
    cut = min(max(cut, 0), long // 3)
    if floor.width > floor.height:
        return floor._replace(x=floor.x + cut // 2, width=long - cut)
    return floor._replace(y=floor.y + cut // 2, height=long - cut)


def _blocks(rects: Sequence[Rect]) -> tuple[list[int], list[int], Mask]:
    """The lines on which the outline turns, and which blocks between them are built."""
    xs = sorted({edge for rect in rects for edge in (rect.x, rect.right)})
    ys = sorted({edge for rect in rects for edge in (rect.y, rect.bottom)})
    blocks = np.zeros((len(ys) - 1, len(xs) - 1), bool)
    for r in rects:
        blocks[ys.index(r.y) : ys.index(r.bottom), xs.index(r.x) : xs.index(r.right)] = True
    rows = [0, *(np.flatnonzero((blocks[1:] != blocks[:-1]).any(axis=1)) + 1)]
    columns = [0, *(np.flatnonzero((blocks[:, 1:] != blocks[:, :-1]).any(axis=0)) + 1)]
    kept_xs, kept_ys = [xs[i] for i in columns] + xs[-1:], [ys[i] for i in rows] + ys[-1:]
    return kept_xs, kept_ys, blocks[rows][:, columns]


def _step(size_name: str, params: HouseParams) -> int:
    """The smallest room and one wall, along this axis."""
    return params.min_side + (params.wall_height if size_name == "height" else params.wall_width)


def _spare(rooms: int, size_name: str, params: HouseParams) -> int:
    """The cells along this axis that so many of the smallest rooms leave."""
    size: int = getattr(params, size_name)
    last_wall = params.south_wall if size_name == "height" else params.east_wall
    return size - 2 * params.yard - last_wall - rooms * _step(size_name, params)


def _scaled(lines: list[int], size_name: str, params: HouseParams) -> list[int]:
    """The first cell of each line's wall. A room fits between any two."""
    size: int = getattr(params, size_name)
    span, step = _spare(0, size_name, params), _step(size_name, params)
    if (lacking := -_spare(len(lines) - 1, size_name, params)) > 0:
        raise ParameterError(
            f"'{size_name}' is {size}, but this outline needs at least {size + lacking} with a "
            f"'yard' of {params.yard} and a 'least_room_side' of {params.least_room_side}. "
            "Raise it, lower those, or choose a simpler 'shape' or 'footprint'."
            + params.fitting_advice
        )
    cells = [0]
    for index, line in enumerate(lines[1:], 2):
        fair = round((line - lines[0]) * span / (lines[-1] - lines[0]))
        cells.append(min(max(fair, cells[-1] + step), span - step * (len(lines) - index)))
    return [cell + params.yard for cell in cells]


def _wings(blocks: Mask, xs: list[int], ys: list[int], params: HouseParams) -> list[Rect]:
    """Rectangles that cover the blocks once, with as few narrow ones as a few tries can find."""

    def floor_of(block: Rect) -> Rect:
        left, top = xs[block.x] + params.wall_width, ys[block.y] + params.wall_height
        return Rect(left, top, xs[block.right] - left, ys[block.bottom] - top)

    def largest(remaining: Mask) -> list[Rect]:
        return sorted(_built_rects(remaining), key=lambda block: -floor_of(block).area)

    def starting_with(block: Rect) -> list[Rect]:
        remaining, wings = blocks.copy(), []
        while True:
            remaining[block.slices] = False
            wings.append(floor_of(block))
            if not remaining.any():
                return wings
            block = largest(remaining)[0]

    divisions = map(starting_with, largest(blocks)[:_MAIN_WINGS_TRIED])
    return max(
        divisions, key=lambda wings: (min(min(w.width, w.height) for w in wings), -len(wings))
    )


def _built_rects(blocks: Mask) -> Iterator[Rect]:
    for top, last in combinations_with_replacement(range(len(blocks)), 2):
        left = 0
        for right, built in enumerate(np.asarray(blocks[top : last + 1].all(axis=0)), 1):
            if built:
                yield Rect(left, top, right - left, last + 1 - top)
            else:
                left = right
