"""What the designer has fixed: size, cells, the border, counts, a half-painted map or a plan."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from levelmill.analysis.regions import label_regions, region_of
from levelmill.importers.drawing import Drawing
from levelmill.layouts.example import diagnosis, maps
from levelmill.layouts.example.params import USUAL_SIZE, ExampleParams, Whole
from levelmill.layouts.example.repair import Quota
from levelmill.layouts.example.rules import Forbidden, Pair, Rules, as_mask, members
from levelmill.layouts.example.sample import Sample, orientations, turned
from levelmill.layouts.example.solver import Allowed, Solver
from levelmill.model.errors import ContentError, ParameterError
from levelmill.model.generator import Job
from levelmill.model.geometry import Mask, Point, Rect, cells_of
from levelmill.model.level import Level
from levelmill.model.limits import Limit, check_size
from levelmill.model.records import LevelRef

_CELLS = Limit(262_144, "cells (512x512) of a level from an example")
_UNIFORM_PERCENT = 85  # of a sample's edge, for the level's to be all floor or all solid
_MAX_WALL = 8
_MAX_FORBIDDEN = 4096  # the ways of reading one forbidden pattern


class Constraints(NamedTuple):
    allowed: Allowed
    quotas: list[Quota]
    plan: Level | None
    wanted_floor: Mask | None  # of a plan that the rules can only come near


def forbidden_by(drawings: Sequence[Drawing], sample: Sample, params: ExampleParams) -> Forbidden:
    """Whole squares of the pattern's size forbid themselves, and smaller groups their pairs."""
    pairs: dict[Point, set[Pair]] = {(1, 0): set(), (0, 1): set()}
    patterns: set[tuple[int, ...]] = set()
    size = params.pattern_size
    for drawing, way in product(drawings, orientations(params)):
        cells = sample.painted_in(turned(drawing, maps.painted_bounds(drawing), way))
        tiles = {cell: list(members(mask)) for cell, mask in cells.items()}
        squares = (list(Rect(*cell, size, size).cells()) for cell in tiles if size > 1)
        whole = [square for square in squares if all(cell in tiles for cell in square)]
        for square in whole:
            readings = product(*(tiles[cell] for cell in square))
            patterns.update(each for each, _ in zip(readings, range(_MAX_FORBIDDEN), strict=False))
        for (x, y), (dx, dy) in product(set(tiles).difference(*whole), pairs):
            pairs[dx, dy].update(product(tiles[x, y], tiles.get((x + dx, y + dy), ())))
    return Forbidden(pairs[1, 0], pairs[0, 1], patterns)


def constraints_of(
    params: ExampleParams, sample: Sample, rules: Rules, fill: Drawing | None, job: Job
) -> Constraints:
    """Refuses at once what arc consistency shows to be impossible."""
    plan = _plan_of(params, sample, rules, job) if params.plan else None
    painted = _painted_cells(fill, sample) if fill else {}
    width, height = plan.size if plan else _size_of(params, fill, painted)
    check_size(width, height)
    _CELLS.check(width * height, "'width' times 'height'")
    if min(width, height) < rules.size:
        raise ParameterError(f"'pattern_size' is {rules.size}, in a level of {width}x{height}.")
    quotas = _quotas(params, sample, width * height)
    free = allowed = np.full((height, width), sample.all_tiles, object)
    causes = []
    for key, narrowed in _narrowings(params, sample, quotas, painted, Rect(0, 0, width, height)):
        causes.append((key, allowed := allowed & narrowed))
    # These give way to the designer's own constraints.
    wanted_floor = region_of(plan.walkable, plan.start) if plan else None
    if wanted_floor is not None:
        usual = tiles_for(wanted_floor, sample)
    else:
        usual = free if params.border else _usual_border(sample, free)
        usual = np.where((usual & allowed).astype(bool), usual, free)
    solver = Solver(rules, allowed & usual)
    if solver.is_possible and not _cut_off(allowed & usual, sample):
        if not (causes or plan) and (warning := diagnosis.unused(sample, solver.possible_tiles())):
            job.warn(warning)
        return Constraints(allowed & usual, quotas, plan, None)
    if not Solver(rules, free).is_possible:
        raise diagnosis.unfit(sample, rules, f"can't fill {width}x{height} cells")
    for key, so_far in causes:
        if not (solver := Solver(rules, so_far)).is_possible:
            raise diagnosis.conflict(key, sample, so_far, solver.stuck_at)
        if cell := _cut_off(so_far, sample):
            raise diagnosis.walled_in(key, sample, so_far, cell)
    return Constraints(allowed, quotas, plan, wanted_floor)


def tiles_for(floor: Mask, sample: Sample) -> Allowed:
    floors = as_mask(sample.is_floor)
    return np.array([sample.all_tiles ^ floors, floors], object)[floor.astype(np.uint8)]


def _cut_off(allowed: Allowed, sample: Sample) -> Point | None:
    """A cell that must be floor, and that cells which must be solid part from another such."""
    floors = as_mask(sample.is_floor)
    regions, _ = label_regions((allowed & floors).astype(bool))
    needed = np.where((allowed & ~floors).astype(bool), 0, regions)
    counts = np.bincount(needed.ravel(), minlength=2)[1:]
    apart = cells_of((needed > 0) & (needed != counts.argmax() + 1))
    return apart[0] if apart else None


def _narrowings(
    params: ExampleParams,
    sample: Sample,
    quotas: list[Quota],
    painted: dict[Point, int],
    bounds: Rect,
) -> Iterator[tuple[str, Allowed]]:
    """Each parameter that is set, and the tiles that it leaves each cell."""

    def only(key: str, parts: Sequence[tuple[Rect, int]]) -> tuple[str, Allowed]:
        allowed = np.full((bounds.height, bounds.width), sample.all_tiles, object)
        for rect, tiles in parts:
            if min(rect[2:]) < 1 or rect.within(bounds) != rect:
                place = rect[:2] if rect.area == 1 else tuple(rect)
                raise ParameterError(
                    f"In '{key}': {place} lies outside the level's {bounds.width}x{bounds.height} "
                    "cells. Raise 'width' or 'height'; cells count from (0, 0) at the top left."
                )
            allowed[rect.slices] &= tiles
        return key, allowed

    if painted:
        yield only("fill", [(Rect(*cell, 1, 1), tiles) for cell, tiles in painted.items()])
    if params.fixed:
        named = ((sample.named([name], "fixed"), at) for name, at in params.fixed.items())
        yield only("fixed", [(rect, tiles) for tiles, places in named for rect in _rects(places)])
    if params.border:
        inside, tiles = bounds.grown(-1), sample.named(params.border, "border")
        sides = Rect(0, 0, bounds.width, 1), Rect(0, 0, 1, bounds.height)
        far = sides[0]._replace(y=inside.bottom), sides[1]._replace(x=inside.right)
        yield only("border", [(side, tiles) for side in (*sides, *far)])
    if params.start and params.start == params.exit:
        raise ParameterError(f"'start' and 'exit' are both {params.start}. Move one.")
    for key, cell in (("start", params.start), ("exit", params.exit)):
        if cell:
            yield only(key, [(Rect(*cell, 1, 1), as_mask(sample.is_floor))])
    if barred := [quota.tiles for quota in quotas if not quota.max]:
        yield only("counts", [(bounds, ~tiles) for tiles in barred])


def _rects(places: list[Whole | list[Whole]]) -> Iterator[Rect]:
    """One place needs no list around it."""
    alone = [each for each in places if not isinstance(each, list)]
    for place in [each for each in places if isinstance(each, list)] + [alone] * bool(alone):
        if len(numbers := _wholes(place, "fixed")) not in (2, 4):
            raise ParameterError(
                f"In 'fixed': {place} is neither [x, y] nor [x, y, width, height]."
            )
        yield Rect(*[*numbers, 1, 1][:4])


def _wholes(numbers: Sequence[Whole], key: str) -> list[int]:
    if broken := [each for each in numbers if each % 1]:
        raise ParameterError(f"In '{key}': {broken[0]} is not a whole number.")
    return [int(each) for each in numbers]


def _quotas(params: ExampleParams, sample: Sample, area: int) -> list[Quota]:
    quotas = []
    for name, count in params.counts.items():
        low, high = _wholes(count if isinstance(count, tuple) else (count, count), "counts")
        if not 0 <= low <= min(high, area):
            raise ParameterError(
                f"In 'counts': '{name}' needs a count or [min, max] from 0 to the level's {area} "
                f"cells, not {list(count) if isinstance(count, tuple) else count}."
            )
        quotas.append(Quota(name, sample.named([name], "counts"), low, high))
    return quotas


def _usual_border(sample: Sample, free: Allowed) -> Allowed:
    """A sample that is walled in makes levels that are, and one in the open cuts no wall off."""
    rim = sample.grid[sample.rim]
    allowed = free.copy()
    for part in (rim[sample.is_floor[rim]], rim[~sample.is_floor[rim]]):
        if 100 * len(part) >= _UNIFORM_PERCENT * len(rim):
            allowed[[0, -1]] = allowed[:, [0, -1]] = as_mask(np.bincount(part) > 0)
    return allowed


def _painted_cells(fill: Drawing, sample: Sample) -> dict[Point, int]:
    """They keep their places, unless some lie left of or above the origin."""
    cells, frame = sample.painted_in(fill), maps.painted_bounds(fill)
    if strange := [cell for cell, tiles in cells.items() if not tiles]:
        gaps = " Write ? in the cells that are to be filled in." * sample.is_text
        raise ContentError(
            f"{fill.origin}: the tile at {strange[0]} is not in the sample, so nothing is known "
            f"to fit beside it. Paint it in the sample too.{gaps}"
        )
    left, top = min(frame.x, 0), min(frame.y, 0)
    return {(x - left, y - top): tiles for (x, y), tiles in cells.items()}


def _size_of(params: ExampleParams, fill: Drawing | None, painted: dict[Point, int]) -> Point:
    size = USUAL_SIZE
    if fill and fill.bounds:
        size = fill.bounds[2:]
    elif painted:
        size = max(x for x, _ in painted) + 1, max(y for _, y in painted) + 1
    return params.width or size[0], params.height or size[1]


def _plan_of(params: ExampleParams, sample: Sample, rules: Rules, job: Job) -> Level:
    """Made again with walls as thick as the sample's, if its own can't be drawn."""
    sizes = {"width": params.width, "height": params.height}
    values = {name: size for name, size in sizes.items() if size} | params.plan_params
    seed = job.rng.derive("plan").as_seed() if job.is_retry else job.seed
    plan = job.generate(LevelRef(params.plan, seed, values))
    if not plan.movement.walks:
        raise ParameterError(f"'plan' is '{params.plan}', whose levels are not seen from above.")
    _CELLS.check(plan.bounds.area, f"The plan '{params.plan}'")
    if Solver(rules, tiles_for(plan.walkable, sample)).is_possible:
        return plan
    return job.generate(LevelRef(params.plan, seed, _thinnest_walls(sample, rules) | values))


def _thinnest_walls(sample: Sample, rules: Rules) -> dict[str, int]:
    """Of a straight wall that the rules can draw. A thick one gets a cell more, for its corners."""

    def thinnest(is_upright: bool) -> int:
        for size in range(1, _MAX_WALL):
            floor = np.pad(np.zeros((size, 12), bool), ((3, 3), (0, 0)), constant_values=True)
            if Solver(rules, tiles_for(floor.T if is_upright else floor, sample)).is_possible:
                return size + (size > 1)
        return 1

    return {"wall_height": thinnest(False), "wall_width": thinnest(True)}
