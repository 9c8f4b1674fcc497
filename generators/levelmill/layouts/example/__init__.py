"""Levels like a painted sample, by wave function collapse and local repairs."""

import numpy as np
from msgspec.structs import replace

from levelmill.analysis.distances import far_pair, farthest_from
from levelmill.analysis.morphology import at_least_wide, square_fits
from levelmill.layouts.example import diagnosis
from levelmill.layouts.example.art import art_for
from levelmill.layouts.example.constraints import constraints_of, forbidden_by
from levelmill.layouts.example.params import ExampleParams
from levelmill.layouts.example.rules import Rules, members, rules_for
from levelmill.layouts.example.sample import OWN_NAMES, Sample, find_maps, read_sample
from levelmill.layouts.example.synthesis import Share, costly, floor_share_of, share_for, synthesize
from levelmill.model.errors import ContentError, GenerationError
from levelmill.model.generator import Job, layout
from levelmill.model.geometry import IntGrid, Mask
from levelmill.model.level import Level

_MIN_AREA_FOR_SHARES = 400  # in a smaller level, the border alone can upset them
_CELLS_A_ROOM = 2000  # so that the largest level stays within the limit of rooms


@layout(version=1, gives=["rooms", "doors"])
def example(params: ExampleParams, job: Job) -> Level:
    """More of a map that you painted, in its own tiles, with one connected floor."""
    found = find_maps(params)
    sample = read_sample(found.sample, params)
    _check_sample(sample, params)
    forbidden = forbidden_by(found.forbidden, sample, params)
    ladder = rules_for(sample, params.pattern_size, forbidden, params.infer_pairs)
    wanted = constraints_of(params, sample, ladder[-1], found.fill, job)
    share = None if wanted.plan else share_for(sample, wanted, params.floor_share)
    tiles = synthesize(sample, ladder, wanted, share, job.rng)
    for warning in sample.warnings:
        job.warn(warning)
    if share:
        _check_share(tiles, share, sample, ladder[-1], params, job)

    level = Level(tiles.shape[1], tiles.shape[0])
    level.walkable = sample.is_floor[tiles]
    level.art = art_for(tiles, sample, job.rng.derive("art"))
    _paint_names(level, tiles, sample, params)
    _place_ends(level, tiles, params, wanted.plan)
    _add_rooms(level, wanted.plan, params, job)
    return level


def _check_sample(sample: Sample, params: ExampleParams) -> None:
    name = sample.sheets[0].drawing.origin
    if len(sample.tiles) == 1:
        raise ContentError(
            f"The sample {name} has only one kind of tile, '{sample.tiles[0].label}'. Paint a "
            "floor and something that stands on it or around it."
        )
    if not sample.floor_share:
        raise ContentError(f"No tile of {name} can be walked. List its floor in 'walkable'.")
    floor = sample.is_floor[sample.grid]
    if not (params.infer_pairs or any((each[1:] & each[:-1]).any() for each in (floor, floor.T))):
        raise ContentError(
            f"No two cells of floor lie side by side in {name}, so nobody could take a step. "
            "Paint a larger floor, or list more tiles in 'walkable'."
        )


def _check_share(
    tiles: IntGrid,
    share: Share,
    sample: Sample,
    rules: Rules,
    params: ExampleParams,
    job: Job,
) -> None:
    """A level that is unlike its sample is refused, unless the designer may have made it so."""
    reached = floor_share_of(tiles, sample)
    if share.holds(reached):
        return
    owner = "'floor_share' is" if params.floor_share else "the sample has"
    miss = f"The level has {reached // 10}% floor, where {owner} {share.promised // 10}%."
    is_steered = params.fill or params.fill_map or params.fixed or params.counts or params.border
    if is_steered or tiles.size < _MIN_AREA_FOR_SHARES:
        job.warn(miss)
        return
    cause = diagnosis.why(sample, rules) or "Paint more ways in which its floors and walls meet."
    cause += " Or lower 'pattern_size'." * (rules.size > 1 and "\n" not in cause)
    accept = f"To accept that, set 'floor_share' to {max(reached // 10, 2) / 100}."
    raise costly(GenerationError(f"{miss} {accept} {cause}"))


def _paint_names(level: Level, tiles: IntGrid, sample: Sample, params: ExampleParams) -> None:
    names = []
    for tile in sample.tiles:
        plain = "floor" if tile.is_floor else "wall" if tile.stack or not level.art else ""
        names.append(tile.label if sample.is_text else plain)
    for written, name in (({} if params.sample else OWN_NAMES) | params.names).items():
        for number in members(sample.named([written], "names")):
            names[number] = name
    for name in dict.fromkeys(names):
        level.layer("ground").paint(np.array([each == name for each in names])[tiles], name)


def _place_ends(level: Level, tiles: IntGrid, params: ExampleParams, plan: Level | None) -> None:
    """Far apart, on the plainest floor and in the open, unless they are given."""
    floor = level.walkable
    spots = floor & (tiles == np.bincount(tiles[floor]).argmax())
    in_the_open = spots & np.roll(square_fits(floor, 3), (1, 1), (0, 1))
    among = next(
        each
        for each in (in_the_open, spots, floor)
        if 8 * each.sum() > floor.sum() + 8 or each is floor
    )
    start, end = params.start, params.exit
    if plan and not (start or end):
        start, end = (e if e and floor[e[1], e[0]] else None for e in (plan.start, plan.exit))
    if not (start or end):
        start, end = far_pair(floor, among)
        end = None if end == start else end
    level.start = start or farthest_from(floor, end or (0, 0), among)
    level.exit = end or farthest_from(floor, level.start, among)


def _add_rooms(level: Level, plan: Level | None, params: ExampleParams, job: Job) -> None:
    """The plan's own, if its floor could be drawn. Otherwise the open spaces."""
    if plan and (differing := int((plan.walkable != level.walkable).sum())):
        job.warn(
            f"The sample's rules can't draw every wall of '{params.plan}', so {differing} cells "
            "differ from it. Raise 'wall_height', 'wall_width' or 'door_width' in 'plan_params'."
        )
    elif plan and plan.doors:
        level.rooms, level.room_at = plan.rooms, plan.room_at
        level.doors = [replace(door, lock=None) for door in plan.doors]
        return
    side = _room_side(level.walkable)
    area = max(params.room_area, level.bounds.area // _CELLS_A_ROOM)
    job.run_step(
        "chambers", level, least_side=side, widest_neck=side, least_area=area, least_count=1
    )


def _room_side(floor: Mask) -> int:
    """The largest square, up to 4 cells, that two thirds of the floor has room for."""
    fits = (side for side in (4, 3, 2) if 3 * at_least_wide(floor, side).sum() >= 2 * floor.sum())
    return next(fits, 1)
