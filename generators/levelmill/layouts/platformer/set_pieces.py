"""The built-in side-view rooms. Each function draws the middle of one."""

from collections.abc import Callable
from typing import NamedTuple

from levelmill.analysis.jump_range import JumpRange
from levelmill.layouts.platformer.sketch import BRANCH, BRICK, EXIT, Sketch

SURFACE, CAVE, FORT = "surface", "cave", "fort"
_ANYWHERE = (SURFACE, CAVE, FORT)


def meadow(s: Sketch) -> None:
    """A rest."""
    s.ground(s.rng.between(2, 4))
    way = s.sign()
    s.slope(way * s.rng.between(1, 2))
    s.ground(s.run() + 1)
    s.slope((s.trend or -way) * s.rng.between(1, 2))


def hill(s: Sketch) -> None:
    s.slope(2)
    s.step(s.ledge(), s.run())
    s.slope(-s.rng.between(1, 2))
    s.step(-s.ledge(), 2)


def gaps(s: Sketch) -> None:
    """The same jump again and again, on a beat."""
    rise, landing = s.rise() * abs(s.trend), s.pad() + 2
    for _ in s.some(2, 3):
        s.leap(rise, landing)


def pillars(s: Sketch) -> None:
    for _ in s.some(2, 4):
        s.leap(s.rise(), s.pad())
    s.leap(s.rise(), 1)


def islands(s: Sketch) -> None:
    """Platforms over one wide pit, which arch over it where the room is level."""
    left, low, count = s.x, s.y, len(s.some(2, 3))
    for index in range(count + 1):
        rise = s.rise() if s.trend else abs(s.rise()) * (1 if 2 * index < count else -1)
        s.span(rise, s.gap(rise))
        low = min(low, s.y)
        if index < count:
            s.island(s.pad())
    s.dig(left, low)


def bridge(s: Sketch) -> None:
    """With planks missing."""
    left = s.x
    s.island(s.pad() + 1)
    for _ in s.some(1, 2):
        s.span(0, s.gap())
        s.island(s.pad() + 2)
    s.dig(left, s.y)


def pyramid(s: Sketch) -> None:
    """Stairs up to a gap, and down again."""
    steps, tread = s.rng.between(2, 4), s.jump.min_landing
    for _ in range(steps):
        s.step(1, tread)
    s.ground(1)
    s.leap(0, tread + 1)
    for _ in range(steps):
        s.step(-1, tread)


def terraces(s: Sketch) -> None:
    way = s.sign()
    for _ in s.some(2, 3):
        s.step(way * s.ledge(), s.rng.choice((s.pad() + 1, s.run())))


def hurdles(s: Sketch) -> None:
    """Ever taller, with a pen between each two."""
    for index, height in enumerate(sorted(s.ledge() for _ in s.some(2, 3))):
        s.ground(s.run() if index else 0)
        s.step(height, s.jump.min_landing + 1)
        s.step(-height, 1)


def thorns(s: Sketch) -> None:
    """Strips of spikes, sunk into level ground."""
    landing = s.pad() + 1
    for _ in s.some(2, 4):
        left = s.x
        s.span(0, s.gap())
        s.dig(left, s.y, is_shallow=True)
        s.ground(landing)


def high_road(s: Sketch) -> None:
    """An easy way below, and the widest jumps above it, which lead to a reward."""
    left, y, rise = s.x, s.y, s.jump.height
    top = y + rise * -(-(s.jump.apex + s.jump.body_height) // rise)
    s.ground(1)
    for height in range(y + rise, top + 1, rise):
        s.put(s.x, height, s.jump.min_landing + 1)
        s.ground(1)
    s.ground(s.jump.min_landing)
    for width in (s.jump.min_landing + 1, s.jump.min_landing + 2)[s.jump.length > 5 :]:
        s.ground(s.jump.length)
        s.put(s.x, top, width, BRICK)
        s.ground(width)
    s.rewards.append((s.x - 1, top))
    s.clear(left, s.x, top, s.jump.apex)


def blocks(s: Sketch) -> None:
    """Rows of blocks to climb on, over ground that steps up."""
    tier, width = s.jump.height, s.rng.between(3, 5)
    name = BRICK if tier > s.jump.body_height + 1 else "platform"
    s.ground(1)
    left = s.x
    s.put(left, s.y + tier, width, name)
    s.ground(width + 1)
    s.put(s.x, s.y + 2 * tier, width, name)
    s.clear(left, s.x + width, s.y + tier, s.jump.apex + 1)
    s.ground(width + 2)
    s.leap(s.rise(), 1)


def mesa(s: Sketch) -> None:
    """Up one side, over a cleft, and down the other."""
    first, second = s.ledge(), s.ledge()
    s.step(first, s.pad() + 1)
    s.step(second, s.pad() + 2)
    s.leap(0, s.run())
    s.step(-first, s.pad() + 1)
    s.step(-second, 1)


def valley(s: Sketch) -> None:
    """Two ways: down and up again, or straight over on platforms."""
    left, rim, depths = s.x, s.y, (s.ledge(), s.jump.height)
    s.step(-depths[0], 2)
    s.step(-depths[1], s.run() + s.jump.length)
    s.step(depths[1], 2)
    x, pad = left + s.gap(), s.pad()
    while x + pad < s.x:
        s.put(x, rim, pad)
        x += pad + s.gap()
    s.clear(left, s.x, rim, s.jump.apex)
    s.step(depths[0], 1)


def canopy(s: Sketch) -> None:
    """Wide platforms that go up and down over one pit, with room for enemies."""
    left, low, way = s.x, s.y, 1
    for _ in range(2):
        rise = s.rise() if s.trend else way * s.jump.leapable(s.ledge())
        s.span(rise, s.gap(rise))
        s.island(s.run() - 1)
        low, way = min(low, s.y), -way
    s.span(0, s.gap())
    s.dig(left, low)


def hall(s: Sketch) -> None:
    """A sunken floor to fight on, under a gallery."""
    depth, width = s.ledge(), s.run() + s.run()
    s.step(-depth, width)
    y = s.y + s.jump.height
    if s.jump.height > s.jump.body_height:
        s.put(s.x - width + 3, y, width - 6)
        s.put(s.x - width // 2 - 2, y + s.jump.height, 4)
        s.clear(s.x - width, s.x, y, s.jump.apex)
    s.step(depth, 1)


def tunnel(s: Sketch) -> None:
    """Low passages that open on a chamber with a pit."""
    s.tunnel(s.rng.between(3, 6), s.door_height)
    s.ground(s.jump.min_landing + 2)
    s.leap(s.rise(), s.jump.min_landing + 2)
    s.tunnel(s.rng.between(3, 6), s.door_height)


def cliff(s: Sketch) -> None:
    rise = s.sign() * (2 * s.jump.height + s.rng.between(1, 3))
    low, high = sorted((s.y, s.y + rise))
    if s.has_ladders and s.rng.chance(0.6):
        s.floor += [low] * 4
        s.ladder(s.x - 1 if rise > 0 else s.x - 4, low, high)
    else:
        s.shaft(low, high, top_is_east=rise > 0)
    s.y += rise
    s.ground(s.run())


def plunge(s: Sketch) -> None:
    """A drop with no way back."""
    s.ground(2)
    s.step(-s.jump.apex - s.rng.between(3, 6), s.run())
    s.leap(0, 1)


def springboard(s: Sketch) -> None:
    s.ground(3)
    s.put(s.x - 1, s.y + 1, 1, "spring")
    s.ground(s.jump.body_width)
    s.clear(s.x, s.x, s.y, s.jump.spring_height + 1)
    s.step(max(s.jump.spring_height - 1, 1), s.run())


def well(s: Sketch) -> None:
    """A hole to jump over, with a side door at its bottom."""
    s.ground(2)
    left, low = s.x, s.y - 2 * s.jump.apex - s.door_height - s.rng.between(2, 4)
    if s.has_ladders and s.rng.chance(0.6):
        s.span(0, min(3, s.jump.length + 1))
        s.floor[left:] = [low] * (s.x - left)
        s.ladder(left, low, s.y)
    else:
        pad = s.shaft(low, s.y, top_is_east=False)
        s.put(s.x - pad, s.y, pad)
    if s.rng.chance(0.7):
        s.door(BRANCH, left - 1, low, "west")
    else:
        s.door(BRANCH, s.x, low, "east")
    s.ground(s.run())


def loft(s: Sketch) -> None:
    """A shaft that rises from the way, with a side door at its top."""
    s.ground(2)
    left, high = s.x, s.y + 2 * s.jump.apex + s.door_height + s.rng.between(3, 5)
    is_east = s.rng.chance(0.3)
    s.shaft(s.y, high, top_is_east=is_east)
    s.hollow(left, s.x)
    s.door(BRANCH, *((s.x, high, "east") if is_east else (left - 1, high, "west")))
    s.ground(3)
    s.step(-s.ledge(), s.pad() + 2)
    s.leap(0, 1)


def tower(s: Sketch, height: int, *, turns: bool, forks: bool) -> None:
    """A whole room, with its exit. It `turns` the route back by leaving on the entrance's side."""
    climbs = s.trend > 0
    low, high = (0, height) if climbs else (-height, 0)
    top_is_east = climbs and not turns
    if s.has_ladders and s.rng.chance(0.3):
        s.scaffold(low, high, top_is_east=top_is_east)
    else:
        is_deadly = "spikes" in s.features and s.rng.chance(s.difficulty + 0.2 * (not climbs))
        lanes = s.rng.between(2, 4 - s.jump.length // 6 if s.jump.length < 12 else 2)
        s.shaft(low, high, top_is_east=top_is_east, lanes=lanes, is_deadly=is_deadly)
    y = high if climbs else low
    s.door(EXIT, *((-1, y, "west") if turns else (s.x, y, "east")))
    if forks:
        s.door(BRANCH, *((s.x, low, "east") if turns or climbs else (-1, low, "west")))


def summit(s: Sketch) -> None:
    """The last test, which no weak jump passes: the highest ledge, and a wide gap."""
    gap = min(max(s.gap(), -(-3 * s.jump.length // 4)), s.jump.length)
    for part in s.rng.shuffled(("ledge", "gap")):
        if part == "ledge":
            s.step(s.jump.height, s.pad() + 2)
        else:
            s.ravine(gap, s.jump.height + (gap > s.jump.body_width))
            s.ground(s.pad() + 2)
    s.slope(s.rng.between(0, 2))
    s.ground(5)
    s.goal = s.x - 3, s.y


def leap_of_faith(s: Sketch) -> None:
    """This and the next four end a side branch."""
    for _ in s.some(1, 2):
        s.leap(0, s.jump.min_landing + 1, s.jump.length)
    s.ground(2)
    s.rewards.append((s.x - 2, s.y))


def perch(s: Sketch) -> None:
    s.step(-s.ledge(), s.run())
    rise = s.jump.leapable(s.jump.height)
    s.step(1, s.jump.min_landing + 1)
    s.leap(rise, s.jump.min_landing + 3, s.jump.gap(rise))
    s.rewards.append((s.x - 2, s.y))


def stepping_stones(s: Sketch) -> None:
    left = s.x
    s.span(0, s.gap())
    s.island(s.jump.min_landing)
    s.span(0, s.jump.length)
    s.dig(left, s.y)
    s.ground(s.jump.min_landing + 3)
    s.rewards.append((s.x - 2, s.y))


def staircase(s: Sketch) -> None:
    """Pillars that fall or rise, as far apart as the jump allows."""
    rise = s.jump.leapable(max(s.jump.height - 1, 1))
    for landing in (s.jump.min_landing, s.jump.min_landing + 3):
        s.leap(s.sign() * rise, landing, s.jump.gap(rise))
    s.rewards.append((s.x - 2, s.y))


def eyrie(s: Sketch) -> None:
    """A climb, and from its top the widest gap."""
    left, low = s.x, s.y
    s.y += 2 * s.jump.height
    s.shaft(low, s.y, top_is_east=True)
    s.span(0, s.jump.length)
    s.floor[left:] = [low] * (s.x - left)
    s.ground(s.jump.min_landing + 3)
    s.rewards.append((s.x - 2, s.y))


def gate(s: Sketch, ability: str, before: JumpRange, after: JumpRange) -> None:
    """It takes more than `before` may do, and a miss leads back."""
    too_high = before.max_height + 1
    s.ground(before.min_landing + 3)
    if ability == "dash":
        too_wide = before.max_length + 1
        s.clear(s.x, s.x + after.length, s.y, after.apex)
        s.ravine(s.rng.between(too_wide, max(too_wide, after.length)), too_high)
    elif ability == "double_jump":
        s.clear(s.x - 2, s.x, s.y, after.apex)
        s.step(s.rng.between(too_high, max(too_high, after.height - 1)), 1)
    else:
        s.tunnel(2, before.body_height + 1)
        s.ground(before.body_width + s.rng.between(1, 2))
        s.step(too_high + s.rng.between(2, 4), 1)
        s.clear(s.x - 2, s.x, s.y, before.height)
    s.ground(before.min_landing + 3)


class SetPiece(NamedTuple):
    draw: Callable[[Sketch], None]
    weight: float
    settings: tuple[str, ...] = _ANYWHERE
    trends: tuple[int, ...] = (-1, 0, 1)  # those that it can follow
    min_difficulty: float = 0
    feature: str = ""


RESTS = (SetPiece(meadow, 3, (SURFACE, CAVE)), SetPiece(hall, 1, (CAVE, FORT)))
TREASURES = tuple(
    SetPiece(draw, 1) for draw in (leap_of_faith, perch, stepping_stones, staircase, eyrie)
)
CHALLENGES = (
    SetPiece(hill, 2, (SURFACE,), (0,)),
    SetPiece(blocks, 2.5, (SURFACE, FORT), (0,)),
    SetPiece(mesa, 2, (SURFACE, CAVE), (0,)),
    SetPiece(valley, 2.5, trends=(0,)),
    SetPiece(canopy, 2.5),
    SetPiece(gaps, 3),
    SetPiece(pillars, 4, min_difficulty=0.25),
    SetPiece(islands, 4, min_difficulty=0.15),
    SetPiece(bridge, 2, trends=(0,)),
    SetPiece(pyramid, 2, (SURFACE, FORT), (0,)),
    SetPiece(terraces, 2, trends=(-1, 1)),
    SetPiece(hurdles, 2, (SURFACE, FORT), (0,)),
    SetPiece(thorns, 2, trends=(0,), min_difficulty=0.3, feature="spikes"),
    SetPiece(high_road, 2.5, trends=(0,)),
    SetPiece(tunnel, 2, (CAVE, FORT), (0,)),
    SetPiece(cliff, 2.5, trends=(-1, 1)),
    SetPiece(plunge, 1.5, trends=(-1,), feature="drops"),
    SetPiece(springboard, 3, trends=(1,), feature="springs"),
)
