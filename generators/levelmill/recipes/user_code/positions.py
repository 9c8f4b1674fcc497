"""Finds what a user's generator left in a wall, and names that generator.

The verdict waits for the finished level, since a later step may still carve the floor.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from levelmill.analysis.crossings import is_solid_chunk
from levelmill.model.errors import LevelmillError, ScriptError, UnplayableError
from levelmill.model.generator import Generator, Job
from levelmill.model.geometry import Mask, Point, is_set
from levelmill.model.level import Level
from levelmill.recipes.user_code.tracebacks import at_definition, titled

_ENDS = ("the start", "the exit")


class _Fault(NamedTuple):
    what: str
    cell: Point


_culprits: WeakKeyDictionary[Level, dict[_Fault, Generator]] = WeakKeyDictionary()


def note_positions(layout: Generator, made: object) -> None:
    if not layout.is_built_in and isinstance(made, Level):
        _culprits[made] = dict.fromkeys(_faults(made), layout)


@contextmanager
def watching_positions(step: Generator, level: Level) -> Iterator[None]:
    """Around a step and the check of its work. It costs a built-in step nothing."""
    if step.is_built_in:
        yield
        return
    before = set(_faults(level))
    yield
    new = (fault for fault in _faults(level) if fault not in before)
    _culprits.setdefault(level, {}).update(dict.fromkeys(new, step))


def check_positions(level: Level, job: Job) -> None:
    culprits = _culprits.get(level, {})
    for fault in _faults(level) if culprits else ():
        if culprit := culprits.get(fault):
            # The proof would refuse such a start too, and another try may place it better.
            kind = UnplayableError if fault.what in _ENDS else ScriptError
            error: LevelmillError = kind(f"{titled(culprit)} left {_described(fault, level)}")
            root = job.project.root if job.project else None
            raise at_definition(error, culprit.function, root)


def _faults(level: Level) -> Iterator[_Fault]:
    passable = level.passable()
    start = None if is_solid_chunk(level) else level.start
    standing = [*zip(_ENDS, (start, level.exit), strict=True)]
    standing += [(f"the actor '{actor.kind}'", actor.cell) for actor in level.actors]
    for what, cell in standing:
        if cell is not None and not is_set(passable, cell):
            yield _Fault(what, cell)
    walls = _walls(level)
    for thing in level.objects:
        is_whole = level.bounds.holds((thing.rect.right - 1, thing.rect.bottom - 1))
        if not is_whole or (thing.mount != "wall" and walls[thing.rect.slices].any()):
            yield _Fault(f"the object '{thing.kind}'", thing.cell)


def _walls(level: Level) -> Mask:
    """Solid cells, but for terrain that may carry an object, as water does a boat."""
    named, walls = np.zeros_like(level.walkable), np.zeros_like(level.walkable)
    for layer in level.layers.values():
        named |= layer.cells > 0
        walls |= layer.mask_of("wall")
    return ~level.walkable & (walls | ~named)


def _described(fault: _Fault, level: Level) -> str:
    what, cell = fault
    if what.startswith("the object"):
        return (
            f"{what} at {cell} in a wall or off the level, wholly or in part. "
            "Move it onto the floor, or hang it with mount='wall'."
        )
    covers = (thing for thing in level.objects if thing.blocks and thing.rect.holds(cell))
    cover = next(covers, None)
    where = f"under the blocking {cover.kind}" if cover else "in a wall or other solid cell"
    return f"{what} at {cell}, {where}. Choose a cell where level.passable()[y, x] is true."
