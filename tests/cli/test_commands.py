import json
import subprocess
import sys

import pytest

import levelmill
from levelmill_bridge.godot.engine import addon_folder


def test_the_version_is_the_packages_and_the_add_ons(run):
    assert run("--version").stdout == f"levelmill {levelmill.__version__}\n"
    plugin = (addon_folder() / "plugin.cfg").read_text("utf-8")
    assert f'version="{levelmill.__version__}"' in plugin


def test_list_shows_a_projects_recipes_even_beside_a_broken_one(run, project, add_recipe):
    add_recipe("mine", 'layout = "cave"\ndescription = "[/bold] :skull: mine"')
    add_recipe("broken", 'layout = "cav"')
    listed = run("list", "--project", project)
    assert "[/bold] :skull: mine" in listed.stdout
    assert "broken.toml, line 1" in listed.stderr
    recipes = json.loads(run("list", "--project", project, "--json").stdout)
    assert [recipe["name"] for recipe in recipes] == [*levelmill.recipe_names(), "mine"]


@pytest.mark.parametrize("name", [*levelmill.recipe_names(), *levelmill.STEPS])
def test_describe_explains_every_parameter(run, name):
    table = run("describe", name).stdout.splitlines()
    parameters = json.loads(run("describe", name, "--json").stdout)["parameters"]
    assert parameters
    for each in parameters:
        assert each["description"]
        assert any(row.startswith(each["name"]) and each["description"] in row for row in table)


def test_describe_shows_a_recipes_own_defaults_and_its_steps(run, project, add_recipe):
    add_recipe("mine", 'layout = "cave"\n[[steps]]\nkind = "scatter"\nid = "ore"\ncount = 12')
    table = run("describe", "mine", "--project", project).stdout.splitlines()
    assert ["ore.count", "12", "0", "or", "more"] in [row.split()[:5] for row in table]


def test_serve_refuses_an_empty_token():
    command = [sys.executable, "-m", "levelmill_bridge", "serve"]
    ended = subprocess.run(command, input=b"\n", capture_output=True, timeout=60, check=False)
    assert ended.returncode == 2
    assert b"token" in ended.stderr
