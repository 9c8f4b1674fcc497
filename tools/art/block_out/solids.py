"""Boxes and columns, from a model's blocks or from a picture.

A cell is 16 pixels each way, and a storey is 25 high.
"""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from ..canvas import Canvas
from ..furniture.model import Block, Model
from ..palette import CLEAR, INK, Colour

STOREY = 25
# The height of a pixel that is as tall as it is wide.
SQUARE = 0.65

Span = tuple[float, float]


@dataclass(frozen=True)
class Box:
    """A round one is a column, onto which `front` is projected."""

    x: Span
    y: Span
    z: Span
    top: Canvas | None
    front: Canvas | None = None
    back: Canvas | None = None
    side: Canvas | None = None
    is_round: bool = False


Boxes = list[Box]


def moved(boxes: Boxes, x: float = 0, y: float = 0, z: float = 0) -> Boxes:
    def by(span: Span, shift: float) -> Span:
        return span[0] + shift, span[1] + shift

    return [replace(box, x=by(box.x, x), y=by(box.y, y), z=by(box.z, z)) for box in boxes]


def from_model(model: Model) -> Boxes:
    # Each is a little larger than the last, so that no two faces lie in one plane.
    boxes = [_from_block(block, index / 100) for index, block in enumerate(model.blocks)]
    for ornament in model.ornaments:
        picture = bare(ornament.views["south"])
        is_large = picture.height > 9
        thing = lathed(picture, 1 if is_large else 0.6, 0.8 if is_large else 0.5)
        boxes += moved(thing, ornament.x, ornament.y - 1, ornament.z)
    return moved(boxes, -model.width / 2, -model.depth / 2)


def bare(sprite: Canvas) -> Canvas:
    """Without its shadow, its outline and its margins."""
    solid = np.pad(sprite.solid, 1)
    inner = solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    outline = (sprite.pixels == INK).all(axis=2) & ~inner
    picture = sprite.copy().paint(outline | ~sprite.solid, CLEAR)
    left, top, right, bottom = picture.image().getbbox() or (0, 0, 1, 1)
    return picture.cropped(left, top, right - left, bottom - top)


def lathed(picture: Canvas, across: float = 1, up: float = SQUARE, step: int = 1) -> Boxes:
    """Turned around its middle, `step` rows at a time. `across` and `up` are a pixel's size."""

    def extent(top: int) -> tuple[int, int]:
        columns = np.flatnonzero(picture.solid[top : top + step].any(axis=0))
        return (int(columns[0]), int(columns[-1]) + 1) if columns.size else (0, 0)

    boxes = []
    for (left, right), group in groupby(range(0, picture.height, step), extent):
        tops = list(group)
        top, bottom = tops[0], min(tops[-1] + step, picture.height)
        if right > left:
            band = picture.cropped(left, top, right - left, bottom - top)
            colour, radius = _commonest(band), (right - left) / 2 * across
            x = ((left - picture.width / 2) * across, (right - picture.width / 2) * across)
            z = ((picture.height - bottom) * up, (picture.height - top) * up)
            face = Canvas(band.width, band.height, colour).paste(band)
            boxes.append(Box(x, (-radius, radius), z, _plain(colour), face, is_round=True))
    return boxes


def cut_out(picture: Canvas, depth: float, across: float = 1, up: float = SQUARE) -> Boxes:
    """Its outline, drawn out from back to front."""

    def runs(row: int) -> list[int]:
        return list(map(int, np.flatnonzero(np.diff(np.pad(picture.solid[row], 1)))))

    boxes = []
    for ends, group in groupby(range(picture.height), runs):
        rows = list(group)
        z = ((picture.height - rows[-1] - 1) * up, (picture.height - rows[0]) * up)
        for left, right in zip(ends[::2], ends[1::2], strict=True):
            face = picture.cropped(left, rows[0], right - left, len(rows))
            x = ((left - picture.width / 2) * across, (right - picture.width / 2) * across)
            edge = _plain(_commonest(face))
            boxes.append(Box(x, (-depth / 2, depth / 2), z, edge, face, face.mirrored(), edge))
    return boxes


def lying(picture: Canvas) -> Boxes:
    x, y = picture.width / 2, picture.height / 2
    return [Box((-x, x), (-y, y), (0, 0.3), picture.copy().paint(~picture.solid, CLEAR))]


def _from_block(block: Block, swell: float) -> Box:
    width, depth, height = (end - start for start, end in (block.x, block.y, block.z))
    paint = block.made_of
    return Box(
        (block.x[0] - swell, block.x[1] + swell),
        (block.y[0] - swell, block.y[1] + swell),
        (block.z[0], block.z[1] + swell),
        _face(block.top, width, depth, paint.top),
        _face(block.front, width, height, paint.side),
        _face(block.back, width, height, paint.side),
        _face(block.side, depth, height, paint.side),
        block.shape == "round",
    )


def _face(picture: Canvas | None, width: int, height: int, colour: Colour) -> Canvas:
    if picture is None:
        return _plain(colour)
    x, y = (width - picture.width) // 2, (height - picture.height) // 2
    return Canvas(width, height, colour).paste(picture, x, y)


def _plain(colour: Colour) -> Canvas:
    return Canvas(1, 1, colour)


def _commonest(picture: Canvas) -> Colour:
    red, green, blue, alpha = Counter(map(bytes, picture.pixels[picture.solid])).most_common()[0][0]
    return red, green, blue, alpha
