"""How steps choose where to work: rooms by name, and cells in a random order."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from levelmill.content.rooms import known_room_kinds, room_kinds_of
from levelmill.content.table.columns import name_of
from levelmill.model.errors import UnknownRoomError, nearest_name, unknown_name
from levelmill.model.generator import Job
from levelmill.model.geometry import IntGrid, Mask
from levelmill.model.level import Level
from levelmill.model.rng import Rng

_RANKS = 1 << 30
_FIRST_BATCH = 4096


def rooms_named(level: Level, names: Sequence[str]) -> set[int]:
    """The ids of the rooms that have one of these as their kind or a tag."""
    wanted = set(map(name_of, names))
    return {room.id for room in level.rooms if wanted & {*map(name_of, [room.kind, *room.tags])}}


def check_room_names(level: Level, names: Sequence[str], job: Job) -> None:
    """Only a likely misspelling is named, since another seed may have other kinds of room."""
    if not names:
        return
    tags = [tag for room in level.rooms for tag in room.tags]
    known = known_room_kinds(
        [*room_kinds_of(level), *tags, *job.possible.rooms, *job.possible.tags]
    )
    if misspelt := [
        name for name in names if name_of(name) not in known and nearest_name(name, known)
    ]:
        cause = "In 'rooms': " + " ".join(unknown_name("room", name, known) for name in misspelt)
        if len(misspelt) == len(names):
            raise UnknownRoomError(cause)
        job.warn(cause)


def random_order(count: int, rng: Rng) -> NDArray[np.intp]:
    """The numbers below `count`. For many, this is far quicker than `Rng.shuffled`."""
    return np.argsort(random_ranks(count, rng), kind="stable")


def random_ranks(count: int, rng: Rng) -> IntGrid:
    return rng.grid_below(_RANKS, count)


def in_rank_order(ranks: IntGrid, among: Mask) -> Iterator[int]:
    """The indices set in `among`, as `random_order` has them, sorted only as far as is asked."""
    low, high = 0, _RANKS * _FIRST_BATCH // max(len(ranks), 1)
    while low < _RANKS:
        batch = np.flatnonzero(among & (ranks >= low) & (ranks < min(high, _RANKS)))
        yield from batch[np.argsort(ranks[batch], kind="stable")].tolist()
        low, high = high, high * 8
