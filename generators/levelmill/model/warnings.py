"""Lets code that has no Job, such as a table's reader, add a warning to the result being made."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


@contextmanager
def listening(warn: Callable[[str], None]) -> Iterator[None]:
    entered = _listener.set(warn)
    try:
        yield
    finally:
        _listener.reset(entered)


def add_warnings(warnings: Iterable[str]) -> None:
    """Never call this behind a cache, or only the first result would carry the warnings."""
    if warn := _listener.get():
        for warning in warnings:
            warn(warning)
