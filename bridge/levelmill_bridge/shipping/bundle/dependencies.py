"""What a game's bundle must hold, as found by trying its recipes in a Python of their own."""

import subprocess
import tempfile
from pathlib import Path

import msgspec

from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.parts.pip import this_python
from levelmill_bridge.shipping.trials import Trial

_MAX_SECONDS = 900


class Dependencies(msgspec.Struct):
    """Paths are relative to the project, with forward slashes."""

    copied: list[str]
    named: list[str]  # scenes and pictures: Godot's own pack holds them, and Python needs the name
    left_out: list[str]  # the files in levelmill/ that nothing uses
    folders: list[str]  # those in which a set looks for rooms
    trials: list[Trial]
    warnings: list[str]


def find_dependencies(project: Path) -> Dependencies:
    with tempfile.TemporaryDirectory() as scratch:
        answer = Path(scratch, "dependencies.json")
        tracing = [*this_python(), "-m", "levelmill_bridge.shipping.bundle.trace"]
        try:
            run = subprocess.run(
                [*tracing, project, answer],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_MAX_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise BundleError(f"Trying the recipes took over {_MAX_SECONDS} seconds.") from None
        if not answer.is_file():
            said = run.stderr.decode(errors="replace").strip()[-2000:]
            raise BundleError(said or f"A generator ended Python, with code {run.returncode}.")
        return msgspec.json.decode(answer.read_bytes(), type=Dependencies)
