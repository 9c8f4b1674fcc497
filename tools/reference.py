"""Rewrite the manual's generated pages: `python tools/reference.py [--pictures]`."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from levelmill_bridge.godot.engine import GodotError, run_headless
from manual import gdscript, parameters, recipes

ROOT = Path(__file__).resolve().parent.parent
PROJECT, DOCS = ROOT / "godot_project", ROOT / "docs"


def rewrite(with_pictures: bool) -> None:
    os.environ["LEVELMILL_PYTHON"] = sys.executable
    run_headless("--path", PROJECT, "--import")
    pages = {
        "reference/parameters.md": parameters.page(),
        "start/recipe-gallery.md": recipes.page(),
        "reference/gdscript.md": gdscript.page(PROJECT),
    }
    for name, text in pages.items():
        (DOCS / name).write_bytes(text.encode())
        print(f"Wrote docs/{name}")
    if with_pictures:
        recipes.draw_pictures(PROJECT, DOCS / "images" / "recipes")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", action="store_true", help="draw the recipes' pictures too")
    try:
        rewrite(parser.parse_args().pictures)
    except (GodotError, subprocess.SubprocessError) as error:
        sys.exit(str(error))
