"""One picture of all that was understood of a set's pieces."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from levelmill.model.errors import shorten
from levelmill.model.geometry import STEP, Rect
from levelmill.model.pieces import Connector, Piece
from levelmill.preview.art_painter import ArtPainter
from levelmill.preview.colours import INK, PAPER, Colour
from levelmill.preview.page import drawable_text, font, on_page
from levelmill.preview.picture import png_of

KEY: dict[str, Colour] = {
    "floor": (205, 195, 170),
    "solid": (88, 94, 116),
    "door, with its width": (70, 225, 120),
    "start": (255, 255, 255),
    "portal point": (200, 110, 255),
    "spawn area": (255, 90, 80),
    "slot": (70, 190, 255),
    "object": (150, 100, 50),
    "skipped": (255, 170, 60),
}
_BORDER = 22  # room for a door's arrow and width
_LABEL = 34
_LARGEST_CELL, _LARGEST_SIDE = 16, 640


def draw_piece_sheet(
    name: str, pieces: Sequence[Piece], skipped: Sequence[Piece], project_root: Path
) -> bytes:
    """A PNG."""
    painter = ArtPainter(project_root)
    cards = [_card(piece, painter, piece in skipped) for piece in (*pieces, *skipped)]
    caption = f"{name}: {len(pieces)} usable, {len(skipped)} skipped"
    return png_of(on_page(_in_rows(cards), shorten(caption), KEY))


def _card(piece: Piece, painter: ArtPainter, is_skipped: bool) -> Image.Image:
    cell = max(min(_LARGEST_CELL, _LARGEST_SIDE // max(piece.size)), 1)
    art = painter.paint(piece, cell)
    if art and piece.sheets[0].style.isometric:
        cells = _side_by_side(_cells(piece, None, cell), art)
    else:
        cells = _cells(piece, art, cell)
    title = drawable_text(shorten(piece.name, 40))
    kind = "skipped" if is_skipped else ", ".join([piece.kind, *piece.tags])
    note = drawable_text(shorten(f"{piece.size[0]}x{piece.size[1]} {kind}", 40))
    width = max(
        cells.width + _BORDER, *(int(font(12, each).getlength(each)) for each in (title, note))
    )
    card = Image.new("RGB", (width + _BORDER, cells.height + 2 * _BORDER + _LABEL), INK)
    card.paste(cells, (_BORDER, _LABEL + _BORDER), cells)
    pen = _CardPen(card, cell)
    pen.draw.text((_BORDER, 4), title, KEY["skipped"] if is_skipped else PAPER, font(12, title))
    pen.draw.text((_BORDER, 19), note, (*PAPER, 150), font(12, note))
    pen.draw_marks(piece)
    return card


def _side_by_side(left: Image.Image, right: Image.Image) -> Image.Image:
    start = left.width + _BORDER
    both = Image.new("RGBA", (start + right.width, max(left.height, right.height)))
    both.paste(left)
    both.paste(right, (start, 0))
    return both


def _cells(piece: Piece, art: Image.Image | None, cell: int) -> Image.Image:
    """Over art, solid cells are hatched."""
    colours = np.array([(0, 0, 0, 0), (*KEY["solid"], 255), (*KEY["floor"], 255)], np.uint8)
    kinds = (piece.occupied.astype(np.uint8) + piece.walkable).repeat(cell, 0).repeat(cell, 1)
    picture = Image.fromarray(colours[kinds])
    ys, xs = np.arange(len(kinds))[:, None], np.arange(kinds.shape[1])
    lines = (kinds > 0) & ((xs % cell == 0) | (ys % cell == 0)) & (cell > 4)
    shade = np.zeros((*kinds.shape, 4), np.uint8)
    shade[lines] = (*INK, 40)
    if art:
        picture.alpha_composite(art)
        shade[(kinds == 1) & ((xs + ys) % 4 == 0)] = (*INK, 170)
    picture.alpha_composite(Image.fromarray(shade))
    return picture


class _CardPen:
    def __init__(self, card: Image.Image, cell: int) -> None:
        self.draw, self._cell = ImageDraw.Draw(card, "RGBA"), cell

    def draw_marks(self, piece: Piece) -> None:
        for thing in piece.objects:
            self.draw.rounded_rectangle(self._box(thing.rect, inset=0.15), 2, KEY["object"])
        for area in piece.spawn_areas:
            self._area(area, KEY["spawn area"])
        for slot in piece.slots:
            self._area(slot.rect, KEY["slot"])
        for portal in piece.portals:
            self.draw.ellipse(self._box(Rect(*portal, 1, 1), 0.1), KEY["portal point"], INK)
        if piece.start:
            self.draw.ellipse(self._box(Rect(*piece.start, 1, 1), 0.2), KEY["start"], INK)
        for connector in piece.connectors:
            self._door(connector)

    def _area(self, rect: Rect, colour: Colour) -> None:
        self.draw.rectangle(self._box(rect), (*colour, 90), colour, 2)

    def _door(self, door: Connector) -> None:
        colour, (dx, dy) = KEY["door, with its width"], STEP[door.facing]
        self._area(door.rect, colour)
        left, top, right, bottom = self._box(door.rect)
        x, y = (left + right + dx * self._cell) / 2, (top + bottom + dy * self._cell) / 2
        corners = [(x - 5 * dy, y - 5 * dx), (x + 5 * dy, y + 5 * dx), (x + 7 * dx, y + 7 * dy)]
        self.draw.polygon(corners, colour)
        label = drawable_text(f"{door.width}{door.type[:1]}")
        self.draw.text((x + 14 * dx, y + 14 * dy), label, colour, font(11, label), anchor="mm")

    def _box(self, rect: Rect, inset: float = 0) -> tuple[int, int, int, int]:
        gap = int(inset * self._cell)
        left, top = _BORDER + rect.x * self._cell, _LABEL + _BORDER + rect.y * self._cell
        right, bottom = left + rect.width * self._cell - 1, top + rect.height * self._cell - 1
        return left + gap, top + gap, right - gap, bottom - gap


def _in_rows(cards: Sequence[Image.Image]) -> Image.Image:
    area = sum(card.width * card.height for card in cards)
    width = max([int(math.sqrt(area) * 1.5), 1, *(card.width for card in cards)])
    positions, x, y, bottom = [], 0, 0, 1
    for card in cards:
        if x + card.width > width:
            x, y = 0, bottom
        positions.append((x, y))
        x, bottom = x + card.width, max(bottom, y + card.height)
    sheet = Image.new("RGB", (width, bottom), INK)
    for card, position in zip(cards, positions, strict=True):
        sheet.paste(card, position)
    return sheet
