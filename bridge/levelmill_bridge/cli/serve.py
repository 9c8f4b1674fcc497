import sys

import click

from levelmill.model.project import Project
from levelmill_bridge.cli import options


@click.command("serve")
@options.project
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="The loopback port. By default, a free one.",
)
def command(project: str | None, port: int) -> None:
    """Run the server that the add-on otherwise starts by itself.

    It reads a token from the first line of its input, prints 'levelmill port N', and ends when its
    input closes.
    """
    from levelmill_bridge.server.child import main

    root = Project.at(project).root
    if sys.stdin.isatty():
        click.echo("Type the token that clients must send, then Enter.", err=True)
    sys.exit(main(["--project", str(root), "--port", str(port)]))
