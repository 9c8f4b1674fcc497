"""Lays a hall and corridors through an outline first, and then slices rooms along them."""

import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from levelmill.content.rooms import RoomKind
from levelmill.layouts.algorithms.bsp import split
from levelmill.layouts.house.doors import entrance_kinds, wall_between
from levelmill.layouts.house.outline import Outline
from levelmill.layouts.house.params import HouseParams
from levelmill.layouts.house.rooms import choose_kinds_to_fill, dealt, in_suites, with_walls
from levelmill.model import limits
from levelmill.model.geometry import DIRECTIONS, OPPOSITE, Direction, Rect, bounds_around
from levelmill.model.rng import Rng

_MIN_DEPTH, _MAX_DEPTH = 4, 11  # of a row of rooms, from its corridor
_MIN_LENGTH = 14
_CENTRE_HALL = 0.1  # the chance that a hall with stairs runs through the house
_ORDER = {"front": 0, "any": 1, "deep": 2}


class _Block(NamedTuple):
    """A row of rooms that is yet to be sliced."""

    rect: Rect
    side: Direction  # the one along its corridor

    @property
    def is_upright(self) -> bool:
        return self.side in ("east", "west")

    @property
    def start(self) -> int:
        return self.rect.y if self.is_upright else self.rect.x

    @property
    def length(self) -> int:
        return self.rect.height if self.is_upright else self.rect.width

    @property
    def depth(self) -> int:
        return self.rect.width if self.is_upright else self.rect.height


@dataclass
class Division:
    """Floors alone. The first is the entrance, and the corridors follow it."""

    ways: list[Rect] = field(default_factory=list)
    rooms: list[Rect] = field(default_factory=list)


def _has_space(outline: Outline, params: HouseParams) -> bool:
    main = max(outline.wings, key=lambda wing: wing.area)
    short, long = sorted((main.width - params.wall_width, main.height - params.wall_height))
    return long >= _MIN_LENGTH and short >= max(_MIN_DEPTH, params.min_side) + params.min_side + 1


def divide_along_corridors(
    outline: Outline, table: Sequence[RoomKind], params: HouseParams, scale: float, rng: Rng
) -> Division | None:
    """None if the outline is too small, or this try leaves no place for the entrance."""
    if not _has_space(outline, params):
        return None
    planner = Planner(outline, params, rng)
    return planner.sliced(table, scale, rng) if planner.lay_ways(table) else None


class Planner:
    def __init__(
        self, outline: Outline, params: HouseParams, rng: Rng, stair_hall: int = 0
    ) -> None:
        """`stair_hall` is the width that the hall needs, in a house of several storeys."""
        self.division, self.outline = Division(), outline
        self._params, self._rng, self._stair_hall = params, rng, stair_hall
        self._hall_width = max(params.min_side, stair_hall)
        self._main, *self._wings = sorted(outline.wings, key=lambda wing: -wing.area)
        self._blocks: list[_Block] = []
        self._min_depth = max(_MIN_DEPTH, params.min_side)
        self._has_entrance = False

    def lay_ways(self, table: Sequence[RoomKind]) -> bool:
        """False if this try leaves no place for the entrance, or none for rooms."""
        self._lay_main_corridor()
        if self._stair_hall and any(each.depth < self._params.min_side for each in self._blocks):
            return False
        if not self._lay_entrance(min(entrance_kinds(table), key=lambda kind: kind.usual)):
            return False
        if not self._join_wings():
            return False
        self._branch_into_deep_blocks()
        return True

    def sliced(self, table: Sequence[RoomKind], scale: float, rng: Rng) -> Division:
        """The ways with rooms along them. Each call slices the rooms anew."""
        own = copy.copy(self)
        own.division, own._blocks, own._rng = Division(self.division.ways), list(self._blocks), rng
        own._slice_rooms([kind for kind in table if kind.passage != "prefer"] or table, scale)
        return own.division

    def _lay_main_corridor(self) -> None:
        main, way, rng = self._main, self._params.way_width, self._rng
        joints = [each for wing in self._wings if (each := self._side_of(main, wing))]
        if joints:
            side = joints[0]
        elif self._stair_hall and rng.chance(_CENTRE_HALL):
            side = DIRECTIONS[DIRECTIONS.index(self._params.door_side) - rng.choice((1, 3))]
        elif main.width * rng.between(60, 100) > main.height * 100:
            side = rng.choice(("north", "south"))
        else:
            side = rng.choice(("east", "west"))
        block = _Block(main, side)
        if block.depth < self._min_depth + max(way, self._params.min_side) + self._gap(side):
            block = _Block(main, side := "north" if block.is_upright else "west")
        if block.is_upright == (self._params.door_side in ("north", "south")):
            way = max(way, self._hall_width)  # it runs from the front, and so is the hall
        spare = block.depth - way - 2 * self._gap(side)
        if spare < 2 * self._min_depth + 2:
            is_hall = side == self._params.door_side and not joints
            way = max(way, self._stair_hall) if is_hall else way
            corridor, rest = self._peel(main, side, way)
            self._blocks.append(_Block(rest, side))
        else:
            main = main if self._wings else self._cap_an_end(block)
            depth = spare // 2 + rng.between(-1, 1)
            near, rest = self._peel(main, side, depth)
            corridor, far = self._peel(rest, side, way)
            self._blocks += [_Block(near, OPPOSITE[side]), _Block(far, side)]
        self.division.ways.append(corridor)

    def _lay_entrance(self, kind: RoomKind) -> bool:
        """A hall from the front to the corridor, or to the wing that lies in front."""
        front, corridor = self._params.door_side, self.division.ways[0]
        for block in self._blocks:
            if block.side == OPPOSITE[front]:
                width = round(kind.usual * self._rng.between(60, 95) / 100 / block.depth)
                width = min(max(width, self._hall_width, kind.least_side), block.length // 3)
                for _ in range(4):
                    at = self._rng.between(block.length // 4, 3 * block.length // 4) - width // 2
                    hall = self._strip(block, at, width)
                    if self._is_open(hall) and self._cross(block, at, width):
                        self.division.ways.insert(0, hall)
                        self._has_entrance = True
                        return True
        self._has_entrance = self._is_open(corridor)
        return self._has_entrance or bool(self._wings)

    def _join_wings(self) -> bool:
        """A deep wing gets a corridor of its own, which runs on through the rooms before it."""
        way = self._params.way_width
        for wing in self._wings:
            side = self._side_of(wing, self._main) or OPPOSITE[self._params.door_side]
            block = _Block(wing, side)
            is_entrance = not self._has_entrance and side == OPPOSITE[self._params.door_side]
            is_served = self._side_of(wing, self.division.ways[-1]) or self._side_of(
                wing, self.division.ways[0]
            )
            self._blocks.append(block)
            if is_served and not is_entrance:
                continue
            width = max(way, self._hall_width) if is_entrance else way
            at = (block.length - width) // 2 + self._rng.between(-1, 1)
            if not self._cross(block, at, width, turns=True):
                continue
            corridor = self._strip(block, at, width)
            for before in [each for each in self._blocks if each.side == side]:
                there = block.start + at - before.start
                link = self._strip(before, there, width)
                if self._side_of(corridor, link) == side and self._cross(before, there, width):
                    corridor = bounds_around([corridor, link])
            self.division.ways.insert(0 if is_entrance else len(self.division.ways), corridor)
            self._has_entrance |= is_entrance
        return self._has_entrance

    def _branch_into_deep_blocks(self) -> None:
        way, index = self._params.way_width, 0
        reach = max(_MAX_DEPTH, 2 * self._min_depth)
        while index < len(self._blocks):
            block = self._blocks[index]
            first = self._rng.between(reach - 4, reach - 2)
            at = (block.length - way) // 2 if block.length < 3 * reach else first
            if block.depth > reach and block.length >= 3 * reach:
                self._part(block, 2 * at + way + 2 * self._gap_along(block))
            elif block.depth > reach and self._cross(block, at, way, turns=True):
                self.division.ways.append(self._strip(block, at, way))
                limits.ROOMS.check(len(self.division.ways), "The house")
            else:
                index += 1

    def _slice_rooms(self, table: Sequence[RoomKind], scale: float) -> None:
        """Rooms of the sizes that the table asks for, with the public ones nearest the front."""
        front = self._params.door_side
        for block in list(self._blocks):
            if block.is_upright != (front in ("east", "west")) and block.length > 20:
                self._part(block, block.length // 2 + self._rng.between(-2, 2))
        blocks = sorted(self._blocks, key=lambda block: -towards(block.rect, front))
        spaces = [(block.length + 1) * (block.depth + 1) for block in blocks]
        kinds = choose_kinds_to_fill(round(sum(spaces) / scale), table, self._rng)
        kinds = in_suites(kinds, self._rng, lambda suite: min(_ORDER[k.depth] for k in suite))
        shares = [with_walls(kind.usual) * self._rng.between(85, 115) // 100 for kind in kinds]
        for block, own in zip(blocks, dealt(shares, spaces), strict=True):
            self._slice(block, own[:: self._rng.choice((1, -1))])
            limits.ROOMS.check(len(self.division.rooms), "The house")

    def _slice(self, block: _Block, shares: list[int]) -> None:
        """Two small rooms lie one behind the other, where a single one would be a sliver."""
        side, gap, at = self._params.min_side, self._gap_along(block), 0
        slices = self._slices(block, shares)
        for index, (width, is_stacked) in enumerate(slices):
            rect = self._strip(block, at, width)
            at += width + gap
            if self._params.shape == "any" and not self._stair_hall:  # storeys share an outline
                is_at_an_end = index in (0, len(slices) - 1)
                rect = self._set_back(_Block(rect, block.side), 0.4 if is_at_an_end else 0.15)
            depth = _Block(rect, block.side).depth - self._gap(block.side)
            if is_stacked and depth >= 2 * side:
                near = self._rng.between(side, depth - side)
                self.division.rooms += self._peel(rect, block.side, near)
            else:
                self.division.rooms.append(rect)

    def _slices(self, block: _Block, shares: list[int]) -> list[tuple[int, bool]]:
        """Widths that fill the block, each with whether it holds two rooms."""
        side, gap = self._params.min_side, self._gap_along(block)
        narrowest = max(side, math.ceil(block.depth / self._params.most_aspect))
        can_stack = block.depth >= 2 * side + self._gap(block.side)
        small = narrowest * block.depth if can_stack else 0
        slices: list[tuple[int, bool]] = []
        while shares:
            is_stacked = (share := shares.pop()) < small
            if is_stacked and shares and shares[-1] < small:
                share += shares.pop()
            width = share // (block.depth + 1) - 1
            slices.append((max(width, side if is_stacked else narrowest), is_stacked))
        while slices and len(slices) * (narrowest + gap) - gap > block.length:
            slices.remove(min(slices))
        widths, stacked = [width for width, _ in slices], [each for _, each in slices]
        while widths and (lacking := block.length + gap - sum(widths) - gap * len(widths)):
            # The large rooms give and take first.
            spare = [
                width - (side if two else narrowest)
                for width, two in zip(widths, stacked, strict=True)
            ]
            index = self._rng.weighted(range(len(widths)), [each + (lacking > 0) for each in spare])
            widths[index] += 1 if lacking > 0 else -1
        return list(zip(widths, stacked, strict=True)) or [(block.length, False)]

    def _set_back(self, block: _Block, chance: float) -> Rect:
        """Makes some rooms shallower than their neighbours, so that no two outlines are alike."""
        spare = block.depth - max(
            self._min_depth + 1, math.ceil(block.length / self._params.most_aspect)
        )
        is_outer = OPPOSITE[block.side] in self.outline.outer_sides(block.rect)
        if spare < 2 or not is_outer or not self._rng.chance(chance):
            return block.rect
        return self._peel(block.rect, block.side, block.depth - self._rng.between(2, spare))[0]

    def _cap_an_end(self, block: _Block) -> Rect:
        """Rooms across the corridor's end, which make it shorter. Returns the rest."""
        end: Direction = self._rng.choice(
            ("north", "south") if block.is_upright else ("east", "west")
        )
        if end == self._params.door_side or block.length < 26 or self._rng.chance(0.4):
            return block.rect
        cap, rest = self._peel(block.rect, end, self._rng.between(2, 4) + self._min_depth)
        self._blocks.append(_Block(cap, OPPOSITE[end]))
        return rest

    def _cross(self, block: _Block, at: int, width: int, *, turns: bool = False) -> bool:
        """Takes a strip out of the block. If it `turns`, the two halves then face the strip."""
        gap = self._gap_along(block)
        after = at + width + gap
        if min(at - gap, block.length - after) < self._min_depth:
            return False
        sides: tuple[Direction, Direction] = (
            ("south", "north") if block.is_upright else ("east", "west")
        )
        halves = self._strip(block, 0, at - gap), self._strip(block, after, block.length - after)
        self._blocks.remove(block)
        for rect, side in zip(halves, sides, strict=True):
            self._blocks.append(_Block(rect, side if turns else block.side))
        return True

    def _part(self, block: _Block, at: int) -> None:
        first, _, second = split(
            block.rect, at, self._gap_along(block), upright=not block.is_upright
        )
        self._blocks.remove(block)
        self._blocks += [_Block(first, block.side), _Block(second, block.side)]

    def _strip(self, block: _Block, at: int, width: int) -> Rect:
        return split(block.rect, at, width, upright=not block.is_upright)[1]

    def _peel(self, rect: Rect, side: Direction, depth: int) -> tuple[Rect, Rect]:
        """The floor of this depth along a side, and the rest beyond its wall."""
        gap, block = self._gap(side), _Block(rect, side)
        if side in ("north", "west"):
            return split(rect, depth, gap, upright=block.is_upright)[::2]
        return split(rect, block.depth - depth - gap, gap, upright=block.is_upright)[::-2]

    def _gap(self, side: Direction) -> int:
        return self._params.wall_width if side in ("east", "west") else self._params.wall_height

    def _gap_along(self, block: _Block) -> int:
        return self._gap("north" if block.is_upright else "west")

    def _side_of(self, rect: Rect, other: Rect) -> Direction | None:
        """The side of `rect` that shares a wall with `other`."""
        least = self._params.way_width
        if wall := wall_between(rect, other, self._params, least):
            return "east" if wall.x == rect.right else "south"
        if wall := wall_between(other, rect, self._params, least):
            return "west" if wall.x == other.right else "north"
        return None

    def _is_open(self, floor: Rect) -> bool:
        return self._params.door_side in self.outline.open_sides(floor)


def towards(rect: Rect, side: Direction) -> int:
    """Higher, the further the rectangle's middle lies that way."""
    x, y = rect.x + rect.right, rect.y + rect.bottom
    return {"north": -y, "east": x, "south": y, "west": -x}[side]
