"""The tables of enemies, traps and puzzles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar

from levelmill.content.table.columns import Column, Row, name_of
from levelmill.content.table.reader import read_and_warn, sample
from levelmill.model.errors import ParameterError, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.omissions import Omissions


@dataclass(frozen=True, kw_only=True)
class Peril(Row):
    """The columns that the three tables share."""

    name: Annotated[str, Column(("kind", "id", "enemy", "trap", "puzzle"), unique=True)]
    weight: Annotated[float, Column(("chance", "frequency"), least=0, most=1e9)] = 1.0
    least_depth: Annotated[int, Column(least=0)] = 0
    most_depth: Annotated[int | None, Column(least=0)] = None
    tags: Annotated[tuple[str, ...], Column(("tag",))] = ()

    def faults(self) -> Iterator[tuple[str, str]]:
        return self.range_faults("depth")

    def suits(self, depth: int) -> bool:
        return self.least_depth <= depth and (self.most_depth is None or depth <= self.most_depth)


@dataclass(frozen=True, kw_only=True)
class Enemy(Peril):
    subjects = ("enemy", "enemies")

    cost: Annotated[int, Column(("threat", "points"), least=1)] = 1
    least_pack: Annotated[int, Column(("least pack size", "pack", "pack size"), 1, 100)] = 1
    most_pack: Annotated[int | None, Column(("most pack size",), 1, 100)] = None
    elite: bool = False
    guards: Annotated[tuple[str, ...], Column(("guard",), refers="name")] = ()
    least_guards: Annotated[int, Column(("guard count",), 0, 100)] = 2
    most_guards: Annotated[int | None, Column(least=0, most=100)] = None

    def faults(self) -> Iterator[tuple[str, str]]:
        yield from super().faults()
        yield from self.range_faults("pack", "guards")
        if self.guards and not self.elite:
            yield "guards", "Only an elite has guards. Empty the cell, or set 'elite' to yes."
        if self.elite and (self.most_pack or self.least_pack) > 1:
            yield "elite", "An elite comes with its guards, so its pack size must be 1."


@dataclass(frozen=True, kw_only=True)
class Trap(Peril):
    subjects = ("trap", "traps")

    mechanism: Annotated[Literal["spikes", "darts"], Column(("type",))]
    slots: Annotated[tuple[str, ...], Column(("slot",))] = ()
    size: Annotated[int, Column(("range",), least=1, most=32)] = 2
    damage: Annotated[int, Column(least=0, most=10**9)] = 1
    seconds: Annotated[float, Column(("period",), least=0.1, most=3600)] = 2.0


@dataclass(frozen=True, kw_only=True)
class Puzzle(Peril):
    subjects = ("puzzle", "puzzles")

    mechanism: Annotated[Literal["levers", "braziers"], Column(("type",))]
    slots: Annotated[tuple[str, ...], Column(("slot",))] = ()
    parts: Annotated[int, Column(("size",), least=3, most=6)] = 3
    rewards: Annotated[int, Column(("reward", "items"), least=1, most=100)] = 1


P = TypeVar("P", bound=Peril)
R = TypeVar("R", Trap, Puzzle, Enemy)

PARTS = {"spikes": (), "darts": ("shooter",), "levers": ("lever",), "braziers": ("brazier",)}


def read_enemies(file: ContentFile | None = None) -> tuple[Enemy, ...]:
    """The user's table, or else the built-in one."""
    return read_and_warn(Enemy, file or sample("enemies.csv"))


def read_traps(file: ContentFile | None = None) -> tuple[Trap, ...]:
    return read_and_warn(Trap, file or sample("traps.csv"))


def read_puzzles(file: ContentFile | None = None) -> tuple[Puzzle, ...]:
    return read_and_warn(Puzzle, file or sample("puzzles.csv"))


def kind_of(family: str, form: str, row: Trap | Puzzle) -> str:
    """Such as `trap.spikes.spike_pit`, which a skin that has only `trap.spikes` still shows."""
    return f"{family}.{form}" + ("" if row.name == row.mechanism else f".{row.name}")


def kinds_placed(row: Trap | Puzzle | Enemy) -> list[str]:
    """The kind of each thing that a row brings."""
    if isinstance(row, Enemy):
        return [f"enemy.{row.name}"]
    family = "trap" if isinstance(row, Trap) else "puzzle"
    return [kind_of(family, form, row) for form in (row.mechanism, *PARTS[row.mechanism])]


def not_omitted(rows: Sequence[R], omissions: Omissions) -> list[R]:
    """A row goes as a whole, since a dart trap needs its shooter and a puzzle its levers."""
    return [row for row in rows if all(map(omissions.allows, kinds_placed(row)))]


def allowed(table: Sequence[P], kinds: Sequence[str]) -> list[P]:
    """The rows that can be drawn and have one of `kinds` as their name or a tag; all for none."""
    known = {word for row in table for word in (row.name, *row.tags)}
    if unknown := [kind for kind in kinds if name_of(kind) not in known]:
        causes = " ".join(unknown_name("name or tag", kind, known) for kind in unknown)
        raise ParameterError(f"In 'kinds': {causes}")
    wanted = set(map(name_of, kinds)) or known
    return [row for row in table if row.weight and not wanted.isdisjoint((row.name, *row.tags))]
