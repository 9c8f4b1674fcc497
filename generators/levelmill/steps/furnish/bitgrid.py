"""Sets of cells as bitmasks, so that one shift and one `&` test every position at once.

Cell (x, y) is bit y * STRIDE + x. A patch's floor keeps a margin of one cell, so nothing wraps.
"""

from collections.abc import Iterable

from levelmill.model.geometry import Point
from levelmill.model.rng import Rng

STRIDE = 32


def bits_of(cells: Iterable[Point]) -> int:
    return sum(1 << (y * STRIDE + x) for x, y in set(cells))


def set_bits(bits: int) -> list[int]:
    """The indices of the set bits."""
    indices = []
    while bits:
        lowest = bits & -bits
        indices.append(lowest.bit_length() - 1)
        bits ^= lowest
    return indices


def random_bit(bits: int, rng: Rng) -> int:
    if bits & (bits - 1):
        for _ in range(int(rng.fraction() * bits.bit_count())):
            bits &= bits - 1
    return (bits & -bits).bit_length() - 1


def spread(bits: int) -> int:
    """The cells and their four neighbours."""
    return bits | bits << 1 | bits >> 1 | bits << STRIDE | bits >> STRIDE


def wholly_in(bits: int, offsets: Iterable[int], among: int = -1) -> int:
    """The positions from which every offset lands in `bits`."""
    for offset in offsets:
        among &= bits >> offset
    return among


def partly_in(bits: int, offsets: Iterable[int]) -> int:
    """The positions from which some offset lands in `bits`."""
    found = 0
    for offset in offsets:
        found |= bits >> offset
    return found


def innermost(bits: int) -> int:
    """The middle of the longest run or the widest blot."""
    while inner := bits & bits << 1 & bits >> 1 & bits << STRIDE & bits >> STRIDE:
        bits = inner
    while inner := bits & (bits << 1 & bits >> 1 | bits << STRIDE & bits >> STRIDE):
        bits = inner
    return bits


def are_joined(cells: int, floor: int) -> bool:
    """Whether a flood fill over `floor` from one of the cells reaches them all."""
    reached = cells & -cells
    while cells & ~reached:
        wider = floor & spread(reached)
        if wider == reached:
            return False
        reached = wider
    return True
