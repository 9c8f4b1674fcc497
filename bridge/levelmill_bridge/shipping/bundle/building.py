"""Builds the runtime that an exported game carries, so that players need no Python."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec

from levelmill import LevelmillError
from levelmill.model.project import CONTENT_FOLDER
from levelmill_bridge.setup.install import private_folder
from levelmill_bridge.setup.probe import Command, serving
from levelmill_bridge.shipping.bundle import freezing, manifest
from levelmill_bridge.shipping.bundle.dependencies import (
    TRIAL_SEED,
    BundleError,
    Dependencies,
    find_dependencies,
    fingerprint,
)
from levelmill_bridge.shipping.bundle.imports import imports_of
from levelmill_bridge.shipping.drafts import swap_in
from levelmill_bridge.shipping.native import bundled

RUNTIME = "levelmill_runtime"
_GAME = "game"
_ART = "levelmill_art.json"
_SECONDS_FOR_THE_CHECK = 600


class Bundle(NamedTuple):
    folder: Path
    system: str
    size: int  # in bytes
    recipes: list[str]  # those that it was seen to make as the library does
    warnings: list[str]
    left_out: list[str]  # the files in levelmill/ that nothing uses


def bundle(project: Path, progress: Callable[[str], None] = lambda stage: None) -> Bundle:
    """Replaces the project's bundle for this system, or raises and leaves the old one."""
    freezing.require_pyinstaller()
    progress("Trying each recipe, to see which files it needs")
    needs = find_dependencies(project)
    home = _home_of(project, manifest.this_system())
    _build(project, needs, progress)
    size = sum(path.stat().st_size for path in (home / RUNTIME).rglob("*") if path.is_file())
    recipes = list(needs.results)
    return Bundle(home / RUNTIME, home.name, size, recipes, needs.warnings, needs.left_out)


def refresh_bundle(project: Path, system: str, embeds: bool, warnings: list[str]) -> bool:
    """Makes the bundle for `system` fit the game as it is now. Returns whether it had to."""
    home, needs = _home_of(project, system), find_dependencies(project)
    warnings += needs.warnings
    known, wanted = manifest.read(home), _manifest_for(project)
    has_the_game = _files_in(home / RUNTIME / _GAME) == _game_files(project, needs)
    if system == manifest.this_system():
        if has_the_game and known == wanted and (home / RUNTIME / freezing.SERVER).is_file():
            return False
        if freezing.is_possible() or known.program == wanted.program or known.code != wanted.code:
            _build(project, needs, lambda stage: None)
            return True
        warnings.append(
            "The bundle was built with other Python packages than the editor's, and keeps them. "
            "To build it again, install levelmill's extra 'bundle'."
        )
    if known.code != wanted.code or (embeds and not (home / RUNTIME / "embedded").is_dir()):
        raise BundleError(
            "levelmill, your generators' imports or the setting python/host changed after it was "
            f"built. Run 'levelmill bundle' on {system}, and copy its folder into this project."
        )
    if not has_the_game:
        with tempfile.TemporaryDirectory(prefix="draft", dir=home.parent) as scratch:
            _copy_game(project, needs, Path(scratch, "new"))
            swap_in(Path(scratch, "new"), home / RUNTIME / _GAME)
    return not has_the_game


def _home_of(project: Path, system: str) -> Path:
    return private_folder(project) / "bundles" / system


def _manifest_for(project: Path) -> manifest.Manifest:
    imports = imports_of(project / CONTENT_FOLDER)
    program = freezing.key_of(imports) + (" embedded" if bundled.is_wanted_by(project) else "")
    return manifest.Manifest(program, freezing.code_key_of(imports))


def _build(project: Path, needs: Dependencies, progress: Callable[[str], None]) -> None:
    home, wanted = _home_of(project, manifest.this_system()), _manifest_for(project)
    home.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="draft", dir=home.parent) as scratch:
        draft = Path(scratch, "new")
        runtime = draft / RUNTIME
        if manifest.read(home) == wanted and (home / RUNTIME / freezing.SERVER).is_file():
            shutil.copytree(home / RUNTIME, runtime)
            shutil.rmtree(runtime / _GAME, ignore_errors=True)
        else:
            freezing.require_pyinstaller()
            progress("Packing Python, which takes up to a minute")
            freezing.freeze(imports_of(project / CONTENT_FOLDER), runtime)
            if bundled.is_wanted_by(project):
                progress("Building the extension that runs it inside Godot")
                bundled.add_to(runtime / freezing.SERVER)
        _copy_game(project, needs, runtime / _GAME)
        (runtime / ".gdignore").touch()  # for those who export into their project
        progress("Checking that the bundle makes the same levels")
        _check(runtime, needs)
        manifest.write(draft, wanted)
        swap_in(draft, home)


def _game_files(project: Path, needs: Dependencies) -> dict[str, bytes]:
    copies = {name: (project / name).read_bytes() for name in needs.copied}
    # The export reads this list, and puts those files into Godot's own pack.
    return dict.fromkeys(needs.named, b"") | copies | {_ART: msgspec.json.encode(needs.named)}


def _files_in(game: Path) -> dict[str, bytes]:
    files = (path for path in game.rglob("*") if path.is_file())
    return {path.relative_to(game).as_posix(): path.read_bytes() for path in files}


def _copy_game(project: Path, needs: Dependencies, game: Path) -> None:
    for folder in (CONTENT_FOLDER, *needs.folders):
        (game / folder).mkdir(parents=True, exist_ok=True)
    for name, content in _game_files(project, needs).items():
        (game / name).parent.mkdir(parents=True, exist_ok=True)
        (game / name).write_bytes(content)


def _check(runtime: Path, needs: Dependencies) -> None:
    command: Command = [runtime / freezing.SERVER, "--project", runtime / _GAME]
    doing = "does not start"
    try:
        with serving(command, _SECONDS_FOR_THE_CHECK) as ask:
            for recipe, expected in needs.results.items():
                doing = f"can't make '{recipe}'"
                if fingerprint(ask("generate", {"recipe": recipe, "seed": TRIAL_SEED})) != expected:
                    raise LevelmillError(
                        "the same seed gave another result. A generator must draw from job.rng "
                        "alone, and read only files in the project."
                    )
    except LevelmillError as error:
        raise BundleError(f"The bundle {doing}: {error}") from None
