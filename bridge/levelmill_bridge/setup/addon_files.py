"""Copies the add-on's files. A list of what was installed tells them from the user's own."""

import hashlib
from pathlib import Path

import msgspec

from levelmill.model.files import write_atomically
from levelmill_bridge.godot.engine import ADDON_PYTHONS, GodotError

_MANIFEST = ".installed.json"
_SIDECARS = (".uid", ".import")  # Godot writes these beside a file, and rewrites them


def copy_addon(source: Path, target: Path, backups: Path) -> list[str]:
    """Returns warnings. A file that the user changed is first copied into `backups`."""
    if target.exists() and target.samefile(source):
        return []
    files = _files_in(source)
    if not files:
        raise GodotError(f"The add-on's files are missing from {source}. Install levelmill again.")
    installed = _read_manifest(target)
    warnings = []
    # Removals come first: a new file may take an old folder's place, or differ only in case.
    for name in [*sorted(installed.keys() - files.keys()), *files]:
        path, new = target / name, files.get(name)
        old = path.read_bytes() if path.is_file() else None
        if old is not None and new is not None and _digest(old) == _digest(new):
            continue
        if old is not None and _digest(old) != installed.get(name):
            if name.endswith(".import") and new is not None:
                continue
            if not name.endswith(_SIDECARS):
                copy = backups / _digest(old)[:8] / name
                write_atomically(copy, old)
                warnings.append(f"{path} had been changed. Your version is kept as {copy}")
        if new is None:
            _remove(path, target)
        else:
            write_atomically(path, new)
    if _digests(files) != installed:
        write_atomically(target / _MANIFEST, _manifest_of(files))
    return warnings


def listed_files(source: Path) -> dict[str, bytes]:
    """The add-on's files and their list: what `copy_addon` leaves in an empty folder."""
    files = _files_in(source)
    return files | {_MANIFEST: _manifest_of(files)}


def missing_files(source: Path, target: Path) -> list[str]:
    wanted = (name for name in _files_in(source) if not name.endswith(_SIDECARS))
    return [name for name in wanted if not (target / name).is_file()]


def _files_in(folder: Path) -> dict[str, bytes]:
    tops = (path for path in folder.glob("*") if path.name not in (_MANIFEST, ADDON_PYTHONS))
    paths = (path for top in tops for path in (top, *top.rglob("*")) if path.is_file())
    own = (path for path in paths if path.parent.name != "__pycache__")  # pip compiles the starter
    return dict(sorted((path.relative_to(folder).as_posix(), path.read_bytes()) for path in own))


def _digests(files: dict[str, bytes]) -> dict[str, str]:
    return {name: _digest(data) for name, data in files.items()}


def _manifest_of(files: dict[str, bytes]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_digests(files)))


def _read_manifest(target: Path) -> dict[str, str]:
    try:
        digests = msgspec.json.decode((target / _MANIFEST).read_bytes(), type=dict[str, str])
        inside = target.resolve()
        return {
            name: digest
            for name, digest in digests.items()
            if inside in (target / name).resolve().parents
        }
    except (OSError, ValueError, msgspec.MsgspecError):
        return {}  # with nothing known to be ours, nothing is removed


def _remove(path: Path, target: Path) -> None:
    for suffix in ("", *_SIDECARS):
        path.with_name(path.name + suffix).unlink(missing_ok=True)
    for folder in path.parents:
        if folder == target or not folder.is_dir() or any(folder.iterdir()):
            break
        folder.rmdir()


def _digest(data: bytes) -> str:
    """Git on Windows changes line ends, which is no edit of the user's."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()
