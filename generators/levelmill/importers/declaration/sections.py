"""The tables of a set's TOML file, with their keys checked."""

from collections.abc import Collection
from typing import Any, TypeAlias

from levelmill.content.toml_text import spelling
from levelmill.model.errors import ContentError, unknown_name

Section: TypeAlias = dict[str, Any]


def section(key: str, raw: object, known: Collection[str] | None = None, hint: str = "") -> Section:
    """Its keys in one spelling, if they are all `known`. With None, they are left as typed."""
    if not isinstance(raw, dict):
        raise ContentError(f"'{key}' must be a section headed [{key}].")
    if known is None:
        return raw
    table = {spelling(name): value for name, value in raw.items()}
    what = f"[{key}] key" if key else "key"
    faults = [unknown_name(what, name, known) + hint for name in table if name not in known]
    if faults:
        raise ContentError("\n".join(faults))
    return table


def sections(key: str, raw: object, known: Collection[str]) -> list[Section]:
    """One [section], or any number of [[sections]]."""
    hint = " A key for the whole set stands above the first [section]."
    return [section(key, each, known, hint) for each in (raw if isinstance(raw, list) else [raw])]
