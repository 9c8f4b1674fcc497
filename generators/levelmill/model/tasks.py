"""Tasks, the board that lists them, and the check that one is done."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from levelmill.model.level import Level
from levelmill.model.records import Item, LevelRef
from levelmill.model.result import Result, plain

TaskKind = Literal["item", "several", "category", "distinct", "valuable", "room", "object"]


class Find(NamedTuple):
    """An item, and the kinds of place that it was taken from."""

    item: Item
    room_kind: str = ""
    object_kind: str = ""


class Source(Struct):
    """Where an item lies: a city's building, an object inside it, and an index in its items."""

    building: int
    object: int
    item: int


class Task(Struct):
    """Asks for `count` items that meet every condition. An empty condition is always met."""

    id: int
    kind: TaskKind
    count: int = 1
    item: str = ""
    category: str = ""
    room_kind: str = ""
    object_kind: str = ""
    least_value: int = 0
    distinct: bool = False  # whether each must have another name
    text: str = ""
    difficulty: int = 0
    stars: int = 1  # the difficulty, from 1 to 5
    reward: int = 0
    sources: list[Source] = []  # one way to do it, which takes nothing that another task's needs

    def accepts(self, find: Find) -> bool:
        return (
            self.item in ("", find.item.name)
            and self.category in ("", find.item.category)
            and self.room_kind in ("", find.room_kind)
            and self.object_kind in ("", find.object_kind)
            and find.item.value >= self.least_value
        )

    def pick(self, finds: Sequence[Find]) -> list[int]:
        """The indices in `finds` of the cheapest items that count, up to as many as it asks for."""
        fitting = (index for index, find in enumerate(finds) if self.accepts(find))
        picked: dict[object, int] = {}
        for index in sorted(fitting, key=lambda index: finds[index].item.value):
            picked.setdefault(finds[index].item.name if self.distinct else index, index)
        return list(picked.values())[: self.count]

    def is_completed_by(self, finds: Sequence[Find]) -> bool:
        return len(self.pick(finds)) == self.count


class TaskBoard(Result):
    type = "task_board"

    def __init__(self, city: LevelRef, tasks: list[Task]) -> None:
        super().__init__()
        self.city = city
        self.tasks = tasks

    def to_dict(self) -> dict[str, Any]:
        return {**self.header(), "city": plain(self.city), "tasks": plain(self.tasks)}


def finds_in(level: Level) -> dict[tuple[int, int], Find]:
    """Every item in a level, by its object's id and its index in that object."""
    return {
        (thing.id, index): Find(
            item, level.rooms[thing.room].kind if thing.room >= 0 else "", thing.kind
        )
        for thing in level.objects
        for index, item in enumerate(thing.items)
    }
