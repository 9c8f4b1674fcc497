"""The runtime beside a game on a desktop."""

import dataclasses
import shutil
import tempfile
from pathlib import Path

from levelmill_bridge.shipping.desktop.slimming import mentioned_parts, slimmed
from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.native.building import add_to_runtime
from levelmill_bridge.shipping.order import GAME, BundleOrder, check
from levelmill_bridge.shipping.parts import notices
from levelmill_bridge.shipping.parts.bytecode import compiled, with_bytecode
from levelmill_bridge.shipping.parts.cache import cached_files
from levelmill_bridge.shipping.parts.code import layout_key, levelmill_files
from levelmill_bridge.shipping.parts.cpython import interpreter
from levelmill_bridge.shipping.parts.files import (
    Files,
    inside,
    matching,
    under,
    without,
    write_files,
    zipped,
)
from levelmill_bridge.shipping.parts.packages import files_of
from levelmill_bridge.shipping.parts.systems import System, this_system
from levelmill_bridge.shipping.parts.wheels import pinned_wheels

_SERVER = ("-B", "-u", "-X", "utf8", "-m", "levelmill_bridge.server")
_ONLY_FOR_THE_EDITOR = tuple(f"levelmill_bridge/{name}/*" for name in ("cli", "setup", "shipping"))
# Godot would try to sign each file of a dist-info folder, since their names have no extension.
_ARCHIVED = ("*.dist-info/*", "openpyxl/*", "et_xmlfile/*", "tomlkit/*")
_LISTING = "files.txt"
_ARCHIVE = "packages.zip"
_MACOS_MODULES = ("*-darwin.so", "*.abi3.so")
_NOT_PROGRAMS = ("*/LICENSE", "*/COPYING", "*/NOTICE", "*/README", "*/AUTHORS")


def build(runtime: Path, order: BundleOrder) -> None:
    """Everything but the game's files."""
    system = order.system
    packages = files_of(order.packages, system)
    files = _base(system, mentioned_parts(order.files | packages))
    site = inside(system.site_packages, files)
    site |= compiled(without(levelmill_files(), *_ONLY_FOR_THE_EDITOR)) | with_bytecode(packages)
    files = without(files, f"{system.site_packages}/*")
    files[notices.FILE] += notices.notices(site).encode()
    files[_ARCHIVE] = zipped(without(matching(site, *_ARCHIVED), "*.dist-info/licenses/*"))
    files |= under(system.site_packages, without(site, *_ARCHIVED)) | _import_path(system)
    if not (order.embeds or system.os == "windows"):  # elsewhere the program holds all of Python
        del files[system.libpython]
    write_files(runtime, _for_signing(files, order.warnings) if system.os == "macos" else files)
    if order.embeds:
        order.progress("Building the extension that runs it inside Godot")
        add_to_runtime(runtime, system)


def finish(runtime: Path, order: BundleOrder) -> bool:
    """Adds the game's files. Returns whether the result could be checked."""
    shutil.rmtree(runtime / GAME, ignore_errors=True)
    write_files(runtime / GAME, order.files)
    _write_listing(runtime)
    if order.system == this_system():
        check([runtime / order.system.program, *_SERVER, "--project", runtime / GAME], order)
        return True
    # It can't run here, but the same Python, packages and files for this system can.
    here = dataclasses.replace(order, system=this_system(), embeds=False, warnings=[])
    with tempfile.TemporaryDirectory(dir=runtime.parent, ignore_cleanup_errors=True) as scratch:
        try:
            build(Path(scratch), here)
        except BundleError as error:
            order.warnings.append(f"The bundle for {order.system.name} is unchecked. {error}")
            return False
        return finish(Path(scratch), here)


def _write_listing(runtime: Path) -> None:
    """By this, a later export into the same folder tells these files from the user's own."""
    (runtime / _LISTING).touch()
    names = (path.relative_to(runtime).as_posix() for path in runtime.rglob("*") if path.is_file())
    (runtime / _LISTING).write_bytes("\n".join(sorted(names)).encode())


def _base(system: System, parts: list[str]) -> Files:
    """Python and the pinned libraries."""

    def make() -> Files:
        python, wheels = interpreter(system), pinned_wheels(system, system.libraries)
        files = slimmed(python | under(system.site_packages, wheels), parts)
        site = compiled(inside(system.site_packages, files))
        return without(files, f"{system.site_packages}/*") | under(system.site_packages, site)

    return cached_files(f"runtime-{system.name}", (layout_key(), parts), make)


def _import_path(system: System) -> Files:
    """With this file, Python ignores the variables, registry and packages of a player's own."""
    lines = [system.stdlib_zip, system.modules, system.site_packages, _ARCHIVE, "import site", ""]
    stem = system.libpython.removesuffix(".dll") if system.os == "windows" else system.program
    return {f"{stem}._pth": "\n".join(lines).encode()}


def _for_signing(files: Files, warnings: list[str]) -> Files:
    """Godot signs only a .dylib, or a file with no extension. startup.py imports the new names."""
    endings = dict.fromkeys(matching(files, *_MACOS_MODULES), ".dylib")
    endings |= dict.fromkeys(matching(files, *_NOT_PROGRAMS), ".txt")
    files = {name + endings.get(name, ""): content for name, content in files.items()}
    if skipped := matching(files, "*.so"):
        warnings.append(f"Godot does not sign {', '.join(skipped)}. Sign them before notarising.")
    return files
