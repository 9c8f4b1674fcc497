"""Fonts, and the page around a picture: a margin, a caption and a key."""

import functools
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFont

from levelmill.preview.colours import INK, PAPER, Colour

Font: TypeAlias = ImageFont.FreeTypeFont | ImageFont.ImageFont

MARGIN = 16
_LINE = 22
_SWATCH = 12
_MIN_WIDTH = 480
_MAX_KEY_ENTRIES = 80
# Those of Windows, macOS and Linux.
_FONTS = ("arial.ttf", "Arial Unicode.ttf", "DejaVuSans.ttf")
_CJK_FONTS = ("msyh.ttc", "Arial Unicode.ttf", "NotoSansCJK-Regular.ttc")
_KOREAN_FONTS = ("malgun.ttf",)


def font(size: int, text: str = "") -> Font:
    """Pillow's own, which is the same everywhere, or for other scripts one of the system's."""
    if text.isascii():
        return _first_font((), size)
    is_wide = any(unicodedata.east_asian_width(letter) == "W" for letter in text)
    is_korean = any("가" <= letter <= "힣" for letter in text)
    return _first_font(_KOREAN_FONTS * is_korean + _CJK_FONTS * is_wide + _FONTS, size)


@functools.cache
def _first_font(files: tuple[str, ...], size: int) -> Font:
    for file in files:
        with suppress(OSError):
            return ImageFont.truetype(file, size)
    return ImageFont.load_default(size)


def drawable_text(text: str) -> str:
    """Latin text without its accents, which Pillow's own font lacks. Other scripts stay whole."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return bare if bare.isascii() else text


def on_page(picture: Image.Image, caption: str, key: Mapping[str, Colour]) -> Image.Image:
    caption = drawable_text(caption)
    width = max(picture.width, _MIN_WIDTH, int(font(16, caption).getlength(caption)))
    entries, x, line = [], 0, 1
    for name, colour in list(key.items())[:_MAX_KEY_ENTRIES]:
        label = drawable_text(name)
        length = 3 * _SWATCH + int(font(13, label).getlength(label))
        if x and x + length > width:
            x, line = 0, line + 1
        entries.append((MARGIN + x, line, label, colour))
        x += length
    top = picture.height + 2 * MARGIN
    page = Image.new("RGB", (width + 2 * MARGIN, top + (line + 1) * _LINE + MARGIN // 2), INK)
    page.paste(picture, (MARGIN, MARGIN))
    pen = ImageDraw.Draw(page)
    pen.text((MARGIN, top - 4), caption, PAPER, font(16, caption))
    for x, line, name, colour in entries:
        y = top + line * _LINE
        pen.rounded_rectangle((x, y + 2, x + _SWATCH, y + 2 + _SWATCH), 3, colour)
        pen.text((x + _SWATCH + 6, y), name, PAPER, font(13, name))
    return page


def stacked(pages: Sequence[Image.Image]) -> Image.Image:
    """One below another."""
    size = max(page.width for page in pages), sum(page.height for page in pages)
    whole, top = Image.new("RGB", size, INK), 0
    for page in pages:
        whole.paste(page, (0, top))
        top += page.height
    return whole
