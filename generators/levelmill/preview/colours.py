"""A colour for every name."""

import colorsys
import hashlib
from typing import TypeAlias

from levelmill.preview.labels import look_up

Colour: TypeAlias = tuple[int, int, int]


def _colour(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


INK = _colour("231a2b")
PAPER = _colour("fffaf0")
START = _colour("3fae5a")
EXIT = _colour("d9483b")
DOOR = _colour("c9822f")
ROUTE = _colour("ff40a0")
GOLD = _colour("fbdf7a")

_KNOWN = {
    name: _colour(code)
    for name, code in {
        "wall": "484058",
        "wall.brick": "8a3a43",
        "wall.cliff": "705a57",
        "wall.fence": "94603f",
        "wall.forest": "2c5c45",
        "wall.front": "f5e9c8",
        "wall.hedge": "2c5c45",
        "wall.palisade": "6e4134",
        "wall.stone": "555068",
        "wall.wood": "6e4134",
        "floor": "cdb994",
        "floor.bridge": "ad7749",
        "floor.carpet": "c98a7d",
        "floor.carpet.blue": "8fa5c9",
        "floor.concrete": "b4b1b3",
        "floor.gravel": "d8c9a6",
        "floor.mosaic": "a9d8d8",
        "floor.parquet": "c8975c",
        "floor.rubble": "a09488",
        "floor.stone": "c4c0bd",
        "floor.tile": "e9e4d6",
        "floor.tile.blue": "c6e6e0",
        "floor.wood": "d9b27c",
        "beach": "ebd5a2",
        "chasm": "16101c",
        "dirt": "a08872",
        "dirt.scree": "a09da4",
        "grass": "82b562",
        "grass.flowers": "93bd78",
        "grass.heath": "a9c06b",
        "grass.marsh": "5f9a6b",
        "path": "d2a468",
        "path.ramp": "f5e9c8",
        "road": "6f6b80",
        "road.bridge": "94603f",
        "road.jetty": "94603f",
        "road.lane": "d2a468",
        "road.crossing": "a09da4",
        "roof": "c96a55",
        "roof.blue": "486596",
        "roof.brown": "94603f",
        "roof.grey": "555068",
        "sand": "e0c48e",
        "sidewalk": "c4c0bd",
        "water": "4c9bbd",
        "chest": "eeb244",
        "enemy.bat": "6b4a8f",
        "enemy.skeleton": "f4efdc",
        "enemy.slime": "9bcf3c",
        "enemy.slime_king": "5f8a14",
        "tree": "417d48",
    }.items()
}


def colour_of(name: str) -> Colour:
    """An unknown name gets a soft colour of its own, the same on every machine."""
    if known := look_up(_KNOWN, name):
        return known
    hue, light = hashlib.blake2b(name.encode(errors="replace"), digest_size=2).digest()
    red, green, blue = colorsys.hls_to_rgb(hue / 256, 0.52 + light / 1600, 0.5)
    return round(red * 255), round(green * 255), round(blue * 255)


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
