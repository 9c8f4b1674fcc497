"""Finding Python, and leaving none behind."""

import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import levelmill
from tests.support.processes import ends_soon, is_alive

pytestmark = pytest.mark.only_on("linux")  # they look at processes through /proc


def python_at(path, log):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'#!/bin/sh\necho "$0" > "{log}"\nexec "{sys.executable}" "$@"\n', "utf-8")
    path.chmod(0o755)
    return path


@pytest.mark.full
def test_python_is_looked_for_in_order_and_each_try_is_reported(copy_of_game, tmp_path):
    bare = copy_of_game()
    log = tmp_path / "log"
    places = ["chosen/python", "recorded é/python", bare.folder / ".venv/bin/python", "bin/python3"]
    pythons = [python_at(tmp_path / place, log) for place in places]
    (bare.folder / ".levelmill").mkdir()
    (bare.folder / ".levelmill" / "python").write_text(f"{pythons[1]}\r\n", "utf-8")
    env = {"LEVELMILL_PYTHON": str(pythons[0]), "PATH": str(tmp_path / "bin")}
    for number, python in enumerate(pythons):
        answer = bare.run("bridge.gd", "first_answer", env=env)
        assert (answer["error"], log.read_text("utf-8").strip()) == ("<null>", str(python))
        assert answer["warnings"] == (number > 0)
        python.unlink()

    subprocess.run(
        [sys.executable, "-m", "venv", "--without-pip", bare.folder / ".venv"], check=True
    )
    pythons[0].write_text("#!/bin/sh\necho 'Unknown option: -P' >&2\nexit 2\n", "utf-8")
    pythons[0].chmod(0o755)
    lines = bare.run("bridge.gd", "first_answer", env=env)["error"].split("\n")
    assert lines[1] == f"- LEVELMILL_PYTHON ({pythons[0]}): it is older than Python 3.11"
    assert lines[2].endswith(f"({pythons[1]}): there is no such file")
    assert lines[3].endswith("levelmill is not installed for it")
    assert lines[4] == "- python3 on PATH: not found"
    assert "run 'levelmill install'" in lines[0]  # the dock shows only the first lines


def test_an_add_on_of_another_version_is_told_how_to_update(copy_of_game):
    bare = copy_of_game()
    connection = bare.folder / "addons" / "levelmill" / "runtime" / "bridge" / "connection.gd"
    script = connection.read_text("utf-8")
    assert f'VERSION := "{levelmill.__version__}"' in script
    connection.write_text(script.replace(levelmill.__version__, "9.9.9"), "utf-8")
    error = bare.run("bridge.gd", "first_answer", env={"PATH": ""})["error"]
    assert all(part in error for part in ("9.9.9", levelmill.__version__, "levelmill install"))


def test_godot_quits_cleanly_over_a_busy_generator_and_python_ends_too(troubled, host):
    assert not is_alive(int(troubled.run("faults.gd", "quit_while_busy", env=host, fresh=True)))


@pytest.mark.parametrize("behind_a_script", [False, True])
def test_even_a_frozen_python_ends_when_godot_is_killed(
    troubled, tmp_path, arguments_for, behind_a_script
):
    """Behind a script, Python is guarded as it is on macOS."""
    script = tmp_path / "python"
    script.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit\n', "utf-8")
    script.chmod(0o755)
    with subprocess.Popen(
        [troubled.godot, "--path", troubled.folder, *arguments_for("linger")],
        env={**os.environ, "LEVELMILL_PYTHON": str(script if behind_a_script else sys.executable)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    ) as godot:
        said = next(line for line in godot.stderr if line.startswith(b"PIDS"))
        python, later_child = map(int, said.split()[1:])
        if behind_a_script:
            python = int(Path(f"/proc/{python}/task/{python}/children").read_text("utf-8"))
        time.sleep(0.3)
        was_alive = is_alive(python)
        godot.kill()
    try:
        assert was_alive and ends_soon(python)
    finally:
        for pid in filter(is_alive, (python, later_child)):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, 9)
