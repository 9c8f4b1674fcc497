"""Exports a project with real Godot, and plays the result."""

import json
import re
import shutil
import subprocess
from pathlib import Path

from levelmill_bridge.shipping.parts.systems import this_system

GAME_FILES = Path(__file__).parent / "game"
SMALL = Path(__file__).parent / "small"


def add_player(folder):
    """Makes a new project into a game that shows what it is asked for, with rooms from Tiled."""
    shutil.copytree(GAME_FILES, folder, dirs_exist_ok=True)
    shutil.copytree(SMALL / "art", folder / "art")
    shutil.copy(SMALL / "levelmill" / "tiled.toml", folder / "levelmill")
    scene = (SMALL / "main.tscn").read_text("utf-8").replace("main.gd", "player.gd")
    (folder / "main.tscn").write_text(scene, "utf-8")
    with (folder / "project.godot").open("a", encoding="utf-8") as settings:
        settings.write('\n[application]\nrun/main_scene="res://main.tscn"\n')


def prepare_preset(project, template):
    presets = project.folder / "export_presets.cfg"
    text = presets.read_text("utf-8").replace("TEMPLATE", template.as_posix())
    presets.write_text(text.replace("PROCESSOR", this_system().name.partition("-")[2]), "utf-8")


def export(project, template, target, env=None):
    prepare_preset(project, template)
    target.parent.mkdir(exist_ok=True)
    return project.launch("--headless", "--export-release", "Linux", target, env=env, seconds=400)


def complaints_in(output):
    return re.findall("(?:WARNING|ERROR).*\n.*", output)


def play(folder, asks, home, host=""):
    """Runs the game with no Python on PATH, from another folder."""
    variables = {"HOME": str(home), "PATH": str(home), "LEVELMILL_ASKS": json.dumps(asks)}
    variables["LEVELMILL_HOST"] = host
    command = [folder / "game", "--headless"]
    run = subprocess.run(
        command, env=variables, cwd=home, capture_output=True, timeout=180, check=True
    )
    output = (run.stdout + run.stderr).decode()
    # Release builds on Linux complain falsely of the engine's own signals: Godot issue 95512.
    assert not [line for line in complaints_in(output) if "callable: ''" not in line], output
    return report_in(output)


def report_in(output):
    return json.loads(output.partition("REPORT ")[2].splitlines()[0])
