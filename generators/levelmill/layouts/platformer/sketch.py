"""Draws one side-view room from west to east, to the measure of a jump.

Heights count upward from the entrance's floor. Every jump drawn here can be made both ways, and
every pit can be left again, so no footing strands the player.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from levelmill.analysis.jump_range import JumpRange
from levelmill.analysis.morphology import grown
from levelmill.model.geometry import Direction, Point, Rect
from levelmill.model.layer import Layer
from levelmill.model.pieces import FEATURES, REWARD, WALLS, Connector, Piece, PieceSlot
from levelmill.model.rng import Rng

ENTRANCE, EXIT, BRANCH = "entrance", "exit", "branch"  # a built connector's `origin`
BUILT_IN = "built in"  # and a built piece's
BRICK = "wall.brick"
_SPAN = 6  # cells
_DEADLY_FROM = 0.2  # the difficulty below which a miss costs only a climb
_FULL_JUMP_FROM = 0.85  # below it, the widest gaps are kept for rewards


class _Door(NamedTuple):
    role: str
    cell: Point  # its lowest
    facing: Direction


class Sketch:
    def __init__(
        self, jump: JumpRange, features: Collection[str], difficulty: float, trend: int, rng: Rng
    ) -> None:
        """`trend` is 1 for a room that should rise, -1 for one that should fall, or 0."""
        self.jump, self.features, self.rng = jump, features, rng
        self.difficulty, self.trend = difficulty, trend
        self.hazard = "spikes"
        self.door_height = jump.body_height + 2
        self.y = 0
        self.floor: list[int] = []
        self.start: Point | None = None
        self.goal: Point | None = None
        self.rewards: list[Point] = []
        self.pits: list[tuple[int, int, int]] = []  # those that may be bottomless: x, y and width
        self._roof: dict[int, int] = {}  # by column, the least height that jumps need
        self._fixed_roof: dict[int, int] = {}
        self._cells: dict[Point, str] = {}
        self._doors = [_Door(ENTRANCE, (-1, 0), "west")]

    @property
    def x(self) -> int:
        """The next column."""
        return len(self.floor)

    @property
    def has_ladders(self) -> bool:
        return "ladders" in self.features and self.jump.body_width == 1

    # Sizes, drawn by the difficulty.

    def some(self, min_count: int, max_count: int) -> range:
        share = 0.5 * self.difficulty + 0.6 * self.rng.fraction()
        return range(min(min_count + int(share * (max_count - min_count + 1)), max_count))

    def pad(self) -> int:
        """The width of a landing."""
        spare = (1 - self.difficulty) * (2.2 + self.jump.length / 5) + 0.9 * self.rng.fraction()
        return self.jump.min_landing + int(spare)

    def run(self) -> int:
        """The width of a stretch to walk, with room for an enemy."""
        return self.jump.min_landing + self.rng.between(4, 7)

    def ledge(self) -> int:
        share = 0.4 + 0.5 * self.difficulty + 0.4 * self.rng.fraction()
        return max(1, min(round(self.jump.height * share), self.jump.height))

    def sign(self) -> int:
        return self.trend or self.rng.choice((-1, 1))

    def rise(self) -> int:
        """How much higher the far side of a gap lies."""
        size = self.rng.between(abs(self.trend), max(1, self.ledge() - 1))
        return self.sign() * self.jump.leapable(size)

    def gap(self, rise: int = 0) -> int:
        widest = self.jump.gap(abs(rise))
        share = 0.35 + 0.55 * self.difficulty + 0.2 * self.rng.fraction()
        limit = widest - (widest > 3 and self.difficulty < _FULL_JUMP_FROM)
        return min(max(round(widest * share), self.jump.body_width + 1), limit)

    # Strokes, which move the pen.

    def ground(self, width: int) -> None:
        self.floor += [self.y] * width

    def step(self, rise: int, width: int) -> None:
        self.clear(self.x, self.x, min(self.y, self.y + rise), abs(rise))
        self.y += rise
        self.ground(width)

    def slope(self, rise: int) -> None:
        """Stairs, where the game has no slopes."""
        way = 1 if rise > 0 else -1
        for _ in range(abs(rise)):
            if "slopes" in self.features:
                low = min(self.y, self.y + way)
                self._cells[self.x, low] = "slope.right" if way > 0 else "slope.left"
                self.clear(self.x, self.x, low, 1)
                self.floor.append(low)
                self.y += way
            else:
                self.step(way, self.rng.between(2, 3))

    def leap(self, rise: int, landing: int, gap: int = 0) -> None:
        """A pit, and the ground beyond it."""
        left, low = self.x, min(self.y, self.y + rise)
        self.span(rise, gap or self.gap(rise))
        self.dig(left, low)
        self.ground(landing)

    def span(self, rise: int, gap: int) -> None:
        """Columns to jump over, for `dig` to give a floor."""
        self.clear(self.x, self.x + gap, max(self.y, self.y + rise), self.jump.apex)
        self.ground(gap)
        self.y += rise

    def island(self, width: int, name: str = "platform") -> None:
        self.put(self.x, self.y, width, name)
        self.ground(width)

    def dig(self, left: int, rim: int, *, is_shallow: bool = False) -> None:
        """Makes a pit of the columns from `left` on, no deeper below `rim` than a jump is high."""
        depth = 1 if is_shallow else min(self.jump.height, self.rng.between(2, 3))
        width, bottom = self.x - left, rim - depth
        self.floor[left:] = [bottom] * width
        self.clear(left, self.x, bottom, depth)
        if self.difficulty >= _DEADLY_FROM or is_shallow:
            if "spikes" in self.features:
                self._cells = {(x, bottom): self.hazard for x in range(left, self.x)} | self._cells
            if not is_shallow:
                self.pits.append((left, bottom, width))

    def ravine(self, gap: int, depth: int) -> None:
        """Whoever falls in can only climb back to the near side, so the gap has to be jumped."""
        left = self.x
        self.span(0, gap)
        self.floor[left:] = [self.y - depth] * gap
        for y in range(self.y - self.jump.height, self.y - depth, -self.jump.height):
            self.put(left, y, 1)

    def shaft(
        self, low: int, high: int, *, top_is_east: bool, lanes: int = 2, is_deadly: bool = False
    ) -> int:
        """Platforms that zigzag from a floor at `low` up to a wall at `high`. Gives their width."""
        rise = max(1, self.jump.leapable(self.ledge()))
        gap = max(min(self.gap(rise), self.jump.gap(rise)), self.jump.body_width)
        pad, left = max(self.pad(), self.jump.min_landing + 1), self.x
        self.floor += [low] * (lanes * (pad + gap) - gap)
        self.clear(left, self.x, high, self.jump.apex)
        for x in range(left, self.x) if is_deadly else ():  # under each gap
            if (x - left) % (pad + gap) >= pad:
                self.floor[x], self._cells[x, low - 1] = low - 1, self.hazard
        lane = lanes - 1 if top_is_east else 0
        way = 1
        for y in range(high, low, -rise):
            self.put(left + lane * (pad + gap), y, pad)
            way = way if 0 <= lane + way < lanes else -way
            lane += way
        return pad

    def scaffold(self, low: int, high: int, *, top_is_east: bool) -> None:
        """A shaft of ladders at either wall in turn, with a gap to jump between each two."""
        gap, pad, left = self.gap(), self.pad() + 2, self.x
        self.floor += [low] * (2 * pad + gap)
        self.clear(left, self.x, high, self.jump.apex)
        storey, is_east = self.jump.apex + self.rng.between(2, 3), top_is_east
        for y in range(high, low, -storey):
            self.put(left, y, pad)
            self.put(self.x - pad, y, pad)
            self.ladder(self.x - 2 if is_east else left + 1, max(y - storey, low), y)
            is_east = not is_east

    def ladder(self, x: int, low: int, high: int) -> None:
        self._cells |= {(x, y): "ladder" for y in range(low, high)}
        self.clear(x, x, high, 1)

    def tunnel(self, width: int, height: int) -> None:
        self._fixed_roof |= dict.fromkeys(range(self.x, self.x + width), self.y + height)
        self.ground(width)

    # Marks, which do not.

    def put(self, x: int, y: int, width: int, name: str = "platform") -> None:
        """Cells whose tops are at the height `y`."""
        self._cells |= {(column, y - 1): name for column in range(x, x + width)}
        self.clear(x, x + width, y, 1)

    def clear(self, left: int, right: int, y: int, rise: int) -> None:
        """Keeps the roof above a jump from `y` between these columns, and its run-up."""
        reach = self.jump.min_landing + 1
        for x in range(left - reach, right + reach):
            self._roof[x] = max(self._roof.get(x, y), y + rise + self.jump.body_height + 1)

    def hollow(self, left: int, right: int) -> None:
        """Gives these columns a roof of their own, which does not lift the one beside them."""
        top = self._roof[left]
        self._fixed_roof |= dict.fromkeys(range(left, right), top)
        self._roof = {x: y for x, y in self._roof.items() if y < top}

    def door(self, role: str, x: int, y: int, facing: Direction) -> None:
        self._doors.append(_Door(role, (x, y), facing))

    def shut_entrance(self) -> None:
        del self._doors[0]

    def finish(self, name: str, kind: str, tags: tuple[str, ...]) -> tuple[Piece, list[Rect]]:
        """The room, and the floors of its `pits` in the room's own cells."""
        roof = np.array(self._roof_line("cave" in tags), np.int32)
        floor = np.array(self.floor, np.int32)
        top = int(roof.max())
        heights = np.arange(top, int(floor.min()) - 2, -1, dtype=np.int32)[:, None]
        walkable = np.pad((heights >= floor) & (heights < roof), ((0, 0), (1, 1)))
        occupied = grown(walkable, 1)
        size = occupied.shape[::-1]

        def cell(x: int, y: int) -> Point:
            return x + 1, top - y

        walls, features = Layer(*size), Layer(*size)
        walls.paint(occupied & ~walkable, "wall")
        for (x, y), what in self._cells.items():
            (walls if what == BRICK else features).paint(cell(x, y), what)
            walkable[top - y, x + 1] = what != BRICK
        tall = self.door_height
        piece = Piece(
            name=name,
            origin=BUILT_IN,
            occupied=occupied,
            walkable=walkable,
            connectors=tuple(
                Connector(Rect(*cell(x, y + tall - 1), 1, tall), facing, origin=role)
                for role, (x, y), facing in self._doors
            ),
            layers={FEATURES: features, WALLS: walls},
            kind=kind,
            tags=tags,
            mirror=True,
            start=self.start and cell(*self.start),
            portals=(cell(*self.goal),) if self.goal else (),
            slots=tuple(PieceSlot(REWARD, Rect(*cell(*at), 1, 1)) for at in self.rewards),
        )
        return piece, [Rect(*cell(x, y), width, 1) for x, y, width in self.pits]

    def _roof_line(self, is_rough: bool) -> list[int]:
        roof = [
            max(self._roof.get(x, y), y + self.door_height + 1) for x, y in enumerate(self.floor)
        ]
        for order in (range(1, self.x), range(self.x - 2, -1, -1)):  # no sheer drops in it
            for x in order:
                roof[x] = max(roof[x], roof[x - order.step] - 1)
        for x in range(self.x) if not is_rough else ():  # a built roof has no short dips
            west, east = roof[max(x - _SPAN, 0) : x + 1], roof[x : x + _SPAN + 1]
            roof[x] = min(max(west), max(east))
        bump = 0
        for x in range(1, self.x - 1) if is_rough else ():
            if x % 2:
                bump = min(max(bump + self.rng.between(-1, 1), 0), 3, self.x - 2 - x)
            roof[x] += bump
        return [self._fixed_roof.get(x, y) for x, y in enumerate(roof)]
