"""Sharing a Godot hides no failure, and carries nothing from one case to the next."""

import time
from functools import partial
from pathlib import Path

import pytest

from tests.support.processes import ends_soon

pytestmark = pytest.mark.full  # each starts a Godot of its own


@pytest.fixture
def run(game):
    return partial(game.run, "sharing.gd", fast=True)


def test_cases_share_a_godot_and_each_finds_it_as_new(run):
    at_first, (godot, python) = run("look_around"), run("where")
    assert run("leave_a_mess") == godot
    assert run("look_around") == at_first
    assert run("where") == [godot, python]


@pytest.mark.parametrize(
    ("case", "fault"),
    [
        ("fail_a_check", "on purpose"),
        ("check_nothing", "checked nothing"),
        ("warn", "unclaimed"),
        ("break_a_script", "absent"),
        ("wait_for_ever", "ran out of time"),
        ("leak_a_node", "leaked"),
    ],
)
def test_a_fault_fails_its_own_case_and_that_godot_is_not_used_again(run, case, fault):
    godot, _ = run("where")
    with pytest.raises(AssertionError, match=fault):
        run(case, seconds=1 if case == "wait_for_ever" else 60)
    assert ends_soon(godot)


def test_a_leak_that_shows_only_at_exit_fails_with_the_cases_that_ran(run, game):
    run("leak_a_cycle")
    with pytest.raises(pytest.fail.Exception, match=r"(?s)leaked.*sharing\.gd: leak_a_cycle"):
        game.shared.close()


@pytest.mark.parametrize("case", ["change_a_setting", "stop_python"])
def test_what_cannot_be_undone_ends_the_godot(run, case):
    godot, _ = run("where")
    run(case)
    assert run("where")[0] != godot


def test_a_changed_file_or_variable_gets_a_new_godot(run, game):
    godots = [run("where")[0]]
    (game.folder / "tests" / "new.txt").touch()
    godots += [run("where")[0], run("where", env={"ANYTHING": "1"})[0]]
    assert len(set(godots)) == 3


@pytest.mark.only_on("linux")  # it looks at processes through /proc
def test_a_godot_that_waits_does_no_work_and_ends_with_its_python(run, game):
    godot, python = run("where")
    time.sleep(0.1)
    # The count of times that its main thread has run.
    turns = Path(f"/proc/{godot}/status").read_text("utf-8").partition("voluntary")[2]
    time.sleep(0.3)
    assert Path(f"/proc/{godot}/status").read_text("utf-8").endswith(turns)
    game.shared.close()
    assert ends_soon(godot) and ends_soon(python)
