"""A piece's own settings, which sets, text pictures and editors' properties all spell alike."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from levelmill.importers.declaration import values
from levelmill.model.pieces import END_CAP

Settings: TypeAlias = Mapping[str, Any]  # values for Piece's fields, by their names

_ALL_TURNS = (0, 1, 2, 3)


def name_of(key: str, raw: object) -> str:
    """`BossRoom` and `Boss room` are both boss_room."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", values.text(key, raw))
    return re.sub(r"[\s_-]+", "_", spaced.casefold())


def _kind(key: str, raw: object) -> str:
    kind = name_of(key, raw)
    if not kind:
        raise values.wrong(key, "a name", raw)
    return END_CAP if kind in ("cap", "endcap") else kind


def _tags(key: str, raw: object) -> tuple[str, ...]:
    names = (name_of(key, each) for each in values.entries(raw) if each is not None)
    return tuple(dict.fromkeys(name for name in names if name))


def _turns(key: str, raw: object) -> tuple[int, ...]:
    word = str(raw).strip().casefold()
    if word in ("all", "any", "yes", "true"):
        return _ALL_TURNS
    if word in ("none", "no", "false"):
        return (0,)
    angles = {values.whole(key, each) for each in values.entries(raw)} or {0}
    if angles <= set(_ALL_TURNS):
        return tuple(sorted(angles))
    if any(angle % 90 for angle in angles):
        raise values.wrong(key, "all, none, or some of 0, 90, 180 and 270", raw)
    return tuple(sorted({angle // 90 % 4 for angle in angles}))


READERS: dict[str, Callable[[str, object], Any]] = {
    "kind": _kind,
    "tags": _tags,
    "weight": values.number,
    "least_count": values.whole,
    "most_count": values.maximum,
    "least_depth": values.whole,
    "most_depth": values.maximum,
    "turns": _turns,
    "mirror": values.truth,
}


def read_settings(table: Mapping[str, object]) -> Settings:
    """The settings among the table's entries."""
    return {key: READERS[key](key, raw) for key, raw in table.items() if key in READERS}


def contradiction(settings: Settings) -> str | None:
    for what in ("count", "depth"):
        minimum, maximum = settings.get(f"least_{what}", 0), settings.get(f"most_{what}")
        if maximum is not None and minimum > maximum:
            return f"'least_{what}' is {minimum}, which is more than 'most_{what}', {maximum}."
    return None
