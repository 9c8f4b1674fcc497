"""A tree of files in memory, so that links, permissions and case are the same on every system."""

import fnmatch
import hashlib
import io
import os
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import IO, TypeAlias

Files: TypeAlias = dict[str, bytes]  # by relative path, with forward slashes

ELF = b"\x7fELF"

_UNIX_PROGRAMS = (ELF, b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # Mach-O: thin, universal
_UNIX, _REGULAR_FILE = 3, 0o100000


def read_files(folder: Path, skipping: Iterable[str] = ()) -> Files:
    """Without Python's caches, and the folders whose relative paths are in `skipping`."""
    files, skipped = {}, {folder / name for name in skipping}
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name for name in folders if name != "__pycache__" and Path(parent, name) not in skipped
        ]
        for path in (Path(parent, name) for name in names):
            files[path.relative_to(folder).as_posix()] = path.read_bytes()
    return dict(sorted(files.items()))


def write_files(folder: Path, files: Files) -> None:
    for parent in {(folder / name).parent for name in files}:
        parent.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
        if content.startswith(_UNIX_PROGRAMS):
            (folder / name).chmod(0o755)


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def inside(folder: str, files: Files) -> Files:
    """The reverse of `under`."""
    start = f"{folder}/"
    return {name[len(start) :]: data for name, data in files.items() if name.startswith(start)}


def matching(files: Files, *patterns: str) -> Files:
    """A * also matches slashes."""
    pattern = re.compile("|".join(map(fnmatch.translate, patterns)) or "(?!)")
    return {name: content for name, content in files.items() if pattern.match(name)}


def without(files: Files, *patterns: str) -> Files:
    dropped = matching(files, *patterns)
    return {name: content for name, content in files.items() if name not in dropped}


def zipped(files: Files, *, compress: bool = True, onto: bytes = b"") -> bytes:
    """The same files give the same bytes. `onto` is an archive to add to, and is not repacked."""
    buffer = io.BytesIO(onto)
    with zipfile.ZipFile(buffer, "a") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            mode = 0o755 if content.startswith(_UNIX_PROGRAMS) else 0o644
            entry.create_system, entry.external_attr = _UNIX, (_REGULAR_FILE | mode) << 16
            entry.compress_type = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
            archive.writestr(entry, content)
    return buffer.getvalue()


def unzipped(source: Path | IO[bytes]) -> Files:
    with zipfile.ZipFile(source) as archive:
        return {each.filename: archive.read(each) for each in archive.filelist if not each.is_dir()}


def digest(*parts: object) -> str:
    """Of files, bytes, and any value whose repr is the same on each run."""
    total = hashlib.sha256()
    for part in parts:
        if isinstance(part, dict):
            part = [(name, digest(value)) for name, value in sorted(part.items())]
        data = part if isinstance(part, bytes) else ascii(part).encode()
        total.update(hashlib.sha256(data).digest())
    return total.hexdigest()
