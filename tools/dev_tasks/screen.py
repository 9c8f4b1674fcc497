"""Runs Godot with real rendering on a machine that has no screen."""

import shutil
from pathlib import Path


def has_virtual_screen() -> bool:
    return shutil.which("xvfb-run") is not None


def on_virtual_screen(*godot: str | Path, size: str = "1920x1080") -> list[str | Path]:
    """The start of a command, to which Godot's arguments are added."""
    xvfb = ("xvfb-run", "-a", "-s", f"-screen 0 {size}x24")
    return [*xvfb, *godot, "--rendering-driver", "opengl3", "--audio-driver", "Dummy"]
