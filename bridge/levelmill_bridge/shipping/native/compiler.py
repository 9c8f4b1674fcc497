"""Builds embed.c with the machine's C compiler: once as an extension, once as a program."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from levelmill.model.errors import LevelmillError

_WINDOWS = sys.platform == "win32"
EXTENSION = "levelmill_embed" + {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
TRIAL = "levelmill-trial" + (".exe" if _WINDOWS else "")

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


def compile_into(folder: Path) -> None:
    compiler = _find_compiler()
    # Under plain names in a folder of their own, so that no compiler meets an accent in a path.
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(_SOURCE, scratch)
        for product in (EXTENSION, TRIAL):
            run = subprocess.run(
                [*compiler, *_options(compiler[0], product)],
                cwd=scratch,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                check=False,
            )
            if run.returncode or not Path(scratch, product).is_file():
                said = run.stdout.decode(errors="replace").strip()[-_MAX_OUTPUT_SHOWN:]
                raise EmbedError(f"{compiler[0]} could not build {product}. It said:\n{said}")
            shutil.copy(Path(scratch, product), folder)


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


def _options(compiler: str, product: str) -> list[str]:
    is_trial = product == TRIAL
    if Path(compiler).stem.lower() in ("cl", "clang-cl"):
        kind = "/DLEVELMILL_TRIAL" if is_trial else "/LD"
        return ["/nologo", "/O1", kind, _SOURCE.name, f"/Fe{product}"]
    if _WINDOWS:
        own = ["-DLEVELMILL_TRIAL", "-municode"] if is_trial else ["-shared"]
    else:
        own = ["-DLEVELMILL_TRIAL"] if is_trial else ["-shared", "-fPIC"]
        own += ["-pthread", "-ldl"] if sys.platform == "linux" else ["-pthread"]
    return ["-O1", _SOURCE.name, "-o", product, *own]
