"""Printing. Results go to stdout and warnings to stderr, and no text is read as markup."""

import contextlib
import errno
import io
import os
import shutil
import sys
from collections.abc import Iterable, Sequence

import click
import msgspec

_UNWRAPPED = 10_000


def say(text: str | bytes) -> None:
    """Prints `text` as it is, or ends quietly if the reader has gone, as `head` does."""
    try:
        click.echo(text, nl=False)
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)


def say_json(value: object) -> None:
    say(msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def say_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    # Imported here, so that commands without a table start sooner.
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    page = io.StringIO()
    Console(file=page, width=terminal_columns() or _UNWRAPPED, color_system=None).print(table)
    heading, *lines = (line.rstrip() for line in page.getvalue().splitlines())
    say("\n".join([click.style(heading, bold=True), *lines, ""]))


def prints_to_stderr() -> contextlib.AbstractContextManager[object]:
    """For running a game's own Python, whose `print` must not end up in the results."""
    return contextlib.redirect_stdout(sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)


def terminal_columns() -> int | None:
    """None for a file or a pipe, whose lines may be of any length."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None
