from collections.abc import Callable
from typing import TypeVar

import click

from levelmill import generate_level
from levelmill.importers.formats.godot import StaleRoomsError
from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import warn
from levelmill_bridge.rooms import with_fresh_rooms
from levelmill_bridge.setup.install import godot_project_at

T = TypeVar("T")


@click.command("bake")
@click.argument("recipe")
@options.seed
@options.params
@options.project
@click.option("--skin", metavar="res://X.tres", help="A skin. The level is made to fit its art.")
@click.option(
    "--tileset",
    metavar="res://X.tres",
    help="The TileSet, or res://X.tscn[#Node] for one inside a scene. Rooms with art need none.",
)
@click.option(
    "--paint",
    "paints",
    multiple=True,
    metavar="NAME=TERRAIN",
    help="Draw NAME with a TERRAIN, SET:INDEX, the tile SOURCE:X,Y, the autotile that begins at "
    "auto:SOURCE:X,Y, or none. Repeat it for more.",
)
@click.option("--dual-grid", is_flag=True, help="Draw corner terrains half a cell off the grid.")
@click.option("-o", "--output", required=True, metavar="res://OUT.tscn", help="The scene to write.")
@options.force
def command(
    recipe: str,
    seed: str,
    params: dict[str, str],
    project: str | None,
    skin: str | None,
    tileset: str | None,
    paints: tuple[str, ...],
    dual_grid: bool,
    output: str,
) -> None:
    """Write a level as a scene that needs no Python, and with --tileset no add-on."""
    from levelmill_bridge.godot.bake.baking import bake, skin_params
    from levelmill_bridge.godot.bake.fitting import lacking_params
    from levelmill_bridge.godot.bake.headless import import_once

    folder = godot_project_at(project)

    def with_rooms(work: Callable[[], T]) -> T:
        try:
            return work()
        except StaleRoomsError:
            import_once(folder.resolve())  # or reading the rooms may import a second time
            return with_fresh_rooms(work)

    needed = skin_params(folder, skin, paints) if skin and not tileset else {}
    fitted = with_rooms(lambda: lacking_params(needed, recipe, params, folder))
    if fitted:
        click.echo(f"To fit the skin: {', '.join(map(_shown, fitted.items()))}.", err=True)
    level = with_rooms(lambda: generate_level(recipe, seed, params | fitted, project=folder))
    warn(level.warnings)
    warn(bake(level, folder, tileset, paints, output, dual_grid, skin))
    click.echo(f"Wrote {output}", err=True)


def _shown(param: tuple[str, object]) -> str:
    name, value = param
    if isinstance(value, list):
        return f"{name} ({len(value)} in all)"
    return f"{name} for {' and '.join(value)}" if isinstance(value, dict) else f"{name} = {value}"
