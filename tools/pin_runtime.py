"""Pins the newest CPython, wheels and build tools that every runtime can have.

Run it before a release, then `python3 tools/dev.py test --full`. It writes names, versions and
checksums, and no address: a download goes to whichever index or mirror the user has set.
"""

import asyncio
import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import msgspec

from levelmill_bridge.shipping.desktop.addon_zip import EDITOR_LIBRARIES
from levelmill_bridge.shipping.parts import pins
from levelmill_bridge.shipping.parts.conda import channel_and_client
from levelmill_bridge.shipping.parts.pip import build_tool, run_pip
from levelmill_bridge.shipping.parts.systems import (
    DESKTOPS,
    OLDEST_GLIBC,
    OLDEST_MACOS,
    PYTHON,
    SYSTEMS,
    System,
)
from levelmill_bridge.shipping.parts.wheels import options_for

# Python's other dependencies serve its terminal, tkinter and compiler.
_KEPT = {"python", "libpython", "bzip2", "libexpat", "libffi", "liblzma", "libmpdec", "libsqlite"}
_KEPT |= {"libuuid", "libzlib", "openssl", "zstd", "ucrt", "vc14_runtime"}
_OLDEST = {
    "windows": {"__win": "10"},
    "linux": {"__unix": "0", "__linux": "4", "__glibc": f"2.{OLDEST_GLIBC}"},
    "macos": {"__unix": "0", "__osx": str(OLDEST_MACOS)},
}
_TOOLS = ("py-rattler", "pyyaml", "ziglang")


def conda_pins(system: System) -> dict[str, str]:
    rattler = build_tool("py-rattler", "rattler")
    channel, client = channel_and_client()
    oldest = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in _OLDEST[system.os].items()
    ]
    specs = [f"python {PYTHON}.* *_cp{PYTHON.replace('.', '')}"]
    solving = rattler.solve(
        [channel],
        specs,
        gateway=rattler.Gateway(client=client),
        platforms=[system.subdir, "noarch"],
        virtual_packages=oldest,
    )
    kept = (each for each in asyncio.run(solving) if each.name.normalized in _KEPT)
    # Some builds of SQLite need ICU, which is 30 MB. The system's own SQLite then serves.
    small = (each for each in kept if not any(need.startswith("icu ") for need in each.depends))
    return {each.file_name: each.sha256.hex() for each in small}


def wheel_pins() -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        for system in SYSTEMS.values():
            names = [*system.libraries, *(EDITOR_LIBRARIES if system.subdir else ())]
            run_pip("download", *names, "--dest", folder, *options_for(system))
        wheels = Path(folder).iterdir()
        return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in wheels}


def newest(package: str) -> str:
    command = [sys.executable, "-m", "pip", "index", "versions", package]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return said.partition("(")[2].partition(")")[0]


def main() -> None:
    conda = {system.subdir: conda_pins(system) for system in DESKTOPS.values()}
    pinned = pins.Pins(conda, wheel_pins(), {name: newest(name) for name in _TOOLS})
    text = json.dumps(msgspec.to_builtins(pinned), indent=2, sort_keys=True)
    pins.FILE.write_bytes(f"{text}\n".encode())


if __name__ == "__main__":
    main()
