"""How the player moves through a level.

To add a movement, subclass `Movement` here, and give it a search in analysis/proof.py. Its fields
are stored with the level.
"""

from collections.abc import Mapping
from typing import Any, ClassVar

import msgspec

from levelmill.model.errors import ParameterError, unknown_name
from levelmill.model.geometry import Rect


class Movement(msgspec.Struct, frozen=True):
    proof: ClassVar[str]  # its name in `Level.proof` and in a set of rooms
    # Whether the player's moves are steps between neighbouring cells. Only then do flood fills and
    # walking distances say where the player can go.
    walks: ClassVar[bool] = False


class Walking(Movement, frozen=True):
    """Top-down: steps in four directions, by a square as wide as `Level.player_width`."""

    proof = "cells"
    walks = True

    # Only in a chunk of a world: the cells at which the world's ways cross its borders. The player
    # can come by any of them, and those of one group must stay joined within the chunk.
    crossings: tuple[tuple[Rect, ...], ...] | None = None


class ByDoors(Movement, frozen=True):
    """For side-view rooms: whoever is in a room is trusted to reach all of it."""

    proof = "doors"


def crossings_of(movement: Movement) -> tuple[tuple[Rect, ...], ...] | None:
    return movement.crossings if isinstance(movement, Walking) else None


def movement_named(proof: str, settings: Mapping[str, Any] | None = None) -> Movement:
    known = {each.proof: each for each in Movement.__subclasses__()}
    if proof not in known:
        raise ParameterError(unknown_name("proof", str(proof), known))
    return msgspec.convert(settings or {}, known[proof])
