"""Generators, servers and games that go wrong, in real Godot."""

import re
import sys
from pathlib import Path

import pytest

import levelmill
from tests.support.godot import cases_in

pytestmark = pytest.mark.only_on("linux")  # they look at processes through /proc

HERE = Path(__file__).parent
CHILD, EMBEDDED = {"LEVELMILL_HOST": "child"}, {"LEVELMILL_HOST": "embedded"}
THREADLESS = {**CHILD, "TEST_WITHOUT_THREADS": "1"}


@pytest.mark.parametrize("case", cases_in("bridge.gd"))
def test_the_bridge_works_in_each_host(troubled, host, case):
    troubled.run("bridge.gd", case, env=host)


@pytest.mark.parametrize("case", cases_in("faults.gd"))
@pytest.mark.parametrize(
    "env",
    [CHILD, pytest.param(EMBEDDED, marks=pytest.mark.full), THREADLESS],
    ids=["child", "embedded", "threadless"],
)
def test_a_game_outlives_its_generators_faults(troubled, env, case):
    lines = (HERE / "troubles.py").read_text("utf-8").split("\n")
    given = {"loop_line": lines.index("def loops():") + 2}
    given["house_hash"] = levelmill.generate("house", 0).content_hash()
    troubled.run("faults.gd", case, given, env=env, seconds=240)


@pytest.mark.parametrize("case", cases_in("restarts.gd"))
@pytest.mark.parametrize("env", [CHILD, THREADLESS], ids=["child", "threadless"])
def test_a_lost_child_is_replaced(troubled, env, case):
    troubled.run("restarts.gd", case, env=env)


@pytest.mark.parametrize("case", cases_in("frames.gd"))
def test_a_server_that_sends_damage_or_keeps_dying_gets_a_named_error(troubled, tmp_path, case):
    fake = tmp_path / "python"
    fake.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{HERE / "fake_server.py"}"\n', "utf-8")
    fake.chmod(0o755)
    troubled.run("frames.gd", case, env={"LEVELMILL_PYTHON": str(fake)})


def test_levels_in_a_row_leak_on_neither_side(troubled, seeds):
    count = len(seeds(400, 2000))
    weights = troubled.run("faults.gd", "leaks", {"count": count}, fresh=True, seconds=300)
    grown = {key: weights["after"][key] - before for key, before in weights["before"].items()}
    assert (grown["objects"], grown["threads"]) == (0, 0)
    # Keeping one object a level, or one entry of a dictionary, would exceed these.
    assert grown["blocks"] < count / 2
    assert grown["bytes"] < count * 16


def test_a_level_whose_asker_was_freed_is_freed_too(troubled, arguments_for):
    output = troubled.launch(*arguments_for("freed_askers"))
    assert "SCRIPT ERROR" not in output
    # Godot itself keeps the emptied state of each call that a freed node awaited.
    assert int(re.search(r"LEFT (-?\d+)", output)[1]) <= 10


@pytest.mark.parametrize("case", cases_in("limits.gd"))
def test_each_limit_is_refused_by_name(troubled, case):
    troubled.run("limits.gd", case, seconds=240)


@pytest.mark.full
def test_the_largest_that_is_allowed_arrives(troubled):
    troubled.run("limits.gd", "the_largest", seconds=900)
