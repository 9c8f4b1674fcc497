import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import levelmill
from levelmill.model.packing import pack
from levelmill.preview.picture import draw_png
from levelmill.preview.text import draw_text

LEVELMILL = [sys.executable, "-m", "levelmill_bridge"]


def test_a_level_is_drawn_in_the_terminal_by_default(run):
    result = run("generate", "house", "--seed", 7)
    assert result.stdout == draw_text(levelmill.generate("house", 7))
    assert result.stderr == ""


@pytest.mark.parametrize("seed", [-7, -(2**63), "misty café", "--set", "[bold]*"])
def test_each_kind_of_file_holds_what_the_library_makes(run, seed):
    outputs = ("-o", "new/a.json", "-o", "a.PNG", "-o", "a.level", "-o", "-")
    result = run("generate", "maze", "--seed", seed, "--set", "width=4", *outputs)
    level = levelmill.generate("maze", seed, {"width": 4})
    assert Path("new/a.json").read_bytes() == result.stdout_bytes == level.to_json()
    assert Path("a.level").read_bytes() == pack(level)
    assert Path("a.PNG").read_bytes() == draw_png(level)


def test_a_projects_recipe_is_found_by_option_by_path_and_from_inside(
    run, project, add_recipe, monkeypatch
):
    add_recipe("tiny", 'extends = "maze"\n[params]\nwidth = 2')
    by_option = run("generate", "tiny", "--project", project, "-o", "-").stdout
    by_path = run("generate", project / "levelmill" / "tiny.toml", "-o", "-").stdout
    monkeypatch.chdir(project / "levelmill")
    assert by_option == by_path == run("generate", "tiny", "-o", "-").stdout
    assert json.loads(by_option)["size"] == [5, 21]


def test_warnings_go_to_stderr(run, monkeypatch):
    level = levelmill.generate("maze")
    level.warnings.append("Mind the [red]gap.")
    monkeypatch.setattr("levelmill_bridge.cli.generate.generate_whole", lambda *_, **__: [level])
    result = run("generate", "maze", "-o", "-")
    assert (result.stdout_bytes, result.stderr) == (
        level.to_json(),
        "Warning: Mind the [red]gap.\n",
    )


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("genrate maze", "Did you mean 'generate'"),
        ("generate maze --projcet x", "--project"),
        ("generate huose", "Did you mean 'house'"),
        ("describe caev", "Did you mean 'cave'"),
        ("generate maze --set widht=4", "Did you mean 'width'"),
        ("generate maze --set theme=stoen", "Did you mean 'stone'"),
        ("generate maze -o a.jsno", "Did you mean '.json'"),
        ("generate maze -o a", ".json, .png or .level"),
        ("generate maze -o res://a.level", "Godot path"),
        ("generate maze --set width", "KEY=VALUE"),
        ("generate maze --set width=wide", "whole number"),
        ("generate cave --set width=9999", "2,048"),
        ("generate gone.toml", "no file"),
        ("generate", "RECIPE"),
        ("list --project gone", "no project folder"),
        ("list --project ~gone", "no project folder"),
        ("describe scater", "Did you mean 'scatter'"),
        ("install gone", "no project folder"),
        ("install .", "no project.godot"),
        ("doctor .", "no project.godot"),
        ("bake cave --tileset res://a.tres -o res://a.tscn", "no project.godot"),
        ("serve --port 70000", "--port"),
        ("install " + "long" * 100, "long"),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_exits_with_2_and_advice_and_writes_nothing(run, line, advice):
    result = run(*line.split(), exits=2)
    assert advice in result.stderr
    assert result.stdout == ""
    assert not any(Path().iterdir())


def test_a_failure_keeps_the_old_file_and_a_success_keeps_its_permissions(run):
    old = Path("a.json")
    old.write_bytes(b"old")
    old.chmod(0o600)
    mode = old.stat().st_mode
    run("generate", "maze", "--set", "width=0", "-o", old, exits=2)
    assert old.read_bytes() == b"old"
    run("generate", "maze", "-o", old, "--force")
    assert (old.stat().st_mode, list(Path().iterdir())) == (mode, [old])


def test_a_stream_that_cannot_hold_blocks_gets_plain_characters():
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    drawing = subprocess.check_output([*LEVELMILL, "generate", "maze", "--seed", "迷路"], env=env)
    assert drawing.isascii()
    assert drawing.startswith(b"######")


@pytest.mark.parametrize("line", ["generate cave", "generate cave -o -", "list"])
def test_a_closed_pipe_is_quiet(line):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    command = [*LEVELMILL, *line.split()]
    ended = subprocess.run(command, stdout=writing_end, stderr=subprocess.PIPE, check=False)
    os.close(writing_end)
    assert (ended.returncode, ended.stderr) == (0, b"")
