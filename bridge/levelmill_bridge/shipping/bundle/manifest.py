"""What a bundle was made from, in bundle.json beside it."""

from pathlib import Path

import msgspec

_FILE = "bundle.json"


class Manifest(msgspec.Struct):
    runtime: str = ""  # changes with anything in it but the game's data
    game: str = ""
    content: str = ""  # of its files as they were built, to notice damage
    art: list[str] = []  # the export puts these scenes and pictures into Godot's own pack
    is_checked: bool = False


def write(home: Path, manifest: Manifest) -> None:
    (home / _FILE).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))


def read(home: Path) -> Manifest:
    """Blank if it is missing or damaged."""
    try:
        return msgspec.json.decode((home / _FILE).read_bytes(), type=Manifest)
    except (OSError, msgspec.MsgspecError):
        return Manifest()
