"""The add-on with a Python of its own, for those who have none."""

from collections.abc import Callable

from levelmill import __version__
from levelmill_bridge.godot.engine import ADDON_PYTHONS, addon_folder
from levelmill_bridge.setup.addon_files import listed_files
from levelmill_bridge.setup.install import ADDON
from levelmill_bridge.shipping.parts.cache import cached_files
from levelmill_bridge.shipping.parts.code import layout_key, levelmill_files
from levelmill_bridge.shipping.parts.cpython import interpreter
from levelmill_bridge.shipping.parts.files import Files, under, zipped
from levelmill_bridge.shipping.parts.systems import System
from levelmill_bridge.shipping.parts.wheels import pinned_wheels

EDITOR_LIBRARIES = ("click", "rich", "packaging", "platformdirs", "pip")

# These keep it from Godot's import and export, and from git.
_HIDING = {".gdignore": b"", ".gitignore": b"*\n"}


def zip_name(system: System) -> str:
    """The add-on's python_finder.gd tells a teammate to get this."""
    return f"levelmill-{__version__}-{system.name}.zip"


def addon_zip(system: System, progress: Callable[[str], None]) -> bytes:
    """To unzip into a project's folder."""
    pythons = (ADDON / ADDON_PYTHONS).as_posix()
    # With the version in its name, an upgrade's files never mix with the last one's.
    runtime = f"{pythons}/{__version__}-{system.name}"

    def pack_python() -> Files:
        wheels = pinned_wheels(system, [*system.libraries, *EDITOR_LIBRARIES])
        files = interpreter(system) | under(system.site_packages, wheels)
        progress("Compressing it")
        return {"python.zip": zipped(under(runtime, files))}

    progress(f"Assembling Python for {system.name}")
    python = cached_files(f"addon-{system.name}", (layout_key(), runtime), pack_python)
    files = under(ADDON.as_posix(), listed_files(addon_folder())) | under(pythons, _HIDING)
    files |= under(f"{runtime}/{system.site_packages}", levelmill_files())
    return zipped(files, onto=python["python.zip"])
