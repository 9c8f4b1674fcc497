"""Shows the demo in the best way that this machine allows."""

import json
import os
import subprocess
import sys
from pathlib import Path

from dev_tasks.engine import HOW_TO_GET_GODOT, provide_godot
from dev_tasks.environment import PYTHON, ROOT, ask_python, run, say
from dev_tasks.screen import has_virtual_screen, on_virtual_screen

_PROJECT = ROOT / "godot_project"
_RECORD_PYTHON = (
    "import pathlib, levelmill_bridge.setup.install as install; "
    "install.record_python(pathlib.Path('godot_project'))"
)
# After a script error Godot may never quit, and with no screen nobody can close it.
_SECONDS_UNATTENDED = 300


def show() -> int:
    godot = provide_godot()
    if godot is None:
        return _write_previews(f"The demo itself needs Godot. {HOW_TO_GET_GODOT}")
    if not _has_screen() and not has_virtual_screen():
        return _write_previews("The demo itself needs a screen, or xvfb-run for screenshots.")
    if not _prepare_project(godot):
        return 1
    return run(godot, "--path", _PROJECT) if _has_screen() else _write_screenshots(godot)


def _has_screen() -> bool:
    is_desktop = sys.platform in ("win32", "darwin")
    return is_desktop or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))


def _prepare_project(godot: str) -> bool:
    recorded = ask_python(_RECORD_PYTHON)
    if recorded.returncode:
        say(recorded.stderr)
        return False
    say("Importing the demo's files")
    arguments = ("--headless", "--quiet", "--import")
    return run(godot, "--path", _PROJECT, *arguments, seconds=_SECONDS_UNATTENDED) == 0


def _write_screenshots(godot: str) -> int:
    say("There is no screen, so the demo runs on a virtual one")
    folder = _emptied("screenshots")
    command = on_virtual_screen("timeout", str(_SECONDS_UNATTENDED), godot)
    status = run(*command, "--path", _PROJECT, "--", "--screenshots", folder)
    count = len(list(folder.glob("*.png")))
    if status or not count:
        say("The demo did not finish its screenshots; Godot's output is above.")
        return 1
    say(f"Wrote {count} screenshot{'s' * (count > 1)} to {folder}")
    return 0


def _write_previews(advice: str) -> int:
    folder = _emptied("previews")
    levelmill = (str(PYTHON), "-m", "levelmill_bridge")
    recipes = json.loads(subprocess.check_output([*levelmill, "list", "--json"], cwd=ROOT))
    names = [recipe["name"] for recipe in recipes if recipe["makes"] != "task_board"]  # text alone
    for name in names:
        if run(*levelmill, "generate", name, "--seed", "7", "-o", folder / f"{name}.png"):
            return 1
    say(f"Wrote {len(names)} previews to {folder}\n{advice}")
    return 0


def _emptied(name: str) -> Path:
    folder = ROOT / "build" / name
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("*.png"):
        stale.unlink()
    return folder
