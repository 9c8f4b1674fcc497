"""The dock, in the real editor. The cases are in editor/."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from levelmill import generate
from levelmill_bridge.cli import commands
from levelmill_bridge.godot.bake.scene_file import is_edited
from levelmill_bridge.setup.install import install
from tests.support.editor import editor_cases
from tests.support.godot import ROOT
from tests.support.manual import examples

# One worker takes them all, so that the editor starts once.
pytestmark = pytest.mark.xdist_group("editor")


@pytest.mark.parametrize(("script", "case"), editor_cases())
def test_in_the_editor(editor, script, case):
    editor.run(script, case)


def test_switching_the_plugin_off_and_on_leaves_nothing_behind(editor):
    python = editor.run("troubles.gd", "switch_off_and_on")
    assert python > 0
    assert not Path(f"/proc/{python}").exists()


def test_a_level_baked_in_the_dock_plays_in_a_game(editor):
    recipes = {"recipes": ["house", "depths"]}
    editor.run("baking.gd", "bake_for_playing", recipes)
    hashes = {name: generate(name, 1).content_hash() for name in recipes["recipes"]}
    example = next(code for code in examples("guides/editor", "gdscript") if "baked" in code)
    editor.play("dock_bake.gd", "play", {**recipes, "hashes": hashes, "example": example})
    for scene in editor.folder.glob("baked_*.tscn"):
        scene.unlink()


def test_a_player_takes_a_moved_key_opens_its_door_and_leaves_a_baked_level(editor):
    editor.run("touching_up.gd", "edit_for_playing")
    editor.play("dock_bake.gd", "play_edited")
    (editor.folder / "baked_edited.tscn").unlink()


@pytest.mark.full
def test_the_command_bakes_with_a_skin_what_the_dock_bakes(editor):
    """The skin has a wall face, a start, and a scene of the game's with properties."""
    skin = editor.run("baking.gd", "save_a_games_skin")
    scene = editor.folder / "by_command.tscn"
    request = ["depths", "--seed=1", "--set=stairs=true", "--set=floor=2", f"--skin={skin}"]
    baking = CliRunner().invoke(
        commands, ["bake", *request, f"--project={editor.folder}", f"--output={scene}"]
    )
    assert (baking.exit_code, "wall_height = 2" in baking.stderr) == (0, True), baking.stderr
    editor.run("baking.gd", "compare_with_command", {"skin": skin, "scene": f"res://{scene.name}"})
    saved = scene.read_bytes()
    for file in [scene, *editor.folder.glob("games_*")]:
        file.unlink()
    assert not is_edited(saved), "saving is no edit"


def test_a_scene_of_the_first_release_is_baked_again_and_keeps_what_refers_to_its_things(editor):
    scene = ROOT / "tests" / "released" / "0.1.0" / "game" / "dock_house.tscn"
    editor.run("baking.gd", "bake_an_old_scene_again", {"scene": scene.as_posix()})


def test_saving_a_scene_leaves_the_files_of_the_add_on_as_they_were_installed(editor):
    editor.run("baking.gd", "bake_and_save")
    assert install(editor.folder) == []


def test_a_script_with_static_variables_is_a_tool_as_the_editor_leaves_them_empty_otherwise():
    for script in (ROOT / "godot_project" / "addons").rglob("*.gd"):
        text = script.read_text("utf-8")
        assert "\nstatic var" not in text or text.startswith("@tool"), script.name


def test_a_recipe_gets_a_form_that_changes_nothing_by_itself(editor, request):
    only = [] if request.config.getoption("--full") else ["my_arena", "run", "tasks"]
    editor.run("form.gd", "show_recipes", {"only": only}, seconds=400)


@pytest.mark.full
def test_painted_rooms_are_baked_as_they_are_previewed(editor):
    for folder in ("demos/rooms", "demos/art", "levelmill"):
        shutil.copytree(ROOT / "godot_project" / folder, editor.folder / folder, dirs_exist_ok=True)
    given = {"recipes": ["painted_dungeon"], "has_new_files": True}
    editor.run("baking.gd", "bake_for_playing", given)
    assert 'name="Placement' in (editor.folder / "baked_painted_dungeon.tscn").read_text("utf-8")


@pytest.mark.only_on("linux")  # it looks at processes through /proc
def test_two_games_run_beside_the_editor_and_its_stop_button_leaves_no_python(editor):
    editor.run("playing.gd", "beside_two_games")


@pytest.mark.full
def test_collision_follows_an_action_and_its_undo_which_leaves_no_edit(editor):
    editor.run("touching_up.gd", "move_and_undo")
