"""Reads a recipe's [floors.RANGE] and [growth] sections, and finds the line of a fault in them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from levelmill.content.toml_text import lower_keys, spelling
from levelmill.model.errors import LevelmillError, RecipeError
from levelmill.recipes.floors import Floors, Growth
from levelmill.recipes.recipe import Recipe
from levelmill.recipes.resolving import FindFile, with_checked_floors

_Faults: TypeAlias = list[tuple[str, LevelmillError]]  # each with its dotted path in the file

_RANGE = re.compile(r"\s*(\d{1,9})\s*(?:(\+|[-–]|to)\s*(\d{1,9})?)?\s*")
_HEADER = re.compile(r"\s*\[\[?([^\[\]]+)\]\]?\s*(#.*)?")
_SETTING = re.compile(r"""([\w\s."'+-]+)=""")
_GROWTH_KEYS = {"each", "cap"}


def add_floors(
    recipe: Recipe, table: Mapping[str, Any], file_name: str, text: str, find_file: FindFile
) -> Recipe:
    """Names the faults of every floor at once."""
    faults: _Faults = []
    sections = _sections(table.get("floors", {}), faults)
    growth = {**recipe.growth, **dict(_growth("growth", table.get("growth", {}), faults))}
    whole = replace(recipe, floors=[*recipe.floors, *sections.values()], growth=growth)
    checked, found = with_checked_floors(whole, find_file)
    for section, key, error in found:
        label = next((label for label, each in sections.items() if each is section), None)
        if section and label is None:
            error = type(error)(f"In the recipe that it extends, {section.title}: {error}")
        faults.append((f"floors.{label}.{key}" if section else f"growth.{key}", error))
    if faults:
        messages = (f"{file_name}{line_of(path, text)}: {error.message}" for path, error in faults)
        raise type(faults[0][1])("\n".join(messages))
    return checked


def without_floors(text: str) -> str:
    """With those sections' lines blank, so that a key that they repeat is found only once."""
    lines = zip(text.split("\n"), _paths(text), strict=True)
    return "\n".join("" if at.startswith(("floors.", "growth.")) else line for line, at in lines)


def _sections(entries: object, faults: _Faults) -> dict[str, Floors]:
    advice = "Head a section for floors like [floors.5], [floors.1-3], or [floors.6-] for 6 and on."
    if not isinstance(entries, dict):
        faults.append(("floors", RecipeError(advice)))
        return {}
    sections = {}
    for label, params in entries.items():
        try:
            if not (span := _RANGE.fullmatch(label)) or not isinstance(params, dict):
                raise RecipeError(advice)
            last = span[3] if span[2] else span[1]
            sections[label] = Floors(int(span[1]), int(last) if last else None, params)
        except RecipeError as error:
            faults.append((f"floors.{label}", error))
    return sections


def _growth(path: str, entry: object, faults: _Faults) -> Iterator[tuple[str, Growth]]:
    key = spelling(path.partition(".")[2])
    settings: dict[str, Any] = lower_keys(entry) if isinstance(entry, dict) else {"each": entry}
    if key and "each" in settings and _GROWTH_KEYS.issuperset(settings):
        yield key, Growth(**settings)
    elif isinstance(entry, dict) and _GROWTH_KEYS.isdisjoint(settings):
        for name, inner in entry.items():
            yield from _growth(f"{path}.{name}", inner, faults)
    else:
        advice = f"Under [growth], write {key or 'rooms'} = {{ each = 2, cap = 20 }}."
        faults.append((path, RecipeError(f"A growth has 'each' and may have 'cap'. {advice}")))


def line_of(path: str, text: str) -> str:
    """The line that sets this dotted path, or else the table that holds it."""
    paths, parts = _paths(text), _plain(path).split(".")
    while len(parts) > (1 if "." in path else 0):
        start = ".".join(parts) + "."
        if lines := [at for at, each in enumerate(paths, 1) if each.startswith(start)]:
            return f", line {lines[0]}"
        parts.pop()
    return ""


def _paths(text: str) -> list[str]:
    """For each line, the dotted path that it sets or lies under, ending in a dot."""
    paths, section = [], ""
    for line in text.split("\n"):
        if header := _HEADER.fullmatch(line):
            section = _plain(header[1]) + "."
        setting = _SETTING.match(line)
        paths.append(section + (_plain(setting[1]) + "." if setting else ""))
    return paths


def _plain(path: str) -> str:
    return ".".join(spelling(part.strip().strip("\"'")) for part in path.split("."))
