"""Has Godot read the room scenes that are new or changed, for work that needs them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

from levelmill.importers.formats.godot import StaleRoomsError, forget_faults
from levelmill.model.errors import ContentError
from levelmill_bridge.godot.engine import (
    GodotError,
    find_godot,
    run_headless,
    run_script,
    scratch_in,
)

__all__ = ["with_fresh_rooms"]

Outcome = TypeVar("Outcome")

_MAX_OUTPUT_SHOWN = 2000


def with_fresh_rooms(work: Callable[[], Outcome]) -> Outcome:
    """Does `work`, again after each time that it found stale rooms."""
    described: set[tuple[Path, str]] = set()
    while True:
        try:
            return work()
        except StaleRoomsError as stale:
            scenes = {(stale.project, scene) for scene in stale.scenes}
            if scenes <= described:
                raise GodotError(f"{stale.scenes[0]} changed while Godot read it.") from None
            described |= scenes
            describe_scenes(stale.project, stale.scenes)


def describe_scenes(project: Path, scenes: Sequence[str]) -> None:
    try:
        find_godot()
    except GodotError as error:
        raise GodotError(f"Godot must read {scenes[0]}, which is new or changed. {error}") from None
    faults = _describe(project, scenes)
    if unread := (scenes if faults else forget_faults(project, scenes)):
        # Importing is slow, and only a picture that Godot has never seen needs it.
        run_headless("--path", project, "--import")
        faults = _describe(project, unread)
    if faults:
        raise ContentError("\n".join(faults))


def _describe(project: Path, scenes: Sequence[str]) -> list[str]:
    with scratch_in(project) as scratch:
        Path(scratch, "scenes.json").write_bytes(msgspec.json.encode(scenes))
        output = run_script(project, "runtime/rooms/describe_command.gd", scratch)
        answer = Path(scratch, "faults.json")
        if not answer.is_file():
            return [f"Godot could not read {scenes[0]}. It said:\n{output[-_MAX_OUTPUT_SHOWN:]}"]
        return msgspec.json.decode(answer.read_bytes(), type=list[str])
