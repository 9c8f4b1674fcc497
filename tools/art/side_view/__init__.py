"""The art of side-view levels: its own TileSet, things, a sky, and the demos' player."""

from art import tile_set
from art.canvas import Canvas
from art.folders import DEMO_ART, SKIN, SKIN_ART

from . import runner, sky, things, tiles

FOLDER = f"{SKIN_ART}/side_view"
INDEX_PATH = f"{SKIN}/side_view/tile_set.tres"


def sheets() -> dict[str, Canvas]:
    drawn = {f"ornaments/{name}": sheet for name, sheet in things.ornaments().items()}
    drawn |= things.sheets() | sky.sheets()
    return (
        {f"{FOLDER}/{name}.png": sheet for name, sheet in drawn.items()}
        | tile_set.atlases(tiles.terrains(), f"{FOLDER}/tiles")
        | {f"{DEMO_ART}/runner.png": runner.sheet()}
    )


def index_text() -> str:
    return tile_set.resource_text(tiles.terrains(), f"{FOLDER}/tiles")
