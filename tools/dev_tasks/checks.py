"""Every check that a change must pass."""

import os
import time
from pathlib import Path

from dev_tasks.engine import HOW_TO_GET_GODOT, provide_godot
from dev_tasks.environment import PROGRAMS, PYTHON, run, say

_GDSCRIPT = ("godot_project", "tests", "benchmarks", "tools")


def run_all(for_pytest: list[str]) -> int:
    """Runs them all, even after a failure, so that one run shows everything to repair."""
    has_godot = provide_godot() is not None
    os.environ["PYTHONUTF8"] = "1"  # gdtoolkit and import-linter print more than ASCII
    # The tests start Python hundreds of times, and each would compile the package anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    failed = []
    for name, command in _checks(for_pytest).items():
        say(f"\n== {name}")
        began = time.monotonic()
        if run(*command):
            failed.append(name)
        say(f"({time.monotonic() - began:.0f} s)")
    if not has_godot:
        say(f"\nThe tests that need Godot did not run. {HOW_TO_GET_GODOT}")
        failed += ["Godot is missing"] if os.environ.get("CI") else []
    say(f"\nFailed: {', '.join(failed)}" if failed else "\nEvery check that ran passed.")
    return 1 if failed else 0


def _checks(for_pytest: list[str]) -> dict[str, list[str | Path]]:
    # With one cache for both platforms, each run of mypy would undo the other's.
    for_windows = ["--platform", "win32", "--cache-dir", ".mypy_cache/win32"]
    return {
        "ruff check": [PYTHON, "-m", "ruff", "check", "."],
        "ruff format": [PYTHON, "-m", "ruff", "format", "--check", "."],
        "mypy": [PYTHON, "-m", "mypy"],
        "mypy for Windows": [PYTHON, "-m", "mypy", *for_windows],
        "import-linter": [PROGRAMS / "lint-imports"],
        "gdlint": [PROGRAMS / "gdlint", *_GDSCRIPT],
        "gdformat": [PROGRAMS / "gdformat", "--check", *_GDSCRIPT],
        # One worker more than a small machine's cores, since many tests wait for Godot's frames.
        "pytest": [PYTHON, "-m", "pytest", "-q", "-ra", "-n3", "--dist=loadgroup", *for_pytest],
    }
