import sys

import click

from levelmill import __version__
from levelmill.model.project import CONTENT_FOLDER
from levelmill_bridge.cli.output import say, warn
from levelmill_bridge.setup.install import godot_project_at, install


@click.command("install")
@click.argument("folder", metavar="GODOT_PROJECT_DIR")
def command(folder: str) -> None:
    """Add the add-on to a Godot project, or update it there."""
    project = godot_project_at(folder)
    warn(install(project))
    say(
        f"levelmill {__version__} is installed and enabled in {project}\n"
        f"It will run {sys.executable}\n"
        f"Your recipes, tables and generators go in {project / CONTENT_FOLDER}\n"
        "Now open the project in Godot. If it is open, choose Project > Reload Current Project.\n"
    )
