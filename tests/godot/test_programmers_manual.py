"""The programmer's tutorial and guide work as they are printed."""

import runpy
import shlex
import textwrap

import pytest
from click.testing import CliRunner

from levelmill import UnplayableError, find_recipe, generate
from levelmill_bridge.cli import commands
from tests.support.manual import examples, files_to_save, save

TUTORIAL, GUIDE = "start/tutorial-programmer", "guides/python-generators"
FILES = files_to_save(TUTORIAL)


def test_the_tutorials_commands_work_in_an_empty_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "project.godot").touch()
    for line in "".join(examples(TUTORIAL, "sh")).splitlines():
        result = CliRunner().invoke(commands, shlex.split(line)[1:], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        save(FILES, tmp_path)
    assert "20 seeds: 20 ok" in result.output
    tomb = FILES["levelmill/tomb.py"]
    assert len(tomb.splitlines()) <= 20
    save({"levelmill/tomb.py": tomb.replace("elif y:", "elif False:")}, tmp_path)
    with pytest.raises(UnplayableError, match="crypt"):
        generate("tomb", 7)


def test_the_guides_examples_run_as_scripts_and_as_a_games_files(tmp_path):
    arena = examples(GUIDE, "python")[0]
    [pinning] = examples("guides/editor", "python")
    [saved] = examples("reference/content-files#Recipes", "toml")
    files = {"levelmill/arena.py": arena, "pinning.py": pinning, "levelmill/villa.toml": saved}
    save(files, tmp_path)
    for script in ("levelmill/arena.py", "pinning.py"):
        assert runpy.run_path(str(tmp_path / script), run_name="__main__")["level"].actors
    assert find_recipe("arena", tmp_path).step_ids == ["guards", "scatter"]
    assert generate("arena", project=tmp_path).objects
    assert generate("duel", project=tmp_path).actors
    assert find_recipe("villa", tmp_path).pins.pinned_rooms == [3]


def test_the_gdscript_of_both_runs_to_its_end(game):
    [playing], [calling] = examples(TUTORIAL, "gdscript"), examples(GUIDE, "gdscript")
    script = 'extends "case.gd"\nfunc both() -> Array:\n\treturn [await play(), await ask()]\n'
    for name, code, value in (("play", playing, "reply.value"), ("ask", calling, "grid.shape[0]")):
        body = textwrap.indent(code.replace("\treturn\n", "\treturn null\n"), "\t")
        script += f"func {name}() -> Variant:\n{body}\treturn {value}\n"
    files = FILES | {
        "levelmill/distances.py": examples(GUIDE, "py")[0],
        "tests/manual.gd": script,
    }
    save(files, game.folder)
    try:
        assert game.run("manual.gd", "both") == ["Here lies Old Tom, since 1702.", 6]
    finally:
        for name in files:
            (game.folder / name).unlink()
