"""Finds Godot and the add-on's files, and runs Godot without a screen."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from levelmill.model.errors import LevelmillError

ADDON_PYTHONS = "python"  # the add-on's folder for the runtimes that its zips bring

# Godot exits with 0 after most errors and hangs after some, so every run has a time limit.
_SECONDS_A_RUN = 600
_COMMANDS = ("godot", "godot4", "godot-4", "Godot")


class GodotError(LevelmillError):
    """Godot is missing, or did not do what it was asked."""

    code = "godot"


def addon_folder() -> Path:
    """The add-on's files: a checkout's own, since an editable install holds a stale copy."""
    if around := addon_of_this_python():
        return around
    package = Path(__file__).resolve().parents[1]
    checkout = package.parent.parent / "godot_project" / "addons" / "levelmill"
    return checkout if package.parent.name == "bridge" and checkout.is_dir() else package / "addon"


def addon_of_this_python() -> Path | None:
    """The add-on that holds this Python, if it came in the add-on's zip."""
    pythons = Path(sys.prefix).parent
    is_inside = pythons.name == ADDON_PYTHONS and pythons.with_name("plugin.cfg").is_file()
    return pythons.parent if is_inside else None


def scratch_in(project: Path) -> tempfile.TemporaryDirectory[str]:
    """A folder to share with Godot, which can't see the TEMP of the Microsoft Store's Python."""
    return tempfile.TemporaryDirectory("", ".levelmill-", project.absolute())


def find_godot() -> Path:
    """The executable that $GODOT names, or else the one on PATH."""
    if named := os.environ.get("GODOT", "").strip().strip('"'):
        program = Path(named).expanduser()
        if program.suffix == ".app":
            program = program / "Contents" / "MacOS" / "Godot"
        if found := shutil.which(str(program)):
            return Path(found).absolute()
        raise GodotError(f"GODOT is set to '{named}', which is not a program. Set it to Godot 4.")
    for command in _COMMANDS:
        if found := shutil.which(command):
            return Path(found).absolute()
    raise GodotError(
        "Godot was not found. Set the environment variable GODOT to the path of Godot 4.5.2 or "
        "later, or put it on PATH as 'godot'."
    )


def run_script(project: Path, script: str, scratch: str) -> str:
    """Runs the package's own copy of an add-on script, so the project needs no add-on.

    It reads its order from the folder `scratch`, and writes its answer there.
    """
    path = (addon_folder() / script).as_posix()
    log = Path(scratch, "godot.log")  # or it would push one of the game's own logs out
    return run_headless("--path", project, "--log-file", log, "--script", path, "--", scratch)


def run_headless(*arguments: str | Path, seconds: float = _SECONDS_A_RUN) -> str:
    """Runs Godot to its end and returns all that it printed."""
    godot = find_godot()
    try:
        finished = subprocess.run(
            [godot, "--headless", *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise GodotError(f"Godot did not finish within {seconds:.0f} seconds.") from None
    except OSError as error:
        raise GodotError(f"Can't run {godot}: {error.strerror}.") from error
    return finished.stdout.decode("utf-8", "replace")
