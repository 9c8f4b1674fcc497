"""Brings a game's packs and bundle up to date. The add-on's editor/export/refresh.gd runs this."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from levelmill.model.reads import record_process
from levelmill.model.sources import GODOT_ROOT
from levelmill.recipes.builtin import RECIPES
from levelmill_bridge.shipping.jobs import Job, describe_fault, require_version, say_stage
from levelmill_bridge.shipping.packs import refresh_pack
from levelmill_bridge.shipping.parts.systems import system_named

_ENDED = "Python ended before it was done. A generator may hang or crash."


class _ExportRequest(Job):
    packs: list[str]  # res:// paths
    systems: list[str]  # of the bundles
    embeds: bool
    stage_seconds: float


class _ExportResult(msgspec.Struct):
    faults: dict[str, str]  # by a pack's path, or a bundle's system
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
    for system in order.systems:
        jobs[system] = partial(_refresh_bundle, root, system, order.embeds, answer.warnings)
    answer.faults = dict.fromkeys(jobs, _ENDED)
    answer.built_in = {name: each.to_dict()["parameters"] for name, each in RECIPES.items()}
    for name, job in jobs.items():
        # Before each, so that nothing counts as current if this process dies.
        (folder / "answer.json").write_bytes(msgspec.json.encode(answer))
        try:
            require_version(order)
            answer.remade += [name] if job() else []
            del answer.faults[name]
        except Exception as error:  # nobody would see a traceback
            answer.faults[name] = describe_fault(error)
    (folder / "answer.json").write_bytes(msgspec.json.encode(answer))


def _refresh_bundle(root: Path, system: str, embeds: bool, warnings: list[str]) -> bool:
    from levelmill_bridge.shipping.bundle.building import bundle  # not for packs alone

    made = bundle(root, system_named(system), say_stage, embeds=embeds)
    warnings += [each for each in made.warnings if each not in warnings]
    return made.is_new


if __name__ == "__main__":
    main(Path(sys.argv[1]))
