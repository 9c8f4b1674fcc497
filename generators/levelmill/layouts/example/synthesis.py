"""From rules and constraints to a grid of tiles with one floor, and the sample's shares."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from levelmill.analysis.morphology import grown
from levelmill.layouts.example import diagnosis
from levelmill.layouts.example.constraints import Constraints, tiles_for
from levelmill.layouts.example.repair import Repairer, halls_of, overlong_runs
from levelmill.layouts.example.rules import Rules, beside
from levelmill.layouts.example.sample import UNKNOWN, Sample
from levelmill.layouts.example.solver import Allowed, Feedback, Solver, Wish
from levelmill.model.errors import GenerationError
from levelmill.model.geometry import IntGrid, Mask, cells_of
from levelmill.model.rng import Rng

# Shares of floor are in thousandths.
_MAX_MISS, _MAX_DRIFT = 140, 50
_GOOD_ENOUGH = (70, 80, 90, 100)  # for each try with the same rules
_MAX_CELLS_TO_CHOOSE = 10_000  # a larger level's tries all look alike
_USUAL_SPREAD = 170
_MAX_STRETCH = 4  # in halves
_CELLS_A_UNIT_OF_WORK = 4
_CELLS_A_RESTART = 12
_MIN_RESTARTS = 60
_MAX_FAILURES, _MAX_FAILED_COUNTS = 8, 2
_WORK_OF_A_FAILURE = 5000  # in the runner's unit, so that it tries only a few more layouts


class Share(NamedTuple):
    promised: int
    aim: int

    def holds(self, reached: int) -> bool:
        return abs(reached - self.promised) <= _MAX_MISS


def share_for(sample: Sample, wanted: Constraints, asked: float | None) -> Share:
    """A small sample is mostly its outer wall. So the aim leans towards the floor within that."""
    promised = round(1000 * (asked or sample.floor_share))
    inside = sample.grid[(sample.grid != UNKNOWN) & ~sample.rim]
    if asked or not len(inside):
        return Share(promised, promised)
    inner_cells = wanted.allowed[1:-1, 1:-1].size
    rim_cells = wanted.allowed.size - inner_cells
    natural = inner_cells * floor_share_of(inside, sample)
    natural += rim_cells * floor_share_of(sample.grid[sample.rim], sample)
    natural //= wanted.allowed.size
    return Share(promised, min(max(natural, promised), promised + _MAX_DRIFT))


def floor_share_of(tiles: IntGrid, sample: Sample) -> int:
    return 1000 * int(sample.is_floor[tiles].sum()) // tiles.size


def synthesize(
    sample: Sample, ladder: Sequence[Rules], wanted: Constraints, share: Share | None, rng: Rng
) -> IntGrid:
    """The try that comes nearest to this share of floor; with None, the first that works.

    Looser rules are tried only if the stricter miss it by too much, or draw stripes. Those
    with as large patterns are also tried for a better look.
    """
    best: tuple[bool, int, IntGrid] | None = None
    failures: list[GenerationError] = []
    aim = share.aim if share else round(1000 * sample.floor_share)
    for rung in range(len(ladder)):
        push = 0
        has_twin = [each.size for each in ladder[rung : rung + 2]] == [ladder[rung].size] * 2
        for number, good_enough in enumerate(_GOOD_ENOUGH[: 2 if has_twin else None]):
            try:
                tiles = _try(sample, ladder[rung:], wanted, aim, push, rng.derive(rung, number))
            except GenerationError as error:
                failures.append(error)
                # Counts have been tried with all the rules already.
                if (
                    len(failures) >= (_MAX_FAILED_COUNTS if error.share else _MAX_FAILURES)
                    and not best
                ):
                    raise costly(error) from None
                if number and rung < len(ladder) - 1:
                    break
                continue
            if not share:
                return tiles
            reached = floor_share_of(tiles, sample)
            push += 3 * (aim - reached) // 2
            is_striped = _is_striped(tiles, sample)
            is_unlike = is_striped or not share.holds(reached)
            cost = max(share.promised - reached, reached - aim, 0) + _look_cost(tiles, sample)
            if not best or (is_unlike, cost) < best[:2]:
                best = is_unlike, cost, tiles
            is_hopeless = number and (is_striped or best[1] > 2 * _MAX_MISS)
            if is_hopeless or (not best[0] and best[1] <= good_enough):
                break
        if best and not best[0] and (best[1] <= _GOOD_ENOUGH[-1] or not has_twin):
            break
    if not best:
        raise costly(failures[-1])
    return best[2]


def _look_cost(tiles: IntGrid, sample: Sample) -> int:
    """For long halls, long corridors and bands, as a miss in the share of floor."""
    if tiles.size > _MAX_CELLS_TO_CHOOSE or not sample.is_enclosed:
        return 0
    floor, usual = sample.is_floor[tiles], sample.is_floor[sample.grid]
    halls, usual_halls = halls_of(floor), halls_of(usual)
    runs = *overlong_runs(halls, usual_halls), *overlong_runs(floor ^ halls, usual ^ usual_halls)
    overlong = 400 * sum(int(each[:, 2].sum()) for each in runs) // tiles.size
    # How much the floor of whole rows, or of whole columns, differs from the usual. They count in
    # twos, since a maze's are mostly wall and mostly floor by turns.
    lines = (floor[1:-1, 1:-1].sum(axis, np.int64) for axis in (0, 1))
    twos = (each[:-1] + each[1:] for each in lines)
    spreads = (int(abs(each * len(each) - each.sum()).sum()) // max(len(each), 1) for each in twos)
    return overlong + max(500 * max(spreads) // tiles.size - _USUAL_SPREAD, 0)


def _is_striped(tiles: IntGrid, sample: Sample) -> bool:
    """Whether tiles change far less often along one axis than the other, unlike the sample's."""
    (across, down), (usual_across, usual_down) = _changes(tiles), _changes(sample.grid)
    one, other = across * usual_down, down * usual_across
    return 2 * max(one, other) > _MAX_STRETCH * min(one, other)


def _changes(grid: IntGrid) -> list[int]:
    pairs = ((grid, beside(grid, step)) for step in ((1, 0), (0, 1)))
    return [int(((a != b) & (a != UNKNOWN) & (b != UNKNOWN)).sum()) + 1 for a, b in pairs]


def costly(error: GenerationError) -> GenerationError:
    error.work = _WORK_OF_A_FAILURE
    return error


def _try(
    sample: Sample,
    ladder: Sequence[Rules],
    wanted: Constraints,
    share: int,
    push: int,
    rng: Rng,
) -> IntGrid:
    rng.count_work(wanted.allowed.size // _CELLS_A_UNIT_OF_WORK)
    tiles = _draft(sample, ladder, wanted, share, push, rng.derive("draft"))
    repairer = Repairer(tiles, wanted.allowed, sample, ladder, rng.derive("repair"))
    if cell := repairer.connect():
        raise diagnosis.cut_off(sample, tiles, cell)
    if wanted.wanted_floor is None:
        if sample.is_enclosed:
            repairer.split_halls(sample.is_floor[sample.grid])
        counted = 0
        for quota in wanted.quotas:
            counted |= quota.tiles
        repairer.add_rare_tiles(np.bincount(sample.grid[sample.grid != UNKNOWN]).tolist(), counted)
    if unmet := repairer.meet(wanted.quotas):
        quota, count = unmet
        asked = quota.min if count < quota.min else quota.max
        raise GenerationError(
            f"'counts' asks for {asked} of '{quota.name}', but the sample's rules and one joined "
            f"floor came no nearer than {count}. Ask for a count nearer to that."
        ).short(min(count, asked) + 1, max(count, asked) + 1)
    if repairer.floor.sum() < 2:
        raise GenerationError(
            "No floor is left for a start and an exit. Raise 'width' and 'height', or list more "
            "tiles in 'walkable'."
        )
    return tiles


def _draft(
    sample: Sample, ladder: Sequence[Rules], wanted: Constraints, share: int, push: int, rng: Rng
) -> IntGrid:
    """Where stricter rules can't keep a constraint, looser ones correct what they drew."""
    allowed, floor = wanted.allowed, wanted.wanted_floor
    free = np.full(allowed.shape, sample.all_tiles, object)
    restarts = _MIN_RESTARTS + allowed.size // _CELLS_A_RESTART
    drawn = free
    for rules in ladder if floor is None else ladder[-1:]:
        if min(allowed.shape) < rules.size:
            continue
        if not (solver := Solver(rules, allowed, rules is not ladder[-1])).is_possible:
            if not (solver := Solver(rules, free)).is_possible:
                continue
            solver.wish(_wishes(allowed, allowed != free))
        if floor is not None:
            solver.wish(_wishes_for_plan(floor, sample))
        solver.wish(_wishes(drawn, drawn != free))
        if (
            tiles := solver.solve(Feedback(rules, allowed.shape[1], share, push), rng, restarts)
        ) is not None:
            drawn = 1 << tiles.astype(object)
            if (drawn & allowed).all():
                return tiles
    trouble = f"leads to contradictions that {restarts} repairs did not resolve"
    raise GenerationError(diagnosis.unfit(sample, ladder[-1], trouble).message)


def _wishes_for_plan(floor: Mask, sample: Sample) -> Iterator[Wish]:
    """The middles of floors and walls first, so that only their outlines give way."""
    tiles = tiles_for(floor, sample)
    passages = floor ^ halls_of(floor)
    depths = (~grown(other, depth) for depth in (2, 1, 0) for other in (~floor, floor))
    return (wish for part in (passages, *depths) for wish in _wishes(tiles, part))


def _wishes(tiles: Allowed, where: Mask) -> Iterator[Wish]:
    return ((x, y, tiles[y, x]) for x, y in cells_of(where))
