import statistics

import pytest
from PIL import Image

import levelmill
from tests.support.godot import ROOT, cases_in

SCRIPTS = ("descent_fights.gd", "descent_runs.gd")
PROJECT = ROOT / "godot_project"


@pytest.mark.parametrize(("script", "case"), [(s, case) for s in SCRIPTS for case in cases_in(s)])
def test_descent(game, script, case):
    game.run(script, case, fast=True, seconds=240)


@pytest.mark.full
@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_a_player_who_never_dodges_loses(game, seed):
    case, env = "hold_the_attack_button_and_never_dodge", {"RUN_SEED": seed}
    assert game.run("descent_runs.gd", case, env=env, fast=True, seconds=600) == "You have fallen"


@pytest.mark.full
def test_the_posed_picture_shows_a_floor_in_fog(game, tmp_path):
    arguments = ("--fixed-fps", "60", "res://demos/descent/shot.tscn", "--", "--shot")
    env = {"LEVELMILL_DEMO_DATA": str(tmp_path)}
    output = game.launch(*arguments, tmp_path / "shot.png", env=env, screen=True)
    assert "SCRIPT ERROR" not in output
    with Image.open(tmp_path / "shot.png") as picture:
        colours = picture.convert("RGB").getcolors(1280 * 720)
    assert len(colours) > 100
    assert max(colours)[1] == (0x23, 0x1A, 0x2B)


def test_every_floor_of_a_run_has_its_parts_and_later_acts_are_harder(seeds):
    costs, recipes, ranks, openers = {0: [], 1: [], 2: []}, set(), set(), set()
    for seed in seeds(1, 20):
        for node in levelmill.generate("descent/journey", seed, project=PROJECT).nodes:
            if not node.combat:
                continue
            ref = node.combat.level
            level = levelmill.generate(ref.recipe, ref.seed, ref.params, project=PROJECT)
            kinds = {each.kind.split(".")[0] for each in level.objects}
            assert "trap" in kinds and level.locks and not level.warnings
            if ref.recipe == "descent/crypt":
                assert {"vent", "chest"} <= kinds
                assert sum("boss" in actor.data for actor in level.actors) == 1
            costs[node.act].append(sum(actor.data["cost"] for actor in level.actors))
            recipes.add(ref.recipe)
            ranks |= {actor.data["rank"] for actor in level.actors}
            openers |= kinds
    assert recipes == {"descent/crypt", "descent/cavern"}
    assert ranks == {"common", "elite", "guard"}
    assert {"key", "switch"} <= openers
    means = [statistics.mean(act) for act in costs.values()]
    assert means[0] < means[1] < means[2]


@pytest.mark.parametrize(("floor", "guardian"), [(1, "bone_knight"), (3, "fire_golem")])
@pytest.mark.parametrize("recipe", ["descent/lair", "descent/keep"])
def test_the_last_floor_always_has_its_guardian(seeds, recipe, floor, guardian):
    for seed in seeds(2, 150):
        level = levelmill.generate(recipe, seed, {"floor": floor}, project=PROJECT)
        assert f"enemy.{guardian}" in {actor.kind for actor in level.actors}
