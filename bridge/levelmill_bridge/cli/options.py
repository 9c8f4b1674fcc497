"""The options that several commands share."""

import functools
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import click

from levelmill.model.errors import shorten
from levelmill.model.files import typed_path
from levelmill.model.overwriting import guarding


def _settings(
    _context: click.Context, _option: click.Parameter, texts: Sequence[str]
) -> dict[str, str]:
    settings = {}
    for text in texts:
        key, equals, value = text.partition("=")
        if not (equals and key.strip()):
            raise click.BadParameter(f"'{shorten(text)}' is not KEY=VALUE, such as width=40.")
        settings[key] = value
    return settings


def span(_context: click.Context, option: click.Parameter, text: str | None) -> range | None:
    """N or A-B. A count alone begins at the first seed, 0, or the first floor, 1."""
    if text is None:
        return None
    start = int(option.name == "floors")
    if found := re.fullmatch(r"\s*(?:(-?\d{1,18})\s*-\s*)?(-?\d{1,18})\s*", text):
        last = int(found[2])
        if numbers := range(int(found[1]), last + 1) if found[1] else range(start, start + last):
            return numbers
    raise click.BadParameter(f"Give a count, such as 20, or a range, such as {start}-19.")


def project_around(name: str) -> Path | None:
    """The Godot project that the file or folder lies in."""
    path = typed_path(name.replace("\\", "/"))
    with suppress(OSError):  # finding the file reports it
        whole = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
        folders = (whole, *whole.parents) if path.exists() else ()
        return next((each for each in folders if (each / "project.godot").is_file()), None)
    return None


def force(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --force, and runs the command under the guard that `check_output` asks."""

    @click.option("--force", is_flag=True, help="Replace the output even if that loses something.")
    @functools.wraps(command)
    def guarded(*, force: bool, **arguments: object) -> None:
        with guarding(force):
            command(**arguments)

    return guarded


seed = click.option(
    "--seed", default="0", metavar="S", show_default=True, help="A whole number or any text."
)
params = click.option(
    "--set",
    "params",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_settings,
    help="Set a parameter. Repeat it for more; 'levelmill describe RECIPE' lists them.",
)
project = click.option(
    "--project",
    metavar="DIR",
    help="The Godot project. By default, the one around the working folder.",
)
jobs = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Processes; by default one a core.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
