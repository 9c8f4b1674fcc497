"""Scatters objects or actors over the floor of any level."""

import copy
from collections.abc import Iterator
from typing import Annotated, Literal

import numpy as np

from levelmill.analysis.crossings import crossing_cells
from levelmill.analysis.footing import footing_of, has_jumps, hurdle_sites
from levelmill.analysis.morphology import grown
from levelmill.analysis.proof import prove
from levelmill.analysis.regions import can_block, region_of
from levelmill.analysis.width import can_walk_around
from levelmill.model.errors import (
    GenerationError,
    UnplayableError,
)
from levelmill.model.generator import Job, Params, about, step
from levelmill.model.geometry import Mask, Point, Rect
from levelmill.model.level import Level
from levelmill.model.movement import crossings_of
from levelmill.model.rng import Rng
from levelmill.model.stairs import ENEMY_DISTANCE, landing_of, stairs_of
from levelmill.steps.choosing import (
    check_room_names,
    ground_named,
    ground_names,
    in_rank_order,
    random_ranks,
    rooms_named,
    unknown_ground,
)
from levelmill.steps.place.floor_masks import reachable_floor
from levelmill.steps.place.props import fit_props


class ScatterParams(Params):
    name: Annotated[str, about("The kind of each thing placed, which a skin maps.")] = "chest"
    count: Annotated[int, about("Exactly how many to place.", 0)] = 5
    role: Annotated[
        Literal["pickup", "obstacle", "actor"],
        about("A pickup gives its name, an obstacle blocks its cell, an actor is no object."),
    ] = "pickup"
    spacing: Annotated[int, about("Free cells between any two of them.", 0, 100)] = 1
    rooms: Annotated[tuple[str, ...], about("The room kinds or tags to use; empty for any.")] = ()
    on: Annotated[tuple[str, ...], about("The ground to use, such as 'grass'; empty for any.")] = ()


@step(version=1)
def scatter(level: Level, params: ScatterParams, job: Job) -> None:
    """Places an exact number of pickups, obstacles or actors where they hinder nothing."""
    check_room_names(level, params.rooms, job)
    if not job.omissions.allows(params.name):
        return
    cells = _choose_cells(level, params, job, width=1)
    # Checking each cell for a wide player rules many out, so the quick choice gets its chance.
    if level.player_width > 1 and not _is_playable_with(level, params, cells):
        cells = _choose_cells(level, params, job, level.player_width)
    placed = len(job.kept.objects) + len(job.kept.actors) + len(cells)
    # A chunk's land is given, and to refuse it would leave a hole in the world.
    if placed < params.count and crossings_of(level.movement) is None:
        kinds = ", ".join(sorted({room.kind for room in level.rooms}))
        raise GenerationError(
            _no_ground(level, params)
            if params.on
            else f"Only {placed} of {params.count} '{params.name}' fit. Lower 'count' or 'spacing'"
            + (f", or widen 'rooms' (this level has: {kinds})." if params.rooms else ".")
        ).short(placed, params.count)
    _place(level, params, cells)
    fit_props(level, job.props, spacing={params.name: params.spacing})


def _no_ground(level: Level, params: ScatterParams) -> str:
    return unknown_ground(level, params.on) or (
        f"{params.count} '{params.name}' do not fit on {', '.join(params.on)}. Lower 'count' or "
        f"'spacing', or widen 'on' (this level has: {', '.join(sorted(ground_names(level)))})."
    )


def _choose_cells(level: Level, params: ScatterParams, job: Job, width: int) -> list[Point]:
    """As many as fit of those still to place, such that a player of this width gets by."""
    passable, blocks = level.passable(), params.role == "obstacle"
    free = _free_cells(level, passable, params, width)
    free &= ~np.isin(level.room_at, sorted(job.kept.rooms))
    kept = [thing.cell for thing in job.kept.objects] + [actor.cell for actor in job.kept.actors]

    def take(x: int, y: int) -> None:
        passable[y, x] = not blocks
        free[Rect(x, y, 1, 1).grown(params.spacing).slices] = False

    def cuts_no_way(x: int, y: int) -> bool:
        if has_jumps(level):  # a landing lies between any two
            return bool(passable[y, max(x - 2, 0) : x + 3].all())
        return can_block(passable, (x, y)) and (
            width == 1 or can_walk_around(level, passable, Rect(x, y, 1, 1), width)
        )

    for cell in kept:
        take(*cell)
    cells: list[Point] = []
    for x, y in _in_random_order(free, job.rng):
        if len(kept) + len(cells) >= params.count:
            break
        if free[y, x] and (not blocks or cuts_no_way(x, y)):
            cells.append((x, y))
            take(x, y)
    return cells


def _is_playable_with(level: Level, params: ScatterParams, cells: list[Point]) -> bool:
    trial = copy.copy(level)
    trial.objects, trial.actors = list(level.objects), list(level.actors)
    _place(trial, params, cells)
    try:
        prove(trial)
    except UnplayableError:
        return False
    return True


def _free_cells(level: Level, passable: Mask, params: ScatterParams, width: int) -> Mask:
    free = region_of(passable, level.start) if width == 1 else reachable_floor(level)
    if has_jumps(level):
        free = hurdle_sites(level, (1, 1)) if params.role == "obstacle" else footing_of(level).spare
    if params.rooms:
        free &= np.isin(level.room_at, sorted(rooms_named(level, params.rooms)))
    if params.on:
        free &= ground_named(level, params.on)
    taken = np.zeros_like(free)
    doorways = [cell for door in level.doors for cell in door.cells] + crossing_cells(level)
    for x, y in [level.start, level.exit or level.start, *doorways]:
        taken[y, x] = True
    for actor in level.actors:
        taken[actor.cell[1], actor.cell[0]] = True
    for thing in level.objects:
        taken[thing.rect.slices] |= thing.mount != "flat"
    for stairs in stairs_of(level):
        taken[stairs.rect.slices] = True
        gap = ENEMY_DISTANCE - 1 if params.role == "actor" else 0
        taken[Rect(*landing_of(stairs), 1, 1).grown(gap).slices] = True
    # Obstacles keep the player's width away, so that they shut in nothing that must be reached.
    return free & ~(grown(taken, width) if params.role == "obstacle" else taken)


def _in_random_order(mask: Mask, rng: Rng) -> Iterator[Point]:
    cells = np.flatnonzero(mask)
    for index in in_rank_order(random_ranks(len(cells), rng), np.ones(len(cells), bool)):
        y, x = divmod(cells.item(index), mask.shape[1])
        yield x, y


def _place(level: Level, params: ScatterParams, cells: list[Point]) -> None:
    for cell in cells:
        if params.role == "actor":
            level.add_actor(params.name, cell)
        elif params.role == "obstacle":
            level.add_object(params.name, cell, blocks=True)
        else:
            level.add_object(params.name, cell, gives=[params.name])
