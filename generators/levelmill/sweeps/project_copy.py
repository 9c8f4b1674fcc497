"""Brings a project's recipes and files to workers on other machines.

An executor can't address one worker. So a worker that lacks the files says so, and its task is sent
again with them.
"""

import io
import os
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from levelmill.model.errors import ContentError, GenerationError
from levelmill.model.project import Project
from levelmill.model.reads import recording

_KEPT = 4
_copies: dict[str, TemporaryDirectory[str]] = {}  # by sweep; each is removed once it is dropped


def zip_project(project: Project, generate: Callable[[], object]) -> bytes:
    """Its folder levelmill/, and whatever else of it `generate` reads."""
    with recording() as reads, suppress(GenerationError):
        generate()
    root = _absolute(project.root)
    for path in map(_absolute, reads.found):
        if not path.is_relative_to(root):
            raise ContentError(
                f"{path} lies outside the project, so no other machine can be sent it."
            )
    read = reads.inputs | reads.found | reads.pictures | reads.opened
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(set(map(_absolute, (*read, *project.content.rglob("*"))))):
            if path.is_relative_to(root) and path.exists() and "__pycache__" not in path.parts:
                archive.write(path, path.relative_to(root))
    return zipped.getvalue()


def copy_for(sweep_id: str, zipped: bytes | None) -> Project | None:
    """The sweep's project on this worker, if it has been sent."""
    if sweep_id not in _copies:
        if zipped is None:
            return None
        folder = TemporaryDirectory(prefix="levelmill-sweep-", ignore_cleanup_errors=True)
        zipfile.ZipFile(io.BytesIO(zipped)).extractall(folder.name)
        _copies.setdefault(sweep_id, folder)  # another thread may have been quicker
        for old in list(_copies)[:-_KEPT]:
            _copies.pop(old, None)
    return Project(Path(_copies[sweep_id].name))


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100  (keeps links)
