import click

from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import say, warn
from levelmill_bridge.setup.install import godot_project_at


@click.command("bundle")
@options.project
def command(project: str | None) -> None:
    """Build the runtime that lets an exported game run without Python installed."""
    # Imported here, so that the other commands start sooner.
    from levelmill_bridge.shipping.bundle.building import bundle

    game = godot_project_at(project)
    made = bundle(game, lambda stage: click.echo(f"{stage}...", err=True))
    warn(made.warnings)
    if made.left_out:
        names = ", ".join(made.left_out)
        say(f"Left out, since no recipe reads them and no script names them: {names}\n")
    say(
        f"The bundle for {made.system} is ready: {made.size / 1e6:.0f} MB in {made.folder}\n"
        f"It makes the same as the library for {', '.join(made.recipes)}.\n"
        "Export the game in Godot as usual, and the bundle is put beside it.\n"
    )
