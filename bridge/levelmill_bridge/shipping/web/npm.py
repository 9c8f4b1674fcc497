"""Runs npm, which knows the user's registry, login, proxy and certificates."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from levelmill_bridge.shipping.parts.cache import DownloadError
from levelmill_bridge.shipping.parts.conda import install

_NODE = "nodejs=22"
_QUIET = ("--ignore-scripts", "--no-update-notifier", "--loglevel=error", "--fetch-retries=1")
_MAX_LINES_SHOWN = 4


def download(package: str, version: str, folder: Path) -> None:
    """Puts its tarball there, unchecked. A machine without npm gets one for this alone."""
    with tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
        npm = shutil.which("npm")
        command = [npm] if npm else _own_npm(Path(scratch, "node"))
        command += ["pack", f"{package}@{version}", f"--pack-destination={folder}", *_QUIET]
        done = subprocess.run(
            command,
            env={**os.environ, "NPM_CONFIG_CACHE": scratch},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines()
        raise DownloadError(
            "\n".join(lines[:_MAX_LINES_SHOWN])
            + "\nA mirror can be named in npm's setting 'registry', or in NPM_CONFIG_REGISTRY."
        )


def _own_npm(prefix: Path) -> list[str]:
    install(_NODE, prefix)
    node, modules = ("node.exe", ".") if os.name == "nt" else ("bin/node", "lib")
    return [str(prefix / node), str(prefix / modules / "node_modules/npm/bin/npm-cli.js")]
