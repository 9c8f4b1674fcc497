"""A maze by the recursive backtracker.

It is carved on a grid of 2w+1 by 2h+1 cells, whose odd rows and columns are the maze cells, and
then stretched to the corridor's width.
"""

import itertools
from typing import Annotated, Literal

import numpy as np

from levelmill.analysis.distances import farthest_from, farthest_pair
from levelmill.content.containers import reward_holder
from levelmill.layouts.algorithms.backtracker import Carving, backtrack
from levelmill.model import limits
from levelmill.model.art_params import ArtParams
from levelmill.model.errors import ParameterError
from levelmill.model.generator import Job, about, layout
from levelmill.model.geometry import DIRECTIONS, Mask, Point, Rect, bounds_around, cells_of, moved
from levelmill.model.level import Level
from levelmill.model.rng import Rng

_FLOOR_OF_THEME = {"hedge": "floor.gravel", "stone": "floor.stone", "brick": "floor.concrete"}


class MazeParams(ArtParams):
    width: Annotated[int, about("Maze cells across.", 1)] = 15
    height: Annotated[int, about("Maze cells down.", 1)] = 10
    corridor_width: Annotated[int, about("Level cells across a corridor.", 1, 16)] = 1
    start: Annotated[
        Point | None, about("The maze cell to start in; by default the farthest from the exit.")
    ] = None
    exit: Annotated[
        Point | None, about("The maze cell of the exit; by default the farthest from the start.")
    ] = None
    reward_size: Annotated[
        int, about("Maze cells along each side of a reward area at the exit; 0 for none.", 0, 64)
    ] = 0
    braid: Annotated[float, about("The share of dead ends to open into loops.", 0, 1)] = 0.0
    theme: Annotated[Literal["hedge", "stone", "brick"], about("What the walls are.")] = "hedge"


@layout(version=1, gives=["rooms"])
def maze(params: MazeParams, job: Job) -> Level:
    """Winding corridors that fill every cell, with one way between any two."""
    last = _floor_of(_on_grid((params.width - 1, params.height - 1)), params)
    size = last.right + 1, last.bottom + 1
    for name, side in zip(("width", "height"), size, strict=True):
        maze = f"A maze whose '{name}' is {getattr(params, name)}"
        limits.SIDE.check(side, f"{maze} and 'corridor_width' is {params.corridor_width}")
    level = Level(*size)
    _check(params)
    hall = _place_hall(params, job.rng.derive("reward"))
    grid, carving = _carve(params, hall, job.rng.derive("carve"))
    if job.on_stage and (hall or params.braid):
        sketch = Level(*level.size)
        _draw(sketch, grid, params)
        job.stage("carved", sketch)
    if hall:
        _open_hall(grid, hall, job.rng.derive("entrance"))
    if params.braid:
        _braid(grid, hall, params.braid, job.rng.derive("braid"))
    start, exit_ = _choose_ends(grid, hall, carving, params)
    _draw(level, grid, params)
    level.start, level.exit = _in_level(start, params), _in_level(exit_, params)
    if hall:
        _add_reward(level, hall, params, reward_holder(job.omissions, "reward_size"))
    return level


def _check(params: MazeParams) -> None:
    for name, cell in (("start", params.start), ("exit", params.exit)):
        if cell and not Rect(0, 0, params.width, params.height).holds(cell):
            raise ParameterError(
                f"'{name}' is {cell}, outside the maze. It counts maze cells, from (0, 0) to "
                f"({params.width - 1}, {params.height - 1})."
            )
    if params.start and params.start == params.exit:
        raise ParameterError(f"'start' and 'exit' are both {params.start}. Move one of them.")
    if params.reward_size >= min(params.width, params.height):
        raise ParameterError(
            f"'reward_size' is {params.reward_size}, which leaves no maze round the reward area. "
            "Make it less than both 'width' and 'height'."
        )


def _place_hall(params: MazeParams, rng: Rng) -> Rect | None:
    """The reward area's floor on the grid: around a chosen exit, or else in a corner."""
    side = params.reward_size
    if not side:
        return None
    last_x, last_y = params.width - side, params.height - side
    if params.exit:
        x, y = params.exit
        corners = itertools.product(
            range(max(x - side + 1, 0), min(x, last_x) + 1),
            range(max(y - side + 1, 0), min(y, last_y) + 1),
        )
        aim, sign = params.exit, 1
    else:
        corners = itertools.product((0, last_x), (0, last_y))
        aim, sign = params.start or (0, 0), -1 if params.start else 0
    halls = [Rect(x, y, side, side) for x, y in rng.shuffled(corners)]
    halls = [hall for hall in halls if not (params.start and hall.holds(params.start))]
    if not halls:
        raise ParameterError(
            f"'start' {params.start} lies inside the reward area. Move it, or lower 'reward_size'."
        )
    best = min(halls, key=lambda hall: sign * _steps_between(hall.center, aim))
    return Rect(*_on_grid((best.x, best.y)), 2 * side - 1, 2 * side - 1)


def _carve(params: MazeParams, hall: Rect | None, rng: Rng) -> tuple[Mask, Carving]:
    grid = np.zeros((2 * params.height + 1, 2 * params.width + 1), bool)
    grid[1::2, 1::2] = True
    if hall:
        grid[hall.slices] = False
    carving = backtrack(grid[1::2, 1::2], rng)
    xs, ys = (carving.cells + carving.came_from + 1).T
    grid[ys, xs] = True
    return grid, carving


def _open_hall(grid: Mask, hall: Rect, rng: Rng) -> None:
    """One entrance, so that the reward area makes no loop through the maze."""
    grid[hall.slices] = True
    cells = [(x, y) for x, y in hall.cells() if x % 2 and y % 2]
    x, y = rng.choice([wall for cell in cells for wall in _inner_walls_of(grid, cell)])
    grid[y, x] = True


def _braid(grid: Mask, hall: Rect | None, share: float, rng: Rng) -> None:
    ways = sum(np.roll(grid, shift, axis).astype(np.uint8) for shift in (-1, 1) for axis in (0, 1))
    for cell in rng.shuffled(cells_of(grid & (ways == 1))):
        still_dead = sum(grid[y, x] for x, y in (moved(cell, way) for way in DIRECTIONS)) == 1
        walls = [
            wall for wall in _inner_walls_of(grid, cell) if not (hall and hall.grown(1).holds(wall))
        ]
        if still_dead and walls and rng.chance(share):
            x, y = rng.choice(walls)
            grid[y, x] = True


def _inner_walls_of(grid: Mask, cell: Point) -> list[Point]:
    inner = Rect(0, 0, grid.shape[1], grid.shape[0]).grown(-1)
    sides = (moved(cell, way) for way in DIRECTIONS)
    return [(x, y) for x, y in sides if inner.holds((x, y)) and not grid[y, x]]


def _choose_ends(
    grid: Mask, hall: Rect | None, carving: Carving, params: MazeParams
) -> tuple[Point, Point]:
    among = np.zeros_like(grid)
    among[1::2, 1::2] = True
    start = _on_grid(params.start) if params.start else None
    exit_ = _on_grid(params.exit) if params.exit else None
    if hall:
        among[hall.slices] = False
        exit_ = exit_ or (hall.center[0] | 1, hall.center[1] | 1)
    if start:
        return start, exit_ or farthest_from(grid, start, among)
    if exit_:
        return farthest_from(grid, exit_, among), exit_
    if params.braid:
        return farthest_pair(grid, among)
    first, second = carving.farthest_pair()
    return _on_grid(first), _on_grid(second)


def _draw(level: Level, grid: Mask, params: MazeParams) -> None:
    floor = grid
    for axis, wall in enumerate((params.wall_height, params.wall_width)):
        repeats = np.where(np.arange(grid.shape[axis]) % 2, params.corridor_width, wall)
        repeats[-1] = 1  # no floor lies beyond the last wall
        floor = np.repeat(floor, repeats, axis)
    level.add_room("maze", floor)
    level.layer("ground").paint(level.bounds, _FLOOR_OF_THEME[params.theme])
    level.layer("walls").paint(~floor, f"wall.{params.theme}")


def _add_reward(level: Level, hall: Rect, params: MazeParams, holder: str) -> None:
    corners = (hall.x, hall.y), (hall.right - 1, hall.bottom - 1)
    floor = bounds_around([_floor_of(corner, params) for corner in corners])
    level.layer("ground").paint(floor, "floor.mosaic")
    level.add_area("reward", floor)
    above_center = moved(floor.center, "north")
    spots = [cell for cell in floor.cells() if cell != level.exit] or [floor.center]
    spot = min(spots, key=lambda cell: _steps_between(cell, above_center))
    level.add_object(holder, spot, gives=["reward"])


def _on_grid(cell: Point) -> Point:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def _floor_of(grid_cell: Point, params: MazeParams) -> Rect:
    side, walls = params.corridor_width, (params.wall_width, params.wall_height)
    x, y = (at // 2 * (side + wall) + wall for at, wall in zip(grid_cell, walls, strict=True))
    return Rect(x, y, side, side)


def _in_level(grid_cell: Point, params: MazeParams) -> Point:
    x, y, side, _ = _floor_of(grid_cell, params)
    return x + (side - 1) // 2, y + (side - 1) // 2


def _steps_between(first: Point, second: Point) -> int:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])
