"""Builds the folder from which the add-on runs Python inside Godot.

It holds the extension, a program that tries the same start in a child process, and the orders for
both, which the add-on's embedded_python.gd reads.
"""

import os
import re
import sys
import sysconfig
import tempfile
from pathlib import Path

import msgspec

from levelmill.model.errors import LevelmillError
from levelmill_bridge.setup.install import PRIVATE_FOLDER, private_folder
from levelmill_bridge.setup.probe import serving
from levelmill_bridge.shipping.drafts import swap_in
from levelmill_bridge.shipping.native.compiler import (
    THIS_OS,
    EmbedError,
    compile_for,
    compile_here,
    extension_name,
    has_compiler,
    trial_name,
)
from levelmill_bridge.shipping.parts.files import Files, write_files
from levelmill_bridge.shipping.parts.systems import DESKTOPS, System, this_system

FOLDER = "embedded"
_TIMEOUT_SECONDS = 60
_ARGUMENTS = ["-X", "utf8", "-m", "levelmill_bridge.server.embedded"]
_HOST_SETTING = re.compile(r'(?m)^python/host\.?(\w*)\s*=\s*"embedded"')
_DESCRIPTION = """[configuration]
entry_symbol = "levelmill_embed"
compatibility_minimum = "4.5"

[libraries]
{} = "{}"
"""


def embed(project: Path) -> Path:
    """Builds the project's folder for this Python, or raises and leaves the old one."""
    library, home = find_libpython(), private_folder(project) / FOLDER
    with tempfile.TemporaryDirectory(dir=home.parent, ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, "new")
        # Not resolved: behind a virtual environment's link lies a Python without levelmill.
        python, option = Path(sys.executable), "-I" if sys.flags.isolated else "-P"
        _try(_write(draft, compile_here(), THIS_OS, library, python, option), project)
        try:
            swap_in(draft, home)
        except PermissionError:
            raise EmbedError(f"{home} is in use. Close the game, and run this again.") from None
    return home


def is_wanted_by(project: Path, system: System) -> bool:
    """Whether the project's bundle for that system should be able to run inside Godot."""
    features = _HOST_SETTING.findall((project / "project.godot").read_text("utf-8", "replace"))
    others = {each.os for each in DESKTOPS.values()} - {system.os}
    is_built = system == this_system() and (project / PRIVATE_FOLDER / FOLDER).is_dir()
    return is_built or any(feature.removesuffix("bsd") not in others for feature in features)


def add_to_runtime(runtime: Path, system: System) -> None:
    is_here = system == this_system()
    programs = compile_here() if is_here and has_compiler() else compile_for(system)
    library, python = Path("..", system.libpython), Path("..", system.program)
    # With -B, since a file that is added to a signed app breaks its seal.
    command = _write(runtime / FOLDER, programs, system.os, library, python, "-B")
    if is_here:
        _try(command, runtime)


def _write(
    folder: Path, programs: Files, os_name: str, library: Path, python: Path, option: str
) -> list[str]:
    """Returns the command of its trial. A relative path starts at `folder`."""
    feature = "linuxbsd" if os_name == "linux" else os_name
    arguments = [option, *_ARGUMENTS]
    orders = {
        "libraries": [library.as_posix()],
        "python": python.as_posix(),
        "arguments": arguments,
    }
    files = {
        "levelmill.gdextension": _DESCRIPTION.format(feature, extension_name(os_name)).encode(),
        "orders.json": msgspec.json.format(msgspec.json.encode(orders)),
    }
    write_files(folder, programs | files)
    paths = [os.path.normpath(folder / each) for each in (trial_name(os_name), library, python)]
    return [*paths[:2], "--", paths[2], *arguments]


def _try(command: list[str], project: Path) -> None:
    try:
        with serving([*command, "--project", project], _TIMEOUT_SECONDS) as ask:
            ask("ping", {})
    except LevelmillError as error:
        raise EmbedError(f"Python does not start from {command[1]}: {error}") from None


def find_libpython() -> Path:
    if sys.platform == "win32":
        import _winapi

        return Path(_winapi.GetModuleFileName(sys.dllhandle))
    setting, version = sysconfig.get_config_var, sysconfig.get_config_var("LDVERSION")
    # A Python that was moved after its build, as uv's and conda's are, may misstate its folder.
    folders = [Path(sys.base_prefix, "lib"), Path(setting("LIBDIR") or "")]
    folders += [folder / (setting("MULTIARCH") or "") for folder in folders]
    names = [f"libpython{version}{ending}" for ending in (".so.1.0", ".so", ".dylib")]
    paths = [folder / name for folder in folders for name in names]
    if framework := setting("PYTHONFRAMEWORK"):
        paths.insert(0, Path(sys.base_prefix, framework))
    if found := next((path for path in paths if path.is_file()), None):
        return found
    raise EmbedError(
        f"{sys.executable} has no shared library. On Debian and Ubuntu, install the package "
        f"libpython{version}; or use a Python from python.org, uv or conda."
    )
