import shutil
import sys

import pytest

from levelmill_bridge.shipping.bundle.building import bundle
from levelmill_bridge.shipping.parts.systems import this_system
from tests.conftest import OTHER_SYSTEM
from tests.shipping.exports import GAME_FILES
from tests.support.godot import GodotProject


@pytest.fixture(scope="session")
def bundled(godot, copy_demo, tmp_path_factory):
    """The demo with a generator, a table and an autoload of its own, and its bundle."""
    folder = tmp_path_factory.mktemp("shipping") / "Mon jeu é"
    copy_demo(folder)  # not the shared one, since what other tests leave there would be exported
    shutil.rmtree(folder / "tests")
    shutil.copytree(GAME_FILES, folder, dirs_exist_ok=True)
    settings = folder / "project.godot"
    text = settings.read_text("utf-8")
    player = '[autoload]\n\nPlayer="*res://player.gd"'
    # For a feature that no export has, so that the bundle serves both hosts.
    text += '\n[levelmill]\n\npython/host.inside="embedded"\n'
    settings.write_text(text.replace("[autoload]\n", player), "utf-8")
    return GodotProject(godot, folder), bundle(folder, this_system())


@pytest.fixture(scope="session")
def template(godot):
    path = godot.resolve().with_name("godot-template-release")
    if sys.platform != "linux":
        pytest.skip(OTHER_SYSTEM)
    if not path.is_file():
        pytest.skip("there is no godot-template-release beside Godot")
    return path
