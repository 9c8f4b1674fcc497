"""Doors whose art has one side only. One that is used from the south lies in a north wall."""

from collections.abc import Iterable

from levelmill.content.locks import LockKind
from levelmill.model.errors import GenerationError
from levelmill.model.geometry import DIRECTIONS, OPPOSITE, Direction, is_set, moved
from levelmill.model.level import Level
from levelmill.model.props import DOOR, LOCKED_DOOR, SECRET_DOOR, Prop, Props, prop_of
from levelmill.model.records import Door

_OPENING = "archway"


def lock_side(props: Props, kinds: Iterable[LockKind]) -> Direction | None:
    """A lock's door is chosen before its kind, so what one kind asks holds for all."""
    sides = (prop_of(props, f"{LOCKED_DOOR}.{kind.kind}").used_from for kind in kinds)
    return next(filter(None, sides), None)


def opens_to(level: Level, door: Door, side: Direction) -> bool:
    """Whether it leads along this side's axis. A user's layout need not set `facing`."""
    beside = {moved(cell, way) for cell in door.cells for way in (side, OPPOSITE[side])}
    return any(is_set(level.walkable, cell) for cell in beside.difference(door.cells))


def side_of(door: Door, cell: tuple[int, int]) -> Direction | None:
    """The side of the door on which a cell beside it lies."""
    return next((side for side in DIRECTIONS if moved(cell, side, -1) in door.cells), None)


def fit_doors(level: Level, props: Props) -> None:
    """Makes plain openings of the doors that have no art for their wall."""
    for door in level.doors if props else ():
        kind = door.kind if door.lock is None or door.kind != DOOR else LOCKED_DOOR
        # A secret door looks like wall, whatever the other doors' art.
        side = (props.get(kind, Prop()) if kind == SECRET_DOOR else prop_of(props, kind)).used_from
        if side and not opens_to(level, door, side):
            if door.lock is not None:
                raise GenerationError(
                    f"Door {door.id} at {door.cells[0]} is locked, but 'props' allows '{kind}' "
                    f"only in a {OPPOSITE[side]} wall. Lock a door that leads that way."
                )
            door.kind = _OPENING
