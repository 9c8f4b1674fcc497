import json
import shutil
from pathlib import Path

import pytest

from levelmill_bridge.shipping.native.building import embed
from tests.support.godot import GodotProject


@pytest.fixture(scope="session")
def copy_of_game(godot, copy_demo, tmp_path_factory):
    """Makes a project with the add-on, the test scripts and troubles.py, with no new import."""
    demo = tmp_path_factory.mktemp("demo")
    copy_demo(demo)

    def copy():
        folder = tmp_path_factory.mktemp("faults") / "Mon jeu é"
        for part in ("addons", "tests", ".godot"):
            shutil.copytree(demo / part, folder / part)
        (folder / "levelmill").mkdir()
        shutil.copy(Path(__file__).with_name("troubles.py"), folder / "levelmill")
        autoload = 'Levelmill="*res://addons/levelmill/runtime/levelmill.gd"'
        (folder / "project.godot").write_text(f"[autoload]\n{autoload}\n", "utf-8")
        return GodotProject(godot, folder)

    return copy


@pytest.fixture(scope="session")
def troubled(copy_of_game, shared_godot):
    """Such a project for all tests to share, with the extension built."""
    project = copy_of_game()
    embed(project.folder)
    return GodotProject(project.godot, project.folder, shared_godot)


@pytest.fixture(params=["child", "embedded"])
def host(request):
    """The variables that choose each host in turn."""
    return {"LEVELMILL_HOST": request.param}


@pytest.fixture
def arguments_for(tmp_path):
    """Godot's arguments for a case of faults.gd that does not end cleanly."""

    def arguments(case):
        order = {"script": "faults.gd", "case": case, "given": {}, "seconds": 100}
        order |= {"demo_data": str(tmp_path), "stay": False}
        (tmp_path / "order.json").write_text(json.dumps(order), "utf-8")
        return ["--headless", "--script", "res://tests/runner.gd", "--", tmp_path]

    return arguments
