"""Tries a game's recipes and records each file that they read.

It runs in a process of its own, so that no cache hides a read.
"""

import contextlib
import os
import sys
from functools import partial
from pathlib import Path

import msgspec

from levelmill import LevelmillError, generate
from levelmill.importers.formats.godot import SCENE_SUFFIXES, sources_of
from levelmill.importers.sets import examine_set
from levelmill.model.packing import pack, unpack_plain
from levelmill.model.project import CONTENT_FOLDER, Project
from levelmill.model.reads import record_process
from levelmill.model.sources import GODOT_ROOT
from levelmill.recipes.builtin import RECIPES
from levelmill.recipes.registry import find_recipe, recipe_names
from levelmill_bridge.rooms import with_fresh_rooms
from levelmill_bridge.shipping.bundle.dependencies import Dependencies
from levelmill_bridge.shipping.bundle.mentions import (
    SETS,
    is_private,
    is_test,
    mentioned_files,
    project_files,
)
from levelmill_bridge.shipping.package_list import FILE as PACKAGE_LIST
from levelmill_bridge.shipping.trials import TRIAL_SEED, Trial, fingerprint

# Between them, these use each library and each built-in table.
_BUILT_IN_TRIALS = ("house", "city", "station", "run")


def _inside(root: Path, paths: set[Path]) -> set[Path]:
    """Those that exist in the game, relative to it. A Python in the project is no part."""
    whole = (Path(os.path.abspath(path)) for path in list(paths))  # noqa: PTH100  (keeps links)
    return {
        path.relative_to(root)
        for path in whole
        if path.is_relative_to(root)
        and not (path.is_relative_to(sys.prefix) and Path(sys.prefix).is_relative_to(root))
        and path.exists()
        and not any(map(is_private, path.relative_to(root).parts))
    }


def trace_dependencies(root: Path) -> Dependencies:
    project = Project(root, confined=True)
    mentioned = mentioned_files(root)  # before recording, since it opens each script
    reads = record_process()
    trials, warnings = [], []
    for name in recipe_names(project):
        try:
            if name in _BUILT_IN_TRIALS or find_recipe(name, project) is not RECIPES.get(name):
                trials += with_fresh_rooms(partial(_try_recipe, name, project))
        except LevelmillError as error:
            warnings.append(f"'{name}' fails, so the bundle may lack its files. {error}")
    for name in sorted(mentioned):
        if name.lower().endswith(SETS):
            with contextlib.suppress(LevelmillError):  # it may be no set of rooms at all
                with_fresh_rooms(partial(examine_set, project.find_file(GODOT_ROOT + name)))
        if name.lower().endswith(".toml") and not name.startswith(f"{CONTENT_FOLDER}/"):
            with contextlib.suppress(LevelmillError):  # or no recipe
                with_fresh_rooms(partial(_try_recipe, GODOT_ROOT + name, project))
    found, opened, pictures = (
        _inside(root, each) for each in (reads.found, reads.opened, reads.pictures)
    )
    folders = {path for path in found if (root / path).is_dir()}
    scenes = {path for path in found if path.suffix.lower() in SCENE_SUFFIXES}
    watched = {Path(source) for scene in scenes for source in sources_of(root, scene.as_posix())}
    own = {Path(name) for name in project_files(root) if name.startswith(f"{CONTENT_FOLDER}/")}
    code = {path for path in own if path.suffix.lower() in (".py", ".toml")}
    wanted = {*map(Path, mentioned), *code} - pictures | opened - (watched - found)
    copied = {path for path in wanted - scenes if (root / path).is_file()}
    tests = {path for path in code if is_test(path.name)}
    imports = b"".join((root / path).read_bytes() for path in code - tests)
    copied -= {path for path in tests if path.stem.encode() not in imports}
    art = {path for path in scenes | pictures if (root / path).is_file()}
    own.discard(Path(CONTENT_FOLDER, PACKAGE_LIST))
    paths = (copied, art, own - copied - art - watched, folders)
    copies, names, unused, searched = (sorted(each.as_posix() for each in some) for some in paths)
    return Dependencies(copies, names, unused, searched, trials, warnings)


def _try_recipe(name: str, project: Project) -> list[Trial]:
    # A later floor may use other rooms and tables.
    floors = [{"floor": section.first} for section in find_recipe(name, project).floors]
    trials = []
    for params in [{}, *floors]:
        result = unpack_plain(pack(generate(name, TRIAL_SEED, params, project=project)), name)
        trials.append(Trial(name, params, fingerprint(result)))
    return trials


if __name__ == "__main__":
    try:
        Path(sys.argv[2]).write_bytes(
            msgspec.json.encode(trace_dependencies(Path(sys.argv[1]).resolve()))
        )
    except LevelmillError as failure:
        sys.exit(failure.message)
