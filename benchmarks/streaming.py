"""An endless world and huge levels in a headless Godot. It reads Linux's /proc."""

import os
import statistics
import sys
from collections.abc import Iterator

from benchmarks.in_godot import figures_of, import_project
from benchmarks.report import Row, at_most, number

_SAMPLES = 10


def travel() -> Iterator[Row]:
    if sys.platform != "linux":
        return
    import_project()
    seconds = int(os.environ.get("LEVELMILL_TRAVEL_SECONDS", "600"))
    figures = figures_of("travel.gd", str(seconds), seconds=3 * seconds + 100)
    for work, key in (("The worst frame", "frame"), ("The same in the main thread's CPU", "cpu")):
        times = figures[key]
        usual = f"median {number(statistics.median(times))} ms"
        late = f"{sum(time > 16 for time in times)} of {len(times):,} over 16 ms"
        yield at_most(work, f"{usual}, {late}, at worst ", max(times), 16, " ms")
    saves = figures["saves"]
    took = f"median {number(statistics.median(saves))} ms, at worst {number(max(saves))} ms"
    yield Row("A call of `memory.save()`, which those frames leave out", took)
    holes = len(figures["holes"])
    yield Row("Frames with a hole in view", f"**{holes}**", "none", holes == 0)
    for process in ("Godot", "Python"):
        yield _memory(process, figures[process.lower()])


def large_levels() -> Iterator[Row]:
    if sys.platform != "linux":
        return
    import_project()
    for recipe in ("city", "cave"):
        figures = figures_of("large_level.gd", recipe)
        level = f"A 2048×2048 `{recipe}`"
        yield Row(
            f"{level}: packing, sending and decoding it", f"{number(figures['receiving'] / 1000)} s"
        )
        yield at_most("From its arrival to `level_ready`", "", figures["showing"] / 1000, 5, " s")
        yield at_most("Godot's peak memory", "", figures["memory"], 1000, " MB")


def _memory(process: str, by_second: list[float]) -> Row:
    """The last third against the middle one, since caches fill in the first."""
    third = len(by_second) // 3
    growth = max(by_second[-third:]) / max(by_second[third:-third]) - 1
    step = max(len(by_second) // _SAMPLES, 1)
    samples = ", ".join(number(each) for each in by_second[step - 1 :: step])
    work = f"{process}'s memory, every {step} s"
    return Row(work, f"{samples} MB: **{growth:+.1%}**", "at most +5%", growth <= 0.05)
