"""Gives objects the size and the side that the game's art has, and lays the stairs.

It runs after the layout and after every step, so it holds for whoever places an object, and each
step sees the true cells of what came before. It draws no random numbers, so pinned rooms stay.
"""

from collections.abc import Iterable, Iterator, Mapping

from levelmill.analysis.goals import named
from levelmill.analysis.route import survey_route
from levelmill.content.objects import read_objects
from levelmill.model.errors import nearest_name
from levelmill.model.generator import LayoutRejectedError
from levelmill.model.geometry import Rect
from levelmill.model.level import Level
from levelmill.model.pinning import remove_objects
from levelmill.model.props import LOCKED_DOOR, Prop, Props, prop_of
from levelmill.model.records import LevelObject, Slot
from levelmill.model.stairs import DOWN, UP, stairs_of
from levelmill.steps.place.props.floor import Floor, Spot
from levelmill.steps.place.props.stairs import fit_stairs
from levelmill.steps.place.putting import replace_wall
from levelmill.steps.place.slots import WALL

__all__ = ["faces_right", "fit_props", "misspelt_props"]


def fit_props(
    level: Level,
    props: Props,
    *,
    spacing: Mapping[str, int] | None = None,
    drops_ornaments: bool = False,
) -> list[LevelObject]:
    """Moves what does not fit where it stands to the nearest spot in its room where it does.

    `spacing` has, by kind, the free cells to keep between any two. Returns what was dropped.
    """
    stairs = {thing.id for thing in stairs_of(level)}
    wanted = [
        (thing, prop)
        for thing in (level.objects if props else ())
        if thing.id not in stairs and ((prop := prop_of(props, thing.kind)).used_from or prop.size)
    ]
    if not (wanted or stairs):
        return []
    floor, before = Floor(level), _places(level)
    dropped = []
    for thing, prop in sorted(wanted, key=lambda pair: _is_ornament(level, pair[0])):
        if _is_fitted(thing, prop) and floor.is_usable(thing):
            continue
        with floor.lifting(thing):
            gap = (spacing or {}).get(thing.kind, 0)
            if spot := next(floor.spots(thing, prop, gap), None):
                _move(level, thing, spot)
                thing.used_from = prop.used_from
            elif drops_ornaments and _is_ornament(level, thing):
                dropped.append(thing)
            else:
                raise _no_spot(level, thing, prop)
    fit_stairs(level, props, floor)
    if dropped:
        remove_objects(level, {thing.id for thing in dropped})
    if level.walkthrough and _places(level) != before:
        survey_route(level)
    return dropped


def faces_right(props: Props, kind: str, slot: Slot) -> bool:
    """False for a stretch of wall that this kind can't hang on. Its room may have no other."""
    return slot.type != WALL or prop_of(props, kind).used_from in (None, slot.facing)


def misspelt_props(level: Level, props: Props, possible: Iterable[str]) -> Iterator[str]:
    """Only hints, since a skin may have art for a kind that this recipe never places."""
    if not props:
        return
    kinds = {*possible, *read_objects(), LOCKED_DOOR, UP, DOWN}
    kinds.update(each.kind for records in (level.objects, level.doors) for each in records)
    known = kinds | {kind.rsplit(".", cut)[0] for kind in kinds for cut in (1, 2)}
    for name in props:
        if name.partition(".")[0] not in known and (nearest := nearest_name(name, known)):
            yield f"In 'props': this level has no '{name}'. Did you mean '{nearest}'?"


def _places(level: Level) -> object:
    return level.start, level.exit, [(thing.rect, thing.used_from) for thing in level.objects]


def _is_fitted(thing: LevelObject, prop: Prop) -> bool:
    return thing.used_from == prop.used_from and prop.size in (None, thing.size)


def _is_ornament(level: Level, thing: LevelObject) -> bool:
    return not (thing.gives or thing.items or any(slot.host == thing.id for slot in level.slots))


def _move(level: Level, thing: LevelObject, spot: Spot) -> None:
    """With its slots, what lies on it, and the stretch of wall that it replaces."""
    old, is_in_wall = thing.rect, thing.mount == "wall" and "replaces" in thing.data
    for layer in level.layers.values() if is_in_wall else ():
        for cell in old.cells():
            if (name := layer.name_at(cell)).endswith(f".{thing.kind}"):
                layer.paint(cell, name.removesuffix(f".{thing.kind}"))
    thing.cell, thing.size, thing.facing = spot.rect[:2], spot.rect[2:], spot.side
    if is_in_wall:
        replace_wall(level, thing)
    if spot.rect == old:
        return
    was_on_table = thing.data.pop("on", None) is not None
    for slot in level.slots:
        if slot.host == thing.id:
            slot.cell = _carried(slot.cell, old, spot.rect)
        elif slot.used_by and slot.cell == old[:2] and (slot.host is None) != was_on_table:
            slot.cell, slot.size, slot.facing, slot.host = thing.cell, thing.size, spot.side, None
    for other in level.objects:
        if other.data.get("on") == thing.id:
            other.cell = _carried(other.cell, old, spot.rect)


def _carried(cell: tuple[int, int], old: Rect, new: Rect) -> tuple[int, int]:
    return min(cell[0] - old.x + new.x, new.right - 1), min(cell[1] - old.y + new.y, new.bottom - 1)


def _no_spot(level: Level, thing: LevelObject, prop: Prop) -> LayoutRejectedError:
    across, down = prop.size or thing.size
    where = f"room {thing.room} ({level.rooms[thing.room].kind})" if thing.room >= 0 else "the area"
    side = f" and be used from the {prop.used_from}" if prop.used_from else ""
    return LayoutRejectedError(
        f"There is no place in {where} where {named(thing)} can cover {across}x{down} cells"
        f"{side}, as 'props' asks. Make it smaller, or place fewer things."
    )
