"""The Skin tab with other people's TileSets. Its other cases are in editor/skin.gd."""

import shutil

import pytest

pytestmark = pytest.mark.xdist_group("editor")

SAMPLES = [
    {
        "recipe": "cave",
        "tile_set": "topdown_example.tscn#CornersAndSidesTileMap",
        "looks": {"wall": ["Terrains", "Water"], "floor": ["Terrains", "Grass"]},
    },
    {
        "recipe": "house",
        "tile_set": "tileset.tres",
        "looks": {"wall": ["Terrains", "Terrain 0"], "floor": ["Tiles", "Source 1, tile (4, 0)"]},
    },
    {
        "recipe": "cave",
        "tile_set": "iso.tres",
        "looks": {"wall": ["Terrains", "<any>"], "floor": ["Terrains", "FG -tileset_iso.png"]},
        "press": ["DualGrid"],
    },
]


@pytest.mark.full
def test_real_tile_sets_are_mapped_from_the_lists(samples, editor):
    folders = [editor.folder / each.name for each in (samples / "tilesets").iterdir()]
    for folder in folders:
        shutil.copytree(samples / "tilesets" / folder.name, folder, copy_function=shutil.copyfile)
        folder.chmod(folder.stat().st_mode | 0o200)
    try:
        complete, incomplete, isometric = editor.run("skin.gd", "map_samples", {"samples": SAMPLES})
    finally:
        for folder in folders:
            shutil.rmtree(folder)
    assert complete == isometric == ["0 unmapped", 0]
    assert incomplete[0] == "0 unmapped"
    assert incomplete[1] > 0
