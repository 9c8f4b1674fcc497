"""Checks a sweep's request, and gives each trial its outcome."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from levelmill.model.errors import GenerationError
from levelmill.model.project import Project
from levelmill.recipes.registry import RecipeLike, find_recipe
from levelmill.recipes.resolving import resolve
from levelmill.sweeps.conditions import Condition
from levelmill.sweeps.distribution import Distribution
from levelmill.sweeps.measures import names_for
from levelmill.sweeps.replay import Replay, by_name
from levelmill.sweeps.summary import Summary
from levelmill.sweeps.trials import SweepRequest, Trial

_REQUEST_ERRORS = ("recipe", "parameter", "content", "limit", "stale_rooms")
_SEEDS_THAT_PROVE_AN_ERROR = 5


class Evaluator:
    def __init__(
        self,
        recipe: RecipeLike,
        params: Mapping[str, Any],
        project: Project,
        where: str | Sequence[str],
        require: str | Sequence[str],
        check: Callable[[Any], object] | None,
        limit: int | None,
    ) -> None:
        chosen = find_recipe(recipe, project)
        resolve(chosen, params, project.find_file)
        makes = chosen.layout.makes
        self._filters, self._rules = _parsed(where, makes), _parsed(require, makes)
        self._limit = limit
        self._held: list[Trial] | None = []  # the first trials, while all show one error
        usual = names_for(makes)
        named = [name for each in (*self._filters, *self._rules) for name in each.names]
        names = list(dict.fromkeys(usual + named))
        asked = by_name(recipe, project)
        replay = Replay.of(asked, chosen, params, project)
        self.request = SweepRequest(asked, params, project, names, replay, check)
        self.listeners: list[Callable[[Trial], None]] = []
        self.summary = Summary(
            replay,
            makes,
            where=[each.text for each in self._filters],
            require=[each.text for each in self._rules],
            measures={name: Distribution() for name in names},
            unseen=names[len(usual) :],
        )

    @property
    def has_enough(self) -> bool:
        return self.summary.outcomes["ok"] == self._limit

    def evaluate(self, trials: Iterable[Trial]) -> None:
        for trial in trials:
            if self._held is None:
                self._record(trial)
                continue
            self._held.append(trial)
            if trial.code not in _REQUEST_ERRORS or trial.cause != self._held[0].cause:
                self._release()
            elif len(self._held) == _SEEDS_THAT_PROVE_AN_ERROR:
                self.conclude()

    def conclude(self) -> None:
        """Raises the error that the first seeds all met, such as a broken table's."""
        if self._held:
            with suppress(GenerationError):
                self.request.generate(self._held[0].seed)
        self._release()

    def _release(self) -> None:
        held, self._held = self._held or [], None
        self.evaluate(held)

    def _record(self, trial: Trial) -> None:
        if not self.has_enough:
            trial = self._with_outcome(trial)
            self.summary.add(trial)
            for listener in self.listeners:
                listener(trial)

    def _with_outcome(self, trial: Trial) -> Trial:
        measures = trial.measures
        if trial.outcome == "failed":
            return trial
        if not all(each.holds(measures) for each in self._filters):
            return Trial(trial.seed, "skipped", measures)
        if broken := [each for each in self._rules if not each.holds(measures)]:
            names = dict.fromkeys(name for each in broken for name in each.names)
            return replace(
                trial,
                outcome="unmet",
                code="condition",
                cause="Not met: " + "; ".join(each.text for each in broken),
                details=", ".join(f"{name} is {measures.get(name, 0)}" for name in names),
            )
        return trial


def _parsed(texts: str | Sequence[str], makes: str) -> list[Condition]:
    return [Condition(text, makes) for text in ([texts] if isinstance(texts, str) else texts)]
