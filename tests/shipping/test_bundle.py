import os
import shutil
import subprocess
from pathlib import Path

import pytest

from levelmill_bridge.shipping.bundle.building import bundle
from levelmill_bridge.shipping.bundle.dependencies import find_dependencies
from levelmill_bridge.shipping.desktop import game_runtime
from levelmill_bridge.shipping.drafts import swap_in
from levelmill_bridge.shipping.errors import BundleError
from levelmill_bridge.shipping.parts.systems import SYSTEMS, this_system
from tests.shipping.exports import GAME_FILES, SMALL

pytestmark = pytest.mark.xdist_group("shipping")


def test_a_bundle_that_can_also_be_embedded_is_under_80_mb_and_carries_its_licences(bundled):
    _, made = bundled
    assert made.size < 80e6
    assert made.warnings == []
    assert {"house", "painted_dungeon", "pond"} <= set(made.recipes)
    notices = (made.folder / "LICENSES.txt").read_text("utf-8")
    assert all(
        f"==== {name} " in notices
        for name in ("python", "libexpat", "numpy", "pillow", "levelmill")
    )


def test_a_bundle_holds_the_games_data_and_none_of_its_other_files(bundled):
    game = bundled[1].folder / "game"
    files = {path.relative_to(game).as_posix(): path for path in game.rglob("*") if path.is_file()}
    assert {"data/Räume.csv", "demos/rooms/temple.toml", "levelmill/manor.toml"} <= set(files)
    assert files["demos/rooms/temple/nave.tscn"].read_bytes() == b""
    assert not [name for name in files if name.endswith((".gd", ".tres", ".pyc", "private.csv"))]


def test_an_export_takes_the_bundles_of_its_system_and_warns_of_what_would_stop_them(game):
    game.run("export_targets.gd", "test_targets", {"systems": [*SYSTEMS]})


def test_a_bundle_takes_new_data_and_stays_if_the_new_one_differs_from_the_library(
    tmp_path, monkeypatch
):
    (tmp_path / "project.godot").touch()
    (tmp_path / "levelmill").mkdir()
    pond = (GAME_FILES / "levelmill" / "pond.py").read_text("utf-8")
    unsteady = "SHORE = 2 + sys.flags.isolated * Path(__file__).with_name('odd.toml').exists()"
    pond = "from pathlib import Path\n" + pond.replace("SHORE = 2", unsteady)
    (tmp_path / "levelmill" / "pond.py").write_text(pond, "utf-8")
    first = bundle(tmp_path, this_system())
    monkeypatch.setattr(game_runtime, "build", None)  # with the same code, Python is kept
    (tmp_path / "levelmill" / "odd.toml").write_text('extends = "maze"', "utf-8")
    with pytest.raises(BundleError, match="can't make 'pond': the same seed gave another"):
        bundle(tmp_path, this_system())
    assert {path.name for path in first.folder.glob("game/levelmill/[!.]*")} == {"pond.py"}
    assert [path.name for path in first.folder.parents[1].iterdir()] == [first.system]


@pytest.mark.only_on("linux")
def test_modules_import_under_the_names_that_godot_signs_whatever_a_player_has_set(
    bundled, tmp_path
):
    runtime = shutil.copytree(bundled[1].folder, tmp_path / "runtime", copy_function=os.link)
    for module in list(runtime.rglob("*-linux-gnu.so")):
        module.rename(f"{module}.dylib")
    code = "import zlib, numpy.random, PIL.Image, openpyxl; print(zlib.__file__)"
    variables = {"PYTHONHOME": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    (tmp_path / "numpy.py").write_text("raise SystemExit", "utf-8")
    said = subprocess.check_output([runtime / "python3", "-c", code], env=variables, text=True)
    assert said.endswith(".so.dylib\n")


def test_a_broken_recipe_is_named_and_stops_no_other(tmp_path):
    (tmp_path / "levelmill").mkdir()
    (tmp_path / "levelmill" / "broken.toml").write_text('layout = "hose"', "utf-8")
    (tmp_path / "levelmill" / "deep.toml").write_text('extends = "cave"\n', "utf-8")
    needs = find_dependencies(tmp_path)
    assert "deep" in [trial.recipe for trial in needs.trials]
    assert len(needs.warnings) == 1 and "'broken' fails" in needs.warnings[0]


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


def test_a_bundle_stays_if_the_new_one_cannot_take_its_place(tmp_path, monkeypatch):
    for name in ("home/old.py", "draft/new/new.py"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    replace = Path.replace

    def held_by_a_scanner(source, target):
        if source.name == "new":
            raise PermissionError
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held_by_a_scanner)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with pytest.raises(PermissionError):
        swap_in(tmp_path / "draft" / "new", tmp_path / "home")
    assert (tmp_path / "home" / "old.py").is_file()
