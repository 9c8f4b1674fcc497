"""Finds the stretches of a piece's outer wall through which a door could be dug."""

from dataclasses import replace

import numpy as np

from levelmill.analysis.squares import rects_of
from levelmill.layouts.prefabs.piece_geometry import survey_piece
from levelmill.model.geometry import STEP, Mask, Rect
from levelmill.model.pieces import CORRIDOR, Connector, Piece, PieceSet

ANYWHERE = "along a wall"  # the origin of such a connector


def wall_stretches(
    occupied: Mask, allowed: Mask, behind: Mask, least: int, door_type: str = ""
) -> tuple[Connector, ...]:
    """The runs of `allowed` cells with nothing before them and a cell of `behind` at their back."""
    found = []
    for facing, (dx, dy) in STEP.items():
        cells = allowed & ~_moved(occupied, -dx, -dy) & _moved(behind, dx, dy)
        for x, y, width, height in rects_of(cells):
            if (width if dy else height) >= least:
                found.append(Connector(Rect(x, y, width, height), facing, door_type, ANYWHERE))
    return tuple(found)


def with_free_doors(piece: Piece, rules: PieceSet, width: int) -> Piece:
    """Its own connectors stay. A corridor gets no others, since it is drawn to be walked along."""
    if piece.kind == CORRIDOR or survey_piece(piece, rules).is_all_connector:
        return piece
    allowed = piece.occupied & ~piece.walkable
    for connector in piece.connectors:
        if connector.type:
            allowed[connector.rect.slices] = False
    stretches = wall_stretches(piece.occupied, allowed, piece.occupied, width)
    return replace(piece, connectors=(*piece.connectors, *stretches))


def _moved(mask: Mask, dx: int, dy: int) -> Mask:
    height, width = mask.shape
    return np.pad(mask, 1)[1 - dy : 1 - dy + height, 1 - dx : 1 - dx + width]
