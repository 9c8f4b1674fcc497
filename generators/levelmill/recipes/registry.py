"""Finds a recipe by its name or path."""

import os
from pathlib import Path
from typing import TypeAlias

from levelmill.model import limits
from levelmill.model.errors import RecipeError
from levelmill.model.files import ContentFile
from levelmill.model.project import Project
from levelmill.model.sources import locating_file_errors
from levelmill.recipes.builtin import RECIPES
from levelmill.recipes.recipe import Recipe
from levelmill.recipes.toml_recipe import read_recipe
from levelmill.recipes.user_code.catalogue import Catalogue

RecipeLike: TypeAlias = str | os.PathLike[str] | Recipe
ProjectLike: TypeAlias = str | os.PathLike[str] | Project | None


def recipe_names(project: ProjectLike = None) -> list[str]:
    """The built-in recipes, then the project's own. Broken Python is listed too, to be reported."""
    game = Project.at(project)
    known, files = Catalogue(game), game.recipe_files()
    taken = {name.casefold() for name in files}
    in_python = (name for name in known.recipes.names() if name.casefold() not in taken)
    return list(dict.fromkeys([*RECIPES, *files, *in_python, *known.nameless_faults()]))


def find_recipe(recipe: RecipeLike, project: ProjectLike = None) -> Recipe:
    """A recipe of the project, a built-in one, or the one in a TOML file, tried in that order.

    The project's come first, so that a new built-in recipe never takes a name from a game.
    """
    if isinstance(recipe, Recipe):
        return recipe
    if not isinstance(recipe, str | os.PathLike):
        raise RecipeError(f"A recipe is a name, a path or a Recipe, not {recipe!r}.")
    game = Project.at(project)
    with locating_file_errors(game.root):
        return _find(os.fspath(recipe), game, ())


def recipe_in_text(
    name: str, file: ContentFile, text: str, project: Project, extending: tuple[Path, ...] = ()
) -> Recipe:
    """The recipe that `file` would be if it held this text."""
    chain = (*extending, file.path.resolve())
    limits.NESTING.check(len(chain), "The chain of recipes that extend each other")
    return read_recipe(name, file, text, project, lambda base: _find(base, project, chain))


def _find(wanted: str, project: Project, extending: tuple[Path, ...]) -> Recipe:
    wanted = wanted.strip()
    # A project's house.toml that extends "house" means the built-in one.
    if own := _unused(project.recipe_files(wanted), extending):
        name = next(iter(own))
        file = project.find_file(own[name].relative_to(project.root).as_posix(), project.root)
    elif wanted.casefold().endswith(".toml"):
        file = project.find_file(wanted, extending[-1].parent if extending else None)
        name = file.path.stem
    elif found := Catalogue(project).recipes.find(wanted):
        return found
    elif any(path.stem.casefold() == wanted.casefold() for path in extending):
        raise _circle(wanted)
    else:
        raise Catalogue(project).recipes.unknown(wanted, _unused(project.recipe_files(), extending))
    if file.path.resolve() in extending:
        raise _circle(wanted)
    return recipe_in_text(name, file, file.read_text(), project, extending)


def _unused(files: dict[str, Path], extending: tuple[Path, ...]) -> dict[str, Path]:
    return {name: path for name, path in files.items() if path.resolve() not in extending}


def _circle(name: str) -> RecipeError:
    return RecipeError(f"Recipes extend each other in a circle, through '{name}'.")
