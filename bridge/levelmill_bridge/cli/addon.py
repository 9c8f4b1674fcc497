import io
import zipfile
from pathlib import Path

import click

from levelmill.model.files import typed_path, write_atomically
from levelmill.model.overwriting import OutputKind, check_output
from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import say
from levelmill_bridge.setup.install import ADDON
from levelmill_bridge.shipping.parts.systems import DESKTOPS, system_named

_ALL = "all"


@click.command("addon")
@click.option(
    "--target", metavar="SYSTEM", help=f"{', '.join(DESKTOPS)} or {_ALL}. By default, this system."
)
@click.option(
    "-o",
    "--output",
    metavar="FILE.zip",
    default=".",
    help="Or a folder, for levelmill-VERSION-SYSTEM.zip. By default, the working folder.",
)
@options.force
def command(target: str | None, output: str) -> None:
    """Zip the add-on with a Python of its own, for those who have none."""
    from levelmill_bridge.shipping.desktop.addon_zip import addon_zip, zip_name

    systems = [*DESKTOPS.values()] if target == _ALL else [system_named(target, DESKTOPS)]
    path = typed_path(output)
    is_file = path.suffix.lower() == ".zip" and not path.is_dir()
    if is_file and len(systems) > 1:
        raise click.UsageError(f"--target {_ALL} writes a zip for each system. Give -o a folder.")
    if not is_file and path.is_file():
        raise click.UsageError(f"{path} is neither a folder nor a .zip file.")
    paths: list[Path] = [path if is_file else path / zip_name(system) for system in systems]
    for each in paths:
        check_output(each, OutputKind("a zip of the add-on", _is_addon_zip))
    for system, each in zip(systems, paths, strict=True):
        content = addon_zip(system, lambda stage: click.echo(f"{stage}...", err=True))
        write_atomically(each, content)
        say(f"Wrote {each}: the add-on for {system.name}, {len(content) / 1e6:.0f} MB\n")
    say("Unzip it into a project's folder, and enable levelmill in Project Settings > Plugins.\n")


def _is_addon_zip(content: bytes) -> bool:
    try:
        names = zipfile.ZipFile(io.BytesIO(content)).namelist()
    except zipfile.BadZipFile:
        return False
    return bool(names) and all(name.startswith(f"{ADDON.as_posix()}/") for name in names)
