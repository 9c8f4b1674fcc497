"""A real web export of the demos in Chromium, in a subfolder and in a frame of another site.

The tests of the first page follow one another: it has no Python, then downloads it, then plays.
With LEVELMILL_PICTURES set to a folder, the screenshots go there.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

import levelmill
from levelmill.packs import PackOrder, write_pack
from tests.support.godot import ROOT, GodotProject
from tests.web.conftest import add_own_content

pytestmark = [pytest.mark.full, pytest.mark.only_on("linux"), pytest.mark.xdist_group("web")]


@pytest.fixture(scope="module")
def project(godot, copy_demo, host, tmp_path_factory):
    """Exported with no `levelmill bundle` before."""
    template = subprocess.check_output([ROOT / "tools" / "get-template", "web"], text=True).strip()
    folder = tmp_path_factory.mktemp("web export") / "Mon jeu é"
    copy_demo(folder)
    shutil.rmtree(folder / "tests")
    add_own_content(folder)
    shutil.copytree(Path(__file__).with_name("export"), folder, dirs_exist_ok=True)
    for name, old, new in (
        ("export_presets.cfg", "TEMPLATE", template),
        ("project.godot", "demos/title/title.tscn", "driver.tscn"),
    ):
        (folder / name).write_text((folder / name).read_text("utf-8").replace(old, new), "utf-8")
    write_pack([PackOrder("house", [0, 1])], folder / "levels.levelpack", project=folder)
    arguments = ("--headless", "--export-release", "Web", host.game / "index.html")
    output = GodotProject(godot, folder).launch(*arguments, seconds=900)
    assert "WARNING" not in output and "ERROR" not in output, output
    return folder


class Game:
    def __init__(self, host, chromium):
        self.page, self._frame = host.open_framed(chromium, "index.html")
        self._frame.wait_for_function("window.run != null", polling=200)

    def run(self, *order):
        self._frame.evaluate("order => { window.report = null; run(order) }", json.dumps(order))
        report = self._frame.wait_for_function("window.report", polling=200).json_value()
        # Godot itself asks for a service worker, which a frame of another site is denied.
        assert not [line for line in self.page.console if re.search("ERROR(?!.*Service)", line)]
        return json.loads(report)

    def picture(self, name, folder):
        path = Path(os.environ.get("LEVELMILL_PICTURES", folder), f"web_{name}.png")
        self.page.screenshot(path=path)
        with Image.open(path) as picture:
            return picture.convert("RGB").getcolors(1 << 20)


@pytest.fixture(scope="module")
def stranded(project, host, chromium):
    """As if no script named a blocking call, and with Python's archive not uploaded."""
    script = host.game / "index.js"
    text = script.read_text("utf-8")
    assert '"blocks":true' in text
    script.write_text(text.replace('"blocks":true', '"blocks":false'), "utf-8")
    host.fault = "missing"
    started = Game(host, chromium)
    script.write_text(text, "utf-8")
    return started


@pytest.fixture
def game(stranded, host):
    host.fault = ""
    return stranded


@pytest.fixture(scope="module")
def native(project):
    def outcome(recipe, seed="web", params=None):
        return {"hash": levelmill.generate(recipe, seed, params, project=project).content_hash()}

    return outcome


def test_after_a_failed_download_packs_answer_and_the_rest_names_the_cause(stranded, native):
    report = stranded.run("without_python")
    assert [report["packed"], report["packed_now"]] == [native("house", 0), native("house", 1)]
    assert report["unpacked"]["code"] == "not_packed"
    assert "index.python.pck failed: the server answered 404" in report["unpacked"]["message"]
    assert (report["call"], report["state"]) == ("no_python", "failed")
    assert "generate_now" in stranded.run("first_level")["message"]


def test_the_next_request_downloads_again_with_progress_and_packs_answer_meanwhile(
    game, host, native
):
    host.fault = "held"
    report = game.run("while_downloading")
    host.fault = ""
    host.release.set()
    assert (report["packed"], report["state"]) == (native("house", 0), "starting")
    assert report["seed"] in ("0", "1")
    report = game.run("once_started")
    assert (report["level"], report["progress"], report["doubled"]) == (native("house"), 1, [2, 4])
    assert report["seed"] not in ("0", "1")
    assert len(report["shares"]) > 2 and report["shares"] == sorted(report["shares"])


@pytest.mark.parametrize("recipe", ["city", "depths", "painted_dungeon", "oval_keep", "stocked"])
def test_a_level_has_the_native_hash_and_is_shown(game, native, recipe):
    assert game.run("shown", recipe) == native(recipe) | {"shown": "<null>"}


def test_no_frame_takes_much_of_a_large_levels_time(game):
    report = game.run("frames", "city", {"width": 128, "height": 128})
    assert all(longest < whole / 4 for whole, longest in report.values()), report


@pytest.mark.parametrize(
    ("how", "cancels", "code", "restarted"),
    [("loops", True, "cancelled", True), ("dies", False, "python_ended", True)],
)
def test_after_a_cancel_or_a_death_the_next_request_works(game, how, cancels, code, restarted):
    report = game.run("trouble", how, cancels)
    assert (report["code"], report["next"], report["restarted"]) == (code, "<null>", restarted)


def test_a_hung_generator_times_out_and_the_next_request_works(game):
    game.run("set_stage_seconds", 3)
    for how, restarted in (("loops", False), ("resists", True), ("sleeps", True)):
        report = game.run("trouble", how, False)
        assert (report["code"], report["next"]) == ("timeout", "<null>"), how
        assert (report["restarted"], report["line"] > 0) == (restarted, how != "sleeps"), how
    game.run("set_stage_seconds", 60)


def test_descent_plays_a_seed_that_no_pack_holds(game, host, native, tmp_path):
    game.run("open_descent", "game jam")
    game.picture("loading", tmp_path)
    assert game.run("reach_route")
    assert len(game.picture("route", tmp_path)) > 10
    floor = game.run("enter_floor")
    assert {"hash": floor["hash"]} == native(*floor["request"])
    game.picture("floor", tmp_path)
    assert game.run("play", 600) > 8
    assert len(game.picture("playing", tmp_path)) > 30
    assert all(map(host.is_own, game.page.urls))
    game.page.close()


def test_a_blocking_call_works_in_the_first_scenes_ready(project, host, chromium, native):
    host.fault = ""
    game = Game(host, chromium)
    assert game.run("first_level") == native("maze")
    assert game.run("blocking") == {"level": native("house"), "other": native("troubled", 0)}
