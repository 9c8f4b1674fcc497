"""The land around the town: forest, beach or meadow."""

from typing import NamedTuple

import numpy as np

from levelmill.analysis.morphology import at_least_tall
from levelmill.layouts.city.canvas import Canvas, Ornament
from levelmill.layouts.city.params import CityParams
from levelmill.layouts.city.streets import main_street_breadth
from levelmill.model.errors import ParameterError
from levelmill.model.geometry import DIRECTIONS, Direction, IntGrid, Mask, Rect, cells_of
from levelmill.model.rng import Rng

_DEPTHS = {"forest": (2, 4), "meadow": (2, 4), "beach": (6, 10)}  # least and usual
_MIN_LENGTH = 15  # of the town itself, for a museum
_WAVE = 4  # pairs of cells from a crest of the coast to a trough
_ON_THE_SAND = ("parasol", "parasol", "rock", "rock", "rowboat", "sandcastle")


class Edge(NamedTuple):
    side: Direction
    kind: str
    band: Rect


def choose_edges(params: CityParams, rng: Rng) -> tuple[Rect, list[Edge]]:
    """The town's own rectangle, and what lies on each side of it."""
    kinds: dict[Direction, str] = dict.fromkeys(DIRECTIONS, params.edges)
    if params.edges == "mixed":
        kinds = dict.fromkeys(DIRECTIONS, "forest")
        kinds["south" if rng.chance(0.7) else "north"] = "beach"
    lot = params.least_lot_side
    west, east = _depths(params, "width", max(lot, _MIN_LENGTH), kinds["west"], kinds["east"])
    two_rows = 2 * lot + main_street_breadth(params)
    taller = (params.wall_height - 1) * (kinds["north"] == "forest")
    north, south = _depths(params, "height", two_rows + taller, kinds["north"], kinds["south"])
    north += taller
    width, height = params.width, params.height
    bands = (
        Rect(0, 0, width, north),
        Rect(width - east, 0, east, height),
        Rect(0, height - south, width, south),
        Rect(0, 0, west, height),
    )
    edges = [Edge(side, kinds[side], band) for side, band in zip(DIRECTIONS, bands, strict=True)]
    return Rect(west, north, width - west - east, height - north - south), edges


def _depths(params: CityParams, name: str, town_needs: int, *kinds: str) -> list[int]:
    size: int = getattr(params, name)
    spare = size - town_needs - sum(_DEPTHS[kind][0] for kind in kinds)
    if spare < 0:
        raise ParameterError(
            f"'{name}' is {size}, but this town needs at least {size - spare}. Raise it, "
            "or lower 'least_lot_side' or 'main_street_width', or choose other 'edges'."
        )
    return [min(_DEPTHS[kind][0] + spare // 6, _DEPTHS[kind][1]) for kind in kinds]


def lay_outskirts(
    canvas: Canvas, town: Rect, edges: list[Edge], main_street: Rect, rng: Rng
) -> None:
    level = canvas.level
    sand, water, forest, shore = (np.zeros_like(canvas.free) for _ in range(4))
    for edge in edges:
        x, _, width, _ = edge.band
        is_flank = edge.side in ("west", "east")
        level.add_area(edge.kind, Rect(x, town.y, width, town.height) if is_flank else edge.band)
        depth = min(edge.band.width, edge.band.height)
        if edge.kind == "beach":
            _fill(water, edge, 1 + _wave(max(level.size), depth * 2 // 5, rng))
            _fill(sand, edge, depth - _wave(max(level.size), depth // 8, rng).repeat(2))
            shore[edge.band.slices] = True
        elif edge.kind == "forest":
            # Crowns rise over the cells to their north, so the southern forest stands further back.
            gap = 1 + (edge.side == "south" and depth > 2)
            taller = (canvas.wall_height - 1) * (edge.side == "north")
            wave = _wave(max(level.size), (depth - taller) // 2, rng)
            _fill(forest, edge, depth - wave.clip(gap))
    water[main_street.grown(2).slices] = forest[main_street.grown(1).slices] = False
    canvas.pave(sand, "beach")
    canvas.pave(water, "water")
    level.walkable &= ~water
    # It needs no face along the level's lower edge, where no ground lies before it.
    rows, columns = canvas.wall_height, canvas.wall_width
    forest = np.pad(forest & ~shore, ((0, rows), (columns, columns)), mode="edge")
    _grow_forest(canvas, at_least_tall(forest, rows, columns)[:-rows, columns:-columns])


def strew_beach(canvas: Canvas, town: Rect, rng: Rng) -> None:
    """Things stand on a lattice with gaps between, so that they close no way."""
    sand = canvas.level.layer("ground").mask_of("beach")
    sand[town.slices] = False
    roomy = sand[:-2, :-3] & sand[2:, :-3] & sand[:-2, 3:] & sand[2:, 3:] & sand[1:-1, 1:-2]
    roomy &= sand[1:-1, 2:-1]
    for column, row in cells_of(roomy[::2, ::4]):
        if rng.chance(0.25):
            kind = rng.choice(_ON_THE_SAND)
            x, y = 4 * column + 1, 2 * row + 1
            canvas.add(Ornament(kind, Rect(x, y, 2 if kind == "rowboat" else 1, 1)))
            if kind == "parasol":
                canvas.add(Ornament("beach_towel", Rect(x + 1, y, 1, 1), "flat"))


def _wave(length: int, height: int, rng: Rng) -> IntGrid:
    """Numbers that rise and fall between 0 and `height`, in pairs, so as to leave no spike."""
    knots = rng.grid_below(height // 2 + 1, length // _WAVE + 2)
    knots[::2] = height - knots[::2]
    knot, along = np.divmod(np.arange(length) + rng.below(_WAVE), _WAVE)
    knots = np.append(knots, knots[-1])
    blend = knots[knot] * (_WAVE - along) + knots[knot + 1] * along
    return np.asarray((blend + _WAVE // 2) // _WAVE, np.int32).repeat(2)


def _fill(mask: Mask, edge: Edge, depths: IntGrid) -> None:
    """Sets the cells from the level's border inward, to a depth for each place along it."""
    band = mask[edge.band.slices]
    inward = {"north": band, "south": band[::-1], "west": band.T, "east": band.T[::-1]}[edge.side]
    inward |= np.arange(len(inward))[:, None] < depths[: inward.shape[1]]


def _grow_forest(canvas: Canvas, forest: Mask) -> None:
    """Its trees are cells, in staggered rows, since thousands of objects would slow a game."""
    canvas.build(forest, "wall.forest")
    trees = np.zeros_like(forest)
    trees[::2, ::2] = trees[1::2, 1::2] = True
    if forest.any():
        canvas.level.layer("canopy").paint(forest & trees, "wall.forest.tree")
