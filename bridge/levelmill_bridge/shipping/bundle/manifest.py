"""What a bundle was made from, in bundle.json beside it."""

import platform
import sys
import sysconfig
from pathlib import Path

import msgspec

_FILE = "bundle.json"
_SYSTEMS = {"win32": "windows", "darwin": "macos"}
_PROCESSORS = {"amd64": "x86_64", "aarch64": "arm64", "win32": "x86_32", "i686": "x86_32"}


class Manifest(msgspec.Struct):
    program: str = ""  # changes with anything in the runtime but the game's files
    code: str = ""  # the part of that which is the same on every system


def this_system() -> str:
    """In Godot's words, such as windows-x86_64."""
    # On Windows, platform.machine() names the computer's processor, and not this Python's.
    processor = sysconfig.get_platform().rpartition("-")[2]
    if sys.platform == "darwin":
        processor = platform.machine()
    return f"{_SYSTEMS.get(sys.platform, sys.platform)}-{_PROCESSORS.get(processor, processor)}"


def write(home: Path, manifest: Manifest) -> None:
    (home / _FILE).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))


def read(home: Path) -> Manifest:
    """Blank if it is missing or damaged."""
    try:
        return msgspec.json.decode((home / _FILE).read_bytes(), type=Manifest)
    except (OSError, msgspec.MsgspecError):
        return Manifest()
