"""Puts the add-on into a Godot project, and tells it which Python to run.

The add-on's editor/project_setup.gd does the same to a project in which it is enabled by hand.
"""

import sys
from pathlib import Path

from levelmill.model.errors import ContentError
from levelmill.model.files import write_atomically
from levelmill.model.project import CONTENT_FOLDER, Project
from levelmill.model.sources import files_under
from levelmill_bridge.godot.engine import addon_folder
from levelmill_bridge.setup.addon_files import copy_addon
from levelmill_bridge.setup.project_settings import Settings

ADDON = Path("addons", "levelmill")
PRIVATE_FOLDER = ".levelmill"
PYTHON_RECORD = Path(PRIVATE_FOLDER, "python")
PLUGIN = "res://addons/levelmill/plugin.cfg"

_STARTER = "editor/starter"
_AUTOLOAD_KEY = "autoload/Levelmill"
_AUTOLOAD_SCRIPT = "runtime/levelmill.gd"
_AUTOLOAD_PATH = f"res://addons/levelmill/{_AUTOLOAD_SCRIPT}"
_PLUGINS_KEY = "editor_plugins/enabled"
_WARNING_RULES_KEY = "debug/gdscript/warnings/directory_rules"
_GODOT_4_CONFIG = 5


def install(project: Path) -> list[str]:
    """Installs or updates, and returns warnings. A refused project is left untouched."""
    settings = Settings.read(project / "project.godot")
    _require_godot_4(settings)
    _register_autoload(settings, project)
    if not has_plugin(settings):
        settings.append_to_list(_PLUGINS_KEY, PLUGIN)
    _exempt_from_warnings(settings)
    record_python(project)
    warnings = copy_addon(addon_folder(), project / ADDON, project / PRIVATE_FOLDER / "replaced")
    _copy_starter(project / CONTENT_FOLDER)
    # Godot would import a CSV table as translations.
    _write_if_missing(project / CONTENT_FOLDER / ".gdignore", b"")
    settings.save()
    return warnings


def record_python(project: Path) -> None:
    """Tells the add-on to run this Python. The record stays out of version control."""
    private_folder(project)
    # Not resolved: behind a virtual environment's link lies a Python without levelmill.
    record, line = project / PYTHON_RECORD, f"{sys.executable}\n".encode(errors="replace")
    if not record.is_file() or record.read_bytes() != line:
        write_atomically(record, line)


def private_folder(project: Path) -> Path:
    """The folder for what belongs to this machine, which version control and Godot ignore."""
    _write_if_missing(project / PRIVATE_FOLDER / ".gitignore", b"*\n")
    return project / PRIVATE_FOLDER


def godot_project_at(folder: str | None) -> Path:
    """The project's root, from the path of its folder or its project.godot."""
    # Before a closing quote, Windows' shells turn a folder's last backslash into that quote.
    root = Project.at(folder and folder.removesuffix('"')).root
    if (root / "project.godot").is_file():
        return root
    nearby = [*(each / "project.godot" for each in root.parents), *root.glob("*/project.godot")]
    found = next((file.parent for file in nearby if file.is_file()), None)
    raise ContentError(
        f"{root} is not a Godot project: it has no project.godot. "
        + (f"Did you mean {found}?" if found else "Create the project in Godot first.")
    )


def has_plugin(settings: Settings) -> bool:
    return PLUGIN in settings.texts(_PLUGINS_KEY)


def has_autoload(settings: Settings, project: Path) -> bool:
    # The star makes the name a global.
    return any(settings.texts(_AUTOLOAD_KEY) == [f"*{name}"] for name in _names_of(project / ADDON))


def _require_godot_4(settings: Settings) -> None:
    version = settings.value("config_version")
    if settings.is_blank:
        settings.set("config_version", str(_GODOT_4_CONFIG))
    elif version and version.isdecimal() and int(version) < _GODOT_4_CONFIG:
        raise ContentError(
            f"{settings.path} belongs to Godot 3 or older. Convert the project in Godot 4 first."
        )


def _register_autoload(settings: Settings, project: Path) -> None:
    entry = "".join(settings.texts(_AUTOLOAD_KEY))
    names_after = _names_of(addon_folder())
    if entry and entry.removeprefix("*") not in names_after | _names_of(project / ADDON):
        raise ContentError(
            f"{settings.path} already has an autoload named Levelmill, for {entry.lstrip('*')}. "
            "Rename or remove it in Project Settings > Globals, then install again."
        )
    if entry not in {f"*{name}" for name in names_after}:
        settings.set(_AUTOLOAD_KEY, f'"*{_AUTOLOAD_PATH}"')


def _exempt_from_warnings(settings: Settings) -> None:
    """A game may come to treat warnings in add-ons as errors, which would stop ours compiling."""
    folder = f"res://{ADDON.as_posix()}"
    if settings.value(_WARNING_RULES_KEY) is None:
        settings.set(_WARNING_RULES_KEY, '{"res://addons": 0}')  # Godot's default
    if folder not in {rule.rstrip("/") for rule in settings.texts(_WARNING_RULES_KEY)}:
        settings.prepend_to_dictionary(_WARNING_RULES_KEY, f'"{folder}": 0')


def _names_of(addon: Path) -> set[str]:
    """What the autoload's script may be called: Godot rewrites its path as a uid://."""
    uid = addon / f"{_AUTOLOAD_SCRIPT}.uid"
    return {_AUTOLOAD_PATH, *(uid.read_text("utf-8", "replace").split() if uid.is_file() else ())}


def _copy_starter(folder: Path) -> None:
    """Only in a new folder, so that no example comes back or clashes with the user's names."""
    if not (folder / ".gdignore").exists() and not any(files_under(folder)):
        for path in files_under(addon_folder() / _STARTER):
            _write_if_missing(folder / path.name, path.read_bytes())


def _write_if_missing(path: Path, data: bytes) -> None:
    if not path.exists():
        write_atomically(path, data)
