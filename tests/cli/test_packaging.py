"""Installs levelmill as its users do: into a new environment, far from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
import venv
import zipfile
from pathlib import Path

import pytest

from levelmill import generate
from levelmill_bridge.godot.engine import addon_folder
from levelmill_bridge.shipping.parts.code import levelmill_files
from levelmill_bridge.shipping.parts.files import read_files, under, without
from tests.support.godot import ROOT, SCRIPTS, GodotProject

PROGRAMS = "Scripts" if os.name == "nt" else "bin"


def call(*command, cwd):
    ended = subprocess.run(command, cwd=cwd, capture_output=True, timeout=600, check=False)
    assert ended.returncode == 0, (ended.stdout + ended.stderr).decode(errors="replace")
    return ended.stdout.decode(errors="replace")


def copy_of_checkout(folder):
    """The working tree, so that changes are tested before they are committed."""
    lines = (ROOT / ".gitignore").read_text("utf-8").split()
    ignored = shutil.ignore_patterns(".git", *(line.strip("/") for line in lines))
    return shutil.copytree(ROOT, folder, ignore=ignored)


def wheel(source):
    """Built through the source archive, so that a file missing from either shows."""
    call(sys.executable, "-m", "build", cwd=source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    call("git", "init", "-q", cwd=source)
    call("git", "add", ".", cwd=source)
    call("git", *identity, "-c", "commit.gpgsign=false", "commit", "-qm", "Test", cwd=source)
    return f"git+{source.as_uri()}"


def test_the_wheel_holds_every_file_of_the_packages_and_of_the_addon(tmp_path):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, ROOT, cwd=tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as built:
        shipped = set(built.namelist())
    addon = under("levelmill_bridge/addon", read_files(addon_folder()))
    wanted = without(levelmill_files(), "*.dist-info/*") | addon
    assert "levelmill_bridge/addon/editor/starter/.gdignore" in wanted
    assert wanted.keys() - shipped == set()


@pytest.mark.full
@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_install_into_an_empty_project_gives_a_working_level(package, godot, project, tmp_path):
    source, environment = copy_of_checkout(tmp_path / "source"), tmp_path / "python à moi"
    venv.create(environment, symlinks=os.name != "nt")
    pip = (sys.executable, "-m", "pip", "--python", environment)
    call(*pip, "install", "--no-compile", package(source), cwd=tmp_path)
    source.rename(tmp_path / "gone")
    levelmill = environment / PROGRAMS / "levelmill"
    call(levelmill, "install", project, cwd=tmp_path)
    assert environment in Path((project / ".levelmill/python").read_text("utf-8").strip()).parents

    (project / "tests").mkdir()
    for script in (SCRIPTS / "runner.gd", SCRIPTS / "case.gd", ROOT / "tests/cli/installed.gd"):
        shutil.copy(script, project / "tests")
    example = re.search(r"(?s)```gdscript\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))[1]
    script = "extends Node2D\nfunc _ready() -> void:\n" + textwrap.indent(example, "\t")
    (project / "readme.gd").write_text(script, "utf-8")
    game = GodotProject(godot, project)
    no_other_python = {"LEVELMILL_PYTHON": None, "PYTHONPATH": None, "PATH": os.defpath}
    assert "ERROR" not in game.launch("--headless", "--import", env=no_other_python)
    case = "test_the_readmes_example_shows_a_house"
    shown = game.run("installed.gd", case, env=no_other_python, seconds=60)
    assert shown == generate("townhouse", 7, {"width": 40}).content_hash()
    assert "No faults" in call(levelmill, "doctor", project, cwd=tmp_path)
