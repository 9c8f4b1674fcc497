"""A game's own endless layout, and the same land as one ordinary level."""

from levelmill import Level, Rect, generate, layout


def land(left: int, top: int, side: int) -> Level:
    level = Level(side, side)
    for x, y in level.bounds.cells():
        east, south = left + x, top + y
        roll = ((east + 1) // 3 * 7919 + (south + 1) // 3 * 104729) ** 2 % 101
        is_lane = east % 8 == 3 or south % 8 == 3
        name = "path" if is_lane else "water" if roll < 25 else "grass"
        is_wall = not is_lane and roll > 80
        level.layer("ground").paint([(x, y)], name)
        level.layer("walls").paint([(x, y)], "wall" if is_wall else "")
        level.walkable[y, x] = name != "water" and not is_wall
    level.start = ((3 - left) % 8, (3 - top) % 8)
    return level


@layout()
def lanes(
    chunk: tuple[int, int] = (0, 0),
    chunk_size: int = 32,
    broken: int = 99,
    has_a_guard: bool = False,
) -> Level:
    """Lanes between ponds and walls."""
    if tuple(chunk) == (broken, 0):
        raise ValueError("the survey is missing")
    level = land(chunk[0] * chunk_size, chunk[1] * chunk_size, chunk_size)
    if has_a_guard and tuple(chunk) == (0, 0):
        look = generate("crowd", 1, {"count": 1}).actors[0]
        level.add_actor("guard", (3, 3), look=look, roam=[Rect(2, 3, 4, 1)])
    return level


@layout()
def lanes_whole() -> Level:
    """The first 64 cells each way."""
    return land(0, 0, 64)
