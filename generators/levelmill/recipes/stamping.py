"""The step that stamps painted rooms. It is here because steps can't import the layouts' code."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from levelmill.analysis.morphology import grown
from levelmill.layouts.prefabs.params import Names, PieceParams
from levelmill.layouts.prefabs.standalone import PLACE, Design, Stamper, find_site, stamper_for
from levelmill.layouts.wilds.params import PLACES
from levelmill.model import limits
from levelmill.model.errors import GenerationError
from levelmill.model.files import ContentFile
from levelmill.model.generator import WALKING, Job, Params, about, step
from levelmill.model.geometry import Mask, Point, Rect, cells_of
from levelmill.model.level import Level
from levelmill.model.pieces import GROUND
from levelmill.model.records import Room
from levelmill.steps.choosing import ground_to_use
from levelmill.terrain.tiling import WAYS, fit_terrain


class StampParams(Params):
    pieces: Annotated[
        ContentFile | None, about("Your own rooms: a set's TOML file, or one room file.")
    ] = None
    only: Annotated[Names, about("The tags, kinds or names of the rooms; empty for all.")] = ()
    count: Annotated[int, about("Exactly how many to stamp.", 0, limits.ROOMS.max)] = 1
    on: Annotated[Names, about("The ground to use, such as 'grass'; empty for any.")] = ()
    door_width: Annotated[int, about("Cells across the narrowest door.", 1, 8)] = 1


@step(version=1, needs=[WALKING], gives=["rooms", "doors"])
def stamp(level: Level, params: StampParams, job: Job) -> None:
    """Stamps painted rooms on open ground, each with one door and a way around it."""
    stamper = _stamper(level, job, params.pieces, params.only, params.door_width)
    free = _free_ground(level)
    if params.on:
        free &= ground_to_use(level, params.on)
    dealt, done = stamper.deal(params.count, job.rng), 0
    while done < len(dealt) and _stamp_anywhere(level, job, stamper, dealt[done], free):
        done += 1
    if done < params.count:
        cause = "fit" if len(dealt) == params.count else "are allowed by their set's 'most_count'"
        raise GenerationError(
            f"Only {done} of {params.count} rooms {cause}. Lower 'count', or make more open ground."
        ).short(done, params.count)
    _finish(level, job)


def stamp_room(
    level: Level,
    job: Job,
    pieces: ContentFile | None = None,
    name: str = "",
    cell: Point | None = None,
) -> Room:
    """Stamps one painted room, with its top left at `cell` or wherever there is open ground.

    `name` is a room's name, kind or tag in `pieces`, by default the built-in places.
    """
    stamper = _stamper(level, job, pieces, (name,) if name else (), 1)
    free = _free_ground(level)
    for designs in stamper.deal(1, job.rng):
        if cell is None:
            if room := _stamp_anywhere(level, job, stamper, designs, free):
                _finish(level, job)
                return room
            continue
        for design in sorted(designs, key=lambda each: each.variant.placed_as):
            around = Rect(*cell, *design.size).grown(level.player_width)
            if np.count_nonzero(free[around.slices]) == around.area:
                room = stamper.stamp(level, design, cell).room
                _finish(level, job)
                return room
    where = f"at {cell}" if cell else "anywhere"
    raise GenerationError(
        f"The room{name and f' {name!r}'} does not fit {where}. It needs open ground under it and "
        "all around it, with no path, object or start there."
    )


def _stamper(
    level: Level, job: Job, pieces: ContentFile | None, only: Names, door_width: int
) -> Stamper:
    asked = PieceParams(
        pieces=pieces or PLACES,
        only=only,
        wall_height=level.wall_height,
        wall_width=level.wall_width,
        door_width=door_width,
    )
    return stamper_for(asked.places(job))


def _free_ground(level: Level) -> Mask:
    ground = level.layer(GROUND)
    taken = np.array([name.startswith(WAYS) for name in ground.legend])[ground.cells]
    doorways = [cell for door in level.doors for cell in door.cells]
    for x, y in (level.start, level.exit or level.start, *doorways):
        taken[Rect(x, y, 1, 1).slices] = True
    for actor in level.actors:
        taken[actor.cell[::-1]] = True
    for rects in (level.objects, level.slots):
        for rect in [each.rect for each in rects]:
            taken[rect.slices] = True
    for placement in level.placements:
        taken[placement.rect.slices] |= (
            placement.has_art or PLACE in level.rooms[placement.room].tags
        )
    # Two rooms may meet with no wall between them, and a stamp must lie in one.
    rooms = level.room_at
    seams = np.zeros_like(taken)
    seams[:-1] = (rooms[:-1] != rooms[1:]) & level.walkable[:-1] & level.walkable[1:]
    seams[:, :-1] |= (
        (rooms[:, :-1] != rooms[:, 1:]) & level.walkable[:, :-1] & level.walkable[:, 1:]
    )
    free: Mask = level.walkable & ~taken & ~grown(seams)
    return free


def _stamp_anywhere(
    level: Level, job: Job, stamper: Stamper, designs: Sequence[Design], free: Mask
) -> Room | None:
    margin = level.player_width
    others = [level.start, *(each.rect.center for each in level.placements)]
    for design in designs:
        width, height = design.size
        if at := find_site(free, (width + 2 * margin, height + 2 * margin), others, job.rng):
            stamped = stamper.stamp(level, design, (at[0] + margin, at[1] + margin))
            free[stamped.rect.grown(1).slices] = False
            return stamped.room
    return None


def _finish(level: Level, job: Job) -> None:
    for room in level.rooms:
        if level.room_id_at(room.center) != room.id:  # it lies under a stamp
            x, y = room.center
            floor = cells_of((level.room_at == room.id) & level.passable())
            room.center = min(floor, key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)
    if not level.locks:
        fit_terrain(level, job)
