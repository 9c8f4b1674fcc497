"""A cave by a cellular automaton, repaired until nothing in it is too thin or cut off."""

from typing import Annotated, TypeAlias

import numpy as np
from msgspec.structs import replace

from levelmill.analysis.distances import far_pair
from levelmill.analysis.morphology import (
    at_least_tall,
    at_least_wide,
    grown,
    in_thin_runs,
    pinches,
    square_fits,
    squares_at,
)
from levelmill.analysis.regions import label_regions
from levelmill.layouts.algorithms.tunnels import join_regions
from levelmill.model import limits
from levelmill.model.art_params import ArtParams
from levelmill.model.errors import ParameterError
from levelmill.model.generator import Job, about, layout
from levelmill.model.geometry import Mask, Point
from levelmill.model.level import Level
from levelmill.model.rng import Rng

_MIN_FLOOR_SHARE = 0.25
_FILL_RELIEF = 0.02
_BULGE_CHANCE = 0.35

_Rim: TypeAlias = tuple[Point, Point]  # cells of rock above and below, then left and right


class CaveParams(ArtParams):
    width: Annotated[int, about("Cells across.", 5)] = 64
    height: Annotated[int, about("Cells down.", 5)] = 40
    fill: Annotated[float, about("The share of rock in the first noise.", 0, 0.7)] = 0.48
    smoothing: Annotated[int, about("Rounds of the automaton; more is rounder.", 0, 20)] = 4
    least_width: Annotated[int, about("Cells across the thinnest passage or rock.", 1, 8)] = 2
    least_pocket: Annotated[
        int, about("A pocket of fewer cells is filled; a larger one gets a tunnel.", 0, 10_000)
    ] = 16


@layout(version=1, gives=["rooms"])
def cave(params: CaveParams, job: Job) -> Level:
    """Rounded caverns with one connected floor."""
    limits.check_size(params.width, params.height)
    level = Level(params.width, params.height)
    side = max(params.least_width, params.door_width)  # any passage may become a door
    params = replace(params, least_width=side)
    rim = (max(side, params.wall_height), side), (max(side, params.wall_width), side)
    inside = _grow_caverns(params, rim, job.rng)
    _show(job, "caverns", inside, rim)
    inside = _fill_pockets(inside, params)
    _show(job, "pockets filled", inside, rim)
    inside = _dig_tunnels(inside, side, job.rng.derive("tunnels"))
    floor = np.pad(_repair(inside, params), rim)
    level.add_room("cave", floor)
    level.layer("ground").paint(level.bounds, "wall")
    level.layer("ground").paint(floor, "floor")
    level.start, level.exit = far_pair(floor, _away_from_walls(floor))
    return level


def _show(job: Job, stage: str, inside: Mask, rim: _Rim) -> None:
    if job.on_stage:
        floor = np.pad(inside, rim)
        sketch = Level(floor.shape[1], floor.shape[0])
        sketch.walkable = floor
        sketch.layer("ground").paint(~floor, "wall")
        sketch.layer("ground").paint(floor, "floor")
        job.stage(stage, sketch)


def _grow_caverns(params: CaveParams, rim: _Rim, rng: Rng) -> Mask:
    """The floor inside the rim of rock. A cave that closes up is grown again with less rock."""
    min_width = params.least_width
    if min(params.width, params.height) <= 3 * min_width:
        raise ParameterError(
            f"A cave of {params.width}x{params.height} cells has no room for a passage between "
            f"walls when 'least_width' is {min_width}. Lower that, or make 'width' and 'height' at "
            f"least {3 * min_width + 1}."
        )
    height, width = params.height - sum(rim[0]), params.width - sum(rim[1])
    for name, inside, rims in (("height", height, rim[0]), ("width", width, rim[1])):
        if inside <= min_width:
            raise ParameterError(
                f"'{name}' is {getattr(params, name)}, but a cave whose 'wall_{name}' is {rims[0]} "
                f"needs at least {sum(rims) + min_width + 1}. Raise the one, or lower the other."
            )
    grain = (min_width + 1) // 2  # wide features need coarse noise, or few would survive
    fill = params.fill
    while fill > 0:
        noise = rng.grid_chance(fill, -(-height // grain), -(-width // grain))
        rock = noise.repeat(grain, 0).repeat(grain, 1)[:height, :width]
        for _ in range(params.smoothing):
            rock = _majority(rock, grain)
        floor = at_least_wide(~_thickened(rock, params), min_width)
        if floor.sum() >= max(_MIN_FLOOR_SHARE * floor.size, 2):
            return floor
        fill -= _FILL_RELIEF
    return np.ones((height, width), bool)


def _thickened(rock: Mask, params: CaveParams) -> Mask:
    """Rock too thin for the walls grows up and west, since digging it would leave one hall."""
    for rows in range(params.least_width + 1, params.wall_height + 1):
        rock = rock | np.roll(_small_rock(rock, rows, 1), -1, axis=0)
    for columns in range(params.least_width + 1, params.wall_width + 1):
        rock = rock | np.roll(in_thin_runs(rock, columns), -1, axis=1)
    return rock


def _majority(rock: Mask, reach: int) -> Mask:
    """Each cell becomes what most cells within `reach` are. Beyond the edge is rock."""
    side = 2 * reach + 1
    height, width = rock.shape
    padded = np.pad(rock, reach, constant_values=True).astype(np.uint8)
    across = sum(padded[:, shift : shift + width] for shift in range(side))
    around = sum(np.asarray(across)[shift : shift + height] for shift in range(side))
    return np.asarray(around) > side * side // 2


def _fill_pockets(floor: Mask, params: CaveParams) -> Mask:
    regions, _ = label_regions(floor)
    sizes = np.bincount(regions.ravel())
    sizes[0] = 0
    kept: Mask = (sizes >= min(max(params.least_pocket, 1), sizes.max())).take(regions)
    return kept


def _dig_tunnels(floor: Mask, min_width: int, rng: Rng) -> Mask:
    """Joins the caverns, with bulges along each tunnel so that it does not look ruled."""
    standing_room = square_fits(floor, min_width)
    joined = join_regions(standing_room)
    if joined is None:
        return floor
    tunnels = squares_at(joined, min_width) & ~floor
    bulges = grown(tunnels & rng.grid_chance(_BULGE_CHANCE / min_width, *floor.shape))
    return _widen(floor | tunnels | bulges, min_width)


def _repair(floor: Mask, params: CaveParams) -> Mask:
    """Digs until a body of the minimum width can go everywhere and no rock is thinner than that.

    Digging never makes a passage thinner, and the rock runs out, so this ends.
    """
    min_width = params.least_width
    while True:
        while (faults := _faults(floor, params)).any():
            floor = _widen(floor | faults, min_width)
        standing_room = square_fits(floor, min_width)
        joined = join_regions(standing_room)
        if joined is None:
            return floor
        floor = squares_at(joined, min_width)


def _faults(floor: Mask, params: CaveParams) -> Mask:
    faults = _thin_rock(floor, params.least_width) | _rock_at_pinches(floor)
    if max(params.wall_height, params.wall_width) > params.least_width:
        faults |= _small_rock(~floor, params.wall_height, params.wall_width)
    return faults


def _small_rock(rock: Mask, rows: int, columns: int) -> Mask:
    """Rock between floors that holds no block of this size."""
    padded = np.pad(rock, ((rows, rows), (columns, columns)), constant_values=True)
    return rock & ~at_least_tall(padded, rows, columns)[rows:-rows, columns:-columns]


def _thin_rock(floor: Mask, min_width: int) -> Mask:
    rock = np.pad(~floor, min_width, constant_values=True)
    return (rock & ~at_least_wide(rock, min_width))[min_width:-min_width, min_width:-min_width]


def _rock_at_pinches(floor: Mask) -> Mask:
    """Rock where two floors meet at a corner alone: it looks like a way through, and is none."""
    return squares_at(pinches(floor), 2) & ~floor


def _widen(floor: Mask, min_width: int) -> Mask:
    """Digs a square of the minimum width over each floor cell that lies in none."""
    height, width = floor.shape
    ys, xs = np.divmod(np.flatnonzero(floor & ~at_least_wide(floor, min_width)), width)
    corners = np.zeros_like(floor)
    corners[np.minimum(ys, height - min_width), np.minimum(xs, width - min_width)] = True
    return floor | squares_at(corners, min_width)


def _away_from_walls(floor: Mask) -> Mask:
    """Where the start and the exit may stand: in the open, if the cave has that much of it."""
    open_floor = np.roll(square_fits(floor, 3), (1, 1), (0, 1))
    return open_floor if open_floor.sum() * 4 > max(floor.sum(), 8) else floor
