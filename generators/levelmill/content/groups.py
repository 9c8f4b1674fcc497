"""The table of groups: objects that are placed together, such as a table and its chairs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated

from levelmill.content.objects import MAX_SIDE, ObjectKind, Place
from levelmill.content.table.columns import Chance, Column, Row
from levelmill.model.geometry import STEP, Direction, Point, Rect, bounds_around


@dataclass(frozen=True, kw_only=True)
class MemberRow(Row):
    """As the group lies when its back is to the north wall."""

    subjects = ("group", "groups")

    group: Annotated[str, Column(("set", "name"))]
    object: Annotated[str, Column(("kind", "member"), refers="object")]
    x: Annotated[int, Column(least=-MAX_SIDE, most=MAX_SIDE)] = 0
    y: Annotated[int, Column(least=-MAX_SIDE, most=MAX_SIDE)] = 0
    facing: Annotated[Direction, Column(("faces", "direction"))] = "south"
    optional: bool = False
    chance: Annotated[float, Column(chance=Chance())] = 1.0
    place: Annotated[Place | None, Column(("placement", "position"))] = None


@dataclass(frozen=True)
class Member:
    kind: ObjectKind
    rect: Rect  # for a hung object, the floor below it
    facing: Direction = "south"
    chance: float | None = None  # set if the group can do without it

    def cells(self) -> set[Point]:
        return set(self.rect.cells())

    def front(self) -> set[Point]:
        """Where someone stands to use it."""
        if self.kind.mount != "floor":
            return self.cells()
        dx, dy = STEP[self.facing]
        return {(x + dx, y + dy) for x, y in self.rect.cells()} - self.cells()


@dataclass(frozen=True)
class Group:
    """A single object is a group of one."""

    name: str
    place: Place
    members: tuple[Member, ...]

    @property
    def core(self) -> list[Member]:
        return [member for member in self.members if member.chance is None]

    @property
    def box(self) -> Rect:
        return bounds_around([member.rect for member in self.core])


def alone(kind: ObjectKind) -> Group:
    return Group(kind.kind, kind.place, (Member(kind, Rect(0, 0, kind.width, kind.depth)),))


def group_of(rows: Sequence[MemberRow], objects: Mapping[str, ObjectKind]) -> Group:
    back = min((row.y for row in rows if objects[row.object].mount == "floor"), default=0)
    members = tuple(_member(row, objects[row.object], back) for row in rows)
    place = next((row.place for row in rows if row.place), members[0].kind.place)
    return Group(rows[0].group, place, members)


def group_faults(group: Group, rows: Sequence[MemberRow]) -> Iterator[str]:
    name, core = f"{rows[0].origin}: the group '{group.name}'", group.core
    if not core:
        yield f"{name} needs one member that is not optional and has a chance of 100%."
        return
    if max(group.box.width, group.box.height) > MAX_SIDE:
        yield f"{name} is over {MAX_SIDE} cells across. Divide it."
    pairs = [pair for pair in zip(group.members, rows, strict=True) if pair[0].chance is None]
    for (first, other), (second, row) in combinations(pairs, 2):
        mounts = {first.kind.mount, second.kind.mount}
        hides = mounts == {"floor", "wall"} and (first.kind.tall or second.kind.tall)
        if (len(mounts) == 1 or hides) and first.rect.overlaps(second.rect):
            yield (
                f"{row.origin}, column 'x': '{row.object}' overlaps '{other.object}' "
                f"({other.origin}). Move one of them."
            )
    covered = {cell for member in core if member.kind.mount == "floor" for cell in member.cells()}
    for member, row in pairs:
        if member.kind.needs_front and member.front() <= covered:
            yield (
                f"{row.origin}, column 'facing': other members cover the whole front of "
                f"'{row.object}', so nobody could use it. Turn it, or move them."
            )


def _member(row: MemberRow, kind: ObjectKind, back: int) -> Member:
    chance = row.chance if row.optional or row.chance < 1 else None
    if kind.mount == "wall":
        return Member(kind, Rect(row.x, back, kind.width, 1), "south", chance)
    size = (kind.depth, kind.width) if STEP[row.facing][0] else (kind.width, kind.depth)
    return Member(kind, Rect(row.x, row.y, *size), row.facing, chance)
