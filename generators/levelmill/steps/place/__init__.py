"""Puts gameplay objects on floors, walls and tables, into containers, or in place of assets."""

from collections import Counter
from dataclasses import fields, replace
from typing import Annotated

import msgspec

from levelmill.analysis.proof import prove
from levelmill.content.slots import MOST_COUNT, PlaceRow, read_place_rows
from levelmill.content.table.columns import ANY, name_of
from levelmill.model.errors import ParameterError, nearest_name
from levelmill.model.files import ContentFile
from levelmill.model.generator import Job, Params, about, step
from levelmill.model.level import Level
from levelmill.model.pinning import PinnedContents
from levelmill.model.records import Slot
from levelmill.steps.choosing import rooms_named
from levelmill.steps.place.matching import SlotRequest, SlotShortageError, fill
from levelmill.steps.place.props import faces_right, fit_props
from levelmill.steps.place.putting import put, replace_wall
from levelmill.steps.place.slots import FLOOR, FOUND_TYPES, OBJECT, TABLES, WALL, add_slots
from levelmill.steps.route import PlayerWidth

__all__ = ["PlaceParams", "place"]

_Names = tuple[str, ...]
_Count = Annotated[int, msgspec.Meta(ge=0, le=MOST_COUNT)]
_ROW_FIELDS = [field.name for field in fields(PlaceRow) if field.name != "origin"]


class PlaceParams(Params):
    table: Annotated[
        ContentFile | None,
        about("Your own table of what to place. Its columns are named as below."),
    ] = None
    name: Annotated[str, about("The kind of one thing to place, besides your table's.")] = ""
    slots: Annotated[_Names, about("floor, wall, table, container, or your rooms' own types.")] = ()
    replaces: Annotated[_Names, about("'wall', or the kinds of object that it may replace.")] = ()
    least_count: Annotated[int, about("How many are required.", 0, MOST_COUNT)] = 1
    most_count: Annotated[_Count | None, about("Up to how many; by default the least count.")] = (
        None
    )
    priority: Annotated[int, about("The higher is served first when slots run short.")] = 0
    spacing: Annotated[int, about("Free cells between any two of them.", 0, 2048)] = 0
    least_depth: Annotated[int, about("At least this many doors from the start.", 0, 10_000)] = 0
    most_depth: Annotated[_Count | None, about("At most this many doors from the start.")] = None
    blocks: Annotated[bool, about("Whether it is solid when it stands on the floor.")] = False
    gives: Annotated[_Names, about("What the player gains by it.")] = ()
    rooms: Annotated[_Names, about("The room kinds or tags to use; empty for any.")] = ()
    hosts: Annotated[_Names, about("The kinds of table or container to use; empty for any.")] = ()
    table_kinds: Annotated[_Names, about("Kinds that are tables, or endings of such.")] = TABLES
    player_width: PlayerWidth = 1


@step(version=1, gives=["slots"])
def place(level: Level, params: PlaceParams, job: Job) -> None:
    """Places objects in random valid slots, and every required one if that can be done at all."""
    level.player_width = max(level.player_width, params.player_width)
    rows = [row for row in _rows(params) if job.omissions.allows(row.name)]
    add_slots(level, tables=params.table_kinds)
    requests = _without_pinned([_request(level, row) for row in rows], job.kept)
    row_of = {id(request): row for request, row in zip(requests, rows, strict=True)}
    hints = _misspelt_names(level, rows)

    def suits(request: SlotRequest, slot: Slot) -> bool:
        return (
            _suits(level, row_of[id(request)], slot)
            and _avoids_pinned(request, slot, job.kept)
            and faces_right(job.props, request.name, slot)
        )

    try:
        chosen = fill(level, requests, job.rng, suits)
    except SlotShortageError as shortage:
        if level.player_width > 1:
            prove(level)  # a narrow place may be the real cause
        is_one_space = not (level.rooms and level.doors)
        if is_one_space and any(row.least_count and row.least_depth for row in rows):
            hints.append("No doors part this level into rooms, so 'least_depth' must be 0.")
            shortage.final()
        raise shortage.saying(" ".join([shortage.message, *hints])) from None
    for hint in hints:
        job.warn(hint)
    for row, slots in zip(rows, chosen, strict=True):
        for slot in slots:
            thing = put(level, slot, row.name, row.blocks, gives=list(row.gives))
            if WALL in row.replaces and slot.type == WALL:
                replace_wall(level, thing)
    fit_props(level, job.props, spacing={row.name: row.spacing for row in rows})


def _rows(params: PlaceParams) -> list[PlaceRow]:
    values = {name: getattr(params, name) for name in _ROW_FIELDS}
    if not params.name:
        usual = PlaceParams()
        if changed := [name for name, value in values.items() if value != getattr(usual, name)]:
            raise ParameterError(
                f"'{changed[0]}' of place is set, so set 'name' too: what to place."
            )
        return list(read_place_rows(params.table))
    for name in ("slots", "replaces", "rooms", "hosts"):
        values[name] = tuple(map(name_of, values[name]))
    row = PlaceRow(origin="place", **values)
    for name, cause in row.faults():
        raise ParameterError(f"'{name}' of place: {cause}")
    return [*(read_place_rows(params.table) if params.table else ()), row]


def _request(level: Level, row: PlaceRow) -> SlotRequest:
    types = [*row.slots, *(WALL if kind == WALL else OBJECT for kind in row.replaces)]
    is_anywhere = not row.rooms or ANY in row.rooms
    return SlotRequest(
        name=row.name,
        slot_types=tuple(dict.fromkeys(types)) or (FLOOR,),
        least_count=row.least_count,
        most_count=row.most_count,
        priority=row.priority,
        spacing=row.spacing,
        least_depth=row.least_depth,
        most_depth=row.most_depth,
        blocks=row.blocks,
        rooms=None if is_anywhere else tuple(sorted(rooms_named(level, row.rooms))),
    )


def _suits(level: Level, row: PlaceRow, slot: Slot) -> bool:
    kinds = row.replaces if slot.type == OBJECT else row.hosts
    return slot.host is None or not kinds or name_of(level.objects[slot.host].kind) in kinds


def _misspelt_names(level: Level, rows: list[PlaceRow]) -> list[str]:
    """Only hints, since a name that this level lacks may well be right for another seed."""
    known = {*FOUND_TYPES, *(slot.type for slot in level.slots)}
    return [
        f"{row.origin}: this level has no slot of the type '{name}'. Did you mean '{nearest}'?"
        for row in rows
        for name in row.slots
        if name not in known and (nearest := nearest_name(name, known))
    ]


def _without_pinned(requests: list[SlotRequest], kept: PinnedContents) -> list[SlotRequest]:
    """Keeps counts exact around pinned rooms, which hold some of their things already."""
    left = Counter(slot.used_by for slot in kept.slots)
    lowered = []
    for request in requests:
        max_count = request.most_count or request.least_count
        have = min(left[request.name], max_count)
        left[request.name] -= have
        fewer = replace(
            request, least_count=max(request.least_count - have, 0), most_count=max_count - have
        )
        lowered.append(fewer if have else request)
    return lowered


def _avoids_pinned(request: SlotRequest, slot: Slot, kept: PinnedContents) -> bool:
    return slot.room not in kept.rooms and not any(
        other.used_by == request.name and other.rect.grown(request.spacing).overlaps(slot.rect)
        for other in kept.slots
    )
