"""Who lives in a home, which decides its rooms, its furniture and what lies in that."""

from collections.abc import Sequence
from dataclasses import replace

from levelmill.content.rooms import RoomKind
from levelmill.content.table.columns import ANY, name_of
from levelmill.model import limits
from levelmill.model.errors import ParameterError, unknown_name
from levelmill.model.level import Level
from levelmill.model.rng import Rng

_BUILT_IN = ("poor", "family", "scholar", "wealthy")
_NONE = "none"  # in a table, a level that has no household
_FAVOUR = 3


def choose_household(asked: str, table: Sequence[RoomKind], rng: Rng) -> str:
    """A table of rooms may name households of its own. A building with no bedroom has none."""
    named = {name for kind in table for name in (*kind.households, *kind.wanted_by)} - {ANY}
    known = sorted(named) if named - {*_BUILT_IN} else _BUILT_IN
    if name_of(asked) not in ("", ANY, *known):
        raise ParameterError(unknown_name("household", asked, known))
    if not any(kind.kind == "bedroom" for kind in table):
        return ""
    return rng.choice(known) if name_of(asked) == ANY else name_of(asked)


def kinds_of_household(household: str, table: Sequence[RoomKind]) -> list[RoomKind]:
    """A kind that it wants is tried first, but is never required."""
    return [
        replace(
            kind,
            weight=kind.weight * _FAVOUR,
            least_count=max(kind.least_count, 1),
            required_from=kind.required_from if kind.least_count else limits.ROOMS.max + 1,
        )
        if household in kind.wanted_by
        else kind
        for kind in table
        if is_for(kind.households, household)
    ]


def household_of(level: Level) -> str:
    return str(level.data.get("household", ""))


def is_for(households: Sequence[str], household: str) -> bool:
    """Whether a row with this cell applies."""
    return not households or ANY in households or (household or _NONE) in households
