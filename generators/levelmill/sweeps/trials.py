"""What is done for each seed. It all pickles, since it may be sent to another process."""

import copyreg
import importlib
import platform
import time
import traceback
import uuid
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypeAlias

from levelmill.model.errors import LevelmillError, RecipeError, shorten
from levelmill.model.generator import Layout, Step
from levelmill.model.project import Project
from levelmill.model.result import Result
from levelmill.recipes.recipe import Recipe
from levelmill.recipes.registry import find_recipe
from levelmill.recipes.runner import generate_whole
from levelmill.sweeps.measures import TIME, measure_whole
from levelmill.sweeps.project_copy import copy_for
from levelmill.sweeps.replay import Replay

Draw: TypeAlias = Callable[[Sequence[Result], int], bytes]  # a PNG of at most so many pixels a side

THUMBNAIL_PIXELS = 240
_MAX_LETTERS = 4000

_warmed_up: deque[str] = deque(maxlen=8)  # the requests that this process has lately run


@dataclass(frozen=True)
class Trial:
    """What came of one seed. It is `unmet` if it broke a requirement, and `skipped` by a filter."""

    seed: str
    outcome: Literal["ok", "failed", "unmet", "skipped"] = "ok"
    measures: Mapping[str, float] = field(default_factory=dict)  # a failed seed has none
    code: str = ""  # a LevelmillError's, or else exception, crash, check or condition
    cause: str = ""
    details: str = ""  # a traceback, or the values that broke a requirement
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class SweepRequest:
    recipe: str | Recipe
    params: Mapping[str, Any]
    project: Project
    measures: Sequence[str]
    replay: Replay  # the same request, in words that mean the same on every machine
    check: Callable[[Any], object] | None = None
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    machine: str = field(default_factory=platform.node)

    def on_this_machine(self, zipped: bytes | None) -> "SweepRequest | None":
        """Elsewhere it gets a copy of the project, since a folder there may be out of date."""
        if self.machine == platform.node() and self.project.root.is_dir():
            return self
        if not (project := copy_for(self.id, zipped)):
            return None
        recipe = self.replay.recipe or self.recipe
        return replace(self, recipe=recipe, params=self.replay.settings, project=project)

    def generate(self, seed: str) -> list[Result]:
        return generate_whole(self.recipe, seed, self.params, project=self.project)


def try_seeds(sent: SweepRequest, seeds: Sequence[str], zipped: bytes | None) -> list[Trial]:
    """It tries none if this worker must first be sent the project."""
    if not (request := sent.on_this_machine(zipped)):
        return []
    recipe = find_recipe(request.recipe, request.project)
    if request.id not in _warmed_up:  # or the first seed's time would include reading the tables
        _warmed_up.append(request.id)
        _try(replace(request, check=None), recipe, seeds[0])
    return [_try(request, recipe, seed) for seed in seeds]


def thumbnail(request: SweepRequest, seed: str, draw: Draw) -> bytes:
    return draw(request.generate(seed), THUMBNAIL_PIXELS)


def _try(request: SweepRequest, recipe: Recipe, seed: str) -> Trial:
    began = time.perf_counter()
    try:
        results = generate_whole(recipe, seed, request.params, project=request.project)
        took = round((time.perf_counter() - began) * 1000, 2)
        taken = {**measure_whole(results), TIME: took}
    except LevelmillError as error:
        cause = error.message.removeprefix(f"{recipe.name}, seed {seed}: ")
        if error.traceback:  # which the message repeats after its first line
            cause = cause.partition("\n")[0]
        return _fault(Trial(seed, "failed", code=error.code), cause, error.traceback)
    except (Exception, SystemExit) as error:
        return _raised(Trial(seed, "failed", code="exception"), error)
    measures = {name: taken[name] for name in request.measures if name in taken}
    warnings = list(dict.fromkeys(text for result in results for text in result.warnings))
    return _checked(Trial(seed, measures=measures, warnings=warnings), results, request)


def _checked(trial: Trial, results: Sequence[Result], request: SweepRequest) -> Trial:
    unmet = replace(trial, outcome="unmet", code="check")
    try:
        for answer in map(request.check, results) if request.check else ():
            if answer is not None and not answer:
                return replace(unmet, cause=f"The check returned {answer!r}.")
    except Exception as error:
        return _raised(unmet, error)
    return trial


def _raised(trial: Trial, error: BaseException) -> Trial:
    last = traceback.extract_tb(error.__traceback__)[-1]
    cause = f"{Path(last.filename).name}, line {last.lineno}: {type(error).__name__}: {error}"
    below = error.__traceback__ and error.__traceback__.tb_next  # the first frame is the sweep's
    frames = traceback.format_exception(None, error, below, limit=-4)
    return _fault(trial, cause.splitlines()[0].removesuffix(": "), "".join(frames))


def _fault(trial: Trial, cause: str, details: str) -> Trial:
    return replace(trial, cause=shorten(cause, _MAX_LETTERS), details=details[-_MAX_LETTERS:])


def _declared(module: str, name: str) -> object:
    return getattr(importlib.import_module(module), name)


def _by_name(generator: Layout | Step) -> tuple[Any, ...]:
    """A decorator left the generator under its function's name, where pickle can't find that."""
    if "<locals>" in generator.function.__qualname__:
        raise RecipeError(
            f"'{generator.name}' is defined inside a function, so no other process can import it. "
            "Move it to the top of its file."
        )
    return _declared, (generator.function.__module__, generator.function.__name__)


copyreg.pickle(Layout, _by_name)
copyreg.pickle(Step, _by_name)
