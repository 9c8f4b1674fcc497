"""The web bundle's size, and its speed under Node, whose engine is Chromium's."""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Row, at_most, median_of_bests, number, within
from levelmill_bridge.setup.probe import Ask, serving
from levelmill_bridge.shipping.bundle.building import bundle
from levelmill_bridge.shipping.parts.systems import SYSTEMS
from levelmill_bridge.shipping.web import command_for

_RECIPES = ("house", "city", "dungeon", "station", "cave")
_SECONDS = 900


def in_pyodide() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as project:
        Path(project, "project.godot").touch()
        made = bundle(Path(project), SYSTEMS["web"])
        yield at_most("What a player downloads", "", made.size / 1e6, 14, " MB")
        command = command_for(made.folder)
        if command is None:
            yield Row("Making levels", "not run: it needs Node")
            return
        native = [sys.executable, "-P", "-m", "levelmill_bridge.server", "--project", project]
        began = time.perf_counter()
        with serving(command, _SECONDS) as ask:
            yield Row("Starting Python", f"{number(time.perf_counter() - began)} s")
            with serving(native, _SECONDS) as ask_native:
                yield from (_compared(recipe, ask, ask_native) for recipe in _RECIPES)


def _compared(recipe: str, *servers: Ask) -> Row:
    makers = (
        lambda seed, ask=ask: ask("generate", {"recipe": recipe, "seed": seed}) for ask in servers
    )
    ours, native = median_of_bests(*makers, seeds=12)
    return within(f"`{recipe}`, warm, against native", ours, native, 2.5)
