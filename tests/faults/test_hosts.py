"""Python beside Godot and inside it."""

import json
import shutil

import pytest
from click.testing import CliRunner

import levelmill
from levelmill_bridge.cli import commands

pytestmark = pytest.mark.only_on("linux")  # they look at processes through /proc

BUSY_RECIPE = """
extends = "house"
[[steps]]
kind = "scatter"
[[steps]]
kind = "scatter"
id = "guests"
name = "invité"
role = "actor"
"""


def test_godot_sees_the_level_that_the_library_makes(troubled, host, tmp_path):
    (troubled.folder / "busy.toml").write_text(BUSY_RECIPE, "utf-8")
    request = {"recipe": "res://busy.toml", "seed": "über 7", "params": {"width": 40}}
    level = levelmill.generate(**request, project=troubled.folder)
    levelmill.save_level(level, tmp_path / "a.level")
    given = {**request, "saved": str(tmp_path / "a.level")}
    facts = troubled.run("bridge.gd", "level_facts", given, env=host)
    assert facts == {
        "hash": level.content_hash(),
        "start": list(level.start),
        "rooms": [[room.kind, (level.room_at == room.id).sum()] for room in level.rooms],
        "doors": [[*door.cells[0], door.rooms[1]] for door in level.doors],
        "objects": [each.kind for each in level.objects],
        "actors": [each.kind for each in level.actors],
    }


def test_the_project_setting_chooses_the_host_and_a_bad_runtime_only_gives_an_error(
    troubled, copy_of_game, tmp_path
):
    project = copy_of_game()
    with (project.folder / "project.godot").open("a", encoding="utf-8") as settings:
        settings.write('[levelmill]\npython/host="embedded"\n')

    def error(**env):
        return project.run("bridge.gd", "first_answer", env=env)["error"]

    assert "has not been built" in error()
    shutil.copytree(troubled.folder / ".levelmill", project.folder / ".levelmill")
    fatal = error(PYTHONHOME=str(tmp_path))
    assert "Fatal Python error" in fatal and "Run 'levelmill embed'" in fatal
    orders = project.folder / ".levelmill" / "embedded" / "orders.json"
    moved = {**json.loads(orders.read_bytes()), "libraries": ["libpython_gone.so"]}
    orders.write_text(json.dumps(moved), "utf-8")
    assert "libpython_gone.so: cannot open" in error()


def test_a_frozen_embedded_python_says_so_and_lets_godot_quit(troubled):
    troubled.run("restarts.gd", "frozen_inside", env={"LEVELMILL_HOST": "embedded"}, fresh=True)


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"CC": None, "PATH": ""}, "No C compiler was found"),
        ({"CC": "no-such-compiler"}, "not a program"),
        ({"CC": "cc --no-such-option"}, "--no-such-option"),
    ],
)
def test_a_failed_build_names_its_cause_and_keeps_the_last(troubled, variables, cause):
    run = CliRunner().invoke(commands, ["embed", "--project", str(troubled.folder)], env=variables)
    assert run.exit_code == 2 and cause in run.output
    assert (troubled.folder / ".levelmill" / "embedded" / "orders.json").is_file()
