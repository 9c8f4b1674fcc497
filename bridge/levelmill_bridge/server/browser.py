"""The server in Pyodide, which has no threads and no sockets. shipping/web/python.mjs drives it."""

import asyncio
import collections
import contextlib
import functools
import io
import signal
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType

from levelmill.model.project import Project
from levelmill_bridge.server import calls  # noqa: F401  (packs answer until the handshake ends)
from levelmill_bridge.server.request import Interrupted, PendingRequest
from levelmill_bridge.server.session import Session

_MAX_NAP_SECONDS = 0.01


class Server:
    """Queues requests, so that the cancels that came during one are read before the next runs.

    The host raises SIGINT a few times a second, which stands in for a watching thread.
    """

    def __init__(
        self, project: str, send: Callable[[bytes], None], announce: Callable[[int], None]
    ) -> None:
        """`announce` gets the id of each request as it begins, and 0 as it ends."""
        self._session = Session(Project(Path(project), confined=True), send, self)
        self._announce = announce
        self._slow: collections.deque[PendingRequest] = collections.deque()
        self._quick: collections.deque[PendingRequest] = collections.deque()
        self._running: PendingRequest | None = None
        signal.signal(signal.SIGINT, self._stop_if_overdue)
        _adapt_standard_library()

    def feed(self, data: memoryview) -> None:
        self._session.feed(bytes(data))

    def submit(self, request: PendingRequest) -> None:
        (self._slow if request.is_slow else self._quick).append(request)

    def preload(self, load: Callable[[], object]) -> None:
        """All is loaded already."""

    def run_next(self) -> bool:
        """Returns whether more requests wait."""
        if waiting := self._quick or self._slow:
            request = waiting.popleft()
            self._announce(request.id)
            with contextlib.suppress(Interrupted):
                self._running = request
                request.run()
                self._running = None  # here too, or a last signal could raise outside
            self._running = None
            self._announce(0)
        return bool(self._quick or self._slow)

    def _stop_if_overdue(self, _signal: int, frame: FrameType | None) -> None:
        request = self._running
        if request and request.is_overdue() and request.stop_at(traceback.extract_stack(frame)):
            raise Interrupted


class _BlockingLoop(asyncio.BaseEventLoop):
    """An event loop with timers and no I/O. It is its own selector."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> list[object]:
        # In short naps, since no signal arrives during one.
        time.sleep(_MAX_NAP_SECONDS if timeout is None else min(timeout, _MAX_NAP_SECONDS))
        return []

    def _process_events(self, _events: list[object]) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


def _adapt_standard_library() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    # Pyodide's own loop belongs to the browser, and can't be waited for.
    asyncio._set_running_loop(None)
    asyncio.run = functools.partial(asyncio.runners.run, loop_factory=_BlockingLoop)  # type: ignore[call-arg]
