"""What takes whole processes to measure: starting the server, its memory, and sweeps."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.report import ROUNDS, Row, at_most, faster, milliseconds, number, within
from levelmill_bridge.setup.probe import serving

_STARTS = 15
_SWEPT_SEEDS = 1000
# A game's own function is the one way to ask the server about itself.
_MEMORY = """
from levelmill import expose

@expose
def kilobytes() -> int:
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmRSS"))
"""


def processes() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as project:
        server = [sys.executable, "-P", "-m", "levelmill_bridge.server", "--project", project]
        starts = [(*_first_replies(server), _numpy_alone()) for _ in range(_STARTS)]
        greeted, served, bare = map(statistics.median, zip(*starts, strict=True))
        yield within("Cold start to the first reply, against importing numpy", greeted, bare, 1.6)
        yield Row("Cold start to the first level, a cave", f"{number(served)} ms")
        if sys.platform == "linux":
            megabytes = _memory(server, Path(project))
            yield at_most("The server's memory after a furnished house", "", megabytes, 80, " MB")
        sweeps = [[_sweep(jobs, project) for jobs in (2, 1)] for _ in range(ROUNDS)]
        two, one = map(min, zip(*sweeps, strict=True))
        yield faster(f"A sweep of {_SWEPT_SEEDS:,} houses on two cores, against one", two, one, 1.7)


def _first_replies(server: list[str]) -> tuple[float, float]:
    began = time.perf_counter()
    with serving(server, 60) as ask:
        greeted = (time.perf_counter() - began) * 1000
        return greeted, greeted + milliseconds(partial(ask, "generate", {"recipe": "cave"}))


def _numpy_alone() -> float:
    """Until it says that it is done, since the server's time leaves out its ending too."""
    began = time.perf_counter()
    command = [sys.executable, "-P", "-u", "-c", "import numpy; print()"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout
        child.stdout.readline()
        return (time.perf_counter() - began) * 1000


def _memory(server: list[str], project: Path) -> float:
    (project / "levelmill").mkdir()
    (project / "levelmill" / "memory.py").write_text(_MEMORY, "utf-8")
    with serving(server, 60) as ask:
        ask("generate", {"recipe": "house", "seed": 1})
        return float(ask("call", {"function": "kilobytes"})["value"]) * 1024 / 1e6


def _sweep(jobs: int, folder: str) -> float:
    command = [sys.executable, "-m", "levelmill_bridge", "sweep", "house", "--jobs", str(jobs)]
    command += ["--seeds", str(_SWEPT_SEEDS), "-o", str(Path(folder, "sweep"))]
    return milliseconds(partial(subprocess.run, command, capture_output=True, check=True))
