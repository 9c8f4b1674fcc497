"""The add-on's zip, in the hands of a designer who has no Python."""

import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

import levelmill
from levelmill_bridge.cli import main
from levelmill_bridge.setup.install import install
from levelmill_bridge.setup.project_settings import Settings
from levelmill_bridge.shipping.bundle.building import bundle
from levelmill_bridge.shipping.parts.cache import cache_folder
from levelmill_bridge.shipping.parts.files import read_files
from levelmill_bridge.shipping.parts.systems import DESKTOPS, this_system
from tests.shipping.exports import add_player, complaints_in, export, play
from tests.shipping.wheels import only_this_index, publish
from tests.support.editor import Editor
from tests.support.godot import ROOT, GodotProject
from tests.support.godot_process import environment

pytestmark = pytest.mark.xdist_group("add-on zip")

CASES = Path(__file__).with_name("designer.gd")
RULES = "debug/gdscript/warnings/directory_rules"


def addon(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(["addon", *map(str, arguments)])
    return ended.value.code


@pytest.fixture(scope="module")
def no_python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("no python")
    publish(folder / "index", "stones")
    own = {"LEVELMILL_PYTHON": None, "PATH": str(folder), "GODOT": None, "PYTHONHOME": "/another"}
    no_mirror = {"CONDA_CHANNEL_ALIAS": folder.as_uri(), "LEVELMILL_CACHE": str(cache_folder())}
    return own | no_mirror | only_this_index(folder / "index")


@pytest.fixture(scope="module")
def designer(godot, no_python, tmp_path_factory):
    """The editor, on a new project into which the zip was unzipped."""
    folder = tmp_path_factory.mktemp("designer")
    assert addon("-o", folder / "addon.zip") == 0

    def unzip(project):
        with zipfile.ZipFile(folder / "addon.zip") as archive:
            archive.extractall(project)  # which drops permissions, as Godot's own installer does
        shutil.copy(CASES, project / "addons" / "driver")
        settings = (
            'config_version=5\n[editor_plugins]\nenabled=["res://addons/driver/plugin.cfg"]\n'
        )
        (project / "project.godot").write_text(settings, "utf-8")

    editor = Editor(godot, folder, unzip, no_python)
    yield editor
    editor.close()


def test_a_wrong_target_or_someone_elses_file_is_refused(tmp_path, capsys):
    with zipfile.ZipFile(tmp_path / "art.zip", "w") as archive:
        archive.writestr("tiles.png", b"")
    for arguments, words in (
        (["--target", "web"], "Unknown target 'web'. Choose from: linux-arm64"),
        (["--target", "windows-x64"], "Did you mean 'windows-x86_64'?"),
        (["-o", tmp_path / "art.zip"], "so it was kept"),
        (["--target", "all", "-o", tmp_path / "a.zip"], "Give -o a folder"),
    ):
        assert addon(*arguments) == 2
        assert words in capsys.readouterr().err


@pytest.mark.full
def test_enabling_the_plugin_gives_a_level_and_the_project_that_install_gives(designer, tmp_path):
    shown = designer.run(CASES.name, "make_a_level", {"recipe": "my_house"}, seconds=900)
    (tmp_path / "project.godot").touch()
    install(tmp_path)
    assert shown == levelmill.generate("my_house", 1, project=tmp_path).content_hash()
    assert read_files(designer.folder / "levelmill") == read_files(tmp_path / "levelmill")
    ours, theirs = (Settings.read(each / "project.godot") for each in (designer.folder, tmp_path))
    assert sorted(ours.texts(RULES)) == sorted(theirs.texts(RULES))
    assert ours.value("autoload/Levelmill")
    assert install(Path(shutil.copytree(designer.folder, tmp_path / "upgraded"))) == []


@pytest.mark.full
def test_the_dock_imports_rooms_packs_and_bakes(designer):
    demo = ROOT / "godot_project"
    shutil.copytree(demo / "demos/rooms", designer.folder / "demos/rooms")
    (designer.folder / "demos/art").mkdir()
    for name in ("demos/art/flame.png", "demos/art/temple.png", "levelmill/painted_dungeon.toml"):
        shutil.copy(demo / name, designer.folder / name)
    shown = designer.run(CASES.name, "make_a_level", {"recipe": "painted_dungeon"}, seconds=900)
    assert shown == levelmill.generate("painted_dungeon", 1, project=demo).content_hash()
    designer.run(CASES.name, "pack_and_bake", seconds=900)


@pytest.mark.full
def test_the_dock_adds_a_package_and_bundles_it_for_another_system(designer, tmp_path):
    (tmp_path / "project.godot").touch()
    bundle(tmp_path, DESKTOPS["windows-x86_64"])  # fills the cache
    said = designer.run(CASES.name, "add_a_package_and_bundle", seconds=900)
    assert "windows-x86_64 is ready" in said and "yard" in said
    assert list(designer.folder.glob(".levelmill/bundles/windows*/*/Lib/site-packages/stones"))


@pytest.mark.full
def test_an_export_needs_no_download_and_leaves_the_editors_python_behind(
    designer, template, no_python, tmp_path
):
    designer.run(CASES.name, "make_a_level", {"recipe": "house"}, seconds=900)
    designer.close()
    add_player(designer.folder)
    presets = designer.folder / "export_presets.cfg"
    everything = presets.read_text("utf-8").replace('include_filter=""', 'include_filter="*"')
    presets.write_text(everything, "utf-8")
    shutil.rmtree(designer.folder / "addons" / "driver")
    settings = Settings.read(designer.folder / "project.godot")
    settings.set("editor_plugins/enabled", '["res://addons/levelmill/plugin.cfg"]')
    settings.save()
    project = GodotProject(designer.godot, designer.folder)
    empty_cache = {"LEVELMILL_CACHE": str(tmp_path / "cache")}
    output = export(project, template, tmp_path / "out" / "game", no_python | empty_cache)
    assert not complaints_in(output), output
    asks = [["my_house", "77", {}], ["tiled", "3", {}]]
    wanted = [levelmill.generate(*ask, project=project.folder).content_hash() for ask in asks]
    assert [
        each.get("hash", each) for each in play(tmp_path / "out", asks, tmp_path)["answers"]
    ] == wanted
    assert b"addons/levelmill/python/" not in (tmp_path / "out" / "game.pck").read_bytes()

    subprocess.run(["git", "init", "-q"], cwd=project.folder, check=True)
    subprocess.run(["git", "add", "."], cwd=project.folder, check=True)
    clone = tmp_path / "teammate"
    subprocess.run(
        ["git", "checkout-index", "-a", f"--prefix={clone}/"], cwd=project.folder, check=True
    )
    assert not list(clone.glob("addons/levelmill/python")) + list(clone.glob(".levelmill"))
    (clone / "levels.levelpack").unlink(missing_ok=True)
    command = [project.godot, "--headless", "--path", clone, "--export-release", "Linux", "game"]
    run = subprocess.run(command, env=environment(no_python), capture_output=True, timeout=900)
    assert run.returncode == 1
    assert (
        f"Unzip levelmill-{levelmill.__version__}-{this_system().name}.zip" in run.stderr.decode()
    )
