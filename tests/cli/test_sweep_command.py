import os
import re
import runpy
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from levelmill import generate
from levelmill.sweeps import measure
from tests.support.manual import text_of

MANUAL = text_of("guides/testing")
OWN_GENERATOR = """import os

from levelmill import Job, Level, layout
from sizes import SIDE


@layout()
def cell(job: Job) -> Level:
    print("making", job.seed)
    if job.seed == "3":
        os._exit(9)
    level = Level(SIDE // (1 - int(job.seed) % 2), SIDE)
    level.add_room("cell", level.bounds)
    return level
"""


def test_where_prints_the_seeds_and_nothing_else(run):
    arguments = ("--set", "braid=0.2", "--seeds", "-3-8", "--where", "loops >= 4")
    loops = {
        seed: measure(generate("maze", seed, {"braid": 0.2}))["loops"] for seed in range(-3, 9)
    }
    found = run("sweep", "maze", *arguments, "--jobs", 2).stdout.split()
    assert found == [str(seed) for seed in loops if loops[seed] >= 4]
    assert 0 < len(found) < 12


def test_a_broken_requirement_fails_the_build_and_a_mistake_is_named(run):
    told = run("sweep", "maze", "--seeds", 2, "--require", "loops > 0", "-j", 1, exits=1).stdout
    assert "2 seeds: Not met: loops > 0" in told
    assert "double quotes" in run("sweep", "maze", "--where", "loops", "-o", "out", exits=2).stderr
    assert not Path("out").exists()


def test_a_games_own_generator_is_swept_though_it_prints_raises_and_dies(project):
    (project / "levelmill").mkdir()
    (project / "levelmill" / "sizes.py").write_text("SIDE = 3", "utf-8")
    (project / "levelmill" / "cell.py").write_text(OWN_GENERATOR, "utf-8")
    arguments = ["sweep", "cell", "--seeds", "6", "--where", "width == 3", "-j", "1", "-o", "out"]
    done = subprocess.run(
        [sys.executable, "-m", "levelmill_bridge", *arguments, "--allow", "3"],
        cwd=project,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert (done.returncode, done.stdout.split()) == (0, ["0", "2", "4"]), done.stderr
    assert "2 seeds: levelmill/cell.py, line 12: ZeroDivisionError" in done.stderr
    assert done.stderr.count("level = Level(SIDE //") == 1
    assert "1 seed: The worker process died with exit code 9." in done.stderr
    assert "<img" in (project / "out" / "report.html").read_text("utf-8")


@pytest.mark.only_on("linux", "darwin")  # Windows can't send Ctrl-C to one process group
def test_ctrl_c_in_a_terminal_keeps_the_files_and_ends_the_workers(tmp_path):
    arguments = ["sweep", "maze", "--set", "width=3", "--seeds", "999999999", "-j", "2", "-o", "."]
    table = tmp_path / "seeds.csv"
    with subprocess.Popen(
        [sys.executable, "-m", "levelmill_bridge", *arguments],
        cwd=tmp_path,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while process.poll() is None and not (table.exists() and table.stat().st_size > 2000):
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT)
            told, _ = process.communicate(timeout=120)  # a worker would hold the pipe open
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in told) == (130, False), told
    assert f"maze, {len(table.read_bytes().splitlines()) - 1:,} seeds" in told
    assert "<img" in (tmp_path / "report.html").read_text("utf-8")
    assert (tmp_path / "contact_sheet.png").is_file()


@pytest.mark.full
def test_the_manuals_commands_work(run, seeds):
    lines = re.findall(r"(?m)^levelmill (sweep .*)", MANUAL)
    assert len(lines) == 4
    for line in lines:
        run(*shlex.split(line.replace("--seeds 200", f"--seeds {len(seeds(2, 200))}")), "-j", 1)
    assert Path("sweep/report.html").is_file()


def test_the_manuals_python_works(tmp_path, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    for name, code in zip("bac", re.findall(r"(?ms)^```python\n(.*?)^```", MANUAL), strict=True):
        (tmp_path / name).write_text(code, "utf-8")
    for name in "ac":
        assert b"maze, 40 seeds" in subprocess.check_output([sys.executable, tmp_path / name])
    for name, test in runpy.run_path(str(tmp_path / "b")).items():
        if name.startswith("test_"):
            test()
    assert (tmp_path / "maze_seeds.json").is_file()
