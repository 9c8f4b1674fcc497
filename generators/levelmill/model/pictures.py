"""What the generators read from a picture file.

Pillow has no wheel for browsers. So a web bundle holds the answers, in a file beside each picture.
"""

import contextlib
import io
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelmill.model import limits
from levelmill.model.errors import ContentError, LevelmillError, LimitError
from levelmill.model.files import ContentFile
from levelmill.model.geometry import Mask, Point

DECODED_SUFFIX = ".npz"

_IN_BROWSER = sys.platform == "emscripten"
_MID_GREY = 128


def size_of(file: ContentFile, data: bytes) -> Point:
    """(0, 0) if it can't be read."""
    if not _IN_BROWSER:
        return _decode_size(data)
    width, height = _decoded_beside(file).get("size", (0, 0))
    return int(width), int(height)


def mask_of(file: ContentFile, data: bytes) -> Mask:
    """Of a PNG: opaque pixels where the picture has clear ones, and otherwise light pixels."""
    if not _IN_BROWSER:
        return _decode_mask(data, file.name)
    if (mask := _decoded_beside(file).get("mask")) is None:
        raise ContentError(f"The mask {file.name} is too large, or is not a whole PNG picture.")
    return mask


def decoded(data: bytes) -> bytes:
    """The file to put beside a picture, with DECODED_SUFFIX added. Empty if it is no picture."""
    answers: dict[str, Any] = {"size": _decode_size(data)}
    if answers["size"] == (0, 0):
        return b""
    with contextlib.suppress(LevelmillError):
        answers["mask"] = _decode_mask(data, "")
    with io.BytesIO() as saved:
        np.savez_compressed(saved, **answers)
        return saved.getvalue()


def _decoded_beside(file: ContentFile) -> dict[str, NDArray[Any]]:
    with contextlib.suppress(FileNotFoundError), np.load(f"{file.path}{DECODED_SUFFIX}") as saved:
        return dict(saved)
    return {}


def _decode_size(data: bytes) -> Point:
    from PIL import Image  # here, so that the server starts without it

    with contextlib.suppress(OSError, ValueError, Image.DecompressionBombError):
        return Image.open(io.BytesIO(data)).size
    return 0, 0


def _decode_mask(data: bytes, name: str) -> Mask:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            limits.SIDE.check(max(image.size), f"The mask {name}")
            light, opaque = np.asarray(image.convert("RGBA").convert("LA")).transpose(2, 0, 1)
    except Image.DecompressionBombError:
        raise LimitError(f"The mask {name} is over {limits.SIDE.max:,} pixels a side.") from None
    except (OSError, SyntaxError, ValueError):
        raise ContentError(f"The mask {name} is not a whole PNG picture. Save it again.") from None
    inside: Mask = (light if opaque.min() >= _MID_GREY else opaque) >= _MID_GREY
    return inside
