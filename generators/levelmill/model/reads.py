"""Records the files that a command reads: to protect them, to ship them, or to notice a change."""

import functools
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal


@dataclass
class Reads:
    inputs: set[Path] = field(default_factory=set)  # even if only Godot opens them
    found: set[Path] = field(default_factory=set)  # by `Project.find_file`
    pictures: set[Path] = field(default_factory=set)  # that rooms are drawn with
    opened: set[Path] = field(default_factory=set)
    listed: set[Path] = field(default_factory=set)  # folders


_block: ContextVar[Reads | None] = ContextVar("reads", default=None)
_process: Reads | None = None


@contextmanager
def recording() -> Iterator[Reads]:
    """What the block reads, which no outer recording sees."""
    _add_audit_hook()
    entered = _block.set(reads := Reads())
    try:
        yield reads
    finally:
        _block.reset(entered)


def record_process() -> Reads:
    """What any thread reads from now on."""
    global _process
    _add_audit_hook()
    _process = Reads()
    return _process


def current_reads() -> Reads | None:
    return _block.get() or _process


def record(kind: Literal["inputs", "found", "pictures", "opened", "listed"], path: object) -> None:
    """`path` may also be a file descriptor, which is ignored."""
    if (reads := current_reads()) and isinstance(path, str | os.PathLike):
        getattr(reads, kind).add(Path(os.fsdecode(path)))


@functools.cache
def _add_audit_hook() -> None:
    """An audit hook also sees what a game's own Python opens."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not arguments[2] & os.O_WRONLY:
            record("opened", arguments[0])
        elif event in ("os.listdir", "os.scandir"):
            record("listed", arguments[0])

    sys.addaudithook(hook)
