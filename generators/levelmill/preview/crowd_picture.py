"""A contact sheet: each person of a crowd from all four sides, made of their real sprites."""

import io
import math
from pathlib import Path

import numpy as np
from PIL import Image

from levelmill.content.wardrobe import Wardrobe, read_wardrobe, sheets_of
from levelmill.model.crowd import Crowd
from levelmill.model.errors import ContentError
from levelmill.model.files import ContentFile
from levelmill.model.geometry import Direction
from levelmill.preview.page import on_page
from levelmill.preview.text import crowd_caption

_SIDES: tuple[Direction, ...] = ("south", "west", "north", "east")
_CARDS = ((196, 192, 189, 255), (180, 177, 178, 255))
_WIDTH = 1600  # pixels that enlarging aims for
_MAX_PIXELS = 16_000_000


def draw_crowd(crowd: Crowd) -> Image.Image:
    if not crowd.wardrobe:
        raise ContentError(
            "A picture of a crowd is made of its sprite sheets. Set the parameter 'wardrobe' to "
            "their JSON file; the add-on's is in runtime/default_skin/art/people."
        )
    wardrobe = read_wardrobe(crowd.wardrobe)
    width, height = wardrobe.frame_size
    card = (len(_SIDES) * width + width // 2, height + height // 4)
    shown = crowd.actors[: _MAX_PIXELS // math.prod(card)]
    people = _compose(crowd, len(shown), wardrobe, crowd.wardrobe)
    columns = max(1, math.ceil(math.sqrt(1.5 * len(people) * card[1] / card[0])))
    sheet = Image.new("RGBA", (columns * card[0], max(1, -(-len(people) // columns)) * card[1]))
    for index, person in enumerate(people):
        row, column = divmod(index, columns)
        tile = Image.new("RGBA", card, _CARDS[(row + column) % 2])
        tile.alpha_composite(person, (width // 4, height // 8))
        sheet.paste(tile, (column * card[0], row * card[1]))
    zoom = min(4, max(1, _WIDTH // sheet.width))
    sheet = sheet.resize((zoom * sheet.width, zoom * sheet.height), Image.Resampling.NEAREST)
    return on_page(sheet, crowd_caption(crowd, len(people)), {})


def _compose(crowd: Crowd, count: int, wardrobe: Wardrobe, file: ContentFile) -> list[Image.Image]:
    poses: dict[tuple[Path, str], Image.Image] = {}
    people, missing = [], set()
    for look in crowd.actors[:count]:
        paths, lacking = sheets_of(look, wardrobe, file.path.parent)
        missing.update(lacking)
        person = _blank(wardrobe)
        for path in paths:
            if (path, look.skin) not in poses:
                poses[path, look.skin] = _toned(_standing(path, wardrobe), wardrobe, look.skin)
            person.alpha_composite(poses[path, look.skin])
        people.append(person)
    if missing:
        raise ContentError(
            f"{file.name} has no sheet for: {', '.join(sorted(missing))}. Its 'layers' look for "
            f"{', '.join(wardrobe.layers)}. Add the files, or set 'wardrobe' to your own."
        )
    return people


def _blank(wardrobe: Wardrobe) -> Image.Image:
    return Image.new("RGBA", (len(_SIDES) * wardrobe.frame_size[0], wardrobe.frame_size[1]))


def _standing(path: Path, wardrobe: Wardrobe) -> Image.Image:
    try:
        sheet = Image.open(io.BytesIO(ContentFile(path.name, path).read_bytes())).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        raise ContentError(f"Can't read {path} as a picture. Save it again as a PNG.") from None
    width, height = wardrobe.frame_size
    left = wardrobe.stand_frame * width
    needed = (left + width, (max(wardrobe.rows.values()) + 1) * height)
    if sheet.width < needed[0] or sheet.height < needed[1]:
        raise ContentError(
            f"{path} is {sheet.width}x{sheet.height} pixels, but the wardrobe's 'frame_size' and "
            f"'rows' need at least {needed[0]}x{needed[1]}."
        )
    strip = _blank(wardrobe)
    for index, side in enumerate(_SIDES):
        top = wardrobe.rows[side] * height
        strip.paste(sheet.crop((left, top, left + width, top + height)), (index * width, 0))
    return strip


def _toned(strip: Image.Image, wardrobe: Wardrobe, tone: str) -> Image.Image:
    drawn, pixels = np.asarray(strip), np.array(strip)
    for old, new in zip(wardrobe.skin_colors, wardrobe.tones.get(tone, []), strict=False):
        pixels[(drawn == _opaque(old)).all(axis=2)] = _opaque(new)
    return Image.fromarray(pixels)


def _opaque(colour: str) -> tuple[int, ...]:
    return *bytes.fromhex(colour.removeprefix("#")), 255
