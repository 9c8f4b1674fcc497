"""Fetches wheels for any system: levelmill's pinned libraries, and a game's own packages."""

import functools
import importlib.metadata
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from levelmill_bridge.godot.engine import addon_of_this_python
from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.parts.bytecode import runtime_python
from levelmill_bridge.shipping.parts.cache import DownloadError, cached_files, fetched, not_cached
from levelmill_bridge.shipping.parts.files import Files, unzipped, without
from levelmill_bridge.shipping.parts.pins import PINS
from levelmill_bridge.shipping.parts.pip import PipError, run_pip
from levelmill_bridge.shipping.parts.systems import (
    OLDEST_GLIBC,
    OLDEST_MACOS,
    PYTHON,
    System,
    this_system,
)

_VERSION = tuple(map(int, PYTHON.split(".")))
_ABI = f"cp{PYTHON.replace('.', '')}"
_INSTALLED_PART = re.compile(r"[^/]+\.data/(purelib|platlib)/")
_ONLY_FOR_DEVELOPERS = ("*/tests/*", "*.pxd", "*.pyx", "*.c", "*.h", "*.a", "*.lib", "*.pdb")


def pinned_wheels(system: System, names: Iterable[str]) -> Files:
    """The files of these libraries, as they lie in site-packages."""
    if addon_of_this_python() and system == this_system():  # so that it needs no network
        contents = [installed_files(importlib.metadata.distribution(name)) for name in names]
    else:
        hashes = {file: PINS.wheels[file] for file in (_pinned(system, name) for name in names)}
        contents = [*map(_unpacked, fetched(hashes, functools.partial(_download_pinned, system)))]
    return without({name: data for each in contents for name, data in each.items()}, "*.pyi")


def pinned_version(system: System, name: str) -> str:
    return str(parse_wheel_filename(_pinned(system, name))[1])


def wheel_files(system: System, wanted: Requirement) -> Files:
    """One package, without those that it needs. pip checks it against its index's checksum."""

    def download() -> Files:
        with tempfile.TemporaryDirectory() as folder:
            try:
                run_pip("download", text, "--dest", folder, *options_for(system))
            except PipError:
                if system != this_system():
                    raise
                # Here it can be built from its source, if it has that and the machine a compiler.
                run_pip("wheel", text, "--no-deps", "-w", folder, python=runtime_python())
            return _unpacked(next(Path(folder).glob("*.whl")))

    text = f"{canonicalize_name(wanted.name)}{wanted.specifier}"
    try:
        return cached_files("wheel", (system.name, PYTHON, text), download)
    except PipError as error:
        raise BundleError(
            f"The package {text} has no wheel for Python {PYTHON} on {system.name}. Install a "
            f"version that has one, or let your generators do without it. pip said:\n{error}"
        ) from None
    except DownloadError as cause:
        raise not_cached([f"{text} for {system.name}"], cause) from None


def installed_files(package: importlib.metadata.Distribution) -> Files:
    """Without its commands, which lie outside site-packages and name this machine's Python."""
    files = {}
    for entry in package.files or ():
        path = Path(str(entry.locate()))
        if not ({"..", "__pycache__"} & {*entry.parts} or entry.is_absolute()) and path.is_file():
            files[entry.as_posix()] = path.read_bytes()
    return without(files, *_ONLY_FOR_DEVELOPERS)


@functools.cache
def tags_for(system: System) -> frozenset[tags.Tag]:
    platforms = _platforms(system)
    compiled = tags.cpython_tags(_VERSION, [_ABI], platforms)
    return frozenset([*compiled, *tags.compatible_tags(_VERSION, _ABI, platforms)])


def options_for(system: System) -> list[str]:
    """With --no-deps, since pip would judge a package's needs by this system."""
    python = [f"--python-version={PYTHON}", "--implementation=cp", f"--abi={_ABI}"]
    # pip adds the older versions of macOS by itself.
    platforms = _platforms(system)[: 1 if system.os == "macos" else None]
    return ["--no-deps", "--only-binary=:all:", *python, *(f"--platform={p}" for p in platforms)]


def _platforms(system: System) -> list[str]:
    if system.os == "macos":
        return list(tags.mac_platforms((OLDEST_MACOS, 0), system.machine))
    if system.os == "linux":
        ages = [*(f"_2_{minor}" for minor in range(OLDEST_GLIBC, 4, -1)), "2014", "2010", "1"]
        return [f"manylinux{age}_{system.machine}" for age in ages]
    return ["win_amd64" if system.os == "windows" else "pyemscripten_2026_0_wasm32"]


def _pinned(system: System, name: str) -> str:
    for file in PINS.wheels:
        package, _, _, fits = parse_wheel_filename(file)
        if package == canonicalize_name(name) and fits & tags_for(system):
            return file
    raise BundleError(f"levelmill pins no wheel of {name} for {system.name}.")


def _download_pinned(system: System, files: list[str], folder: Path) -> None:
    lines = [
        "{}=={} --hash=sha256:{}\n".format(*parse_wheel_filename(file)[:2], PINS.wheels[file])
        for file in files
    ]
    (folder / "wanted.txt").write_text("".join(lines), "utf-8")
    run_pip("download", "-r", folder / "wanted.txt", "--dest", folder, *options_for(system))


def _unpacked(wheel: Path) -> Files:
    files = {_INSTALLED_PART.sub("", name, 1): data for name, data in unzipped(wheel).items()}
    outside = [name for name in files if name.partition("/")[0].endswith(".data")]
    if escaping := [name for name in files if re.search(r"^/|(^|/)\.\./|[:\\]", name)]:
        raise BundleError(f"{wheel.name} holds {escaping[0]}, which would lie outside the runtime.")
    return without({name: files[name] for name in files.keys() - outside}, *_ONLY_FOR_DEVELOPERS)
