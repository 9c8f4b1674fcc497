"""Proves a level that a designer has edited by hand, and says where to look if it fails."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np

from levelmill.analysis.goals import named
from levelmill.analysis.proof import prove
from levelmill.model.errors import UnplayableError
from levelmill.model.level import Level
from levelmill.model.movement import Walking
from levelmill.model.unpacking import unpack_level

_CELL = re.compile(r"\((-?\d+), (-?\d+)\)")
_DETAILS = re.compile(r"^the | \(object \d+\)| at \(.*")


def prove_edited(packed: bytes, removed: Collection[int]) -> dict[str, Any]:
    """`removed` has the ids of the objects that were deleted."""
    level = unpack_level(packed, "The baked level")
    if isinstance(level.movement, Walking):
        # A room with no floor left was taken out on purpose.
        floored = set(np.unique(level.room_at).tolist())
        level.rooms = [room for room in level.rooms if room.id in floored]
    level.objects = [thing for thing in level.objects if thing.id not in removed]
    try:
        _check_puzzles(level, set(removed))
        prove(level)
    except UnplayableError as error:
        return {"fault": error.message, "marks": _marks_of(error, level)}
    return {"fault": "", "marks": []}


def _check_puzzles(level: Level, removed: set[int]) -> None:
    for thing in level.objects:
        if not removed.isdisjoint(thing.data.get("parts", ())):
            raise UnplayableError(
                f"A part of {named(thing)} was deleted, so nobody can solve it. "
                "Bring the part back, or delete the whole puzzle."
            )


def _marks_of(error: UnplayableError, level: Level) -> list[dict[str, Any]]:
    """Each goal that was missed, and each other cell that the message blames."""
    marks = [
        {"rect": list(goal.rect), "label": _DETAILS.sub("", goal.name), "is_cause": False}
        for goal in error.missed
    ]
    cause = error.message.partition(". ")[2] if error.missed else error.message
    cells = {(int(x), int(y)) for x, y in _CELL.findall(cause)}
    blamed = cells - {level.start} if error.missed else cells
    return marks + [{"rect": [*at, 1, 1], "label": "", "is_cause": True} for at in sorted(blamed)]
