"""What a game's art asks of a kind of object or door: a size, and a side to be used from."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple, TypeAlias

import msgspec

from levelmill.model.errors import ParameterError
from levelmill.model.geometry import Direction

_Side: TypeAlias = Annotated[int, msgspec.Meta(ge=1, le=12)]

DOOR, LOCKED_DOOR, SECRET_DOOR = "door", "door.locked", "door.secret"


class Prop(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    used_from: Direction | None = None
    size: tuple[_Side, _Side] | None = None  # across and down; art is never turned
    holds_items: bool = False  # the game shows its items, so an empty one is no ornament


class OneSidedLocks(NamedTuple):
    """What a recipe's steps will lock, with doors that are used from one side."""

    side: Direction
    chain: int
    treasure: int


Props: TypeAlias = Mapping[str, Prop]


def prop_of(props: Props, kind: str) -> Prop:
    """`door.locked` covers `door.locked.key`. Each value comes from the longest name with one."""
    found = Prop()
    while props and kind:
        if prop := props.get(kind):
            found = Prop(
                found.used_from or prop.used_from,
                found.size or prop.size,
                found.holds_items or prop.holds_items,
            )
        kind = kind.rpartition(".")[0]
    return found


def check_props(props: Props) -> None:
    for kind, prop in props.items():
        family = kind.partition(".")[0]
        if family == DOOR and prop.size:
            raise ParameterError(f"In 'props': '{kind}' can't have a size. Set 'door_width'.")
        if family == "trap" and prop != Prop():
            raise ParameterError(
                f"In 'props': '{kind}' is a trap, whose place decides the cells that it hurts. "
                "Set its size and slots in the table of traps."
            )
