"""Feeds seeds to an executor a few at a time, so that memory stays flat, and keeps their order."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from levelmill.sweeps.measures import TIME
from levelmill.sweeps.project_copy import zip_project
from levelmill.sweeps.trials import SweepRequest, Trial, try_seeds

T = TypeVar("T")

_BATCH_MS = 150  # long enough to hide the cost of sending it, and short enough to lose
_MAX_IN_BATCH = 50
_MAX_BATCHES = 1024


class InlineExecutor(Executor):
    """Does the work at once, on the caller's thread."""

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


class _Batch(NamedTuple):
    seeds: list[str]
    future: Future[list[Trial]]


class Batches:
    def __init__(self, request: SweepRequest, seeds: Iterator[str], executor: Executor) -> None:
        self._request, self._seeds, self._executor = request, seeds, executor
        self._window = (
            1 if isinstance(executor, InlineExecutor) else max(16, 4 * (os.cpu_count() or 1))
        )
        self._pending: deque[_Batch] = deque()
        self._size = 1
        self.zipped: bytes | None = None  # the project, once a worker has asked for it

    def wait(self) -> bool:
        """Waits until `take` has something. False once no seed is left."""
        while len(self._pending) < self._window and (seeds := [*islice(self._seeds, self._size)]):
            self._pending.append(self._submit(seeds))
        if self._pending:
            finish(self._pending[0].future)
        return bool(self._pending)

    def take(self) -> list[Trial]:
        seeds, future = self._pending.popleft()
        try:
            trials = future.result()
        except Exception as error:
            # The second is Dask's, which we don't import.
            if isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":
                return self._after_death(seeds, error)
            raise
        if not trials:
            self._send_project(seeds)
        elif self.zipped and 2 * sum(each.future.done() for each in self._pending) > self._window:
            self._window = min(2 * self._window, _MAX_BATCHES)  # a cluster has workers to spare
        if times := [trial.measures[TIME] for trial in trials if trial.measures]:
            ideal = int(_BATCH_MS * len(times) / (sum(times) + 1))
            self._size = max(1, min(ideal, self._size + 1, _MAX_IN_BATCH))
        return trials

    def cancel(self) -> list[Trial]:
        """Gives up on the rest, but for what is done already."""
        futures = [batch.future for batch in self._pending if not batch.future.cancel()]
        self._pending.clear()
        done = [future for future in futures if future.done() and not future.exception()]
        return [trial for future in done for trial in future.result()]

    def _after_death(self, seeds: list[str], death: Exception) -> list[Trial]:
        """Tries each seed alone to find the one to blame, if the executor still takes work."""
        self._size = 1
        if len(seeds) > 1:
            self._pending.extendleft(reversed([self._submit([seed]) for seed in seeds]))
            return []
        # A pool that broke as a whole fails innocent seeds too. It raises here.
        self._executor.submit(int)
        return [Trial(seeds[0], "failed", code="crash", cause=str(death))]

    def _send_project(self, seeds: list[str]) -> None:
        request = self._request
        self.zipped = self.zipped or zip_project(
            request.project, lambda: request.generate(seeds[0])
        )
        self._pending.appendleft(self._submit(seeds, self.zipped))

    def _submit(self, seeds: list[str], zipped: bytes | None = None) -> _Batch:
        return _Batch(seeds, self._executor.submit(try_seeds, self._request, seeds, zipped))


def finish(future: Future[Any]) -> None:
    """Waits in short intervals, since on Windows Ctrl-C can't end a long one."""
    while not future.done():
        wait([future], timeout=0.2)
