"""A contact sheet: each person of a crowd from all four sides, made of their real sprites."""

import functools
import io
import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from levelmill.content.wardrobe import Pose, Wardrobe, poses_of, read_wardrobe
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
_GODOT_FILES = (".tres", ".res", ".tscn", ".scn")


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
    sheet_at = functools.cache(_sheet_at)

    @functools.cache
    def picture_of(pose: Pose, tone: str) -> Image.Image:
        return _toned(_cut(sheet_at(pose.path), pose, wardrobe), wardrobe, tone)

    width, height = wardrobe.frame_size
    known: dict[str, dict[Direction, Pose]] = {}
    people, missing = [], set()
    for look in crowd.actors[:count]:
        poses, lacking = poses_of(look, wardrobe, file.path.parent, known)
        missing.update(lacking)
        person = Image.new("RGBA", (len(_SIDES) * width, height))
        for index, side in enumerate(_SIDES):
            for pose in poses[side]:
                person.alpha_composite(picture_of(pose, look.skin), (index * width, 0))
        people.append(person)
    if missing:
        raise ContentError(
            f"{file.name} has no sheet for: {', '.join(sorted(missing))}. Its 'layers' look for "
            f"{', '.join(wardrobe.layers)}. Add the files, or set 'wardrobe' to your own."
        )
    return people


def _sheet_at(path: Path) -> Image.Image:
    if path.suffix.lower() in _GODOT_FILES:
        raise ContentError(
            f"Only Godot can read {path.name}, so there can be no picture of this crowd. To see "
            "these people, give the wardrobe to a skin, and look at a town in the dock."
        )
    try:
        return Image.open(io.BytesIO(ContentFile(path.name, path).read_bytes())).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        raise ContentError(f"Can't read {path} as a picture. Save it again as a PNG.") from None


def _cut(sheet: Image.Image, pose: Pose, wardrobe: Wardrobe) -> Image.Image:
    width, height = wardrobe.frame_size
    if pose.line is None:
        row, column = divmod(pose.frame, math.ceil(sheet.width / width))
    else:
        row, column = (pose.frame, pose.line) if wardrobe.columns else (pose.line, pose.frame)
    right, bottom = (column + 1) * width, (row + 1) * height
    if sheet.width < right or sheet.height < bottom:
        raise ContentError(
            f"{pose.path} is {sheet.width}x{sheet.height} pixels, but the wardrobe's 'frame_size' "
            f"and '{'columns' if wardrobe.columns else 'rows'}' need at least {right}x{bottom}."
        )
    frame = sheet.crop((right - width, bottom - height, right, bottom))
    return ImageOps.mirror(frame) if pose.is_mirrored else frame


def _toned(frame: Image.Image, wardrobe: Wardrobe, tone: str) -> Image.Image:
    drawn, pixels = np.asarray(frame), np.array(frame)
    for old, new in zip(wardrobe.skin_colors, wardrobe.tones.get(tone, []), strict=False):
        pixels[(drawn == _opaque(old)).all(axis=2)] = _opaque(new)
    return Image.fromarray(pixels)


def _opaque(colour: str) -> tuple[int, ...]:
    return *bytes.fromhex(colour.removeprefix("#")), 255
