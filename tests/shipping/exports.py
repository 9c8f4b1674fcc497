"""Exports a project with real Godot, and plays the result."""

import json
import re
import subprocess

from levelmill_bridge.shipping.parts.systems import this_system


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
    return json.loads(output.partition("REPORT ")[2].splitlines()[0])
