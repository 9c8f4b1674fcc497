"""Does what the add-on does: finds a Python, starts the server and asks it for a level."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from levelmill import LevelmillError, generate
from levelmill.model.packing import pack, unpack_plain
from levelmill_bridge.setup.install import PYTHON_RECORD
from levelmill_bridge.setup.probe import serving

_PATIENCE_SECONDS = 30
_SERVER = ("-P", "-X", "utf8", "-m", "levelmill_bridge.server")
_RECIPE, _SEED = "maze", "doctor"


def pythons_for(project: Path) -> Iterator[tuple[str, str]]:
    """Where each Python comes from, and its path, in the order of the add-on's python_finder.gd."""
    windows = os.name == "nt"
    record = project / PYTHON_RECORD
    recorded = record.read_text("utf-8-sig", "replace") if record.is_file() else ""
    for source, written in (
        ("from LEVELMILL_PYTHON", os.environ.get("LEVELMILL_PYTHON", "")),
        ("recorded by 'levelmill install'", recorded),
    ):
        if path := written.strip().strip('"'):
            is_command = Path(path).name == path
            yield source, (is_command and shutil.which(path)) or str(project / path)
    if (venv := project / ".venv" / ("Scripts/python.exe" if windows else "bin/python")).is_file():
        yield "the project's .venv", str(venv)
    for command in ("python", "py", "python3") if windows else ("python3", "python"):
        if found := shutil.which(command):
            yield "on PATH", found


def round_trip(python: str) -> None:
    """Raises a LevelmillError unless that Python's server sends the level that this one makes."""
    # In an empty project, no recipe of the user's can stand in for the built-in one.
    with tempfile.TemporaryDirectory() as empty:
        with serving([python, *_SERVER, "--project", empty], _PATIENCE_SECONDS) as ask:
            level = ask("generate", {"recipe": _RECIPE, "seed": _SEED})
        if level != unpack_plain(pack(generate(_RECIPE, _SEED, project=empty)), "The level"):
            raise LevelmillError("its level differs from the library's.")
