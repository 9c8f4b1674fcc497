"""What is measured in a headless Godot, by the scripts in godot/."""

import json
import os
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.report import Row, against, at_most, faster, number, within
from levelmill_bridge.godot.engine import GodotError, run_headless

_HERE = Path(__file__).resolve().parent
_PROJECT = _HERE.parent / "godot_project"


def in_godot() -> Iterator[Row]:
    import_project()
    yield from _drawing(_medians("drawing.gd"))
    yield from _loading(_medians("loading.gd"))
    frame = _medians("roaming.gd")["frame"]
    yield at_most("400 roaming people, script time a frame", "", frame, 4, " ms")


def _drawing(times: dict[str, float]) -> Iterator[Row]:
    ours, cave = times["levelmill"], "A 256×256 cave from request to drawn cells"
    yield faster(f"{cave}, against tuned GDScript", ours, times["tuned"], 1.5)
    # The map updates each chunk as it goes, so the update's time is that of the same bytes alone.
    before = ours - (times["ready"] - times["ready before update"])
    yield faster("The same before Godot's update", before, times["tuned before update"], 5)
    painter = faster("The same against `set_cells_terrain_connect`", ours, times["painter"], 50)
    peer = f"; tuned GDScript is {number(times['painter'] / times['tuned'])}× faster"
    yield painter._replace(measured=painter.measured + peer)
    yield within("The same against assigning ready bytes and updating", ours, times["ready"], 1.4)
    tiles = number(ours - times["level"] - times["ready"])
    yield Row(
        "Where that time goes",
        f"{number(times['level'])} ms to get the level, {tiles} ms to get its tiles and the map's "
        f"own work, {number(times['ready before update'])} ms to assign them, "
        f"{number(ours - before)} ms in Godot's update",
    )


def _loading(times: dict[str, float]) -> Iterator[Row]:
    worst, at_once = (
        max(times[f"loading {way}"], times[f"freeing {way}"]) for way in ("in steps", "at once")
    )
    yield Row(
        "The worst frame while that cave loads and is freed, against doing it in one",
        f"{against(worst, at_once)}**{number(at_once / worst)}× shorter**",
        "15×, and under 16.7 ms",
        at_once / worst >= 15 and worst < 1000 / 60,
    )
    loading, freeing = (
        number(times[f"{work} in steps, in all"]) for work in ("loading", "freeing")
    )
    yield Row("Those steps in all", f"{loading} ms to load, {freeing} ms to free")
    dungeon = "The worst frame while a 30-room dungeon loads in 3D"
    yield at_most(dungeon, "", times["worst in 3D"], 16, " ms")
    whole, worst_freeing = number(times["loading in 3D, in all"]), number(times["freeing in 3D"])
    yield Row(
        "That loading in all", f"{whole} ms; the worst frame of freeing is {worst_freeing} ms"
    )


def _medians(script: str) -> dict[str, float]:
    return {name: statistics.median(times) for name, times in figures_of(script).items()}


def import_project() -> None:
    os.environ["LEVELMILL_PYTHON"] = sys.executable
    run_headless("--path", _PROJECT, "--import")


def figures_of(script: str, *arguments: str, seconds: float = 600) -> dict[str, Any]:
    path = (_HERE / "godot" / script).as_posix()
    options = ["--no-header", "--script", path, "--", *arguments]
    output = run_headless("--path", _PROJECT, *options, seconds=seconds)
    if "FIGURES " not in output or "ERROR" in output:
        raise GodotError(f"{script} failed:\n{output}")
    return dict(json.loads(output.partition("FIGURES ")[2].splitlines()[0]))
