"""How a body moves from tick to tick, as a CharacterBody2D does, and the inputs that make it."""

import functools
import math
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from levelmill.analysis.side_view import cones as cone_math
from levelmill.analysis.side_view.cones import (
    Cone,
    blend,
    steered,
)
from levelmill.analysis.side_view.space import TINY, Foothold, Space
from levelmill.model.physics import Physics
from levelmill.model.records import Button, Position, SideMove

Abilities: TypeAlias = frozenset[str]

_TICKS_AT_A_TIME = 64
_FALL_STEP = 0.75


class Link(Struct, gc=False):
    """A sure way from one foothold to another."""

    kind: Literal["walk", "climb", "jump", "drop"]
    source: Foothold
    target: Foothold
    hardness: float = 0.0
    needs: Abilities = frozenset()
    cone: Cone | None = None  # at the end of a flight
    first: float = 0.0  # the range of its blends that land
    last: float = 1.0


class Height(NamedTuple):
    """The vertical state of a flight."""

    y: float
    speed: float  # downward
    release: int  # the tick in which the button is let go, counted from now; 0 for never
    fallen: int  # the ticks since the apex, up to 2
    top: int  # the bands that the feet may be in
    bottom: int
    slips: bool = False  # it may be a tick early or late, as after running off an edge
    doubt: float = 0.0  # how far off its height may be, after a jump that such a flight made


class Step(NamedTuple):
    """Some ticks within the same bands, or one tick that crosses lines."""

    ticks: int
    top: int  # the bands before it
    bottom: int
    lines: range
    is_apex: bool  # it ends just past the apex, where an ability does the most
    after: Height
    changes: int  # a bit for each column in which those bands differ


class Motion:
    """Lengths are in cells, and times in ticks."""

    def __init__(self, space: Space, margin: float) -> None:
        self.space, self.margin = space, margin
        physics = self.physics = space.physics
        self.tick = tick = 1 / physics.ticks
        self.run = physics.run_speed * tick
        self.top_speed = self.run * max(1 - margin / (physics.widest_gap() - physics.width), 0.05)
        self.ground = physics.acceleration * tick * tick
        self.air = min(physics.air_acceleration * tick * tick, self.ground)
        self.apex = physics.rise(physics.jump_speed)
        # Godot keeps a body 0.08 pixels from what it touches.
        self.clearance, self._doubt = min(physics.pixel / 4, 0.03), min(physics.pixel / 6, 0.02)
        self.steps = functools.cache(self._steps)

    def launched(self, y: float, speed: float, release: int = 0) -> Height:
        band = self.space.band_at(y - TINY)
        return Height(y, -speed * self.tick, release, 0, band, band)

    def _steps(self, height: Height) -> list[Step]:
        y, speed, release, fallen, top, bottom, slips, _ = height
        physics, band_at, kept = self.physics, self.space.band_at, height[6:]
        gravity, fastest = (
            physics.gravity * self.tick * self.tick,
            physics.max_fall_speed * self.tick,
        )
        steps, waited, last = list[Step](), 0, len(self.space.lines) - 1
        for _ in range(_TICKS_AT_A_TIME):
            before, is_apex = (y, speed, release, fallen, top, bottom), speed >= 0 and fallen == 1
            fallen = min(fallen + (speed >= 0), 2)
            speed *= physics.jump_cut if release == 1 and speed < 0 else 1.0
            release, speed = max(release - 1, 0), min(speed + gravity, fastest)
            y += speed
            doubt = self._doubt + height.doubt + (abs(speed) + gravity) * slips
            if speed < 0:
                bands = min(top, band_at(y - doubt)), min(bottom, band_at(y + doubt))
                lines = range(top, bands[0], -1)
            else:
                bands = max(top, band_at(y - doubt)), max(bottom, band_at(y + doubt))
                lines = range(bottom + 1, bands[1] + 1)
            if lines and waited:
                steps.append(
                    self._step(waited, top, bottom, range(0), False, Height(*before, *kept))
                )
                waited = 0
            waited += 1
            # A fall is cut up, so that an ability can be used on the way.
            is_lower = fallen == 2 and y // _FALL_STEP != before[0] // _FALL_STEP
            if lines or is_apex or is_lower or bands != (top, bottom):
                after = Height(y, speed, release, fallen, *bands, *kept)
                steps.append(self._step(waited, top, bottom, lines, is_apex, after))
                waited, (top, bottom) = 0, bands
                if bottom == last:
                    break
        if waited:
            after = Height(y, speed, release, fallen, top, bottom, *kept)
            steps.append(self._step(waited, top, bottom, range(0), False, after))
        return steps

    def _step(
        self, ticks: int, top: int, bottom: int, lines: range, is_apex: bool, after: Height
    ) -> Step:
        changes = -1 if is_apex else 0
        for each in self.space.changes[min(top, after.top) + 1 : max(bottom, after.bottom) + 1]:
            changes |= each
        return Step(ticks, top, bottom, lines, is_apex, after, changes)

    def run_up_speed(self, length: float) -> float:
        most = math.sqrt(self.ground * (2.25 * self.ground + 2 * length)) - 1.5 * self.ground
        return min(most, self.top_speed)

    def run_up(self, speed: float) -> tuple[int, float]:
        """The ticks and the distance that it takes to reach this speed from rest."""
        ticks = math.ceil(abs(speed) / self.ground - TINY * TINY)
        return ticks, steered(0.0, speed, ticks, self.ground)[0]

    def move_of(self, link: Link) -> SideMove:
        """Picks one motion of a link's cone, and reads the inputs off its ancestors."""
        assert link.cone
        source, cone = link.source, link.cone
        # A little way in from the nearer end, where the landing is a long one.
        inset = min(0.5 / max(cone.right - cone.left, TINY), (link.last - link.first) / 2)
        nearest = ((source.left + source.right) / 2 - cone.left) / max(cone.right - cone.left, TINY)
        share = min(max(nearest, link.first + inset), link.last - inset)
        line = cone_math.lineage(cone, share)
        first, first_share = line[0]
        speed = blend(first.left_speed, first.right_speed, first_share)
        ticks, distance = self.run_up(speed)
        x = blend(first.left, first.right, first_share) - distance
        while ticks and (x > source.sure[1] if speed > 0 else x < source.sure[0]):
            if not source.left < x - speed < source.right and source.left < x < source.right:
                break
            ticks, x = ticks + 1, x - speed
        speeds, presses = [speed] * ticks, list[tuple[int, Button, int]]()
        path: list[Position] = [(x, source.y)]
        for each, its_share in line:
            if each.press:
                presses.append((len(speeds), each.press, each.hold))
            if each.press == "dash":
                speeds += [each.left_speed] * each.ticks
            elif each.ticks:
                speeds += cone_math.speeds_of(each, its_share, self.air)
            if each.ticks or each is first:
                path += self._arc(path[-1], (blend(each.left, each.right, its_share), each.y), each)
        grabs = link.target.kind == "ladder"
        if link.target.kind != "air" and not grabs:
            path[-1] = self.stop_of(cone, share), link.target.y
        path = [at for at, _ in groupby((round(x, 4), round(y + 0.0, 4)) for x, y in path)]
        inputs = self._inputs(speeds, presses)
        kind: Literal["jump", "drop"] = "drop" if link.kind == "drop" else "jump"
        hardness, needs = round(link.hardness, 2), sorted(link.needs)
        return SideMove(kind, path[0], path[-1], inputs, path, hardness, needs, grabs)

    def _arc(self, start: Position, end: Position, cone: Cone) -> list[Position]:
        """Points up to `end`, for drawing. Between the two, they are only close to the flight."""
        (x, y), parts = start, cone.ticks // 4 + 1
        sag = self.physics.gravity * (cone.ticks * self.tick) * (cone.ticks * self.tick) / 2
        sag = min(sag, abs(end[1] - y))  # so that it goes no higher than its ends
        shares = (part / parts for part in range(1, parts + 1))
        return [(blend(x, end[0], s), blend(y, end[1], s) - sag * s * (1 - s)) for s in shares]

    def _inputs(
        self, speeds: list[float], presses: list[tuple[int, Button, int]]
    ) -> list[tuple[int, float, Button]]:
        buttons: list[Button] = [""] * len(speeds)
        for tick, press, hold in presses:
            # The tick before it is free, so that a second press is seen as one.
            for each in range(max(tick - 1, 0), len(speeds)):
                buttons[each] = press if tick <= each < tick + hold else ""
        axes = (round(min(max(speed / self.run, -1.0), 1.0), 4) + 0.0 for speed in speeds)
        runs = groupby(zip(axes, buttons, strict=True))
        return [(len(list(ticks)), axis, button) for (axis, button), ticks in runs]

    def stop_of(self, cone: Cone, share: float) -> float:
        """Where a blend comes to rest, once it has landed."""
        speed = blend(cone.left_speed, cone.right_speed, share)
        braking = steered(speed, 0.0, self.run_up(speed)[0], self.ground)[0]
        return blend(cone.left, cone.right, share) + braking


@functools.lru_cache(maxsize=16)
def hops_of(physics: Physics) -> tuple[int, ...]:
    """The ticks in which to let go: the soonest, and the best for a ledge of each whole height.

    That is the one that lingers longest just above the ledge, where a low opening can be entered.
    """
    gravity = physics.gravity / physics.ticks / physics.ticks
    window = math.ceil(physics.height) - physics.height or 1.0
    best: dict[int, tuple[float, int]] = {}
    rising = int(physics.jump_speed / physics.ticks / gravity)
    for release in range(2, rising + 1) if physics.jump_cut < 1 else ():
        height, speed, tick, entered = 0.0, physics.jump_speed / physics.ticks, 0, dict[int, int]()
        while height >= 0:
            tick += 1
            speed = speed * (physics.jump_cut if tick == release and speed > 0 else 1.0) - gravity
            ledge, height = math.floor(height), height + speed
            if ledge in entered and height < ledge:
                time = tick - entered[ledge] - (height - ledge) / speed
                best[ledge] = max(best.get(ledge, (0.0, 0)), (time, release))
            entered = {each: at for each, at in entered.items() if height < each + window - 0.015}
            if 0.015 < height % 1 < window - 0.015:
                entered.setdefault(math.floor(height), tick)
            entered = {each: at for each, at in entered.items() if height >= each}
    soonest = [2] * (physics.jump_cut < 1)
    return tuple(sorted({*soonest, *(release for ledge, (_, release) in best.items() if ledge)}))
