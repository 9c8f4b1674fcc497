import shutil
from pathlib import Path

import openpyxl
import pytest
from PIL import Image, ImageDraw

from levelmill_bridge.shipping.bundle.building import bundle
from levelmill_bridge.shipping.parts.systems import SYSTEMS
from tests.support.godot import ROOT
from tests.web.hosting import Host

GAME_FILES = Path(__file__).parent / "game"
CATALOGUE_FUNCTION = """
from levelmill import expose
from seed_catalogue import entry_for, recipes

@expose
def digests_of(name: str):
    return entry_for(recipes()[name]).digests
"""


def add_own_content(folder):
    """Python, a workbook, a PNG mask and a Tiled room, each used by a recipe."""
    shutil.copytree(GAME_FILES, folder, dirs_exist_ok=True)
    content = folder / "levelmill"
    book = openpyxl.Workbook()
    for row in (("kind", "weight"), ("crème", 3), ("bone", 1)):
        book.active.append(row)
    book.save(content / "Dépôt.xlsx")
    mask = Image.new("P", (24, 24))
    mask.putpalette([0, 0, 0, 255, 255, 255])
    ImageDraw.Draw(mask).ellipse((0, 2, 23, 21), fill=1)
    mask.save(content / "oval.png")


@pytest.fixture(scope="session")
def node():
    if not shutil.which("node"):
        pytest.skip("Node is not installed")


@pytest.fixture(scope="session")
def web_game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web") / "Mon jeu é"
    add_own_content(folder)
    (folder / "project.godot").touch()
    shutil.copy(ROOT / "tools" / "seed_catalogue.py", folder / "levelmill")
    (folder / "levelmill" / "catalogue.py").write_text(CATALOGUE_FUNCTION, "utf-8")
    return folder


@pytest.fixture(scope="session")
def web_bundle(web_game, node):
    return bundle(web_game, SYSTEMS["web"])


@pytest.fixture(scope="module")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        software = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path=program, args=software)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("site")) as serving:
        yield serving
