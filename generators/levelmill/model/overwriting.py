"""The one guard on outputs: none replaces an input, or a file that levelmill did not write."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

import msgspec

from levelmill.model import limits
from levelmill.model.errors import ContentError
from levelmill.model.reads import current_reads, recording

_MAX_BYTES = 4 * limits.RESULT_BYTES.max  # JSON is wordier than a saved level


class OutputKind(NamedTuple):
    """What a command writes, and how to tell that an existing file is one."""

    name: str  # with its article, such as "a level"
    matches: Callable[[bytes], bool]


class OverwriteError(ContentError):
    """An output would replace a file that can't be made again."""


_forced: ContextVar[bool] = ContextVar("forced", default=False)


@contextmanager
def guarding(force: bool = False) -> Iterator[None]:
    """Records each file that the block reads or names, for `check_output`."""
    entered = _forced.set(force)
    try:
        with recording():
            yield
    finally:
        _forced.reset(entered)


def is_forced() -> bool:
    return _forced.get()


def check_output(path: Path, kind: OutputKind, *, updates: bool = False) -> None:
    """Refuses to lose the file at `path`. With `updates`, the command reads it on purpose."""
    if is_forced():
        return
    inputs = reads.inputs | reads.opened if (reads := current_reads()) else set()
    advice = "Choose another path, or add --force to replace it."
    if not updates and any(_is_same_file(path, each) for each in inputs):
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
    try:
        if path.stat().st_size > _MAX_BYTES:
            return False
        with recording():  # looking at an output doesn't make it an input
            data = path.read_bytes()
            return not data or kind.matches(data)
    except OSError as error:
        raise ContentError(f"Can't write {path}: {error.strerror}.") from error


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
