"""The kinds that `omit` and `decor` leave out of a level."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from levelmill.model.errors import ParameterError
from levelmill.model.level import Level
from levelmill.model.pinning import remove_objects
from levelmill.model.records import LevelObject
from levelmill.model.stairs import DOWN, UP


def is_listed(names: Iterable[str], kind: str) -> bool:
    """A name stands for its refinements too: `trap` lists `trap.spikes`."""
    return any(f"{kind}.".casefold().startswith(f"{name}.".casefold()) for name in names)


@dataclass
class Omissions:
    """A generator that chooses among kinds asks here first, so that it can choose another."""

    omit: tuple[str, ...] = ()
    decor: tuple[str, ...] | None = None
    met: set[str] = field(default_factory=set)  # every kind asked about, and so no misspelling

    def __bool__(self) -> bool:
        return bool(self.omit) or self.decor is not None

    def allows(self, kind: str, *, is_ornament: bool = False) -> bool:
        if not self:
            return True
        self.met.add(kind)
        is_unwanted = is_ornament and self.decor is not None and not is_listed(self.decor, kind)
        return not (is_unwanted or is_listed(self.omit, kind))

    def apply(self, level: Level, *, to_ornaments: bool = False) -> None:
        """Removes what was placed without asking. `decor` is only for what the rooms bring."""
        if not self:
            return
        gone = {
            thing.id
            for thing in level.objects
            if not self.allows(thing.kind, is_ornament=to_ornaments and is_idle(thing))
        }
        if gone:
            _check_can_go(level, [level.objects[index] for index in sorted(gone)])
            remove_objects(level, gone)
        level.actors = [actor for actor in level.actors if self.allows(actor.kind)]
        for index, actor in enumerate(level.actors):
            actor.id = index


def is_idle(thing: LevelObject) -> bool:
    return not (thing.gives or thing.items or thing.data)


def _check_can_go(level: Level, things: list[LevelObject]) -> None:
    needs = {need for lock in level.locks for need in lock.needs}
    for thing in things:
        if needed := sorted(needs.intersection(thing.gives)):
            why = f"it gives '{needed[0]}', which a lock needs"
        elif is_listed([UP, DOWN], thing.kind):
            why = "it leads to another floor"
        else:
            continue
        raise ParameterError(f"'omit' can't leave out '{thing.kind}': {why}. Take it off the list.")
