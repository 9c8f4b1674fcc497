"""A game's own Python and installed packages, as the command line and other processes see them."""

import json
import os
import subprocess
import sys

from levelmill import generate_level
from tests.support.scripts import HALL, HEADER, PAINTED, write_script

ENTRY_POINTS = "[levelmill.generators]\nhalls = halls\nlost = lost_module\n"


def test_own_generators_are_listed_described_and_run_and_their_prints_spoil_no_json(run, project):
    step = "@step\ndef torches(level, count: int = 4): pass\n@expose\ndef greet(): pass\n"
    talkative = PAINTED.replace("return", "print('making'); return")
    write_script(project, "hall.py", f"print('loading')\n{step}{talkative}")
    where = ("--project", project)
    assert json.loads(run("list", "--json", *where).stdout)[-1]["name"] == "hall"
    assert ", torches\nFunctions for GDScript: greet" in run("list", *where).stdout
    assert "count" in run("describe", "torches", *where).stdout
    made = run("generate", "hall", "--set", "side=5", "-o", "-", *where)
    assert (json.loads(made.stdout)["size"], made.stderr) == ([7, 7], "making\n")
    write_script(project, "hall.py", HALL.replace("return level", "return levle"))
    assert "hall.py, line 9: NameError" in run("generate", "hall", *where, exits=2).stderr


def test_the_starter_folder_works_and_is_laid_down_only_once(run, project):
    run("install", project)
    for name in ("my_house", "my_arena"):
        for seed in range(5):
            level = generate_level(name, seed, project=project)
            assert level.objects
            assert not level.warnings
    folder = project / "levelmill"
    (folder / "my_house.toml").write_text("# mine", "utf-8")
    (folder / "my_arena.py").unlink()
    run("install", project)
    assert (folder / "my_house.toml").read_text("utf-8") == "# mine"
    assert not (folder / "my_arena.py").exists()


def test_a_folder_that_has_the_users_files_gets_no_examples(run, project, add_recipe):
    add_recipe("my_house", "# mine")
    run("install", project)
    assert {path.name for path in (project / "levelmill").iterdir()} == {
        ".gdignore",
        "my_house.toml",
    }


def test_an_installed_package_adds_generators_and_a_broken_one_hides_none(tmp_path, project):
    site = tmp_path / "site"
    (site / "halls-1.0.dist-info").mkdir(parents=True)
    (site / "halls-1.0.dist-info" / "METADATA").write_text("Name: halls\nVersion: 1.0\n", "utf-8")
    (site / "halls-1.0.dist-info" / "entry_points.txt").write_text(ENTRY_POINTS, "utf-8")
    failing = "@layout\ndef ruin():\n    return 1 / 0\n"
    (site / "halls.py").write_text(HEADER + failing + HALL, "utf-8")
    code = """if True:
        import json, levelmill
        told = {}
        for name in levelmill.recipe_names()[-3:]:
            try:
                told[name] = levelmill.generate(name).size
            except levelmill.ScriptError as error:
                told[name] = [error.line, error.message]
        print(json.dumps(told))
    """
    variables = {**os.environ, "PYTHONPATH": str(site)}
    told = json.loads(
        subprocess.check_output([sys.executable, "-c", code], env=variables, cwd=project)
    )
    assert told["hall"] == [9, 9]
    assert told["ruin"][0] == 5
    assert "'lost = lost_module' can't be loaded" in told["lost_module"][1]
