import sys

import click

from levelmill.model.project import Project
from levelmill_bridge.cli import options
from levelmill_bridge.cli.output import say
from levelmill_bridge.setup.doctor import run_checks
from levelmill_bridge.setup.install import godot_project_at

_COLOURS = {"ok": "green", "note": "yellow", "FAULT": "red"}


@click.command("doctor")
@click.argument("folder", metavar="[GODOT_PROJECT_DIR]", required=False)
@options.project
def command(folder: str | None, project: str | None) -> None:
    """Check the set-up, and say how to fix each fault.

    It exits with 1 if it found one.
    """
    named = folder or project
    has_project = named or (Project.at(None).root / "project.godot").is_file()
    faults = 0
    for finding in run_checks(godot_project_at(named) if has_project else None):
        status = click.style(f"{finding.status:<6}", fg=_COLOURS[finding.status])
        lines = "\n".join(filter(None, [finding.text, finding.fix]))
        say(status + lines.replace("\n", "\n      ") + "\n")
        faults += finding.status == "FAULT"
    if faults:
        say(f"\n{faults} fault{'s' * (faults > 1)} to fix.\n")
        sys.exit(1)
    say("\nNo faults.\n" if has_project else "\nNo faults. Name a Godot project to check it too.\n")
