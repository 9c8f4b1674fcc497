"""Builds embed.c: once as an extension, once as a program."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from levelmill.model.errors import LevelmillError
from levelmill_bridge.shipping.parts.cache import DownloadError, cached_files, not_cached
from levelmill_bridge.shipping.parts.files import Files
from levelmill_bridge.shipping.parts.pip import build_tool
from levelmill_bridge.shipping.parts.systems import OLDEST_GLIBC, OLDEST_MACOS, System

THIS_OS = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")

_WINDOWS = sys.platform == "win32"
_ZIG_SYSTEMS = {
    "windows": "windows-gnu",
    "macos": f"macos.{OLDEST_MACOS}.0",
    "linux": f"linux-gnu.2.{OLDEST_GLIBC}",
}
_SOURCE = Path(__file__).with_name("embed.c")
_COMPILERS = ("cl", "clang-cl", "clang", "gcc") if _WINDOWS else ("cc", "gcc", "clang")
_WHERE_TO_GET_ONE = {
    "win32": "Install Visual Studio's Build Tools with C++, and run this again in their 'x64 "
    "Native Tools Command Prompt'; or put MinGW's gcc on PATH.",
    "darwin": "Install Apple's with: xcode-select --install",
}.get(sys.platform, "Install your system's package gcc or clang.")
_MAX_OUTPUT_SHOWN = 2000


class EmbedError(LevelmillError):
    code = "embed"


def extension_name(os_name: str) -> str:
    return "levelmill_embed" + {"windows": ".dll", "macos": ".dylib"}.get(os_name, ".so")


def trial_name(os_name: str) -> str:
    return "levelmill-trial" + (".exe" if os_name == "windows" else "")


def has_compiler() -> bool:
    return bool(os.environ.get("CC", "").strip()) or any(map(shutil.which, _COMPILERS))


def compile_here() -> Files:
    """With the machine's C compiler."""
    return _compile(_find_compiler(), THIS_OS)


def compile_for(system: System) -> Files:
    """With Zig's C compiler, which builds for every system."""

    def make() -> Files:
        try:
            zig = Path(str(build_tool("ziglang", "ziglang").__file__)).with_name("zig")
        except DownloadError as cause:
            raise not_cached(["ziglang, which compiles the embedding extension"], cause) from None
        processor = "x86_64" if system.name.endswith("x86_64") else "aarch64"
        target = f"{processor}-{_ZIG_SYSTEMS[system.os]}"
        # Godot's signing needs room in the header for its own load command.
        room = ["-Wl,-headerpad,0x1000"] if system.os == "macos" else []
        return _compile([str(zig), "cc", "-target", target, "-s", *room], system.os)

    return cached_files(f"extension-{system.name}", _SOURCE.read_bytes(), make)


def _compile(compiler: list[str], os_name: str) -> Files:
    files = {}
    # Under plain names in a folder of their own, so that no compiler meets an accent in a path.
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(_SOURCE, scratch)
        for product in (extension_name(os_name), trial_name(os_name)):
            run = subprocess.run(
                [*compiler, *_options(compiler[0], product, os_name)],
                cwd=scratch,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                check=False,
            )
            if run.returncode or not Path(scratch, product).is_file():
                said = run.stdout.decode(errors="replace").strip()[-_MAX_OUTPUT_SHOWN:]
                raise EmbedError(f"{compiler[0]} could not build {product}. It said:\n{said}")
            files[product] = Path(scratch, product).read_bytes()
    return files


def _find_compiler() -> list[str]:
    if named := os.environ.get("CC", "").strip():
        try:
            words = [named] if shutil.which(named) else shlex.split(named, posix=not _WINDOWS)
        except ValueError:  # an open quote
            words = [named]
        if found := shutil.which(words[0].strip('"')):
            return [str(Path(found).absolute()), *words[1:]]
        raise EmbedError(f"CC is set to '{named}', which is not a program.")
    for command in _COMPILERS:
        if found := shutil.which(command):
            return [found]
    raise EmbedError(f"No C compiler was found. {_WHERE_TO_GET_ONE} CC can name another.")


def _options(compiler: str, product: str, os_name: str) -> list[str]:
    is_trial = product == trial_name(os_name)
    if Path(compiler).stem.lower() in ("cl", "clang-cl"):
        kind = "/DLEVELMILL_TRIAL" if is_trial else "/LD"
        return ["/nologo", "/O1", kind, _SOURCE.name, f"/Fe{product}"]
    if os_name == "windows":
        own = ["-DLEVELMILL_TRIAL", "-municode"] if is_trial else ["-shared"]
    else:
        own = ["-DLEVELMILL_TRIAL"] if is_trial else ["-shared", "-fPIC"]
        own += ["-pthread", "-ldl"] if os_name == "linux" else ["-pthread"]
    return ["-O1", _SOURCE.name, "-o", product, *own]
