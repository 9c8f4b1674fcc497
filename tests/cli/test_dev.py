"""tools/dev.py, on a small stand-in for the checkout. Its real runs take minutes."""

import importlib
import os
import sys
from pathlib import Path

import pytest

from levelmill import recipe_names
from tests.support.godot import ROOT


@pytest.fixture
def task(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    monkeypatch.setattr(os, "environ", dict(os.environ))

    def load(name, **replaced):
        module = importlib.import_module(f"dev_tasks.{name}")
        for key, value in replaced.items():
            monkeypatch.setattr(module, key, value)
        return module

    return load


def test_it_installs_again_only_after_a_failure_or_a_change_of_pyproject(task, tmp_path):
    statuses = [1, 0, 0]
    places = {"ROOT": tmp_path, "PYTHON": Path(sys.executable), "_STAMP": tmp_path / "stamp"}
    environment = task("environment", run=lambda *command: statuses.pop(0), **places)
    (tmp_path / "pyproject.toml").write_bytes(b"one")
    with pytest.raises(SystemExit, match="installation failed"):
        environment.prepare()
    environment.prepare()
    environment.prepare()
    assert statuses == [0]
    (tmp_path / "pyproject.toml").write_bytes(b"two")
    environment.prepare()
    assert statuses == []


def test_a_failed_check_fails_the_run_but_stops_no_other(task, capsys):
    ran = []

    def run(*command):
        ran.append(command)
        return "win32" in command

    assert task("checks", run=run, provide_godot=lambda: "godot").run_all(["--full"]) == 1
    assert capsys.readouterr().out.endswith("Failed: mypy for Windows\n")
    assert {"pytest", "--full"} <= set(ran[-1])


@pytest.mark.parametrize(("in_ci", "status"), [("", 0), ("true", 1)])
def test_a_missing_godot_fails_the_run_only_in_ci(task, in_ci, status):
    os.environ["CI"] = in_ci
    assert task("checks", run=lambda *command: 0, provide_godot=lambda: None).run_all([]) == status


@pytest.mark.full
def test_with_no_godot_the_demo_writes_previews_and_says_how_to_get_it(task, tmp_path, capsys):
    demo = task("demo", ROOT=tmp_path, PYTHON=sys.executable, provide_godot=lambda: None)
    assert demo.show() == 0
    previews = tmp_path / "build" / "previews"
    assert {path.stem for path in previews.glob("*.png")} == set(recipe_names()) - {"tasks"}
    said = capsys.readouterr().out
    assert str(previews) in said
    assert "godotengine.org" in said
