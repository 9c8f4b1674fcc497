"""The area that a citadel fills: a named shape, or a picture scaled to the level."""

from typing import Literal, TypeAlias

import numpy as np

from levelmill.model import limits, pictures
from levelmill.model.errors import ContentError
from levelmill.model.files import ContentFile, decode_text
from levelmill.model.geometry import Mask

MaskShape: TypeAlias = Literal["rectangle", "round", "diamond", "cross", "ring", "l"]

_OUTSIDE_MARKS = " .0-_\u00a0"


def shape_mask(shape: MaskShape, width: int, height: int) -> Mask:
    # Each runs from -whole to whole over the level, in integers so that no rounding decides.
    whole = width * height
    x = ((2 * np.arange(width, dtype=np.int64) + 1 - width) * height)[None, :]
    y = ((2 * np.arange(height, dtype=np.int64) + 1 - height) * width)[:, None]
    match shape:
        case "round":
            return x * x + y * y <= whole * whole
        case "diamond":
            return abs(x) + abs(y) <= whole
        case "cross":
            return 2 * np.minimum(abs(x), abs(y)) <= whole
        case "ring":
            return 3 * np.maximum(abs(x), abs(y)) >= whole
        case "l":
            return (x <= 0) | (y >= 0)
    return np.ones((height, width), bool)


def picture_mask(file: ContentFile, width: int, height: int) -> Mask:
    data = file.read_bytes()
    is_png = data.startswith(b"\x89PNG") or file.path.suffix.casefold() == ".png"
    drawn = pictures.mask_of(file, data) if is_png else _from_text(data, file.name)
    if not drawn.any():
        raise ContentError(
            f"The mask {file.name} has nothing to fill. Draw the area with # in text, and in "
            "white or opaque pixels in a PNG."
        )
    rows = (2 * np.arange(height) + 1) * drawn.shape[0] // (2 * height)
    columns = (2 * np.arange(width) + 1) * drawn.shape[1] // (2 * width)
    scaled: Mask = drawn[np.ix_(rows, columns)]
    return scaled


def _from_text(data: bytes, name: str) -> Mask:
    lines = decode_text(data, name).expandtabs(4).rstrip().lstrip("\n").split("\n")
    lines = [line.rstrip() for line in lines]
    width = max(map(len, lines))
    limits.SIDE.check(max(width, len(lines)), f"The mask {name}")
    return np.array([[mark not in _OUTSIDE_MARKS for mark in line.ljust(width)] for line in lines])
