"""Reads a recipe from a TOML file."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from levelmill.content.toml_text import located, lower_keys, parse_toml
from levelmill.model.errors import LevelmillError, RecipeError, unknown_name
from levelmill.model.files import ContentFile
from levelmill.model.project import Project
from levelmill.recipes.floors import Floors
from levelmill.recipes.pins import checked_pins
from levelmill.recipes.recipe import NamedStep, Recipe
from levelmill.recipes.toml_floors import add_floors, line_of, without_floors
from levelmill.recipes.user_code.catalogue import Catalogue, Section

T = TypeVar("T")

RECIPE_FORMAT = 1
_KEYS = (
    "format",
    "description",
    "layout",
    "extends",
    "params",
    "steps",
    "floors",
    "growth",
    "pins",
)


def read_recipe(
    name: str, file: ContentFile, text: str, project: Project, find_base: Callable[[str], Recipe]
) -> Recipe:
    def find_file(path: str) -> ContentFile:
        return project.find_file(path, file.path.parent)

    try:
        table = lower_keys(parse_toml(text, RecipeError))
        _check_keys(table)
        recipe, params = _assemble(name, table, find_base, Catalogue(project))
        if "floors" in table or "growth" in table:  # so that [params] may set `floor`
            recipe = replace(recipe, floors=recipe.floors or [Floors(1, None)])
        values = recipe.checked(params, find_file)
    except LevelmillError as error:
        if error.file:  # in the Python or the recipe that this one builds on
            raise
        raise located(error, file.name, without_floors(text)) from None
    try:
        pins = checked_pins(table["pins"], recipe.step_ids) if "pins" in table else recipe.pins
    except LevelmillError as error:
        raise error.within(file.name + line_of("pins", text)) from None
    # What this file sets for all floors outranks the sections of the recipe that it extends.
    inherited = [
        replace(each, params={key: raw for key, raw in each.params.items() if key not in values})
        for each in recipe.floors
    ]
    recipe = replace(recipe, params={**recipe.params, **values}, floors=inherited)
    recipe = replace(recipe, pins=pins, file=file.path)
    return add_floors(recipe, table, file.name, text, find_file) if recipe.has_floors else recipe


def _check_keys(table: Mapping[str, Any]) -> None:
    if table.get("format", RECIPE_FORMAT) != RECIPE_FORMAT:
        raise RecipeError(
            f"'format' is {table['format']!r}, and this levelmill reads {RECIPE_FORMAT}. "
            "Update levelmill to open it."
        )
    faults = [
        unknown_name("key", key, _KEYS) + " Parameters belong under [params]."
        for key in table
        if key not in _KEYS
    ]
    if faults:
        raise RecipeError("\n".join(faults))
    if ("layout" in table) == ("extends" in table):
        raise RecipeError(
            'A recipe begins with one of layout = "house" (that layout alone) and '
            'extends = "house" (that recipe, with its steps), above any [section].'
        )


def _assemble(
    name: str, table: Mapping[str, Any], find_base: Callable[[str], Recipe], known: Catalogue
) -> tuple[Recipe, dict[str, Any]]:
    if "extends" in table:
        base = find_base(_entry(table, "extends", str, "a recipe's name in quotes"))
    else:
        base = Recipe(name, _named("layout", table, "layout", known.layouts))
    steps = list(base.named_steps)
    params = dict(_entry(table, "params", dict, "a [params] section"))
    for entry in _entry(table, "steps", list, "sections headed [[steps]], in double brackets"):
        settings = lower_keys(entry) if isinstance(entry, dict) else {"kind": entry}
        step = _named("step", settings, "kind", known.steps)
        step_id = _entry(settings, "id", str, "text in quotes").strip() or step.name
        if any(step_id == inherited.id for inherited in base.named_steps):
            raise RecipeError(
                f"Recipe '{base.name}' has the step '{step_id}' already. To change it, write "
                f"{step_id}.NAME = VALUE under [params]. To run it twice, give this one an id."
            )
        steps.append(NamedStep(step_id, step))
        params |= {
            f"{step_id}.{key}": value
            for key, value in settings.items()
            if key not in ("kind", "id")
        }
    description = _entry(table, "description", str, "text in quotes") or base.description
    return replace(base, name=name, steps=steps, description=description), params


def _named(what: str, table: Mapping[str, Any], key: str, known: Section[T]) -> T:
    name = _entry(table, key, str, f"a {what}'s name in quotes").strip()
    if not name:
        raise RecipeError(f"A {what} needs '{key}': one of {', '.join(known.names())}.")
    return known.get(name)


def _entry(table: Mapping[str, Any], key: str, expected: type[T], in_words: str) -> T:
    value = table.get(key, expected())
    if not isinstance(value, expected):
        raise RecipeError(f"'{key}' must be {in_words}.")
    return value
