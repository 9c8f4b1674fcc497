"""Checks everything that a level needs on its way into a game. Each fault comes with its fix."""

import importlib
import importlib.metadata
import os
import platform
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from levelmill import LevelmillError, __version__, find_recipe, generate
from levelmill.model.packing import pack, unpack_plain
from levelmill.model.project import Project
from levelmill.recipes.builtin import RECIPES
from levelmill.recipes.registry import recipe_names
from levelmill_bridge.godot.engine import (
    ADDON_PYTHONS,
    GodotError,
    addon_folder,
    find_godot,
    run_headless,
)
from levelmill_bridge.setup.addon_files import missing_files
from levelmill_bridge.setup.install import ADDON, PYTHON_RECORD, has_autoload, has_plugin
from levelmill_bridge.setup.probe import serving
from levelmill_bridge.setup.project_settings import Settings

_MIN_GODOT = (4, 5, 2)
_MODULE_OF = {"pillow": "PIL.Image"}
_TIMEOUT_SECONDS = 30
_SERVER = ("-P", "-X", "utf8", "-m", "levelmill_bridge.server")
_RECIPE, _SEED = "maze", "doctor"


class CheckResult(NamedTuple):
    status: Literal["ok", "note", "FAULT"]
    text: str
    fix: str = ""


def run_checks(project: Path | None) -> Iterator[CheckResult]:
    python = f"Python {platform.python_version()} at {sys.executable}"
    yield CheckResult("ok", f"levelmill {__version__} on {python}")
    yield from _check_libraries()
    yield _check_godot()
    yield _check_server()
    if project is not None:
        reinstall = f'Run: levelmill install "{project}"'
        yield _check_addon(project, reinstall)
        yield from _check_settings(project, reinstall)
        yield from _check_addon_python(project, reinstall)
        yield from _check_recipes(project, reinstall)


def _check_libraries() -> Iterator[CheckResult]:
    working = []
    for requirement in importlib.metadata.requires("levelmill") or []:
        if not (needed := re.fullmatch(r"([\w-]+)>=([\d.]+)", requirement)):
            continue  # a development extra
        name, minimum = needed.groups()
        fix = f'Run: "{sys.executable}" -m pip install --force-reinstall "{requirement}"'
        try:
            importlib.import_module(_MODULE_OF.get(name, name))
            version = importlib.metadata.version(name)
        except ImportError as error:
            yield CheckResult("FAULT", f"The library {name} does not load: {error}", fix)
            continue
        if _numbers(version) < _numbers(minimum):
            yield CheckResult(
                "FAULT", f"The library {name} is {version}, older than {minimum}.", fix
            )
        else:
            working.append(f"{name} {version}")
    yield CheckResult("ok", f"Libraries: {', '.join(working)}")


def _check_godot() -> CheckResult:
    minimum = ".".join(map(str, _MIN_GODOT))
    fix = f"Get Godot {minimum} or later from godotengine.org, and set GODOT to its path."
    try:
        godot = find_godot()
    except GodotError as error:
        if os.environ.get("GODOT"):
            return CheckResult("FAULT", error.message)
        return CheckResult("note", error.message, "Only baking and room scenes need to find it.")
    try:
        version = re.search(r"(?m)^\d+(\.\d+)+", run_headless("--version", seconds=30))
    except GodotError as error:
        return CheckResult("FAULT", error.message, fix)
    if version is None:
        return CheckResult("FAULT", f"{godot} does not answer as Godot does.", fix)
    if _numbers(version[0]) < _MIN_GODOT:
        return CheckResult("FAULT", f"Godot {version[0]} at {godot} is too old.", fix)
    return CheckResult("ok", f"Godot {version[0]} at {godot}")


def _check_server() -> CheckResult:
    try:
        _round_trip(sys.executable)
    except LevelmillError as error:
        fix = "Install levelmill again, and let your firewall allow Python on 127.0.0.1."
        return CheckResult("FAULT", f"The server does not work: {error.message}", fix)
    return CheckResult("ok", "The server starts, and sends the same level as the library makes.")


def _check_addon(project: Path, fix: str) -> CheckResult:
    addon = project / ADDON
    try:
        version = "".join(Settings.read(addon / "plugin.cfg").texts("plugin/version"))
    except LevelmillError:
        return CheckResult("FAULT", f"The add-on is not in {addon}.", fix)
    if version != __version__:
        return CheckResult(
            "FAULT", f"The add-on is {version}, but levelmill is {__version__}.", fix
        )
    if missing := missing_files(addon_folder(), addon):
        return CheckResult("FAULT", f"The add-on lacks files, such as {missing[0]}.", fix)
    return CheckResult("ok", f"Add-on {version} in {addon}")


def _check_settings(project: Path, fix: str) -> Iterator[CheckResult]:
    try:
        settings = Settings.read(project / "project.godot")
        checks = (
            ("The plugin", "enabled", has_plugin(settings)),
            ("The autoload Levelmill", "registered", has_autoload(settings, project)),
        )
    except LevelmillError as error:
        yield CheckResult("FAULT", error.message)
        return
    for subject, state, holds in checks:
        if holds:
            yield CheckResult("ok", f"{subject} is {state}.")
        else:
            yield CheckResult("FAULT", f"{subject} is not {state}.", fix)


def _check_addon_python(project: Path, fix: str) -> Iterator[CheckResult]:
    for source, python in _pythons_for(project):
        try:
            _round_trip(python)
        except LevelmillError as error:
            yield CheckResult("note", f"The add-on can't use {python} ({source}): {error.message}")
        else:
            yield CheckResult("ok", f"The add-on will run {python} ({source}).")
            return
    yield CheckResult("FAULT", "The add-on will find no Python that has this levelmill.", fix)


def _check_recipes(project: Path, fix: str) -> Iterator[CheckResult]:
    game = Project(project, confined=True)  # as the add-on's requests are
    if game.content.is_dir() and not (game.content / ".gdignore").exists():
        yield CheckResult("FAULT", f"{game.content} has no .gdignore, so Godot imports it.", fix)
    for name in recipe_names(game):
        try:
            recipe = find_recipe(name, game)
        except LevelmillError as error:
            yield CheckResult("FAULT", f"Recipe '{name}' does not load.", error.message)
        else:
            if recipe is not RECIPES.get(name):
                yield CheckResult("ok", f"Recipe '{name}' loads.")


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)[:3]))


def _pythons_for(project: Path) -> Iterator[tuple[str, str]]:
    """Where each Python comes from, and its path, in the order of the add-on's python_finder.gd."""
    windows = os.name == "nt"
    record = project / PYTHON_RECORD
    recorded = record.read_text("utf-8-sig", "replace") if record.is_file() else ""
    for source, written in (
        ("from LEVELMILL_PYTHON", os.environ.get("LEVELMILL_PYTHON", "")),
        ("recorded by 'levelmill install'", recorded),
    ):
        if path := written.strip().strip('"'):
            is_command = Path(path).name == path
            yield source, (is_command and shutil.which(path)) or str(project / path)
    if (venv := project / ".venv" / ("Scripts/python.exe" if windows else "bin/python")).is_file():
        yield "the project's .venv", str(venv)
    program = "python.exe" if windows else "python3"
    for own in (project / ADDON / ADDON_PYTHONS).glob(f"{__version__}-*/{program}"):
        yield "the add-on's own", str(own)
    for command in ("python", "py", "python3") if windows else ("python3", "python"):
        if found := shutil.which(command):
            yield "on PATH", found


def _round_trip(python: str) -> None:
    """Raises a LevelmillError unless that Python's server sends the level that this one makes."""
    # In an empty project, no recipe of the user's can stand in for the built-in one.
    with tempfile.TemporaryDirectory() as empty:
        with serving([python, *_SERVER, "--project", empty], _TIMEOUT_SECONDS) as ask:
            level = ask("generate", {"recipe": _RECIPE, "seed": _SEED})
        if level != unpack_plain(pack(generate(_RECIPE, _SEED, project=empty)), "The level"):
            raise LevelmillError("its level differs from the library's.")
