"""Runs requests one after another, and gets rid of one that never ends."""

import contextlib
import ctypes
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import Protocol

_SECONDS_BETWEEN_LOOKS = 0.2
_SECONDS_TO_UNWIND = 1.0


class Interrupted(BaseException):
    """Not an Exception, so that a generator's own handlers let it pass."""


class Work(Protocol):
    def __call__(self) -> None: ...

    def is_overdue(self) -> bool: ...

    def stop_at(self, stack: traceback.StackSummary) -> bool:
        """It is overdue at this place. Returns whether to interrupt it there."""

    def report_stuck(self) -> None:
        """It has outlived its interruption."""


class Lane:
    """An interrupted worker is never used again, so the exception can't land in later work."""

    def __init__(self) -> None:
        self._queue: queue.SimpleQueue[Work] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._running: Work | None = None

    def put(self, work: Work) -> None:
        self._queue.put(work)

    def keep(self) -> None:
        """Never returns."""
        while True:
            worker = in_background(self._work)
            while (work := self._take_overdue(worker)) is None:
                time.sleep(_SECONDS_BETWEEN_LOOKS)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(worker.ident or 0), ctypes.py_object(Interrupted)
            )
            worker.join(_SECONDS_TO_UNWIND)
            if worker.is_alive():
                work.report_stuck()

    def _take_overdue(self, worker: threading.Thread) -> Work | None:
        with self._lock:
            work = self._running
            if work is None or not work.is_overdue():
                return None
            frame = sys._current_frames().get(worker.ident or 0)
            if not work.stop_at(traceback.extract_stack(frame)):
                return None
            self._running = None
            return work

    def _work(self) -> None:
        with contextlib.suppress(Interrupted):
            while True:
                work = self._running = self._queue.get()
                work()
                with self._lock:
                    if self._running is not work:
                        return
                    self._running = None
                del work  # or its arguments would stay until the next request


def in_background(work: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread
