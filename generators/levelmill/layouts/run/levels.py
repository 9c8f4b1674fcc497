"""The requests for the combat nodes' own levels."""

from collections.abc import Sequence
from typing import Any

from levelmill.layouts.run.acts import Act
from levelmill.layouts.run.params import RunParams
from levelmill.model.errors import LevelmillError, ParameterError, unknown_name
from levelmill.model.generator import Job
from levelmill.model.records import LevelRef
from levelmill.model.run_map import RunNode


class LevelRequests:
    def __init__(self, params: RunParams, acts: Sequence[Act], job: Job) -> None:
        recipes = {recipe for act in acts for recipe in act.levels}
        for recipe in params.level_params:
            if recipe not in recipes:
                problem = unknown_name("recipe", recipe, recipes)
                raise ParameterError(f"'level_params' is for the recipes in 'levels'. {problem}")
        self._acts, self._params = acts, params
        self._with_floor = {recipe.casefold() for recipe in params.with_floor}
        self._with_enemies = {recipe.casefold() for recipe in params.with_enemies}
        self._rng = job.rng.derive("levels")

    def request_for(self, node: RunNode, enemies: list[str]) -> LevelRef:
        recipes = self._acts[node.act].levels
        recipe = self._rng.choice(recipes) if len(recipes) > 1 else recipes[0]
        params: dict[str, Any] = {}
        if recipe.casefold() in self._with_floor:
            params["floor"] = 1 + node.act * self._params.floors_per_act
        if enemies and recipe.casefold() in self._with_enemies:
            params["enemies.kinds"] = enemies
        return LevelRef(recipe, node.seed, params | self._params.level_params.get(recipe, {}))


def prove_levels(nodes: Sequence[RunNode], job: Job) -> None:
    for node in nodes:
        try:
            if node.combat:
                job.generate(node.combat.level)
        except LevelmillError as error:
            raise error.within(f"The level of node {node.id}, act {node.act + 1}") from None
