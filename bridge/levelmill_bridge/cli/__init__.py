"""The `levelmill` command. Each subcommand has a module of its own."""

import io
import sys
from collections.abc import Sequence
from typing import Any

import click

from levelmill import LevelmillError, __version__
from levelmill.model.errors import unknown_name
from levelmill_bridge.cli import (
    addon,
    bake,
    bundle,
    check,
    describe,
    doctor,
    embed,
    generate,
    import_rooms,
    install,
    list_recipes,
    pack,
    samples,
    serve,
    sweep,
)


class _UserError(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            ctx.fail(unknown_name("command", args[0], self.commands))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LevelmillError as error:
            raise _UserError(error.message) from None
        except BrokenPipeError:
            raise  # click ends quietly on this one
        except OSError as error:
            prefix = f"{error.filename}: " if error.filename else ""
            raise _UserError(f"{prefix}{error.strerror or error}.") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="levelmill %(version)s")
def commands() -> None:
    """Procedural levels for Godot 4, proved playable.

    Try: levelmill generate house --seed 7
    """


for _module in (
    generate,
    list_recipes,
    describe,
    sweep,
    import_rooms,
    check,
    samples,
    install,
    doctor,
    bake,
    pack,
    bundle,
    addon,
    embed,
    serve,
):
    commands.add_command(_module.command)


def main(arguments: Sequence[str] | None = None) -> None:
    if sys.stdout is None:  # closed, or under pythonw
        sys.stdout = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # On Windows click would expand *, ~ and %NAME% inside a text seed.
    commands.main(arguments, prog_name="levelmill", windows_expand_args=False)
