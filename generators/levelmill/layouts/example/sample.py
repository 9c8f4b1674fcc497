"""The sample as one grid of numbered tiles, in which each tile stands for a cell's whole stack."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from levelmill.analysis.morphology import shifted
from levelmill.content.table.reader import sample as built_in
from levelmill.importers.conversion.words import COLLISION, WALL, says
from levelmill.importers.declaration.values import fits
from levelmill.importers.drawing import Drawing, TileLayer, pack_tiles
from levelmill.layouts.example import maps
from levelmill.layouts.example.params import ExampleParams
from levelmill.layouts.example.tiles import (
    EMPTY,
    Footing,
    Stack,
    commonest_tile,
    guess_footing,
    known_names,
    names_in,
    stacks_of,
)
from levelmill.layouts.prefabs.art import turned_style, turned_tiles
from levelmill.model.art import FLIP_H
from levelmill.model.errors import ContentError, ParameterError, unknown_name
from levelmill.model.geometry import STEP, IntGrid, Mask, Point, Rect
from levelmill.model.orientation import Orientation

UNKNOWN = -1  # a cell that teaches nothing
FLOOR, SOLID, ANY = "floor", "solid", "any"  # each names every such tile

OWN_SAMPLE = built_in("example.txt")
_OWN_FLOOR = (".", ",", "=", ":")
OWN_NAMES = {
    "#": "wall",
    ".": "floor.stone",
    ",": "floor",
    "=": "floor.carpet",
    ":": "floor.mosaic",
    "~": "water",
}
_GUESSED = (
    "No physics or custom data says what can be walked, so only the commonest tile, '{}', is "
    "taken for floor. List the floor's tiles in 'walkable'."
)


class Tile(NamedTuple):
    stack: Stack
    names: frozenset[str]
    is_floor: bool

    @property
    def label(self) -> str:
        return " + ".join(paint.label for paint in self.stack) or EMPTY


class Sheet(NamedTuple):
    """One map, or a turned copy of it."""

    drawing: Drawing
    frame: Rect  # in the drawing's cells
    top: int = 0  # its first row in the sample's grid
    is_turned: bool = False

    @property
    def rect(self) -> Rect:
        return Rect(0, self.top, *self.frame[2:])


@dataclass(frozen=True)
class Sample:
    grid: IntGrid  # the sheets one below another, with UNKNOWN around them
    tiles: list[Tile]
    sheets: list[Sheet]
    footing: Footing
    floor_share: float
    layers: tuple[str, ...]  # those that make the rules, if not all do
    warnings: list[str]

    @property
    def is_floor(self) -> Mask:
        """By tile. It has one more entry, so that UNKNOWN can index it."""
        return np.array([*(tile.is_floor for tile in self.tiles), False])

    @property
    def rim(self) -> Mask:
        """The cells at the edge of a map."""
        known = self.grid != UNKNOWN
        is_inner = np.logical_and.reduce([shifted(known, *step) for step in STEP.values()])
        rim: Mask = known & ~np.asarray(is_inner)
        return rim

    @property
    def is_enclosed(self) -> bool:
        """Whether its floors end within it, so that it shows how large they are."""
        return 10 * int(self.is_floor[self.grid[self.rim]].sum()) < int(self.rim.sum())

    @property
    def is_text(self) -> bool:
        return maps.is_text(self.sheets[0].drawing)

    @property
    def all_tiles(self) -> int:
        return (1 << len(self.tiles)) - 1

    def named(self, written: Sequence[str], key: str) -> int:
        """The tiles that have any of these names, as a bitmask. `key` is the parameter."""
        own = [{*tile.names, ANY, FLOOR if tile.is_floor else SOLID} for tile in self.tiles]
        names = known_names(written, {FLOOR, SOLID}.union(*own), key)
        return sum(1 << number for number, each in enumerate(own) if each & names)

    def painted_in(self, drawing: Drawing) -> dict[Point, int]:
        """For each painted cell of another map, the tiles that it may be; 0 if there is none.

        Where the sample has no cell just like it, other layers may be added to it.
        """
        layers = _ruling_layers(drawing, self.layers)
        stacks = stacks_of(layers, maps.painted_bounds(drawing))
        masks = {stack: self._tiles_like(stack) for stack in dict.fromkeys(stacks.values())}
        gaps = [stack for stack in masks if not masks[stack] and stack[0].label in ("?", " ")]
        return {cell: masks[stack] for cell, stack in stacks.items() if stack not in gaps}

    def _tiles_like(self, stack: Stack) -> int:
        holding = [
            number
            for number, tile in enumerate(self.tiles)
            if all(any(paint.is_like(own) for own in tile.stack) for paint in stack)
        ]
        exact = [number for number in holding if len(self.tiles[number].stack) == len(stack)]
        return sum(1 << number for number in exact or holding)


class Maps(NamedTuple):
    """The maps that the parameters name, by their use."""

    sample: list[Drawing]
    forbidden: list[Drawing]
    fill: Drawing | None


def find_maps(params: ExampleParams) -> Maps:
    files = maps.files_in(params.sample or OWN_SAMPLE, params.more_samples)
    others = {each.path.resolve() for each in (params.fill, params.forbidden) if each}
    files = files[:1] + [each for each in files[1:] if each.path.resolve() not in others]
    drawings = maps.read_maps(files, params.maps)
    fills = maps.read_maps([params.fill]) if params.fill else []
    if params.fill_map:
        is_apart = params.fill and params.fill.path.resolve() != files[0].path.resolve()
        fills, rest = maps.split_maps(fills or drawings, [params.fill_map], "fill_map")
        drawings = drawings if is_apart else rest
    if len(fills) > 1:
        raise ParameterError(
            f"There are {len(fills)} maps to fill in, such as {fills[0].origin}. "
            "Name one in 'fill_map'."
        )
    chosen, rest = maps.split_maps(drawings, params.maps, "maps") if params.maps else ([], drawings)
    forbidden, rest = maps.split_forbidden(rest)
    if params.forbidden:
        forbidden += maps.read_maps(maps.files_in(params.forbidden))
    return Maps(chosen or rest, forbidden, fills[0] if fills else None)


def read_sample(drawings: Sequence[Drawing], params: ExampleParams) -> Sample:
    sheets = [Sheet(each, maps.painted_bounds(each)) for each in drawings]
    sheets = [sheet for sheet in sheets if sheet.frame.area]
    name = (params.sample or OWN_SAMPLE).name
    if not sheets:
        raise ContentError(f"{name} has no tiles to learn from.")
    if len({maps.is_text(sheet.drawing) for sheet in sheets}) > 1:
        raise ContentError("Text and painted maps share no tile. Give samples of one kind.")
    maps.SAMPLE_CELLS.check(sum(sheet.frame.area for sheet in sheets), name)
    layers = _layers_to_learn([sheet.drawing for sheet in sheets], params.layers)
    painted = [_cells_of(sheet, layers) for sheet in sheets]
    warnings = [each for sheet in sheets for each in sheet.drawing.warnings]
    has_gaps = any(
        len(c) < (s.drawing.bounds or s.frame).area for c, s in zip(painted, sheets, strict=True)
    )
    footing = _footing(painted, has_gaps, params, warnings)
    empty = params.empty if params.empty != "auto" else _guess_empty(sheets, painted, footing)
    empty = "skip" if maps.is_text(sheets[0].drawing) else empty
    sheets = [sheet._replace(frame=_frame(sheet, empty)) for sheet in sheets]
    maps.SAMPLE_CELLS.check(sum(sheet.frame.area for sheet in sheets), name)
    sheets += [_turned(sheet, way) for way in orientations(params)[1:] for sheet in sheets]
    painted += [_cells_of(sheet, layers) for sheet in sheets[len(painted) :]]
    grid, tiles, sheets = _numbered(sheets, painted, footing, empty)
    own = [_counted_part(grid, sheet, empty) for sheet in sheets if not sheet.is_turned]
    cells = np.concatenate([part[part != UNKNOWN] for part in own])
    floor = int(np.array([tile.is_floor for tile in tiles])[cells].sum())
    return Sample(grid, tiles, sheets, footing, floor / len(cells), layers, warnings)


def orientations(params: ExampleParams) -> list[Orientation]:
    return [
        Orientation(turns, mirror)
        for mirror in (False, True)[: 1 + params.mirrors]
        for turns in range(4 if params.turns else 1)
    ]


def _layers_to_learn(drawings: Sequence[Drawing], wanted: tuple[str, ...]) -> tuple[str, ...]:
    """LDtk derives its tiles from the IntGrids, with so much chance that few cells are alike."""
    layers = [layer for drawing in drawings for layer in drawing.layers]
    known = {name for layer in layers for name in layer.names}
    for name in wanted:
        if not any(fits(each, [name]) for each in known):
            raise ParameterError(f"In 'layers': {unknown_name('layer', name, known)}")
    grids = tuple(dict.fromkeys(e.name for e in layers if e.is_int_grid and e.tiles))
    return wanted or (grids if any(layer.style for layer in layers) else ())


def _ruling_layers(drawing: Drawing, names: tuple[str, ...]) -> list[TileLayer]:
    layers = [e for e in drawing.layers if any(fits(name, names or ["*"]) for name in e.names)]
    if names:  # an IntGrid's auto-layers have its name
        grids = {each.name for each in layers if each.is_int_grid}
        return [each for each in layers if each.is_int_grid or each.name not in grids]
    has_art = any(each.style for each in layers)
    return [each for each in layers if each.style or not has_art or _is_for_collision(each)]


def _is_for_collision(hidden: TileLayer) -> bool:
    is_named = says(hidden.name, COLLISION) or says(hidden.name, WALL)
    return hidden.is_int_grid or is_named or any(each.physics for each in hidden.traits)


def _cells_of(sheet: Sheet, layers: tuple[str, ...]) -> dict[Point, Stack]:
    """A cell that only the other layers paint has an empty stack."""
    others = [each for each in sheet.drawing.layers if each.style] if layers else []
    cells = ((x, y) for layer in others for x, y in layer.rows[:, :2].tolist())
    drawn: dict[Point, Stack] = dict.fromkeys(filter(sheet.frame.holds, cells), ())
    return drawn | stacks_of(_ruling_layers(sheet.drawing, layers), sheet.frame)


def _footing(
    painted: list[dict[Point, Stack]], has_gaps: bool, params: ExampleParams, warnings: list[str]
) -> Footing:
    counts = Counter(stack for cells in painted for stack in cells.values())
    known = {EMPTY}.union(*map(names_in, counts))
    solid = known_names(params.solid, known, "solid")
    listed = params.walkable or (() if params.sample else _OWN_FLOOR)
    if listed:
        return Footing(known_names(listed, known, "walkable"), solid)
    if guess := guess_footing(counts, has_gaps):
        return guess._replace(solid=guess.solid | solid)
    if solid or not any(counts):
        return Footing(solid=solid)
    label = commonest_tile(counts).label
    warnings.append(_GUESSED.format(label))
    walkable = known_names([label], known, "walkable")
    others = {paint.label for stack in counts for paint in stack[1:]} - {label}
    return Footing(walkable, known_names(sorted(others), known, "solid"))


def _guess_empty(sheets: list[Sheet], painted: list[dict[Point, Stack]], footing: Footing) -> str:
    """Floor where only walls are painted, and void behind walls. Beside floor it is a margin."""
    if EMPTY in footing.walkable | footing.solid:
        return FLOOR if footing.allows(()) else SOLID
    is_floor = {stack: footing.allows(stack) for cells in painted for stack in set(cells.values())}
    kinds: Counter[bool] = Counter()
    beside: Counter[bool] = Counter()
    for sheet, cells in zip(sheets, painted, strict=True):
        for (x, y), stack in cells.items():
            kinds[is_floor[stack]] += 1
            around = ((x + dx, y + dy) for dx, dy in STEP.values())
            beside[is_floor[stack]] += sum(e not in cells and sheet.frame.holds(e) for e in around)
    gaps = sum((sheet.drawing.bounds or sheet.frame).area for sheet in sheets) - kinds.total()
    if not footing.walkable and 5 * kinds[True] < min(kinds[False], gaps):
        return FLOOR
    return SOLID if beside[False] > beside[True] or (beside[True] and not kinds[False]) else "skip"


def _frame(sheet: Sheet, empty: str) -> Rect:
    """Void goes on around the map, and so shows what lies behind its outer walls."""
    frame, bounds = sheet.frame, sheet.drawing.bounds
    if empty == SOLID:
        return frame.grown(1).within(bounds) if bounds else frame.grown(1)
    return bounds or frame if empty == FLOOR else frame


def _counted_part(grid: IntGrid, sheet: Sheet, empty: str) -> IntGrid:
    """Without the void that was added around it."""
    is_grown = empty == SOLID and not sheet.drawing.bounds
    return grid[sheet.rect.grown(-is_grown).slices]


def turned(drawing: Drawing, frame: Rect, way: Orientation) -> Drawing:
    """The part in `frame`, moved to the origin."""
    layers = tuple(_turned_layer(layer, frame, way) for layer in drawing.layers)
    return replace(drawing, layers=layers, bounds=None)


def _turned(sheet: Sheet, way: Orientation) -> Sheet:
    size = sheet.frame[2:][:: -1 if way.turns % 2 else 1]
    return Sheet(turned(sheet.drawing, sheet.frame, way), Rect(0, 0, *size), is_turned=True)


def _turned_layer(layer: TileLayer, frame: Rect, way: Orientation) -> TileLayer:
    rows = layer.rows
    rows[:, :2] -= np.array(frame[:2], np.int32)
    moved = turned_tiles(rows, way, frame[2:])
    upright = set(_upright_tiles(layer))
    stays = [layer.is_int_grid or tuple(row) in upright for row in rows[:, 2:].tolist()]
    moved[stays, 5] = rows[stays, 5]
    return replace(
        layer, tiles=pack_tiles(moved), style=layer.style and turned_style(layer.style, way)
    )


def _upright_tiles(layer: TileLayer) -> Iterator[tuple[int, ...]]:
    """Scenes can't be flipped. Tiles that fill areas are not, so that turned copies can meet."""
    cells = {(x, y): tuple(tile) for x, y, *tile in layer.rows.tolist()}
    scenes = {each.tile for each in layer.traits if "scene" in each.properties}
    for (x, y), tile in cells.items():
        is_scene = (*tile[:3], tile[3] % FLIP_H) in scenes
        if is_scene or cells.get((x + 1, y)) == tile == cells.get((x, y + 1)):
            yield tile


def _numbered(
    sheets: list[Sheet], painted: list[dict[Point, Stack]], footing: Footing, empty: str
) -> tuple[IntGrid, list[Tile], list[Sheet]]:
    """Tiles are numbered in reading order, and are the same on layers of any name."""
    height = sum(sheet.frame.height + 1 for sheet in sheets) - 1
    grid = np.full((height, max(sheet.frame.width for sheet in sheets)), UNKNOWN, np.int32)
    tiles: list[Tile] = []
    by_look: dict[object, int] = {}
    by_stack: dict[Stack | None, int] = {None: UNKNOWN} if empty == "skip" else {}
    placed, top = [], 0
    for sheet, cells in zip(sheets, painted, strict=True):
        stacks = [cells.get(cell) for cell in sheet.frame.cells()]
        for stack in (each for each in stacks if each not in by_stack):
            is_floor = empty == FLOOR if stack is None else footing.allows(stack)
            look = tuple(paint[:2] for paint in stack or ()), is_floor
            number = by_stack[stack] = by_look.setdefault(look, len(tiles))
            if number == len(tiles):
                tiles.append(Tile(stack or (), frozenset(), is_floor))
            tiles[number] = tiles[number]._replace(
                names=tiles[number].names | names_in(stack or ())
            )
        placed.append(sheet._replace(top=top))
        numbers = np.array([by_stack[stack] for stack in stacks], np.int32)
        grid[placed[-1].rect.slices] = numbers.reshape(sheet.frame.height, -1)
        top += sheet.frame.height + 1
    return grid, tiles, placed
