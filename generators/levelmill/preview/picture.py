"""A result as a PNG. Pillow is imported only when one is drawn."""

import functools
import io
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from levelmill.model.crowd import Crowd
from levelmill.model.errors import RecipeError
from levelmill.model.level import Level
from levelmill.model.overwriting import OutputKind
from levelmill.model.result import Result
from levelmill.model.run_map import RunMap

if TYPE_CHECKING:
    from PIL.Image import Image

_MAX_COLUMNS = 4
Drawn: TypeAlias = Result | Sequence[Result]  # several are the storeys of a building


def draw_png(result: Drawn) -> bytes:
    return png_of(_side_by_side([draw_picture(each) for each in listed(result)]))


def draw_thumbnail(result: Drawn, size: int) -> bytes:
    """A PNG whose longer side is at most `size` pixels. A level's has no caption, key or labels."""
    from levelmill.preview.level_picture import draw_map

    def drawn(each: Result) -> "Image":
        if not isinstance(each, Level):
            return draw_picture(each)
        # Drawn large and then shrunk, so that marks keep their proportions.
        return draw_map(each, 2 * size // max(each.size) + 1, labels=False)

    picture = _side_by_side([drawn(each) for each in listed(result)])
    picture.thumbnail((size, size))
    return png_of(picture)


def listed(result: Drawn) -> Sequence[Result]:
    return [result] if isinstance(result, Result) else result


def _side_by_side(pictures: Sequence["Image"]) -> "Image":
    from PIL import Image

    from levelmill.preview.colours import INK

    if len(pictures) == 1:
        return pictures[0]
    columns = min(len(pictures), _MAX_COLUMNS)
    width, height = max(each.width for each in pictures), max(each.height for each in pictures)
    whole = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height), INK)
    for index, each in enumerate(pictures):
        whole.paste(each, (index % columns * width, index // columns * height))
    return whole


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
