"""Draws what a side-view level is to the player: its collision, its reach and its traps."""

from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageDraw

from levelmill.analysis.side_view import Survey
from levelmill.analysis.side_view.collision import (
    LADDER,
    PLATFORM,
    SPRING,
    cells_named,
    deadly_cells,
    shapes_of,
)
from levelmill.model.geometry import cells_of
from levelmill.model.level import Level
from levelmill.model.records import Position, SideMove
from levelmill.preview.colours import DOOR, EXIT, GOLD, ROUTE, START, Colour, colour_of, mixed

_AIR: Colour = (214, 228, 240)
_MAYBE: Colour = (240, 160, 20)
_UNREACHED: Colour = (140, 140, 160)
_TRAP: Colour = (230, 20, 40)
_OUTLINES = {
    PLATFORM: [(0.0, 0.0), (1.0, 0.0), (1.0, 0.25), (0.0, 0.25)],
    LADDER: [(0.25, 0.0), (0.75, 0.0), (0.75, 0.7), (0.25, 0.7)],
    SPRING: [(0.1, 0.55), (0.9, 0.55), (0.65, 1.0), (0.35, 1.0)],
}
_SPIKES = [(0.0, 1.0), (0.25, 0.1), (0.5, 1.0), (0.75, 0.1), (1.0, 1.0)]
REACH_KEY = {
    "in reach": START,
    "perhaps in reach": _MAYBE,
    "out of reach": _UNREACHED,
    "trap or fault": _TRAP,
    "route": ROUTE,
}


def draw_collision(level: Level, scale: int) -> Image.Image:
    rock, shapes, deadly = colour_of("wall"), shapes_of(level), deadly_cells(level)
    is_air = level.walkable | deadly
    for shape in shapes:
        for x, y in filter(level.bounds.holds, shape.cells):
            is_air[y, x] = True
    pixels = (
        np.where(is_air[..., None], _AIR, rock).astype(np.uint8).repeat(scale, 0).repeat(scale, 1)
    )
    if scale >= 6:  # a faint grid, to count cells by
        pixels[::scale] -= 8
        pixels[:, ::scale] -= 8
    picture = Image.fromarray(pixels)
    colours = {PLATFORM: DOOR, LADDER: mixed(DOOR, GOLD, 0.5), SPRING: colour_of("water")}
    parts = [
        *((each.points, each.cells, DOOR if each.one_way else rock) for each in shapes),
        *((_OUTLINES[n], cells_of(cells_named(level, n)), colours[n]) for n in _OUTLINES),
        (_SPIKES, cells_of(deadly), EXIT),
    ]
    draw = ImageDraw.Draw(picture)
    for points, cells, colour in parts:
        for x, y in cells:
            draw.polygon([((x + a) * scale, (y + b) * scale) for a, b in points], colour)
    return picture


def draw_moves(picture: Image.Image, moves: Iterable[SideMove], scale: int) -> None:
    draw = ImageDraw.Draw(picture, "RGBA")
    for move in moves:
        line = [(x * scale, (y - 0.45) * scale) for x, y in move.path or (move.start, move.end)]
        draw.line(line, (*ROUTE, 220 if move.path else 110), max(scale // 8, 1), "curve")


def draw_reach(picture: Image.Image, found: Survey, scale: int) -> None:
    draw, thick = ImageDraw.Draw(picture, "RGBA"), max(scale // 5, 2)

    def at(cell: Position) -> Position:
        return (cell[0] + 0.5) * scale, (cell[1] + 0.5) * scale

    colours = dict.fromkeys(found.navigator.footholds, _UNREACHED)
    colours |= dict.fromkeys(found.possible, _MAYBE) | dict.fromkeys(found.reached, START)
    for foothold, colour in colours.items():
        left, right = foothold.support
        y = foothold.y * scale - thick / 2
        draw.line([(left * scale, y), (right * scale, y)], colour, thick)
    for trap in found.traps:
        for cell in trap.cells:
            (x, y), half = at(cell), scale / 2
            draw.rectangle((x - half, y - half, x + half, y + half), (*_TRAP, 130))
    causes = [*found.causes.values(), *(trap.cause for trap in found.traps)]
    for start, end in dict.fromkeys(cause.leap for cause in causes if cause.leap):
        (x, y), arm = at(end), max(scale * 0.4, 4)
        draw.line([at(start), (x, y)], _TRAP, max(thick // 2, 2))
        for side in (-arm, arm):
            draw.line([(x - arm, y - side), (x + arm, y + side)], _TRAP, thick)
    for goal in found.missed:
        left, top, width, height = (each * scale for each in goal.rect.grown(not goal.room))
        draw.rounded_rectangle((left, top, left + width, top + height), scale, None, _TRAP, 2)
    draw_moves(picture, found.route, scale)
