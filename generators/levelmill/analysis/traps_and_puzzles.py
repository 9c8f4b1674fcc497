"""Proves that no trap need be stepped on, and every puzzle's parts are in reach."""

import copy

import numpy as np
from msgspec.structs import replace

from levelmill.analysis.proof import prove
from levelmill.model.errors import UnplayableError
from levelmill.model.geometry import Mask
from levelmill.model.level import Level


def hurt_cells(level: Level) -> Mask:
    """The cells that any trap can hurt."""
    hurt = np.zeros_like(level.walkable)
    for thing in level.objects:
        for x, y in thing.data.get("hurts", ()) if thing.kind.startswith("trap.") else ():
            hurt[y, x] = True
    return hurt


def prove_traps_and_puzzles(level: Level) -> None:
    """Proves the level again, with traps' cells as walls and puzzles' parts as goals."""
    if not any(thing.kind.startswith(("trap.", "puzzle.")) for thing in level.objects):
        return
    careful = copy.copy(level)
    careful.walkable = level.walkable & ~hurt_cells(level)
    careful.objects = [
        replace(thing, gives=[*thing.gives, thing.kind])
        if thing.kind.startswith("puzzle.")
        else thing
        for thing in level.objects
    ]
    try:
        prove(careful)
    except UnplayableError as error:
        raise UnplayableError(
            f"With traps' cells counted as walls and puzzles' parts as goals: {error} "
            "Put the steps puzzles and traps after every step that places objects."
        ) from None
