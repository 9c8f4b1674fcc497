"""Measures a piece against `wall_height`, `wall_width` and `door_width`."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from levelmill.analysis.morphology import in_thin_runs, shifted, square_fits
from levelmill.analysis.regions import largest_region
from levelmill.layouts.prefabs.piece_geometry import DoorPassage, PieceGeometry, passage_of
from levelmill.model.geometry import Mask, Point, Rect, is_set, moved
from levelmill.model.pieces import ANYWHERE, Connector, Piece, PieceSet


def under_thin_walls(floor: Mask, solid: Mask, height: int) -> Mask:
    """The floor cells with a wall right above them that is not this many rows thick."""
    thick = np.logical_and.reduce([shifted(solid, 0, -rise) for rise in range(1, height + 1)])
    thin: Mask = floor & shifted(solid, 0, -1) & ~thick
    return thin


def with_doors_open(piece: Piece, geometry: PieceGeometry) -> Mask:
    ways = zip(piece.connectors, geometry.passages, strict=True)
    return _dug(geometry.floor, [cell for way in ways for cell in passage_of(*way)])


def with_each_door_open(piece: Piece, geometry: PieceGeometry) -> list[Mask]:
    """Its floor with no door, and with each alone. Doors that overlap rule each other out."""
    ways = zip(piece.connectors, geometry.passages, geometry.usable, strict=True)
    return [geometry.floor] + [
        _dug(geometry.floor, passage_of(connector, passages))
        for connector, passages, is_usable in ways
        if is_usable and connector.origin != ANYWHERE
    ]


def widest_part(floor: Mask, width: int) -> Mask:
    """The top left cells of a square of this side, in the part where it has most space."""
    return largest_region(square_fits(floor, width))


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
    """Where a door may take a part of a connector, keeps the lanes that have thick jambs.

    A stretch of wall must also have space behind it, which no author has seen to.
    """
    width, passages = rules.min_door_width, list(geometry.passages)
    has_stretches = any(connector.origin == ANYWHERE for connector in piece.connectors)
    main = widest_part(geometry.standing, width) if has_stretches else geometry.standing
    for index, connector in enumerate(piece.connectors):
        if (is_free := connector.origin == ANYWHERE) or rules.mating == "overlap":
            thick = tuple(
                passage if _has_jambs(cell, connector, passage, geometry, rules) else DoorPassage()
                for cell, passage in zip(connector.rect.cells(), passages[index], strict=True)
            )
            kept = {
                lane
                for first, landing in landings(connector, thick, width)
                if not is_free or is_set(main, landing) or not main.any()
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
    """Whether the walls on both sides of one lane stay thick once it is dug."""
    floor, claimed, size = geometry.floor, geometry.claimed, rules.min_wall_height
    cells = [moved(cell, connector.facing, -depth) for depth in range(passage.depth)]
    if connector.facing in ("north", "south"):
        floor, claimed, size = floor.T, claimed.T, rules.min_wall_width
        cells = [(y, x) for x, y in cells]
    for x, y in cells:
        above, below = (Rect(x, top, 1, size).slices for top in (y - size, y + 1))
        is_thick = (claimed[above] & ~floor[above]).sum() == size
        if not (is_thick or is_set(floor, (x, y - 1))):
            return False
        if floor[below].any() and not floor[y + 1, x]:
            return False
    return True


def shortfall(piece: Piece, geometry: PieceGeometry, rules: PieceSet) -> str | None:
    """How the piece misses those values, as the end of a sentence about it.

    Each door is judged alone, since two with a thin wall between them rule each other out.
    """
    floors = with_each_door_open(piece, geometry)
    for connector, passages, is_usable in zip(
        piece.connectors, geometry.passages, geometry.usable, strict=True
    ):
        is_fixed = is_usable and connector.origin != ANYWHERE
        if is_fixed and not list(landings(connector, passages, rules.min_door_width)):
            return f"has a door to the {connector.facing} that is narrower than 'door_width'"
    for floor in floors if rules.min_wall_height > 1 else ():
        if under_thin_walls(floor, piece.occupied & ~floor, rules.min_wall_height).any():
            return "has a wall that is thinner than 'wall_height'"
    for floor in floors if rules.min_wall_width > 1 else ():
        if _has_narrow_wall(floor, geometry.claimed, rules):
            return "has a wall that is narrower than 'wall_width'"
    return None


def _has_narrow_wall(floor: Mask, claimed: Mask, rules: PieceSet) -> bool:
    """Between two parts of its floor, or where its east wall meets the west wall of its like."""
    ys, xs = np.nonzero(np.diff(claimed & ~floor, prepend=False, append=False))
    rows, starts, ends = ys[::2], xs[::2], xs[1::2]
    padded = np.pad(floor, ((0, 0), (1, 1)))
    before, after = padded[rows, starts], padded[rows, ends + 1]
    west, east = ((ends - starts)[side].tolist() for side in (after & ~before, before & ~after))
    needed = rules.min_wall_width
    outer = min(west, default=needed) + min(east, default=1) - (rules.walls == "share")
    return outer < needed or bool(in_thin_runs(~floor, needed).any())


def _dug(floor: Mask, cells: list[Point]) -> Mask:
    floor = floor.copy()
    for x, y in cells:
        floor[y, x] = True
    return floor
