import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from levelmill import ContentError, LevelmillError, find_recipe
from levelmill.model import limits
from levelmill.model.files import typed_path
from levelmill.model.overwriting import OverwriteError, is_forced
from levelmill.model.project import Project
from levelmill.recipes.runner import Progress
from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import say, say_table, warn
from levelmill_bridge.rooms import with_fresh_rooms

if TYPE_CHECKING:
    from levelmill.packs import PackOrder

_SEEDS = range(20)
_DEPTH = 4


def _span(context: click.Context, option: click.Parameter, text: str | None) -> range | None:
    span = options.span(context, option, text)
    if span and len(span) >= limits.PARTS.max:
        raise click.BadParameter(f"It must name from 1 to {limits.PARTS.max - 1:,}.")
    return span


@click.command("pack")
@click.argument("recipes", nargs=-1, metavar="[RECIPE]...")
@click.option("--seeds", callback=_span, metavar="N|A-B", help="The first N seeds, or a range.")
@click.option("--seed", "named", multiple=True, metavar="S", help="One seed. Repeat it for more.")
@options.params
@click.option("--floors", callback=_span, metavar="N|A-B", help="For recipes with floors.")
@options.project
@click.option("-o", "--output", default="res://levels.levelpack", metavar="FILE", show_default=True)
@click.option("--add", is_flag=True, help="Keep what the pack holds, and make that anew too.")
@click.option("--show", is_flag=True, help="List what the pack holds.")
@click.option("--check", is_flag=True, help="Exit with 1 if today's recipes give other levels.")
@click.option(
    "--depth",
    type=click.IntRange(0, 32),
    default=_DEPTH,
    metavar="N",
    help="Follow references so far.",
)
@options.jobs
@options.force
def command(
    recipes: tuple[str, ...],
    seeds: range | None,
    named: tuple[str, ...],
    params: dict[str, str],
    floors: range | None,
    project: str | None,
    output: str,
    add: bool,
    show: bool,
    check: bool,
    depth: int,
    jobs: int | None,
) -> None:
    """Make levels ahead of time, for a game that has no Python.

    A result brings the levels that it refers to. With no seeds given, the first 20 are made.
    With no RECIPE, the pack is made again as it was ordered.
    """
    # Imported here, so that other commands start sooner.
    from levelmill.packs import PackOrder
    from levelmill.packs.requests import orders_in

    game = Project.at(project)
    path = _path_of(output, game)
    if recipes and (show or check):
        raise click.UsageError("--show and --check take no RECIPE. Name the pack with -o.")
    if not recipes and (seeds or named or params or floors or not path.exists()):
        raise click.UsageError(f"Name a RECIPE to put in {output}, as in: levelmill pack house")
    orders = orders_in(path, game) if add or not recipes else []
    chosen: list[int | str] = [*(seeds or (() if named else _SEEDS)), *named]
    with_floors = [name for name in recipes if floors and find_recipe(name, game).has_floors]
    for name in recipes:
        span = (floors[0], floors[-1]) if floors and name in (with_floors or recipes) else None
        orders.append(PackOrder(name, chosen, dict(params), span, depth))
    if check:
        _check(orders, path, game, jobs)
    elif show:
        _show(path)
    else:
        if recipes and not (add or is_forced()):
            _refuse_to_drop(orders, path, game)
        _write(orders, path, game, jobs)
        _show(path)
        click.echo(f"Wrote {output}", err=True)


def _path_of(output: str, game: Project) -> Path:
    from levelmill.packs.requests import check_pack_path

    if output.startswith("user://"):
        raise ContentError(f"Only Godot can find '{output}'. Give -o a res:// or ordinary path.")
    in_game = output.startswith("res://")
    path = game.root / output.removeprefix("res://") if in_game else typed_path(output)
    check_pack_path(path, output, game)
    return path


def _refuse_to_drop(orders: Sequence["PackOrder"], path: Path, game: Project) -> None:
    from levelmill.packs.building import dropped_by
    from levelmill.packs.requests import orders_in

    try:
        held = orders_in(path, game)
    except LevelmillError as error:
        raise OverwriteError(f"{error.message} It was kept. Add --force to replace it.") from None
    if held and (dropped := with_fresh_rooms(lambda: dropped_by(orders, held, game))):
        lines = "".join(f"\n  {_line_of(order)}" for order in dropped)
        raise OverwriteError(
            f"This would drop from {path}:{lines}\n"
            "Add --add to keep them, or --force to drop them. The pack is as it was."
        )


def _line_of(order: "PackOrder") -> str:
    recipe, seeds, floors, params = _row_of(order)
    depth = f"depth {order.depth}" if order.depth != _DEPTH else ""
    details = filter(None, [f"seeds {seeds}", floors and f"floors {floors}", params, depth])
    return f"{recipe}: {'; '.join(details)}"


def _write(orders: Sequence["PackOrder"], path: Path, game: Project, jobs: int | None) -> None:
    from levelmill.packs import write_pack
    from levelmill_bridge.workers import Workers, core_count

    def work() -> list[str]:
        with Workers(jobs) as workers, _progress() as progress:
            executor = workers if (jobs or core_count()) > 1 else None
            return write_pack(orders, path, project=game, executor=executor, progress=progress)

    warn(with_fresh_rooms(work))


def _check(orders: Sequence["PackOrder"], path: Path, game: Project, jobs: int | None) -> None:
    from levelmill.packs import Pack

    with tempfile.TemporaryDirectory() as scratch:
        fresh = Path(scratch, path.name)
        _write(orders, fresh, game, jobs)
        if not Pack(path).has_the_content_of(Pack(fresh)):
            say(f"{path} is out of date. Run this again without --check.\n")
            sys.exit(1)
    say(f"{path} is up to date.\n")


def _show(path: Path) -> None:
    from levelmill.packs import Pack

    pack = Pack(path)
    say_table(["recipe", "seeds", "floors", "parameters"], map(_row_of, pack.orders))
    counts = ", ".join(f"{count:,} {name}" for name, count in pack.count_by_recipe().items())
    say(f"{len(pack):,} in all, in {path.stat().st_size / 1024:,.0f} KiB: {counts}\n")


def _row_of(order: "PackOrder") -> list[str]:
    spans = _spans_of(order.seeds)
    shown = ", ".join(spans if len(spans) <= 6 else [*spans[:5], f"... ({len(order.seeds):,})"])
    floors = "-".join(map(str, order.floors or ()))
    return [order.recipe, shown, floors, " ".join(f"{k}={v}" for k, v in order.params.items())]


def _spans_of(seeds: Sequence[int | str]) -> list[str]:
    """As they are typed: 0-19, 42, monday."""
    runs: list[list[str]] = []
    for seed in map(str, seeds):
        if runs and runs[-1][-1].isdecimal() and seed == str(int(runs[-1][-1]) + 1):
            runs[-1].append(seed)
        else:
            runs.append([seed])
    return [run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs]


@contextmanager
def _progress() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = progress.BarColumn(), progress.TextColumn("{task.description}", markup=False)
    with progress.Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda stage, done: bar.update(task, completed=done, description=stage)
