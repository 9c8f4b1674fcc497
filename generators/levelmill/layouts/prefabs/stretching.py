"""Gives pieces the walls and doors that `wall_height`, `wall_width` and `door_width` ask for.

Rows and columns are repeated, as in nine-slice scaling. Walls thicken only to the north and west of
floor, so each way that a piece may lie is stretched by itself. Its south wall stays one row thick,
and lies on the top row of the next room's north wall. Its east wall does likewise.
"""

from collections.abc import Collection, Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import Any

import numpy as np

from levelmill.analysis.morphology import rects_of, shifted, squares_at
from levelmill.layouts.prefabs.clearance import (
    landings,
    shortfall,
    widest_part,
    with_doors_open,
    with_each_door_open,
)
from levelmill.layouts.prefabs.piece_geometry import DoorPassage, PieceGeometry, geometry_of
from levelmill.layouts.prefabs.stretch_axis import (
    AxisStretch,
    Module,
    Side,
    Span,
    common_module,
    stretch_freely,
    stretch_on_grid,
)
from levelmill.layouts.prefabs.stretch_contents import Thing, with_contents
from levelmill.layouts.prefabs.variants import orientations_of
from levelmill.model.errors import ContentError
from levelmill.model.geometry import STEP, Mask, Rect, cells_of, is_set, moved
from levelmill.model.layer import Layer
from levelmill.model.orientation import Orientation
from levelmill.model.pieces import (
    ANYWHERE,
    CORRIDOR,
    END_CAP,
    WALLS,
    Connector,
    Piece,
    PieceSet,
    wall_of,
)

_MAX_PIECES_NAMED = 10
_RULES = ("walls", "mating", "wall_height", "min_wall_height", "min_wall_width", "min_door_width")
_CACHED = 1024  # pieces, which the sets that `only` and `without` leave have in common


@dataclass(frozen=True, eq=False)
class _Drawn:
    """A piece that is turned but not yet stretched, with its connectors shut."""

    piece: Piece
    geometry: PieceGeometry
    sides: tuple[Side, Side]  # across, and down
    doors: list[Span]  # for each connector


def stretched_pieces(
    pieces: Collection[Piece], rules: PieceSet
) -> dict[Piece, dict[Orientation, Piece]]:
    """Each piece, by the way that it lies. Raises if one can't meet the values."""
    shared = _rules_alone(*(getattr(rules, name) for name in _RULES))
    drawn = {piece: _turned_ways(piece, shared) for piece in pieces if _can_stretch(piece, rules)}
    rooms = [
        each.sides
        for piece, ways in drawn.items()
        if piece.kind not in (CORRIDOR, END_CAP) and not _is_shape(ways[min(ways)].piece)
        for each in ways.values()
    ]
    modules = common_module([x for x, _ in rooms]), common_module([y for _, y in rooms])
    results: dict[Piece, dict[Orientation, Piece]] = {}
    faults = []
    for piece in pieces:
        if piece in drawn:
            tried = {way: _stretched(each, modules, shared) for way, each in drawn[piece].items()}
        else:
            tried = {way: _as_painted(piece, way, rules) for way in _ways(piece, rules)}
        results[piece] = {
            way: _named_as_drawn(each, piece, way)
            for way, each in tried.items()
            if isinstance(each, Piece)
        }
        if not results[piece]:
            faults.append(f"'{piece.name}' ({piece.origin}) {tried[min(tried)]}.")
    if faults:
        raise _refusal(faults, rules)
    return results


@lru_cache(maxsize=64)
def _rules_alone(*values: Any) -> PieceSet:
    """One object for all sets that are stretched alike, to look cached pieces up by."""
    return PieceSet("", (), **dict(zip(_RULES, values, strict=True)))


@lru_cache(maxsize=_CACHED)
def _turned_ways(piece: Piece, rules: PieceSet) -> dict[Orientation, _Drawn]:
    shut = _shut(piece, rules)
    return {way: _measured(turned(shut, way), rules) for way in _ways(piece, rules)}


def geometry_as_stretched(piece: Piece, rules: PieceSet) -> PieceGeometry:
    """A stretched piece's connectors are shut already, through the whole of the wall."""
    return geometry_of(
        piece, replace(rules, wall_height=1) if _can_stretch(piece, rules) else rules
    )


def turned(piece: Piece, way: Orientation) -> Piece:
    """Its art is left as it was drawn."""

    def rect(drawn: Rect) -> Rect:
        return way.rect(drawn, piece.size)

    return replace(
        piece,
        occupied=way.grid(piece.occupied),
        walkable=way.grid(piece.walkable),
        platforms=None if piece.platforms is None else way.grid(piece.platforms),
        slopes=None if piece.slopes is None else way.grid(piece.slopes),
        layers={name: _like(each, way.grid(each.cells)) for name, each in piece.layers.items()},
        connectors=tuple(
            each._replace(rect=rect(each.rect), facing=way.facing(each.facing))
            for each in piece.connectors
        ),
        objects=tuple(
            each._replace(rect=rect(each.rect), facing=way.facing(each.facing))
            for each in piece.objects
        ),
        slots=tuple(
            each._replace(rect=rect(each.rect), facing=way.facing(each.facing))
            for each in piece.slots
        ),
        start=piece.start and way.point(piece.start, piece.size),
        portals=tuple(way.point(cell, piece.size) for cell in piece.portals),
        spawn_areas=tuple(map(rect, piece.spawn_areas)),
    )


def stretched_as(way: Orientation, rules: PieceSet) -> Orientation:
    """The stretch that serves this way. While east and west walls are alike, it can be mirrored.

    Mirroring and then turning is the same as turning the other way and then mirroring.
    """
    return Orientation(-way.turns % 4) if way.mirror and rules.min_wall_width == 1 else way


def _ways(piece: Piece, rules: PieceSet) -> list[Orientation]:
    return sorted({stretched_as(way, rules) for way in orientations_of(piece)})


def _named_as_drawn(stretched: Piece, drawn: Piece, way: Orientation) -> Piece:
    """With what was left out in the place where its author will look for it."""
    if not stretched.left_out:
        return stretched
    things: list[Thing] = [*drawn.objects, *drawn.slots]
    rects = {way.rect(thing.rect, drawn.size): thing.rect for thing in things}
    left_out = (each._replace(rect=rects.get(each.rect, each.rect)) for each in stretched.left_out)
    return replace(stretched, left_out=tuple(left_out))


def _can_stretch(piece: Piece, rules: PieceSet) -> bool:
    return not (piece.sheets or piece.scene) and rules.movement.walks


def _is_shape(piece: Piece) -> bool:
    return all(connector.origin == ANYWHERE for connector in piece.connectors)


def _as_painted(piece: Piece, way: Orientation, rules: PieceSet) -> Piece | str:
    piece = turned(piece, way)
    fault = shortfall(piece, geometry_of(piece, rules), rules)
    why = "its own art" if rules.movement.walks else "a side-view room"
    return f"{fault}, and {why} can't be stretched" if fault else piece


def _refusal(faults: list[str], rules: PieceSet) -> ContentError:
    more = len(faults) - _MAX_PIECES_NAMED
    lines = [
        f"The set {rules.name} can't have a 'wall_height' of {rules.min_wall_height}, a "
        f"'wall_width' of {rules.min_wall_width} and a 'door_width' of {rules.min_door_width}. "
        "Lower them, or redraw these rooms, or list them in 'without':",
        *faults[:_MAX_PIECES_NAMED],
        *[f"And {more} more."] * (more > 0),
    ]
    return ContentError("\n".join(lines))


def _shut(piece: Piece, rules: PieceSet) -> Piece:
    """With wall on its connectors, and without those that lead nowhere."""
    geometry = geometry_of(piece, rules)
    if geometry.is_all_connector:
        piece = _with_end_walls(piece)
        geometry = geometry_as_stretched(piece, rules)
    walls = piece.layers.get(WALLS) or Layer(*piece.size)
    walls = _like(walls, walls.cells)
    walkable = piece.walkable.copy()
    for x, y in geometry.shut:
        walkable[y, x] = False
    walls.paint(piece.walkable & ~walkable, wall_of(piece))
    usable = zip(piece.connectors, geometry.usable, strict=True)
    connectors = tuple(connector for connector, is_usable in usable if is_usable)
    return replace(
        piece, walkable=walkable, layers=piece.layers | {WALLS: walls}, connectors=connectors
    )


def _with_end_walls(piece: Piece) -> Piece:
    """Lengthens a piece that is all connector, so that it has a floor between its doors."""
    repeats = [1] * piece.size[0], [1] * piece.size[1]
    for rect, facing, *_ in piece.connectors:
        axis = facing in ("north", "south")
        repeats[axis][rect[axis]] += 1
    across, down = (AxisStretch([0, *np.cumsum(each).tolist()], {}) for each in repeats)
    longer = _repeated(piece, across, down)
    connectors = [_on_outline(each, longer.occupied, across, down) for each in piece.connectors]
    return replace(longer, connectors=tuple(connectors))


def _measured(piece: Piece, rules: PieceSet) -> _Drawn:
    geometry = geometry_as_stretched(piece, rules)
    doors = [
        _door_span(connector, passages, rules.min_door_width)
        for connector, passages in zip(piece.connectors, geometry.passages, strict=True)
    ]
    across, down = (
        _side(piece, geometry.floor, doors, rules, axis)._replace(
            walls=_wall_spans(piece, geometry, size, axis) if size > 1 else []
        )
        for axis, size in enumerate(rules.min_wall)
    )
    return _Drawn(piece, geometry, (across, down), doors)


def _side(piece: Piece, floor: Mask, spans: list[Span], rules: PieceSet, axis: int) -> Side:
    abuts, width = rules.walls == "abut", rules.min_door_width
    floor, occupied = (each.T if axis else each for each in (floor, piece.occupied))
    length = piece.size[axis] - (not abuts)
    doors, entrances = [], []
    for connector, span in zip(piece.connectors, spans, strict=True):
        if _runs_along(connector) == axis:
            doors.append(span)
        else:
            entrances.append(
                connector.rect[axis] + (abuts and connector.facing in ("south", "east"))
            )
    changes = np.flatnonzero((occupied[:, 1:] != occupied[:, :-1]).any(axis=0)).tolist()
    corners = [0, length, *changes, *(line + 1 for line in changes)]
    gaps = [Span(x, x + size, width) for x, _, size, _ in rects_of(floor)]
    has_floor = [bool(line.any()) for line in floor.T]
    return Side(length, doors, entrances, corners * (piece.kind != CORRIDOR), [], gaps, has_floor)


def _runs_along(connector: Connector) -> int:
    """The axis: 0 for across, 1 for down."""
    return int(connector.facing in ("east", "west"))


def _door_span(connector: Connector, passages: tuple[DoorPassage, ...], width: int) -> Span:
    """Its best run of lanes, which leaves out any that are drawn over a corner or a pillar."""
    runs = [
        list(lanes)
        for depth, lanes in groupby(range(connector.width), key=lambda lane: passages[lane].depth)
        if depth
    ]
    lanes = max(runs, key=lambda run: sum(passages[n].is_clear for n in run), default=[0])
    start = connector.rect[_runs_along(connector)] + lanes[0]
    size = len(lanes) if connector.origin == ANYWHERE else connector.width
    return Span(start, start + len(lanes), max(size, width))


def _wall_spans(piece: Piece, geometry: PieceGeometry, size: int, axis: int) -> list[Span]:
    """The lines before each floor that can be wall, which takes in empty cells before no door."""
    opened = with_doors_open(piece, geometry)
    before_doors = np.zeros_like(opened)
    for connector in piece.connectors:
        for x, y in (moved(cell, connector.facing) for cell in connector.rect.cells()):
            before_doors[Rect(x, y, 1, 1).slices] = True
    *floors, before_doors = (
        each.T if axis else each
        for each in (*with_each_door_open(piece, geometry), opened, before_doors)
    )
    return [
        Span(start, start + length, size)
        for floor in floors
        for start, top, length, rows in rects_of(~floor & ~before_doors)
        if floor[Rect(start + length, top, 1, rows).slices].any()
    ]


@lru_cache(maxsize=_CACHED)
def _stretched(
    drawn: _Drawn, modules: tuple[Module | None, Module | None], rules: PieceSet
) -> Piece | str:
    """The first stretch that meets the values, and that a player as wide as a door can cross.

    A larger one is taken if it has a place for more of what the piece holds.
    """
    fault, found = "", []
    for across, down in _stretches(drawn, modules, rules.min_door_width):
        bare = _bare(drawn, across, down, rules)
        geometry = geometry_as_stretched(bare, rules)
        fault = shortfall(bare, geometry, rules) or ""
        if not fault and _is_roomy(bare, geometry, rules.min_door_width):
            whole = with_contents(bare, geometry, drawn.piece, drawn.geometry, across, down, rules)
            if not whole.left_out:
                return whole
            found.append(whole)
    if found:
        return min(found, key=lambda each: len(each.left_out))
    fault = fault or "has a door from which no wide way leads in"
    return f"{fault}, however it is stretched"


def _stretches(
    drawn: _Drawn, modules: tuple[Module | None, Module | None], width: int
) -> Iterator[list[AxisStretch]]:
    """From the least to the most. In the last ones, every line of floor is as wide as a door."""
    is_on_grid = drawn.piece.kind != END_CAP and not _is_shape(drawn.piece)
    for has_gaps in (False, True):
        yield [
            stretch_on_grid(side, side.walls + side.gaps * has_gaps, module if is_on_grid else None)
            for side, module in zip(drawn.sides, modules, strict=True)
        ]
    yield [stretch_freely(side, side.walls + side.gaps) for side in drawn.sides]
    for has_lines, has_jambs in ((True, False), (False, True), (True, True)):
        yield [
            stretch_freely(
                side,
                side.walls
                + (_floor_lines(side, width) if has_lines else side.gaps)
                + _jambs(side) * has_jambs,
            )
            for side in drawn.sides
        ]


def _floor_lines(side: Side, width: int) -> list[Span]:
    return [Span(at, at + 1, width) for at, has_floor in enumerate(side.has_floor) if has_floor]


def _jambs(side: Side) -> list[Span]:
    """A door that is dug through a thickened pier must leave a whole wall on each side."""
    wall = max((each.size for each in side.walls), default=0)
    return [door._replace(size=door.size + 2 * wall) for door in side.doors]


def _is_roomy(piece: Piece, geometry: PieceGeometry, width: int) -> bool:
    """An end cap is a mere recess, which the player need not fit into."""
    if not all(geometry.usable) or geometry.gaps:
        return False
    if piece.kind == END_CAP:
        return True
    main = widest_part(geometry.floor, width)
    return 2 * squares_at(main, width).sum() > geometry.floor.sum() and all(
        not any(is_set(piece.occupied, moved(cell, each.facing)) for cell in each.rect.cells())
        and any(is_set(main, cell) for _, cell in landings(each, passages, width))
        for each, passages in zip(piece.connectors, geometry.passages, strict=True)
    )


def _bare(drawn: _Drawn, across: AxisStretch, down: AxisStretch, rules: PieceSet) -> Piece:
    """Its stretched cells and connectors, with nothing in it."""
    piece = drawn.piece
    bare = _repeated(piece, across, down)
    spare = _spare_cells(piece, across, down, rules)
    bare.occupied[spare] = False
    for layer in bare.layers.values():
        layer.cells[spare] = 0
    connectors = []
    for each, span in zip(piece.connectors, drawn.doors, strict=True):
        connector = _on_outline(each, bare.occupied, across, down)
        if each.origin != ANYWHERE:
            axis, rect = _runs_along(each), list(connector.rect)
            rect[axis], rect[axis + 2] = (across, down)[axis].doors[span], span.size
            connector = connector._replace(rect=Rect(*rect))
        connectors.append(connector)
    bare = replace(bare, connectors=tuple(connectors))
    for axis, size in enumerate(rules.min_wall):
        if size > 1:
            _thicken_walls(bare, size, axis)
    return bare


def _spare_cells(piece: Piece, across: AxisStretch, down: AxisStretch, rules: PieceSet) -> Mask:
    """The repeats of a south or an east wall, which belong to the next room."""
    columns, rows = (~np.isin(np.arange(each.edges[-1]), each.edges) for each in (across, down))

    def outer(dx: int, dy: int) -> Mask:
        cells = piece.occupied & ~piece.walkable & ~shifted(piece.occupied, dx, dy)
        if dx != dy:
            cells &= ~(shifted(piece.walkable, dy, dx) | shifted(piece.walkable, -dy, -dx))
        else:
            cells &= ~(shifted(piece.walkable, 1, 0) | shifted(piece.walkable, 0, 1))
        return _repeat(cells, across, down)

    spare: Mask = outer(0, 1) & rows[:, np.newaxis]
    if rules.min_wall_width > 1:
        spare |= columns & (outer(1, 0) | outer(1, 1) & rows[:, np.newaxis])
    return spare


def _thicken_walls(piece: Piece, size: int, axis: int) -> None:
    """Where an outer wall steps, as at a round corner, it grows back into the empty cells.

    It is written for rows, and works on columns through transposed views.
    """
    masks = piece.walkable.copy(), piece.occupied, piece.layers[WALLS].mask_of("wall")
    floor, occupied, is_wall = (mask if axis else mask.T for mask in masks)
    layers = [layer.cells if axis else layer.cells.T for layer in piece.layers.values()]
    for connector in (each for each in piece.connectors if _runs_along(each) == axis):
        x, y = connector.rect[1 - axis], connector.rect[axis]
        inward = -sum(STEP[connector.facing])
        for row in range(max(y, 0), min(y + connector.width, len(floor))):
            lane = floor[row, x::inward]
            lane[: int(lane.argmax())] = True
    for x, y in cells_of(occupied & ~floor & shifted(floor, 0, 1)):
        for above in range(y - 1, max(y - size, -1), -1):
            if floor[above, x]:
                break
            if not occupied[above, x] or (is_wall[y, x] and not is_wall[above, x]):
                occupied[above, x] = True
                for cells in layers:
                    cells[above, x] = cells[y, x]


def _on_outline(
    connector: Connector, occupied: Mask, across: AxisStretch, down: AxisStretch
) -> Connector:
    """Along all that its cells have become, and on the outermost of them."""
    x, y, width, height = connector.rect
    (x, width), (y, height) = across.span(x, width), down.span(y, height)
    if connector.facing == "east":
        x += max(int(occupied[y, x : x + width].sum()), 1) - 1
    if connector.facing == "south":
        y += int(occupied[y : y + height, x].sum()) - 1
    size = (1, height) if _runs_along(connector) else (width, 1)
    return connector._replace(rect=Rect(x, y, *size))


def _repeated(piece: Piece, across: AxisStretch, down: AxisStretch) -> Piece:
    return replace(
        piece,
        occupied=_repeat(piece.occupied, across, down),
        walkable=_repeat(piece.walkable, across, down),
        layers={
            name: _like(layer, _repeat(layer.cells, across, down))
            for name, layer in piece.layers.items()
        },
        platforms=None,
        slopes=None,
        objects=(),
    )


def _repeat(cells: np.ndarray, across: AxisStretch, down: AxisStretch) -> np.ndarray:
    return cells.repeat(np.diff(down.edges), axis=0).repeat(np.diff(across.edges), axis=1)


def _like(layer: Layer, cells: np.ndarray) -> Layer:
    other = copy(layer)
    other.legend, other.cells = list(layer.legend), cells.copy()
    return other
