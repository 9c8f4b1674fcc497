import shutil

import pytest

import levelmill
from levelmill.packs import PackOrder, write_pack
from tests.support.godot import cases_in
from tests.support.manual import examples


@pytest.mark.parametrize("case", cases_in("walking.gd"))
def test_walking(game, case, seeds):
    game.run("walking.gd", case, {"seeds": len(seeds(1, 40))}, fast=True, seconds=600)


@pytest.mark.parametrize("case", cases_in("loading.gd"))
def test_loading(game, case):
    game.run("loading.gd", case)


@pytest.mark.parametrize("case", cases_in("without_threads.gd"))
def test_without_threads(game, case, tmp_path):
    large = {"width": 80, "height": 50}
    write_pack([PackOrder("house", [1], large)], tmp_path / "large.levelpack")
    given = {"folder": str(tmp_path), "hash": levelmill.generate("house", 1, large).content_hash()}
    game.run("without_threads.gd", case, given)


@pytest.mark.parametrize("case", cases_in("skins.gd"))
def test_skins(game, case):
    game.run("skins.gd", case)


@pytest.mark.parametrize("case", cases_in("minimap.gd"))
def test_minimap(game, case):
    game.run("minimap.gd", case, screen=True)


@pytest.mark.parametrize("case", cases_in("journeys.gd"))
def test_journeys(game, case, seeds):
    game.run("journeys.gd", case, {"seeds": len(seeds(2, 20))}, fast=True, seconds=900)


@pytest.mark.parametrize("case", cases_in("body_sizes.gd"))
def test_body_sizes(game, case, seeds):
    game.run("body_sizes.gd", case, {"seeds": len(seeds(1, 20))}, fast=True, seconds=900)


@pytest.mark.parametrize("case", cases_in("living.gd"))
def test_living_in_a_game(game, case):
    reads_scenes = "scene_rooms" in case  # only a real renderer makes a loading thread wait
    game.run("living.gd", case, fast=True, screen=reads_scenes)


def test_a_game_can_quit_while_a_level_loads(game, seeds):
    for frames in range(1, 1 + len(seeds(1, 8))):
        given = {"frames": frames}
        assert game.run("living.gd", "quit_while_loading", given, screen=True, fresh=True)


@pytest.mark.parametrize("case", cases_in("seams.gd"))
def test_seams(game, case):
    game.run("seams.gd", case, screen=True)


@pytest.mark.parametrize("case", cases_in("at_once.gd"))
def test_at_once(game, case):
    game.run("at_once.gd", case, fast=True)


@pytest.mark.parametrize("case", cases_in("own_nodes.gd"))
def test_own_nodes(game, case):
    game.run("own_nodes.gd", case, fast=True)


@pytest.mark.full
def test_a_player_sorts_among_nodes_in_the_games_own_parents(game):
    game.run("own_nodes.gd", "the_picture_is_as_with_the_maps_own_nodes", screen=True)


@pytest.mark.parametrize("case", cases_in("without_await.gd"))
def test_without_await(game, case):
    game.run("without_await.gd", case, fast=True)


@pytest.mark.parametrize(
    ("script", "case"),
    [(script, case) for script in ("map_3d.gd", "kits_3d.gd") for case in cases_in(script)],
)
def test_in_3d(game, script, case, seeds):
    game.run(script, case, {"seeds": [1 + each for each in seeds(1, 12)]}, fast=True, seconds=900)


@pytest.mark.full
def test_the_3d_guide_builds_closed_dungeons_from_other_peoples_kits(game, samples):
    scripts = [code for code in examples("guides/3d#Use a kit", "gdscript") if "extends" in code]
    kits = {"kaykit_dungeon": 0.8, "godot_stage": 0.32}
    for kit, script in zip(kits, scripts, strict=True):
        shutil.copytree(samples / "3d" / kit, game.folder / kit, copy_function=shutil.copyfile)
        (game.folder / f"{kit}.gd").write_text(script, "utf-8")
    game.import_files()
    for kit, setback in kits.items():
        given = {"script": f"res://{kit}.gd", "setback": setback}
        game.run("kits_3d.gd", "guides_script_closes_every_room", given, fast=True)
