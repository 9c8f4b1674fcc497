"""Builds the folder from which the add-on runs Python inside Godot.

It holds the extension, a program that tries the same start in a child process, and the orders for
both, which the add-on's embedded_python.gd reads.
"""

import shutil
import sys
import sysconfig
import tempfile
from collections.abc import Sequence
from pathlib import Path

import msgspec

from levelmill.model.errors import LevelmillError
from levelmill_bridge.setup.install import private_folder
from levelmill_bridge.setup.probe import serving
from levelmill_bridge.shipping.drafts import swap_in
from levelmill_bridge.shipping.native.compiler import EXTENSION, TRIAL, EmbedError, compile_into

FOLDER = "embedded"
_TIMEOUT_SECONDS = 60
_ARGUMENTS = ["-P", "-X", "utf8", "-m", "levelmill_bridge.server.embedded"]
_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linuxbsd")
_DESCRIPTION = f"""[configuration]
entry_symbol = "levelmill_embed"
compatibility_minimum = "4.5"

[libraries]
{_SYSTEM} = "{EXTENSION}"
"""


def embed(project: Path) -> Path:
    """Builds the project's folder for this Python, or raises and leaves the old one."""
    library, home = find_libpython(), private_folder(project) / FOLDER
    with tempfile.TemporaryDirectory(dir=home.parent, ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch, "new")
        # Not resolved: behind a virtual environment's link lies a Python without levelmill.
        build(draft, [library], Path(sys.executable), project)
        try:
            swap_in(draft, home)
        except PermissionError:
            raise EmbedError(f"{home} is in use. Close the game, and run this again.") from None
    return home


def build(folder: Path, libraries: Sequence[Path], python: Path, project: Path) -> None:
    """The last library is Python's. A relative path starts at `folder`."""
    folder.mkdir(exist_ok=True)
    compile_into(folder)
    (folder / "levelmill.gdextension").write_text(_DESCRIPTION, "utf-8")
    orders = {
        "libraries": [library.as_posix() for library in libraries],
        "python": python.as_posix(),
        "arguments": _ARGUMENTS,
    }
    (folder / "orders.json").write_bytes(msgspec.json.format(msgspec.json.encode(orders)))
    start = [folder / TRIAL, *(folder / each for each in libraries), "--", folder / python]
    try:
        with serving(
            [*map(str, start), *_ARGUMENTS, "--project", project], _TIMEOUT_SECONDS
        ) as ask:
            ask("ping", {})
    except LevelmillError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise EmbedError(f"Python does not start from {libraries[-1]}: {error}") from None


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
