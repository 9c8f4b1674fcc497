"""The one guard on outputs: none replaces an input, or a file that levelmill did not write."""

import functools
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from levelmill.model import limits
from levelmill.model.errors import ContentError

_MOST_BYTES = 4 * limits.RESULT_BYTES.most  # JSON is wordier than a saved level


class OutputKind(NamedTuple):
    """What a command writes, and how to tell that an existing file is one."""

    name: str  # with its article, such as "a level"
    matches: Callable[[bytes], bool]


class OverwriteError(ContentError):
    """An output would replace a file that can't be made again."""


@dataclass
class _Guard:
    force: bool
    inputs: set[str] = field(default_factory=set)


_guard: ContextVar[_Guard | None] = ContextVar("guard", default=None)


@contextmanager
def guarding(force: bool = False) -> Iterator[None]:
    """Records each file that the block reads or names, for `check_output`."""
    _watch_opens()
    entered = _guard.set(_Guard(force))
    try:
        yield
    finally:
        _guard.reset(entered)


def is_forced() -> bool:
    return (guard := _guard.get()) is not None and guard.force


def note_input(path: str | os.PathLike[str]) -> None:
    """For an input that this process may never open, such as one that Godot reads."""
    if guard := _guard.get():
        guard.inputs.add(os.fspath(path))


def check_output(path: Path, kind: OutputKind, *, updates: bool = False) -> None:
    """Refuses to lose the file at `path`. With `updates`, the command reads it on purpose."""
    if is_forced():
        return
    inputs = list(guard.inputs) if (guard := _guard.get()) else []
    advice = "Choose another path, or add --force to replace it."
    if not updates and any(_is_same_file(path, Path(each)) for each in inputs):
        raise OverwriteError(f"{path} is an input of this command, so it was kept. {advice}")
    if path.is_file() and not _holds(path, kind):
        raise OverwriteError(
            f"{path} is not {kind.name} that levelmill wrote, so it was kept. {advice}"
        )


def _is_same_file(output: Path, source: Path) -> bool:
    """Letter case is ignored everywhere, since the project may next be opened on Windows."""
    with suppress(OSError, ValueError):
        if output.exists() and output.samefile(source):
            return True
        if output.name.casefold() == source.name.casefold() and source.is_file():
            return str(output.resolve()).casefold() == str(source.resolve()).casefold()
    return False


def _holds(path: Path, kind: OutputKind) -> bool:
    entered = _guard.set(None)  # looking at an output doesn't make it an input
    try:
        if path.stat().st_size > _MOST_BYTES:
            return False
        data = path.read_bytes()
        return not data or kind.matches(data)
    except OSError as error:
        raise ContentError(f"Can't write {path}: {error.strerror}.") from error
    finally:
        _guard.reset(entered)


@functools.cache
def _watch_opens() -> None:
    """An audit hook also sees what a game's own Python opens."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, _, flags = arguments
            if isinstance(path, str | os.PathLike) and not flags & os.O_WRONLY:
                note_input(path)

    sys.addaudithook(hook)


class _Header(msgspec.Struct):
    """What every result begins with."""

    format: int
    type: str
    recipe: str
    seed: str
    version: int
    params: msgspec.Raw
    warnings: msgspec.Raw


def _is_result(decode: Callable[..., object], data: bytes) -> bool:
    try:
        decode(data, type=_Header)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return False
    return True


RESULT_JSON = OutputKind("a result", functools.partial(_is_result, msgspec.json.decode))
SAVED_RESULT = OutputKind("a saved level", functools.partial(_is_result, msgspec.msgpack.decode))
