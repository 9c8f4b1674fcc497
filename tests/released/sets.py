"""The stored sets of samples, one for each release."""

import hashlib
import json
import shutil
import tarfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
# Each release's folder, with the digest of its SHA256SUMS. Add a line; never change one.
RELEASES = {"0.1.0": "7484c5a5465893f3d3066ddd8cfd5e2f464a3963e75f115da055d5b400fdd991"}
# Defaults that were wrong: the name, what it was, and what it is. Each has its upgrade step.
_CORRECTED = [("agent_radius", "0.35", "0.4")]  # an agent one tile wide jammed on corners


def is_corrected(where, was, now):
    return any(name in where.split(" / ") and [was, now] == values for name, *values in _CORRECTED)


def read(release, name):
    return json.loads((HERE / release / name).read_text("utf-8"))


def sums_of(folder):
    """As `sha256sum` prints them."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return "".join(
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {name}\n"
        for name, path in sorted(paths.items())
        if path.is_file() and name != "SHA256SUMS"
    )


def unpack_game(release, folder):
    """The project as its user left it, with that release's add-on and Godot's caches."""
    shutil.copytree(HERE / release / "game", folder)
    with tarfile.open(HERE / release / "installed.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder


def differences(found, wanted, where=""):
    """What `found` lacks or has otherwise. Keys that only `found` has are additions, and pass."""
    if isinstance(found, dict) and isinstance(wanted, dict):
        for key, value in wanted.items():
            if key in found:
                yield from differences(found[key], value, f"{where} / {key}")
            else:
                yield f"{where} / {key} is gone"
    elif found != wanted and not is_corrected(where, wanted, found):
        yield f"{where} was {str(wanted)[:200]}, and is now {str(found)[:200]}"
