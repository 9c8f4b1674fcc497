"""Paints a piece's own art, where that comes from pictures and not from a Godot TileSet."""

import math
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from levelmill.layouts.prefabs.art_order import Part, in_editors_order
from levelmill.model.affine import Affine, Box
from levelmill.model.art import Frame, SheetStyle, Sprite, sprite_of_tile
from levelmill.model.pieces import Piece

_BLENDS = {"add": ImageChops.add, "multiply": ImageChops.multiply}


class ArtPainter:
    def __init__(self, project_root: Path) -> None:
        self._root = project_root
        self._pictures: dict[str, NDArray[np.uint8] | None] = {}
        self._patches: dict[tuple[object, ...], Image.Image | None] = {}

    def paint(self, piece: Piece, cell: int) -> Image.Image | None:
        """It covers `picture_box`, at `cell` pixels a unit. None if it has no such art."""
        box = picture_box(piece)
        canvas = Image.new("RGBA", (math.ceil(box[2] * cell), math.ceil(box[3] * cell)))
        is_painted = False
        for style, sprite in _sprites_of(piece):
            across, down = style.cell_size
            zoom = cell / across, cell / (across if style.isometric else down)
            x, y = style.grid.point(*sprite.position)
            placed = (
                sprite.transform.moved(x, y).scaled(*zoom).moved(-box[0] * cell, -box[1] * cell)
            )
            x, y, width, height = placed.box((0, 0, *sprite.frames[0].region[2:]))
            # Never beyond the canvas, whatever size a damaged file states.
            left, top = max(round(x), 0), max(round(y), 0)
            right = min(round(x + width), canvas.width)
            bottom = min(round(y + height), canvas.height)
            if right > left and bottom > top:
                size, transform = (right - left, bottom - top), placed.moved(-left, -top)
                key = sprite.frames[0], sprite.opacity, style.tint, style.opacity, size, transform
                if key not in self._patches:
                    self._patches[key] = self._patch(style, sprite, transform, size)
                if patch := self._patches[key]:
                    _blend(canvas, patch, (left, top, right, bottom), style.blend)
                    is_painted = True
        return canvas if is_painted else None

    def _patch(
        self, style: SheetStyle, sprite: Sprite, transform: Affine, size: tuple[int, int]
    ) -> Image.Image | None:
        """Each pixel is looked up in the frame through the inverse of `transform`."""
        frame = sprite.frames[0]
        picture = self._picture(frame)
        axes = np.array([[transform.xx, transform.yx], [transform.xy, transform.yy]])
        if picture is None or math.isclose(np.linalg.det(axes), 0):
            return None
        middles = np.indices(size).T + 0.5 - transform[4:]
        within = middles @ np.linalg.inv(axes).T
        places = np.floor(within + frame.region[:2]).astype(int)
        whole = picture.shape[1::-1]
        places = np.where(sprite.repeat, places % whole, places)
        inside = (within >= 0) & (within < frame.region[2:]) & (places >= 0) & (places < whole)
        places *= inside
        pixels = picture[places[..., 1], places[..., 0]]
        is_shown = inside.all(axis=2)
        if frame.transparent:
            is_shown &= (pixels[..., :3] != list(bytes.fromhex(frame.transparent))).any(axis=2)
        opacity = np.clip(style.opacity * sprite.opacity, 0, 1)
        tint = np.array([*bytes.fromhex(style.tint), 255 * opacity]) / 255
        return Image.fromarray((pixels * tint * is_shown[..., None]).round().astype(np.uint8))

    def _picture(self, frame: Frame) -> NDArray[np.uint8] | None:
        if frame.image not in self._pictures:
            try:
                with Image.open(self._root / frame.image.removeprefix("res://")) as file:
                    self._pictures[frame.image] = np.asarray(file.convert("RGBA"))
            except (OSError, ValueError, Image.DecompressionBombError):
                self._pictures[frame.image] = None
        return self._pictures[frame.image]


def picture_grid(piece: Piece) -> Affine:
    """From its cells to a picture's units, each of which is as wide as a cell."""
    style = piece.sheets[0].style if piece.sheets else None
    if not (style and style.isometric):
        return Affine()
    return style.grid.scaled(1 / style.cell_size[0], 1 / style.cell_size[0])


def picture_box(piece: Piece) -> Box:
    """In those units. Isometric walls rise above their cells."""
    grid = picture_grid(piece)
    left, top, width, height = grid.box((0, 0, *piece.size))
    headroom = int(grid != Affine())
    return left, top - headroom, width, height + headroom


def _sprites_of(piece: Piece) -> Iterator[tuple[SheetStyle, Sprite]]:
    """Its tiles too, from the bottom up."""
    from_pictures = (each for each in piece.sheets if not each.style.bank.tile_set)
    for order, sheets in groupby(from_pictures, key=lambda sheet: sheet.order):
        parts = [Part((each.style, 0), each.tiles, each.sprites) for each in sheets]
        for (style, _), tiles, sprites in (
            in_editors_order(parts, order, Affine()) if order else parts
        ):
            yield from ((style, sprite_of_tile(style, tile)) for tile in tiles.tolist())
            yield from ((style, sprite) for sprite in sprites)


def _blend(
    canvas: Image.Image, patch: Image.Image, box: tuple[int, int, int, int], mode: str
) -> None:
    if mode in _BLENDS:
        blended = _BLENDS[mode](canvas.crop(box), patch)
        blended.putalpha(patch.getchannel("A"))
        patch = blended
    canvas.alpha_composite(patch, box[:2])
