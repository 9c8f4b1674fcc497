"""Fractal gradient (Perlin) noise, as a function of the seed and a cell's absolute coordinates.

It is computed in 64-bit integers, so every platform gives the same values, at any distance.
"""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from levelmill.model import limits
from levelmill.model.errors import ParameterError
from levelmill.model.geometry import Rect
from levelmill.model.rng import Rng

Field: TypeAlias = NDArray[np.float64]
_Wide: TypeAlias = NDArray[np.int64]

MAX_SCALE, MAX_OCTAVES = 1 << 20, 12
_BITS = 12  # of the fixed-point fractions
_ONE = 1 << _BITS
_STEPS = 1 << 16
# Sixteen directions of length 64.
_SINES = np.array([0, 24, 45, 59, 64, 59, 45, 24, 0, -24, -45, -59, -64, -59, -45, -24], np.int64)
_COSINES = np.roll(_SINES, -4)
_DEVIATION = 64 * _ONE * 222 // 1000  # of one octave
# The normal distribution's CDF from -3 to 3 deviations, in steps of a quarter.
_LOWER_HALF = [0, 140, 340, 720, 1420, 2600, 4450, 7100, 10700, 15200, 20600, 26500]
_CDF = np.array([*_LOWER_HALF, _STEPS // 2, *(_STEPS - 1 - n for n in _LOWER_HALF[::-1])], np.int64)


def noise(rng: Rng, area: Rect, scale: int = 16, octaves: int = 3) -> Field:
    """Smooth values from 0 up to 1 for the cells of `area`, indexed [y, x].

    They are spread about evenly, so `noise(...) < 0.3` is 30% of a large area. `scale` is the
    cells from one hill to the next, and each octave adds detail of half the size. What was drawn
    from `rng` does not matter, so derive a stream for each field.
    """
    area = Rect(*map(int, area))
    limits.SIDE.check(max(area.width, area.height), "The area of the noise")
    if not (2 <= scale <= MAX_SCALE and 1 <= octaves <= MAX_OCTAVES):
        raise ParameterError(
            f"Noise takes a 'scale' from 2 to {MAX_SCALE} and 1 to {MAX_OCTAVES} 'octaves', "
            f"not {scale} and {octaves}."
        )
    total = np.zeros((area.height, area.width), np.int64)
    for octave in range(octaves if total.size else 0):
        key = int(rng.derive("noise", octave).as_seed()) % 2**64
        total += _octave(key, area, max(scale >> octave, 2)) >> octave
    deviation = math.isqrt(sum(_DEVIATION**2 >> 2 * octave for octave in range(octaves)))
    last = (len(_CDF) - 1) * _ONE
    position = np.clip(total * 4 * _ONE // deviation + last // 2, 0, last - 1)
    index, part = (position >> _BITS).astype(np.intp), position & (_ONE - 1)
    values: Field = (_CDF[index] + (np.diff(_CDF)[index] * part >> _BITS)) / _STEPS
    return values


def _octave(key: int, area: Rect, period: int) -> _Wide:
    # Each octave's lattice is shifted, since gradient noise is 0 at every lattice point.
    columns, column, across = _axis(area.x + key % period, area.width, period)
    rows, row, down = _axis(area.y + (key >> 32) % period, area.height, period)
    hashes = _mixed(_mixed(columns ^ np.uint64(key))[None, :] + rows[:, None])
    direction = (hashes >> np.uint64(60)).astype(np.intp)
    cosines, sines = _COSINES[direction], _SINES[direction]

    def slope(dx: int, dy: int) -> _Wide:
        along_x = (cosines[:, column + dx] * (across - dx * _ONE))[row + dy]
        dot: _Wide = along_x + sines[:, column + dx][row + dy] * (down - dy * _ONE)[:, None]
        return dot

    upper, lower = (_blend(slope(0, dy), slope(1, dy), across) for dy in (0, 1))
    return _blend(upper, lower, down[:, None])


def _axis(
    start: int, count: int, period: int
) -> tuple[NDArray[np.uint64], NDArray[np.intp], _Wide]:
    """The lattice lines around these cells, each cell's line, and how far past it its middle is."""
    first, offset = divmod(start, period)
    line, past = np.divmod(np.arange(count, dtype=np.int64) + offset, period)
    lines = np.arange(int(line[-1]) + 2, dtype=np.uint64) + np.uint64(first % 2**64)
    return lines, line.astype(np.intp), (2 * past + 1) * _ONE // (2 * period)


def _mixed(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's finaliser."""
    for shift, multiplier in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        words = (words ^ words >> np.uint64(shift)) * np.uint64(multiplier)
    return words ^ words >> np.uint64(31)


def _blend(first: _Wide, second: _Wide, share: _Wide) -> _Wide:
    smoothstep = share * share * (3 * _ONE - 2 * share) >> 2 * _BITS
    return first + ((second - first) * smoothstep >> _BITS)
