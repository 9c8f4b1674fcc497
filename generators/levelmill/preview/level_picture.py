"""Draws a level from above: its terrain, objects, labels, route and locks."""

from collections.abc import Collection
from typing import TypeAlias

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from levelmill.analysis.route import route_cells
from levelmill.analysis.side_view import Survey, survey
from levelmill.analysis.spaces import Spaces
from levelmill.model.geometry import DIRECTIONS, OPPOSITE, STEP, Direction, Point, Rect
from levelmill.model.level import Level
from levelmill.model.movement import SideView
from levelmill.model.records import Area, Door, LevelObject, Lock, Room
from levelmill.preview.colours import (
    DOOR,
    EXIT,
    GOLD,
    INK,
    PAPER,
    ROUTE,
    START,
    Colour,
    colour_of,
    mixed,
)
from levelmill.preview.labels import caption, describe_lock, in_drawing_order, lock_labels, readable
from levelmill.preview.page import drawable_text, font, on_page
from levelmill.preview.side_view_picture import REACH_KEY, draw_collision, draw_moves, draw_reach

_MAX_CELL_PIXELS = 28
_MAX_PIXELS = 2400
Box: TypeAlias = tuple[float, float, float, float]

# With smaller cells, outlines and shadows would hide what they decorate.
_DETAIL_PIXELS = 6
_LABEL_SIZES = (15, 13, 11, 9)
_AREA_COLOURS = {"dark": (30, 30, 90), "fire": (255, 90, 20)}
_UNCOLOURED: Colour = (225, 225, 232)
_MIN_BADGE_PIXELS = 10


def draw_level(level: Level) -> Image.Image:
    if isinstance(level.movement, SideView):
        return draw_survey(level, survey(level), caption(level))
    return on_page(draw_map(level, _scale_of(level)), caption(level), _key(level))


def draw_survey(level: Level, found: Survey, title: str) -> Image.Image:
    """A side view, with what is in reach, each fault, and the route's jumps."""
    picture = draw_map(level, _scale_of(level), labels=False, found=found)
    return on_page(picture, title, REACH_KEY | _key(level))


def _scale_of(level: Level) -> int:
    return max(1, min(_MAX_CELL_PIXELS, _MAX_PIXELS // max(level.size)))


def draw_map(
    level: Level, scale: int, *, labels: bool = True, found: Survey | None = None
) -> Image.Image:
    """The level alone, with `scale` pixels to a cell."""
    is_side_view = isinstance(level.movement, SideView)
    picture = draw_collision(level, scale) if is_side_view else _terrain(level, scale)
    pen = _LevelPen(picture, scale)
    for area in level.areas:
        pen.area(area)
    door_colours = {None: DOOR} | {lock.id: lock_colour(lock) for lock in level.locks}
    for door in level.doors:
        if door.lock is not None or not is_side_view:
            pen.door(door, door_colours.get(door.lock, GOLD))
    if found:
        draw_reach(picture, found, scale)
    elif is_side_view:
        draw_moves(picture, level.route, scale)
    else:
        _draw_route(picture, level, scale)
    for thing in in_drawing_order(level.objects):
        pen.thing(thing)
    for actor in level.actors:
        pen.disc(actor.cell, colour_of(actor.kind), 0.36 * scale)
    if labels and len(level.rooms) > 1:
        for room in level.rooms:
            pen.label(room, (level.start, level.exit))
    _draw_locks(picture, level, scale)
    for cell, colour in ((level.exit, EXIT), (level.start, START)):
        if cell is not None:
            pen.marker(cell, colour)
    return picture


def _terrain(level: Level, scale: int) -> Image.Image:
    cells = np.empty((*level.walkable.shape, 3), np.uint8)
    cells[:] = INK if level.layers else colour_of("wall")
    cells[level.walkable] = colour_of("floor")
    solid = ~level.walkable
    for layer in level.layers.values():
        painted = layer.cells > 0
        colours = np.array([colour_of(name) for name in layer.legend], np.uint8)
        cells[painted] = colours[layer.cells[painted]]
        solid &= ~layer.mask_of("water")
    pixels = cells.repeat(scale, 0).repeat(scale, 1)
    if scale >= _DETAIL_PIXELS:
        walls = solid.repeat(scale, 0).repeat(scale, 1)
        light = np.full(walls.shape, 100, np.uint16)
        light[::scale] = light[:, ::scale] = 95  # a faint grid, to count cells by
        light[walls] = 100
        depth = scale // 5
        light[depth:, depth:][walls[:-depth, :-depth] & ~walls[depth:, depth:]] = 80
        light[:-depth][walls[:-depth] & ~walls[depth:]] = 72
        light[2:][walls[2:] & ~walls[:-2]] = 130
        pixels = np.minimum(pixels * light[..., None] // 100, 255).astype(np.uint8)
    return Image.fromarray(pixels)


def _key(level: Level) -> dict[str, Colour]:
    key = {"start": START} | ({"exit": EXIT} if level.exit is not None else {})
    if level.doors:
        key["door"] = DOOR
    key |= _locks_key(level)
    kinds = {thing.kind for thing in level.objects} | {actor.kind for actor in level.actors}
    names = [*sorted(kinds), *sorted({area.name for area in level.areas})]
    colours = {name: _area_colour(name) for name in names}
    return key | {readable(name): colour for name, colour in colours.items() if name not in key}


def _area_colour(name: str) -> Colour:
    return _AREA_COLOURS.get(name) or colour_of(name)


class _LevelPen:
    def __init__(self, picture: Image.Image, scale: int) -> None:
        self._draw = ImageDraw.Draw(picture, "RGBA")
        self._scale = scale
        self._outline = INK if scale >= _DETAIL_PIXELS else None
        self._marker_radius = max(0.46 * scale, 9)  # large enough to find on the largest level

    def area(self, area: Area) -> None:
        colour = _area_colour(area.name)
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
        name = drawable_text(readable(room.name or room.kind))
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


def lock_colour(lock: Lock) -> Colour:
    try:
        red, green, blue = ImageColor.getrgb(lock.data["color"])[:3]
    except (KeyError, ValueError, TypeError, AttributeError):
        return _UNCOLOURED if lock.consumes else GOLD
    return mixed((red, green, blue), PAPER, 0.35)  # so that dark text shows on it


def _locks_key(level: Level) -> dict[str, Colour]:
    labels = lock_labels(level)
    key = {"main route": ROUTE} if level.walkthrough else {}
    return key | {describe_lock(lock, labels[lock.id]): lock_colour(lock) for lock in level.locks}


def _draw_route(picture: Image.Image, level: Level, scale: int) -> None:
    if level.walkthrough and len(cells := route_cells(Spaces(level))) > 1:
        line = [_middle([cell], scale) for cell in cells]
        ImageDraw.Draw(picture, "RGBA").line(line, (*ROUTE, 200), max(scale // 6, 1), "curve")


def _draw_locks(picture: Image.Image, level: Level, scale: int) -> None:
    """A square badge on each locked door, and a round one of its colour on what opens it."""
    draw, labels = ImageDraw.Draw(picture), lock_labels(level)
    radius = max(0.6 * scale, _MIN_BADGE_PIXELS)

    def badge(cells: list[Point], lock: Lock, label: str, corner: float) -> None:
        x, y = _middle(cells, scale)
        box = x - radius, y - radius, x + radius, y + radius
        draw.rounded_rectangle(box, corner, lock_colour(lock), INK, 2)
        draw.text((x, y), label, INK, font(int(radius * (1.3 if len(label) < 2 else 1))), "mm")

    for door in level.doors:
        if door.lock is not None and door.lock in labels:  # a broken level is worth drawing too
            badge(door.cells, level.locks[door.lock], labels[door.lock], 2)
    for thing in level.objects:
        if fitting := [lock for lock in level.locks if not set(lock.needs).isdisjoint(thing.gives)]:
            is_any = fitting[0].consumes and len(fitting) > 1  # such a key has no lock of its own
            label = "*" if is_any else labels[fitting[0].id]
            badge(list(thing.rect.cells()), fitting[0], label, radius)


def _middle(cells: list[Point], scale: int) -> tuple[float, float]:
    x, y = ((sum(along) / len(cells) + 0.5) * scale for along in zip(*cells, strict=True))
    return x, y
