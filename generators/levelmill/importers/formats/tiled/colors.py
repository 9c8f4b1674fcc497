"""Tiled's colours, which it writes as #RRGGBB or #AARRGGBB, at times without the #."""

import re

_COLOR = re.compile("#?([0-9a-f]{2})?([0-9a-f]{6})")


def rgb_of(color: str) -> str:
    """As rrggbb, or "" for none."""
    found = _COLOR.fullmatch(color.lower())
    return found[2] if found else ""


def alpha_of(color: str) -> float:
    found = _COLOR.fullmatch(color.lower())
    return 1 if not found or found[1] in (None, "ff") else round(int(found[1], 16) / 255, 4)


def multiplied(one: str, other: str) -> str:
    """As rrggbb. No colour is white."""
    channels = zip(*(bytes.fromhex(rgb_of(each) or "ffffff") for each in (one, other)), strict=True)
    return bytes(round(first * second / 255) for first, second in channels).hex()
