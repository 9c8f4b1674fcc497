"""Refresh docs/images from the demos: `python tools/screenshots.py [NAME]...`."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image

from dev_tasks.screen import has_virtual_screen, on_virtual_screen
from levelmill_bridge.godot.engine import GodotError, find_godot

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
# Each of the gallery's views, with the name that each recipe's picture gets in the docs.
VIEWS = {
    (): {name: name for name in ("house", "treasure_maze", "depths", "painted_dungeon")},
    ("--whole-level",): {"city": "city", "citadel": "citadel"},
    ("--menu",): {"manor": "gallery_menu"},
}


def take_gallery(godot: Path) -> None:
    for view, names in VIEWS.items():
        with tempfile.TemporaryDirectory() as folder:
            _run(godot, "--audio-driver", "Dummy", "--", "--screenshots", folder, *view)
            for recipe, name in names.items():
                _save_small(Path(folder, f"{recipe}.png"), IMAGES / f"{name}.png")


def take_posed(name: str, godot: Path) -> None:
    """Runs the demo's shot.tscn, which plays up to a good moment and saves the screen."""
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder, "shot.png")
        scene = f"res://demos/{name}/shot.tscn"
        steady = ("--audio-driver", "Dummy", "--fixed-fps", "60")
        _run(godot, *steady, scene, "--", "--shot", str(picture))
        _save_small(picture, IMAGES / f"{name}.png")


def take_dock(godot: Path) -> None:
    """The editor's test of the overlays takes it, in a new project."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pytest", "-q", "tests/godot/test_editor.py"]
        variables = {**os.environ, "GODOT": str(godot), "LEVELMILL_PICTURES": folder}
        subprocess.run([*command, "-k", "the_overlays_mark"], cwd=ROOT, env=variables, check=True)
        _save_small(Path(folder, "dock.png"), IMAGES / "dock.png")


SUBJECTS: dict[str, Callable[[Path], None]] = {
    **{
        scene.parent.name: partial(take_posed, scene.parent.name)
        for scene in sorted(ROOT.glob("godot_project/demos/*/shot.tscn"))
    },
    "gallery": take_gallery,
    "dock": take_dock,
}


def refresh(godot: Path, names: list[str]) -> None:
    _run(godot, "--headless", "--quiet", "--import")
    for name in names or SUBJECTS:
        SUBJECTS[name](godot)


def _run(godot: Path, *arguments: str) -> None:
    start = on_virtual_screen(godot) if has_virtual_screen() else [godot]
    command = [*start, "--path", ROOT / "godot_project", *arguments]
    with tempfile.TemporaryDirectory() as saves:  # so that the player's own are left alone
        variables = {**os.environ, "LEVELMILL_PYTHON": sys.executable, "LEVELMILL_DEMO_DATA": saves}
        subprocess.run(command, env=variables, check=True, timeout=300)


def _save_small(source: Path, target: Path) -> None:
    with Image.open(source) as picture:
        picture.convert("RGB").save(target, optimize=True)
    print(f"Wrote {target.relative_to(ROOT)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(SUBJECTS)}")
    wanted = parser.parse_args().names
    if unknown := set(wanted) - SUBJECTS.keys():
        parser.error(f"no picture is named {min(unknown)}; choose from {', '.join(SUBJECTS)}")
    try:
        refresh(find_godot(), wanted)
    except (GodotError, subprocess.SubprocessError) as error:
        sys.exit(str(error))
