"""Finds a piece's floor and the ways into it, as it was drawn.

Every connector is shut first, however it was drawn, and a door later digs its lanes open. So no
floor lies on a piece's outline, and two floors can only ever meet through a door.

The exception is a piece that is all connector, such as a plug or a corridor two cells long. Its
connectors are its floor, its doors lie in its neighbours, and those left unused are sealed last.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from levelmill.analysis.morphology import shifted
from levelmill.analysis.regions import label_regions
from levelmill.model.geometry import (
    DIRECTIONS,
    RING,
    STEP,
    Direction,
    Mask,
    Point,
    cells_of,
    is_set,
    moved,
)
from levelmill.model.pieces import END_CAP, SPAWN, Connector, Piece, PieceSet

_THICKEST_WALL = 4


class DoorPassage(NamedTuple):
    """The way in from one cell of a connector."""

    depth: int = 0  # the cells to dig before the floor; 0 where there is no way
    is_clear: bool = False  # whether the player can walk on from there


@dataclass(frozen=True)
class PieceGeometry:
    claimed: Mask  # its own cells, and the pits that its floor borders
    inner: Mask  # the claimed cells that no other piece's wall may share
    floor: Mask
    standing: Mask  # the floor that the player reaches, around the piece's own objects
    passages: tuple[tuple[DoorPassage, ...], ...]  # for each connector
    shut: dict[Point, Direction]  # open in the drawing, and wall unless a door is dug there
    gaps: tuple[Point, ...]  # floor on the outline that no connector accounts for
    is_all_connector: bool = False
    squeezes: tuple[Point, ...] = ()  # slopes whose open corners join two parts of the floor

    @property
    def usable(self) -> list[bool]:
        return [any(passage.is_clear for passage in passages) for passages in self.passages]


def geometry_of(piece: Piece, rules: PieceSet) -> PieceGeometry:
    """Seals are as tall as the walls, unless that would cut the piece's floor apart."""
    thin = _measure(piece, rules, ())
    if _is_all_connector(piece, rules) or _is_shallow_cap(piece, rules, thin):
        floor = piece.walkable & piece.occupied
        passages = tuple((DoorPassage(1, True),) * each.width for each in piece.connectors)
        return PieceGeometry(piece.occupied, piece.occupied, floor, floor, passages, {}, (), True)
    if rules.wall_height > 1:
        choices: tuple[tuple[Direction, ...], ...] = (("north", "south"), ("north",))
        for sides in choices:
            tall = _measure(piece, rules, sides)
            if tall.usable == thin.usable and tall.standing.any():
                return tall
    return thin


def passage_of(connector: Connector, passages: tuple[DoorPassage, ...]) -> list[Point]:
    """The cells that the widest door there would take."""
    return [
        moved(cell, connector.facing, -depth)
        for cell, passage in zip(connector.rect.cells(), passages, strict=True)
        for depth in range(passage.depth)
    ]


def _is_all_connector(piece: Piece, rules: PieceSet) -> bool:
    if (rules.walls, rules.mating) != ("abut", "equal") or piece.kind == SPAWN or piece.objects:
        return False
    floor = piece.walkable & piece.occupied
    cells = [(cell, each.facing) for each in piece.connectors for cell in each.rect.cells()]
    return (
        len(piece.connectors) <= 2  # sealing one of three could part the others
        and sorted(cell for cell, _ in cells) == sorted(cells_of(floor))
        and label_regions(floor)[1] == 1
        and all(
            way == facing or is_set(piece.occupied, moved(cell, way))
            for cell, facing in cells
            for way in DIRECTIONS
        )
    )


def _is_shallow_cap(piece: Piece, rules: PieceSet, shut: PieceGeometry) -> bool:
    """Drawn open, with floor behind only a part of its connector. A dug door would be narrowed."""
    return (
        (rules.walls, rules.mating, piece.kind) == ("abut", "equal", END_CAP)
        and len(piece.connectors) == 1
        and not (piece.objects or shut.gaps)
        and not all(passage.depth for passage in shut.passages[0])
        and bool(piece.walkable[piece.connectors[0].rect.slices].all())
        and label_regions(piece.walkable & piece.occupied)[1] == 1
    )


def _measure(piece: Piece, rules: PieceSet, tall_sides: tuple[Direction, ...]) -> PieceGeometry:
    claimed = _with_pits(piece)
    shut = {
        cell: connector.facing
        for connector in piece.connectors
        for cell in _seal_of(piece, connector, rules.wall_height * (connector.facing in tall_sides))
        if is_set(piece.walkable, cell)
    }
    exposed = cells_of(piece.walkable & piece.occupied & ~_enclosed(claimed, RING[::2]))
    gaps = tuple(cell for cell in exposed if cell not in shut)
    for cell in gaps:
        shut[cell] = next(way for way in DIRECTIONS if not is_set(claimed, moved(cell, way)))
    floor = piece.walkable & piece.occupied
    for x, y in shut:
        floor[y, x] = False
    reach = max(_THICKEST_WALL, rules.wall_height + 1)
    reach *= max(rules.min_wall) + rules.min_door_width - 1  # as far as walls are stretched
    depths = [_depths(each, claimed, floor, reach) for each in piece.connectors]
    pockets = floor
    squeezes = _squeezes(piece, floor)
    if not rules.movement.walks:
        main = _main_space(piece, floor, depths, squeezes)
        floor, standing = main if rules.seals_pockets else floor, _without_objects(piece, main)
    else:
        floor, standing = _main_floor(piece, floor, depths)
    pockets = pockets & ~floor
    clear = standing if rules.seals_pockets else _without_objects(piece, floor)
    passages = tuple(
        tuple(
            DoorPassage(depth, is_set(clear, landing))
            if depth and is_set(floor, landing)
            else DoorPassage()
            for depth, landing in zip(each, _landings(connector, each), strict=True)
        )
        for connector, each in zip(piece.connectors, depths, strict=True)
    )
    for connector, own_passages in (
        zip(piece.connectors, passages, strict=True) if pockets.any() else ()
    ):
        beside = [moved(cell, way) for cell in passage_of(connector, own_passages) for way in STEP]
        shut |= {cell: connector.facing for cell in beside if is_set(pockets, cell)}
    inner = claimed if rules.walls == "abut" else _enclosed(claimed, RING) | floor
    return PieceGeometry(claimed, inner, floor, standing, passages, shut, gaps, squeezes=squeezes)


def _enclosed(mask: Mask, steps: tuple[Point, ...]) -> Mask:
    """The cells of `mask` whose neighbours at these steps are all in it too."""
    enclosed = mask.copy()
    for dx, dy in steps:
        enclosed &= shifted(mask, dx, dy)
    return enclosed


def _with_pits(piece: Piece) -> Mask:
    """A hole with no wall around it is a pit: it stays empty, and nothing nestles in it."""
    if piece.occupied.all():
        return piece.occupied
    brink = piece.walkable & ~_enclosed(piece.occupied, RING[::2])
    if not brink.any():
        return piece.occupied
    doorways = {cell for connector in piece.connectors for cell in connector.rect.cells()}
    holes, _ = label_regions(np.pad(~piece.occupied, 1, constant_values=True))
    bordered = {
        int(holes[y + 1 + dy, x + 1 + dx])
        for x, y in cells_of(brink)
        if (x, y) not in doorways
        for dx, dy in STEP.values()
    }
    pits = sorted(bordered - {0, int(holes[0, 0])})
    return piece.occupied | np.isin(holes[1:-1, 1:-1], pits)


def _seal_of(piece: Piece, connector: Connector, height: int) -> list[Point]:
    rect = connector.rect
    cells = list(rect.cells())
    for depth in range(1, height):
        y = rect.y + depth if connector.facing == "north" else rect.y - depth
        in_wall = not any(is_set(piece.walkable, (x, y)) for x in (rect.x - 1, rect.right))
        if connector.facing == "south" and not in_wall:  # many sets draw the near wall low
            break
        cells += [(x, y) for x in range(rect.x, rect.right)]
    return cells


def _depths(connector: Connector, claimed: Mask, floor: Mask, reach: int) -> list[int]:
    """How far each lane runs to the floor, with the piece's own cells on both its sides."""
    across, down = STEP[connector.facing]

    def depth_from(cell: Point) -> int:
        for depth in range(reach + 1):
            x, y = moved(cell, connector.facing, -depth)
            if is_set(floor, (x, y)):
                return depth
            if not all(is_set(claimed, (x + down * way, y + across * way)) for way in (-1, 0, 1)):
                break
        return 0

    depths = [depth_from(cell) for cell in connector.rect.cells()]
    # A much longer lane would tunnel through a pillar, or along a side wall.
    longest = min(filter(None, depths), default=0) + 1
    return [depth if depth <= longest else 0 for depth in depths]


def _landings(connector: Connector, depths: list[int]) -> list[Point]:
    cells = zip(connector.rect.cells(), depths, strict=True)
    return [moved(cell, connector.facing, -depth) for cell, depth in cells]


def _without_objects(piece: Piece, floor: Mask) -> Mask:
    free = floor.copy()
    for thing in piece.objects:
        if thing.blocks:
            free[thing.rect.slices] = False
    return free


def _squeezes(piece: Piece, floor: Mask) -> tuple[Point, ...]:
    """A slope beside each two cells of separate parts that touch diagonally."""
    if piece.slopes is None or not piece.slopes.any():
        return ()
    components = np.pad(label_regions(floor)[0], 1)
    return tuple(
        (x, y)
        for x, y in cells_of(piece.slopes & _enclosed(piece.occupied, RING))
        if any(
            0 != components[y + 1, x + 1 + dx] != components[y + 1 + dy, x + 1] != 0
            for dx, dy in product((-1, 1), repeat=2)
        )
    )


def _main_space(
    piece: Piece, floor: Mask, depths: list[list[int]], squeezes: tuple[Point, ...]
) -> Mask:
    """In a side view: the largest space that a connector leads to. Only rock bounds a space."""
    air = floor.copy() if piece.platforms is None else floor | piece.platforms
    for x, y in squeezes:
        air[y, x] = True
    components, count = label_regions(air)
    entered = [
        int(components[y, x])
        for connector, each in zip(piece.connectors, depths, strict=True)
        for x, y in _landings(connector, each)
        if is_set(floor, (x, y))
    ]
    sizes = np.bincount(components[floor], minlength=count + 1)
    main = max(entered or range(count + 1), key=lambda component: sizes[component])
    space: Mask = floor & (components == main)
    return space


def _main_floor(piece: Piece, floor: Mask, depths: list[list[int]]) -> tuple[Mask, Mask]:
    """The floor and standing room of the part that most connectors lead to."""
    free = _without_objects(piece, floor)
    if not free.any():
        return floor, free
    components, count = label_regions(free)
    votes: Counter[int] = Counter()
    for connector, each in zip(piece.connectors, depths, strict=True):
        landings = _landings(connector, each)
        votes.update({int(components[y, x]) for x, y in landings if is_set(free, (x, y))})
    sizes = np.bincount(components.ravel())
    standing = components == max(
        range(1, count + 1), key=lambda component: (votes[component], sizes[component])
    )
    if count == 1 and np.array_equal(free, floor):
        return floor, standing
    terrain, _ = label_regions(floor)
    return terrain == terrain[standing][0], standing
