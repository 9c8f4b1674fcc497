"""A pool of processes that outlives its workers.

ProcessPoolExecutor breaks for good when one worker dies, and can't end one that hangs. Here each
thread has a process of its own, so a death fails one task alone.
"""

import importlib
import io
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

__all__ = ["Workers"]

T = TypeVar("T")

# The only method on Windows. Using it everywhere makes a generator behave the same everywhere.
_CONTEXT = multiprocessing.get_context("spawn")


def core_count() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers(ThreadPoolExecutor):
    """A task whose process dies, or takes over `timeout` seconds, raises BrokenExecutor."""

    def __init__(self, count: int | None = None, timeout: float | None = None) -> None:
        super().__init__(count or core_count())
        self._timeout = timeout
        self._local = threading.local()
        self._processes: set[BaseProcess] = set()
        self._lock = threading.Lock()
        self._ended = False

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return super().submit(self._run_in_process, (fn, args, kwargs))

    def kill(self) -> None:
        """Ends every worker now, busy or not."""
        super().shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._ended = True
            for process in self._processes:
                process.kill()
        super().shutdown()
        for process in self._processes:
            process.join()

    def __exit__(self, *_: object) -> None:
        self.kill()

    def _run_in_process(self, task: object) -> Any:
        try:
            if not getattr(self._local, "process", None):
                self._start()
            self._local.pipe.send(task)
            if not self._local.pipe.poll(self._timeout):
                self._reap()
                raise BrokenExecutor(f"It was still running after {self._timeout:g} seconds.")
            value, error = self._local.pipe.recv()
        except (EOFError, ConnectionError):
            self._local.process.join(1)  # for its own exit code
            raise BrokenExecutor(f"The worker process died {_exit_cause(self._reap())}.") from None
        if error:
            raise error
        return value

    def _start(self) -> None:
        if sys.platform != "win32":  # the child inherits this, so Ctrl-C spares it as it starts
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        with self._lock:
            if self._ended:
                raise BrokenExecutor("The workers were ended.")
            self._local.pipe, theirs = _CONTEXT.Pipe()
            process = _CONTEXT.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            self._local.process = process
            self._processes.add(process)
            theirs.close()
        self._local.pipe.recv()  # starting does not count against the time limit

    def _reap(self) -> int:
        with self._lock:
            process, self._local.process = self._local.process, None
            self._processes.discard(process)
            self._local.pipe.close()
            process.kill()
            process.join()
        return int(process.exitcode or 0)


def _exit_cause(exit_code: int) -> str:
    with suppress(ValueError):
        return f"of {signal.Signals(-exit_code).name}"
    return f"with exit code {exit_code}"


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    sys.stdout = sys.stderr  # a generator's print must not mix with the results
    if isinstance(sys.stderr, io.TextIOWrapper):  # whole lines, since all workers share it
        sys.stderr.reconfigure(write_through=False, line_buffering=True)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    importlib.import_module("levelmill.sweeps")  # now, before any time limit runs
    with suppress(EOFError, ConnectionError):
        pipe.send(None)
        while True:
            function, args, kwargs = pipe.recv()
            try:
                answer: tuple[object, object] = function(*args, **kwargs), None
            except Exception as error:
                answer = None, error
            pipe.send(answer)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
