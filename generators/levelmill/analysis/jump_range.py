"""A movement's jump in whole cells, as the proof finds it on small test levels."""

import functools
import math
from collections.abc import Callable
from itertools import count

from levelmill.analysis.side_view import navigator_of
from levelmill.model.geometry import Rect
from levelmill.model.level import Level
from levelmill.model.movement import SideView
from levelmill.model.physics import DOUBLE_JUMP, INSTANT

_MAX_CELLS = 200


class JumpRange:
    """`height`, `length` and `gap` are sure. No player does better than the `max_` ones."""

    def __init__(self, movement: SideView, abilities: frozenset[str]) -> None:
        self._movement, self._abilities = movement, abilities
        physics = movement.physics
        self.body_width, self.body_height = math.ceil(physics.width), math.ceil(physics.height)
        # A body that slides needs a cell more to stop on.
        self.min_landing = self.body_width + (physics.acceleration < INSTANT)
        rise = physics.rise(physics.jump_speed)
        if DOUBLE_JUMP in {*abilities, *physics.abilities}:
            rise += physics.rise(physics.double_jump_speed)
        self.apex = math.ceil(rise)
        self.spring_height = int(physics.rise(physics.spring_speed))
        self.height = next((h for h in range(self.apex, 0, -1) if self._crosses(0, h)), 0)
        self.length = self._most(self._crosses, max(int(movement.jump_length) - 1, 1))
        self.gap = functools.cache(self._gap)
        self.clears_hazard = functools.cache(self._clears_hazard)

    @functools.cached_property
    def max_height(self) -> int:
        return self._most(lambda rise: self._crosses(0, rise, is_sure=False), max(self.height, 1))

    @functools.cached_property
    def max_length(self) -> int:
        return self._most(lambda gap: self._crosses(gap, is_sure=False), max(self.length, 1))

    def leapable(self, rise: int) -> int:
        """The highest rise, up to this one, that a gap wider than the body can have."""
        return next((each for each in range(rise, 0, -1) if self.gap(each) >= self.body_width), 0)

    def _clears_hazard(self, width: int) -> bool:
        """Of deadly cells that lie on level ground."""
        side, top = self.min_landing + 1, self.apex + self.body_height
        level = Level(2 * side + width, top + 1)
        level.movement = self._movement
        level.walkable[:top] = True
        level.layer("features").paint(Rect(side, top - 1, width, 1), "hazard")
        navigator = navigator_of(level)
        beyond = navigator.at((level.size[0] - self.body_width, top - 1))
        return beyond in navigator.reach((self.body_width - 1, top - 1), self._abilities)

    def _gap(self, rise: int) -> int:
        """The widest, to a landing so much higher. It keeps within a point's parabola."""
        if rise > self.height:
            return 0
        arc = (1 + math.sqrt(1 - rise / self.height)) / 2
        gaps = range(int(self.length * arc), 0, -1)
        return next((gap for gap in gaps if self._crosses(gap, rise)), 0)

    def _most(self, works: Callable[[int], bool], guess: int) -> int:
        while guess and not works(guess):
            guess -= 1
        limit = min(4 * guess + 8 * self.apex + 16, _MAX_CELLS)  # one wall may be climbed for ever
        return next(size for size in count(guess) if size >= limit or not works(size + 1))

    def _crosses(self, gap: int, rise: int = 0, *, is_sure: bool = True) -> bool:
        pad = self.min_landing if is_sure else 4 * self.min_landing
        edge, top = 2 * self.body_width, self.apex + self.body_height + 1
        level = Level(2 * (edge + pad) + gap, top + rise + 1)
        level.movement = self._movement
        level.walkable[:] = True
        near, far = edge + pad - 1, edge + pad + gap
        level.walkable[-1, edge * bool(gap) : near + 1] = False
        level.walkable[top:, far : far + pad] = False
        navigator = navigator_of(level)
        search = navigator.reach if is_sure else navigator.may_reach
        start = near - self.body_width // 2, top + rise - 1
        return navigator.at((far, top - 1)) in search(start, self._abilities)


@functools.lru_cache(maxsize=32)
def jump_range(movement: SideView, abilities: frozenset[str] = frozenset()) -> JumpRange:
    return JumpRange(movement, abilities)
