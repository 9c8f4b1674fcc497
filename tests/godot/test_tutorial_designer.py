"""The designer's tutorial, followed in the real editor and then played."""

import os
import re
import shutil
from pathlib import Path

import pytest

from tests.support.manual import examples, text_of

pytestmark = pytest.mark.xdist_group("editor")

PAGE = "start/tutorial-designer"
OWN_TILES = {"scene": "", "floor": "grass", "wall": "water"}
SAMPLE_TILES = {
    "scene": "res://dandelion_docs/topdown_example.tscn",
    "node": "CornersAndSidesTileMap",
    "floor": "Grass",
    "wall": "Water",
}


@pytest.fixture
def tiles(editor):
    """Someone else's TileSet if there are samples. What the tutorial makes is removed after it."""
    before = set(editor.folder.iterdir())
    if samples := os.environ.get("LEVELMILL_SAMPLES"):
        (editor.folder / "dandelion_docs").mkdir()
        for file in Path(samples, "tilesets", "dandelion_docs").iterdir():
            shutil.copyfile(file, editor.folder / "dandelion_docs" / file.name)
    yield SAMPLE_TILES if samples else OWN_TILES
    (editor.folder / "levelmill" / "island.toml").unlink(missing_ok=True)
    for made in set(editor.folder.iterdir()) - before - {editor.folder / ".godot"}:
        shutil.rmtree(made) if made.is_dir() else made.unlink()


def test_the_designers_tutorial_leads_to_a_level_that_plays(editor, tiles):
    assert examples(PAGE, "sh") == ["levelmill install .\n"]  # as the editor's project was made
    for name, code in zip(("player.gd", "new_island.gd"), examples(PAGE, "gdscript"), strict=True):
        (editor.folder / name).write_text(code, "utf-8")
    sizes = {
        name.lower(): int(to) for name, to in re.findall(r"\*\*(\w+)\*\* to (\d+)", text_of(PAGE))
    }
    editor.run(
        "tutorial.gd", "follow", {**tiles, "sizes": sizes, "steps": examples(PAGE, "toml")[0]}
    )
    editor.play("designer_game.gd", "play")
