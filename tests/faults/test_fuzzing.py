"""Each parser of ours reads a damaged input or refuses it by name, in bounded time and memory."""

import json
import subprocess
import sys

import pytest

from tests.support.godot import ROOT

PARSERS = ["tmx", "tmj", "ldtk", "text", "set", "plan", "condition", "level", "save", "pack"]


@pytest.mark.only_on("linux")
@pytest.mark.parametrize("parser", PARSERS)
def test_a_damaged_input_is_read_or_refused_by_name(parser, seeds, tmp_path):
    count = len(seeds(60, 5000))
    command = [sys.executable, "-m", "tests.faults.fuzzer", parser, str(count), tmp_path]
    ran = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, timeout=1500, check=True
    )
    outcomes = json.loads(ran.stdout)
    assert outcomes.keys() == {"read", "refused"}, f"{ran.stderr}The inputs are in {tmp_path}."
