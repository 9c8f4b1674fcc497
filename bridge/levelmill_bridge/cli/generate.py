import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import click

from levelmill import ContentError, Result, UnplayableError
from levelmill.model.errors import nearest_name
from levelmill.model.files import typed_path, write_atomically
from levelmill.model.overwriting import RESULT_JSON, SAVED_RESULT, OutputKind, check_output
from levelmill.model.packing import pack
from levelmill.model.storeys import STOREY
from levelmill.preview.picture import PICTURE, draw_png
from levelmill.preview.text import draw_text
from levelmill.recipes.runner import generate_whole
from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import prints_to_stderr, say, terminal_columns, warn
from levelmill_bridge.godot.addon_art import use_default_wardrobe
from levelmill_bridge.rooms import with_fresh_rooms

_STANDARD_OUTPUT = "-"


class _Format(NamedTuple):
    encode: Callable[[Result], bytes]
    kind: OutputKind


_FORMATS = {
    "json": _Format(lambda result: result.to_json(), RESULT_JSON),
    "png": _Format(draw_png, PICTURE),
    "level": _Format(pack, SAVED_RESULT),
}


@click.command("generate")
@click.argument("recipe")
@options.seed
@options.params
@options.project
@click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
    metavar="FILE",
    help="Write FILE.json, FILE.png or FILE.level; '-' prints JSON. Repeat it for more.",
)
@click.option("--escaped", is_flag=True, help=r"Read \uXXXX as a character, as a sweep writes it.")
@options.force
def command(
    recipe: str,
    seed: str,
    params: dict[str, str],
    project: str | None,
    outputs: tuple[str, ...],
    escaped: bool,
) -> None:
    """Make a level, and draw it here or write it to a file.

    RECIPE is a name from 'levelmill list', or the path of a TOML file. A drawing shows all the
    storeys of a building, unless --set names one.
    """
    if escaped:
        recipe, seed, project = _unescape(recipe), _unescape(seed), project and _unescape(project)
        params = {_unescape(key): _unescape(value) for key, value in params.items()}
    formats = {output: _format_of(output) for output in outputs}
    with prints_to_stderr(), _drawing_failure([o for o in outputs if formats[o].kind is PICTURE]):
        whole = with_fresh_rooms(lambda: generate_whole(recipe, seed, params, project=project))
    result = next((each for each in whole if each.params.get(STOREY) == 0), whole[0])
    warn(list(dict.fromkeys(text for each in whole for text in each.warnings)))
    use_default_wardrobe(result)
    if not outputs:
        say(draw_text(whole, encoding=sys.stdout.encoding or "ascii", columns=terminal_columns()))
    encoded = {
        output: draw_png(whole) if each.kind == PICTURE else each.encode(result)
        for output, each in formats.items()
    }
    for output, each in formats.items():  # all are checked before any is written
        if output != _STANDARD_OUTPUT:
            check_output(typed_path(output), each.kind)
    for output, data in encoded.items():
        if output == _STANDARD_OUTPUT:
            say(data)
        else:
            write_atomically(typed_path(output), data)
            click.echo(f"Wrote {output}", err=True)


@contextmanager
def _drawing_failure(pictures: list[str]) -> Iterator[None]:
    """Draws a side view that fails its proof, beside the picture that was asked for."""
    try:
        yield
    except UnplayableError as error:
        if not (error.level and pictures):
            raise
        path = typed_path(pictures[0]).with_suffix(".failed.png")
        check_output(path, PICTURE)
        write_atomically(path, draw_png(error.level))
        raise error.saying(f"{error} {path} shows it.") from None


def _unescape(text: str) -> str:
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), text)


def _format_of(output: str) -> _Format:
    extension = "json" if output == _STANDARD_OUTPUT else Path(output).suffix[1:].casefold()
    if output.startswith("res://"):
        raise ContentError(f"'{output}' is a Godot path. Give -o an ordinary one.")
    if extension not in _FORMATS:
        nearest = nearest_name(extension, _FORMATS)
        raise ContentError(
            f"Can't tell the format of '{output}': it must end in .json, .png or .level."
            + (f" Did you mean '.{nearest}'?" if nearest else "")
        )
    return _FORMATS[extension]
