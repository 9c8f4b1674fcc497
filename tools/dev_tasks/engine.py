"""Finds Godot, and on Debian unpacks one."""

import os
import subprocess
from pathlib import Path

from dev_tasks.environment import ROOT, ask_python, say

HOW_TO_GET_GODOT = (
    "Get Godot 4.5.2 or later from https://godotengine.org/download, then set the environment "
    "variable GODOT to its path, or put it on PATH as 'godot'."
)
_FIND = "from levelmill_bridge.godot.engine import find_godot; print(find_godot())"


def provide_godot() -> str | None:
    """Godot's path, which is also put in $GODOT for every later program."""
    godot = ask_python(_FIND).stdout.strip()
    if not godot and os.environ.get("GODOT"):
        say(f"GODOT is set to '{os.environ['GODOT']}', which is not a program.")
    elif not godot and Path("/etc/debian_version").exists():
        godot = _unpack_debians()
    if godot:
        os.environ["GODOT"] = godot
    return godot or None


def _unpack_debians() -> str:
    say("Godot is not on PATH, so Debian's is used. The first run unpacks it, in about a minute.")
    command = ["bash", str(ROOT / "tools" / "get-godot")]
    try:
        return subprocess.check_output(command, encoding="utf-8").strip()
    except (OSError, subprocess.CalledProcessError):
        say("Unpacking Godot failed.")
        return ""
