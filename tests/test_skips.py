"""With CI set, nothing that can be had is skipped."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = """
import pytest

@pytest.mark.full
def test_slow(): pass

@pytest.mark.only_on("another")
def test_other_system(): pass

def test_samples(samples): pass

def test_lacks_a_program(): pytest.skip("needs a program")

@pytest.mark.skipif(True, reason="needs a font")
def test_lacks_a_font(): pass

def test_lacks_godot(godot): pass
"""


@pytest.mark.parametrize(("ci", "summary"), [("", "7 skipped"), ("1", "1 failed, 3 skipped")])
def test_only_slow_tests_other_systems_and_samples_may_be_skipped_in_ci(tmp_path, ci, summary):
    (tmp_path / "test_some.py").write_text(TESTS, "utf-8")
    (tmp_path / "test_whole.py").write_text("import pytest\npytest.importorskip('gone')", "utf-8")
    variables = {**os.environ, "CI": ci, "LEVELMILL_SAMPLES": "", "GODOT": str(tmp_path / "none")}
    options = ["-q", "-p", "tests.conftest", "--continue-on-collection-errors", tmp_path]
    ended = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=Path(__file__).parents[1],
        env=variables,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert summary in ended.stdout.splitlines()[-1], ended.stdout
    assert ended.returncode == bool(ci)
    assert ("3 errors" in ended.stdout) == bool(ci)
