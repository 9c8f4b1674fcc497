"""How steps choose where to work: rooms and ground by name, and cells in a random order."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from levelmill.content.rooms import known_room_kinds, room_kinds_of
from levelmill.content.table.columns import name_of
from levelmill.model.errors import GenerationError, UnknownRoomError, nearest_name, unknown_name
from levelmill.model.generator import Job
from levelmill.model.geometry import IntGrid, Mask
from levelmill.model.level import Level
from levelmill.model.omissions import is_listed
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


def ground_named(level: Level, names: Sequence[str]) -> Mask:
    """The cells that have one of these names, or a refinement of it, on any layer."""
    cells = np.zeros_like(level.walkable)
    for layer in level.layers.values():
        cells |= np.array([is_listed(names, known) for known in layer.legend])[layer.cells]
    return cells


def ground_names(level: Level) -> set[str]:
    """The names on the cells that can be walked."""
    return {
        layer.legend[index]
        for layer in level.layers.values()
        for index in np.unique(layer.cells[level.walkable]).tolist()
    } - {""}


def unknown_ground(level: Level, names: Sequence[str]) -> str:
    """The cause, if the level has none of the names in a parameter `on`."""
    if (ground_named(level, names) & level.walkable).any():
        return ""
    return "In 'on': " + " ".join(unknown_name("ground", n, ground_names(level)) for n in names)


def ground_to_use(level: Level, names: Sequence[str]) -> Mask:
    """`ground_named`, or an error if there is none."""
    if cause := unknown_ground(level, names):
        raise GenerationError(cause)
    return ground_named(level, names)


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
