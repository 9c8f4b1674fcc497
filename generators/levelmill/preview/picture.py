"""A result as a PNG. Pillow is imported only when one is drawn."""

import functools
import io
from typing import TYPE_CHECKING

from levelmill.model.crowd import Crowd
from levelmill.model.errors import RecipeError
from levelmill.model.level import Level
from levelmill.model.overwriting import OutputKind
from levelmill.model.result import Result
from levelmill.model.run_map import RunMap

if TYPE_CHECKING:
    from PIL.Image import Image


def draw_png(result: Result) -> bytes:
    return png_of(draw_picture(result))


def draw_thumbnail(result: Result, size: int) -> bytes:
    """A PNG whose longer side is at most `size` pixels. A level's has no caption, key or labels."""
    from levelmill.preview.level_picture import draw_map

    if isinstance(result, Level):
        # Drawn large and then shrunk, so that marks keep their proportions.
        picture = draw_map(result, 2 * size // max(result.size) + 1, labels=False)
    else:
        picture = draw_picture(result)
    picture.thumbnail((size, size))
    return png_of(picture)


def png_of(picture: "Image") -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _is_own_picture(data: bytes) -> bool:
    """Ours have a margin of one exact colour, and none of the metadata that paint programs add."""
    from PIL import Image, ImageChops

    from levelmill.preview.colours import INK
    from levelmill.preview.page import MARGIN

    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as picture:
            if picture.mode != "RGB" or picture.info or picture.getpixel((0, 0)) != INK:
                return False
            drawn = ImageChops.difference(picture, Image.new("RGB", picture.size, INK)).getbbox()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
    return drawn is not None and min(drawn[:2]) >= MARGIN // 2  # letters may overhang


PICTURE = OutputKind("a picture", _is_own_picture)


@functools.singledispatch
def draw_picture(result: Result) -> "Image":
    raise RecipeError(f"A {result.type} can't be drawn as a picture. Save it as .json.")


@draw_picture.register(Level)
def _draw_level(level: Level) -> "Image":
    from levelmill.preview.level_picture import draw_level

    return draw_level(level)


@draw_picture.register(Crowd)
def _draw_crowd(crowd: Crowd) -> "Image":
    from levelmill.preview.crowd_picture import draw_crowd

    return draw_crowd(crowd)


@draw_picture.register(RunMap)
def _draw_run(run: RunMap) -> "Image":
    from levelmill.preview.run_picture import draw_run

    return draw_run(run)
