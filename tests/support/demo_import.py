"""Imports the demo project once, for every xdist worker and for later runs."""

import contextlib
import hashlib
import os
import re
import shutil
import tempfile
import time
from pathlib import Path

from tests.support.godot import ROOT, SCRIPTS, GodotProject

# All that an import keeps of a script, in its list of global classes.
_HEADER = re.compile(rb"(?m)^(?:class_name|extends|@tool|@icon|@abstract).*")
_KEPT = 3


def copy_imported_demo(godot, folder, cache, lock):
    """`lock` is a new path that the workers of this run agree on."""
    sources = {**_files_in(ROOT / "godot_project", ""), **_files_in(SCRIPTS, "tests")}
    imported = cache / _digest_of(godot, sources)
    if not imported.exists():
        try:
            lock.mkdir()
        except FileExistsError:
            deadline = time.monotonic() + 300
            while lock.exists() and time.monotonic() < deadline:
                time.sleep(0.1)
            assert imported.exists(), "Another worker failed to import the demo."
        else:
            try:
                _import(godot, imported)
            finally:
                lock.rmdir()
    shutil.copytree(imported, folder, dirs_exist_ok=True)
    for name, source in sources.items():
        if name.suffix == ".gd":
            shutil.copy2(source, folder / name)


def _files_in(folder, inside):
    return {
        inside / path.relative_to(folder): path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not {".godot", ".levelmill", "__pycache__"} & {*path.relative_to(folder).parts}
    }


def _digest_of(godot, sources):
    digest = hashlib.sha256(f"{godot} {godot.stat().st_mtime_ns}".encode())
    for name, source in sources.items():
        content = source.read_bytes()
        content = b"".join(_HEADER.findall(content)) if name.suffix == ".gd" else content
        digest.update(os.fsencode(name) + hashlib.sha256(content).digest())
    return digest.hexdigest()[:16]


def _import(godot, imported):
    for old in sorted(imported.parent.iterdir(), key=os.path.getmtime)[:-_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=imported.parent) as scratch:
        draft = GodotProject.copy_of_demo(godot, Path(scratch, "draft")).folder
        with contextlib.suppress(OSError):  # another run was quicker
            draft.rename(imported)
