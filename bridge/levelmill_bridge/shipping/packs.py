"""Makes a pack again if anything that it was made from has changed."""

import faulthandler
import hashlib
import importlib.metadata
import os
import sys
import tempfile
from pathlib import Path

import msgspec

import levelmill
from levelmill import ContentError, LevelmillError
from levelmill.model.files import write_atomically
from levelmill.model.project import Project
from levelmill.model.reads import Reads
from levelmill.model.sources import files_under
from levelmill.packs import Pack, write_pack
from levelmill.packs.index import EXTENSION
from levelmill.packs.requests import orders_in
from levelmill_bridge.rooms import with_fresh_rooms
from levelmill_bridge.setup.install import private_folder
from levelmill_bridge.shipping.bundle.mentions import is_private


def refresh_pack(root: Path, path: Path, reads: Reads, stage_seconds: float) -> bool:
    """Whether its content changed. `reads` must date from before any recipe was read."""
    # The record stays on this machine, so that a pack names no more files than it must.
    record = private_folder(root) / "packs" / f"{_digest(path)}.json"
    if _is_current(record, root):
        return False
    with tempfile.TemporaryDirectory() as scratch:
        fresh = Path(scratch, path.name)
        try:
            _remake(path, fresh, Project(root, confined=True), stage_seconds)  # as in the editor
        except ContentError:  # the command line also packs files from outside the project
            _remake(path, fresh, Project(root), stage_seconds)
        has_changed = not _are_alike(path, fresh)
        if has_changed:
            write_atomically(path, fresh.read_bytes())
    record.unlink(missing_ok=True)
    inputs = _state(root, _inputs(root, reads))
    write_atomically(record.with_stem(_digest(path)), msgspec.json.encode(inputs))
    return has_changed


def _remake(path: Path, fresh: Path, project: Project, stage_seconds: float) -> None:
    def watch(_stage: str, _done: float) -> None:
        # A generator that hangs must not hang the editor.
        if stage_seconds > 0:
            faulthandler.dump_traceback_later(stage_seconds, exit=True)

    def work() -> None:
        try:
            watch("", 0)
            write_pack(orders_in(path, project), fresh, project=project, progress=watch)
        finally:
            faulthandler.cancel_dump_traceback_later()

    with_fresh_rooms(work)


def _are_alike(path: Path, fresh: Path) -> bool:
    try:
        return Pack(path).has_the_content_of(Pack(fresh))
    except LevelmillError:  # a damaged level, which the orders have made again
        return False


def _inputs(root: Path, reads: Reads) -> list[str]:
    """Those in the project are relative to it, since it may be copied with its records."""
    modules = (vars(each).get("__file__") for each in list(sys.modules.values()) if each)
    paths = {*reads.found, *reads.opened, *reads.listed, *(Path(each) for each in modules if each)}
    temporary = Path(tempfile.gettempdir())
    return sorted(
        str(path.relative_to(root) if path.is_relative_to(root) else path)
        for path in {each.absolute() for each in paths}
        if path.suffix.lower() not in (EXTENSION, ".pyc", ".tmp")
        and not path.is_relative_to(private_folder(root))
        and path != temporary
    )


def _is_current(record: Path, root: Path) -> bool:
    try:
        known = msgspec.json.decode(record.read_bytes(), type=dict[str, str])
    except (OSError, msgspec.MsgspecError):
        return False
    return known == _state(root, [name for name in known if name])


def _state(root: Path, names: list[str]) -> dict[str, str]:
    # Any new file in levelmill/, or any new package, may take over a built-in name.
    own = [str(path.relative_to(root)) for path in files_under(Project(root).content)]
    packages = sorted(f"{each.name} {each.version}" for each in importlib.metadata.distributions())
    python = repr((sys.executable, sys.version, levelmill.__file__, packages))
    return {"": python} | {name: _digest(root / name) for name in {*names, *own}}


def _digest(path: Path) -> str:
    """Of a file's bytes, or of the names in a folder."""
    try:
        if path.is_dir():
            names = sorted(name for name in os.listdir(path) if not is_private(name))  # noqa: PTH208
            return hashlib.sha256(ascii(names).encode()).hexdigest()
        return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
    except OSError:
        return ""
