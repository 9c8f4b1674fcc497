import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from levelmill import find_recipe, generate
from levelmill.sweeps import shells, sweep
from levelmill_bridge.cli import commands

WORDS = [
    *("plain", "-7", "-1.5", "two words", "a,b;c", "é 日本", "it's", "it’s “so”", "#x", "@x", "~"),
    *("$HOME `x` $(x)", "%PATH% !x! ^ 50%", "a&b|c<d>(e) *", "C:\\My Game\\x"),
]
QUOTED = ['data={"a": "b & c"}', "C:\\My Game\\", 'back\\"slash']
ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"


@pytest.mark.parametrize(
    ("shell", "program", "flag", "words"),
    [
        pytest.param(
            shells.POSIX, "sh", "-c", WORDS + QUOTED, marks=pytest.mark.only_on("linux", "darwin")
        ),
        pytest.param(
            shells.POWERSHELL, "pwsh", "-Command", WORDS, marks=pytest.mark.only_on("win32")
        ),
    ],
)
def test_a_real_shell_hands_on_each_word_as_it_is(shell, program, flag, words):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    line = "& " * (program == "pwsh") + shells.spelt_for(
        shell, [sys.executable, "-c", ECHO, *words]
    )
    assert json.loads(subprocess.check_output([program, flag, line])) == words


def split_as_windows_programs_do(line):
    """Microsoft's rules in "Parsing C command-line arguments"."""
    words, quoted, ended = [], False, True
    while line:
        piece = re.match(r'(\\*)"|.', line)
        line, text = line[piece.end() :], piece[0]
        if text == " " and not quoted:
            ended = True
            continue
        if piece[1] is not None:
            text = "\\" * (len(piece[1]) // 2)
            if len(piece[1]) % 2:
                text += '"'
            elif quoted and line.startswith('"'):
                line, text = line[1:], text + '"'
            else:
                quoted = not quoted
        words[len(words) - (not ended) :] = [("" if ended else words[-1]) + text]
        ended = False
    return words


def test_windows_spellings_follow_the_documented_rules():
    words = ["levelmill", *WORDS, *QUOTED]
    line = shells.spelt_for(shells.CMD, words)
    unprotected = re.sub(r'\^.|"[^"%!]*"', "", line)
    assert not re.search(r'[%!"&|<>()]', unprotected)
    after_cmd = re.sub(r'\^(.)|("[^"]*")', lambda piece: piece[1] or piece[2], line)
    assert split_as_windows_programs_do(after_cmd) == words
    after_stop = shells.spelt_for(shells.POWERSHELL, words).replace(" --% ", " ", 1)
    assert split_as_windows_programs_do(after_stop) == words


@pytest.mark.parametrize("recipe", ["mine", "my game/levelmill/mine.toml", find_recipe("maze")])
def test_a_replay_command_makes_the_same_level_from_another_folder(recipe, tmp_path, monkeypatch):
    content = tmp_path / "my game" / "levelmill"
    content.mkdir(parents=True)
    (content / "mine.toml").write_text('extends = "maze"\n[params]\nwidth = 6\n', "utf-8")
    monkeypatch.chdir(tmp_path)
    seed, params = "-it's $5", {"braid": 0.25, "start": (1, 2), "exit": None, "theme": "brick"}
    command = sweep(recipe, [seed], params, project="my game").replay.command(seed, shells.POSIX)
    expected = generate(recipe, seed, params, project="my game").to_dict()
    monkeypatch.chdir(tmp_path.parent)
    replayed = CliRunner().invoke(commands, [*shlex.split(command)[1:], "-o", "-"])
    assert json.loads(replayed.stdout) == expected
