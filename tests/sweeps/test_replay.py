import json
import re
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from levelmill import find_recipe, generate
from levelmill.sweeps import sweep
from levelmill_bridge.cli import commands

SEEDS = [
    *("", "-7", "-1.5", "two words", "a,b;c", "é 日本", "it's", "it’s “so”", "#x", "@x", "~"),
    *("$HOME `x` $(x)", "%PATH% !x! ^ 50%", "a&b|c<d>(e) *", "C:\\My Game\\", "a\nb"),
    *('data={"a": "b & c"}', 'back\\"slash', "\\u0041", "--escaped"),
]
SHELL = ["powershell", "-Command"] if sys.platform == "win32" else ["sh", "-c"]


@pytest.fixture(scope="module")
def replay():
    return sweep("maze", 1, {"width": 4, "height": 4}).replay


def replayed(words):
    return json.loads(CliRunner().invoke(commands, [*words, "-o", "-"]).stdout)


def test_each_seed_comes_through_a_real_shell_as_it_is(replay, tmp_path):
    (tmp_path / "echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    echo = f'{"& " * (SHELL[0] != "sh")}"{sys.executable}" echo.py'
    script = "\n".join(replay.command(seed).replace("levelmill", echo, 1) for seed in SEEDS)
    lines = subprocess.check_output([*SHELL, script], cwd=tmp_path).splitlines()
    assert [replayed(json.loads(line))["seed"] for line in lines] == SEEDS


@pytest.mark.parametrize("seed", SEEDS)
def test_a_command_holds_nothing_that_a_windows_shell_acts_on(replay, seed):
    word = r'([\w./:=-]+|"([^"$`%!“”„\\\n]|\\u[0-9a-f]{4})+")'
    assert re.fullmatch(rf"{word}( {word})*", replay.command(seed))


def test_an_ordinary_command_is_spelt_as_it_is_typed(replay):
    expected = 'levelmill generate maze --seed "it\'s é" --set width=4 --set height=4'
    assert replay.command("it's é") == expected


@pytest.mark.parametrize("recipe", ["mine", "100% game/levelmill/mine.toml", find_recipe("maze")])
def test_a_replay_command_makes_the_same_level_from_another_folder(recipe, tmp_path, monkeypatch):
    content = tmp_path / "100% game" / "levelmill"
    content.mkdir(parents=True)
    (content / "mine.toml").write_text('extends = "maze"\n[params]\nwidth = 6\n', "utf-8")
    monkeypatch.chdir(tmp_path)
    seed, params = "-it's $5", {"braid": 0.25, "start": (1, 2), "exit": None, "theme": "brick"}
    command = sweep(recipe, [seed], params, project="100% game").replay.command(seed)
    expected = generate(recipe, seed, params, project="100% game").to_dict()
    monkeypatch.chdir(tmp_path.parent)
    assert replayed(shlex.split(command)[1:]) == expected
