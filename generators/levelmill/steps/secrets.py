"""Hides the doors of secret rooms, and leaves a hint before each."""

from typing import Annotated

from levelmill.analysis.route import main_route
from levelmill.analysis.spaces import Spaces
from levelmill.model.generator import Job, Params, about, step
from levelmill.model.geometry import OPPOSITE
from levelmill.model.level import Level
from levelmill.model.pieces import END_CAP, SECRET
from levelmill.model.props import SECRET_DOOR
from levelmill.model.records import OUTSIDE
from levelmill.steps.choosing import check_room_names, rooms_named
from levelmill.steps.place.props.doors import side_of

HINT = "scuff_marks"


class SecretsParams(Params):
    rooms: Annotated[tuple[str, ...], about("The room kinds or tags to hide.")] = (SECRET,)
    hint: Annotated[
        str, about("The kind of the flat object before each hidden door; empty for none.")
    ] = HINT


@step(version=1, needs=["rooms", "doors"])
def secrets(level: Level, params: SecretsParams, job: Job) -> None:
    """Gives secret rooms doors that look like wall, with a hint on the floor before them."""
    check_room_names(level, [name for name in params.rooms if name != SECRET], job)
    spaces = Spaces(level)
    caps = {*rooms_named(level, [END_CAP]), OUTSIDE}
    needs = {need for lock in level.locks if lock.role == "progress" for need in lock.needs}
    vital = {spaces.start, *(way.far for way in main_route(spaces))}
    givers = (thing for thing in level.objects if needs.intersection(thing.gives))
    vital.update(space for thing in givers for space, _ in spaces.stands(thing))
    hidden = {door.id for door in level.doors if door.kind == SECRET_DOOR}
    for room in sorted(rooms_named(level, params.rooms)):
        ways = spaces.ways.get(spaces.of_room[room], [])
        ways = [way for way in ways if caps.isdisjoint(way.door.rooms) and way.door.lock is None]
        shut = hidden | {way.door.id for way in ways}
        if not vital <= spaces.search(spaces.start, shut).keys():
            job.warn(
                f"Room {room} ({level.rooms[room].kind}) keeps its plain door, since the way to "
                "the exit or a key leads through it. Name it in the dungeon's 'off_route'."
            )
            continue
        for way in (way for way in ways if way.door.id not in hidden):
            way.door.kind = SECRET_DOOR
            cell = spaces.landing(way._replace(near=way.far, far=way.near))
            if params.hint:
                facing = side_of(way.door, cell) or OPPOSITE[way.door.facing]
                data = {"door": way.door.id}
                level.add_object(params.hint, cell, facing=facing, mount="flat", data=data)
        hidden = shut
