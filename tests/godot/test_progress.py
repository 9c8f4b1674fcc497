"""Players' progress outlasts edits, renames and updates."""

import re
import shutil
from pathlib import Path

import pytest

import levelmill
from tests.released.sets import HERE, differences, read
from tests.support.godot import cases_in

PACKAGE = Path(levelmill.__file__).parent


@pytest.fixture(scope="module")
def content(game):
    """The game's levelmill/ folder, which is put back as it was."""
    folder = game.folder / "levelmill"
    before = set(folder.iterdir())
    yield folder
    for path in set(folder.iterdir()) - before:
        shutil.rmtree(path) if path.is_dir() else path.unlink()


@pytest.mark.usefixtures("content")
@pytest.mark.parametrize("case", cases_in("progress.gd"))
def test_progress(game, case, tmp_path):
    given = {
        "folder": tmp_path.as_posix(),
        "hash": levelmill.generate_level("station", 7).content_hash(),
        "items": (PACKAGE / "content" / "samples" / "items.csv").read_text("utf-8"),
    }
    game.run("progress.gd", case, given, fast=True)
    if case == "test_every_edit_is_saved_remembered_and_hashed":
        edits = levelmill.load_save(tmp_path / "edited.save").changes["edits"]
        assert {"lock", "added", "start"} <= {edit["field"] for edit in edits}


def test_new_parameters_and_fields_keep_the_released_memories(game, tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "levelmill")
    added = "".join(f"    added_{number}: int = 1\n" for number in range(24))
    for path in package.rglob("*.py"):
        source = path.read_text("utf-8")
        source = re.sub(
            r'(?m)^class \w+\(\w*Params\):\n(    """(?s:.*?)"""\n)?', rf"\g<0>{added}", source
        )
        if path.name == "records.py":
            source = re.sub(r"(?m)^    data: .*\n", r"\g<0>    added: list[int] = []\n", source)
        if path.name == "level.py":
            source = source.replace("    proof: str", "    added: int = 1\n    proof: str")
        path.write_text(source, "utf-8")
    for name in ("facts.gd", "opening.gd"):
        shutil.copy(HERE / "scripts" / name, game.folder / "tests")
    titles = ["cave", "house", "floor 2"]
    given = {"save": (HERE / "0.1.0/game/saves/game.save").as_posix(), "titles": titles}
    found = game.run("progress_released.gd", "open", given, env={"PYTHONPATH": str(tmp_path)})
    assert found.pop("added") == [1, 1]
    wanted = {title: read("0.1.0", "facts.json")["memory"][title] for title in titles}
    assert not list(differences(found, wanted))
