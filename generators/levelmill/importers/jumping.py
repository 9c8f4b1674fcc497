"""Gives pieces the ladders, platforms, hazards and shapes that the side-view proof reads."""

from dataclasses import replace

from levelmill.importers.conversion.masks import masks_of
from levelmill.importers.conversion.side_view import terrain_of
from levelmill.importers.declaration.rules import ImportRules
from levelmill.importers.drawing import Drawing
from levelmill.importers.outline import floor_and_walls
from levelmill.importers.set_builder import ImportedSet
from levelmill.model.pieces import FEATURES, Piece


def with_terrain(imported: ImportedSet) -> ImportedSet:
    rooms = tuple(
        room._replace(outcome=_piece_with_terrain(room.outcome, room.art, room.rules))
        if isinstance(room.outcome, Piece) and isinstance(room.art, Drawing)
        else room
        for room in imported.rooms
    )
    pieces = tuple(room.outcome for room in rooms if isinstance(room.outcome, Piece))
    return ImportedSet(replace(imported.piece_set, pieces=pieces), rooms)


def _piece_with_terrain(piece: Piece, drawing: Drawing, rules: ImportRules) -> Piece:
    walkable, names, shapes = terrain_of(drawing, rules, masks_of(drawing, rules, True).frame)
    walkable, slopes = walkable & piece.occupied, piece.occupied & False
    for x, y in (cell for shape in shapes if not shape.one_way for cell in shape.cells):
        # It bounds the room's space as rock does, though a body meets only its shape.
        walkable[y, x], slopes[y, x] = False, True
    layers = {**floor_and_walls(piece.occupied, walkable), FEATURES: names}
    return replace(
        piece, walkable=walkable, layers=layers, platforms=None, slopes=slopes, shapes=tuple(shapes)
    )
