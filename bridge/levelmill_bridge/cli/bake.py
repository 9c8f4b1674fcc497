from collections.abc import Callable
from typing import TypeVar

import click

from levelmill import generate_level
from levelmill.importers.formats.godot import StaleRoomsError
from levelmill.model.errors import ContentError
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
@click.option(
    "--skin", metavar="res://X.tres", help="A 2D or 3D skin. The level is made to fit its art."
)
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
@click.option("--3d", "in_3d", is_flag=True, help="Bake in 3D. With no --skin, as a block-out.")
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
    in_3d: bool,
    output: str,
) -> None:
    """Write a level as a scene that needs no Python, and with --tileset or in 3D no add-on."""
    from levelmill_bridge.godot.bake.baking import bake, bake_3d, describe_skin
    from levelmill_bridge.godot.bake.fitting import lacking_params
    from levelmill_bridge.godot.bake.headless import import_once

    folder = godot_project_at(project)

    def with_rooms(work: Callable[[], T]) -> T:
        try:
            return work()
        except StaleRoomsError:
            import_once(folder.resolve())  # or reading the rooms may import a second time
            return with_fresh_rooms(work)

    described = describe_skin(folder, skin, paints) if skin and not tileset else None
    if in_3d and described and not described.is_3d:
        raise ContentError(f"{skin} is a 2D skin. Give a LevelmillSkin3D, or leave out --3d.")
    in_3d = described.is_3d if described else in_3d
    if in_3d and (tileset or paints or dual_grid):
        raise ContentError("--tileset, --paint and --dual-grid are for 2D. In 3D, use a 3D skin.")
    needed = described.params if described else {}
    fitted = with_rooms(lambda: lacking_params(needed, recipe, params, folder))
    if fitted:
        click.echo(f"To fit the skin: {', '.join(map(_shown, fitted.items()))}.", err=True)
    level = with_rooms(lambda: generate_level(recipe, seed, params | fitted, project=folder))
    warn(level.warnings)
    has_3d_rooms = any(each.scene and each.scene.in_3d for each in level.placements)
    if in_3d or (has_3d_rooms and not (skin or tileset)):
        others = [
            generate_level(recipe, seed, {**params, "storey": storey}, project=folder)
            for storey in level.data.get("storeys", [])
            if storey != level.data["storey"]
        ]
        warn(bake_3d([level, *others], folder, output, skin))
    else:
        warn(bake(level, folder, tileset, paints, output, dual_grid, skin))
    click.echo(f"Wrote {output}", err=True)


def _shown(param: tuple[str, object]) -> str:
    name, value = param
    if isinstance(value, list):
        return f"{name} ({len(value)} in all)"
    return f"{name} for {' and '.join(value)}" if isinstance(value, dict) else f"{name} = {value}"
