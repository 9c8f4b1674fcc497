"""Runs requests on threads, and interrupts one that never ends."""

import contextlib
import ctypes
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import NoReturn

from levelmill_bridge.server.request import Interrupted, PendingRequest

_POLL_SECONDS = 0.2
_UNWIND_SECONDS = 1.0


class ThreadedExecutor:
    """One queue for slow calls, and one for the rest."""

    def __init__(self) -> None:
        self._slow, self._quick = WorkQueue(), WorkQueue()
        start_thread(self._slow.run_forever)
        start_thread(self._quick.run_forever)

    def submit(self, request: PendingRequest) -> None:
        (self._slow if request.is_slow else self._quick).put(request)

    def preload(self, load: Callable[[], object]) -> None:
        start_thread(load)


class WorkQueue:
    """Runs requests in turn. An interrupted thread is never reused, so that the exception can't
    land in a later request."""

    def __init__(self) -> None:
        self._queue: queue.SimpleQueue[PendingRequest] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._running: PendingRequest | None = None

    def put(self, request: PendingRequest) -> None:
        self._queue.put(request)

    def run_forever(self) -> NoReturn:
        while True:
            worker = start_thread(self._work)
            while (request := self._take_overdue(worker)) is None:
                time.sleep(_POLL_SECONDS)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(worker.ident or 0), ctypes.py_object(Interrupted)
            )
            worker.join(_UNWIND_SECONDS)
            if worker.is_alive():
                request.report_stuck()

    def _take_overdue(self, worker: threading.Thread) -> PendingRequest | None:
        with self._lock:
            request = self._running
            if request is None or not request.is_overdue():
                return None
            frame = sys._current_frames().get(worker.ident or 0)
            if not request.stop_at(traceback.extract_stack(frame)):
                return None
            self._running = None
            return request

    def _work(self) -> None:
        with contextlib.suppress(Interrupted):
            while True:
                request = self._running = self._queue.get()
                request.run()
                with self._lock:
                    if self._running is not request:
                        return
                    self._running = None
                del request  # or its arguments would stay until the next request


def start_thread(target: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=target, daemon=True)
    thread.start()
    return thread
