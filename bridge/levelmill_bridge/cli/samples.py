from collections.abc import Sequence
from pathlib import Path

import click

from levelmill.content.table.reader import SAMPLES
from levelmill.model.errors import ParameterError, unknown_name
from levelmill.model.files import typed_path
from levelmill_bridge.cli.output import say, warn


@click.command("samples")
@click.argument("folder", metavar="DIR")
@click.argument("names", metavar="[NAME]...", nargs=-1)
def command(folder: str, names: tuple[str, ...]) -> None:
    """Copy the built-in tables and piece set into a folder, to edit.

    Name some, such as furniture or pieces, or none for all. No file is overwritten.
    """
    for source in _files(names):
        target = typed_path(folder) / source.relative_to(SAMPLES)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as copy:
                copy.write(source.read_bytes())
        except FileExistsError:
            warn([f"{target} exists already, and was kept."])
        else:
            say(f"{target}\n")


def _files(names: Sequence[str]) -> list[Path]:
    samples = {path.stem: path for path in sorted(SAMPLES.iterdir())}
    wanted = dict.fromkeys(name.casefold().removesuffix(".csv") for name in names) or samples
    if faults := [unknown_name("sample", name, samples) for name in wanted if name not in samples]:
        raise ParameterError("\n".join(faults))
    paths = [samples[name] for name in wanted]
    return [file for path in paths for file in (path, *sorted(path.rglob("*"))) if file.is_file()]
