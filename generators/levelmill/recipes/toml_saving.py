"""Writes a designer's settings as a recipe, keeping what they wrote in the file by hand."""

import os
import re
import unicodedata
from collections.abc import Iterator, Mapping, MutableMapping
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
import tomlkit

from levelmill.content.toml_text import plain_marks, spelling
from levelmill.model.errors import RecipeError, shorten
from levelmill.model.files import ContentFile, write_atomically
from levelmill.model.project import Project
from levelmill.model.sources import locating_file_errors, shown_path
from levelmill.recipes.parameters import shown
from levelmill.recipes.pins import Pins, PinsLike, checked_pins
from levelmill.recipes.recipe import Recipe
from levelmill.recipes.registry import ProjectLike, find_recipe, recipe_in_text

_Table: TypeAlias = MutableMapping[str, Any]

_NAME_PART = re.compile(r"\w([\w .'()+-]{0,80}[\w)])?")
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_BASE_KEYS = ("layout", "extends", "steps", "floors", "growth", "params", "pins")


class RecipeExistsError(RecipeError):
    code = "exists"


def save_recipe(
    name: str,
    base: str,
    params: Mapping[str, Any] | None = None,
    pins: PinsLike | None = None,
    *,
    overwrite: bool = False,
    project: ProjectLike = None,
) -> Path:
    """Saves `base` with these values and pins as the project's recipe `name`.

    If `base` is that recipe itself, its file is edited. With no `pins`, it keeps those of `base`.
    """
    game, name = Project.at(project), _checked_name(name)
    with locating_file_errors(game.root):
        file = game.find_file(f"{name}.toml", game.content)
        exists = file.path.exists()
        if exists and not (overwrite and game.recipe_files(name)):
            raise RecipeExistsError(f"There is a file {file.name} already. Choose another name.")
        recipe = find_recipe(base, game)
        values = recipe.checked(params or {}, game.find_file)
        document = _parsed(file) if exists else tomlkit.document()
        if not exists or recipe.file != file.path:
            _extend(document, base, recipe, values)
        _set_values(document, recipe, values, file)
        pins = recipe.pins if pins is None else checked_pins(pins, recipe.step_ids)
        _set_pins(document, recipe, pins, values)
        text = tomlkit.dumps(document)
        recipe_in_text(name, file, text, game)  # refuses a circle before anything is lost
        line_end = "\r\n" if exists and b"\r" in file.read_bytes() else "\n"
        write_atomically(file.path, text.replace("\n", line_end).encode())
    return file.path


def _checked_name(typed: str) -> str:
    name = re.sub(r"(?i)\.toml$", "", unicodedata.normalize("NFC", typed).strip())
    parts = name.replace("\\", "/").split("/")
    if not all(
        _NAME_PART.fullmatch(part) and not _WINDOWS_DEVICE.fullmatch(part) for part in parts
    ):
        raise RecipeError(
            f"A recipe can't be named '{shorten(typed)}', since that is no file's name on every "
            "system. Use letters, digits, spaces, - and _, and / for a folder."
        )
    return "/".join(parts)


def _parsed(file: ContentFile) -> _Table:
    text = file.read_text()
    for spelt in (text, plain_marks(text)):
        try:
            return tomlkit.parse(spelt)
        except tomlkit.exceptions.TOMLKitError as error:
            cause = error
    raise RecipeError(f"{file.name} is not valid TOML, so it is left as it is: {cause}.")


def _extend(document: _Table, base: str, recipe: Recipe, values: Mapping[str, Any]) -> None:
    """Steps that the file adds to the same base stay, and so do their values."""
    if str(document.get(_key(document, "extends"), "")).casefold() == base.casefold():
        undone = {spelling(name) for name in recipe.declared if name not in values}
        for table, key, full in list(_settings(document)):
            if full in undone:
                del table[key]
        return
    for key in [key for key in document if spelling(key) in _BASE_KEYS]:
        del document[key]
    document["extends"] = base


def _set_values(
    document: _Table, recipe: Recipe, values: Mapping[str, Any], file: ContentFile
) -> None:
    locations = {full: (table, key) for table, key, full in _settings(document)}
    parameters = recipe.parameters()
    for name, value in values.items():
        written = _written(value, file)
        if spelling(name) in locations:
            table, key = locations[spelling(name)]
            if table[key] != written:
                table[key] = written
        elif written != _written(parameters[name].default, file):
            document.setdefault(_key(document, "params"), tomlkit.table())[name] = written


def _settings(document: _Table) -> Iterator[tuple[_Table, str, str]]:
    """Each entry that sets a value for all floors: the table, its key, and the full name."""
    params = document.get(_key(document, "params"), {})
    for key, value in params.items():
        yield params, key, spelling(key)
        if isinstance(value, MutableMapping):
            yield from ((value, inner, spelling(f"{key}.{inner}")) for inner in value)
    for step in document.get(_key(document, "steps"), []):
        if isinstance(step, MutableMapping):
            step_id = step.get(_key(step, "id")) or step.get(_key(step, "kind"))
            yield from ((step, key, spelling(f"{step_id}.{key}")) for key in step)


def _written(value: object, recipe_file: ContentFile) -> Any:
    if isinstance(value, ContentFile):
        if value.path.resolve().is_relative_to(recipe_file.path.parent.resolve()):
            return Path(os.path.relpath(value.path, recipe_file.path.parent)).as_posix()
        return shown_path(value.path, value.root)
    if value is None:
        return "none"
    text = msgspec.json.encode(value).decode()
    has_null = not isinstance(value, str) and "null" in text  # which TOML can't write
    return text if has_null else _inline(msgspec.json.decode(text))


def _set_pins(document: _Table, recipe: Recipe, pins: Pins, values: Mapping[str, Any]) -> None:
    key = _key(document, "pins")
    if not pins and (not recipe.pins or "extends" not in map(spelling, document)):  # else, empty
        document.pop(key, None)
        return
    parameters = recipe.parameters()
    pins = pins.located({n: shown(values.get(n, parameters[n].default)) for n in recipe.keyed_by})
    table = document.setdefault(key, tomlkit.table())
    wanted = msgspec.to_builtins(pins) if pins else {}
    for old in [old for old in table if old not in wanted]:
        del table[old]
    for field, value in wanted.items():
        table[field] = _inline(value)


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(_inline(each) for each in value)
        return array.multiline(any(isinstance(each, dict) for each in value))
    return value


def _key(table: Mapping[str, Any], wanted: str) -> str:
    """As the user spelt it."""
    return next((key for key in table if spelling(key) == wanted), wanted)
