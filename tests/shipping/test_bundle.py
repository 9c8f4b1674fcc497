import shutil
from pathlib import Path

import pytest

from levelmill_bridge.shipping.bundle import freezing, manifest
from levelmill_bridge.shipping.bundle.building import bundle, refresh_bundle
from levelmill_bridge.shipping.bundle.dependencies import BundleError, find_dependencies
from levelmill_bridge.shipping.bundle.imports import imports_of
from levelmill_bridge.shipping.bundle.manifest import this_system

pytestmark = pytest.mark.xdist_group("shipping")

SMALL = Path(__file__).parent / "small"


def test_a_bundle_is_under_100_mb_and_carries_its_licences(bundled):
    _, made = bundled
    assert made.size < 100e6
    assert made.warnings == []
    assert {"house", "painted_dungeon", "pond"} <= set(made.recipes)
    notices = (made.folder / "LICENSES.txt").read_text("utf-8")
    assert all(f"==== {name} " in notices for name in ("Python", "numpy", "pillow", "levelmill"))


def test_a_bundle_holds_the_games_data_and_none_of_its_other_files(bundled):
    game = bundled[1].folder / "game"
    files = {path.relative_to(game).as_posix(): path for path in game.rglob("*") if path.is_file()}
    assert {"data/Räume.csv", "demos/rooms/temple.toml", "levelmill/manor.toml"} <= set(files)
    assert files["demos/rooms/temple/nave.tscn"].read_bytes() == b""
    assert not [name for name in files if name.endswith((".gd", ".tres", ".pyc", "private.csv"))]


def test_the_editor_names_what_makes_a_bundle_unfit(bundled, game):
    project, _ = bundled
    shutil.copytree(game.folder / "tests", project.folder / "tests")
    try:
        project.run("bundle_warnings.gd", "test_warnings", {"system": this_system()})
    finally:
        shutil.rmtree(project.folder / "tests")


def test_a_bundle_that_differs_from_the_library_is_refused_and_the_old_one_stays(
    bundled, tmp_path, monkeypatch
):
    project, made = bundled
    shutil.copytree(project.folder / ".levelmill", tmp_path / ".levelmill")
    shutil.copy(project.folder / "project.godot", tmp_path)
    (tmp_path / "levelmill").mkdir()
    shutil.copy(project.folder / "levelmill" / "pond.py", tmp_path / "levelmill")
    pond = tmp_path / "levelmill" / "pond.py"
    unsteady = pond.read_text("utf-8").replace("SHORE = 2", "SHORE = 2 + hasattr(sys, 'frozen')")
    pond.write_text(unsteady, "utf-8")
    # With the same imports, Python is not packed anew.
    monkeypatch.setattr(freezing, "freeze", None)
    with pytest.raises(BundleError, match="can't make 'pond': the same seed gave another"):
        bundle(tmp_path)
    kept = tmp_path / made.folder.relative_to(project.folder)
    assert (kept / "game" / "levelmill" / "manor.toml").is_file()
    assert [path.name for path in kept.parent.parent.iterdir()] == [made.system]


def test_a_broken_recipe_is_named_and_stops_no_other(tmp_path):
    (tmp_path / "levelmill").mkdir()
    (tmp_path / "levelmill" / "broken.toml").write_text('layout = "hose"', "utf-8")
    (tmp_path / "levelmill" / "deep.toml").write_text('extends = "cave"\n', "utf-8")
    needs = find_dependencies(tmp_path)
    assert "deep" in needs.results
    assert len(needs.warnings) == 1 and "'broken' fails" in needs.warnings[0]


def test_only_installed_modules_count_as_a_generators_imports(tmp_path):
    source = "import helper, fractions\nfrom xml.dom import minidom, Node\n"
    (tmp_path / "own.py").write_bytes(source.encode("utf-8-sig"))
    (tmp_path / "test_own.py").write_text("import pytest", "utf-8")
    (tmp_path / "broken.py").write_text("import (", "utf-8")
    assert imports_of(tmp_path).modules == ["fractions", "xml.dom", "xml.dom.minidom"]


def test_a_bundle_holds_what_the_game_reads_or_names_and_no_notes(tmp_path):
    folder = shutil.copytree(SMALL, tmp_path / "game")
    used = ["levelmill/hard.csv", "levelmill/masks/a.png", "data/tier_1.csv", "data/plain.csv"]
    used += ["levelmill/words/old.md", "levelmill/rare.txt", "levelmill/plans/by_table.json"]
    private = ["levelmill/notes/scan.png", "levelmill/notes/pay.csv", "levelmill/todo.txt"]
    private += [
        "levelmill/a.save",
        "levelmill/test_a.py",
        "data/pay.csv",
        "art/todo.md",
        "levelmill/a b.md",
    ]
    for name in (*used, *private):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("words", "utf-8")
    script = """
        {"table": "%s.csv" % mode, "mask": "masks/" + shape + ".png", "notes": 1}
        ["res://data/tier_%d.csv" % tier, "data/plain.csv", "res://levelmill/", "res://"]
        ["user://todo.txt", "%s/%s", "*", "%s.%s"]
    """
    (folder / "asks.gd").write_text(script, "utf-8")
    python = 'def f():\n    return HERE / "words", "rare.txt", f"{1} {2}", "notes"'
    (folder / "levelmill" / "own.py").write_text(python, "utf-8")
    (folder / "levelmill" / "hard.csv").write_text("plan\nplans/by_table.json", "utf-8")
    needs = find_dependencies(folder)
    assert {*used, "art/room.tmx", "data/items.csv"} <= {*needs.copied}
    assert not {*private} & {*needs.copied}
    assert needs.named == ["art/t.png"]
    assert "levelmill/notes/scan.png" in needs.left_out


def test_another_systems_bundle_takes_new_data_and_refuses_new_code(tmp_path):
    folder = shutil.copytree(SMALL, tmp_path / "game")
    home = folder / ".levelmill" / "bundles" / "other-arm64"
    game = home / "levelmill_runtime" / "game"
    game.mkdir(parents=True)
    (game / "old.py").touch()
    code = freezing.code_key_of(imports_of(folder / "levelmill"))
    manifest.write(home, manifest.Manifest("theirs", code))
    assert refresh_bundle(folder, home.name, False, [])
    assert (game / "levelmill" / "crypt.toml").is_file() and not (game / "old.py").exists()
    (folder / "levelmill" / "own.py").write_text("import fractions", "utf-8")
    with pytest.raises(BundleError, match="Run 'levelmill bundle' on other-arm64"):
        refresh_bundle(folder, home.name, False, [])


def test_a_bundle_stays_if_the_new_one_cannot_take_its_place(tmp_path, monkeypatch):
    (tmp_path / "project.godot").touch()
    home = tmp_path / ".levelmill" / "bundles" / "other-arm64"
    game = home / "levelmill_runtime" / "game"
    game.mkdir(parents=True)
    (game / "old.py").touch()
    manifest.write(home, manifest.Manifest("", freezing.code_key_of(imports_of(tmp_path))))
    replace = Path.replace

    def held_by_a_scanner(source, target):
        if source.name == "new":
            raise PermissionError
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held_by_a_scanner)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with pytest.raises(PermissionError):
        refresh_bundle(tmp_path, home.name, False, [])
    assert (game / "old.py").is_file()
