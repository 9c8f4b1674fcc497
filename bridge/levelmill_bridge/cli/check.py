import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec
from msgspec import inspect

from levelmill import ContentError, SideView
from levelmill.content.toml_text import parse_toml
from levelmill.importers.declaration import values
from levelmill.importers.declaration.rules import ImportRules, PropertyRule, TileRule
from levelmill.model.errors import unknown_name
from levelmill.model.files import typed_path, write_atomically
from levelmill.model.overwriting import check_output
from levelmill.model.project import Project
from levelmill.preview.picture import PICTURE, png_of
from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import say, say_json
from levelmill_bridge.rooms import with_fresh_rooms

if TYPE_CHECKING:
    from levelmill_bridge.checks import Check

_Command = Callable[..., None]
_TILE_KINDS = ("solid", "platforms", "ladders", "hazards", "springs")
_MAX_LEDGES_NAMED = 8


class _Pair(click.ParamType):  # type: ignore[type-arg]
    name = "pair"

    def __init__(self, kind: type) -> None:
        self._kind = kind

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            first, second = value.strip("()[] ").replace("x", ",").split(",")
            return self._kind(first), self._kind(second)
        except ValueError:
            self.fail(f"'{value}' is not two numbers, such as 12,8.")


def _figures(command: _Command) -> _Command:
    """An option for each field of SideView."""
    for field in reversed(msgspec.structs.fields(SideView)):
        kind = inspect.type_info(field.type)
        kind = kind.types[0] if isinstance(kind, inspect.UnionType) else kind
        assert isinstance(kind, inspect.Metadata) and kind.extra_json_schema
        how: dict[str, Any] = {"type": type(field.default or 0.0), "metavar": "N"}
        if field.name == "body":
            how = {"type": _Pair(float), "metavar": "W,H"}
        elif field.name == "abilities":
            how = {"metavar": "NAMES"}
        elif field.default is False:
            how = {"is_flag": True}
        name, text = f"--{field.name.replace('_', '-')}", kind.extra_json_schema["description"]
        command = click.option(name, default=None, help=text, **how)(command)
    return command


def _tile_kinds(command: _Command) -> _Command:
    for kind in reversed(_TILE_KINDS):
        text = f"A layer, tile class, property or IntGrid value that is {kind}. It can be repeated."
        command = click.option(f"--{kind}", multiple=True, metavar="NAME", help=text)(command)
    return command


@click.command("check")
@click.argument("file")
@click.option("--level", "name", metavar="NAME", help="Check only this level of the file.")
@click.option("--start", type=_Pair(int), metavar="X,Y", help="A cell; by default, as marked.")
@click.option("--exit", "exit_", type=_Pair(int), metavar="X,Y", help="Likewise.")
@click.option("--movement", metavar="FILE", help="A TOML file with the figures, in [movement].")
@_figures
@_tile_kinds
@options.project
@click.option("-o", "--output", metavar="FILE.png", help="Draw the reach, the traps and the route.")
@options.as_json
@options.force
def command(
    file: str,
    name: str | None,
    start: tuple[int, int] | None,
    exit_: tuple[int, int] | None,
    movement: str | None,
    project: str | None,
    output: str | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Check a side-view level that was made by hand against the player's jump.

    FILE is a Godot scene, a Tiled map or an LDtk project. Give --jump-height and --jump-length in
    cells, or the game's own --gravity, --jump-speed and --run-speed in pixels. The exit code is 1
    if anything is out of reach, or the player can be trapped.
    """
    # Imported here, so that the other commands start sooner.
    from levelmill.importers.hand_made import read_drawings
    from levelmill_bridge.checks import Check, check_drawings

    if output and (Path(output).suffix.casefold() != ".png" or output.startswith("res://")):
        raise ContentError(f"'{output}' can't be saved: give -o an ordinary .png path.")
    game = Project.at(project or options.project_around(file))
    picked: dict[str, Any] = {kind: _rules_for(given.pop(kind)) for kind in _TILE_KINDS}
    figures = _figures_in(game, movement) | {k: v for k, v in given.items() if v is not None}
    if isinstance(figures.get("abilities"), str):
        figures["abilities"] = values.entries(figures["abilities"])
    found = game.find_file(str(typed_path(file)) if file.startswith("~") else file)
    drawings = with_fresh_rooms(lambda: read_drawings(found))
    names = [each.name for each in drawings]
    if name and not (drawings := [each for each in drawings if values.fits(each.name, [name])]):
        raise ContentError(unknown_name("level", name, names))
    if len(drawings) > 1 and (start or exit_):
        raise ContentError("--start and --exit are for one level. Choose it with --level.")
    outcomes = list(check_drawings(drawings, figures, ImportRules(**picked), start, exit_))
    checks = [each for each in outcomes if isinstance(each, Check)]
    unread = [str(each) for each in outcomes if not isinstance(each, Check)]
    if as_json:
        say_json({"levels": [each.to_dict() for each in checks], "unread": unread})
    else:
        say("\n".join([*map(_report, checks), *(f"{each}\n" for each in unread)]))
    if output and checks:
        _draw(checks, output)
    if unread or any(each.faults for each in checks):
        sys.exit(1)


def _rules_for(names: Sequence[str]) -> tuple[TileRule, ...]:
    return tuple(
        rule
        for name in names
        for rule in (
            TileRule(layers=(name,)),
            TileRule(names=(name,)),
            TileRule(properties=(PropertyRule(name),)),
            TileRule(int_values=(int(name) if name.isdecimal() else name,)),
        )
    )


def _figures_in(game: Project, name: str | None) -> dict[str, Any]:
    """A set of rooms has them at its top, and a recipe among its parameters."""
    if not name:
        return {}
    file = game.find_file(name)
    table = parse_toml(file.read_text(), ContentError)
    params = table["params"] if isinstance(table.get("params"), dict) else {}
    own = {key: params[key] for key in ("jump_height", "jump_length") if key in params}
    figures = table.get("movement", params.get("movement", {}))
    if not (isinstance(figures, dict) and (figures or own)):
        raise ContentError(f"{file.name} has no section [movement] or [params.movement].")
    return own | figures


def _report(check: "Check") -> str:
    found, movement = check.found, check.made.level.movement
    assert isinstance(movement, SideView)
    floors = [each for each in found.navigator.footholds if each.kind == "floor"]
    reached, possible = set(found.reached), set(found.possible)
    verdict = "playable" if check.made.level.exit else "no trap"
    verdict = f"{len(check.faults)} to fix" if check.faults else verdict
    lines = [
        f"{check.made.name}: {verdict}, with a jump {movement.jump_height:g} high and "
        f"{movement.jump_length:g} long. The player reaches "
        f"{sum(each in reached for each in floors)} of {len(floors)} floors and ledges."
    ]
    for title, ledges in (
        ("Perhaps in reach", [each for each in floors if each in possible - reached]),
        ("Out of reach", [each for each in floors if each not in possible]),
    ):
        cells = [str(each.cells[0]) for each in ledges[:_MAX_LEDGES_NAMED]]
        more = f" and {len(ledges) - len(cells)} more" * (len(ledges) > len(cells))
        lines += [check.in_map(f"  {title}: {', '.join(cells)}{more}.")] * bool(cells)
    lines += [f"  {each}" for each in check.made.notes] + [f"- {each}" for each in check.faults]
    return "\n".join([*lines, ""])


def _draw(checks: Sequence["Check"], output: str) -> None:
    from levelmill.preview.level_picture import draw_survey  # only this needs Pillow
    from levelmill.preview.page import stacked

    pages = [draw_survey(each.made.level, each.found, each.made.name) for each in checks]
    check_output(typed_path(output), PICTURE)
    write_atomically(typed_path(output), png_of(stacked(pages)))
    click.echo(f"Wrote {output}", err=True)
