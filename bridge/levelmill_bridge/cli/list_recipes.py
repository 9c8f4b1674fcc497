import click

from levelmill import LevelmillError, find_recipe, recipe_names
from levelmill.model.project import Project
from levelmill.recipes.user_code.catalogue import Catalogue
from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import prints_to_stderr, say, say_json, say_table, warn


@click.command("list")
@options.project
@options.as_json
def command(project: str | None, as_json: bool) -> None:
    """List the recipes: the built-in ones, then the project's."""
    recipes = []
    with prints_to_stderr():
        for name in recipe_names(project):
            try:
                recipes.append(find_recipe(name, project))
            except LevelmillError as error:  # one broken file must not hide the others
                warn([f"Recipe '{name}' is left out. {error.message}"])
        known = Catalogue(Project.at(project))
        parts = {
            "Layouts for your own recipes": known.layouts.names(),
            "Steps": known.steps.names(),
            "Functions for GDScript": known.functions.names(),
        }
    if as_json:
        say_json([recipe.to_dict() for recipe in recipes])
        return
    say_table(("Recipe", "Description"), ((recipe.name, recipe.summary) for recipe in recipes))
    say("\n" + "".join(f"{title}: {', '.join(names)}\n" for title, names in parts.items() if names))
