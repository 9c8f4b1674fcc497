import sys

import click

from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import say
from levelmill_bridge.setup.install import godot_project_at


@click.command("embed")
@options.project
def command(project: str | None) -> None:
    """Build the extension that runs Python inside Godot, with this machine's C compiler."""
    from levelmill_bridge.shipping.native.building import embed

    folder = embed(godot_project_at(project))
    say(
        f"The extension is in {folder}\n"
        f"It has been seen to start {sys.executable}\n"
        'To use it, set Project Settings > Levelmill > Python > Host to "embedded".\n'
    )
