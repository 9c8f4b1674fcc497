"""The table of objects: how large each is, where it likes to stand, and what it holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from levelmill.content.table.columns import Chance, Column, Row
from levelmill.content.table.reader import Rows, read_table, sample
from levelmill.model.files import ContentFile

Place: TypeAlias = Literal[
    "wall", "wall_middle", "corner", "middle", "rows", "entrance", "anywhere"
]

NEW_OBJECTS = "To add an object, set the 'objects_table' of furnish to a table that has it."
MAX_SIDE = 12  # cells across an object or a group


@dataclass(frozen=True, kw_only=True)
class ObjectKind(Row):
    subjects = ("object", "objects")

    kind: Annotated[
        str,
        Column(
            ("object", "name", "furniture", "object name", "furniture name"),
            unique=True,
            fallbacks=("id",),
        ),
    ]
    width: Annotated[int, Column(least=1, most=MAX_SIDE)] = 1
    depth: Annotated[int, Column(("length",), least=1, most=MAX_SIDE)] = 1
    mount: Literal["floor", "wall", "flat"] = "floor"
    place: Annotated[Place, Column(("placement", "position"))] = "wall"
    blocks: Annotated[bool | None, Column(("solid", "blocking"))] = None
    tall: bool = False
    usable: bool = False
    outer_wall: bool = False
    capacity: Annotated[float, Column(least=0, most=1e9)] = 0.0
    stash: bool = False
    locked: Annotated[float, Column(chance=Chance(weight_headers=()))] = 0.0
    lock_difficulty: Annotated[int, Column(("difficulty",), least=1, most=100)] = 1

    def faults(self) -> Iterator[tuple[str, str]]:
        if self.mount == "wall" and self.depth != 1:
            yield "depth", "An object that hangs on a wall is 1 deep."
        if self.mount != "floor" and self.blocks:
            yield "blocks", "Only an object whose mount is 'floor' can block."
        if self.mount != "wall" and self.outer_wall:
            yield "outer_wall", "Only an object whose mount is 'wall' can ask for an outer wall."
        if (self.stash or self.locked) and not self.capacity:
            yield "capacity", "A stash or a locked object needs a capacity above 0."

    @property
    def is_solid(self) -> bool:
        return self.mount == "floor" and self.blocks is not False

    @property
    def needs_front(self) -> bool:
        return self.usable or self.capacity > 0

    @property
    def is_ornament(self) -> bool:
        """What `decor` chooses among. A room without it is still furnished."""
        return not (self.needs_front or self.kind.endswith(("table", "chair")))


def read_objects(file: ContentFile | None = None) -> dict[str, ObjectKind]:
    """The user's table, or else the built-in one, by kind."""
    return {row.kind: row for row in object_rows(file)}


def object_rows(file: ContentFile | None) -> Rows[ObjectKind]:
    return read_table(ObjectKind, file or sample("objects.csv"))
