"""Draw the pixel art and write the default TileSet: `python tools/draw_art.py [FOLDER]`."""

import argparse
from pathlib import Path

from art import (
    block_out,
    country,
    descent,
    doors,
    dungeon,
    font,
    furniture,
    gameplay,
    heist,
    interface,
    painted_rooms,
    people,
    perils,
    player,
    props,
    run_map,
    side_view,
    tile_set,
    town,
)

# Each has `sheets()`, which gives its pictures by their paths in the Godot project.
SHEET_MODULES = (
    tile_set,
    doors,
    props,
    player,
    interface,
    font,
    furniture,
    town,
    country,
    people,
    dungeon,
    gameplay,
    heist,
    perils,
    run_map,
    painted_rooms,
    descent,
    block_out,
    side_view,
)
GODOT_PROJECT = Path(__file__).resolve().parent.parent / "godot_project"


def draw(project: Path) -> None:
    for module in SHEET_MODULES:
        for name, sheet in module.sheets().items():
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            sheet.image().save(project / name, optimize=True)
    for module in (font, block_out, tile_set, side_view):
        (project / module.INDEX_PATH).parent.mkdir(parents=True, exist_ok=True)
        (project / module.INDEX_PATH).write_text(module.index_text(), "utf-8", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=GODOT_PROJECT)
    draw(parser.parse_args().folder)
