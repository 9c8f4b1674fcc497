import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from levelmill import ContentError
from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import say, warn
from levelmill_bridge.godot.addon_art import thumbnail_with_art
from levelmill_bridge.rooms import with_fresh_rooms

if TYPE_CHECKING:
    from levelmill.sweeps import Trial

_INTERRUPTED = 130


@click.command("sweep")
@click.argument("recipe")
@click.option(
    "--seeds",
    callback=options.span,
    default="100",
    metavar="N|A-B",
    help="The first N seeds, or a range; 100 by default.",
)
@options.params
@options.project
@click.option("--where", multiple=True, metavar="CONDITION", help="Find the seeds that meet this.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Stop once N seeds are found.")
@click.option("--require", multiple=True, metavar="CONDITION", help="Fail if a seed breaks this.")
@click.option(
    "--allow", type=click.IntRange(0), default=0, metavar="N", help="Pass with up to N failures."
)
@options.jobs
@click.option(
    "--timeout",
    type=click.FloatRange(1, 10**6),
    default=300,
    metavar="SECONDS",
    help="Fail a seed that takes longer; 300 by default.",
)
@click.option(
    "-o", "--output", metavar="DIR", help="Write report.html, seeds.csv and contact_sheet.png here."
)
@options.force
def command(
    recipe: str,
    seeds: range,
    params: dict[str, str],
    project: str | None,
    where: tuple[str, ...],
    limit: int | None,
    require: tuple[str, ...],
    allow: int,
    jobs: int | None,
    timeout: float,
    output: str | None,
) -> None:
    """Try a recipe on many seeds, and report what came of them.

    A CONDITION compares measures, as in "loops >= 2 and route_length < 200". A level's are rooms,
    loops, dead_ends, route_length, loot, items, objects, actors, buildings, doors, locks,
    width, height, cells, warnings, ms, and counts by kind such as rooms.kitchen.

    Exits with 1 if a seed failed or broke a requirement, or if --where found none.
    """
    # Imported here, so that other commands start sooner.
    from levelmill.sweeps import Summary, SweepInterrupted, sweep
    from levelmill.sweeps.output import REPORT
    from levelmill_bridge.workers import Workers

    if output and output.startswith("res://"):
        raise ContentError(f"'{output}' is a Godot path. Give -o an ordinary one.")

    def run() -> Summary:
        with Workers(jobs, timeout) as workers, _progress(len(seeds), bool(where)) as advance:
            return sweep(
                recipe,
                seeds,
                params,
                project=project,
                where=where,
                require=require,
                limit=limit,
                executor=workers,
                output=output,
                on_trial=advance,
                draw=thumbnail_with_art,
            )

    try:
        summary = with_fresh_rooms(run)
        has_failed = summary.failed > allow or summary.stopped or not summary.outcomes["ok"]
        exit_code = 1 if has_failed else 0
    except SweepInterrupted as interruption:
        summary, exit_code = interruption.summary, _INTERRUPTED
    warn(f"{cause.text} ({cause.seeds:,} of the seeds)" for cause in summary.warnings)
    click.echo(str(summary), err=bool(where))
    if output:
        click.echo(f"Wrote {Path(output, REPORT)}", err=True)
    sys.exit(exit_code)


@contextmanager
def _progress(total: int, prints_seeds: bool) -> Iterator[Callable[["Trial"], None]]:
    from rich import progress
    from rich.console import Console

    console, outcomes = Console(stderr=True), Counter[str]()
    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}"),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
    task = bar.add_task("", total=total)

    def advance(trial: "Trial") -> None:
        outcomes[trial.outcome] += 1
        counts = ", ".join(f"{count:,} {outcome}" for outcome, count in sorted(outcomes.items()))
        bar.update(task, advance=1, description=counts)
        if prints_seeds and trial.outcome == "ok":
            if sys.stdout.isatty() and not bar.disable:
                console.out(trial.seed, highlight=False)  # above the bar
            else:
                say(f"{trial.seed}\n")

    with bar:
        yield advance
