import shutil
import sys
from pathlib import Path

import pytest

import levelmill
from levelmill_bridge.cli import main
from tests.shipping.exports import complaints_in, export, play
from tests.support.godot import ROOT

pytestmark = pytest.mark.xdist_group("shipping")

ASKS = [
    ["house", "7", {"width": 40}],
    ["painted_dungeon", "3", {}],
    ["pond", "5", {}],
    ["house", "8", {"rooms_table": "res://data/Räume.csv"}],
]


def assert_same_as_the_library(report, asks, project):
    wanted = [levelmill.generate(*ask, project=project).content_hash() for ask in asks]
    assert [answer.get("hash", answer) for answer in report["answers"]] == wanted
    assert all(answer["tiles"] > 300 for answer in report["answers"])


@pytest.fixture(scope="module")
def shipped(bundled, template, tmp_path_factory):
    """The exported game, moved from where it was exported to."""
    project, _ = bundled
    pack = ["pack", "house", "--seeds", "7-8", "--set", "width=40", "-o", "res://few.levelpack"]
    with pytest.raises(SystemExit, match="0"):
        main([*pack, "--project", str(project.folder)])
    shutil.copy(project.folder / "demos/crowd/square.level", project.folder / "draft.level")
    folder = tmp_path_factory.mktemp("export")
    output = export(project, template, folder / "first" / "game")
    assert not complaints_in(output), "\n".join(complaints_in(output))
    assert "was stale" not in output
    return (folder / "first").rename(folder / "Spiele für Jörg")


@pytest.mark.parametrize("host", ["child", "embedded"])
def test_an_export_makes_the_librarys_levels_with_no_python_installed(
    shipped, bundled, tmp_path, host
):
    project, _ = bundled
    if host == "embedded":
        trial = shipped / "levelmill_runtime" / "embedded" / "levelmill-trial"
        assert trial.stat().st_mode & 0o111 == 0o111
        trial.chmod(0o644)  # as after an export from Windows
    hidden = project.folder.rename(project.folder.with_name("hidden"))
    try:
        report = play(shipped, ASKS, tmp_path, host)
    finally:
        hidden.rename(project.folder)
    assert_same_as_the_library(report, ASKS, project.folder)
    loaded = [Path(name) for name in report["python_files"]]
    assert (shipped / "game" in loaded) == (host == "embedded")
    pythons = [path for path in loaded if "python" in str(path) or "numpy" in str(path)]
    assert pythons and all(path.is_relative_to(shipped) for path in pythons)
    assert not [path for path in loaded if path.is_relative_to(ROOT) or sys.prefix in str(path)]
    python = str(shipped / "levelmill_runtime" / "python3")
    assert report["called"] == {"squares": [0, 1, 4], "tag": "map", "python": python}
    assert report["has_saved_level"] and not (report["has_editor"] or report["has_excluded"])


def test_with_the_bundle_deleted_a_pack_gives_the_same_level(shipped, bundled, tmp_path):
    bare = tmp_path / "bare"
    shutil.copytree(shipped, bare, ignore=shutil.ignore_patterns("levelmill_runtime"))
    report = play(bare, [ASKS[0], ["cave", "1", {}]], tmp_path)
    refusal = report["answers"].pop()
    assert_same_as_the_library(report, ASKS[:1], bundled[0].folder)
    assert report["python_files"] == []
    assert refusal["error"] == "not_packed" and "cave" in refusal["message"]


@pytest.mark.full
def test_exporting_again_ships_todays_bundle_alone_and_keeps_the_users_files(
    shipped, bundled, template, tmp_path
):
    project, _ = bundled
    folder = Path(shutil.copytree(shipped, tmp_path / "again"))
    kept = [folder / "readme.txt", folder / "levelmill_runtime" / "game" / "credits.txt"]
    for path in kept:
        path.touch()
    old, new = (project.folder / "levelmill" / name for name in ("pond.py", "lake.py"))
    text = old.read_text("utf-8")
    old.rename(new).write_text(text.replace("SHORE = 2", "SHORE = 3"), "utf-8")
    try:
        output = export(project, template, folder / "game")
        assert not complaints_in(output), output
        assert_same_as_the_library(play(folder, ASKS, tmp_path), ASKS, project.folder)
    finally:
        new.rename(old).write_text(text, "utf-8")
    assert all(path.exists() for path in kept)


@pytest.mark.full
def test_an_export_with_no_python_and_no_pack_says_so(shipped, bundled, template, tmp_path):
    project, _ = bundled
    presets = project.folder / "export_presets.cfg"
    before = presets.read_text("utf-8")
    presets.write_text(
        before.replace("*.md", "*.levelpack") + "levelmill/bundle_python=false\n", "utf-8"
    )
    try:
        output = export(project, template, tmp_path / "game")
    finally:
        presets.write_text(before, "utf-8")
    assert "neither Python nor a pack" in output
    assert not (tmp_path / "levelmill_runtime").exists()
