"""Reads a plan as people type it, and says where it is wrong."""

import json
import re
from collections import Counter
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from levelmill.content.plans import PlanLink, PlanRoom, PlanShape, RoomPlan
from levelmill.model import limits
from levelmill.model.errors import ContentError, shorten, unknown_name
from levelmill.model.files import ContentFile

Record = TypeVar("Record", bound=msgspec.Struct)

_NAME_LISTS = ("shapes", "pieces", "tags", "keys", "lock", "corridor")
_MAX_LINKS = limits.Limit(3 * limits.ROOMS.max, "links")
# Strings come first, so that what they hold is left alone.
_COMMENTS = re.compile(r'("(?:\\.|[^"\\\n])*")|//[^\n]*|/\*.*?\*/', re.DOTALL)
_LAST_COMMAS = re.compile(r'("(?:\\.|[^"\\\n])*")|,(?=\s*[\]}])')


def read_plan(file: ContentFile) -> RoomPlan:
    """It returns the same object until the file changes."""
    return _parsed(file.name, file.read_text())


def has_comments(file: ContentFile) -> bool:
    return any(not found[1] for found in _COMMENTS.finditer(file.read_text()))


def plan_from(data: object, source: str) -> RoomPlan:
    """`data` is what a plan's JSON holds, and `source` names it in messages."""
    try:
        plan = _plan(data)
        _check_names(plan)
    except ContentError as error:
        raise ContentError(f"{source}: {error}") from None
    return plan


@lru_cache(maxsize=16)
def _parsed(name: str, text: str) -> RoomPlan:
    for extras in (_COMMENTS, _LAST_COMMAS):
        text = extras.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        problem = f"line {error.lineno}: This is not valid JSON: {error.msg}"
        raise ContentError(f"{name}, {problem} (column {error.colno}).") from None
    except (ContentError, ValueError) as error:
        raise ContentError(f"{name}: {error}") from None
    except RecursionError:
        raise ContentError(f"{name} is nested too deeply to be a plan.") from None
    return plan_from(data, name)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ContentError(f"'{shorten(key)}' is given twice in one place. Remove one.")
    return dict(pairs)


def _plan(data: object) -> RoomPlan:
    if not isinstance(data, dict) or not isinstance(data.get("rooms"), list | tuple):
        raise ContentError('A plan is an object with "rooms" and "links", which are lists.')
    shapes, links = data.get("shapes") or {}, data.get("links") or []
    if not isinstance(shapes, dict) or not isinstance(links, list | tuple):
        raise ContentError('"shapes" is an object of shapes by name, and "links" is a list.')
    limits.ROOMS.check(len(data["rooms"]), "The plan")
    _MAX_LINKS.check(len(links), "The plan")
    rest = {key: value for key, value in data.items() if key not in ("shapes", "links")}
    return msgspec.structs.replace(
        _record(RoomPlan, rest | {"rooms": []}, "the plan"),
        shapes={str(k): _record(PlanShape, v, f"the shape '{k}'") for k, v in shapes.items()},
        rooms=tuple(_room(each, number) for number, each in enumerate(data["rooms"], 1)),
        links=tuple(_link(each, number) for number, each in enumerate(links, 1)),
    )


def _room(data: object, number: int) -> PlanRoom:
    fields = data if isinstance(data, dict) else {"name": data}
    name = _name(fields.get("name"))
    if not (name and isinstance(name, str)):
        raise ContentError(f"Room {number} in the list has no name.")
    return _record(PlanRoom, fields, f"the room '{shorten(name)}'")


def _link(data: object, number: int) -> PlanLink:
    fields = data if isinstance(data, dict) else {"rooms": data}
    ends = fields.get("rooms")
    if not isinstance(ends, list | tuple) or len(ends) != 2:
        raise ContentError(f'Link {number} must name two rooms, as in ["hall", "vault"].')
    return _record(PlanLink, fields | {"rooms": [_name(end) for end in ends]}, f"link {number}")


def _record(record: type[Record], data: object, title: str) -> Record:
    if not isinstance(data, dict):
        raise ContentError(f"In {title}: expected an object, not {shorten(repr(data))}.")
    fields = {}
    for key, value in data.items():
        if value is None and key in record.__struct_fields__:
            continue
        if key not in record.__struct_fields__:
            problem = unknown_name("key", str(key), record.__struct_fields__)
            raise ContentError(f"In {title}: {problem}")
        if key in _NAME_LISTS and not isinstance(value, bool):
            names = value if isinstance(value, list | tuple) else [value]
            value = [name for name in map(_name, names) if name != ""]
        fields[key] = _name(value) if key in ("name", "start", "exit") else value
    try:
        # Not strictly, since Godot's JSON turns integers into floats.
        return msgspec.convert(fields, record, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ContentError(f"In {title}: {str(error).replace('`$.', '`')}.") from None


def _name(value: object) -> object:
    """Rooms are often just numbered."""
    if isinstance(value, str):
        return value.encode("utf-8", "replace").decode().strip()
    is_whole = type(value) is int or (isinstance(value, float) and value.is_integer())
    return str(int(value)) if is_whole and isinstance(value, int | float) else value


def _check_names(plan: RoomPlan) -> None:
    names = Counter(room.name for room in plan.rooms)
    if not names:
        raise ContentError("The plan has no rooms.")
    for room in plan.rooms:
        if names[room.name] > 1:
            raise ContentError(f"Two rooms are named '{room.name}'. Rename one.")
        for shape in room.shapes:
            if shape not in plan.shapes:
                problem = unknown_name("shape", shape, plan.shapes)
                raise ContentError(f"In the room '{room.name}': {problem}")
    for key, name in (("start", plan.start), ("exit", plan.exit)):
        if name and name not in names:
            raise ContentError(f"In '{key}': {unknown_name('room', name, names)}")
    pairs: set[frozenset[str]] = set()
    for link in plan.links:
        for name in link.rooms:
            if name not in names:
                raise ContentError(f"In {link.title}: {unknown_name('room', name, names)}")
        pair = frozenset(link.rooms)
        if len(pair) == 1:
            raise ContentError(f"The room '{link.rooms[0]}' is linked to itself. Remove that link.")
        if pair in pairs:
            raise ContentError(
                f"The plan has {link.title} twice. Two rooms share one door at most."
            )
        pairs.add(pair)
