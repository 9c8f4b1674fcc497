"""What the previews share: labels, captions, and the order in which things are drawn."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from levelmill.model.errors import shorten
from levelmill.model.level import Level
from levelmill.model.records import LevelObject, Lock
from levelmill.model.storeys import STOREY, is_storey

T = TypeVar("T")

_MOUNTS_FROM_BELOW = ("flat", "floor", "wall")


def look_up(table: Mapping[str, T], name: str) -> T | None:
    """The entry for `name`, or for what it refines: `wall.brick` falls back on `wall`."""
    while name and name not in table:
        name = name.rpartition(".")[0]
    return table.get(name)


def readable(name: str) -> str:
    return _on_one_line(name.replace("_", " "))


def caption(level: Level) -> str:
    parts = [f"{level.recipe}, seed {shorten(level.seed, 40)}"] if level.recipe else []
    parts += [f"storey {level.data[STOREY]}"] if is_storey(level) else []
    parts.append(f"{level.size[0]}x{level.size[1]} cells")
    counts = (
        ("room", level.rooms),
        ("door", level.doors),
        ("object", level.objects),
        ("actor", level.actors),
    )
    parts += [f"{len(of):,} {noun}{'s' * (len(of) > 1)}" for noun, of in counts if of]
    return _on_one_line(", ".join(parts))


def in_drawing_order(objects: Iterable[LevelObject]) -> list[LevelObject]:
    return sorted(objects, key=lambda thing: _MOUNTS_FROM_BELOW.index(thing.mount))


def _on_one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def encodable(text: str, encoding: str) -> str:
    """With a question mark for each letter that the encoding lacks."""
    return text.encode(encoding, "replace").decode(encoding)


def lock_labels(level: Level) -> dict[int, str]:
    """Progress locks count 1, 2, 3, and treasure locks T1, T2, T3."""
    labels: dict[int, str] = {}
    for role, prefix in (("progress", ""), ("treasure", "T")):
        locks = (lock for lock in level.locks if lock.role == role)
        labels |= {lock.id: f"{prefix}{number}" for number, lock in enumerate(locks, 1)}
    return labels


def describe_lock(lock: Lock, label: str) -> str:
    return f"lock {label} needs {' + '.join(map(readable, lock.needs))}"
