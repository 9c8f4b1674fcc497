"""A sweep from end to end: check the request, try the seeds, write the files."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, contextmanager
from typing import Any

from levelmill.model.errors import ParameterError
from levelmill.model.files import typed_path
from levelmill.model.overwriting import guarding, is_forced
from levelmill.model.project import Project
from levelmill.model.rng import Seed, seed_text
from levelmill.preview.picture import draw_thumbnail
from levelmill.recipes.registry import ProjectLike, RecipeLike
from levelmill.sweeps.batches import Batches, InlineExecutor
from levelmill.sweeps.evaluation import Evaluator
from levelmill.sweeps.output import OutputFolder
from levelmill.sweeps.summary import Summary
from levelmill.sweeps.trials import Draw, Trial


class SweepInterrupted(KeyboardInterrupt):
    """Ctrl-C, passed on once the files hold what was done."""

    def __init__(self, summary: Summary) -> None:
        super().__init__(summary.headline())
        self.summary = summary


def sweep(
    recipe: RecipeLike,
    seeds: int | Iterable[Seed],
    params: Mapping[str, Any] | None = None,
    *,
    project: ProjectLike = None,
    where: str | Sequence[str] = (),
    require: str | Sequence[str] = (),
    check: Callable[[Any], object] | None = None,
    limit: int | None = None,
    executor: Executor | None = None,
    output: str | os.PathLike[str] | None = None,
    on_trial: Callable[[Trial], None] | None = None,
    draw: Draw = draw_thumbnail,
    force: bool = False,
) -> Summary:
    """Tries each seed, or the first so many, on `executor` or else on this thread.

    Results that don't meet `where` are skipped. The rest must meet `require`, and `check` must
    neither raise nor return False for them. It ends early once `limit` seeds were ok.
    With `force`, `output` may replace files that no sweep wrote.
    """
    with ExitStack() as stack:
        stack.enter_context(guarding(force or is_forced()))
        evaluator = Evaluator(
            recipe, dict(params or {}), Project.at(project), where, require, check, limit
        )
        summary, executor = evaluator.summary, executor or InlineExecutor()
        batches = Batches(evaluator.request, seed_texts(seeds), executor)
        evaluator.listeners += [on_trial] if on_trial else []
        stack.callback(batches.cancel)
        if output is None:
            interrupted = _try_seeds(batches, evaluator)
        else:
            folder = stack.enter_context(OutputFolder(typed_path(output), summary))
            evaluator.listeners.append(folder.add)
            interrupted = _try_seeds(batches, evaluator)
            try:
                # After a stop, workers are dead or busy. In a cluster, some lack the project.
                draws_here = summary.stopped or batches.zipped
                folder.draw(evaluator.request, draw, InlineExecutor() if draws_here else executor)
            except KeyboardInterrupt:
                interrupted = True
            with _ctrl_c_held():
                folder.finish()
    if interrupted:
        raise SweepInterrupted(summary)
    return summary


def seed_texts(seeds: int | Iterable[Seed]) -> Iterator[str]:
    if isinstance(seeds, str | float) or (isinstance(seeds, int) and seeds < 1):
        raise ParameterError(f"Seeds are a count above 0, or a list of seeds, not {seeds!r}.")
    return map(seed_text, range(seeds) if isinstance(seeds, int) else seeds)


def _try_seeds(batches: Batches, evaluator: Evaluator) -> bool:
    """True if Ctrl-C ended it."""
    began, interrupted = time.perf_counter(), False
    try:
        while not evaluator.has_enough and batches.wait():
            with _ctrl_c_held():
                evaluator.evaluate(batches.take())
    except KeyboardInterrupt:
        evaluator.summary.stopped, interrupted = "Stopped by Ctrl-C before the last seed.", True
    except BrokenExecutor as error:
        evaluator.summary.stopped = (
            f"Stopped before the last seed, since the executor broke. {error}"
        )
    with _ctrl_c_held():
        evaluator.evaluate(batches.cancel())
        evaluator.conclude()
    evaluator.summary.seconds = time.perf_counter() - began
    return interrupted


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Puts Ctrl-C off until the block's end, so that the summary and the files always agree."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt
