"""Brings a game's packs and bundle up to date. The add-on's editor/export/refresh.gd runs this."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from levelmill import LevelmillError, __version__
from levelmill.model.reads import record_process
from levelmill.model.sources import GODOT_ROOT
from levelmill.recipes.builtin import RECIPES
from levelmill_bridge.shipping.bundle.building import refresh_bundle
from levelmill_bridge.shipping.packs import refresh_pack

_BUNDLE = "bundle"
_ENDED = "Python ended before it was done. A generator may hang or crash."


class _ExportRequest(msgspec.Struct):
    project: str
    godot: str
    version: str  # the add-on's
    packs: list[str]  # res:// paths
    system: str  # of the bundle; empty for none
    embeds: bool
    stage_seconds: float


class _ExportResult(msgspec.Struct):
    faults: dict[str, str]  # by a pack's path, or "bundle"
    remade: list[str] = []
    warnings: list[str] = []
    built_in: dict[str, Any] = {}  # each built-in recipe's parameters


def main(folder: Path) -> None:
    """Reads order.json there, and writes answer.json."""
    order = msgspec.json.decode((folder / "order.json").read_bytes(), type=_ExportRequest)
    root = Path(order.project).resolve()
    os.environ["GODOT"] = order.godot
    os.chdir(root)
    reads = record_process()
    jobs: dict[str, Callable[[], bool]] = {
        pack: partial(
            refresh_pack, root, root / pack.removeprefix(GODOT_ROOT), reads, order.stage_seconds
        )
        for pack in order.packs
    }
    answer = _ExportResult({})
    if order.system:
        jobs[_BUNDLE] = lambda: refresh_bundle(root, order.system, order.embeds, answer.warnings)
    answer.faults = dict.fromkeys(jobs, _ENDED)
    answer.built_in = {name: each.to_dict()["parameters"] for name, each in RECIPES.items()}
    for name, job in jobs.items():
        # Before each, so that nothing counts as current if this process dies.
        (folder / "answer.json").write_bytes(msgspec.json.encode(answer))
        try:
            if order.version != __version__:
                raise LevelmillError(
                    f"The add-on is {order.version}, and Python has levelmill {__version__}. "
                    "Run 'levelmill install'."
                )
            answer.remade += [name] if job() else []
            del answer.faults[name]
        except LevelmillError as error:
            answer.faults[name] = error.message
        except Exception as error:  # nobody would see a traceback
            answer.faults[name] = f"{type(error).__name__}: {error}"
    (folder / "answer.json").write_bytes(msgspec.json.encode(answer))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
