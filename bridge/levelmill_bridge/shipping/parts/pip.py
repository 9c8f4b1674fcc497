"""Runs pip, which knows the user's index, proxy and certificates."""

import importlib
import importlib.util
import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from types import ModuleType

from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.parts.cache import DownloadError, cached
from levelmill_bridge.shipping.parts.pins import PINS

_QUIET = ("--quiet", "--no-input", "--disable-pip-version-check", "--no-color", "--retries=2")
_UV_INDEXES = ("UV_DEFAULT_INDEX", "UV_INDEX_URL")
_MAX_LINES_SHOWN = 6


class PipError(DownloadError):
    """pip reached its index, and still could not do it."""


def this_python() -> list[str]:
    """Starts another Python like this one. A game's levelmill/ must not hide the package."""
    return [sys.executable, "-I" if sys.flags.isolated else "-P", "-X", "utf8"]


def run_pip(*arguments: str | Path, python: Path | None = None) -> None:
    """Raises a DownloadError. `python` is another interpreter for pip to work for."""
    command = [*this_python(), *_own_pip(), *([f"--python={python}"] if python else [])]
    variables = {**os.environ, "PIP_REQUIRE_VIRTUALENV": "0"}
    if index := next(filter(None, map(os.environ.get, _UV_INDEXES)), None):
        variables.setdefault("PIP_INDEX_URL", index)
    # Not a pipe, which stays open while any process that pip has started lives on.
    with tempfile.TemporaryFile() as log:
        code = subprocess.call(
            [*command, *arguments, *_QUIET],
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        log.seek(0)
        lines = log.read().decode(errors="replace").strip().splitlines()
    if code:
        # After a failed connection, pip's last words are that no such version exists.
        if retries := [line for line in lines if "Retrying (" in line]:
            raise DownloadError(f"pip could not reach its index. {retries[-1].strip()}")
        said = [line for line in lines if line.strip() and not line.startswith("WARNING")]
        raise PipError("\n".join(said[-_MAX_LINES_SHOWN:]))


def build_tool(package: str, module: str) -> ModuleType:
    """Imports a package that only building needs. If it is not installed, the cache gets it."""
    if importlib.util.find_spec(module) is None:
        wanted = f"{package}=={PINS.tools[package]}"
        options = ("--only-binary=:all:", "--no-user", "--no-compile", "--target")
        key = (wanted, sys.implementation.cache_tag, sysconfig.get_platform())
        folder = cached(package, key, lambda draft: run_pip("install", wanted, *options, draft))
        sys.path.append(str(folder))
    return importlib.import_module(module)


def _own_pip() -> list[str]:
    if importlib.util.find_spec("pip"):
        return ["-m", "pip"]
    # An environment that uv made has none of its own.
    for wheel in Path(sysconfig.get_path("stdlib")).glob("ensurepip/_bundled/pip-*.whl"):
        return [str(wheel / "pip")]
    raise BundleError(f"Building needs pip, which {sys.executable} lacks. Install pip for it.")
