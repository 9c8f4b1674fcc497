"""A scene that Godot has yet to read is reported as that, so that a caller can have it read."""

import pickle

import pytest

from levelmill import generate
from levelmill.importers.formats.godot import StaleRoomsError

CRYPT = 'layout = "dungeon"\n[params]\npieces = "res://hall.tscn"\n'
FILES = {
    "project.godot": "",
    "hall.tscn": "[gd_scene]",
    "levelmill/crypt.toml": CRYPT,
    "levelmill/tower.toml": CRYPT + '[floors.2]\nonly = ["hall"]',
    "levelmill/spire.toml": 'extends = "tower"',
}


@pytest.mark.parametrize(
    ("recipe", "params"), [("spire", {}), ("run", {"levels": "crypt", "prove_levels": True})]
)
def test_a_stale_scene_is_named_through_another_recipe(tmp_path, recipe, params):
    (tmp_path / "levelmill").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    with pytest.raises(StaleRoomsError) as caught:
        generate(recipe, 1, params, project=tmp_path)
    assert pickle.loads(pickle.dumps(caught.value)).scenes == ["res://hall.tscn"]
