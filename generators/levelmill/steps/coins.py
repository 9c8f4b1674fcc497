"""Coins that show the way through a side-view level."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

from levelmill.analysis.difficulty import cell_at
from levelmill.analysis.footing import Footing, footing_of
from levelmill.analysis.morphology import rects_of, shifted
from levelmill.analysis.side_view.collision import DEADLY, cells_named
from levelmill.model.generator import JUMPING, Job, Params, about, step
from levelmill.model.geometry import Point, Rect, is_set
from levelmill.model.level import Level
from levelmill.model.records import SideMove
from levelmill.steps.place.floor_masks import occupied, thresholds

_MIN_TRAIL, _MAX_TRAIL = 3, 7
_MIN_WALK = 8  # cells, for a row of coins along it


class CoinsParams(Params):
    name: Annotated[str, about("The kind of each coin, which a skin maps.")] = "coin"
    share: Annotated[float, about("The share of jumps, falls and runs that have coins.", 0, 1)] = (
        0.6
    )


@step(version=1, needs=[JUMPING])
def coins(level: Level, params: CoinsParams, job: Job) -> None:
    """Traces the route's own jumps with arcs of coins, and lays rows on platforms beside it."""
    if not job.omissions.allows(params.name):
        return
    free = level.passable() & ~(occupied(level) | thresholds(level) | cells_named(level, DEADLY))
    free &= ~cells_named(level, "platform")
    footing = footing_of(level)
    for cells in (*map(_trail, footing.route), *_detours(level, footing)):
        trail = [cell for cell in cells if is_set(free, cell)]
        if job.rng.chance(params.share) and len(trail) >= _MIN_TRAIL:
            for x, y in trail[:_MAX_TRAIL]:
                if level.room_id_at((x, y)) not in job.kept.rooms:
                    level.add_object(params.name, (x, y), mount="flat")
            for x, y in trail:
                free[Rect(x, y, 1, 1).grown(1).slices] = False


def _detours(level: Level, footing: Footing) -> Iterator[Iterator[Point]]:
    """The platforms and blocks that the route passes by."""
    visited = {cell_at(move.end) for move in footing.route}
    for rect in rects_of(footing.floor & shifted(level.walkable, 0, 2)):
        if visited.isdisjoint(rect.cells()):
            yield rect.cells()


def _trail(move: SideMove) -> Iterator[Point]:
    (left, top), (right, bottom) = cell_at(move.start), cell_at(move.end)
    if move.kind == "walk" and top == bottom and abs(right - left) >= _MIN_WALK:
        yield from (((left + right) // 2 + offset, top) for offset in (-1, 0, 1))
    elif move.kind == "climb":
        yield from ((left, y) for y in range(min(top, bottom) + 1, max(top, bottom), 2))
    elif move.kind == "drop" and move.path:
        rows = {y: x for x, y in map(cell_at, move.path) if top < y < bottom and (y - top) % 2}
        yield from ((x, y) for y, x in rows.items())
    elif move.kind == "jump" and abs(right - left) >= _MIN_TRAIL:
        flight = [at for at in move.path if at[1] not in (move.start[1], move.end[1])]
        columns = [list(each) for _, each in groupby(flight, key=lambda at: cell_at(at)[0])]
        apart = 1 + len(columns) // (_MAX_TRAIL + 1)
        yield from (cell_at(each[len(each) // 2]) for each in columns[::apart])
