"""Counts the values in msgpack without building any: one byte of it can cost a hundred of memory.

The add-on's tally.gd is its twin.
"""

from collections.abc import Sequence

from levelmill.model import limits

# By marker from 0xc0: the bytes that follow it, or if negative the bytes of the length that does.
_FOLLOWING = (0, 0, 0, 0, -1, -2, -4, 0, 0, 0, 4, 8, *(1, 2, 4, 8) * 2, *[0] * 5, -1, -2, -4)


def check_counts(documents: Sequence[bytes], subject: str) -> None:
    """Refuses these if, together, they hold too much."""
    if sum(map(len, documents)) <= limits.CONTAINERS.max:
        return  # every value takes a byte
    values = containers = 0
    for packed in documents:
        values, containers = _counted_on(packed, values, containers)
        limits.VALUES.check(values, subject)
        limits.CONTAINERS.check(containers, subject)


def _counted_on(packed: bytes, values: int, containers: int) -> tuple[int, int]:
    """Stops at the end of the first value, or at what it can't read; the decoder then says why."""
    at, end, seen, values = 0, len(packed), values, values + 1
    while at < end and seen < values:
        marker = packed[at]
        at += 1
        seen += 1
        if marker < 0x80 or marker >= 0xE0:
            continue
        if 0xA0 <= marker < 0xC0:
            at += marker & 0x1F
        elif 0xC0 <= marker < 0xDC:
            following = _FOLLOWING[marker - 0xC0]
            at += abs(following) + int.from_bytes(packed[at : at - min(following, 0)])
        else:
            width = 0 if marker < 0xA0 else 2 << (marker & 1)
            count = int.from_bytes(packed[at : at + width]) if width else marker & 0x0F
            values += count * 2 if marker < 0x90 or marker >= 0xDE else count
            containers += 1
            at += width
            is_cut_short = values - seen > end - at
            if is_cut_short or values > limits.VALUES.max or containers > limits.CONTAINERS.max:
                break
    return values, containers
