"""Puts people into rooms."""

from typing import Annotated

import msgspec

from levelmill.analysis.morphology import rects_of
from levelmill.analysis.regions import region_of
from levelmill.content.households import household_of
from levelmill.content.rooms import KEEPERS
from levelmill.model.errors import GenerationError
from levelmill.model.generator import NO_JUMPING, Job, Params, about, step
from levelmill.model.geometry import Mask, cells_of
from levelmill.model.level import Level
from levelmill.model.records import Room
from levelmill.model.rng import Rng
from levelmill.model.stairs import stairs_of
from levelmill.model.storeys import STOREY
from levelmill.steps.choosing import check_room_names, rooms_named

_ROOMS_EACH = 3
_SELDOM_LIVED_IN = ("bathroom", "pantry", "laundry", "storeroom", "garage", "vault", "end_cap")
_ROOMS_EACH_OF = {"poor": 2, "family": 2, "scholar": 8, "wealthy": 4}


class ResidentsParams(Params):
    count: Annotated[
        Annotated[int, msgspec.Meta(ge=0)] | None,
        about("Exactly how many, a keeper included; by default a few."),
    ] = None
    rooms: Annotated[
        tuple[str, ...], about("The room kinds or tags to use; empty for those lived in.")
    ] = ()


@step(version=1, needs=["rooms", NO_JUMPING])
def residents(level: Level, params: ResidentsParams, job: Job) -> None:
    """Places people who roam their rooms, and the keeper of a shop, museum or guild."""
    rooms = job.rng.shuffled(_fitting_rooms(level, params))
    free = _free_cells(level)
    count = _a_few(len(rooms), level, job.rng) if params.count is None else params.count
    keeper = None if level.data.get(STOREY) else KEEPERS.get(str(level.data.get("building")))
    if keeper:
        entrances = {door.rooms[0] for door in level.doors if door.rooms[1] < 0}
        # Visitors meet the keeper first: in the room that they start in, or else by a way in.
        rooms.sort(key=lambda r: (r.id != level.room_id_at(level.start), r.id not in entrances))
    rooms = [room for room in rooms if room.id not in job.kept.rooms]
    placed = len(job.kept.actors)
    has_keeper = not keeper or any(actor.kind == keeper for actor in job.kept.actors)
    while rooms and (placed < count or (count and not has_keeper)):
        room = rooms.pop(0)
        if _settle(level, room, "resident" if has_keeper else str(keeper), free, job.rng):
            placed, has_keeper = placed + 1, True
            rooms.append(room)  # it takes a second only once every room has one
    if params.count and placed < params.count:
        check_room_names(level, params.rooms, job)
        kinds = ", ".join(sorted({room.kind for room in level.rooms}))
        raise GenerationError(
            f"Only {placed:,} of {params.count:,} residents fit. Lower 'count', "
            f"or name more kinds in 'rooms' (this level has: {kinds})."
        ).short(placed, params.count)


def _fitting_rooms(level: Level, params: ResidentsParams) -> list[Room]:
    if params.rooms:
        return [level.rooms[room] for room in sorted(rooms_named(level, params.rooms))]
    return [room for room in level.rooms if room.kind not in _SELDOM_LIVED_IN] or level.rooms


def _a_few(rooms: int, level: Level, rng: Rng) -> int:
    if (storey := level.data.get(STOREY, 0)) < 0:
        return 0
    few = rooms // _ROOMS_EACH_OF.get(household_of(level), _ROOMS_EACH)
    return few // 2 + rng.below(2) if storey else max(1, few + rng.below(2))


def _free_cells(level: Level) -> Mask:
    """Where someone can stand and walk away, and not in a corner that furniture shuts off."""
    free = region_of(level.passable(), level.start)
    for x, y in [level.start, level.exit or level.start, *(each.cell for each in level.actors)]:
        free[y, x] = False
    for thing in level.objects:
        if thing.mount == "floor" and not thing.blocks:
            free[thing.rect.slices] = False
    for stairs in stairs_of(level):
        free[stairs.rect.grown(1).slices] = False
    return free


def _settle(level: Level, room: Room, kind: str, free: Mask, rng: Rng) -> bool:
    floor: Mask = level.room_at[room.bounds.slices] == room.id
    cells = cells_of(floor & free[room.bounds.slices])
    if not cells:
        return False
    across, down = rng.choice(cells)
    x, y = room.bounds.x + across, room.bounds.y + down
    free[y, x] = False
    left, top = room.bounds[:2]
    roam = [rect._replace(x=rect.x + left, y=rect.y + top) for rect in rects_of(floor)]
    level.add_actor(kind, (x, y), roam=roam)
    return True
