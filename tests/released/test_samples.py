"""What users stored with a release opens whole. See 'The release guard' in docs/contributing.md."""

import copy
import hashlib
import shutil

import pytest

import levelmill
from levelmill.packs import Pack
from levelmill.testing import digest_of, pin_output
from levelmill_bridge.setup.install import install
from tests.released.sets import HERE, RELEASES, differences, read, sums_of, unpack_game
from tests.support.godot import SCRIPTS, GodotProject

pytestmark = pytest.mark.parametrize("release", RELEASES)


def copy_scripts(project, *names):
    (project.folder / "tests").mkdir(exist_ok=True)
    for name in ("facts.gd", *names):
        shutil.copy(HERE / "scripts" / name, project.folder / "tests")


def test_no_sample_was_made_again(release):
    listed = (HERE / release / "SHA256SUMS").read_bytes()
    assert sums_of(HERE / release).splitlines() == listed.decode().splitlines()
    assert hashlib.sha256(listed).hexdigest() == RELEASES[release]


def test_a_game_is_upgraded_and_its_saves_skins_scenes_and_pack_open_whole(
    release, godot, tmp_path
):
    project = GodotProject(godot, unpack_game(release, tmp_path / "Café game"))
    assert install(project.folder) == []
    log = project.import_files()
    assert "ERROR" not in log and "WARNING" not in log, log[-4000:]
    copy_scripts(project, "opening.gd")
    for name in ("case.gd", "runner.gd"):
        shutil.copy(SCRIPTS / name, project.folder / "tests")
    found = project.run("opening.gd", "open_all", fast=True, seconds=400)
    found |= project.run("opening.gd", "open_pack", fast=True)
    wanted = read(release, "facts.json")
    del wanted["heist"], wanted["descent"]
    assert not (lost := list(differences(found, wanted))), "\n".join(lost[:30])


@pytest.mark.parametrize("demo", ["heist", "descent"])
def test_a_demo_goes_on_from_its_save(release, demo, game, tmp_path):
    profiles = shutil.copytree(HERE / release / "profiles", tmp_path / "profiles")
    script, env = f"{demo}_profile.gd", {"LEVELMILL_DEMO_DATA": str(profiles)}
    copy_scripts(game, script)
    found = game.run(script, "open", env=env, fast=True, seconds=300)
    lost = list(differences(found, read(release, "facts.json")[demo]))
    assert not lost, "\n".join(lost[:30])


def test_python_makes_the_levels_that_the_pack_and_the_pinned_output_hold(release, tmp_path):
    game = unpack_game(release, tmp_path / "game")
    install(game)
    pin_output("my_house", game / "my_house.pins.json", 3, project=game)
    levels = [each for each in Pack(game / "levels.levelpack") if each.type == "level"]
    assert {level.recipe for level in levels} == {"cave", "depths", "maze", "my_arena", "my_house"}
    for level in levels:
        again = levelmill.generate_level(level.recipe, level.seed, level.params, project=game)
        assert again.content_hash() == level.content_hash(), level.recipe


def test_stored_recipes_tables_and_pieces_give_the_same_levels(release):
    project, wanted = HERE / release / "content", read(release, "content.json")
    found = {name: digest_of(levelmill.generate(name, 7, project=project)) for name in wanted}
    assert found == wanted


def test_python_reads_the_players_saves(release):
    facts, saves = read(release, "facts.json"), HERE / release / "game" / "saves"
    whole = levelmill.load_save(saves / "whole.save")
    assert [whole["level"].level.recipe, whole["level"].level.params["floor"]] == ["depths", 2]
    assert whole["level"].changes["removed"] == facts["level in a save"]["removed"]
    assert [node.kind for node in whole["run"].nodes] == facts["other results in a save"]["run"]
    assert levelmill.load_level(saves / "played.level").seed == "café"


def test_the_room_cache_serves_without_godot_after_an_upgrade(release, tmp_path):
    game = unpack_game(release, tmp_path / "game")
    install(game)
    rooms = {"pieces": "res://demos/rooms/temple.toml"}
    level = levelmill.generate_level("dungeon", 7, rooms, project=game)
    drawn = read(release, "facts.json")["painted rooms"]
    assert len(level.placements) == drawn["nodes"]["LevelmillPiece"]


def test_a_lost_or_changed_fact_is_noticed(release):
    wanted = read(release, "facts.json")["memory"]
    found = copy.deepcopy(wanted)
    found["station"]["journey"]["held"].pop()
    found["cave"]["added"] = "passes"
    del found["house"]["notes"]["level"]
    assert [line.split()[1] for line in differences(found, wanted)] == ["house", "station"]
