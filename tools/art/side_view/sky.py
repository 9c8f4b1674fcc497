"""Strips that repeat sideways, for the layers of the sky."""

import numpy as np
from numpy.typing import NDArray

from art.canvas import Canvas
from art.palette import BLUE, CLEAR, GREEN, WHITE, Colour
from art.textures import roll

WIDTH = 256


def sheets() -> dict[str, Canvas]:
    return {"far_clouds": _clouds(), "mountains": _mountains(), "hills": _hills()}


def cloud(width: int, light: Colour, shade: Colour, seed: int) -> Canvas:
    height = width * 2 // 5
    puffs = Canvas(width, height)
    for colour, lift in ((shade, 0), (light, 2)):
        for index in range(4):
            size = height * (3 if index in (0, 3) else 5 - roll(2, "puff", seed, index)) // 5 + 2
            x = index * (width - size - 4) // 3
            puffs.ellipse(x + 2 - lift, height - size + 2 - lift, size + 2, size, colour)
    return puffs.rect(0, height - 1, width, 1, CLEAR)


def _clouds() -> Canvas:
    strip = Canvas(WIDTH, 72)
    for seed, (x, y, width) in enumerate(((6, 30, 46), (84, 4, 30), (140, 44, 36), (204, 16, 42))):
        strip.paste(cloud(width, BLUE[6], BLUE[5], seed), x, y)
    return strip


def _mountains() -> Canvas:
    strip = Canvas(WIDTH, 96)
    rows, columns = np.indices((96, WIDTH))
    jag = np.array([roll(3, "jag", x // 3) for x in range(WIDTH)])
    crease = np.array([roll(5, "crease", y // 4) for y in range(96)])[:, None]
    for peak, top in ((100, 30), (226, 26), (40, 4), (164, 12)):
        across = _wrapped(columns - peak)
        body = rows > top + np.abs(across) * 0.9 + jag
        is_shaded = across > crease - 2 + (rows - top) // 5
        snow = body & (rows < 24 + jag * 3)
        strip.paint(body, BLUE[5]).paint(body & is_shaded, BLUE[3])
        strip.paint(snow, WHITE).paint(snow & is_shaded, BLUE[6])
    return strip.paint(rows + (rows + columns) % 2 * 6 > 88, BLUE[3])


def _hills() -> Canvas:
    strip = Canvas(WIDTH, 64)
    rows, columns = np.indices((64, WIDTH))
    for colour, lowest, count in ((BLUE[2], 20, 30), (GREEN[0], 42, 22)):
        for index in range(count):
            x = index * WIDTH // count + roll(5, "pine", lowest, index)
            top = lowest - abs(x % 128 - 64) // 6 - roll(9, "height", lowest, index)
            tier = (rows - top) * 0.42 - (rows - top) % 5 * -0.3
            strip.paint((rows >= top) & (np.abs(_wrapped(columns - x)) <= tier), colour)
        strip.paint(rows > lowest + 14, colour)
    return strip


def _wrapped(across: NDArray[np.int_]) -> NDArray[np.int_]:
    return np.asarray((across + WIDTH // 2) % WIDTH - WIDTH // 2)
