"""Compiles Python source for the runtime's version, which may not be this one's."""

import subprocess
import sys
import tempfile
from pathlib import Path

from levelmill.model.files import rename
from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.parts.cache import cache_folder, cached
from levelmill_bridge.shipping.parts.conda import python_prefix
from levelmill_bridge.shipping.parts.files import Files, digest, without, write_files
from levelmill_bridge.shipping.parts.pins import PINS
from levelmill_bridge.shipping.parts.systems import PYTHON, this_system

TAG = f"cpython-{PYTHON.replace('.', '')}"

_UNNEEDED = ("*.pdb", "*/test/*", "*/idlelib/*", "*/__pycache__/*", "share/*", "lib/libpython*")


def compiled(files: Files) -> Files:
    """Each x.py becomes x.pyc. One that does not compile stays, to fail if it is imported."""
    folder = cache_folder() / TAG
    folder.mkdir(exist_ok=True)
    # Wheels for Windows have other line ends, and can still share the cache.
    sources = {
        name: content.replace(b"\r\n", b"\n")
        for name, content in files.items()
        if name.endswith(".py")
    }
    paths = {name: folder / f"{digest(name, text)[:32]}.pyc" for name, text in sources.items()}
    if missing := {name: sources[name] for name, path in paths.items() if not path.is_file()}:
        with tempfile.TemporaryDirectory(prefix="draft", dir=folder.parent) as scratch:
            write_files(Path(scratch), missing)
            _compile_folder(scratch)
            for name in missing:
                if Path(scratch, f"{name}c").is_file():
                    rename(Path(scratch, f"{name}c"), paths[name])
    done = {name: path.read_bytes() for name, path in paths.items() if path.is_file()}
    rest = {name: content for name, content in files.items() if name not in done}
    return rest | {f"{name}c": content for name, content in done.items()}


def with_bytecode(files: Files) -> Files:
    """Keeps the sources, which some libraries read, and fills their __pycache__."""
    caches = {}
    for name, content in compiled(files).items():
        if name.endswith(".pyc") and name not in files:
            folder, slash, file = name.removesuffix(".pyc").rpartition("/")
            caches[f"{folder}{slash}__pycache__/{file}.{TAG}.pyc"] = content
    return files | caches


def runtime_python() -> Path:
    """A Python of the runtime's version that runs on this machine, with its headers."""
    system = this_system()

    def unpack(folder: Path) -> None:
        write_files(folder, without(python_prefix(system), *_UNNEEDED))

    prefix = cached(f"cpython-{system.name}", PINS.conda[system.subdir], unpack)
    return prefix / ("python.exe" if system.os == "windows" else f"bin/python{PYTHON}")


def _compile_folder(folder: str) -> None:
    python = sys.executable if sys.implementation.cache_tag == TAG else runtime_python()
    options = ("-qq", "-b", "--invalidation-mode=unchecked-hash", "-s", folder, folder)
    run = subprocess.run(
        [python, "-I", "-W", "ignore", "-m", "compileall", *options],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    if run.returncode and run.stderr:  # a file that does not compile is not reported there
        raise BundleError(f"{python} does not run: {run.stderr.decode(errors='replace').strip()}")
