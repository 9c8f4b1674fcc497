"""The marks of a level's picture: areas, doors, objects and labels."""

from collections.abc import Collection
from typing import TypeAlias

from PIL import Image, ImageDraw

from levelmill.model.geometry import DIRECTIONS, OPPOSITE, STEP, Direction, Point, Rect
from levelmill.model.records import Area, Door, LevelObject, Room
from levelmill.preview.colours import INK, PAPER, Colour, colour_of, mixed
from levelmill.preview.names import readable
from levelmill.preview.page import font, lettering

Box: TypeAlias = tuple[float, float, float, float]

# With smaller cells, outlines and shadows would hide what they decorate.
DETAIL_PIXELS = 6
_LABEL_SIZES = (15, 13, 11, 9)
_AREA_COLOURS = {"dark": (30, 30, 90), "fire": (255, 90, 20)}


def area_colour(name: str) -> Colour:
    return _AREA_COLOURS.get(name) or colour_of(name)


class Pen:
    def __init__(self, picture: Image.Image, scale: int) -> None:
        self._draw = ImageDraw.Draw(picture, "RGBA")
        self._scale = scale
        self._outline = INK if scale >= DETAIL_PIXELS else None
        self._marker_radius = max(0.46 * scale, 9)  # large enough to find on the largest level

    def area(self, area: Area) -> None:
        colour = area_colour(area.name)
        is_veil = "lock" in area.data
        for rect in area.rects:
            edge = 0 if is_veil else self._scale // 12
            self._draw.rectangle(self._box(rect), (*colour, 110 if is_veil else 36), colour, edge)

    def door(self, door: Door, colour: Colour) -> None:
        along, across = (0.3, 0.0) if STEP[door.facing][0] else (0.0, 0.3)
        for cell in door.cells:
            box = self._box(Rect(*cell, 1, 1), along, across)
            self._draw.rectangle(box, colour, self._outline)

    def thing(self, thing: LevelObject) -> None:
        colour = colour_of(thing.kind)
        if thing.data.get("toward") in DIRECTIONS:
            self._arrow(thing.cell, thing.data["toward"])
        elif thing.mount == "flat":
            self._draw.rectangle(self._box(thing.rect, 0.08, 0.08), (*colour, 130), colour)
        elif thing.mount == "wall":  # on the face of the wall that its room sees
            box = self._side(self._box(thing.rect), thing.facing, 0.35)
            self._draw.rectangle(box, colour, self._outline)
        else:
            inset = 0.08 if thing.blocks else 0.2
            box = self._box(thing.rect, inset, inset)
            self._draw.rectangle(box, colour)
            if self._outline:  # the dark edge is its back
                back = self._side(box, OPPOSITE[thing.facing], 0.18)
                self._draw.rectangle(back, mixed(colour, INK, 0.35))
                self._draw.rectangle(box, None, INK)
        if (thing.gives or thing.items) and self._outline:
            self.disc(thing.rect.center, PAPER, 0.1 * self._scale)

    def disc(self, cell: Point, colour: Colour, radius: float) -> None:
        x, y = ((along + 0.5) * self._scale - 0.5 for along in cell)
        self._draw.ellipse((x - radius, y - radius, x + radius, y + radius), colour, self._outline)

    def marker(self, cell: Point, colour: Colour) -> None:
        self.disc(cell, PAPER, self._marker_radius)
        self.disc(cell, colour, self._marker_radius * 0.75)

    def label(self, room: Room, marked: Collection[Point | None] = ()) -> None:
        """It steps aside from the cells that are `marked`."""
        name = lettering(readable(room.name or room.kind))
        room_width = (room.bounds.width + 0.5) * self._scale
        fitting = (
            size for size in _LABEL_SIZES if font(size, name).getlength(name) + 8 <= room_width
        )
        size = next(fitting, None)
        if size is None or 2 * size > room.bounds.height * self._scale:
            return
        x, y = ((along + 0.5) * self._scale for along in room.center)
        if room.center == room.bounds.center:
            left, top, right, bottom = self._box(room.bounds)
            x, y = (left + right) / 2, (top + bottom) / 2
        wide, tall = font(size, name).getlength(name) / 2 + 5, size * 0.7
        if room.center in marked:
            y = (room.center[1] + 0.5) * self._scale - self._marker_radius - tall - 1
        self._draw.rounded_rectangle((x - wide, y - tall, x + wide, y + tall), 5, (*INK, 170))
        self._draw.text((x, y), name, PAPER, font(size, name), "mm")

    def _arrow(self, cell: Point, toward: Direction) -> None:
        x, y = ((along + 0.5) * self._scale for along in cell)
        dx, dy = (along * 0.3 * self._scale for along in STEP[toward])
        corners = [(x + dx, y + dy), (x - dx + dy, y - dy + dx), (x - dx - dy, y - dy - dx)]
        self._draw.polygon(corners, PAPER, self._outline)

    def _box(self, rect: Rect, inset_x: float = 0, inset_y: float = 0) -> Box:
        dx, dy = int(inset_x * self._scale), int(inset_y * self._scale)
        left, top = rect.x * self._scale + dx, rect.y * self._scale + dy
        right, bottom = rect.right * self._scale - dx - 1, rect.bottom * self._scale - dy - 1
        return left, top, max(left, right), max(top, bottom)

    def _side(self, box: Box, side: Direction, cells: float) -> Box:
        left, top, right, bottom = box
        depth = int(cells * self._scale)
        return {
            "north": (left, top, right, top + depth),
            "south": (left, bottom - depth, right, bottom),
            "west": (left, top, left + depth, bottom),
            "east": (right - depth, top, right, bottom),
        }[side]
