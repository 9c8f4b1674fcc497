"""Finds the stretches of a piece's outer wall through which a door could be dug."""

from dataclasses import replace

from levelmill.analysis.morphology import rects_of, shifted
from levelmill.layouts.prefabs.piece_geometry import geometry_of
from levelmill.model.geometry import STEP, Mask, Rect
from levelmill.model.pieces import ANYWHERE, CORRIDOR, Connector, Piece, PieceSet


def wall_stretches(
    occupied: Mask, allowed: Mask, behind: Mask, min_width: int, door_type: str = ""
) -> tuple[Connector, ...]:
    """The runs of `allowed` cells with nothing before them and a cell of `behind` at their back."""
    found = []
    for facing, (dx, dy) in STEP.items():
        cells = allowed & ~shifted(occupied, dx, dy) & shifted(behind, -dx, -dy)
        for x, y, width, height in rects_of(cells):
            if (width if dy else height) >= min_width:
                found.append(Connector(Rect(x, y, width, height), facing, door_type, ANYWHERE))
    return tuple(found)


def with_free_doors(piece: Piece, rules: PieceSet, width: int) -> Piece:
    """Its own connectors stay. A corridor gets no others, since it is drawn to be walked along."""
    if piece.kind == CORRIDOR or geometry_of(piece, rules).is_all_connector:
        return piece
    allowed = piece.occupied & ~piece.walkable
    for connector in piece.connectors:
        if connector.type:
            allowed[connector.rect.slices] = False
    stretches = wall_stretches(piece.occupied, allowed, piece.occupied, width)
    return replace(piece, connectors=(*piece.connectors, *stretches))
