"""Side-view levels for tests: drawn as text, or random terrain."""

import numpy as np

from levelmill import Item, Level, Lock, Rect, Rng, SideView

NAMES = {
    "=": "platform",
    "H": "ladder",
    "/": "slope.right",
    "\\": "slope.left",
    "^": "spikes",
    "*": "spring",
}
GIVES = {"k": "key", "2": "double_jump", "d": "dash", "w": "wall_jump"}


def drawn(picture, movement):
    """`#` is rock, S the start, E the exit, $ a coin and D a door that needs the key, k."""
    rows = picture.split()
    level = Level(len(rows[0]), len(rows))
    level.movement = movement
    level.walkable = np.array([[char != "#" for char in row] for row in rows])
    doors = {}
    for x, y in level.bounds.cells():
        char = rows[y][x]
        if char in NAMES:
            level.layer("things").paint((x, y), NAMES[char])
        elif char in GIVES:
            level.add_object(GIVES[char], (x, y), gives=[GIVES[char]])
        elif char == "$":
            level.add_object("coin", (x, y), items=[Item("coin")])
        elif char == "D":
            near = doors.get((x - 1, y)) or doors.get((x, y - 1))
            doors[x, y] = near or level.add_door((-1, -1), [], lock=0)
            doors[x, y].cells.append((x, y))
            level.locks = [Lock(0, "progress", ["key"])]
        elif char == "S":
            level.start = x, y
        elif char == "E":
            level.exit = x, y
    return level


def random_terrain(seed, movement, width=40, height=18):
    """Hills, pits, blocks and every kind of cell, with no promise that it can be played."""
    rng, level = Rng(seed), Level(width, height)
    level.movement, level.walkable[:] = movement, True
    paint, x, ground = level.layer("things").paint, 0, height - 4
    while x < width:
        length, kind = rng.between(1, 5), rng.between(0, 9) if x else 9
        if kind > 0:
            level.walkable[ground:, x : x + length] = False
        if kind in (1, 2):
            paint((x + length // 2, ground - 1), "spikes" if kind == 1 else "spring")
        x += length
        if kind in (3, 4) and 6 < ground < height - 2 and x < width:
            ground += kind == 4
            level.walkable[ground:, x] = False
            paint((x, ground - 1), "slope.right" if kind == 3 else "slope.left")
            ground, x = ground - (kind == 3), x + 1
        else:
            ground = min(max(ground + rng.between(-3, 3), 6), height - 1)
    for _ in range(width * height // 45):
        x, y, kind = rng.between(2, width - 1), rng.between(1, height - 3), rng.between(0, 9)
        size = (
            (1, rng.between(2, 6))
            if kind < 2
            else (rng.between(1, 5), rng.between(1, 1 + kind // 7))
        )
        cells = np.zeros_like(level.walkable)
        cells[Rect(x, y, *size).slices] = True
        cells &= level.walkable & (level.layer("things").cells == 0)
        if kind in (0, 2, 3, 4):
            paint(cells, "ladder" if kind == 0 else "platform")
        else:
            level.walkable &= ~cells
    level.start = 0, height - 5
    level.layer("things").paint(level.start, "")
    return level


DEMO_PLAYER = SideView.from_pixels(
    tile_size=64,
    gravity=2100,
    jump_speed=725,
    run_speed=300,
    acceleration=1800,
    max_fall_speed=700,
    jump_cut=0.6,
    body=(42.5, 54.5),
    ticks=120,
    abilities=("double_jump",),
    double_jump_boost=2.5,
)
TALL_PLAYER = SideView.from_pixels(
    tile_size=16,
    gravity=900,
    jump_speed=350,
    run_speed=130,
    acceleration=900,
    air_acceleration=500,
    max_fall_speed=400,
    body=(12, 26),
    drop_through=True,
)
