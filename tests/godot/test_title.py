import re
import wave

import numpy as np
import pytest

from tests.support.godot import ROOT, cases_in
from tools import make_sounds


@pytest.mark.parametrize("case", cases_in("title.gd"))
def test_title(game, case):
    game.run("title.gd", case, fast=True)


def test_the_title_explains_a_missing_python(game, tmp_path):
    env = {"LEVELMILL_PYTHON": str(tmp_path / "no-python"), "PATH": str(tmp_path)}
    assert "no-python" in "".join(game.run("title.gd", "error_on_screen", env=env, fast=True))


def samples_in(folder):
    found = {}
    for path in folder.glob("*.wav"):
        with wave.open(str(path)) as file:
            found[path.stem] = np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(int)
    return found


def test_the_committed_sounds_are_what_the_script_makes(tmp_path):
    make_sounds.write(tmp_path)
    fresh, committed = samples_in(tmp_path), samples_in(make_sounds.FOLDER)
    assert fresh.keys() == committed.keys()
    for name, sound in fresh.items():
        assert np.abs(sound - committed[name]).mean() < 5, name  # floats differ between machines
        assert np.abs(sound).max() > 1000, f"{name} is silent"
        assert abs(sound[0]) + abs(sound[-1]) < 100, f"{name} clicks"


def test_every_sound_that_a_demo_plays_exists():
    scripts = "".join(p.read_text("utf-8") for p in (ROOT / "godot_project/demos").rglob("*.gd"))
    played = set(re.findall(r'DemoSounds\.play\("(\w+)"', scripts))
    assert played
    assert played <= make_sounds.sounds().keys()
