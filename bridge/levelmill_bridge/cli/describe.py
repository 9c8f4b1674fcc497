from collections.abc import Iterable

import click
import msgspec

from levelmill import Recipe, find_recipe, recipe_names
from levelmill.model.generator import Generator
from levelmill.model.project import Project
from levelmill.recipes.parameters import Parameter, parameters_of, shown
from levelmill.recipes.user_code.catalogue import Catalogue
from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import prints_to_stderr, say, say_json, say_table

PARAMETER_HEADINGS = ("Parameter", "Default", "Allowed", "Meaning")
_KINDS_IN_WORDS = {
    "int": "whole number",
    "float": "number",
    "bool": "true, false",
    "point": "x,y",
    "list": "names",
}


@click.command("describe")
@click.argument("recipe")
@options.project
@options.as_json
def command(recipe: str, project: str | None, as_json: bool) -> None:
    """Show a recipe's parameters, with defaults and ranges.

    RECIPE may also name a layout or a step.
    """
    with prints_to_stderr():
        found = _find(recipe, Project.at(project))
    if isinstance(found, Recipe):
        _describe_recipe(found, as_json)
    else:
        _describe_generator(found, as_json)


def _find(name: str, project: Project) -> Recipe | Generator:
    known, wanted = Catalogue(project), name.strip().casefold()
    recipes = recipe_names(project)
    if wanted in map(str.casefold, recipes) or wanted.endswith(".toml"):
        return find_recipe(name, project)
    if generator := known.layouts.find(wanted) or known.steps.find(wanted):
        return generator
    raise known.recipes.unknown(name, [*recipes, *known.steps.names()])


def _describe_recipe(recipe: Recipe, as_json: bool) -> None:
    if as_json:
        say_json(recipe.to_dict())
        return
    stages = ", then ".join([recipe.layout.name, *(step.id for step in recipe.named_steps)])
    say(f"{recipe.name}: {recipe.summary}\nVersion {recipe.version}. It runs {stages}.\n\n")
    _say_parameters(recipe.parameters().values())


def _describe_generator(generator: Generator, as_json: bool) -> None:
    parameters = parameters_of(generator.params)
    if as_json:
        heading = {key: getattr(generator, key) for key in ("name", "description", "version")}
        say_json({**heading, "parameters": [each.to_dict() for each in parameters]})
        return
    say(f"{generator.name}: {generator.description}\nVersion {generator.version}.\n\n")
    _say_parameters(parameters)


def _say_parameters(parameters: Iterable[Parameter]) -> None:
    say_table(PARAMETER_HEADINGS, map(parameter_row, parameters))


def parameter_row(parameter: Parameter) -> tuple[str, str, str, str]:
    return parameter.name, _default(parameter), _allowed(parameter), parameter.description


def _default(parameter: Parameter) -> str:
    """As it would be typed after --set."""
    value = shown(parameter.default)
    if isinstance(value, list | tuple) and parameter.kind != "data":
        return ",".join(map(str, value))
    if value is None:
        return "none"
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def _allowed(parameter: Parameter) -> str:
    low, high = parameter.least, parameter.most
    if parameter.choices:
        return ", ".join(parameter.choices)
    if low is None and high is None:
        return _KINDS_IN_WORDS.get(parameter.kind, parameter.kind)
    if low is None or high is None:
        return f"{low} or more" if high is None else f"up to {high}"
    return f"{low} to {high}"
