"""What each kind of task can ask for, how it is worded, and what it pays."""

import bisect
import math
from collections import Counter
from collections.abc import Iterator, Sequence

from levelmill.layouts.tasks.inventory import CityItem, Inventory
from levelmill.model.rng import Rng
from levelmill.model.tasks import Find, Task, TaskKind

_VALUABLE_SHARE = 20  # the most expensive one in this many is valuable
_TEXTS: dict[TaskKind, str] = {
    "item": "Fetch: {item}",
    "several": "Fetch: {item} x{count}",
    "category": "Fetch {count} {category} items",
    "distinct": "Fetch {count} different {category} items",
    "valuable": "Fetch one piece worth at least {least_value}",
    "room": "Fetch {count} {things} from any {room_kind}",
    "object": "Fetch {count} {things} from any {object_kind}",
}
_POINTS_A_BUILDING = 3
_POINTS_A_LOCK = 4
_WEIGHT_A_POINT = 5
# A task must pay better than selling what it asks for.
_PERCENT_OF_VALUE = 125
_POINTS_FOR_MORE_STARS = (10, 20, 40, 80)


def possible_tasks(
    kind: TaskKind, finds: Sequence[Find], most_items: int, rng: Rng
) -> Iterator[Task]:
    """In random order, the tasks of this kind that `finds` can complete."""
    if kind == "valuable":
        for value in rng.shuffled(_high_values(finds)):
            yield Task(0, kind, least_value=value)
        return
    min_count = 2 if kind in ("several", "category", "distinct") else 1
    max_count = 1 if kind == "item" else most_items
    for subject, supply in rng.shuffled(sorted(_supplies(kind, finds).items())):
        if subject and supply >= min_count:
            # About half the supply at most, so that the player need not find every last one.
            count = rng.between(min_count, max(min_count, min(max_count, supply // 2)))
            yield Task(
                0,
                kind,
                count,
                item=subject if kind in ("item", "several") else "",
                category=subject if kind in ("category", "distinct") else "",
                room_kind=subject if kind == "room" else "",
                object_kind=subject if kind == "object" else "",
                distinct=kind == "distinct",
            )


def text_of(task: Task) -> str:
    names = ("item", "category", "room_kind", "object_kind")
    return _TEXTS[task.kind].format(
        count=task.count,
        things="thing" if task.count == 1 else "things",
        least_value=task.least_value,
        **{name: getattr(task, name).replace("_", " ") for name in names},
    )


def _supplies(kind: TaskKind, finds: Sequence[Find]) -> Counter[str]:
    match kind:
        case "category":
            return Counter(find.item.category for find in finds)
        case "distinct":
            named = {(find.item.category, find.item.name) for find in finds}
            return Counter(category for category, _ in named)
        case "room":
            return Counter(find.room_kind for find in finds)
        case "object":
            return Counter(find.object_kind for find in finds)
    return Counter(find.item.name for find in finds)


def _high_values(finds: Sequence[Find]) -> list[int]:
    """The most expensive items' values, each rounded down to one leading digit."""
    values = sorted((find.item.value for find in finds if find.item.value > 0), reverse=True)
    highest = values[: len(values) // _VALUABLE_SHARE + 1]
    return sorted({value - value % 10 ** (len(str(value)) - 1) for value in highest})


def price(task: Task, items: list[CityItem], inventory: Inventory, pay: int) -> None:
    """Difficulty adds up the search, the locks, the load and the worth of what is given away."""
    fitting = [entry for entry in inventory.items if task.accepts(entry.find)]
    buildings_to_search = _rounded_up(task.count * inventory.opened, len(fitting))
    locks_to_open = _rounded_up(task.count * sum(entry.locked for entry in fitting), len(fitting))
    weight = math.fsum(entry.find.item.weight for entry in items)
    worth = sum(entry.find.item.value for entry in items)
    task.difficulty = (
        task.count * (2 if task.distinct else 1)
        + buildings_to_search * _POINTS_A_BUILDING
        + locks_to_open * _POINTS_A_LOCK
        + int(weight / _WEIGHT_A_POINT)
        + _rounded_up(worth * _PERCENT_OF_VALUE, 100 * pay)
    )
    task.stars = 1 + bisect.bisect_right(_POINTS_FOR_MORE_STARS, task.difficulty)
    task.reward = task.difficulty * pay


def _rounded_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)
