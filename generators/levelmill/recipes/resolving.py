"""The values that one request runs with, and the check of every floor's values."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from levelmill.content.toml_text import spelling
from levelmill.model.errors import ContentError, LevelmillError, ParameterError, RecipeError
from levelmill.model.files import ContentFile
from levelmill.model.generator import Generator, Params
from levelmill.recipes.floors import FLOOR, Floors, Growth
from levelmill.recipes.parameters import Parameter, parameters_of
from levelmill.recipes.recipe import Recipe

FindFile: TypeAlias = Callable[[str], ContentFile]


class Fault(NamedTuple):
    section: Floors | None  # None for the growth
    key: str
    error: LevelmillError


def resolve(recipe: Recipe, given: Mapping[str, Any], find_file: FindFile) -> dict[str, Any]:
    """The defaults, then the recipe's values, then its floor's, then those that are given."""
    if not isinstance(given, Mapping):
        raise ParameterError(f"Parameters are a dictionary of names and values, not {given!r}.")
    values = _own_values(recipe, find_file)
    explicit = recipe.checked(given, find_file)
    if recipe.has_floors:
        recipe, faults = with_checked_floors(recipe, find_file)
        if faults:
            raise type(faults[0].error)(
                "\n".join(_describe_fault(recipe, fault) for fault in faults)
            )
        values = _on_floor(recipe, values, (values | explicit)[FLOOR.name])
    return values | explicit


def params_for(generator: Generator, prefix: str, values: Mapping[str, Any]) -> Params:
    names = (parameter.name for parameter in parameters_of(generator.params))
    return generator.params(**{name: values[prefix + name] for name in names})


def with_checked_floors(recipe: Recipe, find_file: FindFile) -> tuple[Recipe, list[Fault]]:
    """The recipe with its floors' values in their declared types, and what is wrong in any."""
    faults: list[Fault] = []
    sections = [
        replace(section, params=_checked_section(recipe, section, find_file, faults))
        for section in recipe.floors
    ]
    values = _own_values(recipe, find_file)
    checked = replace(recipe, floors=sections, growth=_checked_growth(recipe, values, faults))
    for written, section in zip(recipe.floors, sections, strict=True):
        on_floor = {**_on_floor(checked, values, section.first), **section.params}
        faults += [Fault(written, *found) for found in _params_errors(checked, section, on_floor)]
    return checked, faults


def _own_values(recipe: Recipe, find_file: FindFile) -> dict[str, Any]:
    defaults = {key: parameter.default for key, parameter in recipe.declared.items()}
    return defaults | recipe.checked(recipe.params, find_file)


def _on_floor(recipe: Recipe, values: Mapping[str, Any], floor: int) -> dict[str, Any]:
    """A number grows from the first floor of the section that set it."""
    result = {**values, FLOOR.name: floor}
    set_on: dict[str, int] = {}
    for section in recipe.floors:
        if section.holds(floor):
            result |= section.params
            set_on |= dict.fromkeys(section.params, section.first)
    for key, growth in recipe.growth.items():
        if result[key] is not None:
            floors = floor - set_on.get(key, 1)
            result[key] = growth.grown(recipe.declared[key], result[key], floors)
    return result


def _checked_section(
    recipe: Recipe, section: Floors, find_file: FindFile, faults: list[Fault]
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, raw in recipe.flattened(section.params):
        try:
            if spelling(key) == FLOOR.name:
                raise RecipeError("A floor's section can't set 'floor'. Remove it.")
            values |= recipe.checked({key: raw}, find_file)
        except LevelmillError as error:
            faults.append(Fault(section, key, error))
    return values


def _checked_growth(
    recipe: Recipe, values: Mapping[str, Any], faults: list[Fault]
) -> dict[str, Growth]:
    checked = {}
    for written, growth in recipe.growth.items():
        try:
            key = recipe.key_of(written)
            _check_can_grow(recipe.declared[key], values[key], growth)
            checked[key] = growth
        except LevelmillError as error:
            faults.append(Fault(None, written, error))
    return checked


def _check_can_grow(parameter: Parameter, value: object, growth: Growth) -> None:
    key = parameter.name
    if key == FLOOR.name or type(value) not in (int, float):
        raise ParameterError(
            f"'{key}' can't grow. Only a layout's or a step's number can, once it has a value."
        )
    for number in (growth.each, 0 if growth.cap is None else growth.cap):
        if type(number) not in (int, float) or not math.isfinite(number) or abs(number) > 2**53:
            raise ParameterError(f"'{key}' needs numbers for 'each' and 'cap', not {number!r}.")


def _params_errors(
    recipe: Recipe, section: Floors, values: Mapping[str, Any]
) -> Iterator[tuple[str, LevelmillError]]:
    """What generators' Params refuse in `__post_init__`, such as a name that a table lacks."""
    generators: dict[str, Generator] = {"": recipe.layout}
    generators |= {f"{step_id}.": step for step_id, step in recipe.named_steps}
    for prefix, generator in generators.items():
        names = (parameter.name for parameter in parameters_of(generator.params))
        if changed := [name for name in names if prefix + name in section.params]:
            try:
                params_for(generator, prefix, values)
            except (ParameterError, ContentError) as error:  # stale rooms must reach the bridge
                named = [word for word in error.message.split("'") if word in changed]
                yield prefix + (named or changed)[0], error


def _describe_fault(recipe: Recipe, fault: Fault) -> str:
    where = fault.section.title if fault.section else "growth"
    return f"Recipe '{recipe.name}', {where}: {fault.error.message}"
