"""Gives a piece the ladders, platforms, hazards and shapes that a side view's proof reads."""

from dataclasses import replace

from levelmill.importers.conversion.masks import masks_of
from levelmill.importers.conversion.side_view import terrain_of
from levelmill.importers.declaration.rules import ImportRules
from levelmill.importers.drawing import Drawing
from levelmill.importers.outline import floor_and_walls
from levelmill.model.pieces import FEATURES, Piece


def with_terrain(piece: Piece, drawing: Drawing, rules: ImportRules) -> Piece:
    walkable, names, shapes = terrain_of(drawing, rules, masks_of(drawing, rules, True).frame)
    walkable, slopes = walkable & piece.occupied, piece.occupied & False
    for x, y in (cell for shape in shapes if not shape.one_way for cell in shape.cells):
        # It bounds the room's space as rock does, though a body meets only its shape.
        walkable[y, x], slopes[y, x] = False, True
    layers = {**floor_and_walls(piece.occupied, walkable), FEATURES: names}
    return replace(
        piece, walkable=walkable, layers=layers, platforms=None, slopes=slopes, shapes=tuple(shapes)
    )
