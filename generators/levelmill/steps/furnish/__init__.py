"""Furnishes the rooms of any level from tables, each room from a stream of its own."""

from typing import Annotated, Any

from levelmill.content.furniture import FurnitureFiles
from levelmill.content.households import household_of
from levelmill.content.objects import ObjectKind, object_rows
from levelmill.content.rooms import room_kinds_of
from levelmill.content.table.columns import name_of
from levelmill.model import limits
from levelmill.model.files import ContentFile
from levelmill.model.generator import NO_JUMPING, Job, Params, about, step
from levelmill.model.level import Level
from levelmill.model.records import LevelObject, Room
from levelmill.model.rng import Rng
from levelmill.steps.furnish.arrangement import Arrangement
from levelmill.steps.furnish.bitgrid import STRIDE
from levelmill.steps.furnish.optional import place_optional
from levelmill.steps.furnish.required import place_required
from levelmill.steps.furnish.room_geometry import RoomGeometry
from levelmill.steps.furnish.rules import FurnitureRules, rules_of, rules_without

__all__ = ["FurnishParams", "furnish"]


class FurnishParams(Params):
    density: Annotated[
        float, about("0 gives only the required objects, and 1 each row's full chance.", 0, 1)
    ] = 0.85
    furniture_table: Annotated[
        ContentFile | None, about("Your own table of which objects stand in which room.")
    ] = None
    objects_table: Annotated[
        ContentFile | None, about("Your own table of objects: sizes, places and capacities.")
    ] = None
    groups_table: Annotated[
        ContentFile | None, about("Your own table of objects that are placed together.")
    ] = None


@step(version=1, needs=["rooms", NO_JUMPING], gives=["furniture"])
def furnish(level: Level, params: FurnishParams, job: Job) -> None:
    """Furnishes each room by its kind, and keeps every door and container in reach."""
    catalogue = _catalogue(level, params, job)
    geometry = RoomGeometry(level, level.player_width if job.is_retry else 1)
    held: dict[int, list[str]] = {}
    for thing in level.objects:
        held.setdefault(thing.room, []).append(thing.kind)
    for room in level.rooms:
        rng = job.rng.derive(f"room {room.id}, roll 0")
        arrangements = rng.shuffled(Arrangement(patch, rng) for patch in geometry.patches(room))
        area = sum(arrangement.patch.floor.bit_count() for arrangement in arrangements)
        rules = [r for r in catalogue.rules_for(name_of(room.kind)) if area >= r.row.least_area]
        place_required(room, arrangements, rules, held.get(room.id, ()))
        if params.density:
            place_optional(arrangements, rules, area, params.density, rng)
        for arrangement in arrangements:
            _add_objects(level, room, arrangement, rng)


def _catalogue(level: Level, params: FurnishParams, job: Job) -> FurnitureRules:
    files = FurnitureFiles(params.objects_table, params.groups_table, params.furniture_table)
    if params.objects_table:
        job.possible.ids |= object_rows(params.objects_table).ids
    rooms = room_kinds_of(level) | job.possible.rooms
    catalogue = rules_of(files, rooms, job.props, household_of(level), job.possible.ids)
    for warning in catalogue.warnings:
        job.warn(warning)
    if params.objects_table:  # so that a loot table may name an object that this seed lacks
        level.data["object_kinds"] = list(catalogue.objects)
        level.data["capacities"] = {
            n: k.capacity for n, k in catalogue.objects.items() if k.capacity
        }
    elif not params.furniture_table:
        kinds = sorted({name_of(room.kind) for room in level.rooms} - catalogue.room_kinds)
        if kinds:
            job.warn(
                f"The built-in furniture table has only its 'any' rows for {', '.join(kinds)}. "
                "Set 'furniture_table' to a table with rows for these rooms."
            )
    unwanted = frozenset(
        name
        for name, kind in catalogue.objects.items()
        if not job.omissions.allows(name, is_ornament=kind.is_ornament)
    )
    return rules_without(catalogue, unwanted) if unwanted else catalogue


def _add_objects(level: Level, room: Room, arrangement: Arrangement, rng: Rng) -> None:
    (left, top), objects = arrangement.patch.origin, level.objects
    for stencil, at, _ in arrangement.placed:
        y, x = divmod(at, STRIDE)
        for kind, (dx, dy), size, facing in stencil.objects:
            cell, data = (left + x + dx, top + y + dy), _container_data(kind, rng)
            thing = LevelObject(len(objects), kind.kind, cell, size, facing, room.id, kind.is_solid)
            thing.mount, thing.data = kind.mount, data
            objects.append(thing)
    limits.OBJECTS.check(len(objects), "The level")


def _container_data(kind: ObjectKind, rng: Rng) -> dict[str, Any]:
    if not kind.capacity:
        return {}
    locked = kind.locked > 0 and rng.chance(kind.locked)
    return {
        "capacity": kind.capacity,
        "stash": kind.stash,
        "locked": locked,
        "lock_difficulty": rng.between(1, kind.lock_difficulty) if locked else 0,
    }
