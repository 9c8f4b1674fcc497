"""Builds the runtime that an exported game carries, so that players need no Python.

A target is a module with two functions. `build(runtime, order)` fills an empty folder with all but
the game's files. `finish(runtime, order)` adds those, and returns whether it could check the whole.
"""

import importlib
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from levelmill.model.project import CONTENT_FOLDER
from levelmill_bridge.setup.install import private_folder
from levelmill_bridge.shipping.bundle import manifest
from levelmill_bridge.shipping.bundle.dependencies import Dependencies, find_dependencies
from levelmill_bridge.shipping.bundle.imports import packages_of
from levelmill_bridge.shipping.drafts import swap_in
from levelmill_bridge.shipping.native.building import is_wanted_by
from levelmill_bridge.shipping.order import BundleOrder
from levelmill_bridge.shipping.package_list import FILE as PACKAGE_LIST
from levelmill_bridge.shipping.package_list import missing_packages
from levelmill_bridge.shipping.parts.code import key_of, levelmill_files
from levelmill_bridge.shipping.parts.files import Files, digest, matching, read_files
from levelmill_bridge.shipping.parts.packages import key_of_packages
from levelmill_bridge.shipping.parts.systems import System, this_system

RUNTIME = "levelmill_runtime"

_DESKTOP, _WEB = "levelmill_bridge.shipping.desktop.game_runtime", "levelmill_bridge.shipping.web"


class Bundle(NamedTuple):
    folder: Path
    system: str
    size: int  # in bytes
    is_new: bool  # False if the last one still fits the game
    recipes: list[str]  # those that it was seen to make as the library does
    warnings: list[str]
    left_out: list[str]  # the files in levelmill/ that nothing uses

    def summary(self) -> str:
        lines = [
            f"The bundle for {self.system} is ready: {self.size / 1e6:.0f} MB in {self.folder}"
        ]
        if self.left_out:
            names = ", ".join(self.left_out)
            lines[:0] = [f"Left out, since no recipe reads them and no script names them: {names}"]
        if self.recipes:
            runs_here = self.system in ("web", this_system().name)
            subject = "It" if runs_here else "It can't run here. The same bundle for this system"
            lines += [f"{subject} makes the same as the library for {', '.join(self.recipes)}."]
        return "\n".join([*lines, "Export the game in Godot as usual, and it goes along.", ""])


def bundle(
    project: Path,
    system: System,
    progress: Callable[[str], None] = lambda stage: None,
    *,
    embeds: bool = False,
) -> Bundle:
    """Makes the project's bundle fit the game as it is now, or raises and leaves the old one."""
    progress("Trying each recipe, to see which files it needs")
    needs = find_dependencies(project)
    order = BundleOrder(
        system,
        _game_files(project, needs),
        packages_of(project / CONTENT_FOLDER),
        system.os != "web" and (embeds or is_wanted_by(project, system)),
        needs.trials,
        progress,
        list(needs.warnings),
    )
    if missing := missing_packages(project / CONTENT_FOLDER):
        order.warnings.append(
            f"{CONTENT_FOLDER}/{PACKAGE_LIST} lists {', '.join(missing)}, which this Python lacks "
            "or has in another version. Install it from the dock, and bundle again."
        )
    home = private_folder(project) / "bundles" / system.name
    known = manifest.read(home)
    if known.content != digest(read_files(home / RUNTIME)):
        known = manifest.Manifest()
    wanted = _manifest_for(order, needs)
    is_new = (known.runtime, known.game, known.is_checked) != (wanted.runtime, wanted.game, True)
    if is_new:
        _build(home, order, wanted, keeps_runtime=known.runtime == wanted.runtime)
    size = sum(path.stat().st_size for path in (home / RUNTIME).rglob("*") if path.is_file())
    checked = order.trials if manifest.read(home).is_checked else []
    recipes = list(dict.fromkeys(trial.recipe for trial in checked))
    return Bundle(
        home / RUNTIME, system.name, size, is_new, recipes, order.warnings, needs.left_out
    )


def _manifest_for(order: BundleOrder, needs: Dependencies) -> manifest.Manifest:
    # The game's Python decides which parts of the libraries stay.
    code = key_of(levelmill_files()), key_of(matching(order.files, "*.py"))
    runtime = digest(order.system.name, code, key_of_packages(order.packages), order.embeds)
    return manifest.Manifest(runtime, digest(order.files), art=needs.named)


def _build(home: Path, order: BundleOrder, wanted: manifest.Manifest, keeps_runtime: bool) -> None:
    target = importlib.import_module(_WEB if order.system.os == "web" else _DESKTOP)
    home.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(
        "", "draft", home.parent, ignore_cleanup_errors=True
    ) as scratch:
        draft = Path(scratch, "new")
        runtime = draft / RUNTIME
        if keeps_runtime:
            shutil.copytree(home / RUNTIME, runtime)
        else:
            order.progress(f"Assembling Python for {order.system.name}")
            runtime.mkdir(parents=True)
            target.build(runtime, order)
        (runtime / ".gdignore").touch()  # for those who export into their project
        wanted.is_checked = target.finish(runtime, order)
        wanted.content = digest(read_files(runtime))
        manifest.write(draft, wanted)
        swap_in(draft, home)


def _game_files(project: Path, needs: Dependencies) -> Files:
    # An archive keeps no empty folder.
    holders = [Path(name, ".gdignore").as_posix() for name in (CONTENT_FOLDER, *needs.folders)]
    copies = {name: (project / name).read_bytes() for name in needs.copied}
    return dict.fromkeys([*holders, *needs.named], b"") | copies
