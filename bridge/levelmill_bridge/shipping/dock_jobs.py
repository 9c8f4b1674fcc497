"""What the dock's Python window asks for. The add-on's editor/python_job.gd runs this."""

import os
import sys
from pathlib import Path
from typing import Literal

import msgspec

from levelmill import LevelmillError
from levelmill.model.project import CONTENT_FOLDER
from levelmill_bridge.shipping.bundle.building import bundle
from levelmill_bridge.shipping.jobs import Job, describe_fault, require_version, say_stage
from levelmill_bridge.shipping.package_list import (
    install_packages,
    listed_packages,
    missing_packages,
)
from levelmill_bridge.shipping.parts.systems import system_named


class _Request(Job):
    task: Literal["list", "install", "bundle"]
    subject: str  # the package to add, or empty for the missing ones; or the bundle's system


class _Answer(msgspec.Struct):
    fault: str = ""
    summary: str = ""
    warnings: list[str] = []
    packages: list[str] = []
    missing: list[str] = []


def main(folder: Path) -> None:
    """Reads order.json there, and writes answer.json."""
    order = msgspec.json.decode((folder / "order.json").read_bytes(), type=_Request)
    path, answer = folder / "answer.json", _Answer()
    path.write_bytes(msgspec.json.encode(_Answer("Python ended before it was done.")))
    root = Path(order.project).resolve()
    os.environ["GODOT"] = order.godot
    try:
        require_version(order)
        _do(order, root, answer)
    except Exception as error:  # nobody would see a traceback
        answer.fault = describe_fault(error)
    try:
        answer.packages = list(map(str, listed_packages(root / CONTENT_FOLDER)))
        answer.missing = missing_packages(root / CONTENT_FOLDER)
    except LevelmillError as error:
        answer.fault = error.message
    path.write_bytes(msgspec.json.encode(answer))


def _do(order: _Request, root: Path, answer: _Answer) -> None:
    if order.task == "install":
        say_stage(f"Installing {order.subject or 'the missing packages'}")
        install_packages(root / CONTENT_FOLDER, order.subject)
        answer.summary = "Installed. Your generators can import it, and bundles will carry it."
    elif order.task == "bundle":
        made = bundle(root, system_named(order.subject), say_stage)
        answer.summary, answer.warnings = made.summary(), made.warnings


if __name__ == "__main__":
    main(Path(sys.argv[1]))
