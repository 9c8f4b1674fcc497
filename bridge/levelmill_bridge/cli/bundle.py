import click

from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import say, warn
from levelmill_bridge.setup.install import godot_project_at
from levelmill_bridge.shipping.parts.systems import SYSTEMS, system_named


@click.command("bundle")
@click.option("--target", metavar="SYSTEM", help=f"{', '.join(SYSTEMS)}. By default, this system.")
@options.project
def command(target: str | None, project: str | None) -> None:
    """Build the runtime that lets an exported game run without Python installed."""
    # Imported here, so that the other commands start sooner.
    from levelmill_bridge.shipping.bundle.building import bundle

    system, game = system_named(target), godot_project_at(project)
    made = bundle(game, system, lambda stage: click.echo(f"{stage}...", err=True))
    warn(made.warnings)
    say(made.summary())
