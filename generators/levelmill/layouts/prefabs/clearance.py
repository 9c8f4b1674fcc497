"""Measures a piece against `wall_height` and `door_width`."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from levelmill.analysis.morphology import shifted, square_fits
from levelmill.analysis.regions import label_regions
from levelmill.layouts.prefabs.piece_geometry import DoorPassage, PieceGeometry, passage_of
from levelmill.model.geometry import Mask, Point, Rect, is_set, moved
from levelmill.model.pieces import ANYWHERE, Connector, Piece, PieceSet


def under_thin_walls(floor: Mask, solid: Mask, height: int) -> Mask:
    """The floor cells with a wall right above them that is not this many rows thick."""
    thick = np.logical_and.reduce([shifted(solid, 0, -rise) for rise in range(1, height + 1)])
    thin: Mask = floor & shifted(solid, 0, -1) & ~thick
    return thin


def with_doors_open(piece: Piece, geometry: PieceGeometry) -> Mask:
    floor = geometry.floor.copy()
    for connector, passages, is_usable in zip(
        piece.connectors, geometry.passages, geometry.usable, strict=True
    ):
        for x, y in passage_of(connector, passages) if is_usable else ():
            floor[y, x] = True
    return floor


def widest_part(floor: Mask, width: int) -> Mask:
    """The top left cells of a square of this side, in the part where it has most space."""
    regions, count = label_regions(square_fits(floor, width))
    main: Mask = regions == (1 + np.argmax(np.bincount(regions.ravel())[1:]) if count else -1)
    return main


def landings(
    connector: Connector, passages: tuple[DoorPassage, ...], width: int
) -> Iterator[tuple[int, Point]]:
    """For each door of this width there: its first lane, and the square of floor behind it."""
    cells = list(connector.rect.cells())
    for lane in range(len(cells) - width + 1):
        depths = [passage.depth for passage in passages[lane : lane + width]]
        if all(depths):
            rest = width - 1 if connector.facing in ("south", "east") else 0
            yield lane, moved(cells[lane], connector.facing, -max(depths) - rest)


def without_tight_doors(piece: Piece, geometry: PieceGeometry, rules: PieceSet) -> PieceGeometry:
    """Narrows each stretch of wall to where a door has thick jambs, and space behind it."""
    width, passages = rules.min_door_width, list(geometry.passages)
    main = widest_part(geometry.standing, width)
    for index, connector in enumerate(piece.connectors):
        if connector.origin == ANYWHERE:
            thick = tuple(
                passage if _has_jambs(cell, connector, passage, geometry, rules) else DoorPassage()
                for cell, passage in zip(connector.rect.cells(), passages[index], strict=True)
            )
            kept = {
                lane
                for first, landing in landings(connector, thick, width)
                if is_set(main, landing) or not main.any()
                for lane in range(first, first + width)
            }
            passages[index] = tuple(
                passage if lane in kept else DoorPassage() for lane, passage in enumerate(thick)
            )
    return replace(geometry, passages=tuple(passages))


def _has_jambs(
    cell: Point,
    connector: Connector,
    passage: DoorPassage,
    geometry: PieceGeometry,
    rules: PieceSet,
) -> bool:
    """Whether the walls above and below one lane stay thick once it is dug."""
    if connector.facing in ("north", "south"):
        return True
    height = rules.min_wall_height
    for depth in range(passage.depth):
        x, y = moved(cell, connector.facing, -depth)
        above, below = (Rect(x, top, 1, height).slices for top in (y - height, y + 1))
        is_thick = (geometry.claimed[above] & ~geometry.floor[above]).sum() == height
        if not is_thick or geometry.floor[below].any():
            return False
    return True


def shortfall(piece: Piece, geometry: PieceGeometry, rules: PieceSet) -> str | None:
    """How the piece misses the two values, as the end of a sentence about it."""
    fixed = []
    for connector, passages, is_usable in zip(
        piece.connectors, geometry.passages, geometry.usable, strict=True
    ):
        fixed.append(() if connector.origin == ANYWHERE else passages)
        is_narrow = not any(True for _ in landings(connector, passages, rules.min_door_width))
        if is_usable and is_narrow and connector.origin != ANYWHERE:
            return f"has a {connector.facing} door that is narrower than 'door_width'"
    shut = tuple(
        its or (DoorPassage(),) * connector.width
        for its, connector in zip(fixed, piece.connectors, strict=True)
    )
    for floor in (geometry.floor, with_doors_open(piece, replace(geometry, passages=shut))):
        if under_thin_walls(floor, piece.occupied & ~floor, rules.min_wall_height).any():
            return "has a wall that is thinner than 'wall_height'"
    return None
